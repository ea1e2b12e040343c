import { compare, parseRational } from "../math/rational.js";

export const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?$/i;

/** A net's parameter as it was typed. A number that a double would round stays text, which a weight reads exactly. */
export function parameterOf(text: string): number | string {
  const [written, held] = [text, String(Number(text))].map((decimal) =>
    DECIMAL.test(decimal) ? parseRational(decimal) : null,
  );
  return written && held && compare(written, held) === 0 ? Number(text) : text;
}
