import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, whatIf } from "../../src/index.js";
import { compare, parseRational } from "../../src/math/rational.js";
import { stopTheClock } from "../support/clock.js";
import { benchmarkWorld, randomWorlds, sameRoom } from "../support/worlds.js";

async function freshWin({ scenario }, { room, change }, options) {
  const pits = change === "add-pit" ? [...scenario.pits, room] : scenario.pits.filter((pit) => !sameRoom(pit, room));
  expect(pits.length).not.toBe(scenario.pits.length);
  return (await analyze({ ...scenario, pits }, { ...options, method: "exact" })).probability.win.exact;
}

async function expectBoundsHold(result, changes, options) {
  for (const change of changes) {
    const exact = parseRational(await freshWin(result, change, options));
    expect(compare(parseRational(change.win.lower), exact)).toBeLessThanOrEqual(0);
    expect(compare(parseRational(change.win.upper), exact)).toBeGreaterThanOrEqual(0);
    expect(change.win.decimal === "0").toBe(exact.numerator === 0n);
  }
}

const weights = fc.constantFrom(undefined, { north: 3, west: "1/2" });

test("each value equals a fresh analysis, for every agent", () =>
  fc.assert(
    fc.asyncProperty(
      randomWorlds(3),
      fc.constantFrom("random", "blind", "no-backtrack", "explorer", "reasoner"),
      weights,
      async (world, agent, weights) => {
        const result = await whatIf(world, { agent, weights });
        expect(result.rooms).toHaveLength(world.size[0] * world.size[1] - world.walls.length - 1);
        for (const change of result.rooms)
          expect(change.win.exact).toBe(await freshWin(result, change, { agent, weights }));
      },
    ),
    { seed: 8, numRuns: 40 },
  ));

test("the bounds from low-rank updates enclose a fresh analysis", () =>
  fc.assert(
    fc.asyncProperty(randomWorlds(6), fc.constantFrom("random", "blind"), weights, async (world, agent, weights) => {
      const result = await whatIf(world, { agent, weights, method: "bounded" });
      await expectBoundsHold(result, result.rooms, { agent, weights });
    }),
    { seed: 8, numRuns: 60 },
  ));

test("a large world solves afresh only its pits, its Wumpus and its treasure", async () => {
  let afresh = 0;
  const onProgress = ({ phase, total }) => {
    if (phase === "solving changed worlds") afresh = total;
  };
  const result = await whatIf(benchmarkWorld("lattice", 16), { onProgress });
  expect([result.method, afresh]).toEqual(["bounded", 6]);
  await expectBoundsHold(
    result,
    result.rooms.filter((_, index) => index % 23 === 0),
    {},
  );
});

test("updates work where the probability is too small for a double", async () => {
  const weights = { west: 100_000 };
  const result = await whatIf({ size: [80, 2], treasure: [80, 1], pits: [[1, 2]] }, { weights, method: "bounded" });
  expect(result.base.value).toBe(0);
  await expectBoundsHold(
    result,
    result.rooms.filter((_, index) => index % 37 === 20),
    { weights },
  );
});

test("a job that would take too long is refused", async () => {
  stopTheClock();
  await expect(whatIf(benchmarkWorld("lattice", 32), { method: "exact", maxSeconds: 5 })).rejects.toThrow(
    /method: "bounded"/,
  );
});
