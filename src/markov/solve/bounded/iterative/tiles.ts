/** Sweeps for a large chain whose edges lead all over memory, where a row-by-row sweep would wait for each of them. */

import { accumulate } from "../../../arrays.js";
import { addMultiple, type Preconditioner } from "./gmres.js";
import type { Level, Rows } from "./level.js";

/** The sums of this many rows stay in the cache. */
const TILE_ROWS = 2 ** 15;
/** In doubles, a page of memory is 2 to this power. */
const PAGE_BITS = 9;
/** Columns are sorted down to runs of 2 to this power, which is enough for the processor to read ahead. */
const RUN_BITS = 4;
/** A page that was read within this many rows is still at hand. */
const RECENT_ROWS = 64;
/** Tiles pay once this share of all reads goes to other pages. */
const SCATTERED_SHARE = 1 / 3;
/** The vectors of a smaller chain stay in the cache as they are. */
const FEWEST_TILES = 8;
/** Sweeps there and back in a step. Each takes over the sums of the one before, and GMRES has fewer steps to mix. */
const SWEEP_PAIRS = 3;

export function isScattered({ size, lower, upper }: Level): boolean {
  if (size < FEWEST_TILES * TILE_ROWS) return false;
  let farReads = 0;
  for (const { rowStart, column } of [lower, upper]) {
    const lastRow = new Int32Array((size >> PAGE_BITS) + 1);
    for (let row = 0, entry = 0; row < size; row++) {
      for (const end = rowStart[row + 1]; entry < end; entry++) {
        farReads += Number(row - lastRow[column[entry] >> PAGE_BITS] > RECENT_ROWS);
        lastRow[column[entry] >> PAGE_BITS] = row;
      }
    }
  }
  return farReads > SCATTERED_SHARE * (lower.rowStart[size] + upper.rowStart[size]);
}

/** One half of a level in tiles of rows. Entries from other tiles are sorted by column, so that a vector is read in order. */
class TiledRows {
  /** The few entries within a tile, by row. They count from 1, and a row of -1 stands before and after them. */
  private readonly nearRow: Int32Array;
  private readonly nearColumn: Int32Array;
  private readonly nearWeight: Float64Array;
  private lastNear = 0;
  private readonly tileStart: Int32Array;
  private readonly rowInTile: Uint16Array;
  private readonly column: Int32Array;
  private readonly weight: Float64Array;
  private readonly sums = new Float64Array(TILE_ROWS);

  constructor(rows: Rows) {
    const entries = rows.rowStart[rows.size];
    this.nearRow = new Int32Array(entries + 2);
    this.nearColumn = new Int32Array(entries + 1);
    this.nearWeight = new Float64Array(entries + 1);
    this.tileStart = new Int32Array(Math.ceil(rows.size / TILE_ROWS) + 1);
    this.rowInTile = new Uint16Array(entries);
    this.column = new Int32Array(entries);
    this.weight = new Float64Array(entries);
    for (let tile = 0; tile + 1 < this.tileStart.length; tile++) this.sortTile(rows, tile);
    this.nearRow[0] = this.nearRow[this.lastNear + 1] = -1;
  }

  addProduct(vector: Float64Array, to: Float64Array): void {
    for (let tile = 0; tile + 1 < this.tileStart.length; tile++)
      this.addFar(tile, vector, to.subarray(tile * TILE_ROWS));
    const { nearRow, nearColumn, nearWeight, lastNear } = this;
    for (let entry = 1; entry <= lastNear; entry++) to[nearRow[entry]] += nearWeight[entry] * vector[nearColumn[entry]];
  }

  /** Solves as if this were the only half, for the right side `carried`. That is replaced by this half's own sums. */
  sweep(direction: 1 | -1, diagonal: Float64Array, carried: Float64Array, solution: Float64Array): void {
    const tiles = this.tileStart.length - 1;
    let near = direction > 0 ? 1 : this.lastNear;
    for (let tile = direction > 0 ? 0 : tiles - 1; tile >= 0 && tile < tiles; tile += direction) {
      this.addFar(tile, solution, this.sums.fill(0));
      near = this.sweepTile(tile * TILE_ROWS, near, direction, diagonal, carried, solution);
    }
  }

