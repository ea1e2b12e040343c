import { type Edge, rateOf, type Share } from "../../analysis/edges.js";
import type { UnsolvedView } from "../../analysis/graph.js";
import type { Chain } from "../../markov/chain.js";
import { GOES_ON } from "../../markov/model.js";
import { expand, formatDecimal } from "../../math/decimal.js";
import { smallGcd } from "../../math/euclid.js";
import { lowestTerms, rational } from "../../math/rational.js";
import { narrowed } from "../../math/weights.js";

export interface WriteOptions {
  /** Write the probabilities of edges as decimals, not as fractions. */
  decimal?: boolean;
  /** Leave the title and the legend out of a picture. */
  bare?: boolean;
}

/** Enough to tell any two doubles apart. */
const DECIMAL_DIGITS = 17;

export function outcomeOf(chain: Chain, state: number): string | undefined {
  return chain.outcome[state] === GOES_ON ? undefined : chain.outcomes[chain.outcome[state]];
}

export function numeratorAndDenominator({ weight, total }: Share): [string, string] {
  if (typeof weight === "number" && typeof total === "number") {
    const divisor = smallGcd(weight, total);
    return [`${weight / divisor}`, `${total / divisor}`];
  }
  const { numerator, denominator } = lowestTerms(rational(weight, total));
  return [`${numerator}`, `${denominator}`];
}

export function decimalText({ weight, total }: Share): string {
  if (typeof weight === "number" && typeof total === "number") return `${weight / total}`;
  return formatDecimal(expand(rational(weight, total)), DECIMAL_DIGITS);
}

export function probabilityText(share: Share, { decimal }: WriteOptions): string {
  if (decimal) return decimalText(share);
  const [numerator, denominator] = numeratorAndDenominator(share);
  return denominator === "1" ? numerator : `${numerator}/${denominator}`;
}

export function rateText(edge: Edge, options: WriteOptions): string | undefined {
  return edge.wait && probabilityText(rateOf(edge, edge.wait), options);
}

/** The time spent in a state, if the game has time and goes on there. */
export function stayText({ chain, time }: UnsolvedView, state: number, options: WriteOptions): string | undefined {
  if (!time || chain.outcome[state] !== GOES_ON) return undefined;
  const { numerator, denominator } = time.stay(state);
  return probabilityText({ weight: narrowed(numerator), total: narrowed(denominator) }, options);
}
