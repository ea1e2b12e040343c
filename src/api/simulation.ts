/** Simulates games that have been loaded, and gives the results in each form. */

import { type AnalysisOptions, reshaped } from "../analysis/analyze.js";
import type { PlayOptions } from "../analysis/best-play.js";
import type { PlayableGame } from "../analysis/game.js";
import type { GamePlayable } from "../analysis/game-model.js";
import { Policy, type PolicyTable, playedBy } from "../analysis/policy.js";
import type { RunLimits } from "../analysis/sampler.js";
import { Sampling } from "../analysis/sampling.js";
import type { SimulationOptions } from "../analysis/simulate.js";
import { parameterText } from "../formats/parameters.js";
import { playIn } from "../formats/policy-file.js";
import type { Attempt, Kind } from "../games/kind.js";
import { shownSimulation, simulateSubject } from "../games/subject.js";
import type { Scenario } from "../games/wumpus/scenario.js";
import type { SimulateOptions } from "../games/wumpus/subject.js";
import { baselinesOf, type Graded, gradesReport, meanScores } from "../games/wumpus/textbook/grades.js";
import type { Simulation } from "../games/wumpus/views.js";
import { DEFAULT_PROGRAM_RUNS } from "../markov/limits.js";
import { failureRecord, simulationRecord } from "../report/csv.js";
import type { Report } from "../report/sections.js";
import {
  type ShownSimulation,
  simulationReport,
  traceSections,
  verdictSection,
  withLabels,
} from "../report/simulation.js";
import { type CsvRecord, csvLabel } from "../text/csv.js";
import type { Notice } from "../text/errors.js";
import { USUAL_KIND } from "./kinds.js";
import { type Host, type Input, open } from "./load.js";

/** A game as plain data, from which another thread plays the same runs. */
export interface PlaySetup {
  readonly input: Input;
  readonly options: AnalysisOptions & Pick<PlayOptions, "seats"> & RunLimits;
  readonly policy?: PolicyTable;
}

export async function playableFrom({ input, options, policy }: PlaySetup, host: Host): Promise<GamePlayable> {
  const game = (await open(input, options, host)).subject.game as PlayableGame;
  const bound = playedBy(game, policy && Policy.fromTable(policy), (await playIn({ seats: options.seats })).seats);
  return new Sampling(reshaped(bound, options), options).playable;
}

export type { Attempt };

export interface AttemptOptions extends SimulateOptions, SimulationOptions {
  /** Whether scores are the point, so that one game in each world is enough where there is no chance. */
  isGrading?: boolean;
  wantsBaselines?: boolean;
}

export async function simulateAttempt(
  attempt: Attempt & { input: Input },
  options: AttemptOptions,
  host: Host,
): Promise<void> {
  const { input } = attempt;
  const { contestant, isGrading, wantsBaselines, policy, agent } = { ...options, ...input.options };
  if (input.kind === USUAL_KIND) {
    const world = input.data as Scenario;
    attempt.agent =
      contestant?.name ?? (typeof agent === "object" ? agent.name : (agent ?? (policy ? "policy" : world.agent)));
    if (isGrading || wantsBaselines) attempt.baselines = await baselinesOf(world, options);
  }
  // The textbook's rules have no chance in them, and an agent that has some is graded by its exact score.
  const runs = options.runs ?? (isGrading && attempt.baselines ? 1 : contestant && DEFAULT_PROGRAM_RUNS);
  const { subject, origin, warnings } = await open(input, options, host);
  const { sampled, estimates } = await simulateSubject(subject, { ...options, runs, check: true });
  attempt.shown = shownSimulation(subject, origin, { sampled, estimates });
  attempt.estimates = estimates;
  attempt.warnings = [...warnings, ...estimates.warnings];
  attempt.agent = (estimates as Simulation).agent;
}

export function attemptJson({ input, estimates, warnings, baselines }: Attempt): object {
  return Object.assign({ name: undefined }, input?.origin, estimates, { warnings, baselines });
}

export function attemptRecord(attempt: Attempt, kind: Kind, options: object): CsvRecord {
  const { place, shown, warnings = [] } = attempt;
  const identity = { source: csvLabel(place.source ?? ""), parameters: csvLabel(parameterText(place.parameters)) };
  // A forfeit is why a student has the score, so it stands where an error would.
  const error = attempt.error ?? warnings.find(({ code }) => code.startsWith("agent-"));
  const record = shown
    ? simulationRecord(shown.sampled, identity, warnings, error)
    : failureRecord(identity, error as Notice);
  return kind.simulationColumns?.(record, attempt, options) ?? record;
}

function graded(attempts: readonly Attempt[]): Graded[] {
  return attempts.flatMap(({ input, agent = "", baselines, estimates, error }) =>
    baselines ? { world: input?.data as Scenario, agent, baselines, simulation: estimates as Simulation, error } : [],
  );
}

function verdictOn(
  simulations: readonly ShownSimulation[],
  onlyFailures: boolean,
): ReturnType<typeof verdictSection> | undefined {
  const named = simulations.length > 0 ? withLabels(simulations) : [];
  const judged = named.filter(({ sampled }) => !onlyFailures || sampled.consistent === false);
  return judged.length > 0 ? verdictSection(judged) : undefined;
}

/** A table of scores for the games that were graded, and a report for each other kind of game. */
export function attemptReports(attempts: readonly Attempt[]): Report[] {
  const shownOf = (some: readonly Attempt[]): ShownSimulation[] => some.flatMap(({ shown }) => shown ?? []);
  const others = attempts.filter(({ baselines, shown }) => shown && !baselines);
  const kinds = [...new Set(others.map(({ input }) => input?.kind))];
  const reports = kinds.map((kind) => simulationReport(shownOf(others.filter(({ input }) => input?.kind === kind))));
  const scored = shownOf(attempts.filter(({ baselines }) => baselines));
  const traces = scored.length > 0 ? withLabels(scored).flatMap(traceSections) : [];
  return graded(attempts).length > 0
    ? [gradesReport(graded(attempts), traces, verdictOn(scored, true)), ...reports]
    : reports;
}

/** For where standard output has no room for a report. Of many games, only those that fail are worth a word. */
export function attemptVerdicts(attempts: readonly Attempt[], onlyFailures: boolean): string[] {
  const scores = graded(attempts).length > 0 ? [meanScores(graded(attempts))] : [];
  return [
    ...scores,
    ...(verdictOn(
      attempts.flatMap(({ shown }) => shown ?? []),
      onlyFailures,
    )?.paragraphs ?? []),
  ];
}
