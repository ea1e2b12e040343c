/** What exploring would find under a policy, read off the process, so that the game need not be explored twice. */

import { integers } from "./arrays.js";
import { ChainBuilder, exactWeight } from "./chain.js";
import type { StateSpace, States } from "./explore.js";
import { NO_CHOICE, type Process } from "./process.js";
import { type Combination, RewardBuilder } from "./rewards.js";

/** `words` are those of the process's states. */
export function spaceUnder({ states, rows, outcome, stays }: Process, policy: Int32Array, words: States): StateSpace {
  const [builder, reached, numbers] = [new ChainBuilder(), integers(states), integers(states).fill(-1)];
  let size = 1;
  numbers[0] = 0;
  for (let state = 0; state < size; state++) {
    const choice = policy[reached[state]];
    for (let edge = rows.rowStart[choice]; choice !== NO_CHOICE && edge < rows.rowStart[choice + 1]; edge++) {
      const next = rows.target[edge];
      if (numbers[next] < 0) {
        numbers[next] = size;
        reached[size++] = next;
      }
      builder.addEdgeTo(numbers[next], exactWeight(rows, edge));
    }
    builder.endRow(outcome[reached[state]]);
  }
  const kept = reached.subarray(0, size);

  function taken({ states: choices, coefficients }: Combination): Combination {
    const [entries, byState] = [integers(states).fill(-1), new RewardBuilder()];
    // Choices ascend with their states.
    for (let entry = 0, state = 0; entry < choices.length; entry++) {
      while (state < states && policy[state] < choices[entry]) state++;
      if (policy[state] === choices[entry]) entries[state] = entry;
    }
    for (let state = 0; state < size && choices.length > 0; state++)
      if (entries[kept[state]] >= 0) byState.add(state, coefficients[entries[kept[state]]], 1);
    return byState.gains;
  }

  const rewards = rows.rewards.map(({ gains, costs }) => ({ gains: taken(gains), costs: taken(costs) }));
  return {
    chain: builder.finish(
      rows.outcomes,
      rewards,
      stays && { ...stays, index: kept.map((state) => stays.index[state]) },
    ),
    states: {
      size,
      get: (state) => words.get(kept[state]),
      lengthOf: (state) => words.lengthOf(kept[state]),
      read: (state, into) => words.read(kept[state], into),
      numberOf: (sequence, length) => numbers[words.numberOf(sequence, length)],
    },
  };
}
