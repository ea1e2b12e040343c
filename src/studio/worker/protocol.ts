import type { Progress, RunOptions } from "../../markov/monitor.js";
import type { Notice } from "../../text/errors.js";

/** What a job gets after its input: options for the library. Then comes a function that sends the page an interim result. */
export type JobContext = Required<Omit<RunOptions, "deadline">> & {
  maxStates: number;
  maxMemory: number;
  maxSeconds: number;
};

/** What the job of a game that is played by hand tells of any position. */
export interface Standing<Move> {
  /** Fewer moves than were asked for, if one of them can't be made. */
  played: number;
  /** Whether no move can follow. */
  isOver: boolean;
  /** One of all that can happen, drawn by its chance. */
  drawn?: Move;
  /** On the computer's turn, what it does. */
  reply?: Move;
}

/** A worker gets a job only once the one before has ended in an output or a failure. */
export type Request = { job: string; input: unknown } | "cancel";

export type Reply = { progress: Progress } | { interim: unknown } | { output: unknown } | { failure: Notice };
