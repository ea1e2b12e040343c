import { type Command, InvalidArgumentError } from "commander";
import {
  AGENT_NAMES,
  BUILT_IN_AGENTS,
  COMPASS,
  type Direction,
  RULE_PRESETS,
  type RulePreset,
  type RuleSettings,
} from "../api/names.js";
import { CHANCE_FORM, chanceText } from "../math/chance.js";
import { positiveRational } from "../math/weights.js";
import { isModuleName } from "../text/file-names.js";
import { quoted } from "../text/safe.js";
import { addPolicyFlag, asArgument, coordinatesOf, wholeNumberFrom } from "./flags.js";

/** How a world is read, who plays it, and by which rules. */
export interface WorldFlags extends Omit<RuleSettings, "preset" | "module" | "parameters"> {
  /** A preset, or a module. */
  rules?: string;
  /** Names and modules, with commas between. */
  agent?: string;
  /** As they were typed, so that fractions stay exact. */
  weights?: Partial<Record<Direction, string>>;
  /** The name of a file. */
  policy?: string;
  pitChance?: string;
  start?: [x: number, y: number];
  inputFormat?: string;
  world?: number;
}

function parseAgent(text: string, allowsAll: boolean): string {
  const choices: readonly string[] = [...BUILT_IN_AGENTS, ...(allowsAll ? ["all"] : [])];
  const names = text.split(",").map((name) => name.trim());
  const agents = [...new Set(names.flatMap((name) => (name === "all" ? AGENT_NAMES : name)))];
  const isKnown = names.every((name) => choices.includes(name) || isModuleName(name));
  if (isKnown && (allowsAll || agents.length === 1)) return agents.join(",");
  const fault =
    isKnown || text === "all"
      ? 'Only "netodds analyze" and "netodds simulate" take several agents.'
      : "There is no such agent.";
  throw new InvalidArgumentError(`${fault} Use one of ${choices.join(", ")}, or a module in a .mjs file.`);
}

function parseRules(text: string): string {
  if (RULE_PRESETS.includes(text as RulePreset) || isModuleName(text)) return text;
  throw new InvalidArgumentError(`Allowed choices are ${RULE_PRESETS.join(", ")}, or a module in a .mjs file.`);
}

function parseChance(text: string): string {
  if (chanceText(text) === undefined) throw new InvalidArgumentError(CHANCE_FORM);
  return text;
}

/** A second --weights adds to the first. */
function parseWeights(text: string, earlier: WorldFlags["weights"]): WorldFlags["weights"] {
  const weights = { ...earlier };
  for (const pair of text.split(",")) {
    const [name, weight, ...extra] = pair.split("=").map((part) => part.trim());
    if (!weight || extra.length > 0) {
      throw new InvalidArgumentError("Give directions and their weights, such as north=2,east=1/3.");
    }
    const direction = COMPASS.find((known) => known === name);
    if (!direction) {
      throw new InvalidArgumentError(`There is no direction ${quoted(name)}. Use north, east, south or west.`);
    }
    if (direction in weights) throw new InvalidArgumentError(`There are two weights for ${direction}. Give one.`);
    asArgument(() => positiveRational(weight, `The weight of ${direction}`));
    weights[direction] = weight;
  }
  return weights;
}

export function addWorldFlags(command: Command, { allowsAll = false } = {}): Command {
  const names = `${BUILT_IN_AGENTS.join(", ")}, or a module${allowsAll ? "; or a list with commas, or all" : ""}`;
  command
    .option(
      "--rules <name>",
      `replace the world's own rules: ${RULE_PRESETS.join(", ")}, or a module (default: paper, or frozenlake for a lake)`,
      parseRules,
    )
    .option("--arrows <count>", "arrows at the start (default: 1)", wholeNumberFrom(0))
    .option("--miss <chance>", "the chance that a shot fails", parseChance)
    .option("--slip <chance>", "the chance that a move goes sideways", parseChance)
    .option("--return", "treasure has to be carried back to the start")
    .option("--no-return", "it doesn't, whatever the file says")
    .option("--agent <name>", `who plays: ${names} (default: random)`, (text) => parseAgent(text, allowsAll))
    .option("--weights <list>", "how much it favours each direction, such as north=2,east=1/3", parseWeights)
    .option("--pit-chance <chance>", "the chance of a pit that expert assumes (default: 1/5)", parseChance)
    .option(
      "--input-format <name>",
      "a format of worlds, or net to run a file as written (default: the content decides)",
    )
    .option("--world <number>", "use only this world, from 1, of a file with several", wholeNumberFrom(1))
    .option("--start <x,y>", "start in this room, whatever the file says", coordinatesOf("room"));
  return addPolicyFlag(command, "play by saved choices; or in a world, by a table of actions or Q-values");
}
