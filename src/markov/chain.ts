import type { Amount } from "../math/rational.js";
import { addWeights, type Weight } from "../math/weights.js";
import { grown, integers } from "./arrays.js";
import { GOES_ON } from "./model.js";
import type { Reward } from "./rewards.js";

/**
 * A Markov chain in compressed sparse rows. State 0 is the start, and states are numbered breadth first.
 * An edge is taken with its weight over the total of its row; a dead state has an outcome and no edges.
 */
export interface Chain {
  readonly states: number;
  readonly rowStart: Int32Array;
  readonly target: Int32Array;
  /** Exact, unless there is `bigWeight`. */
  readonly weight: Uint8Array | Float64Array;
  /** The exact weights, if any row's total is not a safe integer. */
  readonly bigWeight?: readonly bigint[];
  /** An index into `outcomes`, or GOES_ON. */
  readonly outcome: Int8Array | Int32Array;
  readonly outcomes: readonly string[];
  /** In the order of the model's. */
  readonly rewards: readonly Reward[];
  /** If the game has time. */
  readonly stays?: Stays;
}

/** The time spent in each state: with rates, the mean of an exponential wait. A dead state has 0. */
export interface Stays {
  /** The different stays, of which the first is 0. */
  readonly amounts: readonly Amount[];
  /** For each state, an index into `amounts`. */
  readonly index: Int32Array;
}

export function countDead({ outcome }: Chain): number {
  let count = 0;
  for (let state = 0; state < outcome.length; state++) if (outcome[state] !== GOES_ON) count++;
  return count;
}

export function exactWeight(chain: Chain, edge: number): Weight {
  return chain.bigWeight ? chain.bigWeight[edge] : chain.weight[edge];
}

/** The total weight of a state's edges. */
export function rowTotal(chain: Chain, state: number): Weight {
  let total: Weight = 0;
  for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
    total = addWeights(total, exactWeight(chain, edge));
  }
  return total;
}

/** The total weight of a state's edges to other states: its entry on the diagonal of the linear system. */
export function outflow(chain: Chain, state: number): Weight {
  let total: Weight = 0;
  for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
    if (chain.target[edge] !== state) total = addWeights(total, exactWeight(chain, edge));
  }
  return total;
}

/** Writes a chain row by row, keeping the weights in the narrowest form that holds them. */
export class ChainBuilder {
  states = 0;
  edges = 0;
  private rowStart = integers(64);
  private outcome: Int8Array | Int32Array = new Int8Array(64);
  private target = integers(256);
  private weight: Uint8Array | Float64Array = new Uint8Array(256);
  private bigWeight?: bigint[];
  private widestWeight = 255;
  private total = 0;

  get bytes(): number {
    return (
      (4 + this.outcome.BYTES_PER_ELEMENT) * this.states +
      this.edges * (4 + this.weight.BYTES_PER_ELEMENT + (this.bigWeight ? 40 : 0))
    );
  }

  /** Its target follows through `aimEdges`. */
  addEdge(weight: Weight): void {
    const rounded = typeof weight === "number" ? weight : Number(weight);
    if (this.edges === this.target.length) {
      this.target = grown(this.target, this.edges + 1);
      this.weight = grown(this.weight, this.edges + 1);
    }
    if (rounded > this.widestWeight) {
      this.weight = new Float64Array(this.weight);
      this.widestWeight = Number.POSITIVE_INFINITY;
    }
    this.total += rounded;
    if (this.total > Number.MAX_SAFE_INTEGER)
      this.bigWeight ??= Array.from(this.weight.subarray(0, this.edges), BigInt);
    this.bigWeight?.push(BigInt(weight));
    this.weight[this.edges++] = rounded;
  }

  /** As `addEdge(1)` so many times, for a row that has no others. */
  addEvenEdges(count: number): void {
    const end = this.edges + count;
    if (end > this.target.length) {
      this.target = grown(this.target, end);
      this.weight = grown(this.weight, end);
    }
    const { weight, bigWeight } = this;
    for (let edge = this.edges; edge < end; edge++) weight[edge] = 1;
    while (bigWeight && bigWeight.length < end) bigWeight.push(1n);
    this.edges = end;
  }

  addEdgeTo(target: number, weight: Weight): void {
    this.addEdge(weight);
    this.target[this.edges - 1] = target;
  }

  aimEdges(first: number, targets: Int32Array, count: number): void {
    const { target } = this;
    for (let index = 0; index < count; index++) target[first + index] = targets[index];
  }

  endRow(outcome: number): void {
    if (this.states + 2 > this.rowStart.length) {
      this.rowStart = grown(this.rowStart, this.states + 2);
      this.outcome = grown(this.outcome, this.states + 2);
    }
    if (outcome > 127 && this.outcome instanceof Int8Array) this.outcome = new Int32Array(this.outcome);
    this.outcome[this.states] = outcome;
    this.rowStart[++this.states] = this.edges;
    this.total = 0;
  }

  /** The rows so far, less the latest edges, which have no target yet. */
  rows(unaimed: number): Pick<Chain, "states" | "rowStart" | "target"> {
    return { states: this.states, rowStart: this.rowStart, target: this.target.subarray(0, this.edges - unaimed) };
  }

  finish(outcomes: readonly string[], rewards: readonly Reward[], stays?: Stays): Chain {
    return {
      states: this.states,
      rowStart: this.rowStart.subarray(0, this.states + 1),
      target: this.target.subarray(0, this.edges),
      weight: this.weight.subarray(0, this.edges),
      bigWeight: this.bigWeight,
      outcome: this.outcome.subarray(0, this.states),
      outcomes,
      rewards,
      stays,
    };
  }
}
