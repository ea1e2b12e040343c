/**
 * Proves a net unbounded. If some firings lead from a marking to the same with more tokens, and nothing that decides those
 * firings notices the extra tokens, they can be repeated for ever.
 */

import type { Position, StopTest } from "../analysis/game-model.js";
import type { Trail } from "../markov/growth.js";
import { GOES_ON, NO_SINK } from "../markov/model.js";
import { type Advice, call, fix } from "../text/advice.js";
import { grouped } from "../text/numbers.js";
import { printable, quoted } from "../text/safe.js";
import { listed } from "../text/suggest.js";
import type { ColouredNet } from "./coloured-net.js";
import { ranksOf } from "./enabling.js";
import { EMPTY } from "./multisets.js";
import type { NetModel, NetWithOutcomes } from "./net-model.js";
import { netMeasures } from "./place-measures.js";
import type { Plan } from "./plan.js";
import { type Binding, formatBinding } from "./rule.js";
import type { TokenGame } from "./token-game.js";

/** A marking on a trail. */
interface Visit {
  readonly step: number;
  /** The contents of the places that differ from the initial marking. */
  readonly changed: ReadonlyMap<number, number>;
  /** How many more tokens it has than that. */
  readonly gain: number;
}

/** A marking is compared with so many before it, and with one further back for longer loops. */
const RECENT_VISITS = 48;
/** Reading so many tokens, or transitions, takes as long as looking at a marking. */
const READS_PER_LOOK = 64;
const FIRINGS_SHOWN = 12;

/** The ports where more tokens may give a binding. */
function inputsOf({ steps }: Plan): number[] {
  return steps.flatMap((step) => {
    if (step.kind === "take") return step.arcs.map(({ port }) => port);
    return step.kind === "count" ? step.port : "ports" in step ? step.ports : [];
  });
}

/** The ports where more tokens may rule out a firing, or change what it does. */
function testsOf({ steps, inhibitors }: Plan): number[] {
  const ports = steps.flatMap((step) =>
    step.kind === "give" ? (step.resets ?? []) : step.kind === "count" ? step.port : [],
  );
  return [...inhibitors, ...ports];
}

function placesAt(
  net: ColouredNet,
  transition: number,
  portsOf: (plan: Plan) => readonly number[] | undefined,
): number[] {
  const ports = portsOf(net.inscriptions.rules[net.ruleOf[transition]].plan) ?? [];
  return ports.map((port) => net.arcPlace[net.arcStart[transition] + port]);
}

export class PumpSearch {
  private readonly model: NetModel;
  private readonly net: ColouredNet;
  private readonly ranks?: Int32Array;
  /** With delays, a token may let a transition fire before time passes. So only places that nothing reads may grow. */
  private readonly mustRecur?: ReadonlySet<number>;
  /** Each notes in `read` the places that it looks at. */
  private readonly stops: readonly (() => unknown)[];
  private readonly read = new Set<number>();
  private readonly counts = new Map<number, number>();
  private effort = 0;

  constructor(model: NetModel, definition: NetWithOutcomes, stops: readonly StopTest[]) {
    const { game } = model;
    const { net } = game;
    this.model = model;
    this.net = net;
    this.ranks = ranksOf(net.inscriptions.rules);
    if (definition.timing === "delays") {
      const portsOf = (plan: Plan): number[] => [...inputsOf(plan), ...testsOf(plan)];
      this.mustRecur = new Set([...net.ruleOf.keys()].flatMap((transition) => placesAt(net, transition, portsOf)));
    }
    const marking = new Proxy(game.marking, {
      get: (contents, key) => {
        if (typeof key === "string") this.read.add(Number(key));
        const found = Reflect.get(contents, key);
        // The methods of a typed array refuse a proxy, and those of a list read through it.
        return typeof found === "function" ? (Array.prototype[key as "keys"] as unknown) : found;
      },
    });
    const watched: TokenGame = Object.create(game, { marking: { value: marking } });
    const position: Position = { measures: netMeasures(watched, definition), ending: () => GOES_ON };
    this.stops = [
      ...(definition.stopOf ? [() => definition.stopOf?.(watched)] : []),
      ...stops.map((at) => at(position)),
    ];
  }

  proof(trails: Iterable<Trail>, effort: number): Advice | undefined {
    this.effort = effort;
    for (const trail of trails) {
      // Of a long trail the start is searched, for a short proof, and then the end.
      const reach = Math.ceil(effort / 4);
      const found =
        this.searchFrom(trail, 0, reach) ??
        (trail.steps > reach ? this.searchFrom(trail, Math.max(reach, trail.steps - reach), reach) : undefined);
      if (found || this.effort <= 0) return found;
    }
    return undefined;
  }

  private searchFrom(trail: Trail, first: number, effort: number): Advice | undefined {
    const recent: Visit[] = [];
    const floor = this.effort - 2 * effort;
    let anchor: Visit | undefined;
    for (let step = first; step <= Math.min(trail.steps, first + effort) && this.effort > floor; step++) {
      const visit = this.visit(trail, step);
      for (const earlier of anchor && anchor.step < step - RECENT_VISITS ? [...recent, anchor] : recent) {
        const growing = earlier.gain < visit.gain && this.grownPlaces(earlier, visit);
        if (!growing) continue;
        if (this.repeats(trail, earlier.step, step, growing)) return this.advice(trail, earlier.step, step, growing);
        break;
      }
      if (recent.unshift(visit) > RECENT_VISITS) recent.pop();
      if (!anchor || step - first >= 2 * (anchor.step - first)) anchor = visit;
    }
    return undefined;
  }

