import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import { afterAll, expect, test } from "vitest";
import queue from "../../scenarios/nets/queue.mjs";
import keys from "../../scenarios/rules/keys.mjs";
import { analyze, readWorlds, reportPage } from "../../src/index.js";
import { pageHtml } from "../../src/report/page.js";
import { COMMAND } from "../cli/command.js";
import { CLASSIC } from "../support/worlds.js";

const NAME = `<i>"a" & 'b'`;
const folder = realpathSync(mkdtempSync(join(tmpdir(), "netodds-")));
afterAll(() => rmSync(folder, { recursive: true }));

/** The texts of its elements, by their name. The body is well-formed XML, so a stray < or & fails here. */
function read(html) {
  const body = html.slice(html.indexOf("<body>"), html.indexOf("</html>")).replaceAll("xlink:", "");
  const page = new DOMParser({ onError: (_, message) => expect.unreachable(message) }).parseFromString(
    body,
    "text/xml",
  );
  expect(html).not.toMatch(/<i>|<script|https?:|@import|src=/);
  return (name) => Array.from(page.getElementsByTagName(name), (found) => found.textContent);
}

function run(args, files = {}) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return spawnSync(process.execPath, [COMMAND, ...args], { cwd: folder, encoding: "utf8" });
}
const saved = (name) => readFileSync(join(folder, name), "utf8");

test("a level's page has its name, its fraction and its map", async () => {
  const texts = read(await reportPage({ ...CLASSIC, name: NAME, description: NAME }));
  expect(texts("h1")).toEqual([NAME]);
  expect(texts("code")).toContain((await analyze(CLASSIC)).probability.win.exact);
  expect(texts("text")).toEqual(expect.arrayContaining(["Wumpus", "A shortest win", "Wins by step"]));
});

test("the names of marks, places and outcomes stay text", async () => {
  const map = {
    size: [2, 1],
    start: [1, 1],
    walls: [],
    pits: [],
    wumpus: [],
    treasure: [],
    marks: { [NAME]: [[2, 1]], "<": [] },
  };
  const marked = read(pageHtml({ reports: [{ title: "", sections: [{ picture: [], maps: [map] }] }] }));
  expect(marked("text")).toEqual(expect.arrayContaining([NAME, "<", "<2"]));
  const make = ({ n }) => ({
    places: { [NAME]: Array(n).fill(0), b: [0] },
    transitions: { [`${NAME}t`]: { take: { b: [0] } } },
    outcomes: { [`${NAME}o`]: () => true },
  });
  const one = read(await reportPage(make({ n: 1 }), { longRun: true }));
  expect(one("dt")).toEqual(expect.arrayContaining([NAME, `${NAME}o`]));
  const swept = read(await reportPage(make, { parameters: { n: [1, 2] }, longRun: true }));
  for (const element of ["th", "text"]) expect(swept(element)).toEqual(expect.arrayContaining([NAME, `${NAME}o`]));
});

test("a level's own marks and rules are on its page", async () => {
  const world = { size: [3, 1], treasure: [3, 1], marks: { key: [[2, 1]], door: [] } };
  expect(read(await reportPage(world, { rules: keys }))("text")).toEqual(
    expect.arrayContaining(["K", "key", "Chance of winning"]),
  );
});

test("a page says nothing that holds only in a terminal", async () => {
  const [crossing] = readWorlds("map: [. G ., G A G, . G .]").worlds;
  expect(read(await reportPage([CLASSIC, crossing]))("header")).toEqual(["2 worldsfor the random agent"]);
  const notes = read(await reportPage(crossing, { agent: "optimal" }))("p");
  expect(notes).toContain("Arrows in one room are equally good.");
});

test("a sweep shows the long run", async () => {
  const texts = read(await reportPage(queue, { parameters: { room: [1, 2] }, longRun: true }));
  expect(texts("text")).toContain("Firings per unit of time, by room");
  expect(texts("p")).toContain("Tokens in the long run, over time");
});

test("a page has a bounded size", async () => {
  const pack = read(await reportPage(Array.from({ length: 130 }, () => ({ size: 2, treasure: [2, 2] }))));
  expect([pack("figure").length, pack("p").join()]).toEqual([120, expect.stringContaining("Not drawn: 10 levels")]);
  const huge = { size: [300, 300], start: [1, 1], walls: [], pits: [], wumpus: [], treasure: [] };
  const rows = Array.from({ length: 3000 }, (_, row) => [`${row}`]);
  const texts = read(
    pageHtml({ reports: [{ title: "", sections: [{ picture: ["large"], maps: [huge] }, { rows }] }] }),
  );
  expect([texts("p")[0], texts("th").length, texts("th").at(-1)]).toEqual(["large", 501, "2999"]);
});

test("a pack's page has its failures and a command that can be pasted, and may lie in the pack", () => {
  const level = "{size: 3, treasure: [3, 3], pits: [2, 2]}";
  const files = {
    [`${NAME}/1.yaml`]: level,
    [`${NAME}/2.yaml`]: level,
    [`${NAME}/3.yaml`]: "size: 0",
    [`${NAME}/p.html`]: "old",
  };
  const args = ["analyze", NAME, "--csv", "--report", `${NAME}/p.html`];
  expect(run(args, files)).toMatchObject({ status: 2, stdout: run(args.slice(0, 3)).stdout });
  const texts = read(saved(`${NAME}/p.html`));
  expect(texts("figcaption")).toHaveLength(2);
  expect(texts("p").join()).toContain(`error: ${NAME}/3.yaml`);
  const pasted = spawnSync("sh", ["-c", `printf '%s\\n' ${texts("pre").at(-1)}`], { encoding: "utf8" });
  expect(pasted.stdout.trim().split("\n")).toEqual(["netodds", ...args]);
});

test("a page leaves JSON and CSV as they are, names no folder that was not typed, and never replaces an input", () => {
  const files = { "a.yaml": "{size: 3, treasure: [3, 3]}", "b.mjs": 'import "./gone.mjs";' };
  const args = ["analyze", "a.yaml", "--json"];
  expect(run([...args, "--report", "a.html"], files).stdout).toBe(run(args).stdout);
  run(["analyze", "a.yaml", "b.mjs", "--report", "a.html"]);
  expect(saved("a.html")).toContain("gone.mjs");
  expect(saved("a.html")).not.toContain(folder);
  const failing = ["analyze", "gone.yaml", "--csv"];
  expect(run([...failing, "--report", "b.html"]).stdout).toBe(run(failing).stdout);
  symlinkSync("a.yaml", join(folder, "link.html"));
  expect([run([...args, "--report", "link.html"]).status, saved("a.yaml")]).toEqual([2, files["a.yaml"]]);
});
