/** The agent that sees the whole marking, and plays best. */

import { type AnalysisOptions, reshaped } from "../../../analysis/analyze.js";
import { type Aim, type Optimality, problemOf } from "../../../analysis/best-play.js";
import { shortestWins } from "../../../markov/decision/shortest-wins.js";
import { GOES_ON } from "../../../markov/model.js";
import type { Monitor } from "../../../markov/monitor.js";
import { divide, ZERO } from "../../../math/rational.js";
import type { Notice } from "../../../text/errors.js";
import { type PaperGame, worldGame } from "../game.js";
import { type BestMoves, keptMask } from "../moves.js";
import { WIN } from "../net.js";
import type { Variant } from "../rules.js";
import { layoutOf } from "../scenario.js";
import type { PlayedWorld, Setup } from "../setup.js";
import { Memoryless, type Mind } from "./mind.js";
import type { Surroundings } from "./surroundings.js";

function optimalMind(best: BestMoves, { game }: Surroundings): Mind {
  const state = new Int32Array(1 + game.words.length);
  return new Memoryless(() => {
    state[0] = game.encode();
    for (let index = 0; index < state[0]; index++) state[1 + index] = game.words[index];
    return keptMask(best, best.graph.numberOf(state.subarray(0, 1 + state[0])));
  });
}

export async function optimalGame(
  world: PlayedWorld,
  setup: Setup & { rules: Variant },
  options: AnalysisOptions,
  monitor: Monitor,
): Promise<PaperGame & { best: Optimality; moves: BestMoves }> {
  const blind = worldGame(layoutOf(world), { rules: setup.rules, keepsArrows: setup.keepsArrows, agent: "blind" });
  const model = blind.createModel();
  const shaped = reshaped({ ...blind, layOut: undefined, createModel: () => model }, options);
  const { discount, rewards } = shaped;
  const aim: Aim = { name: discount ? rewards[0] : "win", direction: "max" };
  const { graph, process, objective, discounted } = await problemOf(shaped, aim, options, monitor);
  const wins = await shortestWins(discounted ?? process, WIN, options, monitor);
  const takes: Optimality["takes"] = (_, choice) => wins.kept[choice] === 1;
  const best = { graph, model, takes, ...wins };
  // A game that may be stopped must outlast its last step too, which the discount doesn't count.
  const bound = !discount ? wins.bound : process.outcome[0] === GOES_ON ? divide(wins.bound, discount) : ZERO;
  const game = worldGame(world, setup, (surroundings) => optimalMind(best, surroundings));
  const ties: Notice = {
    code: "near-ties",
    message:
      "Moves that are equally good to 24 digits count as equal. The best chance of a win is proven all the same, and the other figures are proven for these moves.",
  };
  return {
    ...game,
    moves: best,
    best: { ...aim, objective, bound, graph, isExact: best.isExact, takes },
    warnings: (possible) => [...(game.warnings?.(possible) ?? []), ...(best.hasExactTies ? [] : [ties])],
  };
}
