import { Random } from "../../math/random.js";
import type { Task } from "../executor.js";
import { CUT_OFF, GOES_ON, type Playable } from "../model.js";

/**
 * So many consecutive runs share a random stream, which makes results independent of how runs are dealt to threads.
 * It is small so that a few very long games can be dealt out too. Changing it changes what every seed gives.
 */
const RUNS_PER_STREAM = 16;

export function runsPerStream(game: Playable): number {
  return game.runsPerStream ?? RUNS_PER_STREAM;
}

/** The outcome of a run that was cut off. */
export const UNFINISHED: number = GOES_ON;

/** About 20 ms of a net's token game. */
const STEPS_PER_PAUSE = 250_000;

/** Consecutive runs of a simulation. `first` counts from 0, and begins a stream. */
export interface BatchPlan {
  seed: number;
  first: number;
  count: number;
  maxSteps: number;
}

/** How each of those runs ended, and after how many steps. */
export interface Batch {
  first: number;
  outcomes: Int32Array;
  steps: Float64Array;
  /** For each reward, what each run earned. */
  earned: Float64Array[];
}

export type BatchTask<Setup> = Task<{ setup: Setup; plan: BatchPlan }, Batch>;

/** Can pause in the middle of a game, since one game may take minutes. */
class BatchPlayer {
  readonly batch: Batch;
  played = 0;
  private readonly game: Playable;
  private readonly plan: BatchPlan;
  private random: Random;
  private outcome: number = GOES_ON;

  constructor(game: Playable, plan: BatchPlan) {
    this.game = game;
    this.plan = plan;
    const earned = Array.from(game.earned ?? [], () => new Float64Array(plan.count));
    this.batch = {
      first: plan.first,
      outcomes: new Int32Array(plan.count),
      steps: new Float64Array(plan.count),
      earned,
    };
    this.random = new Random(plan.seed, plan.first / runsPerStream(game));
    game.restart(plan.seed, plan.first);
  }

  playSome(): void {
    const { game } = this;
    const { seed, first, count, maxSteps } = this.plan;
    const { outcomes, steps, earned } = this.batch;
    const perStream = runsPerStream(game);
    for (
      let budget = game.prepare ? 1 : Math.ceil(STEPS_PER_PAUSE / (game.stepCost ?? 1));
      budget > 0 && this.played < count;
    ) {
      const run = this.played;
      const taken = this.advance(Math.min(budget, maxSteps - steps[run]) | 0);
      budget -= taken + 1;
      steps[run] += taken;
      if (this.outcome === GOES_ON && steps[run] < maxSteps) continue;
      game.finish?.();
      for (let reward = 0; reward < earned.length; reward++) earned[reward][run] = game.earned?.[reward] ?? 0;
      // A game that can take one step more than it may is unfinished.
      const outcome = this.outcome === GOES_ON ? game.step(this.random) : this.outcome;
      outcomes[run] = outcome === CUT_OFF ? UNFINISHED : outcome;
      if (++this.played % perStream === 0) this.random = new Random(seed, (first + this.played) / perStream);
      game.restart(seed, first + this.played);
    }
  }

  /** Takes at most `limit` steps, and returns how many. */
  private advance(limit: number): number {
    const { game, random } = this;
    let taken = 0;
    let outcome = GOES_ON;
    for (; taken < limit; taken++) {
      outcome = game.step(random);
      if (outcome !== GOES_ON) break;
    }
    this.outcome = outcome;
    return taken;
  }
}

/** Plays the runs of a plan. `pause` is awaited every few milliseconds, with the number of runs played. */
export async function playBatch(
  game: Playable,
  plan: BatchPlan,
  pause: (played: number) => Promise<void>,
): Promise<Batch> {
  const player = new BatchPlayer(game, plan);
  while (player.played < plan.count) {
    await pause(player.played);
    await game.prepare?.();
    player.playSome();
  }
  return player.batch;
}
