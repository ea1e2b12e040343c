/** The agent that sees the whole marking, and plays best. */

import { type AnalysisOptions, reshaped } from "../../../analysis/analyze.js";
import { type Aim, solveGame } from "../../../analysis/best-play.js";
import type { Optimum } from "../../../markov/decision/objective.js";
import { shortestWins } from "../../../markov/decision/shortest-wins.js";
import { GOES_ON } from "../../../markov/model.js";
import type { Monitor } from "../../../markov/monitor.js";
import { NO_CHOICE, type Process } from "../../../markov/process.js";
import { divide, type Rational, ZERO } from "../../../math/rational.js";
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

/** Keeps the best moves that win soonest. `discount` is that which has stopped the process. */
async function quickestOptimum(
  process: Process,
  discount: Rational | undefined,
  options: AnalysisOptions,
  monitor: Monitor,
): Promise<Optimum & Pick<BestMoves, "ties">> {
  const ties = await shortestWins(process, WIN, options, monitor);
  const policy = Int32Array.from(process.outcome, (outcome, state) =>
    outcome === GOES_ON ? ties.kept.indexOf(1, process.choiceStart[state]) : NO_CHOICE,
  );
  // A game that may be stopped must outlast its last step too, which the discount doesn't count.
  const bound = !discount ? ties.bound : process.outcome[0] === GOES_ON ? divide(ties.bound, discount) : ZERO;
  return { bound, isExact: ties.isExact, policy, decided: new Uint8Array(process.states).fill(1), ties };
}

export async function optimalGame(
  world: PlayedWorld,
  setup: Setup & { rules: Variant },
  options: AnalysisOptions,
  monitor: Monitor,
): Promise<PaperGame & { best: BestMoves }> {
  const blind = worldGame(layoutOf(world), { rules: setup.rules, keepsArrows: setup.keepsArrows, agent: "blind" });
  const model = blind.createModel();
  const shaped = reshaped({ ...blind, layOut: undefined, createModel: () => model }, options);
  const { discount, rewards } = shaped;
  const aim: Aim = { name: discount ? rewards[0] : "win", direction: "max" };
  const optimizer = (process: Process): Promise<Optimum> => quickestOptimum(process, discount, options, monitor);
  const best = { ...(await solveGame(shaped, aim, options, monitor, { optimizer })), model } as BestMoves;
  const game = worldGame(world, setup, (surroundings) => optimalMind(best, surroundings));
  const ties: Notice = {
    code: "near-ties",
    message:
      "Moves that are equally good to 24 digits count as equal. The best chance of a win is proven all the same, and the other figures are proven for these moves.",
  };
  return {
    ...game,
    best,
    warnings: (possible) => [...(game.warnings?.(possible) ?? []), ...(best.ties.hasExactTies ? [] : [ties])],
  };
}
