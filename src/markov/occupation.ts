/** Where a game spends its steps: until it settles, in the long run, and over a stretch of steps. */

import { BoundedMasses, type Masses } from "../math/masses.js";
import { multiplyAmounts } from "../math/rational.js";
import { rescaled } from "../math/wide.js";
import { type Chain, exactWeight, rowTotal } from "./chain.js";
import { type Condensation, condense, membersOf } from "./condensation.js";
import { MAX_HISTOGRAM_WORK } from "./limits.js";
import { GOES_ON } from "./model.js";
import { edgeProbabilities } from "./rounded-weights.js";
import type { Arithmetic } from "./solve/arithmetic.js";
import { systemOf, transientSystem } from "./solve/system.js";
import { stayIn } from "./stays.js";

/** Enough to find a state that is not rare, which is all that a cut needs. */
const STEPS_TO_FIND_CUT = 24;

/** For each state outside the closed components, its mean number of visits over its total weight. */
export function flowFromStart(condensation: Condensation, arithmetic: Arithmetic): Promise<Masses> {
  const start = arithmetic.masses(condensation.chain.states);
  start.set(0, 1);
  return arithmetic.solve(transientSystem(condensation, true), "forward", start);
}

/** For each closed component, the chance that a game comes to it. */
export async function settlingChances(condensation: Condensation, arithmetic: Arithmetic): Promise<Masses> {
  const { chain, count, closed, componentOf } = condensation;
  const chances = arithmetic.masses(count);
  if (closed.indexOf(1) === closed.lastIndexOf(1)) {
    chances.set(closed.indexOf(1), 1);
    return chances;
  }
  const flow = await flowFromStart(condensation, arithmetic);
  for (let state = 0; state < chain.states; state++) {
    if (closed[componentOf[state]]) continue;
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      const next = componentOf[chain.target[edge]];
      if (closed[next]) chances.addMultiple(next, flow, state, exactWeight(chain, edge));
    }
  }
  return chances;
}

/** Gives a function that moves chances on by one step, in floating point. A dead state keeps what it has. */
function stepperOf(chain: Chain): (chances: Float64Array) => Float64Array {
  const { rowStart, target, states } = chain;
  const { mantissa, scale } = edgeProbabilities(chain);
  const probability = scale ? mantissa.map((chance, edge) => rescaled(chance, scale[edge])) : mantissa;
  let spare: Float64Array = new Float64Array(states);
  return (chances) => {
    const next = spare.fill(0);
    for (let state = 0; state < states; state++) {
      const [held, end] = [chances[state], rowStart[state + 1]];
      if (rowStart[state] === end) next[state] += held;
      for (let edge = rowStart[state]; edge < end; edge++) next[target[edge]] += held * probability[edge];
    }
    spare = chances;
    return next;
  };
}

/** For each component a likely state. From a rare one, the way back would be too long for bounds. */
function cutsOf({ chain, count, componentOf }: Condensation): Int32Array {
  const step = stepperOf(chain);
  let chances: Float64Array = new Float64Array(chain.states).fill(1);
  for (let steps = 0; steps < STEPS_TO_FIND_CUT; steps++) chances = step(chances);
  const cuts = new Int32Array(count).fill(-1);
  for (let state = 0; state < chain.states; state++) {
    const cut = cuts[componentOf[state]];
    if (cut < 0 || chances[state] > chances[cut]) cuts[componentOf[state]] = state;
  }
  return cuts;
}

/** For each state of a closed class, its visits between two visits to the class's cut, over its total weight. */
function flowPerCycle(condensation: Condensation, arithmetic: Arithmetic): Promise<Masses> {
  const { chain, closed, cyclic, componentOf } = condensation;
  const { states } = chain;
  const cuts = cutsOf(condensation);
  const isInClass = (state: number): boolean => (closed[componentOf[state]] & cyclic[componentOf[state]]) === 1;
  // What would come back to a cut ends in a new last state.
  const target = chain.target.map((next) => (cuts[componentOf[next]] === next && isInClass(next) ? states : next));
  const [rowStart, outcome] = [new Int32Array(states + 2).fill(target.length), new Int32Array(states + 1)];
  rowStart.set(chain.rowStart);
  outcome.set(chain.outcome);
  const opened = condense({ ...chain, states: states + 1, rowStart, target, outcome });
  const source = arithmetic.masses(states + 1);
  for (const cut of cuts) if (isInClass(cut)) source.set(cut, 1);
  const system = systemOf(opened, (component) => isInClass(opened.members[opened.memberStart[component]]));
  return arithmetic.solve(system, "forward", source);
}

/**
 * For each state, its share of the steps of an endless run from the start. A dead state stays for ever. Within a class
 * it is visits per cycle over steps per cycle, so periods need no care. Games with the `excluded` outcome don't count.
 * With time it is over the time per cycle, which gives a state that is not dead its visits per unit of time.
 */
export async function longRunShares(
  condensation: Condensation,
  excluded: number | undefined,
  arithmetic: Arithmetic,
): Promise<Masses> {
  const { chain, closed, members, memberStart } = condensation;
  const chances = await settlingChances(condensation, arithmetic);
  const flow = await flowPerCycle(condensation, arithmetic);
  const outcomeOf = (component: number): number => chain.outcome[members[memberStart[component]]];
  const ends = Array.from(closed.keys()).filter((component) => closed[component] && outcomeOf(component) !== excluded);
  const [shares, scratch] = [arithmetic.masses(chain.states), arithmetic.masses(4)];
  const [COUNTED, LENGTH, CHANCE, SHARE] = [0, 1, 2, 3];
  if (excluded === undefined) scratch.set(COUNTED, 1);
  else for (const component of ends) scratch.add(COUNTED, chances, component);
  for (const component of ends) {
    const states = membersOf(condensation, component);
    scratch.setQuotient(CHANCE, chances, component, scratch, COUNTED);
    if (outcomeOf(component) !== GOES_ON) {
      shares.add(states[0], scratch, CHANCE);
      continue;
    }
    scratch.set(LENGTH, 0);
    for (const state of states)
      scratch.addMultiple(LENGTH, flow, state, multiplyAmounts(rowTotal(chain, state), stayIn(chain, state)));
    for (const state of states) {
      scratch.set(SHARE, 0);
      scratch.addMultiple(SHARE, flow, state, rowTotal(chain, state));
      scratch.setQuotient(SHARE, scratch, SHARE, scratch, LENGTH);
      shares.addProduct(state, scratch, SHARE, scratch, CHANCE);
    }
  }
  return shares;
}

/** The same over the steps from `first` up to `end`, in floating point and without proof. Undefined past a work limit. */
export function sharesOfSteps(chain: Chain, first: number, end: number): Masses | undefined {
  if (end * (chain.states + chain.target.length) > 3 * MAX_HISTOGRAM_WORK) return undefined;
  const [step, shares] = [stepperOf(chain), new BoundedMasses(chain.states)];
  let chances: Float64Array = new Float64Array(chain.states);
  chances[0] = 1;
  for (let steps = 0; steps < end; steps++, chances = step(chances))
    for (let state = 0; steps >= first && state < chain.states; state++)
      shares.mantissa[state] += chances[state] / (end - first);
  return shares;
}
