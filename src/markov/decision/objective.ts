/** Puts every objective in one form: to maximize a total, over the policies that surely leave the open states. */

import {
  type Amount,
  addAmounts,
  multiplyAmounts,
  type Rational,
  signed,
  signOf,
  toNumber,
} from "../../math/rational.js";
import { rowTotal } from "../chain.js";
import { GOES_ON } from "../model.js";
import { ANY_ENDING, membership, type OutcomeSet } from "../outcome-set.js";
import type { Process } from "../process.js";
import { stayIn } from "../stays.js";
import { type Mask, maskOf, type Reachability } from "./reachability.js";

/** The index of a reward, or what every game counts. */
export type Total = number | "steps" | "time";

/** What a player aims at. The sign is 1 to maximize it, and −1 to minimize. */
export type Objective = { readonly sign: 1 | -1 } & (
  | { readonly outcomes: OutcomeSet }
  | {
      readonly total: Total;
      /** Whether the total is infinite under a policy that may never end. Otherwise such policies don't count. */
      readonly endlessIsInfinite: boolean;
    }
);

export interface Optimum {
  /**
   * No policy does better from the start. For a finite one, the policy reaches it if `isExact`, and otherwise comes
   * near. An infinite one is "endless" if a game may never end, and "unbounded" if a loop gains as much as one likes.
   */
  readonly bound: Rational | "endless" | "unbounded";
  /** If it is known apart from the policy: some policy does at least this well. */
  readonly reached?: Rational;
  /** Against an opponent: no opponent holds the policy to less. */
  readonly secured?: Rational;
  readonly isExact: boolean;
  /** For each state a choice of the process, or NO_CHOICE if it is dead. */
  readonly policy: Int32Array;
  /** The states in which that choice is a best one. The others can be reached only by risking an endless game. */
  readonly decided: Mask;
}

/** All values here are multiplied by the objective's sign. */
export interface Goal {
  readonly reach: Reachability;
  /** The states whose values are unknown. */
  readonly open: Mask;
  /** The value of each other state: 0, 1 or −1. */
  readonly settled: Int8Array;
  /** The choices that a policy may take. Outside the open states, they are those that keep the value. */
  readonly allowed: Mask;
  /** The choices that must not be better than the optimum. */
  readonly rivals: Mask;
  /** For each choice, what it earns on average, times its total weight. */
  readonly earnings: readonly Amount[];
  /** For a probability, the value that none exceeds. */
  readonly ceiling?: 0 | 1;
}

/** "endless" if the total is Infinity because a game may never end, and "no-policy" if no policy counts. */
export type Framing = Goal | "endless" | "no-policy";

/** Those with one of the outcomes, by default any. */
export function deadStates({ outcome, rows }: Process, outcomes: OutcomeSet = ANY_ENDING): Mask {
  const isWanted = membership(outcomes, rows.outcomes.length);
  return maskOf(outcome.length, (state) => isWanted(outcome[state]));
}

function probabilityGoal(process: Process, reach: Reachability, outcomes: OutcomeSet, sign: 1 | -1): Goal {
  const { states, rows } = process;
  const target = deadStates(process, outcomes);
  const rivals = reach.allChoices();
  // The best that the graph allows: a sure hit for one who wants it, and a sure miss for one who doesn't.
  const best = sign > 0 ? reach.surely(target) : reach.avoiding(target);
  const hopeful = reach.attractor(sign > 0 ? target : best.states, rivals);
  return {
    reach,
    open: maskOf(states, (state) => hopeful[state] && !best.states[state]),
    settled: Int8Array.from(hopeful, (hope, state) => (sign > 0 ? best.states[state] : hope - 1)),
    allowed: maskOf(rows.states, (choice) => best.choices[choice] || !best.states[reach.owner[choice]]),
    rivals,
    earnings: new Array<Amount>(rows.states).fill(0),
    ceiling: sign > 0 ? 1 : 0,
  };
}

