/** A world and its agent, with their JSON and their words. */

import type { SimulationOptions } from "../../analysis/simulate.js";
import { analyzeSubject, type Subject } from "../subject.js";
import type { Contestant } from "./contestant.js";
import { worldHeader } from "./game.js";
import { withOwnRanges } from "./own-ranges.js";
import { rulebookOf } from "./prepare.js";
import { oddsColumns } from "./report/columns.js";
import { worldPortrayal } from "./report/portrayal.js";
import type { MoveOptions } from "./rulebook.js";
import { type Scenario, type ScenarioInput, toScenario } from "./scenario.js";
import { type AgentOptions, isUnderModule, setupOf } from "./setup.js";
import { type Difficulty, difficultyOf, type Simulation, simulationOf } from "./views.js";

export interface AnalyzeOptions extends AgentOptions, MoveOptions {}

export interface SimulateOptions extends AgentOptions, Omit<SimulationOptions, "check"> {
  /** Longer games are counted as unfinished. The default is 50 (width + height)², and at least 10,000. */
  maxSteps?: number;
  /** In place of an agent: one that has to be asked, such as another program. */
  contestant?: Contestant;
}

export async function worldSubject(
  world: Scenario,
  options: AnalyzeOptions & SimulateOptions,
): Promise<Subject<Difficulty, Simulation>> {
  return withOwnRanges(await subjectByRules(world, options), world, options);
}

async function subjectByRules(
  world: Scenario,
  options: AnalyzeOptions & SimulateOptions,
): Promise<Subject<Difficulty, Simulation>> {
  const asked = options.contestant ? { ...options, agent: { name: options.contestant.name } as never } : options;
  if (isUnderModule(options))
    return (await import("./module-rules.js")).moduleSubject(world, setupOf(world, asked), options) as never;
  const contest = options.contestant && new (await import("./contestant.js")).Contest(options.contestant);
  const rulebook = await rulebookOf(world, contest ? { ...options, agent: contest.agent, weights: {} } : options);
  const header = worldHeader(rulebook.game);
  const { rules, agent, weights } = header;
  return {
    game: contest?.gameOf(rulebook, options.maxSteps) ?? rulebook.game,
    play: {},
    player: { rules, agent, weights },
    view: async (result) => Object.assign(difficultyOf(header, result), await rulebook.movesIn(result, options)),
    async estimates(sampled) {
      await contest?.finish(sampled);
      return simulationOf(header, sampled);
    },
    portray: (origin) => worldPortrayal(world, header, origin, rulebook.traceTable),
    columns: oddsColumns,
    score: ({ score }) => score,
    readResults: rulebook.readResults,
    drawNet: rulebook.drawNet,
  };
}

export async function analyze(input: ScenarioInput, options: AnalyzeOptions = {}): Promise<Difficulty> {
  return (await analyzeSubject(await worldSubject(toScenario(input), options), options)).view;
}
