/** Expressions about a state, such as `value(purse) - 2 * debts >= 5 and not hand has "ace"`, in exact arithmetic. */

import {
  type Amount,
  addAmounts,
  compare,
  divide,
  multiplyAmounts,
  parseRational,
  signed,
  signOf,
  toRational,
} from "../math/rational.js";
import { narrowed } from "../math/weights.js";
import { quoted } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";
import { Scanner } from "./scanner.js";

/** A number about the state that its game is looking at. A condition gives 1 or 0. */
export type Measure = () => Amount;

export interface PlaceMeasures {
  readonly count: Measure;
  /** The sum of its tokens, or of the field of each that `path` leads to. */
  value(path: readonly string[]): Measure;
  /** Reads a token, and tells whether the place has it. */
  has(scanner: Scanner): Measure;
  /** Whether it holds one token, and that is a number. */
  holdsOneNumber(): boolean;
}

/** What a game's expressions can name. A place goes before a measure. */
export interface Measures {
  place?(name: string): PlaceMeasures | undefined;
  measure(name: string): Measure | undefined;
  /** What a whole expression means, if the game has a notation of its own for it. */
  whole?(text: string): Measure | undefined;
  /** All places and measures, for a suggestion. */
  names(): readonly string[];
  /** The measures that are no places. By default all the names. */
  readonly own?: readonly string[];
  readonly census?: Census;
}

/** What the long run counts in a position: the tokens on each place, and the firings of each transition. */
export interface Census {
  places(): readonly string[];
  /** By the labels of steps. A negative label counts from the end. */
  transitions(): readonly string[];
  /** Visits each place that is not empty, with a number that stands for what it holds. */
  take(visit: (place: number, content: number) => void): void;
  /** Each token as it is written after `has`, or "" if all are alike. */
  tokensIn(content: number): (readonly [token: string, count: number])[];
}

export interface Expression {
  readonly text: string;
  readonly evaluate: Measure;
  /** The bare places whose counts it reckons with, by name. */
  readonly counted: ReadonlyMap<string, PlaceMeasures>;
}

