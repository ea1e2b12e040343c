import { createRequire } from "node:module";
import { totalmem } from "node:os";
import type { Piscina } from "piscina";
import type { Executor, Task } from "../markov/executor.js";
import type { Deadline } from "../markov/monitor.js";
import { type Reply, type Request, shared, unpackError } from "./messages.js";
import { addSeconds, type PhaseSeconds } from "./timings.js";

/** The bytes that this process may have: the machine's, or its container's if that is less. */
export function machineMemory(): number {
  // Without a container's limit this is 0, undefined or about 2^64, depending on the version of Node.
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

const WORKER = new URL("./worker.js", import.meta.url);

/** These take tasks at once. Further threads start when tasks queue up, and wait for this thread's event loop. */
const EAGER_THREADS = 4;

/** For short-lived objects. Left alone, this part of a heap grows to 48 MB in a long run, and gains no speed. */
const YOUNG_MEGABYTES = 12;

/** Runs the tasks that worker.ts lists on threads. Nothing is loaded or started before the first task. */
export class ThreadPool implements Executor {
  readonly threads: number;
  readonly share = shared;
  /** What finished tasks took, summed over the threads. */
  readonly seconds: PhaseSeconds = {};
  private readonly deadline?: Deadline;
  private readonly worker: URL;
  private pool?: Piscina<Request, Reply>;

  constructor(threads: number, deadline?: Deadline, worker: URL = WORKER) {
    this.deadline = deadline;
    this.threads = threads;
    this.worker = worker;
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    this.pool ??= this.start();
    const reply = await this.pool.run({
      task: task.name,
      input: task.sharesArrays ? shared(input) : input,
      deadline: this.deadline,
    });
    if ("failure" in reply) throw unpackError(reply.failure);
    addSeconds(this.seconds, reply.seconds);
    return reply.output as Output;
  }

  /** Stops the threads and fails their tasks. Idle threads never keep the process alive, but busy ones would. */
  close(): void {
    // A reply that is already on its way has no task left, which the pool reports as an error.
    void this.pool?.on("error", () => {}).destroy();
    this.pool = undefined;
  }

  private start(): Piscina<Request, Reply> {
    // `import()` would not finish until the caller's own work paused, and the threads are to work meanwhile.
    const piscina: typeof import("piscina") = createRequire(import.meta.url)("piscina");
    return new piscina.Piscina({
      filename: this.worker.href,
      minThreads: Math.min(this.threads, EAGER_THREADS),
      maxThreads: this.threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      // A thread that waits in Atomics.wait runs no timers, so it would never free an idle workspace.
      atomics: "disabled",
      recordTiming: false,
      resourceLimits: {
        maxYoungGenerationSizeMb: YOUNG_MEGABYTES,
        maxOldGenerationSizeMb: Math.floor(machineMemory() / 2 ** 20),
      },
    });
  }
}
