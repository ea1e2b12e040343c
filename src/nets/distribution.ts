/** The odds within one transition: of its bindings, of what they draw, and of what that earns. */

import { grown, integers } from "../markov/arrays.js";
import { WordTable } from "../markov/word-table.js";
import {
  type Amount,
  add,
  divide,
  formatFraction,
  lowestTerms,
  multiply,
  ONE,
  type Rational,
  rational,
  ZERO,
} from "../math/rational.js";
import {
  addWeights,
  commonMultiple,
  divideWeights,
  multiplyWeights,
  narrowed,
  toIntegers,
  totalWeight,
  type Weight,
} from "../math/weights.js";
import type { Binding, FiringSink } from "./plan.js";
import type { Rule } from "./rule.js";
import { formatColour } from "./token-text.js";

export const NO_DISTRIBUTION = -1;
/** Of a payout's and a branch's objects. */
const BYTES_PER_PAYOUT = 200;
/** Up to this many branches of a binding are compared one by one. */
const MOST_SCANNED = 8;

/** Part of a branch's weight, and what it earns of each of the rule's rewards. */
export interface Payout {
  weight: Weight;
  readonly amounts: readonly Amount[];
}

/** The draws of one binding that lead to the same marking. */
export interface Branch {
  /** Counted from 0 among the enabled ones. */
  readonly binding: number;
  /** Counted likewise. Bindings that differ only in unseen variables are one choice, whose branches are together. */
  readonly choice: number;
  weight: Weight;
  readonly payouts: Payout[];
}

export interface Distribution {
  /** The mean of the bindings' weights over all ways to pick tokens, as a fraction: what the rule's weight is multiplied by. */
  readonly share: readonly [numerator: Weight, denominator: Weight];
  readonly branches: readonly Branch[];
  readonly total: Weight;
  /** Those that its bindings name. */
  readonly seats?: readonly string[];
}

export function needsDistribution({ hasBindingWeights, draws, earnings, namesSeat, unseen }: Rule): boolean {
  return Boolean(hasBindingWeights || draws || earnings?.length || namesSeat || unseen);
}

/** Each variable that a player sees, with its value. */
export function seenTerms(variables: Binding, unseen: readonly string[] = []): string[] {
  return Object.entries(variables).flatMap(([name, value]) =>
    unseen.includes(name) ? [] : `${name} = ${formatColour(value, true)}`,
  );
}

export function amountsKey(amounts: readonly Amount[]): string {
  let key = "";
  for (const amount of amounts) key += typeof amount === "object" ? `${formatFraction(amount)} ` : `${amount} `;
  return key;
}

function scale(branches: readonly Branch[], factor: Weight): void {
  for (const branch of branches) {
    branch.weight = multiplyWeights(branch.weight, factor);
    for (const payout of branch.payouts) payout.weight = multiplyWeights(payout.weight, factor);
  }
}

/** For bindings that neither draw nor earn, and differ only in the ways to pick their tokens. */
function distributionOfPicks(bindings: readonly Bound[]): Distribution {
  const branches = bindings.map(({ ways: weight }, binding) => ({
    binding,
    choice: binding,
    weight,
    payouts: [{ weight, amounts: [] }],
  }));
  return { share: [1, 1], branches, total: totalWeight(branches) };
}

/** A binding that was found. The weights of its payouts, which begin at `firstPayout`, add up to `total`. */
interface Bound {
  weight: Rational;
  ways: Weight;
  choice: number;
  total: Weight;
  firstPayout: number;
}

/** Within a choice, equal tokens make a binding likelier. Among choices they don't. */
function groupByChoice(bindings: Bound[]): void {
  bindings.sort((a, b) => a.choice - b.choice);
  const ways: Weight[] = [];
  for (const binding of bindings) ways[binding.choice] = addWeights(ways[binding.choice] ?? 0, binding.ways);
  for (const [index, binding] of bindings.entries()) {
    binding.weight = divide(binding.weight, rational(ways[binding.choice]));
    binding.ways = Number(binding.choice !== bindings[index - 1]?.choice);
  }
}

/**
 * Gathers the firings of one search after another, joins those of a binding that meet, and numbers their odds. Most markings
 * share a few distributions, so what was gathered is looked up as words, and fractions are worked out only if it is new.
 */
export class Distributions implements FiringSink {
  readonly all: Distribution[] = [];
  /** For each branch of the latest search, the new content of each port. */
  contents = integers(64);
  branches = 0;
  private rule!: Rule;
  private isPlain = false;
  /** These lists are used again and again, so only their first `bindingCount` and `payoutCount` entries hold. */
  private readonly bindings: Bound[] = [];
  private bindingCount = 0;
  private readonly branchOf: number[] = [];
  private readonly weights: Weight[] = [];
  /** For each payout, one for each of the rule's earnings. */
  private readonly amounts: Amount[] = [];
  private payoutCount = 0;
  /** The latest binding's. */
  private firstBranch = 0;
  /** For a binding with many payouts: its branches by their contents, and its payouts by their branches and amounts. */
  private readonly branchTable = new WordTable();
  private readonly payoutTable = new WordTable();
  /** With unseen variables: the number of each choice, by its other variables. */
  private readonly choices = new Map<string, number>();
  private readonly seats: string[] = [];
  private seatCount = 0;
  private readonly signatures = new WordTable();
  private words = integers(64);
  private length = 0;
  /** Negative words, for what is no small natural number. */
  private readonly symbols = new Map<number | bigint | string, number>();
  private payoutsKept = 0;

