/** What each notation for nets compiles a transition to, for the search of its bindings. */

import type { Random } from "../math/random.js";
import type { Amount, Rational } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import type { Colour } from "./colour.js";
import type { Multisets } from "./multisets.js";
import type { Draw } from "./ports.js";
import type { Spotcheck } from "./purity.js";

/** The values of a transition's variables. */
export type Binding = Readonly<Record<string, Colour>>;

/** Takes the bindings of a rule one by one. What it is given is valid only during the call. */
export interface FiringSink {
  /** Its share of the rule's firings is in proportion to `weight` times the `ways` to pick the tokens that it binds. */
  binding(variables: Binding, weight: Rational, ways: Weight, seat?: string): void;
  /** One result of the latest binding's draws, with the chance `weight` in `total`. `amounts` follow the earnings. */
  firing(
    variables: Binding,
    contents: readonly number[],
    amounts: readonly Amount[],
    weight: Weight,
    total: Weight,
  ): void;
}

/** A run in which inscriptions draw once, at random, and may read the clock. */
export interface Moment {
  readonly random: Random;
  readonly time: number;
  /** The firings so far. */
  readonly steps: number;
}

/** Where a search is made, with the names for an error. */
export interface Site {
  readonly moment?: Moment;
  transition(): string;
  place(port: number): string;
}

/** Where a plan's steps keep the variables during a search. */
export interface Scope {
  /** Without the drawn variables. */
  readonly binding: Binding;
  /** Runs a search under the notation's conditions, and words what goes wrong in it. */
  run(search: () => void, site: Site): void;
  /** Gives the sink the firing that the steps have come to. */
  fire(contents: readonly number[], sink: FiringSink): void;
  /** The values of all variables, in the notation's own form. */
  values?(): unknown;
  /** Where tests also give values to variables: a function that brings back those of this moment. */
  snapshot?(): () => void;
  /** For an exception that counts only if no later step rules the binding out: a function that throws it then. */
  postpone?(thrown: unknown): (() => never) | undefined;
}

/** `port` counts the transition's places from 0. */
export interface Arc<Own, Token = unknown> {
  readonly port: number;
  /** Whether the tokens that it takes count as bound, as those of a match do. */
  readonly binds?: boolean;
  tokens(scope: Own): readonly Token[];
  colourOf(token: Token, multisets: Multisets, scope: Own): number;
}

/** Each step goes on to the next once for every way in which it succeeds. */
export type Step<Own> =
  /** Takes `count` tokens from each port, for each colour in the first that matches. */
  | {
      readonly kind: "match";
      readonly ports: readonly number[];
      readonly count: number;
      matches(scope: Own, token: Colour, colour: number): boolean;
    }
  /** Gives a variable each of some values, and takes that token from each port. */
  | {
      readonly kind: "try";
      readonly ports: readonly number[];
      /** Whether they are always the same. */
      readonly isFixed?: boolean;
      values(scope: Own): readonly unknown[];
      /** For a draw: those of the values that it has just given. */
      weights?(scope: Own): readonly Weight[];
      assign(scope: Own, value: unknown, index: number): void;
    }
  | { readonly kind: "count"; readonly port: number; assign(scope: Own, tokens: number): void }
  /** No exception is postponed in, or past, one that `assigns`. */
  | { readonly kind: "test"; readonly assigns?: boolean; holds(scope: Own): boolean }
  | { readonly kind: "take"; readonly arcs: readonly Arc<Own>[] }
  /** The binding is complete. A weight of 0 rules it out. If `isFair`, equal tokens make it no likelier. */
  | {
      readonly kind: "enable";
      readonly isFair?: boolean;
      /** The weight is multiplied by the times that the binding could fire at once, up to this. */
      readonly servers?: number;
      weight?(scope: Own): Rational;
      seat?(scope: Own): string;
    }
  /** Runs the later steps several times, for inscriptions that draw as they are evaluated. */
  | { readonly kind: "repeat"; repeat(rest: () => void): void }
  | {
      readonly kind: "give";
      readonly arcs: readonly Arc<Own>[];
      readonly resets?: readonly number[];
      readonly draw?: Draw;
    };

/** All its functions must be pure. Their order is that of the bindings, which seeds and links rely on. */
export interface Plan<Own extends Scope = Scope> {
  /** The ports that must be empty, and some that must not. */
  readonly inhibitors: readonly number[];
  readonly needs?: readonly number[];
  /** For some ports, how long before it is ready a token may be taken. Its "give" then needs a `draw`. */
  readonly leads?: ReadonlyMap<number, Rational>;
  /** They end with "give". */
  readonly steps: readonly Step<Own>[];
  createScope(multisets: Multisets, spotcheck?: Spotcheck): Own;
}
