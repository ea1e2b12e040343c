import { expect, test } from "vitest";
import { ChainBuilder } from "../../src/markov/chain.js";
import { optimizeByComponents } from "../../src/markov/decision/by-components.js";
import { optimize } from "../../src/markov/decision/optimize.js";
import { explore } from "../../src/markov/explore.js";
import { Monitor } from "../../src/markov/monitor.js";
import { only } from "../../src/markov/outcome-set.js";
import { spaceUnder } from "../../src/markov/policy-space.js";
import { Random } from "../../src/math/random.js";
import { compare, subtract, toNumber } from "../../src/math/rational.js";

const STATES = 24;
const BOUNDED = { method: "bounded" };

/** States mostly lead on. `patience` is the weight of going back, and `pick` makes it a chain. */
function randomModel(seed, patience, pick) {
  const random = new Random(seed);
  const onward = (state) => Math.min(STATES + random.below(2), state + 1 + random.below(8));
  const rows = Array.from({ length: STATES }, (_, state) =>
    Array.from({ length: 1 + random.below(3) }, () => ({
      reward: random.below(5) - 2,
      steps: [
        [onward(state), 1 + random.below(3)],
        ...(random.below(2) ? [[onward(state), 1]] : []),
        ...(random.below(3) ? [[state - (state % 6), patience]] : []),
      ],
    })),
  );
  return {
    outcomes: ["win", "loss"],
    rewards: ["score"],
    initial: Int32Array.of(0),
    expand([state], _, sink) {
      if (state >= STATES) return state - STATES;
      for (const { reward, steps } of pick ? [rows[state][pick(state)]] : rows[state]) {
        sink.choice(0);
        for (const [next, weight] of steps) {
          sink.step(Int32Array.of(next), 1, weight, 0);
          sink.earn(0, reward, weight);
        }
      }
      return -1;
    },
  };
}

const spaceOf = (model, keepsChoices) => explore(model, {}, new Monitor(), { keepsChoices });
const AIMS = [
  { outcomes: only(0) },
  { total: 0, endlessIsInfinite: false },
  { total: "steps", endlessIsInfinite: true },
];

test.each([1, 2, 3, 4, 5, 6])("%i: the bound is the optimum, and the policy earns it", async (seed) => {
  const patience = seed % 2 ? 1 : 40;
  const { process, states } = await spaceOf(randomModel(seed, patience), true);
  for (const objective of AIMS.flatMap((aim) => [1, -1].map((sign) => ({ ...aim, sign })))) {
    const quick = await optimizeByComponents(process, objective, BOUNDED, new Monitor(), 0);
    const { bound } = await optimize(process, objective, { method: "exact" }, new Monitor());
    const pick = (state) => {
      const number = states.numberOf(Int32Array.of(state), 1);
      return quick.policy[number] - process.choiceStart[number];
    };
    const played = randomModel(seed, patience, pick);
    const earned = await optimize((await spaceOf(played, true)).process, objective, { method: "exact" }, new Monitor());
    expect(compare(quick.bound, bound)).not.toBe(-objective.sign);
    expect(Math.abs(toNumber(subtract(quick.bound, earned.bound)))).toBeLessThanOrEqual(
      1e-9 * Math.abs(toNumber(bound)),
    );
    expect(spaceUnder(process, quick.policy, states).chain).toEqual((await spaceOf(played)).chain);
  }
});

/** Each state has its choices, each of which is a list of the states that it leads to. The last two are a win and a loss. */
function processOf(choices) {
  const builder = new ChainBuilder();
  const choiceStart = [0];
  for (const own of [...choices, [], []]) {
    for (const targets of own) {
      for (const target of targets) builder.addEdgeTo(target, 1);
      builder.endRow(-1);
    }
    choiceStart.push(builder.states);
  }
  const outcome = Int8Array.from([...choices.map(() => -1), 0, 1]);
  return {
    states: outcome.length,
    choiceStart: Int32Array.from(choiceStart),
    rows: builder.finish(["win", "loss"], []),
    outcome,
  };
}

const winning = (choices) =>
  optimizeByComponents(processOf(choices), { outcomes: only(0), sign: 1 }, BOUNDED, new Monitor(), 0);

test("a sure win is exact, and is had by the quickest way", async () => {
  const { bound, isExact, policy } = await winning([[[2, 3], [1], [0, 0, 0, 2], [2]], [[0, 2]]]);
  expect([toNumber(bound), isExact, policy[0]]).toEqual([1, true, 3]);
});

test("loops of all sizes follow each other in the same memory", async () => {
  const sizes = [3, 20_000, 2, 700, 5];
  const win = sizes.reduce((sum, size) => sum + size);
  let end = 0;
  // Wherever a ring is left, that is for the next three times in four, or by the other choice one time in two.
  const rings = sizes.flatMap((size) => {
    const first = end;
    end += size;
    const onward = (index) => first + ((index + 1) % size);
    return Array.from({ length: size }, (_, index) => [
      [onward(index), end, win + 1],
      [onward(index), end, end, end, win + 1],
    ]);
  });
  expect(toNumber((await winning(rings)).bound)).toBeCloseTo(0.75 ** 5, 12);
});

test("a loop that a player can stay in is left to the general method", async () => {
  expect(await winning([[[1], [2, 3]], [[0]]])).toBeUndefined();
});
