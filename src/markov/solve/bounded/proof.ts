import { addWide, rescaled, UNIT_ROUNDOFF, type WideVector, wideVector } from "../../../math/wide.js";
import type { Monitor } from "../../monitor.js";
import type { RoughSolver } from "./block.js";
import { addCorrection, type Equations, measureResidual, type PreciseVector } from "./residual.js";

/** Every entry of every moment is within a factor e^±error of the true solution for the inflow as given. */
export interface BlockSolution {
  readonly moments: WideVector[];
  readonly error: number;
}

/** The shares of a residual at which refining stops. The first moment's is multiplied by the length of the games. */
export interface Goals {
  /** For the first moment, until that length is known. */
  readonly first: number;
  readonly error: number;
}

/** With factors, one round of refinement gains all the digits of a double. */
export const EVERY_DIGIT: Goals = { first: 1e-22, error: 1e-16 };
/** Shares below this turn into logarithms within the margin of 1%. */
const LARGEST_SHARE = 1e-3;
const MARGIN = 1.01;
/** A guess at the length of the games, until the witness has shown it. */
const USUAL_LENGTH = 1000;
/** A solver is asked for this share of the goal, since it weighs the residual a little differently. */
const HEADWAY = 0.25;
/** For dropping the tail, and for the product and the sum that make the next right side. */
export const ROUNDING_PER_MOMENT = 3 * UNIT_ROUNDOFF;

/** Writes the right side of a later moment: what flows in, plus D times the moment before. */
export function writeRightSide(
  before: WideVector,
  { total, totalScale }: Pick<Equations, "total" | "totalScale">,
  inflow: WideVector | undefined,
  into: WideVector,
): void {
  if (inflow) {
    into.mantissa.set(inflow.mantissa);
    into.scale.set(inflow.scale);
  } else into.mantissa.fill(0);
  for (let row = 0; row < total.length; row++)
    addWide(into, row, total[row] * before.mantissa[row], before.scale[row] + (totalScale ? totalScale[row] : 0));
}

function largestRatio(top: WideVector, bottom: WideVector): number {
  let largest = 0;
  for (let row = 0; row < top.mantissa.length; row++) {
    largest = Math.max(largest, rescaled(top.mantissa[row] / bottom.mantissa[row], top.scale[row] - bottom.scale[row]));
  }
  return largest;
}

/** One moment on its way to the solution, by iterative refinement. */
class Refinement {
  readonly solution: PreciseVector;
  /** A proven bound on the residual, as a share of the reference. */
  share = Number.POSITIVE_INFINITY;
  private readonly equations: Equations;
  private readonly solve: RoughSolver;
  private readonly monitor: Monitor;
  private readonly rightSide: WideVector;
  private readonly reference: "visits" | "right-side";
  private readonly residual: WideVector;

  constructor(
    equations: Equations,
    solve: RoughSolver,
    monitor: Monitor,
    rightSide: WideVector,
    reference: "visits" | "right-side",
  ) {
    this.solution = { ...wideVector(equations.size), tail: new Float64Array(equations.size) };
    this.residual = wideVector(equations.size);
    this.equations = equations;
    this.solve = solve;
    this.monitor = monitor;
    this.rightSide = rightSide;
    this.reference = reference;
  }

  async start(goal: number): Promise<void> {
    await this.solve(this.rightSide, this.solution, goal * HEADWAY, this.monitor);
    this.measure();
    await this.refine(goal);
  }

  /** Must follow any change to the right side. */
  measure(): void {
    this.share = measureResidual(this.equations, this.rightSide, this.solution, this.reference, this.residual);
  }

  async refine(goal: number): Promise<void> {
    const { residual } = this;
    for (let before = Number.POSITIVE_INFINITY; this.share > goal && this.share < before / 10; this.measure()) {
      before = this.share;
      await this.solve(residual, residual, (goal * HEADWAY) / before, this.monitor);
      addCorrection(this.solution, residual);
    }
  }
}

/**
 * Solves each moment, and proves the error from the residuals; null if that fails. The second moment is the
 * witness for the first, so it is solved even if nobody wants it. See docs/method.md.
 */
export async function solveAndProve(
  equations: Equations,
  solve: RoughSolver,
  inflow: readonly WideVector[],
  goals: Goals,
  monitor: Monitor,
): Promise<BlockSolution | null> {
  const count = Math.max(2, inflow.length);
  await monitor.report("refining", 0, count);
  const first = new Refinement(equations, solve, monitor, inflow[0], "visits");
  await first.start(goals.first);
  if (first.share > LARGEST_SHARE) return null;
  const rightSide = wideVector(equations.size);
  writeRightSide(first.solution, equations, inflow[1], rightSide);
  const witness = new Refinement(equations, solve, monitor, rightSide, "right-side");
  const witnessGoal = inflow.length > 1 ? goals.error : LARGEST_SHARE;
  await monitor.report("refining", 1, count);
  // Digits beyond those of the first moment would be lost if that has to be refined again.
  await witness.start(Math.min(LARGEST_SHARE, Math.max(witnessGoal, USUAL_LENGTH * first.share)));
  if (witness.share > LARGEST_SHARE) return null;
  const firstGoal = goals.error / largestRatio(witness.solution, first.solution);
  if (first.share > firstGoal) {
    await first.refine(firstGoal);
    writeRightSide(first.solution, equations, inflow[1], rightSide);
    witness.measure();
  }
  await witness.refine(witnessGoal);
  const moments = [first.solution, witness.solution];
  const shares = [first.share * largestRatio(witness.solution, first.solution), witness.share];
  for (let moment = 2; moment < count; moment++) {
    await monitor.report("refining", moment, count);
    writeRightSide(moments[moment - 1], equations, inflow[moment], rightSide);
    const later = new Refinement(equations, solve, monitor, rightSide, "right-side");
    await later.start(goals.error);
    moments.push(later.solution);
    shares.push(later.share);
  }
  if (!shares.every((share) => share <= LARGEST_SHARE)) return null;
  return {
    moments: moments.slice(0, inflow.length).map(({ mantissa, scale }) => ({ mantissa, scale })),
    error: shares.slice(0, inflow.length).reduce((sum, share) => sum + MARGIN * share + ROUNDING_PER_MOMENT, 0),
  };
}
