import { expect, test } from "vitest";
import { analyze, analyzeNet, simulateNet, stateSpace, sweep, whatIf } from "../../src/index.js";
import { stopTheClock } from "../support/clock.js";

const WALK = {
  places: { at: [2] },
  transitions: {
    bet: {
      player: true,
      bind: { at: "n" },
      choose: { stake: [1, 2] },
      guard: ({ n }) => n > 0 && n < 6,
      draw: {
        sign: [
          [1, 2],
          [-1, 3],
        ],
      },
      give: { at: ({ n, stake, sign }) => [n + sign * stake] },
    },
  },
  outcomes: { win: ({ at }) => at[0] >= 6 },
};
const WORLD = { size: [3, 3], start: [1, 1], pits: [[3, 1]], treasure: [[3, 3]] };

test.each([
  ["best play", (options) => analyzeNet(WALK, { maximize: "win", within: 5, ...options })],
  ["bounds", (options) => analyzeNet(WALK, { method: "bounded", ever: "value(at) = 1", ...options })],
  ["a checked simulation", (options) => simulateNet(WALK, { runs: 20, seed: 1, check: true, ...options })],
  ["a state space", (options) => stateSpace(WALK, options)],
  ["a world", (options) => analyze(WORLD, options)],
  ["changes of a world", (options) => whatIf(WORLD, options)],
])("%s stops in whichever phase its time runs out", async (_, job) => {
  const pass = stopTheClock();
  const phases = new Set();
  const whole = await job({ maxSeconds: 60, onProgress: ({ phase }) => phases.add(phase) });
  expect(phases.size).toBeGreaterThan(1);
  for (const slow of phases) {
    const onProgress = ({ phase }) => phase === slow && pass(61);
    await expect(job({ maxSeconds: 60, onProgress })).rejects.toMatchObject({
      code: "out-of-time",
      message: `The job has taken more than 60 seconds, and was stopped in the phase "${slow}". Raise "maxSeconds".`,
    });
  }
  expect(JSON.stringify(await job({ onProgress: () => pass(86_400) }))).toBe(JSON.stringify(whole));
});

test("a sweep has one deadline", async () => {
  const pass = stopTheClock();
  const make = () => {
    pass(40);
    return WALK;
  };
  expect(await sweep(make, { n: [1] }, { maxSeconds: 60 })).toHaveLength(1);
  await expect(sweep(make, { n: [1, 2] }, { maxSeconds: 60 })).rejects.toMatchObject({ code: "out-of-time" });
});
