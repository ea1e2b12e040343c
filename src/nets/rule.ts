/** What the engine knows of a transition, and the variables of one whose inscriptions are functions. */

import { type Amount, type Rational, ZERO } from "../math/rational.js";
import { multiplyWeights, type Weight } from "../math/weights.js";
import { call, fix } from "../text/advice.js";
import { InputError, LimitError, NetoddsError } from "../text/errors.js";
import { printable, quoted, shortened, shown } from "../text/safe.js";
import { type Colour, VARIABLES } from "./colour.js";
import type { Multisets } from "./multisets.js";
import type { Binding, FiringSink, Plan, Scope, Site } from "./plan.js";
import {
  passesUnchecked,
  refuseImpureFunction,
  type Spotcheck,
  sameData,
  type Tally,
  withoutChance,
} from "./purity.js";
import { formatColour } from "./token-text.js";

export type { Binding };

/** The values that chance can draw, at least one, with their weights. */
export interface Urn {
  readonly values: readonly Colour[];
  readonly weights: readonly Weight[];
  readonly total: Weight;
}

/** The inscriptions of a transition, apart from its places. Many transitions can share them. All functions must be pure. */
export interface Rule {
  readonly ports: number;
  readonly plan: Plan;
  /** Relative to the other rules'. 1 by default. */
  readonly weight?: Weight;
  /** Whether a variable takes a token, so that it can't fire while its places are all empty. False if that is not known. */
  readonly bindsTokens?: boolean;
  /** Whether its bindings have weights of their own. */
  readonly hasBindingWeights?: boolean;
  readonly draws?: boolean;
  /** `reward` is an index among the net's, and `name` its name. */
  readonly earnings?: readonly { readonly reward: number; readonly name: string }[];
  readonly priority?: number;
  readonly isPlayers?: boolean;
  /** Whether its bindings say whose they are. */
  readonly namesSeat?: boolean;
  /** A player's variables that are bound from hidden places. They are no part of a choice, so chance picks them. */
  readonly unseen?: readonly string[];
  /** Whether each binding has the rule's whole weight, and not a share of it. */
  readonly weighsEachBinding?: boolean;
  /** If it fires after an exponential wait: the rate that a weight of 1 stands for, which is the same for all rules. */
  readonly rateUnit?: Rational;
  /** Whether it may give tokens that are not ready. */
  readonly delays?: boolean;
  /** Whether the passing of time alone may change its bindings. */
  readonly readsClock?: boolean;
}

const MAX_VALUE_LENGTH = 60;

export function formatBinding(binding: Binding, areText = false): string {
  const format = (value: Colour): string =>
    printable(shortened(areText ? `${value}` : formatColour(value), MAX_VALUE_LENGTH));
  return Object.entries(binding)
    .map(([variable, value]) => `${variable} = ${format(value)}`)
    .join(", ");
}

/** What a user's function threw, or was refused for, as an error that says where. A limit passes as it is. */
export function functionFailure(subject: string, thrown: unknown): NetoddsError {
  if (thrown instanceof LimitError) return thrown;
  if (thrown instanceof NetoddsError)
    return Object.assign(new InputError(thrown.code, `${subject}. ${thrown.message}`), { cause: thrown });
  const text = printable(thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : shown(thrown));
  const error = new InputError("function-failed", `${subject}. ${text.replace(/\.?$/, ".")} Correct that function.`);
  return Object.assign(error, { cause: thrown });
}

/** `cause` is a sentence about the net. */
export function simulationNeeded(cause: string, line?: number): LimitError {
  return new LimitError(
    "needs-simulation",
    {
      reason: `${cause} Such a net has no exact analysis.`,
      fixes: [fix`use ${call("simulateNet")}`],
    },
    { line },
  );
}

/** A function of a rule. It sees the first `depth` variables. `part` is a port or a name. */
export interface Inscription<Value> {
  readonly key: string;
  readonly part?: string | number;
  readonly depth: number;
  /** Among those of its rule. */
  readonly index: number;
  readonly compute: (binding: Binding) => unknown;
  /** Refuses a result that is no such value. */
  readonly check: (result: unknown) => Value;
}

