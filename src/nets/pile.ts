/** The tokens of one place during a run. Adding, taking and picking one cost the same however many there are. */

import type { Random } from "../math/random.js";
import { type Amount, addAmounts, lowestTerms, multiplyAmounts } from "../math/rational.js";
import { counted } from "../text/numbers.js";
import { meantTime } from "./calendar.js";

export interface WaitingToken {
  readonly colour: number;
  readonly readyAt: number;
}

const MOST_SHOWN = 100;

type Term = (colour: number) => Amount;

export class Pile {
  /** Of the ready tokens, each once. */
  readonly colours: number[] = [];
  readonly waiting = new Set<WaitingToken>();
  /** Ready or not. */
  size = 0;
  /** No colour has more ready tokens. */
  mostCopies = 0;
  private readonly counts: number[] = [];
  private readonly slots = new Map<number, number>();
  private readonly sums = new Map<Term, Amount>();
  /** If somebody asks: when each ready token became so, by colour. */
  private stamps?: Map<number, number[]>;

  keepStamps(): void {
    this.stamps ??= new Map();
  }

  /** Of the ready tokens. */
  countOf(colour: number): number {
    const slot = this.slots.get(colour);
    return slot === undefined ? 0 : this.counts[slot];
  }

  add(colour: number, count: number, time: number): void {
    this.noteChange(colour, count);
    this.changeReady(colour, count);
    if (!this.stamps) return;
    const stamps = this.stamps.get(colour) ?? [];
    for (let copy = 0; copy < count; copy++) stamps.push(time);
    this.stamps.set(colour, stamps);
  }

  addWaiting(token: WaitingToken): void {
    this.noteChange(token.colour, 1);
    this.waiting.add(token);
  }

  /** False if it was gone. */
  removeWaiting(token: WaitingToken): boolean {
    if (!this.waiting.delete(token)) return false;
    this.noteChange(token.colour, -1);
    return true;
  }

  /** Any one of the equal ready tokens. */
  remove(colour: number, random: Random): void {
    this.noteChange(colour, -1);
    this.changeReady(colour, -1);
    const stamps = this.stamps?.get(colour);
    if (!stamps) return;
    stamps[random.below(stamps.length)] = stamps[stamps.length - 1];
    if (--stamps.length === 0) this.stamps?.delete(colour);
  }

  /** A colour may come several times. */
  visitAll(visit: (colour: number, count: number) => void): void {
    for (const [slot, colour] of this.colours.entries()) visit(colour, this.counts[slot]);
    for (const { colour } of this.waiting) visit(colour, 1);
  }

  *allColours(): Generator<number> {
    yield* this.colours;
    for (const { colour } of this.waiting) yield colour;
  }

  /** Every token with its time stamp, after `keepStamps`. */
  stampedTokens(): WaitingToken[] {
    const ready = [...(this.stamps ?? [])].flatMap(([colour, times]) => times.map((readyAt) => ({ colour, readyAt })));
    return [...ready, ...this.waiting];
  }

  /** With the time at which each waiting token is ready. A large pile is only counted, so that a step stays cheap. */
  text(format: (tokens: Map<number, number>) => string): string {
    if (this.colours.length + this.waiting.size > MOST_SHOWN) return counted(this.size, "token");
    const ready = new Map(this.colours.map((colour, slot) => [colour, this.counts[slot]]));
    const waiting = Array.from(
      this.waiting,
      ({ colour, readyAt }) => `${format(new Map([[colour, 1]]))}@${meantTime(readyAt)}`,
    );
    return [...(ready.size > 0 || waiting.length === 0 ? [format(ready)] : []), ...waiting].join(" ++ ");
  }

  /** Over all tokens. Once it has been asked for, it is kept up to date. */
  sum(term: Term): Amount {
    if (!this.sums.has(term)) {
      this.sums.set(term, 0);
      this.visitAll((colour, count) => this.addToSum(term, colour, count));
    }
    return this.sums.get(term) as Amount;
  }

  private noteChange(colour: number, gain: number): void {
    this.size += gain;
    if (this.sums.size > 0) for (const term of this.sums.keys()) this.addToSum(term, colour, gain);
  }

  private addToSum(term: Term, colour: number, gain: number): void {
    const sum = addAmounts(this.sums.get(term) as Amount, multiplyAmounts(term(colour), gain));
    this.sums.set(term, typeof sum === "object" ? lowestTerms(sum) : sum);
  }

  private changeReady(colour: number, gain: number): void {
    const { colours, counts, slots } = this;
    let slot = slots.get(colour);
    if (slot === undefined) {
      slot = colours.push(colour) - 1;
      slots.set(colour, slot);
      counts[slot] = 0;
    }
    counts[slot] += gain;
    this.mostCopies = Math.max(colours.length > 1 ? this.mostCopies : 0, counts[slot]);
    if (counts[slot] > 0) return;
    const last = colours.length - 1;
    slots.set(colours[last], slot).delete(colour);
    [colours[slot], counts[slot]] = [colours[last], counts[last]];
    colours.pop();
  }
}
