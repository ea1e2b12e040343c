import { WordTable } from "../markov/word-table.js";
import { formatFraction, lowestTerms, type Rational } from "../math/rational.js";
import { readRational } from "../math/weights.js";
import { InputError, LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { quoted, shown } from "../text/safe.js";
import { Bag, coloursOf } from "./bag.js";
import type { Pile } from "./pile.js";

/** A token's value. Two colours are the same if they have the same JSON, whatever the order of their keys. */
export type Colour = null | boolean | number | string | readonly Colour[] | { readonly [field: string]: Colour };

/** How many tokens there are of each colour, by the colour's number. */
export type Multiset = Map<number, number>;

/** What makes a colour that of a token which is not ready: the colour that it will have, and the time until then. */
export interface Stamp {
  readonly plain: number;
  readonly wait: Rational;
}

/** A length of time. In a run it may be any double. */
export type Wait = Rational | number;

/** The number of the multiset without tokens. */
export const EMPTY = 0;

/** Colours are JavaScript objects, so a net that keeps making new ones must be stopped before the heap is full. */
const MAX_COLOURS = 1_000_000;
/** In a run, up to half of them are no longer held. */
const MAX_PASSING_COLOURS = 4_000_000;

/** Of a colour's entries in the lists and maps. */
const BYTES_PER_COLOUR = 100;
/** Of an array or an object, apart from its elements. */
const BYTES_PER_OBJECT = 56;
/** A reader of another tool's tokens also keeps the value of each text. */
const BYTES_PER_CHARACTER_OF_TEXT = 12;
const LONGEST_TEXT_KEPT = 256;

/** The prototype of the variables that a net's functions get, which may themselves be made a token. */
export const VARIABLES: object = new Proxy(
  {},
  {
    // A misspelt variable would be undefined, and quietly make a guard false.
    get(inherited, name) {
      if (typeof name !== "string" || name in inherited || name === "toJSON") return Reflect.get(inherited, name);
      const fix =
        'Add it to "bind" or "choose". A drawn variable is seen only by "give", "reward", "delay" and later draws.';
      throw new InputError("bad-net", `It uses the variable ${quoted(name)}, which nothing binds. ${fix}`);
    },
  },
);

/** Equal for equal colours, and for no others. */
export function colourKey(colour: Colour): string {
  if (typeof colour === "string") return JSON.stringify(colour);
  if (colour === null || typeof colour === "boolean" || Number.isFinite(colour)) return `${colour}`;
  if (Array.isArray(colour)) {
    let key = "[";
    for (let index = 0; index < colour.length; index++) key += `${colourKey(colour[index])},`;
    return `${key}]`;
  }
  if (typeof colour === "object" && [Object.prototype, VARIABLES].includes(Object.getPrototypeOf(colour))) {
    const fields = Object.entries(colour).sort(([a], [b]) => (a < b ? -1 : 1));
    return `{${fields.map(([name, value]) => `${JSON.stringify(name)}:${colourKey(value)}`).join(",")}}`;
  }
  throw new InputError(
    "bad-colour",
    `${shown(colour)} can't be a token. Use finite numbers, strings, booleans, null, and arrays or plain objects of them.`,
  );
}

function copied(colour: Colour): Colour {
  if (typeof colour !== "object" || colour === null) return colour;
  if (Array.isArray(colour)) return colour.map(copied);
  return Object.fromEntries(Object.entries(colour).map(([name, value]) => [name, copied(value)]));
}

/** Roughly what a copy of it takes on the heap. */
function bytesOf(colour: Colour): number {
  if (typeof colour === "string") return colour.length;
  if (typeof colour !== "object" || colour === null) return Number.isInteger(colour) ? 0 : 16;
  return Object.values(colour).reduce((sum: number, part) => sum + 8 + bytesOf(part), BYTES_PER_OBJECT);
}

/** Numbers colours, and multisets of them, so that a marking is one integer for each place. */
export class Multisets {
  readonly colours: Colour[] = [];
  /** A colour with a stamp has the value and the key of its plain one. */
  readonly stamps = new Map<number, Stamp>();
  /** While a run keeps its tokens in piles: the content ~i is pile i, which changes in place. */
  piles: readonly Pile[] = [];
  /** Then a token that is given with a wait has the colour ~i, and entry i here, until the run takes it over. */
  readonly given: { readonly plain: number; readonly wait: Wait }[] = [];
  /** Colours from this number on were made during such a run. Nothing else refers to them. */
  private firstPassing = Number.POSITIVE_INFINITY;
  private vacant: number[] = [];
  private readonly meanings = new Map<object, unknown[]>();
  private readonly stampedNumbers = new Map<string, number>();
  private readonly keys: string[] = [];
  private readonly texts = new Map<number, string>();
  private readonly simpleNumbers = new Map<Colour, number>();
  private readonly compoundNumbers = new Map<Colour, number>();
  /** In the words of a `Bag`. */
  readonly table = new WordTable();
  private readonly bag = new Bag(this.table);
  private colourBytes = 0;
  /** Colours from this number on are listed by their keys, and not as they were met. */
  private firstSorted = Number.POSITIVE_INFINITY;

  /** Whether each colour is a string that is shown as it is, as a token in another tool's notation. */
  readonly areText: boolean;

  constructor(areText = false) {
    this.areText = areText;
    this.table.intern(new Int32Array(0), 0);
  }

  get bytes(): number {
    return this.colourBytes + this.table.bytes;
  }

  /** Roughly the memory of one multiset with its colours, to compare places by. */
  sizeOf(content: number): number {
    return coloursOf(this.table, content).reduce((sum, colour) => sum + this.keys[colour].length, 0);
  }

  /** From now on, the order of tokens owes nothing to what ran before. Threads that share out runs need that. */
  fixOrder(): void {
    this.firstSorted = this.colours.length;
  }

  colourNumber(colour: Colour): number {
    const isCompound = typeof colour === "object" && colour !== null;
    const numbers = isCompound ? this.compoundNumbers : this.simpleNumbers;
    const lookup = isCompound ? colourKey(colour) : colour;
    const known = numbers.get(lookup);
    if (known !== undefined) return known;
    const key = isCompound || this.areText ? (lookup as string) : colourKey(colour);
    const bytes = key.length + (this.areText ? BYTES_PER_CHARACTER_OF_TEXT * key.length : bytesOf(colour));
    const number = this.add(copied(colour), key, bytes);
    numbers.set(lookup, number);
    return number;
  }

  /** Where a notation keeps its own form of each colour, by the colour's number. */
  meaningsFor<Meaning>(owner: object): (Meaning | undefined)[] {
    if (!this.meanings.has(owner)) this.meanings.set(owner, []);
    return this.meanings.get(owner) as Meaning[];
  }

  /** How many colours a run with piles has made, and not forgotten. */
  get passingColours(): number {
    return this.colours.length - this.firstPassing - this.vacant.length;
  }

  beginPiles(piles: readonly Pile[]): void {
    this.piles = piles;
    this.firstPassing = this.colours.length;
  }

  /** Frees the numbers of the run's colours that no pile holds, so that a long run takes no more memory than a short one. */
  forgetUnheld(): void {
    const isHeld = new Uint8Array(this.colours.length);
    for (const colour of this.vacant) isHeld[colour] = 1;
    for (const pile of this.piles) for (const colour of pile.allColours()) isHeld[colour] = 1;
    for (let colour = this.firstPassing; colour < isHeld.length; colour++) {
      if (isHeld[colour]) continue;
      const value = this.colours[colour];
      if (typeof value === "object" && value !== null) this.compoundNumbers.delete(this.keys[colour]);
      else this.simpleNumbers.delete(value);
      for (const meanings of this.meanings.values()) if (colour < meanings.length) meanings[colour] = undefined;
      [this.colours[colour], this.keys[colour]] = [null, ""];
      this.vacant.push(colour);
    }
  }

  endPiles(): void {
    this.piles = [];
    this.forgetUnheld();
    this.colours.length = this.keys.length = this.firstPassing;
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
    const colour = this.add(this.colours[plain], this.keys[plain], 0);
    this.stamps.set(colour, { plain, wait: lowestTerms(wait) });
    this.stampedNumbers.set(lookup, colour);
    return colour;
  }

  private add(colour: Colour, key: string, bytes: number): number {
    const [number, isPassing] = [this.vacant.pop() ?? this.colours.length, this.piles.length > 0];
    const most = isPassing ? MAX_PASSING_COLOURS : MAX_COLOURS;
    if (number === most) {
      throw new LimitError(
        "too-many-colours",
        `The net has made more than ${grouped(most)} different token values, so it may be unbounded. ` +
          "Add a guard that limits them.",
      );
    }
    this.colours[number] = colour;
    this.keys[number] = key;
    if (!isPassing) this.colourBytes += BYTES_PER_COLOUR + bytes;
    return number;
  }

  /** The key that a colour had when it was numbered. */
  keyOf(colour: number): string {
    return this.keys[colour];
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
    for (const colour of coloursOf(this.table, content)) visit(colour, this.bag.countOf(colour));
  }

  /** The numbers of the colours in a multiset. */
  coloursIn(content: number): number[] {
    if (content < 0) return [...this.get(content).keys()];
    const { keys, firstSorted } = this;
    const colours = coloursOf(this.table, content);
    if (colours.length < 2 || colours[colours.length - 2] < firstSorted) return colours;
    const byKey = (a: number, b: number): number => keys[a].length - keys[b].length || (keys[a] < keys[b] ? -1 : 1);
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
    return this.coloursIn(content).flatMap((colour) => new Array(counts.get(colour)).fill(this.colours[colour]));
  }
}

/**
 * A token as CPN Tools writes it: a tuple in parentheses, a record in braces, a string in quotes. `unique` makes the text
 * depend on the colour alone, and differ for every other: it sorts and quotes fields, and tells [] from null.
 */
export function formatColour(colour: Colour, unique = false): string {
  if (colour === null) return "()";
  if (Array.isArray(colour))
    return unique && colour.length === 0 ? "[]" : `(${colour.map((part) => formatColour(part, unique)).join(",")})`;
  if (typeof colour !== "object") return JSON.stringify(colour);
  const fields = Object.entries(colour).map(
    ([field, value]) => `${unique && /\W/.test(field) ? JSON.stringify(field) : field}=${formatColour(value, unique)}`,
  );
  return `{${(unique ? fields.sort() : fields).join(",")}}`;
}

/** "1`3 ++ 2`5@+4", or "empty". The order is that of the text, since colours' numbers depend on what ran before. */
export function formatMultiset(multiset: Multiset, { colours, stamps, areText }: Multisets, unique = false): string {
  const waitOf = (stamp?: Stamp): string => (stamp ? `@+${formatFraction(stamp.wait)}` : "");
  const terms = Array.from(multiset, ([colour, count]) => ({
    count,
    text: (areText ? `${colours[colour]}` : formatColour(colours[colour], unique)) + waitOf(stamps.get(colour)),
  }));
  terms.sort((a, b) => a.text.length - b.text.length || (a.text < b.text ? -1 : 1));
  return terms.map(({ count, text }) => `${count}\`${text}`).join(" ++ ") || "empty";
}
