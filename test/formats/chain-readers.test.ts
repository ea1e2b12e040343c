import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { readChain, unpacked } from "../../src/formats/chains/read-chain.js";
import { chainGame } from "../../src/games/chains/game.js";
import { chooseTarget } from "../../src/games/chains/target.js";
import { LimitError, NetoddsError, solveChain } from "../../src/index.js";
import { formatFraction, toRational } from "../../src/math/rational.js";

const file = (name) => readFileSync(new URL(`chain-files/${name}`, import.meta.url), "utf8");
const files = (stem, ...kinds) => Object.fromEntries(kinds.map((kind) => [kind, file(`${stem}.${kind}`)]));
const rewardOf = async (chain, reward?) => (await solveChain(chain, { reward })).reward?.exact;
const codes = ({ warnings }) => warnings.map(({ code }) => code);

/** Two steps on average. */
const COIN = files("priced", "tra", "lab");
const STEP_REWARDS = files("step-rewards", "tra", "lab", "srew", "trew");
const STORM = files("storm-explicit", "tra", "lab");
const named = (name, text) => `# Reward structure "${name}"\n${text}`;

describe("rewards", () => {
  test("of transitions count, with those of states, and may be negative", async () => {
    expect(await rewardOf(STEP_REWARDS)).toBe("2");
    expect(await rewardOf({ ...COIN, srew: "2 1\n0 1/3", trew: "2 1\n0 1 -5" })).toBe("-13/3");
    expect(await rewardOf(file("unnamed-reward.drn").replace("[0, 0]", "[-3, 0]"))).toBe("-4");
  });

  test("in several files are joined by name, or else by place", async () => {
    const srew = [file("priced1.srew"), file("priced2.srew")];
    const byName = { ...COIN, srew, trew: named("time", "2 1\n0 1 7") };
    expect([await rewardOf(byName, "cost"), await rewardOf(byName, "time")]).toEqual(["200", "9"]);
    expect(await rewardOf({ ...COIN, srew, trew: ["2 0", "2 1\n0 1 7"] }, 2)).toBe("9");
    expect(await rewardOf({ ...COIN, srew: srew[0], trew: named("time", "2 1\n0 1 7") })).toBe("200");
  });

  test("of a repeated transition are taken in order", async () => {
    expect(await rewardOf({ tra: "2 2\n0 1 1/4 a\n0 1 3/4 b", trew: "2 2\n0 1 4\n0 1 8" })).toBe("7");
  });

  test.each([
    ["which files belong together", { ...COIN, srew: ["2 1\n0 1", "2 1\n0 2"], trew: "2 1\n0 1 7" }],
    ["which of two transitions earns", { tra: "2 3\n0 1 1/4 a\n0 1 3/4 b\n1 1 1", trew: "2 1\n0 1 4" }],
  ])("are withheld if it is unclear %s", async (_, chain) => {
    const odds = await solveChain(chain);
    expect([odds.probability.exact, odds.reward, codes(odds)]).toEqual(["1", undefined, ["ambiguous-reward"]]);
    await expect(rewardOf(chain, 1)).rejects.toMatchObject({ code: "ambiguous-reward" });
  });

  test("in DRN keep their names beside a model that has none", async () => {
    const withHeader = (names) => file("unnamed-reward.drn").replace(" cost", names);
    for (const names of [" cost", " cost ", "  time  cost"])
      expect(await rewardOf(withHeader(names), "cost")).toBe("200");
    expect(await rewardOf(withHeader("cost  "), "cost")).toBe("2");
    for (const names of ["cost", "cost cost"]) {
      await expect(rewardOf(withHeader(names), "cost")).rejects.toMatchObject({ code: "ambiguous-reward" });
      expect(await rewardOf(withHeader(names), "2")).toBe("200");
    }
  });

  test.each([
    ["no transition from state 1 to 0", "2 1\n1 0 1"],
    ["already has a reward", "2 2\n0 1 1\n0 1 2"],
    ["should be 1", "2 2\n0 1 1"],
  ])("that don't fit the chain are refused: %s", async (words, trew) => {
    await expect(solveChain({ ...COIN, trew })).rejects.toMatchObject({
      source: "trew",
      message: expect.stringContaining(words),
    });
  });

  test("under an unknown key are refused", async () => {
    await expect(solveChain({ ...COIN, rewt: "2 0" })).rejects.toMatchObject({ code: "unknown-file" });
  });

  test("may be in the row form", async () => {
    const tra = "3 5\n0 0.5:1 0.5:2\n1 0.25:0 0.75:2\n2 1:2";
    for (const trew of ["3 3\n0 2:1 4:2\n1 8:0", "3 3\n0 2:1:a 4:2:b\n1 8:0\n2"])
      expect(await rewardOf({ tra, trew })).toBe("32/7");
    await expect(solveChain({ ...MDPS.rows, trew: "2 3 1\n0 5:1" })).rejects.toThrow("2 choices, but 1 row");
  });

  test("that are negative make a miss of the target worth nothing infinite", async () => {
    const tra = "3 5 5\n0 0 1 1 ferry\n0 1 1 1 bridge\n0 2 2 1 swamp\n1 0 1 1\n2 0 2 1";
    const best = async (ferry, bridge, aim) => {
      const trew = `3 5 2\n0 0 1 ${ferry}\n0 1 1 ${bridge}`;
      return (await solveChain({ tra, trew }, { target: 1, [aim]: "reward" })).objective.value.exact;
    };
    expect([await best(-3, -5, "maximize"), await best(-3, -5, "minimize")]).toEqual(["-3", "-5"]);
    expect([await best(3, -5, "maximize"), await best(3, 5, "maximize")]).toEqual(["3", "Infinity"]);
    const odds = await solveChain({ tra: "3 4\n0 1 0.5\n0 2 0.5\n1 1 1\n2 2 1", srew: "3 1\n0 -1" }, { target: 1 });
    expect([odds.reward, codes(odds)]).toEqual([undefined, ["undefined-reward"]]);
  });
});

