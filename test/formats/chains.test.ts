import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { solveChain } from "../../src/index.js";

const example = (name) => readFileSync(new URL(`../../scenarios/chains/${name}`, import.meta.url), "utf8");
const DIE = { tra: example("die.tra"), lab: example("die.lab") };
const DIE_DRN = example("die.drn");

const fractions = ({ probability, steps, stepsGivenTarget, reward }) =>
  [probability, steps, stepsGivenTarget, reward].map((quantity) => quantity?.exact);

/** One step from state 0, to an absorbing state for each probability. The first of those is the goal. */
function fan(row) {
  const edges = row.split(" ").flatMap((chance, index) => [`0 ${index + 1} ${chance}`, `${index + 1} ${index + 1} 1`]);
  return { tra: `${edges.length / 2 + 1} ${edges.length}\n${edges.join("\n")}`, lab: '0="init" 1="goal"\n0: 0\n1: 1' };
}

describe("Knuth and Yao's die", () => {
  test.each(["exact", "textbook"])("is fair, and takes 11/3 flips, by the %s method", async (method) => {
    for (const chain of [DIE, DIE_DRN]) {
      for (const target of ["one", "two", "three", "four", "five", "six"]) {
        const odds = await solveChain(chain, { target, method });
        expect(fractions(odds).slice(0, 3)).toEqual(["1/6", "Infinity", "11/3"]);
      }
    }
    expect(fractions(await solveChain(DIE_DRN, { method }))).toEqual(["1", "11/3", "11/3", "11/3"]);
  });

  test("has bounds on a fractional reward", async () => {
    const { reward } = await solveChain({ ...DIE, srew: "13 2\n0 0.1\n1 1/7" }, { method: "bounded" });
    expect(reward.exact).toBeNull();
    expect(reward.value).toBeCloseTo(41 / 210, 13);
  });
});

describe("targets", () => {
  test("default to done, the only label, or the absorbing states", async () => {
    expect(await solveChain(DIE)).toMatchObject({ target: "done", targetStates: 6, states: 13 });
    expect(await solveChain(fan("1/4 3/4"))).toMatchObject({ target: "goal", probability: { exact: "1/4" } });
    expect(await solveChain(DIE.tra)).toMatchObject({ target: null, steps: { exact: "11/3" } });
  });

  test("may be the initial state, be left again, or be out of reach", async () => {
    expect(fractions(await solveChain(DIE_DRN, { target: "init" }))).toEqual(["1", "0", "0", "0"]);
    const cycle = {
      tra: "3 3\n0 1 1\n1 0 1\n2 2 1",
      lab: '0="init" 1="a" 2="b"\n0: 1\n1: 0\n2: 2',
      srew: "3 2\n0 5\n1 2",
    };
    expect(fractions(await solveChain(cycle, { target: "a" }))).toEqual(["1", "1", "1", "2"]);
    expect(fractions(await solveChain(cycle, { target: "b" }))).toEqual(["0", "Infinity", undefined, "Infinity"]);
  });

  test("that are unknown get the list of labels", async () => {
    await expect(solveChain(DIE, { target: "sixx" })).rejects.toThrow(/mean "six"\? The labels are "init", "done"/);
    await expect(solveChain(DIE_DRN, { reward: "time" })).rejects.toThrow('The chain has "flips"');
  });
});

describe("forms", () => {
  test.each([
    ["comments and actions", "# Transitions (DTMC)\n2 3\n0 0 .75 wait\n0 1 2.5E-1 go\n1 1 1"],
    ["the row form", "2 3\n0 0.75:0:wait 1/4:1\n1 1:1"],
    ["any order, repeats and zeros", "2 5\r\n1 1 1\r\n0 1 1/8\r\n1 0 0\r\n0 0 3/4\r\n0 1 1/8\r\n"],
    ["a state with no transition", "2 2\n0 0 3/4\n0 1 1/4"],
  ])("PRISM with %s", async (_, tra) => {
    const srew = '# Reward structure "cost"\n# State rewards\n2 2\n0 1/3\n1 9';
    const odds = await solveChain({ tra, srew });
    expect([...fractions(odds), odds.rewardName]).toEqual(["1", "4", "4", "4/3", "cost"]);
  });

  test("DRN with placeholders, quoted labels, and rewards on states and actions", async () => {
    const drn = `@type: DTMC\n@value_type: rational\n@parameters\n\n@placeholders\n$0 : 1/2\n@reward_models\ntime cost
      @nr_states\n2\n@model\nstate 0 [0, 7] "the end"\naction 0 [0, 0]\n0 : 1
      state 1 [1, $0] init\n//[s=1]\naction flip [0, 2]\n0 : $0\n1 : $0`;
    expect(await solveChain(drn)).toMatchObject({ target: "the end", initial: 1, reward: { exact: "2" } });
    expect((await solveChain(drn, { reward: "cost" })).reward.exact).toBe("5");
  });

  test("a file past the size limit of other files, with its lines still counted", async () => {
    const padding = `#${"-".repeat(2 ** 20)}\n`.repeat(65);
    await expect(solveChain(Buffer.from(`1 1\n${padding}0 1 1`))).rejects.toMatchObject({ line: 67 });
  });
});

