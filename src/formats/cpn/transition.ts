/** Compiles a transition's inscriptions, and plans the order in which its variables get their values. */

import type { DrawnArc } from "../../draw/diagram.js";
import { compare, type Rational, ZERO } from "../../math/rational.js";
import { readRational } from "../../math/weights.js";
import type { Arc, Plan, Step } from "../../nets/plan.js";
import { quoted } from "../../text/safe.js";
import { valuesOf } from "../colour-sets.js";
import { integer } from "../ml/arithmetic.js";
import { type Code, Compiler, truth } from "../ml/compiler.js";
import { draw, inEveryWay } from "../ml/evaluation.js";
import { type Matcher, matcherOf } from "../ml/patterns.js";
import type { Program } from "../ml/program.js";
import { refusal, type Trait } from "../ml/scope.js";
import { type Expression, infixOf, mlFault, operandsOf, postfix } from "../ml/syntax.js";
import { timeIn, unstamped } from "../ml/time.js";
import { equal, isList, itemsOf, mistyped, UNIT, type Value } from "../ml/values.js";
import type { Variable } from "./declarations.js";
import { arcIn, delayIn } from "./delays.js";
import type { Inscription } from "./file.js";
import type { PlaceTokens } from "./place-tokens.js";
import { CpnVariables, type Slot, type Written } from "./variables.js";

/** A transition's ML. Ports count its places from 0. */
export interface TransitionText {
  readonly ports: readonly PlaceTokens[];
  /** For each port, whether its tokens have time stamps. */
  readonly areTimed: readonly boolean[];
  readonly arcs: readonly {
    readonly port: number;
    readonly kind: DrawnArc["kind"];
    readonly inscription?: Inscription;
  }[];
  readonly guard?: Inscription;
  readonly code?: Inscription;
  readonly delay?: Inscription;
  /** The number of its page's instance. */
  readonly instance: number;
  /** Whether all bindings are equally likely, however many equal tokens there are. */
  readonly isFair: boolean;
  /** For errors, given the name of one of the transitions that share this text. */
  describe(transition: string): string;
}

export interface CpnPlan extends Plan<CpnVariables> {
  readonly traits: ReadonlySet<Trait>;
}

type SearchStep = Step<CpnVariables>;

const UNTIMED = 'It has a delay, but its place has no time stamps. Add "timed" to the colour set, or remove the delay.';
const NEVER_THERE = -1;
/** CPN Tools stops at 100. */
const MAX_FREE_VALUES = 10_000;

/** A part of a guard or of an input arc that is not yet in the plan. */
interface Demand {
  readonly origin: Written;
  readonly uses: ReadonlySet<Slot>;
  /** Once all its variables have values. */
  readonly step: SearchStep;
  /** A step that gives some of them values, if it can be one now. */
  binder?(): SearchStep | undefined;
}

function addendsOf(sum: Expression): Expression[] {
  return postfix(sum, (part) => operandsOf(part, "++") && infixOf(part)).flatMap((part) =>
    "left" in part ? [] : part,
  );
}

function lengthIn(delay: Value): number {
  return Number.isFinite(timeIn(delay)) ? timeIn(delay) : mistyped("a finite delay", delay);
}

function conjunctsOf(guard: Expression): Expression[] {
  return guard.kind === "list" || guard.kind === "andalso" ? guard.items.flatMap(conjunctsOf) : [guard];
}

export class Planner {
  /** What is being compiled, for errors. */
  origin: Written = { what: "", line: 0 };
  private readonly program: Program;
  private readonly compiler: Compiler;
  private readonly slots = new Map<string, Slot>();
  private bound = new Set<Slot>();
  private used = new Set<Slot>();

  constructor(program: Program) {
    this.program = program;
    this.compiler = new Compiler(program.scope, (name, variable) => this.slotOf(name, variable as Variable).index);
  }

