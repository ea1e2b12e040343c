/** What ties a drawing to the net that runs, and the layout for what has no positions. */

import { instance } from "@viz-js/viz";
import { expect, test } from "vitest";
import { endsOf } from "../../src/draw/diagram.js";
import { layOutInLayers } from "../../src/draw/layered-layout.js";
import { netDot } from "../../src/draw/net-dot.js";
import { placePage } from "../../src/draw/page-layout.js";
import { readNetFile } from "../../src/formats/read-net.js";
import { Random } from "../../src/math/random.js";
import { cpn } from "../support/cpn.js";
import { TWO_MACHINES } from "../support/studio-nets.js";

async function namedInstances(text) {
  const read = await readNetFile(text, {});
  const { placeNames, transitionNames } = read.net.compiled;
  return read.instances.map(({ name, places, transitions }) => [
    name,
    places.map((place) => placeNames[place]),
    transitions.map((role) => transitionNames[role.transition] ?? role.subpage),
  ]);
}

test("each instance of a .cpn's page has its own transitions, and its ports are their sockets", async () => {
  expect(await namedInstances(TWO_MACHINES)).toEqual([
    ["Notes 1", [], []],
    ["Top 1", ["Top'Raw 1", "Top'Half 1", "Top'Done 1"], [2, 3]],
    ["Machine 1", ["Top'Raw 1", "Top'Half 1"], ["Machine'Work 1"]],
    ["Machine 2", ["Top'Half 1", "Top'Done 1"], ["Machine'Work 2"]],
  ]);
});

test("a PNML subprocess leads to its page, also if a transition there has its name", async () => {
  const node = (tag, id, name, x, more = "") =>
    `<${tag} id="${id}"><name><text>${name}</text></name><graphics><position x="${x}" y="0"/></graphics>${more}</${tag}>`;
  const marker = '<toolspecific tool="WoPeD" version="1.0"><subprocess>true</subprocess></toolspecific>';
  const ends = node("place", "a", "9", 0) + node("place", "b", "1", 200);
  const arcs = (id) => `<arc id="${id}1" source="a" target="${id}"/><arc id="${id}2" source="${id}" target="b"/>`;
  const inner = `<page id="sub"><net>${ends}${node("transition", "t", "work", 100)}${arcs("t")}</net></page>`;
  const outer = ends + node("transition", "sub", "work", 100, marker) + arcs("sub");
  expect(await namedInstances(`<pnml><net id="n">${outer}${inner}</net></pnml>`)).toEqual([
    ["", ["9", "1"], [1]],
    ["sub", ["9", "1"], ["work"]],
  ]);
});

test("an inscription stays where the .cpn has it", async () => {
  const at = (x, y) => `<posattr x="${x}" y="${y}"/>`;
  const text = cpn([], { Top: { places: { P: ["INT"] }, transitions: { T: { in: { P: "n" } } } } })
    .replace("<text>T</text>", `${at(100, 0)}$&`)
    .replace("<annot>", `$&${at(25, -10)}`);
  const {
    nodes: [place, transition],
    arcs: [{ labelAt }],
  } = placePage((await readNetFile(text, {})).pages[0]);
  const span = transition.x - place.x;
  expect([(labelAt.x - place.x) / span, (labelAt.y - place.y) / span]).toEqual([
    expect.closeTo(0.25),
    expect.closeTo(0.1),
  ]);
});

test("in layers, no two nodes or labels overlap, and all are inside the bounds", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = new Random(seed);
    const size = () => ({ width: 10 + random.below(90), height: 10 + random.below(50) });
    const sizes = Array.from({ length: 1 + random.below(25) }, size);
    const anyNode = () => random.below(sizes.length);
    const links = Array.from({ length: random.below(50) }, () => ({
      source: anyNode(),
      target: anyNode(),
      label: size(),
    }));
    const { centres, routes, width, height } = layOutInLayers(sizes, links, [0]);
    const boxes = [
      ...centres.map((centre, node) => ({ ...centre, ...sizes[node] })),
      ...routes.map(({ labelAt }, link) => ({ ...labelAt, ...links[link].label })),
    ];
    const overlap = (a, b) =>
      2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
    const isInside = (box) =>
      Math.abs(2 * box.x - width) + box.width < width + 1e-6 &&
      Math.abs(2 * box.y - height) + box.height < height + 1e-6;
    expect(
      boxes.filter((box, index) => !isInside(box) || boxes.slice(0, index).some((other) => overlap(box, other))),
    ).toEqual([]);
  }
});

test("the arcs of a page without positions join their own nodes, and run through no other", async () => {
  const viz = await instance();
  for (let seed = 1; seed <= 20; seed++) {
    const random = new Random(seed);
    const word = () => "x".repeat(random.below(20));
    const nodes = () =>
      Array.from({ length: 1 + random.below(6) }, () => ({ name: word(), details: [word()], x: 0, y: 0 }));
    const [places, transitions] = [nodes(), nodes()];
    const arcs = Array.from({ length: random.below(16) }, () => ({
      place: random.below(places.length),
      transition: random.below(transitions.length),
      kind: ["input", "output"][random.below(2)],
      inscription: word(),
    }));
    const page = { name: "", places, transitions, arcs };
    const placed = placePage(page);
    const reach = ({ x, y }, node) =>
      (node.isPlace ? Math.hypot : Math.max)(Math.abs(x - node.x) / node.width, Math.abs(y - node.y) / node.height) * 2;
    for (const arc of placed.arcs) {
      const [from, to] = endsOf(page, arc).map((node) => placed.nodes[node]);
      expect([reach(arc.points[0], from), reach(arc.points.at(-1), to)]).toEqual([
        expect.closeTo(1),
        expect.closeTo(1),
      ]);
      const middles = arc.points
        .slice(1)
        .map(({ x, y }, at) => ({ x: (x + arc.points[at].x) / 2, y: (y + arc.points[at].y) / 2 }));
      expect(middles.filter((point) => placed.nodes.some((node) => reach(point, node) < 1))).toEqual([]);
    }
    const { objects, edges = [] } = viz.renderJSON(netDot({ name: "", legend: [], pages: [page] }));
    expect([objects.length, edges.length]).toEqual([placed.nodes.length, arcs.length]);
  }
});
