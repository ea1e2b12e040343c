import { grown, integers } from "../markov/arrays.js";
import type { ModelMemory } from "../markov/model.js";
import { WordTable } from "../markov/word-table.js";
import { LimitError } from "../text/errors.js";
import { grouped, roughBytes } from "../text/numbers.js";
import { quoted } from "../text/safe.js";
import { BindingMemo, MemoBudget } from "./binding-memo.js";
import { type Distribution, Distributions, NO_DISTRIBUTION } from "./distribution.js";
import { EMPTY, MAX_COLOUR_BYTES, Multisets } from "./multisets.js";
import type { FiringSink, Site } from "./plan.js";
import { PortBags } from "./port-bags.js";
import type { Spotcheck } from "./purity.js";
import type { Rule } from "./rule.js";
import { BindingSearch } from "./search.js";

/** A coloured Petri net in typed arrays, with names made on demand, so that it can have millions of places. */
export interface ColouredNet {
  readonly inscriptions: Inscriptions;
  /** For each place, the number of its initial multiset. */
  readonly initial: Int32Array;
  /** For each transition, the index of its rule. */
  readonly ruleOf: Int32Array;
  /** The ports of transition t are the distinct places in `arcPlace` from `arcStart[t]` up to `arcStart[t + 1]`. */
  readonly arcStart: Int32Array;
  readonly arcPlace: Int32Array;
  placeName(place: number): string;
  transitionName(transition: number): string;
}

/** A transition of a net. */
export class NetSite implements Site {
  net!: ColouredNet;
  number = 0;

  transition(): string {
    return this.net.transitionName(this.number);
  }

  place(port: number): string {
    return this.net.placeName(this.net.arcPlace[this.net.arcStart[this.number] + port]);
  }
}

/** Transitions in ascending order, each with its record. */
export class TransitionList {
  count = 0;
  readonly transitions: Int32Array;
  readonly records: Int32Array;

  constructor(capacity: number) {
    this.transitions = integers(capacity);
    this.records = integers(capacity);
  }

  push(transition: number, record: number): void {
    this.transitions[this.count] = transition;
    this.records[this.count++] = record;
  }
}

/** The record of a transition that has no enabled binding. */
export const DISABLED = 1;
const UNKNOWN = 0;
/** The words of a record before its contents: the number of branches, and of its distribution. */
const RECORD_HEAD = 2;
/** Long lists and large multisets take little memory, but each is written out once. This stops one that grows without end. */
const MAX_LONG_WORDS = 5e8;
/** Contents whose numbers fit a few bits together are looked up directly, and others by hashing. */
const MOST_DIRECT_BITS = 14;
const DIRECT_BITS_OF_ALL_RULES = 22;

/**
 * The rules and colours of a net, apart from its layout. Each rule runs once for each content of its places,
 * and from then on firing is a look-up of that record. Nets that differ only in layout and tokens can share this.
 */
export class Inscriptions implements ModelMemory {
  readonly multisets: Multisets;
  readonly rules: readonly Rule[];
  /** Each record has its head, and then for each branch the new content of each port. */
  records = new Int32Array(64);
  limit = Number.POSITIVE_INFINITY;
  /** Whether any record so far has more than one branch. */
  hasBranches = false;
  private recordsEnd = DISABLED + 1;
  readonly spotcheck?: Spotcheck;
  private readonly searches: ({ search: BindingSearch; bags: PortBags; memo: BindingMemo } | undefined)[];
  private readonly site = new NetSite();
  private readonly memoBudget = new MemoBudget();
  private readonly distributions = new Distributions();
  /** By rule. */
  private readonly latestDistribution: Int32Array;
  private readonly directBits: number;
  private readonly direct: Int32Array;
  private readonly directBitsPerPort: Uint8Array;
  private readonly hashed = new WordTable();
  private hashedRecords = new Int32Array(16);
  private readonly key: Int32Array;

  /** Functions of the user's need a `spotcheck`. */
  constructor(rules: readonly Rule[], spotcheck?: Spotcheck, multisets: Multisets = new Multisets()) {
    this.multisets = multisets;
    this.spotcheck = spotcheck;
    const bitsForRules = Math.ceil(Math.log2(rules.length + 1));
    this.rules = rules;
    this.searches = new Array(rules.length).fill(undefined);
    this.latestDistribution = integers(rules.length);
    this.directBits = Math.max(0, Math.min(MOST_DIRECT_BITS, DIRECT_BITS_OF_ALL_RULES - bitsForRules));
    this.direct = new Int32Array(rules.length << this.directBits);
    this.directBitsPerPort = Uint8Array.from(rules, ({ ports }) => Math.floor(this.directBits / Math.max(1, ports)));
    this.key = new Int32Array(1 + rules.reduce((most, { ports }) => Math.max(most, ports), 0));
  }

  get bytes(): number {
    return (
      this.multisets.bytes + this.hashed.bytes + 4 * (this.hashed.size + this.recordsEnd) + this.distributions.bytes
    );
  }

