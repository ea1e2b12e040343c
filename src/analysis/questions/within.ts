/** Does it end in time? */

import { type Exactness, optimumWithin, probabilityWithin } from "../../markov/horizon.js";
import type { Monitor } from "../../markov/monitor.js";
import type { Process } from "../../markov/process.js";
import type { SolveOptions } from "../../markov/solve/solver.js";
import { atMostOne } from "../../math/enclosure.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { fix, option } from "../../text/advice.js";
import { InputError } from "../../text/errors.js";
import { counted, grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import type { Solution } from "../best-play.js";
import { type Game, mainOutcomesOf, targetName } from "../game.js";
import type { Question } from "../question.js";
import { deadlineFigures } from "../question.js";

export interface Asked {
  /** Also gives the chances of ending in at most this many steps. */
  within?: number;
}

export interface Answer {
  /** With the `within` option. For a player with an aim, it has the best chance of one outcome. */
  within: { steps: number; probability: Record<string, Quantity> };
}

function exactnessOf({ method = "auto" }: SolveOptions): Exactness {
  return method === "auto" ? "if-quick" : method === "bounded" ? "never" : "always";
}

/** The best chance for a deadline, which may take other choices: of the aim if that is an outcome, and else of the target. */
export async function bestWithin(
  game: Game,
  { name, graph, objective, opposes }: Solution,
  steps: number,
  options: SolveOptions,
  monitor: Monitor,
): Promise<Record<string, Quantity>> {
  if (opposes && !("outcomes" in objective))
    throw new InputError("bad-option", {
      reason: `An aim of ${quoted(name)} doesn't say which side wants which outcome by a deadline.`,
      fixes: ["aim at an outcome", fix`save the policy, and play it with ${option("policy")}`],
    });
  const wanted =
    "outcomes" in objective
      ? { name, ...objective }
      : { name: targetName(game), outcomes: game.target, sign: 1 as const };
  const chance = await optimumWithin(
    graph.process as Process,
    graph.condensation,
    { ...wanted, opposes },
    steps,
    exactnessOf(options),
    monitor,
  );
  return { [wanted.name]: toQuantity(atMostOne(chance)) };
}

export const WITHIN: Question<Asked, Answer> = {
  options: { within: { takes: "count", flag: ["--within <steps>", "also give the chances within this many steps"] } },

  async answer({ game, absorption }, options, monitor) {
    const steps = options.within as number;
    if (game.best && game.given !== undefined) {
      const reason = "Under best play a deadline takes other choices, which change the games that count.";
      throw new InputError("bad-option", {
        reason,
        fixes: [fix`leave out ${option("given")}`, fix`save the policy, and play it with ${option("policy")}`],
      });
    }
    if (game.best)
      return { within: { steps, probability: await bestWithin(game, game.best, steps, options, monitor) } };
    const chances: [string, Quantity][] = [];
    for (const { name, outcomes } of mainOutcomesOf(game)) {
      const chance = await probabilityWithin(absorption.condensation, outcomes, steps, exactnessOf(options), monitor);
      chances.push([name, toQuantity(absorption.asShare(chance))]);
    }
    return { within: { steps, probability: Object.fromEntries(chances) } };
  },

  tables({ within, objective }, labelOf) {
    if (!within) return [];
    const isLeast = objective?.direction === "min" && objective.name in within.probability;
    const figures = deadlineFigures(within.probability, "within", grouped(within.steps), labelOf);
    const opening = objective ? `At ${isLeast ? "least" : "most"}, within` : "Within";
    return [{ title: `${opening} ${counted(within.steps, "step")}`, figures }];
  },
};
