/** A page made ready to paint. Its positions are kept, but spread until the names have room. Without any, it is laid out. */

import { groupedBy } from "../text/collections.js";
import { type DrawnArc, type DrawnNode, endsOf, hasPositions, type NetPage } from "./diagram.js";
import { layOutInLayers } from "./layered-layout.js";
import {
  type Area,
  areaAround,
  blockOf,
  COLUMN,
  LINE_HEIGHT,
  largest,
  type Point,
  type Size,
  widthOfLines,
} from "./svg.js";

export const NAME_SIZE = 11;
export const NOTE_SIZE = 10;
/** Below a shape, which leaves room for an arrowhead. */
export const NOTE_GAP = 7;
const LINE_LENGTH = 28;
const NAME_WIDTH = 14;
const GAP = 16;
const MAX_SPREAD = 4;
/** Of a distance across, what narrowing leaves at least. */
const LEAST_SHARE = 0.25;
/** Pairs are compared, so a huge page is judged by its first nodes. */
const NODES_COMPARED = 1000;
/** How far an arc bends to clear another between the same nodes. */
const SIDESTEP = 12;
const MAX_LABEL_DISTANCE = 40;

export interface PlacedNode extends DrawnNode, Size {
  readonly isPlace: boolean;
  readonly nameLines: readonly string[];
  readonly details: readonly string[];
  readonly notes: readonly string[];
}

export interface PlacedArc extends DrawnArc {
  /** From the border of one node to that of the other. */
  readonly points: readonly Point[];
  readonly label: readonly string[];
  readonly labelAt: Point;
}

export interface PlacedPage {
  /** The places, and then the transitions. */
  readonly nodes: readonly PlacedNode[];
  readonly arcs: readonly PlacedArc[];
  readonly area: Area;
  readonly hasSymbols?: boolean;
}

export function fitted(texts: readonly string[], length: number = LINE_LENGTH): string[] {
  return texts.flatMap((words) => blockOf(words, length, 6));
}

export const labelOf = ({ inscription }: DrawnArc): string[] => (inscription ? fitted([inscription]) : []);

function sizeOf(lines: readonly string[], fontSize: number = NOTE_SIZE): Size {
  return { width: widthOfLines(lines, fontSize), height: lines.length * LINE_HEIGHT };
}

const notesHeight = ({ notes }: PlacedNode): number => (notes.length > 0 ? NOTE_GAP + sizeOf(notes).height : 0);

/** With its notes. */
function extentOf(node: PlacedNode): Point & Size {
  const [width, below] = [Math.max(node.width, sizeOf(node.notes).width), notesHeight(node)];
  return { x: node.x, y: node.y + below / 2, width, height: node.height + below };
}

function shaped(node: DrawnNode, isPlace: boolean): PlacedNode {
  // A node with a size has room for its lines as they are.
  const details = node.size ? (node.details ?? []) : fitted(node.details ?? []);
  const longestWord = Math.min(LINE_LENGTH, largest(node.name.split(" ").map(({ length }) => length)));
  const nameLines = fitted([node.name], details.length > 0 ? LINE_LENGTH : Math.max(NAME_WIDTH, longestWord));
  const words = sizeOf([...nameLines, ...details], NAME_SIZE);
  const room = isPlace ? 1.2 : 1;
  const height = room * (Math.max(words.height, LINE_HEIGHT) + 12);
  const size = node.size ?? { width: Math.max(height, room * words.width + 12), height };
  const notes = fitted(node.notes ?? []);
  // Spreading is several times as slow, which shows in a net of 200,000 nodes.
  return Object.assign({}, node, size, { isPlace, nameLines, details, notes });
}

export function shapesOf({ places, transitions }: NetPage): PlacedNode[] {
  return [...places.map((node) => shaped(node, true)), ...transitions.map((node) => shaped(node, false))];
}

interface Arrangement {
  readonly nodes: readonly PlacedNode[];
  readonly arcs: readonly DrawnArc[];
}

