import type { Observations } from "../../markov/estimates/observations.js";
import { groupedBy } from "../../text/collections.js";
import { inFile } from "../../text/decode.js";
import { InputError, type Notice } from "../../text/errors.js";
import { counted } from "../../text/numbers.js";
import type { Dictionary } from "./columns.js";
import {
  lastStepIn,
  type ReportedFiring,
  type ReportFormat,
  readCollectorLog,
  readReplicationReport,
  readSimulationReport,
} from "./cpn-reports.js";
import { RunTally } from "./run-tally.js";

export interface ReportFile {
  format: ReportFormat;
  source: string;
  text: string;
}

export function baseName(path: string): string {
  return path === "-" ? "standard input" : (path.split(/[\\/]/).at(-1) ?? path);
}

/** Plays a simulation's firings again, and names its outcome. Gives undefined if they are not a game of the net. */
export type Replay = (firings: ReportedFiring[], source: string) => string | undefined;

/** One set of simulations, from the best of its files. A row with no runs had only illegal games. */
interface ReplicationSet {
  format: ReportFormat;
  source: string;
  row: Observations;
}

/** Reads what CPN Tools wrote, a batch for each replication folder. Its files tell of the same runs, so one kind counts. */
export function readCpnOutput(
  files: ReportFile[],
  dictionary: Dictionary,
  replay: Replay,
  warnings: Notice[],
): ReplicationSet[] {
  return Array.from(groupedBy(files, batchFolder), ([source, members]) => {
    const { format, tally } = readBatch(members, dictionary, replay, warnings);
    const name = baseName(files.length === 1 ? files[0].source : source);
    return { format, source, row: tally.summarize(name, dictionary, warnings) };
  });
}

function readBatch(
  files: ReportFile[],
  dictionary: Dictionary,
  replay: Replay,
  warnings: Notice[],
): { format: ReportFormat; tally: RunTally } {
  const ofFormat = (format: ReportFormat): ReportFile[] => files.filter((file) => file.format === format);
  const replayed = new RunTally();
  let simulations = 0;
  for (const { source, text } of ofFormat("cpn-simulation-report")) {
    for (const firings of inFile(source, () => readSimulationReport(text))) {
      const outcome = replay(firings, source);
      if (outcome) replayed.add(dictionary.endingOf(outcome), firings.length);
      simulations++;
    }
  }

  const [report, otherReport] = ofFormat("cpn-replication-report");
  if (otherReport) {
    const message = "This folder has several replication reports, which may be copies. Name the one to test.";
    throw new InputError("ambiguous-results", message, { source: otherReport.source });
  }
  // Where every replication was replayed, the report adds nothing, and its stop reasons don't matter.
  const listed = report?.text.match(/^ *Simulation no\.:/gim)?.length ?? 0;
  if (simulations > 0 && simulations >= listed) return { format: "cpn-simulation-report", tally: replayed };
  if (report) {
    if (simulations > 0) {
      const cause = `Simulation reports cover only ${simulations} of ${counted(listed, "replication")}`;
      warnings.push({ code: "missing-reports", message: `${cause}, so steps are tested without outcomes.` });
    }
    return { format: report.format, tally: inFile(report.source, () => readReplicationReport(report.text)) };
  }
  return { format: "cpn-collector-log", tally: readLogs(ofFormat("cpn-collector-log")) };
}

function readLogs(logs: ReportFile[]): RunTally {
  const tally = new RunTally();
  const ofSimulations = logs.filter(({ source }) => !/_iid\.log$/i.test(source));
  for (const monitors of groupedBy(ofSimulations.length > 0 ? ofSimulations : logs, simulationOf).values()) {
    const readings = monitors
      .map(({ source, text }) => inFile(source, () => readCollectorLog(text)))
      .filter((lengths) => lengths !== undefined);
    // Of the monitors of one simulation, take the one that saw the most games, and then the latest step.
    const [lengths] = readings.sort((a, b) => b.length - a.length || b[0] - a[0]);
    const lastStep = Math.max(...monitors.map(({ text }) => lastStepIn(text)));
    if (!lengths?.length || (lengths.length === 1 && lengths[0] < lastStep)) {
      const message =
        "This log does not show how long a game was. Give the replication report, or the log of a monitor that sees " +
        'every firing. If its data are steps or outcomes, change the header to "steps run" or "outcome run".';
      throw new InputError("not-steps", message, { source: monitors[0].source, line: 1 });
    }
    for (const steps of lengths) tally.add(undefined, steps);
  }
  return tally;
}

function folderOf(source: string): string {
  return source.replace(/(^|[\\/])[^\\/]*$/, "") || ".";
}

/** Logs in a folder that CPN Tools made are of one simulation. Logs gathered elsewhere are of one each. */
function simulationOf({ source }: ReportFile): string {
  const folder = folderOf(source);
  return /(^|[\\/])(logfiles|sim_\d+)$/i.test(folder) ? folder : source;
}

function batchFolder({ source }: ReportFile): string {
  const simulation = folderOf(source).replace(/(^|[\\/])logfiles$/i, "");
  return simulation.replace(/(^|[\\/])sim_\d+$/i, "") || ".";
}
