/** What questions need to know of a game. Every kind of game is an adapter to these interfaces. */

import type { Scoring } from "../markov/estimates/observations.js";
import { type NamedOutcomes, type OutcomeSet, only, outcomesIn } from "../markov/outcome-set.js";
import type { Rational } from "../math/rational.js";
import type { Notice } from "../text/errors.js";
import type { GameModel, GamePlayable } from "./game-model.js";
import type { Explorable, StateGraph } from "./state-graph.js";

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
export interface Game<Kind extends GameModel = GameModel, Path = unknown> extends Explorable<Kind> {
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
  /** For a game whose states exist whether or not they are reached: the choices in one, by its name, if it is one. */
  choicesAt?(state: string): string[] | undefined;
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
