import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMAT_NAMES } from "../../../src/games/wumpus/formats/index.js";
import { layoutOf } from "../../../src/games/wumpus/scenario.js";
import { NetoddsError, readWorlds } from "../../../src/index.js";
import { EXPECTED, failure, SAMPLE_NAMES, sample } from "./reading.js";

test.each(SAMPLE_NAMES)("%s is recognized and read", (name) => {
  const format = name.split(/[-.]/)[0];
  const file = readWorlds(sample(name));
  expect(file.format).toBe(format);
  expect(file.worlds.map(layoutOf)).toEqual(EXPECTED[name]);
  expect(readWorlds(sample(name), { format })).toEqual(file);
});

test.each([
  ["wsu.txt", []],
  ["uci.txt", []],
  ["bth-maps.txt", []],
  ["grid-dots.txt", []],
  ["grid-spaced.txt", []],
  ["uci-off-board-and-overlap.txt", [{ code: "dropped-off-board", line: 2 }]],
  ["grid-excel.csv", [{ code: "skipped-title", line: 1 }]],
  ["frozenlake.txt", []],
])("%s has its warnings", (name, warnings) => {
  expect(readWorlds(sample(name)).warnings).toMatchObject(warnings);
});

test("a damaged file is read or explained, and never crashes a reader", () => {
  const words = ["", "\0", "NEW ", "END\n", "size ", "//", "99999999999", "9".repeat(400), "-1", "constructor"];
  const insertion = fc.constantFrom(...'#.,;:-_"{}\n\r\t 0129AWGPSFHx\xff', ...words);
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), insertion), { minLength: 1, maxLength: 4 });
  const format = fc.oneof(fc.constant(undefined), fc.constantFrom(...FORMAT_NAMES));
  const property = fc.property(fc.constantFrom(...SAMPLE_NAMES), edits, format, (name, changes, format) => {
    const damaged = changes.reduce((current, [position, removed, inserted]) => {
      const at = position % (current.length + 1);
      return current.slice(0, at) + inserted + current.slice(at + removed);
    }, sample(name).toString("latin1"));
    const error = failure(Buffer.from(damaged, "latin1"), { format });
    expect(error === undefined || error instanceof NetoddsError, String(error?.stack)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([" ", "\t", "#", "# ", ".", "-.", ",", "1", "a", '"'])("a long run of %j hangs no reader", (piece) => {
  const run = piece.repeat(200_000);
  for (const format of [undefined, "wsu", "uci", "bth", "grid", "frozenlake"]) {
    expect(failure(`A${run}?\n#${run}?\n4${run}?`, { format })).toBeInstanceOf(NetoddsError);
  }
});
