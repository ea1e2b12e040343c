import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { saveDesigns, savePack } from "../../src/cli/design.js";
import { design } from "../../src/games/wumpus/design/design.js";
import { rangesAlong } from "../../src/games/wumpus/design/slope.js";
import { toScenario } from "../../src/games/wumpus/scenario.js";
import { analyze } from "../../src/games/wumpus/subject.js";
import { curve } from "../../src/index.js";
import { serialExecutor } from "../../src/markov/executor.js";
import { parseRange, standingIn } from "../../src/math/range.js";

afterEach(() => vi.restoreAllMocks());

test.each([
  { win: "0.03..0.04", pits: 3, minSteps: 4 },
  { win: "0.9..0.96", pits: 0 },
  { win: "0.4..0.6", pits: 3, agent: "reasoner", weights: { north: 2 } },
])("finds worlds in $win", async (request) => {
  const { worlds } = await design({ size: 4, count: 2, seed: 1, ...request });
  expect(worlds).toHaveLength(2);
  for (const { scenario } of worlds) {
    const { probability, steps } = await analyze(scenario, request);
    expect(standingIn(parseRange(request.win), probability.win)).toBe("inside");
    expect(steps.win.min).toBeGreaterThanOrEqual(request.minSteps ?? 1);
    const rooms = [scenario.start, ...scenario.wumpus, ...scenario.treasure, ...scenario.pits];
    expect(new Set(rooms.map(String)).size).toBe(3 + request.pits);
  }
});

test("keeps all that a sketch has", async () => {
  const from = { size: [5, 3], start: [2, 2], treasure: [[5, 3]], wumpus: [[4, 1]], walls: [[3, 2]] };
  const { worlds } = await design({ from: { ...from, pits: [1, 1] }, pits: 2, win: "0..1", seed: 1 });
  expect(worlds[0].scenario).toMatchObject({ ...from, pits: [[1, 1], expect.anything(), expect.anything()] });
});

test("counts mirror images and rotations once", async () => {
  const asked = { win: "0..1", count: 9, effort: 100, seed: 1 };
  expect((await design({ ...asked, size: 2, pits: 0 })).worlds).toHaveLength(3);
  const from = { size: 3, start: [2, 2], treasure: [2, 2] };
  expect((await design({ ...asked, from, pits: 1 })).worlds).toHaveLength(2);
});

test("gives the nearest after a miss, and the same with threads", async () => {
  const request = { size: 3, pits: 3, win: "0.99..1", effort: 250, seed: 2 };
  const alone = await design(request);
  expect(alone).toMatchObject({ worlds: [], tried: 250, nearest: { name: "Nearest" } });
  // Makes the search seem long from its start.
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (now += 2000));
  const executor = { threads: 3, run: vi.fn(serialExecutor().run) };
  expect(await design({ ...request, executor })).toEqual(alone);
  expect(executor.run).toHaveBeenCalled();
});

test.each([
  ["80%..20%", 3, undefined, "78%..82% 48%..52% 18%..22%"],
  ["0.5..0.52", 3, undefined, "49.6%..50.4% 50.6%..51.4% 51.6%..52.4%"],
  ["1..0", 4, "5%", "95%..100% 61.7%..71.7% 28.3%..38.3% 0%..5%"],
  ["1/2..1/2", 2, undefined, "48%..52% 48%..52%"],
])("the curve %s has %i ranges", (curve, count, tolerance, ranges) => {
  expect(rangesAlong(curve, count, tolerance).join(" ")).toBe(ranges);
});

test.each(["50%..30%", "30%..50%"])(
  "a pack along %s is in order and in range, though its ranges overlap",
  async (aim) => {
    const { worlds } = await design({ size: 3, pits: 1, curve: aim, count: 5, tolerance: 0.3, seed: 1 });
    expect(worlds.map(({ required }) => required[0].standing)).toEqual(Array(5).fill("inside"));
    const [{ trend, points }] = curve(worlds);
    expect([trend, points.some(({ breaks }) => breaks)]).toEqual([aim < "4" ? "easier" : "harder", false]);
  },
);

test("a level that is missed leaves the others as they are", async () => {
  const asked = { size: 3, pits: [3, 1], curve: "100%..40%", count: 2, seed: 1 };
  const [few, many] = [await design({ ...asked, effort: 60 }), await design({ ...asked, effort: 120 })];
  expect(few.missed).toMatchObject([{ level: 1, range: "98%..100%" }]);
  expect(few.worlds).toMatchObject([{ name: "Level 2", scenario: { pits: { length: 1 } } }]);
  expect(many.worlds).toEqual(few.worlds);
});

