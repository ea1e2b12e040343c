import type { GamePlayable } from "../../../analysis/game-model.js";
import { OUTCOMES } from "../../../api/world-studies.js";
import { DEFAULT_SIMULATION_ALPHA } from "../../../markov/limits.js";
import { Monitor } from "../../../markov/monitor.js";
import { UNFINISHED } from "../../../markov/simulation/batch.js";
import { playRuns, type SimulationPlan } from "../../../markov/simulation/simulator.js";
import { binomialInterval, type Interval } from "../../../math/statistics.js";
import type { JobContext } from "../../worker/protocol.js";

/** The score after some number of runs. */
export interface Checkpoint {
  runs: number;
  wins: number;
  unfinished: number;
  /** Holds the chance of winning before a run is cut off. */
  interval: Interval;
}

const WON = OUTCOMES.indexOf("win");
/** Checkpoints are evenly spaced on a log axis. */
const CHECKPOINT_GROWTH = 1.06;
/** The plan bounds the steps, but a step of an agent that thinks can be slow. */
const MAX_MILLISECONDS = 15_000;

function checkpoint(runs: number, wins: number, unfinished: number): Checkpoint {
  return { runs, wins, unfinished, interval: binomialInterval(wins, runs, DEFAULT_SIMULATION_ALPHA) };
}

export async function sample(
  game: GamePlayable,
  plan: SimulationPlan,
  context: JobContext,
  emit: (checkpoints: Checkpoint[]) => void,
): Promise<Checkpoint[]> {
  const deadline = Date.now() + MAX_MILLISECONDS;
  const checkpoints: Checkpoint[] = [];
  let [runs, wins, unfinished, due] = [0, 0, 0, 1];
  for await (const { outcomes } of playRuns(game, plan, new Monitor(context))) {
    for (const outcome of outcomes) {
      if (outcome === WON) wins++;
      else if (outcome === UNFINISHED) unfinished++;
      if (++runs < due) continue;
      checkpoints.push(checkpoint(runs, wins, unfinished));
      due = runs * CHECKPOINT_GROWTH;
    }
    emit(checkpoints);
    if (Date.now() > deadline) break;
  }
  return checkpoints.at(-1)?.runs === runs ? checkpoints : [...checkpoints, checkpoint(runs, wins, unfinished)];
}
