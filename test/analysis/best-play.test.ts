import { describe, expect, test } from "vitest";
import pigChoices from "../../scenarios/nets/pig-choices.mjs";
import { analyzeLines, analyzeNet, defineNet, simulateLines, simulateNet, solveChain } from "../../src/index.js";
import { expectValue } from "../support/processes.js";

describe("Pig", () => {
  const pig = (goal) => defineNet(pigChoices({ goal }));

  test("has a policy that plays as well as its optimum says", async () => {
    const { objective, policy } = await analyzeNet(pig(30), { minimize: "turns" });
    const { value } = objective.value;
    const { rewards } = await simulateNet(pig(30), { policy: policy.toCsv(), runs: 3000, seed: 1 });
    const [low, high] = rewards.turns.interval;
    expect([low < value, value < high, high - low < 0.4]).toEqual([true, true, true]);
  });

  test("has bounds that need no fractions", async () => {
    const [exact, bounded] = await Promise.all(
      ["exact", "bounded"].map((method) => analyzeNet(pig(25), { minimize: "turns", method })),
    );
    expect(bounded.objective.value.exact).toBeNull();
    expectValue(bounded.objective.value, exact.objective.value.exact, "bounded");
  });

  test("is checked against its policy's odds when simulated", async () => {
    const result = await simulateNet(pig(6), { minimize: "turns", runs: 2000, seed: 1, check: true });
    expect([result.consistent, result.exact.rewards.turns.exact]).toEqual([true, "24/17"]);
  });

  test("keeps to the limit of states", async () => {
    await expect(analyzeNet(pig(30), { minimize: "turns", maxStates: 100 })).rejects.toMatchObject({
      code: "too-many-states",
    });
  });
});

describe("policy files", () => {
  const choice = (from, next) => ({ player: true, take: { at: [from] }, give: { at: [next] } });
  const net = defineNet({
    places: { at: ["a"] },
    transitions: {
      'left, "really"': choice("a", "b"),
      right: choice("a", "lost"),
      "-up": choice("b", "won"),
      down: choice("b", "lost"),
    },
    outcomes: { win: ({ at }) => at[0] === "won" },
  });
  const saved = async () => (await analyzeNet(net, { maximize: "win" })).policy.toCsv();

  test.each([
    ["as saved", (text) => text],
    ["with a mark and Windows line ends", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["under a title, with empty rows", (text) => `My policy,\n,\n${text},\n\n`],
    ["without the apostrophe", (text) => text.replace("'-", "-")],
  ])("are played again %s", async (_, change) => {
    const odds = await analyzeNet(net, { policy: change(await saved()) });
    expect([odds.probability.win.exact, odds.choosesAtRandom]).toEqual(["1", undefined]);
  });

  test.each([
    ["no row for the state", 2, (text) => text.replace(/.*-up\n/, "")],
    ['"sideways" is not possible', 3, (text) => text.replace("'-up", "sideways")],
    ['has no state "nowhere"', 4, (text) => `${text}nowhere,down\n`],
    ["another choice, on line 3", 4, (text) => text + /.*-up/.exec(text)[0].replace("'-up", "down")],
    ["has no choice", 3, (text) => text.replace("'-up", "")],
    ["not closed", 4, (text) => `${text}"open,down\n`],
    ["not a policy", 1, (text) => text.replace("state,choice\n", "")],
  ])("say %s at line %i", async (words, line, change) => {
    const policy = change(await saved());
    const fault = { code: "bad-policy", line, message: expect.stringContaining(words) };
    await expect(analyzeNet(net, { policy })).rejects.toMatchObject(fault);
    await expect(simulateNet(net, { policy, runs: 10 })).rejects.toMatchObject(fault);
  });
});

describe("an MDP's policy", () => {
  const MDP = "4 6 7\n0 0 3 1 quit\n0 1 1 1 on\n1 0 3 1 quit\n1 1 2 1/4 on\n1 1 3 3/4 on\n2 0 2 1\n3 0 3 1";
  const policy = "state,choice\n0,on\n1,on\n";

  test("names the actions", async () => {
    expect((await solveChain(MDP, { target: [2], maximize: "probability" })).policy.toCsv()).toBe(policy);
  });

  test("takes the quickest of the best actions, even if the target may be missed", async () => {
    const slow = "0 0 0 0.98 slow\n0 0 1 0.01 slow\n0 0 2 0.01 slow";
    const tra = `3 4 7\n${slow}\n0 1 1 0.5 fast\n0 1 2 0.5 fast\n1 0 1 1\n2 0 2 1`;
    const odds = await solveChain(tra, { target: [1], maximize: "probability" });
    expect([odds.probability.exact, odds.stepsGivenTarget.exact]).toEqual(["1/2", "1"]);
  });

  test.each([
    [{ start: 1, target: [2] }, "1/4"],
    [{ target: [1] }, "1"],
  ])("also plays with %j", async (options, chance) => {
    expect((await solveChain(MDP, { ...options, policy })).probability.exact).toBe(chance);
  });

  test.each(["4,on", "2,on", "one,on"])("can't have the row %s", async (row) => {
    await expect(solveChain(MDP, { policy: policy + row })).rejects.toMatchObject({ code: "bad-policy", line: 4 });
  });
});

describe("a policy for Lines", () => {
  const rules = { width: 3, height: 2, colours: 2, lineLength: 3, spawn: 1, initial: 2 };
  const saved = async (options) => (await analyzeLines(rules, { maximize: "cleared", ...options })).policy.toCsv();

  test("earns its value when analysed and when simulated", async () => {
    const policy = await saved();
    expect((await analyzeLines(rules, { policy })).cleared.exact).toBe("5/9");
    const [low, high] = (await simulateLines(rules, { policy, runs: 2000, seed: 1 })).cleared.interval;
    expect([low < 5 / 9, 5 / 9 < high, high - low < 0.1]).toEqual([true, true, true]);
  });

  test("also plays from a later board", async () => {
    const board = ["RG.", "GR."];
    const best = await analyzeLines(rules, { board, maximize: "cleared" });
    expect((await analyzeLines(rules, { board, policy: await saved() })).cleared.exact).toBe(best.cleared.exact);
  });

  test("keeps to a board's obstacles", async () => {
    const board = ["R.R", "#R."];
    const policy = await saved({ board });
    expect((await simulateLines(rules, { board, policy, runs: 10 })).cleared.mean).toBe(1);
    await expect(analyzeLines(rules, { policy })).rejects.toMatchObject({ code: "bad-policy", line: 2 });
  });

  test("is refused on a board of another size, however large", async () => {
    await expect(simulateLines({}, { policy: await saved() })).rejects.toMatchObject({ code: "bad-policy", line: 2 });
  });
});
