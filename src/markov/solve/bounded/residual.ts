import { gathered, gatherWide, rescaled, setWide, UNIT_ROUNDOFF, type WideVector } from "../../../math/wide.js";
import { doubles, positionsIn } from "../../arrays.js";
import { type Block, longestRow, type WeightedPattern } from "./block.js";

/** One equation for each state: the diagonal times its unknown, less the weighted unknowns of its row. */
export interface Equations extends WeightedPattern {
  /** The sum of a state's outflows is `diagonal + diagonalTail`, in twice the precision of a double. */
  readonly diagonal: Float64Array;
  readonly diagonalTail: Float64Array;
  readonly total: Float64Array;
  readonly totalScale?: Int32Array;
  /** The rounding in a residual is at most this share of the sum of its terms' sizes. */
  readonly rounding: number;
}

/** Each entry is `mantissa + tail` at its scale, with the tail below the mantissa's last bit. */
export interface PreciseVector extends WideVector {
  readonly tail: Float64Array;
}

/** Keeps a share from underflowing, as it is multiplied later. */
const SMALLEST_SHARE = 2 ** -900;
const SPLITTER = 2 ** 27 + 1;

/** Knuth's exact a + b − sum, where `sum` is the rounded a + b. */
function sumError(a: number, b: number, sum: number): number {
  const virtual = sum - a;
  return a - (sum - virtual) + (b - virtual);
}

/** Dekker's exact a × b − product, where `product` is the rounded a × b. */
function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** `rows` is the block itself for a backward solve, and its transpose for a forward one. */
export function equationsOf(block: Block, { size, rowStart, column, weight, wideWeight }: WeightedPattern): Equations {
  const diagonal = block.exit.slice();
  const diagonalTail = doubles(size);
  for (let row = 0; row < size; row++) {
    for (let entry = block.rowStart[row]; entry < block.rowStart[row + 1]; entry++) {
      const sum = diagonal[row] + block.weight[entry];
      diagonalTail[row] += sumError(diagonal[row], block.weight[entry], sum);
      diagonal[row] = sum;
    }
  }
  const terms = longestRow(block) + longestRow({ rowStart }) + 4;
  const rounding = (2 * terms * UNIT_ROUNDOFF) ** 2;
  const { total, totalScale } = block;
  return { size, rowStart, column, weight, wideWeight, diagonal, diagonalTail, total, totalScale, rounding };
}

/**
 * Writes the residual of a solution, summed with compensation. Returns a proven bound on its largest share,
 * in any row, of `reference`; Infinity unless the solution is positive and everything is finite.
 */
export function measureResidual(
  equations: Equations,
  rightSide: WideVector,
  solution: PreciseVector,
  reference: "visits" | "right-side",
  residual: WideVector,
): number {
  const { size, rowStart, column, diagonal, diagonalTail, total, totalScale, rounding } = equations;
  const weight = equations.wideWeight?.mantissa ?? equations.weight;
  const weightScale = equations.wideWeight?.scale;
  const { mantissa, tail, scale } = solution;
  const ofVisits = reference === "visits";
  let worst = 0;
  for (let row = 0; row < size; row++) {
    const own = mantissa[row];
    const ownScale = scale[row];
    const given = rescaled(rightSide.mantissa[row], rightSide.scale[row] - ownScale);
    const leaving = diagonal[row] * own;
    let sum = given - leaving;
    let errors = sumError(given, -leaving, sum) - productError(diagonal[row], own, leaving);
    errors -= diagonal[row] * tail[row] + diagonalTail[row] * own;
    let sizes = given + leaving;
    for (let entry = rowStart[row], end = rowStart[row + 1]; entry < end; entry++) {
      const other = column[entry];
      const steps = scale[other] - ownScale + (weightScale ? weightScale[entry] : 0);
      const factor = weight[entry];
      const value = steps === 0 ? mantissa[other] : rescaled(mantissa[other], steps);
      const term = factor * value;
      const next = sum + term;
      // Most weights are 1, whose products need no splitting.
      const lost = factor === 1 ? 0 : productError(factor, value, term);
      errors += sumError(sum, term, next) + lost + factor * (steps === 0 ? tail[other] : rescaled(tail[other], steps));
      sizes += term;
      sum = next;
    }
    setWide(residual, row, sum + errors, ownScale);
    let share = (Math.abs(sum + errors) + rounding * sizes) / (ofVisits ? total[row] * own : given);
    if (ofVisits && totalScale) share = Math.max(rescaled(share, -totalScale[row]), SMALLEST_SHARE);
    // A mantissa this far from 1 means that the solution was nonsense, and would void the bound on underflow.
    if (!(own > 2 ** -200 && share >= 0)) return Number.POSITIVE_INFINITY;
    if (share > worst) worst = share;
  }
  return worst;
}

/** The equations of some states alone, as if the unknowns of the others were 0. */
export function restrictedTo(equations: Equations, states: Int32Array): Equations {
  const { rowStart, column, weight, wideWeight, totalScale, rounding } = equations;
  const position = positionsIn(states, equations.size);
  const keptStart = new Int32Array(states.length + 1);
  const entries = new Int32Array(column.length);
  let count = 0;
  for (let row = 0; row < states.length; row++) {
    for (let entry = rowStart[states[row]]; entry < rowStart[states[row] + 1]; entry++)
      if (position[column[entry]] >= 0) entries[count++] = entry;
    keptStart[row + 1] = count;
  }
  const kept = entries.subarray(0, count);
  return {
    size: states.length,
    rowStart: keptStart,
    column: kept.map((entry) => position[column[entry]]),
    weight: gathered(Float64Array, weight, kept),
    wideWeight: wideWeight && gatherWide(wideWeight, kept),
    diagonal: gathered(Float64Array, equations.diagonal, states),
    diagonalTail: gathered(Float64Array, equations.diagonalTail, states),
    total: gathered(Float64Array, equations.total, states),
    totalScale: totalScale && states.map((state) => totalScale[state]),
    rounding,
  };
}

export function addCorrection({ mantissa, tail, scale }: PreciseVector, correction: WideVector): void {
  for (let row = 0; row < mantissa.length; row++) {
    const change = tail[row] + rescaled(correction.mantissa[row], correction.scale[row] - scale[row]);
    const sum = mantissa[row] + change;
    tail[row] = sumError(mantissa[row], change, sum);
    mantissa[row] = sum;
  }
}
