/** The enabled transitions of a net with few places, where comparing every place costs less than listing those that changed. */

import { integers, lowestBit } from "../markov/arrays.js";
import { type ColouredNet, DISABLED } from "./coloured-net.js";

/** Sets of transitions are bits, in `words` words each. */
export class EnabledBits {
  private readonly net: ColouredNet;
  private readonly words: number;
  /** A set for each place. */
  private readonly around: Int32Array;
  private readonly stale: Int32Array;
  /** These hold for the marking that was `seen`. */
  private readonly enabled: Int32Array;
  private readonly recordOf: Int32Array;
  private readonly seen: Int32Array;

  constructor(net: ColouredNet) {
    const { initial, ruleOf, arcStart, arcPlace } = net;
    const words = Math.ceil(ruleOf.length / 32);
    this.net = net;
    this.words = words;
    this.around = integers(words * initial.length);
    this.stale = integers(words);
    this.enabled = integers(words);
    this.recordOf = integers(ruleOf.length);
    this.seen = integers(initial.length);
    for (let transition = 0; transition < ruleOf.length; transition++) {
      const [word, bit] = [transition >> 5, 1 << (transition & 31)];
      this.stale[word] |= bit;
      for (let arc = arcStart[transition]; arc < arcStart[transition + 1]; arc++)
        this.around[arcPlace[arc] * words + word] |= bit;
    }
  }

  /** Writes those of a marking with their records, ascending, and returns how many there are. */
  list(marking: Int32Array, transitions: Int32Array, records: Int32Array): number {
    const { net, words, around, stale, enabled, recordOf, seen } = this;
    for (let place = 0; place < marking.length; place++) {
      if (seen[place] === marking[place]) continue;
      seen[place] = marking[place];
      for (let word = 0; word < words; word++) stale[word] |= around[place * words + word];
    }
    let count = 0;
    for (let word = 0; word < words; word++) {
      let bits = enabled[word] & ~stale[word];
      for (let left = stale[word]; left !== 0; ) {
        const bit = lowestBit(left);
        const record = net.inscriptions.recordFor(net, 32 * word + bit, marking);
        recordOf[32 * word + bit] = record;
        // A test would be mispredicted.
        bits |= ((DISABLED - record) >>> 31) << bit;
        left ^= 1 << bit;
      }
      enabled[word] = bits;
      stale[word] = 0;
      while (bits !== 0) {
        const bit = lowestBit(bits);
        transitions[count] = 32 * word + bit;
        records[count++] = recordOf[32 * word + bit];
        bits ^= 1 << bit;
      }
    }
    return count;
  }
}
