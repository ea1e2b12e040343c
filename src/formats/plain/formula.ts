/** The expressions of GreatSPN and PIPE, in exact arithmetic. A condition is 1 or 0. */

import { bitLength } from "../../math/euclid.js";
import {
  add,
  compare,
  divide,
  formatFraction,
  lowestTerms,
  multiply,
  negated,
  ONE,
  parseRational,
  type Rational,
  rational,
  subtract,
  ZERO,
} from "../../math/rational.js";
import type { Variables } from "../../nets/definition.js";
import { quoted } from "../../text/safe.js";

/** A value that depends on the numbers of tokens in some places. Each has a variable of its own name. */
export interface Formula<Value> {
  readonly places: readonly string[];
  at(counts: Variables): Value;
}

export interface Term {
  /** Whether its type is GreatSPN's integer. */
  readonly isWhole: boolean;
  at(counts: Variables, roundsQuotients: boolean): Rational;
}

/** What the names in a formula mean. */
export interface Scope {
  constant?(name: string): Term | undefined;
  place(name: string, tokenClass?: string): string | undefined;
  capacity?(place: string): number;
  /** `fault` continues a sentence about the formula. */
  fail(fault: string, fix: string): never;
}

const MAX_WORDS = 2000;
const MAX_BITS = 10_000;
const WORD = /(?:#|cap)\([^()]*\)|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?|(?:#\s*)?\w+|<->|->|&&|\|\||[<>=!]=|\S/g;

const truth = (holds: boolean): Rational => (holds ? ONE : ZERO);
const holds = ({ numerator }: Rational): boolean => numerator !== 0n;
const truncated = ({ numerator, denominator }: Rational): Rational => rational(numerator / denominator);
const floor = (value: Rational): Rational => subtract(truncated(value), truth(compare(truncated(value), value) > 0));
const natural = ({ numerator, denominator }: Rational): number | undefined =>
  denominator === 1n && numerator >= 0n && numerator <= 1000n ? Number(numerator) : undefined;

/** Each gives undefined where it has no exact value. */
type Operation = (...values: Rational[]) => Rational | undefined;

function quotient(a: Rational, b: Rational): Rational | undefined {
  return b.numerator === 0n ? undefined : divide(a, b);
}

function product(count: Rational, factor: (index: number) => Rational): Rational | undefined {
  const length = natural(count);
  return length === undefined ? length : Array.from({ length }, (_, index) => factor(index)).reduce(multiply, ONE);
}

const comparison =
  (test: (order: number) => boolean): Operation =>
  (a, b) =>
    truth(test(compare(a, b)));

/** From the loosest to the tightest. */
const OPERATORS: Record<string, Operation>[] = [
  { "<->": (a, b) => truth(holds(a) === holds(b)) },
  { "->": (a, b) => truth(!holds(a) || holds(b)) },
  { "||": (a, b) => truth(holds(a) || holds(b)) },
  { "&&": (a, b) => truth(holds(a) && holds(b)) },
  {
    "==": comparison((order) => order === 0),
    "!=": comparison((order) => order !== 0),
    "<": comparison((order) => order < 0),
    "<=": comparison((order) => order <= 0),
    ">": comparison((order) => order > 0),
    ">=": comparison((order) => order >= 0),
  },
  { "+": add, "-": subtract },
  { "*": multiply, "/": quotient },
];
const COMPARISONS = 4;

const ROUNDINGS = ["floor", "ceil", "round"];
const FUNCTIONS: Record<string, Operation> = {
  floor,
  ceil: (a) => negated(floor(negated(a))),
  round: (a) => floor(add(a, rational(1, 2))),
  abs: (a) => (a.numerator < 0n ? negated(a) : a),
  min: (a, b) => (compare(a, b) < 0 ? a : b),
  max: (a, b) => (compare(a, b) > 0 ? a : b),
  fract: quotient,
  mod: (a, b) => (holds(b) ? subtract(a, multiply(b, truncated(quotient(a, b) as Rational))) : undefined),
  pow: (a, b) =>
    b.numerator < 0n
      ? holds(a)
        ? product(negated(b), () => quotient(ONE, a) as Rational)
        : undefined
      : product(b, () => a),
  factorial: (a) => product(a, (index) => rational(index + 1)),
  binomial: (a, b) => product(b, (index) => multiply(subtract(a, rational(index)), rational(1, index + 1))),
};

export const constantTerm = (value: Rational, isWhole: boolean): Term => ({ isWhole, at: () => value });

class Parser {
  readonly places = new Set<string>();
  /** The next is the last. */
  private readonly words: string[];
  private readonly scope: Scope;

  constructor(text: string, scope: Scope) {
    this.words = Array.from(text.matchAll(WORD), ([word]) => word.trim()).reverse();
    this.scope = scope;
    if (this.words.length > MAX_WORDS) scope.fail(`has more than ${MAX_WORDS} parts`, "Shorten it.");
  }

  /** A term, and the words that must follow it. "" is the end. */
  before(...closers: string[]): Term {
    const term = this.binary(0);
    for (const closer of closers) this.expect(closer);
    return term;
  }

  private takes(word: string): boolean {
    const isNext = (this.words.at(-1) ?? "") === word;
    if (isNext) this.words.pop();
    return isNext;
  }

  private expect(word: string): void {
    if (!this.takes(word)) this.unexpected(this.words.at(-1));
  }

  private unexpected(word?: string): never {
    return this.scope.fail(word ? `can't be read at ${quoted(word)}` : "ends too early", "Correct it.");
  }

  private binary(least: number): Term {
    let left = this.unary();
    for (;;) {
      const word = this.words.at(-1) ?? "";
      const level = OPERATORS.findIndex((operators) => Object.hasOwn(operators, word));
      if (level < least) return left;
      this.words.pop();
      const operands = [left, this.binary(level + 1)];
      const applied = this.applied(word, OPERATORS[level][word], operands);
      // Two integers are compared as integers, wherever that is.
      left = level > COMPARISONS ? applied : { isWhole: true, at: (counts) => applied.at(counts, applied.isWhole) };
    }
  }

  private applied(name: string, operation: Operation, operands: readonly Term[]): Term {
    const isWhole = operands.every((operand) => operand.isWhole);
    const divides = isWhole && operation === quotient;
    return {
      isWhole,
      at: (counts, roundsQuotients) => {
        const values = operands.map((operand) => operand.at(counts, roundsQuotients));
        const value = operation(...values);
        if (!value || bitLength(value.numerator) + bitLength(value.denominator) > MAX_BITS) {
          const fault = `has no exact value for ${quoted(name)} of ${quoted(values.map(formatFraction).join(" and "))}`;
          return this.scope.fail(fault, "Avoid that case.");
        }
        return divides && roundsQuotients ? truncated(value) : lowestTerms(value);
      },
    };
  }

  private choice(condition: Term, yes: Term, no: Term): Term {
    return {
      isWhole: yes.isWhole && no.isWhole,
      at: (counts, roundsQuotients) => (holds(condition.at(counts, true)) ? yes : no).at(counts, roundsQuotients),
    };
  }

  private unary(): Term {
    const word = this.words.pop() ?? this.unexpected();
    if (word === "(") return this.before(")");
    if (word === "-") return this.applied(word, negated, [this.unary()]);
    if (word === "!") return this.applied(word, (a) => truth(!holds(a)), [this.binary(COMPARISONS)]);
    if (word === "True" || word === "False") return constantTerm(truth(word === "True"), true);
    if (word === "when") return this.choice(this.before(":"), this.before(";", "ever"), this.before(";"));
    if (/^(#|cap\()/.test(word)) return this.place(word);
    const number = parseRational(word);
    if (number) return constantTerm(lowestTerms(number), /^\d+$/.test(word));
    if (!/^\w/.test(word)) this.unexpected(word);
    const closer = this.takes("[") ? "]" : this.takes("(") && ")";
    if (closer) return this.call(word, closer);
    return (
      this.scope.constant?.(word) ?? this.scope.fail(`names no constant with ${quoted(word)}`, "Correct the name.")
    );
  }

  private place(word: string): Term {
    const [name, tokenClass] = word
      .replace(/^(#|cap)\(?|\)$/g, "")
      .split(",")
      .map((part) => part.trim());
    const place = this.scope.place(name, tokenClass);
    if (place === undefined) return this.scope.fail(`names no place with ${quoted(name)}`, "Correct the name.");
    if (word.startsWith("cap"))
      return constantTerm(rational(this.scope.capacity?.(place) ?? this.unexpected(word)), true);
    this.places.add(place);
    return { isWhole: true, at: (counts) => rational(counts[place]) };
  }

  private call(word: string, closer: string): Term {
    if (word === "If") return this.choice(this.before(","), this.before(","), this.before(closer));
    const name = word.toLowerCase();
    if (!Object.hasOwn(FUNCTIONS, name))
      this.scope.fail(`calls ${quoted(word)}, which netodds can't compute exactly`, "Write out its value.");
    const operands = FUNCTIONS[name].length === 1 ? [this.before(closer)] : [this.before(","), this.before(closer)];
    const applied = this.applied(word, FUNCTIONS[name], operands);
    return ROUNDINGS.includes(name) ? { isWhole: true, at: (counts) => applied.at(counts, false) } : applied;
  }
}

/** Where a whole number is wanted, a quotient of two integers is rounded toward 0, as in GreatSPN. */
export function readFormula(text: string, scope: Scope, roundsQuotients = false): Formula<Rational> {
  const parser = new Parser(text, scope);
  const term = parser.before("");
  return { places: [...parser.places], at: (counts) => term.at(counts, roundsQuotients) };
}

/** A rate or a weight, as the text of a fraction. */
export function readAmount(text: string, scope: Scope): Formula<string> {
  const { places, at } = readFormula(text, scope);
  const checked = (amount: string): string =>
    amount.startsWith("-") ? scope.fail(`comes to ${quoted(amount)}`, "It must be 0 or more.") : amount;
  return { places, at: (counts) => checked(formatFraction(at(counts))) };
}

export function readCount(text: string, scope: Scope, most: number, roundsQuotients: boolean): Formula<number> {
  const { places, at } = readFormula(text, scope, roundsQuotients);
  const checked = (count: string): number =>
    /^\d+$/.test(count) && Number(count) <= most
      ? Number(count)
      : scope.fail(`comes to ${quoted(count)}`, `It must be a whole number from 0 to ${most}.`);
  return { places, at: (counts) => checked(formatFraction(at(counts))) };
}
