/** Numbers colours, and multisets of them, so that a marking is one integer for each place. */

import { grown, integers } from "../markov/arrays.js";
import { formatFraction, lowestTerms, type Rational } from "../math/rational.js";
import { readRational } from "../math/weights.js";
import { LimitError } from "../text/errors.js";
import { grouped, roughBytes } from "../text/numbers.js";
import { Bag, BagTable } from "./bag.js";
import { type Colour, colourKey, type Stamp } from "./colour.js";
import { ColourTable } from "./colour-table.js";
import type { Pile } from "./pile.js";
import { formatMultiset } from "./token-text.js";

/** How many tokens there are of each colour, by the colour's number. */
export type Multiset = Map<number, number>;

/** A length of time. In a run it may be any double. */
export type Wait = Rational | number;

/** The number of the multiset without tokens. */
export const EMPTY = 0;

/** Colours lie on the JavaScript heap, whose own limit ends the process with no message. */
export const MAX_COLOUR_BYTES = 1e9;
/** In a run, up to half of them are no longer held. */
const MAX_PASSING_COLOURS = 4_000_000;

/** Of a colour's entries in the lists, and of a simple one's in the map too. */
const BYTES_PER_COLOUR = 16;
const BYTES_PER_SIMPLE_COLOUR = 100;
/** Past this, the values of compound colours are let go, to be read from the table again when they are needed. */
const MOST_BYTES_HELD = 2 ** 19;
/** A table with fewer forgotten colours is not worth making anew. */
const FEWEST_TO_COMPACT = 4096;
const NOT_COMPOUND = -1;
/** A reader of another tool's tokens also keeps the value of each text. */
const BYTES_PER_CHARACTER_OF_TEXT = 12;
const LONGEST_TEXT_KEPT = 256;
const MOST_KEYS_KEPT = 2 ** 18;

export class Multisets {
  /** A compound colour has one only while it is held. */
  private readonly values: (Colour | undefined)[] = [];
  /** A colour with a stamp has the value and the key of its plain one. */
  readonly stamps = new Map<number, Stamp>();
  /** While a run keeps its tokens in piles: the content ~i is pile i, which changes in place. */
  piles: readonly Pile[] = [];
  /** Then a token that is given with a wait has the colour ~i, and entry i here, until the run takes it over. */
  readonly given: { readonly plain: number; readonly wait: Wait }[] = [];
  /** Colours from this number on were made during such a run. Nothing else refers to them. */
  private firstPassing = Number.POSITIVE_INFINITY;
  private vacant: number[] = [];
  private readonly unlisted = new Set<number>();
  private readonly meanings = new Map<object, unknown[]>();
  private readonly stampedNumbers = new Map<string, number>();
  private readonly keys = new Map<number, string>();
  private readonly texts = new Map<number, string>();
  private readonly simpleNumbers = new Map<Colour, number>();
  private compounds = new ColourTable();
  /** For each entry of `compounds`, its colour plus one, or 0 if it has none. */
  private colourOfEntry = integers(16);
  private entryOfColour = integers(16);
  private held: number[] = [];
  private heldBytes = 0;
  readonly table = new BagTable();
  private readonly bag = new Bag(this.table);
  private colourBytes = 0;
  /** Colours from this number on are listed by their keys, and not as they were met. */
  private firstSorted = Number.POSITIVE_INFINITY;

  /** Whether each colour is a string that is shown as it is, as a token in another tool's notation. */
  readonly areText: boolean;

  constructor(areText = false) {
    this.areText = areText;
  }

  get bytes(): number {
    return this.heapBytes + this.compounds.sequences.bytes + 8 * this.values.length + this.table.bytes;
  }

  get heapBytes(): number {
    return this.colourBytes + this.heldBytes + this.compounds.atomBytes;
  }

  /** The length of all long colours and large multisets together, as if they shared nothing. */
  get longWords(): number {
    return this.compounds.sequences.longWords + this.table.longWords;
  }

  get colourCount(): number {
    return this.values.length;
  }

  /** Roughly the memory of one multiset with its colours, to compare places by. */
  sizeOf(content: number): number {
    return this.table.coloursOf(content).reduce((sum, colour) => sum + this.keyOf(colour).length, 0);
  }

  /** From now on, the order of tokens owes nothing to what ran before. Threads that share out runs need that. */
  fixOrder(): void {
    this.firstSorted = this.values.length;
  }

  colourNumber(colour: Colour): number {
    if (typeof colour !== "object" || colour === null) return this.simpleNumbers.get(colour) ?? this.addSimple(colour);
    const entry = this.compounds.intern(colour);
    const known = entry < this.colourOfEntry.length ? this.colourOfEntry[entry] : 0;
    return known > 0 ? known - 1 : this.addCompound(entry);
  }

