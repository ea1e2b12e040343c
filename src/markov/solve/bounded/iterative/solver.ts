import { fromDoubles, toDoubles } from "../../../../math/wide.js";
import { identity } from "../../../arrays.js";
import type { Monitor } from "../../../monitor.js";
import type { RoughSolver } from "../block.js";
import type { Equations } from "../residual.js";
import { Iteration } from "./iteration.js";
import { type Level, levelOf } from "./level.js";

/** Probabilities fall off far more than they grow, so solves start high in the range of doubles. */
const HEADROOM = 3;
/** Enough to tell the busiest state, and to weigh equations by. */
const ROUGH_SHARE = 1e-11;

/** Roughly solves forward equations for one game from each state. The sizes may be far off if those are very long. */
export async function fromEveryState(forward: Equations, monitor: Monitor): Promise<Iteration> {
  const iteration = new Iteration(levelOf(forward), new Float64Array(forward.size).fill(1));
  await iteration.findSizes(monitor, ROUGH_SHARE);
  return iteration;
}

function scaleRows({ size, diagonal, lower, upper }: Level, factors: Float64Array): Level {
  for (const { rowStart, weight } of [lower, upper]) {
    for (let row = 0; row < size; row++)
      for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) weight[entry] *= factors[row];
  }
  return { size, diagonal: diagonal.map((outflow, row) => outflow * factors[row]), lower, upper };
}

/**
 * The first right side must have no negative entry, and reach every state. Backward equations come with the `forward`
 * ones: multiplied by a solution of those, they are the forward equations of the chain run in reverse.
 */
export function iterativeSolver(equations: Equations, forward: Equations = equations): RoughSolver {
  const position = identity(equations.size);
  let rowFactors: Float64Array | undefined;
  let iteration: Iteration | undefined;
  return async (rightSide, solution, reduction, monitor) => {
    if (forward !== equations) rowFactors ??= (await fromEveryState(forward, monitor)).sizes;
    const doubles = new Float64Array(equations.size);
    const scale = toDoubles(rightSide, doubles, position, HEADROOM);
    for (let row = 0; rowFactors && row < doubles.length; row++) doubles[row] *= rowFactors[row];
    if (iteration) {
      fromDoubles(await iteration.solve(doubles, reduction, monitor), position, scale, HEADROOM, solution);
      return;
    }
    iteration = new Iteration(rowFactors ? scaleRows(levelOf(equations), rowFactors) : levelOf(equations), doubles);
    // Otherwise the solution stays 0, which fails the proof at once.
    if (await iteration.findSizes(monitor)) fromDoubles(iteration.sizes, position, scale, HEADROOM, solution);
  };
}
