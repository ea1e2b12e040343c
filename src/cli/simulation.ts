/** Plays every game of a command in turn, and prints what the flags ask for. */

import { kindNamed, USUAL_KIND } from "../api/kinds.js";
import type { Input } from "../api/load.js";
import {
  type Attempt,
  type AttemptOptions,
  attemptJson,
  attemptRecord,
  attemptReports,
  attemptVerdicts,
  simulateAttempt,
} from "../api/simulation.js";
import { chooseSeed } from "../math/random.js";
import { sourceLabel } from "../report/sections.js";
import { CsvTable } from "../text/csv.js";
import { InputError, NetoddsError } from "../text/errors.js";
import { isModuleName } from "../text/file-names.js";
import { checkOneTable } from "./batch.js";
import { EXIT_CHECK_FAILED, reportFailure } from "./failure.js";
import { isFolder } from "./folders.js";
import { type GameFlags, optionsOf, readingOf } from "./game-options.js";
import { HOST } from "./host.js";
import { errorOf, kindsOf, listItems, readAll, withVariants } from "./inputs.js";
import { recipeFor, simulationJob } from "./playing.js";
import { SkipTally, WarningTally } from "./tallies.js";
import { printData, printJson, printLines, printReport } from "./terminal.js";
import { inCommandTerms } from "./vocabulary.js";

export interface SimulateFlags extends GameFlags {
  runs?: number;
  seed?: number;
  maxSteps?: number;
  until?: string;
  warmUp?: string;
  alpha: number;
  trace?: boolean;
  runsCsv?: string;
  csv?: boolean;
  agentTimeout?: number;
}

/** A fault in a module or a policy is reported at that file, which doesn't say where it showed. */
function namingWorld(error: unknown, { place: { source = "", world } }: Input): unknown {
  if (!(error instanceof InputError) || (error.source ?? source) === source) return error;
  const reason = `In ${world ? `world ${world} of ` : ""}${sourceLabel(source)}: ${error.reason}`;
  return new InputError(error.code, { reason, fixes: error.fixes }, error);
}

function printResults(attempts: readonly Attempt[], flags: SimulateFlags, seed: number): void {
  if (attempts.every(({ shown, baselines }) => !shown && !baselines)) return;
  if (flags.csv || flags.runsCsv === "-") {
    printLines([[`Seed ${seed}.`, ...attemptVerdicts(attempts, flags.csv === true)].join(" ")], process.stderr);
    return;
  }
  printReport(...attemptReports(attempts));
}

export async function simulatePaths(sources: string[], flags: SimulateFlags): Promise<void> {
  const { json, runs, maxSteps, until, warmUp, alpha, trace, agentCommand, agentTimeout, runsCsv } = flags;
  const listed = await listItems(sources, flags);
  const kinds = kindsOf(listed);
  if (flags.csv) checkOneTable(kinds);
  const playing = await optionsOf(flags, kinds);
  const contestant =
    agentCommand === undefined
      ? undefined
      : new (await import("./program.js")).Program(agentCommand, agentTimeout, trace);
  const read = await readAll(listed, flags);
  const items = await withVariants(read, { ...playing, contestant });
  const verdicts = items.filter((item) => !("skipped" in item)).length;
  if (runsCsv !== undefined && verdicts > 1) {
    const fix = "Give one file, with one --world, one --agent, and one value for each --set.";
    throw new InputError("usage", `--runs-csv holds the runs of one game. ${fix}`);
  }
  const hasSeveral = read.length > 1 || sources.some(isFolder);
  const isGrading = contestant !== undefined || (hasSeveral && flags.agent?.split(",").some(isModuleName));
  const seed = chooseSeed(flags.seed);
  const options: AttemptOptions = {
    ...playing,
    runs,
    maxSteps,
    until,
    warmUp,
    alpha,
    trace,
    seed,
    verdicts,
    contestant,
    isGrading,
    wantsBaselines: flags.csv,
  };
  const [warnings, skips] = [new WarningTally(verdicts === 1), new SkipTally(listed)];

  async function attemptAt(input: Input): Promise<Attempt> {
    const attempt: Attempt & { input: Input } = { place: input.place, input };
    try {
      await simulationJob(flags, (job, onBatch) =>
        simulateAttempt(attempt, { ...job, ...options, onBatch, recipeFor: recipeFor({ input }, playing) }, HOST),
      );
    } catch (error) {
      // It would be the same in every world.
      if (error instanceof NetoddsError && error.code === "agent-cannot-start") throw error;
      return {
        ...attempt,
        error: reportFailure(hasSeveral ? namingWorld(error, input) : error, { json, ...input.place }),
      };
    }
    if (json) printJson(attemptJson(attempt));
    warnings.add(attempt.warnings ?? [], input.place);
    if (attempt.shown?.sampled.consistent === false) process.exitCode ||= EXIT_CHECK_FAILED;
    return { ...attempt, warnings: attempt.warnings?.map(inCommandTerms) };
  }

  const attempts: Attempt[] = [];
  for (const item of items) {
    const failure = "skipped" in item ? skips.add(item) : "fault" in item ? item : undefined;
    if (failure)
      attempts.push({ place: failure.place, error: reportFailure(errorOf(failure), { json, ...failure.place }) });
    else if ("kind" in item) attempts.push(await attemptAt(item));
  }
  if (flags.csv) {
    const kind = await kindNamed([...kinds][0] ?? USUAL_KIND);
    printData(CsvTable.of(attempts.map((attempt) => attemptRecord(attempt, kind, readingOf(flags)))));
  }
  if (!json) printResults(attempts, flags, seed);
  warnings.print();
  skips.print();
}
