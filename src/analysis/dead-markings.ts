/** How the first few dead markings are reached, and how likely they are if that is cheap to find. */

import { Absorption } from "../markov/absorption.js";
import { type Condensation, discoverers } from "../markov/condensation.js";
import { isRefusal, type Monitor } from "../markov/monitor.js";
import type { SweepOptions } from "../markov/solve/bounded/sweep.js";
import type { SolveOptions } from "../markov/solve/solver.js";
import { exactly } from "../math/enclosure.js";
import { type Quantity, toQuantity } from "../math/quantity.js";
import { ONE } from "../math/rational.js";
import type { StateGraph } from "./state-graph.js";

export interface DeadMarking {
  node: number;
  outcome: string;
  marking: string;
  /** One shortest firing sequence that leads to it. */
  firings: string[];
  /** The chance of ending there. Null if finding it is past the report's budget. */
  probability: Quantity | null;
}

const MARKINGS_EXPLAINED = 10;

/** Each way to solve, with the most arcs that it is tried on. The seconds are predicted from counts, and not measured. */
const ATTEMPTS: readonly { arcs: number; options: SolveOptions & SweepOptions }[] = [
  { arcs: 5000, options: { method: "exact", maxSeconds: 0.05 } },
  { arcs: 5000, options: { method: "bounded", maxWork: 1e7 } },
  // The wide factorization, which rescues extreme chances, is too slow at this size.
  { arcs: 250_000, options: { method: "bounded", maxWork: 3e8, blockMethod: "multifrontal" } },
];

async function chancesOf(condensation: Condensation, endings: number[], monitor: Monitor): Promise<Quantity[] | null> {
  const { chain, closed } = condensation;
  if (closed.indexOf(1) === closed.lastIndexOf(1)) return [toQuantity(exactly(ONE))];
  for (const { arcs, options } of ATTEMPTS) {
    if (chain.target.length > arcs) continue;
    try {
      const absorption = await Absorption.solve(
        condensation,
        { endings: endings.map((state) => [state]) },
        options,
        monitor,
      );
      return endings.map((_, index) => toQuantity(absorption.ending(index)));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
  return null;
}

/** `dead` is ascending, so the first are the nearest to the start. */
export async function explainDeadMarkings(
  graph: StateGraph,
  dead: readonly number[],
  monitor: Monitor,
): Promise<DeadMarking[]> {
  const { chain, condensation } = graph;
  const nodes = dead.slice(0, MARKINGS_EXPLAINED);
  if (nodes.length === 0) return [];
  const parent = discoverers(chain, nodes[nodes.length - 1]);
  // Long sequences share most of their steps, and naming one expands a state again.
  const stepInto = new Map<number, string>();
  const firingsTo = (node: number): string[] => {
    const firings: string[] = [];
    for (let state = node; state !== 0; state = parent[state]) {
      const step = stepInto.get(state) ?? graph.stepsAlong([parent[state], state])[0];
      stepInto.set(state, step);
      firings.push(step);
    }
    return firings.reverse();
  };
  const chances = await chancesOf(condensation, nodes, monitor);
  return nodes.map((node, index) => ({
    node,
    outcome: chain.outcomes[chain.outcome[node]],
    marking: graph.describe(node),
    firings: firingsTo(node),
    probability: chances?.[index] ?? null,
  }));
}
