/** One transition in a run on piles. It finds one of its bindings, each by its chance, without listing them all. */

import type { Random } from "../math/random.js";
import { type Amount, ONE, type Rational, toNumber } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import { type ColouredNet, NetSite } from "./coloured-net.js";
import type { Pile, WaitingToken } from "./pile.js";
import type { Binding, FiringSink, Moment, Site } from "./plan.js";
import { Ports } from "./ports.js";
import type { Rule } from "./rule.js";
import { BindingSearch, type Guide } from "./search.js";
import { placesOf } from "./ways.js";

/** What a transition needs of its run. */
export interface Run extends Moment {
  readonly piles: readonly Pile[];
  /** For the searches, which may be made earlier or later without changing what `random` gives. */
  readonly searchRandom: Random;
  /** Whether that time has come. */
  hasCome(time: number): boolean;
}

export interface PiledFiring {
  /** Triples of a port, a colour and a change of its count. */
  readonly moves: readonly number[];
  readonly amounts: readonly Amount[];
  /** If they were asked for: the variables, as colours and in the notation's own form. */
  readonly binding?: Binding;
  readonly values?: unknown;
}

/** With fewer candidates, all are tried. */
const CROWD = 16;
/** Random tries stop at this share of the candidates, so they never cost much more than trying all. */
const SHARE_PROBED = 1 / 4;
const NO_CONTENTS: readonly number[] = [];
const EVERY_BINDING: Guide = { fires: false, colourAt: () => undefined, indexAt: () => undefined };

function shareOf(weight: Rational, ways: Weight): number {
  return (weight === ONE ? 1 : toNumber(weight)) * Number(ways);
}

/** The piles stay as they are, and the changes are noted beside them. */
class PilePorts extends Ports {
  piles: readonly Pile[] = [];
  /** By port: the tokens that are not ready, but may be taken. */
  readonly early: (WaitingToken[] | undefined)[] = [];
  private readonly changes: Map<number, number>[];

  constructor(ports: number) {
    super();
    this.changes = Array.from({ length: ports }, () => new Map());
  }

  get moved(): number[] {
    return this.moves.slice(0, this.mark);
  }

  coloursAt(port: number): readonly number[] {
    const [{ colours }, early] = [this.piles[port], this.early[port]];
    return early?.length ? [...new Set([...colours, ...early.map(({ colour }) => colour)])] : colours;
  }

  sizeAt(port: number): number {
    return this.piles[port].size;
  }

  isEmpty(port: number): boolean {
    return this.coloursAt(port).length === 0;
  }

  give(port: number, colour: number): void {
    this.move(port, colour, 1);
  }

  intern(): readonly number[] {
    return NO_CONTENTS;
  }

  protected countOf(port: number, colour: number): number {
    const early = this.early[port]?.filter((token) => token.colour === colour).length ?? 0;
    return this.piles[port].countOf(colour) + early + (this.changes[port].get(colour) ?? 0);
  }

  protected change(port: number, colour: number, gain: number): boolean {
    if (gain < 0 && this.countOf(port, colour) + gain < 0) return false;
    const change = (this.changes[port].get(colour) ?? 0) + gain;
    if (change === 0) this.changes[port].delete(colour);
    else this.changes[port].set(colour, change);
    return true;
  }
}

export class PiledTransition {
  readonly number: number;
  readonly rule: Rule;
  readonly places: readonly number[];
  /** The places whose tokens decide its bindings. */
  readonly inputs: readonly number[];
  /** After `examine`: its rate, or its weight among those of its rank. It is 0 if it is not enabled. */
  weight = 0;
  /** Whether `weight` counts every candidate as a binding, so that `confirm` must be asked before it fires. */
  private isOverrated = false;
  /** If it is: the ways that each candidate was counted with. */
  private ratedWays = 1;
  /** Of the binding that was found. */
  private picks: readonly number[] = [];
  private readonly run: Run;
  private readonly site: Site;
  private readonly ports: PilePorts;
  private readonly search: BindingSearch;
  private readonly unit: number;
  private readonly isFair: boolean;
  private readonly servers: number;
  /** Whether every binding is as likely as any other to be hit by picking at random in each step, and no function weighs it. */
  private readonly isEven: boolean;

  constructor(net: ColouredNet, number: number, run: Run) {
    const { rules, multisets, spotcheck } = net.inscriptions;
    this.number = number;
    this.rule = rules[net.ruleOf[number]];
    this.places = placesOf(net, number);
    this.run = run;
    this.site = Object.assign(new NetSite(), { net, number, moment: run });
    const { plan, weight = 1, rateUnit = ONE } = this.rule;
    this.ports = new PilePorts(this.places.length);
    this.search = new BindingSearch(plan, this.ports, multisets, spotcheck);
    this.unit = Number(weight) * toNumber(rateUnit);
    const enabling = plan.steps.slice(0, 1 + plan.steps.findIndex(({ kind }) => kind === "enable"));
    const read = enabling.flatMap((step) =>
      "ports" in step
        ? step.ports
        : "arcs" in step
          ? step.arcs.map(({ port }) => port)
          : "port" in step
            ? step.port
            : [],
    );
    this.inputs = [...new Set([...read, ...plan.inhibitors])].map((port) => this.places[port]);
    const enable = enabling.find((step) => step.kind === "enable");
    this.isFair = enable?.isFair === true;
    this.servers = enable?.servers ?? 1;
    this.isEven = !enable?.weight && !plan.leads && enabling.every((step) => step.kind !== "try" || step.isFixed);
  }

