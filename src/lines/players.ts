import type { Random } from "../math/random.js";
import { InputError } from "../text/errors.js";
import { shown } from "../text/safe.js";
import { greedyMove } from "./greedy.js";
import type { Situation } from "./match.js";
import { regionsOf } from "./moves.js";
import type { LinesRules } from "./rules.js";
import { type LinesPlayer, userPlayer } from "./user-player.js";

/** Picks a valid move, as the indexes of two cells, on a field that has one. */
export type Player = (situation: Situation, random: Random) => [from: number, to: number];

/** Uniform among all valid pairs of a ball and a target. */
const randomMove: Player = ({ field: { board, rules } }, random) => {
  const regions = regionsOf(board, rules.moves);
  let ticket = random.below(regions.reduce((count, { balls, cells }) => count + balls.length * cells.length, 0));
  let index = 0;
  for (; ticket >= regions[index].balls.length * regions[index].cells.length; index++) {
    ticket -= regions[index].balls.length * regions[index].cells.length;
  }
  const { balls, cells } = regions[index];
  return [balls[ticket % balls.length], cells[Math.floor(ticket / balls.length)]];
};

/** A player by its name, and what a simulation needs to know of it. */
export interface Entrant {
  readonly name: string;
  readonly player: Player;
  /** Roughly how many firings of a small net take as long as its look at one cell. */
  readonly costPerCell: number;
}

/** A built-in player's name, or a function of the user's. */
export type PlayerChoice = PlayerName | LinesPlayer;
export type PlayerName = (typeof PLAYER_NAMES)[number];
export const PLAYER_NAMES = ["random", "greedy"] as const;

export function entrantOf(choice: PlayerChoice, _rules: LinesRules): Entrant {
  if (typeof choice === "function") {
    const name = choice.name && choice.name !== "default" ? choice.name : "custom";
    return { name, player: userPlayer(choice, name), costPerCell: 100 };
  }
  if (choice === "random") return { name: choice, player: randomMove, costPerCell: 1 };
  if (choice === "greedy") return { name: choice, player: ({ field }) => greedyMove(field), costPerCell: 15 };
  throw new InputError(
    "bad-option",
    `There is no player ${shown(choice)}. Use ${PLAYER_NAMES.join(", ")} or a function.`,
  );
}
