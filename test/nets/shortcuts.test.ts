/** Each of the explorer's shortcuts, held to the plain way on seeded nets. */

import { describe, expect, test, vi } from "vitest";
import { StateGraph } from "../../src/analysis/state-graph.js";
import { defineNet, readNet, stateSpace } from "../../src/index.js";
import { findComponents } from "../../src/markov/components.js";
import { Monitor } from "../../src/markov/monitor.js";
import { noTargets } from "../../src/markov/targets.js";
import { Random } from "../../src/math/random.js";
import { Bag } from "../../src/nets/bag.js";
import { BindingMemo } from "../../src/nets/binding-memo.js";
import { netGame } from "../../src/nets/game.js";
import { EMPTY, Multisets } from "../../src/nets/multisets.js";
import { NetModel } from "../../src/nets/net-model.js";
import { PackedMarkings } from "../../src/nets/packed-markings.js";
import { TokenGame } from "../../src/nets/token-game.js";
import { colour, cpn, kind, ml, range, variables } from "../support/cpn.js";
import { randomNet } from "../support/random-nets.js";

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const listOf = (length, item) => Array.from({ length }, (_, index) => item(index));

function reachableFrom(start, successors) {
  const reached = new Set([start]);
  for (const state of reached) for (const next of successors[state]) reached.add(next);
  return reached;
}

test.each(seeds(5))(
  "%i: a bag counts as a map does, gifts last one numbering, and equal bags get one number",
  (seed) => {
    const random = new Random(seed);
    const multisets = new Multisets();
    const bag = new Bag(multisets.table);
    const counts = new Map();
    const numbers = new Map();
    const colours = seed % 2 ? [0, 31, 32, 63, 64, 999_999] : [0, 1, 2, 14, 15, 16];
    for (let step = 0; step < 1000; step++) {
      const gifts = listOf(random.below(3), () => colours[random.below(6)]);
      for (const gift of gifts) bag.give(gift);
      expect(bag.intern()).toBe(multisets.intern([...counts, ...gifts.map((gift) => [gift, 1])]));
      const colour = colours[random.below(6)];
      const gain = [-2, -1, -1, -1, 1, 2][random.below(6)];
      const count = (counts.get(colour) ?? 0) + gain;
      expect(bag.change(colour, gain)).toBe(count >= 0);
      if (count >= 0) counts.set(colour, count);
      const held = [...counts].filter(([, tokens]) => tokens > 0).sort(([a], [b]) => a - b);
      if (!numbers.has(`${held}`)) numbers.set(`${held}`, bag.intern());
      expect([bag.intern(), `${[...multisets.get(bag.intern())]}`]).toEqual([numbers.get(`${held}`), `${held}`]);
    }
  },
);

test("a count that no word holds is refused", () => {
  const multisets = new Multisets();
  const bag = new Bag(multisets.table);
  bag.load(EMPTY);
  bag.change(5, 2 ** 31 - 1);
  expect([...multisets.get(bag.intern())]).toEqual([[5, 2 ** 31 - 1]]);
  expect(() => bag.change(5, 1)).toThrow("more than 2,147,483,647 tokens");
});

test.each([1, 2, 3, 8, 9, 16, 17, 128])("a firing among %i packed places gives the words of its marking", (places) => {
  const random = new Random(places);
  const edges = [0, 3, 4, 15, 16, 255, 256, 65_535, 65_536, 2 ** 31 - 1];
  const content = () => edges[random.below(1 + random.below(edges.length))];
  for (let round = 0; round < 200; round++) {
    const arcPlace = Int32Array.from(new Set([random.below(places), random.below(places)]));
    const inscriptions = { records: arcPlace.map(content), contentsOf: () => 0, branchCount: () => 1 };
    const net = { initial: new Int32Array(places), arcStart: [0, arcPlace.length], arcPlace, inscriptions };
    const game = new TokenGame(net);
    const code = new PackedMarkings(game);
    const marking = Int32Array.from(listOf(places, () => random.below(2)));
    marking[arcPlace[0]] = content();
    game.marking.set(marking);
    const before = code.words.slice(0, code.encode());
    game.reset();
    code.load(before, before.length);
    expect(`${game.marking}`).toBe(`${marking}`);
    const after = code.words.slice(0, code.encodeAfter(0, 0, 0));
    // The second time its flips are remembered.
    const targets = noTargets();
    code.addSuccessors({ transitions: [0, 0], records: [2, 2], count: 2 }, targets);
    expect(`${targets.words.subarray(0, targets.starts[2])}`).toBe(`${after},${after}`);
    game.fire(0, 0, 0);
    expect(`${after}`).toBe(`${code.words.slice(0, code.encode())}`);
  }
});

