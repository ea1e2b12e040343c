import { LimitError } from "../text/errors.js";

export const DEFAULT_MAX_STATES = 20_000_000;

/** Edges and state words are indexed by 32-bit integers. */
export const MAX_ARRAY_LENGTH = 2 ** 30;

/** An exact solve that is predicted to take longer is refused, unless the caller allows more. */
export const DEFAULT_MAX_SECONDS = 3600;

/** The textbook method inverts a dense matrix of fractions. */
export const MAX_TEXTBOOK_STATES = 120;

/** Steps times edges, for the probability of ending within a number of steps: about ten seconds. */
export const MAX_HORIZON_WORK = 2e9;

/** The same for a histogram, which nobody should wait for. */
export const MAX_HISTOGRAM_WORK = 1e8;

/** Edges followed for a distribution: about half a minute. */
export const MAX_DISTRIBUTION_WORK = 1.5e9;
export const MAX_DISTRIBUTION_VALUES = 500_000;
/** A distribution with no more values than this lists them all. */
export const MOST_VALUES_IN_FULL = 10_000;

export const DEFAULT_RUNS = 10_000;
/** Runs that are meant to be cut off are long, so there are fewer. */
export const DEFAULT_ENDLESS_RUNS = 100;
export const DEFAULT_SIMULATION_ALPHA = 0.001;

/** Each game starts a player that is another program anew, which takes some tens of milliseconds. */
export const DEFAULT_PROGRAM_RUNS = 100;
/** Its first answer includes the start of an interpreter, perhaps on a busy machine. */
export const DEFAULT_AGENT_SECONDS = 5;

/** A simulation is checked against exact values only up to this many states, which take a few seconds to solve. */
export const DEFAULT_CHECKED_STATES = 1_000_000;

/** Whether a solver was predicted not to fit, or was denied an array. Another may still fit. */
export function isOutOfMemory(error: unknown): boolean {
  if (error instanceof LimitError) return error.code === "out-of-memory";
  return error instanceof RangeError && /allocation failed/i.test(error.message);
}
