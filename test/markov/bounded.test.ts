import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { isPossible } from "../../src/markov/condensation.js";
import { Monitor } from "../../src/markov/monitor.js";
import { ENDLESS, only } from "../../src/markov/outcome-set.js";
import { sweep } from "../../src/markov/solve/bounded/sweep.js";
import { transientSystem, weightsInto } from "../../src/markov/solve/system.js";
import { around, relativeWidth } from "../../src/math/enclosure.js";
import { parseRational } from "../../src/math/rational.js";
import { wideToNumber, wideToRational } from "../../src/math/wide.js";
import large from "../reference/large.json";
import { expectEncloses, randomChains, solveRows } from "../support/chains.js";
import { stopTheClock } from "../support/clock.js";
import { benchmarkWorld, CLASSIC, GAUNTLET, randomWorlds } from "../support/worlds.js";

const boundsOf = ({ lower, upper }) => ({ lower: parseRational(lower), upper: parseRational(upper) });

async function expectBoundsHold(rows, widest) {
  const [bounded, exact] = [await solveRows(rows, { method: "bounded" }), await solveRows(rows, { method: "exact" })];
  for (const outcomes of [only(0), only(1), ENDLESS])
    expectEncloses(bounded.probability(outcomes), exact.probability(outcomes).lower, widest);
  for (const outcomes of [only(0), only(1)].filter((outcome) => isPossible(exact.condensation, outcome))) {
    expectEncloses(bounded.meanLength(outcomes), exact.meanLength(outcomes).lower, widest);
  }
}

/** A walk on a square, pulled toward its start, with both endings in the far corner. */
function driftRows(side, pull) {
  const rows = Array.from({ length: side * side }, (_, state) => {
    const [x, y] = [state % side, Math.floor(state / side)];
    return [
      x > 0 && [state - 1, pull],
      y > 0 && [state - side, pull],
      x < side - 1 && [state + 1, 1],
      y < side - 1 && [state + side, 1],
    ].filter(Boolean);
  });
  rows.at(-1).push([side * side, 1], [side * side + 1, 2]);
  return rows;
}

describe("bounds enclose the exact value", () => {
  test.each([2, 40, 150, 1500])("on random chains with weights of up to %i bits", (bits) =>
    fc.assert(
      fc.asyncProperty(randomChains(bits > 1000 ? 5 : bits > 100 ? 14 : 25, bits), (rows) => expectBoundsHold(rows)),
      { seed: 3, numRuns: 80 },
    ),
  );

  test("on walks against a drift, whose games last up to 10^200 steps", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 0, max: 30 }), (side, bits) =>
        expectBoundsHold(driftRows(side, 2 ** bits), 1e-7),
      ),
      { seed: 5, numRuns: 40 },
    ));

  test("on random worlds, as printed", () =>
    fc.assert(
      fc.asyncProperty(randomWorlds(12), async (world) => {
        const exact = await analyze(world, { method: "exact", within: 25 });
        const bounded = await analyze(world, { method: "bounded", within: 25 });
        const quantities = ({ probability, steps, winWithin }) =>
          [...Object.values(probability), steps.win?.mean, steps.lose?.mean, winWithin.probability].filter(Boolean);
        for (const [index, quantity] of quantities(bounded).entries()) {
          expectEncloses(boundsOf(quantity), parseRational(quantities(exact)[index].exact), 1e-12);
        }
        expect(bounded.steps.all.sd ?? 0).toBeCloseTo(exact.steps.all.sd ?? 0, 8);
      }),
      { seed: 9, numRuns: 100 },
    ));
});

