import { grouped } from "../text/numbers.js";
import { type Expansion, formatDecimal } from "./decimal.js";
import { isInfinite, type Quantity } from "./quantity.js";

const KEPT_DIGITS = 8;
const BOUND_DIGITS = 15;
/** Smaller shares are written with an exponent. */
const LEAST_PLAIN_SHARE = 1e-8;
/** An interval that is narrower than this, relative to its ends, shows only rounding. */
const LEAST_WIDTH = 1e-11;

/** A decimal to round for display. Between wide bounds `decimal` has few digits, and zeros after them would mislead. */
export function estimate({ exact, decimal, lower }: Quantity): string {
  return exact === null && decimal !== "0" ? lower : decimal;
}

/** A probability as a percentage that reads 0% or 100% only when it is exactly that. */
export function percentage(probability: Quantity): string {
  if (probability.exact === "0") return "0%";
  if (probability.exact === "1") return "100%";
  const percent = Number(estimate(probability)) * 100;
  if (percent >= 99.995) return ">99.99%";
  if (percent >= 0.1) return `${percent.toFixed(2)}%`;
  if (percent >= 0.001) return `${percent.toPrecision(3)}%`;
  return `${scientific(estimate(probability), 2)}%`;
}

/** A number of steps or points, to two decimals or three digits, whichever tells more. */
export function stepCount(steps: number | string): string {
  if (String(steps).startsWith("-")) return `-${stepCount(String(steps).slice(1))}`;
  if (steps === "Infinity" || steps === Number.POSITIVE_INFINITY) return "infinite";
  const value = Number(steps);
  if (value < 0.001 && /^[\d.]*[1-9]/.test(String(steps))) return scientific(String(steps), 0);
  if (value > 0 && value < 0.9995) return value.toPrecision(3);
  if (value < 1000) return value.toFixed(2);
  return value < 1e9 ? grouped(value) : scientific(String(steps), 0);
}

/** A mean that may have no value, or not apply. */
export function meanText(mean: Quantity | null | undefined): string {
  return mean ? stepCount(estimate(mean)) : mean === null ? "undefined" : "-";
}

/** A share that reads 0% or 100% only when it is exactly that. */
export function shareText(value: number): string {
  if (value >= LEAST_PLAIN_SHARE && value < 0.001) return `${(100 * value).toPrecision(3)}%`;
  return percentage({
    exact: value === 0 || value === 1 ? String(value) : "inexact",
    decimal: String(value),
  } as Quantity);
}

/** A mean and the ends of its interval, with more digits than `format` gives if those would not tell them apart. */
export function estimateTexts(
  mean: number,
  [low, high]: readonly [number, number],
  format: (value: number) => string,
): string[] {
  const values = [mean, low, high];
  const texts = values.map((value) => format(value));
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (new Set(texts).size === new Set(values).size || !(high - low > LEAST_WIDTH * size)) return texts;
  const [scale, unit] = texts[0].endsWith("%") ? [100, "%"] : [1, ""];
  // The width gets two digits.
  const decimals = 1 - Math.floor(Math.log10(scale * (high - low)));
  const digits = decimals + Math.floor(Math.log10(scale * size));
  return values.map((value, index) => {
    if (unit && Number.isInteger(value)) return texts[index];
    const scaled = scale * value;
    return (texts[0].includes("e") ? scaled.toExponential(digits) : scaled.toFixed(Math.max(0, decimals))) + unit;
  });
}

/** A fraction in full if it fits in `width`, else the ends of its two numbers and their lengths. */
export function abridgedFraction(fraction: string, width: number): string {
  if (fraction.length <= width) return fraction;
  const parts = fraction.split("/");
  const lengths = ` (${parts.map((digits) => digits.length).join("/")} digits)`;
  const kept = Math.max(1, Math.min(KEPT_DIGITS, Math.floor((width - lengths.length - 3) / 4)));
  const ends = parts.map((digits) =>
    digits.length <= 2 * kept + 1 ? digits : `${digits.slice(0, kept)}…${digits.slice(-kept)}`,
  );
  return ends.join("/") + lengths;
}

/** The fraction or the bounds of a quantity, in at most `width` columns. Nothing for an infinite one. */
export function provenValue(quantity: Quantity, width: number): string {
  if (quantity.exact === null) return abridgedBounds(quantity, width);
  return isInfinite(quantity) ? "" : abridgedFraction(quantity.exact, width);
}

/** "0.24288 to 0.24289", with as many digits as fit in `width`. Rounding is outward, so the bounds stay proven. */
export function abridgedBounds({ lower, upper }: Quantity, width: number): string {
  const [low, high] = [expansionOf(lower), expansionOf(upper)];
  for (let digits = BOUND_DIGITS; ; digits--) {
    const text = `${formatDecimal(low, digits, "down")} to ${formatDecimal(high, digits, "up")}`;
    if (text.length <= width || digits === 1) return text;
  }
}

function expansionOf(decimal: string): Expansion {
  if (decimal.startsWith("-")) return { ...expansionOf(decimal.slice(1)), negative: true };
  const [mantissa, power = "0"] = decimal.split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return { digits: "0", exponent: 0, continues: false };
  const exponent = Number(power) + digits.length - fraction.length - 1;
  return { digits: digits.padEnd(BOUND_DIGITS + 1, "0"), exponent, continues: false };
}

/** `decimal` times 10 to the `shift`, to three digits. Its exponent may be far outside the range of a double. */
function scientific(decimal: string, shift: number): string {
  const [mantissa, exponent = "0"] = decimal.split("e");
  const [digits, carry] = Number(mantissa).toExponential(2).split("e");
  return `${digits}e${Number(exponent) + Number(carry) + shift}`;
}
