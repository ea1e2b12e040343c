/** Mean totals that the plain solve can't give: infinite ones, discounted ones, and those among some of the games. */

import { exactWeight } from "../markov/chain.js";
import { type Condensation, canMeet, canReach, condense } from "../markov/condensation.js";
import { discountedChain } from "../markov/discount.js";
import type { EdgeDetails } from "../markov/explore.js";
import { flowFromStart } from "../markov/occupation.js";
import { only } from "../markov/outcome-set.js";
import type { Reward } from "../markov/rewards.js";
import type { Arithmetic } from "../markov/solve/arithmetic.js";
import { systemOf } from "../markov/solve/system.js";
import { difference, type Enclosure } from "../math/enclosure.js";
import type { Masses } from "../math/masses.js";
import { infiniteQuantity, type Quantity, toQuantity } from "../math/quantity.js";
import { multiplyAmounts, signed, signOf } from "../math/rational.js";
import { multiplyWeights, narrowed } from "../math/weights.js";
import type { Game } from "./game.js";
import type { StateGraph } from "./state-graph.js";
import { excludedOutcome } from "./watch.js";

/** For each state, the chance that a game from there counts. */
async function chancesToCount(condensation: Condensation, excluded: number, arithmetic: Arithmetic): Promise<Masses> {
  const { chain, componentOf, closed } = condensation;
  const isAtRisk = canMeet(condensation, only(excluded));
  const system = systemOf(condensation, (component) => isAtRisk[component] > closed[component]);
  const safety = arithmetic.masses(chain.states + 1);
  safety.set(chain.states, 1);
  for (const state of system.states) {
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++)
      if (!isAtRisk[componentOf[chain.target[edge]]])
        safety.addMultiple(state, safety, chain.states, exactWeight(chain, edge));
  }
  const chances = await arithmetic.solve(system, "backward", safety);
  for (let state = 0; state < chain.states; state++) if (!isAtRisk[componentOf[state]]) chances.set(state, 1);
  return chances;
}

/** Each step counts with the chance that the game does, after it. What a closed class earns undiscounted is left out. */
export async function weighedTotals(game: Game, graph: StateGraph, arithmetic: Arithmetic): Promise<Enclosure[]> {
  const { chain, condensation } = graph;
  const [discount, excluded] = [graph.discountOf(game), excludedOutcome(game)];
  const counts = excluded === undefined ? undefined : await chancesToCount(condensation, excluded, arithmetic);
  const flow = await flowFromStart(discount ? condense(discountedChain(chain, discount)) : condensation, arithmetic);
  const scale = discount ? narrowed(discount.factor.denominator) : 1;
  const [GAINS, COSTS, STEP] = [0, 1, 2];
  return (graph.details as EdgeDetails).earnings.map(({ states, edges, amounts, weights }) => {
    const sums = arithmetic.masses(3);
    for (const [entry, amount] of amounts.entries()) {
      const sign = signOf(amount) as 1 | -1;
      sums.set(STEP, 0);
      if (counts) sums.addProduct(STEP, flow, states[entry], counts, chain.target[edges[entry]]);
      else sums.add(STEP, flow, states[entry]);
      sums.addMultiple(
        sign > 0 ? GAINS : COSTS,
        sums,
        STEP,
        multiplyAmounts(signed(amount, sign), multiplyWeights(weights[entry], scale)),
      );
    }
    if (counts) for (const part of [GAINS, COSTS]) sums.setQuotient(part, sums, part, counts, 0);
    return difference(sums.enclosure(GAINS), sums.enclosure(COSTS));
  });
}

/** The sign of an infinite mean, or null if the total keeps both growing and falling. */
export type Unbounded = 1 | -1 | null;

export function meanQuantity(mean: Enclosure | Unbounded): Quantity | null {
  return typeof mean === "number" ? infiniteQuantity(mean) : mean && toQuantity(mean);
}

/** What the graph alone settles about a reward's mean from each state. Undefined where that is finite. */
export function unboundedFrom(
  condensation: Condensation,
  { gains, costs }: Reward,
  endlessCostsAll = false,
): (state: number) => Unbounded | undefined {
  const { closed, cyclic, componentOf } = condensation;
  const [grows, falls] = [gains, costs].map(({ states }, part) => {
    const earns = new Uint8Array(closed.length).fill(Number(endlessCostsAll && part === 0));
    if (!endlessCostsAll) for (const state of states) earns[componentOf[state]] = 1;
    const recurs = earns.map((isEarned, component) => isEarned & closed[component] & cyclic[component]);
    return recurs.includes(1) ? canReach(condensation, (state) => recurs[componentOf[state]] === 1) : recurs;
  });
  return (state) => {
    const sign = (grows[componentOf[state]] - falls[componentOf[state]]) as 1 | 0 | -1;
    return sign || (grows[componentOf[state]] ? null : undefined);
  };
}
