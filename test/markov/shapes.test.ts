// Chains that are not flat grids: small ones against their fractions under every solver, and large ones as a user solves them.

import { describe, expect, test } from "vitest";
import { solveChain } from "../../src/index.js";
import { Monitor } from "../../src/markov/monitor.js";
import { only } from "../../src/markov/outcome-set.js";
import { levelOf, writeResidual } from "../../src/markov/solve/bounded/iterative/level.js";
import { isScattered, Tiles } from "../../src/markov/solve/bounded/iterative/tiles.js";
import { hasNoBounds, sweep } from "../../src/markov/solve/bounded/sweep.js";
import { transientSystem, weightsInto } from "../../src/markov/solve/system.js";
import { around } from "../../src/math/enclosure.js";
import { Random } from "../../src/math/random.js";
import { parseRational } from "../../src/math/rational.js";
import { wideToRational } from "../../src/math/wide.js";
import { condensationOf, expectEncloses, solveRows } from "../support/chains.js";
import { cube, explicitFiles, queues, repair, tangle, valleys } from "../support/shapes.js";

const SHAPES = {
  cube: (weigh) => cube(4, weigh),
  "four dimensions": (weigh) => cube(3, weigh, 4),
  queues: (weigh) => queues(4, weigh),
  tangle: (weigh) => tangle(100, weigh),
  repair: (weigh) => repair(6, weigh),
};

const scattered = (bits) => (random) => (weight) => BigInt(weight) << BigInt(random.below(bits));
/** With each weighting, the methods that may refuse. None may be wrong. */
const WEIGHTINGS = [
  ["as they are", () => undefined, []],
  ["scattered over 12 bits", scattered(12), []],
  ["scattered over 60 bits", scattered(60), ["multifrontal", "iterative", "hubs"]],
  ["tiny on the way out", () => (weight, isOutward) => weight * (isOutward ? 1 : 1e9), ["multifrontal", "iterative"]],
  ["huge on the way out", () => (weight, isOutward) => BigInt(weight) << (isOutward ? 140n : 0n), []],
];

async function chanceFromTheEnd(condensation, outcome, blockMethod) {
  const system = transientSystem(condensation);
  const source = weightsInto(system, [outcome])[0];
  const { moments, error } = await sweep(system, "backward", source, 1, { blockMethod }, new Monitor());
  const start = system.position[0];
  return around(wideToRational(moments[0].mantissa[start], moments[0].scale[start]), error[start]);
}

async function expectEveryMethodEncloses(rows, mayRefuse) {
  const exact = await solveRows(rows, { method: "exact" }, false);
  const done = only(rows.length % 2);
  for (const blockMethod of [undefined, "multifrontal", "wide", "iterative", "hubs"]) {
    const widest = mayRefuse.includes(blockMethod) ? 1e-2 : 1e-9;
    try {
      const bounded = await solveRows(rows, { method: "bounded", blockMethod }, false);
      expectEncloses(bounded.probability(done), exact.probability(done).lower, widest);
      expectEncloses(bounded.meanLength(done), exact.meanLength(done).lower, widest);
      expectEncloses(
        await chanceFromTheEnd(exact.condensation, done, blockMethod),
        exact.probability(done).lower,
        widest,
      );
    } catch (error) {
      if (!(hasNoBounds(error) && mayRefuse.includes(blockMethod)))
        throw new Error(`By ${blockMethod}`, { cause: error });
    }
  }
}

describe.each(Object.entries(SHAPES))("bounds enclose the fractions of %s", (_, shape) => {
  test.each(WEIGHTINGS)("with weights %s", (_, weighting, mayRefuse) =>
    expectEveryMethodEncloses(shape(weighting(new Random(17))), mayRefuse),
  );
});

test("several deep valleys take a hub each", () =>
  expectEveryMethodEncloses(valleys(5, 10 ** 9), ["multifrontal", "iterative"]));

describe("chains that are too large to factor quickly", () => {
  async function solved(rows) {
    const phases = new Set();
    const odds = await solveChain(explicitFiles(rows), { onProgress: ({ phase }) => phases.add(phase) });
    expect([...phases]).toContain("iterating");
    expect([...phases]).not.toContain("factoring");
    return odds;
  }
  const expectProven = ({ lower, upper }, fraction) =>
    expectEncloses({ lower: parseRational(lower), upper: parseRational(upper) }, parseRational(fraction));

  test("a walk in a box", async () => expectProven((await solved(cube(12, undefined, 4))).probability, "1/4"));

  test("thirteen parts under repair, for 10^18 steps", async () =>
    expectProven((await solved(repair(13))).steps, "729834456943989438359/462"));

  test("the chances from the end agree with those from the start, against a drift", async () => {
    const rows = queues(16, (weight, isOutward) => (isOutward ? 2 : weight));
    const chance = (await solveRows(rows, { method: "bounded", blockMethod: "multifrontal" }, false)).probability(
      only(0),
    );
    expectEncloses(await chanceFromTheEnd(await condensationOf(rows), only(0), "iterative"), chance.lower);
  });
});

test("a solver that doesn't fit in memory gives way to the next", async () => {
  const phases = new Set();
  const options = { maxMemory: 6e5, onProgress: ({ phase }) => phases.add(phase) };
  const files = explicitFiles(cube(8));
  await expect(solveChain(files, { ...options, method: "exact" })).rejects.toMatchObject({ code: "out-of-memory" });
  const { method, probability } = await solveChain(files, options);
  expect([method, phases.has("factoring"), phases.has("iterating")]).toEqual(["bounded", false, true]);
  const [lower, upper] = [probability.lower, probability.upper].map(parseRational);
  expectEncloses({ lower, upper }, parseRational("1/3"), 1e-9);
  await expect(solveChain(files, { maxMemory: 3e5 })).rejects.toMatchObject({ code: "out-of-memory" });
});

test("sweeps by tiles find the solution of scattered equations, and tiles give the residual that rows give", () => {
  const [size, random] = [270_000, new Random(5)];
  const levelWith = (columnOf) =>
    levelOf({
      size,
      rowStart: new Int32Array(size + 1).map((_, row) => row),
      column: new Int32Array(size).map((_, row) => columnOf(row) % size),
      weight: new Float64Array(size).map(() => 1 + random.below(3)),
      diagonal: new Float64Array(size).fill(1024),
    });
  const level = levelWith((row) => row + 1 + random.below(size - 1));
  expect([level, levelWith((row) => row + 1)].map(isScattered)).toEqual([true, false]);
  const [rightSide, solution, byRows, byTiles] = [1, 0, 0, 0].map((value) => new Float64Array(size).fill(value));
  const tiles = new Tiles(level);
  tiles.apply(rightSide, solution, byRows);
  writeResidual(level, rightSide, solution, byRows);
  tiles.writeResidual(rightSide, solution, byTiles);
  expect(byRows.every((left, row) => Math.abs(left) < 1e-6 && Math.abs(left - byTiles[row]) < 1e-15)).toBe(true);
});
