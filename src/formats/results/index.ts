import type { Check, Observations, Scoring } from "../../markov/estimates/observations.js";
import { tallied } from "../../text/collections.js";
import { decodeText, inFile } from "../../text/decode.js";
import { InputError, type Notice } from "../../text/errors.js";
import { counted } from "../../text/numbers.js";
import { printable, quoted } from "../../text/safe.js";
import type { NetReplayer } from "../cpn/replay.js";
import { Dictionary, type Glossary } from "./columns.js";
import { baseName, type Replay, type ReportFile, readCpnOutput } from "./cpn-output.js";
import { reportFormatOf } from "./cpn-reports.js";
import { isRunLog, readRunLog } from "./run-log.js";
import { findSheet } from "./sheet.js";
import { readSummaryTable } from "./summary-table.js";

export interface ResultsFile {
  source: string;
  content: string | Uint8Array;
}

export interface Results {
  /** Several formats are joined by commas. */
  format: string;
  rows: Observations[];
  /** The verdict on the firings, if there were any. If every game has an illegal one, there are no rows. */
  checks: Check[];
  warnings: Notice[];
}

/** Notes may lie among the results, but a table or a report that can't be read would go untested. */
const NAMED_AS_RESULTS = /(\.(csv|tsv|tab)|simrep-[\d-]+\.txt|replication_report\.txt)$/i;

function noResults({ target, rest }: Scoring): InputError {
  const table = `a table with the columns ${quoted(target.check)} and "runs" or ${quoted(rest.check)}`;
  const remedy = `Give ${table}, a log with the column "outcome", or what CPN Tools wrote.`;
  return new InputError("unknown-results", `No results were recognized. ${remedy}`);
}

/** Reads one file, or the files of a folder, where notes are passed over. A net takes time to build, so `replayerFor` is called only at the first simulation report. */
export function parseResults(
  files: readonly ResultsFile[],
  glossary: Glossary,
  replayerFor: (source: string) => NetReplayer,
): Results {
  const dictionary = new Dictionary(glossary);
  const warnings: Notice[] = [];
  const found: { format: string; source: string; row: Observations }[] = [];
  const cpnFiles: ReportFile[] = [];
  const skipped: string[] = [];
  const isAlone = files.length === 1;
  const readFile = ({ source, content }: ResultsFile): void => {
    const text = isAlone ? decodeText(content) : textIfAny(content);
    const cpnFormat = reportFormatOf(text);
    if (cpnFormat) return void cpnFiles.push({ format: cpnFormat, source, text });
    const sheet = findSheet(text, dictionary);
    if (!sheet && (isAlone || NAMED_AS_RESULTS.test(source))) throw noResults(glossary.scoring);
    if (!sheet) return void skipped.push(source);
    const notices: Notice[] = [];
    const format = isRunLog(sheet) ? "log" : "table";
    const rows = format === "log" ? readRunLog(sheet, baseName(source), notices) : readSummaryTable(sheet, notices);
    if (rows.length === 0)
      throw new InputError("no-runs", "There are zero runs below the header. Add the rows.", sheet.header);
    for (const row of rows) found.push({ format, source, row });
    for (const notice of notices) warnings.push(isAlone ? notice : placed(notice, source));
  };
  for (const file of files) inFile(file.source, () => readFile(file));
  const source = isAlone ? files[0].source : undefined;
  if (skipped.length === files.length) throw noResults(glossary.scoring);
  if (skipped.length > 0) {
    const message = `Skipped ${counted(skipped.length, "file")} with no results, such as ${quoted(baseName(skipped[0]))}.`;
    warnings.push({ code: "skipped-files", message });
  }

  let replayer: NetReplayer | undefined;
  const replay: Replay = (firings, report) => {
    replayer ??= replayerFor(report);
    return replayer.replay(firings, report);
  };
  found.push(...readCpnOutput(cpnFiles, dictionary, replay, warnings));
  const filled = found.filter(({ row }) => row.runs > 0);
  if (filled.length === 0 && !replayer) {
    throw new InputError("no-runs", "The results hold zero runs. Check that the simulation was run.", { source });
  }
  const format = [...new Set(found.map((entry) => entry.format))].join(", ");
  const rows = isAlone ? filled.map(({ row }) => row) : distinctlyNamed(filled);
  return { format, rows, warnings, checks: replayer ? [replayer.verdict()] : [] };
}

function textIfAny(content: string | Uint8Array): string {
  try {
    return decodeText(content);
  } catch (error) {
    if (error instanceof InputError && error.code !== "bad-encoding") return "";
    throw error;
  }
}

/** A notice has no field for its file, so among several files the place goes into the message. */
function placed({ code, message, line }: Notice, source: string): Notice {
  return { code, message: `${printable(source)}${line === undefined ? "" : `:${line}`}: ${message}` };
}

/** Puts its path in front of a name that several files use. */
function distinctlyNamed(entries: { source: string; row: Observations }[]): Observations[] {
  const uses = tallied(entries.map(({ row }) => row.name));
  return entries.map(({ source, row }) => {
    if (uses.get(row.name) === 1) return row;
    return { ...row, name: row.name === baseName(source) ? source : `${source}:${row.name}` };
  });
}
