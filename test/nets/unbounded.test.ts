import { expect, test } from "vitest";
import { analyzeNet, defineNet, simulateNet, stateSpace } from "../../src/index.js";
import { Random } from "../../src/math/random.js";

const failureOf = (places, transitions, options = {}, rest = {}) =>
  analyzeNet(defineNet({ places, transitions, ...rest }), { maxStates: 300, ...options }).then(
    () => undefined,
    (error) => error,
  );

const PLACES = { off: [0], on: [], tank: [], other: [] };
const START = { take: { off: [0] }, give: { on: ["a"] } };
const PUMP = { bind: { on: "x" }, give: { on: ({ x }) => [x], tank: [0] } };
const DRAIN = { take: { tank: new Array(500).fill(0), on: ["a"] } };

test("a proof gives the way to the loop, the loop and the place, long before the limit", async () => {
  const net = defineNet({ places: PLACES, transitions: { start: START, pump: PUMP } });
  const message =
    'The net is unbounded. After start, it can fire pump (x = "a") again and again, which each time leaves more tokens on "tank".';
  let explored = 0;
  const onProgress = ({ done = 0 }) => {
    explored = Math.max(explored, done);
  };
  await expect(stateSpace(net, { onProgress })).rejects.toMatchObject({ code: "unbounded-net", reason: message });
  expect(explored).toBeLessThan(10_000);
  const { warnings } = await simulateNet(net, { runs: 2, maxSteps: 5, check: true });
  expect(warnings.find(({ code }) => code === "not-solved").message).toContain(message);
});

test.each([
  ["an inhibitor", { pump: { ...PUMP, inhibit: ["other"] } }],
  ["a priority", { rival: { take: { tank: [0], other: [0] }, priority: 1 } }],
  ["a delay", { pump: { ...PUMP, delay: 2 } }],
  ["an outcome", {}, { outcomes: { full: "other > 3" } }],
  ["a condition to avoid", {}, { avoid: "other > 3" }],
  ["a stop", {}, {}, { stops: { full: ({ other }) => other.length > 3 } }],
])("%s that can't notice the growth leaves the proof", async (_, more, options = {}, rest = {}) => {
  const failure = await failureOf(PLACES, { start: START, pump: PUMP, ...more }, options, rest);
  expect(failure.code).toBe("unbounded-net");
});

test.each([
  ["a count", { pump: { ...PUMP, count: { tank: "n" }, guard: ({ n }) => n < 500 } }],
  ["a priority", { drain: { ...DRAIN, priority: 1 } }],
  ["a player", { drain: { ...DRAIN, player: true } }],
  ["an immediate transition", { pump: { ...PUMP, rate: 1 }, drain: DRAIN }],
  ["an outcome", {}, { outcomes: { full: "tank > 500" } }],
  ["a condition to avoid", {}, { avoid: "tank > 500" }],
  ["a stop", {}, {}, { stops: { full: (marking) => Object.values(marking).flat().length > 500 } }],
  ["a measure", {}, { avoid: "level > 500" }, { measures: { level: ({ tank }) => tank.length } }],
])("a net that %s keeps finite only has its place named", async (_, more, options = {}, rest = {}) => {
  const transitions = { start: START, pump: PUMP, ...more };
  const failure = await failureOf(PLACES, transitions, options, rest);
  expect(failure.code).toBe("too-many-states");
  expect(failure.message).toContain('"tank" keeps growing');
  expect(await failureOf(PLACES, transitions, { ...options, maxStates: 1000 }, rest)).toBeUndefined();
});

test.each([
  ["its largest number", 0, ({ x }) => [x + 1]],
  ["the elements of its longest token", [], ({ x }) => [[...x, 0]]],
  ["the characters in its strings", "", ({ x }) => [`${x}a`]],
])("a place is named for %s", async (what, token, next) => {
  const { message } = await failureOf({ p: [token] }, { grow: { bind: { p: "x" }, give: { p: next } } });
  expect(message).toContain(`"p" keeps growing, and may be unbounded: ${what} went`);
});

test("a place is named although the search has not gone deep", async () => {
  const choose = { kind: Array.from({ length: 20 }, (_, kind) => kind) };
  const send = { bind: { next: "n" }, choose, give: { next: ({ n }) => [n + 1], sent: ({ kind }) => [kind] } };
  expect((await failureOf({ next: [0], sent: [] }, { send })).message).toContain('"sent" keeps growing');
});

test("a net that is merely large is not suspected", async () => {
  const turn = { bind: { p: "x" }, give: { p: ({ x }) => [(x + 1) % 4] } };
  const { message } = await failureOf({ p: new Array(30).fill(0) }, { turn });
  expect(message).toBe('The net has more than 300 markings. Raise "maxStates", or use simulateNet().');
});

test("no net that is called unbounded is finite", async () => {
  const names = ["a", "b", "c"];
  const seen = { proven: 0, finite: 0 };
  for (let seed = 0; seed < 250; seed++) {
    const random = new Random(seed, 0);
    const [place, oneIn] = [() => names[random.below(3)], (n) => random.below(n) === 0];
    const tokens = (most) => Array.from({ length: 1 + random.below(most) }, () => Number(oneIn(4)));
    const transition = () => ({
      take: { [place()]: tokens(oneIn(3) ? 5 : 1) },
      give: oneIn(4) ? {} : { [place()]: tokens(2), [place()]: tokens(2) },
      ...(oneIn(4) && { inhibit: [place()] }),
      ...(oneIn(3) && { count: { [place()]: "n" }, guard: ({ n }) => n < 7 }),
      ...(oneIn(3) && { priority: 1 }),
      ...(seed % 5 === 0 && { delay: 1 + random.below(2) }),
    });
    const places = Object.fromEntries(names.map((name) => [name, oneIn(3) ? [] : tokens(2)]));
    const net = defineNet({ places, transitions: { s: transition(), t: transition(), u: transition() } });
    const outcomes = oneIn(3) ? { full: `count(${place()}) > 9` } : {};
    const codeAt = (maxStates) =>
      stateSpace(net, { maxStates, outcomes }).then(
        () => "finite",
        ({ code }) => code,
      );
    if ((await codeAt(5)) === "finite") continue;
    // So few states are explored at once, so a finite net ends before any proof is looked for.
    const hasEnd = (await codeAt(200)) === "finite";
    const isProven = [await codeAt(5), await codeAt(12)].includes("unbounded-net");
    expect(isProven && hasEnd, `seed ${seed}`).toBe(false);
    seen.proven += Number(isProven);
    seen.finite += Number(hasEnd);
  }
  expect(Math.min(seen.proven, seen.finite)).toBeGreaterThan(8);
});
