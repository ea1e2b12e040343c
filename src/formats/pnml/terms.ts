/** Checks the sorts of a symmetric net's terms, and turns each into a function of the variables. */

import type { Variables } from "../../nets/definition.js";
import { sameData } from "../../nets/purity.js";
import { formatColour } from "../../nets/token-text.js";
import { combinations } from "../../text/collections.js";
import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { without } from "../collections.js";
import { MAX_TOKENS } from "../plain/transition.js";
import { checkLimit, malformed, tagOf, unsupported } from "./elements.js";
import { BOOL, DOT, NUMBER, productOf, type Sort, type Token } from "./sorts.js";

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
  value(variables: Variables): Token;
  readonly variable?: Variable;
  /** Of a tuple. */
  readonly components?: readonly Scalar[];
}

/** A multiset. */
export interface BagTerm extends TermBase {
  tokens(variables: Variables): readonly Token[];
  /** At least as many as it can have. */
  readonly most: number;
  /** Of a sum. */
  readonly addends?: readonly Term[];
  /** Whether it only repeats single tokens. */
  readonly isCopies?: boolean;
}

export type Term = Scalar | BagTerm;

const isScalar = (term: Term): term is Scalar => "value" in term;

export function asBag(term: Term): BagTerm {
  if (!isScalar(term)) return term;
  const { sort, variables, text, value } = term;
  return { sort, variables, text, most: 1, addends: [term], tokens: (binding) => [value(binding)] };
}

export function constant(sort: Sort, value: Token): Scalar {
  return { sort, variables: [], text: formatColour(value), value: () => value };
}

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

  /** Values of an enumeration or a range. */
  ordered(count: number): Scalar[] {
    const terms = this.scalars(count);
    return terms[0].sort.neighbour ? terms : this.refuse("a sort that has no order");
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

function neighbour(call: Application, step: 1 | -1): Scalar {
  const [{ sort, value }] = call.ordered(1);
  return call.scalar(sort, (binding) => sort.neighbour?.(value(binding), step) as Token);
}

function comparison(call: Application, holds: (order: number) => boolean): Scalar {
  const [a, b] = call.ordered(2);
  return call.scalar(BOOL, (binding) => holds(a.sort.order(a.value(binding), b.value(binding))));
}

function equality(call: Application, wanted: boolean): Scalar {
  const [a, b] = call.alike(2);
  if (isScalar(a) && isScalar(b))
    return call.scalar(BOOL, (binding) => sameData(a.value(binding), b.value(binding)) === wanted);
  return call.scalar(BOOL, (binding) => {
    const [left, right] = [a, b].map((term) => asBag(term).tokens(binding));
    return (left.length === right.length && without(left, right).length === 0) === wanted;
  });
}

function logical(call: Application, count: number | undefined, holds: (values: Token[]) => boolean): Scalar {
  const terms = call.scalars(count, BOOL);
  return call.scalar(BOOL, (binding) => holds(terms.map((term) => term.value(binding))));
}

function difference(call: Application): BagTerm {
  const [first, ...rest] = call.alike().map(asBag);
  const removed = (binding: Variables): Token[] => rest.flatMap((bag) => bag.tokens(binding));
  return call.bag(first.sort, first.most, (binding) => without(first.tokens(binding), removed(binding)));
}

function contains(call: Application): Scalar {
  const [whole, part] = call.alike(2).map(asBag);
  return call.scalar(BOOL, (binding) => without(part.tokens(binding), whole.tokens(binding)).length === 0);
}

function cardinality(call: Application): Scalar {
  const [bag] = call.alike(1).map(asBag);
  return call.scalar(NUMBER, (binding) => bag.tokens(binding).length);
}

/** By the tags that stand for each. */
const BY_TAGS: Record<string, (call: Application) => Term> = {
  tuple,
  "numberof scalarproduct": multiple,
  add: (call) => sum(call, call.alike()),
  subtract: difference,
  contains,
  cardinality,
  successor: (call) => neighbour(call, 1),
  predecessor: (call) => neighbour(call, -1),
  equality: (call) => equality(call, true),
  inequality: (call) => equality(call, false),
  "lessthan lt ltp": (call) => comparison(call, (order) => order < 0),
  "lessthanorequal leq": (call) => comparison(call, (order) => order <= 0),
  "greaterthan gt gtp": (call) => comparison(call, (order) => order > 0),
  "greaterthanorequal geq": (call) => comparison(call, (order) => order >= 0),
  and: (call) => logical(call, undefined, (values) => values.every(Boolean)),
  or: (call) => logical(call, undefined, (values) => values.some(Boolean)),
  not: (call) => logical(call, 1, ([value]) => !value),
  imply: (call) => logical(call, 2, ([premise, conclusion]) => !premise || conclusion === true),
};

export const OPERATORS = new Map(
  Object.entries(BY_TAGS).flatMap(([tags, operator]) => tags.split(" ").map((tag) => [tag, operator])),
);
