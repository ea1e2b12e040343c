import { wordAdvice, wordFix } from "../../../text/advice.js";
import { InputError, LimitError, NetoddsError, type Notice, reworded } from "../../../text/errors.js";

const ELSEWHERE = "use the netodds command, which can go further";
const BESIDE = "Here, open or drop that file together with the net.";

const noControl = (): undefined => undefined;

/** The view has none of the library's options, no YAML to save, and no folder to look in. */
export function inNetTerms(notice: Notice): Notice {
  const worded = reworded(notice, ({ reason, fixes }) => {
    const lacksControl = notice instanceof LimitError && fixes.some((remedy) => !wordFix(remedy, noControl));
    return wordAdvice({ reason, fixes: lacksControl ? [...fixes, ELSEWHERE] : fixes }, noControl);
  });
  return worded.message.includes("Only a .sml file") ? { ...worded, message: `${worded.message} ${BESIDE}` } : worded;
}

/** Anything but a fault of the user's is thrown on. */
export function faultOf(error: unknown): Notice {
  if (error instanceof NetoddsError) return inNetTerms(error);
  throw error;
}

export function withNetTerms<Parameters extends unknown[], Output>(
  job: (...parameters: Parameters) => Promise<Output>,
): (...parameters: Parameters) => Promise<Output> {
  return (...parameters) =>
    job(...parameters).catch((error) => {
      const { code, message, line } = faultOf(error);
      throw new InputError(code, message, { line });
    });
}
