/** How well can it be played? The one route from a game and an aim or a policy to the game as it is then played. */

import { possibleOutcomes } from "../markov/condensation.js";
import type { Objective, Optimum } from "../markov/decision/objective.js";
import { optimizeAgainst } from "../markov/decision/opponent.js";
import { optimize } from "../markov/decision/optimize.js";
import type { Mask } from "../markov/decision/reachability.js";
import { discountedProcess } from "../markov/discount.js";
import type { ExploreOptions } from "../markov/explore.js";
import type { Monitor } from "../markov/monitor.js";
import { ANY_ENDING, intersection, type OutcomeSet, union } from "../markov/outcome-set.js";
import { spaceUnder } from "../markov/policy-space.js";
import type { Process } from "../markov/process.js";
import type { SolveOptions } from "../markov/solve/solver.js";
import { asProbability, type Enclosure, exactly } from "../math/enclosure.js";
import type { Quantity } from "../math/quantity.js";
import { compare, type Rational } from "../math/rational.js";
import { fix, option } from "../text/advice.js";
import { InputError, type Notice } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";
import { countedTotals, type Game, namedOutcomes, type PlayableGame, type PlayableSettings } from "./game.js";
import { InformedPlay } from "./informed-play.js";
import type { Seats } from "./policy.js";
import { deciding, Policy, type PolicyRow } from "./policy.js";
import { type Assumed, fixedSeats, sidesOf } from "./seats.js";
import { StateGraph } from "./state-graph.js";

/** How a player who has choices makes them. With none of these, they are made at random. */
export interface PlayOptions {
  /** An outcome, for its probability; a reward; "steps"; or "time". */
  maximize?: string;
  minimize?: string;
  /** One that was found before, or the content of its file. */
  policy?: Policy | string | Uint8Array;
  /** With an aim: the seat that pursues it, or the seats of a team. All others oppose it. */
  as?: string | readonly string[];
  /** Seats that play at random, or by a policy of their own, and so don't oppose. */
  seats?: Readonly<Record<string, "random" | Policy | string | Uint8Array>>;
}

/** The same, with any policy read. */
export interface Play extends Omit<PlayOptions, "policy" | "seats"> {
  policy?: Policy;
  seats?: Seats;
}

export interface Aim {
  name: string;
  direction: "max" | "min";
}

/** What a result gains with `maximize` or `minimize`. Its other figures are those of the policy. */
export interface BestPlay {
  objective: Aim & { value: Quantity };
  assumed: Assumed;
  /** The first choices that the policy meets, and the first time that it makes each other choice. */
  firstChoices: PolicyRow[];
  /** Null if the optimum is infinite. */
  policy: Policy | null;
}

/** A best way of playing for an aim, with the proof that none does better. */
export interface Solution extends Aim, Optimum {
  readonly objective: Objective;
  /** Of all choices. */
  readonly graph: StateGraph;
  readonly process: Process;
  /** The states in which an opponent chooses, if there is one. */
  readonly opposes?: Mask;
  /** If its optimizer finds them, all the choices that are as good as the policy's. Best play picks among them at random. */
  readonly ties?: { readonly kept: Mask };
  /** Left out if the game shows its best choices in a way of its own. */
  readonly choices?: () => Omit<BestPlay, "objective">;
}

/** A game, which may be played in a best way. */
export type Played<Plain extends Game = Game> = Plain & { readonly best?: Solution };

interface Problem {
  /** The game's graph with its choices, if the caller has it. */
  explored?: StateGraph;
  opposes?: Mask;
  /** In place of the usual one, for a game that breaks ties in its own way. A discount has stopped the process. */
  optimizer?(process: Process): Promise<Optimum & Pick<Solution, "ties">>;
}

const FIRST_CHOICES = 5;
const MOST_CHOICES = 10;
/** How far to look for other choices, in states that have any. */
const CHOICES_SEARCHED = 500;

export function aimOf({ maximize, minimize, policy, as }: PlayOptions): Aim | undefined {
  if (as != null && (maximize ?? minimize) == null) {
    const fixes = [fix`add ${option("maximize")} or ${option("minimize")}`, fix`leave out ${option("as")}`];
    throw new InputError("bad-option", { reason: "A seat is named, but no aim for it.", fixes });
  }
  if ([maximize, minimize, policy].filter((given) => given != null).length > 1) {
    const fixes = [fix`give just one of ${option("maximize")}, ${option("minimize")} and ${option("policy")}`];
    throw new InputError("bad-option", { reason: "A player has one aim, or one policy.", fixes });
  }
  if (maximize != null) return { name: maximize, direction: "max" };
  return minimize == null ? undefined : { name: minimize, direction: "min" };
}

