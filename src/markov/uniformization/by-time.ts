/** With rates, the chance of an ending by some time: its chance within k ticks, averaged over the Poisson number of ticks. */

import { around, asProbability, difference, type Enclosure, exactly, product, sum } from "../../math/enclosure.js";
import { compare, fromNumber, type Rational, toNumber } from "../../math/rational.js";
import { UNIT_ROUNDOFF } from "../../math/wide.js";
import { fix, option } from "../../text/advice.js";
import { LimitError } from "../../text/errors.js";
import type { Condensation } from "../condensation.js";
import { DEFAULT_MAX_SECONDS } from "../limits.js";
import type { Monitor } from "../monitor.js";
import type { OutcomeSet } from "../outcome-set.js";
import type { SolveOptions } from "../solve/solver.js";
import { leastCount, type PoissonChances, poissonChances } from "./poisson.js";
import { Ticks } from "./ticks.js";

/** The share of the answer that the ticks not taken may leave open. */
const TOLERANCE = 1e-13;
/** More than all that underflows, and than the Poisson chances that are left out. */
const UNDERFLOW = exactly(fromNumber(1e-270));
const SECONDS_PER_WORK = 2e-9;
const WORK_PER_TICK = 20;
const WORK_PER_REPORT = 1e7;
/** With too many ticks ahead, this much is spent in the hope that all games end long before. */
const TRIAL_SECONDS = 2;
/** More would leave bounds too wide to be worth printing. */
const MOST_ROUNDINGS = 1e12;

function tooManyTicks(ticks: number, isForTime: boolean): LimitError {
  return new LimitError("too-slow", {
    reason: `The fastest state can be left some ${ticks.toPrecision(2)} times by then, which would take too long to follow.`,
    fixes: [
      "ask for an earlier time",
      "make the fastest transitions immediate",
      ...(isForTime ? [fix`raise ${option("maxSeconds")}`] : []),
    ],
  });
}

/** `limit` is the chance at any time. `time` must be above 0. */
export async function chanceByTime(
  condensation: Condensation,
  outcomes: OutcomeSet,
  time: Rational,
  limit: Enclosure,
  { maxSeconds = DEFAULT_MAX_SECONDS }: SolveOptions,
  monitor: Monitor,
): Promise<Enclosure> {
  if (limit.upper.numerator === 0n) return limit;
  await monitor.report("following the time");
  const ticks = new Ticks(condensation, outcomes, time);
  const [{ mean, roundings }, work, atAnyTime] = [ticks, ticks.work + WORK_PER_TICK, toNumber(limit.lower)];
  const canBound = mean * roundings <= MOST_ROUNDINGS;
  const isInReach = canBound && mean * work * SECONDS_PER_WORK <= maxSeconds;
  const [first, perReport] = [leastCount(mean), Math.ceil(WORK_PER_REPORT / work)];
  let poisson: PoissonChances | undefined;
  let [count, found, tail] = [0, 0, 1];
  for (; ; count++, ticks.advance()) {
    if (count >= first) poisson ??= poissonChances(mean);
    if (poisson && count >= poisson.first) {
      found += poisson.chances[count - poisson.first] * ticks.fromStart;
      tail = poisson.tails[count - poisson.first];
    }
    // More ticks give at least the chance so far, and at most the limit. That a value looks steady would prove nothing.
    const open = tail * (atAnyTime - ticks.fromStart);
    if (open <= (TOLERANCE + count * UNIT_ROUNDOFF) * (found + tail * ticks.fromStart)) break;
    if (count % perReport > 0) continue;
    await monitor.report("following the time", Math.min(count, Math.ceil(mean)), Math.ceil(mean));
    if (!isInReach && count * work * SECONDS_PER_WORK > TRIAL_SECONDS) throw tooManyTicks(mean, canBound);
  }
  const error = ((count + 1) * (roundings + 2) + (poisson?.roundings ?? 0)) * UNIT_ROUNDOFF;
  const bounds = (value: number): Enclosure => around(fromNumber(value), error);
  const { lower } = difference(bounds(found + tail * ticks.fromStart), UNDERFLOW);
  const { upper } = sum([bounds(found), product(bounds(tail), limit), UNDERFLOW]);
  return asProbability({ lower, upper: compare(upper, limit.upper) < 0 ? upper : limit.upper });
}
