/** Can it be done without that? A condition ends the game, with an outcome of its own. */

import { GOES_ON } from "../../markov/model.js";
import { only, union } from "../../markov/outcome-set.js";
import { InputError } from "../../text/errors.js";
import { expressionAt } from "../conditions.js";
import { holds } from "../expression.js";
import type { PlayableGame, PlayableSettings } from "../game.js";
import { modelLike, type Position, playableLike } from "../game-model.js";
import type { Question } from "../question.js";
import { listOf } from "../question.js";

export interface Asked {
  /** Ends the game as "avoided" once one of these conditions holds, unless another outcome holds there too. */
  avoid?: string | readonly string[];
}

const AVOIDED = "avoided";

export const AVOID: Question<Asked> = {
  options: {
    avoid: { takes: "expressions", flag: ["--avoid <condition>", 'end the game as "avoided" once this holds'] },
  },
  isSimulated: true,

  reshape(game, { avoid }) {
    if ([...game.outcomes, ...game.rewards].includes(AVOIDED))
      throw new InputError("bad-option", `The game has its own "${AVOIDED}", which avoiding would add. Rename it.`);
    const conditions = listOf(avoid);
    const { createPlayable, scoring } = game as Partial<PlayableGame>;
    const index = game.outcomes.length;
    const outcomes = [...game.outcomes, AVOIDED];
    const group = { name: AVOIDED, outcomes: only(index), nouns: ["avoided game", "avoided games"], check: AVOIDED };
    const endingWhenMet = (position: Position): number => {
      const own = position.ending();
      return own === GOES_ON || outcomes[own] === game.defaultOutcome ? index : own;
    };
    const endingAt = (position: Position): (() => number) => {
      const tests = conditions.map((text) => expressionAt(game, position, text).evaluate);
      return () => (tests.some(holds) ? endingWhenMet(position) : GOES_ON);
    };
    return {
      ...game,
      outcomes,
      lengthGroups: game.lengthGroups.length > 0 ? [...game.lengthGroups, group] : [],
      mainOutcomes: game.mainOutcomes && [...game.mainOutcomes, group],
      endingsListed: undefined,
      scoring: scoring && {
        ...scoring,
        rest: {
          ...scoring.rest,
          name: `not ${scoring.target.name}`,
          outcomes: union(scoring.rest.outcomes, group.outcomes),
        },
        parts: [...scoring.parts, group],
      },
      // What can't happen any more is the condition's doing.
      warnings: undefined,
      createModel() {
        const model = game.createModel();
        const stop = endingAt(model);
        const stopIn = (state: Int32Array, length: number): number => (model.look(state, length) ? stop() : GOES_ON);
        const { growth } = model;
        return modelLike(model, {
          outcomes,
          growth: growth && {
            ...growth,
            proof: (trails, effort, stops) => growth.proof?.(trails, effort, [...stops, endingAt]),
          },
          ending: () => (stop() === GOES_ON ? model.ending() : stop()),
          expand(state, length, sink) {
            const outcome = stopIn(state, length);
            return outcome === GOES_ON ? model.expand(state, length, sink) : outcome;
          },
          choiceNames: (state) => (stopIn(state, state.length) === GOES_ON ? (model.choiceNames?.(state) ?? []) : []),
        });
      },
      createPlayable(settings?: PlayableSettings) {
        const playable = (createPlayable as PlayableGame["createPlayable"])(settings);
        const stop = endingAt(playable);
        return playableLike(playable, {
          ending: () => (stop() === GOES_ON ? playable.ending() : stop()),
          step: (random) => (stop() === GOES_ON ? playable.step(random) : stop()),
        });
      },
    };
  },
};
