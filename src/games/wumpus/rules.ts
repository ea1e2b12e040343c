/** The rules that a world is played by: the paper's with their variants, the textbook's, or a module's. */

import { parameterOf, parameterText, type Setting } from "../../formats/parameters.js";
import { CHANCE_FORM, chanceText } from "../../math/chance.js";
import type { PetriNet } from "../../nets/compile.js";
import type { NetDefinition } from "../../nets/definition.js";
import { isMapping } from "../../text/document.js";
import { isModuleName, stemOf } from "../../text/file-names.js";
import { counted, grouped } from "../../text/numbers.js";
import { printable, quoted, shown } from "../../text/safe.js";
import { suggestion } from "../../text/suggest.js";
import { AGENT_NAMES, type BuiltInAgent } from "./agents/names.js";
import { FieldError } from "./fields.js";
import type { Layout } from "./layout.js";

export const RULE_PRESETS = ["paper", "frozenlake", "textbook"] as const;
export type RulePreset = (typeof RULE_PRESETS)[number];

/** Rules of the user's: the net of a world. */
export type RulesFunction = (
  world: Required<Layout>,
  // biome-ignore lint/suspicious/noExplicitAny: its author knows the parameters' types.
  parameters: any,
) => NetDefinition | PetriNet | Promise<NetDefinition | PetriNet>;

/** A preset, and what to change in it. A chance is a number, or text such as "2/3". */
export interface RuleSettings {
  /** "paper" by default. */
  preset?: RulePreset;
  /** At the start. 1 by default. */
  arrows?: number;
  /** The chance that a shot at a Wumpus fails. */
  miss?: number | string;
  /** The chance that a move goes sideways, half to each side. */
  slip?: number | string;
  /** Whether treasure has to be carried back to the start. */
  return?: boolean;
  /** In place of all those: rules of your own. Only the command runs a file, and only one that `--rules` names. */
  module?: string | RulesFunction;
  parameters?: Setting;
}

export interface ModuleRules<Module = string> {
  preset: "module";
  module: Module;
  parameters: Setting;
}

/** The settings of the paper's net, with its chances as fractions. */
export interface Variant {
  preset: "paper" | "frozenlake";
  arrows: number;
  miss: string;
  slip: string;
  return: boolean;
}

export type WorldRules<Module = string> = Variant | { preset: "textbook" } | ModuleRules<Module>;

export const PAPER: Variant = { preset: "paper", arrows: 1, miss: "0", slip: "0", return: false };

/** All that tells built-in rules apart before a world is played. `prepare.ts` then picks their game. */
interface Preset {
  readonly title: string;
  /** It has the settings that they have. */
  readonly defaults: Exclude<WorldRules, ModuleRules>;
  /** The first plays unless somebody is named. */
  readonly agents: readonly BuiltInAgent[];
  /** The options that say how an agent plays. */
  readonly takes: readonly ("policy" | "weights" | "pitChance")[];
  readonly hasScore?: boolean;
}

export const WORLD_PRESETS: Readonly<Record<RulePreset, Preset>> = {
  paper: {
    title: "the paper's rules",
    defaults: PAPER,
    agents: [...AGENT_NAMES, "optimal"],
    takes: ["policy", "weights"],
  },
  frozenlake: {
    title: "FrozenLake's rules",
    defaults: { ...PAPER, preset: "frozenlake", slip: "2/3" },
    agents: [...new Set(["blind", ...AGENT_NAMES, "optimal"] as const)],
    takes: ["policy", "weights"],
  },
  textbook: {
    title: "the textbook's rules",
    defaults: { preset: "textbook" },
    agents: ["random", "optimal", "expert"],
    takes: ["pitChance"],
    hasScore: true,
  },
};

const SETTINGS = ["arrows", "miss", "slip", "return"] as const;
/** Each count of arrows is a copy of the world in the state space. */
const MAX_ARROWS = 1000;

/** Gives what the default export of a module makes of a world. */
type ModuleRunner = (source: string, parameters: Setting, world: Layout) => Promise<unknown>;

/** The command sets it on each of its threads, so that rules can travel as a name. The library has none. */
export const MODULES: { run?: ModuleRunner } = {};

function fault(message: string, ...path: string[]): FieldError {
  return new FieldError("bad-rules", message, ["rules", ...path]);
}

function toModuleSettings({ module, parameters = {}, ...others }: Record<string, unknown>): RuleSettings {
  if (typeof module !== "function" && !isModuleName(module))
    throw fault(`In the rules, "module" is ${shown(module)}. Give a file such as keys.mjs.`, "module");
  const [other] = Object.entries(others).find(([, value]) => value != null && value !== "module") ?? [];
  if (other)
    throw fault(`A module's rules have no ${quoted(other)}. Leave it out, or make it the module's parameter.`, other);
  if (!isMapping(parameters) || Object.values(parameters).some((value) => !/number|string/.test(typeof value)))
    throw fault(`The parameters are ${shown(parameters)}. Give each a number or text, as in {p: 1/3}.`, "parameters");
  const read = Object.entries(parameters).map(([name, value]) => [
    name,
    typeof value === "string" ? parameterOf(value) : value,
  ]);
  return { module, ...(read.length > 0 && { parameters: Object.fromEntries(read) }) } as RuleSettings;
}

