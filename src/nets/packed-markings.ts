/** Markings as a few bits for each place, for nets so small that most of their places change. */

import { integers } from "../markov/arrays.js";
import { addTarget, makeRoom, type Targets } from "../markov/targets.js";
import type { TransitionList } from "./coloured-net.js";
import type { TokenGame } from "./token-game.js";

/** How a token game's markings are written as words. Equal markings have equal words. */
export interface MarkingCode {
  /** Where `encode` and `encodeAfter` write. They return the length. */
  readonly words: Int32Array;
  load(words: Int32Array, length: number): void;
  encode(): number;
  /** For the marking that a firing would give. The game must not have changed since `load`. */
  encodeAfter(transition: number, record: number, branch: number): number;
  /** The same for every branch of these transitions. */
  addSuccessors(competing: TransitionList, targets: Targets): void;
}

/** Fields of one width. Place p begins at bit `p * bits`, and no field spans two words. */
interface Layout {
  readonly bits: number;
  readonly length: number;
  /** The greatest content that fits, which is also a field's mask. */
  readonly most: number;
  /** The bits of a word that the next narrower layout has no room for. 0 if there is none. */
  readonly wideBits: number;
  /** A cache. Each slot has a branch of a record, a transition, and the bits that its firing flips in each word. */
  flips?: Int32Array;
}

const FIELD_BITS = [2, 4, 8, 16, 32];
/** Packed work is in proportion to all places. Past this, it pays to list those that changed. */
const MOST_PLACES = 128;
const FLIPS_HEAD = 2;
const FLIPS_SLOT_BITS = 13;

/** Narrowest first, and each of another length, so that a marking's length tells its layout. */
function layoutsFor(places: number): Layout[] {
  const lengthWith = (bits: number): number => Math.ceil((places * bits) / 32);
  const mostIn = (bits: number): number => 2 ** Math.min(bits, 31) - 1;
  const widths = FIELD_BITS.filter((bits) => bits === 32 || lengthWith(bits) < lengthWith(2 * bits));
  const inEachField = (field: number, bits: number): number => field * ((2 ** 32 - 1) / (2 ** bits - 1));
  return widths.map((bits, index) => ({
    bits,
    length: lengthWith(bits),
    most: mostIn(bits) | 0,
    wideBits: index > 0 ? inEachField(mostIn(bits) - mostIn(widths[index - 1]), bits) | 0 : 0,
  }));
}

/** `allBits` are those of all a marking's words. */
function isNarrowest(allBits: number, wideBits: number): boolean {
  return (allBits & wideBits) !== 0 || wideBits === 0;
}

/** A record with any port has a word for each branch, so no other's key is the same. Without ports nothing flips. */
function branchKey(record: number, branch: number): number {
  return record + branch;
}

/** Each marking has the narrowest layout that holds all its contents, so no bound is assumed and nothing overflows. */
export class PackedMarkings implements MarkingCode {
  readonly words: Int32Array;
  private readonly game: TokenGame;
  private readonly layouts: readonly Layout[];
  private readonly contents: Int32Array;
  /** Of the marking that was loaded last. */
  private readonly loaded: Int32Array;
  private layout: Layout;

  constructor(game: TokenGame) {
    const places = game.marking.length;
    this.game = game;
    game.isDense = true;
    this.layouts = layoutsFor(places);
    this.layout = this.layouts[0];
    this.words = integers(places);
    this.loaded = integers(places);
    this.contents = integers(places);
  }

  load(words: Int32Array, length: number): void {
    const { loaded, layouts } = this;
    const { marking } = this.game;
    for (let index = 0; this.layout.length !== length; index++) this.layout = layouts[index];
    const { bits, most } = this.layout;
    for (let index = 0; index < length; index++) loaded[index] = words[index];
    for (let place = 0, bit = 0; place < marking.length; place++, bit += bits)
      marking[place] = (words[bit >> 5] >> (bit & 31)) & most;
  }

  encode(): number {
    return this.pack(this.game.marking);
  }

