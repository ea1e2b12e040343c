import { expect, test } from "vitest";
import { analyzeNet, dumpGraph, readNet, solveChain } from "../../src/index.js";
import { arc, node, philosophers, project } from "../support/greatspn.js";

const exp = (name, more = {}) => node("transition", name, { type: "EXP", ...more });
const imm = (name, more = {}) => node("transition", name, { type: "IMM", ...more });
const constant = (name, value, consttype = "REAL") => node("constant", name, { value, consttype });
/** P loses its three tokens to Q. */
const draining = (transition, { nodes = [], arcs = [], take = {} } = {}) =>
  project(
    [node("place", "P", { marking: 3 }), node("place", "Q"), transition, ...nodes],
    [arc("P", "t", take), arc("t", "Q"), ...arcs],
  );
const oddsOf = async (text, parameters?, options?) => analyzeNet((await readNet(text, { parameters })).net, options);
const single = (delay, more?) => draining(exp("t", { delay, nservers: 1 }), more);
const TEMPLATE = single("2 * N", { nodes: [node("template", "N", { type: "INTEGER", "last-binding": 7 })] });
const TWO_PAGES = single(1).replace(
  "</project>",
  `${single(3)
    .match(/<gspn.*<\/gspn>/s)[0]
    .replace("net", "fast")}$&`,
);

test.each([
  ["infinite servers by default", draining(exp("t")), "11/6"],
  ["two servers", draining(exp("t", { nservers: 2 })), "2"],
  ["one server for a rate that counts", draining(exp("t", { delay: "#P / 2" })), "11/3"],
  ["a real quotient", single("1/3"), "9"],
  ["constants", single("b", { nodes: [constant("b", "Fract[a, 4] + 0.25"), constant("a", "7/2", "INTEGER")] }), "3"],
  ["functions", single("Max[Pow[2, -1], Abs[-0.1]] * Ceil[3/2] * Mod[7, 4] * Binomial[4, 2] / Factorial[3]"), "1"],
  ["a choice", single("when #P == 1 || !(#Q >= 1) : 2; ever If[True, 1, 1/0];"), "2"],
  ["a rate of 0", single("#P - 1"), "3/2"],
  ["a guard on integers", draining(exp("t", { nservers: 1, guard: "#P / 2 == 1" })), "2"],
  ["an arc that counts", draining(exp("t"), { take: { mult: "Max[1, #P]" } }), "1"],
  ["an inhibitor", single(1, { arcs: [arc("Q", "t", { kind: "INHIBITOR", mult: 2 })] }), "2"],
  ["an inhibitor of 0", single(1, { arcs: [arc("Q", "t", { kind: "INHIBITOR", mult: 0 })] }), "3"],
  [
    "an old version",
    single(1, { take: { multiplicity: 3 } })
      .replaceAll("kind=", "type=")
      .replace("121", "100"),
    "1",
  ],
  [
    "no input",
    project([node("place", "Q"), exp("t", { delay: 4 })], [arc("t", "Q"), arc("Q", "t", { kind: "INHIBITOR" })]),
    "1/4",
  ],
  ["a template", TEMPLATE, "1/2", { N: 3 }],
  ["a constant that is set", single("a", { nodes: [constant("a", 1)] }), "9", { a: 1 / 3 }],
  ["a page by name", TWO_PAGES, "1", { page: "fast" }],
  ["a page by number", TWO_PAGES, "3", { page: 1 }],
  ["four philosophers", philosophers(4), "550/101"],
])("mean time: %s", async (_, text, exact, parameters = {}) => {
  expect((await oddsOf(text, parameters)).time.all.mean.exact).toBe(exact);
});

const rivals = (t, u) =>
  draining(imm("t", t), { nodes: [u, node("place", "R")], arcs: [arc("P", "u"), arc("u", "R")] });

test.each([
  [rivals({ weight: "#P" }, imm("u")), "1/4"],
  [rivals({ priority: 2 }, imm("u", { weight: 9 })), "1"],
  [rivals({}, exp("u")), "1"],
])("immediate transitions %#", async (text, exact) => {
  expect((await oddsOf(text, {}, { outcomes: { won: "Q>=3" } })).probability.won.exact).toBe(exact);
});

test.each([
  [draining(node("transition", "t", { type: "GEN", delay: "I[1]" })), "a general delay"],
  [single(1, { nodes: [node("place", "F", { type: "CONTINUOUS" })] }), "a fluid"],
  [single(1, { nodes: [node("color-class", "C")] }), "colours"],
  [single("Sqrt[2]"), "can't compute exactly"],
  [single("1 +"), "ends too early"],
  [single("#Nowhere"), "names no place"],
  [single("1 / (#P - 2)"), 'no exact value for "/"'],
  [single("1 - #P"), "0 or more"],
  [single("a", { nodes: [constant("a", "a")] }), "defined by itself"],
  [draining(imm("t", { priority: "#P" })), "depends on the marking"],
  [draining(imm("t", { weight: 0 })).replace('"p"', '"storm-export"'), "an open choice"],
  [TEMPLATE, "N=7"],
  [TEMPLATE, "is no integer", { N: 0.5 }],
  [TEMPLATE, 'no constant or template "M"', { M: 1 }],
  [TWO_PAGES, "several nets"],
])("refusal %#", async (text, words, parameters = {}) => {
  await expect(oddsOf(text, parameters)).rejects.toThrow(words);
});

async function dumped(net, options) {
  let text = "";
  for await (const chunk of dumpGraph(net, options)) text += chunk;
  return text;
}

test.each([
  ["CTMC", "time", philosophers(3)],
  ["DTMC", "reward", rivals({ guard: "#P == 2" }, exp("u", { delay: 0.3 }))],
])("a graph is written as a %s, which has the same mean time", async (type, field, text) => {
  const { net } = await readNet(text);
  const { exact } = (await analyzeNet(net)).time.all.mean;
  const drn = await dumped(net, { format: "drn" });
  const [tra, lab, srew] = await Promise.all(
    ["tra", "lab", "srew"].map((file) => dumped(net, { format: "prism", file })),
  );
  expect(drn).toContain(`@type: ${type}`);
  for (const odds of [await solveChain(drn), await solveChain({ tra, lab, srew })])
    expect([odds[field].exact, odds.reward.exact, odds.rewardName]).toEqual([exact, exact, "time"]);
});

test.each([
  [{ format: "dot" }, /time="1\/6".*rate="6"/s],
  [{ format: "csv" }, /,time,rate\n0,1,t,,1,1,1,0.16+,6\n/],
  [{ format: "json" }, /"time":"1\/6".*"rate":"6"/s],
  [{ format: "graphml" }, /"time">1\/6<.*"rate">6</s],
  [{ format: "svg" }, />t<.*>rate 6</],
  [{ format: "svg", net: true }, />rate 2</],
])("%o shows time", async (options, shown) => {
  expect(await dumped((await readNet(draining(exp("t", { delay: 2 })))).net, options)).toMatch(shown);
});