describe("remembered bindings and packed markings", () => {
  /** Runs `explore` with searches that remember nothing, and counts their runs by rule. */
  async function forgetting(explore) {
    const runs = new Map();
    const spy = vi.spyOn(BindingMemo.prototype, "forRun").mockImplementation(function () {
      runs.set(this, (runs.get(this) ?? 0) + 1);
    });
    return [await explore().finally(() => spy.mockRestore()), runs];
  }

  /** All of the graph, with the variables of the last states' firings. */
  async function explored(game) {
    const graph = await StateGraph.explore(game, {}, new Monitor());
    const { rowStart, target, weight, states } = graph.chain;
    const { net, marking } = graph.model.game;
    const lines = listOf(states, (state) => graph.describe(state));
    for (let state = Math.max(0, states - 50); state < states; state++) {
      for (const transition of new Set(graph.labels(state))) {
        const firing = (values) => lines.push(JSON.stringify({ ...values }));
        net.inscriptions.search(net, transition, marking, { binding: firing, firing });
      }
    }
    return [rowStart.join(), target.join(), weight.join(), lines.join("\n")];
  }

  async function mostRunsWhenCompared(net) {
    const plain = netGame(net);
    const [expected, runs] = await forgetting(() =>
      explored({ ...plain, createModel: () => new NetModel(plain.createNet()) }),
    );
    const found = await explored(netGame(net));
    expect(found.map((part, index) => part === expected[index])).toEqual([true, true, true, true]);
    return Math.max(0, ...runs.values());
  }

  test("change nothing in modules", async () => {
    const runs = [];
    for (const seed of seeds(5)) {
      const places = { fuel: [8], a: [0, 1, 2], b: [0, 1, 2], c: [1] };
      runs.push(await mostRunsWhenCompared(defineNet({ ...randomNet(seed), places })));
    }
    expect(runs.filter((count) => count > 400).length).toBeGreaterThan(2);
  });

  test.each(seeds(4))("%i: change nothing in a .cpn", async (seed) => {
    const random = new Random(seed);
    const some = () => 1 + random.below(4);
    const declarations = [
      colour("D", range("0", "4")),
      colour("PAIR", kind("product", "D", "D")),
      variables("D", "x", "y", "z"),
      ml(`fun next x = (x + ${some()}) mod 5;`),
    ];
    const places = { A: ["D", `1\`0 ++ 2\`${some()} ++ 1\`${some()}`], B: ["D"], C: ["PAIR"], Last: ["D"] };
    const transitions = {
      Assign: { in: { A: "x" }, guard: "[y = next x]", out: { B: "y" } },
      Free: { in: { B: "x" }, guard: `[(x + y) mod 3 = ${some() % 3}]`, out: { A: "y" } },
      Join: { in: { A: "x", B: "1`(x + 1) ++ 1`(next x)" }, out: { C: "(x, next x)", A: "x" } },
      Split: { in: { C: "(x, y)" }, code: "input (x); output (z); action next (next x);", out: { A: "y", B: "z" } },
      Draw: { in: { B: "2`x" }, reset: { Last: undefined }, out: { A: "1`x ++ 1`(discrete (0, 1))", Last: "x" } },
    };
    const { net } = await readNet(cpn(declarations, { P: { places, transitions } }));
    expect(await mostRunsWhenCompared(net)).toBeGreaterThan(500);
  });
});

