import { expect, test } from "vitest";
import { readEachWorld } from "../../../src/games/wumpus/formats/index.js";
import { InputError, LimitError, readWorlds } from "../../../src/index.js";
import { failure } from "./reading.js";

test.each([
  ["an unknown word", "size 4\npitt 2 2\ngold 3 3", "bad-line", 2, '"pit x y"'],
  ["a mistyped first line, which is no title", "wumpsu 2 2\nsize 4\ngold 3 3", "bad-line", 1, "wumpsu"],
  ["half a room", "size 4\ngold 2 2\npit 3", "bad-line", 3, "two whole numbers"],
  ["two sizes", "size 4\ngold 2 2\nsize 5", "duplicate-key", 3, "line 1"],
  ["no size", "gold 2 2", "missing-size", 1, "size 4"],
  ["a room off the board", "size 4\npit 2 2\n\npit 0 2", "off-board", 4, "from 1"],
  ["a pit at the start", "size 4\npit 2 2\npit 1 1", "start-on-hazard", 3, '"start"'],
  ["too few pits", "4 4\n1 1\n2 2\n2\n3 3", "pit-count-mismatch", 4, "lists 1"],
  ["too many pits", "4 4\n1 1\n2 2\n0\n3 3", "pit-count-mismatch", 4, "0 pits"],
  ["no pit count", "4 4\n1 1\n2 2\n3 3", "bad-line", 4, "number of pits"],
  ["a file cut short", "4 4\n1 1\n", "cut-short", 2, "gold"],
  ["a fraction", "4 4\n1 1\n2 2.5\n0", "bad-line", 3, "2.5"],
  ["no END", "NEW 4\nG 2 2", "cut-short", 1, "END"],
  ["no NEW", "W 2 2\nEND", "bad-line", 1, "NEW"],
  ["a pit after END", "NEW 4\nEND\nP 2 2", "bad-line", 3, "after"],
  ["a short row", "A . .\n. .\n. . G", "ragged-map", 2, "2 rooms"],
  ["a short first row", ". .\nA . .\n. . G", "ragged-map", 1, "row 2"],
  ["a short row that begins with a wall", "A . .\n# .\n. . G", "ragged-map", 2, "//"],
  ["a short row with a wall and a wrong letter", "A . .\n# X\n. . G", "ragged-map", 2, "2 rooms"],
  ["a final comma on one row", "A,,G\n,,P,\n,,", "ragged-map", 2, "4 rooms"],
  ["an unknown letter", "A . .\n. X G", "bad-cell", 2, '"X" at (2,1)'],
  ["an unknown letter in the first row", "WXP\nA-G", "bad-cell", 1, '"X"'],
  ["a first row of unknown letters", "XXXX\nA--G", "bad-cell", 1, '"X"'],
  ["a cell that is spelt out", ",pit,\nA,,G", "bad-cell", 1, '"pit"'],
  ["a word in a row that begins with a wall", "A . .\n# lava .\n. . G", "bad-cell", 2, '"lava"'],
  ["an empty mark beside a letter", "A -P\n- G", "bad-cell", 1, '"-P"'],
  ["a hole in a grid", "S..H\n...G", "bad-cell", 1, 'format: "frozenlake"'],
  ["two agents", "A .\n. A", "two-starts", 2, "Keep one"],
  ["a size that the rows deny", "3\nA . G\n. . .", "size-mismatch", 1, "2 high"],
  ["an S that may be stench", "W S B P G", "ambiguous-start", 1, "(2,1)"],
  ["an empty row under a title", "Level 1,,\n,,\nA,,G", "empty-first-row", 2, "gap"],
  ["gold counted from 1", "4 4\n1 3\n4 4\n1\n3 1", "off-board", 3, "from 0"],
  ["a pit counted from 1", "4 4\n1 3\n2 3\n1\n4 1", "off-board", 5, "from 0"],
  ["a Wumpus counted from 1", "4 4\n1 4\n2 3\n1\n3 1", "off-board", 2, '"-1 -1"'],
  ["a pit off any board", "4 4\n0 3\n2 3\n1\n-2 1", "off-board", 5, "from 0"],
  ["a ragged lake", "SFF\nFH\nFFG", "ragged-map", 2, "2 rooms"],
  ["a pit in a lake", "SFFF\nFPFG", "bad-cell", 2, 'format: "grid"'],
  ["a lake with two starts", "SFF\nFSG", "two-starts", 2, "Keep one"],
  ["a lake with no start", "FFF\nFHG", "no-start", 1, '"start"'],
  ["our map under a wrong key", "grid: |\n  A . G\n  . . .", "unknown-key", 1, '"map"'],
])("explains %s", (_, text, code, line, words) => {
  const error = failure(text, { source: "cave.txt" });
  expect(error).toBeInstanceOf(InputError);
  expect(error).toMatchObject({ code, line, source: "cave.txt", message: expect.stringContaining(words) });
});

