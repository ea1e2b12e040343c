/** Sweeps for a large chain whose edges lead all over memory, where a row-by-row sweep would wait for each of them. */

import { accumulate } from "../../../arrays.js";
import { addMultiple, type Preconditioner } from "./gmres.js";
import { addProduct, emptyRows, type Level, type Rows } from "./level.js";

/** The sums of this many rows stay in the cache. */
const TILE_ROWS = 2 ** 16;
/** In doubles, a page of memory is 2 to this power. */
const PAGE_BITS = 9;
/** Columns are sorted down to runs of 2 to this power, which is enough for the processor to read ahead. */
const RUN_BITS = 4;
/** A page that was read within this many rows is still at hand. */
const RECENT_ROWS = 64;
/** Tiles pay once this share of all reads goes to other pages. */
const SCATTERED_SHARE = 1 / 3;
/** The vectors of a smaller chain stay in the cache as they are. */
const FEWEST_TILES = 4;
/** Sweeps there and back in a step. Each takes over the sums of the one before, and GMRES has half as many steps to mix. */
const SWEEP_PAIRS = 2;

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
  private readonly near: Rows;
  private readonly tileStart: Int32Array;
  private readonly rowInTile: Uint16Array;
  private readonly column: Int32Array;
  private readonly weight: Float64Array;
  private readonly sums = new Float64Array(TILE_ROWS);

  constructor(rows: Rows) {
    const entries = rows.rowStart[rows.size];
    this.near = emptyRows(rows.size, entries);
    this.tileStart = new Int32Array(Math.ceil(rows.size / TILE_ROWS) + 1);
    this.rowInTile = new Uint16Array(entries);
    this.column = new Int32Array(entries);
    this.weight = new Float64Array(entries);
    for (let tile = 0; tile + 1 < this.tileStart.length; tile++) this.sortTile(rows, tile);
  }

  addProduct(vector: Float64Array, to: Float64Array): void {
    for (let tile = 0; tile + 1 < this.tileStart.length; tile++)
      this.addFar(tile, vector, to.subarray(tile * TILE_ROWS));
    addProduct(this.near, 1, vector, to, to);
  }

  /** Solves as if this were the only half, for the right side `carried`. That is replaced by this half's own sums. */
  sweep(direction: 1 | -1, diagonal: Float64Array, carried: Float64Array, solution: Float64Array): void {
    const tiles = this.tileStart.length - 1;
    for (let tile = direction > 0 ? 0 : tiles - 1; tile >= 0 && tile < tiles; tile += direction) {
      this.addFar(tile, solution, this.sums.fill(0));
      this.sweepTile(tile * TILE_ROWS, direction, diagonal, carried, solution);
    }
  }

  private sweepTile(
    first: number,
    direction: number,
    diagonal: Float64Array,
    carried: Float64Array,
    solution: Float64Array,
  ): void {
    const { sums } = this;
    const { size, rowStart, column, weight } = this.near;
    const end = Math.min(size, first + TILE_ROWS);
    for (let row = direction > 0 ? first : end - 1; row >= first && row < end; row += direction) {
      let sum = sums[row - first];
      for (let entry = rowStart[row], last = rowStart[row + 1]; entry < last; entry++)
        sum += weight[entry] * solution[column[entry]];
      solution[row] = (carried[row] + sum) / diagonal[row];
      carried[row] = sum;
    }
  }

  private addFar(tile: number, vector: Float64Array, sums: Float64Array): void {
    const { rowInTile, column, weight, tileStart } = this;
    for (let entry = tileStart[tile], end = tileStart[tile + 1]; entry < end; entry++)
      sums[rowInTile[entry]] += weight[entry] * vector[column[entry]];
  }

  private sortTile({ size, rowStart, column, weight }: Rows, tile: number): void {
    const { near, tileStart } = this;
    const first = tile * TILE_ROWS;
    const end = Math.min(size, first + TILE_ROWS);
    const next = new Int32Array((size >> RUN_BITS) + 2);
    next[0] = tileStart[tile];
    for (let entry = rowStart[first]; entry < rowStart[end]; entry++)
      if (column[entry] < first || column[entry] >= end) next[(column[entry] >> RUN_BITS) + 1]++;
    accumulate(next);
    tileStart[tile + 1] = next[next.length - 1];
    for (let row = first, count = near.rowStart[first]; row < end; row++) {
      for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
        const isNear = column[entry] >= first && column[entry] < end;
        const slot = isNear ? count++ : next[column[entry] >> RUN_BITS]++;
        (isNear ? near.column : this.column)[slot] = column[entry];
        (isNear ? near.weight : this.weight)[slot] = weight[entry];
        if (!isNear) this.rowInTile[slot] = row - first;
      }
      near.rowStart[row + 1] = count;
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
