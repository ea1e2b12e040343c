/** Estimates the long run. Each position counts for as long as it lasts, in time or else for one step. */

import { GOES_ON } from "../../markov/model.js";
import { Sample } from "../../markov/simulation/sample.js";
import { toNumber } from "../../math/rational.js";
import { fix, option } from "../../text/advice.js";
import { InputError } from "../../text/errors.js";
import { expressionAt } from "../conditions.js";
import type { Census } from "../expression.js";
import type { Game } from "../game.js";
import type { GamePlayable } from "../game-model.js";
import type { Estimate, RunLimits, Sampler } from "../sampler.js";

type Averages = Record<string, Estimate>;

interface Estimates {
  longRun: { per?: "time"; tokens: Averages; firings: Averages; rewards: Averages; averages?: Averages };
}

export const NO_CENSUS: Census = { places: () => [], transitions: () => [], take() {}, tokensIn: () => [] };

export function named<Value>(names: readonly string[], valueAt: (index: number) => Value): Record<string, Value> {
  return Object.fromEntries(names.map((name, index) => [name, valueAt(index)]));
}

/** Without time, a run's first half is its warm-up. */
export function warmUpOf(maxSteps: number): number {
  return Math.floor(maxSteps / 2);
}

/** Gives a function that writes the tokens on each place, and then each expression's value. */
function measuring(game: Game, playable: GamePlayable, texts: readonly string[]): (values: Float64Array) => void {
  const { census = NO_CENSUS } = playable.measures;
  const expressions = texts.map((text) => expressionAt(game, playable, text).evaluate);
  const [places, sizes] = [census.places().length, [] as number[]];
  const sizeOf = (content: number): number => census.tokensIn(content).reduce((size, [, count]) => size + count, 0);
  return (values) => {
    values.fill(0);
    census.take((place, content) => {
      // A negative number is no index, and need not stand for the same tokens next time.
      if (content >= 0) sizes[content] ??= sizeOf(content);
      values[place] += content >= 0 ? sizes[content] : sizeOf(content);
    });
    for (let index = 0; index < expressions.length; index++) {
      const value = expressions[index]();
      values[places + index] = typeof value === "object" ? toNumber(value) : Number(value);
    }
  };
}

export function longRunSampler(
  game: Game,
  playable: GamePlayable,
  texts: readonly string[],
  limits: RunLimits,
): Sampler<Estimates> {
  const [{ clock }, { census = NO_CENSUS }] = [playable, playable.measures];
  // Discounted totals say nothing of what a late step earns.
  const earned = playable.undiscounted ?? playable.earned ?? [];
  const [places, transitions] = [census.places(), census.transitions()];
  const firings = places.length + texts.length;
  const rewards = firings + transitions.length;
  const samples = Array.from({ length: rewards + game.rewards.length }, () => new Sample());
  const [first, last] = clock
    ? [limits.warmUp ?? 0, limits.until as number]
    : [warmUpOf(limits.maxSteps), limits.maxSteps];
  const [measure, held, before] = [
    measuring(game, playable, texts),
    new Float64Array(firings),
    new Float64Array(game.rewards.length),
  ];
  let since = 0;
  function holdUntil(seen: Float64Array, now: number): void {
    const stay = now - Math.max(since, first);
    for (let slot = 0; stay > 0 && slot < held.length; slot++) seen[slot] += stay * held[slot];
    since = now;
  }
  return {
    slots: samples.length,
    watch(seen, step) {
      const now = clock ? clock.now : step;
      holdUntil(seen, now);
      if (now > first) {
        const label = playable.latestLabel?.();
        if (label !== undefined) seen[label + (label < 0 ? rewards : firings)]++;
        for (let reward = 0; reward < before.length; reward++)
          seen[rewards + reward] += earned[reward] - before[reward];
      }
      before.set(earned);
      if (clock || now >= first || playable.ending() !== GOES_ON) measure(held);
    },
    finish(seen) {
      const end = clock && playable.ending() === GOES_ON ? clock.now : last;
      holdUntil(seen, end);
      for (let slot = 0; slot < seen.length; slot++) seen[slot] = end > first ? seen[slot] / (end - first) : Number.NaN;
    },
    add({ seen }) {
      if (samples.length > 0 && Number.isNaN(seen(0))) {
        const reason = `A run was stopped by time ${first}, so it has no time to average over.`;
        throw new InputError("bad-option", {
          reason,
          fixes: [fix`lower ${option("warmUp")}`, "let the runs last longer"],
        });
      }
      for (const [slot, sample] of samples.entries()) sample.add(seen(slot));
    },
    estimates(estimator) {
      const from = (slot: number, names: readonly string[]): Averages =>
        named(names, (index) => estimator.mean(samples[slot + index], true));
      return {
        longRun: {
          ...(clock && { per: "time" }),
          tokens: from(0, places),
          firings: from(firings, transitions),
          rewards: from(rewards, game.rewards),
          ...(texts.length > 0 && { averages: from(places.length, texts) }),
        },
      };
    },
  };
}
