import { compare, formatFraction, ONE, type Rational, timesPowerOfTen } from "./rational.js";
import { readRational } from "./weights.js";

/** A number, or text such as "1/5" or "20%". */
export function readShare(value: unknown): Rational | null {
  if (typeof value !== "string" || !value.trimEnd().endsWith("%")) return readRational(value);
  const percent = readRational(value.trim().slice(0, -1).trimEnd());
  return percent && timesPowerOfTen(percent, -2);
}

/** As a fraction in lowest terms; undefined if it is no chance. */
export function chanceText(value: unknown): string | undefined {
  const chance = readShare(value);
  return chance && chance.numerator >= 0n && compare(chance, ONE) <= 0 ? formatFraction(chance) : undefined;
}

export const CHANCE_FORM = "Give a chance from 0 to 1, such as 0.2, 1/5 or 20%.";
