/** Play without seeing everything. A state becomes a belief: the markings that look alike, with their chances in lowest terms. */

import { exactWeight, rowTotal } from "../markov/chain.js";
import { GOES_ON, type StepSink } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import type { Process } from "../markov/process.js";
import { gcd, lcm } from "../math/euclid.js";
import { type Amount, addAmounts, multiplyAmounts, signed } from "../math/rational.js";
import { narrowed } from "../math/weights.js";
import { InputError } from "../text/errors.js";
import { quoted, quotedState } from "../text/safe.js";
import type { GameModel } from "./game-model.js";
import type { StateGraph } from "./state-graph.js";

const STATES_PER_REPORT = 4096;

/** Gives equal values one number. */
class Numbering<Value> {
  readonly values: Value[] = [];
  private readonly numbers = new Map<Value, number>();

  of(value: Value): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.values.push(value) - 1);
    return this.numbers.get(value) as number;
  }
}

/**
 * Its state is a pair of words for each marking, in rising order: that state of the graph, and the number of its weight.
 * The end of the game is always seen, and is one word: -1 less the outcome.
 */
export class BeliefModel implements GameModel {
  readonly outcomes: readonly string[];
  readonly rewards: readonly string[];
  readonly initial: Int32Array;
  readonly measures = { measure: () => undefined, names: () => [] };
  /** Of all markings, with their choices. */
  readonly graph: StateGraph;
  private readonly process: Process;
  private readonly views = new Numbering<string>();
  /** For each marking the number of its view, or the word of its ending. */
  private readonly viewAt: Int32Array;
  /** For each marking, its choices by all that tells them apart. Equal lists are one object. */
  private readonly choicesAt: (readonly string[])[] = [];
  private readonly weights = new Numbering<bigint>();
  /** For each reward, by the graph's choices. */
  private readonly earnings: Map<number, Amount>[];
  private outcome = GOES_ON;

  private constructor(graph: StateGraph) {
    const { outcome, outcomes, states } = graph.chain;
    this.graph = graph;
    this.process = graph.process as Process;
    this.outcomes = outcomes;
    this.rewards = graph.model.rewards;
    this.viewAt = new Int32Array(states);
    this.initial = outcome[0] === GOES_ON ? Int32Array.of(0, this.weights.of(1n)) : Int32Array.of(-1 - outcome[0]);
    this.earnings = this.process.rows.rewards.map(({ gains, costs }) => {
      const earned = new Map(gains.states.map((choice, index) => [choice, gains.coefficients[index]]));
      for (const [index, choice] of costs.states.entries())
        earned.set(choice, addAmounts(earned.get(choice) ?? 0, signed(costs.coefficients[index], -1)));
      return earned;
    });
  }

  static async of(graph: StateGraph, monitor: Monitor): Promise<BeliefModel> {
    const model = new BeliefModel(graph);
    const { outcome, states } = graph.chain;
    const lists = new Map<string, readonly string[]>();
    for (let state = 0; state < states; state++) {
      if (state % STATES_PER_REPORT === 0) await monitor.report("finding what is seen", state, states);
      const seen = outcome[state] === GOES_ON ? graph.model.observe?.(graph.words(state)) : undefined;
      const choices = seen?.choices ?? [];
      const key = choices.join("\n");
      if (!lists.has(key)) lists.set(key, choices);
      model.viewAt[state] = seen ? model.views.of(seen.view) : -1 - outcome[state];
      model.choicesAt.push(lists.get(key) as string[]);
    }
    return model;
  }

  look(belief: Int32Array): boolean {
    this.outcome = belief[0] < 0 ? -1 - belief[0] : GOES_ON;
    return true;
  }

  ending(): number {
    return this.outcome;
  }

  stepName(): string {
    return "sees";
  }

  describe(belief: Int32Array): string {
    return belief[0] < 0 ? this.outcomes[-1 - belief[0]] : this.views.values[this.viewAt[belief[0]]];
  }

  choiceNames(belief: Int32Array): string[] {
    return belief[0] < 0 ? [] : this.graph.choiceNames(belief[0]);
  }

  /** What the player sees on coming to a marking. It is the label of a belief's step. */
  sightOf(marking: number): number {
    return this.viewAt[marking];
  }

  /** Among a marking's choices, the index of one of its belief's. */
  indexIn(marking: number, belief: Int32Array, choice: number): number {
    const [own, first] = [this.choicesAt[marking], this.choicesAt[belief[0]]];
    return own === first || own.length === 0 ? choice : own.indexOf(first[choice]);
  }

  expand(belief: Int32Array, length: number, sink: StepSink): number {
    if (belief[0] < 0) return -1 - belief[0];
    const markings = belief.slice(0, length).filter((_, word) => word % 2 === 0);
    const choices = this.choicesAt[belief[0]];
    for (const marking of markings) if (this.choicesAt[marking] !== choices) this.checkAlike(marking, belief[0]);
    for (let choice = 0; choice < Math.max(1, choices.length); choice++) {
      if (choices.length > 0) sink.choice(choice);
      const rows = Array.from(
        markings,
        (marking) => this.process.choiceStart[marking] + this.indexIn(marking, belief, choice),
      );
      this.follow(belief, rows, sink);
    }
    return GOES_ON;
  }

  private checkAlike(marking: number, other: number): void {
    const [own, others] = [this.choicesAt[marking], this.choicesAt[other]];
    const telling = own.find((name) => !others.includes(name)) ?? others.find((name) => !own.includes(name));
    if (telling === undefined) return;
    const view = quotedState(this.views.values[this.viewAt[marking]]);
    const cause = `Two markings look alike, as ${view}, but only one offers the choice ${quoted(telling)}, which gives it away.`;
    throw new InputError("telling-choices", `${cause} Offer it in both, or show the place that it depends on.`);
  }

  /** `rows` has the choice that is made in each of the belief's markings. */
  private follow(belief: Int32Array, rows: readonly number[], sink: StepSink): void {
    const { rows: chain } = this.process;
    const totals = rows.map((row) => BigInt(rowTotal(chain, row)));
    const common = totals.reduce((multiple, total) => (multiple % total === 0n ? multiple : lcm(multiple, total)));
    const factors = totals.map((total, member) => this.weights.values[belief[2 * member + 1]] * (common / total));
    const bySight = new Map<number, Map<number, bigint>>();
    for (const [member, row] of rows.entries()) {
      for (let edge = chain.rowStart[row]; edge < chain.rowStart[row + 1]; edge++) {
        const next = chain.target[edge];
        const weights = bySight.get(this.viewAt[next]) ?? new Map<number, bigint>();
        bySight.set(
          this.viewAt[next],
          weights.set(next, (weights.get(next) ?? 0n) + factors[member] * BigInt(exactWeight(chain, edge))),
        );
      }
    }
    for (const [sight, weights] of bySight) {
      const parts = [...weights].sort(([a], [b]) => a - b);
      const divisor = parts.reduce((shared, [, weight]) => (shared === 1n ? shared : gcd(weight, shared)), 0n);
      const words =
        sight < 0 ? [sight] : parts.flatMap(([marking, weight]) => [marking, this.weights.of(weight / divisor)]);
      sink.step(
        Int32Array.from(words),
        words.length,
        narrowed(parts.reduce((sum, [, weight]) => sum + weight, 0n)),
        sight,
      );
    }
    // Only a choice's mean is wanted of beliefs, so it goes with the last step.
    for (const [reward, earned] of this.earnings.entries())
      for (const [member, row] of rows.entries())
        sink.earn(reward, multiplyAmounts(earned.get(row) ?? 0, narrowed(factors[member])), 1);
  }
}
