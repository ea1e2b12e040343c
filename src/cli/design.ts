import { accessSync, constants, lstatSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Difficulty, type Scenario, toYaml } from "../api/world-parts.js";
import { design, designedWorldReport, missMessage, searchSummary } from "../api/world-studies.js";
import { reportLines } from "../report/terminal.js";
import { InputError } from "../text/errors.js";
import { EXIT_CHECK_FAILED } from "./failure.js";
import { isInput } from "./file-guard.js";
import { type GameFlags, optionsOf } from "./game-options.js";
import { runJob } from "./job.js";
import { writeOutputs } from "./output.js";
import { printError, printJson, printLines, printWarning } from "./terminal.js";
import { oneWorld, withFlagsSaved } from "./worlds.js";

/** Call it before the search, so that none is spent on worlds that can't be saved. */
function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EEXIST" || code === "ENOTDIR" ? "A file is in the way" : `The system reports ${code}`;
    const message = `The folder can't be written. ${cause}. Choose another folder.`;
    throw new InputError("unwritable-file", message, { source: folder });
  }
}

function isFreeFor(path: string, text: string): boolean {
  try {
    const existing = lstatSync(path, { throwIfNoEntry: false });
    return !existing || (existing.isFile() && !isInput(path) && readFileSync(path, "utf8") === text);
  } catch (error) {
    const message = `The file can't be read (${(error as NodeJS.ErrnoException).code}). Choose another folder.`;
    throw new InputError("unwritable-file", message, { source: path });
  }
}

interface SavedDesign {
  /** Numbered as its file is. */
  name: string;
  source: string;
}

/** Writes design-1.yaml, design-2.yaml and so on, passing over names that hold anything else. */
export async function saveDesigns(folder: string, scenarios: readonly Scenario[]): Promise<SavedDesign[]> {
  const saved: SavedDesign[] = [];
  for (let number = 1; saved.length < scenarios.length; number++) {
    const path = join(folder, `design-${number}.yaml`);
    const name = `Design ${number}`;
    const text = toYaml({ ...scenarios[saved.length], name });
    if (!isFreeFor(path, text)) continue;
    await writeOutputs([path], ([output]) => output.write(text));
    saved.push({ name, source: path });
  }
  return saved;
}

/** Writes level-1.yaml and so on. If one of those names holds anything else, the whole pack moves up, so that it stays in order. */
export async function savePack(
  folder: string,
  scenarios: readonly Scenario[],
  levels: readonly number[],
): Promise<SavedDesign[]> {
  for (let shift = 0; ; shift++) {
    const saved = levels.map((level) => ({
      name: `Level ${level + shift}`,
      source: join(folder, `level-${level + shift}.yaml`),
    }));
    const textOf = (index: number): string => toYaml({ ...scenarios[index], name: saved[index].name });
    if (!saved.every(({ source }, index) => isFreeFor(source, textOf(index)))) continue;
    for (const [index, { source }] of saved.entries())
      await writeOutputs([source], ([output]) => output.write(textOf(index)));
    const message = `The folder has other levels, so these are numbered from ${levels[0] + shift}. For a curve of their own, use an empty folder.`;
    if (shift > 0) printWarning({ code: "other-levels", message }, folder);
    return saved;
  }
}

interface DesignFlags extends GameFlags {
  curve?: string;
  tolerance?: string;
  marks?: Record<string, number>;
  win?: string;
  score?: string;
  size?: [width: number, height: number];
  from?: string;
  pits: number | number[];
  minSteps?: number;
  count?: number;
  effort?: number;
  seed?: number;
  output?: string;
  json?: boolean;
}

function descriptionOf({ agent, weights }: Difficulty, { win, score, curve }: DesignFlags, seed: number): string {
  const pairs = Object.entries(weights ?? {}).map((pair) => pair.join("="));
  const weighted = weights ? ` with weights ${pairs.join(",")}` : "";
  const aim = curve ? `curve of ${curve}` : score ? `mean score in ${score}` : `chance of winning in ${win}`;
  return `Designed with seed ${seed} for a ${aim}, for the ${agent} agent${weighted}.`;
}

/** It always names its player, since its range is for that one alone. */
function scenarioOf(world: Difficulty, sketch: Scenario | undefined, flags: DesignFlags, seed: number): Scenario {
  const require = world.required?.map(({ name, range }) => (flags.score ? `${name}=${range}` : range));
  const description = descriptionOf(world, flags, seed);
  const scenario = withFlagsSaved({ ...sketch, ...world.scenario, name: world.name, description, require }, flags);
  return scenario.policy ? scenario : { agent: world.agent, ...scenario };
}

export async function designWorlds(_: undefined, flags: DesignFlags): Promise<void> {
  const { win, score, curve, tolerance, size, pits, marks, minSteps, count, effort, seed, output } = flags;
  const sketch = flags.from === undefined ? undefined : await oneWorld(flags.from, flags);
  for (const warning of sketch?.warnings ?? []) printWarning(warning, flags.from);
  if (output !== undefined) prepareFolder(output);
  const options = await optionsOf(flags);
  const brief = { win, score, curve, tolerance, size, from: sketch?.data, pits, marks, minSteps };
  const result = await runJob(flags, (job) => design({ ...job, ...options, ...brief, count, effort, seed })).catch(
    (error) => {
      if (error?.code === "no-treasure") error.source ??= flags.from;
      throw error;
    },
  );
  const { worlds, missed, tried, skipped } = result;
  const scenarios = worlds.map((world) => scenarioOf(world, sketch?.data, flags, result.seed));
  const levels = Array.from({ length: worlds.length + missed.length }, (_, index) => index + 1).filter((level) =>
    missed.every((miss) => miss.level !== level),
  );
  const saved = output === undefined ? [] : await (curve ? savePack : saveDesigns)(output, scenarios, levels);
  const nearest = [result, ...missed].flatMap((miss) => miss.nearest ?? []);
  for (const [index, { name, ...analysis }] of [...worlds, ...nearest].entries()) {
    const origin = saved.at(index) ?? { name, source: null };
    const world = { ...origin, world: 1, format: "netodds", ...analysis };
    if (flags.json) printJson({ ...world, inRange: index < worlds.length, seed: result.seed, tried, skipped });
    else printLines([...reportLines(designedWorldReport(world, sketch?.data.legend)), ""]);
    for (const warning of world.warnings) printWarning(warning, origin.name);
  }
  if (!flags.json) printLines([searchSummary(result)]);
  if (curve ? missed.length === 0 : worlds.length === (count ?? 1)) return;
  const message = missMessage(result, count ?? 1, flags);
  printError(message);
  if (flags.json && nearest.length + worlds.length === 0) {
    printJson({ error: { code: "no-winnable-world", message }, seed: result.seed, tried, skipped });
  }
  process.exitCode = EXIT_CHECK_FAILED;
}
