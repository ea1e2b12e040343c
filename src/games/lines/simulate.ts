/** Lines with its players, for simulations. */

import type { Result } from "../../analysis/analyze.js";
import type { PlayOptions } from "../../analysis/best-play.js";
import type { PlayableGame } from "../../analysis/game.js";
import type { Policy } from "../../analysis/policy.js";
import type { Sampled, SimulationOptions } from "../../analysis/simulate.js";
import { playIn } from "../../formats/policy-file.js";
import { fix, option } from "../../text/advice.js";
import { InputError, type Notice } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { shown } from "../../text/safe.js";
import type { Kind } from "../kind.js";
import type { Subject } from "../subject.js";
import { type LinesSimulation, viewOf, WinTally } from "./estimates.js";
import { playersNamed, REWARDS, rewardsFor } from "./odds/model.js";
import { linesGame } from "./odds/subject.js";
import { OUTCOMES, PlayableLines, type Seats } from "./playable.js";
import { entrantOf, type PlayerChoice } from "./players.js";
import type { Start } from "./read-board.js";
import { playersPortrayal, verdictSections } from "./report/simulation.js";
import type { LinesRules } from "./rules.js";

/** Gives a simulation its `difference` from the first that it was given, and returns that one. `earned` is by reward and game. */
export type Pairing = (view: LinesSimulation, earned: readonly number[][]) => LinesSimulation;

export interface SamplingOfGames extends Omit<SimulationOptions, "maxSteps" | "until" | "warmUp" | "trace" | "check"> {
  /** By default 10,000 for the random player, and 100 for any other, whose games are far longer. */
  runs?: number;
  /** A game is cut off after so many moves. 100,000 by default; with a trained player 10,000, or 1,000 under "paper". */
  maxMoves?: number;
  /** @internal */
  pair?: Pairing;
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

function playersOf({ player, players, team, policy }: PlayerOptions): readonly PlayerChoice[] {
  const refusal = (reason: string, name: string): InputError =>
    new InputError("bad-option", { reason, fixes: [fix`leave out ${option(name)}`] });
  if (policy && (player ?? players) !== undefined)
    throw refusal("A policy plays by itself.", players ? "players" : "player");
  if (players === undefined && team)
    throw new InputError("bad-option", {
      reason: "A team takes several players.",
      fixes: [fix`name them with ${option("players")}`],
    });
  if (policy) return new Array(playersNamed((policy as Policy).rows[0]?.state ?? "")).fill("random");
  if (players === undefined) return [player ?? "random"];
  if (player !== undefined) throw refusal("There is both a player and a list of players.", "player");
  checkPlayerList(players);
  return players;
}

/** A policy must have been read. */
export function seatsOf({ rules, board }: Start, options: PlayerOptions): Seats {
  return { rules, board, players: playersOf(options), team: options.team ?? false };
}

/** For what compares players, which needs all their games. */
export function refuseGiven({ given }: SamplingOfGames): void {
  if (given === undefined) return;
  throw new InputError("bad-option", {
    reason: "Players are compared in all their games.",
    fixes: [fix`leave out ${option("given")}`, "give one player"],
  });
}

function faultWarnings({ counts }: Sampled, { firstFault }: PlayableLines): Notice[] {
  if (!firstFault) return [];
  const count = `An invalid move ended ${grouped(counts.invalid)} of the games, first game ${firstFault.run + 1}.`;
  return [{ code: "invalid-move", message: `${count} ${firstFault.message}` }];
}

/** Lines by the bare rules, on a board of any size. `made` gets each playable. */
function playableGame(seats: Seats, made: PlayableLines[]): PlayableGame {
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
      made.push(playable);
      return playable;
    },
  };
}

function checkRivals(options: SamplingOfGames): void {
  refuseGiven(options);
  if (options.discount === undefined) return;
  throw new InputError("bad-option", {
    reason: "Rivals win by their whole scores, which a discount would hide.",
    fixes: [fix`leave out ${option("discount")}`, fix`let them play together with ${option("team")}`],
  });
}

export async function playersSubject(seats: Seats, options: PlayerOptions): Promise<Subject<Result, LinesSimulation>> {
  const { rules, players, team } = seats;
  const { policy } = await playIn(options);
  const { runs, maxMoves } = withDefaults(players, rules, options);
  const names = players.map((choice) => (policy ? "policy" : entrantOf(choice, rules).name));
  const player = names.join(",");
  const tally = players.length > 1 && !team ? new WinTally(players.length) : undefined;
  if (tally) checkRivals(options);
  const playables: PlayableLines[] = [];
  const earned: number[][] = options.pair ? REWARDS.map(() => []) : [];
  let first: LinesSimulation | undefined;
  return {
    game: playableGame(seats, playables),
    play: { policy },
    plan: {
      runs,
      maxSteps: maxMoves,
      // Only the random player's odds can be solved for, and only on a small board.
      check: player === "random",
      async onBatch(batch, game) {
        tally?.add(batch);
        for (const [reward, totals] of earned.entries()) for (const total of batch.earned[reward]) totals.push(total);
        await options.onBatch?.(batch, game, player);
      },
    },
    view: (result) => result,
    async estimates(sampled) {
      const view = viewOf(sampled, seats, names, tally);
      view.warnings = [...playables[0].warnings, ...view.warnings, ...faultWarnings(sampled, playables[0])];
      first = options.pair?.(view, earned);
      return view;
    },
    portray: () => playersPortrayal(seats, player),
    showEstimates: ({ intervals, counts, target }, view) => ({
      outcomes: Object.keys(intervals).filter((outcome) => counts[outcome] > 0 || outcome === target),
      sections: verdictSections(view, first),
    }),
  };
}

export const LINES: Pick<Kind<Seats, Seats, PlayerOptions>, "build" | "subjectOf"> = {
  build: ({ data }) => data,
  subjectOf: playersSubject,
};
