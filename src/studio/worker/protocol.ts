import type { Progress, RunOptions } from "../../markov/monitor.js";
import type { Notice } from "../../text/errors.js";

/** What a job gets after its input: options for the library. Then comes a function that sends the page an interim result. */
export type JobContext = Required<Omit<RunOptions, "deadline">> & {
  maxStates: number;
  maxMemory: number;
  maxSeconds: number;
};

export type Request = { id: number; job: string; input: unknown } | { cancel: number };

export type Reply = { id: number } & (
  | { progress: Progress }
  | { interim: unknown }
  | { output: unknown }
  | { failure: Notice }
);
