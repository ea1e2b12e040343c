/** Which transitions can fire next, and how likely each is. */

import { accumulate, copyOf, integers } from "../markov/arrays.js";
import { add, lowestTerms, type Rational, ZERO } from "../math/rational.js";
import { commonMultiple, divideWeights, multiplyWeights, type Weight } from "../math/weights.js";
import { type ColouredNet, DISABLED, TransitionList } from "./coloured-net.js";
import { EnabledBits } from "./enabled-bits.js";
import type { Rule } from "./rule.js";
import type { TokenGame } from "./token-game.js";
import { WaitingTokens } from "./waiting-tokens.js";

/** Up to this many transitions are sorted as they come. */
const SHORT_LIST = 32;
/** The arrays of a smaller net stay in the cache. */
const FEWEST_ARCS_TO_ANTICIPATE = 2 ** 16;
const PLACES_LATELY = 61;
const EVEN_SHARE = [1, 1] as const;
const AFTER_ALL = 0x7fffffff;

/** Follows a token game, and looks again only at the transitions around the places that changed since it last looked. */
export class Enabling {
  /** The transitions around place p are those in `adjacent` from `adjacentStart[p]` up to `adjacentStart[p + 1]`. */
  readonly adjacentStart: Int32Array;
  readonly adjacent: Int32Array;
  private readonly game: TokenGame;
  private enabled: TransitionList;
  private spare: TransitionList;
  /** The words of the marking that `enabled` is for. The length is -1 before the first look. */
  private readonly seen: Int32Array;
  private seenLength = -1;
  /** The transitions to look at again, ascending but with repeats. */
  private readonly stale: Int32Array;
  /** In a dense game it takes the place of `seen` and `stale`. */
  private readonly bits?: EnabledBits;
  /** For `anticipate`: what it reads next, and some places that it has read. */
  private readonly upcoming = integers(128);
  private readonly lately = integers(PLACES_LATELY);
  private readonly rank?: Int32Array;
  private waiting?: WaitingTokens;

  constructor(game: TokenGame) {
    const { initial, arcStart, arcPlace, ruleOf, inscriptions } = game.net;
    this.game = game;
    this.enabled = new TransitionList(ruleOf.length);
    this.spare = new TransitionList(ruleOf.length);
    this.seen = integers(2 * initial.length);
    this.stale = integers(arcPlace.length);
    if (game.isDense) this.bits = new EnabledBits(game.net);
    this.adjacentStart = integers(initial.length + 1);
    this.adjacent = integers(arcPlace.length);
    for (let arc = 0; arc < arcPlace.length; arc++) this.adjacentStart[arcPlace[arc] + 1]++;
    accumulate(this.adjacentStart);
    const next = copyOf(this.adjacentStart);
    for (let transition = 0; transition < ruleOf.length; transition++) {
      for (let arc = arcStart[transition]; arc < arcStart[transition + 1]; arc++) {
        this.adjacent[next[arcPlace[arc]]++] = transition;
      }
    }
    this.rank = ranksOf(inscriptions.rules);
  }

  /** Lets time pass until a transition is enabled, or no token waits. Gives how much. */
  wait(): Rational {
    let waited = ZERO;
    while (this.game.net.inscriptions.multisets.stamps.size > 0 && this.competing().count === 0) {
      this.waiting ??= new WaitingTokens(this.game);
      const passed = this.waiting.passTime();
      if (!passed) break;
      waited = lowestTerms(add(waited, passed));
    }
    return waited;
  }

  /** The enabled transitions of the highest priority, and of those the player's, if any. Valid until the next call. */
  competing(): TransitionList {
    this.update();
    const { enabled, spare, rank } = this;
    if (!rank) return enabled;
    const { ruleOf } = this.game.net;
    let highest = -1;
    for (let index = 0; index < enabled.count; index++) {
      const own = rank[ruleOf[enabled.transitions[index]]];
      if (own > highest) spare.count = 0;
      highest = Math.max(highest, own);
      if (own === highest) spare.push(enabled.transitions[index], enabled.records[index]);
    }
    return enabled.count > 0 ? spare : enabled;
  }

  /**
   * Reads what it will need for these pairs of a place and a content. In a large net each marking misses the cache
   * several times in a row; in short loops over many markings, the misses overlap.
   */
  anticipate(words: Int32Array, begin: number, end: number): void {
    const { adjacentStart, adjacent, upcoming, lately, game } = this;
    const { arcStart, arcPlace, ruleOf, initial } = game.net;
    if (arcPlace.length < FEWEST_ARCS_TO_ANTICIPATE) return;
    const { marking } = game;
    let count = 0;
    let touched = 0;
    for (let index = begin; index < end && count + 2 < upcoming.length; index += 2) {
      const place = words[index];
      if (lately[place % PLACES_LATELY] === place) continue;
      lately[place % PLACES_LATELY] = place;
      upcoming[count++] = adjacent[adjacentStart[place]];
      upcoming[count++] = adjacent[adjacentStart[place + 1] - 1];
    }
    for (let index = 0; index < count; index++) {
      touched |= ruleOf[upcoming[index]];
      upcoming[index] = arcStart[upcoming[index]];
    }
    for (let index = 0; index < count; index++) upcoming[index] = arcPlace[upcoming[index] + (index & 1)];
    for (let index = 0; index < count; index++) touched |= marking[upcoming[index]] | initial[upcoming[index]];
    // Storing the result keeps the compiler from dropping the reads.
    upcoming[count] = touched;
  }

