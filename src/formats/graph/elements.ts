import { type Edge, rateOf, type Share } from "../../analysis/edges.js";
import { type GraphView, severalSeats, type UnsolvedView } from "../../analysis/graph.js";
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

/** What JSON, GEXF, GraphML and graphology say of a node or an edge. One without a value is left out. */
export type Field<Item> = readonly [
  name: string,
  type: "string" | "double" | "boolean",
  value: (item: Item) => string | undefined,
];

export function nodeFields(view: GraphView, options: WriteOptions): Field<number>[] {
  const fields: Field<number>[] = [
    ["marking", "string", (state) => view.marking(state)],
    ["outcome", "string", (state) => outcomeOf(view.chain, state)],
    ["chance", "double", (state) => view.chances.decimal(state)],
  ];
  if (view.time) fields.push(["time", "string", (state) => stayText(view, state, options)]);
  return fields;
}

export function edgeFields(view: GraphView, options: WriteOptions): Field<Edge>[] {
  const fields: Field<Edge>[] = [
    ["transition", "string", (edge) => edge.transition],
    ["probability", "string", (edge) => probabilityText(edge, options)],
    ["weight", "double", decimalText],
  ];
  if (view.time?.hasRates) fields.push(["rate", "string", (edge) => rateText(edge, options)]);
  if (view.choices)
    fields.push(["choice", "string", (edge) => edge.choice], ["best", "boolean", (edge) => edge.best?.toString()]);
  if (severalSeats(view)) fields.push(["seat", "string", (edge) => edge.seat]);
  return fields;
}
