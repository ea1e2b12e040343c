import { addWide, gathered, gatherWide, type WideVector, wideToNumber, wideVector } from "../../../math/wide.js";
import { doubles, integers } from "../../arrays.js";
import type { Monitor } from "../../monitor.js";
import { edgesWithin, type Pattern, transpose } from "../pattern.js";
import type { System } from "../system.js";

export interface WeightedPattern extends Pattern {
  readonly weight: Uint8Array | Float64Array;
  /** The true weights, if doubles can't hold them all. `weight` is then good enough only for a rough solver. */
  readonly wideWeight?: WideVector;
}

/** One strongly connected component, on its own: the edges inside it, less self-loops, by source. */
export interface Block extends WeightedPattern {
  /** For each state, the weight that leaves the block. */
  readonly exit: Float64Array;
  /** Given with `wideWeight`. */
  readonly wideExit?: WideVector;
  /** For each state, its whole weight, self-loops included. */
  readonly total: Float64Array;
  /** Given with `wideWeight`, and then `total` holds only the mantissas. */
  readonly totalScale?: Int32Array;
  /** Whether the weight from each state to another equals the weight back, as it does for a plain walk. */
  readonly symmetric: boolean;
}

/** Forward solves with Aᵀ, and follows the game. Backward solves with A, from the endings to the start. */
export type Direction = "forward" | "backward";

/**
 * Solves a block's equations for a right side, roughly: the proof does not trust it. May be given one vector twice,
 * and may stop once the residual is down to the share `reduction` of the right side.
 */
export type RoughSolver = (
  rightSide: WideVector,
  solution: WideVector,
  reduction: number,
  monitor: Monitor,
) => void | Promise<void>;

/** Looking for each edge's reverse takes time quadratic in the length of the rows. */
const LONGEST_ROW_TO_MIRROR = 64;

export function extractBlock({ chain, states, position }: System, begin: number, end: number): Block {
  const { rowStart: edgeStart, target, weight: edgeWeight } = chain;
  const size = end - begin;
  let room = 0;
  for (let row = begin; row < end; row++) room += edgeStart[states[row] + 1] - edgeStart[states[row]];
  const rowStart = integers(size + 1);
  const column = integers(room);
  const weight = edgeWeight instanceof Uint8Array ? new Uint8Array(room) : doubles(room);
  const exit = doubles(size);
  const total = doubles(size);
  let count = 0;
  for (let row = 0; row < size; row++) {
    const state = states[begin + row];
    let sum = 0;
    for (let edge = edgeStart[state], last = edgeStart[state + 1]; edge < last; edge++) {
      const other = position[target[edge]] - begin;
      sum += edgeWeight[edge];
      if (other < 0 || other >= size) exit[row] += edgeWeight[edge];
      else if (other !== row) {
        column[count] = other;
        weight[count++] = edgeWeight[edge];
      }
    }
    total[row] = sum;
    rowStart[row + 1] = count;
  }
  const edges = { size, rowStart, column: column.subarray(0, count), weight: weight.subarray(0, count) };
  return { ...edges, exit, total, symmetric: !chain.bigWeight && isSymmetric(edges) };
}

/** The same block, for a chain whose weights need exponents of their own. */
export function extractWideBlock(system: System, weights: WideVector, begin: number, end: number): Block {
  const { chain, states, position } = system;
  const { size, rowStart, column, origin } = edgesWithin(system, begin, end);
  const wideWeight = gatherWide(weights, origin);
  const [wideExit, total] = [wideVector(size), wideVector(size)];
  for (let row = 0; row < size; row++) {
    const state = states[begin + row];
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      const other = position[chain.target[edge]];
      addWide(total, row, weights.mantissa[edge], weights.scale[edge]);
      if (other < begin || other >= end) addWide(wideExit, row, weights.mantissa[edge], weights.scale[edge]);
    }
  }
  const flattened = (vector: WideVector): Float64Array =>
    vector.mantissa.map((_, index) => wideToNumber(vector, index));
  return {
    size,
    rowStart,
    column,
    weight: flattened(wideWeight),
    wideWeight,
    exit: flattened(wideExit),
    wideExit,
    total: total.mantissa,
    totalScale: total.scale,
    symmetric: false,
  };
}

function weightBetween({ rowStart, column, weight }: WeightedPattern, from: number, to: number): number {
  let sum = 0;
  for (let entry = rowStart[from]; entry < rowStart[from + 1]; entry++) if (column[entry] === to) sum += weight[entry];
  return sum;
}

function isSymmetric(edges: WeightedPattern): boolean {
  const { size, rowStart, column, weight } = edges;
  if (longestRow(edges) > LONGEST_ROW_TO_MIRROR) return false;
  for (let row = 0; row < size; row++) {
    for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
      const back = weightBetween(edges, column[entry], row);
      // Parallel edges that each match the weight back are found out from the other side.
      if (back !== weight[entry] && back !== weightBetween(edges, row, column[entry])) return false;
    }
  }
  return true;
}

export function transposeWeighted(pattern: WeightedPattern): WeightedPattern {
  const { size, rowStart, column, origin } = transpose(pattern);
  const weight = gathered(Float64Array, pattern.weight, origin);
  return { size, rowStart, column, weight, wideWeight: pattern.wideWeight && gatherWide(pattern.wideWeight, origin) };
}

export function longestRow({ rowStart }: { rowStart: Int32Array }): number {
  let longest = 0;
  for (let row = 1; row < rowStart.length; row++) longest = Math.max(longest, rowStart[row] - rowStart[row - 1]);
  return longest;
}
