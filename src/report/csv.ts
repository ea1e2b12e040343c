/** Shows results as CSV. Numbers are decimals, since a spreadsheet reads a fraction as a date. */

import type { Game } from "../analysis/game.js";
import { figuresOf } from "../analysis/questions/index.js";
import { runOutcome } from "../analysis/scoreboard.js";
import type { Sampled } from "../analysis/simulate.js";
import type { Batch } from "../markov/simulation/batch.js";
import { type CsvRecord, csvLabel, csvText } from "../text/csv.js";
import type { Notice } from "../text/errors.js";
import { sizeOf } from "./bins.js";
import { chanceFigures, optimumFigures, rewardFigures, type Shown, stepFigures } from "./figures.js";

export function figureKey(column: string): string {
  return `figure\t${column}`;
}

function verdictCells(warnings: readonly Notice[], error?: Notice): CsvRecord {
  const message = error && (error.line === undefined ? error.message : `Line ${error.line}: ${error.message}`);
  return { warnings: [...new Set(warnings.map(({ code }) => code))].join(" "), error: message && csvText(message) };
}

/** `identity` has the columns that tell the game from others. */
export function oddsRecord(shown: Shown, identity: CsvRecord, warnings: readonly Notice[]): CsvRecord {
  const { result } = shown;
  const record: CsvRecord = { name: csvLabel(result.name), ...identity, method: result.method, states: result.states };
  const answers = figuresOf(result).values();
  for (const figures of [
    optimumFigures(result),
    chanceFigures(shown),
    stepFigures(shown),
    rewardFigures(shown),
    answers,
  ])
    for (const { column, value } of figures) record[figureKey(column)] = value?.decimal;
  return Object.assign(record, verdictCells(warnings));
}

export function simulationRecord(
  sampled: Sampled,
  identity: CsvRecord,
  warnings: readonly Notice[],
  error?: Notice,
): CsvRecord {
  const { name, runs, counts, rewards, consistent, seed } = sampled;
  return {
    name: csvLabel(name),
    ...identity,
    runs,
    ...Object.fromEntries(Object.entries(counts).map(([outcome, count]) => [`count_${outcome}`, count])),
    ...Object.fromEntries(Object.entries(rewards).map(([reward, { mean }]) => [`mean_${reward}`, mean])),
    consistent: consistent?.toString(),
    seed,
    ...verdictCells(warnings, error),
    ...Object.fromEntries(
      Array.from(figuresOf(sampled), ([column, { value }]) => [figureKey(column), value && sizeOf(value)]),
    ),
  };
}

export function failureRecord(identity: CsvRecord, error: Notice): CsvRecord {
  return { name: undefined, ...identity, ...verdictCells([], error) };
}

/** A record for each run. A game that counts no steps has its rewards under their own names. */
export function runRecords({ first, outcomes, steps, earned }: Batch, game: Game, player?: string): CsvRecord[] {
  const identity = player === undefined ? {} : { player: csvText(player) };
  const hasSteps = game.lengthGroups.length > 0;
  const names = { outcomes: game.outcomes.map(csvText) };
  const columns = game.rewards.map((name) => (hasSteps ? `reward_${name}` : name));
  return Array.from(outcomes, (outcome, run) => {
    const record: CsvRecord = { ...identity, run: first + run + 1, outcome: runOutcome(names, outcome) };
    if (hasSteps) record.steps = steps[run];
    if (game.timing) record.time = earned[columns.length][run];
    for (const [reward, column] of columns.entries()) record[column] = earned[reward][run];
    return record;
  });
}
