import { instance } from "@viz-js/viz";
import { DOMParser } from "@xmldom/xmldom";
import { describe, expect, test } from "vitest";
import { dumpGraph, load } from "../../src/api/any-game.js";
import { drawGraph } from "../../src/draw/graph-painter.js";
import { netSvg } from "../../src/draw/net-painter.js";
import { drawWumpusNet } from "../../src/games/wumpus/net-drawing.js";
import { LimitError } from "../../src/text/errors.js";
import { benchmarkWorld, CLASSIC } from "../support/worlds.js";
import { netOf, ownNetView, squareWalk, worldView } from "./drawing-views.js";

const HOSTILE = '="a" </title><script>alert(1)</script> &amp; \\N\nb';

function parse(svg) {
  const errorHandler = (message) => {
    throw new Error(message);
  };
  return new DOMParser({ errorHandler }).parseFromString(svg, "image/svg+xml");
}

const all = (parent, tag) => Array.from(parent.getElementsByTagName(tag));
const groups = (parent, name) => all(parent, "g").filter((group) => group.getAttribute("class") === name);
const texts = (parent) => all(parent, "text").map((text) => text.textContent);
const tooltip = (parent) => all(parent, "title")[0].textContent;
const drawn = async (view) => parse(drawGraph(await view));

describe("a world's graph", () => {
  test("has every node and edge, on three panels", async () => {
    const svg = await drawn(worldView(CLASSIC));
    expect([groups(svg, "node").length, groups(svg, "edge").length]).toEqual([37, 83]);
    expect(groups(svg, "panel").map((panel) => texts(panel)[0])).toEqual([
      "A: Arrow in hand",
      "B: Arrow spent, Wumpus alive",
      "C: Wumpus at (1,3) killed",
    ]);
    const [start] = groups(svg, "node");
    expect(texts(start)).toEqual(["#0 start", "R1 (1,1)", "35.3%"]);
    expect(tooltip(start)).toContain("R1: 1`(2,0,0,0)");
    expect(texts(groups(svg, "edge")[0])).toEqual(["T1_2", "1/2"]);
    expect(texts(svg).filter((text) => /^(win|pit|eaten)$/.test(text))).toHaveLength(9);
  });

  test("tags exactly the edges that leave their panel, with where they lead", async () => {
    const panels = groups(await drawn(worldView(CLASSIC)), "panel");
    const numberOf = (node) => tooltip(node).match(/\d+/)[0];
    const letterOf = new Map(
      panels.flatMap((panel) => groups(panel, "node").map((node) => [numberOf(node), texts(panel)[0][0]])),
    );
    for (const edge of panels.flatMap((panel) => groups(panel, "edge"))) {
      const [source, target] = tooltip(edge).match(/\d+/g);
      const tags = letterOf.get(source) === letterOf.get(target) ? [] : [`${letterOf.get(target)} ${target}`];
      expect(texts(edge).slice(0, -2)).toEqual(tags);
    }
  });

  test("gives states that share a room sheets of their own", async () => {
    const view = await worldView(CLASSIC);
    const svg = await drawn({ ...view, position: (state) => ({ ...view.position(state), panel: "All" }) });
    expect(groups(svg, "panel").map((panel) => texts(panel)[0])).toEqual([
      "A: All (1 of 3)",
      "B: All (2 of 3)",
      "C: All (3 of 3)",
    ]);
    expect([groups(svg, "node").length, groups(svg, "edge").length]).toEqual([37, 83]);
  });

  test("lists loops and far jumps beside their node", async () => {
    const view = await ownNetView({
      places: { at: [0] },
      transitions: { stay: { take: { at: [0] }, give: { at: [0] } }, go: { take: { at: [0] }, weight: 2 } },
    });
    const svg = await drawn({ ...view, position: (state) => ({ panel: "Line", x: 3 * state, y: 0 }) });
    expect(groups(svg, "edge").flatMap(texts)).toEqual(["↻ stay · 1/3", "→ A 1 go · 2/3"]);
  });

  test("never rounds a chance to 0% or 100%", async () => {
    const view = await worldView(CLASSIC);
    const decimals = ["1.26e-400", "0.0000034", "0.99999"];
    const decimal = (state) => decimals[state] ?? "0";
    const svg = await drawn({ ...view, chances: { decimal, value: (state) => Number(decimal(state)) } });
    expect(texts(svg)).toEqual(expect.arrayContaining(["1.3e-400", "3.4e-6", ">99.9%", "0%"]));
  });
});