function laidOut(page: NetPage, shapes: readonly PlacedNode[]): Arrangement {
  const sizes = shapes.map((node) => ({
    width: Math.max(node.width, sizeOf(node.notes).width),
    height: node.height + 2 * notesHeight(node),
  }));
  const links = page.arcs.map((arc) => {
    const [source, target] = endsOf(page, arc);
    return { source, target, label: sizeOf(labelOf(arc)), isBeside: true };
  });
  const marked = page.places.flatMap(({ isMarked }, node) => (isMarked ? node : []));
  const layout = layOutInLayers(sizes, links, marked.slice(0, 1));
  const arcs = page.arcs.map((arc, index) => {
    const { start, via, end, labelAt } = layout.routes[index];
    const isShort = via.length === 2 && via[0].y === via[1].y;
    const bends = [start, ...(isShort ? [] : via), end];
    return { ...arc, labelAt, bends: arc.kind === "output" ? bends.reverse() : bends };
  });
  return { nodes: shapes.map((node, index) => ({ ...node, ...layout.centres[index] })), arcs };
}

/** Nodes that the file puts on one spot, as WoPeD does with the branches of an XOR, go one below the other. */
function pilesOf(
  page: NetPage,
  shapes: readonly PlacedNode[],
): { piles: (Point & Size)[]; drops: Map<PlacedNode, number> } {
  const unsized = shapes.filter(({ size }) => !size);
  const spots = groupedBy(unsized, ({ x, y }) => `${x} ${y}`);
  // Each goes to the side that its arcs lead to, or they would run behind the others.
  const pull = new Map<PlacedNode, number>();
  for (const arc of spots.size > 0 ? page.arcs : []) {
    const [a, b] = endsOf(page, arc).map((node) => shapes[node]);
    pull.set(a, (pull.get(a) ?? 0) + b.y - a.y).set(b, (pull.get(b) ?? 0) + a.y - b.y);
  }
  const drops = new Map<PlacedNode, number>();
  const piles = Array.from(spots.values(), (nodes) => {
    if (nodes.length === 1) return nodes[0];
    nodes.sort((a, b) => (pull.get(a) ?? 0) - (pull.get(b) ?? 0));
    const heights = nodes.map((node) => node.height + notesHeight(node) + NOTE_GAP);
    const height = heights.reduce((a, b) => a + b);
    let top = -height / 2;
    for (const [index, node] of nodes.entries()) {
      drops.set(node, top + node.height / 2);
      top += heights[index];
    }
    return { ...nodes[0], width: areaAround(nodes).width, height };
  });
  return { piles, drops };
}

function spreadOut(page: NetPage, shapes: readonly PlacedNode[]): Arrangement {
  const { arcs } = page;
  let spread = 1;
  const { piles, drops } = pilesOf(page, shapes);
  for (const [index, a] of piles.slice(0, NODES_COMPARED).entries()) {
    for (const b of piles.slice(0, index)) {
      const across = ((a.width + b.width) / 2 + GAP) / Math.abs(a.x - b.x);
      const down = ((a.height + b.height) / 2 + GAP) / Math.abs(a.y - b.y);
      spread = Math.max(spread, Math.min(across, down, MAX_SPREAD));
    }
  }
  if (spread === 1 && drops.size === 0) return { nodes: shapes, arcs };
  const at = ({ x, y }: Point): Point => ({ x: x * spread, y: y * spread });
  return {
    nodes: shapes.map((node) => ({ ...node, x: node.x * spread, y: node.y * spread + (drops.get(node) ?? 0) })),
    arcs: arcs.map((arc) => ({ ...arc, bends: arc.bends?.map(at), labelAt: arc.labelAt && at(arc.labelAt) })),
  };
}

/** Takes out the empty upright strips of a page that is wider than a column. Everything keeps its order, and what was clear stays clear. */
function narrowed(page: Arrangement): Arrangement {
  const { nodes, arcs } = page;
  const isFixed =
    nodes.some(({ size }) => size) || arcs.some((arc) => !arc.labelAt && sizeOf(labelOf(arc)).width > GAP);
  if (isFixed || nodes.length + arcs.length > NODES_COMPARED || areaAround(nodes).width <= COLUMN.width) return page;
  const parts = [
    ...nodes.map((node) => ({ ...extentOf(node), width: extentOf(node).width + GAP })),
    ...arcs.flatMap((arc) => (arc.labelAt ? { ...arc.labelAt, ...sizeOf(labelOf(arc)) } : [])),
    ...arcs.flatMap(({ bends = [] }) => bends.map((bend) => ({ ...bend, width: NOTE_GAP, height: GAP }))),
  ].sort((a, b) => a.x - b.x);
  const moves = new Map([[parts[0].x, parts[0].x]]);
  const at = <Part extends Point>(part: Part): Part => ({ ...part, x: moves.get(part.x) as number });
  for (const [index, a] of parts.entries()) {
    const least = parts.slice(0, index).reduce((x, b) => {
      const isLevel = Math.abs(a.y - b.y) < (a.height + b.height) / 2 + NOTE_GAP;
      const needed = isLevel ? Math.min(a.x - b.x, (a.width + b.width) / 2 + 2) : 0;
      return Math.max(x, (moves.get(b.x) as number) + Math.max(needed, LEAST_SHARE * (a.x - b.x)));
    }, parts[0].x);
    moves.set(a.x, least);
  }
  return {
    nodes: nodes.map(at),
    arcs: arcs.map((arc) => ({ ...arc, bends: arc.bends?.map(at), labelAt: arc.labelAt && at(arc.labelAt) })),
  };
}

