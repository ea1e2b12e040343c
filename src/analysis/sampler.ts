/** How a question is estimated from simulated games. */

import type { Sample } from "../markov/simulation/sample.js";
import type { Quantity } from "../math/quantity.js";
import { binomialInterval, type Interval, meanInterval } from "../math/statistics.js";

export interface Estimate {
  mean: number;
  /** Null for the mean of a single game. */
  interval: Interval | null;
}

/** An answer with an estimate for each quantity. */
export type Estimated<Answer> = Answer extends Quantity
  ? Estimate & Omit<Answer, keyof Quantity>
  : Answer extends object
    ? { [Key in keyof Answer]: Estimated<Answer[Key]> }
    : Answer;

/** Where runs are cut off, and from when they are measured. */
export interface RunLimits {
  readonly maxSteps: number;
  readonly until?: number;
  readonly warmUp?: number;
}

/** The `maxSteps` of runs that are stopped in some other way. */
export const NO_STEP_LIMIT: number = Number.MAX_SAFE_INTEGER;

/** One game that was played. */
export interface Run {
  readonly isFinished: boolean;
  /** Its index, if the run is finished. */
  readonly outcome: number;
  readonly steps: number;
  /** When it ended or was cut off, if the game has time. */
  readonly time: number;
  /** Of the game's reward with this index. */
  total(reward: number): number;
  /** What the sampler left in its slot with this index. */
  seen(slot: number): number;
}

/** It watches runs on any thread, and then one sampler is given them all. */
export interface Sampler<Estimates = object> {
  /** How many numbers it keeps of a run. They begin as 0. */
  readonly slots: number;
  /** Gets each position of a run, from the start on. Any may be the last. */
  watch?(seen: Float64Array, step: number): void;
  /** Is called once the run is over, for whatever reason. */
  finish?(seen: Float64Array): void;
  /** Whether a run counts, for all samplers and for the odds. Undefined if it was cut off too soon to tell. */
  counts?(run: Run): boolean | undefined;
  add?(run: Run): void;
  estimates(estimator: Estimator): Estimates;
}

/** The normal approximation is far off in the tails of a skewed mean, so a test allows this many of its radii. */
const RADII_TESTED = 2;
const LEAST_RUNS_TESTED = 30;
/** For the rounding of sums of doubles. */
const RELATIVE_SLACK = 1e-9;

/** Makes estimates, and remembers how to test each. */
export class Estimator {
  /** Runs of which it is unknown whether they count. They widen the interval of every share. */
  undecided = 0;
  private readonly alpha: number;
  private readonly tests = new WeakMap<Estimate, (alpha: number) => Interval>();
  private readonly unvaried = new WeakSet<Estimate>();

  constructor(alpha: number) {
    this.alpha = alpha;
  }

  /** `open` of the trials were cut off, and could have gone either way. */
  share(successes: number, trials: number, open: number, undecided: number = this.undecided): Estimate {
    const intervalAt = (alpha: number): Interval =>
      binomialInterval(successes, trials + undecided, alpha, open + undecided);
    const estimate = { mean: successes / trials, interval: intervalAt(this.alpha) };
    this.tests.set(estimate, intervalAt);
    return estimate;
  }

  /** Unless `isWhole`, runs that were cut off bias it, and it is not tested. */
  mean(sample: Sample, isWhole: boolean): Estimate {
    const { mean, count, min, max } = sample;
    const estimate: Estimate = {
      mean,
      interval: count < 2 ? null : min === max ? [min, max] : meanInterval(sample, this.alpha),
    };
    if (!isWhole || this.undecided > 0 || count < LEAST_RUNS_TESTED) return estimate;
    if (min === max) this.unvaried.add(estimate);
    // Runs that were all alike show no range, so a rare one is taken to differ by no more than the value, or by 1.
    const range = max - min || Math.max(Math.abs(mean), 1);
    this.tests.set(estimate, (alpha) => {
      // The second term is Bernstein's, for a value that is so rare that the variance has missed it.
      const radius =
        RADII_TESTED * (min === max ? 0 : meanInterval(sample, alpha)[1] - mean) +
        (range * Math.log(2 / alpha)) / count +
        RELATIVE_SLACK * Math.abs(mean);
      return [mean - radius, mean + radius];
    });
    return estimate;
  }

  /** Gives the values that an estimate allows, at some rate of false alarms. Undefined if it can't be tested. */
  testOf(estimate: Estimate): ((alpha: number) => Interval) | undefined {
    return this.tests.get(estimate);
  }

  /** Whether it was the same in every run. A very rare and large value could then explain any miss. */
  isUnvaried(estimate: Estimate): boolean {
    return this.unvaried.has(estimate);
  }
}
