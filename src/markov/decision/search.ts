/** Policy iteration in floating point. Nothing here is trusted: `check.ts` proves what it finds. */

import type { Amount } from "../../math/rational.js";
import { addWide, rescaled, setNearest, setWide, UNIT_ROUNDOFF, type WideVector, wideVector } from "../../math/wide.js";
import { copyOf } from "../arrays.js";
import { rowTotal } from "../chain.js";
import { type Condensation, condense } from "../condensation.js";
import type { Monitor } from "../monitor.js";
import { chainUnder } from "../process.js";
import { addMean, type EdgeChances, edgeProbabilities } from "../rounded-weights.js";
import { type SweepOptions, sweep } from "../solve/bounded/sweep.js";
import { transientSystem } from "../solve/system.js";
import { Lookahead } from "./lookahead.js";
import { circlingNode, condenseUnder, type Quotient } from "./quotient.js";

export interface Finding {
  /** Surely reaches the exit. */
  readonly policy: Int32Array;
  /** For each node, what the policy earns from there on; and the same with its costs counted as gains. */
  readonly values: WideVector;
  readonly sizes: WideVector;
  /** A policy that seemed better, but circles for ever. */
  readonly circling?: Int32Array;
}

/** A gain of less than this share of the sizes involved may be rounding. */
const LEAST_TOLERANCE = 2 ** -47;
/** Far more than any process has needed. It only keeps rounding from making the search circle. */
const MAX_ROUNDS = 2000;

const [CANDIDATE, BEST, GAIN] = [0, 1, 2];

export class PolicySearch {
  private readonly quotient: Quotient;
  private readonly options: SweepOptions;
  private readonly monitor: Monitor;
  /** Its solves would otherwise flood the progress display with their own phases. */
  private readonly quiet: Monitor;
  private readonly chances: EdgeChances;
  private readonly lookahead: Lookahead;
  private readonly totals: WideVector;
  private readonly scratch = wideVector(3);

  constructor(quotient: Quotient, options: SweepOptions, monitor: Monitor) {
    const { rows } = quotient;
    this.quotient = quotient;
    this.options = options;
    this.monitor = monitor;
    this.quiet = monitor.silenced();
    this.chances = edgeProbabilities(rows);
    this.lookahead = new Lookahead(quotient, this.chances);
    this.totals = wideVector(rows.states);
    for (let choice = 0; choice < rows.states; choice++) setNearest(this.totals, choice, rowTotal(rows, choice));
  }

  /** For each choice, an amount over its total weight. */
  perStep(amountOf: (choice: number) => Amount): WideVector {
    const { mantissa, scale } = this.totals;
    const steps = wideVector(mantissa.length);
    for (let choice = 0; choice < mantissa.length; choice++) {
      setNearest(steps, choice, amountOf(choice));
      setWide(steps, choice, steps.mantissa[choice] / mantissa[choice], steps.scale[choice] - scale[choice]);
    }
    return steps;
  }

  /** Improves a policy that surely reaches the exit, for these earnings per step, until no switch clearly gains. */
  async improve(start: Int32Array, earnings: WideVector): Promise<Finding> {
    let policy = start;
    let condensation = condenseUnder(this.quotient, policy);
    for (let round = 0; ; round++) {
      await this.monitor.report("improving the policy", round);
      const { values, sizes, error } = await this.evaluate(condensation, policy, earnings);
      const tolerance = Math.max(LEAST_TOLERANCE, 4 * error);
      const next = copyOf(policy);
      if (round === MAX_ROUNDS || this.switchToBetter(next, earnings, values, sizes, tolerance) === 0)
        return { policy, values, sizes };
      this.lookahead.improve(next, earnings, { values, sizes }, tolerance);
      condensation = condenseUnder(this.quotient, next);
      if (circlingNode(condensation) >= 0) return { policy, values, sizes, circling: next };
      policy = next;
    }
  }

