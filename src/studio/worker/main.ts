import { failureOf } from "../vocabulary.js";
import { JOBS } from "./jobs.js";
import type { JobContext, Reply, Request } from "./protocol.js";

/** A tab can't be given more memory, so the page gives up sooner than the command does. */
const LIMITS = { maxStates: 1_000_000, maxMemory: 1e9, maxSeconds: 120 };
const PROGRESS_MILLISECONDS = 100;

type Job = (input: unknown, context: JobContext, emit: (interim: unknown) => void) => unknown;

const reply = (message: Reply): void => postMessage(message);

async function run(job: Job, input: unknown, signal: AbortSignal): Promise<void> {
  let lastProgress = Date.now();
  const onProgress: JobContext["onProgress"] = (progress) => {
    if (Date.now() - lastProgress < PROGRESS_MILLISECONDS) return;
    lastProgress = Date.now();
    reply({ progress });
  };
  try {
    reply({ output: await job(input, { ...LIMITS, signal, onProgress }, (interim) => reply({ interim })) });
  } catch (error) {
    reply({ failure: failureOf(error) });
  }
}

let running: AbortController | undefined;

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data === "cancel") return running?.abort();
  running = new AbortController();
  void run((JOBS as unknown as Record<string, Job>)[data.job], data.input, running.signal);
});
