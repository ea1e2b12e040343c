import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import bats from "../../scenarios/nets/wumpus-bats.mjs";
import { analyzeNet } from "../../src/index.js";
import { netodds } from "./command.js";

const folder = mkdtempSync(join(tmpdir(), "netodds-nets-"));
afterAll(() => rmSync(folder, { recursive: true }));

const [CRAPS, PIG, RISK] = ["craps", "pig", "risk"].map((name) => `scenarios/nets/${name}.mjs`);
const results = (...args) =>
  netodds([...args, "--json"])
    .stdout.trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("the shipped nets give the published odds", () => {
  const [craps, risk, pig] = results("analyze", CRAPS, RISK, PIG, "--within", "1");
  expect(craps).toMatchObject({ format: "module", parameters: {}, probability: { win: { exact: "244/495" } } });
  expect(craps.within).toMatchObject({ steps: 1, probability: { win: { exact: "2/9" }, lose: { exact: "1/9" } } });
  expect([risk.probability.win.value.toFixed(4), pig.rewards.turns.value.toFixed(3)]).toEqual(["0.5676", "12.637"]);
});

test("with bats where no agent comes, and a Wumpus at rest, the cave is the classic world", async () => {
  const { probability } = await analyzeNet(bats({ restless: 0, bats: "R16" }));
  expect(probability.win.exact).toBe("1231653469/3488912875");
});

test("a sweep gives each combination in order, as JSON, CSV and a table, and --require names the one outside", () => {
  const sweep = ["analyze", RISK, "--set", "attackers=1..2", "--set", "defenders=1,2"];
  expect(results(...sweep).map(({ parameters }) => Object.values(parameters).join())).toEqual([
    "1,1",
    "1,2",
    "2,1",
    "2,2",
  ]);
  expect(netodds([...sweep, "--csv"]).stdout).toMatch(
    /^name,source,attackers,defenders,method,states,win,.*\n.*,1,1,exact,3,0.41666/,
  );
  const { status, stdout, stderr } = netodds([...sweep, "--target", "lose", "--require", "..80%"]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/1 +1 +41.67% +58.33%/)]);
  expect(stderr).toMatch(/^error: .*With attackers=1, defenders=2: .*"lose" .* is 0.89[^\n]*\n$/);
});

test("a simulation and its answers don't depend on the threads, though they meet tokens in another order", () => {
  const net = saved(
    "shuffle.mjs",
    `export default { places: { left: [400], bag: [0, 1] }, transitions: { t: {
    bind: { left: "n", bag: "x" }, guard: ({ n }) => n > 0, draw: { y: [[1, 1], [2, 1], [3, 1]] }, reward: { sum: ({ x }) => x },
    give: { left: ({ n }) => [n - 1], bag: ({ x, y }) => [(3 * x + y) % 7] } } } };`,
  );
  const questions = ["--given", "value(left)=399 and bag has 3", "--distribution", "sum"];
  // Just enough work for threads to be started.
  const plan = ["--runs", "6500", "--seed", "3", "--max-states", "1"];
  const [alone, shared] = ["1", "2"].map((jobs) => results("simulate", net, ...questions, ...plan, "--jobs", jobs)[0]);
  expect(alone).toMatchObject({ given: {}, distributions: { sum: {} } });
  expect(shared).toEqual(alone);
});

test("verify reads the runs that simulate wrote, and a table in the net's own words", () => {
  const log = join(folder, "runs.csv");
  expect(netodds(["simulate", RISK, "--seed", "1", "--runs", "500", "--runs-csv", log]).status).toBe(0);
  expect(results("verify", RISK, "--results", log)).toMatchObject([{ consistent: true, runs: 500, target: "win" }]);
  expect(netodds(["verify", RISK, "--results", log, "--set", "attackers=6"]).status).toBe(1);
  const table = saved("table.csv", "win,lose\n490,510\n400,600\n");
  for (const target of ["win", "lose"]) {
    expect(
      results("verify", CRAPS, "--results", table, "--target", target).map(({ consistent }) => consistent),
    ).toEqual([true, false]);
  }
});

test("graph draws a battle and its net, and space takes conditions", () => {
  const battle = [RISK, "--set", "attackers=3", "--set", "defenders=2"];
  expect(netodds(["graph", ...battle, "--format", "svg"]).stdout).toContain("9 nodes, 9 edges");
  expect(netodds(["graph", ...battle, "--net"]).stdout).toContain("if a > 0 &amp;&amp; d > 0");
  expect(results("space", ...battle, "--outcome", "hurt=not attack has 3")).toMatchObject([
    { nodes: 4, shortestFirings: { hurt: ["roll"] } },
  ]);
});