describe("forms", () => {
  test("PRISM's export to one file", async () => {
    expect(await solveChain(file("one-file.pexp"))).toMatchObject({
      target: "done",
      steps: { exact: "2" },
      reward: { exact: "2" },
      rewardName: "flips",
    });
  });

  test("Storm's explicit files", async () => {
    expect(await solveChain(STORM)).toMatchObject({ format: "storm", states: 3, probability: { exact: "1/4" } });
    const { reward } = await solveChain({ ...STORM, srew: "0 4", trew: "0 2 8" }, { target: "1,2" });
    expect(reward.exact).toBe("11");
  });

  test("rows that were rounded without showing it", async () => {
    const printed = await solveChain(file("ten-digits.drn"));
    expect([printed.probability.exact, codes(printed)]).toEqual(["1", ["normalized"]]);
    const single = await solveChain(files("float32", "tra", "lab"));
    expect([single.probability.exact, codes(single)]).toEqual(["46153846/100000003", ["normalized"]]);
    const widened = `3 2\n0 1 ${Math.fround(6 / 13)}\n0 2 ${Math.fround(7 / 13)}`;
    expect(codes(await solveChain(widened))).toContain("normalized");
    for (const row of ["0 0 1\n0 1 0.000001", `0 0 1/1\n0 1 1/1${"0".repeat(400)}`]) {
      await expect(solveChain(`2 2\n${row}`)).rejects.toMatchObject({ code: "bad-row-sum" });
    }
  });

  test("gzip, whole and within the limit", async () => {
    expect(
      await rewardOf(Object.fromEntries(Object.entries(STEP_REWARDS).map(([key, text]) => [key, gzipSync(text)]))),
    ).toBe("2");
    await expect(solveChain(gzipSync(COIN.tra).subarray(0, -9))).rejects.toMatchObject({ code: "bad-gzip" });
    await expect(unpacked({ content: gzipSync(Buffer.alloc(2 ** 22)) }, 2 ** 20)).rejects.toThrow("limit of 1 MiB");
  });

  test("an archive of one file, gzipped or not", async () => {
    const archive = (...bodies) =>
      packTar(bodies.map((body, index) => ({ header: { name: `${index}.drn`, size: body.length }, body })));
    const drn = file("unnamed-reward.drn");
    const one = await archive(drn);
    for (const bytes of [one, gzipSync(one)]) expect(await solveChain(bytes)).toEqual(await solveChain(drn));
    for (const bytes of [await archive(drn, drn), one.subarray(0, 600)])
      await expect(solveChain(gzipSync(bytes))).rejects.toMatchObject({ code: "bad-archive" });
  });
});

