import { describe, expect, test } from "vitest";
import { analyzeNet, defineNet, simulateNet, stateSpace, toGraph } from "../../src/index.js";
import { CLASSIC } from "../support/worlds.js";

describe("random firing", () => {
  const race = defineNet({
    places: { turn: [null], urn: ["a", "a", "b", "c"], drawn: [] },
    transitions: {
      draw: { take: { turn: [null] }, bind: { urn: "ball" }, give: { drawn: ({ ball }) => [ball] } },
      pass: { take: { turn: [null] }, weight: "1/3" },
    },
    outcomes: { a: ({ drawn }) => drawn[0] === "a", other: ({ drawn }) => drawn.length > 0 },
  });

  test("picks a transition by weight, and then one of its tokens", async () => {
    const { probability } = await analyzeNet(race);
    expect(probability).toMatchObject({ a: { exact: "3/8" }, other: { exact: "3/8" }, deadlock: { exact: "1/4" } });
  });

  test("is the same in the simulator", async () => {
    const { intervals } = await simulateNet(race, { seed: 5, runs: 40_000 });
    for (const [outcome, chance] of [
      ["a", 0.375],
      ["other", 0.375],
    ]) {
      expect(intervals[outcome][0]).toBeLessThan(chance);
      expect(intervals[outcome][1]).toBeGreaterThan(chance);
    }
  });

  const deal = (transition) =>
    defineNet({
      places: { deck: ["A", "A", "K", "K", "K"], pool: ["A", "A", "A", "K"], hand: [] },
      transitions: { deal: { inhibit: ["hand"], give: { hand: ({ x, y }) => [x + y] }, ...transition } },
      outcomes: { aces: ({ hand }) => hand[0] === "AA" },
    });
  const twice = { hand: ({ x }) => [x + x] };

  test.each([
    ["two cards from one place", { bind: { deck: ["x", "y"] } }, "1/10"],
    ["a pair", { bind: { deck: ["x", "x"] }, give: twice }, "1/4"],
    ["one value from two places", { bind: { deck: "x", pool: "x" }, give: twice }, "2/3"],
    ["with a weight function", { bind: { deck: "x" }, weight: ({ x }) => (x === "A" ? 3 : 1), give: twice }, "2/3"],
    [
      "with tokens that are taken, not bound",
      { bind: { deck: "x" }, take: { pool: ({ x }) => [x] }, give: twice },
      "2/5",
    ],
    ["but not a player's choices", { bind: { deck: "x" }, player: true, give: twice }, "1/2"],
  ])("counts the ways to pick tokens: %s", async (_, transition, aces) => {
    expect((await analyzeNet(deal(transition))).probability.aces.exact).toBe(aces);
  });

  test("ends at a stop, though transitions are enabled", async () => {
    const net = defineNet({
      places: { n: [0] },
      transitions: {
        t: {
          bind: { n: "n" },
          guard: ({ n }) => n < 3,
          draw: {
            d: [
              [1, 1],
              [2, 1],
            ],
          },
          give: { n: ({ n, d }) => [n + d] },
        },
      },
      stops: { two: ({ n }) => n[0] === 2 },
      outcomes: { past: () => true },
    });
    expect((await analyzeNet(net)).probability).toMatchObject({ two: { exact: "3/4" }, past: { exact: "1/4" } });
  });

  test("needs two equal tokens for two variables with one value", async () => {
    const pairs = defineNet({ places: { bag: [1, 1, 2] }, transitions: { pair: { bind: { bag: ["x", "y"] } } } });
    expect(await stateSpace(pairs)).toMatchObject({ nodes: 3, arcs: 3 });
  });

  test("takes records with their keys in any order as one colour", async () => {
    const net = defineNet({ places: { p: [{ x: 1, y: 2 }] }, transitions: { t: { take: { p: [{ y: 2, x: 1 }] } } } });
    expect((await stateSpace(net)).bounds.p).toEqual({
      upper: 1,
      lower: 0,
      upperMultiset: "1`{x=1,y=2}",
      lowerMultiset: "empty",
    });
  });

  test("copes with a net that is dead from the start", async () => {
    const { probability, steps } = await analyzeNet(defineNet({ places: { p: [] }, transitions: {} }));
    expect([probability.deadlock.exact, steps.all.mean.exact]).toEqual(["1", "0"]);
  });
});