  /** Returns the near entry that comes next. */
  private sweepTile(
    first: number,
    near: number,
    direction: number,
    diagonal: Float64Array,
    carried: Float64Array,
    solution: Float64Array,
  ): number {
    const { sums, nearRow, nearColumn, nearWeight } = this;
    const end = Math.min(diagonal.length, first + TILE_ROWS);
    const stop = direction > 0 ? end : first - 1;
    let entry = near;
    for (let row = direction > 0 ? first : end - 1, waiting = nearRow[entry]; row !== stop; row += direction) {
      let sum = sums[row - first];
      while (waiting === row) {
        sum += nearWeight[entry] * solution[nearColumn[entry]];
        entry += direction;
        waiting = nearRow[entry];
      }
      solution[row] = (carried[row] + sum) / diagonal[row];
      carried[row] = sum;
    }
    return entry;
  }

  private addFar(tile: number, vector: Float64Array, sums: Float64Array): void {
    const { rowInTile, column, weight, tileStart } = this;
    for (let entry = tileStart[tile], end = tileStart[tile + 1]; entry < end; entry++)
      sums[rowInTile[entry]] += weight[entry] * vector[column[entry]];
  }

  private sortTile({ size, rowStart, column, weight }: Rows, tile: number): void {
    const { tileStart } = this;
    const first = tile * TILE_ROWS;
    const end = Math.min(size, first + TILE_ROWS);
    const next = new Int32Array((size >> RUN_BITS) + 2);
    next[0] = tileStart[tile];
    for (let entry = rowStart[first]; entry < rowStart[end]; entry++)
      if (column[entry] < first || column[entry] >= end) next[(column[entry] >> RUN_BITS) + 1]++;
    accumulate(next);
    tileStart[tile + 1] = next[next.length - 1];
    for (let row = first; row < end; row++) {
      for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
        const isNear = column[entry] >= first && column[entry] < end;
        const slot = isNear ? ++this.lastNear : next[column[entry] >> RUN_BITS]++;
        (isNear ? this.nearColumn : this.column)[slot] = column[entry];
        (isNear ? this.nearWeight : this.weight)[slot] = weight[entry];
        if (isNear) this.nearRow[slot] = row;
        else this.rowInTile[slot] = row - first;
      }
    }
  }
}

/** Symmetric Gauss-Seidel, tile by tile. */
export class Tiles implements Preconditioner {
  private readonly diagonal: Float64Array;
  private readonly lower: TiledRows;
  private readonly upper: TiledRows;

  constructor({ diagonal, lower, upper }: Level) {
    this.diagonal = diagonal;
    this.lower = new TiledRows(lower);
    this.upper = new TiledRows(upper);
  }

  apply(residual: Float64Array, step: Float64Array, carried: Float64Array): void {
    this.sweep(residual, carried.fill(0), step);
  }

  reduce(error: Float64Array, carried: Float64Array): void {
    this.upper.addProduct(error, carried.fill(0));
    this.sweep(null, carried, error);
  }

  writeResidual(rightSide: Float64Array, solution: Float64Array, into: Float64Array): void {
    const { diagonal } = this;
    for (let row = 0; row < into.length; row++) into[row] = rightSide[row] - diagonal[row] * solution[row];
    this.lower.addProduct(solution, into);
    this.upper.addProduct(solution, into);
  }

  private sweep(rightSide: Float64Array | null, carried: Float64Array, solution: Float64Array): void {
    for (let turn = 0; turn < 2 * SWEEP_PAIRS; turn++) {
      if (rightSide) addMultiple(carried, 1, rightSide);
      if (turn % 2 === 0) this.lower.sweep(1, this.diagonal, carried, solution);
      else this.upper.sweep(-1, this.diagonal, carried, solution);
    }
  }
}
