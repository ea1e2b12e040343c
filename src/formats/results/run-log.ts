import type { Observations } from "../../markov/estimates/observations.js";
import { InputError, type Notice } from "../../text/errors.js";
import { type Column, isPlainNo, isPlainYes } from "./columns.js";
import { RunTally } from "./run-tally.js";
import { asideWarning, CellReader, columnIndex, forEachEntry, isAside, type Sheet } from "./sheet.js";

const NOT_ONE_RUN =
  'seems to count runs, but a row of a log is one run. Give a table with a column for each outcome, or call this column "run".';

/** Whether each row is one run, not a summary of many. A column for the target can be either. */
export function isRunLog({ columns }: Sheet): boolean {
  if (columns.includes("outcome")) return !(columns.includes("target") && columns.includes("runs"));
  const hasOthers = columns.includes("rest") || columns.includes("part0");
  // Beside the steps of each run, a maximum is their limit.
  const limit = columns.includes("steps") && !hasOthers ? "all-max" : undefined;
  if (columns.some((column) => column === "runs" || (column?.includes("-") && column !== limit))) return false;
  return !hasOthers || columns.includes("steps") || columns.includes("run");
}

/** A row per run. Gives a result for each scenario that it names, or else one called `name`. */
export function readRunLog(sheet: Sheet, name: string, warnings: Notice[]): Observations[] {
  const { dictionary } = sheet;
  const reader = new CellReader(sheet);
  const outcomeAt = columnIndex(sheet, sheet.columns.includes("outcome") ? "outcome" : "target");
  const stepsAt = columnIndex(sheet, "steps");
  const cutOffAt = columnIndex(sheet, "unfinished");
  const headedAs = (heading: RegExp, column?: Column): number =>
    sheet.header.cells.findIndex((cell, index) => heading.test(cell) && (!column || sheet.columns[index] === column));
  const endedAt = headedAs(/^terminated$/i);
  const limitAt = sheet.columns.includes("limit")
    ? columnIndex(sheet, "limit")
    : headedAs(/max.*(step|move)/i, "all-max");
  // A column "row" or "name" in a log is more likely to label the runs.
  const nameAt = headedAs(/scenario|world|map/i, "name");
  if (outcomeAt < 0 && stepsAt < 0) {
    const message = 'The log has no outcomes or steps. Add a column "outcome".';
    throw new InputError("missing-column", message, { line: sheet.header.line });
  }
  const timesAt = sheet.header.cells.findIndex(
    (heading, index) => sheet.columns[index] === "runs" || /^(count|freq(uency)?|times)$/i.test(heading),
  );
  let number = 0;
  const tallies = new Map<string, RunTally>();
  let scenario = name;
  forEachEntry(sheet, (row) => {
    const ending = outcomeAt < 0 ? undefined : dictionary.endingOf(row.cells[outcomeAt] ?? "");
    if (!ending && isAside(row, sheet)) {
      warnings.push(asideWarning(row));
      return;
    }
    if (!ending && outcomeAt >= 0) {
      const names = (["target", "rest", ...dictionary.parts] as const).map((known) => dictionary.nameOf(known));
      const problem = `is not an outcome. Write ${names.join(", ")} or unfinished.`;
      throw reader.fault("unknown-outcome", row, outcomeAt, problem);
    }
    if (timesAt >= 0) {
      const previous = number;
      number = reader.count(row, timesAt) ?? 1;
      if (number > 1 && number !== previous + 1) throw reader.fault("bad-count", row, timesAt, NOT_ONE_RUN);
    }
    const steps = stepsAt < 0 ? undefined : reader.count(row, stepsAt);
    if (!ending && steps === undefined) throw reader.fault("bad-count", row, stepsAt, "is not a count. Fill it in.");
    // Spreadsheets often name a scenario on its first row only.
    if (nameAt >= 0) scenario = row.cells[nameAt] || scenario;
    const tally = tallies.get(scenario) ?? new RunTally();
    tallies.set(scenario, tally);
    // Gymnasium also sets its flag when the last step allowed ends the game, so a named ending goes first.
    const isSet = (index: number): boolean => index >= 0 && isPlainYes(row.cells[index] ?? "");
    const isCutOff = isSet(cutOffAt) && !isSet(endedAt);
    if (ending === "rest" && cutOffAt < 0) tally.mayHideUnfinished ||= isPlainNo(row.cells[outcomeAt]);
    tally.add(isCutOff && (ending ?? "rest") === "rest" ? "unfinished" : ending, steps);
    const limit = (limitAt >= 0 && reader.count(row, limitAt)) || tally.limit;
    if (limit !== (tally.limit ?? limit)) {
      const problem = `differs from the ${tally.limit} above it. Give each limit its own name in a column "scenario".`;
      throw reader.fault("conflicting-limits", row, limitAt, problem);
    }
    tally.limit = limit;
  });
  if (outcomeAt < 0) {
    const message = 'No column is named "outcome", so only steps are tested.';
    warnings.push({ code: "no-outcomes", message, line: sheet.header.line });
  }
  return [...tallies].map(([label, tally]) => tally.summarize(label, dictionary, warnings));
}
