/** Time belongs to states: each has a stay, which passes before any of its steps. */

import { type Amount, lowestTerms, multiplyAmounts, signOf, toRational } from "../math/rational.js";
import { narrowed, type Weight } from "../math/weights.js";
import { grown, integers } from "./arrays.js";
import { type Chain, rowTotal, type Stays } from "./chain.js";
import { type Condensation, membersOf } from "./condensation.js";
import type { Reward } from "./rewards.js";

function simplified(amount: Amount): Amount {
  const fraction = lowestTerms(toRational(amount));
  return fraction.denominator === 1n ? narrowed(fraction.numerator) : fraction;
}

export class StayBuilder {
  private readonly amounts: Amount[] = [0];
  private readonly known = new Map<string | number | bigint, number>();
  private index = integers(64);

  set(state: number, stay: Amount): void {
    if (signOf(stay) === 0) return;
    const key = typeof stay === "object" ? `${stay.numerator}/${stay.denominator}` : stay;
    if (!this.known.has(key)) this.known.set(key, this.amounts.push(simplified(stay)) - 1);
    if (state >= this.index.length) this.index = grown(this.index, state + 1);
    this.index[state] = this.known.get(key) as number;
  }

  finish(states: number): Stays {
    const index = states > this.index.length ? grown(this.index, states) : this.index;
    return { amounts: this.amounts, index: index.subarray(0, states) };
  }
}

/** In a game without time, each step takes 1. */
export function stayIn({ stays }: Pick<Chain, "stays">, state: number): Amount {
  return stays ? stays.amounts[stays.index[state]] : 1;
}

/** Time as what the states earn. States that are alike share one coefficient, since there may be millions. */
export function timeAsReward(chain: Chain): Reward {
  const { amounts, index } = chain.stays as Stays;
  const [states, coefficients, known] = [[] as number[], [] as Amount[], [] as Map<Weight, Amount>[]];
  for (let state = 0; state < chain.states; state++) {
    if (index[state] === 0) continue;
    known[index[state]] ??= new Map();
    const [byTotal, total] = [known[index[state]], rowTotal(chain, state)];
    if (!byTotal.has(total)) byTotal.set(total, simplified(multiplyAmounts(amounts[index[state]], total)));
    states.push(state);
    coefficients.push(byTotal.get(total) as Amount);
  }
  return { gains: { states, coefficients }, costs: { states: [], coefficients: [] } };
}

/** The states of a loop in a closed class that takes no time, with the first again at the end, if there is one. */
export function timelessLoop(condensation: Condensation): number[] | undefined {
  const { chain, count, closed, cyclic } = condensation;
  const { stays, rowStart, target } = chain;
  for (let component = 0; stays && component < count; component++) {
    if (!closed[component] || !cyclic[component]) continue;
    const members = membersOf(condensation, component);
    if (members.some((state) => stays.index[state] > 0)) continue;
    const visited = new Set<number>();
    let state = members[0];
    for (; !visited.has(state); state = target[rowStart[state]]) visited.add(state);
    const way = [...visited];
    return [...way.slice(way.indexOf(state)), state];
  }
  return undefined;
}
