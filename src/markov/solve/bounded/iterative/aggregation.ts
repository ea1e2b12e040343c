/** Makes a smaller chain of a chain, by merging the states between which the most flows. */

import { identity, sortedBy } from "../../../arrays.js";
import { emptyRows, entriesOf, type Level } from "./level.js";

/** A coarser level, whose unknowns multiply the sizes of their members. */
export interface Aggregation {
  readonly level: Level;
  readonly groupOf: Int32Array;
  readonly sizes: Float64Array;
}

/** A state pairs with a neighbour that gives it at least this share of what its best one does. */
const STRONG_FLOW = 0.25;
/** Among about equal neighbours the first is taken, which keeps the pairs of a regular graph in line. */
const CLEARLY_MORE = 1.25;
/** Sweeps can't balance two groups that let less than this share of their flow out, so the next level must. */
const TIGHT_OUTFLOW = 0.2;
/** A group's outflow is a difference, and means nothing below this share of its terms. */
const SMALLEST_OUTFLOW = 1e-14;

interface Grouping {
  readonly groupOf: Int32Array;
  readonly groups: number;
}

/** A state whose strong neighbours are all taken joins the strongest one's group. A `tight` one seeks no partner. */
function pairUp({ size, lower, upper }: Level, sizes: Float64Array, tight?: Uint8Array): Grouping {
  const groupOf = new Int32Array(size).fill(-1);
  let groups = 0;
  for (let row = 0; row < size; row++) {
    if (groupOf[row] >= 0) continue;
    let strongest = row;
    let strongestFlow = 0;
    let partner = row;
    let partnerFlow = 0;
    for (let side = 0; side < 2 && !tight?.[row]; side++) {
      const { rowStart, column, weight } = side === 0 ? lower : upper;
      for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
        const other = column[entry];
        const flow = weight[entry] * sizes[other];
        if (flow > strongestFlow) {
          strongest = other;
          strongestFlow = flow;
        }
        if (groupOf[other] < 0 && flow > CLEARLY_MORE * partnerFlow) {
          partner = other;
          partnerFlow = flow;
        }
      }
    }
    if (partnerFlow < STRONG_FLOW * strongestFlow) groupOf[row] = groupOf[strongest];
    else groupOf[row] = groupOf[partner] = groups++;
  }
  return { groupOf, groups };
}

function merge(fine: Level, { groupOf, groups }: Grouping, sizes: Float64Array): Level & { tight: Uint8Array } {
  const members = sortedBy(groupOf, identity(fine.size));
  const [lower, upper] = [emptyRows(groups, entriesOf(fine)), emptyRows(groups, entriesOf(fine))];
  const diagonal = new Float64Array(groups);
  const tight = new Uint8Array(groups);
  const flowFrom = new Float64Array(groups);
  const sources = new Int32Array(groups);
  for (let group = 0, next = 0, before = 0, after = 0; group < groups; group++) {
    let outflow = 0;
    let count = 0;
    for (; next < fine.size && groupOf[members[next]] === group; next++) {
      const row = members[next];
      outflow += fine.diagonal[row] * sizes[row];
      for (let side = 0; side < 2; side++) {
        const { rowStart, column, weight } = side === 0 ? fine.lower : fine.upper;
        for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
          const source = groupOf[column[entry]];
          const flow = weight[entry] * sizes[column[entry]];
          if (flowFrom[source] === 0 && flow > 0) sources[count++] = source;
          flowFrom[source] += flow;
        }
      }
    }
    diagonal[group] = Math.max(outflow - flowFrom[group], SMALLEST_OUTFLOW * outflow);
    tight[group] = Number(diagonal[group] < TIGHT_OUTFLOW * outflow);
    for (let index = 0; index < count; index++) {
      const source = sources[index];
      if (source !== group) {
        const half = source < group ? lower : upper;
        const slot = source < group ? before++ : after++;
        half.column[slot] = source;
        half.weight[slot] = flowFrom[source];
      }
      flowFrom[source] = 0;
    }
    lower.rowStart[group + 1] = before;
    upper.rowStart[group + 1] = after;
  }
  return { size: groups, diagonal, lower, upper, tight };
}

/** Pairs the states, and then the pairs. Null if that hardly shrinks the level. */
export function aggregate(fine: Level, sizes: Float64Array): Aggregation | null {
  const pairs = pairUp(fine, sizes);
  if (pairs.groups > 0.9 * fine.size) return null;
  const paired = merge(fine, pairs, sizes);
  const ones = new Float64Array(paired.size).fill(1);
  const fours = pairUp(paired, ones, paired.tight);
  const { groupOf } = pairs;
  for (let row = 0; row < fine.size; row++) groupOf[row] = fours.groupOf[groupOf[row]];
  return { level: merge(paired, fours, ones), groupOf, sizes: sizes.slice() };
}

/** Adds up the entries of each group. */
export function restrict({ groupOf }: Aggregation, fine: Float64Array, coarse: Float64Array): void {
  coarse.fill(0);
  for (let row = 0; row < groupOf.length; row++) coarse[groupOf[row]] += fine[row];
}

/** Adds each group's unknown, times their sizes, to its members. */
export function prolong({ groupOf, sizes }: Aggregation, coarse: Float64Array, fine: Float64Array): void {
  for (let row = 0; row < groupOf.length; row++) fine[row] += sizes[row] * coarse[groupOf[row]];
}
