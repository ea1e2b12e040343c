import type { Random } from "../math/random.js";
import type { Amount } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import type { Targets } from "./targets.js";

/** The outcome of a state in which the game is not over. */
export const GOES_ON = -1;

/** What a playable gives in place of an outcome, when its run is to stop although the game goes on. */
export const CUT_OFF = -2;

/** Takes what can happen in one state. */
export interface StepSink {
  /**
   * Begins one of a player's choices, which lasts until the next. A state where nobody chooses has no such call.
   * Weights compare across choices, as those of a player who picks at random, so a chain is made by ignoring this.
   */
  choice(label: number): void;
  /**
   * One branch, taken in proportion to its weight. Only the first `length` words of `next` count, and only
   * during the call. `label` is the model's own name for the step, such as a transition's number.
   */
  step(next: Int32Array, length: number, weight: Weight, label: number): void;
  /** A quicker way for all the steps of a state, if each has the weight 1. The first `count` labels are theirs. */
  evenSteps?(addTargets: (targets: Targets) => void, labels: Int32Array, count: number): void;
  /** This much of the latest step's weight earns `amount` of the reward with this index. */
  earn(reward: number, amount: Amount, weight: Weight): void;
}

/** For those who want only a state's outcome, or to override one method. */
export const NO_SINK: StepSink = { choice() {}, step() {}, earn() {} };

/** What a model keeps beside its states. */
export interface ModelMemory {
  readonly bytes: number;
  /** Past this many bytes the model fails with a LimitError, since one state can take far more than the one before. */
  limit: number;
}

/** A game as the explorer sees it. A state is a sequence of words, and equal states have equal words. */
export interface Model {
  readonly outcomes: readonly string[];
  readonly rewards: readonly string[];
  readonly initial: Int32Array;
  readonly memory?: ModelMemory;
  /** A hint, which must change nothing: most states are one word, from 0 up to this. */
  readonly numberedBelow?: number;
  /**
   * Gives the sink every choice and branch of a state, always in the same order, and returns GOES_ON. For a state
   * with no step, returns the index of its outcome.
   */
  expand(state: Int32Array, length: number, sink: StepSink): number;
  /**
   * If the game has time: how long it stays in the state that was last expanded, before any of its steps. With rates that
   * is the mean of an exponential wait, or 0 if the step is immediate.
   */
  stay?(): Amount;
  /** A hint, which must change nothing: the states in these words, one after another, will be expanded next. */
  anticipate?(words: Int32Array, begin: number, end: number): void;
}

/** The time of a run. Whoever drives the run may set all but `now`, before it begins. */
export interface Clock {
  /** That of the latest firing. A run that was cut off at `until` has that time. */
  now: number;
  /** A step that would come later gives CUT_OFF, and changes nothing but `now`. */
  until: number;
  /** What happens before this is not collected. */
  warmUp: number;
}

/** A game as the simulator sees it: one position, which changes in place. */
export interface Playable {
  /** For each reward, the total of the current game. */
  readonly earned?: Float64Array;
  /** If the game has time. A step waits, and then fires. */
  readonly clock?: Clock;
  /** How many consecutive runs share a random stream, if not the usual number. It decides what a seed gives. */
  readonly runsPerStream?: number;
  /** How many firings of a small net take as long as one step. 1 by default. */
  readonly stepCost?: number;
  /** Begins a game that owes nothing to the ones before. `run` counts from 0. */
  restart(seed: number, run: number): void;
  /** For a player that has to be waited for. It is awaited before each step, except one past the step limit. */
  prepare?(): Promise<void>;
  /** Takes one step, and returns GOES_ON. In a position with no step, returns the index of its outcome. */
  step(random: Random): number;
  /** Is called once a run is over, for whatever reason. */
  finish?(): void;
}
