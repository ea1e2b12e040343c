/** The parts of the library that can't be written in ML, or would be slow there. */

import { checkedInt, integer, negate, OPERATORS, real, realToString, roundToEven } from "./arithmetic.js";
import { SAMPLED_DRAWS } from "./distributions.js";
import { DRAWS } from "./draws.js";
import { currentInstance, spend } from "./evaluation.js";
import { globalConstructor, globalValue, type Meaning, type Names, withTraits } from "./scope.js";
import { functionShape, listShape, PLAIN_SHAPE, recordShape, referenceShape, type Shape } from "./shapes.js";
import { Uniform } from "./uniform.js";
import {
  appended,
  Char,
  type Closure,
  Cons,
  ESCAPE_LETTERS,
  ESCAPED,
  equal,
  fieldOf,
  isList,
  itemsOf,
  type List,
  listOf,
  mistyped,
  ofPair,
  Real,
  raise,
  showNumber,
  Tagged,
  type Value,
} from "./values.js";

const NONE = new Tagged("NONE");

function text(value: Value): string {
  return typeof value === "string" ? value : mistyped("a string", value);
}

function character(value: Value): string {
  return value instanceof Char ? value.text : mistyped("a character", value);
}

function list(value: Value): List {
  return isList(value) ? value : mistyped("a list", value);
}

/** As the text is written between quotes. */
function written(content: string): string {
  return content.replace(/[^ -~]|["\\]/g, (mark) => {
    const code = mark.charCodeAt(0);
    const letter = ESCAPE_LETTERS[ESCAPED.indexOf(mark)];
    return `\\${letter ?? (code < 32 ? `^${String.fromCharCode(code + 64)}` : code)}`;
  });
}

function joined(left: string, right: string): string {
  spend(right.length >> 4);
  return left + right;
}

/** Its result changes at whole numbers plus `turn`. */
function rounding(round: (number: number) => number, turn = 0): Closure {
  return (value) => {
    const number = value instanceof Uniform ? value.roundsLike(turn) : real(value);
    return Number.isNaN(number) ? raise("Domain") : checkedInt(round(number));
  };
}

function copies(count: Value, item: Value): List {
  spend(Math.max(0, Number(integer(count))));
  let found: List = null;
  for (let left = Number(count); left > 0; left--) found = new Cons(item, found);
  return found;
}

function without(whole: Value, part: Value): List {
  const items = itemsOf(whole);
  for (const item of itemsOf(part)) {
    const index = items.findIndex((other) => equal(other, item));
    spend(items.length);
    if (index < 0) raise("Subtract");
    items.splice(index, 1);
  }
  return listOf(items);
}

function substring(given: Value): string {
  const whole = text(fieldOf(given, "1"));
  const [start, length] = ["2", "3"].map((label) => Number(integer(fieldOf(given, label))));
  return start < 0 || length < 0 || start + length > whole.length
    ? raise("Subscript")
    : whole.slice(start, start + length);
}

function parsed(form: RegExp, make: (digits: string) => Value): Closure {
  return (value) => {
    const digits = form.exec(text(value))?.[1];
    return digits === undefined ? NONE : new Tagged("SOME", make(digits.replaceAll("~", "-")));
  };
}

const MATH = {
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  exp: Math.exp,
  ln: Math.log,
  log10: Math.log10,
};

