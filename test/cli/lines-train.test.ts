import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { COMMAND, netodds } from "./command.js";

const folder = mkdtempSync(join(tmpdir(), "netodds-"));
afterAll(() => rmSync(folder, { recursive: true }));

const RULES = ["--size", "4x4", "--line-length", "3", "--spawn", "8"];
const TRAIN = ["lines", "train", ...RULES, "--seed", "1", "-o"];

test("Ctrl-C leaves a player, which goes on to what threads give without a break, and plays", async () => {
  const [broken, whole] = [join(folder, "broken.json"), join(folder, "whole.json")];
  const child = spawn(process.execPath, [COMMAND, ...TRAIN, broken, "--rounds", "100000", "--jobs", "1"]);
  const exit = once(child, "exit");
  while (!existsSync(broken) && child.exitCode === null) await setTimeout(10);
  // Node drops a signal that comes in the instant when its handler is removed, which is just after the file appears.
  await setTimeout(50);
  child.kill("SIGINT");
  expect(await exit).toEqual([null, "SIGINT"]);
  expect(readdirSync(folder)).toEqual(["broken.json"]);
  const rounds = String(JSON.parse(readFileSync(broken, "utf8")).training.rounds + 1);
  expect(netodds(["lines", "train", "-o", broken, "--resume", "--rounds", rounds, "--jobs", "1"]).status).toBe(0);
  const { stdout } = netodds([...TRAIN, whole, "--rounds", rounds, "--jobs", "2", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ seed: 1, rounds: Number(rounds) });
  expect(readFileSync(broken, "utf8")).toBe(readFileSync(whole, "utf8"));
  const play = netodds(["lines", "play", ...RULES, "--colours", "6", "--players", `${whole},learned`, "--json"]);
  expect(JSON.parse(play.stdout)).toMatchObject({
    players: [whole, "learned"],
    warnings: [{ code: "other-rules" }, { code: "other-rules" }],
  });
});

test("a file that exists is kept", () => {
  const notes = join(folder, "notes.json");
  writeFileSync(notes, '{"mine": true}');
  expect(netodds([...TRAIN, notes])).toMatchObject({ status: 2, stderr: expect.stringContaining("This file exists") });
  expect(netodds([...TRAIN, notes, "--resume"]).stderr).toContain("not a trained player");
  expect(readFileSync(notes, "utf8")).toBe('{"mine": true}');
});

test("a comparison that cuts games off names the flag", () => {
  const args = "lines simulate --player greedy,learned --runs 2 --max-moves 2 --jobs 1".split(" ");
  expect(netodds(args).stderr).toMatch(/learned: 2 of the runs .* --max-moves/);
});