  /** Within one search, a colour's value is always the same object. */
  colourAt(colour: number): Colour {
    const value = this.values[colour];
    return value === undefined ? this.read(colour) : value;
  }

  /** Whether a value that `colourAt` gave is still what it was. */
  isIntact(colour: number, value: Colour): boolean {
    const entry = this.entryOfColour[colour];
    return entry === NOT_COMPOUND || this.compounds.intern(value) === entry;
  }

  isLong(colour: number): boolean {
    const entry = this.entryOfColour[colour];
    return entry !== NOT_COMPOUND && this.compounds.sequences.isLong(entry);
  }

  /** To be called between searches. Values that are kept burden the collector, and share nothing. */
  releaseValues(): void {
    if (this.heldBytes <= MOST_BYTES_HELD) return;
    for (const colour of this.held) this.values[colour] = undefined;
    [this.held, this.heldBytes] = [[], 0];
  }

  private read(colour: number): Colour {
    const stamp = this.stamps.get(colour);
    if (stamp) return this.colourAt(stamp.plain);
    const value = this.compounds.read(this.entryOfColour[colour]);
    this.values[colour] = value;
    // A run forgets its own colours.
    if (colour >= this.firstPassing) return value;
    this.held.push(colour);
    this.heldBytes += this.compounds.latestBytes;
    return value;
  }

  private addSimple(colour: Colour): number {
    const key = this.areText ? (colour as string) : colourKey(colour);
    const bytes = (this.areText ? 1 + BYTES_PER_CHARACTER_OF_TEXT : 1) * key.length;
    const number = this.add(colour, NOT_COMPOUND, BYTES_PER_SIMPLE_COLOUR + bytes);
    this.simpleNumbers.set(colour, number);
    return number;
  }

  private addCompound(entry: number): number {
    const number = this.add(undefined, entry, BYTES_PER_COLOUR);
    this.link(number, entry);
    return number;
  }

  private link(colour: number, entry: number): void {
    if (entry >= this.colourOfEntry.length) this.colourOfEntry = grown(this.colourOfEntry, entry + 1);
    this.colourOfEntry[entry] = colour + 1;
  }

  /** A new colour for a text that the caller finds again by its own means, since a look-up would copy it. */
  addUnlisted(text: string, bytes: number): number {
    const number = this.add(text, NOT_COMPOUND, BYTES_PER_SIMPLE_COLOUR + bytes);
    if (this.piles.length > 0) this.unlisted.add(number);
    return number;
  }

  /** Where a notation keeps its own form of each colour, by the colour's number. */
  meaningsFor<Meaning>(owner: object): (Meaning | undefined)[] {
    if (!this.meanings.has(owner)) this.meanings.set(owner, []);
    return this.meanings.get(owner) as Meaning[];
  }

  /** How many colours a run with piles has made, and not forgotten. */
  get passingColours(): number {
    return this.values.length - this.firstPassing - this.vacant.length;
  }

  beginPiles(piles: readonly Pile[]): void {
    this.piles = piles;
    this.firstPassing = this.values.length;
  }

  /** Frees the numbers of the run's colours that no pile holds, so that a long run takes no more memory than a short one. */
  forgetUnheld(): void {
    const isHeld = new Uint8Array(this.values.length);
    for (const colour of this.vacant) isHeld[colour] = 1;
    for (const pile of this.piles) for (const colour of pile.allColours()) isHeld[colour] = 1;
    for (let colour = this.firstPassing; colour < isHeld.length; colour++) {
      if (isHeld[colour]) continue;
      if (this.entryOfColour[colour] !== NOT_COMPOUND) this.colourOfEntry[this.entryOfColour[colour]] = 0;
      else if (!this.unlisted.delete(colour)) this.simpleNumbers.delete(this.values[colour] as Colour);
      for (const meanings of this.meanings.values()) if (colour < meanings.length) meanings[colour] = undefined;
      [this.values[colour], this.entryOfColour[colour]] = [null, NOT_COMPOUND];
      this.keys.delete(colour);
      this.vacant.push(colour);
    }
    const left = this.values.length - this.vacant.length;
    if (this.compounds.sequences.size > 3 * left + FEWEST_TO_COMPACT) this.compact();
  }

  /** A table forgets nothing, so the colours that are left move to a new one. */
  private compact(): void {
    const { compounds, entryOfColour } = this;
    [this.compounds, this.colourOfEntry] = [new ColourTable(), integers(16)];
    for (let colour = 0; colour < this.values.length; colour++) {
      if (entryOfColour[colour] === NOT_COMPOUND) continue;
      entryOfColour[colour] = this.compounds.intern(compounds.read(entryOfColour[colour]));
      if (!this.stamps.has(colour)) this.link(colour, entryOfColour[colour]);
    }
  }

  endPiles(): void {
    this.piles = [];
    this.forgetUnheld();
    this.values.length = this.firstPassing;
    [this.firstPassing, this.vacant] = [Number.POSITIVE_INFINITY, []];
  }

