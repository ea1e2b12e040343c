import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transform } from "esbuild";
import { afterAll, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { netodds } from "../cli/command.js";

const PAGES = [
  "your-own-net",
  "best-play",
  "questions",
  "time",
  "library",
  "agents",
  "chains",
  "lines",
  "results-files",
];
const page = PAGES.map((name) => readFileSync(`docs/${name}.md`, "utf8")).join("");
const folder = mkdtempSync(join(tmpdir(), "netodds-tutorial-"));
afterAll(() => rmSync(folder, { recursive: true }));

for (const [, name, code] of page.matchAll(/as `(\w+\.mjs)`:\n\n```js\n([^`]*)```/g))
  writeFileSync(join(folder, name), code);
const commands = [...page.matchAll(/^netodds (.*?) +# (.*)$/gm)].map(([, command, printed]) => ({ command, printed }));
const designing = readFileSync("docs/designing.md", "utf8");
const [walk] = designing.split("## The curve");
const programs = [...(page + designing).matchAll(/```ts\n([^`]*)```/g)].map(([, code]) => code);
/** What `play` prints first is the same for a smaller game, which is solved sooner. */
const SMALLER = {
  "play scenarios/nets/noughts-and-crosses.mjs": ["--set", "height=2"],
  "play scenarios/nets/pig-for-two.mjs": ["--set", "goal=6"],
  "play scenarios/nets/minesweeper.mjs": ["--set", "height=2"],
  "play scenarios/nets/tetris.mjs": ["--set", "height=2"],
};
const AsyncFunction = (async () => {}).constructor;

test("the tutorial's examples are found", () => {
  expect([commands.length > 9, programs.length > 0]).toEqual([true, true]);
});

test.each(commands)("$command prints $printed", ({ command, printed }) => {
  const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  words.push(...(SMALLER[words.slice(0, 2).join(" ")] ?? []));
  const { status, stdout } = netodds(
    words.map((word) => (/^[\w-]+\.(mjs|csv|svg)$/.test(word) ? join(folder, word) : word)),
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining(printed)]);
});

test("the walk through designing levels prints and saves what it says", { timeout: 120_000 }, () => {
  const cwd = mkdtempSync(join(folder, "walk-"));
  for (const [, name, text] of walk.matchAll(/as `([\w.]+)`:\n\n```\w+\n([^`]*)```/g))
    writeFileSync(join(cwd, name), text);
  for (const [, command, printed] of walk.matchAll(/^netodds (.*?) +# (.*)$/gm))
    expect(netodds([...command.split(" "), "--jobs", "1"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(printed),
    });
  expect(walk).toContain(readFileSync(join(cwd, "levels/level-2.yaml"), "utf8"));
  expect(readFileSync(join(cwd, "levels.html"), "utf8")).toContain("Difficulty curve");
  const { status, stdout } = netodds("analyze levels --rules lamps.mjs --set pull=9 --csv".split(" "), { cwd });
  expect([status, stdout]).toEqual([1, expect.stringContaining("out-of-range")]);
});

test.each(programs)("program %# prints what its comments say", async (code) => {
  const source = code.replace(/import (.*) from "netodds"/, "const $1 = library");
  const printed = [];
  const run = AsyncFunction("library", "console", (await transform(source, { loader: "ts" })).code);
  await run(library, { log: (...values) => printed.push(values.join(" ")) });
  expect(printed).toEqual([...code.matchAll(/\); \/\/ (.*)/g)].map(([, comment]) => comment));
});
