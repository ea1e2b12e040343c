/** What an evaluation of ML carries with it: its budget of work, its random draws, its page instance and its time. */

import type { Random } from "../../math/random.js";
import { addWeights, multiplyWeights, type Weight } from "../../math/weights.js";
import type { Moment } from "../../nets/plan.js";
import { InputError, LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";

/** Calls and list cells, in one evaluation: about a second's work. */
const MAX_WORK = 20_000_000;

let workLeft = MAX_WORK;

export function spend(work: number): void {
  workLeft -= work;
  if (workLeft >= 0) return;
  workLeft = MAX_WORK;
  throw new LimitError(
    "evaluation-limit",
    `It takes more than ${grouped(MAX_WORK)} steps to evaluate. Look for a recursion that never ends.`,
  );
}

export function renewBudget(): void {
  workLeft = MAX_WORK;
}

/** The engine's stack holds a few thousand calls that are not tail calls. */
export function tooDeep(): LimitError {
  return new LimitError(
    "evaluation-limit",
    "It is nested or recurses too deeply, or makes too long a string. Look for a recursion that never ends, or make it a tail call.",
  );
}

/** In one evaluation. */
const MAX_WAYS = 1_000_000;

interface Draw {
  taken: number;
  readonly options: number;
}

let trail: { draws: Draw[]; depth: number; weight: Weight; total: Weight } | undefined;

let moment: Moment | undefined;

/** Of the run, if this is one that draws at random and has a clock. */
export function currentMoment(): Moment | undefined {
  return moment;
}

/** What to draw with, or undefined if every way is followed. It fails where no draw is allowed. */
export function sampler(): Random | undefined {
  if (trail) return moment?.random;
  throw new InputError(
    "unsupported",
    "It draws at random where a draw has no exact meaning. Draw only on output arcs, in delays and in code segments.",
  );
}

/** An index below `options`. Without weights, all are equally likely. None may be 0. */
export function draw(options: number, weights?: readonly Weight[]): number {
  const random = sampler();
  if (random || !trail) return weights ? (random as Random).pickAmong(weights) : (random as Random).below(options);
  if (options > MAX_WAYS) throw tooManyWays();
  if (trail.depth === trail.draws.length) trail.draws.push({ taken: 0, options });
  const { taken } = trail.draws[trail.depth++];
  trail.weight = multiplyWeights(trail.weight, weights?.[taken] ?? 1);
  trail.total = multiplyWeights(trail.total, weights?.reduce(addWeights) ?? options);
  return taken;
}

function tooManyWays(): LimitError {
  return new LimitError(
    "too-many-bindings",
    `Its draws can go more than ${grouped(MAX_WAYS)} ways, or without end. Draw from fewer values.`,
  );
}

export function mayDraw(): boolean {
  return trail !== undefined;
}

export function withoutChance<Result>(evaluate: () => Result): Result {
  const outer = trail;
  trail = undefined;
  try {
    return evaluate();
  } finally {
    trail = outer;
  }
}

const CERTAIN = { weight: 1, total: 1 };

/** Of the draws that the current run has made. */
export function chanceSoFar(): { readonly weight: Weight; readonly total: Weight } {
  return trail ?? CERTAIN;
}

/** Follows every way in which the draws can go, by running `evaluate` once for each. A run takes one. */
export function inEveryWay(evaluate: () => void): void {
  const draws: Draw[] = [];
  for (let ways = 0; ways === 0 || draws.length > 0; ways++) {
    if (ways === MAX_WAYS) throw tooManyWays();
    trail = { draws, depth: 0, weight: 1, total: 1 };
    try {
      evaluate();
    } finally {
      trail = undefined;
    }
    while (draws.length > 0 && ++draws[draws.length - 1].taken === draws[draws.length - 1].options) draws.pop();
  }
}

let current: number | undefined;

export function currentInstance(): number {
  if (current === undefined)
    throw new InputError(
      "bad-inscription",
      'It calls "inst" where all instances share one value. Call it on an arc, in a guard or in code.',
    );
  return current;
}

export function inInstance<Result>(instance: number | undefined, evaluate: () => Result, now?: Moment): Result {
  const [outer, outerMoment] = [current, moment];
  [current, moment] = [instance, now];
  try {
    return evaluate();
  } finally {
    [current, moment] = [outer, outerMoment];
  }
}
