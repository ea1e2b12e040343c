/**
 * Numbers the tokens that hold a long list. Their texts are joined from those of shorter lists, which the engine does without
 * copying. Looking such a text up would copy it, so they are found by a hash that is joined in the same way.
 */

import type { Multisets } from "../../nets/multisets.js";
import { Cons, type Digest, equal, Fields, Joined, LONG_LIST, show, Tagged, type Value } from "../ml/values.js";

const BASE = 0x01000193;
/** Of a value's own object, its cell in a list, and its text. */
const BYTES_PER_PART = 64;
const FEWEST_TO_PRUNE = 1024;

interface Entry {
  readonly value: Value;
  readonly colour: number;
}

/** Hashes one token. */
class Reading {
  hasLongList = false;
  /** Of the parts that no earlier token has. */
  bytes = 0;

  hashOf(value: Value): number {
    this.bytes += BYTES_PER_PART;
    if (value instanceof Cons) return this.digestOf(value).hash;
    if (typeof value === "number" || typeof value === "bigint") return scrambled(Number(value) | 0);
    if (value instanceof Tagged) return scrambled(this.hashOf(value.name) + this.hashOf(value.argument ?? null));
    const parts = value instanceof Fields ? value.values : value;
    if (Array.isArray(parts)) return parts.reduce((hash, part) => scrambled(hash + this.hashOf(part)), 1);
    const text = typeof value === "string" ? value : value === null ? "" : show(value);
    let hash = 0;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash + text.charCodeAt(index), BASE);
    this.bytes += text.length;
    return scrambled(hash);
  }

  private digestOf(list: Cons): Digest {
    let [hash, power, length] = [0, 1, 0];
    for (let rest: Cons | null = list; rest !== null; ) {
      const known: Digest | undefined = rest.digest ?? (rest instanceof Joined ? rest.front.digest : undefined);
      hash = (hash + Math.imul(power, known ? known.hash : this.hashOf(rest.head))) | 0;
      power = Math.imul(power, known ? known.power : BASE);
      length += known ? known.length : 1;
      rest = !known ? rest.tail : rest.digest ? null : (rest as Joined).back;
    }
    const digest = { hash, power, length };
    if (length < LONG_LIST) return digest;
    this.hasLongList = true;
    list.digest ??= digest;
    return digest;
  }
}

function scrambled(hash: number): number {
  const product = Math.imul(hash ^ (hash >>> 16) ^ 0x5bd1e995, 0x85ebca6b);
  return product ^ (product >>> 13);
}

export class LongTokens {
  private readonly multisets: Multisets;
  /** By colour. A run forgets those that it no longer holds. */
  private readonly values: readonly (Value | undefined)[];
  private readonly byHash = new Map<number, Entry[]>();
  /** These are known by their texts, under which the net has numbered them. */
  private readonly initial = new Map<number, [text: string, value: Value][]>();
  private prunesAt = FEWEST_TO_PRUNE;

  constructor(multisets: Multisets, values: readonly (Value | undefined)[], initial: ReadonlyMap<string, Value>) {
    this.multisets = multisets;
    this.values = values;
    for (const token of initial) {
      const reading = new Reading();
      const hash = reading.hashOf(token[1]);
      if (reading.hasLongList) this.initial.set(hash, [...(this.initial.get(hash) ?? []), token]);
    }
  }

  /** The caller must keep `value` as the meaning of a colour that has none. */
  colourOf(value: Value, text: string): number {
    const reading = new Reading();
    const hash = reading.hashOf(value);
    if (!reading.hasLongList) return this.multisets.colourNumber(text);
    const initial = this.initial.get(hash)?.find(([, other]) => equal(other, value));
    if (initial) return this.multisets.colourNumber(initial[0]);
    const entries = this.byHash.get(hash)?.filter(this.isHeld) ?? [];
    const known = entries.find((entry) => equal(entry.value, value));
    if (known) return known.colour;
    if (this.byHash.size >= this.prunesAt) this.prune();
    const colour = this.multisets.addUnlisted(text, reading.bytes);
    this.byHash.set(hash, [...entries, { value, colour }]);
    return colour;
  }

  private readonly isHeld = ({ value, colour }: Entry): boolean => this.values[colour] === value;

  private prune(): void {
    for (const [hash, entries] of this.byHash) if (!entries.some(this.isHeld)) this.byHash.delete(hash);
    this.prunesAt = Math.max(FEWEST_TO_PRUNE, 2 * this.byHash.size);
  }
}
