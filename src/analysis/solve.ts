/** What are the odds? The one path from a game, as it is played, to its numbers. */

import { Absorption, type StepStatistics } from "../markov/absorption.js";
import { countDead } from "../markov/chain.js";
import { type Condensation, isPossible, possibleOutcomes, shortestGame } from "../markov/condensation.js";
import type { ExploreOptions } from "../markov/explore.js";
import { meanTimes } from "../markov/mean-times.js";
import type { Monitor, RunOptions } from "../markov/monitor.js";
import { ANY_ENDING, ENDLESS, intersection, only, without } from "../markov/outcome-set.js";
import { calculate } from "../markov/solve/arithmetic.js";
import { hasNoBounds } from "../markov/solve/bounded/sweep.js";
import type { SolvedBy } from "../markov/solve/methods.js";
import type { SolveOptions } from "../markov/solve/solver.js";
import { likeliestEndings } from "../markov/state-chances.js";
import { timeAsReward } from "../markov/stays.js";
import { type Enclosure, exactly, isExact } from "../math/enclosure.js";
import { infiniteQuantity, type Quantity, toQuantity } from "../math/quantity.js";
import { enclosureOf } from "../math/range.js";
import { compare, ZERO } from "../math/rational.js";
import type { Notice } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { type BestPlay, type Played, provenOptimum, type Solution } from "./best-play.js";
import { byName, type Game, namedOutcomes, targetName } from "./game.js";
import type { GameModel } from "./game-model.js";
import { StateGraph } from "./state-graph.js";
import { meanQuantity, unboundedFrom, weighedTotals } from "./totals.js";
import { excludedOutcome, exploreGiven } from "./watch.js";

export interface SolvingOptions extends SolveOptions, ExploreOptions, RunOptions {
  /** @internal False leaves out the standard deviations, which are the larger part of an exact solve. */
  deviations?: boolean;
}

export type Times<Outcome extends string = string> = Record<Outcome, { mean: Quantity } | null> & {
  all: { mean: Quantity };
};

/** What is known of every game, whatever else is asked. */
export interface Odds<Outcome extends string = string, Path = unknown> extends Partial<BestPlay> {
  name: string;
  method: SolvedBy;
  states: number;
  edges: number;
  deadStates: number;
  target: Outcome;
  /** Present if there is a player, who was given no aim and no policy. */
  choosesAtRandom?: true;
  probability: Record<Outcome | "endless", Quantity>;
  /** Given each outcome, or null if it can't happen; and of all games. */
  steps: Record<Outcome, StepStatistics | null> & { all: StepStatistics };
  /** If the game has time: that of its last firing, in the same way. */
  time?: Times<Outcome>;
  /** The mean total in a game. Null if endless games keep earning with both signs. */
  rewards: Record<string, Quantity | null>;
  /** If no outcome is named: the ten likeliest dead markings. */
  endings?: { marking: string; probability: Quantity }[];
  /** One shortest way to the target. Null if there is none, or if the game shows no paths. */
  shortest: Path | null;
  warnings: Notice[];
}

export interface Solved<Path = unknown> {
  readonly game: Played;
  readonly odds: Odds<string, Path>;
  /** For further questions about the same chain. */
  readonly absorption: Absorption;
  /** With its details, if the game keeps it. */
  readonly graph?: StateGraph;
}

/** What fractions may take where the optimum itself has only bounds. */
const SECONDS_BESIDE_BOUNDS = 0.05;

const UNRANKED_ENDINGS: Notice = {
  code: "no-endings",
  message: "The endings are not listed, since no bounds could be proven to rank them. Make one of them the target.",
};

interface Survey<Path> {
  condensation: Condensation;
  graph?: StateGraph;
  shortest: Path | null;
  /** Null if they can't be ranked. */
  endings?: { states: number[]; marking: string }[] | null;
}

/** Returns only what the solver needs, so that the model and the states can be freed before it starts. */
async function survey<Path>(
  game: Game<GameModel, Path>,
  options: SolvingOptions,
  monitor: Monitor,
): Promise<Survey<Path>> {
  const graph = await exploreGiven(game, options, monitor);
  const path = game.showPath && shortestGame(graph.chain, game.target);
  const { condensation } = graph;
  const settled = (state: number, unique: boolean): string | undefined =>
    game.timing === "delays" ? graph.model.describeSettled?.(graph.words(state), unique) : undefined;
  const keyOf = (state: number): unknown => settled(state, true) ?? state;
  const dead = game.endingsListed
    ? await likeliestEndings(condensation, game.endingsListed, keyOf, options, monitor).catch((error) => {
        // Ranking needs bounds. A chain that has none may still be solved exactly.
        if (hasNoBounds(error) && options.method !== "bounded") return null;
        throw error;
      })
    : undefined;
  const endings =
    dead === null
      ? null
      : dead?.map((states) => ({ states, marking: settled(states[0], false) ?? graph.describe(states[0]) }));
  return {
    condensation,
    graph: game.keepsGraph ? graph : undefined,
    shortest: (path && game.showPath?.(graph, path)) ?? null,
    endings,
  };
}