test("levels that are out of reach are given up early, and the others are found", async () => {
  const { missed, worlds, tried } = await design({
    size: 4,
    pits: 2,
    minSteps: 5,
    curve: "95%..35%",
    count: 5,
    seed: 1,
  });
  // 80,000 tries find no likelier win.
  expect(missed.map(({ nearest }) => nearest.probability.win.value.toFixed(4))).toEqual(Array(4).fill("0.4446"));
  expect([worlds.length, tried < 5000]).toEqual([1, true]);
});

test("moves marks under rules of your own, where mirror images differ", async () => {
  const rules = ({ marks }, { sides }) => ({
    places: { roll: [0] },
    transitions: {
      cast: {
        take: { roll: [0] },
        draw: { n: [1, 2, 3, 4].slice(0, sides).map((n) => [n, 1]) },
        give: { roll: ({ n }) => [n] },
      },
    },
    outcomes: { win: ({ roll }) => roll[0] > 0 && roll[0] <= marks.key[0][0] },
  });
  const asked = {
    from: { size: [3, 1], start: [2, 1], treasure: [2, 1] },
    pits: 0,
    marks: { key: 1 },
    rules,
    parameters: { sides: 4 },
  };
  const { worlds } = await design({ ...asked, curve: "75%..25%", count: 2, seed: 1 });
  expect(worlds.map(({ scenario }) => scenario.marks)).toEqual([{ key: [[3, 1]] }, { key: [[1, 1]] }]);
  expect(worlds[1].required).toEqual([{ name: "win", range: "23%..27%", standing: "inside" }]);
});

test("skips and counts worlds past the state limit", async () => {
  const request = { size: 4, pits: 3, win: "0.99..1", effort: 60, seed: 1 };
  expect((await design({ ...request, maxStates: 35 })).skipped).toBeGreaterThan(0);
  await expect(design({ ...request, maxStates: 1 })).rejects.toMatchObject({ code: "too-many-states" });
});

test.each([
  [{ size: 4, pits: 14 }, "{ pits: 13 } at most"],
  [{ size: 4, win: "0.5..2" }, "outside 0 to 1"],
  [{ size: 4, win: "0..0" }, "Only winnable"],
  [{}, "nothing to start from"],
  [{ size: 4, from: { size: 4 } }, "its own size"],
  [{ from: { size: 4 } }, "no treasure"],
  [{ size: 4, curve: "80%..20%" }, "one aim"],
  [{ size: 4, win: undefined, curve: "80..20" }, "The curve is"],
  [{ size: 4, win: undefined, curve: "80%..20%", count: 1 }, "from 2 to"],
  [{ size: 4, win: undefined, curve: "80%..20%", pits: [1, 14] }, "no room"],
  [{ size: 4, win: "80%..20%" }, "make a pack with"],
  [{ size: 4, tolerance: "5%" }, "for a pack"],
  [{ size: 4, pits: [1, 2] }, "for a pack"],
  [{ size: 4, marks: { key: 1 } }, "built-in rules would ignore"],
  [{ size: 4, marks: { pit: 1 } }, "is built in"],
  [{ size: 4, count: 0 }, '"count" is 0'],
])("refuses %j", async (request, cause) => {
  const refusal = { name: "InputError", message: expect.stringContaining(cause) };
  await expect(design({ win: "0..1", pits: 1, ...request })).rejects.toMatchObject(refusal);
});

test("saves beside other files, never over them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "netodds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "design-1.yaml"), "mine");
  const scenarios = [toScenario({ size: 2, treasure: [2, 2] })];
  const saved = await saveDesigns(folder, scenarios);
  expect(basename(saved[0].source)).toBe("design-2.yaml");
  expect(await saveDesigns(folder, scenarios)).toEqual(saved);
  writeFileSync(join(folder, "level-2.yaml"), "mine");
  const pack = await savePack(folder, [...scenarios, ...scenarios], [1, 2]);
  expect(pack.map(({ source }) => basename(source))).toEqual(["level-3.yaml", "level-4.yaml"]);
  expect(await savePack(folder, [...scenarios, ...scenarios], [1, 2])).toEqual(pack);
  expect(readFileSync(join(folder, "level-2.yaml"), "utf8")).toBe("mine");
  expect(readFileSync(join(folder, "design-1.yaml"), "utf8")).toBe("mine");
});
