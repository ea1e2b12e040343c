import { describe, expect, test } from "vitest";
import { analyze, analyzeNet, defineNet, toGraph } from "../../src/index.js";
import { Monitor } from "../../src/markov/monitor.js";
import { Solver } from "../../src/markov/solve/solver.js";
import { transientSystem } from "../../src/markov/solve/system.js";
import { relativeWidth } from "../../src/math/enclosure.js";
import { enclosureOf } from "../../src/math/range.js";
import { compare } from "../../src/math/rational.js";
import { condensationOf } from "../support/chains.js";
import { stopTheClock } from "../support/clock.js";
import { CLASSIC } from "../support/worlds.js";

/** `steps(n)` gives pairs of the next number and its weight. The game is won at -1, and stops at any other negative one. */
const walk = (steps, score = 0) =>
  defineNet({
    places: { at: [0] },
    transitions: {
      step: {
        bind: { at: "n" },
        guard: ({ n }) => n >= 0,
        draw: { next: ({ n }) => steps(n) },
        give: { at: ({ next }) => [next] },
        reward: { score },
      },
    },
    outcomes: { win: ({ at }) => at[0] === -1 },
  });

function expectEncloses(bounded, exact) {
  const [{ lower, upper }, truth] = [enclosureOf(bounded), enclosureOf(exact).lower];
  expect([bounded.exact, compare(lower, truth), compare(upper, truth)]).toEqual([null, -1, 1]);
  expect(relativeWidth({ lower, upper })).toBeLessThan(1e-10);
}

describe("bounds enclose the fractions", () => {
  test.each([
    [
      "one tiny edge",
      walk(
        () => [
          [-1, "1e-61"],
          [-2, 1],
        ],
        1,
      ),
    ],
    [
      "a loop that is left once in 10^400 steps",
      walk(
        (n) => [
          [1 - n, 1],
          [-1, "1e-400"],
          [-2, "3e-400"],
        ],
        1,
      ),
    ],
    [
      "self-loops of nearly 1",
      walk(
        (n) => [
          [n, "1e500"],
          [1 - n, 1],
          [n - 2, 1],
        ],
        1,
      ),
    ],
    [
      "the rewards 1/1 to 1/800",
      walk(
        (n) =>
          n < 799
            ? [
                [n + 1, 99],
                [-2, 1],
              ]
            : [[-1, 1]],
        ({ n }) => `1/${n + 1}`,
      ),
    ],
    [
      "a reward of 1e309",
      walk(
        () => [
          [0, 1],
          [-1, 1],
          [-2, 1],
        ],
        "1e309",
      ),
    ],
  ])("with %s", async (_, net) => {
    const [bounded, exact] = [await analyzeNet(net, { method: "bounded" }), await analyzeNet(net, { method: "exact" })];
    for (const pick of [(odds) => odds.probability.win, (odds) => odds.rewards.score])
      expectEncloses(pick(bounded), pick(exact));
  });

  test("of a chance within a deadline that is too small for a double", async () => {
    const net = walk((n) =>
      n === 0
        ? [
            [1, 1],
            [-2, "1e30"],
          ]
        : [
            [-1, 1],
            [-2, "1e300"],
            [1, 1],
          ],
    );
    const [bounded, exact] = [
      await analyzeNet(net, { method: "bounded", within: 9 }),
      await analyzeNet(net, { method: "exact", within: 9 }),
    ];
    expectEncloses(bounded.within.probability.win, exact.within.probability.win);
  });

  test("of a world that all but never goes west", async () => {
    const weights = { west: "1e-400" };
    const [bounded, exact] = [
      await analyze(CLASSIC, { weights, method: "bounded" }),
      await analyze(CLASSIC, { weights, method: "exact" }),
    ];
    expectEncloses(bounded.probability.eaten, exact.probability.eaten);
    expect((await toGraph(CLASSIC, { weights })).getNodeAttribute("0", "chance")).toBeCloseTo(
      exact.probability.win.value,
      10,
    );
  });
});

test("auto bounds a ruin of 10,000 states with one tiny edge", async () => {
  const net = walk((n) => [
    [n === 0 ? -2 : n - 1, 1],
    [n === 9999 ? -1 : n + 1, 1],
    [-3, n === 5000 ? "1e-61" : 0],
  ]);
  const { method, probability } = await analyzeNet(net);
  expect([method, probability.win.decimal]).toEqual(["bounded", expect.stringMatching(/^0\.0000999900/)]);
});

test("weights of 30,000 digits are bounded, and fractions for them refused past the time allowed", async () => {
  const net = walk((n) => [
    [1 - n, `0.${"3".repeat(30_000)}`],
    [-1, `0.${"1".repeat(29_999)}7`],
    [-2, "0.5"],
  ]);
  expect((await analyzeNet(net)).probability.win.decimal).toMatch(/^0\.1818181818/);
  stopTheClock();
  await expect(analyzeNet(net, { method: "exact", maxSeconds: 1 })).rejects.toMatchObject({ code: "too-slow" });
});

test("bounds that share no digit claim none", async () => {
  const net = walk(
    () => [
      [-1, 1],
      [-2, 1],
    ],
    ({ next }) => (next === -1 ? "1.000000000000004" : -1),
  );
  expect((await analyzeNet(net, { method: "bounded" })).rewards.score.decimal).toBe("0");
});

test.each([
  [3600, /Use \{ method: "exact" \}, which is predicted to take 1 second/],
  [1e-9, /Exact fractions are predicted to take .* Use a smaller game\.$/],
])("without bounds, fractions are advised only if they fit in %d s", async (maxSeconds, advice) => {
  // Iterating can't prove anything about games of 10^60 steps.
  const system = transientSystem(
    await condensationOf([
      [
        [1, 10n ** 30n],
        [2, 1],
      ],
      [[0, 1]],
      [
        [0, 10n ** 30n],
        [3, 1],
      ],
    ]),
  );
  const solver = new Solver(system, { method: "bounded", blockMethod: "iterative", maxSeconds }, new Monitor());
  await expect(solver.evaluate([{ moment: 0, states: [2], coefficients: [1] }])).rejects.toThrow(advice);
});