describe("questions", () => {
  test("start where they are told to", async () => {
    const chain = files("two-starts", "tra", "lab");
    await expect(solveChain(chain)).rejects.toThrow("{ start: 0 }");
    expect((await solveChain(chain, { start: 0 })).steps.exact).toBe("2");
    await expect(solveChain(chain, { start: "init" })).rejects.toThrow("means 2 states");
    await expect(solveChain(chain, { start: 3 })).rejects.toMatchObject({ code: "unknown-state" });
    await expect(solveChain(chain, { start: 0.5 })).rejects.toMatchObject({ code: "bad-option" });
  });

  test("without labels take numbers, and need a start unless state 0 leads everywhere", async () => {
    const tra = file("no-labels.tra");
    for (const chain of [tra, "3 3\n0 1 1\n1 1 1\n2 0 1", "3 3 3\n0 0 1 1\n1 0 1 1\n2 0 0 1"])
      await expect(solveChain(chain, { target: 1 })).rejects.toMatchObject({ code: "no-initial-state" });
    expect((await solveChain("4 3\n0 1 1\n1 2 1\n3 3 1", { target: 1 })).initial).toBe(0);
    expect(await solveChain(tra, { start: 3, target: 0, within: 1 })).toMatchObject({
      target: "0",
      probability: { exact: "13/20" },
      within: { steps: 1, probability: { target: { exact: "1/2" } } },
      warnings: [],
    });
    expect(await solveChain(tra, { start: "3", target: "2, 0,2" })).toMatchObject({ target: "0,2", targetStates: 2 });
    const { endings } = await solveChain(tra, { start: 3 });
    expect(endings.map(({ state, probability }) => [state, probability.exact])).toEqual([
      [0, "13/20"],
      [1, "7/20"],
    ]);
  });
});

test("endings that are hard to rank don't stop an exact answer", async () => {
  const rare = Array.from({ length: 11 }, (_, index) => `0 ${index + 1} 1e-400`);
  expect((await solveChain(`13 12\n${rare.join("\n")}\n0 12 1`, { method: "exact" })).steps.exact).toBe("1");
});

describe("cost", () => {
  test("owes nothing to states that are only declared", async () => {
    const chain = { tra: "100000000 2\n99999999 70000 1\n0 99999999 1", srew: "100000000 1\n99999999 3" };
    expect(await solveChain(chain)).toMatchObject({
      targetStates: 99_999_998,
      steps: { exact: "2" },
      reward: { exact: "3" },
    });
    expect((await readChain({ content: chain.tra })).matrix.rowStart).toHaveLength(3);
  });

  test("allows long numbers", async () => {
    const content = `2 4\n0 0 0.${"3".repeat(60_000)}\n0 1 0.${"6".repeat(59_999)}7\n1 0 1e-400\n1 1 1`;
    const { matrix, rewards } = await readChain({ content }, { rewards: [{ kind: "srew", content: "2 1\n0 1e309" }] });
    expect([matrix.weights[1], rewards[0].byState[0].numerator]).toEqual([[1, 10n ** 400n], 10n ** 309n]);
  });

  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
  test.each([
    ["an exponent", "1 1\n0 0 1e-99999999"],
    ["a long number", `1 1\n0 0 1.${"0".repeat(100_000)}`],
    ["many long numbers", `1 600\n${lines(600, () => "0 0 1e-9999")}`],
    ["a wide row with one", `1 601\n0 0 1e-9999\n${lines(600, () => "0 0 1/600")}`],
    ["many rewards with one", { tra: "601 0", srew: `601 601\n600 1e-9999\n${lines(600, (state) => `${state} 1`)}` }],
  ])("is refused for %s", async (_, chain) => {
    const error = await solveChain(chain).catch((thrown) => thrown);
    expect([error instanceof LimitError, error.code]).toEqual([true, "too-many-digits"]);
  });
});

