import { WordTable } from "../markov/word-table.js";
import { formatFraction, lowestTerms, type Rational } from "../math/rational.js";
import { InputError, LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { quoted, shown } from "../text/safe.js";
import { Bag, coloursOf } from "./bag.js";

/** A token's value. Two colours are the same if they have the same JSON, whatever the order of their keys. */
export type Colour = null | boolean | number | string | readonly Colour[] | { readonly [field: string]: Colour };

/** How many tokens there are of each colour, by the colour's number. */
export type Multiset = Map<number, number>;

/** What makes a colour that of a token which is not ready: the colour that it will have, and the time until then. */
export interface Stamp {
  readonly plain: number;
  readonly wait: Rational;
}

/** The number of the multiset without tokens. */
export const EMPTY = 0;

/** Colours are JavaScript objects, so a net that keeps making new ones must be stopped before the heap is full. */
const MAX_COLOURS = 1_000_000;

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
      const fix = 'Add it to "bind" or "choose". A drawn variable is seen only by "give", "reward" and later draws.';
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
    const key = isCompound ? (lookup as string) : colourKey(colour);
    this.colourBytes += key.length + (this.areText ? BYTES_PER_CHARACTER_OF_TEXT * key.length : bytesOf(colour));
    numbers.set(lookup, this.colours.length);
    return this.add(copied(colour), key);
  }

  /** The colour of a token that will be ready, and have the plain colour, after a wait. */
  stamped(plain: number, wait: Rational): number {
    if (wait.numerator <= 0n) return plain;
    const lookup = `${plain}@${formatFraction(wait)}`;
    const known = this.stampedNumbers.get(lookup);
    if (known !== undefined) return known;
    const colour = this.add(this.colours[plain], this.keys[plain]);
    this.stamps.set(colour, { plain, wait: lowestTerms(wait) });
    this.stampedNumbers.set(lookup, colour);
    return colour;
  }

  private add(colour: Colour, key: string): number {
    if (this.colours.length === MAX_COLOURS) {
      throw new LimitError(
        "too-many-colours",
        `The net has made more than ${grouped(MAX_COLOURS)} different token values, so it may be unbounded. ` +
          "Add a guard that limits them.",
      );
    }
    this.keys.push(key);
    this.colourBytes += BYTES_PER_COLOUR;
    return this.colours.push(colour) - 1;
  }

  /** The key that a colour had when it was numbered. */
  keyOf(colour: number): string {
    return this.keys[colour];
  }

  /** `waits` are for tokens that are not ready. */
  internTokens(tokens: readonly Colour[], waits?: readonly Rational[]): number {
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
    this.forEachIn(content, (colour, count) => multiset.set(colour, count));
    return multiset;
  }

  /** By ascending colour. `visit` must not use these multisets. */
  forEachIn(content: number, visit: (colour: number, count: number) => void): void {
    this.bag.load(content);
    for (const colour of coloursOf(this.table, content)) visit(colour, this.bag.countOf(colour));
  }

  /** The numbers of the colours in a multiset. */
  coloursIn(content: number): number[] {
    const { keys, firstSorted } = this;
    const colours = coloursOf(this.table, content);
    if (colours.length < 2 || colours[colours.length - 2] < firstSorted) return colours;
    const byKey = (a: number, b: number): number => keys[a].length - keys[b].length || (keys[a] < keys[b] ? -1 : 1);
    return colours.sort((a, b) => (Math.min(a, b) < firstSorted ? a - b : byKey(a, b)));
  }

  textOf(content: number, unique = false): string {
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
