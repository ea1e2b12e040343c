/** The values of Standard ML. An int is a number, an IntInf.int a bigint, a tuple an array, and the empty list null. */

import { InputError } from "../../text/errors.js";
import { printable, shortened } from "../../text/safe.js";
import { spend } from "./evaluation.js";

export type Value =
  number | bigint | string | boolean | Real | Char | List | readonly Value[] | Fields | Tagged | Closure;
export type List = Cons | null;
/** It may return TAIL_CALL, so it is only ever run through `call`. */
export type Closure = (argument: Value) => Value;

export class Real {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

export class Char {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** From this length on, the lists in tokens share their cells and their texts. */
export const LONG_LIST = 64;

/** A polynomial hash of a list, with what it takes to continue it. */
export interface Digest {
  readonly hash: number;
  readonly power: number;
  readonly length: number;
}

export class Cons {
  readonly head: Value;
  /** If it begins a long list in a token. */
  digest?: Digest = undefined;
  private readonly rest: List;

  constructor(head: Value, tail: List) {
    this.head = head;
    this.rest = tail;
  }

  get tail(): List {
    return this.rest;
  }
}

/** A long list with more at its end. Cells are made only for one who walks it, since a token would keep them for good. */
export class Joined extends Cons {
  private static latest?: { list: Joined; tail: List };
  readonly front: Cons;
  readonly back: Cons;

  constructor(front: Cons, back: Cons) {
    super(front.head, null);
    this.front = front;
    this.back = back;
  }

  override get tail(): List {
    if (Joined.latest?.list !== this)
      Joined.latest = { list: this, tail: listOf(itemsOf(this.front).slice(1), this.back) };
    return Joined.latest.tail;
  }
}

export function appended(left: Value, right: List): List {
  if (!(left instanceof Cons && left.digest)) return listOf(itemsOf(left), right);
  return right === null ? left : new Joined(left, right);
}

/** A record, with its labels in ascending order. */
export class Fields {
  readonly labels: readonly string[];
  readonly values: readonly Value[];

  constructor(labels: readonly string[], values: readonly Value[]) {
    this.labels = labels;
    this.values = values;
  }
}

/** What a constructor or an exception makes. */
export class Tagged {
  readonly name: string;
  readonly argument?: Value;
  /** What tells it from others that look the same: the declaration of an exception, or the making of a reference. */
  readonly origin?: object;

  constructor(name: string, argument?: Value, origin?: object) {
    this.origin = origin;
    this.name = name;
    this.argument = argument;
  }
}

/** An exception of ML on its way to a handler. It is no Error, whose stack trace would be slow. */
export class Raised {
  readonly exception: Tagged;

  constructor(exception: Tagged) {
    this.exception = exception;
  }
}

export const UNIT: readonly Value[] = [];

export function raise(name: string): never {
  throw new Raised(new Tagged(name));
}

/** Types are not checked beforehand, so a mismatch shows when a value is used. */
export function mistyped(expected: string, value: Value): never {
  throw new InputError("bad-inscription", `It has ${sketch(value, 60)} where ${expected} belongs. Correct the types.`);
}

export function isList(value: Value): value is List {
  return value === null || value instanceof Cons;
}

export function listOf(items: readonly Value[], tail: List = null): List {
  spend(items.length);
  let list = tail;
  for (let index = items.length - 1; index >= 0; index--) list = new Cons(items[index], list);
  return list;
}

export function itemsOf(list: Value): Value[] {
  if (!isList(list)) mistyped("a list", list);
  const items: Value[] = [];
  const backs: Cons[] = [];
  for (let rest: List | undefined = list; rest; rest = rest.tail ?? backs.pop()) {
    for (; rest instanceof Joined; rest = rest.front) backs.push(rest.back);
    items.push(rest.head);
  }
  spend(items.length);
  return items;
}

export function fieldOf(record: Value, label: string): Value {
  const field =
    record instanceof Fields
      ? record.values[record.labels.indexOf(label)]
      : Array.isArray(record)
        ? record[Number(label) - 1]
        : undefined;
  return field === undefined ? mistyped(`a record with the field ${label}`, record) : field;
}

export function ofPair(binary: (left: Value, right: Value) => Value): Closure {
  return (pair) => binary(fieldOf(pair, "1"), fieldOf(pair, "2"));
}

function allEqual(a: readonly Value[], b: readonly Value[]): boolean {
  spend(a.length);
  if (a.length !== b.length) mistyped(`a tuple of ${a.length}`, b);
  for (let index = 0; index < a.length; index++) if (!equal(a[index], b[index])) return false;
  return true;
}

export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== "object" && typeof a === typeof b && typeof a !== "function") return false;
  if (isInteger(a) && isInteger(b)) return BigInt(a) === BigInt(b);
  if (a instanceof Tagged && b instanceof Tagged)
    return (
      a.name === b.name && a.origin === b.origin && (a.argument === undefined || equal(a.argument, b.argument as Value))
    );
  if (Array.isArray(a) && Array.isArray(b)) return allEqual(a, b);
  if (a instanceof Fields && b instanceof Fields) return allEqual(a.values, b.values);
  if (a instanceof Real && b instanceof Real) return a.number === b.number;
  if (a instanceof Char && b instanceof Char) return a.text === b.text;
  if (!isList(a) || !isList(b)) return mistyped(`a value like ${sketch(a, 60)}`, b);
  let [left, right] = [a, b];
  for (; left !== right && left !== null && right !== null; left = left.tail, right = right.tail) {
    spend(1);
    if (left instanceof Joined && right instanceof Joined && left.front === right.front)
      return equal(left.back, right.back);
    if (!equal(left.head, right.head)) return false;
  }
  return left === right;
}

