/** The documented columns of a world's CSV. */

import { figureKey } from "../../../report/csv.js";
import { type CsvRecord, csvLabel } from "../../../text/csv.js";
import type { Difficulty, Simulation } from "../views.js";

const FIGURES = "win pit eaten endless mean_steps mean_steps_win mean_steps_lose".split(" ").map(figureKey);

/** Whatever else a result has comes after these. */
export const WORLD_COLUMNS: CsvRecord = Object.fromEntries(
  ["name", "source", "world", "agent", "method", "states", ...FIGURES, "min_steps_win", "warnings", "error"].map(
    (key) => [key, undefined],
  ),
);

export function oddsColumns(record: CsvRecord, { agent, steps, score }: Difficulty): CsvRecord {
  const {
    [figureKey("retreat")]: retreat,
    [figureKey("mean_score")]: _,
    [figureKey("mean_steps_retreat")]: __,
    ...others
  } = record;
  const row: CsvRecord = { ...WORLD_COLUMNS, agent: csvLabel(agent), min_steps_win: steps.win?.min };
  return Object.assign(row, others, score && { retreat, score: score.decimal });
}

/** `grades` has the scores, under rules that have any. A world that failed has no simulation. */
export function simulationColumns(
  record: CsvRecord,
  agent: string,
  grades?: CsvRecord,
  simulation?: Simulation,
): CsvRecord {
  const { name, source, world, runs, consistent, seed, warnings, error, mean_return } = record;
  const { win: wins, pit, eaten, unfinished, ...rarer } = simulation?.counts ?? {};
  const answers = Object.entries(record).filter(([key]) => key.startsWith(figureKey("")));
  const exact_win = simulation?.exact?.probability.win.decimal;
  return {
    ...{ name, source, world, agent: csvLabel(agent), ...grades, runs, wins, pit, eaten, ...rarer, unfinished },
    ...{ exact_win, consistent, seed, warnings, error, ...Object.fromEntries(answers) },
    ...(mean_return !== undefined && { mean_return }),
  };
}
