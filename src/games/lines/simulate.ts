/** Many games of Lines, through the one driver of simulations. */

import type { PlayOptions } from "../../analysis/best-play.js";
import type { Game, PlayableGame } from "../../analysis/game.js";
import type { Policy } from "../../analysis/policy.js";
import type { Estimates } from "../../analysis/questions/index.js";
import type { Estimate } from "../../analysis/sampler.js";
import { Estimator } from "../../analysis/sampler.js";
import { type Sampled, type SimulationOptions, shareIn, simulateGame } from "../../analysis/simulate.js";
import { playIn } from "../../formats/policy-file.js";
import { type Batch, UNFINISHED } from "../../markov/simulation/batch.js";
import { fix, option } from "../../text/advice.js";
import { InputError, type Notice } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { shown } from "../../text/safe.js";
import type { Board } from "./board.js";
import { playersNamed, REWARDS, rewardsFor } from "./odds/model.js";
import { linesGame } from "./odds/subject.js";
import { INVALID, OUTCOMES, PlayableLines, type Seats } from "./playable.js";
import { entrantOf, type PlayerChoice } from "./players.js";
import type { LinesRules } from "./rules.js";
import { leadersOf } from "./standings.js";

/** The `avoid` option adds its outcome after the game's own. */
const AVOIDED = OUTCOMES.length;

/** Counts who has won the games of several rivals. A game that was cut off or avoided has no winner, and is no tie. */
class WinTally {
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

export interface SamplingOfGames
  extends Omit<SimulationOptions, "maxSteps" | "until" | "warmUp" | "trace" | "check" | "onBatch" | "recipeFor"> {
  /** By default 10,000 for the random player, and 100 for any other, whose games are far longer. */
  runs?: number;
  /** A game is cut off after so many moves. 100,000 by default; with a trained player 10,000, or 1,000 under "paper". */
  maxMoves?: number;
  /** @internal Gets every game, in order, with the name of who played it. */
  onGames?: (batch: Batch, game: Game, player: string) => Promise<void>;
  /** @internal Tells other threads how to make the game of these seats. */
  recipeFor?: (seats: Seats) => SimulationOptions["recipeFor"];
}

export interface PlayerOptions extends SamplingOfGames {
  /** "random" by default. */
  player?: PlayerChoice;
  /** In place of a player: several, who take turns on one board in this order. */
  players?: readonly PlayerChoice[];
  /** Whether they play together, so that the sum of their scores counts. */
  team?: boolean;
  /** In place of a player: a policy for a small board, from `analyzeLines`, or the content of its file. That of a race plays both seats. */
  policy?: PlayOptions["policy"];
}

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
  warnings: Notice[];
}

/** A trained player thinks longer, and under the paper's rules hardly ever loses, so its games are cut off sooner. */
export function withDefaults(
  players: readonly PlayerChoice[],
  { preset }: LinesRules,
  { runs, maxMoves }: SamplingOfGames,
): { runs: number; maxMoves: number } {
  const isTrained = players.some((player) => player === "learned" || typeof player === "object");
  return {
    runs: runs ?? (players.every((player) => player === "random") ? 10_000 : 100),
    maxMoves: maxMoves ?? (isTrained ? (preset === "paper" ? 1000 : 10_000) : 100_000),
  };
}

export function checkPlayerList(players: unknown): void {
  if (Array.isArray(players) && players.length > 0) return;
  throw new InputError("bad-option", `The players are ${shown(players)}. Give a list, such as ["greedy", "random"].`);
}

function playersOf({ player, players, team }: PlayerOptions, policy?: Policy): readonly PlayerChoice[] {
  const refusal = (reason: string, name: string): InputError =>
    new InputError("bad-option", { reason, fixes: [fix`leave out ${option(name)}`] });
  if (policy && (player ?? players) !== undefined)
    throw refusal("A policy plays by itself.", players ? "players" : "player");
  if (players === undefined && team)
    throw new InputError("bad-option", {
      reason: "A team takes several players.",
      fixes: [fix`name them with ${option("players")}`],
    });
  if (policy) return new Array(playersNamed(policy.rows[0]?.state ?? "")).fill("random");
  if (players === undefined) return [player ?? "random"];
  if (player !== undefined) throw refusal("There is both a player and a list of players.", "player");
  checkPlayerList(players);
  return players;
}

