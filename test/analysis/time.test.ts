import { describe, expect, test } from "vitest";
import { eachOutcome } from "../../src/analysis/game.js";
import { simulateGame } from "../../src/analysis/simulate.js";
import { analyzeNet, simulateNet } from "../../src/index.js";
import { CUT_OFF, GOES_ON } from "../../src/markov/model.js";
import { only } from "../../src/markov/outcome-set.js";
import { estimateTexts, shareText, stepCount } from "../../src/math/display.js";
import { Random } from "../../src/math/random.js";
import { enclosureOf } from "../../src/math/range.js";
import { compare } from "../../src/math/rational.js";

const move = (from, to, keys = {}) => ({ take: { [from]: ["part"] }, give: { [to]: ["part"] }, ...keys });
const holding = (place) => (marking) => marking[place].length > 0;

const inspection = {
  places: { blank: ["part"], made: [], flawed: [], good: [], bin: [] },
  transitions: {
    make: move("blank", "made", { rate: 2 }),
    pass: move("made", "good", { weight: 3 }),
    doubt: move("made", "flawed", { weight: 2 }),
    scrap: move("made", "bin"),
    mend: move("flawed", "made", { rate: "1/2" }),
    crack: move("flawed", "bin", { rate: 0.25 }),
  },
  outcomes: { shipped: holding("good"), scrapped: holding("bin") },
};

const pair = (failure, repair) => ({
  places: { up: ["part", "part"], down: [] },
  transitions: {
    fail: move("up", "down", { rate: failure, servers: Number.POSITIVE_INFINITY }),
    mend: move("down", "up", { rate: repair, reward: { cost: 3 } }),
  },
});

const hop = { player: true, bind: { at: "n" }, guard: ({ n }) => n < 3 };
const hops = {
  places: { at: [0], received: [] },
  transitions: {
    careful: { ...hop, delay: 3, give: { at: ({ n }) => [n + 1] } },
    hasty: {
      ...hop,
      delay: 1,
      draw: {
        lost: [
          [false, 2],
          [true, 1],
        ],
      },
      give: { at: ({ n, lost }) => [lost ? 0 : n + 1] },
    },
    receive: { take: { at: [3] }, give: { received: ["message"] } },
  },
  outcomes: { delivered: holding("received") },
};

const spinning = {
  places: { start: ["part"], here: [], there: [] },
  transitions: { enter: move("start", "here", { rate: 1 }), go: move("here", "there"), back: move("there", "here") },
};

function expectNarrowAround({ lower, upper }, truth, width = 1e-10) {
  expect(Number(lower)).toBeLessThanOrEqual(truth * (1 + 1e-14));
  expect(Number(upper)).toBeGreaterThanOrEqual(truth * (1 - 1e-14));
  expect(Number(upper) - Number(lower)).toBeLessThan(width * truth);
}

describe("with rates", () => {
  test("mean times by outcome, also among some of the games and from each state", async () => {
    const { time, by, eachState, method } = await analyzeNet(inspection, { by: 3, eachState: true });
    expect(method).toBe("bounded");
    expect([time.shipped, time.scrapped, time.all].map(({ mean }) => mean.exact)).toEqual(["37/42", "99/70", "15/14"]);
    expect(time.deadlock).toBeNull();
    expectNarrowAround(by.probability.shipped, 0.6067167299824734);
    expect([...eachState][0].time.exact).toBe("15/14");
    const given = await analyzeNet(inspection, { given: "shipped", by: 3, discount: 0.5 });
    expect(given.time.all.mean.exact).toBe("37/42");
    expectNarrowAround(given.by.probability.shipped, (0.6067167299824734 * 14) / 9);
  });

  test("a tiny chance has narrow bounds, and a far time costs nothing once all games have ended", async () => {
    const outcomes = { failed: "down>=2" };
    const stiff = await analyzeNet(pair(1e-6, 1000), { outcomes, by: 100 });
    expectNarrowAround(stiff.by.probability.failed, 1.99997999399992e-13, 1e-8);
    expectNarrowAround((await analyzeNet(inspection, { by: 1e15 })).by.probability.shipped, 9 / 14);
    expect((await analyzeNet(inspection, { by: 0 })).by.probability.shipped.exact).toBe("0");
  });

  test("a loop of immediate steps that can be left takes no time", async () => {
    const net = {
      places: { ...spinning.places, out: [] },
      transitions: {
        ...spinning.transitions,
        stay: move("here", "here"),
        leave: move("there", "out"),
        again: move("there", "start", { weight: 2 }),
      },
    };
    const { time, by } = await analyzeNet(net, { by: 2 });
    expect(time.all.mean.exact).toBe("3");
    expectNarrowAround(by.probability.deadlock, -Math.expm1(-2 / 3));
  });

  test("the long run is over time", async () => {
    const { longRun, time } = await analyzeNet(pair(0.01, 0.5), { average: "up>0" });
    const figures = [longRun.averages["up>0"], longRun.firings.mend, longRun.rewards.cost, time.all.mean];
    expect(figures.map(({ exact }) => exact)).toEqual(["1300/1301", "51/2602", "153/2602", "Infinity"]);
  });
});

