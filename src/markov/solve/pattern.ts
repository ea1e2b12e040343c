import { accumulate, copyOf, integers } from "../arrays.js";
import type { System } from "./system.js";

/** Where a square sparse matrix has entries, in compressed rows. */
export interface Pattern {
  readonly size: number;
  readonly rowStart: Int32Array;
  readonly column: Int32Array;
}

/** A pattern that remembers where each entry came from. */
export interface TracedPattern extends Pattern {
  readonly origin: Int32Array;
}

/** The edges among the positions from `begin` up to `end`, less self-loops, renumbered from 0 and traced to the chain. */
export function edgesWithin({ chain, states, position }: System, begin: number, end: number): TracedPattern {
  const { rowStart: edgeStart, target } = chain;
  let room = 0;
  for (let row = begin; row < end; row++) room += edgeStart[states[row] + 1] - edgeStart[states[row]];
  const rowStart = integers(end - begin + 1);
  const column = integers(room);
  const origin = integers(room);
  let count = 0;
  for (let row = begin; row < end; row++) {
    for (let edge = edgeStart[states[row]]; edge < edgeStart[states[row] + 1]; edge++) {
      const other = position[target[edge]];
      if (other < begin || other >= end || other === row) continue;
      column[count] = other - begin;
      origin[count++] = edge;
    }
    rowStart[row - begin + 1] = count;
  }
  return { size: end - begin, rowStart, column: column.subarray(0, count), origin: origin.subarray(0, count) };
}

/** Rows come out ascending, traced to the entries of the given pattern. */
export function transpose({ size, rowStart, column }: Pattern): TracedPattern {
  const start = integers(size + 1);
  for (let entry = 0; entry < column.length; entry++) start[column[entry] + 1]++;
  accumulate(start);
  const next = copyOf(start);
  const rows = integers(column.length);
  const origin = integers(column.length);
  for (let row = 0; row < size; row++) {
    for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
      const slot = next[column[entry]]++;
      rows[slot] = row;
      origin[slot] = entry;
    }
  }
  return { size, rowStart: start, column: rows, origin };
}

/** The undirected graph of a pattern, without repeated entries. */
export function symmetrize(pattern: Pattern): Pattern {
  const { size } = pattern;
  const both = [pattern, transpose(pattern)];
  const rowStart = integers(size + 1);
  const column = integers(2 * pattern.column.length);
  const lastRowWith = integers(size).fill(-1);
  let count = 0;
  for (let row = 0; row < size; row++) {
    for (let side = 0; side < 2; side++) {
      const half = both[side];
      for (let entry = half.rowStart[row]; entry < half.rowStart[row + 1]; entry++) {
        const other = half.column[entry];
        if (lastRowWith[other] !== row) column[count++] = other;
        lastRowWith[other] = row;
      }
    }
    rowStart[row + 1] = count;
  }
  return { size, rowStart, column: column.subarray(0, count) };
}

/** The transpose, still traced to whatever the given pattern is traced to. */
export function transposeTraced(pattern: TracedPattern): TracedPattern {
  const transposed = transpose(pattern);
  const { origin } = transposed;
  for (let entry = 0; entry < origin.length; entry++) origin[entry] = pattern.origin[origin[entry]];
  return transposed;
}

/** The edges from each position to the transient states of later blocks, traced to the chain. */
export function edgesBetweenBlocks({ chain, states, position, blockStart, leaves }: System): TracedPattern {
  const rowStart = integers(states.length + 1);
  const column = integers(chain.target.length);
  const origin = integers(chain.target.length);
  let count = 0;
  for (let row = 0, block = 0; row < states.length; row++) {
    if (row === blockStart[block + 1]) block++;
    const state = states[row];
    for (let edge = chain.rowStart[state]; leaves[state] && edge < chain.rowStart[state + 1]; edge++) {
      if (position[chain.target[edge]] < blockStart[block + 1]) continue;
      column[count] = position[chain.target[edge]];
      origin[count++] = edge;
    }
    rowStart[row + 1] = count;
  }
  return { size: states.length, rowStart, column: column.subarray(0, count), origin: origin.subarray(0, count) };
}

/** Renumbers rows and columns. `position` is the inverse of `order`. */
export function permute({ size, rowStart, column }: Pattern, order: Int32Array, position: Int32Array): Pattern {
  const permuted = { size, rowStart: integers(size + 1), column: integers(column.length) };
  for (let row = 0, count = 0; row < size; row++) {
    for (let entry = rowStart[order[row]]; entry < rowStart[order[row] + 1]; entry++) {
      permuted.column[count++] = position[column[entry]];
    }
    permuted.rowStart[row + 1] = count;
  }
  return permuted;
}
