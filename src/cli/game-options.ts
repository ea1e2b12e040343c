/** Turns the flags that say how games are read and played into the library's options, reading the files that they name. */

import type { PlayOptions } from "../analysis/best-play.js";
import type { Policy } from "../analysis/policy.js";
import { questionsIn } from "../analysis/questions/index.js";
import { kindNamed, USUAL_KIND } from "../api/kinds.js";
import { checkOptionsApply, type LoadOptions, MAX_POLICY_BYTES } from "../api/load.js";
import { MODULES, type RuleSettings, toRuleSettings } from "../api/names.js";
import type { Agent } from "../api/world-parts.js";
import { InputError } from "../text/errors.js";
import { isModuleName, stemOf } from "../text/file-names.js";
import type { ChoiceFlags, JobFlags } from "./flags.js";
import { rulesFrom, runRules } from "./host.js";
import { readInput } from "./input.js";
import type { NetFlags } from "./net-flags.js";
import { defaultExportOf, userFailure } from "./user-code.js";
import type { WorldFlags } from "./world-flags.js";

export interface GameFlags extends WorldFlags, NetFlags, JobFlags {
  agentCommand?: string;
  json?: boolean;
}

/** Undefined if the flags leave the rules to the world. */
export function rulesIn({ rules, arrows, miss, slip, return: returns }: WorldFlags): RuleSettings | undefined {
  const settings = { [isModuleName(rules) ? "module" : "preset"]: rules, arrows, miss, slip, return: returns };
  return Object.values(settings).some((value) => value !== undefined) ? toRuleSettings(settings) : undefined;
}

export function readingOf({ inputFormat, start, world, set, outcome, rules }: GameFlags): LoadOptions {
  const parameters = set && Object.fromEntries(set);
  return { format: inputFormat, start, world, parameters, outcomes: outcome, hasModule: isModuleName(rules) };
}

/** What its functions throw is the module's fault, and is reported with its line. */
async function agentIn(source: string): Promise<Agent> {
  const exported = (await defaultExportOf(source)) as Partial<Agent> | undefined;
  if (typeof exported?.candidates !== "function") {
    const fix =
      "Write export default { memory, candidates(percept, memory) {…}, remember(percept, memory, move) {…} }.";
    throw new InputError("bad-module", `The module's default export is no agent. ${fix}`, { source });
  }
  const guarded = <Method extends "candidates" | "remember">(method: Method): Agent[Method] =>
    (exported[method] &&
      ((...args: unknown[]): unknown => {
        try {
          return Reflect.apply(exported[method] as () => unknown, exported, args);
        } catch (thrown) {
          throw userFailure(`The agent fails in ${method}()`, thrown, source);
        }
      })) as Agent[Method];
  const { name = stemOf(source), memory = null } = exported;
  return { name: String(name), memory, candidates: guarded("candidates"), remember: guarded("remember") };
}

/** A policy is read as that kind of game has them. */
export async function playOf(
  { maximize, minimize, policy, as, seats }: ChoiceFlags,
  kind = "net",
): Promise<PlayOptions> {
  const read = async (path: string): Promise<Policy> =>
    (await (await kindNamed(kind)).readPolicy(await readInput(path, MAX_POLICY_BYTES), path)) as Policy;
  const ways: [string, "random" | Policy][] = [];
  for (const [seat, way] of Object.entries(seats ?? {})) ways.push([seat, way === "random" ? way : await read(way)]);
  return {
    maximize,
    minimize,
    as,
    policy: policy === undefined ? policy : await read(policy),
    seats: seats && Object.fromEntries(ways),
  };
}

/** For games of these kinds. It is plain data, unless an agent is a module. */
export async function optionsOf(flags: GameFlags, kinds: ReadonlySet<string> = new Set([USUAL_KIND])): Promise<object> {
  const { weights, pitChance, outcome: outcomes, target, inputFormat } = flags;
  const format = inputFormat === "net" || inputFormat === "cpn" ? undefined : inputFormat;
  checkOptionsApply(kinds, { ...flags, ...readingOf(flags), format, target: target === "win" ? undefined : target });
  const { hasModule, parameters } = readingOf(flags);
  if (hasModule) {
    MODULES.run = runRules;
    await rulesFrom(flags.rules as string);
  }
  const agents: (string | Agent)[] = [];
  for (const name of flags.agent?.split(",") ?? []) agents.push(isModuleName(name) ? await agentIn(name) : name);
  return {
    ...{ rules: rulesIn(flags), weights, pitChance, outcomes, target, parameters },
    ...(agents.length > 1 ? { agents } : { agent: agents[0] }),
    ...(await playOf(flags, hasModule ? "net" : [...kinds][0])),
    ...questionsIn(flags),
  };
}
