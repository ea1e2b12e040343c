/** The colour sets of CPN Tools. The sorts of PNML's symmetric nets are some of them. */

import { combinations } from "../text/collections.js";
import { LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { integer, order, real } from "./ml/arithmetic.js";
import { spend } from "./ml/evaluation.js";
import { once } from "./ml/scope.js";
import { listShape, PLAIN_SHAPE, recordShape, type Shape } from "./ml/shapes.js";
import {
  applied,
  type Cons,
  escaped,
  Fields,
  fieldOf,
  isList,
  itemsOf,
  Joined,
  type List,
  LONG_LIST,
  listOf,
  mistyped,
  Real,
  showNumber,
  showReal,
  Tagged,
  UNIT,
  type Value,
} from "./ml/values.js";

/** A set's values are listed only up to this many. */
const MAX_LISTED = 1_000_000;

export interface ColourSet {
  readonly shape: Shape;
  /** As CPN Tools writes the value; undefined if it is not in the set. */
  text(value: Value): string | undefined;
  /** Infinity for one that can't be listed. */
  size(): number;
  /** In ascending order. */
  values(): Value[];
  /** Negative if `a` comes first. */
  order(a: Value, b: Value): number;
  /** For an enumeration or a range: the next value or the one before, where the first follows the last. */
  readonly neighbour?: (value: Value, step: 1 | -1) => Value;
  /** Whether some values of its type are not in it. */
  readonly isRestricted?: boolean;
  /** Gives the integers that are of unlimited size their own form. Left out if it has none. */
  readonly widen?: (value: Value) => Value;
}

export function valuesOf(set: ColourSet, most: number = MAX_LISTED): Value[] {
  if (set.size() <= most) return set.values();
  throw new LimitError(
    "colour-set-too-large",
    `It needs every value of a colour set that has more than ${grouped(most)}. Give the set a smaller range.`,
  );
}

const ENDLESS_SET = {
  size: (): number => Number.POSITIVE_INFINITY,
  values: (): Value[] => [],
  shape: PLAIN_SHAPE,
  order,
};

/** Units, booleans and enumerations. */
export function namedValues(names: readonly string[], values: Value[]): ColourSet {
  const indices = new Map<Value, number>(
    values.map((value, index) => [value instanceof Tagged ? value.name : value, index]),
  );
  const indexOf = (value: Value): number => {
    if (values[0] instanceof Tagged) return value instanceof Tagged ? (indices.get(value.name) ?? -1) : -1;
    return indices.get(Array.isArray(value) && value.length === 0 ? UNIT : value) ?? -1;
  };
  return {
    shape: PLAIN_SHAPE,
    text: (value) => names[indexOf(value)],
    size: () => values.length,
    values: () => values,
    order: (a, b) => indexOf(a) - indexOf(b),
    neighbour: (value, step) => values[(indexOf(value) + step + values.length) % values.length],
  };
}

export function integers(isHuge: boolean, range?: readonly Value[]): ColourSet {
  const [low, high] = range?.map(integer) ?? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  const size = Math.max(0, range ? Number(BigInt(high) - BigInt(low)) + 1 : Number.POSITIVE_INFINITY);
  return {
    ...ENDLESS_SET,
    text: (value) =>
      (typeof value === "number" || (isHuge && typeof value === "bigint")) && value >= low && value <= high
        ? showNumber(value)
        : undefined,
    size: () => size,
    values: () =>
      Array.from({ length: size }, (_, index) => (isHuge ? BigInt(low) + BigInt(index) : Number(low) + index)),
    neighbour: (value, step) => Number(low) + ((Number(value) - Number(low) + step + size) % size),
    isRestricted: range !== undefined,
    widen: isHuge ? (value) => BigInt(value as number) : undefined,
  };
}

export function reals(range?: readonly Value[]): ColourSet {
  const [low, high] = range?.map(real) ?? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  const text = (value: Value): string | undefined =>
    value instanceof Real && value.number >= low && value.number <= high ? showReal(value.number) : undefined;
  return { ...ENDLESS_SET, text, isRestricted: range !== undefined };
}

function fitsLength(length: number, lengths?: readonly Value[]): boolean {
  return !lengths || (length >= integer(lengths[0]) && length <= integer(lengths[1]));
}

/** The lists of some lengths, for the sets of lists and of strings. */
function sequences(
  count: () => number,
  items: () => Value[],
  lengths?: readonly Value[],
): { size(): number; all(): Value[][] } {
  const [shortest, longest] = lengths?.map((length) => Number(integer(length))) ?? [0, Number.POSITIVE_INFINITY];
  const each = (): number[] => Array.from({ length: longest - shortest + 1 }, (_, index) => shortest + index);
  return {
    size: () =>
      longest > 1000 ? Number.POSITIVE_INFINITY : each().reduce((sum, length) => sum + count() ** length, 0),
    all: () => each().flatMap((length) => combinations(new Array(length).fill(items()))),
  };
}

export function strings(letters?: readonly Value[], lengths?: readonly Value[]): ColourSet {
  const [first, last] = letters?.map((letter) =>
    typeof letter === "string" ? letter.charCodeAt(0) : mistyped("a string", letter),
  ) ?? [0, 0xffff];
  const alphabet = (): string[] =>
    Array.from({ length: last - first + 1 }, (_, index) => String.fromCharCode(first + index));
  const { size, all } = sequences(() => last - first + 1, alphabet, lengths);
  const fits = (value: string): boolean =>
    fitsLength(value.length, lengths) &&
    value.split("").every((letter) => letter.charCodeAt(0) >= first && letter.charCodeAt(0) <= last);
  return {
    ...ENDLESS_SET,
    text: (value) => (typeof value === "string" && (!letters || fits(value)) ? `"${escaped(value)}"` : undefined),
    size,
    values: () =>
      all()
        .map((parts) => parts.join(""))
        .sort(),
    isRestricted: letters !== undefined,
  };
}

function firstDifference(count: number, orderAt: (index: number) => number): number {
  for (let index = 0; index < count; index++) if (orderAt(index) !== 0) return orderAt(index);
  return 0;
}

/** The items of a list, with commas between them. */
interface ItemsText {
  readonly text: string;
  readonly length: number;
}

/** Longer texts are joined with +, which shares them, and shorter ones with join(), which makes one compact string. */
const LONGEST_COPIED = 256;

/** `written` has those of long lists, so that a list which extends one costs only its new items. */
function itemsText(list: List, item: ColourSet, written: WeakMap<Cons, ItemsText>): ItemsText | undefined {
  const writtenFor = (cell: Cons): ItemsText | undefined => cell.digest && written.get(cell);
  const parts: string[] = [];
  let [length, isShared] = [0, false];
  for (let rest = list; rest !== null; ) {
    const whole: ItemsText | undefined = writtenFor(rest);
    const known: ItemsText | undefined = whole ?? (rest instanceof Joined ? writtenFor(rest.front) : undefined);
    const text = known ? known.text : item.text(rest.head);
    if (text === undefined) return undefined;
    parts.push(text);
    length += known ? known.length : 1;
    isShared ||= text.length > LONGEST_COPIED;
    rest = whole ? null : known ? (rest as Joined).back : rest.tail;
  }
  spend(parts.length);
  const items = { text: isShared ? parts.reduce((joined, part) => `${joined},${part}`) : parts.join(), length };
  if (list && length >= LONG_LIST) written.set(list, items);
  return items;
}

export function lists(item: ColourSet, lengths?: readonly Value[]): ColourSet {
  const { size, all } = sequences(
    () => item.size(),
    () => item.values(),
    lengths,
  );
  const { widen } = item;
  const written = new WeakMap<Cons, ItemsText>();
  const set: ColourSet = {
    shape: listShape(item.shape),
    text(value) {
      if (!isList(value)) return undefined;
      const items = itemsText(value, item, written);
      return items && fitsLength(items.length, lengths) ? `[${items.text}]` : undefined;
    },
    size,
    values: () =>
      all()
        .map((items) => listOf(items))
        .sort(set.order),
    order(a, b) {
      const [left, right] = [itemsOf(a), itemsOf(b)];
      return (
        firstDifference(Math.min(left.length, right.length), (index) => item.order(left[index], right[index])) ||
        left.length - right.length
      );
    },
    isRestricted: lengths !== undefined || item.isRestricted,
    widen: widen && ((value) => listOf(itemsOf(value).map(widen))),
  };
  return set;
}

/** Makes a record from its fields in the order of `labels`, or without labels a tuple. */
export function recordMaker(labels?: readonly string[]): (values: readonly Value[]) => Value {
  if (!labels) return (values) => values;
  const sorted = labels.toSorted();
  return (values) =>
    new Fields(
      sorted,
      sorted.map((label) => values[labels.indexOf(label)]),
    );
}

/** Tuples, or with labels records. */
export function products(parts: readonly ColourSet[], labels?: readonly string[]): ColourSet {
  const make = recordMaker(labels);
  const sorted = labels?.toSorted();
  const positions = parts.map((_, index) => (labels && sorted ? sorted.indexOf(labels[index]) : index));
  const openings = parts.map(
    (_, index) => (index > 0 ? "," : labels ? "{" : "(") + (labels ? `${labels[index]}=` : ""),
  );
  const partOf = (value: Value, index: number): Value =>
    labels ? fieldOf(value, labels[index]) : (value as Value[])[index];
  const valuesIn = (value: Value): readonly Value[] | undefined => {
    if (!sorted) return Array.isArray(value) ? value : undefined;
    return value instanceof Fields && sorted.every((label, index) => value.labels[index] === label)
      ? value.values
      : undefined;
  };
  return {
    shape: recordShape(
      parts.map(({ shape }) => shape),
      labels,
    ),
    text(value) {
      const values = valuesIn(value);
      if (values?.length !== parts.length) return undefined;
      spend(parts.length);
      let joined = "";
      for (let index = 0; index < parts.length; index++) {
        const text = parts[index].text(values[positions[index]]);
        if (text === undefined) return undefined;
        joined += openings[index] + text;
      }
      return joined + (labels ? "}" : ")");
    },
    size: () => parts.reduce((product, part) => product * part.size(), 1),
    values: () => combinations(parts.map((part) => part.values())).map(make),
    order: (a, b) => firstDifference(parts.length, (index) => parts[index].order(partOf(a, index), partOf(b, index))),
    isRestricted: parts.some(({ isRestricted }) => isRestricted),
    widen: parts.some(({ widen }) => widen)
      ? (value) => make(parts.map(({ widen }, index) => widen?.(partOf(value, index)) ?? partOf(value, index)))
      : undefined,
  };
}

/** An index set is a union of one kind. */
export function unions(kinds: ReadonlyMap<string, ColourSet | undefined>): ColourSet {
  const names = [...kinds.keys()];
  const sets = [...kinds.values()];
  const widened = ({ name, argument }: Tagged): Value =>
    new Tagged(name, kinds.get(name)?.widen?.(argument as Value) ?? argument);
  return {
    shape: PLAIN_SHAPE,
    text(value) {
      if (!(value instanceof Tagged) || !kinds.has(value.name)) return undefined;
      if (value.argument === undefined) return value.name;
      const inner = kinds.get(value.name)?.text(value.argument);
      return inner === undefined ? undefined : applied(value.name, inner);
    },
    size: () => sets.reduce((sum, set) => sum + (set?.size() ?? 1), 0),
    values: () =>
      [...kinds].flatMap(([name, set]) => set?.values().map((value) => new Tagged(name, value)) ?? new Tagged(name)),
    order(a, b) {
      const [left, right] = [a, b] as Tagged[];
      return (
        names.indexOf(left.name) - names.indexOf(right.name) ||
        (kinds.get(left.name)?.order(left.argument as Value, right.argument as Value) ?? 0)
      );
    },
    isRestricted: sets.some((set) => set?.isRestricted),
    widen: sets.some((set) => set?.widen) ? (value) => widened(value as Tagged) : undefined,
  };
}

/** `listed` is given if the subset was written as a list. */
export function subsets(whole: ColourSet, holds: (value: Value) => boolean, listed?: Value[]): ColourSet {
  const values = once(() => listed ?? whole.values().filter(holds));
  return {
    ...whole,
    neighbour: undefined,
    text(value) {
      const text = whole.text(value);
      return text !== undefined && holds(value) ? text : undefined;
    },
    size: () => (listed || whole.size() <= MAX_LISTED ? values().length : Number.POSITIVE_INFINITY),
    values,
    isRestricted: true,
  };
}
