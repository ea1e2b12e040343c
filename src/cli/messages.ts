import { isCommonBuffer } from "../markov/arrays.js";
import type { Deadline } from "../markov/monitor.js";
import type { Advice } from "../text/advice.js";
import { InputError, type InputLocation, LimitError, NetoddsError } from "../text/errors.js";
import type { PhaseSeconds } from "./timings.js";
import { locateInUserCode } from "./user-code.js";

/** What the pool sends to a worker. */
export interface Request {
  task: string;
  input: unknown;
  deadline?: Deadline;
}

export type Reply = { output: unknown; seconds: PhaseSeconds } | { failure: PackedError };

const ERROR_CLASSES = { InputError, LimitError, NetoddsError };

/** A structured clone would turn a NetoddsError into a plain Error, and drop its code and place. */
export interface PackedError extends Advice, InputLocation {
  code: string;
  kind: keyof typeof ERROR_CLASSES;
}

export function packError(error: NetoddsError): PackedError {
  const kind = error instanceof InputError ? "InputError" : error instanceof LimitError ? "LimitError" : "NetoddsError";
  const { code, reason, fixes, source, line } = locateInUserCode(error);
  return { kind, code, reason, fixes, source, line };
}

export function unpackError({ kind, code, reason, fixes, source, line }: PackedError): NetoddsError {
  return new ERROR_CLASSES[kind](code, { reason, fixes }, { source, line });
}

/** The buffers of all typed arrays in a value that may be moved, each once. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  // Iterating a Set also visits what is added meanwhile, and never the same part twice.
  const parts = new Set<unknown>([value]);
  for (const part of parts) {
    if (ArrayBuffer.isView(part)) {
      if (part.buffer instanceof ArrayBuffer && !isCommonBuffer(part.buffer)) buffers.add(part.buffer);
    } else if (typeof part === "object" && part !== null) {
      const children = part instanceof Map || part instanceof Set ? part.values() : Object.values(part);
      for (const child of children) if (typeof child === "object") parts.add(child);
    }
  }
  return [...buffers];
}
