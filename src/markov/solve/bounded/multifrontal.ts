import { fromDoubles, toDoubles } from "../../../math/wide.js";
import { positionsIn } from "../../arrays.js";
import type { Monitor } from "../../monitor.js";
import type { Workspace } from "../workspace.js";
import type { Block, Direction, RoughSolver, WeightedPattern } from "./block.js";
import { type FrontPlan, factorEntries, updateEntries } from "./fronts.js";

/** The addresses of one triangle of the factorization. Symmetric weights need only one. */
interface Triangle {
  readonly starts: number;
  readonly positions: number;
  readonly weights: number;
  readonly front: number;
  readonly stack: number;
  readonly factor: number;
}

const FRONTS_PER_REPORT = 2048;
/** Probabilities fall off far more than they grow, so solves start near the top of the range of doubles. */
const HEADROOM = 3;

function frontBytes({ largestFront }: FrontPlan): number {
  const bands = Math.ceil(largestFront / 4);
  return 64 * bands * (bands + 1);
}

/** The workspace that a factorization needs. */
export function multifrontalBytes(plan: FrontPlan, block: Block): number {
  const triangle = 8 * (plan.factorEntries + plan.stackEntries) + frontBytes(plan) + 12 * block.column.length;
  return (block.symmetric ? 1 : 2) * (triangle + 16 * block.size) + 4 * plan.boundaries.length + 24 * block.size + 1e6;
}

/** The LU factors of a block, in doubles, computed front by front with the vector kernels. */
export class Multifrontal {
  private readonly plan: FrontPlan;
  private readonly workspace: Workspace;
  private readonly position: Int32Array;
  /** The weights out of each pivot, and then, unless they are the same, the weights into it. */
  private readonly triangles: Triangle[];
  private readonly boundaries: number;
  private readonly scratch: number;

  constructor(plan: FrontPlan, block: Block, incoming: WeightedPattern, workspace: Workspace) {
    this.plan = plan;
    this.workspace = workspace;
    this.position = positionsIn(plan.order);
    this.boundaries = workspace.store(plan.boundaries);
    this.scratch = workspace.reserve(32 * plan.largestFront);
    this.triangles = [this.loadTriangle(block, block.exit)];
    if (!block.symmetric) this.triangles.push(this.loadTriangle(incoming));
  }

  async factor(monitor: Monitor): Promise<void> {
    const { plan, workspace, triangles, boundaries, scratch } = this;
    const { frontStart, boundaryStart, childCount } = plan;
    const { kernels } = workspace;
    const rowOf = workspace.reserve(4 * (plan.order.length + 1));
    const inversePivots = workspace.reserve(8 * plan.largestFront);
    const sizeOf = (front: number): number => boundaryStart[front + 1] - boundaryStart[front];
    const waiting: number[] = [];
    let [stackTop, factorEnd] = [0, 0];
    const factorFront = (front: number): void => {
      const first = frontStart[front];
      const pivots = frontStart[front + 1] - first;
      const rows = pivots + sizeOf(front);
      kernels.mapRows(rowOf, first, pivots, boundaries + 4 * boundaryStart[front], sizeOf(front));
      for (const triangle of triangles) {
        kernels.clearFront(triangle.front, rows);
        kernels.addEntries(triangle.front, rowOf, first, pivots, triangle.starts, triangle.positions, triangle.weights);
      }
      for (let left = childCount[front]; left > 0; left--) {
        const child = waiting.pop() as number;
        const boundary = boundaries + 4 * boundaryStart[child];
        stackTop -= 8 * updateEntries(sizeOf(child));
        for (const triangle of triangles) {
          kernels.addUpdate(triangle.front, rowOf, triangle.stack + stackTop, boundary, sizeOf(child), scratch);
        }
      }
      kernels.eliminate(
        triangles[0].front,
        triangles[triangles.length - 1].front,
        rows,
        pivots,
        inversePivots,
        scratch,
      );
      for (const triangle of triangles) {
        kernels.saveFactor(triangle.front, rows, pivots, inversePivots, triangle.factor + factorEnd);
        kernels.saveUpdate(triangle.front, rows, pivots, triangle.stack + stackTop);
      }
      factorEnd += 8 * factorEntries(pivots, rows);
      stackTop += 8 * updateEntries(sizeOf(front));
      waiting.push(front);
    };
    for (let front = 0; front < childCount.length; front++) {
      if (front % FRONTS_PER_REPORT === 0) await monitor.report("factoring", front, childCount.length);
      factorFront(front);
    }
  }

  solver(direction: Direction): RoughSolver {
    const { plan, workspace, position, boundaries, scratch } = this;
    const { kernels } = workspace;
    const [outward, inward = outward] = this.triangles;
    const [first, second] = direction === "forward" ? [outward, inward] : [inward, outward];
    const size = position.length;
    const address = workspace.reserve(8 * (size + 1));
    const layout = [
      plan.childCount.length,
      workspace.store(plan.frontStart),
      workspace.store(plan.boundaryStart),
    ] as const;
    return (rightSide, solution) => {
      const vector = workspace.doubles(address, size + 1);
      const scale = toDoubles(rightSide, vector, position, HEADROOM);
      kernels.substituteForward(address, first.factor, ...layout, boundaries, scratch);
      // Nothing comes back from the exit.
      vector[size] = 0;
      kernels.substituteBackward(address, second.factor + 8 * plan.factorEntries, ...layout, boundaries, scratch);
      fromDoubles(vector, position, scale, HEADROOM, solution);
    };
  }

  /** Lists, for each pivot, its entries with later positions, and makes room for the rest of a triangle. */
  private loadTriangle({ size, rowStart, column, weight }: WeightedPattern, exit?: Float64Array): Triangle {
    const { plan, workspace, position } = this;
    const room = column.length + size;
    const triangle = {
      starts: workspace.reserve(4 * (size + 1)),
      positions: workspace.reserve(4 * room),
      weights: workspace.reserve(8 * room),
      front: workspace.reserve(frontBytes(plan)),
      stack: workspace.reserve(8 * plan.stackEntries),
      factor: workspace.reserve(8 * (plan.factorEntries + 4)),
    };
    const starts = workspace.integers(triangle.starts, size + 1);
    const positions = workspace.integers(triangle.positions, room);
    const weights = workspace.doubles(triangle.weights, room);
    let count = 0;
    for (let pivot = 0; pivot < size; pivot++) {
      const node = plan.order[pivot];
      starts[pivot] = count;
      for (let entry = rowStart[node]; entry < rowStart[node + 1]; entry++) {
        if (position[column[entry]] < pivot) continue;
        positions[count] = position[column[entry]];
        weights[count++] = weight[entry];
      }
      if (exit && exit[node] > 0) {
        positions[count] = size;
        weights[count++] = exit[node];
      }
    }
    starts[size] = count;
    return triangle;
  }
}
