/** The one way from a world and its options to a game. */

import { played } from "../../analysis/analyze.js";
import { listOf } from "../../analysis/question.js";
import { expressionsIn } from "../../analysis/questions/index.js";
import { absorptionOf, solve } from "../../analysis/solve.js";
import { Monitor } from "../../markov/monitor.js";
import type { Enclosure } from "../../math/enclosure.js";
import type { Quantity } from "../../math/quantity.js";
import { playing } from "../subject.js";
import { chanceOfWin, type WorldGame } from "./game.js";
import { paperRules } from "./paper.js";
import type { MoveOptions, Rulebook } from "./rulebook.js";
import { isVariant } from "./rules.js";
import { type AgentOptions, isUnderModule, type PlayedWorld, setupOf } from "./setup.js";

export interface WinChance {
  chance: Enclosure;
  /** Null if the world can't be won. */
  shortestWin: number | null;
  /** Under the textbook's rules. */
  score?: Quantity;
}

/** Solves the world first, if its agent plays best. */
export async function rulebookOf(
  world: PlayedWorld,
  options: AgentOptions & MoveOptions,
  monitor = new Monitor(options),
): Promise<Rulebook> {
  const setup = setupOf(world, options);
  const { rules } = setup;
  if (!isVariant(rules)) return (await import("./textbook/game.js")).textbookRules(world, setup, options, monitor);
  const keepsArrows =
    Boolean(options.eachState) ||
    [...expressionsIn(options), ...listOf(options.distributions)].some((text) => text.includes("arrows"));
  return paperRules(world, Object.assign(setup, { rules, keepsArrows }), options, monitor);
}

export async function prepareGame(
  world: PlayedWorld,
  options: AgentOptions & MoveOptions,
  monitor = new Monitor(options),
): Promise<WorldGame> {
  if (!isUnderModule(options)) return (await rulebookOf(world, options, monitor)).game;
  const subject = await (await import("./module-rules.js")).moduleSubject(world, setupOf(world, options), options);
  return played(subject.game, playing(subject, options), monitor);
}

/** The win probability alone, for tools that try many worlds. The layout must be valid. */
export async function winChance(
  layout: PlayedWorld,
  options: AgentOptions & MoveOptions,
  monitor: Monitor,
): Promise<WinChance> {
  const game = await prepareGame(layout, options, monitor);
  const solved = game.rewards.length > 0 ? await solve(game, { ...options, deviations: false }, monitor) : undefined;
  const absorption = solved?.absorption ?? (await absorptionOf(game, options, monitor));
  const score = solved?.odds.rewards.score ?? undefined;
  return { chance: chanceOfWin(game, absorption), shortestWin: absorption.extremes(game.target)?.min ?? null, score };
}