test.each([3, 60, 1500])("a backward solve gives the start's chance too, with weights of up to %i bits", (bits) =>
  fc.assert(
    fc.asyncProperty(randomChains(bits > 1000 ? 5 : 25, bits), async (rows) => {
      const exact = await solveRows(rows, { method: "exact" });
      const system = transientSystem(exact.condensation);
      fc.pre(system.states.length > 0);
      const { moments, error } = await sweep(
        system,
        "backward",
        weightsInto(system, [only(0)])[0],
        1,
        {},
        new Monitor(),
      );
      const start = system.position[0];
      const chance = wideToRational(moments[0].mantissa[start], moments[0].scale[start]);
      expectEncloses(around(chance, error[start]), exact.probability(only(0)).lower);
      expect(wideToNumber(moments[0], start)).toBeLessThan(1 + 1e-9);
    }),
    { seed: 4, numRuns: 60 },
  ),
);

test.each(large.filter(({ name }) => Number(name.split("-")[1]) <= 256))(
  "$name",
  async ({ name, win, meanAll, meanWin }) => {
    const [family, side] = name.split("-");
    const { probability, steps } = await analyze(benchmarkWorld(family, Number(side)), { method: "bounded" });
    for (const [quantity, expected] of [
      [probability.win, win],
      [steps.all.mean, meanAll],
      [steps.win.mean, meanWin],
    ]) {
      expect(Math.abs(quantity.value / expected - 1)).toBeLessThan(1e-9);
      expect(relativeWidth(boundsOf(quantity))).toBeLessThan(1e-12);
    }
  },
);

describe("probabilities too small for a double", () => {
  test("the gauntlet", async () => {
    const { probability } = await analyze(GAUNTLET, { method: "bounded" });
    expectEncloses(
      boundsOf(probability.win),
      parseRational((await analyze(GAUNTLET, { method: "exact" })).probability.win.exact),
    );
  });

  function serpentine(side) {
    const pits = [];
    for (let y = 2; y < side; y += 2) for (let x = 1; x <= side; x++) if (x !== (y % 4 ? side : 1)) pits.push([x, y]);
    return { size: side, pits, treasure: [side / 2, side] };
  }

  test("a winding corridor between pits, against its fraction", async () => {
    const exact = await analyze(serpentine(60), { method: "exact" });
    expect(exact.probability.win.value).toBe(0);
    expectEncloses(
      boundsOf((await analyze(serpentine(60), { method: "bounded" })).probability.win),
      parseRational(exact.probability.win.exact),
    );
  });

  test("the same at 400x400", async () => {
    const { method, probability, warnings } = await analyze(serpentine(400));
    expect([method, warnings]).toEqual(["bounded", []]);
    expect(probability.win.decimal).toMatch(/^[1-9]\.\d{9,}e-45\d{3}$/);
  });
});

describe("the choice of method", () => {
  test("auto gives fractions for a small world, and bounds for a large one", async () => {
    expect((await analyze(CLASSIC)).method).toBe("exact");
    expect(await analyze(benchmarkWorld("open", 128))).toMatchObject({
      method: "bounded",
      probability: { win: { exact: null } },
    });
  });

  test("auto keeps the bounds of a long walk against a drift, where fractions would take too long", async () => {
    stopTheClock();
    const meanBy = async (options) =>
      (await analyze(benchmarkWorld("open", 32), { weights: { south: 16, west: 16 }, ...options })).steps.all.mean;
    const kept = await meanBy({ maxSeconds: 1e-3 });
    expect(kept.exact).toBe(null);
    expectEncloses(boundsOf(kept), parseRational((await meanBy({ method: "exact" })).exact), 1e-5);
  });

  test("a job that would take too long, or not fit, is refused before it starts", async () => {
    stopTheClock();
    const phases = new Set();
    const options = { onProgress: ({ phase }) => phases.add(phase) };
    const world = benchmarkWorld("lattice", 128);
    await expect(analyze(world, { ...options, method: "exact", maxSeconds: 1 })).rejects.toMatchObject({
      code: "too-slow",
    });
    await expect(analyze(world, { ...options, maxMemory: 1e7 })).rejects.toMatchObject({ code: "out-of-memory" });
    expect(phases).toContain("predicting the cost");
    expect(phases).not.toContain("factoring");
  });
});
