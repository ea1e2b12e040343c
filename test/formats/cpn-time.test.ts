import { describe, expect, test } from "vitest";
import { analyzeNet, readNet, simulateNet, stateSpace } from "../../src/index.js";
import { colour, cpn, kind, ml, variables } from "../support/cpn.js";

const TIMED = [colour("TUNIT", "<timed/><unit/>"), colour("TINT", "<timed/><int/>"), colour("R", "<real/>")];
const REAL_TIME = '<options><option name="realtimestamp"><value><boolean>true</boolean></value></option></options>';

async function netOf(places, transitions, { declarations = [], more = "" } = {}) {
  const instances = '<instances><instance id="I" page="P"/></instances>';
  return (await readNet(cpn([...TIMED, ...declarations], { P: { places, transitions } }, instances + more))).net;
}

const expectWithin = ({ interval: [low, high] }, value) => expect([low <= value, value <= high]).toEqual([true, true]);

/** The chance of each time at the end. A simulation must find the same. */
async function times(net, outcomes) {
  const { distributions } = await analyzeNet(net, { distributions: ["time"], outcomes });
  const sampled = await simulateNet(net, { distributions: ["time"], outcomes, runs: 400, seed: 1 });
  const { chances } = distributions.time;
  expect(Object.keys(sampled.distributions.time.chances).sort()).toEqual(Object.keys(chances).sort());
  for (const [time, { value }] of Object.entries(chances))
    expectWithin(sampled.distributions.time.chances[time], value);
  return Object.fromEntries(Object.entries(chances).map(([time, { exact }]) => [time, exact]));
}

describe("delays", () => {
  /** The game ends when the last token that it gives is ready. */
  test.each([
    ["@+2", "1", { 2: "1" }],
    ["2", "1@+3", { 5: "1" }],
    ["@+discrete(1, 2)", "1`1@+1 +++ 1`2@+(discrete(0, 1) * 3)", { 2: "1/4", 3: "1/4", 4: "1/4", 5: "1/4" }],
    [undefined, "if true then 1`1 else empty @+ 4", { 4: "1" }],
    [undefined, "if false then 1`1@+4 else 1`1@+6", { 6: "1" }],
    [undefined, 'later (size "@+")', { 2: "1" }],
    ["@++0.1", "1@++0.2", { "3/10": "1" }],
    ["@+ ~5", "1@+3", { 0: "1" }],
  ])("%s and %s add up", async (time, arc, expected) => {
    const net = await netOf(
      { Go: ["UNIT", "()"], Out: ["TINT"] },
      { Give: { time, in: { Go: "()" }, out: { Out: arc } }, Take: { in: { Out: "n" } } },
      { declarations: [ml("fun later d = 1`1 @+ d;")] },
    );
    expect(await times(net)).toEqual(expected);
  });

  test("a token that is not ready neither inhibits nor is reset", async () => {
    const net = await netOf(
      { Go: ["TUNIT", "1`()@1"], Held: ["TINT", "1`1@3"], Idle: ["TINT", "1`1 +++ 1`2@5"], Done: ["UNIT"] },
      {
        Clear: { in: { Go: "()" }, inhibit: { Held: "" }, reset: { Idle: "" }, out: { Done: "()" } },
        Last: { in: { Done: "()", Idle: "n" } },
      },
    );
    expect(await times(net)).toEqual({ 5: "1" });
    expect((await stateSpace(net)).initialMarking).toContain("Idle 1: 1`1 ++ 1`2@+5");
  });

  test("an input arc takes any of the equal tokens early", async () => {
    const net = await netOf(
      { Go: ["TUNIT", "1`()@1"], Bus: ["TINT", "1`1@2 +++ 2`1@3 +++ 1`1@9"], Next: ["UNIT"] },
      {
        Board: { in: { Go: "()", Bus: "n@+2" }, out: { Next: "()" } },
        Follow: { in: { Next: "()", Bus: "n" } },
      },
    );
    expect(await times(net)).toEqual({ 2: "2/3", 3: "1/3" });
  });

  test("sums of decimals tie as fractions do", async () => {
    const net = await netOf(
      { A: ["TINT", "1`0"], B: ["TUNIT", "1`()@3.0"], Turn: ["UNIT", "()"], Won: ["UNIT"] },
      {
        Tick: { guard: "n < 30", time: "@++0.1", in: { A: "n" }, out: { A: "n + 1" } },
        Win: { in: { A: "30", Turn: "()" }, out: { Won: "()" } },
        Lose: { in: { B: "()", Turn: "()" } },
      },
      { more: REAL_TIME },
    );
    const { intervals } = await simulateNet(net, { outcomes: { won: "Won" }, runs: 200, seed: 1 });
    expectWithin({ interval: intervals.won }, 0.5);
  });
});