/** The variables of a rule during a search, in the order in which they get their values. */
export class RuleScope implements Scope {
  readonly binding: Binding;
  /** Of the tokens that are being given. */
  delay: Rational = ZERO;
  /** For each variable that a token binds, that token's colour. */
  private readonly colours: number[] = [];
  private readonly names: readonly string[];
  /** The one at index i has the first i variables. They are used again and again, which is why functions must be pure. */
  private readonly bindings: Record<string, Colour>[];
  /** For each drawn variable its urn, and the chance of the draws before it, as a weight in a total. */
  private readonly urns: Urn[] = [];
  private readonly weights: Weight[];
  private readonly totals: Weight[];
  private readonly earnings: readonly Inscription<Amount>[];
  private readonly amounts: Amount[] = [];
  private readonly multisets: Multisets;
  private readonly spotcheck?: Spotcheck;
  /** By inscription. */
  private readonly tallies: (Tally | undefined)[] = [];
  private latest?: Inscription<unknown>;

  constructor(
    names: readonly string[],
    bound: number,
    earnings: readonly Inscription<Amount>[],
    multisets: Multisets,
    spotcheck?: Spotcheck,
  ) {
    this.names = names;
    this.earnings = earnings;
    this.multisets = multisets;
    this.spotcheck = spotcheck;
    this.bindings = Array.from({ length: names.length + 1 }, (_, count) =>
      Object.setPrototypeOf(Object.fromEntries(names.slice(0, count).map((name) => [name, null])), VARIABLES),
    );
    this.binding = this.bindings[bound];
    this.weights = this.bindings.map(() => 1);
    this.totals = this.bindings.map(() => 1);
  }

  run(search: () => void, site: Site): void {
    try {
      withoutChance(search);
    } catch (thrown) {
      const { key = "", part, depth = 0 } = this.latest ?? {};
      const path = part === undefined ? key : `${key}.${typeof part === "number" ? site.place(part) : part}`;
      const binding = formatBinding(this.bindings[depth]);
      const subject = `The transition ${quoted(site.transition())} fails in ${printable(path)}`;
      throw functionFailure(`${subject}${binding && `, with ${binding}`}`, thrown);
    }
  }

  bind(depth: number, token: Colour, colour: number): true {
    this.colours[depth] = colour;
    this.assign(depth, token);
    return true;
  }

  assign(depth: number, value: Colour): void {
    const { bindings } = this;
    const name = this.names[depth];
    for (let count = depth + 1; count < bindings.length; count++) bindings[count][name] = value;
  }

  openUrn(draw: Inscription<Urn>): readonly Colour[] {
    const urn = this.evaluate(draw);
    this.urns[draw.depth] = urn;
    this.totals[draw.depth + 1] = multiplyWeights(this.totals[draw.depth], urn.total);
    return urn.values;
  }

  weightsAt(depth: number): readonly Weight[] {
    return this.urns[depth].weights;
  }

  draw(depth: number, index: number): void {
    const { values, weights } = this.urns[depth];
    this.weights[depth + 1] = multiplyWeights(this.weights[depth], weights[index]);
    this.assign(depth, values[index]);
  }

  fire(contents: readonly number[], sink: FiringSink): void {
    const { earnings, amounts } = this;
    const all = this.names.length;
    for (let index = 0; index < earnings.length; index++) amounts[index] = this.evaluate(earnings[index]);
    sink.firing(this.bindings[all], contents, amounts, this.weights[all], this.totals[all]);
  }

  evaluate<Value>(inscription: Inscription<Value>): Value {
    const { compute, check, depth, index } = inscription;
    this.latest = inscription;
    const value = check(compute(this.bindings[depth]));
    const tally = this.tallies[index];
    if (!tally || !passesUnchecked(tally)) this.checkPurity(inscription, value);
    return value;
  }

  private checkPurity<Value>(inscription: Inscription<Value>, value: Value): void {
    const { compute, check, depth, index } = inscription;
    if (!this.spotcheck) return;
    this.tallies[index] ??= this.spotcheck.tallyOf(inscription);
    const repeats = this.spotcheck.repeatsAfter(this.tallies[index]);
    if (repeats > 0) this.checkTokens(depth);
    for (let repeat = 0; repeat < repeats; repeat++)
      if (!sameData(value, check(compute(this.bindings[depth])))) refuseImpureFunction();
  }

  private checkTokens(depth: number): void {
    for (let index = 0; index < depth; index++) {
      const [name, colour] = [this.names[index], this.colours[index]];
      if (colour === undefined || this.multisets.isIntact(colour, this.bindings[depth][name])) continue;
      const fix = "Work on a copy: toSorted() for sort(), or [...list, item] for push().";
      throw new InputError(
        "impure-function",
        `It changes the token in ${quoted(name)}, which other markings share. ${fix}`,
      );
    }
  }
}
