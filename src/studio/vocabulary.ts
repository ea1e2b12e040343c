import { type Control, type Fix, wordAdvice, wordFix } from "../text/advice.js";
import { type AdvisedNotice, LimitError, NetoddsError, type Notice, reworded } from "../text/errors.js";

const CONTROLS: Record<string, string> = { format: "the list of formats", given: "“Given”", within: "“Within”" };
/** Options that are set by picking their value from a list. */
const LISTS: Record<string, string> = { rules: "Rules", agent: "Agent", format: "Input format" };

const ELSEWHERE = "use the netodds command on a saved file, since it can go further";

const BESIDE = "Here, open or drop that file together with the net.";

function nameOf(control: Control): string | undefined {
  if (!("option" in control)) return undefined;
  if (control.value === undefined) return CONTROLS[control.option];
  if (control.option === "by") return `“By time” ${control.value}`;
  if (control.option === "parameters") return `${control.value}`;
  return LISTS[control.option] && `“${control.value}” under ${LISTS[control.option]}`;
}

/** On a page, nothing is passed. */
function asChoice(remedy: Fix): Fix {
  return [remedy].flat().map((part) => (typeof part === "string" ? part.replace(/\bpass $/, "choose ") : part));
}

/** An error or a warning whose fix names the page's controls. At a limit, the command has those that it lacks. */
export function inPageTerms(notice: AdvisedNotice): Notice {
  return reworded(notice, ({ reason, fixes }) => {
    const lacksControl = notice instanceof LimitError && fixes.some((remedy) => !wordFix(remedy, nameOf));
    const words = wordAdvice({ reason, fixes: (lacksControl ? [...fixes, ELSEWHERE] : fixes).map(asChoice) }, nameOf);
    return notice.code === "unread-use" ? `${words} ${BESIDE}` : words;
  });
}

/** A job's error, as it reaches the page. The code is "bug" unless a user caused it. */
export class JobError extends Error {
  constructor(readonly notice: Notice) {
    super(notice.message);
  }
}

/** What to tell of anything that a job throws. The text of an exception is for the console. */
export function failureOf(error: unknown): Notice {
  if (error instanceof JobError) return error.notice;
  if (error instanceof NetoddsError) return inPageTerms(error);
  const name = error instanceof Error ? error.name : "";
  if (name === "NotFoundError" || name === "NotReadableError")
    return {
      code: "unreadable",
      message: "This can't be read. It may be a folder, or have been moved or changed. Open the file again.",
    };
  if (name !== "AbortError") console.warn(error);
  const cause = name === "RangeError" ? "The page ran out of memory" : "The page met a fault of its own";
  return { code: "bug", message: `${cause}, and has no answer. Nothing is lost. The netodds command may have one.` };
}

/** The value, or what the user has to mend before there is one. */
export function checked<Value>(compute: () => Value): { value?: Value; fault?: string } {
  try {
    return { value: compute() };
  } catch (error) {
    if (error instanceof NetoddsError) return { fault: inPageTerms(error).message };
    throw error;
  }
}
