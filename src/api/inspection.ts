/** What can be asked of an open game besides its odds: its state space, its graph, and a verdict on others' results. */

import type { ScoredGame } from "../analysis/game.js";
import { type GraphSource, graphOf } from "../analysis/graph.js";
import { type Verification, type VerificationOptions, verifyGame } from "../analysis/verify.js";
import { type FileText, graphFiles, refusePlay } from "../formats/graph/dump.js";
import type { WriteOptions } from "../formats/graph/elements.js";
import type { GraphFormat } from "../formats/graph/formats.js";
import { playing, type Subject } from "../games/subject.js";
import type { Observations } from "../markov/estimates/observations.js";
import type { ExploreOptions } from "../markov/explore.js";
import type { Monitor, RunOptions } from "../markov/monitor.js";
import type { SweepOptions } from "../markov/solve/bounded/sweep.js";
import type { NetModel } from "../nets/net-model.js";
import { type SpaceReport, stateSpaceOf } from "../nets/space-report.js";
import { fix, option } from "../text/advice.js";
import { InputError } from "../text/errors.js";

export { inChunks, refusePlay } from "../formats/graph/dump.js";
export type { Results } from "../formats/results/index.js";

export interface GraphSettings extends WriteOptions, ExploreOptions, SweepOptions, RunOptions {
  /** Draws the net itself, as "dot" or "svg", and not its graph. */
  net?: boolean;
}

export function spaceOfSubject({ game }: Subject, options: ExploreOptions & RunOptions): Promise<SpaceReport> {
  return stateSpaceOf(game as ScoredGame<NetModel>, options);
}

export function verifySubject(
  subject: Subject,
  rows: readonly Observations[],
  options: VerificationOptions,
): Promise<Verification[]> {
  return verifyGame(subject.game as ScoredGame, rows, playing(subject, options));
}

export function graphOfSubject(subject: Subject, options: GraphSettings, monitor: Monitor): Promise<GraphSource> {
  return graphOf(subject.game, playing(subject, options), monitor);
}

/** The files of a format: one, or PRISM's four. */
export async function dumpSubject(
  subject: Subject,
  format: GraphFormat,
  options: GraphSettings,
  monitor: Monitor,
): Promise<FileText[]> {
  if (!options.net) return graphFiles(await graphOfSubject(subject, options, monitor), format, options);
  refusePlay(subject.play);
  if (subject.drawNet && (format === "dot" || format === "svg")) return [[await subject.drawNet(format, options.bare)]];
  const fixes = ["choose dot or svg", fix`leave out ${option("net")}`];
  throw new InputError("usage", { reason: `The net can't be drawn as ${format}.`, fixes });
}
