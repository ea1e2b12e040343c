import { type Command, InvalidArgumentError } from "commander";
import { isSpan, parameterOf, parseSpan, valuesIn } from "../api/names.js";
import { quoted } from "../text/safe.js";
import { asArgument, type ChoiceFlags } from "./flags.js";

/** The flags that only a net takes. */
export interface NetFlags extends ChoiceFlags {
  /** Each parameter with all its values. */
  set?: [name: string, values: (number | string)[]][];
  outcome?: [name: string, condition: string][];
  target?: string;
}

function nameAndRest(text: string, example: string): [string, string] {
  const [, name, rest] = /^\s*([^=]*[^=\s])\s*=\s*(.*\S)\s*$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError(`Give a name, = and a value, such as ${example}.`);
  return [name, rest];
}

function valuesOf(item: string): (number | string)[] {
  if (item === "")
    throw new InvalidArgumentError("A value is missing. Separate values by single commas, as in n=2,3,5.");
  return isSpan(item) ? asArgument(() => valuesIn(parseSpan(item))) : [parameterOf(item)];
}

function parseSet(text: string, earlier: NetFlags["set"] = []): NetFlags["set"] {
  const [name, list] = nameAndRest(text, "n=5, n=2,3,5 or n=2..10");
  if (earlier.some(([other]) => other === name))
    throw new InvalidArgumentError(`${quoted(name)} is set twice. List its values with commas.`);
  if (/^".*"$/s.test(list)) return [...earlier, [name, [list.slice(1, -1)]]];
  if (/,[^,]*=/.test(list)) throw new InvalidArgumentError("Give each parameter a --set of its own.");
  return [...earlier, [name, list.split(",").flatMap((item) => valuesOf(item.trim()))]];
}

function parseOutcome(text: string, earlier: NetFlags["outcome"] = []): NetFlags["outcome"] {
  const example = '"rich=value(purse)>=5"';
  const [name, condition] = nameAndRest(text, example);
  if (/[<>!]$/.test(name)) throw new InvalidArgumentError(`Put the outcome's name first, as in ${example}.`);
  return [...earlier, [name, condition]];
}

export function addSetFlag(command: Command, description: string): Command {
  return command.option("--set <name=value>", description, parseSet);
}

/** A command that `sweeps` takes several values of a parameter. */
export function addNetFlags(command: Command, { sweeps = false } = {}): Command {
  return addSetFlag(
    command,
    `give a net a parameter${sweeps ? "; n=2,3,5, n=2..10 or p=0..1:0.1 tries each" : ", as in n=5"}`,
  )
    .option(
      "--outcome <name=condition>",
      'end a net\'s game as soon as this holds, such as "rich=value(purse)>=5"',
      parseOutcome,
    )
    .option("--target <outcome>", "the outcome that counts as a win in a net (default: win, or else the first)");
}