function undefinedReward(name: string): Notice {
  const cause = `The reward ${quoted(name)} has no mean, since games that never end keep both gaining and losing it.`;
  return {
    code: "undefined-reward",
    message: `${cause} Count gains and costs under two names, or let such games end.`,
  };
}

function optimalValue(best: Solution, { probability, steps, time, rewards }: Odds): Quantity {
  const { name, objective, bound } = best;
  if (typeof bound === "string") return infiniteQuantity(bound === "endless" ? 1 : objective.sign);
  const totals = { steps: steps.all?.mean, time: time?.all.mean };
  const earned =
    "outcomes" in objective
      ? probability[name]
      : typeof objective.total === "number"
        ? rewards[name]
        : totals[objective.total];
  return toQuantity(provenOptimum(best, enclosureOf(earned as Quantity)));
}

/** Whether all games end, and in one group of outcomes, so that their time is a plain total. */
function endsInOneWay(game: Game, condensation: Condensation): boolean {
  const ways = game.lengthGroups.filter(({ outcomes }) => isPossible(condensation, outcomes));
  return ways.length <= 1 && game.given === undefined && !isPossible(condensation, ENDLESS);
}

/** `plain` is the mean of all games, if they end in one way. */
async function timesOf(
  game: Game,
  { condensation, method }: Absorption,
  plain: Enclosure | undefined,
  options: SolvingOptions,
  monitor: Monitor,
): Promise<Times> {
  const { states } = condensation.chain;
  const excluded = excludedOutcome(game);
  const counted = excluded === undefined ? ANY_ENDING : without(ANY_ENDING, only(excluded));
  const groups = (game.lengthGroups.length > 0 ? game.lengthGroups : [{ name: "all", outcomes: counted }])
    .map(({ name, outcomes }) => ({ name, outcomes: intersection(outcomes, counted) }))
    .filter(({ outcomes }) => isPossible(condensation, outcomes));
  const sets = groups.map(({ outcomes }) => outcomes);
  const means =
    plain || groups.length === 0 || states === 1
      ? [plain ?? exactly(ZERO)]
      : await calculate(method === "bounded" ? Number.POSITIVE_INFINITY : states, options, monitor, (arithmetic) =>
          meanTimes(condensation, sets, arithmetic),
        );
  return {
    ...byName(game.lengthGroups, () => null),
    ...Object.fromEntries(groups.map(({ name }, index) => [name, { mean: toQuantity(means[index]) }])),
    all: { mean: isPossible(condensation, ENDLESS) ? infiniteQuantity() : toQuantity(means[means.length - 1]) },
  };
}

/** What the chain's solution gives, with the mean of each reward and the time. */
interface Means {
  readonly absorption: Absorption;
  readonly totals: readonly (Quantity | null)[];
  readonly time?: Times;
  readonly areExact: boolean;
}

async function meansOf(
  game: Played,
  surveyed: Survey<unknown>,
  options: SolvingOptions,
  monitor: Monitor,
): Promise<Means> {
  const { condensation, graph, endings } = surveyed;
  const { chain } = condensation;
  const mayBeUnbounded = !game.discount && isPossible(condensation, ENDLESS);
  const unbounded = chain.rewards.map((reward) =>
    mayBeUnbounded ? unboundedFrom(condensation, reward, game.endlessCostsAll)(0) : undefined,
  );
  const finite = chain.rewards.filter((_, index) => unbounded[index] === undefined);
  const excluded = excludedOutcome(game);
  const weighed =
    graph && finite.length > 0 && (game.discount || excluded !== undefined)
      ? await calculate(chain.states, options, monitor, (arithmetic) => weighedTotals(game, graph, arithmetic))
      : undefined;
  const plainTime = game.timing && endsInOneWay(game, condensation) ? [timeAsReward(chain)] : [];
  const solving = game.best?.isExact === false ? { ...options, quickSeconds: SECONDS_BESIDE_BOUNDS } : options;
  const request = {
    groups: game.lengthGroups.map(({ outcomes }) => outcomes),
    deviations: options.deviations ?? true,
    rewards: [...(weighed ? [] : finite), ...plainTime],
    excluded,
    endings: endings?.map(({ states }) => states),
  };
  const absorption = await Absorption.solve(condensation, request, solving, monitor);
  const totals = unbounded.map((total, index) =>
    total === undefined
      ? toQuantity(weighed?.[index] ?? absorption.reward(finite.indexOf(chain.rewards[index])))
      : meanQuantity(total),
  );
  const plain = plainTime.length > 0 ? absorption.reward(request.rewards.length - 1) : undefined;
  const time = game.timing && (await timesOf(game, absorption, plain, options, monitor));
  const areExact = (weighed ?? []).every(isExact) && Object.values(time ?? {}).every((own) => own?.mean.exact !== null);
  return { absorption, totals, time, areExact };
}

