/** What questions need to know of a game. Every kind of game is an adapter to these interfaces. */

import { integers } from "../markov/arrays.js";
import type { Chain } from "../markov/chain.js";
import { type Condensation, condense } from "../markov/condensation.js";
import type { Discount } from "../markov/discount.js";
import type { Scoring } from "../markov/estimates/observations.js";
import type { EdgeDetails, SearchSettings } from "../markov/explore.js";
import { type ExploreOptions, explore, type StateSpace, type States } from "../markov/explore.js";
import type { Trail } from "../markov/growth.js";
import { type Model, NO_SINK, type Playable, type StepSink } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import { type NamedOutcomes, type OutcomeSet, only, outcomesIn } from "../markov/outcome-set.js";
import type { Process } from "../markov/process.js";
import type { Random } from "../math/random.js";
import type { Amount, Rational } from "../math/rational.js";
import type { Advice } from "../text/advice.js";
import type { Notice } from "../text/errors.js";
import type { Measures } from "./expression.js";

/** The one state that a model is looking at, or that a playable is in. */
export interface Position {
  /** What expressions can name. */
  readonly measures: Measures;
  /** The index of its outcome, or GOES_ON. */
  ending(): number;
}

/** A condition that ends a game, for any position. */
export type StopTest = (position: Position) => () => unknown;

/** What a model that may have infinitely many states can tell of that. */
export interface ModelGrowth {
  /** For a model that has the same states and steps, but may also end on the `stops`. */
  proof?(trails: Iterable<Trail>, effort: number, stops: readonly StopTest[]): Advice | undefined;
  /** For any model that is built on it. */
  trend(trails: Iterable<Trail>, explored: GameModel): string | undefined;
}

/** A model whose states can also be measured, and put in words. */
export interface GameModel extends Model, Position {
  readonly growth?: ModelGrowth;
  /** Makes a state the position, until the model is next given one. False for a state before the game's start. */
  look(state: Int32Array, length: number): boolean;
  /** If it is known already: what exploring would find, without choices or details. */
  explored?(): StateSpace;
  stepName(label: number): string;
  describe(state: Int32Array): string;
  /** As `describe`, but the same in every job and different for every state. Left out if `describe` is. */
  identify?(state: Int32Array): string;
  /** With delays: as `describe`, or if `unique` as `identify`, once all that still waits in a dead state is ready. */
  describeSettled?(state: Int32Array, unique: boolean): string;
  /** A name for each of a state's choices, in their order and all different. None if nobody chooses there. */
  choiceNames?(state: Int32Array): string[];
  /** Whose choice it is, if anybody's. Left out if the game has only the one unnamed seat. */
  seatIn?(state: Int32Array, length: number): string | undefined;
  /** The same for the state that was last expanded, if that is quicker. */
  latestSeat?(): string | undefined;
  /** If the game has hidden places: what the player sees of a state, and each choice with all that tells it from any other. */
  observe?(state: Int32Array): { view: string; choices: string[] };
  /** The values that make a state's step with this index what it is. */
  bindingOf?(state: Int32Array, step: number): Step["binding"];
  /** All the bindings that the step stands for, each as terms such as "n=1". */
  bindingTerms?(state: Int32Array, step: number): string[][];
  /** One of the ways in which that step comes about, picked by its chance. */
  drawOf?(state: Int32Array, step: number, random: Random): Draw;
  /** The tokens of each place that has any, hidden or not. */
  placesIn?(state: Int32Array): Record<string, string>;
}

export interface GamePlayable extends Playable, Position {
  /** If it is traced: what the latest step was, in the game's own terms. */
  latest?(): unknown;
  /** The label that a model would give the latest step. */
  latestLabel?(): number;
  /** If `earned` is discounted: the plain totals. */
  readonly undiscounted?: Float64Array;
  /** After `finish`: what each of the game's collectors found in the run, or NaN if it saw nothing. */
  readonly collected?: Float64Array;
}

/** A step of a way through a game. */
export interface Step {
  transition: string;
  /** The values of its variables, the drawn ones too. */
  binding: Record<string, unknown>;
}

export interface Draw extends Pick<Step, "binding"> {
  /** The part of the binding that was drawn. */
  drawn: Step["binding"];
  earned: [reward: string, amount: Amount][];
}

