/** What happens when it is played? The one driver of simulations. */

import { checkAlpha } from "../markov/estimates/judge.js";
import { DEFAULT_ENDLESS_RUNS, DEFAULT_RUNS, DEFAULT_SIMULATION_ALPHA } from "../markov/limits.js";
import { GOES_ON } from "../markov/model.js";
import { Monitor } from "../markov/monitor.js";
import type { Batch } from "../markov/simulation/batch.js";
import { checkPlan, playRuns, type Recipe, type SimulationPlan } from "../markov/simulation/simulator.js";
import { chooseSeed, Random } from "../math/random.js";
import type { Interval } from "../math/statistics.js";
import { fix, option } from "../text/advice.js";
import { advisedWarning, type Notice } from "../text/errors.js";
import { counted, grouped } from "../text/numbers.js";
import { type AnalysisOptions, played } from "./analyze.js";
import type { Play } from "./best-play.js";
import { type Comparison, compareWithExact, unchecked } from "./comparison.js";
import { byName, type Game, namedOutcomes, type PlayableGame, targetName } from "./game.js";
import type { GamePlayable } from "./game-model.js";
import type { Policy } from "./policy.js";
import { askedIn, type Estimates } from "./questions/index.js";
import { LONG_RUN } from "./questions/long-run.js";
import { type LimitOptions, limited, runLimitsOf } from "./run-limits.js";
import type { Estimate, RunLimits } from "./sampler.js";
import { Sampling } from "./sampling.js";
import { runOutcome, type SampledSteps, Scoreboard } from "./scoreboard.js";

export interface SimulationOptions
  extends Omit<AnalysisOptions, "within" | "distribution" | "eachState">,
    LimitOptions {
  /** 10,000 by default. */
  runs?: number;
  /** Any safe integer. Without it, one is drawn and reported. */
  seed?: number;
  /** The chance of a false alarm, and of an interval that misses. 0.001 by default. */
  alpha?: number;
  /** A game with more states is simulated, but not solved. The default is a million. */
  maxStates?: number;
  /** Also gives the first run, firing by firing. */
  trace?: boolean;
  /** Also solves the game, and tests the results against that. */
  check?: boolean;
  /** @internal How many verdicts share `alpha`. */
  verdicts?: number;
  /** @internal Gets every run, in order. After the rewards comes the time, if the game has any. */
  onBatch?: (batch: Batch, game: Game, player?: string) => Promise<void>;
  /** @internal Tells other threads how to make the game, and to play it by a policy. */
  recipeFor?: (limits: RunLimits & Pick<AnalysisOptions, "longRun">, policy?: Policy) => Omit<Recipe, "setupCost">;
}

/** The one result of a simulation. Each kind of game's documented JSON is a view of it. */
export interface Sampled<Outcome extends string = string, Firing = unknown>
  extends SimulationPlan,
    Comparison<Outcome>,
    Estimates {
  name: string;
  alpha: number;
  target: Outcome;
  /** With the `given` option, only of the runs that count. */
  counts: Record<Outcome | "unfinished", number>;
  /** For each outcome, its probability. Unfinished games could have gone any way, and so widen these. */
  intervals: Record<Outcome, Interval>;
  steps: Record<Outcome, SampledSteps | null>;
  /** The mean total in a game. An unfinished one counts with what it had earned. */
  rewards: Record<string, Estimate>;
  /** With the `trace` option: the first run, with at most 10,000 of its firings. */
  trace?: { outcome: Outcome | "unfinished"; steps: number; firings: Firing[] };
}

export const MAX_TRACED_STEPS = 10_000;

function replayFirstRun(playable: GamePlayable, { seed, maxSteps }: SimulationPlan): unknown[] {
  const random = new Random(seed, 0);
  const [{ clock }, steps] = [playable, [] as unknown[]];
  playable.restart(seed, 0);
  while (steps.length < Math.min(maxSteps, MAX_TRACED_STEPS) && playable.step(random) === GOES_ON)
    steps.push(clock ? { time: clock.now, ...(playable.latest?.() as object) } : playable.latest?.());
  return steps;
}