  /** For a new run. */
  restart(): void {
    this.ports.piles = this.places.map((place) => this.run.piles[place]);
    this.weight = 0;
  }

  /** Of a port: the tokens that are not ready, but may be taken. */
  earlyAt(port: number): WaitingToken[] | undefined {
    return this.ports.early[port];
  }

  examine(): void {
    const { ports, run } = this;
    for (const [port, lead] of this.rule.plan.leads ?? [])
      ports.early[port] = [...ports.piles[port].waiting].filter(({ readyAt }) => run.hasCome(readyAt - toNumber(lead)));
    const candidates = this.isEven ? this.candidates() : 0;
    const mostWays = candidates > CROWD ? this.mostWays() : undefined;
    for (let tries = 0, mostOptions = 1; mostWays && tries < SHARE_PROBED * candidates; tries++) {
      const { isKept, options } = this.probe(mostWays);
      if (isKept) {
        this.isOverrated = this.rule.weighsEachBinding === true;
        this.ratedWays = mostWays;
        this.weight = this.unit * (this.isOverrated ? options * mostWays : 1);
        return;
      }
      // A search that always fails before it comes to the crowd is quick to finish.
      mostOptions = Math.max(mostOptions, options);
      if (mostOptions <= CROWD && tries >= 4 * (mostOptions - 1)) break;
    }
    this.isOverrated = false;
    this.listBindings();
  }

  /** Whether it does fire, now that it has been picked by its weight. This thins a rate that was too high. */
  confirm(): boolean {
    return !this.isOverrated || this.probe(this.ratedWays).isKept;
  }

  /** Follows the binding that was found, and makes its draws. Nothing is changed yet. */
  firing(wantsBinding: boolean, wantsValues: boolean): PiledFiring {
    const { picks, run, search, ports } = this;
    let firing: PiledFiring | undefined;
    const sink: FiringSink = {
      binding() {},
      firing(variables, _, amounts) {
        const [binding, values] = [wantsBinding ? { ...variables } : undefined, wantsValues && search.scope.values?.()];
        firing = { moves: ports.moved, amounts, binding, values };
      },
    };
    this.searchWith(sink, {
      fires: true,
      colourAt: (step) => picks[step],
      indexAt: (step, _, weights) => (weights ? run.random.pickAmong(weights) : picks[step]),
    });
    return firing as PiledFiring;
  }

  private searchWith(sink: FiringSink, guide: Guide): void {
    this.search.run(sink, this.site, undefined, guide);
    this.ports.undo(0);
  }

  private candidates(): number {
    let candidates = 1;
    for (const step of this.rule.plan.steps)
      if (step.kind === "match") candidates *= this.ports.coloursAt(step.ports[0]).length;
    return candidates;
  }

  /** No binding has more ways to pick its tokens, or with a rate more busy servers. Undefined if no such number is known. */
  private mostWays(): number | undefined {
    const { piles } = this.ports;
    if (this.servers > 1) {
      const matched = this.rule.plan.steps.flatMap((step) => (step.kind === "match" ? step.ports : []));
      return Math.min(this.servers, ...matched.map((port) => piles[port].mostCopies));
    }
    let ways = 1;
    for (const step of this.isFair ? [] : this.rule.plan.steps) {
      if (step.kind === "take" && step.arcs.some(({ port, binds }) => binds && piles[port].mostCopies > 1))
        return undefined;
      for (const port of "ports" in step ? step.ports : [])
        ways *= piles[port].mostCopies ** (step.kind === "match" ? step.count : 1);
    }
    return ways;
  }

  /** Tries one candidate at random, and keeps it in proportion to its ways. It was one of so many `options`. */
  private probe(mostWays: number): { isKept: boolean; options: number } {
    const random = this.run.searchRandom;
    let [options, isKept] = [1, false];
    const indexAt = (_: number, count: number): number => {
      options *= count;
      return random.below(count);
    };
    const binding = (_: Binding, weight: Rational, ways: Weight): void => {
      const share = shareOf(weight, ways);
      isKept = share === mostWays || random.unit() * mostWays < share;
      if (isKept) this.picks = this.search.picks.slice();
    };
    this.searchWith(
      { binding, firing() {} },
      { fires: false, indexAt, colourAt: (step, colours) => colours[indexAt(step, colours.length)] },
    );
    return { isKept, options };
  }

  /** Each binding takes the place of the one before with its share of the weight so far. */
  private listBindings(): void {
    let [total, allWays] = [0, 0];
    const binding = (_: Binding, weight: Rational, ways: Weight): void => {
      const share = shareOf(weight, ways);
      total += share;
      allWays += Number(ways);
      if (share === total || this.run.searchRandom.unit() * total < share) this.picks = this.search.picks.slice();
    };
    this.searchWith({ binding, firing() {} }, EVERY_BINDING);
    this.weight = total === 0 ? 0 : (this.unit * total) / (this.rule.weighsEachBinding ? 1 : allWays);
  }
}
