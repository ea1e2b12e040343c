/** Numbers arrays and records by their structure, without making a string of each. */

import { grown, integers } from "../markov/arrays.js";
import { type Colour, isRecord, refuseColour } from "./colour.js";
import { SharedWords } from "./shared-words.js";

/** The low two bits of a word. The others hold an integer, an atom's number, or how many parts follow. */
enum Tag {
  Integer,
  Atom,
  List,
  Record,
}
/** Of an atom's entries in the list and the map. */
const BYTES_PER_ATOM = 80;
/** Of an array or an object, apart from its elements. */
const BYTES_PER_OBJECT = 56;

type Fields = Readonly<Record<string, Colour>>;

export class ColourTable {
  readonly sequences = new SharedWords();
  /** What the atoms take on the heap, roughly. */
  atomBytes = 0;
  /** All that is neither compound nor a small integer, and the names of fields. */
  private readonly atoms: Colour[] = [];
  private readonly atomNumbers = new Map<Colour, number>();
  /** For a colour whose fields first came in another order: the sequence that has them so. Otherwise 0. */
  private spellings = integers(0);
  private words = integers(64);
  private length = 0;
  private objects = 0;
  private wasReordered = false;

  /** Roughly what a copy of the colour that was last read takes on the heap. */
  get latestBytes(): number {
    return 8 * this.length + BYTES_PER_OBJECT * this.objects;
  }

  intern(colour: Colour): number {
    const { sequences } = this;
    const { size } = sequences;
    const id = this.internWritten(colour, true);
    if (id === size && this.wasReordered) this.respell(id, colour);
    return id;
  }

  /** A new copy. */
  read(id: number): Colour {
    const spelling = (id < this.spellings.length && this.spellings[id]) || id;
    const length = this.sequences.lengthOf(spelling);
    this.sequences.read(spelling, this.roomFor(length));
    this.length = this.objects = 0;
    return this.readNext();
  }

  private respell(id: number, colour: Colour): void {
    const spelling = this.internWritten(colour, false);
    if (id >= this.spellings.length) this.spellings = grown(this.spellings, id + 1);
    this.spellings[id] = spelling;
  }

  private internWritten(colour: Colour, sortsFields: boolean): number {
    this.length = 0;
    this.wasReordered = false;
    this.write(colour, sortsFields);
    return this.sequences.intern(this.words, this.length);
  }

  private write(colour: Colour, sortsFields: boolean): void {
    if (Array.isArray(colour)) this.writeList(colour, sortsFields);
    else if (isSmallInteger(colour)) this.push(colour << 2);
    else if (typeof colour !== "object" || colour === null) this.push(this.atomWord(colour));
    else this.writeRecord(colour as Fields, sortsFields);
  }

  private writeList(list: readonly Colour[], sortsFields: boolean): void {
    const count = list.length;
    let length = this.length;
    let words = this.roomFor(length + 1 + count);
    words[length++] = (count << 2) | Tag.List;
    for (let index = 0; index < count; index++) {
      const part = list[index];
      if (isSmallInteger(part)) words[length++] = part << 2;
      else if (typeof part === "string") words[length++] = this.atomWord(part);
      else {
        this.length = length;
        this.write(part, sortsFields);
        length = this.length;
        words = this.roomFor(length + count - index);
      }
    }
    this.length = length;
  }

  private roomFor(length: number): Int32Array {
    if (length > this.words.length) this.words = grown(this.words, length);
    return this.words;
  }

  private writeRecord(record: Fields, sortsFields: boolean): void {
    if (!isRecord(record)) refuseColour(record);
    const names = Object.keys(record);
    this.push((names.length << 2) | Tag.Record);
    // Names are numbered as they come, so most records are in order already.
    const first = this.length;
    for (const name of names) this.push(this.atomWord(name));
    let isSorted = true;
    for (let index = first + 1; index < this.length; index++) isSorted &&= this.words[index - 1] < this.words[index];
    if (sortsFields && !isSorted) {
      this.words.subarray(first, this.length).sort();
      for (let index = 0; index < names.length; index++)
        names[index] = this.atoms[this.words[first + index] >> 2] as string;
      this.wasReordered = true;
    }
    for (const name of names) this.write(record[name], sortsFields);
  }

  private push(word: number): void {
    this.roomFor(this.length + 1)[this.length++] = word;
  }

  private atomWord(atom: Colour): number {
    let number = this.atomNumbers.get(atom);
    if (number === undefined) {
      if (!(typeof atom === "string" || typeof atom === "boolean" || atom === null || Number.isFinite(atom)))
        refuseColour(atom);
      number = this.atoms.push(atom) - 1;
      this.atomNumbers.set(atom, number);
      this.atomBytes += BYTES_PER_ATOM + (typeof atom === "string" ? atom.length : 0);
    }
    return (number << 2) | Tag.Atom;
  }

  private readNext(): Colour {
    const word = this.words[this.length++];
    const kind = word & 3;
    if (kind === Tag.Integer) return word >> 2;
    if (kind === Tag.Atom) return this.atoms[word >> 2];
    const parts = new Array<Colour>(word >> 2);
    this.objects++;
    for (let index = 0; index < parts.length; index++) parts[index] = this.readNext();
    if (kind === Tag.List) return parts;
    if (parts.includes("__proto__")) return Object.fromEntries(parts.map((name) => [name, this.readNext()]));
    const record: Record<string, Colour> = {};
    for (const name of parts) record[name as string] = this.readNext();
    return record;
  }
}

function isSmallInteger(colour: Colour): colour is number {
  return typeof colour === "number" && (colour << 2) >> 2 === colour;
}
