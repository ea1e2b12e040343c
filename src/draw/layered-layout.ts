/**
 * Lays a graph out in layers, by the number of steps from its roots. Libraries such as dagre first break cycles, which
 * a game's graph is full of: for a walk on 200 squares, that took 3 s and gave a drawing 22,000 points tall.
 */

import { COLUMN, clamp, largest, type Point, type Size } from "./svg.js";

export interface Link {
  readonly source: number;
  readonly target: number;
  /** The room that its label needs. */
  readonly label: Size;
  /** Whether it runs along the side of its label, and not through it. */
  readonly isBeside?: boolean;
}

export interface Layout extends Size {
  readonly centres: Point[];
  /** For each link: where it is clear of its source's layer, the points that it passes, and where it nears its target's. */
  readonly routes: { start: Point; via: Point[]; end: Point; labelAt: Point }[];
}

/** A node, or a point of a link. Nodes are in the even rows, and labels in the odd ones. */
interface Slot extends Size {
  readonly row: number;
  /** What it keeps free on either side. */
  readonly margin: number;
  readonly above: Slot[];
  readonly below: Slot[];
  x: number;
}

const NODE_MARGIN = 6;
const LINK_MARGIN = 3;
/** Rows move apart with the widest sideways run between them, or links would lie too flat to tell apart. */
const ROW_GAP = { least: 14, most: 500, perRun: 0.17 };
const CLEARANCE = 4;
const ORDERING_SWEEPS = 8;
const STRAIGHTENING_SWEEPS = 8;
/** Past so many points in all, long links run straight. */
const MAX_POINTS = 60_000;
/** Each try has so much of the room that the one before had. */
const NARROWING = 0.8;
const MOST_TRIES = 12;
const NO_ROOM: Size = { width: 0, height: 0 };

/** Breadth first. What the roots don't lead to begins again at the top. */
function depthsOf(count: number, links: readonly Link[], roots: readonly number[]): number[] {
  const successors = Array.from({ length: count }, (): number[] => []);
  for (const { source, target } of links) successors[source].push(target);
  const depth = new Array<number>(count).fill(-1);
  const spread = (queue: number[]): void => {
    for (const node of queue) depth[node] = 0;
    for (const node of queue) {
      for (const next of successors[node]) if (depth[next] < 0) depth[queue[queue.push(next) - 1]] = depth[node] + 1;
    }
  };
  spread([...roots]);
  for (let node = 0; node < count; node++) if (depth[node] < 0) spread([node]);
  // An ending goes below all that lead to it.
  for (const { source, target } of links) {
    if (successors[target].length === 0) depth[target] = Math.max(depth[target], depth[source] + 1);
  }
  return depth;
}

/** Moves the nodes that a layer has no room for, or for whose labels it has none, to further layers. */
function wrapLayers(depth: readonly number[], sizes: readonly Size[], links: readonly Link[], room: number): number[] {
  const labels = sizes.map(() => 0);
  for (const { source, target, label } of links)
    if (depth[target] <= depth[source] + 1) labels[source] += label.width + 2 * LINK_MARGIN;
  const wrapped = [...depth];
  let [layer, latest, ofNodes, ofLabels] = [-1, -1, 0, 0];
  for (const node of [...depth.keys()].sort((a, b) => depth[a] - depth[b])) {
    const width = sizes[node].width + 2 * NODE_MARGIN;
    const isFull = ofNodes + width > room || (labels[node] > 0 && ofLabels > 0 && ofLabels + labels[node] > room);
    if (depth[node] > latest || isFull) [layer, ofNodes, ofLabels] = [layer + 1, 0, 0];
    [wrapped[node], latest, ofNodes, ofLabels] = [layer, depth[node], ofNodes + width, ofLabels + labels[node]];
  }
  return wrapped;
}

/** A link within a layer dips into the row below. */
function rowsBetween(from: number, to: number): number[] {
  if (from === to) return [from + 1];
  return Array.from({ length: Math.abs(to - from) - 1 }, (_, step) => from + Math.sign(to - from) * (step + 1));
}

function join(a: Slot, b: Slot): void {
  const [upper, lower] = a.row < b.row ? [a, b] : [b, a];
  upper.below.push(lower);
  lower.above.push(upper);
}

function meanX(slots: readonly Slot[], otherwise: number): number {
  return slots.length === 0 ? otherwise : slots.reduce((sum, { x }) => sum + x, 0) / slots.length;
}

/** Puts a row's slots as near to where they want to be as their order allows, by pooling those that would overlap. */
function settle(row: readonly Slot[], room: number, wanted: (slot: Slot) => number): void {
  const offsets: number[] = [];
  const pools: { sum: number; size: number }[] = [];
  let used = 0;
  for (const slot of row) {
    const half = slot.width / 2 + slot.margin;
    offsets.push(used + half);
    let pool = { sum: wanted(slot) - used - half, size: 1 };
    for (let last = pools.at(-1); last && last.sum / last.size > pool.sum / pool.size; last = pools.at(-1)) {
      pool = { sum: pool.sum + last.sum, size: pool.size + last.size };
      pools.pop();
    }
    pools.push(pool);
    used += 2 * half;
  }
  const shifts = pools.flatMap(({ sum, size }) => new Array<number>(size).fill(clamp(sum / size, 0, room - used)));
  for (const [index, slot] of row.entries()) slot.x = shifts[index] + offsets[index];
}

