import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { rulesIn } from "../../src/cli/game-options.js";
import { withFlagsSaved } from "../../src/cli/worlds.js";
import { toYaml } from "../../src/games/wumpus/formats/write.js";
import { analyze, readWorlds } from "../../src/index.js";
import { netodds } from "./command.js";

const CAVE = "map: |\n  . . . P\n  W G P .\n  . . . .\n  A . P .\n";
const LAKE = 'gym.make("FrozenLake-v1", desc=["SFF", "HFH", "FFG"], success_rate=0.8)';
const read = (text) => readWorlds(text).worlds[0];
const reopened = (text, flags) => read(toYaml(withFlagsSaved(read(text), flags)));
const figures = ({ probability, steps, score }) => ({ probability, steps, score });

test.each([
  [CAVE, { agent: "reasoner" }],
  [CAVE, { weights: { north: "2" }, arrows: 0 }],
  [`${CAVE}agent: explorer\nrules: {miss: 1/2}`, { slip: "0.1" }],
  [`${CAVE}policy: q.npy`, { agent: "blind" }],
  ["size: 4\ntreasure: [4, 4]\npits: [[3, 1], [1, 3]]", { rules: "textbook", agent: "expert", pitChance: "0.01" }],
  [LAKE, { agent: "optimal" }],
  [LAKE, { agent: "random", rules: "frozenlake" }],
  [LAKE, { rules: "paper" }],
])("a saved world is played as it was with its flags: %#", async (text, flags) => {
  const { agent, weights, pitChance } = flags;
  const shown = await analyze(read(text), { rules: rulesIn(flags), agent, weights, pitChance });
  expect(figures(await analyze(reopened(text, flags)))).toEqual(figures(shown));
});

test.each([
  [{ agent: "my agents/me: 2.mjs" }, '"me: 2.mjs"'],
  [{ policy: "../runs/q.npy" }, '"q.npy"'],
  [{ rules: "/home/me/keys.mjs" }, '"keys.mjs"'],
])("a world for %j needs %s, whatever folder that was in", async (flags, name) => {
  const world = reopened(`${CAVE}agent: explorer`, flags);
  await expect(analyze(world)).rejects.toThrow(name);
  expect((await analyze(world, { agent: "reasoner", rules: "paper" })).probability.win.exact).toBe("1");
});

test("a designed level opens at the odds that it was designed for", async () => {
  const folder = mkdtempSync(join(tmpdir(), "netodds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const flags = "--size 4x4 --pits 3 --win 0.3..0.7 --agent reasoner --weights east=2 --seed 1 --json".split(" ");
  const shown = JSON.parse(netodds(["design", ...flags, "-o", folder]).stdout);
  expect(figures(await analyze(read(readFileSync(shown.source))))).toEqual(figures(shown));
});
