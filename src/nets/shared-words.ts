import { grown, integers } from "../markov/arrays.js";
import { WordTable } from "../markov/word-table.js";

/** A sequence with more words is stored in chunks. */
export const MOST_WORDS_WHOLE = 64;
/** Begins the entry of a long sequence, before its length, the levels of its tree, and the chunks at the top. */
const CHUNKED = -(2 ** 31);
const HEAD = 3;
const SHORTEST_CHUNK = 8;
const LONGEST_CHUNK = 96;

/**
 * Numbers sequences of words, as a `WordTable` does, but long ones share the parts that they have in common. Such a sequence
 * is cut into numbered chunks, and so is the list of those in turn. The words decide where the cuts fall, not their positions,
 * so an insertion makes only a chunk or two at each level new. No sequence may begin with the least 32-bit integer.
 */
export class SharedWords {
  /** The length of all long sequences together, which the time spent on them is in proportion to. */
  longWords = 0;
  protected readonly entries = new WordTable();
  private chunks?: WordTable;
  private entry = integers(0);

  get size(): number {
    return this.entries.size;
  }

  get bytes(): number {
    return this.entries.bytes + (this.chunks?.bytes ?? 0);
  }

  intern(sequence: Int32Array, length: number): number {
    return length <= MOST_WORDS_WHOLE ? this.entries.intern(sequence, length) : this.internLong(sequence, length);
  }

  lengthOf(id: number): number {
    return this.isLong(id) ? this.entries.words[this.entries.starts[id] + 1] : this.entries.lengthOf(id);
  }

  /** Copies a sequence out, and returns its length. */
  read(id: number, into: Int32Array): number {
    if (!this.isLong(id)) return this.entries.read(id, into);
    const { words, starts } = this.entries;
    let length = 0;
    for (let index = starts[id] + HEAD; index < starts[id + 1]; index++)
      length = this.readChunk(words[index], words[starts[id] + 2], into, length);
    return length;
  }

  isLong(id: number): boolean {
    const { words, starts } = this.entries;
    return this.chunks !== undefined && words[starts[id]] === CHUNKED && starts[id + 1] > starts[id];
  }

  private internLong(sequence: Int32Array, length: number): number {
    if (this.entry.length < HEAD + length) this.entry = grown(this.entry, HEAD + length);
    const { entry, entries, size } = this;
    let [count, levels] = [this.cut(sequence, 0, length), 1];
    for (; count > SHORTEST_CHUNK; levels++) count = this.cut(entry, HEAD, HEAD + count);
    entry.set([CHUNKED, length, levels]);
    const id = entries.intern(entry, HEAD + count);
    if (id === size) this.longWords += length;
    return id;
  }

  /** Writes the numbers of the chunks into `entry`, never ahead of what it reads, and returns how many there are. */
  private cut(words: Int32Array, begin: number, end: number): number {
    this.chunks ??= new WordTable();
    let count = 0;
    // Depends on the last 16 words.
    let rolling = 0;
    for (let start = begin; start < end; ) {
      const limit = Math.min(end, start + LONGEST_CHUNK);
      let next = start;
      do rolling = ((rolling << 2) + Math.imul(words[next++], 0x9e3779b1)) | 0;
      while (next < limit && (rolling >>> 27 !== 1 || next - start < SHORTEST_CHUNK));
      this.entry[HEAD + count++] = this.chunks.internPart(words, start, next);
      start = next;
    }
    return count;
  }

  private readChunk(chunk: number, level: number, into: Int32Array, at: number): number {
    const { words, starts } = this.chunks as WordTable;
    const end = starts[chunk + 1];
    let next = at;
    if (level === 1) for (let index = starts[chunk]; index < end; index++) into[next++] = words[index];
    else
      for (let index = starts[chunk]; index < end; index++) next = this.readChunk(words[index], level - 1, into, next);
    return next;
  }
}