  plan(
    { ports, areTimed, arcs, guard, code, delay, instance, isFair, describe }: TransitionText,
    line: number,
  ): CpnPlan {
    const demands: Demand[] = [];
    const outputs: Arc<CpnVariables, Value>[] = [];
    const portsOf = (wanted: DrawnArc["kind"]): number[] =>
      arcs.filter(({ kind }) => kind === wanted).map(({ port }) => port);
    const resets = portsOf("reset");
    const leads = new Map<number, Rational>();
    for (const { port, kind, inscription } of arcs) {
      if (kind === "inhibitor" || kind === "reset") continue;
      this.origin = { what: "an arc", line: inscription?.line ?? line };
      // A place of units needs no inscription.
      const blank = ports[port].set.text(UNIT) ? "()" : "";
      const { tokens: whole, delay: later } = arcIn(inscription ?? { text: blank, line }, blank, this.program);
      if (later && !areTimed[port]) throw mlFault(UNTIMED);
      const isMultiset = ports[port].isMultiset(whole, this.program.scope);
      if (kind !== "input") {
        const arc = this.output(whole, port, ports[port], isMultiset, resets.includes(port));
        outputs.push(areTimed[port] ? this.stamping(arc, ports[port], later) : arc);
      }
      if (kind === "output") continue;
      const lead = later ? this.leadOf(later) : ZERO;
      if (compare(leads.get(port) ?? lead, lead) !== 0 || (later && resets.includes(port)))
        throw refusal("Taking some of a place's tokens early, and others not,", "something", "Use one delay for all");
      leads.set(port, lead);
      const hasVariables = this.compiled(whole)[1].size > 0;
      for (const term of hasVariables ? addendsOf(whole) : [whole])
        demands.push(this.intake(term, port, ports[port], isMultiset));
    }
    if (guard) {
      this.origin = { what: "the guard", line: guard.line };
      for (const test of conjunctsOf(this.program.expression(guard.text, guard.line)))
        demands.push(this.condition(test));
    }
    const segment = code && this.codeSegment(code);
    const delaying = delay && this.delaying(delay);
    const early = new Map([...leads].filter(([, lead]) => lead.numerator > 0n));
    const { traits } = this.compiler;
    if (early.size > 0) traits.add("draws");
    if (delaying && arcs.some(({ port, kind }) => areTimed[port] && kind !== "input")) traits.add("delays");
    const results = segment?.results ?? [];
    const clash = results.find((slot) => demands.some(({ uses }) => uses.has(slot)));
    if (clash)
      throw mlFault(
        `${quoted(clash.name)} is an output of the code, but an input arc or the guard uses it. Rename one.`,
      );
    const variables = [...this.slots.values()].filter((slot) => !results.includes(slot));
    const steps = this.ordered(demands, variables, line);
    variables.sort((a, b) => (a.name < b.name ? -1 : 1));
    steps.push({ kind: "enable", isFair });
    if (traits.has("draws")) steps.push({ kind: "repeat", repeat: inEveryWay });
    if (segment?.action) steps.push(segment.action);
    if (delaying) steps.push(delaying);
    steps.push({
      kind: "give",
      arcs: outputs,
      resets,
      draw: early.size > 0 ? (weights) => draw(2, weights) : undefined,
    });
    return {
      inhibitors: portsOf("inhibitor"),
      needs: steps.flatMap((step) => (step.kind === "match" ? step.ports : [])),
      steps,
      leads: early.size > 0 ? early : undefined,
      traits,
      createScope: (multisets) => new CpnVariables(variables, results, instance, describe, multisets),
    };
  }

  private slotOf(name: string, variable: Variable): Slot {
    const slot = this.slots.get(name) ?? { name, index: this.compiler.newOuterSlot(), variable };
    this.slots.set(name, slot);
    this.used.add(slot);
    return slot;
  }

  private compiled(expression: Expression): [Code, Set<Slot>] {
    this.used = new Set();
    return [this.compiler.code(expression), this.used];
  }

  /** A reset comes last in CPN Tools, so it also removes what is given. */
  private output(
    expression: Expression,
    port: number,
    place: PlaceTokens,
    isMultiset: boolean,
    isReset: boolean,
  ): Arc<CpnVariables, Value> {
    const { origin } = this;
    const [code] = this.compiled(expression);
    return {
      port,
      tokens(scope) {
        const tokens = place.itemsIn(code(scope.enter(origin)), isMultiset);
        return isReset ? [] : tokens;
      },
      colourOf: (value, multisets) => place.colourOf(value, multisets),
    };
  }

