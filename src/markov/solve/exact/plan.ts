import { bitLength } from "../../../math/euclid.js";
import { toRational } from "../../../math/rational.js";
import { copyOf, integers, positionsIn } from "../../arrays.js";
import { commonDenominator } from "../../rewards.js";
import type { Direction } from "../bounded/block.js";
import { dissect } from "../dissection.js";
import { countFill, eliminationWork } from "../fill.js";
import { edgesWithin, type Pattern, symmetrize, type TracedPattern, transposeTraced } from "../pattern.js";
import { type Measure, momentsOf, type System } from "../system.js";
import { MAX_WORKSPACE_BYTES } from "../workspace.js";
import { PRIME_LIMIT } from "./modular.js";
import { boundSizes, precisionFor, type SizeBound } from "./precision.js";

/** A system in elimination order, with the shape of its factors. */
export interface ExactPlan {
  readonly system: System;
  /** For each position, the edges into it, or in a backward plan out of it; traced to the chain. */
  readonly incoming: TracedPattern;
  /** The undirected graph of the edges inside blocks. */
  readonly graph: Pattern;
  readonly upperRowStart: Int32Array;
}

/** A cost model with fixed constants, so that choices made from it are the same on every machine. */
const SECONDS_PER_TERM = 0.8e-9;
const SECONDS_PER_BIGINT_TERM = 60e-9;
/** For each word of a long weight or coefficient: a product, a sum and a division. */
const SECONDS_PER_WORD = 15e-9;
const SECONDS_PER_ELIMINATION = 1.5e-9;
const TERMS_PER_STATE = 25;
const BYTES_PER_TERM = 8;
const MAX_FILL = MAX_WORKSPACE_BYTES / BYTES_PER_TERM / 4;
/** A block this small has little fill in the order in which it was explored. */
const MOST_IN_OWN_ORDER = 64;

function inEliminationOrder(system: System, maxWork: number): System | null {
  const { blockStart, chain } = system;
  const states = copyOf(system.states);
  for (let block = 0; block + 1 < blockStart.length; block++) {
    const begin = blockStart[block];
    const end = blockStart[block + 1];
    if (end - begin <= MOST_IN_OWN_ORDER) continue;
    const order = dissect(symmetrize(edgesWithin(system, begin, end)), maxWork)?.order;
    if (!order) return null;
    for (let index = 0; index < order.length; index++) states[begin + index] = system.states[begin + order[index]];
  }
  return { chain, states, position: positionsIn(states, chain.states), blockStart, leaves: system.leaves };
}

function reversed({ chain, states, blockStart, leaves }: System): System {
  const order = states.toReversed();
  return {
    chain,
    leaves,
    states: order,
    position: positionsIn(order, chain.states),
    blockStart: blockStart.toReversed().map((start) => states.length - start),
  };
}

function insideBlocks({ size, rowStart, column }: Pattern, blockStart: Int32Array): Pattern {
  const inside = { size, rowStart: integers(size + 1), column: integers(column.length) };
  let count = 0;
  for (let row = 0, block = 0; row < size; row++) {
    if (row === blockStart[block + 1]) block++;
    for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++) {
      if (column[entry] >= blockStart[block]) inside.column[count++] = column[entry];
    }
    inside.rowStart[row + 1] = count;
  }
  return { size, rowStart: inside.rowStart, column: inside.column.subarray(0, count) };
}

function wordsBeyondFirst(value: bigint): number {
  return value >> 64n === 0n ? 0 : bitLength(value) >> 6;
}

/** Once they are whole. */
function coefficientWords(measure: Measure): number {
  const common = wordsBeyondFirst(commonDenominator(measure));
  let words = 0;
  for (const coefficient of measure.coefficients) {
    words += common + (typeof coefficient === "number" ? 0 : wordsBeyondFirst(toRational(coefficient).numerator));
  }
  return words;
}

/** Plans the exact solve of one system, and predicts its cost, doing no more work than the question needs. */
export class ExactPlanner {
  readonly bound: SizeBound;
  private readonly system: System;
  private readonly direction: Direction;
  private planned: ExactPlan | null = null;
  private longWeightWords?: number;

  /** A backward plan solves with A, and not with its transpose. */
  constructor(system: System, direction: Direction = "forward") {
    this.system = direction === "forward" ? system : reversed(system);
    this.direction = direction;
    this.bound = boundSizes(system);
  }

  private weightWords(): number {
    this.longWeightWords ??=
      this.system.chain.bigWeight?.reduce((words, weight) => words + wordsBeyondFirst(weight), 0) ?? 0;
    return this.longWeightWords;
  }

  /** Null if the factors are too large for memory, or to compute within `maxSeconds`. */
  plan(maxSeconds: number): ExactPlan | null {
    if (this.planned) return this.planned;
    const system = inEliminationOrder(this.system, maxSeconds / SECONDS_PER_ELIMINATION);
    if (!system) return null;
    const outgoing = edgesWithin(system, 0, system.states.length);
    const incoming = this.direction === "forward" ? transposeTraced(outgoing) : outgoing;
    const graph = symmetrize(insideBlocks(incoming, system.blockStart));
    const upperRowStart = countFill(graph, MAX_FILL);
    this.planned = upperRowStart && { system, incoming, graph, upperRowStart };
    return this.planned;
  }

  /** Whether the factors are known to be of a size that can be computed. */
  isFactorable(): boolean {
    return this.planned !== null;
  }

  /** The predicted time. Past `maxSeconds` it may be an underestimate, or Infinity. */
  seconds(measures: readonly Measure[], maxSeconds: number): number {
    const { chain, states } = this.system;
    const bits = Math.max(...measures.map((measure) => precisionFor(measure, this.bound).modulusBits));
    const passes = (bits / Math.log2(PRIME_LIMIT)) * Math.ceil(momentsOf(measures) / 2);
    const terms = chain.target.length + TERMS_PER_STATE * states.length;
    const longWords = measures.reduce((words, measure) => words + coefficientWords(measure), this.weightWords());
    const perPass =
      terms * (chain.bigWeight ? SECONDS_PER_BIGINT_TERM / 3 : SECONDS_PER_TERM) + longWords * SECONDS_PER_WORD;
    const withoutFill = passes * perPass;
    if (withoutFill > maxSeconds) return withoutFill;
    const plan = this.plan(maxSeconds);
    if (!plan) return Number.POSITIVE_INFINITY;
    const substitution = passes * 2 * plan.upperRowStart[states.length] * SECONDS_PER_TERM;
    return withoutFill + substitution + eliminationWork(plan.upperRowStart) * SECONDS_PER_ELIMINATION;
  }
}

/** The programs stand twice in memory, as built and as loaded, beside the factors that they come from. */
export function exactBytes({ system, upperRowStart }: ExactPlan): number {
  const terms = 2 * upperRowStart[system.states.length] + 2 * system.chain.target.length + 4 * system.states.length;
  return 3 * BYTES_PER_TERM * terms + 100 * system.states.length;
}
