import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { InputError } from "../text/errors.js";
import { shown } from "../text/safe.js";
import { totalWeight, type Weight } from "./weights.js";

const WORD = 2 ** 32;
const GOLDEN_RATIO = 0x9e3779b9;
/** Up to this, a count times 16 random bits stays a 32-bit integer. */
const SMALL_COUNT = 2 ** 15;

/** MurmurHash3's finalizer: one to one, and each bit of the input flips about half of the output. */
function scrambled(word: number): number {
  let bits = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/**
 * pure-rand's own seeding wraps at 2^32, and gives close seeds nearly equal first draws. Here each round can be
 * undone, so no two pairs of a seed and a stream share a state.
 */
function stateOf(seed: number, stream: number): number[] {
  const state = [seed | 0, Math.floor(seed / WORD) | 0, stream | 0, Math.floor(stream / WORD) | 0];
  for (let round = 0; round < 12; round++) {
    state[round & 3] = scrambled((state[round & 3] + state[(round + 3) & 3] + GOLDEN_RATIO) | 0);
  }
  return state;
}

/** The caller's seed, or a fresh one that is short enough to type again. */
export function chooseSeed(seed?: number): number {
  if (seed === undefined) return Math.floor(Math.random() * WORD);
  if (Number.isSafeInteger(seed)) return seed;
  throw new InputError("bad-option", `The seed is ${shown(seed)}. Give a whole number between -2^53 and 2^53.`);
}

/** Unbiased random choices that are the same on every machine. The streams of a seed are independent. */
export class Random {
  private generator: RandomGenerator;

  /** Both are safe integers. */
  constructor(seed: number, stream = 0) {
    this.generator = xoroshiro128plusFromState(stateOf(seed, stream));
  }

  /** Makes the same choices from here on, on its own. */
  copy(): Random {
    const copy = new Random(0);
    copy.generator = this.generator.clone();
    return copy;
  }

  /** An integer from 0 to `count - 1`, for a positive safe integer `count`. */
  below(count: number): number {
    if (count > SMALL_COUNT) return uniformInt(this.generator, 0, count - 1);
    // Lemire's method, which seldom divides, and leaves out the generator's weak lowest bits.
    for (;;) {
      const product = (this.generator.next() >>> 16) * count;
      const fraction = product & 0xffff;
      if (fraction >= count || fraction >= 0x10000 % count) return product >> 16;
    }
  }

  /** The index of an item, picked in proportion to the weights, which add up to `total`. */
  pick(items: readonly { readonly weight: Weight }[], total: Weight): number {
    let index = 0;
    if (typeof total === "number") {
      for (let ticket = this.below(total); ticket >= items[index].weight; index++)
        ticket -= Number(items[index].weight);
    } else {
      for (let ticket = this.belowBig(total); ticket >= items[index].weight; index++)
        ticket -= BigInt(items[index].weight);
    }
    return index;
  }

  /** Evenly between 0 and 1, and never either. */
  unit(): number {
    return ((this.generator.next() >>> 6) * 2 ** 26 + (this.generator.next() >>> 6) + 0.5) / 2 ** 52;
  }

  /** An exponential wait with the mean 1. */
  exponential(): number {
    return -Math.log(this.unit());
  }

  /** As `pick`, for plain weights. */
  pickAmong(weights: readonly Weight[]): number {
    const items = weights.map((weight) => ({ weight }));
    return this.pick(items, totalWeight(items));
  }

  belowBig(count: bigint): bigint {
    return uniformBigInt(this.generator, 0n, count - 1n);
  }
}