test.each([
  ["a final comma on each row", "-,G,\nA,-,", [3, 2], 1, "ends with a separator"],
  ["a first comma on each row", ",,G\n,A,", [3, 2], 1, "begins with a separator"],
  ["a row of commas among marked rooms", "-,G\n,\nA,-", [2, 3], 2, "only separators"],
  ["a last row of commas", ",G\nA,\n,", [2, 3], 3, "only separators"],
])("warns that %s makes rooms, unless the size is given", (_, text, size, line, words) => {
  const warning = { code: "blank-cells", line, message: expect.stringContaining(words) };
  expect(readEachWorld(text).entries).toMatchObject([{ scenario: { size }, warnings: [warning] }]);
  expect(readEachWorld(`${size.join("x")}\n${text}`).entries).toMatchObject([{ scenario: { size }, warnings: [] }]);
});

test.each([
  ["a wsu size", "size 1000000000", "world-too-large"],
  ["a size of many digits", `size ${"9".repeat(400)}\ngold 2 2`, "world-too-large"],
  ["a uci size", "1000000000 4\n1 1\n2 2\n0", "world-too-large"],
  ["a pit count", "4 4\n1 1\n2 2\n1000000000", "world-too-large"],
  ["a bth size", "NEW 1000000000\nEND", "world-too-large"],
  ["a size line", "1000000000\nA . G", "world-too-large"],
  ["a drawing", `${"P".repeat(2048)}\n`.repeat(2049), "world-too-large"],
  ["worlds", "NEW 2\n".repeat(100_001), "too-many-worlds"],
  ["lines", `A G${"\n".repeat(5_000_001)}`, "too-many-lines"],
])("stops at the limit on %s", (_, text, code) => {
  const error = failure(text);
  expect(error).toBeInstanceOf(LimitError);
  expect(error.code).toBe(code);
});

test.each([
  ["treasure for gold, and comments", "size 3 # small\nTreasure 2 3 // here", { treasure: [[2, 3]] }],
  ["dots as empty rooms", "A.G\nW.P", { size: [3, 2] }],
  ["dots as separators", "A.-.G\nW.-.P", { size: [3, 2] }],
  ["a final comma as an empty room", "A,G,\n,,", { size: [3, 2] }],
  ["tabs alone as a row", "A\t\tG\n\t\t\n", { size: [3, 2], start: [1, 2] }],
  ["tabs as indentation", "\tA . G\n\t. . .", { size: [3, 2] }],
  ["quoted cells", '"A","","G"\n"","P",""', { size: [3, 2], pits: [[2, 1]] }],
  ["walls as a row", "size 3 2\n###\n#AG", { size: [3, 2], start: [2, 1] }],
  ["a comment after a row", "A . # # top row\n. . G", { size: [3, 2], walls: [[3, 2]] }],
  ["a comment after a row that begins with a wall", "# . G // top row\nA . .", { size: [3, 2], walls: [[1, 2]] }],
  ["a comment with as many words as a row has rooms", "A . .\n# the middle\n. . G", { size: [3, 2] }],
  ["a legend, a rule and a bare #", "# W = Wumpus, P = pit\n# =====\n#\nA . G", { size: [3, 1] }],
  ["a blank line in one column", "G\n\nA\n\n", { size: [1, 3] }],
  ["no Wumpus", "4 4\n-1 -1\n2 3\n0", { wumpus: [] }],
  ["an empty row under a title and a size", "Level 1,,\n3 2\n,,\nA,,G", { size: [3, 2] }],
  ["an S beside an A as stench", "S W\n. A", { start: [2, 1] }],
])("reads %s", (_, text, layout) => {
  expect(readWorlds(text).worlds[0]).toMatchObject(layout);
});

test("a start that is given settles the doubt about an S", () => {
  expect(readWorlds("W S B P G", { start: [3, 1] })).toMatchObject({ worlds: [{ start: [3, 1] }], warnings: [] });
});

test("in a file of several worlds, each has its own number, warnings and error", () => {
  const text = "NEW 4\nEND\nThe second\nNEW 3\nEND\nG 2 2\nEND\nNEW 2\nNEW 5\nEND";
  expect(readEachWorld(text, { source: "maps.txt" }).entries).toMatchObject([
    { scenario: { name: "maps #1" }, warnings: [] },
    { scenario: { name: "maps #2" }, warnings: [{ code: "skipped-title", line: 3 }] },
    { error: { code: "bad-line", line: 6, source: "maps.txt" } },
    { error: { code: "cut-short", line: 8 } },
    { scenario: { name: "maps #5", size: [5, 5] } },
  ]);
  expect(failure(text)).toMatchObject({ line: 6 });
});
