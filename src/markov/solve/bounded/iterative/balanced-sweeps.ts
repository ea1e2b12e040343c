import { Cycle } from "./cycle.js";
import { addMultiple, dot, type Preconditioner } from "./gmres.js";
import type { Level } from "./level.js";

/**
 * Sweeps, and then the multiple of the sizes at which as much leaves as comes in. In a chain that mixes quickly,
 * that total is all that sweeps are slow to find.
 */
export class BalancedSweeps implements Preconditioner {
  private readonly sweeps: Cycle;
  private readonly sizes: Float64Array;
  private readonly exits: Float64Array;

  constructor(level: Level, sizes: Float64Array) {
    this.sweeps = new Cycle(level);
    this.sizes = sizes;
    this.exits = level.diagonal.slice();
    for (const { rowStart, column, weight } of [level.lower, level.upper])
      for (let entry = 0; entry < rowStart[level.size]; entry++) this.exits[column[entry]] -= weight[entry];
    // Below this an exit is only the rounding of that difference.
    for (let row = 0; row < level.size; row++) if (this.exits[row] < 1e-14 * level.diagonal[row]) this.exits[row] = 0;
  }

  apply(residual: Float64Array, step: Float64Array, scratch: Float64Array): void {
    this.sweeps.apply(residual, step, scratch);
    let entering = 0;
    for (let row = 0; row < residual.length; row++) entering += residual[row];
    this.balance(entering, step);
  }

  reduce(error: Float64Array, scratch: Float64Array): void {
    this.sweeps.reduce(error, scratch);
    this.balance(0, error);
  }

  private balance(entering: number, solution: Float64Array): void {
    const multiple = (entering - dot(this.exits, solution)) / dot(this.exits, this.sizes);
    if (Number.isFinite(multiple)) addMultiple(solution, multiple, this.sizes);
  }
}
