/** The ranges of a pack's levels, evenly spaced between two chances. */

import { readShare } from "../../../math/chance.js";
import { parseShare } from "../../../math/range.js";
import { toNumber } from "../../../math/rational.js";
import { InputError } from "../../../text/errors.js";
import { shown } from "../../../text/safe.js";

/** In per cent. */
const USUAL_TOLERANCE = 2;
/** Of the step between levels. Under a half, so that their ranges don't meet. */
const MOST_OF_STEP = 0.4;
const MOST_DIGITS = 12;

function endsOf(curve: unknown): number[] {
  const texts = typeof curve === "string" && !curve.includes("...") ? curve.split("..") : [];
  const ends = texts.map((text) => readShare(text.trim())).map((end) => (end ? 100 * toNumber(end) : Number.NaN));
  if (ends.length === 2 && ends.every((end) => end >= 0 && end <= 100) && ends.some((end) => end > 0)) return ends;
  const fix = "Give the first level's chance of winning and the last one's, such as 80%..20% or 0.8..0.2.";
  throw new InputError("bad-range", `The curve is ${shown(curve)}. ${fix}`);
}

/** As text, with just enough digits, since each is saved with its level. */
export function rangesAlong(curve: unknown, count: number, tolerance?: number | string): string[] {
  const [first, last] = endsOf(curve);
  const step = (last - first) / (count - 1);
  const reach =
    tolerance === undefined
      ? Math.min(USUAL_TOLERANCE, MOST_OF_STEP * Math.abs(step) || USUAL_TOLERANCE)
      : 100 * toNumber(parseShare(tolerance, "The tolerance", "5%"));
  let digits = 0;
  while (digits < MOST_DIGITS && reach < Number(`1e${1 - digits}`)) digits++;
  const text = (percent: number): string => `${Number(Math.max(0, Math.min(100, percent)).toFixed(digits))}%`;
  return Array.from({ length: count }, (_, level) => {
    const aim = first + level * step;
    return `${text(aim - reach)}..${text(aim + reach)}`;
  });
}
