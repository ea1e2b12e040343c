import { emptyLike, grown, integers } from "./arrays.js";

const FEWEST_SLOTS = 256;
const MOST_IN_GROUP = 4;
const DISBANDED = -1;
const MISSES_AT_ONCE = 128;

/** Of a sequence's last word. A tuple's last number is there, and tuples that differ little in that tend to come together. */
const NEARBY_BITS = 0b11100;

/** Sequences that differ only in those bits share a line of the cache. */
function hashOf(words: Int32Array, begin: number, end: number): number {
  const last = begin < end ? words[end - 1] : 0;
  let hash = end - begin;
  let index = begin;
  // Two words a round, whose products don't wait for each other.
  for (; index + 2 < end; index += 2) {
    const second = Math.imul(words[index + 1], 0x85ebca6b);
    hash = Math.imul(hash ^ words[index], 0x9e3779b1) + (second ^ (second >>> 13));
    hash ^= hash >>> 15;
  }
  if (index + 1 < end) hash = Math.imul(hash ^ words[index], 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13) ^ (last & ~NEARBY_BITS), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return hash ^ (hash >>> 15) ^ ((last & NEARBY_BITS) >> 1);
}

/** Numbers sequences of 32-bit words from 0, in order of first sight, without an object for any of them. */
export class WordTable {
  size = 0;
  /** Sequence i is from `starts[i]` up to `starts[i + 1]`. Others may read both arrays, until they next intern. */
  words = integers(256);
  starts = integers(64);
  /** Open addressing, two words a slot: a hash, and the sequence's number plus one. */
  private slots = integers(FEWEST_SLOTS);
  private hashed = 0;
  /** That of every sequence, or -1. */
  private commonLength = -1;
  /** For `internInGroup`: each group's latest sequence, and the one before each in its group. Both plus one. */
  private groups?: { latest: Int32Array; earlier: Int32Array };

  get bytes(): number {
    return 4 * (this.starts[this.size] + this.size + this.slots.length);
  }

  /** The number of the first `length` words of `sequence`; it equals the former `size` if they are new. */
  intern(sequence: Int32Array, length: number): number {
    return this.internHashed(sequence, 0, length, hashOf(sequence, 0, length));
  }

  /** The same, without hashing if it is the sequence that was expected. */
  internExpecting(sequence: Int32Array, length: number, expected: number): number {
    return expected < this.size && this.equals(expected, sequence, 0, length)
      ? expected
      : this.intern(sequence, length);
  }

  internPart(words: Int32Array, begin: number, end: number): number {
    return this.internHashed(words, begin, end, hashOf(words, begin, end));
  }

  /**
   * For a table that is used in no other way, and whose equal sequences always have the same group. The first few of a group
   * are found without hashing, so groups that come in order miss no cache.
   */
  internInGroup(sequence: Int32Array, length: number, group: number): number {
    this.groups ??= { latest: integers(16), earlier: integers(16) };
    const { groups } = this;
    if (group >= groups.latest.length) groups.latest = grown(groups.latest, group + 1);
    const latest = groups.latest[group];
    if (latest === DISBANDED) return this.intern(sequence, length);
    let members = 0;
    for (let id = latest - 1; id >= 0; id = groups.earlier[id] - 1, members++)
      if (this.equals(id, sequence, 0, length)) return id;
    if (members < MOST_IN_GROUP) {
      if (this.size >= groups.earlier.length) groups.earlier = grown(groups.earlier, this.size + 1);
      groups.earlier[this.size] = latest;
      groups.latest[group] = this.size + 1;
      return this.add(sequence, length);
    }
    for (let id = latest - 1; id >= 0; id = groups.earlier[id] - 1) {
      const [begin, end] = [this.starts[id], this.starts[id + 1]];
      const hash = hashOf(this.words, begin, end);
      this.occupy(this.slotOf(this.words, begin, end, hash), hash, id);
    }
    groups.latest[group] = DISBANDED;
    return this.intern(sequence, length);
  }

