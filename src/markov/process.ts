import { grown, integers } from "./arrays.js";
import { type Chain, ChainBuilder, exactWeight } from "./chain.js";
import type { Components } from "./components.js";
import { GOES_ON } from "./model.js";
import type { Reward } from "./rewards.js";

/** In a policy, for a state that has none. */
export const NO_CHOICE = -1;

/** Choices between rows of edges. The choices of state s are those from `choiceStart[s]` up to `choiceStart[s + 1]`. */
export interface ChoiceGraph {
  readonly states: number;
  readonly choiceStart: Int32Array;
  /** Its rows are the choices, and its targets are states. */
  readonly rows: Chain;
  /** Of the states, if they are known. */
  readonly components?: Components;
}

/** A Markov decision process. A dead state has no choice, and any other at least one. `rows.rewards` go by choice. */
export interface Process extends ChoiceGraph {
  /** For each state, an index into `rows.outcomes`, or GOES_ON. */
  readonly outcome: Chain["outcome"];
  /** By state, if the game has time. */
  readonly stays?: Chain["stays"];
}

/** For each choice, its state. */
export function ownersOf({ states, choiceStart, rows }: ChoiceGraph): Int32Array {
  const owners = integers(rows.states);
  for (let state = 0; state < states; state++) owners.fill(state, choiceStart[state], choiceStart[state + 1]);
  return owners;
}

/** Notes where the choices begin, among the edges of a chain that is being built. */
export class ChoiceBuilder {
  /** The index of the choice that is open. */
  current = 0;
  private states = 0;
  private choiceStart = integers(64);
  private edgeStart = integers(64);

  /** Closes the open choice, unless it has no edge yet. */
  endChoice(edges: number): void {
    if (edges === this.edgeStart[this.current]) return;
    if (this.current + 2 > this.edgeStart.length) this.edgeStart = grown(this.edgeStart, this.current + 2);
    this.edgeStart[++this.current] = edges;
  }

  endState(edges: number): void {
    this.endChoice(edges);
    if (this.states + 2 > this.choiceStart.length) this.choiceStart = grown(this.choiceStart, this.states + 2);
    this.choiceStart[++this.states] = this.current;
  }

  finish({ stays, ...chain }: Chain, rewards: readonly Reward[]): Process {
    const rows = { ...chain, states: this.current, rowStart: this.edgeStart.subarray(0, this.current + 1), rewards };
    return {
      states: chain.states,
      choiceStart: this.choiceStart.subarray(0, this.states + 1),
      rows,
      outcome: chain.outcome,
      stays,
    };
  }
}

/** The chain over all states in which each takes the choice that the policy gives it, or else has its outcome. */
export function chainUnder(
  { states, rows }: ChoiceGraph,
  policy: Int32Array,
  outcomeOf: (state: number) => number,
): Chain {
  const builder = new ChainBuilder();
  for (let state = 0; state < states; state++) {
    const choice = policy[state];
    if (choice !== NO_CHOICE) {
      const [first, end] = [rows.rowStart[choice], rows.rowStart[choice + 1]];
      for (let edge = first; edge < end; edge++) builder.addEdgeTo(rows.target[edge], exactWeight(rows, edge));
    }
    builder.endRow(choice === NO_CHOICE ? outcomeOf(state) : GOES_ON);
  }
  return builder.finish(rows.outcomes, []);
}
