import { grown, integers } from "../markov/arrays.js";
import { WordTable } from "../markov/word-table.js";
import { InputError, LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { quoted, shown } from "../text/safe.js";

/** A token's value. Two colours are the same if they have the same JSON, whatever the order of their keys. */
export type Colour = null | boolean | number | string | readonly Colour[] | { readonly [field: string]: Colour };

/** How many tokens there are of each colour, by the colour's number. */
export type Multiset = Map<number, number>;

/** The number of the multiset without tokens. */
export const EMPTY = 0;

/** Colours are JavaScript objects, so a net that keeps making new ones must be stopped before the heap is full. */
const MAX_COLOURS = 1_000_000;
/** A count is one word. */
const MAX_COUNT = 2 ** 31 - 1;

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

/** Numbers colours, and multisets of them, so that a marking is one integer for each place. */
export class Multisets {
  readonly colours: Colour[] = [];
  private readonly keys: string[] = [];
  private readonly texts = new Map<number, string>();
  private readonly simpleNumbers = new Map<Colour, number>();
  private readonly compoundNumbers = new Map<Colour, number>();
  /** Pairs of a colour and its count, by ascending colour. */
  readonly table = new WordTable();
  /** Colours from this number on are listed by their keys, and not as they were met. */
  private firstSorted = Number.POSITIVE_INFINITY;

  /** Whether each colour is a string that is shown as it is, as a token in another tool's notation. */
  readonly areText: boolean;

  constructor(areText = false) {
    this.areText = areText;
    this.table.intern(new Int32Array(0), 0);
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
    if (this.colours.length === MAX_COLOURS) {
      throw new LimitError(
        "too-many-colours",
        `The net has made more than ${grouped(MAX_COLOURS)} different token values, so it may be unbounded. ` +
          "Add a guard that limits them.",
      );
    }
    this.keys.push(isCompound ? (lookup as string) : colourKey(colour));
    numbers.set(lookup, this.colours.length);
    return this.colours.push(copied(colour)) - 1;
  }

  /** The key that a colour had when it was numbered. */
  keyOf(colour: number): string {
    return this.keys[colour];
  }

  internTokens(tokens: readonly Colour[], bag: Bag = new Bag(this)): number {
    bag.load(EMPTY);
    for (const token of tokens) bag.change(this.colourNumber(token), 1);
    return bag.intern();
  }

  get(content: number): Multiset {
    const words = this.table.get(content);
    const multiset: Multiset = new Map();
    for (let index = 0; index < words.length; index += 2) multiset.set(words[index], words[index + 1]);
    return multiset;
  }

  /** The numbers of the colours in a multiset. */
  coloursIn(content: number): number[] {
    const { keys, firstSorted } = this;
    const { words, starts } = this.table;
    const colours: number[] = [];
    for (let index = starts[content]; index < starts[content + 1]; index += 2) colours.push(words[index]);
    if (colours.length < 2 || colours[colours.length - 2] < firstSorted) return colours;
    const byKey = (a: number, b: number): number => keys[a].length - keys[b].length || (keys[a] < keys[b] ? -1 : 1);
    return colours.sort((a, b) => (Math.min(a, b) < firstSorted ? a - b : byKey(a, b)));
  }

  textOf(content: number, unique = false): string {
    const key = unique ? -1 - content : content;
    if (!this.texts.has(key)) this.texts.set(key, formatMultiset(this.get(content), this, unique));
    return this.texts.get(key) as string;
  }

  tokensIn(content: number): Colour[] {
    const counts = this.get(content);
    return this.coloursIn(content).flatMap((colour) => new Array(counts.get(colour)).fill(this.colours[colour]));
  }
}

function refuseCount(): never {
  throw new LimitError(
    "too-many-tokens",
    `A place gets more than ${grouped(MAX_COUNT)} tokens of one value, so the net may be unbounded. ` +
      "Add a guard or a capacity that limits them.",
  );
}

/** A multiset that is being changed. It keeps only the changes, so a large one costs little until it is interned. */
export class Bag {
  private readonly table: WordTable;
  private content = EMPTY;
  /** Pairs of a colour and what its count has gained, which is never 0, by ascending colour. */
  private changes = integers(8);
  private length = 0;
  private merged = integers(8);

  constructor({ table }: Multisets) {
    this.table = table;
  }

  load(content: number): void {
    this.content = content;
    this.length = 0;
  }

  countOf(colour: number): number {
    const { changes, length } = this;
    const { words, starts } = this.table;
    const slot = slotOf(colour, changes, 0, length);
    const end = starts[this.content + 1];
    const held = slotOf(colour, words, starts[this.content], end);
    return (
      (held < end && words[held] === colour ? words[held + 1] : 0) +
      (slot < length && changes[slot] === colour ? changes[slot + 1] : 0)
    );
  }

  /** The count must not fall below 0. */
  change(colour: number, gain: number): void {
    let slot = slotOf(colour, this.changes, 0, this.length);
    if (slot === this.length || this.changes[slot] !== colour) {
      if (this.length + 2 > this.changes.length) this.changes = grown(this.changes, this.length + 2);
      for (let from = this.length - 1; from >= slot; from--) this.changes[from + 2] = this.changes[from];
      this.changes[slot] = colour;
      this.changes[slot + 1] = 0;
      this.length += 2;
    }
    const { changes } = this;
    changes[slot + 1] += gain;
    if (changes[slot + 1] === 0) for (this.length -= 2; slot < this.length; slot++) changes[slot] = changes[slot + 2];
  }

  intern(): number {
    const { changes, length, table } = this;
    if (length === 0) return this.content;
    const { words, starts } = table;
    let held = starts[this.content];
    const end = starts[this.content + 1];
    if (end - held + length > this.merged.length) this.merged = grown(this.merged, end - held + length);
    const { merged } = this;
    let size = 0;
    for (let slot = 0; slot < length; slot += 2) {
      const colour = changes[slot];
      let count = changes[slot + 1];
      for (; held < end && words[held] < colour; held += 2) {
        merged[size++] = words[held];
        merged[size++] = words[held + 1];
      }
      if (held < end && words[held] === colour) {
        count += words[held + 1];
        held += 2;
      }
      if (count === 0) continue;
      if (count > MAX_COUNT) refuseCount();
      merged[size++] = colour;
      merged[size++] = count;
    }
    while (held < end) merged[size++] = words[held++];
    return table.intern(merged, size);
  }
}

/** Where a colour is, or belongs, among the ascending pairs from `begin` up to `end`. */
function slotOf(colour: number, pairs: Int32Array, begin: number, end: number): number {
  let slot = begin;
  let count = (end - begin) >> 1;
  if (count === 0) return slot;
  // The sign of a difference picks the half, since a test would be mispredicted.
  for (; count > 1; count -= count >> 1) slot += count & ~1 & ((pairs[slot + (count & ~1) - 2] - colour) >> 31);
  return slot + (2 & ((pairs[slot] - colour) >> 31));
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

/** "1`3 ++ 2`5", or "empty". The order is that of the text, since colours' numbers depend on what ran before. */
export function formatMultiset(multiset: Multiset, { colours, areText }: Multisets, unique = false): string {
  const terms = Array.from(multiset, ([colour, count]) => ({
    count,
    text: areText ? `${colours[colour]}` : formatColour(colours[colour], unique),
  }));
  terms.sort((a, b) => a.text.length - b.text.length || (a.text < b.text ? -1 : 1));
  return terms.map(({ count, text }) => `${count}\`${text}`).join(" ++ ") || "empty";
}
