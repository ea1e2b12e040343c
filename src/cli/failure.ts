import type { Place } from "../api/load.js";
import { parameterText } from "../api/names.js";
import { LimitError, NetoddsError, type Notice } from "../text/errors.js";
import { printError, printJson } from "./terminal.js";
import { locateInUserCode } from "./user-code.js";
import { inCommandTerms } from "./vocabulary.js";

export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
const EXIT_LIMIT = 3;
/** EX_SOFTWARE of sysexits.h. Node's own status for a crash, 1, would read as a failed check. */
const EXIT_BUG = 70;

/** Predictions of memory are rough, and other programs want some too, so an allocation can still fail. */
function isOutOfMemory(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ("code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY") || /allocation failed/i.test(error.message);
}

/** What was thrown, with a failed allocation as the limit that it is. */
function userErrorOf(thrown: unknown): unknown {
  if (!isOutOfMemory(thrown)) return thrown;
  return new LimitError("out-of-memory", "The memory ran out. Use --jobs 1, a smaller game, or a larger machine.");
}

/** Such as "World 2: ", for a message about one of a command's games. */
export function contextOf({ world, agent, player, parameters }: Place): string {
  const setting = parameterText(parameters);
  return [
    world && `World ${world}: `,
    agent && `For the ${agent} agent: `,
    player && `${player}: `,
    setting && `With ${setting}: `,
  ].join("");
}

/**
 * Tells the user of a failure, sets the exit status, and returns it as JSON and CSV show it. Only a bug of ours gets a
 * stack trace. `place` is what was being worked on: an error that names its own file knows better.
 */
export function reportFailure(thrown: unknown, { json, ...place }: Place & { json?: boolean }): Notice {
  const { source } = place;
  const error = userErrorOf(thrown);
  if (!(error instanceof NetoddsError)) {
    printError("This is a bug in netodds. Please report it, with the input and these details:", { source });
    console.error(error);
    process.exitCode = EXIT_BUG;
    return { code: "bug", message: "This is a bug in netodds. Please report it." };
  }
  const notice = inCommandTerms(locateInUserCode(error));
  const faulty = error.source ?? source;
  const context = faulty === source || source === undefined ? contextOf(place) : "";
  // A mistake in the options is no fault of the input.
  printError(context + notice.message, { source: error.code === "usage" ? error.source : faulty, line: error.line });
  if (json) printJson({ ...place, source: error.code === "usage" ? error.source : faulty, error: notice });
  const isLimitOnly = error instanceof LimitError && process.exitCode !== EXIT_BAD_INPUT;
  if (process.exitCode !== EXIT_BUG) process.exitCode = isLimitOnly ? EXIT_LIMIT : EXIT_BAD_INPUT;
  return notice;
}

/** A command's action, whose failure is reported at its first argument, if that is one file. */
export function action<Source, Flags extends { json?: boolean }>(
  run: (source: Source, flags: Flags) => Promise<void>,
): (source: Source, flags: Flags) => Promise<void> {
  return (source, flags) =>
    run(source, flags).catch((error) => {
      reportFailure(error, { json: flags.json, source: typeof source === "string" ? source : undefined });
    });
}

/** An action whose module is loaded only when it runs, so that --help and the other commands don't pay for it. */
export function lazyAction<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, (source: never, flags: never) => Promise<void>>>,
  name: Name,
): (source: unknown, flags: object) => Promise<void> {
  return action(async (source, flags) => (await load())[name](source as never, flags as never));
}
