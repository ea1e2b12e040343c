import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { ANALYZE_CHUNK } from "../../src/cli/analysis.js";
import { listFiles } from "../../src/cli/folders.js";
import { FORMAT_NAMES } from "../../src/games/wumpus/formats/index.js";
import { curve } from "../../src/index.js";
import { hardestFirst } from "../../src/report/comparison.js";
import { csvLabel } from "../../src/text/csv.js";
import { randomUciWorld } from "../support/uci-worlds.js";
import { netodds } from "./command.js";

/** A corridor between a pit and the treasure, which is won `tenths` times in ten. */
const corridor = (tenths, name = `Corridor ${tenths}`) =>
  JSON.stringify({ name, size: [11, 1], start: [tenths + 1, 1], pits: [1, 1], treasure: [11, 1] });
const HUGE = "size: 1000000000";
const MAPS = "NEW 4\nW 1 3\nG 2 3\nP 3 1\nEND\nNEW 4\nG 9 9\nEND\nNEW 4\nW 4 4\nG 2 2\nP 2 2\nEND\n";

const jsonLines = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "netodds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

test("a folder is listed in natural order, without hidden files or circles", () => {
  const folder = folderOf({ w10: "", w2: "", "A/b/c": "", ".hidden": "", ".git/HEAD": "", "empty/.keep": "" });
  symlinkSync(folder, join(folder, "A/up"));
  symlinkSync(join(folder, "w2"), join(folder, "z"));
  expect(listFiles(folder).map((file) => relative(folder, String(file)))).toEqual(["A/b/c", "w2", "w10", "z"]);
  expect(listFiles(join(folder, "empty"))).toMatchObject([{ code: "empty-folder" }]);
});

test("ranking tells apart what doubles can't, and breaks ties by the shortest win and then by order", () => {
  const row = (name, exact, shortest, bound = "") => ({
    name,
    shortest,
    chance: { value: 0, decimal: "", exact, lower: `${bound}1e-450`, upper: `${bound}2e-450` },
  });
  const rows = [
    row("short", "1/2", 2),
    row("tiny", `1/1${"0".repeat(400)}`, 9),
    row("long", "1/2", 5),
    row("bounded", null, 1, "1."),
    row("long too", "1/2", 5),
    row("lost", "0", null),
  ];
  expect(hardestFirst(rows).map(({ name }) => name)).toEqual(["lost", "bounded", "tiny", "long", "long too", "short"]);
});

test("a spreadsheet reads no name as a formula, a date or another number", () => {
  const risky = ["=1+1", "@a", "3-4", "1/2", "2024-01-05", "Mar1", "1-sep", "10:30", "5 pm", "007", "1e5", "1.10"];
  expect(risky.map(csvLabel)).toEqual(risky.map((name) => `'${name}`));
  const plain = ["Classic", "world_12", "12", "4x4", "Mars 1", "May", "t1", "levels/3-4.txt"];
  expect(plain.map(csvLabel)).toEqual(plain);
});

test("--input-format offers every format", () => {
  const { stderr } = netodds(["analyze", "scenarios/classic.yaml", "--input-format", "none"]);
  expect(FORMAT_NAMES.filter((name) => !stderr.includes(name))).toEqual([]);
});

test("the text ranks and summarizes, a bad file costs nothing, and status 2 comes first", () => {
  const lost = "size: 2\npits: [2, 2]";
  const folder = folderOf({ a: corridor(7), b: "size: [", c: HUGE, d: corridor(2), e: lost, f: lost });
  const { status, stdout, stderr } = netodds(["analyze", folder, "-", "--require", "0..1/2"], { input: corridor(5) });
  expect(stdout).toMatch(/1 +e .*\n +2 +f .*\n +3 +Corridor 2 .*\n +4 +Corridor 5 .*standard input\n +5 +Corridor 7 /);
  expect(stdout).toContain("2 of 5 worlds can't be won.");
  expect(stdout).toContain("2 more failed");
  expect(stdout).toMatch(/Median +20.00%\n +Upper quartile +50.00%\n +Easiest +70.00%/);
  expect(stderr.match(/^warning:/gm)).toHaveLength(1);
  expect(status).toBe(2);
});

test("CSV keeps the order, has a row for a failure, and status 3 comes before 1", () => {
  const folder = folderOf({ a: corridor(7, '=HYPERLINK("x"), 1'), b: HUGE, c: corridor(3, "3-4") });
  const { status, stdout } = netodds(["analyze", folder, "--csv", "--require", "0..0.1"]);
  const { data, errors, meta } = Papa.parse(stdout, { header: true, skipEmptyLines: true });
  expect(errors).toEqual([]);
  expect(meta.fields.join()).toBe(
    "name,source,world,agent,method,states,win,pit,eaten,endless,mean_steps,mean_steps_win,mean_steps_lose,min_steps_win,warnings,error",
  );
  expect(data).toMatchObject([
    { name: `'=HYPERLINK("x"), 1`, win: "0.7", mean_steps: "21", min_steps_win: "3", error: "" },
    { source: join(folder, "b"), win: "", error: expect.stringMatching(/./) },
    { name: "'3-4", win: "0.3" },
  ]);
  expect(status).toBe(3);
});

test("--require names the worlds outside, and includes the ends", () => {
  const folder = folderOf({ a: corridor(1), b: corridor(3), c: corridor(4), d: corridor(5) });
  const { status, stderr } = netodds(["analyze", folder, "--require", "30%..2/5"]);
  expect(stderr).toMatch(/^.*"Corridor 1" is 0.1, below .*\n.*"Corridor 5" is 0.5, above .*\n$/);
  expect(status).toBe(1);
});

