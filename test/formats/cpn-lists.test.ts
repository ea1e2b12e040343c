import { expect, test } from "vitest";
import { analyzeNet, readNet, simulateNet, stateSpace } from "../../src/index.js";
import { colour, cpn, kind, ml, variables } from "../support/cpn.js";

const LISTS = [colour("L", kind("list", "INT")), colour("NL", kind("product", "INT", "L")), variables("L", "l")];
const netOf = async (places, transitions, more = []) =>
  (await readNet(cpn([...LISTS, ...more], { P: { places, transitions } }))).net;
const upTo = (length) => Array.from({ length }, (_, index) => index);

test.each([
  ["n :: l", (items) => items.reverse()],
  ["l ^^ [n]", (items) => items],
])("a list that grows by %s takes linear memory", async (next, ordered) => {
  const grow = { guard: "n < 4000", in: { A: "(n, l)" }, out: { A: `(n + 1, ${next})` } };
  const net = await netOf({ A: ["NL", "(0, [])"] }, { Grow: grow });
  // Their texts alone have 36 million characters.
  const { nodes, firstDeadMarkings } = await stateSpace(net, { maxMemory: 1e7 });
  const last = `(4000,[${ordered(upTo(4000))}])`;
  expect(nodes).toBe(4001);
  expect(JSON.stringify(firstDeadMarkings)).toContain(last);
  expect((await simulateNet(net, { runs: 2, outcomes: { full: `A has ${last}` } })).counts.full).toBe(2);
});

test("equal long lists are one token, however they were made", async () => {
  const change = (guard, from, to) => ({ guard, in: { A: from }, out: { A: to } });
  const net = await netOf(
    { A: ["L", "1`List.tabulate(66, fn _ => 0)"] },
    {
      Push: change("length l < 70", "l", "0 :: l"),
      Append: change("length l < 69", "l", "l ^^ [0] ^^ [0]"),
      Pop: change("length l >= 60", "n :: l", "l"),
      Copy: change(undefined, "l", "rev l"),
    },
  );
  expect((await stateSpace(net)).nodes).toBe(11);
});

test("a long queue keeps its order", async () => {
  const net = await netOf(
    { A: ["L", "1`List.tabulate(100, fn i => i)"] },
    { Turn: { in: { A: "n :: l" }, out: { A: "l ^^ [n]" } } },
  );
  expect((await stateSpace(net)).nodes).toBe(100);
  const outcomes = { turned: `A has [${upTo(100).map((index) => (index + 70) % 100)}]` };
  expect((await analyzeNet(net, { outcomes })).steps.turned.mean.exact).toBe("70");
});

test("among many declarations, each sees the latest before it", async () => {
  const steps = upTo(2000).map((n) => `val a = ${n}; local val a = ~1 in fun f${n} () = a end; fun g${n} () = a;`);
  const net = await netOf({ A: ["L", "1`[a, f7 (), g7 (), g1500 ()]"] }, {}, [ml(steps.join("\n"))]);
  expect((await stateSpace(net)).initialMarking).toContain("[1999,~1,7,1500]");
});
