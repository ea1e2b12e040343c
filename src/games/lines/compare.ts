/** Which player is better? Each plays the same seeds, and the games are compared in pairs. */

import { Estimator } from "../../analysis/sampler.js";
import { Sample } from "../../markov/simulation/sample.js";
import type { Notice } from "../../text/errors.js";
import type { LinesSimulation } from "./estimates.js";
import { MOVES, SCORE } from "./odds/model.js";
import type { Seats } from "./playable.js";
import { entrantOf, type PlayerChoice } from "./players.js";
import type { Start } from "./read-board.js";
import { checkPlayerList, type Pairing, refuseGiven, type SamplingOfGames, seatsOf, withDefaults } from "./simulate.js";

export interface LinesComparison {
  results: LinesSimulation[];
  /** Each under its player's name. */
  warnings: Notice[];
}

function againstFirst(): Pairing {
  let first: { view: LinesSimulation; earned: readonly number[][] } | undefined;
  return (view, earned) => {
    first ??= { view, earned };
    if (view === first.view) return view;
    const differences = first.earned.map((totals, reward) => {
      const sample = new Sample();
      for (const [run, total] of totals.entries()) sample.add(earned[reward][run] - total);
      return new Estimator(view.alpha).mean(sample, true);
    });
    view.difference = { from: first.view.player, moves: differences[MOVES], score: differences[SCORE] };
    return first.view;
  };
}

/** A table for each player, and the options that all must be simulated with, in order and from one seed. */
export function comparing(
  players: readonly PlayerChoice[],
  start: Start,
  options: SamplingOfGames,
): { tables: Seats[]; options: SamplingOfGames } {
  checkPlayerList(players);
  refuseGiven(options);
  // A player that can't play is refused before the others have taken their time.
  for (const player of players) entrantOf(player, start.rules);
  return {
    tables: players.map((player) => seatsOf(start, { player })),
    options: { ...options, ...withDefaults(players, start.rules, options), pair: againstFirst() },
  };
}