function chancesOf(game: Game, absorption: Absorption): Odds["probability"] {
  const named = [...namedOutcomes(game), { name: "endless", outcomes: ENDLESS }];
  return byName(named, ({ outcomes }) => toQuantity(absorption.probability(outcomes)));
}

function stepsOf({ lengthGroups }: Game, absorption: Absorption): Odds["steps"] {
  const steps = byName(lengthGroups, ({ outcomes }) => absorption.lengths(outcomes));
  if (lengthGroups.length > 0) steps.all = absorption.allLengths();
  return steps as Odds["steps"];
}

function warningsOf(game: Game, { condensation, endings }: Survey<unknown>, { totals }: Means): Notice[] {
  return [
    // What can't happen among some of the games is no fault of the game.
    ...((excludedOutcome(game) === undefined && game.warnings?.(possibleOutcomes(condensation))) || []),
    ...game.rewards.filter((_, index) => totals[index] === null).map(undefinedReward),
    ...(endings === null ? [UNRANKED_ENDINGS] : []),
  ];
}

function likeliestFirst(endings: readonly { marking: string }[], absorption: Absorption): Odds["endings"] {
  const found = endings.map(({ marking }, index) => ({ marking, chance: absorption.ending(index) }));
  found.sort((a, b) =>
    compare(a.chance.lower, b.chance.upper) > 0 ? -1 : Math.max(0, compare(b.chance.lower, a.chance.upper)),
  );
  return found.map(({ marking, chance }) => ({ marking, probability: toQuantity(chance) }));
}

/** Explores every state of a game, and solves the chain. */
export async function solve<Path>(
  game: Played<Game<GameModel, Path>>,
  options: SolvingOptions,
  monitor: Monitor,
): Promise<Solved<Path>> {
  const surveyed = await survey(game, options, monitor);
  const means = await meansOf(game, surveyed, options, monitor);
  const { condensation, graph, shortest, endings } = surveyed;
  const { absorption, totals, time, areExact } = means;
  const { chain } = condensation;
  const odds: Odds<string, Path> = {
    name: game.name,
    method: areExact ? absorption.method : "bounded",
    states: chain.states,
    edges: chain.target.length,
    deadStates: countDead(chain),
    target: targetName(game),
    probability: chancesOf(game, absorption),
    steps: stepsOf(game, absorption),
    ...(time && { time }),
    rewards: Object.fromEntries(game.rewards.map((name, index) => [name, totals[index]])),
    shortest,
    warnings: warningsOf(game, surveyed, means),
  };
  if (game.hasChoices) odds.choosesAtRandom = true;
  if (endings) odds.endings = likeliestFirst(endings, absorption);
  if (game.best) {
    const { name, direction, choices } = game.best;
    // The player doesn't know which games will count.
    const isOfAll = excludedOutcome(game) === undefined;
    const ofAll = isOfAll ? odds : (await solve({ ...game, given: undefined }, options, monitor)).odds;
    const value = optimalValue(game.best, ofAll);
    odds.warnings = ofAll.warnings;
    Object.assign(odds, { objective: { name, direction, value } }, choices?.());
    if (value.exact === null) odds.method = "bounded";
  }
  return { game, odds, absorption, graph };
}

/** Only the chances of the outcomes, for callers that solve many games or want nothing else. */
export async function absorptionOf(game: Game, options: SolvingOptions, monitor: Monitor): Promise<Absorption> {
  const { condensation } = await StateGraph.explore(game, options, monitor);
  return Absorption.solve(condensation, {}, options, monitor);
}

/** What a further analysis within the same job keeps of its options. */
export function limitsOf({
  maxStates,
  maxSeconds,
  maxMemory,
  signal,
  deadline,
  onProgress,
}: SolvingOptions): SolvingOptions {
  return { maxStates, maxSeconds, maxMemory, signal, deadline, onProgress, deviations: false };
}
