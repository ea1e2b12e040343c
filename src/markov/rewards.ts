import { lcm } from "../math/euclid.js";
import { type Amount, add, lowestTerms, multiply, rational, signed, signOf, toRational } from "../math/rational.js";
import { narrowed, type Weight } from "../math/weights.js";

/** A sum over some states, in ascending order, with positive coefficients. */
export interface Combination {
  readonly states: readonly number[];
  readonly coefficients: readonly Amount[];
}

/**
 * What a step out of each state earns on average, times the state's total weight. Bounds hold for sums of positive
 * terms, so gains and costs are totalled apart.
 */
export interface Reward {
  readonly gains: Combination;
  readonly costs: Combination;
}

/** A reward in full. Entry i says that `weights[i]` of the weight of `edges[i]`, which leaves `states[i]`, earns `amounts[i]`. */
export interface Earnings {
  readonly states: number[];
  readonly edges: number[];
  readonly amounts: Amount[];
  readonly weights: Weight[];
}

function plusProduct(held: Amount, amount: Amount, weight: Weight): Amount {
  if (typeof held === "number" && typeof amount === "number" && typeof weight === "number") {
    if (held + amount * weight <= Number.MAX_SAFE_INTEGER) return held + amount * weight;
  }
  const term = multiply(toRational(amount), rational(weight));
  if (held === 0) return term;
  const earlier = toRational(held);
  const total = add(earlier, term);
  return earlier.denominator === term.denominator ? total : lowestTerms(total);
}

class CombinationBuilder implements Combination {
  readonly states: number[] = [];
  readonly coefficients: Amount[] = [];

  add(state: number, amount: Amount, weight: Weight): void {
    const { states, coefficients } = this;
    if (states.length === 0 || states[states.length - 1] !== state) {
      states.push(state);
      coefficients.push(0);
    }
    coefficients[states.length - 1] = plusProduct(coefficients[states.length - 1], amount, weight);
  }
}

/** Takes what is earned, state by state. */
export class RewardBuilder implements Reward {
  readonly gains = new CombinationBuilder();
  readonly costs = new CombinationBuilder();

  add(state: number, amount: Amount, weight: Weight): void {
    const sign = signOf(amount);
    if (sign > 0) this.gains.add(state, amount, weight);
    else if (sign < 0) this.costs.add(state, signed(amount, -1), weight);
  }
}

/** Predictions ask again and again, and a thousand different denominators take a while. */
const knownDenominators = new WeakMap<readonly Amount[], bigint>();

/** The least number that makes all these coefficients whole. */
export function commonDenominator({ coefficients }: Combination): bigint {
  if (!coefficients.some((coefficient) => typeof coefficient === "object")) return 1n;
  const known = knownDenominators.get(coefficients);
  if (known) return known;
  let common = 1n;
  for (const coefficient of coefficients) {
    if (typeof coefficient === "object" && common % coefficient.denominator !== 0n)
      common = lcm(common, coefficient.denominator);
  }
  knownDenominators.set(coefficients, common);
  return common;
}

/** The coefficients times `common`, which must make them whole. */
export function wholeCoefficients({ coefficients }: Combination, common: bigint): Weight[] {
  return coefficients.map((coefficient) => {
    if (common === 1n && typeof coefficient !== "object") return coefficient;
    const { numerator, denominator } = toRational(coefficient);
    return narrowed(numerator * (common / denominator));
  });
}
