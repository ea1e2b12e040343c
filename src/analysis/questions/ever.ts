/** Does it ever happen? The game is cut off where the condition first holds, and all else is one other ending. */

import { GOES_ON } from "../../markov/model.js";
import { only } from "../../markov/outcome-set.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { conditionWatcher } from "../conditions.js";
import type { Game } from "../game.js";
import type { GameModel } from "../game-model.js";
import { figure, listOf, type Question } from "../question.js";
import { absorptionOf } from "../solve.js";
import { watching } from "../watch.js";

export interface Asked {
  /** Conditions. Also gives the chance that each holds at some time, the start included. */
  ever?: string | readonly string[];
}

export interface Answer {
  /** With the `ever` option, by condition. */
  ever: Record<string, Quantity>;
}

const [HELD, NEVER] = [0, 1];

/** Among some of the games, their own condition must have held too. */
function until(game: Game, condition: string): GameModel {
  return watching(game, [condition, ...listOf(game.given)], ["held", "never"], (haveHeld, expand) => {
    if (haveHeld) return HELD;
    return expand() === GOES_ON ? GOES_ON : NEVER;
  });
}

export const EVER: Question<Asked, Answer> = {
  options: {
    ever: {
      takes: "expressions",
      flag: ["--ever <condition>", 'also give the chance that this holds at some time, such as "value(purse)<2"'],
    },
  },
  isSimulated: true,

  async answer({ game, absorption }, options, monitor) {
    const chances: [string, Quantity][] = [];
    for (const condition of listOf(options.ever)) {
      const cutOff = { ...game, createModel: () => until(game, condition) };
      const chance = (await absorptionOf(cutOff, options, monitor)).probability(only(HELD));
      chances.push([condition, toQuantity(absorption.asShare(chance))]);
    }
    return { ever: Object.fromEntries(chances) };
  },

  sampler(game, playable, { ever }) {
    const conditions = listOf(ever);
    const tallies = conditions.map(() => ({ runs: 0, held: 0, open: 0 }));
    return {
      slots: conditions.length,
      watch: conditionWatcher(game, playable, conditions),
      add({ seen, isFinished }) {
        for (const [slot, tally] of tallies.entries()) {
          tally.runs++;
          if (seen(slot)) tally.held++;
          else if (!isFinished) tally.open++;
        }
      },
      estimates: (estimator) => ({
        ever: Object.fromEntries(
          tallies.map(({ runs, held, open }, slot) => [conditions[slot], estimator.share(held, runs, open)]),
        ),
      }),
    };
  },

  tables: ({ ever }) =>
    ever === undefined
      ? []
      : [
          {
            title: "At some time",
            figures: Object.entries(ever).map(([condition, value]) =>
              figure(`ever ${condition}`, "chance", value, condition),
            ),
          },
        ],
};
