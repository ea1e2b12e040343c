/** A transition of a place/transition net, from its arcs. */

import type { Colour } from "../../nets/colour.js";
import type { ArcExpression, TransitionDefinition, Variables } from "../../nets/definition.js";
import { groupedBy } from "../../text/collections.js";
import { LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { lineOf, type XmlElement } from "../../text/xml.js";
import { without } from "../collections.js";
import type { Formula } from "./formula.js";

/** Tokens are listed one by one, so their number bounds the memory. */
export const MAX_TOKENS = 1_000_000;

/** Counts the tokens in all of a net's markings and constant arcs. */
export class TokenBudget {
  private spent = 0;

  spend(count: number, element: XmlElement): number {
    this.spent += count;
    if (this.spent <= MAX_TOKENS) return count;
    const message = `The net has more than ${grouped(MAX_TOKENS)} tokens in its markings and arcs, which is the limit. Use fewer.`;
    throw new LimitError("net-too-large", message, { line: lineOf(element) });
  }
}

export interface PlainArc {
  readonly place: string;
  readonly kind: "input" | "output" | "test" | "inhibitor" | "reset";
  /** Or how many plain ones, by the marking before the firing. An inhibitor of none inhibits nothing. */
  readonly tokens: readonly Colour[] | Formula<number>;
  /** That of its place, which holds after the firing. */
  readonly capacity?: number;
}

export const plainTokens = (count: number): Colour[] => new Array(count).fill(null);

/** The fewest tokens that, with those taken, satisfy each test. */
function spareTokens(tests: readonly (readonly Colour[])[], taken: readonly Colour[]): Colour[] {
  return tests.reduce<Colour[]>((spare, test) => spare.concat(without(test, taken.concat(spare))), []);
}

/** Gives a transition the variables that a formula needs. */
function counting(transition: TransitionDefinition, places: Iterable<string>): TransitionDefinition {
  const added = Array.from(places, (place) => [place, place]);
  return added.length > 0
    ? { ...transition, count: { ...transition.count, ...Object.fromEntries(added) } }
    : transition;
}

/** Only a function may give 0. */
export function withAmount(
  transition: TransitionDefinition,
  key: "rate" | "weight",
  { places, at }: Formula<string>,
): TransitionDefinition {
  const amount = places.length > 0 || at({}) === "0" ? at : at({});
  return key === "weight" && amount === "1" ? transition : counting({ ...transition, [key]: amount }, places);
}

export function plainTransition(arcs: readonly PlainArc[], guard?: Formula<boolean>): TransitionDefinition {
  const take: Record<string, ArcExpression> = {};
  const give: Record<string, ArcExpression> = {};
  const inhibit: string[] = [];
  const tests = guard ? [guard] : [];
  const counted = arcs.flatMap(({ tokens }) => ("places" in tokens ? tokens.places : []));
  for (const [place, own] of groupedBy(arcs, ({ place }) => place)) {
    const on = (kind: PlainArc["kind"], counts: Variables): (readonly Colour[])[] =>
      own.flatMap((arc) =>
        arc.kind !== kind ? [] : ["places" in arc.tokens ? plainTokens(arc.tokens.at(counts)) : arc.tokens],
      );
    const resets = own.some(({ kind }) => kind === "reset");
    const moves = (counts: Variables): Colour[][] => {
      const [inputs, outputs] = [on("input", counts).flat(), on("output", counts).flat()];
      // A test arc asks for tokens that an input arc may take too.
      const spare = spareTokens(on("test", counts), inputs);
      const taken = inputs.concat(spare);
      return resets ? [plainTokens(Math.max(counts[place], taken.length)), outputs] : [taken, outputs.concat(spare)];
    };
    const varies = resets || own.some(({ kind, tokens }) => kind !== "inhibitor" && "places" in tokens);
    for (const [side, moved] of [take, give].entries()) {
      if (varies) moved[place] = (counts) => moves(counts)[side];
      else if (moves({})[side].length > 0) moved[place] = moves({})[side];
    }
    if (resets) counted.push(place);
    for (const { kind, tokens } of own) {
      if (kind !== "inhibitor") continue;
      const limit = "places" in tokens ? tokens.at : () => tokens.length;
      if (!("places" in tokens) && tokens.length === 1) inhibit.push(place);
      else tests.push({ places: [place], at: (counts) => counts[place] < (limit(counts) || Infinity) });
    }
    const { capacity } = own[0];
    if (!capacity) continue;
    const fits = (counts: Variables): boolean => {
      const [taken, given] = moves(counts);
      return counts[place] - taken.length + given.length <= capacity;
    };
    tests.push({ places: [place], at: fits });
  }
  const passes = (counts: Variables): boolean => tests.every(({ at }) => at(counts));
  const transition = { take, give, inhibit, ...(tests.length > 0 && { guard: passes }) };
  return counting(transition, [...counted, ...tests.flatMap(({ places }) => places)]);
}
