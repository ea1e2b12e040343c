/** Analyzes a game that is open, and gives the result in each form. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import { aimOf, noPolicyError } from "../analysis/best-play.js";
import type { Policy } from "../analysis/policy.js";
import type { StateTable } from "../analysis/questions/each-state.js";
import { complaintAbout, type Verdict } from "../analysis/requirements.js";
import { analyzeSubject, type Origin, type Subject, shownOdds } from "../games/subject.js";
import type { Quantity } from "../math/quantity.js";
import type { Requirement } from "../math/range.js";
import { type Summary, summaryOf } from "../report/comparison.js";
import { oddsRecord } from "../report/csv.js";
import { type Exhibit, exhibitOf } from "../report/exhibit.js";
import { oddsReport } from "../report/odds.js";
import type { Plotted } from "../report/plots.js";
import type { Report } from "../report/sections.js";
import { type CsvRecord, CsvTable, csvLabel } from "../text/csv.js";
import { InputError, type Notice } from "../text/errors.js";
import type { Opened } from "./load.js";

export interface Analyzed {
  /** Of the file and of the game. */
  readonly warnings: Notice[];
  /** The ranges that the game itself asks for. */
  readonly required: readonly Verdict[];
  json(): object;
  report(): Report;
  record(): CsvRecord;
  summary(isOneGame: boolean): Summary;
  /** About these, and the game's own. */
  complaints(requirements: readonly Requirement[]): string[];
  /** All that a plot takes, as plain data. */
  plotted(): Plotted;
  /** `key` tells its level or net from the others. */
  exhibit(key: string): Exhibit;
  readonly eachState?: StateTable;
  /** The best choices, as the text of a file. */
  policyFile(): string;
}

/** The cells that tell a game from others in CSV. */
export function originCells({ source = "", world, parameters = {}, found }: Origin): CsvRecord {
  const cells: CsvRecord = { source: csvLabel(source), ...(world !== undefined && { world }) };
  for (const [name, value] of Object.entries(parameters))
    cells[`parameter\t${name}`] = typeof value === "string" ? csvLabel(value) : value;
  return found ? { ...cells, found_lower: found.lower, found_upper: found.upper } : cells;
}

/** Call it before the work, if the best choices are to be saved. */
export function checkHasAim({ play, game }: Subject): void {
  if (!aimOf(play) && !game.best)
    throw new InputError("usage", "--save-policy writes the best choices for an aim. Add --maximize or --minimize.");
}

export async function analyzeOpened(
  { subject, origin, warnings: ofFile }: Opened,
  options: AnalysisOptions,
): Promise<Analyzed> {
  const analyzed = await analyzeSubject(subject, options);
  const { result, view } = analyzed;
  const { policy, policyTable, name, eachState, ...rest } = view as typeof view & {
    policy?: Policy;
    policyTable?: number[];
    name?: string;
    eachState?: StateTable;
    required?: Verdict[];
    agent?: string;
    score?: Quantity;
  };
  const { required = [] } = rest;
  const warnings = [...ofFile, ...view.warnings];
  const shown = (): ReturnType<typeof shownOdds> => shownOdds(subject, origin, analyzed);
  const plotted = (): Plotted => {
    const { policy: _, eachState: __, shortest, ...figures } = result;
    const level = { agent: rest.agent, score: rest.score, source: `${origin.source} ${origin.world}` };
    return { ...figures, ...level, parameters: origin.parameters };
  };
  return {
    warnings,
    required,
    eachState,
    plotted,
    exhibit: (key) => exhibitOf(shown(), key, plotted()),
    json: () => Object.assign({ name }, origin, rest, { warnings }),
    report: () => oddsReport(shown()),
    record() {
      // A column of its own would change the table of every folder, since the header is written first.
      const misses = required.flatMap(({ standing }) =>
        standing === "inside" ? [] : { code: "out-of-range", message: standing },
      );
      const record = oddsRecord(shown(), originCells(origin), [...warnings, ...misses]);
      return subject.columns?.(record, view) ?? record;
    },
    summary: (isOneGame) =>
      Object.assign(summaryOf(shown(), subject.score?.(view) ?? undefined, isOneGame), { required }),
    complaints: (requirements) =>
      [...required, ...requirements].flatMap((requirement) => complaintAbout(result, requirement) ?? []),
    policyFile() {
      if (policyTable) return [...CsvTable.lines(policyTable.map((action, state) => ({ state, action })))].join("");
      if (policy) return policy.toCsv();
      throw noPolicyError(aimOf(subject.play) ?? { name: result.target, direction: "max" });
    },
  };
}

/** Draws the distributions of one result, the figures of a `sweep`, or the curve of several worlds, as the text of an SVG file. */
export async function plot(results: Plotted | readonly Plotted[]): Promise<string> {
  return (await import("../report/plots.js")).plotOf(results);
}
