import { addWide, setNearest, setWide, UNIT_ROUNDOFF, type WideVector, wideVector } from "../../../math/wide.js";
import { LimitError } from "../../../text/errors.js";
import { grouped, roughBytes, roughDuration } from "../../../text/numbers.js";
import { outflow, rowTotal } from "../../chain.js";
import { type Executor, inBackground, serialExecutor } from "../../executor.js";
import { DEFAULT_MAX_SECONDS } from "../../limits.js";
import type { Monitor } from "../../monitor.js";
import type { Combination } from "../../rewards.js";
import { type WideWeights, wideWeights } from "../../rounded-weights.js";
import { edgesBetweenBlocks, type TracedPattern, transposeTraced } from "../pattern.js";
import type { System } from "../system.js";
import { type Block, type Direction, extractBlock, extractWideBlock, longestRow } from "./block.js";
import { type FrontPlan, PLAN_FRONTS } from "./fronts.js";
import { multifrontalBytes } from "./multifrontal.js";
import { ROUNDING_PER_MOMENT } from "./proof.js";
import { type BlockMethod, SOLVE_BLOCK } from "./solve-block.js";

export interface SweepOptions {
  /** @internal Where large components are solved. By default, on this thread. */
  executor?: Executor;
  maxMemory?: number;
  /** Limits the factoring of a component on which nothing quicker has worked. */
  maxSeconds?: number;
  /** @internal Solves every component in this way alone, so that tests can compare the ways. */
  blockMethod?: BlockMethod;
  /** @internal Gives up, with no bounds, once factoring the components takes more multiplications than this. */
  maxWork?: number;
}

/** By position in the system: every moment's entry is within a factor e^±error of the truth. */
export interface BoundedVectors {
  readonly moments: readonly WideVector[];
  readonly error: Float64Array;
}

/** A right side: some states with their coefficients, or an entry for every state of the chain. None is negative. */
export type Source = Combination | WideVector;

interface PlannedBlock {
  readonly block: Block;
  readonly plan: FrontPlan | null;
  /** Whether its quickest method needs more than one thread's share of the memory. */
  readonly isAlone: boolean;
}

/** A smaller block is solved sooner than a thread starts. */
const THREAD_SIZE = 30_000;
/** Setting up a block of any size takes about as long as this many multiplications. */
const WORK_PER_BLOCK = 100_000;
const SINGLES_PER_REPORT = 16_384;
/** Measured: the chain and its analysis, and one thread's vectors and copies of its block. */
const BYTES_PER_STATE = 170;
const BYTES_PER_BLOCK_STATE = 400;
const BYTES_PER_ITERATED_EDGE = 50;

interface Span {
  readonly begin: number;
  readonly end: number;
}

function largeBlocks(blockStart: Int32Array): Span[] {
  const large: Span[] = [];
  for (let block = 1; block < blockStart.length; block++)
    if (blockStart[block] - blockStart[block - 1] >= THREAD_SIZE)
      large.push({ begin: blockStart[block - 1], end: blockStart[block] });
  return large;
}

/** Goes through the blocks in order, giving each what flows in from those before it. */
class Sweep implements BoundedVectors {
  readonly moments: WideVector[];
  readonly error: Float64Array;
  private readonly system: System;
  private readonly direction: Direction;
  private readonly monitor: Monitor;
  private readonly here: Executor;
  private readonly threads: Executor;
  /** How many large blocks can be under way at once. */
  private readonly concurrency: number;
  private readonly maxMemory: number;
  private readonly maxSeconds: number;
  private readonly blockMethod?: BlockMethod;
  private workLeft: number;
  /** For each position, the edges to the positions in other blocks that it depends on. */
  private readonly dependencies: TracedPattern;
  /** The relative error in a weight, or in a row's sum of them, as a double. */
  private readonly weightError: number;
  private readonly wideWeights?: WideWeights;
  /** The weight that leaves a single state, and its whole weight. */
  private readonly sums = wideVector(2);
  private readonly largeToCome: Span[];
  private readonly plans = new Map<number, Promise<PlannedBlock>>();
  private readonly running = new Set<Span & { done: Promise<void> }>();

