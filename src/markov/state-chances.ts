import { expand, formatDecimal } from "../math/decimal.js";
import type { Weight } from "../math/weights.js";
import {
  addWide,
  setNearest,
  type WideVector,
  wideLog2,
  wideToNumber,
  wideToRational,
  wideVector,
} from "../math/wide.js";
import { exactWeight, rowTotal } from "./chain.js";
import { type Condensation, canMeet } from "./condensation.js";
import { GOES_ON } from "./model.js";
import type { Monitor } from "./monitor.js";
import { ANY_ENDING, ENDLESS, type OutcomeSet, union, without } from "./outcome-set.js";
import { noBounds, type SweepOptions, sweep } from "./solve/bounded/sweep.js";
import { transientSystem, weightsInto } from "./solve/system.js";

/** The chance of some outcomes from each state. */
export interface StateChances {
  /** The nearest double, which may underflow. */
  value(state: number): number;
  /** At most 12 digits, proven to within one unit of the last. Never underflows. */
  decimal(state: number): string;
}

const MOST_DIGITS = 12;
const FEWEST_DIGITS = 3;
const SMALLEST_PLAIN = 1e-300;

/**
 * How often a game is in each state, on average. For a state outside `transientSystem`, such as a dead one, it is the
 * chance of leaving the system there.
 */
export async function visitsToEachState(
  condensation: Condensation,
  options: SweepOptions,
  monitor: Monitor,
  untilClosed = false,
): Promise<WideVector> {
  const { chain } = condensation;
  const system = transientSystem(condensation, untilClosed);
  const start = system.states.length > 0 ? { states: [0], coefficients: [1] } : { states: [], coefficients: [] };
  const [flow] = (await sweep(system, "forward", start, 1, options, monitor)).moments;
  const visits = wideVector(chain.states);
  const factor = wideVector(1);
  const addFlow = (state: number, weight: Weight, row: number): void => {
    setNearest(factor, 0, weight);
    addWide(visits, state, factor.mantissa[0] * flow.mantissa[row], factor.scale[0] + flow.scale[row]);
  };
  for (const [row, state] of system.states.entries()) {
    addFlow(state, rowTotal(chain, state), row);
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1]; edge++) {
      if (system.position[chain.target[edge]] < 0) addFlow(chain.target[edge], exactWeight(chain, edge), row);
    }
  }
  return visits;
}

/**
 * At most `count` endings, the likeliest, each with the dead states that have one key. Those that rounding can't tell apart
 * go by their numbers.
 */
export async function likeliestEndings(
  condensation: Condensation,
  count: number,
  keyOf: (state: number) => unknown,
  options: SweepOptions,
  monitor: Monitor,
): Promise<number[][]> {
  const { outcome } = condensation.chain;
  const byKey = new Map<unknown, number[]>();
  for (let state = 0; state < outcome.length; state++) {
    if (outcome[state] === GOES_ON) continue;
    const key = keyOf(state);
    const states = byKey.get(key);
    if (states) states.push(state);
    else byKey.set(key, [state]);
  }
  const endings = [...byKey.values()];
  if (endings.length <= count) return endings;
  const visits = await visitsToEachState(condensation, options, monitor);
  const totals = wideVector(endings.length);
  const ranked = endings.map((states, ending) => {
    for (const state of states) addWide(totals, ending, visits.mantissa[state], visits.scale[state]);
    return { states, size: Number(wideLog2(totals, ending).toFixed(9)) };
  });
  return ranked
    .sort((a, b) => b.size - a.size)
    .slice(0, count)
    .map(({ states }) => states);
}

export async function chancesFromEachState(
  condensation: Condensation,
  wanted: OutcomeSet,
  options: SweepOptions,
  monitor: Monitor,
): Promise<StateChances> {
  const system = transientSystem(condensation);
  const { moments, error } = await sweep(system, "backward", weightsInto(system, [wanted])[0], 1, options, monitor);
  const [chances] = moments;
  const worst = error.reduce((largest, next) => Math.max(largest, next), 0);
  const digits = Math.min(MOST_DIGITS, Math.floor(-Math.log10(4 * worst)));
  if (!(digits >= FEWEST_DIGITS)) throw noBounds("the chain is too badly conditioned");
  const canWin = canMeet(condensation, wanted);
  const canMiss = canMeet(condensation, without(union(ANY_ENDING, ENDLESS), wanted));
  const value = (state: number): number => {
    const component = condensation.componentOf[state];
    if (!canWin[component]) return 0;
    return canMiss[component] ? Math.min(1, wideToNumber(chances, system.position[state])) : 1;
  };
  const decimal = (state: number): string => {
    const chance = value(state);
    const row = system.position[state];
    if (chance > SMALLEST_PLAIN || row < 0) return `${Number(chance.toPrecision(digits))}`;
    return formatDecimal(expand(wideToRational(chances.mantissa[row], chances.scale[row])), digits);
  };
  return { value, decimal };
}
