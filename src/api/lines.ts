/** The library's functions for Lines. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import type { PlayOptions } from "../analysis/best-play.js";
import { playIn } from "../formats/policy-file.js";
import { comparing, type LinesComparison } from "../games/lines/compare.js";
import type { LinesSimulation } from "../games/lines/estimates.js";
import { type LinesGame, type LinesGameOptions, startLines as startGame } from "../games/lines/game.js";
import { type TrainLinesOptions, trainLines as trainPlayer } from "../games/lines/learning/train.js";
import type { TrainedLinesPlayer } from "../games/lines/learning/trained.js";
import { type LinesOdds, type LinesRaceOdds, linesSubject } from "../games/lines/odds/subject.js";
import type { Seats } from "../games/lines/playable.js";
import type { PlayerChoice } from "../games/lines/players.js";
import { type StartOptions, startFrom } from "../games/lines/read-board.js";
import { readLog } from "../games/lines/read-log.js";
import { type Replay, replayLog } from "../games/lines/replay.js";
import type { LinesSettings } from "../games/lines/rules.js";
import { type PlayerOptions, playersSubject, type SamplingOfGames, seatsOf } from "../games/lines/simulate.js";
import { analyzeSubject, simulateSubject } from "../games/subject.js";
import { chooseSeed } from "../math/random.js";
import { checked } from "./options.js";

type LinesOddsOptions = StartOptions & PlayOptions & AnalysisOptions;

/** The odds of random or best play at Lines on a small board: of one player, or of two rivals who race to the goal. */
export function analyzeLines(settings: LinesSettings, options?: LinesOddsOptions & { players?: 1 }): Promise<LinesOdds>;
export function analyzeLines(
  settings: LinesSettings,
  options: LinesOddsOptions & { players: 2 },
): Promise<LinesRaceOdds>;
export async function analyzeLines(
  settings: LinesSettings,
  options: LinesOddsOptions & { players?: number } = {},
): Promise<LinesOdds | LinesRaceOdds> {
  const given = checked("analyzeLines()", options);
  return (await analyzeSubject(await linesSubject(startFrom(settings, given), given), given)).view;
}

async function estimatesOf(seats: Seats, options: PlayerOptions): Promise<LinesSimulation> {
  return (await simulateSubject(await playersSubject(seats, options), options)).estimates;
}

/** Estimates the moves, the score and the chance of clearing the board, for one player or several, on any board. */
export async function simulateLines(
  settings: LinesSettings = {},
  options: StartOptions & PlayerOptions = {},
): Promise<LinesSimulation> {
  const given = checked("simulateLines()", options);
  const read = { ...given, policy: (await playIn(given)).policy };
  return estimatesOf(seatsOf(startFrom(settings, read), read), read);
}

/** Lets each player play the same seeds alone, and estimates how much more it scores than the first. */
export async function compareLines(
  players: readonly PlayerChoice[],
  settings: LinesSettings = {},
  options: StartOptions & SamplingOfGames = {},
): Promise<LinesComparison> {
  const given = checked("compareLines()", options);
  const { tables, options: all } = comparing(players, startFrom(settings, given), {
    ...given,
    seed: chooseSeed(given.seed),
  });
  const results: LinesSimulation[] = [];
  for (const seats of tables) results.push(await estimatesOf(seats, all));
  const warnings = results.flatMap(({ player, warnings: own }) =>
    own.map((notice) => ({ ...notice, message: `${player}: ${notice.message}` })),
  );
  return { results, warnings };
}

/** A game to play move by move. */
export function startLines(settings: LinesSettings = {}, options: LinesGameOptions = {}): LinesGame {
  return startGame(settings, checked("startLines()", options));
}

/** Trains a player by letting it play. */
export async function trainLines(
  settings: LinesSettings = {},
  options: TrainLinesOptions = {},
): Promise<TrainedLinesPlayer> {
  return trainPlayer(settings, checked("trainLines()", options));
}

/** Checks a recorded game move by move. */
export function replayLines(log: string | Uint8Array): Omit<Replay, "game"> {
  const { game, ...verdict } = replayLog(readLog(log));
  return verdict;
}
