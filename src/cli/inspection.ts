/** The commands that show a state space: as a graph, or in a report. */

import { extname } from "node:path";
import { dumpSubject, inChunks, spaceOfSubject } from "../api/inspection.js";
import type { Opened } from "../api/load.js";
import { formatOfExtension, GRAPH_FORMATS, type GraphFormat, PRISM_FILES } from "../api/names.js";
import { Monitor, withDeadline } from "../markov/monitor.js";
import type { SpaceReport } from "../nets/space-report.js";
import type { Portrayal } from "../report/portrayal.js";
import { spaceReport, spacesReport } from "../report/space.js";
import { InputError } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { reportFailure } from "./failure.js";
import type { ChoiceFlags, JobFlags } from "./flags.js";
import type { GameFlags } from "./game-options.js";
import { inputsIn, oneInput, opener } from "./inputs.js";
import { type JobOptions, runJob } from "./job.js";
import { writeOutputs } from "./output.js";
import { printJson, printReport, printWarning } from "./terminal.js";

/** The flags of any command that dumps a graph. */
export interface GraphFlags extends JobFlags, ChoiceFlags {
  format?: GraphFormat;
  output?: string;
  decimal?: boolean;
  net?: boolean;
  bare?: boolean;
  json?: undefined;
}

interface GraphTarget {
  format: GraphFormat;
  /** In the order of the format's files, of which standard output, "-", gets only the first. */
  paths: string[];
}

function formatOfPath(path: string): GraphFormat {
  const extension = extname(path);
  const format = extension === "" ? "dot" : formatOfExtension(extension.slice(1));
  if (format) return format;
  const fix = `Add --format with one of ${GRAPH_FORMATS.join(", ")}.`;
  throw new InputError("usage", `No graph format has the extension ${quoted(extension)}. ${fix}`, { source: path });
}

export function graphTarget({ output = "-", format = formatOfPath(output) }: GraphFlags): GraphTarget {
  if (format !== "prism" || output === "-") return { format, paths: [output] };
  if (!/\.tra$/i.test(output)) {
    const message = "A PRISM model is four files, named after the first. Give -o a name that ends in .tra.";
    throw new InputError("usage", message, { source: output });
  }
  const stem = output.slice(0, -"tra".length);
  return { format, paths: [output, ...PRISM_FILES.slice(1).map((extension) => stem + extension)] };
}

/** Writes the graph or the net that the flags ask for, where they ask for it. */
export async function writeGraph(flags: GraphFlags, openWith: (options: JobOptions) => Promise<Opened>): Promise<void> {
  const { format, paths } = graphTarget(flags);
  const { origin, warnings } = await writeOutputs(paths, async (outputs) => {
    const write = async (files: Iterable<string>[], monitor: Monitor): Promise<void> => {
      for (const [index, output] of outputs.entries())
        for await (const chunk of inChunks(files[index], monitor)) await output.write(chunk);
    };
    // The progress line would be drawn into text that goes to the same terminal, so that text waits for the job's end.
    const mayReachTerminal = paths[0] === "-";
    const { opened, files } = await runJob(flags, async (job) => {
      const [opened, monitor] = [await openWith(job), new Monitor(job)];
      const files = await dumpSubject(
        opened.subject,
        format,
        { ...job, decimal: flags.decimal, net: flags.net, bare: flags.bare },
        monitor,
      );
      if (!mayReachTerminal) await write(files, monitor);
      return { opened, files };
    });
    if (mayReachTerminal) await write(files, new Monitor());
    return opened;
  });
  for (const warning of warnings) printWarning(warning, origin.source);
}

export async function writeGraphOfFile(source: string, flags: GraphFlags & GameFlags): Promise<void> {
  return writeGraph(flags, await opener(await oneInput(source, flags), flags));
}

export async function reportSpaces(source: string, flags: GameFlags): Promise<void> {
  const inputs = await inputsIn(source, flags);
  const spaces: [SpaceReport, Portrayal][] = [];
  const timed = withDeadline(flags);
  let name = "";
  for (const input of inputs) {
    const openWith = await opener(input, flags);
    try {
      const [{ subject, origin, warnings }, space] = await runJob(timed, async (job) => {
        const opened = await openWith(job);
        return [opened, await spaceOfSubject(opened.subject, job)] as const;
      });
      name = subject.game.name;
      if (flags.json) printJson({ name, ...origin, ...subject.player, ...space, warnings });
      if (spaces.push([space, subject.portray(origin)]) === 1)
        for (const warning of warnings) printWarning(warning, source);
    } catch (error) {
      reportFailure(error, { json: flags.json, ...(inputs.length > 1 ? input.place : { source }) });
    }
  }
  if (!flags.json && spaces.length > 0)
    printReport(inputs.length > 1 ? spacesReport(name, spaces) : spaceReport(name, ...spaces[0]));
}
