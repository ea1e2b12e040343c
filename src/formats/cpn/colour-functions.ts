/** The functions that come with a colour set, such as `PH.all`. */

import { combinations, tallied } from "../../text/collections.js";
import { quoted } from "../../text/safe.js";
import { type ColourSet, recordMaker, valuesOf } from "../colour-sets.js";
import { integer } from "../ml/arithmetic.js";
import { drawing } from "../ml/draws.js";
import { draw, spend } from "../ml/evaluation.js";
import { globalValue, type Meaning, type Names, once, typeKey } from "../ml/scope.js";
import { functionShape, listShape, PLAIN_SHAPE, type Shape } from "../ml/shapes.js";
import { mlFault, tupleLabels } from "../ml/syntax.js";
import { type Closure, fieldOf, itemsOf, listOf, raise, sketch, Tagged, UNIT, type Value } from "../ml/values.js";

/** The labels of a record, the number of a product's parts, or the kinds of a union. */
export interface Members {
  readonly labels?: readonly string[];
  readonly parts?: number;
  readonly kinds?: readonly string[];
}

export function textIn(set: ColourSet, value: Value, name: string): string {
  const text = set.text(value);
  if (text !== undefined) return text;
  throw mlFault(
    `${sketch(value, 80)} is not in the colour set ${quoted(name)}. Correct the inscription, or widen the set.`,
  );
}

function multisetText(set: ColourSet, name: string, multiset: Value): string {
  const tokens = itemsOf(multiset).sort(set.order);
  const counts = tallied(tokens.map((value) => textIn(set, value, name)));
  return Array.from(counts, ([text, count]) => `${count}\`${text}`).join("++\n") || "empty";
}

function multiplied(multisets: Value, fields: readonly string[]): Value[][] {
  const factors = fields.map((field) => itemsOf(fieldOf(multisets, field)));
  spend(factors.reduce((product, { length }) => product * length, 1));
  return combinations(factors);
}

/** After "declare ms", a set's name stands for one of each of its values. */
export function wholeMultiset(setOf: () => ColourSet): Meaning {
  const value = once(() => listOf(valuesOf(setOf())));
  return { kind: "value", link: () => ({ value }), shape: () => listShape(setOf().shape) };
}

export function colourFunctions(name: string, setOf: () => ColourSet, members: Members): Names {
  const all = once(() => valuesOf(setOf()));
  const positions = once(() => new Map(all().map((value, index) => [setOf().text(value), index])));
  const colour = (index: number): Value => (index >= 0 && index < all().length ? all()[index] : raise("Subscript"));
  const giving = (lists: number) => (): Shape =>
    functionShape({}, lists > 0 ? listShape(setOf().shape) : setOf().shape);
  const names: Names = new Map([[typeKey(name), globalValue(UNIT, "value", () => setOf().shape)]]);
  const add = (member: string, value: Closure, shape = (): Shape => functionShape({}, PLAIN_SHAPE)): void =>
    void names.set(`${name}.${member}`, globalValue(value, "value", shape));
  add("all", () => listOf(all()), giving(1));
  add("size", () => all().length);
  add("ord", (value) => positions().get(textIn(setOf(), value, name)) as number);
  add("col", (index) => colour(Number(integer(index))), giving(0));
  add("legal", (value) => setOf().text(value) !== undefined);
  add("lt", (pair) => setOf().order(fieldOf(pair, "1"), fieldOf(pair, "2")) < 0);
  add("mkstr", (value) => textIn(setOf(), value, name));
  add("mkstr_ms", (multiset) => multisetText(setOf(), name, multiset));
  names.set(
    `${name}.ran`,
    drawing(() => colour(draw(all().length)), giving(0)),
  );
  const [fields, make] = [members.labels ?? tupleLabels(members.parts ?? 0), recordMaker(members.labels)];
  if (fields.length > 0) add("mult", (multisets) => listOf(multiplied(multisets, fields).map(make)), giving(1));
  for (const field of fields) {
    const setter: Closure = (record) => (value: Value) =>
      make(fields.map((other) => (other === field ? value : fieldOf(record, other))));
    add(`set_${field}`, setter, () => functionShape({}, giving(0)()));
  }
  for (const kind of members.kinds ?? []) add(`of_${kind}`, (value) => value instanceof Tagged && value.name === kind);
  // Older nets write all'PH for PH.all.
  for (const [key, global] of [...names].slice(1)) names.set(`${key.slice(name.length + 1)}'${name}`, global);
  return names;
}
