/** An even draw from an interval of reals. Only as much of it is drawn as the comparisons ask for, which keeps the odds exact. */

import { add, compare, divide, multiply, ONE, type Rational, rational, subtract, ZERO } from "../../math/rational.js";
import { narrowed, readRational, toIntegers } from "../../math/weights.js";
import { simulationNeeded } from "../../nets/rule.js";
import { draw, sampler } from "./evaluation.js";
import { mistyped, Real, type Value } from "./values.js";

/** What is known so far of a point between 0 and 1. */
interface Interval {
  low: Rational;
  high: Rational;
}

function refuse(): never {
  throw simulationNeeded("It needs the very value of a uniform draw, and does not just compare or round it.");
}

/** The number `offset + scale × point`. Every use but those below reads its `number`, and is refused. */
export class Uniform extends Real {
  private readonly offset: Rational;
  private readonly scale: Rational;
  private readonly point: Interval;

  constructor(offset: Rational, scale: Rational, point: Interval) {
    super(Number.NaN);
    Object.defineProperty(this, "number", { get: refuse });
    this.offset = offset;
    this.scale = scale;
    this.point = point;
  }

  plus(term: Rational): Uniform {
    return new Uniform(add(this.offset, term), this.scale, this.point);
  }

  times(factor: Rational): Real {
    if (factor.numerator === 0n) return new Real(0);
    return new Uniform(multiply(this.offset, factor), multiply(this.scale, factor), this.point);
  }

  over(divisor: Rational): Real {
    return divisor.numerator === 0n ? refuse() : this.times(divide(ONE, divisor));
  }

  /** A tie has the chance 0. */
  isBelow(threshold: Rational): boolean {
    const { point } = this;
    const cut = divide(subtract(threshold, this.offset), this.scale);
    if (compare(point.low, cut) < 0 && compare(cut, point.high) < 0) {
      const shares = toIntegers([subtract(cut, point.low), subtract(point.high, cut)]);
      point[draw(2, shares.map(narrowed)) === 0 ? "high" : "low"] = cut;
    }
    return compare(point.high, cut) <= 0 === compare(this.scale, ZERO) > 0;
  }

  /** A number that rounds as this one does, in every way of rounding that turns at whole numbers plus `turn`. */
  roundsLike(turn: number): number {
    const shifted = this.plus(exactly(new Real(-turn)));
    const ends = [ZERO, ONE].map((end) => add(shifted.offset, multiply(shifted.scale, end))).sort(compare);
    let [low, high] = ends.map(({ numerator, denominator }, index) => numerator / denominator + (index ? 1n : -1n));
    while (high - low > 1n) {
      const middle = (low + high) >> 1n;
      if (shifted.isBelow(rational(middle))) high = middle;
      else low = middle;
    }
    return Number(low) + turn + 0.5;
  }
}

/** A real is read as the decimal that it prints as. */
export function exactly(value: Value): Rational {
  return (value instanceof Real ? readRational(value.number) : mistyped("a real", value)) ?? refuse();
}

export function uniformBetween(low: Value, high: Value): Value {
  const random = sampler();
  if (random) return new Real((low as Real).number + ((high as Real).number - (low as Real).number) * random.unit());
  const width = subtract(exactly(high), exactly(low));
  return width.numerator === 0n ? low : new Uniform(exactly(low), width, { low: ZERO, high: ONE });
}
