/** Numbers the targets of a search's edges in batches: on this thread, or on another while the search goes on. */

import type { ChainBuilder } from "./chain.js";
import type { Executor, Task } from "./executor.js";
import { noTargets, type Targets } from "./targets.js";
import { WordTable } from "./word-table.js";

const EDGES_PER_BATCH = 128;
/** Any of the targets may be a new state, and the search's limits don't see it until it is numbered. */
const MOST_WORDS_UNNUMBERED = 2 ** 19;

/** A table crosses between threads as its fields. */
interface Batch {
  readonly states: WordTable;
  readonly targets: Targets;
}

/** It only appends to the states, so the sender may go on reading those that it knew. */
export const NUMBER_TARGETS: Task<Batch, Batch> = {
  name: "number-targets",
  sharesArrays: true,
  run({ states: fields, targets }) {
    const states = Object.assign(new WordTable(), fields);
    states.internAll(targets.words, targets.starts, targets.count, targets.numbers);
    return { states, targets };
  },
};

export class Numbering {
  /** Those of the builder's latest edges. */
  pending = noTargets();
  private spare?: Targets;
  private readonly states: WordTable;
  private readonly builder: ChainBuilder;
  /** Whether another thread has the table. It then stays as it was, and can't number anything here. */
  private isLent = false;

  constructor(states: WordTable, builder: ChainBuilder) {
    this.states = states;
    this.builder = builder;
  }

  /** Whether the search should pause until the table is back. */
  get isBehind(): boolean {
    const { count, starts } = this.pending;
    return this.isLent && count + starts[count] > MOST_WORDS_UNNUMBERED;
  }

  catchUpIfDue(): void {
    if (this.pending.count >= EDGES_PER_BATCH) this.catchUp();
  }

  /** Does nothing while the table is lent. */
  catchUp(): void {
    if (this.isLent) return;
    const { words, starts, count, numbers } = this.pending;
    this.states.internAll(words, starts, count, numbers);
    this.builder.aimEdges(this.builder.edges - count, numbers, count);
    this.pending.count = 0;
  }

  /** Has the pending targets numbered elsewhere during `work`, whose own are pending afterwards. */
  async beside(executor: Executor, work: () => void): Promise<void> {
    const firstEdge = this.builder.edges - this.pending.count;
    const numbered = executor.run(NUMBER_TARGETS, { states: this.states, targets: this.pending });
    [this.pending, this.isLent] = [this.spare ?? noTargets(), true];
    try {
      work();
    } finally {
      const { states, targets } = await numbered;
      Object.assign(this.states, states);
      this.builder.aimEdges(firstEdge, targets.numbers, targets.count);
      [this.spare, this.isLent] = [{ ...targets, count: 0 }, false];
    }
  }
}
