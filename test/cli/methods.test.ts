import { availableParallelism } from "node:os";
import { describe, expect, test } from "vitest";
import { abridgedBounds, percentage } from "../../src/math/display.js";
import { benchmarkWorld, CLASSIC, GAUNTLET } from "../support/worlds.js";
import { netodds } from "./command.js";

const analyze = (world, ...flags) => netodds(["analyze", "-", ...flags], { input: JSON.stringify(world) });
const LARGE = benchmarkWorld("lattice", 256);

describe("a bounded report", () => {
  test("has bounds around the true value, and says how to get fractions", () => {
    const { stdout } = analyze(CLASSIC, "--method", "bounded");
    const [, lower, upper] = /Win +35\.30%.* (\S+) to (\S+)/.exec(stdout).map(Number);
    expect(lower).toBeLessThan(1231653469 / 3488912875);
    expect(upper).toBeGreaterThan(1231653469 / 3488912875);
    for (const words of ["proven bounds", "bounded method", "--method exact"]) expect(stdout).toContain(words);
  });

  test.each([
    ["a win too rare for a double", GAUNTLET, /3\.83e-416%.* 3\.8299\d*e-418 to 3\.8299\d*e-418/],
    ["long games", benchmarkWorld("open", 128), /55,846 .* 55846\.36\d* to 55846\.36\d*/],
  ])("fits %s in 80 columns", (_, world, line) => {
    const { stdout } = analyze(world, "--method", "bounded");
    expect(stdout).toMatch(line);
    expect(stdout.split("\n").filter((text) => [...text].length > 80)).toEqual([]);
  });

  test.each([
    ["0.242884152624", "0.242884152626", 40, "0.242884152624 to 0.242884152626"],
    ["0.242884152624", "0.242884152626", 18, "0.24288 to 0.24289"],
    ["0.999999999999994", "1", 12, "0.99999 to 1"],
    ["0.0000308850540168", "0.0000308850540169", 22, "0.0000308 to 0.0000309"],
    ["9.9996e-418", "9.9997e-418", 20, "9.999e-418 to 1e-417"],
    ["6779691.70554", "6779691.70555", 22, "6779691.7 to 6779691.8"],
  ])("rounds %s and %s outward to fit %i columns", (lower, upper, width, text) => {
    expect(abridgedBounds({ lower, upper }, width)).toBe(text);
  });

  test("does not pad the few proven digits of wide bounds with zeros", () => {
    expect(percentage({ exact: null, decimal: "0.24", lower: "0.24249", upper: "0.24251" })).toBe("24.25%");
  });
});

describe("a large world", () => {
  test("gets bounds by default, the same on any number of threads", () => {
    const [alone, threaded] = ["1", "2"].map((jobs) => analyze(LARGE, "--json", "--timings", "--jobs", jobs));
    expect(JSON.parse(alone.stdout)).toMatchObject({ method: "bounded", probability: { win: { exact: null } } });
    expect(threaded.stdout).toBe(alone.stdout);
    const usedThreads = ({ stderr }) => Object.keys(JSON.parse(stderr).timings.threads).length > 0;
    expect([alone, threaded].map(usedThreads)).toEqual([false, availableParallelism() > 1]);
  });

  test("is refused fractions that would take too long", () => {
    const { status, stdout } = analyze(LARGE, "--method", "exact", "--max-seconds", "30", "--json");
    expect(status).toBe(3);
    expect(JSON.parse(stdout).error).toMatchObject({ code: "too-slow", message: expect.stringContaining("bounded") });
  });
});

test("a small world gets fractions by default, and starts no thread", () => {
  const { stdout, stderr } = analyze(CLASSIC, "--json", "--timings");
  const { phases, threads } = JSON.parse(stderr).timings;
  expect(JSON.parse(stdout).method).toBe("exact");
  expect(phases).toHaveProperty("starting");
  expect(threads).toEqual({});
});

test.each(["--jobs", "--max-seconds"])("%s 0 is a mistake", (flag) => {
  expect(analyze(CLASSIC, flag, "0")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("whole number from 1"),
  });
});
