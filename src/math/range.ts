import { InputError } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import { readShare } from "./chance.js";
import type { Enclosure } from "./enclosure.js";
import { isInfinite, type Quantity } from "./quantity.js";
import { compare, lowestTerms, ONE, parseRational, type Rational, ZERO } from "./rational.js";

/** The probabilities, or the scores, from `low` to `high`, both included. */
export interface Range {
  readonly low: Rational;
  readonly high: Rational;
  /** As it was written, for messages. */
  readonly text: string;
  readonly isScore?: boolean;
}

/** "undecided" means that only bounds are known, and an end of the range lies between them. */
export type Standing = "below" | "inside" | "above" | "undecided";

const FORM = "Write LOW..HIGH, such as 0.2..0.4, 1/5..2/5 or 20%..40%.";

function parseEnd(text: string): Rational {
  const value = readShare(text);
  if (!value) throw new InputError("bad-range", `${quoted(text)} is not a number. ${FORM}`);
  if (compare(value, ZERO) >= 0 && compare(value, ONE) <= 0) return value;
  throw new InputError("bad-range", `${quoted(text)} is outside 0 to 1. ${FORM}`);
}

/** A number above 0 and at most 1, or its text, such as "1/3" or "99.9%". */
export function parseShare(given: number | string, what: string, example: string): Rational {
  const text = String(given).trim();
  const share = readShare(typeof given === "string" ? text : given);
  if (share && share.numerator > 0n && compare(share, ONE) <= 0) return lowestTerms(share);
  throw new InputError(
    "bad-option",
    `${what} is ${quoted(text)}. Give a number above 0 and at most 1, such as ${example}.`,
  );
}

function endsOf(text: string, form: string): string[] {
  const ends = text.split("..").map((end) => end.trim());
  // Of three dots, either outer one could be a decimal point.
  if (ends.length === 2 && !text.includes("...") && ends.some(Boolean)) return ends;
  throw new InputError("bad-range", `${quoted(text)} is not a range. ${form}`);
}

function between(low: Rational, high: Rational, text: string): Range {
  if (compare(low, high) > 0) throw new InputError("bad-range", "The range is empty. Put its lower end first.");
  return { low, high, text };
}

/** Reads "0.2..0.4", "1/5..2/5" or "20%..40%" exactly. An end that is left out is 0 or 1. */
export function parseRange(text: string): Range {
  const ends = endsOf(text, FORM);
  return between(parseEnd(ends[0] || "0"), parseEnd(ends[1] || "1"), ends.join(".."));
}

/** Reads "-50..900". An end that is left out is beyond any score. */
export function parseScoreRange(text: string): Range {
  const form = "Write LOW..HIGH, such as 900..1000, -50..0 or 200.. with no upper end.";
  const ends = endsOf(text, form);
  const [low, high] = ends.map((end, index) => {
    const score = parseRational(end || (index === 0 ? "-1e300" : "1e300"));
    if (score) return score;
    throw new InputError("bad-range", `${quoted(end)} is not a number. ${form}`);
  });
  return { ...between(low, high, ends.join("..")), isScore: true };
}

/** What is proven about a finite quantity, as fractions. */
export function enclosureOf({ exact, lower, upper }: Quantity): Enclosure {
  const least = parseRational(exact ?? lower) as Rational;
  return { lower: least, upper: exact === null ? (parseRational(upper) as Rational) : least };
}

/** Where a quantity lies, by its fraction or its bounds, and never by a rounded value. */
export function standingIn({ low, high }: Range, quantity: Quantity): Standing {
  if (isInfinite(quantity)) return quantity.exact === "Infinity" ? "above" : "below";
  const { lower, upper } = enclosureOf(quantity);
  if (compare(upper, low) < 0) return "below";
  if (compare(lower, high) > 0) return "above";
  return compare(lower, low) >= 0 && compare(upper, high) <= 0 ? "inside" : "undecided";
}

/** An outcome, a reward, "steps" or "time", by default the target; and a range such as "20%..40%". */
export interface Requirement {
  readonly name?: string;
  readonly range: string;
}

/** Reads "NAME=LOW..HIGH" or "LOW..HIGH". */
export function parseRequirement(text: string): Requirement {
  const [, name, range] = /^(?:(.*)=)?([^=]*)$/s.exec(text) as string[];
  (name === undefined || range.includes("%") ? parseRange : parseScoreRange)(range);
  return { name: name?.trim(), range };
}

/** One requirement or a list, as a file has them, checked. */
export function requirementTexts(given: unknown): string[] {
  return [given].flat().map((text) => {
    if (typeof text !== "string")
      throw new InputError(
        "bad-range",
        `${shown(text)} is not a range. ${FORM} For another figure, write NAME=LOW..HIGH.`,
      );
    parseRequirement(text);
    return text.trim();
  });
}