  constructor(system: System, direction: Direction, moments: number, options: SweepOptions, monitor: Monitor) {
    const { chain, states, blockStart } = system;
    this.error = new Float64Array(states.length);
    this.system = system;
    this.direction = direction;
    this.monitor = monitor;
    this.blockMethod = options.blockMethod;
    this.workLeft = options.maxWork ?? Number.POSITIVE_INFINITY;
    this.here = serialExecutor(monitor);
    this.maxSeconds = options.maxSeconds ?? DEFAULT_MAX_SECONDS;
    this.threads = options.executor ?? this.here;
    this.largeToCome = direction === "forward" ? largeBlocks(blockStart) : largeBlocks(blockStart).reverse();
    this.concurrency = Math.max(1, Math.min(this.threads.threads, this.largeToCome.length));
    const vectors = Array.from({ length: moments }, () => wideVector(states.length));
    this.moments = (this.concurrency > 1 && this.threads.share?.(vectors)) || vectors;
    this.maxMemory = (options.maxMemory ?? Number.POSITIVE_INFINITY) - BYTES_PER_STATE * chain.states;
    const between = edgesBetweenBlocks(system);
    this.dependencies = direction === "forward" ? transposeTraced(between) : between;
    this.wideWeights = wideWeights(chain);
    this.weightError = chain.bigWeight ? (longestRow(chain) + 1) * UNIT_ROUNDOFF : 0;
  }

  /** With rows scaled by R, the backward right side becomes R times itself, and the forward solution must be. */
  async solve(source: Source): Promise<void> {
    const { moments, system } = this;
    if ("states" in source) {
      for (const [index, state] of source.states.entries())
        setNearest(moments[0], system.position[state], source.coefficients[index]);
    } else {
      for (const [row, state] of system.states.entries())
        setWide(moments[0], row, source.mantissa[state], source.scale[state]);
    }
    if (this.direction === "backward") this.scaleRows(moments[0]);
    await this.run();
    if (this.direction === "forward") for (const moment of moments) this.scaleRows(moment);
  }

  private scaleRows({ scale }: WideVector): void {
    const rowScale = this.wideWeights?.rowScale;
    if (rowScale) for (const [row, state] of this.system.states.entries()) scale[row] -= rowScale[state];
  }

  private async run(): Promise<void> {
    const { blockStart, states } = this.system;
    const blocks = blockStart.length - 1;
    const blockAt = (turn: number): number => (this.direction === "forward" ? turn : blocks - 1 - turn);
    for (let turn = 0, finished = 0; turn < blocks; turn++) {
      const [begin, end] = [blockStart[blockAt(turn)], blockStart[blockAt(turn) + 1]];
      if (end - begin > 1 || turn % SINGLES_PER_REPORT === 0)
        await this.monitor.report("solving", finished, states.length);
      for (const job of this.running) {
        if (this.running.size < this.concurrency && !this.dependsOn(begin, end, job)) continue;
        await job.done;
        this.running.delete(job);
      }
      this.gatherInflow(begin, end);
      if (end - begin === 1) this.solveSingle(begin);
      else if (end - begin >= THREAD_SIZE) await this.beginLargeBlock(begin, end);
      else await this.solveBlock(begin, end, await this.planFronts(begin, end, this.here), this.here);
      finished += end - begin;
    }
    if (this.running.size > 0) await this.monitor.report("solving");
    for (const job of this.running) await job.done;
  }

  /** The last is solved on this thread, which would only wait. The others go to threads, if there are any. */
  private async beginLargeBlock(begin: number, end: number): Promise<void> {
    const { largeToCome, plans } = this;
    await this.monitor.report("ordering");
    const planned = await (plans.get(begin) ?? this.planFronts(begin, end, this.here));
    plans.delete(begin);
    largeToCome.shift();
    if (planned.isAlone) for (const job of this.running) await job.done;
    if (planned.isAlone || this.concurrency === 1 || largeToCome.length === 0)
      return this.solveBlock(begin, end, planned, this.here);
    this.running.add({ begin, end, done: inBackground(this.solveBlock(begin, end, planned, this.threads)) });
    // An ordering needs no numbers, so other threads can work on later blocks meanwhile.
    for (const later of largeToCome.filter((span) => !plans.has(span.begin)))
      plans.set(later.begin, inBackground(this.planFronts(later.begin, later.end, this.threads)));
    await this.monitor.report("solving");
  }

  private async planFronts(begin: number, end: number, executor: Executor): Promise<PlannedBlock> {
    const { system, wideWeights: weights } = this;
    const own = weights ? extractWideBlock(system, weights, begin, end) : extractBlock(system, begin, end);
    const block = executor.share?.(own) ?? own;
    const { size, rowStart, column, symmetric } = block;
    const plan = await executor.run(PLAN_FRONTS, { size, rowStart, column, symmetric });
    this.workLeft -= WORK_PER_BLOCK + (plan?.work ?? Number.MAX_VALUE);
    if (this.workLeft < 0) throw noBounds("factoring would take too long");
    const [vectors, iterating] = [BYTES_PER_BLOCK_STATE * size, BYTES_PER_ITERATED_EDGE * column.length];
    const isAlone = this.concurrency * (vectors + (plan ? multifrontalBytes(plan, block) : iterating)) > this.maxMemory;
    // What the thriftiest method needs.
    const bytes = vectors + Math.min(8 * (plan?.factorEntries ?? Number.POSITIVE_INFINITY), iterating);
    if (bytes <= this.maxMemory) return { block, plan, isAlone };
    throw new LimitError("out-of-memory", {
      reason: `Solving a component of ${grouped(size)} states is predicted to need ${roughBytes(bytes - this.maxMemory)} more memory than there is.`,
      fixes: ["use a smaller game or a larger machine"],
    });
  }