  get bytes(): number {
    return this.signatures.bytes + BYTES_PER_PAYOUT * this.payoutsKept;
  }

  begin(rule: Rule): void {
    this.rule = rule;
    this.isPlain = !needsDistribution(rule);
    this.branches = this.bindingCount = this.payoutCount = this.seatCount = 0;
    if (rule.unseen) this.choices.clear();
  }

  binding(variables: Binding, weight: Rational, ways: Weight, seat?: string): void {
    const { seats, bindings } = this;
    const { unseen } = this.rule;
    if (seat !== undefined) {
      let index = 0;
      while (index < this.seatCount && seats[index] !== seat) index++;
      if (index === this.seatCount) seats[this.seatCount++] = seat;
    }
    if (this.bindingCount === bindings.length) bindings.push({ weight, ways, choice: 0, total: 1, firstPayout: 0 });
    const binding = bindings[this.bindingCount];
    binding.weight = weight;
    binding.ways = ways;
    binding.choice = unseen ? this.choiceOf(seenTerms(variables, unseen).join()) : this.bindingCount;
    binding.total = 1;
    binding.firstPayout = this.payoutCount;
    this.bindingCount++;
    this.firstBranch = this.branches;
  }

  firing(_: Binding, contents: readonly number[], amounts: readonly Amount[], weight: Weight, total: Weight): void {
    const { weights } = this;
    const { ports } = this.rule;
    const start = this.branches * ports;
    if (start + ports > this.contents.length) this.contents = grown(this.contents, start + ports);
    for (let port = 0; port < ports; port++) this.contents[start + port] = contents[port];
    if (this.isPlain) {
      this.branches++;
      return;
    }
    const binding = this.bindings[this.bindingCount - 1];
    if (this.payoutCount === binding.firstPayout) binding.total = total;
    const share = total === binding.total ? weight : this.shareIn(binding, weight, total);
    const branch = this.latestBranch(ports);
    const payout = amounts.length === 0 ? branch : this.payoutOf(branch, amounts, binding.firstPayout);
    if (branch === this.branches) this.branches++;
    if (payout < this.payoutCount) weights[payout] = addWeights(weights[payout], share);
    else {
      this.branchOf[payout] = branch;
      weights[this.payoutCount++] = share;
    }
  }

  /** The number of the distribution of a search that found some binding, or NO_DISTRIBUTION. Any may be `expected`. */
  finish(expected: number): number {
    const { bindings, bindingCount, isPlain, signatures, all } = this;
    const earnings = this.rule.earnings?.length ?? 0;
    let isEven = isPlain;
    for (let index = 1; isEven && index < bindingCount; index++) isEven = bindings[index].ways === bindings[0].ways;
    if (isEven) return NO_DISTRIBUTION;
    this.length = 0;
    this.write(4 * earnings + (isPlain ? 1 : this.rule.unseen ? 2 : 0));
    this.write(this.seatCount);
    for (let index = 0; index < this.seatCount; index++) this.write(this.seats[index]);
    this.write(bindingCount);
    for (let index = 0; index < bindingCount; index++) {
      const { weight, ways, choice, total, firstPayout } = bindings[index];
      this.write(weight === ONE ? 1 : weight);
      this.write(ways);
      this.write(choice);
      this.write(total);
      this.write(firstPayout);
    }
    for (let payout = 0; payout < this.payoutCount; payout++) {
      this.write(this.branchOf[payout]);
      this.write(this.weights[payout]);
      for (let index = 0; index < earnings; index++) this.write(this.amounts[payout * earnings + index]);
    }
    const number = signatures.internExpecting(this.words, this.length, Math.max(0, expected));
    if (number === all.length) {
      all.push(isPlain ? distributionOfPicks(bindings.slice(0, bindingCount)) : this.distribution(earnings));
      this.payoutsKept += Math.max(this.payoutCount, bindingCount);
    }
    if (this.rule.unseen) this.orderContents();
    return number;
  }

  /** A weight in another total than the binding's, which becomes a common one. */
  private shareIn(binding: Bound, weight: Weight, total: Weight): Weight {
    const common = commonMultiple(binding.total, total);
    if (common !== binding.total) {
      const factor = divideWeights(common, binding.total);
      for (let payout = binding.firstPayout; payout < this.payoutCount; payout++)
        this.weights[payout] = multiplyWeights(this.weights[payout], factor);
    }
    binding.total = common;
    return multiplyWeights(weight, divideWeights(common, total));
  }

