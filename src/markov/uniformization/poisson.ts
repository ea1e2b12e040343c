/** The chances of a Poisson distribution in floating point, each with a small relative error. */

/** Those left out come to far less than 1e-280. */
const LEAST_WEIGHT = 1e-300;

export interface PoissonChances {
  /** The count that entry 0 is of. */
  readonly first: number;
  readonly chances: readonly number[];
  /** The chance of any greater count. */
  readonly tails: readonly number[];
  /** No entry has more. */
  readonly roundings: number;
}

/** Lower counts have a chance below e^-800, by Chernoff's bound, and no entry. */
export function leastCount(mean: number): number {
  return mean - 40 * Math.sqrt(mean);
}

/** From the mode outward, where nothing overflows or cancels, and then over their sum. */
export function poissonChances(mean: number): PoissonChances {
  const [mode, weights] = [Math.floor(mean), [1]];
  const latest = (): number => weights[weights.length - 1];
  let first = mode;
  for (; first > 0 && latest() > LEAST_WEIGHT; first--) weights.push(latest() * (first / mean));
  weights.reverse();
  for (let count = mode + 1; latest() > LEAST_WEIGHT; count++) weights.push(latest() * (mean / count));
  const total = weights.reduce((sum, weight) => sum + weight);
  const [chances, tails] = [weights.map((weight) => weight / total), weights.map(() => 0)];
  for (let index = tails.length - 2; index >= 0; index--) tails[index] = tails[index + 1] + chances[index + 1];
  return { first, chances, tails, roundings: 6 * weights.length };
}
