/** Which player is better? Each plays the same seeds, and the games are compared in pairs. */

import type { Estimate } from "../../analysis/sampler.js";
import { Estimator } from "../../analysis/sampler.js";
import type { Sampled } from "../../analysis/simulate.js";
import { Sample } from "../../markov/simulation/sample.js";
import { chooseSeed } from "../../math/random.js";
import type { Notice } from "../../text/errors.js";
import type { Board } from "./board.js";
import { MOVES, REWARDS, SCORE } from "./odds/model.js";
import { entrantOf, type PlayerChoice } from "./players.js";
import type { LinesRules } from "./rules.js";
import {
  checkPlayerList,
  type LinesSimulation,
  playManyGames,
  refuseGiven,
  type SamplingOfGames,
  withDefaults,
} from "./simulate.js";

export interface LinesComparison {
  /** A simulation for each player. Each after the first has the mean of its own figure less the first one's, game by game. */
  results: (LinesSimulation & { difference?: { from: string; moves: Estimate; score: Estimate } })[];
  warnings: Notice[];
}

export interface Compared {
  sampled: Sampled;
  view: LinesComparison["results"][number];
}

export async function comparePlayers(
  players: readonly PlayerChoice[],
  rules: LinesRules,
  given: Board | undefined,
  options: SamplingOfGames,
): Promise<Compared[]> {
  checkPlayerList(players);
  refuseGiven(options);
  // A player that can't play is refused before the others have taken their time.
  for (const player of players) entrantOf(player, rules);
  const shared = { ...options, seed: chooseSeed(options.seed), ...withDefaults(players, rules, options) };
  const earnedByFirst: number[][] = REWARDS.map(() => []);
  const results: Compared[] = [];
  for (const player of players) {
    const first = results[0]?.view;
    const differences = REWARDS.map(() => new Sample());
    const onGames: SamplingOfGames["onGames"] = async (batch, ...rest) => {
      for (const [reward, totals] of batch.earned.entries()) {
        for (const [run, total] of totals.entries()) {
          if (first) differences[reward].add(total - earnedByFirst[reward][batch.first + run]);
          else earnedByFirst[reward].push(total);
        }
      }
      await options.onGames?.(batch, ...rest);
    };
    const { sampled, view } = await playManyGames(rules, given, { ...shared, player, onGames });
    const estimates = differences.map((sample) => new Estimator(view.alpha).mean(sample, true));
    const difference = first && { from: first.player, moves: estimates[MOVES], score: estimates[SCORE] };
    results.push({ sampled, view: { ...view, ...(difference && { difference }) } });
  }
  return results;
}

/** Each under its player's name. A copy can no longer be reworded, so `reword` gets the original. */
export function warningsByPlayer(
  results: readonly LinesSimulation[],
  reword = (notice: Notice): Notice => notice,
): Notice[] {
  return results.flatMap(({ player, warnings }) =>
    warnings.map(reword).map((notice) => ({ ...notice, message: `${player}: ${notice.message}` })),
  );
}
