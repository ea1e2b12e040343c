/** A game with all that is its own: how it is played, its JSON, and its words. Each kind of game makes one. */

import { type AnalysisOptions, analyzeGame, type Result } from "../analysis/analyze.js";
import type { Play, Played } from "../analysis/best-play.js";
import type { Game, PlayableGame } from "../analysis/game.js";
import { type Sampled, type SimulationOptions, simulateGame } from "../analysis/simulate.js";
import type { Setting } from "../formats/parameters.js";
import type { Results, ResultsFile } from "../formats/results/index.js";
import type { Shown } from "../report/figures.js";
import type { Portrayal } from "../report/portrayal.js";
import type { ShownSimulation } from "../report/simulation.js";
import type { CsvRecord } from "../text/csv.js";
import type { Notice } from "../text/errors.js";

/** Where a figure crosses its goal, as a parameter changes. The ends are equal if it meets the goal exactly. */
export interface Found {
  parameter: string;
  lower: number;
  upper: number;
}

/** Where a game came from. These are the first fields of its JSON. */
export interface Origin {
  readonly source?: string;
  /** Its position in the file, from 1. */
  readonly world?: number;
  readonly format?: string;
  readonly parameters?: Setting;
  /** If one of the parameters was searched for. */
  readonly found?: Found;
}

export interface Warned {
  warnings: Notice[];
}

/** `View` and `Estimates` are its documented JSON, of an analysis and of a simulation. */
export interface Subject<View extends Warned = Warned, Estimates extends Warned = Warned> {
  readonly game: Played<Game>;
  /** What is left for the pipeline of the options that say how it is played. */
  readonly play: Play;
  /** Who plays, for JSON that has no view. */
  readonly player?: object;
  /** What it settles of a simulation's options. */
  readonly plan?: SimulationOptions;
  view(result: Result): View | Promise<View>;
  estimates?(sampled: Sampled): Promise<Estimates>;
  portray(origin: Origin): Portrayal<View>;
  /** What it changes in the report on a simulation. */
  showEstimates?(sampled: Sampled, estimates: Estimates): Partial<ShownSimulation>;
  /** Puts a record of CSV in the columns that it documents. */
  columns?(record: CsvRecord, view: View): CsvRecord;
  /** What several are ranked by, if not by the chance of the target. */
  score?(view: View): Result["rewards"][string] | undefined;
  readResults?(files: readonly ResultsFile[]): Results;
  drawNet?(format: "dot" | "svg", isBare?: boolean): Promise<string>;
}

const NO_PLAY: Record<keyof Play, undefined> = {
  maximize: undefined,
  minimize: undefined,
  policy: undefined,
  as: undefined,
  seats: undefined,
};

/** The options, with the subject's own reading of how it is played. */
export function playing<Options extends object>({ play }: Pick<Subject, "play">, options: Options): Options & Play {
  return Object.assign({}, options, NO_PLAY, play);
}

export async function analyzeSubject<View extends Warned>(
  subject: Subject<View>,
  options: AnalysisOptions,
): Promise<{ result: Result; view: View }> {
  const result = await analyzeGame(subject.game, playing(subject, options));
  return { result, view: await subject.view(result) };
}

export async function simulateSubject<Estimates extends Warned>(
  subject: Subject<Warned, Estimates>,
  options: SimulationOptions,
): Promise<{ sampled: Sampled; estimates: Estimates }> {
  const sampled = await simulateGame(subject.game as PlayableGame, { ...playing(subject, options), ...subject.plan });
  return { sampled, estimates: (await subject.estimates?.(sampled)) ?? (sampled as Warned as Estimates) };
}

export function shownOdds(subject: Subject, origin: Origin, { result, view }: { result: Result; view: Warned }): Shown {
  return { game: subject.game, portrayal: subject.portray(origin), result, view } as Shown;
}

export function shownSimulation(
  { game, portray, showEstimates }: Subject,
  origin: Origin,
  { sampled, estimates }: { sampled: Sampled; estimates: Warned },
): ShownSimulation {
  const { counts, intervals, exact } = sampled;
  const happens = (name: string): boolean =>
    counts[name] > 0 || (exact !== null && exact.probability[name].exact !== "0");
  const outcomes = Object.keys(intervals).filter(
    (name) => name in counts && (name !== game.defaultOutcome || happens(name)),
  );
  return { sampled, portrayal: portray(origin), outcomes, ...showEstimates?.(sampled, estimates) };
}
