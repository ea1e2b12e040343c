/** Which setting makes it fair? Bisects a parameter to where a figure crosses a value. */

import { type AnalysisOptions, analyzeGame } from "../analysis/analyze.js";
import { figureNamed } from "../analysis/requirements.js";
import { exactParameter, parseSpan, type Span, stepInto, stepsIn, typedParameter } from "../formats/parameters.js";
import { type Found, playing, type Subject } from "../games/subject.js";
import type { Method } from "../markov/solve/methods.js";
import { isInfinite, type Quantity } from "../math/quantity.js";
import { standingIn } from "../math/range.js";
import {
  add,
  compare,
  divide,
  negated,
  parseRational,
  type Rational,
  rational,
  roughLog2,
  subtract,
  timesPowerOfTen,
  toNumber,
} from "../math/rational.js";
import { InputError, LimitError } from "../text/errors.js";
import { printable, quoted } from "../text/safe.js";
import { type Host, type Input, type Opened, open } from "./load.js";

export interface Search {
  readonly parameter: string;
  readonly span: Span;
  readonly name: string;
  readonly goal: Rational;
}

interface Probe {
  readonly at: Rational;
  readonly figure: Quantity;
  /** Of the figure less the goal. Undefined if bounds can't tell. */
  readonly sign?: number;
}

const DIGITS = 9;
/** A crossing at 0 has no leading digit, so there the search ends at this many digits of the span. */
const DIGITS_OF_SPAN = 18;

/** Reads "p=0..1" and "win=50%". */
export function parseSearch(find: string, soThat: string): Search {
  const [, parameter, span] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(find) ?? [];
  if (!parameter)
    throw new InputError(
      "bad-option",
      `${quoted(find)} is nothing to search. Give a parameter and its range, as in p=0..1.`,
    );
  const [, name, number = "", percent] = /^\s*(.*\S)\s*=\s*([^=%\s]*)\s*(%?)\s*$/s.exec(soThat) ?? [];
  const value = parseRational(number);
  if (!value)
    throw new InputError("bad-option", `${quoted(soThat)} is no goal. Give a figure and its value, as in win=50%.`);
  return { parameter, span: parseSpan(span.trim()), name, goal: percent ? timesPowerOfTen(value, -2) : value };
}

/** A number near the middle with few digits, since long ones make long fractions. */
function middleOf(low: Rational, high: Rational): Rational {
  const exponent = Math.floor((roughLog2(subtract(high, low)) - 4) * Math.log10(2));
  const { numerator, denominator } = timesPowerOfTen(divide(add(low, high), rational(2)), -exponent);
  return timesPowerOfTen(rational(numerator / denominator), exponent);
}

function isNarrow(low: Rational, high: Rational, { first, last }: Span): boolean {
  const [width, size] = [subtract(high, low), low.numerator < 0n ? negated(high) : low];
  return (
    compare(timesPowerOfTen(width, DIGITS), size) <= 0 ||
    compare(timesPowerOfTen(width, DIGITS_OF_SPAN), subtract(last, first)) <= 0
  );
}

/** Returns the crossing, and its end that is nearer the goal. */
export async function findCrossing(
  { parameter, span, name, goal }: Search,
  subjectWith: (value: number | string) => Promise<Subject>,
  options: AnalysisOptions,
): Promise<{ found: Found; better: number | string }> {
  const setting = (at: Rational): string => printable(`${parameter}=${typedParameter(exactParameter(at))}`);
  async function figureAt(at: Rational, method = options.method): Promise<Quantity> {
    const lean = { ...options, method, deviations: false, distribution: false, eachState: false };
    try {
      const subject = await subjectWith(exactParameter(at));
      return figureNamed(await analyzeGame(subject.game, playing(subject, lean)), name).value;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.code, { reason: `With ${setting(at)}: ${error.reason}`, fixes: error.fixes }, error);
    }
  }
  async function probe(at: Rational, ...methods: (Method | undefined)[]): Promise<Probe> {
    const figure = await figureAt(at, methods[0]);
    const sign = { below: -1, inside: 0, above: 1, undecided: undefined }[
      standingIn({ low: goal, high: goal, text: "" }, figure)
    ];
    return sign === undefined && methods.length > 1 ? probe(at, ...methods.slice(1)) : { at, figure, sign };
  }
  const settled = (at: Rational): Promise<Probe> => probe(at, undefined, "exact");

  let [steps, lastSteps] = [0n, span.step ? stepsIn(span) : 0n];
  let [low, high] = [await settled(span.first), await settled(span.step ? stepInto(span, lastSteps) : span.last)];
  if (low.sign === high.sign && low.sign !== 0) {
    const ends = [low, high].map(({ at, figure }) => `${figure.decimal} with ${setting(at)}`).join(" and ");
    throw new InputError(
      "no-crossing",
      `${quoted(name)} is ${ends}, both ${low.sign === 1 ? "above" : "below"} the goal. Give a range with an end on each side.`,
    );
  }

  /** Bounds can't show that the middle is the crossing itself, but then they show that its neighbours are not. */
  async function between(): Promise<Probe> {
    const middle = await probe(middleOf(low.at, high.at), "bounded", undefined);
    if (middle.sign !== undefined) return middle;
    const beside = await probe(middleOf(low.at, middle.at), "bounded", undefined);
    if (beside.sign === low.sign || beside.sign === undefined) {
      const other = await probe(middleOf(middle.at, high.at), "bounded", undefined);
      if (beside.sign !== undefined) low = beside;
      if (other.sign !== undefined) return other;
    }
    if (beside.sign !== undefined) return beside;
    const reason = `The crossing is between ${setting(low.at)} and ${setting(high.at)}, and bounds can't place it more closely.`;
    throw new LimitError("undecided-crossing", { reason, fixes: ["give the range a step, as in p=0..1:0.0001"] });
  }

  while (low.sign !== 0 && high.sign !== 0 && (span.step ? lastSteps - steps > 1n : !isNarrow(low.at, high.at, span))) {
    const half = (steps + lastSteps) / 2n;
    const next = span.step ? await settled(stepInto(span, half)) : await between();
    if (next.sign === low.sign) [low, steps] = [next, half];
    else [high, lastSteps] = [next, half];
  }
  const missOf = ({ figure, sign }: Probe): number =>
    sign === 0 ? -1 : isInfinite(figure) ? Number.MAX_VALUE : Math.abs(Number(figure.decimal) - toNumber(goal));
  const better = missOf(low) <= missOf(high) ? low : high;
  const [lower, upper] = (better.sign === 0 ? [better, better] : [low, high]).map(({ at }) => toNumber(at));
  return { found: { parameter, lower, upper }, better: exactParameter(better.at) };
}

/** Opens a net at the better end of the crossing. */
export async function openFound(input: Input, search: Search, options: AnalysisOptions, host: Host): Promise<Opened> {
  const openWith = (value: number | string, found?: Found): Promise<Opened> => {
    const parameters = { ...input.origin.parameters, [search.parameter]: value };
    return open({ ...input, origin: { ...input.origin, parameters, found } }, options, host);
  };
  const { found, better } = await findCrossing(search, async (value) => (await openWith(value)).subject, options);
  return openWith(better, found);
}
