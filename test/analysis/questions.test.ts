import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import { afterAll, describe, expect, test } from "vitest";
import chutes from "../../scenarios/nets/chutes-and-ladders.mjs";
import duel from "../../scenarios/nets/duel.mjs";
import monopoly from "../../scenarios/nets/monopoly.mjs";
import pigForTwo from "../../scenarios/nets/pig-for-two.mjs";
import { simulateGame } from "../../src/analysis/simulate.js";
import { ownGame } from "../../src/games/nets/subject.js";
import {
  analyze,
  analyzeLines,
  analyzeNet,
  convert,
  defineNet,
  find,
  grade,
  load,
  plot,
  readResults,
  readWorlds,
  simulate,
  simulateLines,
  simulateNet,
  solveChain,
  sweep,
  verify,
} from "../../src/index.js";
import { netodds } from "../cli/command.js";
import { CLASSIC } from "../support/worlds.js";

const DUEL = "scenarios/nets/duel.mjs";
const HALL = { size: [5, 1], start: [3, 1], pits: [1, 1], treasure: [5, 1] };
const LINES = { width: 3, height: 2, colours: 2, lineLength: 3, spawn: 1, initial: 2 };
const DIE = { tra: readFileSync("scenarios/chains/die.tra"), lab: readFileSync("scenarios/chains/die.lab") };
const exact = (quantities) =>
  Object.fromEntries(Object.entries<{ exact: string }>(quantities).map(([name, quantity]) => [name, quantity.exact]));