  /** The record of what a transition of a net with these inscriptions does to a marking. */
  recordFor(net: ColouredNet, transition: number, marking: Int32Array): number {
    const { arcStart, arcPlace } = net;
    const rule = net.ruleOf[transition];
    const bits = this.directBitsPerPort[rule];
    let index = 0;
    let allBits = 0;
    for (let arc = arcStart[transition], end = arcStart[transition + 1]; arc < end; arc++) {
      const content = marking[arcPlace[arc]];
      index = (index << bits) | content;
      allBits |= content;
    }
    if (allBits >> bits !== 0) return this.hashedRecord(net, transition, marking);
    index |= rule << this.directBits;
    if (this.direct[index] === UNKNOWN) this.direct[index] = this.hashedRecord(net, transition, marking);
    return this.direct[index];
  }

  /** Whether any record so far has a distribution. */
  get hasDistributions(): boolean {
    return this.distributions.all.length > 0;
  }

  branchCount(record: number): number {
    return this.records[record];
  }

  /** Those that differ only in unseen variables count as one. */
  bindingCount(record: number): number {
    const branches = this.distributionOf(record)?.branches;
    return branches ? branches[branches.length - 1].choice + 1 : this.branchCount(record);
  }

  /** Where in `records` the contents of a branch begin. */
  contentsOf(record: number, branch: number, ports: number): number {
    return record + RECORD_HEAD + branch * ports;
  }

  /** Undefined if each branch is a binding, all are equally likely, and nothing is earned. */
  distributionOf(record: number): Distribution | undefined {
    return this.records[record + 1] === NO_DISTRIBUTION ? undefined : this.distributions.all[this.records[record + 1]];
  }

  /** Runs a transition's rule on a marking, for those who need what a record leaves out. */
  search(net: ColouredNet, transition: number, marking: Int32Array, sink: FiringSink): void {
    const rule = net.ruleOf[transition];
    const first = net.arcStart[transition];
    const { plan, ports } = this.rules[rule];
    if (!this.searches[rule]) {
      const bags = new PortBags(this.multisets, ports, plan.leads);
      const search = new BindingSearch(plan, bags, this.multisets, this.spotcheck);
      this.searches[rule] = { search, bags, memo: new BindingMemo(this.memoBudget) };
    }
    const { search, bags, memo } = this.searches[rule];
    bags.load(marking, net.arcPlace, first);
    // A module's functions tend to be quicker than a memo too large for the cache. Those compiled from ML are not.
    const paysToRemember = this.multisets.areText || !memo.hasOverflowed;
    this.site.net = net;
    this.site.number = transition;
    search.run(sink, this.site, paysToRemember ? memo.forRun(bags.isCrowded) : undefined);
  }

  private hashedRecord(net: ColouredNet, transition: number, marking: Int32Array): number {
    const { key } = this;
    const first = net.arcStart[transition];
    const ports = net.arcStart[transition + 1] - first;
    const { needs } = this.rules[net.ruleOf[transition]].plan;
    if (needs) for (const port of needs) if (marking[net.arcPlace[first + port]] === EMPTY) return DISABLED;
    key[0] = net.ruleOf[transition];
    let newest = EMPTY;
    for (let port = 0; port < ports; port++) {
      key[1 + port] = marking[net.arcPlace[first + port]];
      newest = Math.max(newest, key[1 + port]);
    }
    const id = this.hashed.internInGroup(key, 1 + ports, newest);
    if (id >= this.hashedRecords.length) this.hashedRecords = grown(this.hashedRecords, id + 1);
    if (this.hashedRecords[id] !== UNKNOWN) return this.hashedRecords[id];
    this.hashedRecords[id] = this.evaluate(net, transition, marking);
    this.checkLimits(net, marking);
    return this.hashedRecords[id];
  }

  private checkLimits(net: ColouredNet, marking: Int32Array): void {
    const { heapBytes, longWords } = this.multisets;
    if (heapBytes <= MAX_COLOUR_BYTES && longWords <= MAX_LONG_WORDS && this.bytes <= this.limit) return;
    const sizes = Array.from(marking, (content) => this.multisets.sizeOf(content));
    const place = quoted(net.placeName(sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size)))));
    const limit = roughBytes(heapBytes > MAX_COLOUR_BYTES ? MAX_COLOUR_BYTES : this.limit);
    const isTooLong = longWords > MAX_LONG_WORDS;
    const cause = isTooLong
      ? `The net's long lists and large multisets have over ${grouped(MAX_LONG_WORDS)} parts in all.`
      : `The net's tokens and firings need more than the ${limit} that they may have.`;
    throw new LimitError(isTooLong ? "too-large" : "out-of-memory", {
      reason: `${cause} The place ${place} holds the most, and may grow without end.`,
      fixes: ["add a guard that limits it"],
    });
  }

  private evaluate(net: ColouredNet, transition: number, marking: Int32Array): number {
    const { distributions } = this;
    const ruleNumber = net.ruleOf[transition];
    const rule = this.rules[ruleNumber];
    distributions.begin(rule);
    this.search(net, transition, marking, distributions);
    if (distributions.branches === 0) return DISABLED;
    this.hasBranches ||= distributions.branches > 1;
    const record = this.recordsEnd;
    const length = distributions.branches * rule.ports;
    this.recordsEnd += RECORD_HEAD + length;
    if (this.recordsEnd > this.records.length) this.records = grown(this.records, this.recordsEnd);
    const { records } = this;
    records[record] = distributions.branches;
    records[record + 1] = this.latestDistribution[ruleNumber] = distributions.finish(
      this.latestDistribution[ruleNumber],
    );
    for (let index = 0; index < length; index++) records[record + RECORD_HEAD + index] = distributions.contents[index];
    return record;
  }
}
