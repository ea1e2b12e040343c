/** Checks the sorts of a symmetric net's terms, and turns each into a function of the variables. */

import type { Colour } from "../../nets/colour.js";
import type { Variables } from "../../nets/definition.js";
import { formatColour } from "../../nets/token-text.js";
import { combinations } from "../../text/collections.js";
import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { without } from "../collections.js";
import { MAX_TOKENS } from "../plain/transition.js";
import { checkLimit, malformed, tagOf, unsupported } from "./elements.js";
import { BOOL, DOT, NUMBER, productOf, type Sort } from "./sorts.js";

export interface Variable {
  readonly name: string;
  readonly sort: Sort;
}

interface TermBase {
  readonly sort: Sort;
  readonly variables: readonly Variable[];
  /** Equal only for terms of equal value. */
  readonly text: string;
}

/** One value. */
export interface Scalar extends TermBase {
  value(variables: Variables): Colour;
  readonly variable?: Variable;
  /** Of a tuple. */
  readonly components?: readonly Scalar[];
}

/** A multiset. */
export interface BagTerm extends TermBase {
  tokens(variables: Variables): readonly Colour[];
  /** At least as many as it can have. */
  readonly most: number;
  /** Of a sum. */
  readonly addends?: readonly Term[];
  /** Whether it only repeats single tokens. */
  readonly isCopies?: boolean;
}

export type Term = Scalar | BagTerm;

const isScalar = (term: Term): term is Scalar => "value" in term;

export function sameColour(a: Colour, b: Colour): boolean {
  return Array.isArray(a) ? a.every((part, index) => sameColour(part, (b as Colour[])[index])) : a === b;
}

export function asBag(term: Term): BagTerm {
  if (!isScalar(term)) return term;
  const { sort, variables, text, value } = term;
  return { sort, variables, text, most: 1, addends: [term], tokens: (binding) => [value(binding)] };
}

export function constant(sort: Sort, value: Colour): Scalar {
  return { sort, variables: [], text: formatColour(value), value: () => value };
}

const ORDERS: [tags: string[], holds: (a: number, b: number) => boolean][] = [
  [["lessthan", "lt", "ltp"], (a, b) => a < b],
  [["lessthanorequal", "leq"], (a, b) => a <= b],
  [["greaterthan", "gt", "gtp"], (a, b) => a > b],
  [["greaterthanorequal", "geq"], (a, b) => a >= b],
];

/** An operator with its operands. Its methods check them, and build the result. */
export class Application {
  readonly element: XmlElement;
  readonly operands: readonly Term[];

  constructor(element: XmlElement, operands: readonly Term[]) {
    this.element = element;
    this.operands = operands;
  }

  refuse(fault: string): never {
    return malformed(this.element, `gives ${quoted(tagOf(this.element))} ${fault}`);
  }

  /** `count` of them, or else one or more. All have one sort. */
  alike(count?: number, sort: Sort = this.operands[0]?.sort): readonly Term[] {
    const { operands } = this;
    if (operands.length !== (count ?? (operands.length || 1))) this.refuse("the wrong number of operands");
    return operands.every((term) => term.sort.key === sort.key)
      ? operands
      : this.refuse("an operand of the wrong sort");
  }

  scalars(count?: number, sort?: Sort): Scalar[] {
    return this.alike(count, sort).map((term) => (isScalar(term) ? term : this.refuse("a multiset for a value")));
  }

  order({ sort }: Scalar): (value: Colour) => number {
    return sort.indexOf ?? this.refuse("a sort that has no order");
  }

  scalar(sort: Sort, value: Scalar["value"]): Scalar {
    return { ...this.base(sort), value };
  }

  bag(sort: Sort, most: number, tokens: BagTerm["tokens"], addends?: readonly Term[]): BagTerm {
    checkLimit(this.element, most, MAX_TOKENS, "tokens in one term");
    return { ...this.base(sort), most, tokens, addends };
  }

  private base(sort: Sort): TermBase {
    const tag = tagOf(this.element);
    const variables = [...new Set(this.operands.flatMap((term) => term.variables))];
    return { sort, variables, text: `${tag === "tuple" ? "" : tag}(${this.operands.map(({ text }) => text)})` };
  }
}

function sum(call: Application, terms: readonly Term[]): BagTerm {
  const bags = terms.map(asBag);
  const most = bags.reduce((total, bag) => total + bag.most, 0);
  return call.bag(bags[0].sort, most, (binding) => bags.flatMap((bag) => bag.tokens(binding)), terms);
}

