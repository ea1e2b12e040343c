/** A game of one or two sides as value iteration sees it, in doubles. */

import { UNIT_ROUNDOFF } from "../../math/wide.js";
import type { Chain } from "../chain.js";
import type { ChoiceGraph } from "../process.js";
import type { Mask } from "./reachability.js";

/** One side maximizes the chance of the target, or else the total of the earnings, and the other minimizes it. */
export interface Contest {
  readonly graph: ChoiceGraph;
  /** The states in which the first side chooses. */
  readonly maximizes: Mask;
  readonly target?: Mask;
  /** For each choice, times its total weight, with one rounding. The game must then end however it is played. */
  readonly earnings?: Float64Array;
  /** Whether it is known to, so that a step without an error needs no margin. */
  readonly surelyEnds?: boolean;
  /** The choices that count. By default all. */
  readonly allowed?: Mask;
}

/** 1 for the upper bounds, and -1 for the lower. */
export type Side = 1 | -1;

/** More than what underflow can drop in a step. */
export const TINY = 1e-300;

/** More than the error in a choice's worth, as a share of the size of its terms. Weights that doubles don't hold add to it. */
export function errorShare({ rowStart, bigWeight }: Chain, choice: number): number {
  return (rowStart[choice + 1] - rowStart[choice] + 5) * (bigWeight ? 3 : 1) * UNIT_ROUNDOFF;
}
