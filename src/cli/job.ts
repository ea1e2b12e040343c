import { availableParallelism } from "node:os";
import type { ExploreOptions } from "../markov/explore.js";
import { type Progress, type RunOptions, withDeadline } from "../markov/monitor.js";
import type { SolveOptions } from "../markov/solve/solver.js";
import type { JobFlags } from "./flags.js";
import { openProgress } from "./progress.js";
import { machineMemory, ThreadPool } from "./threads.js";
import { PhaseClock } from "./timings.js";

export type JobOptions = SolveOptions & ExploreOptions & RunOptions;

/** The rest is left to Node and the operating system. */
const USABLE_MEMORY = 0.9;

/**
 * Runs `work` with the options that the flags and the machine call for, and with progress on a terminal.
 * Work that prints as it goes must erase the progress first. Jobs share their time if the flags are `withDeadline`.
 */
export async function runJob<Result>(
  flags: JobFlags,
  work: (options: JobOptions, eraseProgress: () => void) => Promise<Result>,
): Promise<Result> {
  const { method, maxStates, maxSeconds, jobs = Number.POSITIVE_INFINITY, timings } = flags;
  const threads = Math.min(jobs, availableParallelism());
  const { deadline } = withDeadline<JobFlags & RunOptions>(flags);
  const executor = threads > 1 ? new ThreadPool(threads, deadline) : undefined;
  const display = openProgress();
  // Counted from the start of the process, so that the phases add up to the whole command.
  const clock = timings ? new PhaseClock("starting", 0) : undefined;
  const onProgress = (progress: Progress): void => {
    clock?.enter(progress.phase);
    display?.update(progress);
  };
  try {
    const maxMemory = USABLE_MEMORY * machineMemory();
    const options = { method, maxStates, maxSeconds, deadline, maxMemory, executor, onProgress };
    return await work(options, () => display?.erase());
  } finally {
    display?.close();
    executor?.close();
    if (clock) printTimings({ phases: clock.read(), threads: executor?.seconds ?? {} });
  }
}

function printTimings(timings: object): void {
  const toMilliseconds = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(3)) : value;
  process.stderr.write(`${JSON.stringify({ timings }, toMilliseconds)}\n`);
}
