/** A world's documented JSON, as views of the one result and the one simulation. */

import type { Result } from "../../analysis/analyze.js";
import type { Answers, Estimates } from "../../analysis/questions/index.js";
import type { Verdict } from "../../analysis/requirements.js";
import type { Estimate } from "../../analysis/sampler.js";
import type { SampledSteps } from "../../analysis/scoreboard.js";
import type { Sampled } from "../../analysis/simulate.js";
import type { StepStatistics } from "../../markov/absorption.js";
import type { Quantity } from "../../math/quantity.js";
import type { Interval } from "../../math/statistics.js";
import type { WinWithin } from "./against-best.js";
import type { Firing, WorldHeader } from "./game.js";
import type { Moves } from "./rulebook.js";
import type { Room } from "./scenario.js";

/** The chance that a game is won, or lost, at exactly step 0, 1, 2 and so on, in floating point. */
export type LengthDistribution = Record<"win" | "lose", number[]>;

type Shared = Pick<Result, "method" | "states" | "edges" | "deadStates" | "warnings">;

/** How hard a world is. `netodds analyze --json` prints this, with the file's `source`, `world` and `format`. */
export interface Difficulty extends WorldHeader, Shared, Moves, Omit<Answers, "within" | "distribution"> {
  probability: Record<"win" | "pit" | "eaten" | "lose" | "endless", Quantity> & {
    retreat?: Quantity;
    avoided?: Quantity;
  };
  /** Under the textbook's rules, which also have `retreat`: the mean score. */
  score?: Quantity;
  /** With the `discount` option: the score, or else the return. */
  rewards?: Result["rewards"];
  /** With that option and the optimal agent. */
  objective?: Result["objective"];
  steps: Record<"win" | "lose", StepStatistics | null> & { retreat?: StepStatistics | null; all: StepStatistics };
  winWithin?: WinWithin;
  /** If the world has ranges of its own, for this agent. */
  required?: Verdict[];
  /** The rooms of one shortest win, the start included; null if the world can't be won. */
  shortestWin: Room[] | null;
  /** With the `distribution` option. It covers 99% of the wins and of the losses; null if past the work limit. */
  distribution?: LengthDistribution | null;
}

type RunOutcome = "win" | "pit" | "eaten" | "unfinished";

/** `netodds simulate --json` prints this, with the file's `source`, `world` and `format`. */
export interface Simulation
  extends WorldHeader,
    Omit<Sampled<string, Firing>, "target" | "counts" | "intervals" | "steps" | "rewards" | "exact"> {
  counts: Record<RunOutcome, number> & { retreat?: number; forfeit?: number; avoided?: number };
  /** Under the textbook's rules, which also have `retreat`. An unfinished run counts with what it had. */
  score?: Estimate;
  /** With the `discount` option. */
  rewards?: Sampled["rewards"];
  /** Holds the chance of winning with confidence 1 - alpha, however the unfinished runs would have ended. */
  interval: Interval;
  steps: Record<"win" | "lose", SampledSteps | null>;
  /** What `analyze` gives. It is null, as is `consistent`, if the world is too large to solve. */
  exact: Pick<
    Difficulty,
    "method" | "probability" | "steps" | "score" | "rewards" | Exclude<keyof Estimates, "monitors" | "stopped">
  > | null;
}

export function difficultyOf(header: WorldHeader, result: Result): Difficulty {
  const { target, rewards, shortest, within, objective, warnings, ...shared } = result;
  // The proof of best play can make a fraction of what its own solve only bounds.
  if (objective?.name === target && !result.given) shared.probability[target] = objective.value;
  const difficulty = Object.assign({}, header, shared, { shortestWin: shortest, warnings }) as unknown as Difficulty;
  if (within) difficulty.winWithin = { steps: within.steps, probability: within.probability.win };
  if (rewards.score) difficulty.score = rewards.score;
  if (result.discount) Object.assign(difficulty, { rewards, objective });
  return difficulty;
}

export function simulationOf(
  header: WorldHeader,
  { target, intervals, rewards, exact, ...shared }: Sampled,
): Simulation {
  const { rewards: totals, ...odds } = exact ?? {};
  return {
    ...header,
    ...shared,
    ...(rewards.score && { score: rewards.score }),
    ...(shared.discount && { rewards }),
    interval: intervals.win,
    exact: exact && {
      ...odds,
      ...(totals?.score && { score: totals.score }),
      ...(shared.discount && { rewards: totals }),
    },
  } as Simulation;
}