/** The seat of a game that names none. */
export const ONLY_SEAT = "player";

/**
 * Picks one of two or more choices, by index, given what `identify` and `choiceNames` say of the state. Undefined leaves
 * it to chance.
 */
export type Chooser = (state: string, choices: readonly string[], seat?: string) => number | undefined;

export interface PlayableSettings {
  /** Without it, a player picks at random. */
  readonly choose?: Chooser;
  /** Asks for `latest`, in the games of this seed. */
  readonly traceSeed?: number;
}

/** `Path` is how the game shows a way from the start to an ending. */
export interface Game<Kind extends GameModel = GameModel, Path = unknown> {
  readonly name: string;
  readonly outcomes: readonly string[];
  readonly rewards: readonly string[];
  /** The outcome that the player is after, as a set of one. */
  readonly target: OutcomeSet;
  /** Sets of several outcomes that have a name and a probability of their own. */
  readonly unions?: readonly NamedOutcomes[];
  /** Disjoint sets that cover all outcomes, whose lengths are told apart. Empty if steps are not counted. */
  readonly lengthGroups: readonly NamedOutcomes[];
  /** The outcomes that matter where space or time is short. By default all. */
  readonly mainOutcomes?: readonly NamedOutcomes[];
  /** The outcome of a game that merely stops, and so gives way to any other. */
  readonly defaultOutcome?: string;
  /** How time passes, if it does: in exponential waits, or in waits of known lengths. One with both has no model. */
  readonly timing?: "rates" | "delays";
  /** Whether a player may have choices. */
  readonly hasChoices?: boolean;
  /** The places that the player doesn't see. */
  readonly hidden?: readonly string[];
  /** Whether every reward is infinite once a game may never end, as model checkers have it. */
  readonly endlessCostsAll?: boolean;
  /** Only the games in which this condition holds at some time count. */
  readonly given?: string;
  /** What step k earns, from 0, counts this to the power k. It is below 1. */
  readonly discount?: Rational;
  /** Whether its states are needed after it is solved. Otherwise they are freed first. */
  readonly keepsGraph?: boolean;
  /** How many of the likeliest dead states an analysis lists. None by default. */
  readonly endingsListed?: number;
  /** Where exploring stops, unless the caller says otherwise. */
  readonly maxStates?: number;
  /** A new one for each job, so that it can be freed before solving, and numbering owes nothing to earlier jobs. */
  createModel(): Kind;
  /** For a game whose states exist whether or not they are reached: the choices in one, by its name, if it is one. */
  choicesAt?(state: string): string[] | undefined;
  /** What to say when there are more states than `limit`. */
  tooLarge?(limit: string): Advice;
  showPath?(graph: StateGraph, states: readonly number[]): Path;
  /** How a drawing places and captions the states. */
  layOut?(graph: StateGraph<Kind>): StateLayout;
  /** What its designer probably did not intend, given the outcomes that can happen. */
  warnings?(possible: OutcomeSet): Notice[];
}

/** A game that can also be played without exploring it. */
export interface PlayableGame<Kind extends GameModel = GameModel, Path = unknown> extends Game<Kind, Path> {
  /** Where a run is cut off, unless the caller says otherwise. */
  readonly maxSteps: number;
  /** The option by which the caller does, if it is not `maxSteps`. */
  readonly limitOption?: string;
  /** How many firings take as long as making it again on another thread. Left out if no other thread can. */
  readonly setupCost?: number;
  /** How its simulations, ours or anybody's, are tested. Left out if they are not. */
  readonly scoring?: Scoring;
  /** The names of the figures that it collects in a run, of its own accord. */
  readonly collectors?: readonly string[];
  /** The names of the conditions on which it cuts off a run, of its own accord. Its model knows nothing of them. */
  readonly breakpoints?: readonly string[];
  /** What a simulation should say of it. */
  readonly runWarnings?: readonly Notice[];
  createPlayable(settings?: PlayableSettings): GamePlayable;
}

export interface ScoredGame<Kind extends GameModel = GameModel, Path = unknown> extends PlayableGame<Kind, Path> {
  readonly scoring: Scoring;
}

