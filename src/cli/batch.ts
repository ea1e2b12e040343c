/** Analyzes many games. JSON, and CSV whose columns are known, stream in the order of the items; tables come at the end. */

import { once } from "node:events";
import { askedIn } from "../analysis/questions/index.js";
import { originCells } from "../api/analysis.js";
import { kindNamed, USUAL_KIND } from "../api/kinds.js";
import type { Place } from "../api/load.js";
import type { Summary } from "../report/comparison.js";
import { failureRecord } from "../report/csv.js";
import type { Exhibit } from "../report/exhibit.js";
import type { Page } from "../report/page.js";
import type { Plotted } from "../report/plots.js";
import { colours, type Report } from "../report/sections.js";
import { type CsvRecord, CsvTable } from "../text/csv.js";
import { InputError, type Notice } from "../text/errors.js";
import { isModuleName } from "../text/file-names.js";
import { counted, grouped } from "../text/numbers.js";
import { listed } from "../text/suggest.js";
import { type AnalysisFlags, type Done, type Entry, printComplaints, type Settings } from "./analysis.js";
import { reportFailure } from "./failure.js";
import { type GameFlags, readingOf } from "./game-options.js";
import { errorOf, type Item, kindsOf } from "./inputs.js";
import { runJob } from "./job.js";
import { Schedule } from "./schedule.js";
import { asCheck } from "./standard-output.js";
import { SkipTally, WarningTally } from "./tallies.js";
import { jsonLine, keepNotices, printData, printReport } from "./terminal.js";

export function checkOneTable(kinds: ReadonlySet<string>): void {
  if (kinds.size > 1)
    throw new InputError("usage", "Each kind of game has its own columns. Make a table of each, or use --json.");
}

function failureRow(columns: CsvRecord | undefined, place: Place, error: Notice): CsvRecord {
  return { ...columns, ...failureRecord({ ...originCells(place), ...(place.agent && { agent: place.agent }) }, error) };
}

/** What a batch of this one game would print. */
export async function printFailureRow(item: Item & { place: Place }, error: Notice): Promise<void> {
  const { columns } = await kindNamed([...kindsOf([item])][0] ?? USUAL_KIND);
  printData(CsvTable.of([failureRow(columns, item.place, error)]));
}

export async function analyzeBatch(
  items: readonly Item[],
  flags: GameFlags & AnalysisFlags,
  given: object,
): Promise<Page & { plots: Plotted[] }> {
  const form = flags.json ? "json" : flags.csv ? "csv" : "text";
  const { require: requirements = [] } = flags;
  const kinds = kindsOf(items);
  if (form === "csv") checkOneTable(kinds);
  const { columns } = await kindNamed([...kinds][0] ?? USUAL_KIND);
  // The values of a distribution, and the places of the long run, differ from game to game.
  const isStreamed = columns && !askedIn(given).some(({ needsGraph }) => needsGraph);
  const [table, warnings, skips] = [new CsvTable(), new WarningTally(false), new SkipTally(items)];
  const summaries = new Map<string, Summary[]>();
  const plots: Plotted[] = [];
  const exhibits: Exhibit[] = [];
  const notices = flags.report === undefined ? [] : keepNotices();
  const counts = { done: 0, failed: 0, held: 0, outside: 0 };
  const isOneGame = items.every(
    (item) =>
      "data" in item && item.place.agent && !item.place.parameters && "data" in items[0] && item.data === items[0].data,
  );

  function takeResult({
    kind,
    place,
    complaints,
    hasOwnRange,
    record,
    summary,
    plotted,
    exhibit,
    warnings: own,
  }: Done): void {
    if (plotted) plots.push(plotted);
    if (exhibit) exhibits.push(exhibit);
    const missing = record ? table.add(record) : [];
    const message = `The table began without the columns ${listed(missing)}. Analyze this game apart, or use --json.`;
    warnings.add(missing.length > 0 ? [...own, { code: "missing-columns", message }] : own, place);
    printComplaints(complaints, place);
    counts.done++;
    if (hasOwnRange || requirements.length > 0) counts.held++;
    counts.outside += Math.sign(complaints.length);
    if (summary && !summaries.get(kind)?.push(summary)) summaries.set(kind, [summary]);
  }

  // An agent that is code can't go to a thread.
  const work = (): Promise<void> =>
    runJob(flags.agent?.split(",").some(isModuleName) ? { ...flags, jobs: 1 } : flags, async (job, eraseProgress) => {
      const { executor, onProgress, ...limits } = job;
      const options = {
        ...limits,
        ...given,
        deviations: form === "json",
        omit: form === "json" ? ["moves"] : ["moves", "best"],
      };
      const settings: Settings = {
        reading: readingOf(flags),
        options,
        form,
        requirements,
        isOneGame,
        isPlotted: flags.plot !== undefined,
        isPaged: flags.report !== undefined,
      };
      /** Returns its line of JSON. */
      const take = (entry: Entry | undefined): string | undefined => {
        if (!entry || "skipped" in entry) return entry && take(skips.add(entry));
        if ("fault" in entry || entry.complaints.length > 0) eraseProgress();
        if (!("fault" in entry)) {
          takeResult(entry);
          return entry.line;
        }
        const { place } = entry;
        const error = reportFailure(errorOf(entry), place);
        counts.failed++;
        if (form === "csv") table.add(failureRow(columns, place, error));
        return form === "json" ? jsonLine({ ...place, error }) : undefined;
      };
      for await (const entries of new Schedule(settings, job).results(items)) {
        const lines = [
          ...entries.flatMap((entry) => take(entry) ?? []),
          ...(isStreamed && counts.done > 0 ? table.take() : []),
        ];
        if (lines.length === 0) continue;
        if (process.stdout.isTTY) eraseProgress();
        // A closed pipe is dealt with in standard-output.ts.
        if (!process.stdout.write(`${lines.join("\n")}\n`)) await once(process.stdout, "drain").catch(() => {});
      }
    });
  const isCheck = (): boolean => requirements.length > 0 || counts.held > 0;
  await asCheck(work, isCheck);
  printData(table.take());
  const missed = `${grouped(counts.outside)} of ${counted(counts.held, "result")} missed what was required.`;
  const verdict = isCheck() ? (counts.outside > 0 ? colours.red : colours.green)(missed) : undefined;
  const reports: Report[] = [];
  for (const [kind, rows] of summaries)
    reports.push((await kindNamed(kind)).compare(rows, { failed: counts.failed, verdict }));
  if (form === "text") printReport(...reports);
  warnings.print();
  skips.print();
  return { plots, reports, exhibits, notices };
}