export function objectiveOf(game: Game, { name, direction }: Aim): Objective {
  const sign = direction === "max" ? 1 : -1;
  const sets = namedOutcomes(game);
  const counted = countedTotals(game);
  const meanings = [
    ...sets.filter((set) => set.name === name).map(({ outcomes }): Objective => ({ sign, outcomes })),
    ...(game.rewards.includes(name)
      ? [{ sign, total: game.rewards.indexOf(name), endlessIsInfinite: game.endlessCostsAll === true } as const]
      : []),
    ...counted.filter((total) => total === name).map((total): Objective => ({ sign, total, endlessIsInfinite: true })),
  ];
  if (meanings.length === 1) return meanings[0];
  const known = [...sets.map((set) => set.name), ...game.rewards, ...counted];
  const fix = meanings.length > 1 ? "It has two meanings here. Rename the outcome." : suggestion(String(name), known);
  throw new InputError("unknown-objective", `The player can't aim at ${shown(name)}. ${fix}`);
}

export async function solveGame(
  game: Game,
  aim: Aim,
  options: SolveOptions & ExploreOptions,
  monitor: Monitor,
  { explored, opposes, optimizer }: Problem = {},
): Promise<Solution> {
  const objective = objectiveOf(game, aim);
  const graph = explored ?? (await StateGraph.explore(game, options, monitor, { keepsChoices: true }));
  const process = graph.process as Process;
  const discount = "total" in objective && typeof objective.total === "number" ? graph.discountOf(game) : undefined;
  const stopped = discount ? discountedProcess(process, discount) : { ...process, components: graph.condensation };
  const optimum = await (optimizer?.(stopped) ??
    (opposes
      ? optimizeAgainst(stopped, objective, opposes, options, monitor)
      : optimize(stopped, objective, options, monitor)));
  if (optimum) return { ...aim, ...optimum, objective, graph, process, opposes };
  if (opposes) {
    const reason = `The seats can keep the game from ending, so ${quoted(aim.name)} has no value against an opponent.`;
    throw new InputError("no-ending-policy", {
      reason,
      fixes: [fix`aim at a reward with ${option("discount", 0.99)}`, "aim at an outcome"],
    });
  }
  const cause = `No policy surely ends the game, and ${quoted(aim.name)} is optimized over those that do.`;
  throw new InputError(
    "no-ending-policy",
    `${cause} Give the game an ending that the player can always reach, or aim at an outcome.`,
  );
}

function choiceCount({ choiceStart }: Process, state: number): number {
  return choiceStart[state + 1] - choiceStart[state];
}

/** Whether best play makes a choice of the process. */
export function takes({ policy, ties }: Solution, state: number, choice: number): boolean {
  return ties ? ties.kept[choice] === 1 : policy[state] === choice;
}

/** The index, among a state's choices, of the policy's. */
export function pickIn({ process, policy }: Solution, state: number): number {
  return Math.max(0, policy[state] - process.choiceStart[state]);
}

function rowOf(solution: Solution, state: number): PolicyRow {
  return { state: solution.graph.identify(state), choice: solution.graph.choiceNames(state)[pickIn(solution, state)] };
}

/** The states in which best play can have to move, breadth first. */
export function* statesReached(solution: Solution): Generator<number> {
  const { choiceStart, rows } = solution.process;
  // Iterating a Set also visits what is added meanwhile.
  const reached = new Set([0]);
  for (const state of reached) {
    let moves = false;
    for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
      if (!takes(solution, state, choice)) continue;
      moves = true;
      for (let edge = rows.rowStart[choice]; edge < rows.rowStart[choice + 1]; edge++) reached.add(rows.target[edge]);
    }
    if (moves) yield state;
  }
}

/** A row for each of the states with two or more choices. Null if the optimum is infinite. */
function policyOf(solution: Solution, states: () => Iterable<number>): Policy | null {
  const { process, bound, decided } = solution;
  if (typeof bound === "string") return null;
  const hasRow = (state: number): boolean => choiceCount(process, state) > 1 && decided[state] === 1;
  return new Policy(() => [...states()].filter(hasRow).map((state) => rowOf(solution, state)));
}

export function noPolicyError({ name }: Aim): InputError {
  return new InputError(
    "no-policy",
    `The optimum of ${quoted(name)} is infinite, so there is no best policy. Aim at something else.`,
  );
}