/** A model like another, but for some changes. */
export function modelLike(model: GameModel, changes: Partial<GameModel>): GameModel {
  return {
    outcomes: model.outcomes,
    rewards: model.rewards,
    initial: model.initial,
    memory: model.memory,
    // A change may cut any loop short, so no proof carries over unasked.
    growth: model.growth && { trend: model.growth.trend },
    measures: model.measures,
    ending: () => model.ending(),
    look: (state, length) => model.look(state, length),
    expand: (state, length, sink) => model.expand(state, length, sink),
    stay: model.stay?.bind(model),
    stepName: (label) => model.stepName(label),
    describe: (state) => model.describe(state),
    identify: (state) => identify(model, state),
    describeSettled: model.describeSettled?.bind(model),
    choiceNames: (state) => model.choiceNames?.(state) ?? [],
    seatIn: model.seatIn?.bind(model),
    observe: model.observe?.bind(model),
    bindingOf: (state, step) => model.bindingOf?.(state, step) ?? {},
    bindingTerms: model.bindingTerms?.bind(model),
    drawOf: model.drawOf?.bind(model),
    placesIn: model.placesIn?.bind(model),
    ...changes,
  };
}

/** The same for a playable. */
export function playableLike(playable: GamePlayable, changes: Partial<GamePlayable>): GamePlayable {
  const { earned, undiscounted, collected, clock, runsPerStream, stepCost, measures } = playable;
  return {
    ...{ earned, undiscounted, collected, clock, runsPerStream, stepCost, measures },
    ending: () => playable.ending(),
    restart: (seed, run) => playable.restart(seed, run),
    step: (random) => playable.step(random),
    finish: playable.finish?.bind(playable),
    prepare: playable.prepare?.bind(playable),
    latest: playable.latest?.bind(playable),
    latestLabel: playable.latestLabel?.bind(playable),
    ...changes,
  };
}

export function eachOutcome(outcomes: readonly string[]): NamedOutcomes[] {
  return outcomes.map((name, index) => ({ name, outcomes: only(index) }));
}

export function mainOutcomesOf({ mainOutcomes, outcomes }: Game): readonly NamedOutcomes[] {
  return mainOutcomes ?? eachOutcome(outcomes);
}

export function targetName({ outcomes, target }: Game): string {
  return outcomes[outcomesIn(target, outcomes.length)[0]];
}

/** The totals that it has beside its rewards. */
export function countedTotals({ lengthGroups, timing }: Game): ("steps" | "time")[] {
  return [...(lengthGroups.length > 0 ? (["steps"] as const) : []), ...(timing ? (["time"] as const) : [])];
}

/** Every set of outcomes that has a name. */
export function namedOutcomes({ outcomes, unions = [] }: Pick<Game, "outcomes" | "unions">): NamedOutcomes[] {
  return [...eachOutcome(outcomes), ...unions];
}

export function byName<Item extends { name: string }, Value>(
  items: readonly Item[],
  compute: (item: Item) => Value,
): Record<string, Value> {
  return Object.fromEntries(items.map((item) => [item.name, compute(item)]));
}

export function identify(model: GameModel, state: Int32Array): string {
  return model.identify?.(state) ?? model.describe(state);
}

/** A game's whole state space, whose states and steps can be looked at again. */
export class StateGraph<Kind extends GameModel = GameModel> {
  readonly model: Kind;
  readonly chain: Chain;
  readonly condensation: Condensation;
  /** If it was explored with its choices. */
  readonly process?: Process;
  /** If it was explored with them. */
  readonly details?: EdgeDetails;
  readonly states: States;
  /** Noted while exploring, when the model had each state at hand. */
  private readonly seats?: (string | undefined)[];

  private looked = integers(0);

  private constructor(model: Kind, { chain, states, process, details }: StateSpace, seats: StateGraph["seats"]) {
    this.seats = seats;
    this.details = details;
    this.process = process;
    this.model = model;
    this.chain = chain;
    this.condensation = condense(chain);
    this.states = states;
  }