  /** The same arc to a timed place. A stamp in the past is ready at once. */
  private stamping(
    { port, tokens }: Arc<CpnVariables, Value>,
    place: PlaceTokens,
    delay?: Expression,
  ): Arc<CpnVariables, Value> {
    const { origin } = this;
    const [code] = delay ? this.compiled(delay) : [];
    if (code) this.compiler.traits.add("delays");
    return {
      port,
      tokens(scope) {
        const given = tokens(scope);
        scope.arcDelay = scope.delay + (code && given.length > 0 ? lengthIn(code(scope.enter(origin))) : 0);
        return given;
      },
      colourOf(item, multisets, { arcDelay }) {
        const [value, wait] = unstamped(item);
        return multisets.stamped(place.colourOf(value, multisets), arcDelay + wait);
      },
    };
  }

  private delaying(delay: Inscription): SearchStep {
    const origin = { what: "the delay", line: delay.line };
    this.origin = origin;
    const [code] = this.compiled(delayIn(delay, this.program));
    const holds = (scope: CpnVariables): boolean => {
      scope.delay = lengthIn(code(scope.enter(origin)));
      return true;
    };
    return { kind: "test", assigns: true, holds };
  }

  /** How early an input arc may take its tokens. */
  private leadOf(delay: Expression): Rational {
    const [code, uses] = this.compiled(delay);
    const lead = uses.size === 0 ? readRational(timeIn(code([null]))) : null;
    if (lead && lead.numerator >= 0n) return lead;
    throw refusal("A delay on an input arc that varies, or is negative,", "something", "Give a constant");
  }

  /** A single token that has variables counts as bound, whichever arc gives the variables their values. */
  private intake(term: Expression, port: number, place: PlaceTokens, isMultiset: boolean): Demand {
    const { origin } = this;
    const [whole, uses] = this.compiled(term);
    const single: Expression = { kind: "constant", value: 1 };
    const [times, token] =
      operandsOf(term, "`") ??
      (!isMultiset ? [single, term] : term.kind === "list" && term.items.length === 1 ? [single, term.items[0]] : []);
    const binder = (): SearchStep | undefined => {
      const [code, needs] = this.compiled(times);
      const count = needs.size === 0 ? Number(integer(code([null]))) : 0;
      const matches = count > 0 && this.binding(token);
      if (!matches) return undefined;
      return {
        kind: "match",
        ports: [port],
        count,
        matches: (scope, _, colour) => matches(place.valueFor(colour, scope.multisets), scope.enter(origin)),
      };
    };
    const arc: Arc<CpnVariables, Value> = {
      port,
      binds: token !== undefined && this.compiled(token)[1].size > 0,
      tokens: (scope) => place.itemsIn(whole(scope.enter(origin)), isMultiset),
      colourOf(value, multisets) {
        const text = place.textOf(value);
        // A value outside a restricted set is merely never there.
        if (text === undefined && place.set.isRestricted) return NEVER_THERE;
        return place.colourOf(value, multisets, text);
      },
    };
    return { origin, uses, step: { kind: "take", arcs: [arc] }, binder: token && binder };
  }

  private condition(test: Expression): Demand {
    const { origin } = this;
    const [code, uses] = this.compiled(test);
    const holds = (scope: CpnVariables): boolean => {
      const verdict = code(scope.enter(origin));
      return isList(verdict) ? itemsOf(verdict).every(truth) : truth(verdict);
    };
    const sides = operandsOf(test, "=");
    const assigning = (pattern: Expression, source: Expression): SearchStep | undefined => {
      const [value, needs] = this.compiled(source);
      const matches = this.areBound(needs) && this.binding(pattern);
      if (!matches) return undefined;
      return { kind: "test", assigns: true, holds: (scope) => matches(value(scope.enter(origin)), scope.frame) };
    };
    return {
      origin,
      uses,
      step: { kind: "test", holds },
      binder: sides && (() => assigning(sides[0], sides[1]) ?? assigning(sides[1], sides[0])),
    };
  }

