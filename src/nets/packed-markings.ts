/** Markings as a few bits for each place, for nets so small that most of their places change. */

import { integers } from "../markov/arrays.js";
import type { TokenGame } from "./token-game.js";

/** How a token game's markings are written as words. Equal markings have equal words. */
export interface MarkingCode {
  /** Where `encode` and `encodeAfter` write. They return the length. */
  readonly words: Int32Array;
  load(words: Int32Array, length: number): void;
  encode(): number;
  /** For the marking that a firing would give. The game must not have changed since `load`. */
  encodeAfter(transition: number, record: number, branch: number): number;
}

/** Fields of one width. Place p begins at bit `p * bits`, and no field spans two words. */
interface Layout {
  readonly bits: number;
  readonly length: number;
  /** The greatest content that fits, which is also a field's mask. */
  readonly most: number;
  /** The same for the next narrower layout, or -1. */
  readonly mostOfNarrower: number;
}

const FIELD_BITS = [2, 4, 8, 16, 32];
/** Packed work is in proportion to all places. Past this, it pays to list those that changed. */
const MOST_PLACES = 128;

/** Narrowest first, and each of another length, so that a marking's length tells its layout. */
function layoutsFor(places: number): Layout[] {
  const lengthWith = (bits: number): number => Math.ceil((places * bits) / 32);
  const mostIn = (bits: number): number => 2 ** Math.min(bits, 31) - 1;
  const widths = FIELD_BITS.filter((bits) => bits === 32 || lengthWith(bits) < lengthWith(2 * bits));
  return widths.map((bits, index) => ({
    bits,
    length: lengthWith(bits),
    most: mostIn(bits) | 0,
    mostOfNarrower: index > 0 ? mostIn(widths[index - 1]) | 0 : -1,
  }));
}

/** Each marking has the narrowest layout that holds all its contents, so no bound is assumed and nothing overflows. */
export class PackedMarkings implements MarkingCode {
  readonly words: Int32Array;
  private readonly game: TokenGame;
  private readonly layouts: readonly Layout[];
  private readonly contents: Int32Array;
  /** Of the marking that was loaded last: its words, its layout, and how many places rule out a narrower one. */
  private readonly loaded: Int32Array;
  private layout: Layout;
  private widePlaces = 0;

  constructor(game: TokenGame) {
    const places = game.marking.length;
    this.game = game;
    this.layouts = layoutsFor(places);
    this.layout = this.layouts[0];
    this.words = integers(places);
    this.loaded = integers(places);
    this.contents = integers(places);
  }

  load(words: Int32Array, length: number): void {
    const { contents, loaded, layouts } = this;
    for (let index = 0; this.layout.length !== length; index++) this.layout = layouts[index];
    const { bits, most, mostOfNarrower } = this.layout;
    let widePlaces = 0;
    for (let index = 0; index < length; index++) loaded[index] = words[index];
    for (let place = 0, bit = 0; place < contents.length; place++, bit += bits) {
      const content = (words[bit >> 5] >> (bit & 31)) & most;
      contents[place] = content;
      widePlaces += isAbove(content, mostOfNarrower);
    }
    this.widePlaces = widePlaces;
    this.game.loadContents(contents);
  }

  encode(): number {
    return this.pack(this.game.marking);
  }

  encodeAfter(transition: number, record: number, branch: number): number {
    const { words, loaded } = this;
    const { net, marking } = this.game;
    const { arcStart, arcPlace, inscriptions } = net;
    const { records } = inscriptions;
    const { bits, length, most, mostOfNarrower } = this.layout;
    const first = arcStart[transition];
    const ports = arcStart[transition + 1] - first;
    const after = inscriptions.contentsOf(record, branch, ports);
    let { widePlaces } = this;
    let allBits = 0;
    for (let index = 0; index < length; index++) words[index] = loaded[index];
    for (let port = 0; port < ports; port++) {
      const place = arcPlace[first + port];
      const content = records[after + port];
      const bit = place * bits;
      words[bit >> 5] ^= (content ^ marking[place]) << (bit & 31);
      widePlaces += isAbove(content, mostOfNarrower) - isAbove(marking[place], mostOfNarrower);
      allBits |= content;
    }
    return allBits <= most && widePlaces > 0 ? length : this.repack(first, ports, after);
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

/** 1 or 0, without a test that would be mispredicted. */
function isAbove(content: number, limit: number): number {
  return (limit - content) >>> 31;
}

/** The code that suits a net's size. A token game itself writes the places that differ from the initial marking. */
export function markingCodeFor(game: TokenGame): MarkingCode {
  return game.marking.length <= MOST_PLACES ? new PackedMarkings(game) : game;
}
