import { identity } from "../arrays.js";
import type { Pattern } from "./pattern.js";

/** An elimination order, cut into fronts: the separators and leaves of the dissection tree, children first. */
export interface Dissection {
  readonly order: Int32Array;
  /** Front f eliminates the positions from `frontStart[f]` up to `frontStart[f + 1]`. */
  readonly frontStart: Int32Array;
  readonly childCount: Int32Array;
}

/** A range of the order that no edge joins to any other unplaced node. */
interface Part {
  begin: number;
  end: number;
  parentFront: number;
  depth: number;
  /** Whether the distance fields hold for its nodes. */
  surveyed: boolean;
}

interface Cut {
  field: Int32Array;
  level: number;
  size: number;
  score: number;
}

const LEAF_SIZE = 8;
/** Only a graph that has no good separators gets this deep; its rest is taken as dense. */
const MAX_DEPTH = 80;

/** The level that is smallest for the sizes of its two sides. Clears the counts. */
function bestLevel(field: Int32Array, counts: Int32Array, lowest: number, highest: number, size: number): Cut | null {
  let [best, bestScore] = [-1, Number.POSITIVE_INFINITY];
  for (let level = lowest + 1, below = counts[lowest]; level < highest; below += counts[level++]) {
    const score = (counts[level] + 0.5) / below / (size - below - counts[level]);
    if (score < bestScore) {
      best = level;
      bestScore = score;
    }
  }
  const cut = best < 0 ? null : { field, level: best, size: counts[best], score: bestScore };
  for (let level = lowest; level <= highest; level++) counts[level] = 0;
  return cut;
}

/**
 * Nested dissection. Any level of a breadth-first distance field separates a graph, and any part of it too. So
 * two fields from far-apart nodes serve as coordinates, and parts are searched anew only where they cut badly.
 */
class Dissector {
  readonly order: Int32Array;
  /** In the order of creation, which is last to first. */
  readonly frontBegins: number[] = [];
  readonly childCounts: number[] = [];
  work = 0;
  private readonly graph: Pattern;
  private readonly placed: Uint8Array;
  private readonly fields: readonly [Int32Array, Int32Array];
  private readonly queue: Int32Array;
  /** For each field, the nodes of a part at each level. All 0 between cuts. */
  private readonly histograms: readonly [Int32Array, Int32Array];
  private readonly parts: Part[];

  constructor(graph: Pattern) {
    const { size } = graph;
    this.graph = graph;
    this.order = identity(size);
    this.placed = new Uint8Array(size);
    this.fields = [new Int32Array(size), new Int32Array(size)];
    this.queue = new Int32Array(size);
    this.histograms = [new Int32Array(size), new Int32Array(size)];
    this.parts = [{ begin: 0, end: size, parentFront: -1, depth: 0, surveyed: false }];
  }

  run(maxWork: number): void {
    for (let part = this.parts.pop(); part && this.work <= maxWork; part = this.parts.pop()) {
      const size = part.end - part.begin;
      let cut: Cut | null = null;
      if (size > LEAF_SIZE && part.depth < MAX_DEPTH) {
        if (part.surveyed) cut = this.bestCut(part);
        // A grid has separators of about the square root of its size.
        if (!cut || cut.size ** 2 > 2.5 * size) {
          if (!this.survey(part)) continue;
          cut = this.bestCut(part);
        }
      }
      if (cut) this.split(part, cut);
      else this.addFront(part.begin, part);
    }
  }

  private addFront(begin: number, { end, parentFront }: Part): number {
    for (let index = begin; index < end; index++) this.placed[this.order[index]] = 1;
    if (parentFront >= 0) this.childCounts[parentFront]++;
    this.work += (end - begin) ** 3 / 3;
    this.frontBegins.push(begin);
    return this.childCounts.push(0) - 1;
  }

  private forget(field: Int32Array, { begin, end }: Part): void {
    for (let index = begin; index < end; index++) field[this.order[index]] = -1;
  }

  /** Writes distances from `root`, and the nodes reached into the queue from `first` on. Returns the queue's end. */
  private search(field: Int32Array, root: number, first = 0): number {
    const { queue, placed } = this;
    const { rowStart, column } = this.graph;
    let tail = first;
    queue[tail++] = root;
    field[root] = 0;
    for (let head = first; head < tail; head++) {
      const node = queue[head];
      for (let entry = rowStart[node]; entry < rowStart[node + 1]; entry++) {
        const next = column[entry];
        if (field[next] >= 0 || placed[next]) continue;
        field[next] = field[node] + 1;
        queue[tail++] = next;
      }
    }
    return tail;
  }

