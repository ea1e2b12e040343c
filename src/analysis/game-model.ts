/** A game's rules at work: a model whose states can be explored and put in words, and a position that can be played. */

import type { StateSpace } from "../markov/explore.js";
import type { Trail } from "../markov/growth.js";
import type { Model, Playable } from "../markov/model.js";
import type { Random } from "../math/random.js";
import type { Amount } from "../math/rational.js";
import type { Advice } from "../text/advice.js";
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

export function identify(model: GameModel, state: Int32Array): string {
  return model.identify?.(state) ?? model.describe(state);
}
