import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { COMMAND, netodds } from "./command.js";

const CLASSIC = "scenarios/classic.yaml";

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), "netodds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { folder, file: join(folder, "runs.csv") };
}

describe("netodds simulate", () => {
  test("prints a row for each file, with the exact values and a verdict", () => {
    const { status, stdout } = netodds(["simulate", CLASSIC, "scenarios/moat.yaml", "--seed", "1", "--trace"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Classic +[\d,]+ +[\d.]+% +[\d.]+% to [\d.]+% +35\.30%/);
    expect(stdout).toMatch(/1 +T1_[25] +\(1,1\) → /);
    expect(stdout).toContain("Consistent with the exact values.");
  });

  test("gives the same runs on one thread and on two", () => {
    const input = "{size: 16, treasure: [16, 16], pits: [16, 1]}";
    const [one, two] = ["1", "2"].map((jobs) => {
      const { file } = scratchFile();
      const flags = ["--runs", "20001", "--seed", "9", "--jobs", jobs, "--json", "--runs-csv", file];
      return [netodds(["simulate", "-", ...flags], { input }).stdout, readFileSync(file, "utf8")];
    });
    expect(JSON.parse(one[0]).consistent).toBe(true);
    expect(two).toEqual(one);
  });

  test("logs the runs that it counts, in order", () => {
    const flags = ["simulate", CLASSIC, "--runs", "300", "--seed", "-4", "--max-steps", "6"];
    const { counts } = JSON.parse(netodds([...flags, "--json"]).stdout);
    const [header, ...rows] = netodds([...flags, "--runs-csv", "-"])
      .stdout.trimEnd()
      .split("\n");
    expect(header).toBe("run,outcome,steps");
    expect(rows.map((row) => Number.parseInt(row, 10))).toEqual(Array.from({ length: 300 }, (_, run) => run + 1));
    for (const [outcome, count] of Object.entries(counts)) {
      expect(rows.filter((row) => row.includes(outcome))).toHaveLength(count);
    }
  });

  test("goes on after a file that fails", () => {
    const { status, stdout } = netodds(["simulate", "missing.yaml", CLASSIC, "--runs", "30", "--seed", "1", "--json"]);
    const lines = stdout.trimEnd().split("\n");
    expect(status).toBe(2);
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ error: { code: "missing-file" } }, { runs: 30 }]);
  });

  test.each([
    [["--runs", "0"], "whole number"],
    [["--runs", "2.5"], "whole number"],
    [["--max-steps", "-1"], "whole number"],
    [["--seed", "9007199254740992"], "whole number"],
    [["--alpha", "1"], "between 0 and 1"],
    [["--runs-csv", "-", "--json"], "Name a file"],
    [[CLASSIC, "--runs-csv", "-"], "one game"],
    [["--runs-csv", "no-such-folder/runs.csv"], "no-such-folder/runs.csv: The file can't be written"],
  ])("refuses %j", (flags, cause) => {
    expect(netodds(["simulate", CLASSIC, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });

  test.skipIf(process.platform === "win32")("Ctrl-C leaves the old log, and nothing else", async () => {
    const { folder, file } = scratchFile();
    writeFileSync(file, "old");
    const child = spawn(process.execPath, [COMMAND, "simulate", CLASSIC, "--runs", "1e12", "--runs-csv", file]);
    onTestFinished(() => void child.kill("SIGKILL"));
    await vi.waitUntil(() => readdirSync(folder).length === 2, { timeout: 20_000 });
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["runs.csv"], "old"]);
  });
});

test("--max-seconds is for all the games together", () => {
  const args = "simulate scenarios/classic.yaml --agent random,blind --runs 1000000000 --max-seconds 1 --jobs 1";
  const { stdout, stderr } = netodds([...args.split(" "), "--json", "--timings"]);
  expect(stdout.match(/"out-of-time"/g)).toHaveLength(2);
  expect(stderr.match(/"timings"/g)).toHaveLength(1);

  // No setting takes the second alone, and no machine makes three of them quicker.
  const net = join(scratchFile().folder, "slow.mjs");
  const pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)";
  writeFileSync(
    net,
    `export default ({ n = 1 } = {}) => (${pause}, { places: { p: [n] }, transitions: { t: { bind: { p: "x" } } } });`,
  );
  expect(netodds(["space", net, "--set", "n=1..3", "--max-seconds", "1"]).stderr).toContain("more than 1 second");
});