  /** Whether a policy's loop provenly earns more than it costs, from one visit to a node until the next. */
  async provesGain(circling: Int32Array, earnings: WideVector): Promise<boolean> {
    const { exit } = this.quotient;
    const node = circlingNode(condenseUnder(this.quotient, circling));
    const chain = chainUnder(this.quotient, circling, () => 0);
    const cut = condense({ ...chain, target: chain.target.map((next) => (next === node ? exit : next)) });
    const { values, sizes, error } = await this.evaluate(cut, circling, earnings);
    return (
      rescaled(values.mantissa[node] / sizes.mantissa[node], values.scale[node] - sizes.scale[node]) >
      2 * error + 16 * UNIT_ROUNDOFF
    );
  }

  /** Gains and costs are solved for apart, as the sweep wants no negative right side. */
  private async evaluate(
    condensation: Condensation,
    policy: Int32Array,
    earnings: WideVector,
  ): Promise<{ values: WideVector; sizes: WideVector; error: number }> {
    const { states, exit } = this.quotient;
    const { totals } = this;
    const system = transientSystem(condensation);
    const [values, sizes] = [wideVector(states), wideVector(states)];
    let error = 0;
    for (const sign of [1, -1]) {
      const source = wideVector(states);
      for (let node = 0; node < exit; node++) {
        const choice = policy[node];
        const earned = Math.max(0, sign * earnings.mantissa[choice]);
        setWide(source, node, earned * totals.mantissa[choice], earnings.scale[choice] + totals.scale[choice]);
      }
      if (source.mantissa.every((earned) => earned === 0)) continue;
      const solution = await sweep(system, "backward", source, 1, this.options, this.quiet);
      const [{ mantissa, scale }] = solution.moments;
      for (const [row, node] of system.states.entries()) {
        addWide(values, node, sign * mantissa[row], scale[row]);
        addWide(sizes, node, mantissa[row], scale[row]);
        error = Math.max(error, solution.error[row]);
      }
    }
    return { values, sizes, error };
  }

  /** Gives each node its best choice by these values, if that clearly gains. Returns the switches. */
  private switchToBetter(
    policy: Int32Array,
    earnings: WideVector,
    values: WideVector,
    sizes: WideVector,
    tolerance: number,
  ): number {
    const { exit, choiceStart } = this.quotient;
    const { scratch } = this;
    const { mantissa, scale } = scratch;
    let switches = 0;
    for (let node = 0; node < exit; node++) {
      const held = policy[node];
      this.weigh(BEST, held, earnings.mantissa[held], earnings.scale[held], values);
      for (let choice = choiceStart[node]; choice < choiceStart[node + 1]; choice++) {
        if (choice === held) continue;
        this.weigh(CANDIDATE, choice, earnings.mantissa[choice], earnings.scale[choice], values);
        setWide(scratch, GAIN, mantissa[CANDIDATE], scale[CANDIDATE]);
        addWide(scratch, GAIN, -mantissa[BEST], scale[BEST]);
        if (!(mantissa[GAIN] > 0) || !this.exceedsRounding(node, choice, earnings, sizes, tolerance)) continue;
        setWide(scratch, BEST, mantissa[CANDIDATE], scale[CANDIDATE]);
        policy[node] = choice;
      }
      if (policy[node] !== held) switches++;
    }
    return switches;
  }

  /** Uses up the gain in `scratch`. */
  private exceedsRounding(
    node: number,
    choice: number,
    earnings: WideVector,
    sizes: WideVector,
    tolerance: number,
  ): boolean {
    const { mantissa, scale } = this.scratch;
    const [gain, gainScale] = [mantissa[GAIN], scale[GAIN]];
    this.weigh(GAIN, choice, Math.abs(earnings.mantissa[choice]), earnings.scale[choice], sizes);
    addWide(this.scratch, GAIN, sizes.mantissa[node], sizes.scale[node]);
    return rescaled(gain / mantissa[GAIN], gainScale - scale[GAIN]) > tolerance;
  }

  /** Writes into `scratch` what is earned now, plus the mean of a vector over a choice's targets. */
  private weigh(slot: number, choice: number, earned: number, earnedScale: number, vector: WideVector): void {
    this.scratch.mantissa[slot] = earned;
    this.scratch.scale[slot] = earnedScale;
    addMean(this.scratch, slot, this.quotient.rows, this.chances, choice, vector);
  }
}
