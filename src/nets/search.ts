/** The search for a transition's bindings and firings, along its plan. */

import { multiply, ONE, rational } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import { LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { quoted } from "../text/safe.js";
import type { BindingMemo } from "./binding-memo.js";
import type { Colour } from "./colour.js";
import type { Multisets } from "./multisets.js";
import type { Arc, FiringSink, Plan, Scope, Site, Step } from "./plan.js";
import type { Ports } from "./ports.js";
import type { Spotcheck } from "./purity.js";

/** Narrows a search to some of its ways. Each method gets the index of a step, and gives undefined for all its ways. */
export interface Guide {
  /** Whether the search goes on from a binding to its firings. */
  readonly fires: boolean;
  colourAt(step: number, colours: readonly number[]): number | undefined;
  indexAt(step: number, values: number, weights?: readonly Weight[]): number | undefined;
}

/** A transition with more in one marking is almost surely a mistake, and would seem to hang. */
const MAX_TRIES = 20_000_000;

type Memo = BindingMemo | undefined;
type Postponed = (() => never) | undefined;

const NO_FIELDS = Object.fromEntries(
  "kind ports port count isFixed assigns isFair servers arcs resets draw matches values weights assign holds weight seat repeat"
    .split(" ")
    .map((field) => [field, undefined]),
);

/** Reading a field is several times slower where objects of many shapes pass. */
function uniform(step: Step<Scope>): Step<Scope> {
  return Object.assign({ ...NO_FIELDS }, step);
}

/** Follows a plan by backtracking: a token is taken as soon as its variable has a value. */
export class BindingSearch {
  readonly scope: Scope;
  /** For each step that branches: the colour, or the index of the value, that is being tried. */
  readonly picks: number[] = [];
  private readonly plan: Plan;
  private readonly steps: readonly Step<Scope>[];
  private readonly multisets: Multisets;
  private readonly ports: Ports;
  /** For each step, the number of its first arc in a memo. */
  private readonly firstArc = [0];
  private sink!: FiringSink;
  private guide?: Guide;
  private memo: Memo;
  private tries = 0;
  private readonly followAll = (): void => this.follow(0, this.memo, undefined);

  constructor(plan: Plan, ports: Ports, multisets: Multisets, spotcheck?: Spotcheck) {
    this.plan = plan;
    this.steps = plan.steps.map(uniform);
    this.multisets = multisets;
    this.scope = plan.createScope(multisets, spotcheck);
    this.ports = ports;
    for (const [index, step] of plan.steps.entries()) {
      this.firstArc.push(this.firstArc[index] + ("arcs" in step ? step.arcs.length : 0));
    }
  }

  /** Gives the sink every way to fire with what the ports hold, in a fixed order. */
  run(sink: FiringSink, site: Site, memo?: BindingMemo, guide?: Guide): void {
    const { ports, plan } = this;
    for (const port of plan.inhibitors) if (!ports.isEmpty(port)) return;
    if (plan.needs) for (const port of plan.needs) if (ports.isEmpty(port)) return;
    this.multisets.releaseValues();
    this.sink = sink;
    this.guide = guide;
    this.memo = memo;
    this.tries = 0;
    try {
      this.scope.run(this.followAll, site);
    } catch (thrown) {
      if (this.tries <= MAX_TRIES) throw thrown;
      const cause = `The transition ${quoted(site.transition())} has over ${grouped(MAX_TRIES)} bindings and draws in one marking.`;
      throw new LimitError("too-many-bindings", `${cause} Draw a sum instead of its parts, or split the transition.`);
    }
  }

  /** Recurs only where the search branches, since a guard may have thousands of tests. The caller undoes the moves. */
  private follow(first: number, memo: Memo, postponedBefore: Postponed): void {
    const { scope, ports } = this;
    for (let index = first, postponed = postponedBefore; ; index++) {
      const step = this.steps[index];
      switch (step.kind) {
        // The commonest comes first, since the cases are compared in turn.
        case "give":
          if (step.draw) ports.settleEarly?.(step.draw);
          if (step.resets) for (const port of step.resets) ports.empty(port);
          this.giveAll(step.arcs, index, memo);
          scope.fire(ports.intern(), this.sink);
          return;
        case "match":
          this.matchEach(step, index, memo, postponed);
          return;
        case "try":
          this.tryEach(step, index, memo, postponed);
          return;
        case "count": {
          const tokens = ports.sizeAt(step.port);
          step.assign(scope, tokens);
          this.follow(index + 1, memo?.child(tokens), postponed);
          return;
        }
        case "test":
        case "take": {
          const verdict = this.attempt(step, index, memo, postponed);
          if (!verdict) return;
          if (verdict !== true) postponed ??= verdict;
          break;
        }
        case "enable": {
          postponed?.();
          const weight = step.weight ? step.weight(scope) : ONE;
          if (weight !== ONE && weight.numerator === 0n) return;
          const served = step.servers ? multiply(weight, rational(this.busyServers(step.servers))) : weight;
          this.sink.binding(scope.binding, served, step.isFair ? 1 : ports.waysToPick(), step.seat?.(scope));
          if (this.guide?.fires === false) return;
          break;
        }
        case "repeat":
          this.repeat(step, index);
          return;
      }
    }
  }

  private matchEach(step: Step<Scope> & { kind: "match" }, index: number, memo: Memo, postponed: Postponed): void {
    const colours = this.ports.coloursAt(step.ports[0]);
    const only = this.guide?.colourAt(index, colours);
    for (let at = 0, count = only === undefined ? colours.length : 1; at < count; at++) {
      const colour = only ?? colours[at];
      const next = memo?.child(colour);
      this.picks[index] = colour;
      if (this.matches(step, colour, index, next)) this.bind(step.ports, colour, step.count, index, next, postponed);
    }
  }

  private tryEach(step: Step<Scope> & { kind: "try" }, index: number, memo: Memo, postponed: Postponed): void {
    const { scope } = this;
    const values = step.values(scope);
    const only = values.length > 0 ? this.guide?.indexAt(index, values.length, step.weights?.(scope)) : undefined;
    for (let value = only ?? 0, last = only ?? values.length - 1; value <= last; value++) {
      const colour = step.ports.length > 0 ? this.multisets.colourNumber(values[value] as Colour) : 0;
      this.picks[index] = value;
      step.assign(scope, values[value], value);
      this.bind(step.ports, colour, 1, index, memo?.child(value), postponed);
    }
  }

  /** Endless servers with nothing to take count as one, as a source of arrivals needs. */
  private busyServers(servers: number): number {
    const busy = Math.min(servers, this.ports.enablingDegree());
    return Number.isFinite(busy) ? busy : 1;
  }

  private repeat(step: Step<Scope> & { kind: "repeat" }, index: number): void {
    const { mark } = this.ports;
    step.repeat(() => {
      this.follow(index + 1, undefined, undefined);
      this.ports.undo(mark);
    });
  }

  private matches(step: Step<Scope> & { kind: "match" }, colour: number, index: number, memo: Memo): boolean {
    // Without snapshots, a match has to run to give its variable a value.
    const known = this.scope.snapshot && memo;
    return (
      this.recall(known, index) ??
      this.note(known, index, step.matches(this.scope, this.multisets.colourAt(colour), colour))
    );
  }

  private bind(
    from: readonly number[],
    colour: number,
    count: number,
    index: number,
    memo: Memo,
    postponed: Postponed,
  ): void {
    const { ports } = this;
    const { mark } = ports;
    let taken = 0;
    while (taken < from.length && ports.move(from[taken], colour, -count)) taken++;
    if (taken === from.length) {
      if (++this.tries > MAX_TRIES) throw new RangeError("Too many tries.");
      ports.bindSince(mark);
      this.follow(index + 1, memo, postponed);
    }
    ports.undo(mark);
  }

  private attempt(
    step: Step<Scope> & { kind: "test" | "take" },
    index: number,
    memo: Memo,
    postponed: Postponed,
  ): boolean | (() => never) {
    const assigns = step.kind === "test" && step.assigns;
    if (assigns) postponed?.();
    try {
      if (step.kind === "take") return this.takeAll(step.arcs, index, memo);
      return this.recall(memo, index) ?? this.note(memo, index, step.holds(this.scope));
    } catch (thrown) {
      const later = !assigns && this.scope.postpone?.(thrown);
      if (later) return later;
      throw thrown;
    }
  }

  /** Whether a step holds, if that is known. The variables then get the values that it gave them. */
  private recall(memo: Memo, index: number): boolean | undefined {
    const verdict = memo?.verdicts[index];
    if (typeof verdict !== "function") return verdict;
    verdict();
    return true;
  }

  private note(memo: Memo, index: number, holds: boolean): boolean {
    if (memo) memo.verdicts[index] = holds && (this.scope.snapshot?.() ?? true);
    return holds;
  }

  private takeAll(arcs: readonly Arc<Scope>[], index: number, memo: Memo): boolean {
    const { ports } = this;
    for (let at = 0, number = this.firstArc[index]; at < arcs.length; at++, number++) {
      const arc = arcs[at];
      const { mark } = ports;
      const known = memo?.arcs[number];
      if (known && !ports.takeEach(arc.port, known.colours)) return false;
      if (!known?.isWhole && !this.takeRest(arc, number, memo)) return false;
      if (arc.binds) ports.bindSince(mark);
    }
    return true;
  }

  /** Stops at the first token that is missing, since the order in which colours are numbered is that of the bindings. */
  private takeRest(arc: Arc<Scope>, number: number, memo: Memo): boolean {
    const tokens = arc.tokens(this.scope);
    const known = memo?.arcFor(number, tokens.length);
    for (let index = known?.colours.length ?? 0; index < tokens.length; index++) {
      const colour = arc.colourOf(tokens[index], this.multisets, this.scope);
      known?.colours.push(colour);
      if (!this.ports.move(arc.port, colour, -1)) return false;
    }
    if (known) known.isWhole = true;
    return true;
  }

  private giveAll(arcs: readonly Arc<Scope>[], index: number, memo: Memo): void {
    const { ports, scope, multisets } = this;
    for (let at = 0, number = this.firstArc[index]; at < arcs.length; at++, number++) {
      const arc = arcs[at];
      const known = memo?.arcs[number];
      if (known?.isWhole) {
        for (const colour of known.colours) ports.give(arc.port, colour);
        continue;
      }
      const tokens = arc.tokens(scope);
      const noted = memo?.arcFor(number, tokens.length);
      for (let token = 0; token < tokens.length; token++) {
        const colour = arc.colourOf(tokens[token], multisets, scope);
        if (noted) noted.colours[token] = colour;
        ports.give(arc.port, colour);
      }
      if (noted) noted.isWhole = true;
    }
  }
}
