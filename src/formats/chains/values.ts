import { parseRational, type Rational, toNumber } from "../../math/rational.js";
import { type InputError, type InputLocation, LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import type { LineReader } from "./line-reader.js";

/** A number, and how finely it was printed. */
export interface PrintedValue extends Rational {
  /** Significant digits; null for a fraction, which nobody rounded. */
  readonly digits: number | null;
  /** The last digit stands for 10 to the minus this. */
  readonly places: number;
  /** About how many digits it has when written out without an exponent. */
  readonly length: number;
}

/** Of one number, written out without an exponent. */
const MAX_DIGITS = 100_000;
/** Enough for any double. Up to here, a number costs in proportion to its line. */
const FREE_DIGITS = 400;
/** Of all the numbers of a file together, past the free digits of each. */
const MAX_EXCESS = 5_000_000;

const ADVICE = "Round the longest numbers, and those with the largest exponents.";

function checkDigits(digits: number, what: string, location: InputLocation): void {
  if (digits <= MAX_DIGITS) return;
  const message = `Written out in full, ${what} has more than ${grouped(MAX_DIGITS)} digits, which is the limit. ${ADVICE}`;
  throw new LimitError("too-many-digits", message, location);
}

/** What `count` numbers of this length take from a file's budget. */
export function excessDigits(digits: number, count = 1): number {
  return count * Math.max(0, digits - FREE_DIGITS);
}

export function checkExcess(excess: number, what: string, location: InputLocation): void {
  if (excess <= MAX_EXCESS) return;
  const limit = `more than ${grouped(MAX_EXCESS)} digits past the first ${FREE_DIGITS} of each, which is the limit`;
  throw new LimitError("too-many-digits", `${what} have ${limit}. ${ADVICE}`, location);
}

const MAX_REMEMBERED = 2 ** 16;

/** The numbers of a file. Millions of edges share a few spellings, so each is parsed once and known by its index. */
export class ValueTable {
  readonly values: PrintedValue[] = [];
  private readonly indexes = new Map<string, number>();
  private latestText?: string;
  private latestIndex = 0;
  private excess = 0;
  private rewards = 0;
  private finestReward = 0;

  /** Gives the index in `values`. */
  probability(text: string, lines: LineReader, what: "probability" | "rate"): number {
    const index = this.indexOf(text, what, lines);
    if (text[0] !== "-" || this.values[index].numerator === 0n) return index;
    throw lines.error("negative-value", `The ${what} ${quoted(text)} is negative. Give 0 or more.`);
  }

  reward(text: string, lines: LineReader): Rational {
    const value = this.values[this.indexOf(text, "reward", lines)];
    if (value.numerator === 0n) return value;
    // The solvers bring all rewards to one denominator, so each becomes as long as the finest.
    this.finestReward = Math.max(
      this.finestReward,
      value.digits === null ? text.length - text.indexOf("/") : value.places,
    );
    const excess = excessDigits(this.finestReward, ++this.rewards);
    if (excess > 0) checkExcess(excess, "Over a common denominator, the rewards", lines.location());
    return value;
  }

  private indexOf(text: string, what: string, lines: LineReader): number {
    let index = text === this.latestText ? this.latestIndex : this.indexes.get(text);
    if (index === undefined) {
      if (this.indexes.size === MAX_REMEMBERED) this.indexes.clear();
      index = this.values.push(readValue(text, what, lines)) - 1;
      this.indexes.set(text, index);
    }
    this.latestText = text;
    this.latestIndex = index;
    const excess = excessDigits(this.values[index].length);
    this.excess += excess;
    if (excess > 0) checkExcess(this.excess, "Written out in full, the file's numbers", lines.location());
    return index;
  }
}

const NUMBER = /^[+-]?(?:(\d+)\/(\d+)|(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?)$/i;

function readValue(text: string, what: string, lines: LineReader): PrintedValue {
  const parts = NUMBER.exec(text);
  if (!parts) throw notNumber(text, what, lines);
  const [, above = "", below = "", whole = "", decimals = "", exponent = "0"] = parts;
  const places = decimals.length - Number(exponent);
  const written = whole.length + decimals.length;
  // Measured before it is parsed, which is where a few characters can become megabytes.
  const length = Math.max(above.length, below.length, written, places, written - places);
  checkDigits(length, `the ${what} ${quoted(text)}`, lines.location());
  const value = parseRational(text);
  if (!value) throw notNumber(text, what, lines);
  const digits = below ? null : (whole + decimals).replace(/^0+/, "").length;
  return { numerator: value.numerator, denominator: value.denominator, digits, places, length };
}

function notNumber(text: string, what: string, lines: LineReader): InputError {
  const isParametric = /[a-df-z]/i.test(text) && !/^[+-]?(nan|inf|infinity)$/i.test(text);
  const kind = text.startsWith("[") ? "Interval" : isParametric ? "Parametric" : null;
  const limit = kind ? ` ${kind} models are not supported.` : "";
  return lines.error("bad-number", `The ${what} ${quoted(text)} is not a number.${limit} Write it like 0.25 or 1/4.`);
}

/** With fewer digits, a number was more likely mistyped than rounded. */
const ROUNDED_DIGITS = 3;
/** From here on, digits may also have been cut off. */
const TRUNCATED_DIGITS = 6;
/** How far a short computation in doubles can be off, however its result is printed. */
const DOUBLE_ERROR = 1e-14;
/**
 * How far a row of decimals may be off, since its digits can't show how exact it is: they may print a
 * single-precision array, and "1" may be 0.9999999 rounded. Just under 1e-6, so that 1 + 0.000001 is refused.
 */
const HIDDEN_ERROR = 0.999e-6;

/** Storm prints so many significant digits, and PRISM more. */
const EXPORTED_DIGITS = 10;
/** A miss could belong to any transition of its row, so it must be small beside each. */
const SHARE_OF_SMALLEST = 0.01;

type Decimal = PrintedValue & { digits: number };

/** How far a row may miss 1: by what printing explains, and by too little to stand for a transition. */
export function allowedMiss(row: readonly PrintedValue[]): number {
  const decimals = row.filter((value): value is Decimal => value.digits !== null);
  const smallest = row.reduce((least, value) => (value.numerator > 0n ? Math.min(least, toNumber(value)) : least), 1);
  const harmless = Math.max(SHARE_OF_SMALLEST * smallest, exportError(decimals));
  return Math.min(printingError(decimals, decimals.length === row.length), harmless);
}

/** What a model checker's own rounding explains. It keeps the digits of a small probability, however small. */
function exportError(decimals: readonly Decimal[]): number {
  const kept = decimals.reduce((most, { digits }) => Math.max(most, digits), EXPORTED_DIGITS);
  // A printed 1 was rounded up from below, where the digits are one place finer.
  const halfUnit = ({ digits, places }: Decimal): number =>
    digits === 0 ? 0 : 0.5 * 10 ** (Math.min(0, digits - places) - kept);
  return decimals.reduce((sum, decimal) => sum + halfUnit(decimal) + DOUBLE_ERROR, 0);
}

/**
 * How far printing can have moved the sum of a row. Printers drop trailing zeros, so each decimal is taken to be as
 * fine as the row's finest: in significant digits or in places, whichever allows more.
 */
function printingError(decimals: readonly Decimal[], isWholeRow: boolean): number {
  const mostDigits = decimals.reduce((most, { digits }) => Math.max(most, digits), 0);
  const mostPlaces = decimals.reduce((most, { places }) => Math.max(most, places), 0);
  const floor = Math.max(decimals.length * DOUBLE_ERROR, isWholeRow ? HIDDEN_ERROR : 0);
  if (mostDigits < ROUNDED_DIGITS) return floor;
  let units = 0;
  for (const { digits, places } of decimals) {
    units += 10 ** -(digits === 0 ? mostPlaces : Math.min(mostPlaces, places + mostDigits - digits));
  }
  // Just under a half, so that 0.5 + 0.499 is refused.
  return Math.max(floor, mostDigits < TRUNCATED_DIGITS ? 0.499 * units : units);
}
