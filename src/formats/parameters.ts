import {
  add,
  compare,
  divide,
  formatFraction,
  multiply,
  ONE,
  parseRational,
  type Rational,
  rational,
  subtract,
  toNumber,
} from "../math/rational.js";
import { readRational } from "../math/weights.js";
import { combinations } from "../text/collections.js";
import { InputError, LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { printable, quoted } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";

/** A value for each of a net's parameters. */
export type Setting = Readonly<Record<string, number | string>>;

export interface SweepOptions {
  /** For each parameter of a net, its value, or a list of values to try. */
  parameters?: Readonly<Record<string, Setting[string] | readonly Setting[string][]>>;
}

const MAX_SWEEP = 10_000;

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?$/i;

/** A net's parameter as it was typed. A number that no double stands for stays text, which a weight reads exactly. */
export function parameterOf(text: string): number | string {
  const written = DECIMAL.test(text) || text.includes("/") ? parseRational(text) : null;
  const held = written && readRational(toNumber(written));
  return written && held && compare(written, held) === 0 ? toNumber(written) : text;
}

/** `noun` is what the net's notation calls a parameter. */
export function checkParameters(parameters: object, known: readonly string[], noun: string): void {
  const unknown = Object.keys(parameters).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new InputError("unknown-parameter", `The net has no ${noun} ${quoted(unknown)}. ${suggestion(unknown, known)}`);
}

/** Calls a user's function. A parameter that it never looks at is most likely misspelt. */
export async function withParameters<Values extends object>(
  parameters: Values,
  make: (parameters: Values) => unknown,
): Promise<unknown> {
  const read = new Set<string>();
  const watched = new Proxy(
    { ...parameters },
    {
      get(values, name) {
        if (typeof name === "string") read.add(name);
        return Reflect.get(values, name);
      },
    },
  );
  const made = await make(watched);
  checkParameters(parameters, [...read], "parameter");
  return made;
}

/** Text that gives the same parameter: 1/3, and not its digits. */
export function typedParameter(value: number | string): string {
  const meant = typeof value === "number" && readRational(value);
  return meant && parameterOf(String(value)) !== value ? formatFraction(meant) : String(value);
}

/** Such as "a=3, d=2". */
export function parameterText(parameters: Setting = {}): string {
  return printable(
    Object.entries(parameters)
      .map(([name, value]) => `${name}=${typedParameter(value)}`)
      .join(", "),
  );
}

/** The numbers from `first` to `last`: all of them, or those a whole number of steps from the first. */
export interface Span {
  readonly first: Rational;
  readonly last: Rational;
  readonly step?: Rational;
}

/** Text such as "../maps" is none. */
export function isSpan(text: string): boolean {
  const ends = text.split(":")[0].split("..");
  return ends.length === 2 && ends.some((end) => parseRational(end.trim()));
}

/** Reads "2..10" or "0..1:0.1" exactly. */
export function parseSpan(text: string): Span {
  const [, ...parts] = /^(.*?)\.\.(?!\.)([^:]*)(?::(.*))?$/.exec(text) ?? [];
  const [first, last, step] = parts.map((part) => (part === undefined ? part : parseRational(part.trim())));
  if (
    first &&
    last &&
    compare(first, last) <= 0 &&
    step !== null &&
    (!step || step.numerator > 0n) &&
    !text.includes("...")
  )
    return { first, last, step };
  throw new InputError("bad-range", "A range goes upward, and any step is above 0, as in n=2..10 or p=0..1:0.1.");
}

export function exactParameter(value: Rational): number | string {
  return parameterOf(formatFraction(value));
}

/** The value so many steps into a span. */
export function stepInto({ first, step = ONE }: Span, steps: bigint): Rational {
  return add(first, multiply(step, rational(steps)));
}

export function stepsIn({ first, last, step = ONE }: Span): bigint {
  const { numerator, denominator } = divide(subtract(last, first), step);
  return numerator / denominator;
}

/** No more than it takes to be past the limit of a sweep. */
export function valuesIn(span: Span): (number | string)[] {
  if (!span.step && [span.first, span.last].some(({ numerator, denominator }) => numerator % denominator !== 0n))
    throw new InputError("bad-range", "A range without a step goes between whole numbers. Add one, as in p=0..1:0.1.");
  const length = Math.min(Number(stepsIn(span)), MAX_SWEEP) + 1;
  return Array.from({ length }, (_, steps) => exactParameter(stepInto(span, BigInt(steps))));
}

/** Every combination of the parameters' values. The last parameter changes fastest. */
export function combinationsOf({ parameters = {} }: SweepOptions): Setting[] {
  const lists = Object.entries(parameters).map(([name, values]) => [values].flat().map((value) => [name, value]));
  if (lists.reduce((count, { length }) => count * length, 1) <= MAX_SWEEP)
    return combinations(lists).map(Object.fromEntries);
  throw new LimitError("sweep-too-large", `There are more than ${grouped(MAX_SWEEP)} combinations. Try fewer values.`);
}