  /** The binding's first branch with the contents that were just written after all others. */
  private latestBranch(ports: number): number {
    const { contents, branches, firstBranch, branchTable } = this;
    const start = branches * ports;
    if (branches - firstBranch > MOST_SCANNED) {
      for (let branch = firstBranch + branchTable.size; branch < branches; branch++)
        branchTable.internPart(contents, branch * ports, (branch + 1) * ports);
      return firstBranch + branchTable.internPart(contents, start, start + ports);
    }
    if (branchTable.size > 0) branchTable.clear();
    for (let branch = firstBranch; branch < branches; branch++) {
      let port = 0;
      while (port < ports && contents[branch * ports + port] === contents[start + port]) port++;
      if (port === ports) return branch;
    }
    return branches;
  }

  /** The binding's payout with this branch and these amounts. It is `payoutCount` if there is none yet. */
  private payoutOf(branch: number, amounts: readonly Amount[], firstPayout: number): number {
    const { payoutCount, payoutTable } = this;
    for (let index = 0; index < amounts.length; index++)
      this.amounts[payoutCount * amounts.length + index] = amounts[index];
    this.branchOf[payoutCount] = branch;
    if (payoutCount === firstPayout) {
      if (payoutTable.size > 0) payoutTable.clear();
      return payoutCount;
    }
    let found = 0;
    for (let payout = firstPayout + payoutTable.size; payout <= payoutCount; payout++) {
      this.length = 0;
      this.write(this.branchOf[payout]);
      for (let index = 0; index < amounts.length; index++) this.write(this.amounts[payout * amounts.length + index]);
      found = payoutTable.intern(this.words, this.length);
    }
    return firstPayout + found;
  }

  private write(value: Amount | Weight | string): void {
    if (this.length === this.words.length) this.words = grown(this.words, this.length + 1);
    this.words[this.length++] =
      typeof value === "number" && (value & 0x7fffffff) === value ? value : this.symbolOf(value);
  }

  private symbolOf(value: Amount | Weight | string): number {
    const key = typeof value === "object" ? `${value.numerator}/${value.denominator}` : value;
    let symbol = this.symbols.get(key);
    if (symbol === undefined) {
      symbol = ~this.symbols.size;
      this.symbols.set(key, symbol);
    }
    return symbol;
  }

  private distribution(earnings: number): Distribution {
    const bindings = this.bindings.slice(0, this.bindingCount).map((binding, index) => ({
      ...binding,
      weight: multiply(binding.weight, rational(binding.ways)),
      branches: this.branchesOf(index, earnings),
    }));
    if (this.rule.unseen) groupByChoice(bindings);
    if (bindings.length > 1) {
      const factors = toIntegers(bindings.map(({ weight, total }) => divide(weight, rational(total))));
      for (const [index, { branches }] of bindings.entries()) scale(branches, narrowed(factors[index]));
    }
    const branches = bindings.flatMap((binding) => binding.branches);
    const sum = bindings.reduce((partial, { weight }) => lowestTerms(add(partial, weight)), ZERO);
    const mean = lowestTerms(
      divide(sum, rational(bindings.reduce((all: Weight, { ways }) => addWeights(all, ways), 0))),
    );
    return {
      share: [narrowed(mean.numerator), narrowed(mean.denominator)],
      branches,
      total: totalWeight(branches),
      seats: this.seatCount > 0 ? this.seats.slice(0, this.seatCount) : undefined,
    };
  }

  private branchesOf(binding: number, earnings: number): Branch[] {
    const { choice, firstPayout } = this.bindings[binding];
    const end = binding + 1 < this.bindingCount ? this.bindings[binding + 1].firstPayout : this.payoutCount;
    const branches: Branch[] = [];
    for (let payout = firstPayout; payout < end; payout++) {
      const [index, weight] = [this.branchOf[payout] - this.branchOf[firstPayout], this.weights[payout]];
      branches[index] ??= { binding, choice, weight: 0, payouts: [] };
      branches[index].weight = addWeights(branches[index].weight, weight);
      branches[index].payouts.push({ weight, amounts: this.amounts.slice(payout * earnings, (payout + 1) * earnings) });
    }
    return branches;
  }

  private choiceOf(seen: string): number {
    if (!this.choices.has(seen)) this.choices.set(seen, this.choices.size);
    return this.choices.get(seen) as number;
  }

  /** Puts the branches of each choice together, as they are in the distribution. */
  private orderContents(): void {
    const { ports } = this.rule;
    const choiceOf = this.bindings
      .slice(0, this.bindingCount)
      .flatMap(({ choice }, binding) => this.branchesOf(binding, 0).map(() => choice));
    const found = this.contents.slice(0, this.branches * ports);
    for (const [index, branch] of [...choiceOf.keys()].sort((a, b) => choiceOf[a] - choiceOf[b]).entries())
      this.contents.set(found.subarray(branch * ports, (branch + 1) * ports), index * ports);
  }
}
