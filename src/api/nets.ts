/** The library's functions for nets and chains. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import type { PlayOptions } from "../analysis/best-play.js";
import { Match, type MatchOptions } from "../analysis/match.js";
import type { SimulationOptions } from "../analysis/simulate.js";
import { type Content, chainTexts, type ExplicitFiles } from "../formats/chains/read-chain.js";
import { combinationsOf, type SweepOptions } from "../formats/parameters.js";
import { type ImportedNet, type ReadNetOptions, readNet as readNetText } from "../formats/read-net.js";
import { type ChainOdds, chainSubject, type SolveChainOptions } from "../games/chains/subject.js";
import { type NetOdds, type NetSimulation, netSubject } from "../games/nets/subject.js";
import type { Found, Subject } from "../games/subject.js";
import { analyzeSubject, playing, simulateSubject } from "../games/subject.js";
import type { PetriNet } from "../nets/compile.js";
import type { NetDefinition } from "../nets/definition.js";
import type { NetOptions } from "../nets/game.js";
import { findCrossing, parseSearch } from "./find.js";
import { checked } from "./options.js";

/** Lets the names of the `outcomes` option appear in the type of the result. */
type AddedOutcomes<Name extends string> = {
  outcomes?: Readonly<Record<Name, string>> | readonly (readonly [Name, string])[];
};

type AnyNet<Outcome extends string> = PetriNet<Outcome> | NetDefinition<string, Outcome>;

export interface AnalyzeNetOptions extends NetOptions, PlayOptions, AnalysisOptions {}

export interface SimulateNetOptions extends NetOptions, PlayOptions, SimulationOptions {
  /** A game that is not over by then counts as unfinished. 10,000 by default. */
  maxSteps?: number;
}

/** Computes the odds of each outcome of a net, and the mean of each reward, from all its markings. */
export async function analyzeNet<Outcome extends string, Added extends string = never>(
  net: AnyNet<Outcome>,
  given: AnalyzeNetOptions & AddedOutcomes<Added> = {},
): Promise<NetOdds<Outcome | Added>> {
  const options = checked("analyzeNet()", given);
  return (await analyzeSubject(await netSubject(net, options), options)).view as NetOdds<Outcome | Added>;
}

/** Plays a net's token game at random. It needs no state space, so the net may be unbounded. */
export async function simulateNet<Outcome extends string, Added extends string = never>(
  net: AnyNet<Outcome>,
  given: SimulateNetOptions & AddedOutcomes<Added> = {},
): Promise<NetSimulation<Outcome | Added>> {
  const options = checked("simulateNet()", given);
  return (await simulateSubject(await netSubject(net, options), options)).estimates as NetSimulation<Outcome | Added>;
}

export interface StartNetOptions extends NetOptions, Omit<PlayOptions, "policy" | "as">, MatchOptions {}

/** Here `as` needs no aim, so the subject must be made without it. */
export function matchOf(subject: Subject, options: MatchOptions): Promise<Match> {
  return Match.start(subject.game, { ...playing(subject, options), as: options.as });
}

/** Solves a net, and begins one game of it, to be played move by move against best play. */
export async function startNet(net: AnyNet<string>, given: StartNetOptions = {}): Promise<Match> {
  const options = checked("startNet()", given);
  return matchOf((await netSubject(net, { ...options, as: undefined })) as Subject, options);
}

/** Analyzes the net that `make` gives for each combination of the parameters' values. The last changes fastest. */
export async function sweep<Outcome extends string>(
  make: (parameters: never) => AnyNet<Outcome> | Promise<AnyNet<Outcome>>,
  parameters: NonNullable<SweepOptions["parameters"]>,
  options: AnalyzeNetOptions = {},
): Promise<(NetOdds<Outcome> & { parameters: Record<string, number | string> })[]> {
  const job = checked("analyzeNet()", options);
  const results = [];
  for (const setting of combinationsOf({ parameters }))
    results.push({
      parameters: setting,
      ...(await analyzeNet<Outcome>(await make(setting as never), job as object)),
    });
  return results;
}

/**
 * Finds where a figure crosses a goal as one parameter changes, as in `find(make, "p=0..1", "win=50%")`: between two
 * neighbours if the range has a step, as "n=1..99:1" does, and else to 9 digits. It gives the odds at the better end.
 */
export async function find<Outcome extends string>(
  make: (parameters: never) => AnyNet<Outcome> | Promise<AnyNet<Outcome>>,
  range: string,
  soThat: string,
  given: AnalyzeNetOptions = {},
): Promise<NetOdds<Outcome> & { parameters: Record<string, number | string>; found: Found }> {
  const [search, options] = [parseSearch(range, soThat), checked("analyzeNet()", given)];
  const subjectWith = async (value: number | string): ReturnType<typeof netSubject> =>
    netSubject(await make({ [search.parameter]: value } as never), options);
  const { found, better } = await findCrossing(search, subjectWith, options);
  const { view } = await analyzeSubject(await subjectWith(better), options);
  return { parameters: { [search.parameter]: better }, found, ...(view as NetOdds<Outcome>) };
}

/** Reads a net from another tool's file. The content decides the format. */
export async function readNet(content: string | Uint8Array, options: ReadNetOptions = {}): Promise<ImportedNet> {
  return readNetText(content, checked("readNet()", options));
}

/** Solves a discrete-time Markov chain or an MDP, given the content of one file, or of PRISM's or Storm's explicit files. */
export async function solveChain(chain: Content | ExplicitFiles, given: SolveChainOptions = {}): Promise<ChainOdds> {
  const options = { ...checked("solveChain()", given), deviations: false };
  return (await analyzeSubject(await chainSubject(...chainTexts(chain), options), options)).view;
}
