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

/**
 * A copy of lists and plain objects with their typed arrays in shared memory, so that each is copied once however often it is
 * sent. Moving a buffer would copy nothing, but V8 then checks every access to a typed array on that thread.
 */
export function shared<Data>(data: Data): Data {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(shared) as Data;
  if (!ArrayBuffer.isView(data))
    return Object.fromEntries(Object.entries(data).map(([name, part]) => [name, shared(part)])) as Data;
  if (data.buffer instanceof SharedArrayBuffer) return data;
  const buffer = new SharedArrayBuffer(data.byteLength);
  new Uint8Array(buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return Reflect.construct(data.constructor, [buffer]);
}
