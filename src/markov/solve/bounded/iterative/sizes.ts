/** The sizes are a positive estimate of a solution. Every error is judged as a share of them. */

import { type Level, smooth, writeResidual } from "./level.js";

/** In longer games, what leaves is lost in the rounding of what stays. */
export const LONGEST_GAME = 1e12;
/** A correction that shrinks a size by more than this may be wrong by more than what it leaves. */
const LARGEST_FALL = 100;
/** A round that leaves less of the error than this has met nothing that sweeps are slow to find. */
const FAST_ROUND = 1e-5;

/** Equal visits, at the height at which as much leaves as comes in; then smoothed. */
export function evenSizes(level: Level, source: Float64Array): Float64Array {
  const sizes = level.diagonal.map((outflow) => 1 / outflow);
  const scratch = new Float64Array(level.size);
  writeResidual(level, null, sizes, scratch);
  let [entering, leaving, passing] = [0, 0, 0];
  for (let row = 0; row < level.size; row++) {
    entering += source[row];
    leaving -= scratch[row];
    passing += level.diagonal[row] * sizes[row];
  }
  const height = entering / Math.max(leaving, (10 * passing) / LONGEST_GAME);
  for (let row = 0; row < level.size; row++) sizes[row] *= height;
  smooth(level, source, sizes, scratch);
  return sizes;
}

export function largestRatio(top: Float64Array, bottom: Float64Array): number {
  let largest = 0;
  for (let row = 0; row < top.length; row++) largest = Math.max(largest, Math.abs(top[row]) / bottom[row]);
  return largest;
}

/** How far two vectors are from being proportional: their largest ratio over their smallest. */
export function spreadOf(a: Float64Array, b: Float64Array): number {
  return largestRatio(a, b) * largestRatio(b, a);
}

/**
 * Adds the correction of a round that left the share `left` of the error, and returns whether it all but cancelled any
 * size. Such a one becomes about as large as its error. After a fast round it becomes 0, as sweeps find it sooner from below.
 */
export function correctSizes(sizes: Float64Array, correction: Float64Array, left: number): boolean {
  const leastShare = Math.min(left, 1 / LARGEST_FALL);
  let hasCancelled = false;
  for (let row = 0; row < sizes.length; row++) {
    const sum = sizes[row] + correction[row];
    if (sum >= sizes[row] / LARGEST_FALL) sizes[row] = sum;
    else {
      sizes[row] = left < FAST_ROUND ? 0 : Math.min(sizes[row] / 2, Math.max(-sum, sizes[row] * leastShare));
      hasCancelled = true;
    }
  }
  return hasCancelled;
}