  private dependsOn(begin: number, end: number, other: Span): boolean {
    const { rowStart, column } = this.dependencies;
    for (let entry = rowStart[begin]; entry < rowStart[end]; entry++)
      if (column[entry] >= other.begin && column[entry] < other.end) return true;
    return false;
  }

  private gatherInflow(begin: number, end: number): void {
    const { rowStart, column, origin } = this.dependencies;
    const weight = this.wideWeights?.mantissa ?? this.system.chain.weight;
    const weightScale = this.wideWeights?.scale;
    let worst = 0;
    for (let row = begin; row < end; row++) {
      let error = this.error[row];
      for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
        const source = column[entry];
        error = Math.max(error, this.error[source]);
        for (const moment of this.moments)
          addWide(
            moment,
            row,
            weight[origin[entry]] * moment.mantissa[source],
            moment.scale[source] + (weightScale ? weightScale[origin[entry]] : 0),
          );
      }
      worst = Math.max(worst, error + (rowStart[row + 1] - rowStart[row] + 1) * UNIT_ROUNDOFF);
    }
    // By the matrix-forest theorem, rounding the weights of n rows moves a solve by at most 2n roundings.
    const fromWeights = this.moments.length * (2 * (end - begin) + 2) * this.weightError;
    for (let row = begin; row < end; row++) this.error[row] = worst + fromWeights;
  }

  private solveSingle(row: number): void {
    const { chain, states } = this.system;
    const { mantissa: sum, scale: sumScale } = this.sums;
    const rowScale = this.wideWeights?.rowScale[states[row]] ?? 0;
    setNearest(this.sums, 0, outflow(chain, states[row]));
    setNearest(this.sums, 1, rowTotal(chain, states[row]));
    let before: WideVector | undefined;
    for (const moment of this.moments) {
      if (before) addWide(moment, row, sum[1] * before.mantissa[row], before.scale[row] + sumScale[1] - rowScale);
      setWide(moment, row, moment.mantissa[row] / sum[0], moment.scale[row] - sumScale[0] + rowScale);
      this.error[row] += ROUNDING_PER_MOMENT;
      before = moment;
    }
  }

  private async solveBlock(begin: number, end: number, planned: PlannedBlock, executor: Executor): Promise<void> {
    const inflow = this.moments.map(({ mantissa, scale }) => ({
      mantissa: mantissa.subarray(begin, end),
      scale: scale.subarray(begin, end),
    }));
    if (!inflow[0].mantissa.some(Boolean)) return;
    const solution = await executor.run(SOLVE_BLOCK, {
      block: planned.block,
      plan: planned.plan,
      direction: this.direction,
      inflow,
      maxMemory: this.maxMemory / (planned.isAlone ? 1 : this.concurrency),
      maxSeconds: this.maxSeconds,
      method: this.blockMethod,
    });
    if (!solution)
      throw noBounds(
        `iterating proves nothing about a component of ${grouped(end - begin)} states, and factoring it is predicted to take over ${roughDuration(this.maxSeconds)}, or more memory than there is`,
      );
    for (const [index, moment] of this.moments.entries()) {
      moment.mantissa.set(solution.moments[index].mantissa, begin);
      moment.scale.set(solution.moments[index].scale, begin);
    }
    this.error.fill(this.error[begin] + solution.error, begin, end);
  }
}

/** With no fix, since only the caller knows what else could work. */
export function noBounds(cause: string): LimitError {
  return new LimitError("no-bounds", `No bounds could be proven: ${cause}.`);
}

export function hasNoBounds(error: unknown): error is LimitError {
  return error instanceof LimitError && error.code === "no-bounds";
}

/** Solves for the first moment with `source` as its right side, and for each further one with D times the last. */
export async function sweep(
  system: System,
  direction: Direction,
  source: Source,
  moments: number,
  options: SweepOptions,
  monitor: Monitor,
): Promise<BoundedVectors> {
  const result = new Sweep(system, direction, moments, options, monitor);
  await result.solve(source);
  return { moments: result.moments, error: result.error };
}