test("--require doesn't pass bounds that straddle an end", () => {
  const { status, stderr } = netodds(["analyze", "-", "--require", "0.3..", "--method", "bounded"], {
    input: corridor(3),
  });
  expect(stderr).toContain("--method exact");
  expect(status).toBe(1);
});

test("a program gets the breaks of a curve from the lines of JSON", () => {
  const folder = folderOf({ a: corridor(5), b: corridor(3), c: corridor(4), d: corridor(1) });
  const [{ points }] = curve(jsonLines(netodds(["analyze", folder, "--json"]).stdout));
  expect(points.map(({ breaks }) => breaks)).toEqual([false, false, true, false]);
});

test("threads give the same lines in the same order", () => {
  const worlds = Array.from({ length: 520 }, (_, index) => [`w${index}`, randomUciWorld(7, index)]);
  const folder = folderOf({ ...Object.fromEntries(worlds), w100: "size: [", w200: MAPS });
  const [alone, shared] = ["1", "2"].map((jobs) => netodds(["analyze", folder, "--json", "--jobs", jobs]));
  expect(shared).toEqual(alone);
  const results = jsonLines(shared.stdout);
  expect(results).toHaveLength(522);
  expect(results.filter(({ error }) => error)).toMatchObject([{ source: join(folder, "w100") }, { world: 2 }]);
});

test("a command for one world says how to choose, and the report says what was imported", () => {
  expect(netodds(["space", "-"], { input: MAPS })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--world N"),
  });
  expect(netodds(["analyze", "-", "--world", "4"], { input: MAPS }).stderr).toContain("from 1 to 3");
  const { status, stdout } = netodds(["analyze", "-", "--world", "1", "--input-format", "bth"], { input: MAPS });
  expect(stdout).toContain("Only the layout was imported (bth format)");
  expect(status).toBe(0);
});

test("simulate plays each world of a file", () => {
  const { status, stdout } = netodds(["simulate", "-", "--runs", "50", "--seed", "1", "--json"], { input: MAPS });
  expect(jsonLines(stdout)).toMatchObject([
    { world: 1, runs: 50 },
    { world: 2, error: {} },
    { world: 3, runs: 50 },
  ]);
  expect(status).toBe(2);
});

test("a folder's other files are skipped with one warning, but not if they are named or all that it has", () => {
  const { status, stderr } = netodds(["analyze", "scenarios"]);
  expect(stderr.match(/Skipped \d+ files/g)).toHaveLength(1);
  expect(status).toBe(0);
  const refused = netodds(["analyze", "scenarios/chains", "scenarios/paper-results.csv", "--json"]);
  expect(jsonLines(refused.stdout)).toMatchObject([
    { source: "scenarios/chains", error: { code: "empty-folder" } },
    { source: "scenarios/paper-results.csv", error: {} },
  ]);
  expect(refused.status).toBe(2);
});

test.each([
  ["README.md", "# Levels\nsize: is the width", "skipped"],
  ["notes.txt", "Note: these are the levels for the second week.\n", "skipped"],
  ["runs.csv", "run,outcome,steps\n1,win,4\n", "skipped"],
  ["table.csv", "world,wins,runs\na,3,10\n", "skipped"],
  ["package.json", '{"name": "a", "version": "1", "scripts": {"start": "b"}}', "skipped"],
  ["log.csv", "episode,steps\n1,4\n2,9\n3,12\n4,7\n", "skipped"],
  ["pom.xml", "<project/>", "skipped"],
  ["program", "\x7fELF\0\0\x01", "skipped"],
  ["agent.py", "import os\n", "skipped"],
  ["cut.yaml", "name: the cave of the winds", "fault"],
  ["cut.json", '{"name": "a", "description": "the cave of', "fault"],
  ["misspelt.txt", "name: cave\nsise: 4\n", "fault"],
  ["level.txt", "Level three\n4x4\n", "fault"],
  ["level.json", '{"name":"cave","grid":["A..","..G"]}', "fault"],
  ["title.csv", "Level 3\n", "fault"],
  ["cut.txt", "4 4\n1 2\n", "fault"],
  ["empty.txt", "", "fault"],
  ["zeros.txt", "4 4\0\0\0\0", "fault"],
  ["ragged.csv", "A,.,.\n.,G\n", "fault"],
  ["lake.txt", "SFF\nFXH\nFFG\n", "fault"],
  ["grid.csv", "A,.\n.,G\n", "warnings"],
])("%s in a folder", async (name, content, field) => {
  const folder = folderOf({ [name]: content });
  const chunk = {
    items: [{ unread: join(folder, name), folder }],
    reading: {},
    options: {},
    form: "text",
    requirements: [],
  };
  expect(await ANALYZE_CHUNK.run(chunk)).toEqual([expect.objectContaining({ [field]: expect.anything() })]);
});

test("a world that one agent never wins is not called unwinnable", () => {
  const folder = folderOf({ a: "size: 3\ntreasure: [3, 3]\npits: [[2, 3], [3, 2]]", b: corridor(5) });
  const { stdout, stderr } = netodds(["analyze", folder, "--agent", "reasoner"]);
  expect(stdout).toContain("The reasoner agent never wins 1 of 2 worlds.");
  expect(stdout + stderr).not.toMatch(/can't be won|winnable/);
});