function firstChoices(solution: Solution): PolicyRow[] {
  const rows: PolicyRow[] = [];
  let searched = 0;
  for (const state of statesReached(solution)) {
    if (choiceCount(solution.process, state) < 2) continue;
    const row = rowOf(solution, state);
    if (rows.length < FIRST_CHOICES || rows.every((earlier) => earlier.choice !== row.choice)) rows.push(row);
    if (rows.length === MOST_CHOICES || ++searched === CHOICES_SEARCHED) break;
  }
  return rows;
}

/** A finite optimum, from its proof and from what the best play earns by a solve of its own. The two must fit. */
export function provenOptimum(
  { objective, bound: proven, reached, secured, isExact }: Solution,
  { lower, upper }: Enclosure,
): Enclosure {
  const bound = proven as Rational;
  const [worst, best] = objective.sign > 0 ? [lower, upper] : [upper, lower];
  if (objective.sign * compare(worst, bound) > 0 || (isExact && objective.sign * compare(best, bound) < 0)) {
    throw new Error("The policy does not earn the optimum that was proven.");
  }
  // What the policy earns against one strategy says nothing of others.
  if (secured && objective.sign * compare(best, secured) < 0)
    throw new Error("The policy does not earn what it was proven to secure.");
  const least = secured ?? (reached && objective.sign * compare(reached, worst) > 0 ? reached : worst);
  if (isExact || compare(least, bound) === 0) return exactly(bound);
  const between = objective.sign > 0 ? { lower: least, upper: bound } : { lower: bound, upper: least };
  return "outcomes" in objective ? asProbability(between) : between;
}

function playWarnings({ name, process, bound }: Solution): Notice[] {
  if (!process.choiceStart.some((_, state) => state < process.states && choiceCount(process, state) > 1)) {
    return [{ code: "no-choices", message: "The player never has a choice, so there is only one way to play." }];
  }
  if (bound !== "unbounded") return [];
  const message = `A loop moves ${quoted(name)} as far as one likes before the game is ended. The other figures are those of the quickest way to end it.`;
  return [{ code: "unbounded", message }];
}

/** A game's choices, with those of an aim solved for. */
export interface SolvedPlay {
  readonly solution: Solution;
  readonly assumed: Assumed;
  /** If the game has hidden places. The solution is then of its beliefs. */
  readonly informed?: InformedPlay;
}

/** The game's fixed seats must already be bound. `explored` is its graph with its choices, if the caller has it. */
export async function solvePlay(
  game: Game,
  aim: Aim,
  options: SolveOptions & ExploreOptions & Play,
  monitor: Monitor,
  explored?: StateGraph,
): Promise<SolvedPlay> {
  objectiveOf(game, aim);
  const graph = explored ?? (await StateGraph.explore(game, options, monitor, { keepsChoices: true }));
  const { assumed, opposes } = sidesOf(
    graph.seating,
    [options.as ?? []].flat(),
    fixedSeats(options.seats),
    game.hidden,
  );
  const informed = game.hidden && (await InformedPlay.of(game, graph, options, monitor));
  return {
    solution: await solveGame(game, aim, options, monitor, { explored: informed?.graph ?? graph, opposes }),
    assumed,
    informed,
  };
}

/** The game under a best policy for an aim. */
export async function playedBest<Plain extends Game & Partial<PlayableGame>>(
  game: Plain,
  aim: Aim,
  options: SolveOptions & ExploreOptions & Play,
  monitor: Monitor,
): Promise<Played<Plain> & { policy: Policy | null }> {
  const { solution, assumed, informed } = await solvePlay(game, aim, options, monitor);
  const { graph } = solution;
  // A person who follows the policy never comes to the other beliefs.
  const policy = policyOf(solution, () => (informed ? statesReached(solution) : solution.process.outcome.keys()));
  const decided = informed?.playedBy(game, (belief) => pickIn(solution, belief));
  return {
    ...(decided ?? game),
    hasChoices: false,
    policy,
    best: { ...solution, choices: () => ({ assumed, firstChoices: policy ? firstChoices(solution) : [], policy }) },
    createModel: () =>
      decided?.createModel() ?? {
        ...deciding(graph.model, (words) => pickIn(solution, graph.numberOf(words))),
        seatIn: undefined,
        explored: () => spaceUnder(solution.process, solution.policy, graph.states),
      },
    createPlayable(settings?: PlayableSettings) {
      if (!policy) throw noPolicyError(aim);
      return (decided ?? game).createPlayable?.({ ...settings, choose: policy.choose });
    },
    // That the policy avoids an outcome is no fault of the game.
    warnings: (possible: OutcomeSet) => [
      ...(game.warnings?.(intersection(possibleOutcomes(graph.condensation), union(possible, ANY_ENDING))) ?? []),
      ...playWarnings(solution),
    ],
  };
}