const UNARY: Record<string, Closure> = {
  "~": negate,
  ref: reference,
  "!": dereference,
  abs: (value) =>
    value instanceof Real ? new Real(Math.abs(value.number)) : integer(value) < 0 ? negate(value) : value,
  size: (value) => (typeof value === "string" ? value.length : itemsOf(value).length),
  real: (value) => new Real(Number(integer(value))),
  floor: rounding(Math.floor),
  ceil: rounding(Math.ceil),
  trunc: rounding(Math.trunc),
  round: rounding(roundToEven, 0.5),
  ord: (value) => character(value).charCodeAt(0),
  chr: (value) =>
    integer(value) < 0 || integer(value) > 255 ? raise("Chr") : new Char(String.fromCharCode(Number(value))),
  str: character,
  substring,
  explode: (value) =>
    listOf(
      text(value)
        .split("")
        .map((part) => new Char(part)),
    ),
  "Int.toString": (value) => showNumber(integer(value)),
  "Int.fromString": parsed(/^\s*([-+~]?\d+)/, (digits) => checkedInt(Number(digits))),
  "Real.realFloor": (value) => new Real(Math.floor(real(value))),
  "Real.realCeil": (value) => new Real(Math.ceil(real(value))),
  "Real.realTrunc": (value) => new Real(Math.trunc(real(value))),
  "Real.realRound": (value) => new Real(roundToEven(real(value))),
  "Char.toString": (value) => written(character(value)),
  "String.toString": (value) => written(text(value)),
  "IntInf.fromInt": (value) => BigInt(integer(value)),
  "IntInf.toInt": (value) => checkedInt(Number(integer(value))),
  "IntInf.fromString": parsed(/^\s*([-+~]?\d+)/, BigInt),
  "Real.toString": (value) => realToString(real(value)),
  "Real.fromString": parsed(/^\s*([-+~]?(\d+(\.\d+)?|\.\d+)(e[-+~]?\d+)?)/i, (digits) => new Real(Number(digits))),
  ...Object.fromEntries(
    Object.entries(MATH).map(([name, compute]) => [`Math.${name}`, (value: Value) => new Real(compute(real(value)))]),
  ),
};

const BINARY: typeof OPERATORS = {
  ...OPERATORS,
  "^": (left, right) => joined(text(left), text(right)),
  "Math.pow": (left, right) => new Real(real(left) ** real(right)),
  "Math.atan2": (left, right) => new Real(Math.atan2(real(left), real(right))),
  "Real.rem": (left, right) => new Real(real(left) % real(right)),
  "::": (head, tail) => new Cons(head, list(tail)),
  "@": (left, right) => appended(left, list(right)),
  "`": copies,
  "--": without,
};

/** The shapes of those that make lists. */
function shapeOfPrimitive(name: string): Shape {
  const item: Shape = {};
  const items = listShape(item);
  if (name === "explode") return functionShape(PLAIN_SHAPE, listShape(PLAIN_SHAPE));
  if (name === "ref") return functionShape(item, referenceShape(item));
  if (name === "!") return functionShape(referenceShape(item), item);
  if (name === "=" || name === "<>") return functionShape(recordShape([item, item]), PLAIN_SHAPE);
  const operands = { "::": [item, items], "`": [PLAIN_SHAPE, item], "@": [items, items], "--": [items, items] }[name];
  return operands
    ? functionShape(recordShape(operands), items)
    : functionShape(item, name.endsWith("fromString") ? {} : PLAIN_SHAPE);
}

/** Nothing can assign it, so it is its first value in a wrapper. */
export function reference(value: Value): Value {
  return new Tagged("ref", value, {});
}

function dereference(value: Value): Value {
  return value instanceof Tagged && value.name === "ref" ? (value.argument as Value) : mistyped("a reference", value);
}

export function primitives(): Names {
  const names: Names = new Map([
    ["true", globalValue(true, "constant")],
    ["false", globalValue(false, "constant")],
    ["nil", globalValue(null, "constant", () => listShape({}))],
    ["NONE", globalValue(NONE, "constant")],
    ["inst", withTraits(globalValue(currentInstance), "readsInstance")],
    ...DRAWS,
    ...SAMPLED_DRAWS,
  ]);
  const someShape = (item: Shape): Shape => functionShape(item, { name: "option", parts: [item] });
  names.set("SOME", { ...globalConstructor("SOME", () => ({})), shape: () => someShape({}) });
  for (const [name, value] of Object.entries(UNARY))
    names.set(
      name,
      globalValue(value, "value", () => shapeOfPrimitive(name)),
    );
  for (const [name, binary] of Object.entries(BINARY))
    names.set(name, {
      ...globalValue(ofPair(binary), "value", () => shapeOfPrimitive(name)),
      binary,
      isAppend: name === "@",
    });
  for (const name of ["++", "+++", "^^", "List.@"]) names.set(name, names.get("@") as Meaning);
  for (const structure of ["Int", "IntInf", "Real", "String", "Char"]) {
    for (const name of ["+", "-", "*", "/", "div", "mod", "<", ">", "<=", ">=", "~", "abs", "^"])
      names.set(`${structure}.${name}`, names.get(name) as Meaning);
  }
  return names;
}
