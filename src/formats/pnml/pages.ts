/** The pages as the file draws them. */

import { type DrawnNode, hasPositions, type NetPage } from "../../draw/diagram.js";
import type { Point } from "../../draw/svg.js";
import type { CompiledNet } from "../../nets/compile.js";
import type { XmlElement } from "../../text/xml.js";
import type { NetDiagram, PageInstance } from "../net-file.js";
import { type ArcByIds, type NodeWithId, numbered, pageOf } from "../pages.js";
import { labelOf, partsOf } from "./elements.js";
import type { Arc, NetNode, Page, Structure } from "./structure.js";

/** Further lines for nodes. */
type Notes = ReadonlyMap<XmlElement, string[]>;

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

function drawnNode({ name, element }: NetNode, notes: Notes, at: Point): DrawnNode {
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

function drawnArc(element: XmlElement, kind: Arc["kind"]): ArcByIds {
  return {
    source: element.attributes.source,
    target: element.attributes.target,
    kind: kind === "test" ? "double" : kind,
    inscription: captions(element, ["inscription", "hlinscription"], "weight", "1").join(" "),
    // PIPE and TAPAAL list the two ends with the bends.
    bends: [...positionsOf(element), ...pointsOf(partsOf(element, "arcpath").slice(1, -1))],
  };
}

function drawnPage({ name, nodes, arcs }: Page, structure: Structure, notes: Notes): NetPage | undefined {
  const [places, transitions]: NodeWithId[][] = [[], []];
  for (const [id, element] of nodes) {
    const [position] = positionsOf(element);
    if (!position) return undefined;
    const node = structure.nodeOf(id, element);
    (node.isPlace ? places : transitions).push([id, drawnNode(node, notes, position)]);
  }
  const drawn = arcs.map((element) => drawnArc(element, (structure.arcs.get(element) as Arc).kind));
  if (!drawn.every(({ source, target }) => nodes.has(source) && nodes.has(target))) return undefined;
  return pageOf(name, places, transitions, drawn);
}

/** The whole net on one page, with every node on one spot. */
function unplacedPage({ places, transitions }: Structure, notes: Notes): NetPage {
  const idOf = ({ element }: NetNode): string => element.attributes.id;
  const unplaced = (node: NetNode): NodeWithId => [idOf(node), drawnNode(node, notes, { x: 0, y: 0 })];
  const straight = ({ element, kind, place, transition }: Arc): ArcByIds => ({
    ...drawnArc(element, kind),
    source: idOf(place),
    target: idOf(transition),
    bends: undefined,
  });
  const arcs = transitions.flatMap((node) => node.arcs).map(straight);
  return pageOf("", places.map(unplaced), transitions.map(unplaced), arcs);
}

/** As the file draws it, if every node has a position. */
export function diagramOf(structure: Structure, notes: Notes, net: CompiledNet): NetDiagram {
  const used = structure.pages.filter(({ nodes, arcs }) => nodes.size + arcs.length > 0);
  const pages = used.map((page) => drawnPage(page, structure, notes));
  const [numbersOf, running] = [numbered(net), new Set(structure.transitions)];
  const roleOf = (node: NetNode): string | { subpage: number } =>
    running.has(node)
      ? node.name
      : { subpage: used.findIndex(({ replaces }) => replaces === node.element.attributes.id) };
  const instanceOf = (name: string, page: number, nodes: readonly NetNode[]): PageInstance => {
    const places = nodes.filter(({ isPlace }) => isPlace).map((place) => place.name);
    return { name, page, ...numbersOf(places, nodes.filter(({ isPlace }) => !isPlace).map(roleOf)) };
  };
  if (!pages.every((page): page is NetPage => page !== undefined && hasPositions(page))) {
    const whole = instanceOf("", 0, [...structure.places, ...structure.transitions]);
    return { pages: [unplacedPage(structure, notes)], instances: [whole] };
  }
  const nodesOn = ({ nodes }: Page): NetNode[] => Array.from(nodes, ([id, element]) => structure.nodeOf(id, element));
  return { pages, instances: used.map((page, index) => instanceOf(page.name, index, nodesOn(page))) };
}
