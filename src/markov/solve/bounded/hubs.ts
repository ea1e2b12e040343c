/**
 * For games too long for a residual to prove anything. Such a game keeps coming back to a few states, the hubs. The
 * trips between them are short, and so can be proven; and the small chain of the hubs is solved without subtraction.
 */

import {
  addWide,
  copyOfWide,
  gatherWide,
  setWide,
  sumInPairs,
  UNIT_ROUNDOFF,
  type WideVector,
  wideVector,
} from "../../../math/wide.js";
import { identity } from "../../arrays.js";
import type { Monitor } from "../../monitor.js";
import { type Block, type Direction, longestRow, type WeightedPattern } from "./block.js";
import { fromEveryState, iterativeSolver } from "./iterative/solver.js";
import { type BlockSolution, type Goals, ROUNDING_PER_MOMENT, solveAndProve, writeRightSide } from "./proof.js";
import { type Equations, restrictedTo } from "./residual.js";
import { WideFactor } from "./wide-factor.js";

const MAX_HUBS = 32;
/** Hubs are added until a trip from anywhere takes at most about this many steps. */
const LONGEST_TRIP = 1e9;
/** The error of a trip counts several times for each hub. */
const TRIP_GOALS: Goals = { first: 1e-12, error: 1e-14 };

/** A block, with its equations in the wanted direction. */
export interface HubProblem {
  readonly block: Block;
  readonly equations: Equations;
  /** The same object, if the wanted direction is forward. */
  readonly forward: Equations;
  /** For each state, the equations in which its unknown appears. */
  readonly dependents: WeightedPattern;
}

/** Null if it takes too many. */
async function chooseHubs(forward: Equations, monitor: Monitor): Promise<number[] | null> {
  const hubs: number[] = [];
  for (let rest = identity(forward.size); hubs.length <= MAX_HUBS && rest.length > 0; ) {
    const equations = restrictedTo(forward, rest);
    const iteration = await fromEveryState(equations, monitor);
    const visits = iteration.sizes.map((size, row) => size * equations.diagonal[row]);
    const most = visits.reduce((largest, count) => Math.max(largest, count));
    if (!Number.isFinite(most)) return null;
    if (hubs.length > 0 && iteration.meanLength() <= LONGEST_TRIP) return hubs;
    const hub = rest[visits.indexOf(most)];
    hubs.push(hub);
    rest = rest.filter((state) => state !== hub);
  }
  return hubs.length <= MAX_HUBS ? hubs : null;
}

/** A row of weights as a vector over all states. */
function rowOf({ size, rowStart, column, weight, wideWeight }: WeightedPattern, row: number): WideVector {
  const vector = wideVector(size);
  for (let entry = rowStart[row]; entry < rowStart[row + 1]; entry++)
    addWide(vector, column[entry], (wideWeight?.mantissa ?? weight)[entry], wideWeight?.scale[entry] ?? 0);
  return vector;
}

class HubSolver {
  /** Of any trip so far. */
  private tripError = 0;
  /** Of any sum over trips so far, beyond that. */
  private sumError = 0;
  private readonly hubs: readonly number[];
  private readonly problem: HubProblem;
  private readonly direction: Direction;
  private readonly monitor: Monitor;

  constructor(hubs: readonly number[], problem: HubProblem, monitor: Monitor) {
    this.hubs = hubs;
    this.problem = problem;
    this.direction = problem.equations === problem.forward ? "forward" : "backward";
    this.monitor = monitor;
  }

  async solve(inflow: readonly WideVector[]): Promise<BlockSolution | null> {
    const { hubs } = this;
    const { block, equations, dependents } = this.problem;
    const trips: WideVector[] = [];
    for (const hub of hubs) {
      const trip = await this.solveBetweenHubs(rowOf(dependents, hub));
      if (!trip) return null;
      setWide(trip, hub, 1, 0);
      trips.push(trip);
    }
    const factors = await this.factorHubChain(trips);
    if (!factors) return null;
    const moments: WideVector[] = [];
    for (const [index, given] of inflow.entries()) {
      const rightSide = copyOfWide(given);
      if (index > 0) writeRightSide(moments[index - 1], equations, given, rightSide);
      const moment = await this.solveBetweenHubs(rightSide);
      if (!moment) return null;
      const atHubs = gatherWide(rightSide, Int32Array.from(hubs));
      for (const [place, hub] of hubs.entries()) this.addProduct(atHubs, place, rowOf(equations, hub), moment);
      factors.solve(atHubs, atHubs, this.direction);
      for (const [place, { mantissa, scale }] of trips.entries()) {
        for (let row = 0; row < equations.size; row++)
          addWide(moment, row, atHubs.mantissa[place] * mantissa[row], atHubs.scale[place] + scale[row]);
      }
      moments.push(moment);
    }
    // docs/method.md counts these errors.
    const weightError = this.tripError + this.sumError + 2 * longestRow(block) * UNIT_ROUNDOFF;
    const perMoment = (2 * hubs.length + 2) * weightError + factors.error() + (hubs.length + 1) * UNIT_ROUNDOFF;
    return { moments, error: inflow.length * (perMoment + ROUNDING_PER_MOMENT) };
  }

