/** What an exploration that has not ended can tell of whether it ever will. */

import type { Advice } from "../text/advice.js";
import { LimitError } from "../text/errors.js";
import { integers } from "./arrays.js";
import type { Chain } from "./chain.js";
import type { WordTable } from "./word-table.js";

/** A shortest way from the start to a state. */
export interface Trail {
  readonly steps: number;
  /** The state after so many steps. */
  stateAt(step: number): Int32Array;
  /** Which of that state's branches comes next. */
  branchAt(step: number): number;
}

/** For a model whose states may be infinitely many. */
export interface Growth {
  /** That they are, if a trail proves it. It looks at about `effort` states. */
  proof?(trails: Iterable<Trail>, effort: number): Advice | undefined;
  /** A sentence on what keeps growing along the trails, if anything does. */
  trend(trails: Iterable<Trail>): string | undefined;
}

const LIMITS = ["too-many-states", "too-many-colours", "too-many-tokens", "out-of-memory"];
/** A look takes one pass over the edges, so it comes only once the states are so many times as many. */
const GROWTH_PER_LOOK = 4;
const LEAST_EFFORT = 400;
/** While the search may yet end, and once it has failed. */
const STATES_PER_EFFORT = { passing: 256, last: 8 };

/** Looks at a search now and then. */
export class GrowthWatch {
  private readonly growth: Growth;
  private readonly trails: () => Iterable<Trail>;
  private due = 0;

  constructor(growth: Growth, trails: () => Iterable<Trail>) {
    this.growth = growth;
    this.trails = trails;
  }

  /** Fails if the states are proven to be infinitely many. */
  check(states: number): void {
    if (states < this.due || !this.growth.proof) return;
    this.due = GROWTH_PER_LOOK * states;
    const proof = this.growth.proof(this.trails(), LEAST_EFFORT + states / STATES_PER_EFFORT.passing);
    if (proof) throw new LimitError("unbounded-net", proof);
  }

  /** The error that ended the search, with what is seen of its cause if it is a limit of size. */
  explained(error: unknown, states: number): unknown {
    if (!(error instanceof LimitError && LIMITS.includes(error.code))) return error;
    const trails = this.trails();
    const proof = this.growth.proof?.(trails, LEAST_EFFORT + states / STATES_PER_EFFORT.last);
    if (proof) return new LimitError("unbounded-net", proof);
    const trend = this.growth.trend(trails);
    if (!trend) return error;
    const fixes = error.code === "too-many-states" ? ["add a guard that limits it", ...error.fixes] : error.fixes;
    return new LimitError(error.code, { reason: `${error.reason} ${trend}`, fixes }, error);
  }
}

const MOST_TRAILS = 256;
/** Its multiples, less their whole parts, are evenly spread however few are taken. */
const GOLDEN_RATIO = 0.6180339887;

/** Trails to states all over the frontier of a breadth-first search. `rows` has the steps that are known. */
export function trailsOf(rows: Pick<Chain, "states" | "rowStart" | "target">, states: WordTable): Iterable<Trail> {
  const { rowStart, target } = rows;
  const parent = integers(states.size);
  let reached = 1;
  for (let state = 0; state < rows.states; state++) {
    const end = Math.min(rowStart[state + 1], target.length);
    for (let edge = rowStart[state]; edge < end; edge++) if (target[edge] === reached) parent[reached++] = state;
  }
  const frontier = Math.max(1, reached - rows.states);
  return {
    *[Symbol.iterator]() {
      for (let index = 0; index < Math.min(frontier, MOST_TRAILS); index++) {
        const path = [reached - 1 - Math.floor(frontier * ((index * GOLDEN_RATIO) % 1))];
        for (let state = path[0]; state > 0; state = parent[state]) path.push(parent[state]);
        path.reverse();
        yield {
          steps: path.length - 1,
          stateAt: (step) => states.get(path[step]),
          branchAt: (step) => target.indexOf(path[step + 1], rowStart[path[step]]) - rowStart[path[step]],
        };
      }
    },
  };
}
