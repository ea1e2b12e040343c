import {
  addMultiples,
  addWide,
  gatherWide,
  setWide,
  UNIT_ROUNDOFF,
  type WideVector,
  wideVector,
} from "../../../math/wide.js";
import { positionsIn } from "../../arrays.js";
import type { Monitor } from "../../monitor.js";
import { countFill, type Fill, findFill } from "../fill.js";
import { type Pattern, permute, symmetrize } from "../pattern.js";
import { type Block, type Direction, longestRow, type WeightedPattern } from "./block.js";

/** For each entry of one factor: a wide number and a column in each of the two, and an index while transposing. */
export const WIDE_BYTES_PER_ENTRY = 36;
const ROWS_PER_REPORT = 64;

type Weights = WeightedPattern & Pick<Block, "exit" | "wideExit">;

/** Adds to `target`, at each column of a row, that entry times a number. */
export function spreadRow(
  target: WideVector,
  pattern: Pattern,
  values: WideVector,
  row: number,
  mantissa: number,
  scale: number,
): void {
  addMultiples(target, pattern.column, values, pattern.rowStart[row], pattern.rowStart[row + 1], mantissa, scale);
}

/** Adds to `vector[row]` the product of that row with `vector`. */
function gatherRow(vector: WideVector, { rowStart, column }: Pattern, values: WideVector, row: number): void {
  for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
    const other = column[entry];
    addWide(vector, row, values.mantissa[entry] * vector.mantissa[other], values.scale[entry] + vector.scale[other]);
  }
}

/**
 * The LU factors of a block in wide numbers: about ten times slower than the multifrontal ones, but nothing
 * underflows. As nothing is subtracted either, their error has a bound that no conditioning can spoil.
 */
export class WideFactor {
  private readonly block: Weights;
  private readonly order: Int32Array;
  readonly position: Int32Array;
  readonly fill: Fill;
  /** The weight from a state to an earlier one, over that one's pivot. */
  readonly lower: WideVector;
  /** The weight from a state to a later one. */
  readonly upper: WideVector;
  readonly pivots: WideVector;

  constructor(block: Weights, order: Int32Array) {
    this.block = block;
    this.order = order;
    this.position = positionsIn(order);
    const graph = symmetrize(permute(block, order, this.position));
    this.fill = findFill(graph, countFill(graph, Number.POSITIVE_INFINITY) as Int32Array);
    this.lower = wideVector(this.fill.lower.column.length);
    this.upper = wideVector(this.fill.upper.column.length);
    this.pivots = wideVector(block.size);
  }

  async factor(monitor: Monitor): Promise<void> {
    const { size } = this.block;
    const [work, exits] = [wideVector(size), wideVector(size)];
    for (let row = 0; row < size; row++) {
      if (row % ROWS_PER_REPORT === 0) await monitor.report("factoring with wide exponents", row, size);
      this.eliminate(row, work, exits);
    }
  }

  /** The relative error of any entry of a solve with a non-negative right side. docs/method.md derives it. */
  error(): number {
    const { lower, upper } = this.fill;
    const parallelEdges = longestRow(this.block);
    let roundings = 0;
    for (let row = 0; row < this.block.size; row++) {
      const later = upper.rowStart[row + 1] - upper.rowStart[row];
      const earlier = lower.rowStart[row + 1] - lower.rowStart[row];
      roundings += 2 * (later + 3) * (earlier + later + parallelEdges + 4);
    }
    return roundings * UNIT_ROUNDOFF;
  }

  solve(rightSide: WideVector, solution: WideVector, direction: Direction): void {
    const { fill, lower, upper, pivots } = this;
    const { size } = this.block;
    const vector = gatherWide(rightSide, this.order);
    const { mantissa, scale } = vector;
    const divide = (row: number): void =>
      setWide(vector, row, mantissa[row] / pivots.mantissa[row], scale[row] - pivots.scale[row]);
    if (direction === "forward") {
      for (let row = 0; row < size; row++) {
        divide(row);
        spreadRow(vector, fill.upper, upper, row, mantissa[row], scale[row]);
      }
      for (let row = size - 1; row >= 0; row--) spreadRow(vector, fill.lower, lower, row, mantissa[row], scale[row]);
    } else {
      for (let row = 0; row < size; row++) gatherRow(vector, fill.lower, lower, row);
      for (let row = size - 1; row >= 0; row--) {
        gatherRow(vector, fill.upper, upper, row);
        divide(row);
      }
    }
    reorder(vector, this.position, solution);
  }

  private eliminate(row: number, work: WideVector, exits: WideVector): void {
    const { block, fill, lower, upper, pivots } = this;
    const node = this.order[row];
    const { wideExit, wideWeight } = block;
    setWide(exits, row, (wideExit?.mantissa ?? block.exit)[node], wideExit?.scale[node] ?? 0);
    for (let entry = block.rowStart[node]; entry < block.rowStart[node + 1]; entry++) {
      addWide(
        work,
        this.position[block.column[entry]],
        (wideWeight?.mantissa ?? block.weight)[entry],
        wideWeight?.scale[entry] ?? 0,
      );
    }
    for (let entry = fill.lower.rowStart[row]; entry < fill.lower.rowStart[row + 1]; entry++) {
      const earlier = fill.lower.column[entry];
      setWide(
        lower,
        entry,
        work.mantissa[earlier] / pivots.mantissa[earlier],
        work.scale[earlier] - pivots.scale[earlier],
      );
      work.mantissa[earlier] = 0;
      const [mantissa, scale] = [lower.mantissa[entry], lower.scale[entry]];
      spreadRow(work, fill.upper, upper, earlier, mantissa, scale);
      addWide(exits, row, mantissa * exits.mantissa[earlier], scale + exits.scale[earlier]);
    }
    // What comes back to the state itself is a self-loop, which the pivot leaves out.
    work.mantissa[row] = 0;
    setWide(pivots, row, exits.mantissa[row], exits.scale[row]);
    for (let entry = fill.upper.rowStart[row]; entry < fill.upper.rowStart[row + 1]; entry++) {
      const later = fill.upper.column[entry];
      setWide(upper, entry, work.mantissa[later], work.scale[later]);
      addWide(pivots, row, work.mantissa[later], work.scale[later]);
      work.mantissa[later] = 0;
    }
  }
}

function reorder({ mantissa, scale }: WideVector, order: Int32Array, into: WideVector): void {
  for (let index = 0; index < order.length; index++) {
    into.mantissa[index] = mantissa[order[index]];
    into.scale[index] = scale[order[index]];
  }
}
