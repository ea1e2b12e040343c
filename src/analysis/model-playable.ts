/** Plays a model that leaves no choices, for games that have no quicker way of their own. Any time must pass in delays. */

import { type Clock, CUT_OFF, GOES_ON } from "../markov/model.js";
import type { Random } from "../math/random.js";
import {
  type Amount,
  add,
  formatFraction,
  lowestTerms,
  type Rational,
  toNumber,
  toRational,
  ZERO,
} from "../math/rational.js";
import { totalWeight, type Weight } from "../math/weights.js";
import type { Measures } from "./expression.js";
import type { GameModel, GamePlayable, Step } from "./game-model.js";

interface Branch {
  readonly next: Int32Array;
  readonly weight: Weight;
  readonly label: number;
  /** Right for the rewards that the step always earns alike. A draw tells the others. */
  readonly earned: Map<string, Amount>;
}

/** A step, with what it earned as fractions. */
interface TakenStep extends Step {
  earned: Record<string, string>;
  changes: Record<string, string>;
}

export class ModelPlayable implements GamePlayable {
  readonly measures: Measures;
  readonly earned: Float64Array;
  readonly clock?: Clock;
  readonly stepCost = 100;
  private state: Int32Array;
  private readonly model: GameModel;
  /** Exact, so that a firing at the very end of a run is not lost to rounding. */
  private time: Rational = ZERO;
  private label = 0;
  private taken?: TakenStep;

  constructor(model: GameModel) {
    this.model = model;
    this.measures = model.measures;
    this.earned = new Float64Array(model.rewards.length);
    this.clock = model.stay && { now: 0, until: Number.POSITIVE_INFINITY, warmUp: 0 };
    this.state = model.initial;
  }

  restart(): void {
    this.earned.fill(0);
    this.time = ZERO;
    if (this.clock) this.clock.now = 0;
    this.moveTo(this.model.initial);
  }

  ending(): number {
    return this.model.ending();
  }

  latest(): TakenStep | undefined {
    return this.taken;
  }

  latestLabel(): number {
    return this.label;
  }

  step(random: Random): number {
    const { model, state, clock } = this;
    const branches: Branch[] = [];
    const outcome = model.expand(state, state.length, {
      choice() {},
      step: (words, length, weight, label) =>
        void branches.push({ next: words.slice(0, length), weight, label, earned: new Map() }),
      earn: (reward, amount) => void branches[branches.length - 1].earned.set(model.rewards[reward], amount),
    });
    if (outcome !== GOES_ON) return outcome;
    if (clock) {
      this.time = lowestTerms(add(this.time, toRational(model.stay?.() ?? 0)));
      const due = toNumber(this.time);
      clock.now = Math.min(due, clock.until);
      if (due > clock.until) return CUT_OFF;
    }
    const index = random.pick(branches, totalWeight(branches));
    const { next, label, earned } = branches[index];
    const { binding = {}, earned: drawn = [] } = model.drawOf?.(state, index, random) ?? {};
    for (const [name, amount] of drawn) earned.set(name, amount);
    for (const [name, amount] of earned) this.earned[model.rewards.indexOf(name)] += toNumber(toRational(amount));
    this.taken = { transition: model.stepName(label), binding, changes: {}, earned: asFractions(earned) };
    this.label = label;
    this.moveTo(next);
    return GOES_ON;
  }

  private moveTo(state: Int32Array): void {
    this.state = state;
    this.model.look(state, state.length);
  }
}

export function asFractions(amounts: Iterable<readonly [string, Amount]>): Record<string, string> {
  return Object.fromEntries(Array.from(amounts, ([name, amount]) => [name, formatFraction(toRational(amount))]));
}
