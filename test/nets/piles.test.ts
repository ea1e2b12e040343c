import { expect, test, vi } from "vitest";
import { analyzeNet, defineNet, simulateNet } from "../../src/index.js";
import { Random } from "../../src/math/random.js";
import { Calendar } from "../../src/nets/calendar.js";
import { netGame } from "../../src/nets/game.js";
import { BindingSearch } from "../../src/nets/search.js";

const upTo = (length) => Array.from({ length }, (_, index) => index);
const expectWithin = ([low, high], value) => expect([low <= value, value <= high]).toEqual([true, true]);

test("a calendar gives its events in order, and those of one instant together", () => {
  const [calendar, random] = [new Calendar(), new Random(1)];
  const times = upTo(200).map(() => random.below(50));
  for (const time of times) calendar.add(calendar.after(time), time);
  const found = [];
  while (calendar.nextTime < Infinity) found.push(calendar.advance());
  expect(found).toEqual(
    upTo(50)
      .map((time) => times.filter((other) => other === time))
      .filter(({ length }) => length > 0),
  );
});

/** A delay puts a run in piles from its start. */
test.each([
  ["by their tokens", { guard: ({ n }) => n % 3 === 0 }],
  ["by their weights", { weight: ({ n }) => n % 5 }],
  ["as a player does", { player: true }],
  ["when few are enabled", { guard: ({ n }) => n % 39 === 0 }],
])("bindings in a crowd are picked %s", async (_, keys) => {
  const net = defineNet({
    places: { go: [0], urn: [...upTo(40), 0, 0, 0, 3], hand: [] },
    transitions: { pick: { ...keys, delay: 1, take: { go: [0] }, bind: { urn: "n" }, give: { hand: ({ n }) => [n] } } },
  });
  const ever = ["hand has 0", "value(hand) > 20"];
  const [exact, sampled] = [await analyzeNet(net, { ever }), await simulateNet(net, { ever, runs: 1500, seed: 1 })];
  for (const condition of ever) expectWithin(sampled.ever[condition].interval, exact.ever[condition].value);
});

test("the rates of a crowd's bindings add up, beside delays", async () => {
  const net = defineNet({
    places: { urn: upTo(40), start: [0], alarm: [], hand: [], rung: [] },
    transitions: {
      set: { take: { start: [0] }, delay: "1/10", give: { alarm: [0] } },
      ring: { take: { alarm: [0] }, give: { rung: [0] } },
      pick: { rate: 0.5, bind: { urn: "n" }, guard: ({ n }) => n % 2 === 0, give: { hand: [0] } },
    },
  });
  await expect(analyzeNet(net)).rejects.toMatchObject({ code: "needs-simulation" });
  const { intervals } = await simulateNet(net, { outcomes: { rung: "rung", picked: "hand" }, runs: 1500, seed: 1 });
  expectWithin(intervals.rung, Math.exp(-1));
});

test.each([
  [2, 44],
  [Infinity, 50],
])("%d servers work through a crowd without looking at all of it", async (servers, busy) => {
  const guard = vi.fn(() => true);
  const net = defineNet({
    places: { urn: [...upTo(40), 0, 0, 0, 0, 1, 1, 1, 2, 2, 3], start: [0], alarm: [] },
    transitions: {
      set: { take: { start: [0] }, delay: 1, give: { alarm: [0] } },
      pick: { rate: 1, servers, bind: { urn: "n" }, guard: (binding) => guard(binding), give: { urn: ({ n }) => [n] } },
    },
  });
  const { longRun } = await simulateNet(net, { until: 5, runs: 20, seed: 1 });
  expectWithin(longRun.firings.pick.interval, busy);
  expect(guard.mock.calls.length).toBeLessThan(20 * 5 * busy * 25);
});

test("a step costs the same however many tokens have piled up, and old colours are forgotten", () => {
  const guard = vi.fn(({ job }) => job % 2 === 0);
  const net = defineNet({
    places: { next: [0], jobs: [] },
    transitions: {
      come: { weight: 3, bind: { next: "n" }, give: { next: ({ n }) => [n + 1], jobs: ({ n }) => [n] } },
      serve: { bind: { jobs: "job" }, guard: (binding) => guard(binding) },
    },
  });
  const [playable, random] = [netGame(net).createPlayable(), new Random(1)];
  const jobs = playable.measures.place("jobs").count;
  const callsIn = (steps) => {
    guard.mockClear();
    for (let step = 0; step < steps; step++) playable.step(random);
    return guard.mock.calls.length;
  };
  playable.restart(1, 0);
  callsIn(1000);
  const early = callsIn(1000);
  callsIn(8000);
  expect(callsIn(1000)).toBeLessThan(2 * early);
  expect(jobs()).toBeGreaterThan(5000);
  playable.restart(1, 1);
  expect([jobs(), playable.game.net.inscriptions.multisets.colourCount < 500]).toEqual([0, true]);
});

test("a pile is not searched while what else is needed is missing", () => {
  const net = defineNet({
    places: { next: [0], jobs: [], till: [] },
    transitions: {
      come: { delay: 1, bind: { next: "n" }, give: { next: ({ n }) => [n + 1], jobs: ({ n }) => [n] } },
      serve: { bind: { jobs: "job" }, take: { till: [0] } },
    },
  });
  const [playable, random] = [netGame(net).createPlayable(), new Random(1)];
  const searches = vi.spyOn(BindingSearch.prototype, "run");
  playable.restart(1, 0);
  for (let step = 0; step < 500; step++) playable.step(random);
  expect(searches.mock.calls.length).toBeLessThan(10 * 500);
  searches.mockRestore();
});

test("a long run with a counter takes no more colours than it holds", async () => {
  const net = defineNet({
    places: { next: [0] },
    transitions: { tick: { delay: 1, bind: { next: "n" }, give: { next: ({ n }) => [n + 1] } } },
  });
  const [playable, random] = [netGame(net).createPlayable(), new Random(1)];
  playable.restart(1, 0);
  for (let step = 0; step < 70_000; step++) playable.step(random);
  expect(playable.measures.place("next").value([])()).toBe(70_000);
  expect(playable.game.net.inscriptions.multisets.colourCount).toBeLessThan(60_000);
});

test.each([
  [{ rate: 1, weight: 2 }, /both a rate and a weight/],
  [{ rate: -1 }, /rate of "t" is -1/],
  [{ servers: 2 }, /no rate/],
  [{ rate: 1, servers: 0 }, /0 servers/],
  [{ delay: -1 }, /delay is -1/],
  [{ count: { p: "n" }, bind: { p: "n" } }, /also binds/],
])("%j is refused", (keys, message) => {
  expect(() => defineNet({ places: { p: [] }, transitions: { t: keys } })).toThrow(message);
});
