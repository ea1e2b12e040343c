import { type Command, Option } from "commander";
import { DEFAULT_MAX_SECONDS, DEFAULT_MAX_STATES } from "../markov/limits.js";
import { METHODS, type Method } from "../markov/solve/methods.js";
import { grouped } from "../text/numbers.js";
import { wholeNumberFrom } from "./options.js";

/** The flags of commands that can run for long. A command offers those that apply to it. */
export interface JobFlags {
  method?: Method;
  maxStates?: number;
  maxSeconds?: number;
  jobs?: number;
  timings?: boolean;
}

const OPTIONS: Record<keyof JobFlags, () => Option> = {
  method: () =>
    new Option("--method <name>", "fractions or proven bounds; auto gives fractions when they are quick")
      .choices(METHODS)
      .default("auto"),
  maxStates: () =>
    new Option(
      "--max-states <count>",
      `give up, with status 3, past this many states (default: ${grouped(DEFAULT_MAX_STATES)}; a net: a million)`,
    ).argParser(wholeNumberFrom(1)),
  maxSeconds: () =>
    new Option("--max-seconds <count>", "refuse, with status 3, a solve that is predicted to take longer")
      .argParser(wholeNumberFrom(1))
      .default(DEFAULT_MAX_SECONDS, grouped(DEFAULT_MAX_SECONDS)),
  jobs: () =>
    new Option("--jobs <count>", "use at most this many threads (default: one for each core)").argParser(
      wholeNumberFrom(1),
    ),
  timings: () => new Option("--timings", "print the seconds of each phase on standard error, as JSON"),
};

/** Adds the named flags to a command, by default all of them. */
export function addJobFlags(command: Command, names = Object.keys(OPTIONS) as (keyof JobFlags)[]): Command {
  for (const name of names) command.addOption(OPTIONS[name]());
  return command;
}
