/**
 * A multiset of colours' numbers, as words: pairs of a key and a value that is not 0, by ascending key. Each block of 32
 * colours has a key for the bits of those present, and then one for each colour's tokens after its first. So a place that
 * holds a set, as most do, takes a few words however many tokens it has.
 */

import { grown, integers, lowestBit } from "../markov/arrays.js";
import { LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { SharedWords } from "./shared-words.js";

const MAX_COUNT = 2 ** 31 - 1;
const FEW_COLOURS = 16;

const blockKey = (colour: number): number => (colour >> 5) << 6;
const surplusKey = (colour: number): number => blockKey(colour) + 32 + (colour & 31);
const isBlockKey = (key: number): boolean => (key & 32) === 0;
const colourOfKey = (key: number): number => ((key >> 6) << 5) + (key & 31);

const isOneToken = (words: Int32Array, length: number): boolean => length === 2 && (words[1] & (words[1] - 1)) === 0;

/** Numbers multisets. The empty one is 0. */
export class BagTable extends SharedWords {
  /** For each colour, the multiset of one such token, or 0. Most places hold one, and this spares them the hashing. */
  private singles = integers(16);
  /** The same for each set of the first few colours, by its bits. */
  private smallSets = integers(16);
  private scratch = integers(8);

  constructor() {
    super();
    this.entries.add(this.scratch, 0);
  }

  override get bytes(): number {
    return super.bytes + 4 * this.singles.length;
  }

  numberOf(words: Int32Array, length: number): number {
    if (length === 0) return 0;
    if (isOneToken(words, length)) return this.single(colourOfKey(words[0]) + 31 - Math.clz32(words[1]));
    if (length > 2 || words[0] !== 0 || words[1] >>> FEW_COLOURS !== 0) return this.intern(words, length);
    if (words[1] >= this.smallSets.length) this.smallSets = grown(this.smallSets, words[1] + 1);
    this.smallSets[words[1]] ||= this.entries.add(words, length);
    return this.smallSets[words[1]];
  }

  single(colour: number): number {
    return (colour < this.singles.length && this.singles[colour]) || this.addSingle(colour);
  }

  private addSingle(colour: number): number {
    const { scratch } = this;
    if (colour >= this.singles.length) this.singles = grown(this.singles, colour + 1);
    scratch[0] = blockKey(colour);
    scratch[1] = 1 << (colour & 31);
    this.singles[colour] = this.entries.add(scratch, 2);
    return this.singles[colour];
  }

  /** Ascending. */
  coloursOf(content: number): number[] {
    if (this.lengthOf(content) > this.scratch.length) this.scratch = grown(this.scratch, this.lengthOf(content));
    const words = this.scratch;
    const length = this.read(content, words);
    if (isOneToken(words, length)) return [colourOfKey(words[0]) + 31 - Math.clz32(words[1])];
    const colours: number[] = [];
    for (let index = 0; index < length; index += 2) {
      if (!isBlockKey(words[index])) continue;
      const first = colourOfKey(words[index]);
      for (let bits = words[index + 1]; bits !== 0; ) {
        const bit = lowestBit(bits);
        colours.push(first + bit);
        bits ^= 1 << bit;
      }
    }
    return colours;
  }
}

/** A multiset that is being changed. */
export class Bag {
  private readonly table: BagTable;
  private words = integers(8);
  private length = 0;
  private readonly gifts: number[] = [];
  private giftCount = 0;
  /** Where the gifts are added. */
  private after?: Bag;

  constructor(table: BagTable) {
    this.table = table;
  }

  load(content: number): void {
    const { table } = this;
    this.length = this.giftCount = 0;
    if (content === 0) return;
    if (table.lengthOf(content) > this.words.length) this.words = grown(this.words, table.lengthOf(content));
    this.length = table.read(content, this.words);
  }

  get hasSeveralTokens(): boolean {
    return this.length > 0 && !isOneToken(this.words, this.length);
  }

  get hasEqualTokens(): boolean {
    for (let slot = 0; slot < this.length; slot += 2) if (!isBlockKey(this.words[slot])) return true;
    return false;
  }

  countOf(colour: number): number {
    return (this.valueAt(blockKey(colour)) >> (colour & 31)) & 1 ? 1 + this.valueAt(surplusKey(colour)) : 0;
  }

  /** Adds tokens, or removes them if `gain` is negative. False, with nothing changed, if there are too few. */
  change(colour: number, gain: number): boolean {
    const { words, length } = this;
    const bit = 1 << (colour & 31);
    // A place's only token comes or goes.
    if (length === 0 ? gain === 1 : length === 2 && gain === -1 && words[0] === blockKey(colour) && words[1] === bit) {
      words[0] = blockKey(colour);
      words[1] = bit;
      this.length = 2 - length;
      return true;
    }
    return this.changeAmongOthers(colour, bit, gain);
  }

  private changeAmongOthers(colour: number, bit: number, gain: number): boolean {
    const { words, length } = this;
    const slot = this.slotOf(blockKey(colour));
    const bits = slot < length && words[slot] === blockKey(colour) ? words[slot + 1] : 0;
    // One of a set's tokens comes or goes, and its block stays.
    const isSet = bits !== 0 && (slot + 2 === length || isBlockKey(words[slot + 2]));
    if (isSet && bits !== bit && gain === (bits & bit ? -1 : 1)) {
      words[slot + 1] = bits ^ bit;
      return true;
    }
    const before = bits & bit ? 1 + this.valueAt(surplusKey(colour)) : 0;
    const after = before + gain;
    if (after < 0) return false;
    if (after > MAX_COUNT) refuseCount();
    if (before > 1 || after > 1) this.set(surplusKey(colour), Math.max(0, after - 1));
    this.set(blockKey(colour), after > 0 ? bits | bit : bits & ~bit);
    return true;
  }

  /** A token that counts only for the next `intern`, so that nobody has to take it back. */
  give(colour: number): void {
    this.gifts[this.giftCount++] = colour;
  }

  intern(): number {
    const { table, words, length, gifts, giftCount } = this;
    this.giftCount = 0;
    if (length === 0 && giftCount === 1) return table.single(gifts[0]);
    if (giftCount === 0) return table.numberOf(words, length);
    this.after ??= new Bag(table);
    const { after } = this;
    if (length > after.words.length) after.words = grown(after.words, length);
    for (let index = 0; index < length; index++) after.words[index] = words[index];
    after.length = length;
    for (let gift = 0; gift < giftCount; gift++) after.change(gifts[gift], 1);
    return table.numberOf(after.words, after.length);
  }

  /** Where a key is, or belongs. */
  private slotOf(key: number): number {
    const { words } = this;
    let low = 0;
    let high = this.length;
    while (low < high) {
      const middle = ((low + high) >> 2) << 1;
      if (words[middle] < key) low = middle + 2;
      else high = middle;
    }
    return low;
  }

  private valueAt(key: number): number {
    const slot = this.slotOf(key);
    return slot < this.length && this.words[slot] === key ? this.words[slot + 1] : 0;
  }

  private set(key: number, value: number): void {
    let slot = this.slotOf(key);
    if (slot === this.length || this.words[slot] !== key) {
      if (this.length + 2 > this.words.length) this.words = grown(this.words, this.length + 2);
      for (let from = this.length - 1; from >= slot; from--) this.words[from + 2] = this.words[from];
      this.words[slot] = key;
      this.length += 2;
    }
    const { words } = this;
    words[slot + 1] = value;
    if (value === 0) for (this.length -= 2; slot < this.length; slot++) words[slot] = words[slot + 2];
  }
}

function refuseCount(): never {
  throw new LimitError(
    "too-many-tokens",
    `A place gets more than ${grouped(MAX_COUNT)} tokens of one value, so the net may be unbounded. ` +
      "Add a guard or a capacity that limits them.",
  );
}