  encodeAfter(transition: number, record: number, branch: number): number {
    const { words, loaded } = this;
    const { net, marking } = this.game;
    const { arcStart, arcPlace, inscriptions } = net;
    const { records } = inscriptions;
    const { bits, length, most, wideBits } = this.layout;
    const first = arcStart[transition];
    const ports = arcStart[transition + 1] - first;
    const after = inscriptions.contentsOf(record, branch, ports);
    for (let index = 0; index < length; index++) words[index] = loaded[index];
    for (let port = 0; port < ports; port++) {
      const place = arcPlace[first + port];
      const content = records[after + port];
      if (content > most) return this.repack(first, ports, after);
      words[(place * bits) >> 5] ^= (content ^ marking[place]) << (place * bits);
    }
    let allBits = 0;
    for (let index = 0; index < length; index++) allBits |= words[index];
    return isNarrowest(allBits, wideBits) ? length : this.repack(first, ports, after);
  }

  /** A firing flips the same bits wherever it has the same record, so those are remembered. */
  addSuccessors({ transitions, records, count }: TransitionList, targets: Targets): void {
    const { loaded, layout } = this;
    const { inscriptions } = this.game.net;
    const { length, wideBits } = layout;
    layout.flips ??= integers((FLIPS_HEAD + length) << FLIPS_SLOT_BITS);
    const { flips } = layout;
    for (let index = 0; index < count; index++) {
      const transition = transitions[index];
      const record = records[index];
      const branches = inscriptions.branchCount(record);
      for (let branch = 0; branch < branches; branch++) {
        makeRoom(targets, 1, length);
        const { words, starts } = targets;
        const start = starts[targets.count];
        const key = branchKey(record, branch);
        const slot =
          (FLIPS_HEAD + length) * (Math.imul(key + (transition << 16), 0x9e3779b1) >>> (32 - FLIPS_SLOT_BITS));
        let allBits = 0;
        for (let word = 0; word < length; word++) {
          const flipped = loaded[word] ^ flips[slot + FLIPS_HEAD + word];
          words[start + word] = flipped;
          allBits |= flipped;
        }
        if (flips[slot] === key && flips[slot + 1] === transition && isNarrowest(allBits, wideBits))
          starts[++targets.count] = start + length;
        else this.addSuccessor(transition, record, branch, slot, targets);
      }
    }
  }

  private addSuccessor(transition: number, record: number, branch: number, slot: number, targets: Targets): void {
    const { words, loaded } = this;
    const flips = this.layout.flips as Int32Array;
    const length = this.encodeAfter(transition, record, branch);
    addTarget(targets, words, length);
    if (length !== this.layout.length) return;
    flips[slot] = branchKey(record, branch);
    flips[slot + 1] = transition;
    for (let word = 0; word < length; word++) flips[slot + FLIPS_HEAD + word] = loaded[word] ^ words[word];
  }

  /** For a firing that leads to another layout. */
  private repack(first: number, ports: number, after: number): number {
    const { contents } = this;
    const { net, marking } = this.game;
    contents.set(marking);
    for (let port = 0; port < ports; port++)
      contents[net.arcPlace[first + port]] = net.inscriptions.records[after + port];
    return this.pack(contents);
  }

  private pack(contents: Int32Array): number {
    const { words, layouts } = this;
    let allBits = 0;
    for (let place = 0; place < contents.length; place++) allBits |= contents[place];
    let narrowest = 0;
    while (layouts[narrowest].most < allBits) narrowest++;
    const { bits, length } = layouts[narrowest];
    for (let index = 0; index < length; index++) words[index] = 0;
    for (let place = 0, bit = 0; place < contents.length; place++, bit += bits)
      words[bit >> 5] |= contents[place] << (bit & 31);
    return length;
  }
}

/** The code that suits a net's size. A token game itself writes the places that differ from the initial marking. */
export function markingCodeFor(game: TokenGame): MarkingCode {
  return game.marking.length <= MOST_PLACES ? new PackedMarkings(game) : game;
}
