/** The distribution of a total. Chance is pushed forward, a level of the total at a time. */

import type { Enclosure } from "../../math/enclosure.js";
import type { Masses } from "../../math/masses.js";
import { divide, multiply, type Rational, rational, toNumber } from "../../math/rational.js";
import { commonMultiple, divideWeights, multiplyWeights, type Weight } from "../../math/weights.js";
import { LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { type Chain, ChainBuilder, exactWeight, outflow, rowTotal } from "../chain.js";
import { type Condensation, condense, membersOf } from "../condensation.js";
import { MAX_DISTRIBUTION_VALUES, MAX_DISTRIBUTION_WORK, MOST_VALUES_IN_FULL } from "../limits.js";
import { GOES_ON } from "../model.js";
import type { Arithmetic } from "../solve/arithmetic.js";
import { type System, transientSystem } from "../solve/system.js";
import { checkLevel, type Increments } from "./increments.js";
import type { Spread } from "./spread.js";

/** The games that have come to one level, and have yet to go on from there. */
interface Bucket {
  readonly level: number;
  readonly serial: number;
  readonly states: number[];
  readonly chances: Masses;
}

/** In edges: what it takes to begin a level, and to solve a loop in one. */
const WORK_PER_LEVEL = 100;
const WORK_PER_SOLVE = 10_000;
/** Adding up what is pending takes as long as a level, so it is done once in so many. */
const LEVELS_PER_LOOK = 4;
/** A chance that lacks no more than this share of its limit is not followed further. */
const NEGLIGIBLE_SHARE = 1e-12;

/** Over one denominator if there is a small one, so that sums of fractions need no gcd. */
function chancesOfEdges(chain: Chain, arithmetic: Arithmetic): Masses {
  const [chances, whole] = [arithmetic.masses(chain.target.length), arithmetic.masses(1)];
  let common: Weight = 1;
  for (let state = 0; state < chain.states && typeof common === "number"; state++)
    common = commonMultiple(common, rowTotal(chain, state) || 1);
  for (let state = 0; state < chain.states; state++) {
    const total = rowTotal(chain, state);
    const denominator = typeof common === "number" ? common : total;
    whole.set(0, denominator);
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      chances.set(edge, multiplyWeights(exactWeight(chain, edge), divideWeights(denominator, total)));
      chances.setQuotient(edge, chances, edge, whole, 0);
    }
  }
  return chances;
}

/** The chain within a level, on some of its states. All other edges go to one more state. */
function withinLevel(
  { chain, byEdge, isLive }: Increments,
  states: Iterable<number>,
  numberOf: (state: number) => number | undefined,
  count: number,
): Chain {
  const builder = new ChainBuilder();
  for (const state of states) {
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      const stays = byEdge[edge] === 0 && isLive[chain.target[edge]];
      builder.addEdgeTo((stays ? numberOf(chain.target[edge]) : undefined) ?? count, exactWeight(chain, edge));
    }
    builder.endRow(chain.outcome[state]);
  }
  builder.endRow(0);
  return builder.finish(chain.outcomes, []);
}

class LevelWalk {
  readonly buckets = new Map<number, Bucket>();
  /** For each level at which games have ended, its entry in `ended`. */
  readonly endings = new Map<number, number>();
  readonly ended: Masses;
  /** The same chance, by outcome. */
  readonly outcomes: Masses;
  work = 0;
  private readonly increments: Increments;
  private readonly arithmetic: Arithmetic;
  private readonly edgeChances: Masses;
  /** Of the edges that keep the level, which orders the states within one. */
  private readonly flat: Condensation;
  private readonly loops = new Map<number, System>();
  /** At the level in hand: the chance of coming to each state, and 1 for each component that has some. */
  private readonly here: Masses;
  private readonly isWaiting: Uint8Array;
  private waiting = 0;
  /** For each state, the bucket that it was last put in, and where. */
  private readonly lastBucket: Float64Array;
  private readonly lastEntry: Int32Array;
  private serials = 0;
  private readonly spare: Masses[] = [];

