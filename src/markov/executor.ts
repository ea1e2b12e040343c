import { Monitor } from "./monitor.js";

/** Work that can go to another thread. Its input and output must survive a structured clone. */
export interface Task<Input, Output> {
  /** By this name a worker finds the task. */
  readonly name: string;
  /** Whether its input and output are large typed arrays in plain objects, which are better shared than cloned. */
  readonly sharesArrays?: boolean;
  run(input: Input, monitor: Monitor): Output | Promise<Output>;
}

/** Runs tasks somewhere, without changing their results. A task may get the typed arrays of its input, or copies. */
export interface Executor {
  readonly threads: number;
  /** A copy that tasks with `sharesArrays` can be given, whole or in views, without another. */
  share?<Data>(data: Data): Data;
  run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
}

/** Runs tasks on this thread, one after another, so that their memory is never needed at once. */
export function serialExecutor(monitor: Monitor = new Monitor()): Executor {
  let last: Promise<unknown> = Promise.resolve();
  return {
    threads: 1,
    run(task, input) {
      const result = last.then(() => task.run(input, monitor));
      last = result.catch(() => undefined);
      return result;
    },
  };
}

/** For a promise that is awaited later, or not at all if something else fails first. */
export function inBackground<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => undefined);
  return promise;
}

/**
 * Yields the results of jobs in the order in which `begin` started them, until it has no more. At most `ahead()` are
 * under way, and the next begins only when one is taken, so memory is bounded and a slow reader holds the work back.
 */
export async function* inOrder<Result>(
  begin: () => Promise<Result> | undefined,
  ahead: () => number,
): AsyncGenerator<Result> {
  const begun: Promise<Result>[] = [];
  for (;;) {
    while (begun.length < ahead()) {
      const job = begin();
      if (!job) break;
      begun.push(inBackground(job));
    }
    const earliest = begun.shift();
    if (!earliest) return;
    yield await earliest;
  }
}