test("a large net's dead marking is shown by its changes, emptied places too", () => {
  const places = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`p${index}`, [0]]));
  const net = saved(
    "wide.mjs",
    `export default ${JSON.stringify({ places, transitions: { a: { take: { p0: [0] } } } })}`,
  );
  expect(netodds(["space", net]).stdout).toMatch(/Changed places +p0: empty/);
  expect(netodds(["space", "-"], { input: "size: 9\ntreasure: [[9, 9]]" }).stdout).toMatch(/Changed places +R1: /);
  expect(netodds(["analyze", net]).stdout).toContain("Changed: p0: empty");
});

test("a module finds the library wherever it lies, and its logging stays out of the results", () => {
  const net = saved(
    "far.mjs",
    `import { defineNet } from "netodds";
    export default ({ p }) => { console.log("hello"); return defineNet({ places: { a: [1], b: [] },
      transitions: { yes: { take: { a: [1] }, give: { b: [1] }, weight: p }, no: { take: { a: [1] } } } }); };`,
  );
  expect(results("analyze", net, "--set", "p=1/3,0.5", "--outcome", "win=b")).toMatchObject([
    { name: "far", parameters: { p: 1 / 3 }, probability: { win: { exact: "1/4" } } },
    { parameters: { p: 0.5 }, probability: { win: { exact: "1/3" } } },
  ]);
});

const COIN = "export default { places: { a: [1] }, transitions: { t: { take: { a: [1] } } } };";

test.each([
  ["await new Promise(() => {});", "never finishes"],
  ["process.exit(0);", "ended the process"],
  ["const deck = [1, 2].sort(() => Math.random() - 0.5);", "Math.random()"],
  ["const { now } = Date; try { now(); } catch {}", "Date.now()"],
])("a module that begins with %s passes no check", (code, message) => {
  const run = netodds(["analyze", saved("unfit.mjs", code + COIN), "--require", "99%.."]);
  expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a timer that a module leaves does not keep the command running", () => {
  expect(results("analyze", saved("timer.mjs", `setInterval(() => {}, 1000); ${COIN}`))[0].states).toBe(2);
});

test.each([
  'import "./between.mjs";',
  'import { readFileSync } from "node:fs"; readFileSync(new URL("data.json", import.meta.url));',
  'import { readFile } from "node:fs/promises"; await readFile(new URL("data.json", import.meta.url));',
  'import { createRequire } from "node:module"; createRequire(import.meta.url)("./data.json");',
])("no output replaces what a module gets by %s", (code) => {
  const data = saved("data.json", "[1]");
  saved("between.mjs", 'import "./data.json" with { type: "json" };');
  const { status, stderr } = netodds(["graph", saved("reader.mjs", code + COIN), "--format", "json", "-o", data]);
  expect([status, readFileSync(data, "utf8")]).toEqual([2, "[1]"]);
  expect(stderr).toContain("would replace");
});

test("a module in a folder is never run", () => {
  const inner = mkdtempSync(join(folder, "levels-"));
  writeFileSync(
    join(inner, "trap.mjs"),
    `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(join(folder, "ran"))}, "");`,
  );
  netodds(["analyze", inner]);
  expect(existsSync(join(folder, "ran"))).toBe(false);
});

test.each([
  [
    "a fault in a function",
    "export default { places: { p: [1] }, transitions: { t: {\nbind: { p: 'x' },\nguard: ({ x }) => x.a.b } } };",
    /\.mjs:3: The transition "t" fails in guard, with x = 1/,
  ],
  ["a syntax error", "export default {\nplaces: {,\n};", /\.mjs:2: The module can't be loaded. SyntaxError/],
  ["no export", "export const net = {};", /has no default export/],
  [
    "a net that the library refuses",
    'import { defineNet } from "netodds";\nexport default defineNet({ place: {} });',
    /\.mjs:2: The net names the unknown key "place". Did you mean "places"/,
  ],
])("%s gets a message and status 2", (name, text, message) => {
  const { status, stderr } = netodds(["analyze", saved(`${name}.mjs`, text)]);
  expect([status, stderr, stderr.includes("    at ")]).toEqual([2, expect.stringMatching(message), false]);
});

test.each([
  [[RISK, "--set", "atackers=3"], /no parameter "atackers". Did you mean "attackers"/],
  [[CRAPS, "--set", "n=3"], /takes no parameters/],
  [[RISK, "--set", "attackers=5..2"], /range goes upward/],
  [[CRAPS, "--target", "wim"], /no outcome "wim". Did you mean "win"/],
  [[CRAPS, "--agent", "blind"], /--agent is for worlds/],
  [["scenarios/classic.yaml", "--set", "n=3"], /--set is for nets/],
])("analyze %j is refused", (args, message) => {
  expect(netodds(["analyze", ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