  constructor(increments: Increments, arithmetic: Arithmetic) {
    const { chain, isLive, start } = increments;
    this.increments = increments;
    this.arithmetic = arithmetic;
    this.edgeChances = chancesOfEdges(chain, arithmetic);
    this.flat = condense(withinLevel(increments, isLive.keys(), (state) => state, chain.states));
    this.here = arithmetic.masses(chain.states + 1);
    this.ended = arithmetic.masses(0);
    this.outcomes = arithmetic.masses(chain.outcomes.length);
    this.isWaiting = new Uint8Array(this.flat.count);
    this.lastBucket = new Float64Array(chain.states);
    this.lastEntry = new Int32Array(chain.states);
    if (!isLive[0]) return;
    const bucket = this.bucketAt(start);
    bucket.chances.set(this.entryIn(bucket, 0), 1);
  }

  get lowest(): Bucket {
    return [...this.buckets.values()].reduce((lowest, bucket) => (bucket.level < lowest.level ? bucket : lowest));
  }

  checkWork(): void {
    if (this.work <= MAX_DISTRIBUTION_WORK && this.endings.size <= MAX_DISTRIBUTION_VALUES) return;
    throw new LimitError("too-many-values", {
      reason: `The distribution is past the work limit, after ${grouped(this.endings.size)} values.`,
      fixes: ["simulate it instead", "use a smaller game"],
    });
  }

  /** Takes the games of a bucket to their endings or to other levels. */
  async empty({ level, states, chances }: Bucket): Promise<void> {
    const { here, isWaiting, flat } = this;
    this.buckets.delete(level);
    let component = flat.count;
    for (let entry = 0; entry < states.length; entry++) {
      here.add(states[entry], chances, entry);
      chances.set(entry, 0);
      component = Math.min(component, this.wake(states[entry]));
    }
    this.spare.push(chances);
    this.work += WORK_PER_LEVEL + this.buckets.size;
    for (; this.waiting > 0; this.waiting--) {
      while (!isWaiting[component]) component++;
      isWaiting[component] = 0;
      if (flat.cyclic[component]) await this.circle(component);
      for (let member = flat.memberStart[component]; member < flat.memberStart[component + 1]; member++)
        this.leave(flat.members[member], level);
    }
  }

  /** Turns the chances of entering a loop that earns nothing into the visits to its states. */
  private async circle(component: number): Promise<void> {
    const { here, arithmetic, flat } = this;
    const members = membersOf(flat, component);
    let flow = arithmetic.masses(members.length + 1);
    for (const [index, state] of members.entries()) flow.add(index, here, state);
    if (members.length === 1) {
      flow.set(1, outflow(flat.chain, members[0]));
      flow.setQuotient(0, flow, 0, flow, 1);
    } else {
      flow = await arithmetic.solve(this.loopOf(component), "forward", flow);
      this.work += WORK_PER_SOLVE + WORK_PER_LEVEL * members.length;
    }
    for (const [index, state] of members.entries()) {
      here.set(state, 0);
      here.addMultiple(state, flow, index, rowTotal(flat.chain, state));
    }
  }

  private loopOf(component: number): System {
    let loop = this.loops.get(component);
    if (!loop) {
      const members = membersOf(this.flat, component);
      const numbers = new Map(Array.from(members, (state, index) => [state, index]));
      loop = transientSystem(
        condense(withinLevel(this.increments, members, (state) => numbers.get(state), members.length)),
      );
      this.loops.set(component, loop);
    }
    return loop;
  }

