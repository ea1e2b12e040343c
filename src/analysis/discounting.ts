import { GOES_ON } from "../markov/model.js";
import { hasOutcome } from "../markov/outcome-set.js";
import type { Game } from "./game.js";
import { type GamePlayable, playableLike } from "./game-model.js";

/** Each step earns `factor` times as much as the one before would. A game without rewards earns 1 on reaching its target. */
export function discounting({ target, rewards }: Game, playable: GamePlayable, factor: number): GamePlayable {
  const earned = new Float64Array(Math.max(1, rewards.length));
  const undiscounted = rewards.length > 0 ? (playable.earned as Float64Array) : new Float64Array(1);
  const before = new Float64Array(earned.length);
  let worth = 1;
  return playableLike(playable, {
    earned,
    undiscounted,
    restart(seed, run) {
      playable.restart(seed, run);
      for (const totals of [earned, undiscounted]) totals.fill(0);
      worth = 1;
    },
    step(random) {
      before.set(undiscounted);
      const outcome = playable.step(random);
      if (outcome !== GOES_ON) return outcome;
      if (rewards.length === 0 && hasOutcome(target, playable.ending())) undiscounted[0] = 1;
      for (let reward = 0; reward < earned.length; reward++)
        earned[reward] += worth * (undiscounted[reward] - before[reward]);
      worth *= factor;
      return GOES_ON;
    },
  });
}
