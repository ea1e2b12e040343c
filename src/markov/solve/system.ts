import { addWeights, type Weight } from "../../math/weights.js";
import { integers, positionsIn } from "../arrays.js";
import { type Chain, exactWeight } from "../chain.js";
import { type Condensation, isSettled } from "../condensation.js";
import { GOES_ON } from "../model.js";
import { ENDLESS, type OutcomeSet, outcomesIn, overlap } from "../outcome-set.js";
import type { Combination } from "../rewards.js";

/**
 * The linear system over a chain's transient states: A = D − W, for the weights W and their row totals D.
 * Solvers find x₀ from Aᵀx₀ = e(start), and each further moment from Aᵀxₖ = D xₖ₋₁.
 */
export interface System {
  readonly chain: Chain;
  /** The transient states, component by component in topological order. */
  readonly states: Int32Array;
  /** The inverse of `states`; -1 for the other states. */
  readonly position: Int32Array;
  /** Block b, one component, runs from position `blockStart[b]` up to `blockStart[b + 1]`. */
  readonly blockStart: Int32Array;
  readonly leaves: Condensation["leaves"];
}

/** One wanted number: a combination of the entries of xₖ, where k is the moment. */
export interface Measure extends Combination {
  readonly moment: number;
  /** Lets an exact solve settle for bounds on this one, if a fraction would cost much more. */
  readonly boundsSuffice?: boolean;
}

export function momentsOf(measures: readonly Measure[]): number {
  return 1 + measures.reduce((most, { moment }) => Math.max(most, moment), 0);
}

/** Leaves out the states from which no game ends, unless `untilClosed` keeps those that are not yet in a closed class. */
export function transientSystem(condensation: Condensation, untilClosed = false): System {
  const { closed, members, memberStart } = condensation;
  return systemOf(condensation, (component) =>
    untilClosed ? !closed[component] : !isSettled(condensation, members[memberStart[component]]),
  );
}

/** Of some components, none of which may be closed. */
export function systemOf(condensation: Condensation, includes: (component: number) => boolean): System {
  const { chain, count, members, memberStart, leaves } = condensation;
  const states = integers(chain.states);
  const blockStart = integers(count + 1);
  let [size, blocks] = [0, 0];
  for (let component = 0; component < count; component++) {
    if (!includes(component)) continue;
    for (let member = memberStart[component]; member < memberStart[component + 1]; member++) {
      states[size++] = members[member];
    }
    blockStart[++blocks] = size;
  }
  const transient = states.subarray(0, size);
  return {
    chain,
    states: transient,
    position: positionsIn(transient, chain.states),
    blockStart: blockStart.subarray(0, blocks + 1),
    leaves,
  };
}

/** For each of some disjoint sets of outcomes, the weight from each transient state straight into it. */
export function weightsInto(system: System, sets: readonly OutcomeSet[]): Combination[] {
  const { outcome, outcomes } = system.chain;
  const partOf = integers(outcomes.length).fill(-1);
  for (const [part, set] of sets.entries()) for (const index of outcomesIn(set, outcomes.length)) partOf[index] = part;
  // A state outside the system that is not dead is one from which no game ends.
  const endless = sets.findIndex((set) => overlap(set, ENDLESS));
  return weightsIntoParts(system, sets.length, (state) =>
    outcome[state] === GOES_ON ? endless : partOf[outcome[state]],
  );
}

/** The same for any parts of the states outside the system. `partOf` gives -1 for a state that is in none. */
export function weightsIntoParts(
  { chain, position, leaves }: System,
  count: number,
  partOf: (state: number) => number,
): Combination[] {
  const { rowStart, target } = chain;
  const parts: { states: number[]; coefficients: Weight[] }[] = [];
  while (parts.length < count) parts.push({ states: [], coefficients: [] });
  for (let state = 0; state < chain.states && count > 0; state++) {
    if (!leaves[state] || position[state] < 0) continue;
    for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) {
      const part = position[target[edge]] < 0 ? partOf(target[edge]) : -1;
      if (part < 0) continue;
      const { states, coefficients } = parts[part];
      if (states.length === 0 || states[states.length - 1] !== state) coefficients[states.push(state) - 1] = 0;
      coefficients[states.length - 1] = addWeights(coefficients[states.length - 1], exactWeight(chain, edge));
    }
  }
  return parts;
}