  static async explore<Kind extends GameModel>(
    game: Game<Kind>,
    { maxStates, maxMemory, executor }: ExploreOptions,
    monitor: Monitor,
    settings: SearchSettings = {},
  ): Promise<StateGraph<Kind>> {
    const model = game.createModel();
    const { growth } = model;
    const known = Object.values(settings).some(Boolean) ? undefined : model.explored?.();
    const seats: StateGraph["seats"] = settings.keepsChoices && model.seatIn ? [] : undefined;
    const visit: SearchSettings["visit"] = (state, words, length) => {
      while (seats && seats.length < state) seats.push(undefined);
      seats?.push(model.latestSeat ? model.latestSeat() : model.seatIn?.(words, length));
    };
    const space =
      known ??
      (await explore(model, { maxStates: maxStates ?? game.maxStates, maxMemory, executor }, monitor, {
        ...settings,
        visit: seats && visit,
        tooLarge: game.tooLarge,
        growth: growth && {
          proof: growth.proof && ((trails, effort) => growth.proof?.(trails, effort, [])),
          trend: (trails) => growth.trend(trails, model),
        },
      }));
    await monitor.report("finding components");
    return new StateGraph(model, space, seats);
  }

  words(state: number): Int32Array {
    return this.states.get(state);
  }

  /** As `words`, without an object for each state. Returns the length. */
  read(state: number, into: Int32Array): number {
    return this.states.read(state, into);
  }

  /** Makes a state the model's position. False if it comes before the game's start. */
  look(state: number): boolean {
    const length = this.load(state);
    return this.model.look(this.looked, length);
  }

  seatIn(state: number): string | undefined {
    if (this.seats) return this.seats[state];
    const length = this.load(state);
    return this.model.seatIn?.(this.looked, length);
  }

  /** The discount of a game that has one. */
  discountOf({ discount }: Game): Discount | undefined {
    return discount && { factor: discount, hasOpening: !this.look(0) };
  }

  /** The most words that a state has. */
  get longestState(): number {
    let longest = 0;
    for (let state = 0; state < this.states.size; state++) longest = Math.max(longest, this.states.lengthOf(state));
    return longest;
  }

  numberOf(words: Int32Array): number {
    return this.states.numberOf(words, words.length);
  }

  identify(state: number): string {
    return identify(this.model, this.words(state));
  }

  choiceNames(state: number): string[] {
    return this.model.choiceNames?.(this.words(state)) ?? [];
  }

  describe(state: number): string {
    return this.model.describe(this.words(state));
  }

  /** The label of each of a state's edges. The chain stores none, so the state is expanded again. */
  labels(state: number): number[] {
    const labels: number[] = [];
    const sink: StepSink = {
      ...NO_SINK,
      step: (_next, _length, _weight, label) => void labels.push(label),
    };
    this.model.expand(this.words(state), this.states.lengthOf(state), sink);
    return labels;
  }

  stepNames(state: number): string[] {
    return this.labels(state).map((label) => this.model.stepName(label));
  }

  /** The names of the steps that lead along a path of states. */
  stepsAlong(path: readonly number[]): string[] {
    return path.slice(1).map((next, step) => this.stepNames(path[step])[this.stepIndex(path[step], next)]);
  }

  /** The same steps, with all that it takes to replay them. */
  boundStepsAlong(path: readonly number[]): Step[] {
    return this.stepsAlong(path).map((transition, step) => ({
      transition,
      binding: this.model.bindingOf?.(this.words(path[step]), this.stepIndex(path[step], path[step + 1])) ?? {},
    }));
  }

  /** Reads a state into `looked`, and returns its length. */
  private load(state: number): number {
    const length = this.states.lengthOf(state);
    if (length > this.looked.length) this.looked = integers(2 * length);
    return this.states.read(state, this.looked);
  }

  private stepIndex(from: number, to: number): number {
    const { rowStart, target } = this.chain;
    return target.indexOf(to, rowStart[from]) - rowStart[from];
  }
}

/** How a drawing shows the states. */
export interface StateLayout {
  /** Where a state goes: in a titled panel, on a grid with y upward. Without it, a layout is computed. */
  readonly position?: (state: number) => { panel: string; x: number; y: number };
  /** A few characters for a node. The default is its whole description. */
  readonly caption?: (state: number) => string;
  /** Of a net: as a model's `placesIn` and `bindingTerms`. */
  readonly places?: (state: number) => Record<string, string>;
  readonly bindings?: (state: number, step: number) => string[][];
}
