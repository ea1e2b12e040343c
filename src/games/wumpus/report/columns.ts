/** The documented columns of a world's CSV. */

import { figureKey } from "../../../report/csv.js";
import { type CsvRecord, csvLabel } from "../../../text/csv.js";
import type { Attempt } from "../../kind.js";
import { gradeOf } from "../contestant.js";
import type { Scenario } from "../scenario.js";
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

/** Under a module's rules a world has a net's columns, after its own two. */
export function simulationColumns(
  record: CsvRecord,
  { place, input, agent: player = "", baselines, estimates, error: failure }: Attempt<Scenario>,
  { hasModule }: { hasModule?: boolean },
): CsvRecord {
  const { source, runs, consistent, seed, warnings, error, mean_return } = record;
  const identity = {
    name: csvLabel(input?.data.name ?? ""),
    source,
    world: input?.origin.world ?? place.world,
    agent: csvLabel(player),
  };
  if (hasModule) return { ...identity, ...record };
  const simulation = estimates as Simulation | undefined;
  const grades = baselines && {
    score: gradeOf({ simulation, error: failure }),
    expert: baselines.expert?.decimal,
    optimal: baselines.optimal?.decimal,
  };
  const { win: wins, pit, eaten, unfinished, ...rarer } = simulation?.counts ?? {};
  const answers = Object.entries(record).filter(([key]) => key.startsWith(figureKey("")));
  const exact_win = simulation?.exact?.probability.win.decimal;
  return {
    ...{ ...identity, ...grades, runs, wins, pit, eaten, ...rarer, unfinished },
    ...{ exact_win, consistent, seed, warnings, error, ...Object.fromEntries(answers) },
    ...(mean_return !== undefined && { mean_return }),
  };
}
