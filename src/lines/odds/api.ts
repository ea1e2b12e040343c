import type { PlayOptions } from "../../analysis/best-play.js";
import type { ExploreOptions } from "../../markov/explore.js";
import type { RunOptions } from "../../markov/monitor.js";
import type { SolveOptions } from "../../markov/solve/solver.js";
import { comparePlayers, type LinesComparison } from "../compare.js";
import type { PlayerChoice } from "../players.js";
import type { LinesSettings } from "../rules.js";
import { type LinesSimulation, type PlayerOptions, playManyGames, type SamplingOfGames } from "../simulate.js";
import { type StartOptions, startFrom } from "../start.js";
import { type LinesOdds, solveLines } from "./analyze.js";

/** The odds of the random player at Lines, or of the best, on a small board. */
export async function analyzeLines(
  settings: LinesSettings,
  options: StartOptions & PlayOptions & SolveOptions & ExploreOptions & RunOptions = {},
): Promise<LinesOdds> {
  const { rules, board } = startFrom(settings, options);
  return solveLines(rules, board, options);
}

/** Estimates the moves, the score and the chance of clearing the board, for one player or several, on any board. */
export async function simulateLines(
  settings: LinesSettings = {},
  options: StartOptions & PlayerOptions = {},
): Promise<LinesSimulation> {
  const { rules, board } = startFrom(settings, options);
  return playManyGames(rules, board, options);
}

/** Lets each player play the same seeds alone, and estimates how much more it scores than the first. */
export async function compareLines(
  players: readonly PlayerChoice[],
  settings: LinesSettings = {},
  options: StartOptions & SamplingOfGames = {},
): Promise<LinesComparison> {
  const { rules, board } = startFrom(settings, options);
  return comparePlayers(players, rules, board, options);
}