test.each([
  [{ give: { stok: [1] } }, /unknown place "stok". Did you mean "stock"/],
  [{ gaurd: () => true }, /unknown key "gaurd"/],
  [{ weight: 0 }, /weight of "t" is 0/],
  [{ choose: { x: [1, 1] } }, /twice/],
  [{ bind: { stock: "x" }, guard: ({ y }) => y > 0 }, /variable "y", which nothing binds/],
  [{ bind: { stock: "x" }, give: { stock: ({ x }) => x } }, /must be a list of tokens/],
  [{ bind: { stock: "x" }, give: { stock: () => [Number.NaN] } }, /NaN can't be a token/],
])("the transition %o is refused", async (t, message) => {
  await expect(async () => analyzeNet(defineNet({ places: { stock: [1] }, transitions: { t } }))).rejects.toThrow(
    message,
  );
});

describe("the state-space report", () => {
  test("of the classic world", async () => {
    const report = await stateSpace(CLASSIC);
    expect(report).toMatchObject({ nodes: 37, arcs: 83, homeMarkings: [], liveTransitions: [] });
    expect(report.deadMarkings).toHaveLength(9);
    expect(report.shortestFirings).toMatchObject({ win: ["T1_2", "T2_6", "T6_10"], pit: ["T1_2", "T2_3"] });
    expect(report.bounds.R3).toMatchObject({ upper: 1, lower: 1, upperMultiset: "1`(0,0,2,0) ++ 1`(3,0,2,0)" });
    // A transition between two rooms that both stop the agent never fires.
    expect(report.deadTransitions).toEqual(["T10_11"]);
  });

  test("of a corridor, counted by hand", async () => {
    const report = await stateSpace({ size: [3, 1], treasure: [3, 1] });
    expect(report).toMatchObject({ nodes: 3, arcs: 3, sccNodes: 2, sccArcs: 1, deadMarkings: [2], homeMarkings: [2] });
  });

  test("of a world where the game never ends", async () => {
    const report = await stateSpace({ size: [2, 1] });
    expect(report).toMatchObject({ sccNodes: 1, homeMarkings: [0, 1], liveTransitions: ["T1_2"], deadMarkings: [] });
  });
});

test.each([
  ["a place", { next: ({ n }) => [n + 1], sent: ({ n }) => [n] }, 0, "sent"],
  ["a list", { next: ({ n }) => [[...n, 1]] }, [], "next"],
  ["a token that doubles", { next: ({ n }) => [[n, n]] }, [], "next"],
])("%s that keeps growing stops at the limit on memory, and is named", async (_, give, first, place) => {
  const net = { places: { sent: [], next: [first] }, transitions: { send: { bind: { next: "n" }, give } } };
  await expect(analyzeNet(net, { maxMemory: 4e6 })).rejects.toMatchObject({
    code: "out-of-memory",
    message: expect.stringContaining(`place "${place}"`),
  });
});

test("a shortest way has the bindings and draws that replay it, under best play too", async () => {
  const net = {
    places: { purse: [1] },
    transitions: {
      bet: {
        player: true,
        bind: { purse: "money" },
        choose: { stake: [1, 2] },
        guard: ({ money, stake }) => stake <= money && money + stake <= 4,
        draw: {
          luck: [
            [-1, 3],
            [1, 2],
          ],
        },
        give: { purse: ({ money, stake, luck }) => [money + luck * stake] },
      },
    },
    outcomes: { done: ({ purse }) => purse[0] === 0, win: ({ purse }) => purse[0] === 4 },
  };
  for (const options of [{}, { maximize: "win" }]) {
    expect(await analyzeNet(net, options)).toMatchObject({
      shortest: ["bet", "bet"],
      shortestWay: [1, 2].map((money) => ({ transition: "bet", binding: { money, stake: money, luck: 1 } })),
    });
  }
});

test("a graph's target is that of the analysis, and a guard that gives null does not hold", async () => {
  const graph = await toGraph({
    places: { a: [1] },
    transitions: {
      t: {
        bind: { a: "x" },
        guard: ({ x }) => x,
        draw: {
          y: [
            [0, 1],
            [null, 3],
          ],
        },
        give: { a: ({ y }) => [y] },
      },
    },
    outcomes: { lose: ({ a }) => a[0] === null, win: () => true },
  });
  expect(JSON.stringify(graph.getNodeAttributes("0"))).toContain("0.25");
});
