import { LimitError } from "../text/errors.js";
import { MAX_ARRAY_LENGTH } from "./limits.js";

type Growable = Int32Array | Int8Array | Uint8Array | Float64Array;

const SLAB_LENGTH = 2 ** 14;
const MAX_SLAB_SHARE = 2 ** 11;
/** Each copy touches new pages, which is slow. Longer arrays only double, to spare the address space. */
const MOST_TO_QUADRUPLE = 2 ** 23;
let slab = new ArrayBuffer(0);
let slabUsed = SLAB_LENGTH;

/**
 * As `new Int32Array(length)`. Short arrays are cut from a common buffer, whose parts are never handed out twice:
 * a small game needs a hundred arrays, and a buffer for each would take a fifth of its time.
 */
export function integers(length: number): Int32Array<ArrayBuffer> {
  if (length > MAX_SLAB_SHARE) return new Int32Array(length);
  const offset = cutFromSlab(length);
  return new Int32Array(slab, offset, length);
}

/** The same for `new Float64Array(length)`. */
export function doubles(length: number): Float64Array<ArrayBuffer> {
  if (2 * length > MAX_SLAB_SHARE) return new Float64Array(length);
  slabUsed += slabUsed % 2;
  const offset = cutFromSlab(2 * length);
  return new Float64Array(slab, offset, length);
}

/** Returns the offset in bytes. */
function cutFromSlab(words: number): number {
  if (slabUsed + words >= SLAB_LENGTH) {
    slab = new ArrayBuffer(4 * SLAB_LENGTH);
    slabUsed = 0;
  }
  slabUsed += words;
  return 4 * (slabUsed - words);
}

const SCRATCH_BYTES = 2 ** 20;

/** Arrays of zeros for work that comes in rounds. A round reuses the memory of the last, which is still in the cache. */
export class Scratch {
  private readonly bytes = new Uint8Array(SCRATCH_BYTES);
  private used = 0;

  readonly integers = (length: number): Int32Array<ArrayBuffer> =>
    this.fits(4 * length) ? new Int32Array(this.bytes.buffer, this.cut(4 * length), length) : integers(length);

  readonly doubles = (length: number): Float64Array<ArrayBuffer> =>
    this.fits(8 * length) ? new Float64Array(this.bytes.buffer, this.cut(8 * length), length) : doubles(length);

  /** The arrays so far must not be used again. */
  beginRound(): void {
    this.bytes.fill(0, 0, this.used);
    this.used = 0;
  }

  private fits(bytes: number): boolean {
    return this.used + bytes <= SCRATCH_BYTES;
  }

  private cut(bytes: number): number {
    const offset = this.used;
    this.used += bytes + (bytes % 8);
    return offset;
  }
}

export function copyOf(array: Int32Array): Int32Array<ArrayBuffer> {
  const copy = integers(array.length);
  copy.set(array);
  return copy;
}

/** Zeros of the same type, which other threads can share if they can share the example. */
export function emptyLike<Typed extends Growable>(example: Typed, length: number): Typed {
  const create = example.constructor as new (from: number | ArrayBufferLike) => Typed;
  const isShared = !(example.buffer instanceof ArrayBuffer);
  return new create(isShared ? new SharedArrayBuffer(length * example.BYTES_PER_ELEMENT) : length);
}

/** A copy with room for at least `length` elements. Pages that are never written cost no memory. */
export function grown<Typed extends Growable>(array: Typed, length: number): Typed {
  if (length > MAX_ARRAY_LENGTH) {
    throw new LimitError(
      "too-large",
      "The state space needs a table of over a billion entries. Simulate the game instead.",
    );
  }
  const factor = array.length >= SLAB_LENGTH && array.length <= MOST_TO_QUADRUPLE ? 4 : 2;
  const larger = emptyLike(array, Math.min(MAX_ARRAY_LENGTH, Math.max(length, factor * array.length)));
  larger.set(array);
  return larger;
}

/** The position of the lowest bit that is set, in a word that is not 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & (~word + 1));
}

export function identity(length: number): Int32Array {
  const numbers = integers(length);
  for (let index = 0; index < length; index++) numbers[index] = index;
  return numbers;
}

/** Turns counts, stored one place to the right, into the starts of compressed rows. */
export function accumulate(counts: Int32Array): void {
  for (let index = 1; index < counts.length; index++) counts[index] += counts[index - 1];
}

/** Where each number stands in `order`, and -1 for those below `length` that it lacks. */
export function positionsIn(order: Int32Array, length: number = order.length): Int32Array {
  const position = integers(length).fill(-1);
  for (let index = 0; index < order.length; index++) position[order[index]] = index;
  return position;
}

/** A stable counting sort of `items` by `keys[item]`, which are small and not negative. */
export function sortedBy(keys: Int32Array, items: Int32Array): Int32Array {
  let largest = 0;
  for (let index = 0; index < keys.length; index++) largest = Math.max(largest, keys[index]);
  const next = integers(largest + 2);
  for (let index = 0; index < items.length; index++) next[keys[items[index]] + 1]++;
  accumulate(next);
  const sorted = integers(items.length);
  for (let index = 0; index < items.length; index++) sorted[next[keys[items[index]]]++] = items[index];
  return sorted;
}