test("with delays, time is an aim and has a distribution, and a deadline includes its time", async () => {
  const { objective, by, distributions } = await analyzeNet(hops, { minimize: "time", by: 5, distributions: "time" });
  const figures = [objective.value, by.probability.delivered, distributions.time.chances[5], distributions.time.mean];
  expect(figures.map(({ exact }) => exact)).toEqual(["27/4", "4/9", "4/9", "27/4"]);
  expectNarrowAround((await analyzeNet(hops, { by: 1e12, method: "bounded" })).by.probability.delivered, 1);
});

test("dead markings that differ only in their waits are one ending", async () => {
  const rolls = Array.from({ length: 24 }, (_, roll) => [roll, 1]);
  const give = { left: ({ roll }) => [Math.min(roll, 11)] };
  const { endings, deadStates } = await analyzeNet({
    places: { go: ["part"], left: [] },
    transitions: { roll: { take: { go: ["part"] }, draw: { roll: rolls }, delay: ({ roll }) => roll, give } },
  });
  expect([deadStates, endings.length, endings[1].probability.exact]).toEqual([24, 10, "1/24"]);
  expect(endings[0]).toMatchObject({ marking: "go: empty; left: 1`11", probability: { exact: "13/24" } });
});

test.each([
  [analyzeNet, spinning, {}, /never left: go → back/],
  [simulateNet, spinning, { until: 1000, runs: 1 }, /Time stands still.*"(go|back)"/],
  [analyzeNet, inspection, { distributions: "time" }, /by: 10/],
  [analyzeNet, inspection, { by: -1 }, /not a time/],
  [analyzeNet, inspection, { outcomes: { time: "good" } }, /can't be called "time"/],
  [analyzeNet, { ...hops, hidden: ["received"] }, { minimize: "time" }, /hidden places and time/],
  [analyzeNet, { places: { a: ["part"], b: [] }, transitions: { t: move("a", "b") } }, { by: 1 }, /no time/],
  [
    analyzeNet,
    { places: { a: [] }, transitions: { t: { rate: 1, give: { a: [1] } } } },
    { maxStates: 50 },
    /until: 10+ /,
  ],
  [simulateNet, inspection, { longRun: true }, /until/],
  [simulateNet, inspection, { until: 5, warmUp: 5 }, /no time to average/],
])("refusal %#", (run, net, options, message) => expect(run(net, options)).rejects.toThrow(message));

describe("in a simulation", () => {
  test("averages are over the time after the warm-up, and a dead marking stays", async () => {
    const net = {
      places: { a: ["part"], b: [], c: [] },
      transitions: { first: move("a", "b", { delay: 4 }), second: move("b", "c", { reward: { pay: 16 } }) },
    };
    const { longRun, time, trace } = await simulateNet(net, { until: 10, warmUp: 2, runs: 2, trace: true });
    const figures = [longRun.tokens.b, longRun.tokens.c, longRun.firings.first, longRun.rewards.pay, time.all];
    expect(figures.map(({ mean }) => mean)).toEqual([1 / 4, 3 / 4, 0, 2, 4]);
    expect(trace.firings.map((firing) => firing.time)).toEqual([0, 4]);
  });

  test.each([
    ["1/10", "1/10", "3/10", 2],
    ["1/3", "2/3", "5/3", 3],
    ["1/7", "2/7", "6/7", 4],
  ])(
    "with delays of %s, a firing at %s is in the warm-up, and one at %s in the run",
    async (delay, warmUp, until, n) => {
      const tick = move("a", "a", { delay, player: true, reward: { ticks: 1 } });
      const net = { places: { a: ["part"] }, transitions: { tick, idle: { ...tick, reward: {} } } };
      const span = [until, warmUp].map((time) => time.split("/").reduce((a, b) => a / b)).reduce((a, b) => a - b);
      for (const play of [{}, { maximize: "ticks", discount: 0.5 }]) {
        const { firings } = (await simulateNet(net, { ...play, until, warmUp, runs: 1 })).longRun;
        expect((firings.tick.mean + firings.idle.mean) * span).toBeCloseTo(n, 9);
      }
    },
  );

  test("a figure that never varies is confirmed only if it is near its exact value", async () => {
    const waiting = (rare) => ({
      places: { a: ["part"], b: [], c: [] },
      transitions: {
        first: move("a", "b", {
          draw: {
            wait: [
              [0, 1e9],
              [rare, 1],
            ],
          },
          delay: ({ wait }) => wait,
        }),
        second: move("b", "c"),
      },
    });
    const options = { runs: 100, seed: 1, check: true };
    expect(await simulateNet(waiting(1), options)).toMatchObject({ consistent: true, warnings: [] });
    expect(await simulateNet(waiting(1e10), options)).toMatchObject({
      consistent: null,
      whyUnchecked: "unvaried",
      warnings: [{ code: "unvaried" }],
    });
  });

  test.each([
    [0.004762, [0.0047581, 0.0047649], stepCount, "0.0047620 0.0047581 0.0047649"],
    [2.33, [2.31, 2.35], stepCount, "2.33 2.31 2.35"],
    [1, [1 - 1e-16, 1 + 3e-16], stepCount, "1.00 1.00 1.00"],
    [0.5, [0.49998, 0.50002], shareText, "50.0000% 49.9980% 50.0020%"],
    [0.01, [5e-6, 0.09], shareText, "1.00% 0.000500% 9.00%"],
  ])("%d is shown with the digits that its interval needs", (mean, interval, format, shown) => {
    expect(estimateTexts(mean, interval, format).join(" ")).toBe(shown);
  });

  test("best play has a clock too", async () => {
    const { time } = await simulateNet(hops, { minimize: "time", runs: 400, seed: 1 });
    expect(Math.abs(time.all.mean - 27 / 4)).toBeLessThan(0.5);
    const { stopped } = await simulateNet(hops, { minimize: "time", until: 4.5, runs: 5, maxSteps: 100 });
    expect(stopped.runs.until).toBe(5);
  });

  test("times that hardly repeat have only a mean and quantiles", async () => {
    const { distributions, consistent } = await simulateNet(inspection, {
      distributions: "time",
      runs: 2000,
      seed: 1,
      check: true,
    });
    expect([distributions.time.chances, consistent]).toEqual([{}, true]);
    const { by } = await analyzeNet(inspection, { by: distributions.time.quantiles["50%"] });
    expect(by.probability.shipped.value + by.probability.scrapped.value).toBeCloseTo(0.5, 1);
  });

  test("a breakpoint lifts the limit on steps, and monitors leave out the runs in which they saw nothing", async () => {
    const [clock, collected] = [{ now: 0, until: 0, warmUp: 0 }, new Float64Array(2)];
    let run = 0;
    const playable = {
      ...{ clock, collected, measures: {}, ending: () => GOES_ON },
      restart(_seed, number) {
        [clock.now, run] = [0, number];
      },
      step: () => (++clock.now < 50 ? GOES_ON : CUT_OFF),
      finish: () => collected.set([run % 2 ? run : Number.NaN, Number.NaN]),
    };
    const game = {
      ...{
        name: "",
        outcomes: ["end"],
        rewards: [],
        target: only(0),
        lengthGroups: eachOutcome(["end"]),
        maxSteps: 10,
      },
      ...{ timing: "delays", collectors: ["odd", "none"], breakpoints: ["fifty"], createPlayable: () => playable },
    };
    expect(await simulateGame(game, { check: true })).toMatchObject({
      monitors: { odd: { mean: 50, emptyRuns: 50 }, none: null },
      stopped: { runs: { breakpoint: 100 }, time: { mean: 50 } },
      consistent: null,
      whyUnchecked: "breakpoints",
      warnings: [],
    });
  });
});

/** Two tokens wander over a few places. A ring of timed steps keeps time passing; other steps may be immediate, but lead onward. */
function randomNet(seed, hasRates, ends) {
  const random = new Random(seed, 0);
  const size = 3 + random.below(2);
  const timed = () =>
    hasRates
      ? { rate: `${1 + random.below(5)}/2`, servers: 1 + random.below(2) }
      : { delay: `${1 + random.below(4)}/2` };
  const transitions = {};
  for (let from = 0; from < size; from++) {
    transitions[`ring${from}`] = move(`p${from}`, `p${(from + 1) % size}`, { ...timed(), reward: { pay: from } });
    const to = random.below(size);
    const keys = to > from && random.below(2) ? { weight: 1 + random.below(3) } : timed();
    transitions[`jump${from}`] = move(`p${from}`, `p${to}`, keys);
  }
  if (ends)
    for (const end of ["win", "lose"])
      transitions[end] = move(`p${end === "win" ? size - 1 : 0}`, end, end === "lose" && !hasRates ? {} : timed());
  const places = Object.fromEntries(
    Array.from({ length: size }, (_, place) => [`p${place}`, place === 1 ? ["part", "part"] : []]),
  );
  return {
    places: { ...places, win: [], lose: [] },
    transitions,
    stops: ends ? { won: holding("win"), lost: holding("lose") } : {},
  };
}

describe.each([true, false])("random nets, with rates: %s", (hasRates) => {
  const seeds = Array.from({ length: 6 }, (_, seed) => seed);

  test.each(seeds)("seed %i: the simulator agrees with the exact values", async (seed) => {
    const checking = { seed, check: true, alpha: 1e-4 };
    const ending = await simulateNet(randomNet(seed, hasRates, true), { ...checking, runs: 1000, by: 2 });
    expect(ending.checks.filter(({ name, passed }) => name === "figures" || !passed)).toMatchObject([{ passed: true }]);
    const { longRun, exact } = await simulateNet(randomNet(seed, hasRates, false), {
      ...checking,
      runs: 30,
      until: 300,
      warmUp: 30,
    });
    for (const part of ["tokens", "firings", "rewards"])
      for (const [name, { mean, interval }] of Object.entries(longRun[part]))
        expect(Math.abs(mean - exact.longRun[part][name].value)).toBeLessThan(interval[1] - interval[0] + 0.02);
  });

  test.each(seeds)("seed %i: fractions lie within bounds", async (seed) => {
    const [exact, bounded] = await Promise.all(
      ["exact", "bounded"].map(async (method) => {
        const { time, by } = await analyzeNet(randomNet(seed, hasRates, true), {
          method,
          by: hasRates ? undefined : 3,
        });
        const { longRun } = await analyzeNet(randomNet(seed, hasRates, false), { method, longRun: true });
        const means = Object.values(time).flatMap((own) => own?.mean ?? []);
        return [means, ...[by?.probability ?? {}, longRun.tokens, longRun.firings].map(Object.values)]
          .flat()
          .map(enclosureOf);
      }),
    );
    for (const [index, { lower, upper }] of bounded.entries())
      expect([compare(lower, exact[index].lower) <= 0, compare(exact[index].lower, upper) <= 0]).toEqual([true, true]);
  });
});