/** For what compares players, which needs all their games. */
export function refuseGiven({ given }: SamplingOfGames): void {
  if (given === undefined) return;
  throw new InputError("bad-option", {
    reason: "Players are compared in all their games.",
    fixes: [fix`leave out ${option("given")}`, "give one player"],
  });
}

function neverNegative({ mean, interval }: Estimate): Estimate {
  return { mean, interval: interval && [Math.max(0, interval[0]), interval[1]] };
}

function faultWarnings({ counts }: Sampled, { firstFault }: PlayableLines): Notice[] {
  if (!firstFault) return [];
  const count = `An invalid move ended ${grouped(counts.invalid)} of the games, first game ${firstFault.run + 1}.`;
  return [{ code: "invalid-move", message: `${count} ${firstFault.message}` }];
}

/** Lines by the bare rules, on a board of any size. `made` gets each playable. */
export function playableGame(seats: Seats, made?: PlayableLines[]): PlayableGame {
  const { rules, board, players } = seats;
  const game = linesGame(rules, board);
  return {
    ...game,
    outcomes: OUTCOMES,
    rewards: rewardsFor(players.length),
    choicesAt: linesGame(rules, board, {}, players.length).choicesAt,
    maxSteps: withDefaults(players, rules, {}).maxMoves,
    limitOption: "maxMoves",
    // A function may remember things from game to game, so it plays them all on one thread, in order.
    setupCost: players.some((choice) => typeof choice === "function") ? undefined : 0,
    createPlayable({ choose } = {}) {
      // A policy's rows are found by the boards' keys, so this refuses a setting whose boards have none.
      if (choose) game.createModel();
      const playable = new PlayableLines(seats, choose);
      made?.push(playable);
      return playable;
    },
  };
}

/** Plays many games, from the random opening or from a board of the rules' size. */
export async function playManyGames(
  rules: LinesRules,
  given: Board | undefined,
  options: PlayerOptions,
): Promise<{ sampled: Sampled; view: LinesSimulation }> {
  const { policy } = await playIn(options);
  const players = playersOf(options, policy);
  const { runs, maxMoves } = withDefaults(players, rules, options);
  const seats = { rules, board: given, players, team: options.team ?? false };
  const names = players.map((choice) => (policy ? "policy" : entrantOf(choice, rules).name));
  const player = names.join(",");
  const tally = players.length > 1 && !seats.team ? new WinTally(players.length) : undefined;
  const playables: PlayableLines[] = [];
  const game = playableGame(seats, playables);
  if (tally) refuseGiven(options);
  if (tally && options.discount !== undefined)
    throw new InputError("bad-option", {
      reason: "Rivals win by their whole scores, which a discount would hide.",
      fixes: [fix`leave out ${option("discount")}`, fix`let them play together with ${option("team")}`],
    });
  // Only the random player's odds can be solved for, and only on a small board.
  const check = player === "random";
  const sampled = await simulateGame(game, {
    ...options,
    check,
    ...{ policy, runs, maxSteps: maxMoves, recipeFor: options.recipeFor?.(seats) },
    async onBatch(batch, played) {
      tally?.add(batch);
      await options.onGames?.(batch, played, player);
    },
  });
  const {
    name,
    target,
    maxSteps,
    counts,
    intervals,
    steps,
    rewards,
    exact,
    consistent,
    checks,
    seed,
    alpha,
    ...answers
  } = sampled;
  for (const [reward, estimate] of Object.entries(rewards)) rewards[reward] = neverNegative(estimate);
  const [moves, score, ...scores] = Object.values(rewards);

  const shares = tally?.shares(alpha);
  const seated = scores.map((own, seat) => ({
    player: names[seat],
    score: own,
    ...(shares && { wins: shares.wins[seat] }),
  }));
  const view = {
    ...{ rules, player, seed, alpha, maxMoves, ...answers },
    ...(exact && { exact, consistent, checks }),
    unfinished: counts.unfinished,
    ...(game.setupCost === undefined && { invalid: counts.invalid }),
    moves,
    score,
    cleared: shareIn(sampled, "cleared"),
    ...(rules.goal && { reached: shareIn(sampled, "reached") }),
    ...("avoided" in counts && { avoided: shareIn(sampled, "avoided") }),
    ...(players.length > 1 && { team: seats.team, players: seated }),
    ...(shares && { ties: shares.ties }),
    warnings: [...playables[0].warnings, ...sampled.warnings, ...faultWarnings(sampled, playables[0])],
  };
  return { sampled, view };
}
