/**
 * A run whose tokens lie in piles that change in place. It remembers nothing, so it suits markings that never recur:
 * those that grow, and those with time stamps.
 */

import { type Clock, CUT_OFF, GOES_ON } from "../markov/model.js";
import { Random } from "../math/random.js";
import { toNumber } from "../math/rational.js";
import { Calendar, isSameInstant, meantTime } from "./calendar.js";
import { ranksOf } from "./enabling.js";
import type { MonitoredRun, RunMonitor } from "./monitors.js";
import type { Multisets, Wait } from "./multisets.js";
import type { NetWithOutcomes } from "./net-model.js";
import { Pile, type WaitingToken } from "./pile.js";
import { type PiledFiring, PiledTransition } from "./piled-transition.js";
import type { TokenGame } from "./token-game.js";
import { leadsByPlace } from "./waiting-tokens.js";

/** A token becomes ready, or without one, some token may be taken early. */
interface Due {
  readonly place: number;
  readonly token?: WaitingToken;
}

const LEAST_COLOURS_TO_FORGET = 50_000;

export class PiledRun implements MonitoredRun {
  readonly multisets: Multisets;
  readonly clock?: Clock;
  piles: Pile[] = [];
  random!: Random;
  searchRandom!: Random;
  /** What inscriptions and monitors take for the present. */
  time = 0;
  steps = 0;
  private readonly game: TokenGame;
  private readonly definition: NetWithOutcomes;
  private readonly transitions: PiledTransition[];
  /** By place, the transitions that take from it or look at it. */
  private readonly readers: PiledTransition[][];
  private readonly clockReaders: PiledTransition[];
  private readonly leads: ReturnType<typeof leadsByPlace>;
  private readonly ranks?: Int32Array;
  private readonly stale = new Set<PiledTransition>();
  private readonly enabled = new Set<PiledTransition>();
  private calendar = new Calendar<Due>();
  private monitor?: RunMonitor;
  /** When a breakpoint stopped it. */
  private brokenAt?: number;
  private coloursToForgetAt = 0;

  constructor(game: TokenGame, definition: NetWithOutcomes, clock?: Clock) {
    const { net } = game;
    this.game = game;
    this.definition = definition;
    this.multisets = net.inscriptions.multisets;
    this.clock = clock;
    this.transitions = Array.from(net.ruleOf, (_, transition) => new PiledTransition(net, transition, this));
    this.readers = Array.from(net.initial, () => []);
    for (const transition of this.transitions)
      for (const place of transition.inputs) this.readers[place].push(transition);
    this.clockReaders = this.transitions.filter(({ rule }) => rule.readsClock);
    this.leads = leadsByPlace(net);
    this.ranks = ranksOf(net.inscriptions.rules);
  }

  /** Takes over the game's marking, whose places then hold piles until it is reset. */
  begin(seed: number, run: number): void {
    const { game, multisets, definition } = this;
    // Negative streams are used by nothing else.
    this.random = this.searchRandom = new Random(seed, -2 - run);
    this.piles = Array.from(game.marking, () => new Pile());
    [this.time, this.steps, this.coloursToForgetAt] = [this.clock?.now ?? 0, 0, LEAST_COLOURS_TO_FORGET];
    this.calendar = new Calendar();
    this.calendar.now = { time: this.time, tail: 0 };
    this.monitor = definition.monitors?.follow(this);
    multisets.beginPiles(this.piles);
    for (const [place, content] of game.marking.entries()) {
      const counts = multisets.get(content);
      for (const colour of multisets.coloursIn(content)) {
        const { plain = colour, wait = 0 } = multisets.stamps.get(colour) ?? {};
        this.give(place, plain, counts.get(colour) as number, wait);
      }
    }
    for (const { place, colour, wait } of definition.drawStart?.(this, multisets) ?? [])
      this.give(place, colour, 1, wait);
    game.put(
      [...game.marking.keys()],
      this.piles.map((_, place) => ~place),
    );
    this.enabled.clear();
    this.stale.clear();
    for (const transition of this.transitions) {
      transition.restart();
      this.stale.add(transition);
    }
    this.brokenAt = this.monitor?.start() ? this.time : undefined;
  }

  hasCome(time: number): boolean {
    return this.calendar.hasCome(time);
  }

  isEnabled(transition: number): boolean {
    return this.transitions[transition].weight > 0;
  }

  /** To tell, it may have to let tokens become ready. The clock, and what expressions see, stay as they are. */
  ending(): number {
    const stop = this.definition.stopOf?.(this.game) ?? GOES_ON;
    if (stop !== GOES_ON) return stop;
    this.examineStale();
    while (this.brokenAt === undefined && this.enabled.size === 0) {
      if (this.calendar.nextTime === Number.POSITIVE_INFINITY) return this.definition.outcomeOf(this.game);
      this.advance();
    }
    return GOES_ON;
  }

