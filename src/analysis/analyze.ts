/** The pipeline: a game is given the rules that the questions call for, played, solved, and asked. */

import { isRefusal, Monitor } from "../markov/monitor.js";
import { aimOf, type Play, type Played, playedBest } from "./best-play.js";
import { checkExpressions } from "./conditions.js";
import type { Game } from "./game.js";
import type { GameModel } from "./game-model.js";
import { InformedPlay } from "./informed-play.js";
import { checkPolicy, type Policy, playedBy } from "./policy.js";
import { type Answers, askedIn, expressionsIn, figuresOf, type Questions } from "./questions/index.js";
import { checkSeats } from "./seats.js";
import { offeringSimulation } from "./simulation-offer.js";
import { type Odds, type Solved, type SolvingOptions, solve } from "./solve.js";
import { StateGraph } from "./state-graph.js";
import { checkTimeIsFree } from "./timing.js";

export interface AnalysisOptions extends SolvingOptions, Questions {}

/** The one result. Each kind of game's documented JSON is a view of it. */
export type Result<Outcome extends string = string, Path = unknown> = Odds<Outcome, Path> & Answers;

/** The game under the rules that the questions add. */
export function reshaped<Plain extends Game>(game: Plain, asked: Questions): Plain {
  const questions = askedIn(asked);
  const kept = questions.some(({ needsGraph }) => needsGraph) ? { ...game, keepsGraph: true } : game;
  return questions.reduce((shaped, question) => question.reshape?.(shaped, asked) ?? shaped, kept);
}

/** A game that is too large to explore has its rows checked as they are met. */
async function checkPlay(game: Game, options: AnalysisOptions & Play, monitor: Monitor): Promise<void> {
  const { policy, seats = {} } = options;
  try {
    if (Object.keys(seats).length > 0 && !aimOf(options))
      checkSeats((await StateGraph.explore(game, options, monitor)).seating, Object.keys(seats));
    for (const way of [game.hidden ? undefined : policy, ...Object.values(seats)])
      if (typeof way === "object") await checkPolicy(game, way, options, monitor);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}

/** A policy for a game with hidden places goes by what was seen. */
async function playedUnseeing<Plain extends Game>(
  game: Plain,
  policy: Policy,
  options: AnalysisOptions,
  monitor: Monitor,
): Promise<Plain> {
  const informed = await InformedPlay.of(
    game,
    await StateGraph.explore(game, options, monitor, { keepsChoices: true }),
    options,
    monitor,
  );
  const { graph } = informed;
  await checkPolicy(game, policy, options, monitor, graph);
  const picks: number[] = [];
  return informed.playedBy(game, (belief) => {
    const choices = picks[belief] === undefined ? graph.choiceNames(belief) : [];
    picks[belief] ??= choices.length < 2 ? 0 : policy.choose(graph.identify(belief), choices);
    return picks[belief];
  });
}

/** The game under the questions' rules, with every seat bound that has a policy or plays at random. */
export async function seated<Plain extends Game>(
  game: Plain,
  options: AnalysisOptions & Play,
  monitor: Monitor,
): Promise<Plain> {
  const { policy, seats } = options;
  checkTimeIsFree(game);
  const shaped = reshaped(playedBy(game, game.hidden ? undefined : policy, seats), options);
  checkExpressions(shaped, expressionsIn(options));
  await checkPlay(game, options, monitor);
  return policy && game.hidden ? playedUnseeing(shaped, policy, options, monitor) : shaped;
}

/** The game as the options say that it is played. A best policy is best under the questions' rules. */
export async function played<Plain extends Game>(
  game: Played<Plain>,
  options: AnalysisOptions & Play,
  monitor: Monitor,
): Promise<Played<Plain> & { policy?: Policy | null }> {
  const [{ policy }, aim] = [options, aimOf(options)];
  const shaped = await seated(game, options, monitor);
  if (aim) return playedBest(shaped, aim, options, monitor);
  return policy ? { ...shaped, policy } : shaped;
}

/** Adds the answers to the odds. */
export async function answered<Path>(
  solved: Solved<Path>,
  options: AnalysisOptions,
  monitor: Monitor,
): Promise<Result<string, Path>> {
  for (const question of askedIn(options))
    Object.assign(solved.odds, await question.answer?.(solved, options, monitor));
  if ([...figuresOf(solved.odds).values()].some(({ value }) => value?.exact === null)) solved.odds.method = "bounded";
  return solved.odds;
}

export async function analyzeGame<Path>(
  game: Played<Game<GameModel, Path>>,
  options: AnalysisOptions & Play,
): Promise<Result<string, Path>> {
  const monitor = new Monitor(options);
  for (const question of askedIn(options)) question.checkSolvable?.(game, options);
  try {
    return await answered(await solve(await played(game, options, monitor), options, monitor), options, monitor);
  } catch (error) {
    throw offeringSimulation(error, game, options, aimOf(options) !== undefined);
  }
}
