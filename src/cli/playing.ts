/** What every simulation of the command needs: its threads, and its log of runs. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import type { GamePlayable } from "../analysis/game-model.js";
import type { SimulationOptions } from "../analysis/simulate.js";
import { type PlaySetup, playableFrom } from "../api/simulation.js";
import { type BatchTask, playBatch } from "../markov/simulation/batch.js";
import { runRecords } from "../report/csv.js";
import { CsvTable } from "../text/csv.js";
import type { JobFlags } from "./flags.js";
import { HOST } from "./host.js";
import { type JobOptions, runJob } from "./job.js";

/** A thread is asked for the same game with every batch of runs. */
let latest: { id: number; playable: GamePlayable } | undefined;
let recipes = 0;

export const PLAY: BatchTask<PlaySetup & { id: number }> = {
  name: "play",
  async run({ setup, plan }, monitor) {
    if (latest?.id !== setup.id) latest = { id: setup.id, playable: await playableFrom(setup, HOST) };
    return playBatch(latest.playable, plan, () => monitor.report("simulating"));
  },
};

/** `options` must be plain data. */
export function recipeFor(input: PlaySetup["input"], options: AnalysisOptions): SimulationOptions["recipeFor"] {
  return (limits, policy) => ({
    task: PLAY as BatchTask<unknown>,
    setup: { id: ++recipes, input, options: { ...options, ...limits }, policy: policy?.toTable() },
  });
}

/** Runs `simulate` as a job, with the means to write a row for each run, if the flags ask for that. */
export async function simulationJob<Result>(
  flags: JobFlags & { runsCsv?: string },
  simulate: (job: JobOptions & Pick<SimulationOptions, "onBatch">, eraseProgress: () => void) => Promise<Result>,
): Promise<Result> {
  const { runsCsv } = flags;
  if (runsCsv === undefined) return runJob(flags, simulate);
  const table = new CsvTable();
  return (await import("./output.js")).writeOutputs([runsCsv], ([output]) => {
    const onBatch: SimulationOptions["onBatch"] = (...runs) => {
      for (const record of runRecords(...runs)) table.add(record);
      return output.write(`${table.take().join("\n")}\n`);
    };
    // A job with a signal gives the event loop regular turns, which the output needs to clean up after Ctrl-C.
    return runJob(flags, (job, erase) => simulate({ ...job, signal: new AbortController().signal, onBatch }, erase));
  });
}
