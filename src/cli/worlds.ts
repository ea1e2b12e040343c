/** The commands that are only about worlds. */

import { basename } from "node:path";
import { USUAL_KIND } from "../api/kinds.js";
import type { Input } from "../api/load.js";
import { overridden } from "../api/names.js";
import { readWorlds, type Scenario, toScenario } from "../api/world-parts.js";
import { ceiling, ceilingReport, whatIf, whatIfReport } from "../api/world-studies.js";
import { convert } from "../api/worlds.js";
import { InputError } from "../text/errors.js";
import { extensionOf } from "../text/file-names.js";
import { checkExtension } from "./extensions.js";
import type { JobFlags } from "./flags.js";
import { type GameFlags, optionsOf, rulesIn } from "./game-options.js";
import { oneInput } from "./inputs.js";
import { runJob } from "./job.js";
import { writeOutputs } from "./output.js";
import { printJson, printReport, printWarning } from "./terminal.js";

export async function oneWorld(source: string, flags: GameFlags): Promise<Input<Scenario>> {
  const input = await oneInput(source, flags);
  if (input.kind === USUAL_KIND) return input as Input<Scenario>;
  // A net that was meant as a world has a fault, which reading it as one names.
  if (input.warnings.length > 0) readWorlds(input.data as string, { source, start: flags.start });
  const message = "This command is for Wumpus worlds. A net goes to analyze, simulate, verify, graph or space.";
  throw new InputError("usage", message, { source });
}

/**
 * A world that, with no flags, is played as this one is with them. Modules and tables are saved by their names alone: a world
 * never opens them, and a path would hold only from one folder of one machine.
 */
export function withFlagsSaved(scenario: Scenario, flags: GameFlags): Scenario {
  const named = {
    agent: flags.agent?.split(",").map((path) => basename(path)),
    policy: flags.policy && basename(flags.policy),
  };
  const { agent, policy } = (flags.agent ?? flags.policy) === undefined ? scenario : named;
  const { weights = scenario.weights, pitChance = scenario.pitChance } = flags;
  const parameters = flags.set && Object.fromEntries(flags.set.map(([name, [value]]) => [name, value]));
  const asked = rulesIn(flags);
  const rules = overridden(scenario.rules, asked?.module ? { module: basename(`${asked.module}`), parameters } : asked);
  return toScenario({ ...scenario, rules, agent, policy, weights, pitChance });
}

export async function convertFile(source: string, flags: GameFlags & { output?: string }): Promise<void> {
  const path = flags.output ?? "-";
  const format = (["cpn", "pnml"] as const).find((net) => net === extensionOf(path));
  const others = 'For a net, end it in .cpn or .pnml. For a picture or a graph, use "netodds graph".';
  if (!format) checkExtension(path, "YAML", ["yaml", "yml"], others);
  const { data, warnings } = await oneWorld(source, flags);
  const text = await convert(withFlagsSaved(data, flags), format);
  await writeOutputs([path], ([output]) => output.write(text));
  for (const warning of warnings) printWarning(warning, source);
}

export async function reportChanges(source: string, flags: GameFlags): Promise<void> {
  const { data, origin, warnings: ofFile } = await oneWorld(source, flags);
  const options = await optionsOf(flags);
  const result = await runJob(flags, (job) => whatIf(data, { ...job, ...options }));
  const warnings = [...ofFile, ...result.warnings];
  if (flags.json) printJson(Object.assign({ name: result.name }, origin, result, { warnings }));
  else printReport(whatIfReport(result, origin.format, data.legend));
  for (const warning of warnings) printWarning(warning, source);
}

interface CeilingFlags extends JobFlags {
  size: [width: number, height: number];
  pitChance: string;
  json?: boolean;
}

export async function printCeiling(_: undefined, flags: CeilingFlags): Promise<void> {
  const { size, pitChance } = flags;
  const result = await runJob(flags, (options) => ceiling({ ...options, size, pitChance }));
  if (flags.json) printJson(result);
  else printReport(ceilingReport(result, size, pitChance));
}
