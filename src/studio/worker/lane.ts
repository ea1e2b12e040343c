import type { Progress } from "../../markov/monitor.js";
import { JobError } from "../vocabulary.js";
import type { Jobs } from "./jobs.js";
import type { Reply, Request } from "./protocol.js";

/** The bundled worker, which the build puts in. A file:// page can start a worker only from a blob. */
declare const WORKER_SOURCE: string;

export type JobName = keyof Jobs;
export type InputOf<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type OutputOf<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;
export type InterimOf<Name extends JobName> = Parameters<Jobs[Name]>[2] extends (interim: infer Interim) => void
  ? Interim
  : never;

interface Listeners<Interim> {
  onProgress?: (progress: Progress) => void;
  onInterim?: (interim: Interim) => void;
}

/** A job that takes longer to notice its cancellation costs its worker, and with it the compiled code. */
const GRACE_MILLISECONDS = 400;

const CRASH = {
  code: "bug",
  message: "The computation stopped, perhaps for want of memory. Try a smaller world or net.",
};

interface Task {
  request: Request;
  /** Absent once it is cancelled. */
  onReply?(reply: Reply): void;
}

let workerUrl: string | undefined;

/** One worker, doing one job at a time. A new job cancels the one before, whose promise then never settles. */
export class Lane {
  private worker?: Worker;
  /** The job that the worker has, and the one that waits for it to stop. */
  private busyWith?: Task;
  private waiting?: Task;
  private graceTimer?: ReturnType<typeof setTimeout>;

  run<Name extends JobName>(
    job: Name,
    input: InputOf<Name>,
    listeners: Listeners<InterimOf<Name>> = {},
  ): Promise<OutputOf<Name>> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const onReply = (reply: Reply): void => {
        if ("progress" in reply) listeners.onProgress?.(reply.progress);
        else if ("interim" in reply) listeners.onInterim?.(reply.interim as InterimOf<Name>);
        else if ("output" in reply) resolve(reply.output as OutputOf<Name>);
        else reject(new JobError(reply.failure));
      };
      this.waiting = { request: { job, input }, onReply };
      if (!this.busyWith) this.goOn();
    });
  }

  cancel(): void {
    this.waiting = undefined;
    if (!this.busyWith?.onReply) return;
    this.busyWith.onReply = undefined;
    this.worker?.postMessage("cancel" satisfies Request);
    this.graceTimer = setTimeout(() => this.dropWorker(), GRACE_MILLISECONDS);
  }

  private startWorker(): Worker {
    workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      this.busyWith?.onReply?.(data);
      if ("output" in data || "failure" in data) this.goOn();
    };
    worker.onerror = () => {
      this.busyWith?.onReply?.({ failure: CRASH });
      this.dropWorker();
    };
    return worker;
  }

  private dropWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.goOn();
  }

  private goOn(): void {
    clearTimeout(this.graceTimer);
    [this.busyWith, this.waiting] = [this.waiting, undefined];
    if (!this.busyWith) return;
    this.worker ??= this.startWorker();
    this.worker.postMessage(this.busyWith.request);
  }
}