  private update(): void {
    const { game, seen, bits, enabled } = this;
    if (bits) {
      enabled.count = bits.list(game.marking, enabled.transitions, enabled.records);
      return;
    }
    game.orderChanged();
    if (this.seenLength < 0) this.examineAll();
    else this.examine(this.findStale());
    const { changed, changedCount, marking } = game;
    for (let index = 0; index < changedCount; index++) {
      seen[2 * index] = changed[index];
      seen[2 * index + 1] = marking[changed[index]];
    }
    this.seenLength = 2 * changedCount;
  }

  private examineAll(): void {
    const { game, enabled } = this;
    for (let transition = 0; transition < game.net.ruleOf.length; transition++) {
      const record = game.recordOf(transition);
      if (record !== DISABLED) enabled.push(transition, record);
    }
  }

  /** Fills `stale`, and returns how many there are. */
  private findStale(): number {
    const { seen, seenLength, stale, adjacent, adjacentStart } = this;
    const { changed, changedCount, marking } = this.game;
    let count = 0;
    for (let now = 0, then = 0; now < changedCount || then < seenLength; ) {
      const nowPlace = now < changedCount ? changed[now] : AFTER_ALL;
      const seenPlace = then < seenLength ? seen[then] : AFTER_ALL;
      const place = Math.min(nowPlace, seenPlace);
      const isSame = nowPlace === seenPlace && marking[place] === seen[then + 1];
      if (nowPlace === place) now++;
      if (seenPlace === place) then += 2;
      if (isSame) continue;
      for (let entry = adjacentStart[place], end = adjacentStart[place + 1]; entry < end; entry++) {
        const transition = adjacent[entry];
        let slot = count++;
        if (slot < SHORT_LIST) for (; slot > 0 && stale[slot - 1] > transition; slot--) stale[slot] = stale[slot - 1];
        stale[slot] = transition;
      }
    }
    if (count > SHORT_LIST) stale.subarray(0, count).sort();
    return count;
  }

  /** Merges the stale transitions that are enabled with the others that were. */
  private examine(staleCount: number): void {
    const { stale, enabled, spare } = this;
    const { net, marking } = this.game;
    const { inscriptions } = net;
    const { transitions, records, count } = enabled;
    let kept = 0;
    spare.count = 0;
    for (let index = 0, previous = -1; index < staleCount; index++) {
      const transition = stale[index];
      if (transition === previous) continue;
      previous = transition;
      for (; kept < count && transitions[kept] <= transition; kept++) {
        if (transitions[kept] < transition) spare.push(transitions[kept], records[kept]);
      }
      const record = inscriptions.recordFor(net, transition, marking);
      if (record !== DISABLED) spare.push(transition, record);
    }
    for (; kept < count; kept++) spare.push(transitions[kept], records[kept]);
    this.enabled = spare;
    this.spare = enabled;
  }
}

/** For each rule, a number that is greater if it goes first. Undefined if none does. */
export function ranksOf(rules: readonly Rule[]): Int32Array | undefined {
  if (rules.every(({ priority, isPlayers }) => !priority && !isPlayers)) return undefined;
  const priorities = [...new Set(rules.map(({ priority = 0 }) => priority))].sort((a, b) => a - b);
  const order = new Map(priorities.map((priority, index) => [priority, index]));
  return Int32Array.from(rules, ({ priority = 0, isPlayers }) => 2 * (order.get(priority) ?? 0) + (isPlayers ? 1 : 0));
}

/**
 * For each competing transition, an integer in proportion to its chance, divided by `parts` of its record.
 * That chance is in proportion to its weight, times the mean weight of its bindings, which is the integer over `denominator`.
 */
export function weightsPerPart(
  { inscriptions, ruleOf }: ColouredNet,
  { transitions, records, count }: TransitionList,
  parts: (record: number) => Weight,
): { weights: Weight[]; denominator: Weight } {
  const weights = new Array<Weight>(count);
  let common: Weight = 1;
  for (let index = 0; index < count; index++) {
    const share = inscriptions.distributionOf(records[index])?.share ?? EVEN_SHARE;
    weights[index] = multiplyWeights(share[1], parts(records[index]));
    if (weights[index] !== common && weights[index] !== 1) common = commonMultiple(common, weights[index]);
  }
  for (let index = 0; index < count; index++) {
    const share = inscriptions.distributionOf(records[index])?.share ?? EVEN_SHARE;
    const { weight = 1, weighsEachBinding } = inscriptions.rules[ruleOf[transitions[index]]];
    const times = weighsEachBinding ? inscriptions.bindingCount(records[index]) : 1;
    const numerator = multiplyWeights(multiplyWeights(weight, times), share[0]);
    weights[index] = multiplyWeights(numerator, divideWeights(common, weights[index]));
  }
  return { weights, denominator: common };
}

/** If the competing transitions race: the rate that a weight of 1 stands for. */
export function rateUnitOf(
  { inscriptions, ruleOf }: ColouredNet,
  { transitions }: TransitionList,
): Rational | undefined {
  return inscriptions.rules[ruleOf[transitions[0]]].rateUnit;
}
