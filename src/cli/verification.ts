/** Tests results against one world or net. */

import type { ScoredGame } from "../analysis/game.js";
import { type Results, verifySubject } from "../api/inspection.js";
import { type Input, type Opened, open } from "../api/load.js";
import type { Observations } from "../markov/estimates/observations.js";
import { remarks } from "../report/sections.js";
import { verificationReport } from "../report/verification.js";
import { InputError } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { EXIT_CHECK_FAILED } from "./failure.js";
import type { GameFlags } from "./game-options.js";
import { HOST } from "./host.js";
import { runJob } from "./job.js";
import { readResultsFiles } from "./results-files.js";
import { printJson, printLines, printReport, printWarning } from "./terminal.js";

export interface VerifyFlags extends GameFlags {
  wins?: number;
  runs?: number;
  results?: string;
  row?: string;
  maxSteps?: number;
  alpha: number;
  precision?: number;
}

function chosenRows(rows: Observations[], { row, results }: VerifyFlags): Observations[] {
  if (row === undefined) return rows;
  const chosen = rows.filter(({ name }) => name?.toLowerCase() === row.trim().toLowerCase());
  if (chosen.length > 0) return chosen;
  const names = rows.slice(0, 12).map(({ name = "" }) => quoted(name));
  throw new InputError("unknown-row", `There is no row ${quoted(row)}. Give --row one of ${names.join(", ")}.`, {
    source: results,
  });
}

export async function resultsFrom(flags: VerifyFlags, { subject }: Opened): Promise<Results> {
  const { wins, runs, results, row } = flags;
  if (results === undefined) {
    if (wins === undefined || runs === undefined || row !== undefined) {
      throw new InputError("usage", "Give either --wins K --runs N, or --results FILE and perhaps --row NAME.");
    }
    return {
      format: "flags",
      rows: [{ runs, counts: { [(subject.game as ScoredGame).scoring.target.name]: wins } }],
      checks: [],
      warnings: [],
    };
  }
  const read = subject.readResults?.(await readResultsFiles(results)) as Results;
  return { ...read, rows: chosenRows(read.rows, flags) };
}

/** Prints a verdict for each row, and returns whether all are consistent. */
export async function verifyInput(
  input: Input,
  flags: VerifyFlags,
  options: object,
  resultsOf: (opened: Opened) => Promise<Results>,
): Promise<boolean> {
  const { alpha, precision, maxSteps } = flags;
  const { opened, results, verdicts } = await runJob(flags, async (job) => {
    const opened = await open(input, { ...job, ...options }, HOST);
    const results = await resultsOf(opened);
    return {
      opened,
      results,
      verdicts: await verifySubject(opened.subject, results.rows, { ...job, alpha, precision, maxSteps }),
    };
  });
  const { subject, origin } = opened;
  const { name, scoring } = subject.game as ScoredGame;
  const { player, isUsualPlayer, note } = subject.portray(origin);
  const { format, rows } = results;
  let isConsistent = true;
  for (const warning of opened.warnings) printWarning(warning, origin.source);
  for (const warning of results.warnings) printWarning(warning, flags.results);
  // A report whose first firing is illegal has no run to count, but still has a verdict.
  for (const [index, verdict] of (rows.length > 0 ? verdicts : [{ checks: [] }]).entries()) {
    const checks = [...results.checks, ...verdict.checks];
    const result = { ...verdict, consistent: checks.every(({ passed }) => passed), checks };
    const row = rows[index]?.name ?? null;
    isConsistent &&= result.consistent;
    if (flags.json) {
      const warnings = [...opened.warnings, ...results.warnings];
      printJson({
        name,
        ...origin,
        ...subject.player,
        target: scoring.target.name,
        results: format,
        row,
        ...result,
        warnings,
      });
      continue;
    }
    const title = row === null ? name : `${format === "table" ? "Row " : ""}${row} against ${name}`;
    const who = player && !isUsualPlayer ? `, for the ${player}` : "";
    const report = verificationReport(title + who, result, `a ${scoring.target.nouns[0]}`);
    if (index > 0) printLines([""]);
    printReport({ ...report, sections: [...report.sections, remarks(index >= rows.length - 1 && note)] });
  }
  if (!isConsistent) process.exitCode ||= EXIT_CHECK_FAILED;
  return isConsistent;
}