  private load(trail: Trail, step: number): Int32Array {
    const state = trail.stateAt(step);
    this.model.load(state, state.length);
    this.effort -= 1 + state.length / READS_PER_LOOK;
    return state;
  }

  private visit(trail: Trail, step: number): Visit {
    const { game } = this.model;
    this.load(trail, step);
    const changed = new Map(game.changedPlaces().map((place) => [place, game.marking[place]]));
    let gain = 0;
    for (const [place, content] of changed) gain += this.countIn(content) - this.countIn(this.net.initial[place]);
    return { step, changed, gain };
  }

  private countIn(content: number): number {
    let count = this.counts.get(content);
    if (count === undefined) {
      const counts = [...this.net.inscriptions.multisets.get(content).values()];
      count = counts.reduce((sum, copies) => sum + copies, 0);
      this.counts.set(content, count);
      this.effort -= counts.length / READS_PER_LOOK;
    }
    return count;
  }

  /** Undefined unless the later marking has every token of the earlier. */
  private grownPlaces(earlier: Visit, later: Visit): Set<number> | undefined {
    const { initial, inscriptions } = this.net;
    const contentsOf = (place: number): number[] =>
      [earlier, later].map(({ changed }) => changed.get(place) ?? initial[place]);
    const growing = new Set<number>();
    for (const { changed } of [earlier, later]) {
      for (const place of changed.keys()) {
        const [before, after] = contentsOf(place);
        if (before === after) continue;
        if (this.countIn(before) >= this.countIn(after) || this.mustRecur?.has(place)) return undefined;
        growing.add(place);
      }
    }
    if (this.mustRecur) return growing;
    for (const place of growing) {
      const [before, after] = contentsOf(place).map((content) => inscriptions.multisets.get(content));
      this.effort -= after.size / READS_PER_LOOK;
      for (const [colour, count] of before) if (count > (after.get(colour) ?? 0)) return undefined;
    }
    return growing;
  }

  /** Whether the same firings can follow each other, however many more tokens the growing places have. */
  private repeats(trail: Trail, first: number, end: number, growing: ReadonlySet<number>): boolean {
    const grows = (place: number): boolean => growing.has(place);
    for (let step = first; step < end; step++) {
      const transition = this.transitionAt(trail, step);
      if (placesAt(this.net, transition, testsOf).some(grows)) return false;
      this.load(trail, step);
      if (this.mayBeOutranked(transition, grows)) return false;
      // They are pure and did not hold here, so they never will unless they look at what grows.
      this.read.clear();
      for (const stop of this.stops) stop();
      if ([...this.read].some(grows)) return false;
    }
    return true;
  }

  /** No transition of a higher rank is enabled in the model's marking, but more tokens might enable one. */
  private mayBeOutranked(fired: number, grows: (place: number) => boolean): boolean {
    const { net, ranks } = this;
    const { marking } = this.model.game;
    if (!ranks) return false;
    this.effort -= net.ruleOf.length / READS_PER_LOOK;
    return net.ruleOf.some(
      (rule, rival) =>
        ranks[rule] > ranks[net.ruleOf[fired]] &&
        placesAt(net, rival, inputsOf).some(grows) &&
        placesAt(net, rival, ({ needs }) => needs).every((place) => grows(place) || marking[place] !== EMPTY) &&
        placesAt(net, rival, ({ inhibitors }) => inhibitors).every((place) => marking[place] === EMPTY),
    );
  }

  private transitionAt(trail: Trail, step: number): number {
    const [state, labels] = [this.load(trail, step), [] as number[]];
    this.model.expand(state, state.length, { ...NO_SINK, step: (_, __, ___, label) => void labels.push(label) });
    return labels[trail.branchAt(step)];
  }

  private firings(trail: Trail, first: number, end: number): string {
    const shown = Array.from({ length: Math.min(end - first, FIRINGS_SHOWN) }, (_, index) => {
      const step = first + index;
      const binding = this.model.bindingOf(trail.stateAt(step), trail.branchAt(step)) as Binding;
      const values = formatBinding(binding, this.net.inscriptions.multisets.areText);
      return printable(this.net.transitionName(this.transitionAt(trail, step))) + (values && ` (${values})`);
    });
    const rest = end - first - shown.length;
    return shown.join(", ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
  }

  private advice(trail: Trail, first: number, end: number, growing: ReadonlySet<number>): Advice {
    const places = [...growing].sort((a, b) => a - b).map((place) => this.net.placeName(place));
    const start = first > 0 ? `After ${this.firings(trail, 0, first)}` : "From the start";
    const loop = `it can fire ${this.firings(trail, first, end)} again and again`;
    return {
      reason: `The net is unbounded. ${start}, ${loop}, which each time leaves more tokens on ${listed(places)}.`,
      fixes: [`limit the tokens on ${quoted(places[0])}`, fix`use ${call("simulateNet")}`],
    };
  }
}
