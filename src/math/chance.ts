import { compare, formatFraction, ONE } from "./rational.js";
import { readRational } from "./weights.js";

/** As a fraction in lowest terms; undefined if it is no chance. */
export function chanceText(value: unknown): string | undefined {
  const chance = readRational(value);
  return chance && chance.numerator >= 0n && compare(chance, ONE) <= 0 ? formatFraction(chance) : undefined;
}

export const CHANCE_FORM = "Give a chance from 0 to 1, such as 0.2 or 1/5.";
