import { type Aggregation, aggregate, prolong, restrict } from "./aggregation.js";
import { addMultiple, dot, type Preconditioner } from "./gmres.js";
import {
  addProduct,
  entriesOf,
  type Level,
  relaxBackward,
  relaxForward,
  smooth,
  sweepBackward,
  sweepForward,
} from "./level.js";

/** Merged states are stiffer than the chain that they stand for, so their corrections fall short. Measured on boxes and queues. */
const OVERSHOOT = 1.4;
/** All visits to a level may together cost this share of those to the level above, which bounds the cost of a cycle. */
const COST_DECAY = 0.85;

/** A sweep forward, a correction from the coarser levels if there are any, and a sweep back. */
export class Cycle implements Preconditioner {
  private readonly level: Level;
  private readonly correction?: Correction;

  constructor(level: Level, correction?: Correction) {
    this.level = level;
    this.correction = correction;
  }

  /** Writes a rough solution as `step`. Its product with the matrix is `partial` less the lower entries times it. */
  apply(residual: Float64Array, step: Float64Array, partial: Float64Array): void {
    const { level, correction } = this;
    sweepForward(level, residual, step);
    if (correction) {
      // A sweep leaves just the entries that it ignored.
      addProduct(level.upper, 1, step, null, partial);
      correction.add(partial, step, 1);
    }
    addProduct(level.lower, 1, step, residual, partial);
    sweepBackward(level, partial, step);
  }

  /** Replaces an error by what a cycle leaves of it. That takes fewer passes than a cycle on its residual would. */
  reduce(error: Float64Array, sums: Float64Array): void {
    const { level, correction } = this;
    relaxForward(level, error, correction ? "upper" : "lower", sums);
    if (!correction) {
      sweepBackward(level, sums, error);
      return;
    }
    addProduct(level.upper, -1, error, sums, sums);
    correction.add(sums, error, -1);
    relaxBackward(level, error);
  }
}

/** Solves roughly for what a sweep has left, on the next coarser level. */
class Correction {
  private readonly aggregation: Aggregation;
  private readonly cycle: Cycle;
  private readonly visits: number;
  private readonly vectors: Float64Array[];

  constructor(aggregation: Aggregation, cycle: Cycle, visits: number) {
    this.aggregation = aggregation;
    this.cycle = cycle;
    this.visits = visits;
    this.vectors = Array.from({ length: 4 }, () => new Float64Array(aggregation.level.size));
  }

  add(fineResidual: Float64Array, fineSolution: Float64Array, sign: number): void {
    const [residual, solution, step, image] = this.vectors;
    restrict(this.aggregation, fineResidual, residual);
    solution.fill(0);
    for (let visit = 0; visit < this.visits; visit++) {
      this.cycle.apply(residual, step, image);
      for (let row = 0; row < step.length; row++) solution[row] += sign * OVERSHOOT * step[row];
      if (visit + 1 === this.visits) break;
      addProduct(this.aggregation.level.lower, -1, step, image, image);
      for (let row = 0; row < step.length; row++) residual[row] -= OVERSHOOT * image[row];
    }
    prolong(this.aggregation, solution, fineSolution);
  }
}

/**
 * Builds the coarser levels for the given sizes, which must be positive. On the way back it improves the sizes,
 * by the factors that each coarser level finds for its groups.
 */
export function buildCycle(
  level: Level,
  source: Float64Array,
  sizes: Float64Array,
  budget: number = entriesOf(level),
): Cycle {
  const scratch = new Float64Array(level.size);
  smooth(level, source, sizes, scratch);
  const aggregation = aggregate(level, sizes);
  if (!aggregation) return new Cycle(level);
  const coarse = aggregation.level;
  const [coarseSource, factors] = [new Float64Array(coarse.size), new Float64Array(coarse.size).fill(1)];
  restrict(aggregation, source, coarseSource);
  const visits = 2 * entriesOf(coarse) <= COST_DECAY * budget ? 2 : 1;
  const cycle = buildCycle(coarse, coarseSource, factors, (COST_DECAY * budget) / visits);
  prolong(aggregation, factors, sizes.fill(0));
  smooth(level, source, sizes, scratch);
  return new Cycle(level, new Correction(aggregation, cycle, visits));
}

/**
 * Sweeps, and then the multiple of the sizes at which as much leaves as comes in. In a chain that mixes quickly,
 * that total is all that sweeps are slow to find.
 */
export class BalancedSweeps implements Preconditioner {
  private readonly sweeps: Preconditioner;
  private readonly sizes: Float64Array;
  private readonly exits: Float64Array;

  constructor(level: Level, sizes: Float64Array, sweeps: Preconditioner = new Cycle(level)) {
    this.sweeps = sweeps;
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
