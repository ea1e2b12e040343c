/** The library's functions for the Wumpus World. */

import { simulateSubject } from "../games/subject.js";
import { gradeOf } from "../games/wumpus/contestant.js";
import { type Design, type DesignOptions, design as designWorlds } from "../games/wumpus/design/design.js";
import { type ReadOptions, readWorlds as readWorldFile, type WorldFile } from "../games/wumpus/formats/index.js";
import type { ModuleOdds, ModuleSimulation } from "../games/wumpus/module-rules.js";
import type { RulesFunction } from "../games/wumpus/rules.js";
import { type ScenarioInput, toScenario } from "../games/wumpus/scenario.js";
import {
  type AnalyzeOptions,
  analyze as analyzeWorld,
  type SimulateOptions,
  worldSubject,
} from "../games/wumpus/subject.js";
import {
  type Ceiling,
  type CeilingOptions,
  ceiling as solveCeiling,
} from "../games/wumpus/textbook/ceiling/ceiling.js";
import type { Baselines } from "../games/wumpus/textbook/grades.js";
import type { Difficulty, Simulation } from "../games/wumpus/views.js";
import { whatIf as togglePits, type WhatIf, type WhatIfOptions } from "../games/wumpus/what-if.js";
import { type Curve, curvesOf, type LevelOdds, levelResult } from "../report/curve.js";
import { InputError, NetoddsError, type Notice } from "../text/errors.js";
import { checked } from "./options.js";
import { type Attempt, simulateAttempt } from "./simulation.js";

/** An agent's score in one world, beside the exact scores of the expert and of best play. */
export interface Grade extends Baselines {
  name: string;
  score: number;
  /** Left out if the agent is at fault, which `error` then tells of. */
  simulation?: Simulation;
  error?: Notice;
}

/** Computes how hard a world is, from every marking of its net. */
export function analyze(world: ScenarioInput, options: AnalyzeOptions & { rules: RulesFunction }): Promise<ModuleOdds>;
export function analyze(world: ScenarioInput, options?: AnalyzeOptions): Promise<Difficulty>;
export async function analyze(world: ScenarioInput, options: AnalyzeOptions = {}): Promise<Difficulty | ModuleOdds> {
  return analyzeWorld(world, checked("analyze()", options));
}

/** Plays a world's token game many times, and tests the results against the exact values. */
export function simulate(
  world: ScenarioInput,
  given: SimulateOptions & { rules: RulesFunction },
): Promise<ModuleSimulation>;
export function simulate(world: ScenarioInput, given?: SimulateOptions): Promise<Simulation>;
export async function simulate(
  world: ScenarioInput,
  given: SimulateOptions = {},
): Promise<Simulation | ModuleSimulation> {
  const options = { ...checked("simulate()", given), check: true };
  return (await simulateSubject(await worldSubject(toScenario(world), options), options)).estimates;
}

/** Grades an agent in each world, by the textbook's rules. One that throws, or gives no action, forfeits that world. */
export async function grade(worlds: readonly ScenarioInput[], given: Omit<SimulateOptions, "rules">): Promise<Grade[]> {
  const options = { ...checked("grade()", given), rules: "textbook", isGrading: true } as const;
  const grades: Grade[] = [];
  for (const data of worlds.map(toScenario)) {
    const input = { kind: "world", origin: { source: data.name }, place: {}, data, warnings: [] };
    const attempt: Attempt & { input: typeof input } = { place: {}, input };
    const error = await simulateAttempt(attempt, options, { read: async () => "", readBeside: () => undefined }).catch(
      (thrown) => {
        if (thrown instanceof NetoddsError && gradeOf({ error: thrown }) !== undefined) return thrown.toJSON();
        throw thrown;
      },
    );
    const outcome = error ? { error } : { simulation: attempt.estimates as Simulation };
    grades.push({
      name: data.name,
      score: gradeOf(outcome) as number,
      ...(attempt.baselines as Baselines),
      ...outcome,
    });
  }
  return grades;
}

/** What a pit more or less in each room would do to the chance of winning. */
export async function whatIf(world: ScenarioInput, options: WhatIfOptions = {}): Promise<WhatIf> {
  return togglePits(world, checked("whatIf()", options));
}

/** Searches for worlds of a given difficulty. */
export async function design(options: DesignOptions): Promise<Design> {
  return designWorlds(checked("design()", options));
}

/** The difficulty curve of a pack for each agent, from what `analyze` gives for its levels in order. */
export function curve(levels: readonly LevelOdds[]): Curve[] {
  if (Array.isArray(levels) && levels.every((level) => level?.probability && level.agent))
    return curvesOf(levels.map(levelResult));
  throw new InputError("bad-value", "curve() takes a list of what analyze() gives. Await each level's analysis first.");
}

/** The best mean score in random worlds under the textbook's rules. */
export async function ceiling(options: CeilingOptions = {}): Promise<Ceiling> {
  return solveCeiling(checked("ceiling()", options));
}

/** Reads the worlds in a file of any format. */
export function readWorlds(content: string | Uint8Array, options: ReadOptions = {}): WorldFile {
  return readWorldFile(content, checked("readWorlds()", options));
}

/** A world as the text of a file: our own, or its net for CPN Tools or in PNML. */
export async function convert(world: ScenarioInput, format: "yaml" | "cpn" | "pnml" = "yaml"): Promise<string> {
  checked("convert()", { format });
  if (format === "cpn") return (await import("../games/wumpus/formats/write-cpn.js")).toCpn(toScenario(world));
  if (format === "pnml") return (await import("../games/wumpus/formats/write-pnml.js")).toPnml(toScenario(world));
  return (await import("../games/wumpus/formats/write.js")).toYaml(toScenario(world));
}
