/** Which values keep a sequence from being monotone, where each is known only within bounds. */

import type { Enclosure } from "./enclosure.js";
import { compare, type Rational, subtract, ZERO } from "./rational.js";

/** Values that may be in order, from `index` to the end. The first of them can't be less than `floor`. */
interface Run {
  readonly index: number;
  readonly floor: Rational;
  readonly rest?: Run;
}

/** The fewest to leave out so that none is proven greater than one before it. Patience sorting from the end, so ties keep the earlier. */
function breaksOfFall(values: readonly Enclosure[]): number[] {
  // For each length, the run with the lowest floor.
  const runs: Run[] = [];
  for (let index = values.length - 1; index >= 0; index--) {
    const { lower, upper } = values[index];
    let [length, tooLong] = [0, runs.length];
    while (length < tooLong) {
      const middle = (length + tooLong) >> 1;
      if (compare(runs[middle].floor, upper) <= 0) length = middle + 1;
      else tooLong = middle;
    }
    for (; length > 0 && compare(runs[length - 1].floor, lower) > 0; length--)
      runs[length] = { index, floor: runs[length - 1].floor, rest: runs[length - 1] };
    runs[length] = { index, floor: lower, rest: runs[length - 1] };
  }
  const breaks = new Set(values.keys());
  for (let run = runs.at(-1); run; run = run.rest) breaks.delete(run.index);
  return [...breaks];
}

/** The sequence falls, unless rising leaves fewer out. Equal values are in order either way. */
export function trendOf(values: readonly Enclosure[]): { rises: boolean; breaks: number[] } {
  const negated = values.map(({ lower, upper }) => ({ lower: subtract(ZERO, upper), upper: subtract(ZERO, lower) }));
  const [ofFall, ofRise] = [values, negated].map(breaksOfFall);
  return ofRise.length < ofFall.length ? { rises: true, breaks: ofRise } : { rises: false, breaks: ofFall };
}
