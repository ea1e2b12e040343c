/** The edges of a graph, with their names and choices. */

import { exactWeight, rowTotal } from "../markov/chain.js";
import { GOES_ON } from "../markov/model.js";
import type { Rational } from "../math/rational.js";
import { multiplyWeights, narrowed, type Weight } from "../math/weights.js";
import { severalSeats, type UnsolvedView } from "./graph.js";

/** A probability, as a weight out of its row's total. */
export interface Share {
  readonly weight: Weight;
  readonly total: Weight;
}

export interface Edge extends Share {
  readonly id: number;
  readonly source: number;
  readonly target: number;
  readonly transition: string;
  /** If it ends an exponential wait: the mean of that. */
  readonly wait?: Rational;
  /** Where a player chooses. The probability is then within that choice. */
  readonly choice?: string;
  /** Whose choice it is, if the game has several seats. */
  readonly seat?: string;
  /** Whether the view's best policy, if it has one, makes that choice. */
  readonly best?: boolean;
  /** Whether its state has other choices. */
  readonly hasRivals: boolean;
}

/** The rate of a firing that has this share of the ways to end a wait. */
export function rateOf({ weight, total }: Share, { numerator, denominator }: Rational): Share {
  return { weight: multiplyWeights(weight, narrowed(denominator)), total: multiplyWeights(total, narrowed(numerator)) };
}

/** The firings of a state, in the chain's order. */
export function firingsFrom(view: UnsolvedView, source: number): Edge[] {
  const { chain, choices } = view;
  if (chain.outcome[source] !== GOES_ON) return [];
  const rows = choices?.process.rows ?? chain;
  const first = choices?.process.choiceStart[source] ?? source;
  const end = choices?.process.choiceStart[source + 1] ?? source + 1;
  const transitions = view.transitions(source);
  const names = choices?.names(source);
  const seating = severalSeats(view);
  const seat = seating?.names[seating.seatAt[source]];
  const stay = view.time?.hasRates ? view.time.stay(source) : undefined;
  const wait = stay?.numerator ? stay : undefined;
  const edges: Edge[] = [];
  for (let row = first; row < end; row++) {
    const total = rowTotal(rows, row);
    const choice = names?.[row - first];
    const best = choice === undefined ? undefined : view.best && view.best.rowAt(source) === row;
    for (let id = rows.rowStart[row]; id < rows.rowStart[row + 1]; id++) {
      const transition = transitions[edges.length];
      edges.push({
        id,
        source,
        target: rows.target[id],
        transition,
        wait,
        choice,
        seat,
        best,
        hasRivals: end - first > 1,
        weight: exactWeight(rows, id),
        total,
      });
    }
  }
  return edges;
}

/** Every firing, in the chain's order. */
export function* edgesOf(view: UnsolvedView): Generator<Edge> {
  for (let source = 0; source < view.chain.states; source++) {
    const edges = firingsFrom(view, source);
    for (let index = 0; index < edges.length; index++) yield edges[index];
  }
}
