/** A chain with rates as one that moves at the ticks of a single Poisson clock, which is faster than any of its states. */

import { divide, fromNumber, type Rational, rational, toNumber, toRational } from "../../math/rational.js";
import type { Weight } from "../../math/weights.js";
import { LimitError } from "../../text/errors.js";
import { grown, integers } from "../arrays.js";
import { exactWeight, outflow, rowTotal, type Stays } from "../chain.js";
import { type Condensation, canMeet } from "../condensation.js";
import { GOES_ON } from "../model.js";
import type { OutcomeSet } from "../outcome-set.js";
import { visitImmediate } from "./immediate.js";

/** The slots of the states that can't meet the outcomes, and of those that have. */
const [LOST, MET] = [0, 1];
/** With this much, the chance of staying is at least a ninth, so the 5 roundings in its complement count 8 times at most. */
const SPARE_RATE = 9 / 8;
const ROUNDINGS_OF_CHANCE = 48;

function share(part: Weight, total: Weight): number {
  return typeof total === "number" ? Number(part) / total : toNumber(rational(part, total));
}

/** Sums of products of the values in some slots. */
class Rows {
  count = 0;
  entries = 0;
  private rowStart = integers(64);
  private slot = integers(64);
  private chance = new Float64Array(64);

  add(slot: number, chance: number): void {
    if (slot === LOST) return;
    if (this.entries === this.slot.length) {
      this.slot = grown(this.slot, this.entries + 1);
      this.chance = grown(this.chance, this.entries + 1);
    }
    this.slot[this.entries] = slot;
    this.chance[this.entries++] = chance;
  }

  /** Returns its length. */
  endRow(): number {
    if (this.count + 2 > this.rowStart.length) this.rowStart = grown(this.rowStart, this.count + 2);
    this.rowStart[++this.count] = this.entries;
    return this.entries - this.rowStart[this.count - 1];
  }

  gather(from: Float64Array, into: Float64Array, first: number): void {
    const { count, rowStart, slot, chance } = this;
    for (let row = 0, entry = 0; row < count; row++) {
      let sum = 0;
      for (const end = rowStart[row + 1]; entry < end; entry++) sum += chance[entry] * from[slot[entry]];
      into[first + row] = sum;
    }
  }
}

/** For each state, the chance of meeting some outcomes within the ticks so far. All terms are positive, so errors are relative. */
export class Ticks {
  /** How many come by the deadline, on average. The clock's rate is defined by this double. */
  readonly mean: number;
  /** The most that one tick adds to any value. */
  readonly roundings: number;
  private readonly timed = new Rows();
  private readonly immediate = new Rows();
  private readonly firstImmediate: number;
  private readonly start: number;
  private values: Float64Array;
  private spare: Float64Array;

  /** `time` must be above 0. */
  constructor(condensation: Condensation, outcomes: OutcomeSet, time: Rational) {
    const { chain, componentOf } = condensation;
    const [{ rowStart, target, outcome }, { amounts, index }] = [chain, chain.stays as Stays];
    const isLive = canMeet(condensation, outcomes);
    const slots = componentOf.map((component) => (isLive[component] ? MET : LOST));
    const isOpen = (state: number): boolean => isLive[componentOf[state]] === 1 && outcome[state] === GOES_ON;
    const waiting = slots.map((_, state) => state).filter((state) => isOpen(state) && index[state] > 0);
    const leaving = Float64Array.from(waiting, (state) => share(outflow(chain, state), rowTotal(chain, state)));
    const firingsIn = (span: Rational): number[] =>
      amounts.map((stay, entry) => (entry === 0 ? 0 : toNumber(divide(span, toRational(stay)))));
    const firings = firingsIn(time);
    // With at least one, no rate is divided by a number that has underflowed.
    this.mean =
      SPARE_RATE * waiting.reduce((most, state, row) => Math.max(most, leaving[row] * firings[index[state]]), 1);
    if (!Number.isFinite(this.mean))
      throw new LimitError("too-slow", "The time is too far off for these rates. Ask for an earlier one.");
    const perTick = firingsIn(divide(time, fromNumber(this.mean)));
    for (const [row, state] of waiting.entries()) slots[state] = MET + 1 + row;
    this.firstImmediate = MET + 1 + waiting.length;

    const roundings = integers(chain.states);
    visitImmediate(
      chain,
      (state) => isOpen(state) && index[state] === 0,
      (state, chances) => {
        const [first, end, total] = [rowStart[state], rowStart[state + 1], rowTotal(chain, state)];
        if (end - first === 1 && !chances) {
          [slots[state], roundings[state]] = [slots[target[first]], roundings[target[first]]];
          return;
        }
        const row =
          chances ??
          Array.from(target.subarray(first, end), (next, edge) => [
            next,
            share(exactWeight(chain, first + edge), total),
          ]);
        for (const [next, chance] of row) {
          this.immediate.add(slots[next], chance);
          roundings[state] = Math.max(roundings[state], roundings[next]);
        }
        slots[state] = this.firstImmediate + this.immediate.count;
        roundings[state] += 2 + this.immediate.endRow();
      },
    );

    let longest = 0;
    for (const [row, state] of waiting.entries()) {
      const [total, fires] = [rowTotal(chain, state), perTick[index[state]]];
      this.timed.add(slots[state], 1 - leaving[row] * fires);
      for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++)
        if (target[edge] !== state) this.timed.add(slots[target[edge]], share(exactWeight(chain, edge), total) * fires);
      longest = Math.max(longest, this.timed.endRow());
    }
    this.roundings = ROUNDINGS_OF_CHANCE + longest + roundings.reduce((most, own) => Math.max(most, own), 0);
    this.start = slots[0];
    this.values = new Float64Array(this.firstImmediate + this.immediate.count);
    this.values[MET] = 1;
    this.spare = this.values.slice();
    this.immediate.gather(this.values, this.values, this.firstImmediate);
  }

  /** The products and sums of one tick. */
  get work(): number {
    return this.timed.entries + this.immediate.entries + this.values.length;
  }

  get fromStart(): number {
    return this.values[this.start];
  }

  advance(): void {
    const { values, spare: next } = this;
    this.timed.gather(values, next, MET + 1);
    this.immediate.gather(next, next, this.firstImmediate);
    this.values = next;
    this.spare = values;
  }
}
