/** The pages as the file draws them. */

import { type DrawnArc, type DrawnNode, hasPositions, type NetPage } from "../../draw/diagram.js";
import type { Point } from "../../draw/svg.js";
import type { CompiledNet } from "../../nets/compile.js";
import type { XmlElement } from "../../text/xml.js";
import type { NetDiagram, PageInstance } from "../net-file.js";
import { labelOf, partsOf } from "./elements.js";
import type { Arc, NetNode, Page, Structure } from "./structure.js";

/** A damaged position is no position. */
function pointsOf(elements: readonly XmlElement[]): Point[] {
  return elements
    .map(({ attributes: { x, y, positionX, positionY, xCoord, yCoord } }) => ({
      x: Number.parseFloat(x ?? positionX ?? xCoord),
      y: Number.parseFloat(y ?? positionY ?? yCoord),
    }))
    .filter(({ x, y }) => Math.abs(x) + Math.abs(y) < 1e9);
}

function positionsOf(element: XmlElement): Point[] {
  return pointsOf([...partsOf(partsOf(element, "graphics")[0], "position"), element]);
}

/** The text of these labels, or else of TAPAAL's attribute, less those that say `usual`. */
function captions(element: XmlElement, tags: readonly string[], attribute: string, usual: string): string[] {
  const labels = tags
    .flatMap((tag) => partsOf(element, tag))
    .flatMap((label) => [...partsOf(label, "text"), ...partsOf(label, "value")])
    .map(({ text }) => text.trim().replace(/^Default,(?=\d+$)/, ""));
  const texts = labels.length > 0 ? labels : [element.attributes[attribute] ?? ""];
  return texts.filter((text) => text !== "" && text !== usual);
}

function drawnNode({ name, element }: NetNode, notes: ReadonlyMap<XmlElement, string[]>, at: Point): DrawnNode {
  const written = captions(element, ["initialMarking", "hlinitialMarking", "condition"], "initialMarking", "0");
  // A node that shares its name goes by its id, which reports use.
  const label = (name === element.attributes.id && labelOf(element, "name")?.trim()) || name;
  return {
    ...at,
    name: label,
    notes: [...(label === name ? [] : [name]), ...written, ...(notes.get(element) ?? [])],
    isMarked: written.length > 0,
  };
}

function arcLabels(element: XmlElement, kind: Arc["kind"]): Pick<DrawnArc, "kind" | "inscription"> {
  return {
    kind: kind === "test" ? "double" : kind,
    inscription: captions(element, ["inscription", "hlinscription"], "weight", "1").join(" "),
  };
}

function drawnPage(page: Page, structure: Structure, notes: ReadonlyMap<XmlElement, string[]>): NetPage | undefined {
  const [places, transitions]: DrawnNode[][] = [[], []];
  const indices = new Map<string, number>();
  for (const [id, element] of page.nodes) {
    const [position] = positionsOf(element);
    if (!position) return undefined;
    const node = structure.nodeOf(id, element);
    indices.set(id, (node.isPlace ? places : transitions).push(drawnNode(node, notes, position)) - 1);
  }
  const arcs: DrawnArc[] = [];
  for (const element of page.arcs) {
    const kind = structure.arcs.get(element)?.kind ?? "input";
    const [source, target] = ["source", "target"].map((end) => indices.get(element.attributes[end]));
    if (source === undefined || target === undefined) return undefined;
    // PIPE and TAPAAL list the two ends with the bends.
    const bends = [...positionsOf(element), ...pointsOf(partsOf(element, "arcpath").slice(1, -1))];
    arcs.push({
      ...(kind === "output"
        ? { place: target, transition: source, bends: bends.reverse() }
        : { place: source, transition: target, bends }),
      ...arcLabels(element, kind),
    });
  }
  return { name: page.name, places, transitions, arcs };
}

/** The whole net on one page, with every node on one spot. */
function unplacedPage({ places, transitions }: Structure, notes: ReadonlyMap<XmlElement, string[]>): NetPage {
  const unplaced = (node: NetNode): DrawnNode => drawnNode(node, notes, { x: 0, y: 0 });
  const indices = new Map(places.map((place, index) => [place, index]));
  const arcs = transitions.flatMap((node, transition) =>
    node.arcs.map(({ element, kind, place }) => ({
      place: indices.get(place) as number,
      transition,
      ...arcLabels(element, kind),
    })),
  );
  return { name: "", places: places.map(unplaced), transitions: transitions.map(unplaced), arcs };
}

/** As the file draws it, if every node has a position. `notes` are further lines for nodes. */
export function diagramOf(
  structure: Structure,
  notes: ReadonlyMap<XmlElement, string[]>,
  { placeNumbers, transitionNames }: CompiledNet,
): NetDiagram {
  const used = structure.pages.filter(({ nodes, arcs }) => nodes.size + arcs.length > 0);
  const pages = used.map((page) => drawnPage(page, structure, notes));
  const numbers = new Map(transitionNames.map((name, transition) => [name, transition]));
  const running = new Set(structure.transitions);
  const instanceOf = (name: string, page: number, nodes: readonly NetNode[]): PageInstance => ({
    name,
    page,
    places: nodes.filter(({ isPlace }) => isPlace).map((place) => placeNumbers.get(place.name) as number),
    transitions: nodes
      .filter(({ isPlace }) => !isPlace)
      .map((node) =>
        running.has(node)
          ? { transition: numbers.get(node.name) as number }
          : { subpage: used.findIndex(({ replaces }) => replaces === node.element.attributes.id) },
      ),
  });
  if (!pages.every((page): page is NetPage => page !== undefined && hasPositions(page))) {
    const whole = instanceOf("", 0, [...structure.places, ...structure.transitions]);
    return { pages: [unplacedPage(structure, notes)], instances: [whole] };
  }
  const instances = used.map(({ name, nodes }, page) =>
    instanceOf(
      name,
      page,
      Array.from(nodes, ([id, element]) => structure.nodeOf(id, element)),
    ),
  );
  return { pages, instances };
}