  /** Computes both fields. If the part is not connected, queues its pieces instead and returns false. */
  private survey(part: Part): boolean {
    const { queue, order } = this;
    const [along, across] = this.fields;
    const size = part.end - part.begin;
    this.forget(along, part);
    if (this.search(along, order[part.begin]) < size) {
      this.splitIntoPieces(part);
      return false;
    }
    this.forget(along, part);
    this.search(along, queue[size - 1]);
    // The second root is an end of the first field's middle level, so that the two fields cross.
    const middleNode = queue[size >> 1];
    this.forget(across, part);
    this.search(across, middleNode);
    let last = size - 1;
    while (along[queue[last]] !== along[middleNode]) last--;
    this.forget(across, part);
    this.search(across, queue[last]);
    return true;
  }

  private splitIntoPieces(part: Part): void {
    const [field] = this.fields;
    this.forget(field, part);
    let found = 0;
    for (let index = part.begin; index < part.end; index++) {
      if (field[this.order[index]] >= 0) continue;
      const begin = part.begin + found;
      found = this.search(field, this.order[index], found);
      this.parts.push({ ...part, begin, end: part.begin + found, surveyed: false });
    }
    this.order.set(this.queue.subarray(0, found), part.begin);
  }

  private bestCut({ begin, end }: Part): Cut | null {
    const { order } = this;
    const [along, across] = this.fields;
    const [alongCounts, acrossCounts] = this.histograms;
    let [alongLowest, alongHighest, acrossLowest, acrossHighest] = [order.length, 0, order.length, 0];
    for (let index = begin; index < end; index++) {
      const alongLevel = along[order[index]];
      const acrossLevel = across[order[index]];
      alongCounts[alongLevel]++;
      acrossCounts[acrossLevel]++;
      if (alongLevel < alongLowest) alongLowest = alongLevel;
      if (alongLevel > alongHighest) alongHighest = alongLevel;
      if (acrossLevel < acrossLowest) acrossLowest = acrossLevel;
      if (acrossLevel > acrossHighest) acrossHighest = acrossLevel;
    }
    const size = end - begin;
    if (Math.max(alongHighest - alongLowest, acrossHighest - acrossLowest) > size) {
      for (let index = begin; index < end; index++)
        alongCounts[along[order[index]]] = acrossCounts[across[order[index]]] = 0;
      return null;
    }
    const first = bestLevel(along, alongCounts, alongLowest, alongHighest, size);
    const second = bestLevel(across, acrossCounts, acrossLowest, acrossHighest, size);
    return second && !(first && first.score <= second.score) ? second : first;
  }

  private touchesLevel(node: number, field: Int32Array, level: number): boolean {
    const { rowStart, column } = this.graph;
    for (let entry = rowStart[node]; entry < rowStart[node + 1]; entry++) {
      if (field[column[entry]] === level && !this.placed[column[entry]]) return true;
    }
    return false;
  }

  private split(part: Part, { field, level }: Cut): void {
    const { order, queue } = this;
    const { begin, end } = part;
    let belowEnd = begin;
    let above = 0;
    let separatorSlot = queue.length;
    for (let index = begin; index < end; index++) {
      const node = order[index];
      if (field[node] > level) queue[above++] = node;
      else if (field[node] === level && this.touchesLevel(node, field, level + 1)) queue[--separatorSlot] = node;
      else order[belowEnd++] = node;
    }
    const aboveEnd = belowEnd + above;
    for (let index = 0; index < above; index++) order[belowEnd + index] = queue[index];
    for (let index = aboveEnd; index < end; index++) order[index] = queue[separatorSlot++];
    const parentFront = aboveEnd < end ? this.addFront(aboveEnd, part) : part.parentFront;
    const depth = part.depth + 1;
    this.parts.push(
      { begin, end: belowEnd, parentFront, depth, surveyed: true },
      { begin: belowEnd, end: aboveEnd, parentFront, depth, surveyed: true },
    );
  }
}

/** Orders an undirected graph for little fill. Null if its separators alone need over `maxWork` multiplications. */
export function dissect(graph: Pattern, maxWork: number): Dissection | null {
  const dissector = new Dissector(graph);
  dissector.run(maxWork);
  if (dissector.work > maxWork) return null;
  const frontStart = new Int32Array(dissector.frontBegins.length + 1).fill(graph.size);
  frontStart.set(dissector.frontBegins.reverse());
  return { order: dissector.order, frontStart, childCount: new Int32Array(dissector.childCounts.reverse()) };
}
