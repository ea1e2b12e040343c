/** A game in a world, played by hand one step at a time. */

import type { Random } from "../../../math/random.js";
import type { Direction } from "../agents/names.js";
import type { Room } from "../scenario.js";
import type { TEXTBOOK_OUTCOMES } from "../textbook/net.js";

/** A game is the list of these. The seed settles all that is left to chance, so playing it again gives the same. */
export interface Step {
  /** Left out, the agent picks. */
  choice?: number;
  seed: number;
}

export interface Choice {
  choice: number;
  /** A transition, or "bump" for a move that fires none. */
  name: string;
  direction?: Direction;
  probability: string;
}

export interface MarkedPlace {
  name: string;
  token: string;
  holdsAgent: boolean;
  changed: boolean;
}

/** What the expert makes of a room that it could try next. */
export interface Risk {
  room: Room;
  pit: number;
  wumpus: number;
}

/** A game under way, for a board to show in place of the agent at the start. */
export interface GameLayer {
  agent: Room;
  armed: boolean;
  facing?: Direction;
  killed: readonly Room[];
  /** Where the treasure has been taken. */
  emptied: readonly Room[];
  trail: readonly Room[];
}

/** All that is shown of a game at one moment. */
export interface Position {
  layer: GameLayer;
  /** Where the agent is and what it has, in words. */
  standing: string;
  /** What the latest step did, in sentences. */
  event: string;
  /** As the best moves are titled. */
  situation: string;
  /** Without the steps that fired nothing. */
  fired: string[];
  choices: Choice[];
  outcome?: (typeof TEXTBOOK_OUTCOMES)[number];
  places: MarkedPlace[];
  /** Whether `places` has the unchanged ones too. */
  wholeMarking: boolean;
  /** If all tokens have the same parts. */
  tokenShape?: string;
  /** What the places, or the parts of a token, mean. */
  legend: Record<string, string>;
  score?: number;
  risks?: Risk[];
}

/** One game under some rules, played by hand. */
export interface SteppedGame {
  /** Takes the choice or else picks one. Returns false, and changes nothing, if that can't be done now. */
  take(choice: number | undefined, random: Random): boolean;
  position(): Position;
}

/** Undefined for one and the same room. */
export function directionBetween([x, y]: Room, [toX, toY]: Room): Direction | undefined {
  if (toX !== x) return toX > x ? "east" : "west";
  if (toY !== y) return toY > y ? "north" : "south";
  return undefined;
}

/** The situation of a game under the textbook's rules. */
export function stageOf(hasTreasure: boolean): string {
  return hasTreasure ? "With the treasure" : "On the way to the treasure";
}