  /** The chain that sees the game only when it is at a hub. */
  private async factorHubChain(trips: readonly WideVector[]): Promise<WideFactor | null> {
    const { hubs, direction } = this;
    const { block, equations } = this.problem;
    const size = hubs.length;
    const exit = block.wideExit ?? { mantissa: block.exit, scale: new Int32Array(block.size) };
    const exitsOnTheWay = direction === "backward" ? await this.solveBetweenHubs(exit) : undefined;
    if (exitsOnTheWay === null) return null;
    const [wideWeight, wideExit] = [wideVector(size * size), wideVector(size)];
    for (const [place, hub] of hubs.entries()) {
      const row = rowOf(equations, hub);
      for (const [other, trip] of trips.entries()) {
        const entry = direction === "forward" ? other * size + place : place * size + other;
        if (other !== place) this.addProduct(wideWeight, entry, row, trip);
      }
      if (exitsOnTheWay) setWide(wideExit, place, exit.mantissa[hub], exit.scale[hub]);
      this.addProduct(wideExit, place, exitsOnTheWay ? row : exit, exitsOnTheWay ?? trips[place]);
    }
    const rowStart = identity(size + 1).map((row) => row * size);
    const column = identity(size * size).map((entry) => entry % size);
    const chain = {
      size,
      rowStart,
      column,
      weight: wideWeight.mantissa,
      wideWeight,
      exit: wideExit.mantissa,
      wideExit,
    };
    const factors = new WideFactor(chain, identity(size));
    await factors.factor(this.monitor);
    return factors;
  }

  /** Solves with the hubs' unknowns held at 0. Null if that can't be proven. */
  private async solveBetweenHubs(rightSide: WideVector): Promise<WideVector | null> {
    // The proof needs a positive solution, so the states that get nothing are left out.
    const states = this.reachedFrom(rightSide);
    const whole = wideVector(this.problem.equations.size);
    if (states.length === 0) return whole;
    const equations = restrictedTo(this.problem.equations, states);
    const solver = iterativeSolver(
      equations,
      this.direction === "forward" ? equations : restrictedTo(this.problem.forward, states),
    );
    const proven = await solveAndProve(equations, solver, [gatherWide(rightSide, states)], TRIP_GOALS, this.monitor);
    if (!proven) return null;
    this.tripError = Math.max(this.tripError, proven.error);
    const [{ mantissa, scale }] = proven.moments;
    for (let row = 0; row < states.length; row++) setWide(whole, states[row], mantissa[row], scale[row]);
    return whole;
  }

  private reachedFrom({ mantissa }: WideVector): Int32Array {
    const { size, rowStart, column } = this.problem.dependents;
    const [UNSEEN, REACHED, HUB] = [0, 1, 2];
    const marks = new Uint8Array(size);
    for (const hub of this.hubs) marks[hub] = HUB;
    const queue: number[] = [];
    const reach = (state: number): void => {
      if (marks[state] !== UNSEEN) return;
      marks[state] = REACHED;
      queue.push(state);
    };
    for (let state = 0; state < size; state++) if (mantissa[state] > 0) reach(state);
    for (const state of queue)
      for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) reach(column[entry]);
    return identity(size).filter((state) => marks[state] === REACHED);
  }

  /** Adds the inner product of two vectors to one entry. */
  private addProduct(into: WideVector, index: number, a: WideVector, b: WideVector): void {
    const terms = wideVector(a.mantissa.length);
    let count = 0;
    for (let row = 0; row < a.mantissa.length; row++)
      if (a.mantissa[row] > 0) setWide(terms, count++, a.mantissa[row] * b.mantissa[row], a.scale[row] + b.scale[row]);
    this.sumError = Math.max(this.sumError, (sumInPairs(terms, count) + 2) * UNIT_ROUNDOFF);
    addWide(into, index, terms.mantissa[0], terms.scale[0]);
  }
}

/** Null if a few hubs don't make every trip short. */
export async function solveByHubs(
  problem: HubProblem,
  inflow: readonly WideVector[],
  monitor: Monitor,
): Promise<BlockSolution | null> {
  const hubs = await chooseHubs(problem.forward, monitor);
  return hubs && new HubSolver(hubs, problem, monitor).solve(inflow);
}
