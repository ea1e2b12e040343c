/** Value iteration in plain doubles, between two solves of the policy search. It saves most of those solves. */

import { largestScale, rescaled, type WideVector } from "../../math/wide.js";
import type { EdgeChances } from "../rounded-weights.js";
import type { Quotient } from "./quotient.js";

/** One costs about a thirtieth of a solve. More than these saved no solve on the lakes. */
const PASSES = 8;
/** Below this, in the unit of the largest value, a gain may be an effect of underflow. */
const LEAST_GAIN = 2 ** -800;

/** In the unit of this scale. What is too small for a double becomes 0, and is left to the solves. */
function inDoubles({ mantissa, scale }: EdgeChances, unit: number): Float64Array {
  return scale ? mantissa.map((value, index) => (value === 0 ? 0 : rescaled(value, scale[index] - unit))) : mantissa;
}

export class Lookahead {
  private readonly quotient: Quotient;
  private readonly chances: Float64Array;

  constructor(quotient: Quotient, chances: EdgeChances) {
    this.quotient = quotient;
    this.chances = inDoubles(chances, 0);
  }

  /** Changes a policy that earns at least these values into one that earns more. */
  improve(
    policy: Int32Array,
    earnings: WideVector,
    known: { values: WideVector; sizes: WideVector },
    tolerance: number,
  ): void {
    const unit = Math.max(largestScale(earnings), largestScale(known.sizes));
    const [earned, values, sizes] = [earnings, known.values, known.sizes].map((vector) => inDoubles(vector, unit));
    for (let turn = 0; turn < PASSES; turn++) {
      if (this.pass(policy, earned, values, sizes, tolerance, turn % 2 === 0) === 0 && turn > 0) break;
    }
  }

  /** A Gauss-Seidel pass, which raises the values as it goes. Returns the switches. */
  private pass(
    policy: Int32Array,
    earned: Float64Array,
    values: Float64Array,
    sizes: Float64Array,
    tolerance: number,
    backward: boolean,
  ): number {
    const { exit, choiceStart } = this.quotient;
    let switches = 0;
    for (let index = 0; index < exit; index++) {
      const node = backward ? exit - 1 - index : index;
      const held = policy[node];
      let best = earned[held] + this.mean(held, values);
      for (let choice = choiceStart[node]; choice < choiceStart[node + 1]; choice++) {
        if (choice === held) continue;
        const value = earned[choice] + this.mean(choice, values);
        if (value - best <= LEAST_GAIN) continue;
        if (value - best <= tolerance * (sizes[node] + Math.abs(earned[choice]) + this.mean(choice, sizes))) continue;
        best = value;
        policy[node] = choice;
      }
      if (policy[node] !== held) switches++;
      values[node] = best;
      sizes[node] = Math.abs(earned[policy[node]]) + this.mean(policy[node], sizes);
    }
    return switches;
  }

  private mean(choice: number, vector: Float64Array): number {
    const { rowStart, target } = this.quotient.rows;
    let sum = 0;
    for (let edge = rowStart[choice]; edge < rowStart[choice + 1]; edge++)
      sum += this.chances[edge] * vector[target[edge]];
    return sum;
  }
}