function unfinishedWarnings(game: PlayableGame, scoreboard: Scoreboard, { exact }: Comparison): Notice[] {
  const [unfinished, { plan }] = [scoreboard.unfinished + scoreboard.estimator.undecided, scoreboard];
  if (unfinished === 0) return [];
  const reason = [
    `${grouped(unfinished)} of the runs had not ended after ${counted(plan.maxSteps, "step")}.`,
    ...(game.lengthGroups.length > 0 ? ["Such runs have no outcome, and are left out of the mean steps."] : []),
    ...(game.rewards.length > 0 ? ["The mean totals are those of the steps that were played."] : []),
  ].join(" ");
  const mayBeEndless = exact !== null && exact.probability.endless.exact !== "0";
  const fixes = mayBeEndless ? [] : [fix`raise ${option(game.limitOption ?? "maxSteps")} to let them end`];
  return [advisedWarning("unfinished-runs", { reason, fixes })];
}

/** Plays a game many times. */
export async function simulateGame(plain: PlayableGame, given: SimulationOptions & Play): Promise<Sampled> {
  const wantsLongRun = given.until !== undefined || askedIn(given).some((question) => question === LONG_RUN);
  const limits = { ...runLimitsOf(plain, given, wantsLongRun), longRun: wantsLongRun };
  const { maxSteps, until, warmUp } = limits;
  const options = { ...given, ...limits, until, warmUp };
  const hasBreakpoints = Boolean(plain.breakpoints?.length);
  const areCutOff = wantsLongRun || hasBreakpoints;
  const {
    runs = areCutOff ? DEFAULT_ENDLESS_RUNS : DEFAULT_RUNS,
    alpha = DEFAULT_SIMULATION_ALPHA,
    executor,
  } = options;
  const plan = { seed: chooseSeed(options.seed), runs, maxSteps };
  checkPlan(plan);
  checkAlpha(alpha);
  const monitor = new Monitor(options);
  const game = await played(plain, options, monitor);
  const { setupCost, policy } = game;
  const sampling = new Sampling(game, options);
  const { playable } = sampling;
  const recipe =
    setupCost !== undefined && options.recipeFor
      ? { ...options.recipeFor(limits, policy ?? undefined), setupCost }
      : undefined;
  const scoreboard = new Scoreboard(game, plan, alpha);
  let firstRun: { outcome: string; steps: number } | undefined;
  for await (const batch of playRuns(playable, plan, monitor, { executor, recipe })) {
    firstRun ??= { outcome: runOutcome(game, batch.outcomes[0]), steps: batch.steps[0] };
    scoreboard.add(sampling.add(batch, scoreboard.estimator));
    await options.onBatch?.(
      { ...batch, earned: batch.earned.slice(0, game.rewards.length + (game.timing ? 1 : 0)) },
      game,
    );
  }
  const estimates = sampling.estimates(scoreboard.estimator);
  const checking = { ...options, alpha: alpha / (options.verdicts ?? 1) };
  // The exact values are those of a game that no breakpoint stops.
  const comparison =
    options.check && !hasBreakpoints && (game.scoring || !sampling.isEmpty)
      ? await compareWithExact(game, scoreboard, estimates, checking, monitor)
      : unchecked(options.check && hasBreakpoints ? "breakpoints" : undefined);
  // A game that waits for others' answers can't be played again.
  const firings =
    options.trace && !playable.prepare
      ? replayFirstRun(limited(game.createPlayable({ traceSeed: plan.seed }), limits), plan)
      : [];
  return {
    name: game.name,
    ...plan,
    alpha,
    target: targetName(game),
    counts: scoreboard.counts(),
    intervals: byName(namedOutcomes(game), ({ outcomes }) => scoreboard.share(outcomes).interval as Interval),
    steps: scoreboard.steps(),
    rewards: scoreboard.rewards(),
    ...estimates,
    ...comparison,
    ...(options.trace && firstRun && { trace: { ...firstRun, firings } }),
    warnings: [
      ...(game.runWarnings ?? []),
      ...comparison.warnings,
      ...(areCutOff ? [] : unfinishedWarnings(game, scoreboard, comparison)),
    ],
  };
}

/** The runs that the counts are of. */
export function countedRuns({ counts }: Pick<Sampled, "counts">): number {
  return Object.values(counts).reduce((total, count) => total + count, 0);
}

export function shareIn({ counts, intervals }: Sampled, outcome: string): Estimate {
  return { mean: counts[outcome] / countedRuns({ counts }), interval: intervals[outcome] ?? null };
}
