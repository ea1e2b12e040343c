/** Plays every game of a command in turn, and prints what the flags ask for. */

import { kindNamed, USUAL_KIND } from "../api/kinds.js";
import type { Input, Place } from "../api/load.js";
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
import { InputError, NetoddsError, type Notice } from "../text/errors.js";
import { isModuleName } from "../text/file-names.js";
import { checkOneTable } from "./batch.js";
import { EXIT_CHECK_FAILED, reportFailure } from "./failure.js";
import { isFolder } from "./folders.js";
import { type GameFlags, optionsOf, readingOf } from "./game-options.js";
import { HOST } from "./host.js";
import { errorOf, type Item, kindsOf, listItems, readAll, withVariants } from "./inputs.js";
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
  alpha?: number;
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

/** The games of one command. */
interface Games {
  readonly items: readonly Item[];
  /** The same, before their files were read. */
  readonly listed?: readonly Item[];
  readonly hasSeveral?: boolean;
  /** The options that other threads need too, as plain data. */
  readonly playing: object;
  readonly options: AttemptOptions;
}

export async function simulateAll(games: Games, flags: SimulateFlags): Promise<void> {
  const { items, listed = items, hasSeveral, playing } = games;
  const { json, runs, maxSteps, until, warmUp, alpha, trace, runsCsv } = flags;
  const seed = chooseSeed(flags.seed);
  const options = { ...playing, runs, maxSteps, until, warmUp, alpha, trace, seed, ...games.options };
  const [warnings, skips] = [new WarningTally((options.verdicts ?? 1) === 1), new SkipTally(listed)];

  function failure(error: unknown, place: Place): Notice {
    // A program that can't start fails in every world, and a file of runs is written whole or not at all.
    const isFinal = (error instanceof NetoddsError && error.code === "agent-cannot-start") || runsCsv !== undefined;
    if (!isFinal) return reportFailure(error, { json, ...place });
    if (runsCsv !== undefined && error instanceof NetoddsError) error.source ??= place.source;
    throw error;
  }

  async function attemptAt(input: Input, job: object, eraseProgress: () => void): Promise<Attempt> {
    const attempt: Attempt & { input: Input } = { place: input.place, input };
    const all = { ...job, ...options, recipeFor: recipeFor(input, playing) };
    try {
      await simulateAttempt(attempt, all, HOST).finally(eraseProgress);
    } catch (error) {
      return { ...attempt, error: failure(hasSeveral ? namingWorld(error, input) : error, input.place) };
    }
    if (json) printJson(attemptJson(attempt));
    warnings.add(attempt.warnings ?? [], input.place);
    if (attempt.shown?.sampled.consistent === false) process.exitCode ||= EXIT_CHECK_FAILED;
    return { ...attempt, warnings: attempt.warnings?.map(inCommandTerms) };
  }

  const attempts: Attempt[] = [];
  await simulationJob(flags, async (job, eraseProgress) => {
    for (const item of items) {
      const unread = "skipped" in item ? skips.add(item) : "fault" in item ? item : undefined;
      if (unread) attempts.push({ place: unread.place, error: failure(errorOf(unread), unread.place) });
      else if ("kind" in item) attempts.push(await attemptAt(item, job, eraseProgress));
    }
  });
  if (flags.csv) {
    const kind = await kindNamed([...kindsOf(listed)][0] ?? USUAL_KIND);
    printData(CsvTable.of(attempts.map((attempt) => attemptRecord(attempt, kind, readingOf(flags)))));
  }
  if (!json) printResults(attempts, flags, seed);
  warnings.print();
  skips.print();
}

export async function simulatePaths(sources: string[], flags: SimulateFlags): Promise<void> {
  const { trace, agentCommand, agentTimeout, runsCsv } = flags;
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
  const options = { verdicts, contestant, isGrading, wantsBaselines: flags.csv };
  await simulateAll({ items, listed, hasSeveral, playing, options }, flags);
}
