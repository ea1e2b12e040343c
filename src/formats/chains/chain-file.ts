/** A chain or an MDP, as its files give it. */

import type { Rational } from "../../math/rational.js";
import type { Weight } from "../../math/weights.js";
import { fix, option } from "../../text/advice.js";
import { InputError, type InputLocation, type Notice } from "../../text/errors.js";
import { firstAtLeast } from "../../text/numbers.js";
import { printable, shortened } from "../../text/safe.js";
import type { LineReader } from "./line-reader.js";

/**
 * A file's transitions, in its own numbering. Each row is a choice, and a state of a chain has one. A state with
 * none stays where it is, and takes no room.
 */
export interface Matrix {
  readonly states: number;
  /** The states that have transitions, ascending. */
  readonly sources: Int32Array;
  /** For each of `sources`, its first row. */
  readonly choiceStart: Int32Array;
  /** For each row, its first transition. */
  readonly rowStart: Int32Array;
  readonly target: Int32Array;
  /** For each row, integers in the proportions of its probabilities. Some may be 0. Equal rows share an array. */
  readonly weights: readonly (readonly Weight[])[];
  /** For each row of a CTMC, the sum of its rates. */
  readonly exitRates?: readonly Rational[];
  /** For each row of an MDP, the name of its action, if it has one. */
  readonly actions: readonly (string | undefined)[];
}

/** Where a state is in an ascending list of distinct ones, or -1. */
export function indexOfState(states: Int32Array, state: number): number {
  if (state < states.length && states[state] === state) return state;
  const index = firstAtLeast(state, 0, states.length, (at) => states[at]);
  return states[index] === state ? index : -1;
}

/** The rows of a state: from `first`, up to but not including `end`. */
export function choicesOf({ sources, choiceStart }: Matrix, state: number): { first: number; end: number } {
  const index = indexOfState(sources, state);
  return index < 0 ? { first: 0, end: 0 } : { first: choiceStart[index], end: choiceStart[index + 1] };
}

export function isAbsorbing(matrix: Matrix, state: number): boolean {
  const { rowStart, target, weights } = matrix;
  const { first, end } = choicesOf(matrix, state);
  for (let row = first; row < end; row++) {
    if (weights[row].some((weight, index) => weight > 0 && target[rowStart[row] + index] !== state)) return false;
  }
  return true;
}

/** The first state that can be left, but that no path from `start` leads to. */
export function firstOutOfReach(matrix: Matrix, start: number): number | undefined {
  const { sources, choiceStart, rowStart, target } = matrix;
  const isReached = new Uint8Array(sources.length);
  const waiting = [start];
  for (let state = waiting.pop(); state !== undefined; state = waiting.pop()) {
    const index = indexOfState(sources, state);
    if (index < 0 || isReached[index]) continue;
    isReached[index] = 1;
    for (let edge = rowStart[choiceStart[index]]; edge < rowStart[choiceStart[index + 1]]; edge++)
      waiting.push(target[edge]);
  }
  return sources.find((state, index) => !isReached[index] && !isAbsorbing(matrix, state));
}

/** A step earns the sum of three rewards. The arrays may be sparse, and missing entries are 0. */
export interface RewardModel {
  /** May be empty, or the same as another's. */
  readonly name: string;
  /** For the state that the step leaves. In a CTMC, for each unit of time there. */
  readonly byState: readonly (Rational | undefined)[];
  /** For its row of the matrix. */
  readonly byChoice: readonly (Rational | undefined)[];
  /** For its index in the matrix's `target`. */
  readonly byTransition: readonly (Rational | undefined)[];
  /** Why the files don't settle these rewards, if so. No total may then be given. */
  readonly doubt?: InputError;
}

export function earnsIn(matrix: Matrix, { byState, byChoice, byTransition }: RewardModel, state: number): boolean {
  const { first, end } = choicesOf(matrix, state);
  const rewards = [
    byState[state],
    ...byChoice.slice(first, end),
    ...byTransition.slice(matrix.rowStart[first], matrix.rowStart[end]),
  ];
  return rewards.some((reward) => reward?.numerator);
}

/** A chain in discrete or continuous time, an MDP or a turn-based game, as a file gives it. */
export interface ChainFile {
  readonly format: "prism" | "storm" | "drn";
  readonly type: "dtmc" | "ctmc" | "mdp";
  readonly matrix: Matrix;
  /** For a game, which is an MDP whose states have owners: the seat of each state that has transitions. */
  readonly owners?: readonly (number | undefined)[];
  /** The state labelled init, or why there is not just one. Left out if there are no labels to say. */
  readonly initial?: number | InputError;
  /** The states that carry each label. */
  readonly labels: ReadonlyMap<string, readonly number[]>;
  readonly rewards: readonly RewardModel[];
  /** Names of reward models that the file gives without showing whose they are. */
  readonly unplacedNames?: readonly string[];
  readonly warnings: Notice[];
}

const OTHER_MODELS = new Map([
  ["pomdp", "a POMDP (partially observable MDP). Fix a strategy, and export the chain that it induces"],
  ["csg", "a CSG (concurrent stochastic game). Model it with players who take turns, as an SMG"],
  ["parametric", "a parametric model. Give its parameters values, and export it again"],
]);

export function notDtmc(type: string, location: InputLocation): InputError {
  const model = OTHER_MODELS.get(type.toLowerCase()) ?? `a model of type ${printable(shortened(type, 40))}`;
  const message = `Only Markov chains (DTMCs and CTMCs), MDPs and turn-based games can be solved, and this is ${model}.`;
  return new InputError("not-a-dtmc", message, location);
}

export function readModelType(text: string, lines: LineReader): ChainFile["type"] {
  const type = text.toLowerCase();
  if (type === "dtmc" || type === "ctmc" || type === "mdp") return type;
  throw notDtmc(text, lines.location());
}

export function hasNoRates(lines: LineReader): InputError {
  const reason = "The file is one of a model in discrete time, which has no rates.";
  return new InputError("bad-option", { reason, fixes: [fix`leave out ${option("rates")}`] }, lines.location());
}

export function checkCount(declared: number, found: number, noun: string, lines: LineReader, line: number): void {
  if (declared === found) return;
  const message = `The header's count of ${noun} is ${declared}, but should be ${found}. Correct it, or check that the file is whole.`;
  throw lines.error("wrong-count", message, line);
}
