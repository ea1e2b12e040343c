/** How colours and multisets are numbered, and what long ones share. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { StateGraph } from "../../src/analysis/state-graph.js";
import { defineNet } from "../../src/index.js";
import { Monitor } from "../../src/markov/monitor.js";
import { Random } from "../../src/math/random.js";
import { colourKey } from "../../src/nets/colour.js";
import { netGame } from "../../src/nets/game.js";
import { Multisets } from "../../src/nets/multisets.js";
import { SharedWords } from "../../src/nets/shared-words.js";

const listOf = (length, item) => Array.from({ length }, (_, index) => item(index));

test("colours have one number exactly if they have one key", () => {
  const atom = fc.constantFrom(0, -0, 1, -1, 0.5, 2 ** 29, -(2 ** 29), 2 ** 31, "a", "b", "1", true, null);
  const { colour } = fc.letrec((tie) => ({
    colour: fc.oneof(
      { maxDepth: 2 },
      atom,
      fc.array(tie("colour"), { maxLength: 2 }),
      fc
        .array(fc.tuple(fc.constantFrom("a", "b", "__proto__"), tie("colour")), { maxLength: 2 })
        .map(Object.fromEntries),
    ),
  }));
  const multisets = new Multisets();
  const numbers = new Map();
  for (const value of fc.sample(colour, { seed: 1, numRuns: 5000 })) {
    if (!numbers.has(colourKey(value))) numbers.set(colourKey(value), numbers.size);
    const number = multisets.colourNumber(value);
    expect([number, colourKey(multisets.colourAt(number))]).toEqual([numbers.get(colourKey(value)), colourKey(value)]);
  }
});

test.each([2, 1000])("long sequences of %i different words are numbered and read as they are", (kinds) => {
  const random = new Random(kinds);
  const table = new SharedWords();
  const numbers = new Map();
  const list = listOf(60, () => random.below(kinds));
  for (let step = 0; step < 400; step++) {
    list.splice(
      random.below(list.length),
      random.below(2),
      ...listOf(random.below(step >> 3 || 2), () => random.below(kinds)),
    );
    if (!numbers.has(`${list}`)) numbers.set(`${list}`, numbers.size);
    table.intern(Int32Array.from(list), list.length);
  }
  for (const [text, id] of numbers) {
    const words = new Int32Array(table.lengthOf(id));
    expect([table.intern(words, table.read(id, words)), `${words}`]).toEqual([id, text]);
  }
});

test("a long colour that was let go comes back with its fields in their first order", () => {
  const multisets = new Multisets();
  const colourFor = (index) => ({ id: index, cards: listOf(1000, (rank) => ({ rank, id: "x" })) });
  for (let index = 0; index < 100; index++) multisets.colourNumber(colourFor(index));
  const held = listOf(100, (index) => multisets.colourAt(index))[7];
  multisets.releaseValues();
  expect(multisets.colourAt(7)).not.toBe(held);
  expect(JSON.stringify(multisets.colourAt(7))).toBe(JSON.stringify(colourFor(7)));
  expect(multisets.colourNumber({ cards: colourFor(7).cards, id: 7 })).toBe(7);
});

test("a run's colours keep their numbers when the table drops those that were forgotten", () => {
  const multisets = new Multisets();
  const lasting = multisets.colourNumber({ b: 1, a: "x" });
  const held = [];
  multisets.beginPiles([{ allColours: () => held }]);
  const numbers = listOf(10_000, (index) => multisets.colourNumber([`job ${index}`, index]));
  held.push(numbers[9000]);
  const before = multisets.bytes;
  multisets.forgetUnheld();
  expect(multisets.bytes).toBeLessThan(before / 5);
  expect([multisets.colourNumber({ a: "x", b: 1 }), multisets.colourNumber(["job 9000", 9000])]).toEqual([
    lasting,
    held[0],
  ]);
  expect(multisets.colourAt(multisets.colourNumber(["job 1", 1]))).toEqual(["job 1", 1]);
});

const listThat = (grow) => (length) => ({
  places: { list: [{ items: [] }] },
  transitions: {
    add: {
      bind: { list: "l" },
      guard: ({ l }) => l.items.length < length,
      give: { list: ({ l }) => [{ items: grow(l.items) }] },
    },
  },
});
const heap = (length) => ({
  places: { next: [0], heap: [] },
  transitions: {
    add: {
      bind: { next: "n" },
      guard: ({ n }) => n < length,
      give: { next: ({ n }) => [n + 1], heap: ({ n }) => [n, n] },
    },
  },
});

test.each([
  ["a list that grows at its end", listThat((items) => [...items, items.length])],
  ["a list that grows at its start", listThat((items) => [items.length, ...items])],
  ["a multiset that grows", heap],
])("%s takes a bounded memory for each marking", async (_, netOf) => {
  const length = 3000;
  const { chain, model } = await StateGraph.explore(netGame(defineNet(netOf(length))), {}, new Monitor());
  const { bytes, heapBytes } = model.game.net.inscriptions.multisets;
  expect(chain.states).toBe(length + 1);
  // Apart, the mean one would take 6000 bytes or more.
  expect((bytes - heapBytes) / length).toBeLessThan(800);
  expect(heapBytes).toBeLessThan(3e6);
});