const NUMBER = /^(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?(?=$|[-+*/])/i;
const ARITHMETIC = /[-+*/]/g;

/** Whether each holds for the signs -1, 0 and 1 of the difference. */
const COMPARISONS = new Map<string | undefined, readonly number[]>([
  ["=", [0, 1, 0]],
  ["==", [0, 1, 0]],
  ["!=", [1, 0, 1]],
  ["<", [1, 0, 0]],
  [">", [0, 0, 1]],
  ["<=", [1, 1, 0]],
  [">=", [0, 1, 1]],
]);

export function holds(measure: Measure): boolean {
  return signOf(measure()) !== 0;
}

function order(a: Amount, b: Amount): number {
  return typeof a === "number" && typeof b === "number" ? Math.sign(a - b) : compare(toRational(a), toRational(b));
}

/** From the weakest: `or`, `and`, `not`, comparisons, sums, products. */
class Parser {
  readonly counted = new Map<string, PlaceMeasures>();
  private readonly scanner: Scanner;
  private readonly measures: Measures;
  private readonly barePlaces = new Map<Measure, [name: string, place: PlaceMeasures]>();
  /** Alone at the start of a condition, "3" is the place of that name if there is one. Elsewhere it is a number. */
  private isAtStart = true;

  constructor(text: string, measures: Measures) {
    this.scanner = new Scanner(text);
    this.measures = measures;
  }

  whole(): Measure {
    const measure = this.either();
    return this.scanner.word === undefined ? measure : this.scanner.fail('an operator such as "and", or the end');
  }

  private either(): Measure {
    const parts = this.scanner.separated("or", () => this.both());
    return parts.length === 1 ? parts[0] : () => Number(parts.some(holds));
  }

  private both(): Measure {
    const parts = this.scanner.separated("and", () => this.negation());
    return parts.length === 1 ? parts[0] : () => Number(parts.every(holds));
  }

  private negation(): Measure {
    const { scanner } = this;
    if (!scanner.accept("not")) return this.comparison();
    const negated = scanner.nested(() => this.negation());
    return () => Number(!holds(negated));
  }

  private comparison(): Measure {
    this.isAtStart = true;
    const left = this.sum();
    const verdicts = COMPARISONS.get(this.scanner.word);
    if (!verdicts) return left;
    this.scanner.skip();
    return this.joined(left, this.sum(), (a, b) => verdicts[1 + order(a, b)]);
  }

  private sum(): Measure {
    let sum = this.term();
    for (let sign = this.operator("+-"); sign; sign = this.operator("+-"))
      sum = this.joined(sum, this.term(), sign === "+" ? addAmounts : (a, b) => addAmounts(a, signed(b, -1)));
    return sum;
  }

  private term(): Measure {
    let term = this.factor();
    for (let sign = this.operator("*/"); sign; sign = this.operator("*/"))
      term = this.joined(term, this.factor(), sign === "*" ? multiplyAmounts : (a, b) => this.quotient(a, b));
    return term;
  }

  private quotient(a: Amount, b: Amount): Amount {
    if (signOf(b) === 0) this.scanner.refuse('divides by 0 in some state. Test the divisor first, with "and".');
    return divide(toRational(a), toRational(b));
  }

  private joined(left: Measure, right: Measure, operate: (a: Amount, b: Amount) => Amount): Measure {
    for (const operand of [left, right]) {
      const bare = this.barePlaces.get(operand);
      if (bare) this.counted.set(...bare);
    }
    return () => operate(left(), right());
  }

  private operator(signs: string): string | undefined {
    const sign = this.scanner.word?.[0];
    if (sign === undefined || !signs.includes(sign)) return undefined;
    this.scanner.skip(sign);
    return sign;
  }

  private factor(): Measure {
    const { scanner, isAtStart } = this;
    this.isAtStart = false;
    if (scanner.accept("(")) return scanner.nested(() => scanner.closed(")", this.either()));
    if (scanner.acceptCall("count")) return scanner.closed(")", this.placeNamed(scanner.name("a place")).count);
    if (scanner.acceptCall("value")) return scanner.closed(")", this.value());
    const whole = scanner.peekName("a name or a number");
    const isQuoted = whole !== scanner.word;
    const number = isQuoted ? undefined : NUMBER.exec(whole)?.[0];
    // A name may hold a sign, as "in-queue" does, so the longest goes first.
    const ends = isQuoted ? [] : Array.from(whole.matchAll(ARITHMETIC), ({ index }) => index);
    for (const name of [whole, ...ends.reverse().map((end) => whole.slice(0, end))]) {
      const isNumber = name === number && !(isAtStart && name === whole && !/^[-+*/]/.test(scanner.rest));
      const named = isNumber ? undefined : this.named(name, isQuoted ? undefined : name);
      if (named) return named;
    }
    if (number !== undefined) return this.constant(number);
    if (isQuoted || !this.operator("-")) return this.unknown(isQuoted ? whole : whole.split(ARITHMETIC)[0] || whole);
    return this.joined(
      () => -1,
      scanner.nested(() => this.factor()),
      multiplyAmounts,
    );
  }

  private constant(text: string): Measure {
    this.scanner.skip(text);
    const exact = toRational(parseRational(text) ?? 0);
    const amount = exact.denominator === 1n ? narrowed(exact.numerator) : exact;
    return () => amount;
  }

  /** If the name is known, moves past it as it was `written`: by default the whole word. */
  private named(name: string, written?: string): Measure | undefined {
    const { scanner, measures } = this;
    const place = measures.place?.(name);
    const measure = place?.count ?? measures.measure(name);
    if (measure) scanner.skip(written);
    if (!place) return measure;
    if (scanner.accept("has")) return place.has(scanner);
    this.barePlaces.set(place.count, [name, place]);
    return place.count;
  }

  /** A place's own name may hold dots too. */
  private value(): Measure {
    const { scanner, measures } = this;
    const parts = scanner.name("a place").split(".");
    if (scanner.word?.startsWith(".")) parts.push(...scanner.name("a field").slice(1).split("."));
    let length = parts.length;
    while (length > 1 && !measures.place?.(parts.slice(0, length).join("."))) length--;
    return this.placeNamed(parts.slice(0, length).join(".")).value(parts.slice(length));
  }

  private placeNamed(name: string): PlaceMeasures {
    const { measures, scanner } = this;
    const place = measures.place?.(name);
    if (!place && measures.measure(name)) scanner.refuse(`takes ${quoted(name)} for a place. Write that name alone.`);
    return place ?? this.unknown(name);
  }

  private unknown(name: string): never {
    return this.scanner.refuse(`has the unknown name ${quoted(name)}. ${suggestion(name, this.measures.names())}`);
  }
}

export function parseExpression(text: string, measures: Measures): Expression {
  const parser = new Parser(text, measures);
  return { text, evaluate: measures.whole?.(text) ?? parser.whole(), counted: parser.counted };
}
