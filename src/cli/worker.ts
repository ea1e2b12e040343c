import { MODULES } from "../api/names.js";
import { GAME_TASKS } from "../api/tasks.js";
import type { Task } from "../markov/executor.js";
import { Monitor } from "../markov/monitor.js";
import { NetoddsError } from "../text/errors.js";
import { packError, type Reply, type Request, shared } from "./messages.js";
import { PhaseClock } from "./timings.js";

MODULES.run = async (...call) => (await import("./host.js")).runRules(...call);

/** Every task that can run on a thread, by its name. A thread runs only the modules of those that it is given. */
const TASKS: Record<string, () => Promise<Task<unknown, unknown>>> = {
  ...GAME_TASKS,
  "analyze-chunk": async () => (await import("./analysis.js")).ANALYZE_CHUNK,
  "number-targets": async () => (await import("../markov/numbering.js")).NUMBER_TARGETS,
  "plan-fronts": async () => (await import("../markov/solve/bounded/fronts.js")).PLAN_FRONTS,
  play: async () => (await import("./playing.js")).PLAY,
  "solve-block": async () => (await import("../markov/solve/bounded/solve-block.js")).SOLVE_BLOCK,
};

export default async function replyTo({ task: name, input, deadline }: Request): Promise<Reply> {
  if (!Object.hasOwn(TASKS, name)) throw new Error(`The task "${name}" is not registered in cli/worker.ts.`);
  const clock = new PhaseClock(name);
  const task = await TASKS[name]();
  try {
    const output = await task.run(input, new Monitor({ deadline, onProgress: ({ phase }) => clock.enter(phase) }));
    return { output: task.sharesArrays ? shared(output) : output, seconds: clock.read() };
  } catch (error) {
    if (error instanceof NetoddsError) return { failure: packError(error) };
    throw error;
  }
}