describe("what only a run can do", () => {
  test.each([
    ["exponential 4.0", 1 / 4, 1 / 16],
    ["erlang (3, 2.0)", 3 / 2, 3 / 4],
    ["gamma (2.0, 0.5)", 1 / 4, 1 / 8],
    ["beta (2.0, 6.0)", 1 / 4, 1 / 48],
    ["normal (5.0, 4.0)", 5, 4],
    ["chisq 3", 3, 6],
    ["student 12", 0, 1 / 10],
    ["rayleigh 2.0", Math.sqrt(2 * Math.PI), 2 * (4 - Math.PI)],
    ["weibull (3.0, 2.0)", 1.5 * Math.sqrt(Math.PI), 9 * (1 - Math.PI / 4)],
    ["real (poisson 2.5)", 2.5, 2.5],
    ["uniform (1.0, 4.0)", 2.5, 3 / 4],
  ])("%s has its mean and variance", async (draw, mean, variance) => {
    const net = await netOf({ Go: ["UNIT", "()"], X: ["R"] }, { Draw: { in: { Go: "()" }, out: { X: draw } } });
    const square = `(value(X) - ${mean}) * (value(X) - ${mean})`;
    const { distributions } = await simulateNet(net, { distributions: ["value(X)", square], runs: 1000, seed: 1 });
    expectWithin(distributions["value(X)"].mean, mean);
    expectWithin(distributions[square].mean, variance);
  });

  test("the clock is read at the firing, and an initial marking is drawn for each run", async () => {
    const net = await netOf(
      { Mail: ["TUNIT", "1`() @+ discrete(1, 5)"], Stamped: ["INT"] },
      { Stamp: { in: { Mail: "()" }, out: { Stamped: "IntInf.toInt (time ())" } } },
    );
    await expect(analyzeNet(net)).rejects.toMatchObject({ code: "needs-simulation" });
    const { intervals } = await simulateNet(net, { outcomes: { late: "value(Stamped)>=4" }, runs: 1000, seed: 1 });
    expectWithin({ interval: intervals.late }, 2 / 5);
  });
});

describe("monitors", () => {
  const monitor = (name, type, nodes, { options = {}, ...functions } = {}) =>
    `<monitor name="${name}" type="${type}">${[
      ...nodes.map((node) => `<node idref="P.${node}" pageinstanceidref="I"/>`),
      ...Object.values(functions).map((text) => `<declaration>${ml(text)}</declaration>`),
      ...Object.entries(options).map(([option, value]) => `<option name="${option}" value="${value}"/>`),
    ].join("")}</monitor>`;
  const NOTHING = { init: "fun init _ = NONE", stop: "fun stop _ = NONE" };

  /** Job n comes at 10n, waits in a list until 10n + 4, and is done then. */
  const shop = (...monitors) =>
    netOf(
      { Next: ["TINT", "1`1@10"], Line: ["JOBS", "[]"], Due: ["TUNIT"], Done: ["INT"] },
      {
        Come: { in: { Next: "n", Line: "jobs" }, out: { Next: "n + 1 @+ 10", Line: "jobs ^^ [n]", Due: "()@+4" } },
        Serve: { in: { Due: "()", Line: "n :: jobs" }, out: { Line: "jobs", Done: "n" } },
      },
      {
        declarations: [colour("JOBS", kind("list", "INT")), variables("JOBS", "jobs")],
        more: `<monitorblock>${monitors.join("")}</monitorblock>`,
      },
    );
  const means = async (net, options) => {
    const { monitors } = await simulateNet(net, { runs: 2, seed: 1, ...options });
    return Object.fromEntries(Object.entries(monitors).map(([name, estimate]) => [name, estimate?.mean]));
  };
  const COLLECTORS = [
    monitor("Served", 6, ["Serve"]),
    monitor("Size", 0, ["Due", "Come", "Serve"]),
    monitor("Length", 5, ["Line", "Come", "Serve"]),
    monitor("Odd", 3, ["Serve"], {
      ...NOTHING,
      pred: "fun pred (P'Serve (1, {jobs, n})) = n mod 2 = 1",
      obs: "fun obs (P'Serve (1, {jobs, n})) = n",
    }),
    monitor("Stamp", 3, ["Next", "Serve"], {
      ...NOTHING,
      pred: "fun pred _ = false",
      obs: "fun obs _ = 0",
      stop: "fun stop (P'Next_1_mark : TINT tms) = let val [_ @ t] = P'Next_1_mark in SOME (IntInf.toInt t + Served.count ()) end",
    }),
  ];

  test("collect over a run, or over the time after its warm-up", async () => {
    const net = await shop(...COLLECTORS);
    expect(await means(net, { until: 40 })).toEqual({ Served: 3, Size: 0.3, Length: 0.3, Odd: 2, Stamp: 53 });
    expect(await means(net, { until: 40, warmUp: 20 })).toEqual({
      Served: 2,
      Size: 0.4,
      Length: 0.4,
      Odd: 3,
      Stamp: 53,
    });
  });

  test("a firing at the very end of the warm-up is left out", async () => {
    expect(await means(await shop(COLLECTORS[0]), { until: 34, warmUp: 14 })).toEqual({ Served: 2 });
  });

  test.each([
    [monitor("Stop", 1, ["Serve"], { pred: "fun pred (P'Serve (1, {jobs, n})) = n = 5" }), 5, 20 / 54],
    [monitor("Stop", 7, ["Done"], { options: { "If is empty": false } }), 1, 4 / 14],
    [monitor("Stop", 7, ["Due"], { options: { "If is empty": true } }), 1, 4 / 14],
    [monitor("Stop", 8, ["Serve"], { options: { "If enabled": true } }), 0, 4 / 14],
  ])("a breakpoint stops the run (%#)", async (breakpoint, Served, Size) => {
    expect(await means(await shop(...COLLECTORS.slice(0, 2), breakpoint))).toEqual({ Served, Size });
  });

  test("those that can't be run are named, unless they would stop runs", async () => {
    const printing = { ...NOTHING, pred: 'fun pred _ = (print "x"; true)', obs: "fun obs _ = 1" };
    const net = await shop(monitor("Log", 4, ["Serve"]), monitor("Noisy", 3, ["Serve"], printing));
    const { warnings } = await simulateNet(net, { until: 40, runs: 2 });
    expect(warnings.filter(({ code }) => code === "skipped-monitor").map(({ message }) => message)).toEqual([
      expect.stringMatching(/"Noisy".*input or output/),
      expect.stringMatching(/write files.*Log/),
    ]);
    await expect(simulateNet(await shop(monitor("Stop", 1, ["Serve"], printing)))).rejects.toThrow(/"Stop"/);
  });
});