/** Visits the choices that earn something, with what they earn on average times their total weight. */
function visitEarnings(process: Process, total: Total, visit: (choice: number, amount: Amount) => void): void {
  const { states, choiceStart, rows } = process;
  if (typeof total !== "number") {
    for (let state = 0; state < states; state++) {
      const stay = total === "time" ? stayIn(process, state) : 1;
      for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++)
        visit(choice, multiplyAmounts(stay, rowTotal(rows, choice)));
    }
    return;
  }
  const { gains, costs } = rows.rewards[total];
  for (let gain = 0, cost = 0; gain < gains.states.length || cost < costs.states.length; ) {
    const choice = Math.min(gains.states[gain] ?? rows.states, costs.states[cost] ?? rows.states);
    const gained = gains.states[gain] === choice ? gains.coefficients[gain++] : 0;
    visit(choice, costs.states[cost] === choice ? addAmounts(gained, signed(costs.coefficients[cost++], -1)) : gained);
  }
}

export function earningsOf(process: Process, total: Total, sign: 1 | -1): Amount[] {
  const earnings = new Array<Amount>(process.rows.states).fill(0);
  visitEarnings(process, total, (choice, amount) => {
    earnings[choice] = signed(amount, sign);
  });
  return earnings;
}

/** One too small for a double keeps its sign, so that it is not taken for nothing. */
export function earningsInDoubles(process: Process, total: Total): Float64Array {
  const { rows } = process;
  const earnings = new Float64Array(rows.states);
  if (total === "steps" && !rows.bigWeight) {
    for (let choice = 0, edge = 0; choice < rows.states; choice++)
      for (; edge < rows.rowStart[choice + 1]; edge++) earnings[choice] += rows.weight[edge];
    return earnings;
  }
  visitEarnings(process, total, (choice, amount) => {
    earnings[choice] =
      typeof amount === "object" ? toNumber(amount) || signOf(amount) * Number.MIN_VALUE : Number(amount);
  });
  return earnings;
}

/** The total over the policies that surely end, and take only the given choices. It is posed for all states that have one. */
export function totalGoal(process: Process, reach: Reachability, total: Total, sign: 1 | -1, given?: Mask): Goal {
  const dead = deadStates(process);
  const { states, choices } = reach.surely(dead, given);
  const open = maskOf(process.states, (state) => states[state] && !dead[state]);
  return {
    reach,
    open,
    settled: new Int8Array(process.states),
    allowed: choices,
    rivals: choices,
    earnings: earningsOf(process, total, sign),
  };
}

export function frame(process: Process, reach: Reachability, objective: Objective): Framing {
  if ("outcomes" in objective) return probabilityGoal(process, reach, objective.outcomes, objective.sign);
  const { total, sign, endlessIsInfinite } = objective;
  if (endlessIsInfinite && sign > 0 && reach.avoiding(deadStates(process)).states.includes(1)) return "endless";
  const goal = totalGoal(process, reach, total, sign);
  if (!goal.open[0] && process.outcome[0] === GOES_ON) return endlessIsInfinite ? "endless" : "no-policy";
  // A loop that gains is of no use if it can be reached only by risking an endless game.
  const reached = reach.reachedFromStart(goal.allowed);
  const allowed = goal.allowed.map((isAllowed, choice) => isAllowed & reached[reach.owner[choice]]);
  return { ...goal, open: goal.open.map((isOpen, state) => isOpen & reached[state]), allowed, rivals: allowed };
}

/** Whether the graph alone shows a loop that gains without bound: one that has a gain, and no cost. */
export function hasFreeGain({ reach, allowed, earnings }: Goal): boolean {
  if (!earnings.some((earned) => signOf(earned) > 0)) return false;
  const { choices } = reach.endComponents(
    allowed.map((isAllowed, choice) => (signOf(earnings[choice]) >= 0 ? isAllowed : 0)),
  );
  return choices.some((isInside, choice) => isInside && signOf(earnings[choice]) > 0);
}
