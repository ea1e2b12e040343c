/** One analysis, as a thread does it for a batch or the command for a game alone. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import { type Analyzed, analyzeOpened, checkHasAim, plot } from "../api/analysis.js";
import { type Input, type LoadOptions, type Opened, open, type Place } from "../api/load.js";
import type { Task } from "../markov/executor.js";
import type { Requirement } from "../math/range.js";
import type { Summary } from "../report/comparison.js";
import type { Exhibit } from "../report/exhibit.js";
import type { Page } from "../report/page.js";
import type { Plotted } from "../report/plots.js";
import { type CsvRecord, CsvTable } from "../text/csv.js";
import { InputError, type Notice } from "../text/errors.js";
import { contextOf, EXIT_CHECK_FAILED } from "./failure.js";
import type { ChoiceFlags, JobFlags } from "./flags.js";
import { HOST } from "./host.js";
import { type Failure, failureOf, type Item, read, type Skipped, withVariants } from "./inputs.js";
import { type JobOptions, runJob } from "./job.js";
import {
  errorLine,
  jsonLine,
  printData,
  printError,
  printJson,
  printReport,
  printWarning,
  warningLine,
} from "./terminal.js";
import { inCommandTerms } from "./vocabulary.js";

export interface AnalysisFlags extends JobFlags, ChoiceFlags {
  require?: Requirement[];
  /** The names of files. */
  eachState?: string;
  plot?: string;
  report?: string;
  json?: boolean;
  csv?: boolean;
}

/** What every game of a batch is analyzed with. It is plain data, since it goes to other threads. */
export interface Settings {
  reading: LoadOptions;
  options: AnalysisOptions;
  form: "text" | "json" | "csv";
  requirements: readonly Requirement[];
  /** Whether all the items are one game, with several players. */
  isOneGame?: boolean;
  isPlotted?: boolean;
  isPaged?: boolean;
}

/** In the one form that was asked for, so that the main thread only has to print. */
export interface Done {
  kind: string;
  place: Place;
  warnings: Notice[];
  complaints: string[];
  hasOwnRange: boolean;
  line?: string;
  record?: CsvRecord;
  summary?: Summary;
  plotted?: Plotted;
  exhibit?: Exhibit;
}

export type Entry = Done | Failure | Skipped;

/** What was too much for one chunk: a file's many games, to be shared out, or one that needs the machine. */
export type Deferred = { many: Item[] } | { large: Input };

export function printComplaints(complaints: readonly string[], place: Place): void {
  for (const complaint of complaints) printError(contextOf(place) + complaint, { source: place.source });
  if (complaints.length > 0) process.exitCode ||= EXIT_CHECK_FAILED;
}

export async function analyzeInBatch(
  input: Input,
  { options, form, requirements, isOneGame = false, isPlotted, isPaged }: Settings,
): Promise<Entry> {
  const { kind, place } = input;
  try {
    const analyzed = await analyzeOpened(await open(input, options, HOST), options);
    return {
      kind,
      place,
      warnings: analyzed.warnings.map(inCommandTerms),
      complaints: analyzed.complaints(requirements),
      hasOwnRange: analyzed.required.length > 0,
      line: form === "json" ? jsonLine(analyzed.json()) : undefined,
      record: form === "csv" ? analyzed.record() : undefined,
      summary: form === "text" || isPaged ? analyzed.summary(isOneGame) : undefined,
      plotted: isPlotted ? analyzed.plotted() : undefined,
      exhibit: isPaged ? analyzed.exhibit(`${place.source}\n${place.world}`) : undefined,
    };
  } catch (error) {
    return failureOf(error, place);
  }
}

async function settle(item: Item, settings: Settings): Promise<Entry | Deferred> {
  if ("kind" in item) return item.isLarge ? { large: item } : analyzeInBatch(item, settings);
  if (!("unread" in item)) return item;
  const many = await withVariants(await read(item, settings.reading), settings.options);
  return many.length === 1 ? settle(many[0], settings) : { many };
}

export const ANALYZE_CHUNK: Task<Settings & { items: Item[] }, (Entry | Deferred)[]> = {
  name: "analyze-chunk",
  async run({ items, ...settings }) {
    const entries: (Entry | Deferred)[] = [];
    for (const item of items) entries.push(await settle(item, settings));
    return entries;
  },
};

/** The paths are checked before the work, and no file is replaced unless all are complete. */
export async function writingFiles<Result>(
  wanted: readonly { path?: string; text(result: Result): Promise<Iterable<string>> }[],
  work: () => Promise<Result>,
): Promise<Result> {
  const files = wanted.flatMap(({ path, text }) => (path === undefined ? [] : { path, text }));
  if (files.length === 0) return work();
  const paths = files.map(({ path }) => path);
  if (paths.includes("-"))
    throw new InputError("usage", 'Standard output is for the report. Give a file\'s name in place of "-".');
  return (await import("./output.js")).writeOutputs(paths, async (outputs) => {
    const result = await work();
    for (const [index, { text }] of files.entries())
      for (const piece of await text(result)) await outputs[index].write(piece);
    return result;
  });
}

export async function pageText(page: Page): Promise<string[]> {
  return [(await import("./report-page.js")).commandPage(page)];
}

/** Prints the full report on one game, and writes the files that the flags ask for. */
export async function analyzeAlone(
  place: Place,
  flags: AnalysisFlags,
  options: AnalysisOptions,
  openWith: (options: JobOptions) => Promise<Opened>,
): Promise<void> {
  const { savePolicy, json, csv } = flags;
  const analyze = (): Promise<Analyzed> =>
    runJob(flags, async (job) => {
      const all = {
        distribution: (!json && !csv) || flags.report !== undefined,
        ...job,
        ...options,
        policyTable: savePolicy !== undefined,
      };
      const opened = await openWith(all);
      if (all.policyTable) checkHasAim(opened.subject);
      return analyzeOpened(opened, all);
    });
  const pageOf = (result: Analyzed): Page => ({
    reports: [result.report()],
    notices: [
      ...result.warnings.map((warning) => warningLine(warning, place.source)),
      ...result.complaints(flags.require ?? []).map((complaint) => errorLine(complaint, place)),
    ],
  });
  const files = [
    { path: savePolicy, text: async (result: Analyzed) => [result.policyFile()] },
    { path: flags.eachState, text: async (result: Analyzed) => result.eachState?.csvLines() ?? [] },
    { path: flags.plot, text: async (result: Analyzed) => [await plot(result.plotted())] },
    { path: flags.report, text: (result: Analyzed) => pageText(pageOf(result)) },
  ];
  if (flags.plot !== undefined && !options.distributions)
    throw new InputError(
      "usage",
      "--plot draws distributions, or a sweep. Add --distribution steps, or give --set several values.",
    );
  const analyzed = await writingFiles(files, analyze);
  const complaints = analyzed.complaints(flags.require ?? []);
  // The histograms of steps are only for the page.
  if (json) printJson({ ...analyzed.json(), distribution: undefined });
  else if (csv) printData(CsvTable.of([analyzed.record()]));
  else printReport(analyzed.report());
  for (const warning of analyzed.warnings) printWarning(warning, place.source);
  printComplaints(complaints, place);
}