describe("a graph with no positions", () => {
  test.each([3, 11])("has every node and edge of a walk on a square of %i", async (side) => {
    const svg = drawGraph(await ownNetView(squareWalk(side)));
    expect(groups(parse(svg), "node")).toHaveLength(side * side);
    expect(groups(parse(svg), "edge")).toHaveLength(4 * side * (side - 1) - 2);
    expect(svg).not.toContain("NaN");
  });

  test("draws the bindings that lead to one node as one edge", async () => {
    const roll = { take: { at: [0] }, choose: { die: [1, 2, 3, 4, 5, 6] }, give: { at: ({ die }) => [+(die > 4)] } };
    const svg = await drawn(ownNetView({ places: { at: [0] }, transitions: { roll } }));
    expect(groups(svg, "edge").map(tooltip)).toEqual([
      "#0 → #0: roll (4 bindings), probability 2/3",
      "#0 → #1: roll (2 bindings), probability 1/3",
    ]);
  });

  test("shows each marking, and each binding or else their number", async () => {
    const roll = { bind: { at: "p" }, draw: { die: [1, 2, 3, 4, 5, 6].map((face) => [face, 1]) } };
    const give = { end: ({ die }) => [die < 2 ? "low; very" : die < 4 ? "middle" : "high"] };
    const svg = await drawn(ownNetView({ places: { at: [7], end: [] }, transitions: { roll: { ...roll, give } } }));
    expect(groups(svg, "node").map((node) => texts(node)[1])).toEqual([
      "at: 1`7",
      'end: 1`"low; very"',
      'end: 1`"middle"',
      'end: 1`"high"',
    ]);
    expect(groups(svg, "label").map((label) => texts(label).join(" "))).toEqual([
      "roll {p=7, die=1} 1/6",
      "roll {p=7, die=2} or {p=7, die=3} 1/3",
      "roll {p=7} ×3 1/2",
    ]);
  });

  test("lists only what differs from the start, if many places hold tokens", async () => {
    const places = { a: [1], b: [2], c: [3], d: [4], e: [5], f: [] };
    const svg = await drawn(ownNetView({ places, transitions: { go: { take: { a: [1] }, give: { f: [1] } } } }));
    expect(groups(svg, "node").map((node) => texts(node).slice(1, -1))).toEqual([
      ["a: 1`1", "b: 1`2", "c: 1`3", "d: 1`4", "e: 1`5"],
      ["a: empty", "f: 1`1"],
    ]);
    expect(texts(groups(svg, "legend")[0]).join(" ")).toContain("those that differ from #0");
  });

  test("wraps a wide layer into a column, and can be bare", async () => {
    const roll = { take: { at: [0] }, choose: { n: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] }, give: { end: ({ n }) => [n] } };
    const view = await ownNetView({ name: "Die", places: { at: [0], end: [] }, transitions: { roll } });
    const [full, bare] = [parse(drawGraph(view)), parse(drawGraph(view, true))];
    expect(full.documentElement.getAttribute("width")).toBe("350");
    expect(texts(full)).toEqual([
      ...texts(groups(full, "heading")[0]),
      ...texts(groups(full, "legend")[0]),
      ...texts(bare),
    ]);
  });

  test("keeps the lines of a caption, also when the start is dead", async () => {
    const view = await ownNetView({ places: { at: [0] }, transitions: { go: { take: { at: [1] } } } });
    const svg = await drawn({ ...view, caption: () => "a . b\n. . a" });
    expect(groups(svg, "node").map(texts)).toEqual([["#0 start", "a . b", ". . a", "deadlock"]]);
  });
});

