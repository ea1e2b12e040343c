import type { Pattern } from "../../pattern.js";
import type { Equations } from "../residual.js";

export interface Rows extends Pattern {
  readonly weight: Float64Array;
}

/** Equations in plain doubles, with each row's entries before and after the diagonal apart, as sweeps read them. */
export interface Level {
  readonly size: number;
  readonly diagonal: Float64Array;
  readonly lower: Rows;
  readonly upper: Rows;
}

/** Pages that are never written cost no memory, so `room` may be generous. */
export function emptyRows(size: number, room: number): Rows {
  return { size, rowStart: new Int32Array(size + 1), column: new Int32Array(room), weight: new Float64Array(room) };
}

export function levelOf({ size, rowStart, column, weight, diagonal }: Equations): Level {
  const [lower, upper] = [emptyRows(size, column.length), emptyRows(size, column.length)];
  let [before, after] = [0, 0];
  for (let row = 0; row < size; row++) {
    for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
      const half = column[entry] < row ? lower : upper;
      const slot = column[entry] < row ? before++ : after++;
      half.column[slot] = column[entry];
      half.weight[slot] = weight[entry];
    }
    lower.rowStart[row + 1] = before;
    upper.rowStart[row + 1] = after;
  }
  return { size, diagonal, lower, upper };
}

/** What one sweep reads. */
export function entriesOf({ size, lower, upper }: Level): number {
  return size + lower.rowStart[size] + upper.rowStart[size];
}

/** Writes `base` plus `sign` times the rows' product with a vector. `into` may be `base`. */
export function addProduct(
  { size, rowStart, column, weight }: Rows,
  sign: number,
  vector: Float64Array,
  base: Float64Array | null,
  into: Float64Array,
): void {
  for (let row = 0, entry = 0; row < size; row++) {
    let sum = 0;
    for (const end = rowStart[row + 1]; entry < end; entry++) sum += weight[entry] * vector[column[entry]];
    into[row] = base ? base[row] + sign * sum : sign * sum;
  }
}

/** Solves the equations as if they had no entries after the diagonal. */
export function sweepForward({ size, diagonal, lower }: Level, rightSide: Float64Array, into: Float64Array): void {
  const { rowStart, column, weight } = lower;
  for (let row = 0, entry = 0; row < size; row++) {
    let sum = rightSide[row];
    for (const end = rowStart[row + 1]; entry < end; entry++) sum += weight[entry] * into[column[entry]];
    into[row] = sum * (1 / diagonal[row]);
  }
}

/** The same, as if they had none before it. */
export function sweepBackward({ size, diagonal, upper }: Level, rightSide: Float64Array, into: Float64Array): void {
  const { rowStart, column, weight } = upper;
  for (let row = size - 1, entry = rowStart[size] - 1; row >= 0; row--) {
    let sum = rightSide[row];
    for (const start = rowStart[row]; entry >= start; entry--) sum += weight[entry] * into[column[entry]];
    into[row] = sum * (1 / diagonal[row]);
  }
}

/** A Gauss-Seidel sweep with a right side of 0. Keeps each row's sum over one of its halves. */
export function relaxForward(level: Level, vector: Float64Array, kept: "lower" | "upper", sums: Float64Array): void {
  const { size, diagonal } = level;
  const { rowStart: lowerStart, column: lowerColumn, weight: lowerWeight } = level.lower;
  const { rowStart: upperStart, column: upperColumn, weight: upperWeight } = level.upper;
  const keepsLower = kept === "lower";
  for (let row = 0, before = 0, after = 0; row < size; row++) {
    let lowerSum = 0;
    let upperSum = 0;
    for (const end = upperStart[row + 1]; after < end; after++)
      upperSum += upperWeight[after] * vector[upperColumn[after]];
    for (const end = lowerStart[row + 1]; before < end; before++)
      lowerSum += lowerWeight[before] * vector[lowerColumn[before]];
    sums[row] = keepsLower ? lowerSum : upperSum;
    vector[row] = (lowerSum + upperSum) * (1 / diagonal[row]);
  }
}

/** The same from the last row to the first, keeping nothing. */
export function relaxBackward(level: Level, vector: Float64Array): void {
  const { size, diagonal } = level;
  const { rowStart: lowerStart, column: lowerColumn, weight: lowerWeight } = level.lower;
  const { rowStart: upperStart, column: upperColumn, weight: upperWeight } = level.upper;
  for (let row = size - 1, before = lowerStart[size] - 1, after = upperStart[size] - 1; row >= 0; row--) {
    let sum = 0;
    for (const start = lowerStart[row]; before >= start; before--)
      sum += lowerWeight[before] * vector[lowerColumn[before]];
    for (const start = upperStart[row]; after >= start; after--) sum += upperWeight[after] * vector[upperColumn[after]];
    vector[row] = sum * (1 / diagonal[row]);
  }
}

/** A Gauss-Seidel sweep each way. Nothing is subtracted, so what is positive stays so. */
export function smooth(level: Level, rightSide: Float64Array, solution: Float64Array, scratch: Float64Array): void {
  addProduct(level.upper, 1, solution, rightSide, scratch);
  sweepForward(level, scratch, solution);
  addProduct(level.lower, 1, solution, rightSide, scratch);
  sweepBackward(level, scratch, solution);
}

/** A right side of null is 0. */
export function writeResidual(
  level: Level,
  rightSide: Float64Array | null,
  solution: Float64Array,
  into: Float64Array,
): void {
  const { size, diagonal } = level;
  const { rowStart: lowerStart, column: lowerColumn, weight: lowerWeight } = level.lower;
  const { rowStart: upperStart, column: upperColumn, weight: upperWeight } = level.upper;
  for (let row = 0, before = 0, after = 0; row < size; row++) {
    let sum = (rightSide ? rightSide[row] : 0) - diagonal[row] * solution[row];
    for (const end = lowerStart[row + 1]; before < end; before++)
      sum += lowerWeight[before] * solution[lowerColumn[before]];
    for (const end = upperStart[row + 1]; after < end; after++)
      sum += upperWeight[after] * solution[upperColumn[after]];
    into[row] = sum;
  }
}
