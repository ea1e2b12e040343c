import { grown, identity, integers, positionsIn } from "../../arrays.js";
import type { Task } from "../../executor.js";
import { type Dissection, dissect } from "../dissection.js";
import { type Pattern, symmetrize } from "../pattern.js";

/** The shape of a multifrontal factorization. */
export interface FrontPlan extends Dissection {
  /**
   * The boundary of front f is `boundaries` from `boundaryStart[f]` up to `boundaryStart[f + 1]`: the later
   * positions that its pivots reach, ascending. The last is always the exit, which has position `size`.
   */
  readonly boundaryStart: Int32Array;
  readonly boundaries: Int32Array;
  /** The most rows of any front. */
  readonly largestFront: number;
  /** These count doubles, or multiplications, for one triangle. */
  readonly factorEntries: number;
  readonly stackEntries: number;
  readonly work: number;
}

const SHORT_SORT = 32;
/** Such a block is factored densely sooner than it is ordered. */
const MOST_IN_ONE_FRONT = 96;

export function updateEntries(boundarySize: number): number {
  return (boundarySize * (boundarySize - 1)) / 2;
}

export function factorEntries(pivots: number, rows: number): number {
  return pivots * rows - (pivots * (pivots - 1)) / 2;
}

function sortRange(numbers: Int32Array, begin: number, end: number): void {
  if (end - begin > SHORT_SORT) numbers.subarray(begin, end).sort();
  else {
    for (let next = begin + 1; next < end; next++) {
      const value = numbers[next];
      let slot = next;
      for (; slot > begin && numbers[slot - 1] > value; slot--) numbers[slot] = numbers[slot - 1];
      numbers[slot] = value;
    }
  }
}

function findBoundaries({ size, rowStart, column }: Pattern, dissection: Dissection): FrontPlan {
  const { order, frontStart, childCount } = dissection;
  const position = positionsIn(order);
  const boundaryStart = integers(childCount.length + 1);
  const lastFrontWith = integers(size + 1).fill(-1);
  const waiting: number[] = [];
  const totals = { largestFront: 0, factorEntries: 0, stackEntries: 0, work: 0 };
  let boundaries = integers(12 * size);
  let [count, stacked] = [0, 0];
  for (let front = 0; front < childCount.length; front++) {
    const pivotEnd = frontStart[front + 1];
    if (count + size + 1 > boundaries.length) boundaries = grown(boundaries, count + size + 1);
    const include = (other: number): void => {
      if (other < pivotEnd || lastFrontWith[other] === front) return;
      lastFrontWith[other] = front;
      boundaries[count++] = other;
    };
    for (let left = childCount[front]; left > 0; left--) {
      const child = waiting.pop() as number;
      for (let entry = boundaryStart[child]; entry < boundaryStart[child + 1]; entry++) include(boundaries[entry]);
      stacked -= updateEntries(boundaryStart[child + 1] - boundaryStart[child]);
    }
    for (let pivot = frontStart[front]; pivot < pivotEnd; pivot++) {
      const node = order[pivot];
      for (let entry = rowStart[node]; entry < rowStart[node + 1]; entry++) include(position[column[entry]]);
    }
    include(size);
    sortRange(boundaries, boundaryStart[front], count);
    boundaryStart[front + 1] = count;
    waiting.push(front);
    const boundarySize = count - boundaryStart[front];
    const rows = pivotEnd - frontStart[front] + boundarySize;
    stacked += updateEntries(boundarySize);
    totals.stackEntries = Math.max(totals.stackEntries, stacked);
    totals.largestFront = Math.max(totals.largestFront, rows);
    totals.factorEntries += factorEntries(rows - boundarySize, rows);
    totals.work += (rows * rows * rows - boundarySize * boundarySize * boundarySize) / 6;
  }
  return { ...dissection, boundaryStart, boundaries: boundaries.subarray(0, count), ...totals };
}

function undivided(size: number): Dissection {
  return { order: identity(size), frontStart: Int32Array.of(0, size), childCount: Int32Array.of(0) };
}

/** Orders a block and lays out its fronts. Null past `maxWork`, or if the separators alone take `maxSeparatorWork`. */
export function planFronts(
  pattern: Pattern & { symmetric: boolean },
  maxWork: number,
  maxSeparatorWork: number = maxWork,
): FrontPlan | null {
  if (pattern.size <= MOST_IN_ONE_FRONT) return findBoundaries(pattern, undivided(pattern.size));
  const graph = pattern.symmetric ? pattern : symmetrize(pattern);
  const dissection = dissect(graph, maxSeparatorWork);
  const plan = dissection && findBoundaries(graph, dissection);
  return plan && plan.work <= maxWork ? plan : null;
}

/** The most states at one distance from the first. */
function widestLevel({ size, rowStart, column }: Pattern): number {
  const [queue, isSeen] = [integers(size), new Uint8Array(size)];
  let widest = 0;
  isSeen[0] = 1;
  for (let head = 0, tail = 1; head < tail; ) {
    widest = Math.max(widest, tail - head);
    for (const levelEnd = tail; head < levelEnd; head++) {
      for (let entry = rowStart[queue[head]]; entry < rowStart[queue[head] + 1]; entry++) {
        if (isSeen[column[entry]]) continue;
        isSeen[column[entry]] = 1;
        queue[tail++] = column[entry];
      }
    }
  }
  return widest;
}

/** In multiplications of a factorization. A square grid of four million rooms needs about 3,000 for each edge. */
export const WORK_PER_EDGE_OF_ITERATING = 5000;
const ALWAYS_AFFORDABLE_WORK = 1e9;
/** On grids and boxes, the separators' own triangles are less than this share of all the work. */
const SEPARATOR_SHARE = 1 / 8;

/** Null if factoring takes longer than iterating this many times. Two early signs spare most such blocks the whole ordering. */
export function planIfQuicker(pattern: Pattern & { symmetric: boolean }, iterations: number): FrontPlan | null {
  const iterating = iterations * WORK_PER_EDGE_OF_ITERATING * pattern.column.length;
  const maxWork = ALWAYS_AFFORDABLE_WORK + iterating;
  if (widestLevel(pattern) ** 3 / 6 > maxWork) return null;
  return planFronts(pattern, maxWork, ALWAYS_AFFORDABLE_WORK + SEPARATOR_SHARE * iterating);
}

export const PLAN_FRONTS: Task<Pattern & { symmetric: boolean }, FrontPlan | null> = {
  name: "plan-fronts",
  sharesArrays: true,
  async run(pattern, monitor) {
    await monitor.report("ordering");
    return planIfQuicker(pattern, 1);
  },
};
