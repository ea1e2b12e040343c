import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { COMMAND, netodds } from "./command.js";

const folder = mkdtempSync(join(tmpdir(), "netodds-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("a person plays from a pipe, and the log replays unless it is changed", () => {
  const [board, log] = [join(folder, "board.txt"), join(folder, "person.jsonl")];
  writeFileSync(board, "..G.R\n.##B.\nRRRR.\n");
  const input = "what\nhint\n1 1 2 2\n5,3 5,1\n";
  const { status, stdout } = netodds(["lines", "play", board, "--trace", "--log", log], { input });
  expect(status).toBe(0);
  for (const text of ['"what" is not a move', "Hint: 5,3 5,1", "Refused (occupied)", "π l6 → l8 (Z4, W6,8)", "Score 5"])
    expect(stdout).toContain(text);
  expect(JSON.parse(netodds(["lines", "replay", log, "--json"]).stdout)).toMatchObject({ valid: true, score: 5 });
  const tampered = netodds(["lines", "replay", "-"], {
    input: readFileSync(log, "utf8").replace('"points":5', '"points":6'),
  });
  expect(tampered.status).toBe(1);
  expect(tampered.stderr).toContain("standard input:3: For the points the log has 6, but the rules give 5.");
});

test("a computer's whole game replays to the same score", () => {
  const log = join(folder, "greedy.jsonl");
  const play = netodds([
    "lines",
    "play",
    "--player",
    "greedy",
    "--rules",
    "classic",
    "--seed",
    "7",
    "--json",
    "--log",
    log,
  ]);
  const { score, moves, ending } = JSON.parse(play.stdout);
  expect(ending).toBe("blocked");
  expect(JSON.parse(netodds(["lines", "replay", log, "--json"]).stdout)).toMatchObject({ valid: true, score, moves });
});

test("a malformed log has status 2", () => {
  expect(netodds(["lines", "replay", "-"], { input: "{" }).status).toBe(2);
});

test("Ctrl-C keeps the log", async () => {
  const log = join(folder, "interrupted.jsonl");
  const child = spawn(process.execPath, [COMMAND, "lines", "play", "--log", log]);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(readFileSync(log, "utf8")).toContain('{"ending":"unfinished","moves":0,"score":0}');
});

test("a person plays against the computer, and a refused move keeps the turn", () => {
  const board = join(folder, "rivals.txt");
  writeFileSync(board, "B.*.G\nRR...\nGG...\n");
  const args = ["lines", "play", board, "--line-length", "3", "--players", "human,greedy", "--trace", "--json"];
  const { stdout, stderr } = netodds(args, { input: "1,1 2,1\n3,3 3,2\n" });
  for (const text of ["Move 1, by player 1 (human)", "Move 2, by player 2 (greedy)", "π2 l23 → l6"])
    expect(stderr).toContain(text);
  expect(JSON.parse(stdout)).toMatchObject({ ending: "unfinished", scores: [3, 3], winners: null });
});

test("a module's invalid move is named and ends the game, whose log replays", () => {
  const [module, log] = [join(folder, "clumsy.mjs"), join(folder, "clumsy.jsonl")];
  writeFileSync(module, "export default (game) => game.moveCount ? { from: [0, 0], to: [1, 1] } : game.moves()[0];");
  const { status, stderr } = netodds(["lines", "play", "--player", module, "--log", log]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/At move 2, .*\(outside-board\)/s)]);
  expect(netodds(["lines", "replay", log]).status).toBe(0);
});

test("a module that throws is shown with its line", () => {
  const module = join(folder, "broken.mjs");
  writeFileSync(module, "export default (game) => {\n  return game.nothing();\n};");
  const { status, stderr } = netodds(["lines", "simulate", "--player", module]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("broken.mjs:2")]);
});

test("a comparison prints a result and writes the games of each player", () => {
  const csv = join(folder, "runs.csv");
  const args = `lines simulate --rules classic --player random,greedy --runs 3 --seed 1 --json --runs-csv`.split(" ");
  const results = netodds([...args, csv])
    .stdout.trim()
    .split("\n")
    .map(JSON.parse);
  const [header, ...rows] = readFileSync(csv, "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  expect([header, rows.length]).toEqual([["player", "run", "outcome", "moves", "score"], 6]);
  const difference = rows.reduce((sum, [player, , , , score]) => sum + (player === "greedy" ? 1 : -1) * score, 0);
  expect(results[1].difference.score.mean).toBeCloseTo(difference / 3, 9);
});