export function isInteger(value: Value): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** The characters that a string may have as a backslash and a letter, and those letters. */
export const ESCAPED = '\x07\b\t\n\v\f\r"\\';
export const ESCAPE_LETTERS = 'abtnvfr"\\';

/** As a token's string is written. Unlike String.toString, it keeps other alphabets, and has only the usual letters. */
export function escaped(text: string): string {
  const escapeOf = (mark: string): string =>
    /["\\\t\n\r]/.test(mark) ? ESCAPE_LETTERS[ESCAPED.indexOf(mark)] : String(mark.charCodeAt(0)).padStart(3, "0");
  return text.replace(/["\\]|\p{Cc}/gu, (mark) => `\\${escapeOf(mark)}`);
}

export function showNumber(number: number | bigint): string {
  return number < 0 ? `~${-number}` : `${number}`;
}

/** With all its digits, so that different reals differ. */
export function showReal(number: number): string {
  const text = `${number}`.replaceAll("-", "~").replace("e+", "E").replace("e", "E");
  return /^~?\d+$/.test(text) ? `${text}.0` : text;
}

export function show(value: Value): string {
  spend(1);
  if (isInteger(value)) return showNumber(value);
  if (typeof value === "string") return `"${escaped(value)}"`;
  if (typeof value === "boolean") return `${value}`;
  if (typeof value === "function") return "fn";
  if (value instanceof Real) return showReal(value.number);
  if (value instanceof Char) return `#"${escaped(value.text)}"`;
  if (value instanceof Tagged)
    return value.argument === undefined ? value.name : applied(value.name, show(value.argument));
  if (value instanceof Fields)
    return `{${value.labels.map((label, index) => `${label}=${show(value.values[index])}`)}}`;
  return isList(value) ? `[${itemsOf(value).map(show)}]` : `(${value.map(show)})`;
}

/** For a message, which must not fail on a value that is too deep or too large to show. */
export function sketch(value: Value, maxLength: number): string {
  try {
    return printable(shortened(show(value), maxLength));
  } catch {
    return value instanceof Tagged ? applied(value.name, "…") : "a very large value";
  }
}

export function applied(name: string, argument: string): string {
  return `${name}(${argument})`;
}

const TAIL_CALL: Value = new Tagged("");
let pendingFunction: Value = null;
let pendingArgument: Value = null;

/** To be returned at once, from a function that `call` is running. */
export function tailCall(callee: Value, argument: Value): Value {
  pendingFunction = callee;
  pendingArgument = argument;
  return TAIL_CALL;
}

/** Takes constant space where the call is a tail call. */
export function call(callee: Value, argument: Value): Value {
  for (let next = callee, given = argument; ; next = pendingFunction, given = pendingArgument) {
    spend(1);
    const result = typeof next === "function" ? next(given) : mistyped("a function", next);
    if (result !== TAIL_CALL) return result;
  }
}
