/** The documented JSON of a simulation of Lines, as a view of the one result. */

import type { Estimates } from "../../analysis/questions/index.js";
import type { Estimate } from "../../analysis/sampler.js";
import { Estimator } from "../../analysis/sampler.js";
import { type Sampled, shareIn } from "../../analysis/simulate.js";
import { type Batch, UNFINISHED } from "../../markov/simulation/batch.js";
import type { Notice } from "../../text/errors.js";
import { REWARDS } from "./odds/model.js";
import { INVALID, OUTCOMES, type Seats } from "./playable.js";
import type { LinesRules } from "./rules.js";
import { leadersOf } from "./standings.js";

export interface LinesSimulation extends Estimates, Partial<Pick<Sampled, "exact" | "consistent" | "checks">> {
  rules: LinesRules;
  /** "policy", or the player's name, or the names of several with commas between. */
  player: string;
  seed: number;
  runs: number;
  alpha: number;
  maxMoves: number;
  /** Games that were cut off. They count with the moves and the score that they had reached. */
  unfinished: number;
  /** Games that a function of yours ended by an invalid move. They count in the same way. */
  invalid?: number;
  moves: Estimate;
  /** Of all players together. */
  score: Estimate;
  cleared: Estimate;
  /** If the rules have a goal. */
  reached?: Estimate;
  /** With the `avoid` option. */
  avoided?: Estimate;
  /** With several players. Unless they are a team, each has its share of outright wins, and `ties` has the drawn games. */
  team?: boolean;
  players?: { player: string; score: Estimate; wins?: Estimate }[];
  ties?: Estimate;
  /** In a comparison, for each player after the first: the mean of its own figure less the first one's, game by game. */
  difference?: { from: string; moves: Estimate; score: Estimate };
  warnings: Notice[];
}

/** The `avoid` option adds its outcome after the game's own. */
const AVOIDED = OUTCOMES.length;

/** Counts who has won the games of several rivals. A game that was cut off or avoided has no winner, and is no tie. */
export class WinTally {
  private readonly wins: number[];
  private ties = 0;
  private games = 0;
  private unfinished = 0;

  constructor(players: number) {
    this.wins = new Array(players).fill(0);
  }

  add({ outcomes, steps, earned }: Batch): void {
    this.games += outcomes.length;
    for (const [run, outcome] of outcomes.entries()) {
      if (outcome === AVOIDED) continue;
      const scores = earned.slice(REWARDS.length).map((totals) => totals[run]);
      const leaders = leadersOf(scores, outcome === INVALID ? steps[run] % scores.length : undefined);
      if (outcome === UNFINISHED) this.unfinished++;
      else if (leaders.length === 1) this.wins[leaders[0]]++;
      else this.ties++;
    }
  }

  shares(alpha: number): { wins: Estimate[]; ties: Estimate } {
    const shareOf = (count: number): Estimate => new Estimator(alpha).share(count, this.games, this.unfinished);
    return { wins: this.wins.map(shareOf), ties: shareOf(this.ties) };
  }
}

function neverNegative({ mean, interval }: Estimate): Estimate {
  return { mean, interval: interval && [Math.max(0, interval[0]), interval[1]] };
}

export function viewOf(
  sampled: Sampled,
  { rules, players, team }: Seats,
  names: readonly string[],
  tally?: WinTally,
): LinesSimulation {
  const { name, target, maxSteps, counts, intervals, steps, rewards, ...rest } = sampled;
  const { exact, consistent, checks, seed, alpha, ...answers } = rest;
  for (const [reward, estimate] of Object.entries(rewards)) rewards[reward] = neverNegative(estimate);
  const [moves, score, ...scores] = Object.values(rewards);
  const shares = tally?.shares(alpha);
  const seated = scores.map((own, seat) => ({
    player: names[seat],
    score: own,
    ...(shares && { wins: shares.wins[seat] }),
  }));
  return {
    ...{ rules, player: names.join(","), seed, alpha, maxMoves: maxSteps, ...answers },
    ...(exact && { exact, consistent, checks }),
    unfinished: counts.unfinished,
    ...(players.some((choice) => typeof choice === "function") && { invalid: counts.invalid }),
    moves,
    score,
    cleared: shareIn(sampled, "cleared"),
    ...(rules.goal && { reached: shareIn(sampled, "reached") }),
    ...("avoided" in counts && { avoided: shareIn(sampled, "avoided") }),
    ...(players.length > 1 && { team, players: seated }),
    ...(shares && { ties: shares.ties }),
  };
}
