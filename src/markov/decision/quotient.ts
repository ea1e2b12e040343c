/** The open states of a goal, with each end component that earns nothing as one node. It is what the search works on. */

import { type Amount, addAmounts, signed, signOf } from "../../math/rational.js";
import { integers } from "../arrays.js";
import { ChainBuilder, exactWeight } from "../chain.js";
import { type Condensation, condense } from "../condensation.js";
import { GOES_ON } from "../model.js";
import { type ChoiceGraph, chainUnder, NO_CHOICE } from "../process.js";
import type { Goal } from "./objective.js";
import { type Mask, maskOf, Reachability } from "./reachability.js";

/** Its states are the nodes, and last the exit, which stands for every settled state. No choice has a self-loop. */
export interface Quotient extends ChoiceGraph {
  readonly exit: number;
  /** For each state of the process, its node. */
  readonly nodeOf: Int32Array;
  /** For each choice, that of the process. */
  readonly origin: readonly number[];
  /** For each choice: what it earns until it leaves its node, settled values included, times its total weight. */
  readonly earnings: readonly Amount[];
  /** The choices of the process that stay inside a node, and earn nothing. */
  readonly idle: Mask;
}

export function collapse({ reach, open, settled, allowed, earnings }: Goal): Quotient {
  const { states, choiceStart, rows } = reach.graph;
  const { choices: idle, componentOf } = reach.endComponents(
    maskOf(rows.states, (choice) => allowed[choice] && open[reach.owner[choice]] && signOf(earnings[choice]) === 0),
  );
  const nodeOfComponent = integers(states).fill(-1);
  const members: number[][] = [];
  for (let state = 0; state < states; state++) {
    if (!open[state]) continue;
    if (nodeOfComponent[componentOf[state]] < 0) nodeOfComponent[componentOf[state]] = members.push([]) - 1;
    members[nodeOfComponent[componentOf[state]]].push(state);
  }
  const exit = members.length;
  const nodeOf = componentOf.map((component, state) => (open[state] ? nodeOfComponent[component] : exit));
  const builder = new ChainBuilder();
  const nodeStart = integers(exit + 2);
  const origin: number[] = [];
  const nodeEarnings: Amount[] = [];

  const addChoice = (node: number, choice: number): void => {
    let earned = earnings[choice];
    for (let edge = rows.rowStart[choice]; edge < rows.rowStart[choice + 1]; edge++) {
      const [next, weight] = [rows.target[edge], exactWeight(rows, edge)];
      if (nodeOf[next] !== node) builder.addEdgeTo(nodeOf[next], weight);
      if (!open[next] && settled[next] !== 0) earned = addAmounts(earned, signed(weight, settled[next] as 1 | -1));
    }
    builder.endRow(GOES_ON);
    origin.push(choice);
    nodeEarnings.push(earned);
  };

  for (const [node, list] of members.entries()) {
    for (const state of list) {
      for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
        if (allowed[choice] && !reach.staysIn(choice, (next) => nodeOf[next] === node)) addChoice(node, choice);
      }
    }
    nodeStart[node + 1] = origin.length;
  }
  nodeStart[exit + 1] = origin.length;
  return {
    states: exit + 1,
    choiceStart: nodeStart,
    rows: builder.finish(["exit"], []),
    exit,
    nodeOf,
    origin,
    earnings: nodeEarnings,
    idle,
  };
}

/** A policy that surely reaches the exit: where it can, through a choice that gains. */
export function firstPolicy(quotient: Quotient): Int32Array {
  const { states, exit, earnings } = quotient;
  const reach = new Reachability(quotient);
  const policy = integers(states).fill(NO_CHOICE);
  const exits = (choice: number): boolean => !reach.staysIn(choice, (next) => next !== exit);
  const promising = maskOf(earnings.length, (choice) => !exits(choice) || signOf(earnings[choice]) > 0);
  const served = reach.attractor(
    maskOf(states, (node) => node === exit),
    promising,
    policy,
  );
  reach.attractor(served, reach.allChoices(), policy);
  return policy;
}

/** The graph of the nodes under a policy. If it has a closed class, the policy may never reach the exit. */
export function condenseUnder(quotient: Quotient, policy: Int32Array): Condensation {
  return condense(chainUnder(quotient, policy, () => 0));
}

/** A node in a closed class, or −1 if there is none. */
export function circlingNode({ closed, canEnd, componentOf }: Condensation): number {
  return componentOf.findIndex((component) => closed[component] === 1 && canEnd[component] === 0);
}
