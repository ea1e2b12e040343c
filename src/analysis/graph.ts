/** What does its graph look like? The writers in `formats/` turn a view into a file. */

import type { Chain } from "../markov/chain.js";
import { condense } from "../markov/condensation.js";
import type { ExploreOptions } from "../markov/explore.js";
import { GOES_ON } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import { ANY_ENDING, type NamedOutcomes } from "../markov/outcome-set.js";
import { chainUnder, NO_CHOICE, type Process } from "../markov/process.js";
import { hasNoBounds, type SweepOptions } from "../markov/solve/bounded/sweep.js";
import { chancesFromEachState, type StateChances } from "../markov/state-chances.js";
import { stayIn } from "../markov/stays.js";
import { type Rational, toRational, ZERO } from "../math/rational.js";
import { LimitError } from "../text/errors.js";
import { seated } from "./analyze.js";
import { type Aim, aimOf, noPolicyError, objectiveOf, type Play, type SolvedPlay, solvePlay } from "./best-play.js";
import { type Game, namedOutcomes, type StateLayout, targetName } from "./game.js";
import { ALONE, type Seating } from "./seating.js";
import { fixedSeats, sidesOf, withoutSeats } from "./seats.js";
import { StateGraph } from "./state-graph.js";

/** How the edges of a graph fall into a player's choices. */
export interface Choices {
  /** Its rows divide up the edges of the view's chain. */
  readonly process: Process;
  /** The names of the rows' rewards. */
  readonly rewards: readonly string[];
  /** Without the seats that play in a fixed way. */
  readonly seating: Seating;
  /** The places that the states show, though the player doesn't see them. */
  readonly hidden?: readonly string[];
  /** Of a state's choices, in their order. None if nobody chooses there. */
  names(state: number): readonly string[];
}

/** How time passes in the states of a graph. */
export interface Times {
  /** Whether a stay is the mean of an exponential wait. Otherwise it is the wait itself. */
  readonly hasRates: boolean;
  /** 0 if the state is left at once, or dead. */
  stay(state: number): Rational;
}

/** One best policy for an aim. */
export interface BestChoices extends Aim {
  /** For each state a row of the process, or NO_CHOICE if it is dead. */
  readonly policy: Int32Array;
  /** As `policy`, but NO_CHOICE also where no best play can get to. */
  rowAt(state: number): number;
}

/** A reachability graph, for formats that show no chances. Text is made on demand, so that a large one can stream. */
export interface UnsolvedView extends StateLayout {
  /** The user's text, which a writer must escape. So is all other text here. */
  readonly name: string;
  /** Nodes are its states, by number. A node's outcome is `chain.outcomes[chain.outcome[state]]`, if it is dead. */
  readonly chain: Chain;
  marking(state: number): string;
  /** The transition of each of a state's edges, in the chain's order. */
  transitions(state: number): readonly string[];
  /** Named sets of dead states, for model checkers, besides "init". */
  readonly labels: readonly NamedOutcomes[];
  /** The name of the outcome that the chances are of. */
  readonly target: string;
  readonly time?: Times;
  /** If a player has any. An edge's weight then counts within its choice. */
  readonly choices?: Choices;
  readonly best?: BestChoices;
}

export interface GraphView extends UnsolvedView {
  /** The chance of the target from each state, under any best policy that the view has. */
  readonly chances: StateChances;
}

/** A view that is solved on request, since that takes more memory than all the rest. */
export interface GraphSource extends UnsolvedView {
  /** Whether the caller named an aim. Otherwise a player is after the target. */
  readonly hasAim: boolean;
  /** Undefined without choices. */
  optimize(): Promise<BestChoices | undefined>;
  solve(best?: BestChoices): Promise<StateChances>;
}

export async function optimized(source: GraphSource): Promise<UnsolvedView> {
  return { ...source, best: await source.optimize() };
}

export async function solved(source: GraphSource): Promise<GraphView> {
  const view = await optimized(source);
  return { ...view, chances: await source.solve(view.best) };
}

/** The seats that have choices, if there are several. */
export function severalSeats({ choices }: UnsolvedView): Required<Seating> | undefined {
  const { names = [], seatAt } = choices?.seating ?? {};
  return names.length > 1 && seatAt ? { names, seatAt } : undefined;
}

/** A graph has no choice of method, so the way round a lack of bounds is another format. */
function advising(fix: string): (error: unknown) => never {
  return (error) => {
    throw hasNoBounds(error) ? new LimitError(error.code, { reason: error.reason, fixes: [fix] }) : error;
  };
}

/** With a policy, it is the graph of the chain that is left. With an aim and hidden places, it is that of the beliefs. */
export async function graphOf(
  game: Game,
  options: ExploreOptions & SweepOptions & Play,
  monitor: Monitor,
): Promise<GraphSource> {
  const given = aimOf(options);
  // A misspelled aim is refused also by the formats that never optimize.
  if (given) objectiveOf(game, given);
  const played = await seated(game, options, monitor);
  const markings = await StateGraph.explore(played, options, monitor, { keepsChoices: played.hasChoices });
  const { seating } = markings;
  // Without an aim, nobody is known to play best among several seats, or unseeing.
  const mayPlayBest = given !== undefined || (seating.names.length < 2 && !played.hidden && !options.seats);
  const aim: Aim = given ?? { name: targetName(game), direction: "max" };
  const solve = (): Promise<SolvedPlay> =>
    solvePlay(played, aim, options, monitor, markings).catch(
      advising("write it as prism or drn, which mark no best choices"),
    );
  const ofBeliefs = given && played.hidden && (await solve());
  const graph = ofBeliefs?.solution.graph ?? markings;
  const { chain, process } = graph;
  if (given && !ofBeliefs) sidesOf(seating, [options.as ?? []].flat(), fixedSeats(options.seats));
  return {
    name: game.name,
    chain,
    marking: (state) => graph.describe(state),
    transitions: (state) => graph.stepNames(state),
    labels: [...namedOutcomes(game), { name: "done", outcomes: ANY_ENDING }],
    target: targetName(game),
    time: game.timing && {
      hasRates: game.timing === "rates",
      stay: (state) => (chain.outcome[state] === GOES_ON ? toRational(stayIn(chain, state)) : ZERO),
    },
    choices: process && {
      process,
      rewards: game.rewards,
      names: (state) => graph.choiceNames(state),
      seating: ofBeliefs ? ALONE : withoutSeats(seating, options.seats),
      hidden: ofBeliefs ? undefined : played.hidden,
    },
    ...(ofBeliefs ? {} : played.layOut?.(graph)),
    hasAim: given !== undefined,
    async optimize() {
      if (!process || !mayPlayBest) return undefined;
      const { bound, policy, decided } = (ofBeliefs ?? (await solve())).solution;
      if (typeof bound === "string") throw noPolicyError(aim);
      return { ...aim, policy, rowAt: (state) => (decided[state] ? policy[state] : NO_CHOICE) };
    },
    solve(best) {
      const condensation =
        process && best
          ? condense(chainUnder(process, best.policy, (state) => chain.outcome[state]))
          : graph.condensation;
      return chancesFromEachState(condensation, game.target, options, monitor).catch(
        advising("write it as csv, prism or drn, which show no chances"),
      );
    },
  };
}
