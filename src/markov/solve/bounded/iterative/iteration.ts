import type { Monitor } from "../../../monitor.js";
import { BalancedSweeps, buildCycle } from "./cycle.js";
import { Gmres, type Preconditioner } from "./gmres.js";
import { type Level, smooth, writeResidual } from "./level.js";
import { correctSizes, evenSizes, LONGEST_GAME, largestRatio, spreadOf } from "./sizes.js";
import { isScattered, Tiles } from "./tiles.js";

const STEPS_PER_ROUND = 8;
/** A round that leaves more of the error than this calls for new coarse levels. */
const SLOW_ROUND = 0.1;
/** They would be no different unless the sizes' proportions have changed by this factor. */
const CHANGED_SPREAD = 2;
/** After this much change they are built anew in any case. */
const STALE_SPREAD = 300;
/** Levels are kept once building them changes the sizes by less than this. */
const SETTLED_SPREAD = 100;
const MAX_BUILDS = 8;
const MAX_ROUNDS = 100;
/** Rounds in a row that may fail to halve the residual. */
const PATIENCE = 8;
/** As a share of a state's outflow, doubles can't make a residual much smaller. Refinement goes on from there. */
const SMALLEST_SHARE = 1e-13;
/** From a larger share than this it is not worth trying. */
const NEAR_SHARE = 1e-6;

/** Tells when rounds have stopped helping. */
class Patience {
  rounds = 0;
  private best = Number.POSITIVE_INFINITY;
  private bestRound = 0;

  /** For when there is progress that the residual does not show. */
  renew(): void {
    this.best = Number.POSITIVE_INFINITY;
  }

  lasts(share: number): boolean {
    if (share < this.best / 2) [this.best, this.bestRound] = [share, this.rounds];
    return Number.isFinite(share) && this.rounds - this.bestRound < PATIENCE && this.rounds++ < MAX_ROUNDS;
  }
}

/** Solves forward equations: GMRES over Gauss-Seidel sweeps, and over coarser chains too once sweeps alone prove slow. */
export class Iteration {
  /** Of the solution for `source`. */
  readonly sizes: Float64Array;
  private readonly level: Level;
  private readonly source: Float64Array;
  private readonly gmres: Gmres;
  private readonly residual: Float64Array;
  private readonly correction: Float64Array;
  private readonly tiles?: Tiles;
  private cycle: Preconditioner;
  /** The sizes for which the coarse levels were built. */
  private builtFor?: Float64Array;

  /** `source` has no negative entry, and reaches every state. */
  constructor(level: Level, source: Float64Array) {
    this.level = level;
    this.source = source;
    this.gmres = new Gmres(level.size, STEPS_PER_ROUND);
    this.residual = new Float64Array(level.size);
    this.correction = new Float64Array(level.size);
    this.sizes = evenSizes(level, source);
    this.tiles = isScattered(level) ? new Tiles(level) : undefined;
    this.cycle = new BalancedSweeps(level, this.sizes, this.tiles);
  }

  /** Solves for the source itself, until the residual's share is within `goal`. False if it gets nowhere near. */
  async findSizes(monitor: Monitor, goal: number = SMALLEST_SHARE): Promise<boolean> {
    const { source, sizes, residual, correction } = this;
    for (const patience = new Patience(); this.meanLength() <= LONGEST_GAME; ) {
      const share = this.measure(source, sizes);
      if (share <= goal || !patience.lasts(share)) return share <= NEAR_SHARE;
      await monitor.report("iterating", patience.rounds);
      const wanted = goal / share / 4;
      const left = this.gmres.run(this.cycle, sizes, residual, wanted, correction);
      const isSlow = !(left <= Math.max(SLOW_ROUND, wanted));
      if (correctSizes(sizes, correction, left)) {
        if (!this.sweepUntilPositive()) return false;
        patience.renew();
      }
      const spread = this.builtFor && spreadOf(sizes, this.builtFor);
      if (spread ? spread > (isSlow ? CHANGED_SPREAD : STALE_SPREAD) : isSlow) this.coarsen();
    }
    return false;
  }

  /** Of the games that start from the source, in steps that leave a state. */
  meanLength(): number {
    const { level, source, sizes } = this;
    let [entering, passing] = [0, 0];
    for (let row = 0; row < level.size; row++) {
      entering += source[row];
      passing += level.diagonal[row] * sizes[row];
    }
    return passing / entering;
  }

  async solve(rightSide: Float64Array, reduction: number, monitor: Monitor): Promise<Float64Array> {
    const { level, sizes, residual, correction } = this;
    const solution = new Float64Array(level.size);
    residual.set(rightSide);
    let share = this.residualShare();
    const asked = share * reduction;
    for (let goal = asked, patience = new Patience(); share > goal && patience.lasts(share); ) {
      await monitor.report("iterating", patience.rounds);
      const wanted = goal / share / 2;
      const left = this.gmres.run(this.cycle, sizes, residual, wanted, correction);
      for (let row = 0; row < level.size; row++) solution[row] += correction[row];
      if (!this.builtFor && left > Math.max(SLOW_ROUND, wanted)) this.coarsen();
      share = this.measure(rightSide, solution);
      goal = Math.max(asked, SMALLEST_SHARE * largestRatio(solution, sizes));
    }
    return solution;
  }

  /** Writes the residual, and returns its largest share of a state's outflow at the sizes. */
  private measure(rightSide: Float64Array, solution: Float64Array): number {
    const { level, residual } = this;
    if (this.tiles) this.tiles.writeResidual(rightSide, solution, residual);
    else writeResidual(level, rightSide, solution, residual);
    return this.residualShare();
  }

  private residualShare(): number {
    const { level, sizes, residual } = this;
    let largest = 0;
    for (let row = 0; row < level.size; row++)
      largest = Math.max(largest, Math.abs(residual[row]) / (level.diagonal[row] * sizes[row]));
    return largest;
  }

  /** False if some sizes are too small for a double. */
  private sweepUntilPositive(): boolean {
    const { level, source, sizes, correction } = this;
    for (let zeros = level.size + 1, before = Number.POSITIVE_INFINITY; zeros > 0; ) {
      if (zeros >= before) return false;
      smooth(level, source, sizes, correction);
      [before, zeros] = [zeros, 0];
      for (let row = 0; row < level.size; row++) if (sizes[row] === 0) zeros++;
    }
    return true;
  }

  /** Building the levels changes the sizes that they were built for, so it is repeated until those settle. */
  private coarsen(): void {
    const { level, source, sizes } = this;
    for (let builds = 0; builds < MAX_BUILDS && this.meanLength() <= LONGEST_GAME; builds++) {
      this.builtFor = sizes.slice();
      this.cycle = buildCycle(level, source, sizes);
      if (!(spreadOf(sizes, this.builtFor) > SETTLED_SPREAD)) return;
    }
  }
}
