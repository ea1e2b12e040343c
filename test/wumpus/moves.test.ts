import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";

const reference = Object.values(JSON.parse(readFileSync("test/reference/variants.json", "utf8"))).flat();
const [GOOD, NEVER_ENDS] = ["lake 4x4, a policy", "lake 4x4, a policy that never ends"].map((name) =>
  reference.find((entry) => entry.name === name),
);
const LAKE = { ...GOOD.scenario, rules: "frozenlake" };
const CAVE = { size: 4, wumpus: [1, 3], treasure: [2, 3], pits: [3, 3] };
const lost = ({ best: { losses } }) => losses.rooms.reduce((sum, { loss }) => sum + loss, losses.elsewhere);

test("a panel has every move that is kept, also in rooms that best play stays out of", async () => {
  const { moves } = await analyze(LAKE, { agent: "optimal" });
  expect(moves.map(({ rooms }) => rooms.length)).toEqual([11]);
  expect(moves[0].rooms).toContainEqual({ room: [3, 3], moves: ["west", "east"] });
});

test("only situations that the agent reaches have a panel", async () => {
  const { moves } = await analyze(
    { size: [4, 1], start: [2, 1], treasure: [1, 1], wumpus: [4, 1] },
    { agent: "optimal" },
  );
  expect(moves.map(({ situation }) => situation)).toEqual(["Arrow in hand"]);
});

test("a large world lists no moves, but gives its table", async () => {
  const { moves, policyTable } = await analyze(
    { size: [1030, 1], treasure: [3, 1] },
    { agent: "optimal", policyTable: true },
  );
  expect([moves, policyTable.length, policyTable[0]]).toEqual([null, 1030, 2]);
});

test.each([LAKE, CAVE])("the optimal agent's table plays as well as it does: %#", async (world) => {
  const optimal = await analyze(world, { agent: "optimal", policyTable: true });
  const table = await analyze(world, { policy: optimal.policyTable });
  expect([table.probability.win, table.steps.win.mean]).toEqual([optimal.probability.win, optimal.steps.win.mean]);
  expect(table.best.losses).toEqual({ rooms: [], elsewhere: 0 });
  expect((await analyze(world, { policy: optimal.policyTable, discount: 0.9 })).best).toEqual(table.best);
});

test("a table stands beside the best, also for a deadline", async () => {
  const { best, winWithin } = await analyze(LAKE, { policy: GOOD.policy, within: 100 });
  expect(best.win.exact).toBe("14/17");
  expect(winWithin.probability.exact).toBe(GOOD.expected.winWithin.probability);
  expect(best.winWithin).toEqual((await analyze(LAKE, { agent: "optimal", within: 100 })).winWithin);
});

test("a table that never ends loses all in its loop", async () => {
  const all = expect.closeTo(14 / 17, 12);
  expect((await analyze(LAKE, { policy: NEVER_ENDS.policy })).best.losses.rooms).toEqual([
    { room: [1, 4], move: "north", bestMoves: ["west"], loss: all, endless: all },
  ]);
});

test("a loop is put down to its wrong move, not to the right ones that lead there", async () => {
  const { best } = await analyze({ size: [5, 1], treasure: [5, 1] }, { policy: [2, 2, 2, 0, 0] });
  expect(best.losses.rooms).toEqual([{ room: [4, 1], move: "west", bestMoves: ["east"], loss: 1, endless: 1 }]);
});

test.each([
  [LAKE, "auto"],
  [LAKE, "bounded"],
  [{ ...CAVE, rules: { slip: "1/5", miss: "1/4", arrows: 2, return: true } }, "auto"],
  [{ ...CAVE, rules: { miss: "1/3" } }, "auto"],
])("the losses of any table add up to the difference: %#", async (world, method) => {
  for (let seed = 1; seed <= 15; seed++) {
    const policy = Array.from({ length: 16 }, (_, room) => Math.floor(1e4 * Math.abs(Math.sin(16 * seed + room))) % 4);
    const result = await analyze(world, { policy, method });
    expect(lost(result)).toBeCloseTo(result.best.win.value - result.probability.win.value, 11);
  }
});

test("a table's own result comes even if the best is past a limit", async () => {
  const { best, probability, warnings } = await analyze(LAKE, { policy: NEVER_ENDS.policy, maxStates: 8 });
  expect([best, probability.endless.exact, warnings.at(-1).code]).toEqual([null, "1", "no-comparison"]);
});