/** Each transition passes tokens on, so the net is bounded. `idle` places and transitions make it large. */
function plainNet(seed, idle) {
  const random = new Random(seed);
  const initial = listOf(5, () => random.below(3));
  const moves = listOf(4 + random.below(8), () => [random.below(5), random.below(5), 1 + (random.below(4) >> 1)]);
  const tokens = (count) => new Array(count).fill(null);
  const definition = {
    places: Object.fromEntries([...initial, ...listOf(idle, () => 0)].map((count, at) => [`p${at}`, tokens(count)])),
    transitions: Object.fromEntries(
      [...moves, ...listOf(idle, (index) => [5 + index, 5 + ((index + 1) % idle), 1])].map(([from, to, count], at) => [
        `t${at}`,
        { take: { [`p${from}`]: tokens(count) }, give: { [`p${to}`]: tokens(count) } },
      ]),
    ),
  };
  const markings = [initial];
  const fired = [];
  const successors = [];
  for (const marking of markings) {
    const enabled = [...moves.keys()].filter((move) => marking[moves[move][0]] >= moves[move][2]);
    fired.push(enabled.map((move) => `t${move}`));
    const numberAfter = ([from, to, count]) => {
      const next = marking.map((held, place) => held + count * (Number(place === to) - Number(place === from)));
      const known = markings.findIndex((other) => `${other}` === `${next}`);
      return known >= 0 ? known : markings.push(next) - 1;
    };
    successors.push(enabled.map((move) => numberAfter(moves[move])));
  }
  return { definition, markings, fired, successors };
}

test.each([...seeds(40).map((seed) => [seed, [0, 40, 600][seed % 3]]), [6, 33_000]])(
  "%i: the report on a net with %i idle places follows the definitions",
  async (seed, idle) => {
    const { definition, markings, fired, successors } = plainNet(seed, idle);
    const states = [...markings.keys()];
    const futures = states.map((state) => reachableFrom(state, successors));
    const areJoined = (a, b) => futures[a].has(b) && futures[b].has(a);
    const names = Object.keys(definition.transitions);
    const firable = futures.map((future) => new Set([...future].flatMap((state) => fired[state])));
    const { bounds, ...report } = await stateSpace(defineNet(definition));
    expect(report).toMatchObject({
      nodes: markings.length,
      arcs: successors.flat().length,
      sccNodes: states.filter((state) => states.find((other) => areJoined(state, other)) === state).length,
      sccArcs: states.flatMap((state) => successors[state].filter((next) => !areJoined(state, next))).length,
      deadMarkings: states.filter((state) => successors[state].length === 0),
      homeMarkings: states.filter((state) => futures.every((future) => future.has(state))),
      liveTransitions: names.filter((name) => firable.every((future) => future.has(name))),
    });
    expect(`${report.deadTransitions}`).toBe(`${names.filter((name) => !firable[0].has(name))}`);
    for (const place of markings[0].keys()) {
      const counts = markings.map((marking) => marking[place]);
      expect(bounds[`p${place}`]).toMatchObject({ lower: Math.min(...counts), upper: Math.max(...counts) });
    }
  },
);

test("states share a component exactly if each leads to the other, and no edge leads to an earlier one", () => {
  const counts = seeds(300).map((seed) => {
    const random = new Random(seed);
    const isCorridor = seed % 5 === 0;
    const states = isCorridor ? 48 : 1 + random.below(6);
    const anywhere = (count) => listOf(count, () => random.below(states));
    // Most of a corridor's steps can be undone, so its states are grouped first.
    const along = (state) =>
      [state - 1, state + 1].filter((next) => next >= 0 && next < states && random.below(16) > 0);
    const successors = listOf(states, (state) =>
      isCorridor ? [...along(state), ...anywhere(Number(random.below(30) === 0))] : anywhere(1 + random.below(3)),
    );
    const rowStart = listOf(states + 1, (state) => successors.slice(0, state).flat().length);
    const { count, componentOf } = findComponents({ states, rowStart, target: successors.flat() }, 0);
    const futures = listOf(states, (state) => reachableFrom(state, successors));
    const pairs = (holds) => listOf(states, (a) => listOf(states, (b) => holds(a, b))).join();
    expect(pairs((a, b) => componentOf[a] === componentOf[b])).toBe(
      pairs((a, b) => futures[a].has(b) && futures[b].has(a)),
    );
    expect(pairs((a, b) => futures[a].has(b) && componentOf[b] < componentOf[a])).not.toContain("true");
    return count;
  });
  expect(new Set(counts).size).toBeGreaterThan(3);
});