/** An arc meets a node squarely if it comes from in front of it, and otherwise aims at its centre. */
function borderToward({ x, y, width, height, isPlace }: PlacedNode, other: Point): Point {
  const [across, down] = [(2 * (other.x - x)) / width, (2 * (other.y - y)) / height];
  const depth = (offset: number): number => (isPlace ? Math.sqrt(1 - offset ** 2) : 1) / 2;
  if (Math.abs(across) < 1) return { x: other.x, y: y + Math.sign(down) * height * depth(across) };
  if (Math.abs(down) < 1) return { x: x + Math.sign(across) * width * depth(down), y: other.y };
  const reach = isPlace ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down));
  return { x: x + (other.x - x) / reach, y: y + (other.y - y) / reach };
}

/** The middle of a line, moved to its side. */
function beside(from: Point, to: Point, distance: number): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const step = distance / (Math.hypot(dx, dy) || 1);
  return { x: from.x + dx / 2 + dy * step, y: from.y + dy / 2 - dx * step };
}

/** Beside the longest stretch of a line, and clear of it unless the label is long. */
function labelSpot(points: readonly Point[], { width, height }: Size): Point {
  const lengths = points.slice(1).map(({ x, y }, index) => Math.hypot(x - points[index].x, y - points[index].y));
  const longest = lengths.reduce((best, length, index) => (length > lengths[best] ? index : best), 0);
  const [from, to] = points.slice(longest);
  const extent = (Math.abs(to.y - from.y) * width + Math.abs(to.x - from.x) * height) / (lengths[longest] || 1);
  return beside(from, to, Math.min(extent / 2 + 3, MAX_LABEL_DISTANCE));
}

/** A file may have a label where we write a node's notes. */
function isOnNotes({ x, y }: Point, node: PlacedNode): boolean {
  const depth = y - node.y - node.height / 2;
  return depth > 0 && depth < notesHeight(node) && 2 * Math.abs(x - node.x) < sizeOf(node.notes).width;
}

function placedArc(arc: DrawnArc, place: PlacedNode, transition: PlacedNode, bends: readonly Point[]): PlacedArc {
  const end = borderToward(transition, bends.at(-1) ?? place);
  const points = [borderToward(place, bends[0] ?? end), ...bends, end];
  if (arc.kind === "output") points.reverse();
  const label = labelOf(arc);
  const given = label.length > 0 && arc.labelAt;
  const isFree = given && !isOnNotes(given, place) && !isOnNotes(given, transition);
  return { ...arc, points, label, labelAt: isFree ? given : labelSpot(points, sizeOf(label)) };
}

export function placePage(page: NetPage): PlacedPage {
  const { nodes, arcs: unplaced } = hasPositions(page)
    ? narrowed(spreadOut(page, shapesOf(page)))
    : laidOut(page, shapesOf(page));
  const straight = new Map<string, number>();
  const arcs = unplaced.map((arc) => {
    const [place, transition] = [nodes[arc.place], nodes[page.places.length + arc.transition]];
    if (arc.bends?.length) return placedArc(arc, place, transition, arc.bends);
    const pair = `${arc.place} ${arc.transition}`;
    const earlier = straight.get(pair) ?? 0;
    straight.set(pair, earlier + 1);
    return placedArc(arc, place, transition, earlier > 0 ? [beside(place, transition, -earlier * SIDESTEP)] : []);
  });
  const area = areaAround([
    ...nodes.map(extentOf),
    ...arcs.flatMap(({ points, label, labelAt }) => [...points, { ...labelAt, ...sizeOf(label) }]),
  ]);
  return { nodes, arcs, area, hasSymbols: page.hasSymbols };
}
