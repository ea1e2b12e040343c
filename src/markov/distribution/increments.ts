/** Puts a total in the form that its distribution is found in: whole increments, none of them negative if that can be. */

import { lcm } from "../../math/euclid.js";
import { type Amount, type Rational, rational, toRational } from "../../math/rational.js";
import { narrowed } from "../../math/weights.js";
import { LimitError } from "../../text/errors.js";
import { type Chain, ChainBuilder, exactWeight } from "../chain.js";
import { type Condensation, canMeet, membersOf } from "../condensation.js";
import type { OutcomeSet } from "../outcome-set.js";
import type { Earnings } from "../rewards.js";
import { stayIn } from "../stays.js";

/** A game's level is `start` plus the increments of its edges. Once it ends, its total is its level times `unit`. */
export interface Increments {
  /** Each of its edges earns one amount. */
  readonly chain: Chain;
  readonly byEdge: Float64Array;
  readonly start: number;
  /** Negative if the totals come in falling order. */
  readonly unit: Rational;
  /** For each state, 1 if a game there can still end in a way that counts. */
  readonly isLive: Uint8Array;
  /** Whether loops both raise and lower it, so that some increments are negative. */
  readonly isMixed: boolean;
  /** Whether there are finitely many totals. */
  readonly isBounded: boolean;
}

export function checkLevel(level: number): number {
  if (Number.isSafeInteger(level)) return level;
  const reason = "Over their common denominator, the totals have more than 15 digits.";
  throw new LimitError("too-many-values", { reason, fixes: ["round the amounts of the reward, or the delays"] });
}

/** Splits each edge by what it earns. */
function splitEdges(chain: Chain, { edges, amounts, weights }: Earnings): { chain: Chain; amounts: Amount[] } {
  const [builder, earned] = [new ChainBuilder(), [] as Amount[]];
  for (let state = 0, entry = 0; state < chain.states; state++) {
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      let left = exactWeight(chain, edge);
      for (; edges[entry] === edge; entry++) {
        builder.addEdgeTo(chain.target[edge], weights[entry]);
        earned.push(amounts[entry]);
        left = left === weights[entry] ? 0 : narrowed(BigInt(left) - BigInt(weights[entry]));
      }
      if (left === 0) continue;
      builder.addEdgeTo(chain.target[edge], left);
      earned.push(0);
    }
    builder.endRow(chain.outcome[state]);
  }
  return { chain: builder.finish(chain.outcomes, []), amounts: earned };
}

function staysByEdge(chain: Chain): Amount[] {
  const amounts = new Array<Amount>(chain.target.length);
  for (let state = 0; state < chain.states; state++)
    amounts.fill(stayIn(chain, state), chain.rowStart[state], chain.rowStart[state + 1]);
  return amounts;
}

/** Whether following `next` from some member comes back to it. `marks` is all -1 for the members, and is left so. */
function hasCycle(members: Int32Array, next: Int32Array, marks: Int32Array): boolean {
  const found = members.some((first) => {
    let state = first;
    for (; state >= 0 && marks[state] < 0; state = next[state]) marks[state] = first;
    return state >= 0 && marks[state] === first;
  });
  for (const state of members) marks[state] = -1;
  return found;
}

/**
 * For each live state, the least total that is still to come, by Bellman and Ford's method. Undefined if a loop makes it
 * as low as one likes, which shows as a cycle among the best edges.
 */
function leastToCome(
  condensation: Condensation,
  chain: Chain,
  amounts: Float64Array,
  isLive: Uint8Array,
): Float64Array | undefined {
  const { count, componentOf, cyclic } = condensation;
  const least = Float64Array.from(chain.outcome, (outcome, state) =>
    outcome >= 0 && isLive[state] ? 0 : Number.POSITIVE_INFINITY,
  );
  const [next, marks] = [new Int32Array(chain.states).fill(-1), new Int32Array(chain.states).fill(-1)];
  for (let component = count - 1; component >= 0; component--) {
    const members = membersOf(condensation, component);
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (let member = members.length - 1; member >= 0; member--) {
        const state = members[member];
        for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
          const target = chain.target[edge];
          if (!(amounts[edge] + least[target] < least[state])) continue;
          least[state] = checkLevel(amounts[edge] + least[target]);
          next[state] = componentOf[target] === component ? target : -1;
          hasChanged = cyclic[component] === 1;
        }
      }
      if (hasChanged && hasCycle(members, next, marks)) return undefined;
    }
  }
  return least;
}

/** Of the games with one of the outcomes: for a reward, their steps, or their time if it passes in delays. */
export function incrementsOf(
  condensation: Condensation,
  outcomes: OutcomeSet,
  total: Earnings | "steps" | "time",
): Increments {
  const { componentOf } = condensation;
  const { chain, amounts } =
    typeof total === "object"
      ? splitEdges(condensation.chain, total)
      : { chain: condensation.chain, amounts: total === "time" ? staysByEdge(condensation.chain) : undefined };
  const canEnd = canMeet(condensation, outcomes);
  const isLive = Uint8Array.from(componentOf, (component) => canEnd[component]);
  let common = 1n;
  for (const amount of amounts ?? [])
    if (typeof amount === "object" && common % amount.denominator !== 0n) common = lcm(common, amount.denominator);
  const whole = (amount: Amount): number => {
    if (common === 1n && typeof amount === "number") return amount;
    const { numerator, denominator } = toRational(amount);
    return checkLevel(Number(numerator * (common / denominator)));
  };
  const plain = amounts ? Float64Array.from(amounts, whole) : new Float64Array(chain.target.length).fill(1);

  // With the least total to come added in advance, no step lowers the level.
  for (const sign of [1, -1]) {
    const byEdge = plain.map((amount) => sign * amount + 0);
    const least = byEdge.some((amount) => amount < 0)
      ? leastToCome(condensation, chain, byEdge, isLive)
      : new Float64Array(chain.states);
    if (!least) continue;
    let isBounded = true;
    for (let state = 0; state < chain.states; state++) {
      for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
        const target = chain.target[edge];
        if (!isLive[target]) continue;
        byEdge[edge] += least[target] - least[state];
        if (byEdge[edge] > 0 && componentOf[target] === componentOf[state]) isBounded = false;
      }
    }
    return { chain, byEdge, start: least[0], unit: rational(sign, common), isLive, isMixed: false, isBounded };
  }
  return { chain, byEdge: plain, start: 0, unit: rational(1, common), isLive, isMixed: true, isBounded: false };
}
