/** Who plays a world, and by which rules: what the options say, or else the world itself. */

import type { PlayOptions } from "../../analysis/best-play.js";
import type { Setting } from "../../formats/parameters.js";
import type { NetOptions } from "../../nets/game.js";
import { type Fix, fix, option } from "../../text/advice.js";
import { isMapping } from "../../text/document.js";
import { InputError } from "../../text/errors.js";
import { isModuleName } from "../../text/file-names.js";
import { quoted, shown } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { BUILT_IN_AGENTS, type BuiltInAgent, type Direction, toWeights, weightTexts } from "./agents/names.js";
import type { Agent } from "./agents/user-agent.js";
import { type ActionTable, toActionTable } from "./formats/action-table.js";
import {
  overridden,
  RULE_PRESETS,
  type RulePreset,
  type RuleSettings,
  type RulesFunction,
  rulesOf,
  toRuleSettings,
  usualAgent,
  WORLD_PRESETS,
  type WorldRules,
} from "./rules.js";
import { type Layout, type Scenario, toPitChance } from "./scenario.js";
import type { TextbookAgent } from "./textbook/players.js";

/** Only for rules of your own. */
export interface ModuleOptions extends NetOptions, Omit<PlayOptions, "policy"> {
  /** They go before the world's own. */
  parameters?: Setting;
}

const MODULE_OPTIONS = ["parameters", "outcomes", "target", "maximize", "minimize", "as", "seats"] as const;

export interface AgentOptions extends ModuleOptions {
  /** A preset or a function replaces all of the world's own rules, and settings without one change them. */
  rules?: RulePreset | RuleSettings | RulesFunction | WorldRules<string | RulesFunction>;
  /** By default the world's own; or else "random", and under "frozenlake", "blind". */
  // biome-ignore lint/suspicious/noExplicitAny: an agent's memory is its own business, and Agent is invariant in it.
  agent?: BuiltInAgent | Agent<any> | TextbookAgent<any>;
  /** The agent picks among its candidates in these proportions: positive numbers, or fractions such as "1/3". The default is 1. */
  weights?: Partial<Record<Direction, number | string>> | null;
  /** In place of an agent: for each room, Gymnasium's action, or four chances or Q-values; as arrays, or as the content of a file. */
  policy?: PlayOptions["policy"] | readonly unknown[] | ActionTable;
  /** The chance of a pit in a room that "expert" assumes. By default the world's own, or else 1/5. */
  pitChance?: number | string;
}

/** With every default filled in. It is plain data, unless the agent is the user's. */
export interface Setup extends AgentOptions {
  rules: WorldRules<string | RulesFunction>;
  /** Under a module it is a net's policy, as it was given. */
  policy?: ActionTable;
  pitChance?: string;
  /** Whether something asks about the arrows, so that a game's last state must still count them. */
  keepsArrows?: boolean;
}

/** A valid world. A bare layout has no settings of its own. */
export type PlayedWorld = Layout & Partial<Scenario>;

function tableOf(given: unknown): ActionTable {
  return isMapping(given) && Array.isArray(given.actions) ? (given as unknown as ActionTable) : toActionTable(given);
}

function refuse(reason: string, ...fixes: Fix[]): never {
  throw new InputError("bad-agent", { reason, fixes });
}

function checkSetup({ agent, weights, policy, pitChance }: Setup, preset: RulePreset): void {
  const { title, agents, takes } = WORLD_PRESETS[preset];
  if (isModuleName(agent))
    refuse(`The agent ${shown(agent)} is code, which its name alone never runs.`, fix`give it as ${option("agent")}`);
  const hasWeights = Object.keys(weights ?? {}).length > 0;
  if (policy?.chances && hasWeights) refuse("The table has its own chances of the actions.", "leave out the weights");
  if (policy && !takes.includes("policy"))
    refuse(`A table of directions can't play by ${title}.`, fix`leave out ${option("policy")}`);
  if (hasWeights && !takes.includes("weights"))
    refuse(`There are no weights of directions in ${title}.`, "leave out the weights");
  if (pitChance !== undefined && !takes.includes("pitChance"))
    refuse(`No agent assumes a chance of pits under ${title}.`, fix`leave out ${option("pitChance")}`);
  if (agents.includes(agent as BuiltInAgent)) return;
  const other = RULE_PRESETS.find((name) => WORLD_PRESETS[name].agents.includes(agent as BuiltInAgent));
  if (other)
    refuse(
      `The agent ${shown(agent)} can't play by ${title}.`,
      fix`pass ${option("rules", other)}`,
      `use one of ${agents.join(", ")}`,
    );
}

