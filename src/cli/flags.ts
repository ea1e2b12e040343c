/** The flags that several commands share, and the parsers of their values. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { questionOptions } from "../analysis/questions/index.js";
import { DEFAULT_MAX_STATES } from "../markov/limits.js";
import { METHODS, type Method } from "../markov/solve/methods.js";
import { InputError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";

/** A parser for a count. It also takes 20,000,000, 20_000_000 and 2e7. */
export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    const isNumber = /^(\d+|\d{1,3}([,_]\d{3})+|\d+(\.\d+)?e\d+)$/i.test(text);
    const value = isNumber ? Number(text.replace(/[,_]/g, "")) : Number.NaN;
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to 2^53 - 1.`);
  };
}

export function parseShare(text: string): number {
  const value = Number(text);
  if (value > 0 && value < 1) return value;
  throw new InvalidArgumentError("Give a number between 0 and 1, such as 0.01.");
}

export function parseSeed(text: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a whole number between -2^53 and 2^53.");
}

/** Whether it lies on the grid is for the game to say. */
export function coordinatesOf(noun: "room" | "cell"): (text: string) => [x: number, y: number] {
  return (text) => {
    const match = /^[([]?\s*([-+]?\d{1,15})\s*,\s*([-+]?\d{1,15})\s*[)\]]?$/.exec(text.trim());
    if (!match) throw new InvalidArgumentError(`Give a ${noun} as X,Y, counted from 1,1 at the bottom left.`);
    return [Number(match[1]), Number(match[2])];
  };
}

export function parseSize(text: string): [width: number, height: number] {
  const match = /^(\d+)(?:\s*[x×,]\s*(\d+))?$/i.exec(text.trim());
  if (!match) throw new InvalidArgumentError("Give a width and a height, such as 9x9.");
  return [Number(match[1]), Number(match[2] ?? match[1])];
}

/** For a flag that may be repeated. */
export function another(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Lets commander report what a reader of the library's refuses. */
export function asArgument<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
  }
}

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
    new Option(
      "--max-seconds <count>",
      "stop the whole job, with status 3, after this long (default: no limit, but a solve that is predicted to take over an hour is refused)",
    ).argParser(wholeNumberFrom(1)),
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

/** How a player who has choices makes them. */
export interface ChoiceFlags {
  maximize?: string;
  minimize?: string;
  as?: string[];
  /** For each, "random" or the name of a file. */
  seats?: Record<string, string>;
  /** The names of files. */
  policy?: string;
  savePolicy?: string;
}

export const NET_AIMS = "the chance of an outcome, a reward, steps or time";

/** Worlds and nets both have this flag, so a command may ask for it twice. The first description stays. */
export function addPolicyFlag(command: Command, description = "play by saved choices"): Command {
  if (command.options.some((option) => option.name() === "policy")) return command;
  return command.option("--policy <file>", description);
}

function parseTeam(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((seat) => seat.trim())];
}

function parseSeat(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, seat, way] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (seat === undefined)
    throw new InvalidArgumentError("Give a seat and how it plays, as in O=random or O=policy.csv.");
  if (Object.hasOwn(earlier, seat)) throw new InvalidArgumentError("That seat was given before. Give it once.");
  return { ...earlier, [seat]: way };
}

/** `aims` says what a player can aim at. */
export function addAimFlags(command: Command, aims: string): Command {
  return command
    .option("--maximize <name>", `choose so as to get the most of ${aims}`)
    .option("--minimize <name>", "choose so as to get the least of it")
    .option("--as <seats>", "the seat, or the team such as A,B, whose aim it is; the others oppose it", parseTeam)
    .addOption(
      Object.assign(new Option("--seat <seat=way>", "that seat plays at random, as in O=random, or by a policy file"), {
        parseArg: parseSeat,
        attributeName: () => "seats",
      }),
    );
}

export function addChoiceFlags(command: Command, aims: string, { saves = false } = {}): Command {
  addPolicyFlag(addAimFlags(command, aims));
  return saves ? command.option("--save-policy <file>", "write the best choices as CSV") : command;
}

function once(value: string, earlier?: string): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError("It was given before. Give it once.");
}

const QUESTION_PARSERS = {
  count: wholeNumberFrom(0),
  number: once,
  numbers: (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(",")],
  expression: once,
  expressions: another,
  names: another,
  file: once,
  nothing: undefined,
};

export function addQuestionFlags(command: Command, { isSimulation = false } = {}): Command {
  for (const [name, { takes, flag }] of questionOptions(isSimulation)) {
    const own = { parseArg: QUESTION_PARSERS[takes], attributeName: () => name };
    if (flag) command.addOption(Object.assign(new Option(...flag), own));
  }
  return command;
}