/** Some tools leave the number out, or put several terms after it. */
function multiple(call: Application): BagTerm {
  const [first, ...rest] = call.operands;
  if (first?.sort !== NUMBER) return sum(call, call.alike());
  if (!isScalar(first) || first.variables.length > 0) unsupported(call.element, "a multiplicity that varies");
  const count = first.value({}) as number;
  if (count < 0) call.refuse("a negative number");
  const once = sum(call, new Application(call.element, rest).alike());
  if (count === 1) return once;
  checkLimit(call.element, count, MAX_TOKENS, "tokens in one term");
  const times = (copies: number): BagTerm =>
    call.bag(once.sort, copies * once.most, (binding) =>
      once.tokens(binding).flatMap((token) => new Array(copies).fill([token]).flat()),
    );
  // One copy is kept apart, as it may bind variables.
  return count === 0
    ? times(0)
    : { ...times(count), addends: [once, { ...times(count - 1), isCopies: rest.every(isScalar) }] };
}

/** With a multiset among its parts, a tuple stands for all combinations. */
function tuple(call: Application): Term {
  const { operands, element } = call;
  if (operands.length <= 1) return operands[0] ?? constant(DOT, null);
  const sort = productOf(
    operands.map((term) => term.sort),
    element,
  );
  if (operands.every(isScalar))
    return { ...call.scalar(sort, (binding) => operands.map((term) => term.value(binding))), components: operands };
  const bags = operands.map(asBag);
  const most = bags.reduce((product, bag) => product * Math.max(bag.most, 1), 1);
  return call.bag(sort, most, (binding) => combinations(bags.map((bag) => bag.tokens(binding))));
}

function neighbour(call: Application, step: number): Scalar {
  const [term] = call.scalars(1);
  const { sort } = term;
  const indexOf = call.order(term);
  return call.scalar(sort, (binding) => sort.at((indexOf(term.value(binding)) + step + sort.size) % sort.size));
}

function equality(call: Application, wanted: boolean): Scalar {
  const [a, b] = call.alike(2);
  if (isScalar(a) && isScalar(b))
    return call.scalar(BOOL, (binding) => sameColour(a.value(binding), b.value(binding)) === wanted);
  return call.scalar(BOOL, (binding) => {
    const [left, right] = [a, b].map((term) => asBag(term).tokens(binding));
    return (left.length === right.length && without(left, right).length === 0) === wanted;
  });
}

function logical(call: Application, count: number | undefined, holds: (values: Colour[]) => boolean): Scalar {
  const terms = call.scalars(count, BOOL);
  return call.scalar(BOOL, (binding) => holds(terms.map((term) => term.value(binding))));
}

export const OPERATORS = new Map<string, (call: Application) => Term>([
  ["tuple", tuple],
  ["numberof", multiple],
  ["scalarproduct", multiple],
  ["add", (call) => sum(call, call.alike())],
  [
    "subtract",
    (call) => {
      const [first, ...rest] = call.alike().map(asBag);
      const removed = (binding: Variables): Colour[] => rest.flatMap((bag) => bag.tokens(binding));
      return call.bag(first.sort, first.most, (binding) => without(first.tokens(binding), removed(binding)));
    },
  ],
  [
    "contains",
    (call) => {
      const [whole, part] = call.alike(2).map(asBag);
      return call.scalar(BOOL, (binding) => without(part.tokens(binding), whole.tokens(binding)).length === 0);
    },
  ],
  [
    "cardinality",
    (call) => {
      const [bag] = call.alike(1).map(asBag);
      return call.scalar(NUMBER, (binding) => bag.tokens(binding).length);
    },
  ],
  ["successor", (call) => neighbour(call, 1)],
  ["predecessor", (call) => neighbour(call, -1)],
  ["equality", (call) => equality(call, true)],
  ["inequality", (call) => equality(call, false)],
  ["and", (call) => logical(call, undefined, (values) => values.every(Boolean))],
  ["or", (call) => logical(call, undefined, (values) => values.some(Boolean))],
  ["not", (call) => logical(call, 1, ([value]) => !value)],
  ["imply", (call) => logical(call, 2, ([premise, conclusion]) => !premise || conclusion === true)],
  ...ORDERS.flatMap(([tags, holds]) =>
    tags.map((tag): [string, (call: Application) => Term] => [
      tag,
      (call) => {
        const [a, b] = call.scalars(2);
        const indexOf = call.order(a);
        return call.scalar(BOOL, (binding) => holds(indexOf(a.value(binding)), indexOf(b.value(binding))));
      },
    ]),
  ),
]);