  /** The colour of a token that will be ready, and have the plain colour, after a wait. */
  stamped(plain: number, length: Wait): number {
    if (typeof length === "number" ? length <= 0 : length.numerator <= 0n) return plain;
    if (this.piles.length > 0) return -this.given.push({ plain, wait: length });
    const wait = typeof length === "number" ? (readRational(length) as Rational) : length;
    const lookup = `${plain}@${formatFraction(wait)}`;
    const known = this.stampedNumbers.get(lookup);
    if (known !== undefined) return known;
    const colour = this.add(
      this.entryOfColour[plain] === NOT_COMPOUND ? this.values[plain] : undefined,
      this.entryOfColour[plain],
      BYTES_PER_SIMPLE_COLOUR,
    );
    this.stamps.set(colour, { plain, wait: lowestTerms(wait) });
    this.stampedNumbers.set(lookup, colour);
    return colour;
  }

  private add(value: Colour | undefined, entry: number, bytes: number): number {
    const number = this.vacant.pop() ?? this.values.length;
    if (this.piles.length === 0) this.colourBytes += bytes;
    else if (number >= this.firstPassing + MAX_PASSING_COLOURS)
      refuseColours(`more than ${grouped(MAX_PASSING_COLOURS)}`);
    // The net's own check, which names a place, comes first unless one search makes very many.
    if (this.heapBytes > 1.2 * MAX_COLOUR_BYTES) refuseColours(`over ${roughBytes(MAX_COLOUR_BYTES)} of`);
    if (number === this.entryOfColour.length) this.entryOfColour = grown(this.entryOfColour, number + 1);
    this.values[number] = value;
    this.entryOfColour[number] = entry;
    return number;
  }

  keyOf(colour: number): string {
    if (this.areText) return this.values[colour] as string;
    const key = this.keys.get(colour) ?? colourKey(this.colourAt(colour));
    if (key.length <= LONGEST_TEXT_KEPT && this.keys.size < MOST_KEYS_KEPT) this.keys.set(colour, key);
    return key;
  }

  /** `waits` are for tokens that are not ready. */
  internTokens(tokens: readonly Colour[], waits?: readonly Wait[]): number {
    const colours = tokens.map((token) => this.colourNumber(token));
    return this.intern(colours.map((colour, index) => [waits ? this.stamped(colour, waits[index]) : colour, 1]));
  }

  intern(counts: readonly (readonly [colour: number, count: number])[]): number {
    const { bag } = this;
    bag.load(EMPTY);
    for (const [colour, count] of counts) bag.change(colour, count);
    return bag.intern();
  }

  countIn(content: number): number {
    let tokens = 0;
    this.forEachIn(content, (_, count) => {
      tokens += count;
    });
    return tokens;
  }

  get(content: number): Multiset {
    const multiset: Multiset = new Map();
    this.forEachIn(content, (colour, count) => multiset.set(colour, count + (multiset.get(colour) ?? 0)));
    return multiset;
  }

  /** By ascending colour, unless it is a pile. `visit` must not use these multisets. */
  forEachIn(content: number, visit: (colour: number, count: number) => void): void {
    if (content < 0) {
      this.piles[~content].visitAll(visit);
      return;
    }
    this.bag.load(content);
    for (const colour of this.table.coloursOf(content)) visit(colour, this.bag.countOf(colour));
  }

  /** The numbers of the colours in a multiset. */
  coloursIn(content: number): number[] {
    if (content < 0) return [...this.get(content).keys()];
    const { firstSorted } = this;
    const colours = this.table.coloursOf(content);
    if (colours.length < 2 || colours[colours.length - 2] < firstSorted) return colours;
    const byKey = (a: number, b: number): number => {
      const [first, second] = [this.keyOf(a), this.keyOf(b)];
      return first.length - second.length || (first < second ? -1 : 1);
    };
    return colours.sort((a, b) => (Math.min(a, b) < firstSorted ? a - b : byKey(a, b)));
  }

  textOf(content: number, unique = false): string {
    if (content < 0) return this.piles[~content].text((tokens) => formatMultiset(tokens, this, unique));
    const key = unique ? -1 - content : content;
    const text = this.texts.get(key) ?? formatMultiset(this.get(content), this, unique);
    if (text.length <= LONGEST_TEXT_KEPT) this.texts.set(key, text);
    return text;
  }

  tokensIn(content: number): Colour[] {
    const counts = this.get(content);
    return this.coloursIn(content).flatMap((colour) => new Array(counts.get(colour)).fill(this.colourAt(colour)));
  }
}

function refuseColours(amount: string): never {
  throw new LimitError(
    "too-many-colours",
    `The net has made ${amount} different token values, so it may be unbounded. Add a guard that limits them.`,
  );
}