/** A module's net has its own players, so of the agents only two mean anything: no aim, and the aim to win. */
function moduleSetup(world: Partial<Scenario>, options: AgentOptions, { module, parameters }: RuleSettings): Setup {
  const { policy, pitChance = world.pitChance, weights = world.weights } = options;
  const hasPlay = (policy ?? options.maximize ?? options.minimize) !== undefined;
  const agent = options.agent ?? (hasPlay ? undefined : (world.agent ?? world.policy));
  const ignored = (what: string, remedy: Fix): never => refuse(`A module's rules would ignore ${what}.`, remedy);
  if (agent !== undefined && agent !== "random" && agent !== "optimal") {
    const name = typeof agent === "string" ? agent : (agent.name ?? "");
    ignored(`the agent ${quoted(name)}`, fix`play with ${option("agent", "random")} or ${option("agent", "optimal")}`);
  }
  if (agent && hasPlay) refuse("An aim or a policy plays by itself.", fix`leave out ${option("agent")}`);
  if (Object.keys(weights ?? {}).length > 0)
    ignored("the weights", "leave them out, or weigh the module's transitions");
  if (pitChance !== undefined) ignored("the chance of pits", "leave it out");
  const given = Object.entries(options.parameters ?? {}).map(([name, value]) => [name, ...[value].flat()]);
  if (given.some((pair) => pair.length !== 2))
    throw new InputError("usage", "This takes one setting at a time. Give each parameter one value.");
  return {
    ...Object.fromEntries(MODULE_OPTIONS.map((key) => [key, options[key]])),
    parameters: { ...parameters, ...Object.fromEntries(given) },
    rules: { preset: "module", module: module as string | RulesFunction, parameters: {} },
    agent,
    policy: policy as ActionTable,
  } as Setup;
}

/** Built-in rules would pass these over. */
function checkNeedsNoModule({ marks }: Partial<Scenario>, options: AgentOptions): void {
  const fixes = [fix`give rules of your own with ${option("rules", "FILE.mjs")}`];
  if (marks) {
    const reason = `This world has the marks ${listed(Object.keys(marks))}, which the built-in rules would ignore.`;
    throw new InputError("needs-rules", { reason, fixes: [...fixes, "remove the marks"] });
  }
  const stray = MODULE_OPTIONS.find(
    (key) => options[key] !== undefined && !(key === "target" && options[key] === "win"),
  );
  if (stray)
    throw new InputError("bad-option", {
      reason: "An option is for nets, and not for the built-in rules.",
      fixes: [fix`leave out ${option(stray)}`, ...fixes],
    });
}

/** Only the options can say so: a world that names a module runs nothing. */
export function isUnderModule({ rules }: Pick<AgentOptions, "rules">): boolean {
  return rules != null && toRuleSettings(rules).module !== undefined;
}

export function setupOf(world: Partial<Scenario>, options: AgentOptions): Setup {
  const settings = overridden(world.rules, options.rules);
  if (settings?.module) {
    if (isUnderModule(options)) return moduleSetup(world, options, settings);
    throw new InputError("needs-rules", {
      reason: `This world is for the rules in ${shown(settings.module)}. They are code, which a file never runs.`,
      fixes: [fix`give them with ${option("rules")}`],
    });
  }
  checkNeedsNoModule(world, options);
  const [rules, preset] = [rulesOf(settings), settings?.preset ?? "paper"];
  const policy = options.policy == null ? undefined : tableOf(options.policy);
  if (policy && options.agent != null) refuse("A policy plays by itself.", fix`leave out ${option("agent")}`);
  if (world.policy && !policy && options.agent == null)
    refuse(`This world is for the table in ${quoted(world.policy)}.`, fix`give it as ${option("policy")}`);
  const agent = policy ? undefined : (options.agent ?? world.agent ?? usualAgent(preset));
  if (typeof agent === "string" && agent.includes(","))
    refuse(`There are several agents, ${quoted(agent)}, and this takes one.`, fix`name it with ${option("agent")}`);
  const assumed =
    options.pitChance ?? (WORLD_PRESETS[preset].takes.includes("pitChance") ? world.pitChance : undefined);
  const pitChance = assumed === undefined ? undefined : toPitChance(assumed);
  const setup = { rules, agent: agent as Setup["agent"], weights: options.weights ?? world.weights, policy, pitChance };
  checkSetup(setup, preset);
  return setup;
}

/** Checked options, as plain data. */
export interface PagePlayer {
  rules?: RuleSettings;
  agent: BuiltInAgent;
  weights: Record<string, string> | null;
  pitChance?: string;
}

/** A world with marks or a module is taken too, to be edited. Its odds are the command's to give. */
export function pagePlayer(scenario: Scenario, options: AgentOptions): PagePlayer {
  if (isUnderModule(options))
    throw new InputError("not-in-studio", {
      reason: "Rules in a module are code, and the studio runs none.",
      fixes: [fix`leave out ${option("rules")} to edit the world`, "use netodds analyze"],
    });
  checkNeedsNoModule({}, options);
  const rules = overridden(scenario.rules, options.rules);
  const setup = setupOf({ ...scenario, marks: undefined }, rules?.module ? { ...options, rules } : options);
  const { policy, agent = policy ? undefined : "random", weights, pitChance } = setup;
  if (typeof agent !== "string")
    throw new InputError("not-in-studio", {
      reason: `The studio plays with one of ${BUILT_IN_AGENTS.join(", ")}.`,
      fixes: [fix`leave out ${option(policy ? "policy" : "agent")}`, "use netodds analyze"],
    });
  return { rules, agent, weights: weightTexts(toWeights(weights)), pitChance };
}