/** Checks them, and keeps only what was given. */
export function toRuleSettings(given: unknown): RuleSettings {
  if (typeof given === "function" || isModuleName(given)) return toModuleSettings({ module: given });
  const fields = typeof given === "string" ? { preset: given } : given;
  if (!isMapping(fields))
    throw fault(`The rules are ${shown(given)}. Give a preset's name, or settings such as {slip: "2/3"}.`);
  if (fields.module != null) return toModuleSettings(fields);
  const settings: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(fields)) {
    if (value == null) continue;
    const check = (isValid: boolean, form: string): void => {
      if (!isValid) throw fault(`In the rules, "${key}" is ${shown(value)}. ${form}`, key);
    };
    if (key === "preset") check(RULE_PRESETS.includes(value as RulePreset), suggestion(String(value), RULE_PRESETS));
    else if (key === "arrows")
      check(
        Number.isInteger(value) && Number(value) >= 0 && Number(value) <= MAX_ARROWS,
        `Give a whole number from 0 to ${grouped(MAX_ARROWS)}.`,
      );
    else if (key === "return") check(typeof value === "boolean", "Give true or false.");
    else if (key === "miss" || key === "slip") check(chanceText(value) !== undefined, CHANCE_FORM);
    else
      throw fault(
        `The rules have no setting ${quoted(key)}. ${suggestion(key, ["preset", ...SETTINGS, "module"])}`,
        key,
      );
    settings[key] = key === "miss" || key === "slip" ? chanceText(value) : value;
  }
  const { title, defaults } = WORLD_PRESETS[(settings.preset as RulePreset) ?? "paper"];
  const stray = SETTINGS.find((key) => key in settings && !(key in defaults));
  if (stray) throw fault(`There is no "${stray}" in ${title}. Leave it out, or use the paper's rules.`, stray);
  return settings;
}

/** A world keeps its parameters under the module that it names, in whatever folder that is. */
function underModule(own: RuleSettings = {}, asked: RuleSettings): RuleSettings {
  if (!own.module && !isPapers(rulesOf(own))) {
    const cause = `This world is for ${describeRules(rulesOf(own))}, which a module would ignore.`;
    throw fault(`${cause} Take the rules out of the world, as converting it with the rules "paper" does.`);
  }
  const isSame = typeof asked.module !== "string" || stemOf(asked.module) === stemOf(String(own.module));
  return toModuleSettings({ ...asked, parameters: { ...(isSame && own.parameters), ...asked.parameters } });
}

/**
 * A preset that is asked for replaces all of a world's own rules, and any other setting only its like.
 * How slippery a lake is belongs to the lake, so asking for FrozenLake's rules leaves that.
 */
export function overridden(own: RuleSettings | undefined, asked: unknown): RuleSettings | undefined {
  if (asked == null) return own;
  const settings = toRuleSettings(asked);
  if (settings.module) return underModule(own, settings);
  if (settings.preset === "frozenlake" && own?.preset === "frozenlake")
    return toRuleSettings({ slip: own.slip, ...settings });
  return settings.preset ? settings : toRuleSettings({ ...own, ...settings });
}

/** The settings must have been checked. */
export function rulesOf({ preset = "paper", module, parameters = {}, ...settings }: RuleSettings = {}): WorldRules {
  if (module) return { preset: "module", module: typeof module === "string" ? module : "a function", parameters };
  return { ...WORLD_PRESETS[preset].defaults, ...settings } as WorldRules;
}

/** Whether they run on the paper's net, with whatever settings. */
export function isVariant(rules: WorldRules<unknown>): rules is Variant {
  return "slip" in rules;
}

export function hasScore({ preset }: WorldRules<unknown>): boolean {
  return preset !== "module" && WORLD_PRESETS[preset].hasScore === true;
}

/** Whether the net is exactly the paper's. */
export function isPapers(rules: WorldRules): boolean {
  return isVariant(rules) && SETTINGS.every((key) => rules[key] === PAPER[key]);
}

/** Only then is a state just a marking, and a step always a firing. */
export function isPlainRandom(player: { rules: WorldRules; agent: string; weights: object | null }): boolean {
  return player.agent === "random" && player.weights === null && isPapers(player.rules);
}

/** Who plays unless somebody is named. */
export function usualAgent(preset: RulePreset = "paper"): BuiltInAgent {
  return WORLD_PRESETS[preset].agents[0];
}

/** Such as "the paper's rules with 2 arrows, slip 1/5". */
export function describeRules(rules: WorldRules): string {
  if (rules.preset === "module") {
    const setting = parameterText(rules.parameters);
    return `the rules of ${printable(rules.module)}${setting && ` with ${setting}`}`;
  }
  const { title, defaults } = WORLD_PRESETS[rules.preset];
  const changed = Object.entries(rules).filter(([key, value]) => value !== defaults[key as keyof typeof defaults]);
  const { arrows, miss, slip, return: returns }: RuleSettings = Object.fromEntries(changed);
  const changes = [
    arrows !== undefined && counted(arrows, "arrow"),
    miss && `miss ${miss}`,
    slip && `slip ${slip}`,
    returns && "a return to the start",
  ].filter(Boolean);
  return changes.length > 0 ? `${title} with ${changes.join(", ")}` : title;
}
