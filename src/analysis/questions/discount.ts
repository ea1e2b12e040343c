/** What is it worth now? Later rewards count less, as in reinforcement learning. */

import { GOES_ON, type StepSink } from "../../markov/model.js";
import { hasOutcome } from "../../markov/outcome-set.js";
import { parseShare } from "../../math/range.js";
import type { Amount } from "../../math/rational.js";
import { compare, formatFraction, ONE, type Rational, toNumber } from "../../math/rational.js";
import { InputError } from "../../text/errors.js";
import { discounting } from "../discounting.js";
import type { Game, PlayableGame, PlayableSettings } from "../game.js";
import { type GameModel, modelLike } from "../game-model.js";
import type { Question } from "../question.js";

export interface Asked {
  /**
   * Above 0 and at most 1. What firing k earns, from 0, counts this to the power k. A game without rewards gets one,
   * "return", which is 1 for the firing that reaches the target.
   */
  discount?: number | string;
}

export interface Answer {
  /** With the `discount` option: that, as a fraction. */
  discount: string;
}

const RETURN = "return";

function factorOf({ discount = 1 }: Asked): Rational {
  return parseShare(discount, "The discount", "0.99");
}

/** A step's state is looked at only once the model has given them all, since it can be in one state at a time. */
function earningAtTarget({ target }: Game, model: GameModel): GameModel {
  let stay: Amount = 0;
  return modelLike(model, {
    rewards: [RETURN],
    stay: model.stay && (() => stay),
    expand(state, length, sink) {
      const calls: (() => void)[] = [];
      const recorder: StepSink = {
        choice: (label) => void calls.push(() => sink.choice(label)),
        step(words, count, weight, label) {
          const next = words.slice(0, count);
          calls.push(() => {
            sink.step(next, count, weight, label);
            if (model.look(next, count) && hasOutcome(target, model.ending())) sink.earn(0, 1, weight);
          });
        },
        earn() {},
      };
      const outcome = model.expand(state, length, recorder);
      if (model.stay && outcome === GOES_ON) stay = model.stay();
      for (const call of calls) call();
      return outcome;
    },
  });
}

export const DISCOUNT: Question<Asked, Answer> = {
  options: {
    discount: {
      takes: "number",
      flag: ["--discount <factor>", "count what firing k earns times this to the power k, also in best play"],
    },
  },
  isSimulated: true,

  reshape(game, asked) {
    const factor = factorOf(asked);
    const hasRewards = game.rewards.length > 0;
    if (!hasRewards && game.outcomes.includes(RETURN))
      throw new InputError("bad-option", `The game has its own "${RETURN}", which a discount would add. Rename it.`);
    const { createPlayable } = game as Partial<PlayableGame> as PlayableGame;
    const discount = compare(factor, ONE) < 0 ? factor : undefined;
    return {
      ...game,
      discount,
      keepsGraph: true,
      rewards: hasRewards ? game.rewards : [RETURN],
      endlessCostsAll: hasRewards && game.endlessCostsAll,
      createModel: () => (hasRewards ? game.createModel() : earningAtTarget(game, game.createModel())),
      createPlayable: (settings?: PlayableSettings) => discounting(game, createPlayable(settings), toNumber(factor)),
    };
  },

  async answer({ odds }, asked) {
    // A game that is discounted need not end.
    odds.warnings = odds.warnings.filter(({ code }) => code !== "endless");
    return { discount: formatFraction(factorOf(asked)) };
  },

  sampler: (_game, _playable, asked) => ({
    slots: 0,
    estimates: () => ({ discount: formatFraction(factorOf(asked)) }),
  }),
};
