/** What every analysis of a game with time has in common. */

import { timelessLoop } from "../markov/stays.js";
import type { Rational } from "../math/rational.js";
import { readRational } from "../math/weights.js";
import { type Fix, fix, option } from "../text/advice.js";
import { InputError } from "../text/errors.js";
import { printable, quotedState, shown } from "../text/safe.js";
import type { Game } from "./game.js";
import type { StateGraph } from "./state-graph.js";

const MOST_FIRINGS_SHOWN = 12;

export function checkTimeIsFree({ timing, outcomes, rewards }: Game): void {
  if (!timing || ![...outcomes, ...rewards].includes("time")) return;
  const what = outcomes.includes("time") ? "an outcome" : "a reward";
  throw new InputError(
    "bad-net",
    `The game has time, which is counted anyway, so ${what} can't be called "time". Rename it.`,
  );
}

/** The value of the option with this name, read exactly. `others` are what a game without time has in its place. */
export function timeGiven({ timing }: Game, name: string, given: number | string, ...others: Fix[]): Rational {
  const time = readRational(given);
  if (!time || time.numerator < 0n)
    throw new InputError("bad-option", {
      reason: `${shown(given)} is not a time.`,
      fixes: [fix`give ${option(name)} a number from 0 on, such as 10, 2.5 or 1/3`],
    });
  if (timing) return time;
  const reason = "The game has no time, since nothing in it has a rate or a delay.";
  throw new InputError("no-time", { reason, fixes: [...others, fix`leave out ${option(name)}`] });
}

export function refuseTimelessLoop(graph: StateGraph): void {
  const loop = timelessLoop(graph.condensation);
  if (!loop) return;
  const firings = graph.stepsAlong(loop.slice(0, MOST_FIRINGS_SHOWN + 1)).map(printable);
  const way = [...firings, ...(loop.length > MOST_FIRINGS_SHOWN + 1 ? ["…"] : [])].join(" → ");
  const from = quotedState(graph.describe(loop[0]));
  throw new InputError("timeless-loop", {
    reason: `Time stops in a loop that takes none and is never left: ${way}, from ${from}.`,
    fixes: ["give one of its transitions a rate or a delay", "give it a way out"],
  });
}
