import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyzeLines, detectLine, simulateLines, startLines } from "../../src/index.js";

/** Tries every straight stretch through a cell with every colour. */
function plainLines(rows, [x, y], length) {
  const at = (column, row) => rows[rows.length - row]?.[column - 1] ?? "#";
  const found = new Set();
  for (const direction of ["1,0", "0,1", "1,1", "1,-1"]) {
    const [right, up] = direction.split(",").map(Number);
    for (let first = 1 - length; first <= 0; first++) {
      const lasts = Array.from({ length: 8 }, (_, extra) => first + length - 1 + extra);
      for (let start = first - 8; start <= first; start++) {
        for (const last of lasts) {
          const cells = Array.from({ length: last - start + 1 }, (_, step) => [
            x + (start + step) * right,
            y + (start + step) * up,
          ]);
          if ([..."RGB"].some((colour) => cells.every((cell) => `${colour}*`.includes(at(...cell)))))
            for (const cell of cells) found.add(String(cell));
        }
      }
    }
  }
  return [...found].sort();
}

test("lines with jokers are those of a brute-force search", () => {
  const row = fc.string({ unit: fc.constantFrom(..."RRGGB***.#"), minLength: 6, maxLength: 6 });
  const coordinate = fc.integer({ min: 1, max: 5 });
  let mixed = 0;
  const property = fc.property(
    fc.array(row, { minLength: 5, maxLength: 5 }),
    fc.tuple(coordinate, coordinate),
    fc.integer({ min: 2, max: 5 }),
    (rows, cell, lineLength) => {
      const found = detectLine(rows, cell, { lineLength });
      expect(found.map(String).sort()).toEqual(plainLines(rows, cell, lineLength));
      if (new Set(found.map(([x, y]) => rows[5 - y][x - 1])).size > 2) mixed++;
    },
  );
  fc.assert(property, { seed: 8, numRuns: 300 });
  expect(mixed).toBeGreaterThan(10);
});

test("a chance of 0 is no setting at all, and a seed deals the same balls", () => {
  const [plain, zero] = [{}, { jokers: 0 }].map((settings) => startLines(settings, { seed: 42 }));
  expect([zero.rules, zero.board, zero.next]).toEqual([plain.rules, plain.board, plain.next]);
});

test.each([-0.1, "3/2", "often", null])("a chance of %j is refused", (jokers) => {
  expect(() => startLines({ jokers })).toThrow("The chance of a joker");
});

describe("the exact odds", () => {
  const SMALL = { width: 3, height: 2, colours: 2, lineLength: 3, spawn: 1, initial: 2 };
  const fractions = ({ cleared, moves, score }) => [cleared, moves, score].map(({ exact }) => exact);

  test("with nothing but jokers are those of one colour", async () => {
    expect(fractions(await analyzeLines({ ...SMALL, jokers: 1 }))).toEqual(
      fractions(await analyzeLines({ ...SMALL, colours: 1 })),
    );
  });

  test("of one move, worked by hand", async () => {
    // The new ball completes the line if it is red or a joker: 1/4 + 3/4 × 1/2.
    const settings = { preset: "classic", colours: 2, lineLength: 2, spawn: 1, jokers: "1/4" };
    expect((await analyzeLines(settings, { board: ["R."] })).cleared.exact).toBe("5/8");
  });

  test.each([
    [{ jokers: "1/5" }, undefined],
    [{ jokers: 0.3, preset: "classic", spawn: 2 }, undefined],
    [{ jokers: "1/7", goal: 6 }, undefined],
    [{ goal: 4 }, ["R*#", "G.."]],
  ])("with %j agree with simulation", async (changes, board) => {
    const settings = { ...SMALL, ...changes };
    const [odds, sample] = [
      await analyzeLines(settings, { board }),
      await simulateLines(settings, { board, seed: 5, runs: 20_000 }),
    ];
    for (const key of ["cleared", "moves", "score", ...(changes.goal ? ["reached"] : [])]) {
      expect(odds[key].value).toBeGreaterThanOrEqual(sample[key].interval[0]);
      expect(odds[key].value).toBeLessThanOrEqual(sample[key].interval[1]);
    }
  });

  test("of the best play for a goal are what its policy achieves", async () => {
    const settings = { ...SMALL, jokers: "1/6", goal: 6 };
    const [random, best] = [await analyzeLines(settings), await analyzeLines(settings, { maximize: "reached" })];
    const { reached } = await simulateLines(settings, { policy: best.policy, seed: 2, runs: 4000 });
    expect(reached.interval[0]).toBeGreaterThan(random.reached.value);
    expect([reached.interval[0] < best.reached.value, best.reached.value < reached.interval[1]]).toEqual([true, true]);
  });
});