  /** Numbers a new sequence that will never be looked up. */
  add(sequence: Int32Array, length: number): number {
    return this.append(sequence, 0, length);
  }

  clear(): void {
    if (this.slots.length > FEWEST_SLOTS) this.slots = integers(FEWEST_SLOTS);
    else this.slots.fill(0);
    this.size = this.hashed = 0;
  }

  /**
   * Interns `count` sequences in order, the i-th from `starts[i]` up to `starts[i + 1]`, and writes their numbers.
   * A large table misses the cache on every new sequence. Touching all the slots first lets the misses overlap.
   */
  internAll(words: Int32Array, starts: Int32Array, count: number, numbers: Int32Array): void {
    for (let first = 0; first < count; first += MISSES_AT_ONCE) {
      const { slots } = this;
      const end = Math.min(count, first + MISSES_AT_ONCE);
      for (let index = first; index < end; index++) numbers[index] = hashOf(words, starts[index], starts[index + 1]);
      let touched = 0;
      for (let index = first; index < end; index++) touched |= slots[numbers[index] & (slots.length - 2)];
      // Storing the result keeps the compiler from dropping the loop.
      numbers[count] = touched;
      for (let index = first; index < end; index++)
        numbers[index] = this.internHashed(words, starts[index], starts[index + 1], numbers[index]);
    }
  }

  /** The number of a sequence that is known. */
  numberOf(sequence: Int32Array, length: number): number {
    const known = this.size;
    const id = this.intern(sequence, length);
    if (id === known) throw new Error("The sequence was never interned.");
    return id;
  }

  lengthOf(id: number): number {
    return this.starts[id + 1] - this.starts[id];
  }

  /** Copies a sequence out, and returns its length. */
  read(id: number, into: Int32Array): number {
    const start = this.starts[id];
    const length = this.starts[id + 1] - start;
    for (let index = 0; index < length; index++) into[index] = this.words[start + index];
    return length;
  }

  get(id: number): Int32Array {
    return this.words.subarray(this.starts[id], this.starts[id + 1]);
  }

  private internHashed(words: Int32Array, begin: number, end: number, hash: number): number {
    const slot = this.slotOf(words, begin, end, hash);
    if (this.slots[slot + 1] !== 0) return this.slots[slot + 1] - 1;
    this.occupy(slot, hash, this.size);
    return this.append(words, begin, end);
  }

  /** Where a sequence is, or belongs. */
  private slotOf(words: Int32Array, begin: number, end: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.equals(slots[slot + 1] - 1, words, begin, end)))
      slot = (slot + 2) & mask;
    return slot;
  }

  private occupy(slot: number, hash: number, id: number): void {
    this.slots[slot] = hash;
    this.slots[slot + 1] = id + 1;
    if (++this.hashed * 4 > this.slots.length) this.rehash();
  }

  private equals(id: number, sequence: Int32Array, begin: number, end: number): boolean {
    const { words, starts } = this;
    // Where all are equally long, that spares a miss of the cache.
    const isRegular = this.commonLength === end - begin;
    const shift = (isRegular ? id * (end - begin) : starts[id]) - begin;
    if (!isRegular && starts[id + 1] !== end + shift) return false;
    for (let index = begin; index < end; index++) if (words[index + shift] !== sequence[index]) return false;
    return true;
  }

  private append(sequence: Int32Array, begin: number, end: number): number {
    const shift = this.starts[this.size] - begin;
    if (this.commonLength !== end - begin) this.commonLength = this.size === 0 ? end - begin : -1;
    if (end + shift > this.words.length) this.words = grown(this.words, end + shift);
    if (this.size + 2 > this.starts.length) this.starts = grown(this.starts, this.size + 2);
    const { words } = this;
    for (let index = begin; index < end; index++) words[index + shift] = sequence[index];
    this.starts[++this.size] = end + shift;
    return this.size - 1;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = emptyLike(old, 2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