const MDP_ROWS = "0 1 1 1 go\n0 0 0 1/3 try\n0 0 1 2/3 try\n1 0 1 1";
const MDPS = {
  prism: { tra: `# Transitions (MDP)\n2 3 4\n${MDP_ROWS}`, srew: "2 1\n0 1", trew: "2 3 1\n0 1 1 5" },
  rows: { tra: "2 3 4\n0 1/3:0 2/3:1 try\n1 1:1\n0 1:1 go", srew: "2 1\n0 1", trew: "2 3 1\n0\n0 5:1\n1" },
  storm: { tra: `mdp\n${MDP_ROWS}`, srew: "0 1", trew: "0 1 1 5" },
  drn: {
    tra: `@type: MDP\n@reward_models\ncost\n@nr_states\n2\n@nr_choices\n3\n@model\nstate 0 [1] init
      action try [0]\n0 : 1/3\n1 : 2/3\naction go [5]\n1 : 1\nstate 1 [0]\naction 0 [0]\n1 : 1`,
  },
};

describe("MDPs", () => {
  const read = ({ tra, ...rest }) =>
    readChain({ content: tra }, { rewards: Object.entries(rest).map(([kind, content]) => ({ kind, content })) });

  test.each(Object.entries(MDPS))("as %s give choices of equal weight", async (_, texts) => {
    const mdp = await read(texts);
    expect([mdp.type, mdp.matrix.actions]).toEqual(["mdp", ["try", "go", undefined]]);
    const calls = [];
    const model = chainGame(mdp, 0, chooseTarget(mdp), mdp.rewards[0]).createModel();
    model.expand(model.initial, 1, {
      choice: (index) => calls.push(`choice ${index}:`),
      step: ([next], _length, weight) => calls.push(`${weight} to ${next}`),
      earn: (_reward, amount, weight) => calls.push(`(${weight} x ${formatFraction(toRational(amount))})`),
    });
    expect(calls.join(" ")).toBe("choice 0: 1 to 0 (1 x 1) 2 to 1 (2 x 1) choice 1: 3 to 1 (3 x 6)");
  });

  test.each([
    ["has no choice 1", "1 2 2\n0 0 0 1\n0 2 0 1"],
    ["count of choices is 2", "1 2 1\n0 0 0 1"],
    ['both "a" and "b"', "1 1 2\n0 0 0 0.5 a\n0 0 0 0.5 b"],
    ["state 0 in choice 1 add up to 0.5", "mdp\n0 0 0 1\n0 1 0 0.5"],
    ["Choice 1 of state 0 has no transition", MDPS.drn.tra.replace("[5]\n1 : 1", "[5]")],
  ])("are refused: %s", async (words, tra) => {
    await expect(read({ tra })).rejects.toThrow(words);
  });
});

test("a damaged chain gives a result or a NetoddsError", async () => {
  const chains = [STEP_REWARDS, { ...STORM, srew: "0 4", trew: "0 2 8" }, ...Object.values(MDPS)];
  for (const name of ["one-file.pexp", "unnamed-reward.drn", "ten-digits.drn", "no-labels.tra"])
    chains.push({ tra: file(name) });
  const scrap = fc.constantFrom(
    ...'\n -.:/#[],"$e0129\0é',
    "",
    "",
    "1e400",
    "99999999",
    "9".repeat(400),
    "\n# Labels\n",
    "\naction a\n",
    " init",
  );
  const cut = fc.record({ at: fc.nat(400), length: fc.constantFrom(0, 1, 1, 2, 7, 999), scrap, part: fc.nat(3) });
  const cuts = fc.array(cut, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...chains), cuts, fc.nat(9), async (whole, damage, packing) => {
    const keys = Object.keys(whole);
    // One time in ten, the damage is done to the packed bytes.
    const chain = Object.fromEntries(
      keys.map((key) => [key, packing === 9 ? gzipSync(whole[key]) : Buffer.from(whole[key])]),
    );
    for (const { at, length, scrap, part } of damage) {
      const key = keys[part % keys.length];
      const start = at % (chain[key].length + 1);
      chain[key] = Buffer.concat([
        chain[key].subarray(0, start),
        Buffer.from(scrap),
        chain[key].subarray(start + length),
      ]);
    }
    await solveChain(chain, { within: 3 }).catch((error) => {
      if (!(error instanceof NetoddsError)) throw error;
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