  private leave(state: number, level: number): void {
    const { here, edgeChances, endings } = this;
    const { chain, byEdge, isLive } = this.increments;
    const { componentOf } = this.flat;
    if (chain.outcome[state] !== GOES_ON) {
      if (!endings.has(level)) endings.set(level, endings.size);
      this.ended.reserve(endings.size);
      this.ended.add(endings.get(level) as number, here, state);
      this.outcomes.add(chain.outcome[state], here, state);
    }
    let bucket: Bucket | undefined;
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      const target = chain.target[edge];
      if (!isLive[target]) continue;
      if (byEdge[edge] !== 0) {
        if (bucket?.level !== level + byEdge[edge]) bucket = this.bucketAt(level + byEdge[edge]);
        bucket.chances.addProduct(this.entryIn(bucket, target), here, state, edgeChances, edge);
      } else if (componentOf[target] !== componentOf[state]) {
        here.addProduct(target, here, state, edgeChances, edge);
        this.wake(target);
      }
    }
    this.work += 1 + chain.rowStart[state + 1] - chain.rowStart[state];
    here.set(state, 0);
  }

  private wake(state: number): number {
    const component = this.flat.componentOf[state];
    this.waiting += 1 - this.isWaiting[component];
    this.isWaiting[component] = 1;
    return component;
  }

  private bucketAt(level: number): Bucket {
    let bucket = this.buckets.get(level);
    if (!bucket) {
      const chances = this.spare.pop() ?? this.arithmetic.masses(0);
      bucket = { level: checkLevel(level), serial: ++this.serials, states: [], chances };
      this.buckets.set(level, bucket);
    }
    return bucket;
  }

  private entryIn({ serial, states, chances }: Bucket, state: number): number {
    if (this.lastBucket[state] !== serial) {
      this.lastBucket[state] = serial;
      this.lastEntry[state] = states.push(state) - 1;
      chances.reserve(states.length);
    }
    return this.lastEntry[state];
  }
}

function roughChanceOf({ states, chances }: Bucket): number {
  let sum = 0;
  for (let entry = 0; entry < states.length; entry++) sum += chances.estimate(entry);
  return sum;
}

/** Goes on until the games that are left have less chance than `tolerance`, or to the end if there are few totals. */
export async function spreadOfTotal(
  increments: Increments,
  tolerance: number,
  arithmetic: Arithmetic,
): Promise<Spread> {
  const { unit, isMixed, isBounded } = increments;
  const walk = new LevelWalk(increments, arithmetic);
  const { buckets, endings } = walk;
  for (let round = 0; buckets.size > 0; round++) {
    let next = [walk.lowest];
    if (isMixed || (round % LEVELS_PER_LOOK === 0 && !(isBounded && endings.size <= MOST_VALUES_IN_FULL))) {
      const sized = Array.from(buckets.values(), (bucket) => ({ bucket, chance: roughChanceOf(bucket) }));
      const pending = sized.reduce((sum, { chance }) => sum + chance, 0);
      if (pending < tolerance) break;
      // A level can fill again, so those with the most chance go first.
      if (isMixed)
        next = sized.filter(({ chance }) => 2 * chance * sized.length >= pending).map(({ bucket }) => bucket);
    }
    if (round % LEVELS_PER_LOOK === 0) await arithmetic.monitor.report("following the totals", endings.size);
    for (const bucket of next) await walk.empty(bucket);
    walk.checkWork();
  }
  const sign = Number(unit.numerator);
  const levels = [...endings].sort(([a], [b]) => sign * (a - b));
  return {
    values: levels.map(([level]) => multiply(rational(level), unit)),
    entries: levels.map(([, entry]) => entry),
    chances: walk.ended,
    unlisted: buckets.size === 0 ? "none" : isMixed ? "anywhere" : sign > 0 ? "above" : "below",
  };
}

/**
 * For each outcome, the chance of ending in it with a total of at most `most`. No step may lower the total. `limits` has the
 * chances with any total, which are upper bounds once the games that are left hardly matter.
 */
export async function chancesUpTo(
  increments: Increments,
  most: Rational,
  limits: readonly Enclosure[],
  arithmetic: Arithmetic,
): Promise<Enclosure[]> {
  const walk = new LevelWalk(increments, arithmetic);
  const { numerator, denominator } = divide(most, increments.unit);
  const last = Number(numerator / denominator);
  const enough = limits.map(({ lower }) => toNumber(lower) * (1 - NEGLIGIBLE_SHARE));
  const isMet = (chance: number, outcome: number): boolean => walk.outcomes.estimate(outcome) >= chance;
  for (let round = 0; walk.buckets.size > 0 && walk.lowest.level <= last; round++) {
    if (round % LEVELS_PER_LOOK === 0) {
      await arithmetic.monitor.report("following the time", walk.lowest.level, last);
      if (!arithmetic.isExact && enough.every(isMet))
        return limits.map(({ upper }, outcome) => ({ lower: { ...walk.outcomes.enclosure(outcome).lower }, upper }));
    }
    await walk.empty(walk.lowest);
    walk.checkWork();
  }
  return limits.map((_, outcome) => walk.outcomes.enclosure(outcome));
}
