/** The library's functions that take a world or a net alike. */

import type { PlayOptions } from "../analysis/best-play.js";
import type { ScoredGame } from "../analysis/game.js";
import { solved } from "../analysis/graph.js";
import type { Verification, VerificationOptions } from "../analysis/verify.js";
import { type GraphFormat, PRISM_FILES, type PrismFile } from "../formats/graph/formats.js";
import { buildGraphology, checkGraphologySize, type ReachabilityGraph } from "../formats/graph/graphology.js";
import type { Results, ResultsFile } from "../formats/results/index.js";
import { netSubject } from "../games/nets/subject.js";
import type { Subject } from "../games/subject.js";
import { type Scenario, type ScenarioInput, toScenario } from "../games/wumpus/scenario.js";
import type { AgentOptions } from "../games/wumpus/setup.js";
import { worldSubject } from "../games/wumpus/subject.js";
import type { Observations } from "../markov/estimates/observations.js";
import type { ExploreOptions } from "../markov/explore.js";
import { Monitor, type RunOptions } from "../markov/monitor.js";
import type { NamedOutcomes } from "../markov/outcome-set.js";
import { PetriNet } from "../nets/compile.js";
import type { NetDefinition } from "../nets/definition.js";
import type { NetOptions } from "../nets/game.js";
import type { SpaceReport } from "../nets/space-report.js";
import { isMapping } from "../text/document.js";
import { InputError, type Notice } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";
import {
  dumpSubject,
  type GraphSettings,
  graphOfSubject,
  inChunks,
  spaceOfSubject,
  verifySubject,
} from "./inspection.js";
import { build, type LoadOptions, loadFile } from "./load.js";
import { checked } from "./options.js";

export type AnyGame = ScenarioInput | PetriNet | NetDefinition;

/** How a world or a net is played. */
export interface PlayerOptions extends Omit<AgentOptions, "policy">, Omit<PlayOptions, "policy">, NetOptions {
  policy?: AgentOptions["policy"] | PlayOptions["policy"];
}

export interface GraphOptions extends PlayerOptions, Omit<GraphSettings, "net" | "bare"> {}

export interface DumpOptions extends PlayerOptions, GraphSettings {
  /** By default "dot". */
  format?: GraphFormat;
  /** Which of the files of "prism". By default "tra". */
  file?: PrismFile;
}

export interface VerifyOptions extends PlayerOptions, VerificationOptions {}

export interface LoadedFile {
  format: string;
  /** Each of its worlds; or its net, once for each setting of the parameters. */
  games: (Scenario | PetriNet)[];
  warnings: Notice[];
}

export function isNet(game: AnyGame): game is PetriNet | NetDefinition {
  return game instanceof PetriNet || (isMapping(game) && "places" in game);
}

export async function subjectOf<Options extends PlayerOptions>(
  caller: "verify" | "stateSpace" | "toGraph" | "dumpGraph" | "readResults" | "reportPage",
  game: AnyGame,
  given: Options,
): Promise<[Subject, Options]> {
  const options = checked(`${caller}() of a ${isNet(game) ? "net" : "world"}`, given);
  const subject = isNet(game)
    ? netSubject(game, options as PlayOptions)
    : worldSubject(toScenario(game), options as AgentOptions);
  return [(await subject) as Subject, options];
}

function checkResultKeys(results: Observations, { scoring, lengthGroups }: ScoredGame): void {
  const names = (sets: readonly NamedOutcomes[]): string[] => sets.map(({ name }) => name);
  const sides = names([scoring.target, scoring.rest]);
  const parts: [what: string, given: object | undefined, known: string[]][] = [
    [
      "field of results",
      results,
      [
        "name",
        "runs",
        "counts",
        "maxSteps",
        "rates",
        "steps",
        "isTargetInferred",
        "mayHideUnfinished",
        "hasUnevenStops",
      ],
    ],
    ["count", results.counts, [...sides, ...names(scoring.parts), "unfinished"]],
    ["rate", results.rates, sides],
    ["steps of", results.steps, [...sides, ...names(lengthGroups), "all"]],
  ];
  for (const [what, given, known] of parts) {
    const key = Object.keys(given ?? {}).find((name) => !known.includes(name));
    if (key !== undefined)
      throw new InputError("bad-option", `verify() knows no ${what} ${quoted(key)}. ${suggestion(key, known)}`);
  }
}

/** Reads the content of any file that the command takes for a world or a net, except a module. */
export async function load(
  content: string | Uint8Array,
  options: LoadOptions & { source?: string; readBeside?(name: string): string | undefined } = {},
): Promise<LoadedFile> {
  const { source = "-", readBeside, ...reading } = checked("load()", options);
  const host = { read: async () => content, readBeside: (_: string, name: string) => readBeside?.(name) };
  const file: LoadedFile = { format: "", games: [], warnings: [] };
  for (const input of await loadFile(source, reading, host)) {
    if ("error" in input) throw input.error;
    const { game, warnings } = await build(input, host);
    file.format = input.origin.format ?? "";
    file.games.push(game as Scenario | PetriNet);
    file.warnings.push(...warnings);
  }
  return file;
}

/** Reads somebody's results of a game, for `verify`: one file's content, or the files of a folder. */
export async function readResults(
  game: AnyGame,
  files: ResultsFile["content"] | readonly ResultsFile[],
  options: PlayerOptions = {},
): Promise<Results> {
  const [{ readResults: read }] = await subjectOf("readResults", game, options);
  return read?.(Array.isArray(files) ? files : [{ source: "results", content: files }]) as Results;
}

/** Tests somebody's simulation results against the true odds of a world or a net. */
export async function verify(game: AnyGame, results: Observations, given: VerifyOptions = {}): Promise<Verification> {
  const [subject, options] = await subjectOf("verify", game, given);
  checkResultKeys(results, subject.game as ScoredGame);
  return (await verifySubject(subject, [results], options))[0];
}

/** The state-space report of a world's net, or of a net of your own. */
export async function stateSpace(
  game: AnyGame,
  options: AgentOptions & NetOptions & ExploreOptions & RunOptions = {},
): Promise<SpaceReport> {
  return spaceOfSubject(...(await subjectOf("stateSpace", game, options)));
}

/** The reachability graph of a world, or of a net of your own, in graphology. Node "0" is the initial marking. */
export async function toGraph(game: AnyGame, given: GraphOptions = {}): Promise<ReachabilityGraph> {
  const [subject, options] = await subjectOf("toGraph", game, given);
  const source = await graphOfSubject(subject, options, new Monitor(options));
  checkGraphologySize(source);
  return buildGraphology(await solved(source), options);
}

/** The reachability graph as the text of a file, piece by piece. */
export async function* dumpGraph(game: AnyGame, given: DumpOptions = {}): AsyncIterable<string> {
  const [subject, options] = await subjectOf("dumpGraph", game, given);
  const { format = "dot", file = "tra" } = options;
  const monitor = new Monitor(options);
  const files = await dumpSubject(subject, format, options, monitor);
  yield* inChunks(files[format === "prism" ? PRISM_FILES.indexOf(file) : 0], monitor);
}
