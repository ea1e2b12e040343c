import { fix, option } from "../text/advice.js";
import { LimitError } from "../text/errors.js";
import { counted } from "../text/numbers.js";

/** What a long job is doing. `done` counts toward `total`, where that is known. */
export interface Progress {
  phase: string;
  done?: number;
  total?: number;
}

/** When a job must stop, by `Date.now()`, which all threads share. It has no methods, so that it can be sent to them. */
export class Deadline {
  readonly at: number;
  readonly seconds: number;

  constructor(seconds: number) {
    this.at = Date.now() + 1000 * seconds;
    this.seconds = seconds;
  }
}

export interface RunOptions {
  /** Aborting rejects the job's promise with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** @internal */
  deadline?: Deadline;
}

/** Starts the clock of a job that was given `maxSeconds`. Without that it has no deadline. */
export function withDeadline<Options extends RunOptions & { maxSeconds?: number }>(options: Options): Options {
  const { maxSeconds: seconds, deadline } = options;
  return seconds === undefined || deadline ? options : { ...options, deadline: new Deadline(seconds) };
}

/** Whether it is a limit that a job may get round by doing less. Time is none, or results would depend on the machine. */
export function isRefusal(error: unknown): error is LimitError {
  return error instanceof LimitError && error.code !== "out-of-time";
}

const YIELD_MILLISECONDS = 30;

/** Carries progress out of a job, and cancellation and the deadline into it. */
export class Monitor {
  private readonly options: RunOptions;
  private lastYield = Date.now();

  constructor(options: RunOptions = {}) {
    this.options = options;
  }

  /** One that can be cancelled in the same way, but reports nothing. */
  silenced(): Monitor {
    return new Monitor({ signal: this.options.signal, deadline: this.options.deadline });
  }

  async report(phase: string, done?: number, total?: number): Promise<void> {
    const { signal, onProgress, deadline } = this.options;
    onProgress?.({ phase, done, total });
    // Whoever wants to abort can only do so if the event loop gets a turn.
    if (signal && Date.now() - this.lastYield > YIELD_MILLISECONDS) {
      await new Promise((resume) => setTimeout(resume));
      this.lastYield = Date.now();
    }
    signal?.throwIfAborted();
    if (deadline && Date.now() > deadline.at) {
      throw new LimitError("out-of-time", {
        reason: `The job has taken more than ${counted(deadline.seconds, "second")}, and was stopped in the phase "${phase}".`,
        fixes: [fix`raise ${option("maxSeconds")}`],
      });
    }
  }
}
