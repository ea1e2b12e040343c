/** Lets the questions watch simulated games. What they see travels with the rewards, so any thread can play. */

import { GOES_ON } from "../markov/model.js";
import { type Batch, UNFINISHED } from "../markov/simulation/batch.js";
import type { PlayableGame } from "./game.js";
import { type GamePlayable, playableLike } from "./game-model.js";
import { askedIn, type Estimates, type Questions } from "./questions/index.js";
import { limited } from "./run-limits.js";
import type { Estimator, Run, RunLimits, Sampler } from "./sampler.js";

export class Sampling {
  readonly playable: GamePlayable;
  /** The slot after the rewards has the time, if the game has any. */
  private readonly timeSlot: number;
  /** Each with the first of its slots among what is earned. */
  private readonly samplers: { sampler: Sampler; first: number }[] = [];

  constructor(game: PlayableGame, asked: Questions & RunLimits) {
    const playable = limited(game.createPlayable(), asked);
    this.timeSlot = game.rewards.length;
    let slots = this.timeSlot + (game.timing ? 1 : 0);
    for (const question of askedIn(asked)) {
      const sampler = question.sampler?.(game, playable, asked);
      if (sampler) this.samplers.push({ sampler, first: slots });
      slots += sampler?.slots ?? 0;
    }
    this.playable = slots > game.rewards.length ? this.watched(playable, new Float64Array(slots)) : playable;
  }

  get isEmpty(): boolean {
    return this.samplers.length === 0;
  }

  /** Gives the samplers a batch, and returns the runs of it that count. */
  add(batch: Batch, estimator: Estimator): Batch {
    if (this.isEmpty) return batch;
    const { outcomes, steps, earned } = batch;
    const counts = Array.from(outcomes, (outcome, index) => {
      const runFor = (first: number): Run => ({
        isFinished: outcome !== UNFINISHED,
        outcome,
        steps: steps[index],
        time: earned[this.timeSlot]?.[index],
        total: (reward) => earned[reward][index],
        seen: (slot) => earned[first + slot][index],
      });
      const verdicts = this.samplers.map(({ sampler, first }) =>
        sampler.counts ? sampler.counts(runFor(first)) : true,
      );
      if (verdicts.includes(undefined)) estimator.undecided++;
      if (!verdicts.every(Boolean)) return false;
      for (const { sampler, first } of this.samplers) sampler.add?.(runFor(first));
      return true;
    });
    const isCounted = (_: number, index: number): boolean => counts[index];
    return {
      ...batch,
      outcomes: outcomes.filter(isCounted),
      steps: steps.filter(isCounted),
      earned: earned.map((totals) => totals.filter(isCounted)),
    };
  }

  estimates(estimator: Estimator): Estimates {
    return Object.assign({}, ...this.samplers.map(({ sampler }) => sampler.estimates(estimator)));
  }

  private watched(playable: GamePlayable, earned: Float64Array): GamePlayable {
    const watchers = this.samplers.map(({ sampler, first }) => ({
      sampler,
      seen: earned.subarray(first, first + sampler.slots),
    }));
    const [{ timeSlot }, stepWatchers] = [this, watchers.filter(({ sampler }) => sampler.watch)];
    let steps = 0;
    function watch(): void {
      for (const { sampler, seen } of stepWatchers) sampler.watch?.(seen, steps);
    }
    return playableLike(playable, {
      earned,
      restart(seed, run) {
        playable.restart(seed, run);
        earned.fill(0);
        steps = 0;
        watch();
      },
      step(random) {
        const outcome = playable.step(random);
        steps++;
        if (outcome === GOES_ON) watch();
        return outcome;
      },
      finish() {
        playable.finish?.();
        if (playable.earned) earned.set(playable.earned);
        if (playable.clock) earned[timeSlot] = playable.clock.now;
        for (const { sampler, seen } of watchers) sampler.finish?.(seen);
      },
    });
  }
}
