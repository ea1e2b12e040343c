import { InputError } from "../../text/errors.js";
import { shown } from "../../text/safe.js";
import { type Executor, inOrder } from "../executor.js";
import type { Playable } from "../model.js";
import type { Monitor } from "../monitor.js";
import { type Batch, type BatchTask, playBatch, runsPerStream } from "./batch.js";

export interface SimulationPlan {
  seed: number;
  runs: number;
  /** A game that is not over after this many steps is cut off. */
  maxSteps: number;
}

/** A game as plain data, and the task that makes it again on another thread. */
export interface Recipe<Setup = unknown> {
  readonly task: BatchTask<Setup>;
  /** Copied to a thread with every batch. */
  readonly setup: Setup;
  /** Building the game takes about as long as so many firings. */
  readonly setupCost: number;
}

const PHASE = "simulating";
const MAX_BATCH_RUNS = 2 ** 16;
const BATCH_GROWTH = 16;
const FIRINGS_PER_BATCH = 2e6;
/** A batch is to take this many times as long as building its game. */
const PLAY_PER_SETUP = 10;
/** Less work is done here before a thread could start and warm up. */
const FIRINGS_WORTH_THREADS = 1e7;
/** With a batch in reserve, a thread needn't wait while an earlier one is finished elsewhere. */
const BATCHES_PER_THREAD = 2;

export function checkPlan({ runs, maxSteps }: SimulationPlan): void {
  for (const [name, value] of Object.entries({ runs, maxSteps })) {
    if (Number.isSafeInteger(value) && value >= 1) continue;
    throw new InputError("bad-option", `${name} is ${shown(value)}. Give a whole number from 1 to 2^53 - 1.`);
  }
}

/** Plays a game many times, and yields every run in order. Memory doesn't grow with the number of runs. */
export async function* playRuns(
  game: Playable,
  { seed, runs, maxSteps }: SimulationPlan,
  monitor: Monitor,
  { executor, recipe }: { executor?: Executor; recipe?: Recipe } = {},
): AsyncGenerator<Batch> {
  const perStream = runsPerStream(game);
  const costPerBatch = Math.max(FIRINGS_PER_BATCH, PLAY_PER_SETUP * (recipe?.setupCost ?? 0));
  let dealt = 0;
  let done = 0;
  let costPerRun = 0;
  const pool = (): Executor | undefined =>
    recipe && costPerRun * runs > Math.max(FIRINGS_WORTH_THREADS, costPerBatch) ? executor : undefined;

  /** Batches start small, and grow as the length of a game becomes known. */
  function begin(): Promise<Batch> | undefined {
    if (dealt === runs) return undefined;
    const wanted = Math.min(MAX_BATCH_RUNS, BATCH_GROWTH * done, costPerBatch / (1 + costPerRun));
    const count = Math.min(runs - dealt, perStream * Math.max(1, Math.floor(wanted / perStream)));
    const plan = { seed, first: dealt, count, maxSteps };
    dealt += count;
    return (
      (recipe && pool()?.run(recipe.task, { setup: recipe.setup, plan })) ??
      playBatch(game, plan, (played) => monitor.report(PHASE, done + played, runs))
    );
  }

  for await (const batch of inOrder(begin, () => BATCHES_PER_THREAD * (pool()?.threads ?? 0) || 1)) {
    costPerRun = (costPerRun * done + (game.stepCost ?? 1) * sumOf(batch.steps)) / (done + batch.steps.length);
    done += batch.steps.length;
    await monitor.report(PHASE, done, runs);
    yield batch;
  }
}

function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}
