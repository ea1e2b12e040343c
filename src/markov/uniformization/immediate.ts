/** The states that take no time, in an order in which each needs only the ones before. */

import { bitLength, gcd } from "../../math/euclid.js";
import { rational, toNumber } from "../../math/rational.js";
import { LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { integers } from "../arrays.js";
import { type Chain, exactWeight } from "../chain.js";
import { findComponents } from "../components.js";
import { membersOf } from "../condensation.js";

/** By target. */
type Weights = Map<number, bigint>;

/** For one loop, in looks at a row. An entry that is updated costs more, and more again for each of its bits. */
const MAX_ELIMINATION_WORK = 1e9;
const WORK_PER_ENTRY = 30;

function totalOf(row: Weights): bigint {
  return [...row.values()].reduce((total, weight) => total + weight, 0n);
}

/** Gaussian elimination in whole numbers. Each member's row then leads only to later members, and out of the loop. */
function eliminated(chain: Chain, members: Int32Array): Map<number, Weights> {
  const rows = new Map<number, Weights>();
  let work = 0;
  for (const state of members) {
    const row: Weights = new Map();
    const add = (target: number, weight: bigint): void => void row.set(target, (row.get(target) ?? 0n) + weight);
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++)
      add(chain.target[edge], BigInt(exactWeight(chain, edge)));
    for (const [earlier, onward] of rows) {
      const weight = row.get(earlier);
      if (!weight) continue;
      row.delete(earlier);
      const total = totalOf(onward);
      for (const [target, own] of row) row.set(target, own * total);
      for (const [target, further] of onward) add(target, weight * further);
      const common = [...row.values()].reduce(gcd);
      for (const [target, own] of row) row.set(target, own / common);
      work += row.size * (WORK_PER_ENTRY + bitLength(total));
    }
    row.delete(state);
    work += rows.set(state, row).size;
    if (work <= MAX_ELIMINATION_WORK) continue;
    const reason = `A loop of ${grouped(members.length)} states that take no time is too large to eliminate.`;
    throw new LimitError("too-slow", { reason, fixes: ["simulate it instead"] });
  }
  return rows;
}

/** Visits those that are wanted. A state on a loop gets chances by target, each rounded once, in place of its own edges. */
export function visitImmediate(
  chain: Chain,
  isWanted: (state: number) => boolean,
  visit: (state: number, chances?: [target: number, chance: number][]) => void,
): void {
  const { states } = chain;
  const rowStart = integers(states + 1);
  for (let state = 0; state < states; state++)
    rowStart[state + 1] = rowStart[state] + (isWanted(state) ? chain.rowStart[state + 1] - chain.rowStart[state] : 0);
  const target = integers(rowStart[states]);
  for (let state = 0; state < states; state++)
    for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++)
      target[edge] = chain.target[chain.rowStart[state] + edge - rowStart[state]];
  const components = findComponents({ states, rowStart, target });
  for (let component = components.count - 1; component >= 0; component--) {
    const first = components.members[components.memberStart[component]];
    if (!isWanted(first)) continue;
    const members = membersOf(components, component);
    if (members.length === 1 && !target.subarray(rowStart[first], rowStart[first + 1]).includes(first)) {
      visit(first);
      continue;
    }
    for (const [state, row] of [...eliminated(chain, members)].reverse()) {
      const total = totalOf(row);
      visit(
        state,
        Array.from(row, ([next, weight]) => [next, toNumber(rational(weight, total))]),
      );
    }
  }
}
