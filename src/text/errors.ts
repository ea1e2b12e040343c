import { type Advice, type Fix, wordAdvice } from "./advice.js";

/** An error or a warning as JSON shows it. `code` is stable; `message` gives the cause and the fix. */
export interface Notice {
  code: string;
  message: string;
  line?: number;
}

/** Where in the user's input a fault is. */
export interface InputLocation {
  source?: string;
  line?: number;
}

/** A failure that a user can cause and mend. Anything else that is thrown is a bug. */
export class NetoddsError extends Error implements Advice {
  readonly code: string;
  /** The message, less `fixes`. A fix that reads the same everywhere is part of it. */
  readonly reason: string;
  readonly fixes: readonly Fix[];
  source?: string;
  line?: number;

  constructor(code: string, message: string | Advice, location: InputLocation = {}) {
    const advice = typeof message === "string" ? { reason: message, fixes: [] } : message;
    super(wordAdvice(advice));
    this.code = code;
    this.reason = advice.reason;
    this.fixes = advice.fixes;
    this.source = location.source;
    this.line = location.line;
  }

  toJSON(): Notice {
    const { code, message, line } = this;
    return line === undefined ? { code, message } : { code, message, line };
  }
}

/** Bad input or usage: exit status 2. */
export class InputError extends NetoddsError {
  override readonly name = "InputError";
}

/** A stated limit was reached: exit status 3. */
export class LimitError extends NetoddsError {
  override readonly name = "LimitError";
}

/** Kept beside the warnings, whose JSON is only their code, message and line. */
const adviceOfWarning = new WeakMap<Notice, Advice>();

/** A warning in the library's terms, which `reworded` can put in others. */
export function advisedWarning(code: string, advice: Advice, line?: number): Notice {
  const warning = { code, message: wordAdvice(advice), ...(line !== undefined && { line }) };
  adviceOfWarning.set(warning, advice);
  return warning;
}

/** An error or a warning in a surface's own terms. Call it before the notice is copied, or sent to another thread. */
export function reworded(notice: AdvisedNotice, word: (advice: Advice) => string): Notice {
  if (notice instanceof NetoddsError) return { ...notice.toJSON(), message: word(notice) };
  const advice = notice.advice ?? adviceOfWarning.get(notice);
  if (!advice) return notice;
  const worded = { ...notice, message: word(advice) };
  adviceOfWarning.set(worded, advice);
  return worded;
}

/** A warning whose advice survives JSON, for a surface in another program to word. */
export interface AdvisedNotice extends Notice {
  advice?: Advice;
}

export function withAdvice(warning: Notice): AdvisedNotice {
  const advice = adviceOfWarning.get(warning);
  return advice ? { ...warning, advice } : warning;
}
