import { type WideVector, wideVector } from "../../../math/wide.js";
import type { Task } from "../../executor.js";
import { isOutOfMemory } from "../../limits.js";
import type { Monitor } from "../../monitor.js";
import { MAX_WORKSPACE_BYTES, withWorkspace } from "../workspace.js";
import { type Block, type Direction, transposeWeighted, type WeightedPattern } from "./block.js";
import { type FrontPlan, planFronts, planIfQuicker, WORK_PER_EDGE_OF_ITERATING } from "./fronts.js";
import { solveByHubs } from "./hubs.js";
import { iterativeSolver } from "./iterative/solver.js";
import { Multifrontal, multifrontalBytes } from "./multifrontal.js";
import {
  type BlockSolution,
  EVERY_DIGIT,
  type Goals,
  ROUNDING_PER_MOMENT,
  solveAndProve,
  writeRightSide,
} from "./proof.js";
import { type Equations, equationsOf } from "./residual.js";
import { WIDE_BYTES_PER_ENTRY, WideFactor } from "./wide-factor.js";

export type BlockMethod = "multifrontal" | "wide" | "iterative" | "hubs";

export interface BlockProblem {
  readonly block: Block;
  /** Null if iterating is predicted to be quicker than factoring. */
  readonly plan: FrontPlan | null;
  readonly direction: Direction;
  /** For each moment, what flows in from other blocks. The first must not be all zero. */
  readonly inflow: readonly WideVector[];
  /** What factors may take, in bytes and in time. */
  readonly maxMemory: number;
  readonly maxSeconds: number;
  /** By default the quickest that proves a good bound. */
  readonly method?: BlockMethod;
}

/** A larger error than the first is worth another quick method, and one larger than the second a slow one. */
const GOOD_ERROR = 1e-11;
const GOOD_LARGE_ERROR = 2e-10;
/** Iterating pays for each digit, so it stops where three moments stay well within a good error. */
const ITERATION_GOALS: Goals = { first: 1e-12, error: 3e-11 };
/** A cost model with fixed constants, so that choices made from it are the same on every machine. */
const SECONDS_PER_WORK = 0.4e-9;
const WIDE_SLOWDOWN = 20;
const HUBS_SLOWDOWN = 8;

/** Tries methods on one block, the cheapest first, until one proves a good bound. */
class BlockSolver {
  private readonly problem: BlockProblem;
  private readonly monitor: Monitor;
  private readonly incoming: WeightedPattern;
  private readonly equations: Equations;
  private best: BlockSolution | null = null;
  private lacksMemory = false;

  constructor(problem: BlockProblem, monitor: Monitor) {
    const { block, direction } = problem;
    this.problem = problem;
    this.monitor = monitor;
    this.incoming = block.symmetric ? block : transposeWeighted(block);
    this.equations = equationsOf(block, direction === "forward" ? this.incoming : block);
  }

  async solve(): Promise<BlockSolution | null> {
    const { block, plan, method, maxSeconds } = this.problem;
    if (method) return this.solveBy(method, plan);
    await this.attempt("multifrontal", plan);
    if (!plan || this.lacksMemory) await this.attempt("iterative", plan);
    if (this.isWithin(plan ? GOOD_ERROR : GOOD_LARGE_ERROR)) return this.best;
    const affordable = plan ?? planIfQuicker(block, HUBS_SLOWDOWN);
    if (!plan) await this.attempt("multifrontal", affordable);
    const hubsWork = HUBS_SLOWDOWN * WORK_PER_EDGE_OF_ITERATING * block.column.length;
    const isWideQuicker = affordable !== null && WIDE_SLOWDOWN * affordable.work < hubsWork;
    if (isWideQuicker && !this.isWithin(GOOD_ERROR)) await this.attempt("wide", affordable);
    if (!this.isWithin(GOOD_LARGE_ERROR)) await this.attempt("hubs", affordable);
    if (!isWideQuicker && !this.isWithin(GOOD_LARGE_ERROR)) await this.attempt("wide", affordable);
    if (this.best || affordable) return this.best;
    await this.monitor.report("ordering");
    const lastResort = planFronts(block, maxSeconds / SECONDS_PER_WORK);
    await this.attempt("multifrontal", lastResort);
    if (!this.best) await this.attempt("wide", lastResort);
    return this.best;
  }

  private isWithin(error: number): boolean {
    return this.best !== null && this.best.error <= error;
  }

  private async attempt(method: BlockMethod, plan: FrontPlan | null): Promise<void> {
    try {
      const solution = await this.solveBy(method, plan);
      if (solution && !this.isWithin(solution.error)) this.best = solution;
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      this.lacksMemory = true;
    }
  }

  /** Null if the method proves nothing, or is past a limit. */
  private async solveBy(method: BlockMethod, plan: FrontPlan | null): Promise<BlockSolution | null> {
    const { equations, incoming, monitor } = this;
    const { block, direction, inflow, maxMemory, maxSeconds } = this.problem;
    if (method === "iterative" || method === "hubs") {
      const forward = direction === "forward" ? equations : equationsOf(block, incoming);
      return method === "hubs"
        ? solveByHubs(
            { block, equations, forward, dependents: direction === "forward" ? block : incoming },
            inflow,
            monitor,
          )
        : solveAndProve(equations, iterativeSolver(equations, forward), inflow, ITERATION_GOALS, monitor);
    }
    if (!plan) return null;
    if (method === "multifrontal") {
      if (multifrontalBytes(plan, block) <= Math.min(MAX_WORKSPACE_BYTES, maxMemory)) return this.solveByFronts(plan);
      this.lacksMemory = true;
      return null;
    }
    const isSlow = !this.problem.plan && WIDE_SLOWDOWN * plan.work * SECONDS_PER_WORK > maxSeconds;
    return isSlow || WIDE_BYTES_PER_ENTRY * plan.factorEntries > maxMemory ? null : this.solveWidely(plan);
  }

  private solveByFronts(plan: FrontPlan): Promise<BlockSolution | null> {
    const { block, direction, inflow } = this.problem;
    return withWorkspace(
      async (workspace) => {
        const factors = new Multifrontal(plan, block, this.incoming, workspace);
        await factors.factor(this.monitor);
        return solveAndProve(this.equations, factors.solver(direction), inflow, EVERY_DIGIT, this.monitor);
      },
      multifrontalBytes(plan, block),
    );
  }

  private async solveWidely(plan: FrontPlan): Promise<BlockSolution> {
    const { block, direction, inflow } = this.problem;
    const factors = new WideFactor(block, plan.order);
    await factors.factor(this.monitor);
    const solve = (rightSide: WideVector, solution: WideVector): void => factors.solve(rightSide, solution, direction);
    const refined = await solveAndProve(this.equations, solve, inflow, EVERY_DIGIT, this.monitor);
    const error = inflow.length * (factors.error() + ROUNDING_PER_MOMENT);
    if (refined && refined.error <= error) return refined;
    const moments = inflow.map(() => wideVector(block.size));
    for (const [index, moment] of moments.entries()) {
      if (index > 0) writeRightSide(moments[index - 1], block, inflow[index], moment);
      solve(index > 0 ? moment : inflow[0], moment);
    }
    return { moments, error };
  }
}

/** Solves one block within a proven error; null if no way to prove one is within the limits. */
export const SOLVE_BLOCK: Task<BlockProblem, BlockSolution | null> = {
  name: "solve-block",
  sharesArrays: true,
  run: (problem, monitor) => new BlockSolver(problem, monitor).solve(),
};
