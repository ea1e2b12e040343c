/** The mean time of the games that end in each way. */

import type { Enclosure } from "../math/enclosure.js";
import type { Condensation } from "./condensation.js";
import type { OutcomeSet } from "./outcome-set.js";
import type { Arithmetic } from "./solve/arithmetic.js";
import { transientSystem, weightsInto } from "./solve/system.js";
import { timeAsReward } from "./stays.js";

/**
 * For each of some disjoint sets of outcomes, all possible, and last for their union. The time spent in each state flows on
 * to the endings just as chance does, so one more solve serves them all. The start must not be dead.
 */
export async function meanTimes(
  condensation: Condensation,
  groups: readonly OutcomeSet[],
  arithmetic: Arithmetic,
): Promise<Enclosure[]> {
  const [{ chain }, system] = [condensation, transientSystem(condensation)];
  const [start, spent] = [arithmetic.masses(chain.states), arithmetic.masses(chain.states)];
  start.set(0, 1);
  const flow = await arithmetic.solve(system, "forward", start);
  const { states, coefficients } = timeAsReward(chain).gains;
  for (const [index, state] of states.entries()) spent.addMultiple(state, flow, state, coefficients[index]);
  const carried = states.some((state) => !spent.isZero(state))
    ? await arithmetic.solve(system, "forward", spent)
    : spent;
  const endings = weightsInto(system, groups);
  const [chances, times] = [flow, carried].map((values) => {
    const sums = arithmetic.masses(groups.length + 1);
    for (const [group, ending] of endings.entries()) {
      for (const [index, state] of ending.states.entries())
        sums.addMultiple(group, values, state, ending.coefficients[index]);
      sums.add(groups.length, sums, group);
    }
    return sums;
  });
  return Array.from({ length: groups.length + 1 }, (_, group) => {
    times.setQuotient(group, times, group, chances, group);
    return times.enclosure(group);
  });
}