describe("the net", () => {
  test("has its inscriptions whole, however long", () => {
    const long = `${"1`(1,2)++".repeat(40)}${"x".repeat(200)} if a then b else c`;
    const page = {
      name: "",
      places: [{ x: 0, y: 0, name: long, notes: [long] }],
      transitions: [{ x: 99, y: 0, name: "t", details: [long] }],
      arcs: [{ place: 0, transition: 0, kind: "input", inscription: long }],
    };
    const shown = texts(parse(netSvg({ name: "", legend: [], pages: [page] })));
    expect(shown.join("").replaceAll(" ", "")).toBe(`${long.repeat(3)}t${long}`.replaceAll(" ", ""));
    expect(Math.max(...shown.map(({ length }) => length))).toBeLessThan(70);
  });

  test("has the branches of WoPeD's XOR apart and under their name, and PIPE's rates", async () => {
    const at = (x, y = 0) => `<graphics><position x="${x}" y="${y}"/></graphics>`;
    const branch = (id) =>
      `<transition id="${id}"><name><text>check</text></name>${at(90)}<rate><value>3</value></rate><timed><value>true</value></timed></transition><arc id="a${id}" source="p" target="${id}"/>`;
    const { games } = await load(
      `<pnml><net id="n"><place id="p">${at(0)}</place>${branch("t_op_1")}${branch("t_op_2")}<place id="up">${at(90, -90)}</place><arc id="b" source="t_op_2" target="up"/></net></pnml>`,
      { source: "x.pnml" },
    );
    const file = [];
    for await (const chunk of dumpGraph(games[0], { format: "svg", net: true })) file.push(chunk);
    const branches = groups(parse(file.join("")), "transition");
    expect(branches.map(texts)).toEqual([1, 2].map((n) => ["check", `t_op_${n}`, "rate 3"]));
    const [lower, upper] = branches.map((group) => all(group, "rect")[0]);
    expect(lower.getAttribute("y") - upper.getAttribute("y")).toBeGreaterThan(2 * upper.getAttribute("height"));
  });

  test("shows each place with its token", async () => {
    const svg = parse(await drawWumpusNet(netOf(CLASSIC), "Classic", "svg"));
    expect([groups(svg, "place").length, groups(svg, "transition").length]).toEqual([16, 24]);
    expect(texts(groups(svg, "place")[9])).toEqual(["R10", "1`(0,1,1,2)", "treasure"]);
  });

  test("is laid out by Graphviz on the grid, with its name as text", async () => {
    const dot = await drawWumpusNet(netOf({ ...CLASSIC, walls: [2, 2] }), HOSTILE, "dot");
    const viz = await instance();
    const { objects, edges } = viz.renderJSON(dot);
    expect([objects.length, edges.length]).toEqual([15 + 20, 40]);
    const at = (name) => objects.find((object) => object.name === name).pos.split(",");
    expect(at("R1")[0]).toBe(at("R13")[0]);
    expect(Number(at("R1")[1])).toBeLessThan(Number(at("R13")[1]));
    expect(texts(parse(viz.renderString(dot, { format: "svg" })))).toContain(HOSTILE.replace("\n", " "));
  });
});

test("a hostile name stays text", async () => {
  const name = `${HOSTILE}\u0000\ud800\uffff`;
  const ownNet = { ...(await ownNetView(squareWalk(2))), name, marking: () => name };
  const drawings = [
    drawGraph(await worldView(CLASSIC, name)),
    drawGraph({ ...ownNet, transitions: (state) => ownNet.transitions(state).map(() => name) }),
    await drawWumpusNet(netOf(CLASSIC), name, "svg"),
  ];
  for (const svg of drawings.map(parse)) {
    expect(tooltip(svg)).toBe(HOSTILE);
    expect(all(svg, "script")).toEqual([]);
  }
});

test.each([
  ["a world", async () => drawGraph(await worldView(benchmarkWorld("open", 32))), /2,000.*DOT/],
  ["a net of one's own", async () => drawGraph(await ownNetView(squareWalk(21))), /441 nodes.*400.*DOT/],
  ["a world's net", () => drawWumpusNet(netOf({ size: 33 }), "", "svg"), /1,089 rooms.*Write it as DOT/],
  ["a world's net as DOT", () => drawWumpusNet(netOf({ size: 257 }), "", "dot"), /65,536.*smaller world/],
])("%s past the limit is refused", async (_, draw, message) => {
  const error = await draw().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LimitError);
  expect(error.message).toMatch(message);
});

test("panels limit the edges that they draw, and not the firings", async () => {
  const face = Array.from({ length: 10_001 }, (_, index) => index);
  const view = await ownNetView({
    places: { at: [0] },
    transitions: { roll: { take: { at: [0] }, choose: { face } } },
  });
  const placed = { ...view, position: (state) => ({ panel: "Line", x: state, y: 0 }) };
  expect(groups(await drawn(placed), "edge")).toHaveLength(1);
  expect(() => drawGraph({ ...placed, transitions: () => face.map(String) })).toThrow("more than 10,000 edges");
});
