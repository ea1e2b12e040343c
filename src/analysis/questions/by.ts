/** Does it end by a certain time? */

import type { Stays } from "../../markov/chain.js";
import type { Condensation } from "../../markov/condensation.js";
import { incrementsOf } from "../../markov/distribution/increments.js";
import { chancesUpTo } from "../../markov/distribution/levels.js";
import type { Monitor } from "../../markov/monitor.js";
import { ANY_ENDING, hasOutcome, only, outcomesIn } from "../../markov/outcome-set.js";
import { calculate } from "../../markov/solve/arithmetic.js";
import { chanceByTime } from "../../markov/uniformization/by-time.js";
import { type Enclosure, sum } from "../../math/enclosure.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { type Rational, signOf, toNumber } from "../../math/rational.js";
import { fix, option } from "../../text/advice.js";
import { LimitError } from "../../text/errors.js";
import { byName, type Game, mainOutcomesOf } from "../game.js";
import type { Question } from "../question.js";
import { deadlineFigures } from "../question.js";
import type { Solved, SolvingOptions } from "../solve.js";
import { timeGiven } from "../timing.js";

export interface Asked {
  /** For a game with time: also gives the chances of ending by this time, which is included. */
  by?: number | string;
}

export interface Answer {
  /** With the `by` option. For a player with an aim, the chances under the policy that was found for that. */
  by: { time: number; probability: Record<string, Quantity> };
}

/** A simulated time is a sum of doubles, in which 0.1 + 0.2 is later than 0.3. */
const ROUNDING = 1e-12;

function deadlineOf(game: Game, { by = 0 }: Asked): Rational {
  return timeGiven(game, "by", by, fix`give a number of steps with ${option("within")}`);
}

/** By time 0 it matters only whether a state takes time, so rates can be taken for delays. */
function withUnitStays(condensation: Condensation): Condensation {
  const { amounts, index } = condensation.chain.stays as Stays;
  return { ...condensation, chain: { ...condensation.chain, stays: { amounts: amounts.map(signOf), index } } };
}

/** For each ending, its chance among all games. */
async function chancesBy(
  { game, absorption, odds }: Solved,
  time: Rational,
  options: SolvingOptions,
  monitor: Monitor,
): Promise<Enclosure[]> {
  const { condensation } = absorption;
  const { outcomes: all, states } = condensation.chain;
  if (game.timing === "rates" && time.numerator > 0n) {
    const chances: Enclosure[] = [];
    for (const { outcomes } of mainOutcomesOf(game))
      chances.push(await chanceByTime(condensation, outcomes, time, absorption.chanceOf(outcomes), options, monitor));
    return chances;
  }
  const increments = incrementsOf(time.numerator > 0n ? condensation : withUnitStays(condensation), ANY_ENDING, "time");
  const limits = all.map((_, outcome) => absorption.chanceOf(only(outcome)));
  const chances = await calculate(
    odds.method === "bounded" ? Number.POSITIVE_INFINITY : states,
    options,
    monitor,
    (arithmetic) => chancesUpTo(increments, time, limits, arithmetic),
  );
  return mainOutcomesOf(game).map(({ outcomes }) =>
    sum(outcomesIn(outcomes, game.outcomes.length).map((outcome) => chances[outcome])),
  );
}

export const BY: Question<Asked, Answer> = {
  options: { by: { takes: "number", flag: ["--by <time>", "also give the chances of ending by this time"] } },
  isSimulated: true,

  reshape(game, asked) {
    deadlineOf(game, asked);
    return game;
  },

  checkSolvable({ timing }, { method = "auto" }) {
    if (timing !== "rates" || method === "auto" || method === "bounded") return;
    const reason = "With rates, the chance by some time is no fraction, and has only bounds.";
    throw new LimitError("no-fractions", { reason, fixes: [fix`leave out ${option("method")}`] });
  },

  async answer(solved, options, monitor) {
    const time = deadlineOf(solved.game, options);
    const chances = await chancesBy(solved, time, options, monitor);
    const named = mainOutcomesOf(solved.game).map(({ name }, index) => ({ name, chance: chances[index] }));
    const probability = byName(named, ({ chance }) => toQuantity(solved.absorption.asShare(chance)));
    return { by: { time: toNumber(time), probability } };
  },

  sampler(game, _playable, asked) {
    const deadline = toNumber(deadlineOf(game, asked));
    const endings = mainOutcomesOf(game).map((ending) => ({ ...ending, runs: 0 }));
    let [counted, open] = [0, 0];
    return {
      slots: 0,
      add({ isFinished, outcome, time }) {
        counted++;
        if (time > deadline * (1 + ROUNDING)) return;
        if (isFinished) for (const ending of endings) ending.runs += Number(hasOutcome(ending.outcomes, outcome));
        // A run that lasted until just the deadline has had all its firings by then.
        else if (time !== asked.until || time < deadline) open++;
      },
      estimates: (estimator) => ({
        by: { time: deadline, probability: byName(endings, ({ runs }) => estimator.share(runs, counted, open)) },
      }),
    };
  },

  tables({ by, objective }, labelOf) {
    if (!by) return [];
    const figures = deadlineFigures(by.probability, "by", `${by.time}`, labelOf);
    const note = objective && "Under the policy that was found for the aim. Another may do better by this time.";
    return [{ title: `By time ${by.time}`, figures, note }];
  },
};
