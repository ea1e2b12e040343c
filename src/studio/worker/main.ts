import { failureOf } from "../vocabulary.js";
import { JOBS } from "./jobs.js";
import type { JobContext, Reply, Request } from "./protocol.js";

const PROGRESS_MILLISECONDS = 100;

type Job = (input: unknown, context: JobContext<unknown>) => unknown;

const running = new Map<number, AbortController>();

function reply(message: Reply): void {
  postMessage(message);
}

async function run(id: number, job: Job, input: unknown): Promise<void> {
  const controller = new AbortController();
  let lastProgress = Date.now();
  running.set(id, controller);
  try {
    const output = await job(input, {
      signal: controller.signal,
      emit: (interim) => reply({ id, interim }),
      onProgress(progress) {
        if (Date.now() - lastProgress < PROGRESS_MILLISECONDS) return;
        lastProgress = Date.now();
        reply({ id, progress });
      },
    });
    reply({ id, output });
  } catch (error) {
    reply({ id, failure: failureOf(error) });
  } finally {
    running.delete(id);
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("cancel" in data) running.get(data.cancel)?.abort();
  else void run(data.id, (JOBS as unknown as Record<string, Job>)[data.job], data.input);
});