/** Sorting each row by its neighbours undoes crossings. The later sweeps keep the order. */
function arrange(rows: Slot[][], room: number): void {
  for (const row of rows) settle(row, room, () => room / 2);
  for (let sweep = 0; sweep < ORDERING_SWEEPS + STRAIGHTENING_SWEEPS; sweep++) {
    const [isDownward, isOrdering] = [sweep % 2 === 0, sweep < ORDERING_SWEEPS];
    const neighbours = ({ above, below }: Slot): Slot[] =>
      isOrdering ? (isDownward ? above : below) : [...above, ...below];
    for (const row of isDownward ? rows : rows.toReversed()) {
      for (const slot of row) slot.x = meanX(neighbours(slot), slot.x);
      if (isOrdering) row.sort((a, b) => a.x - b.x);
      settle(row, room, ({ x }) => x);
    }
  }
}

function gapAbove(row: readonly Slot[]): number {
  const runs = row.flatMap(({ x, above }) => above.map((other) => Math.abs(other.x - x)));
  return clamp(ROW_GAP.perRun * largest(runs), ROW_GAP.least, ROW_GAP.most);
}

/** On the top or the bottom, and a little toward the other point, so that the edges of a node fan out. */
export function portOf({ x, y, width, height }: Point & Size, toward: Point): Point {
  const reach = Math.max(0.35 * width, width / 2 - 12);
  const lean = toward.x - x;
  return { x: x + (reach * lean) / (Math.abs(lean) + reach), y: y + (Math.sign(toward.y - y) * height) / 2 };
}

function layOut(sizes: readonly Size[], links: readonly Link[], depth: readonly number[], room: number): Layout {
  const rows = Array.from({ length: 2 * largest(depth) + 2 }, (): Slot[] => []);
  const filled = rows.map(() => 0);
  const addSlot = (row: number, { width, height }: Size, margin: number): Slot => {
    filled[row] += width + 2 * margin;
    return rows[row][rows[row].push({ row, width, height, margin, above: [], below: [], x: 0 }) - 1];
  };
  const nodes = sizes.map((size, node) => addSlot(2 * depth[node], size, NODE_MARGIN));
  const points = links.reduce((sum, { source, target }) => sum + 2 * Math.abs(depth[source] - depth[target]), 0);
  const passes = new Array<{ slots: Slot[]; labelled: Slot }>(links.length);
  const span = (link: number): number => Math.abs(depth[links[link].source] - depth[links[link].target]);
  // Short links go first, since a long one can take its label to a row that still has room.
  for (const link of [...links.keys()].sort((a, b) => span(a) - span(b))) {
    const { source, target, label } = links[link];
    const passed = rowsBetween(nodes[source].row, nodes[target].row).slice(0, points > MAX_POINTS ? 1 : undefined);
    const free = passed.filter((row) => row % 2 === 1);
    const chosen =
      free.find((row) => filled[row] + label.width < 0.7 * room) ??
      free.reduce((a, b) => (filled[b] < filled[a] ? b : a));
    const slots = passed.map((row) => addSlot(row, row === chosen ? label : NO_ROOM, LINK_MARGIN));
    const ends = [nodes[source], ...slots, nodes[target]];
    for (let step = 1; step < ends.length; step++) join(ends[step - 1], ends[step]);
    passes[link] = { slots, labelled: slots[passed.indexOf(chosen)] };
  }
  arrange(rows, largest(filled, COLUMN.width));
  let height = -ROW_GAP.least;
  const tallest = rows.map((row) => largest(row.map(({ height }) => height)));
  const middles = rows.map((slots, row) => {
    if (slots.length > 0) height += gapAbove(slots) + tallest[row];
    return height - tallest[row] / 2;
  });
  const slots = rows.flat();
  const left = slots.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  const width = largest(slots.map((slot) => slot.x + slot.width / 2 - left));
  const pointOf = ({ x, row }: Slot): Point => ({ x: x - left, y: middles[row] });
  // A link runs upright through a row, or it would cut the corners of its nodes and labels.
  const pointsOf = (slot: Slot, direction: number, isBeside?: boolean): Point[] => {
    const { x, y } = pointOf(slot);
    if (direction === 0 && !isBeside) return [{ x, y }];
    const shift = isBeside && slot.width > 0 ? slot.width / 2 + 3 : 0;
    return [-direction, direction].map((side) => ({ x: x - shift, y: y + 0.45 * side * tallest[slot.row] }));
  };
  const gateOf = (node: Slot, toward: Point): Point =>
    portOf({ ...pointOf(node), width: node.width, height: tallest[node.row] + 2 * CLEARANCE }, toward);
  const routes = passes.map(({ slots: passed, labelled }, link) => {
    const { source, target, isBeside } = links[link];
    const direction = Math.sign(depth[target] - depth[source]);
    const via = passed.flatMap((slot) => pointsOf(slot, direction, isBeside));
    const [start, end] = [gateOf(nodes[source], via[0]), gateOf(nodes[target], via[via.length - 1])];
    return { start, via, end, labelAt: pointOf(labelled) };
  });
  return { width, height, centres: nodes.map(pointOf), routes };
}

/** From the top down, with its corner at the origin. Wide layers are wrapped as far as that makes it print larger in a column. */
export function layOutInLayers(sizes: readonly Size[], links: readonly Link[], roots: readonly number[]): Layout {
  const depth = depthsOf(sizes.length, links, roots);
  const shrinkage = ({ width, height }: Size): number => Math.max(1, width / COLUMN.width, height / COLUMN.height);
  let best = layOut(sizes, links, depth, COLUMN.width);
  let [latest, room] = [best, best.width];
  for (let tries = 0; tries < MOST_TRIES && shrinkage(best) > Math.max(1, latest.height / COLUMN.height); tries++) {
    room *= NARROWING;
    latest = layOut(sizes, links, wrapLayers(depth, sizes, links, room), room);
    if (shrinkage(latest) < shrinkage(best)) best = latest;
  }
  return best;
}