  private areBound(slots: ReadonlySet<Slot>): boolean {
    return [...slots].every((slot) => this.bound.has(slot));
  }

  /** Takes an expression as a pattern, and counts its variables as bound. Undefined if some part of it can't be evaluated yet. */
  private binding(pattern: Expression): Matcher | undefined {
    const before = new Set(this.bound);
    let isUsable = true;
    const evaluated = (part: Expression): Matcher => {
      const [code, uses] = this.compiled(part);
      isUsable &&= this.areBound(uses);
      return (value, frame) => equal(value, code(frame));
    };
    const bind = (name: string): Matcher => {
      const slot = this.slots.get(name);
      if (!slot || this.bound.has(slot)) return evaluated({ kind: "name", name, line: this.origin.line });
      this.bound.add(slot);
      const set = slot.variable.setOf();
      return (value, frame) => {
        frame[slot.index] = set.widen ? set.widen(value) : value;
        return !set.isRestricted || set.text(value) !== undefined;
      };
    };
    const matches = matcherOf(pattern, {
      constructorOf: (name) => this.program.scope.find(name, true),
      bind,
      other: evaluated,
    });
    if (!isUsable) this.bound = before;
    return isUsable ? matches : undefined;
  }

  /** Tests come as early as they can. A variable gets its values from tokens, or else from the guard, or else from its colour set. */
  private ordered(demands: Demand[], variables: readonly Slot[], line: number): SearchStep[] {
    const steps: SearchStep[] = [];
    let waiting = demands;
    for (;;) {
      steps.push(...waiting.filter(({ uses }) => this.areBound(uses)).map(({ step }) => step));
      waiting = waiting.filter(({ uses }) => !this.areBound(uses));
      const unbound = variables.filter((slot) => !this.bound.has(slot));
      if (unbound.length === 0) return steps;
      const chosen = waiting.find(({ origin, binder }) => {
        this.origin = origin;
        const binding = binder?.();
        return binding && steps.push(binding);
      });
      waiting = waiting.filter((demand) => demand !== chosen);
      if (chosen) continue;
      const sizeOf = ({ variable }: Slot): number => Math.min(variable.setOf().size(), Number.MAX_VALUE);
      this.origin = { what: "a variable", line };
      const [smallest] = unbound.toSorted((a, b) => sizeOf(a) - sizeOf(b));
      this.origin = { what: `the variable ${quoted(smallest.name)}, which no token or guard binds`, line };
      const values = valuesOf(smallest.variable.setOf(), MAX_FREE_VALUES);
      const assign = ({ frame }: CpnVariables, value: unknown): void => {
        frame[smallest.index] = value as Value;
      };
      steps.push({ kind: "try", ports: [], isFixed: true, values: () => values, assign });
      this.bound.add(smallest);
    }
  }

  /** "input (a, b); output (c); action …", of which only the action is needed. */
  private codeSegment({ text, line }: Inscription): { results: Slot[]; action?: SearchStep } {
    const origin = { what: "the code", line };
    this.origin = origin;
    const parser = this.program.parser(text, line);
    const [, output] = ["input", "output"].map((keyword) => {
      const pattern = parser.accept(keyword) ? (parser.isAt(";") ? undefined : parser.atom()) : undefined;
      parser.accept(";");
      return { pattern, slots: pattern ? [...this.compiled(pattern)[1]] : [] };
    });
    if (parser.atEnd && output.slots.length === 0) return { results: [] };
    parser.expect("action");
    const [code] = this.compiled(parser.expression());
    parser.accept(";");
    parser.expect("");
    const matches = output.pattern && output.slots.length > 0 ? this.binding(output.pattern) : (): boolean => true;
    if (!matches) throw mlFault("Its output must be variables. Correct it.");
    const holds = (scope: CpnVariables): boolean => {
      const result = code(scope.enter(origin));
      return matches(result, scope.frame) || mistyped("a value of its output variables' colour sets", result);
    };
    return { results: output.slots, action: { kind: "test", assigns: true, holds } };
  }
}