  /** Waits for the next firing, and gives its transition. Otherwise gives the outcome, or CUT_OFF. */
  next(random: Random): PiledTransition | number {
    const { clock } = this;
    for (;;) {
      const outcome = this.ending();
      if (outcome !== GOES_ON) return outcome;
      const picked = this.brokenAt === undefined ? this.race(random) : undefined;
      const time = this.brokenAt ?? this.time;
      if (clock && (time > clock.until || this.brokenAt !== undefined)) clock.now = Math.min(time, clock.until);
      if (this.brokenAt !== undefined || (clock && time > clock.until)) return CUT_OFF;
      if (picked?.confirm()) return picked;
    }
  }

  fire(transition: PiledTransition, random: Random, wantsBinding: boolean): PiledFiring {
    const { multisets } = this;
    this.random = random;
    if (this.clock) this.clock.now = this.time;
    const firing = transition.firing(
      wantsBinding,
      this.definition.monitors?.readsBindings.has(transition.number) === true,
    );
    const { moves } = firing;
    for (let move = 0; move < moves.length; move += 3) {
      const [place, colour, gain] = [transition.places[moves[move]], moves[move + 1], moves[move + 2]];
      if (gain > 0 && colour < 0) this.give(place, multisets.given[~colour].plain, gain, multisets.given[~colour].wait);
      else if (gain > 0) this.give(place, colour, gain, 0);
      for (let taken = 0; taken < -gain; taken++) this.take(place, colour, transition.earlyAt(moves[move]));
      this.touch(place);
    }
    multisets.given.length = 0;
    this.steps++;
    this.stale.add(transition);
    if (this.monitor?.fired(transition.number, firing.values)) this.brokenAt = this.time;
    if (multisets.passingColours >= this.coloursToForgetAt) {
      multisets.forgetUnheld();
      this.coloursToForgetAt = LEAST_COLOURS_TO_FORGET + 2 * multisets.passingColours;
    }
    return firing;
  }

  /** What its collectors found. */
  finish(): number[] {
    this.time = this.clock?.now ?? 0;
    return this.monitor?.finish() ?? [];
  }

  /** Picks among the enabled transitions of the highest rank. Undefined if some token gets ready before any of them fires. */
  private race(random: Random): PiledTransition | undefined {
    const { ranks, calendar } = this;
    const { ruleOf } = this.game.net;
    let [highest, total] = [-1, 0];
    let picked!: PiledTransition;
    for (const transition of this.enabled) {
      const rank = ranks ? ranks[ruleOf[transition.number]] : 0;
      if (rank < highest) continue;
      total = (rank > highest ? 0 : total) + transition.weight;
      if (rank > highest || random.unit() * total < transition.weight) picked = transition;
      highest = rank;
    }
    if (!picked.rule.rateUnit) return picked;
    const end = calendar.after(random.exponential() / total);
    // An exponential wait has no memory, so it may be drawn again then.
    if (end.time >= calendar.nextTime) return void this.advance();
    [calendar.now, this.time] = [end, end.time];
    return picked;
  }

  private advance(): void {
    for (const { place, token } of this.calendar.advance()) {
      if (token && this.piles[place].removeWaiting(token)) this.piles[place].add(token.colour, 1, token.readyAt);
      this.touch(place);
    }
    this.time = this.meant(this.calendar.now.time);
    for (const transition of this.clockReaders) this.stale.add(transition);
    this.examineStale();
  }

  /** The time that a sum of delays stands for. The limits of a run may be fractions that no short decimal is. */
  private meant(sum: number): number {
    const { until = 0, warmUp = 0 } = this.clock ?? {};
    return isSameInstant(sum, until) ? until : isSameInstant(sum, warmUp) ? warmUp : meantTime(sum);
  }

  private examineStale(): void {
    if (this.stale.size === 0 || this.brokenAt !== undefined) return;
    for (const transition of this.stale) {
      transition.examine();
      if (transition.weight > 0) this.enabled.add(transition);
      else this.enabled.delete(transition);
    }
    this.stale.clear();
    if (this.monitor?.examined()) this.brokenAt = this.time;
  }

  private touch(place: number): void {
    for (const transition of this.readers[place]) this.stale.add(transition);
  }

  private give(place: number, colour: number, count: number, wait: Wait): void {
    const [pile, length] = [this.piles[place], typeof wait === "number" ? wait : toNumber(wait)];
    if (length <= 0) pile.add(colour, count, this.time);
    for (let copy = 0; length > 0 && copy < count; copy++) {
      const ready = this.calendar.after(length);
      const token = { colour, readyAt: ready.time };
      pile.addWaiting(token);
      this.calendar.add(ready, { place, token });
      for (const lead of this.leads.get(place) ?? [])
        if (toNumber(lead) < length) this.calendar.add(this.calendar.after(length - toNumber(lead)), { place });
    }
  }

  /** Any one of the equal tokens that may be taken. */
  private take(place: number, colour: number, early?: readonly WaitingToken[]): void {
    const pile = this.piles[place];
    const equal = early?.filter((token) => token.colour === colour && pile.waiting.has(token)) ?? [];
    const token = equal.length > 0 && equal[this.random.below(equal.length + pile.countOf(colour))];
    if (token) pile.removeWaiting(token);
    else pile.remove(colour, this.random);
  }
}