const folder = mkdtempSync(join(tmpdir(), "netodds-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** A walk from 0 that ends at ±`end`, and earns `pay` for each step. */
const walk = (end, pay) => ({
  places: { at: [0] },
  transitions: {
    step: {
      bind: { at: "x" },
      guard: ({ x }) => Math.abs(x) < end,
      draw: {
        by: [
          [1, 1],
          [-1, 1],
        ],
        coin: [
          [1, 1],
          [-1, 1],
        ],
      },
      give: { at: ({ x, by }) => [x + by] },
      reward: { pay },
    },
  },
  outcomes: { win: ({ at }) => at[0] > 0, lose: () => true },
});

describe("published figures", () => {
  test("Chutes and Ladders takes the spins of Althoen, King and Schilling", async () => {
    const { mean } = (await analyzeNet(chutes())).steps.all;
    expect(mean.exact).toBe(
      "225837582538403273407117496273279920181931269186581786048583/5757472998140039232950575874628786131130999406013041613400",
    );
  });

  test("Monopoly has Collins's shares for a short stay in jail", async () => {
    const table = `3.0961 2.1314 1.8849 2.1624 2.3285 2.9631 2.2621 0.8650 2.3210 2.3003 2.2695 2.7017 2.6040 2.3721 2.4649 2.9200 2.7924
      2.5945 2.9356 3.0852 2.8836 2.8358 1.0480 2.7357 3.1858 3.0659 2.7072 2.6789 2.8074 2.5861 2.6774 2.6252 2.3661 2.5006 2.4326
      0.8669 2.1864 2.1799 2.6260 3.9499`;
    const { square } = (await analyzeNet(monopoly, { longRun: true })).longRun.colours;
    const shares = Object.values(square)
      .map(({ value }) => 100 * value)
      .sort();
    const published = table.split(/\s+/).map(Number).sort();
    expect(published.filter((share, index) => !(Math.abs(share - shares[index]) < 1e-4))).toEqual([]);
    expect(square['"Illinois Avenue"'].value).toBeCloseTo(0.031858, 6);
  });

  test("FrozenLake has the V* of value iteration", async () => {
    const [lake] = readWorlds(readFileSync("scenarios/lakes/4x4.txt")).worlds;
    const { rewards, objective, eachState } = await analyze(lake, {
      agent: "optimal",
      discount: 0.99,
      eachState: true,
    });
    expect([rewards.return.value, objective.value.value]).toEqual([expect.closeTo(0.542026, 6), rewards.return.value]);
    const beside = [...eachState].find(({ measures: { x, y } }) => x === "3" && y === "1");
    expect([beside.rewards.return.value, beside.choices]).toEqual([expect.closeTo(0.862837, 6), ["south"]]);
  });
});

describe("every kind of game", () => {
  test("a world", async () => {
    const odds = await analyze(HALL, { given: "win", ever: "x=2", distributions: "steps", longRun: true, within: 2 });
    expect([odds.ever["x=2"].exact, odds.winWithin.probability.exact, odds.longRun.tokens.R5.exact]).toEqual([
      "1/3",
      "1/2",
      "1",
    ]);
    expect(odds.distributions.steps).toMatchObject({
      chances: { 4: { exact: "1/4" } },
      quantiles: { "50%": 2, "75%": 4, "99%": 14 },
    });
    expect((await analyze(HALL, { avoid: "x=2" })).probability.avoided.exact).toBe("2/3");
    expect((await analyze(HALL, { discount: "1/2" })).rewards.return.exact).toBe("1/7");
  });

  test("arrows are counted to the end, and best play heeds what it must avoid", async () => {
    const { ever, distributions } = await analyze(CLASSIC, { ever: "arrows=0", distributions: "arrows" });
    expect([ever["arrows=0"].exact, distributions.arrows.chances[0].exact]).toEqual(["513/763", "513/763"]);
    const { probability, shortestWin } = await analyze(CLASSIC, { agent: "optimal", avoid: "x=2 and y=1" });
    expect([probability.win.exact, shortestWin[1]]).toEqual(["1", [1, 2]]);
  });

  test("a deadline against an opponent needs an outcome as the aim", async () => {
    const asked = { as: "second", minimize: "steps", within: 4 };
    await expect(analyzeNet(pigForTwo({ goal: 6 }), asked)).rejects.toThrow("which side wants which outcome");
  });

  test("a quantile's name is never that of another", async () => {
    const quantiles = ["1/3", "99.99999999999999999%", "100%"];
    expect((await analyze(HALL, { distributions: "steps", quantiles })).distributions.steps.quantiles).toMatchObject({
      "1/3": 2,
      "100%": null,
    });
  });

  test("a grade's baselines answer the same questions", async () => {
    const [{ score, expert, optimal }] = await grade([CLASSIC], { agent: "expert", discount: 0.5 });
    expect([score, optimal.exact]).toEqual([expect.closeTo(expert.value, 9), "-1"]);
    const [conditional] = await grade([CLASSIC], { given: "pit", runs: 100, seed: 1 });
    expect([conditional.expert, conditional.optimal]).toEqual([null, null]);
  });

  test("a world's simulated return is in its CSV", async () => {
    const { stdout } = await netodds(["simulate", "scenarios/classic.yaml", "--discount=0.5", "--runs=9", "--csv"]);
    expect(stdout).toMatch(/,mean_return\r?\n/);
  });

  test("a ranking says that its scores are discounted", async () => {
    const worlds = ["corridor", "trapped"].map((name) => `scenarios/course/${name}.txt`);
    const { stdout } = await netodds(["analyze", ...worlds, "--rules=textbook", "--discount=0.5"]);
    expect(stdout).toContain("discounted by 1/2");
  });

  test("rivals in Lines win by whole scores, and not in avoided games", async () => {
    const rivals = { players: ["random", "random"], runs: 200, seed: 1 };
    const { players, ties, avoided } = await simulateLines(LINES, { ...rivals, avoid: "balls=4" });
    expect(avoided.mean).toBeGreaterThan(0);
    expect(players[0].wins.mean + players[1].wins.mean + ties.mean + avoided.mean).toBeCloseTo(1, 12);
    await expect(simulateLines(LINES, { ...rivals, discount: 0.5 })).rejects.toThrow("whole scores");
  });

  test("Lines, whose opening is no move", async () => {
    const { moves, distributions, longRun } = await analyzeLines(LINES, {
      distributions: ["moves", "balls"],
      average: "balls",
    });
    expect([distributions.moves.mean, longRun.averages.balls]).toEqual([moves, distributions.balls.mean]);
    const halved = Object.entries(distributions.moves.chances).reduce(
      (sum, [count, { value }]) => sum + value * 2 * (1 - 2 ** -count),
      0,
    );
    expect((await analyzeLines(LINES, { discount: 0.5 })).moves.value).toBeCloseTo(halved, 5);
    expect(await simulateLines(LINES, { runs: 300, seed: 1, distributions: "score", given: "balls=4" })).toMatchObject({
      consistent: true,
    });
  });

  test("a chain file", async () => {
    const odds = await solveChain(DIE, { target: "done", given: "six", distributions: "steps", longRun: true });
    expect([odds.given.probability.exact, odds.distributions.steps.chances[5].exact]).toEqual(["1/6", "3/16"]);
    expect(exact(odds.longRun.tokens)).toMatchObject({ six: "1", one: "0" });
    const cycle = { tra: "2 2\n0 1 1\n1 0 1", lab: '0="init" 1="busy"\n0: 0\n1: 1' };
    expect((await solveChain(cycle, { longRun: true })).longRun.tokens.busy.exact).toBe("1/2");
  });
});

describe("distributions", () => {
  test("a loop whose gains and costs cancel has fractions", async () => {
    const { pay } = (
      await analyzeNet(
        walk(3, ({ by }) => by / 2),
        { distributions: "pay" },
      )
    ).distributions;
    expect([exact(pay.chances), pay.rest.exact, pay.quantiles["50%"]]).toEqual([
      { "-3/2": "1/2", "3/2": "1/2" },
      "0",
      -1.5,
    ]);
  });

  test("a tie is settled in fractions, or else named", async () => {
    const tied = await analyzeNet(walk(2, 1), { distributions: "pay", method: "bounded", quantiles: [0.75, "100%"] });
    expect(tied.distributions.pay.quantiles).toEqual({ "75%": 4, "100%": null });
    const { distributions, warnings } = await analyzeNet(
      walk(3, ({ coin }) => coin),
      { distributions: "pay", quantiles: ["50%", "90%"] },
    );
    expect([Object.keys(distributions.pay.quantiles), warnings.map(({ code }) => code)]).toEqual([
      ["90%"],
      ["undecided-quantile"],
    ]);
  });

  test("plots are SVG with labelled axes, and names stay text", async () => {
    const textsOf = (svg) =>
      Array.from(
        new DOMParser().parseFromString(svg, "image/svg+xml").getElementsByTagName("text"),
        (text) => text.textContent,
      );
    const one = await plot(await analyzeNet({ ...duel(), name: "<b>&" }, { distributions: "rounds" }));
    expect(textsOf(one)).toEqual(expect.arrayContaining(["<b>&", "rounds", "chance", "90%: 8"]));
    const swept = await plot(await sweep(duel, { lives: [2, 3], aim: [0.2, 0.4] }));
    expect(textsOf(swept)).toEqual(expect.arrayContaining(["aim", "chance of win", "lives=2", "mean rounds"]));
  });
});

describe("searches", () => {
  const coin = ({ p }) => ({
    places: { hand: [0], table: [] },
    transitions: {
      toss: {
        take: { hand: [0] },
        draw: {
          side: [
            [1, p * p],
            [0, 1 - p * p],
          ],
        },
        give: { table: ({ side }) => [side] },
      },
    },
    outcomes: { win: ({ table }) => table[0] === 1, lose: () => true },
  });

  test("find 9 digits, a value that is met exactly, or two neighbours", async () => {
    const { lower, upper } = (await find(coin, "p=0..1", "win=1/2")).found;
    expect([lower < Math.SQRT1_2, Math.SQRT1_2 < upper, upper - lower <= 1e-9]).toEqual([true, true, true]);
    expect((await find(coin, "p=0..1", "lose=75%")).found).toEqual({ parameter: "p", lower: 0.5, upper: 0.5 });
    expect(await find(coin, "p=0..1:0.1", "win=0.6")).toMatchObject({
      found: { lower: 0.7, upper: 0.8 },
      parameters: { p: 0.8 },
    });
    await expect(find(coin, "p=0..0.5", "win=0.9")).rejects.toThrow("both below");
  });
});

describe("simulations", () => {
  test("tell a game from one with other odds", async () => {
    const [game, other] = [0.3, 0.4].map((aim) => ownGame(defineNet(duel({ aim })), {}));
    const options = { given: "value(knight)=2", distributions: "rounds", runs: 3000, seed: 1, check: true };
    expect((await simulateGame(game, options)).consistent).toBe(true);
    expect((await simulateGame({ ...game, createPlayable: other.createPlayable }, options)).checks).toMatchObject([
      { name: "figures", passed: false },
    ]);
  });

  test("say when runs are too short for the long run", async () => {
    const { consistent, warnings } = await simulateNet(walk(40, 1), {
      average: "win or lose",
      maxSteps: 600,
      seed: 1,
      check: true,
    });
    expect([consistent, warnings.map(({ code }) => code)]).toEqual([true, ["short-runs"]]);
  });

  test("of a world have its return and its rooms", async () => {
    const { rewards, longRun, consistent } = await simulate(HALL, {
      discount: 0.5,
      longRun: true,
      runs: 2000,
      seed: 1,
    });
    expect([rewards.return.mean, longRun.tokens.R5.mean, consistent]).toEqual([
      expect.closeTo(1 / 7, 1),
      expect.closeTo(0.5, 1),
      true,
    ]);
  });
});

test.each([
  [{ quantiles: [0.5] }, "those of a distribution"],
  [{ distributions: "steps", quantiles: [90] }, "at most 1"],
  [{ distributions: "round" }, 'Did you mean "rounds"'],
  [{ distributions: "rounds", discount: 0.9 }, "no distribution"],
  [{ discount: 0 }, "above 0"],
  [{ given: "win", eachState: true }, "has held before"],
  [{ given: "win and lose" }, "never holds"],
])("%j is refused", async (options, message) => {
  await expect(analyzeNet(duel(), options)).rejects.toThrow(message);
});

describe("the command", () => {
  test("sweeps by a step, with the questions' columns, and plots that", () => {
    const path = join(folder, "sweep.svg");
    const { stdout } = netodds([
      "analyze",
      DUEL,
      "--set",
      "aim=0.1..0.3:0.1",
      "--distribution",
      "rounds",
      "--csv",
      "--plot",
      path,
    ]);
    expect(stdout).toMatch(/^name,source,aim,.*,rounds 90%,.*,rounds=3,.*\n.*,0\.1,.*\n.*,0\.2,.*\n.*,0\.3,.*\n$/);
    expect(readFileSync(path, "utf8")).toContain("Quantiles of rounds, by aim");
  });

  test("offers the long run for a game that never ends", () => {
    expect(netodds(["analyze", "scenarios/nets/monopoly.mjs"]).stdout).toMatch(/never ends\.\s+--long-run/);
  });

  test.each([
    [["--plot", "no.svg"], "--distribution steps"],
    [["--set", "aim=0.1,0.2", "--each-state", "no.csv"], "for one game"],
    [["--find", "aim=0.1..0.9"], "go together"],
    [["--given", "win", "--given", "lose"], "Give it once"],
  ])("refuses %j", (args, message) => {
    const { status, stderr } = netodds([
      "analyze",
      DUEL,
      ...args.map((word) => (word.startsWith("no.") ? join(folder, word) : word)),
    ]);
    expect([status, stderr, readdirSync(folder).filter((name) => name.startsWith("no."))]).toEqual([
      2,
      expect.stringContaining(message),
      [],
    ]);
  });
});

test("the library loads, converts, grades and reads results", async () => {
  const { format, games } = await load(await convert(CLASSIC, "cpn"));
  expect([format, (await analyze(games[0])).probability.win.exact]).toEqual(["cpn", "1231653469/3488912875"]);
  const { rows } = await readResults(CLASSIC, "runs,wins\n1000,900\n");
  expect((await verify(CLASSIC, rows[0])).consistent).toBe(false);
  expect(await grade([CLASSIC], { agent: "expert" })).toMatchObject([{ score: 978, optimal: { exact: "988" } }]);
});