describe("row sums", () => {
  test.each([
    ["0.333333 0.333333 0.333333", "1/3"],
    ["0.333 0.333 0.333", "1/3"],
    ["0.166666 0.166666 0.166666 0.166666 0.166666 0.166666", "1/6"],
    ["0.7 0.30000000000000004", "17500000000000000/25000000000000001"],
    ["0.9999999999 8e-11", "49999999995/49999999999"],
    ["1e-20 1", "1/100000000000000000001"],
  ])("%s is normalized", async (row, exact) => {
    expect(await solveChain(fan(row))).toMatchObject({ probability: { exact }, warnings: [{ code: "normalized" }] });
  });

  test("decimals that add up are exact, with no notice", async () => {
    expect(await solveChain(fan("0.1 0.2 0.7"))).toMatchObject({ probability: { exact: "1/10" }, warnings: [] });
  });

  test.each([
    "0.5 0.4",
    "0.3 0.3 0.3",
    "0.5 0.499",
    "0.5 0.499990",
    "0.001 0.9989",
    "1/2 499999/1000000",
    "0",
    "2 3",
    "0.9999991 0.0000001",
    "0.9999998 0.0000001",
    "0.9999999991 1e-10",
    "0.999 0.0006",
    "0.5 0.4999995 1e-7",
  ])("%s is refused", async (row) => {
    const message = expect.stringContaining("state 0");
    await expect(solveChain(fan(row))).rejects.toMatchObject({ code: "bad-row-sum", line: 2, message });
  });
});

test.each([
  ["2 2 2\n0 0 1 1\n1 0 1 1", "1"],
  [DIE_DRN.replace("DTMC", "MDP"), "11/3"],
])("an MDP with one choice in each state is a chain %#", async (text, steps) => {
  const odds = await solveChain(text);
  expect([odds.steps.exact, odds.range]).toEqual([steps, undefined]);
});

describe("errors", () => {
  const drn = (from, to) => DIE_DRN.replace(from, to);
  test.each([
    ["not-a-dtmc", 1, "POMDP", "# Transitions (POMDP)\n1 1\n0 0 1"],
    ["not-a-dtmc", 2, "Markov Automaton", drn("DTMC", "Markov Automaton")],
    ["not-a-dtmc", 4, "parametric", drn("@parameters\n", "@parameters\np q")],
    ["not-a-dtmc", 15, "MDP", drn("\t\t2 :", "\taction 1\n\t\t2 :")],
    ["wrong-count", 1, "should be 20", DIE.tra.replace("20", "21")],
    ["wrong-count", 8, "should be 13", drn("13", "14")],
    ["wrong-count", 1, "should be 13", { ...DIE, srew: "12 0" }],
    ["unknown-state", 2, "0 to 1", "2 1\n0 2 1"],
    ["negative-value", 2, "-0.5", fan("-0.5 1.5")],
    ["bad-number", 2, "0,5", fan("0,5 0,5")],
    ["bad-row-sum", 14, "state 0 add up to 0.9", drn("1/2", "0.4")],
    ["no-initial-state", 1, "init", { ...DIE, lab: '0="init"' }],
    ["no-initial-state", 11, "init", drn(" init", "")],
    ["several-initial-states", 3, "0 and 4", { ...DIE, lab: '0="init"\n0: 0\n4: 0' }],
    ["bad-chain", 16, "state 1", drn("state 1 ", "state 2 ")],
    ["bad-chain", 1, "PRISM", "size: 4"],
  ])("%s at line %i mentions %s", async (code, line, words, chain) => {
    await expect(solveChain(chain)).rejects.toMatchObject({ code, line, message: expect.stringContaining(words) });
  });
});

describe("a CTMC", () => {
  const RATES = "3 4\n0 0 2\n0 1 1/2\n1 2 4\n2 2 0";
  const drn = (exit) =>
    `@type: CTMC\n@reward_models\ncost\n@nr_states\n2\n@model\nstate 0 !${exit} [4] init\naction 0 [1]\n0 : 2\n1 : 0.5\nstate 1 !1 [7]\naction 0\n1 : 1`;

  test.each([
    [RATES, { rates: true }],
    [`# Transitions (CTMC)\n${RATES}`, {}],
    [RATES.replace("3 4", "ctmc"), {}],
  ])("has a mean time, and steps that count its self-loops: %#", async (tra, options) => {
    const { time, steps } = await solveChain(tra, options);
    expect([time.exact, steps.exact]).toEqual(["9/4", "6"]);
  });

  test("earns by time in a state, by firing in a transition, and for ever in an absorbing state", async () => {
    const files = { tra: RATES, srew: "3 1\n0 4", trew: "3 1\n0 0 10" };
    expect((await solveChain(files, { rates: true })).reward.exact).toBe("48");
    expect((await solveChain(drn(2.5))).reward.exact).toBe("13");
    expect((await solveChain(drn(2.5), { longRun: true })).longRun.rewards.cost.exact).toBe("7");
  });

  test.each([
    [RATES, {}, 'add "rates"'],
    [DIE_DRN, { rates: true }, "has no rates"],
    [drn(3), {}, "exit rate 3"],
    [drn(2.5), { distributions: ["reward"] }, "continuous total"],
  ])("refusal %#", (chain, options, words) => expect(solveChain(chain, options)).rejects.toThrow(words));
});
