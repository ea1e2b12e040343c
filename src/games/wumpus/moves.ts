/** What the optimal agent or a table does in each room. */

import { type Solution, statesReached } from "../../analysis/best-play.js";
import type { ShortestWins } from "../../markov/decision/shortest-wins.js";
import { GOES_ON } from "../../markov/model.js";
import type { TokenGame } from "../../nets/token-game.js";
import { fix, option } from "../../text/advice.js";
import { InputError } from "../../text/errors.js";
import type { WorldModel } from "./agents/agent-model.js";
import { DIRECTIONS, type Direction } from "./agents/names.js";
import { ALL_DIRECTIONS } from "./agents/surroundings.js";
import { ACTION_DIRECTIONS } from "./agents/table.js";
import { type ActionTable, readingFor, tableIndex } from "./formats/action-table.js";
import { situationOf } from "./placement.js";
import type { Variant } from "./rules.js";
import { formatRoom, type Layout, type Room } from "./scenario.js";

/** A world, solved for the best chance of a win. Its graph is the blind agent's, whose choices are the four directions in their order. */
export interface BestMoves extends Solution {
  readonly ties: ShortestWins;
  /** That graph's, without the rules that questions add. */
  readonly model: WorldModel;
}

export interface MovePanel {
  /** The state of arrows and treasure, in words. Null for a table, which can't tell. */
  situation: string | null;
  /** Row by row from the top left. A room is left out if no agent can be walking there. */
  rooms: RoomMoves[];
}

interface RoomMoves {
  room: Room;
  /** Of a table that picks by chance, the likeliest. */
  moves: Direction[];
  /** Only of such a table, as it gives them. */
  chances?: Partial<Record<Direction, number>>;
}

/** Past these, the moves would be most of a result, and more than anybody reads. */
const MAX_ROOMS = 32 * 32;
const LISTED_PER_ROOM = 4;

function isTooLarge({ size: [width, height] }: Layout, maxRooms = MAX_ROOMS): boolean {
  return width * height > maxRooms;
}

function markingIn({ graph, model }: BestMoves, state: number): TokenGame {
  const words = graph.words(state);
  model.load(words, words.length);
  return model.game;
}

export function roomIn(best: BestMoves, state: number): Room {
  return best.model.world.agentRoom(markingIn(best, state));
}

function situationIn(best: BestMoves, state: number): string {
  return situationOf(best.model.world, markingIn(best, state));
}

export function keptMask({ process, ties: { kept } }: BestMoves, state: number): number {
  const first = process.choiceStart[state];
  return DIRECTIONS.reduce((mask, _, direction) => mask | (kept[first + direction] << direction), 0);
}

/** In the order of Gymnasium's actions. */
export function keptMoves(best: BestMoves, state: number): Direction[] {
  const mask = keptMask(best, state);
  return ACTION_DIRECTIONS.filter((direction) => mask & (1 << direction)).map((direction) => DIRECTIONS[direction]);
}

function walkingStates({ graph: { chain } }: BestMoves): number[] {
  return [...chain.outcome.keys()].filter((state) => chain.outcome[state] === GOES_ON);
}

/** A panel for each situation that the agent can reach, with the rooms that it stays out of too. Null if too many. */
export function optimalPanels(best: BestMoves, layout: Layout, maxRooms = MAX_ROOMS): MovePanel[] | null {
  if (isTooLarge(layout, maxRooms)) return null;
  const panels = new Map<string, MovePanel["rooms"]>();
  for (const state of statesReached(best)) panels.set(situationIn(best, state), []);
  let listed = 0;
  for (const state of walkingStates(best)) {
    const rooms = panels.get(situationIn(best, state));
    if (!rooms) continue;
    const room = roomIn(best, state);
    const index = tableIndex(room, layout.size);
    if (!rooms[index] && ++listed > LISTED_PER_ROOM * maxRooms) return null;
    rooms[index] ??= { room, moves: keptMoves(best, state) };
  }
  return [...panels].map(([situation, rooms]) => ({ situation, rooms: rooms.filter(Boolean) }));
}

export function tablePanels(table: ActionTable, layout: Layout, rules: Variant): MovePanel[] | null {
  if (isTooLarge(layout)) return null;
  const [width, height] = layout.size;
  const stops = new Set([...layout.walls, ...layout.pits, ...(rules.return ? [] : layout.treasure)].map(String));
  // The agent walks on from its start, and from where it kills, whatever else is there.
  for (const room of [layout.start, ...layout.wumpus]) stops.delete(String(room));
  const { actions, chances } = readingFor(table, layout.size);
  const names = ACTION_DIRECTIONS.map((direction) => DIRECTIONS[direction]);
  const rooms = actions.flatMap((action, index): RoomMoves[] => {
    const room: Room = [(index % width) + 1, height - Math.floor(index / width)];
    const row = chances?.[index];
    if (action < 0 || stops.has(String(room)) || row?.[action] === 0) return [];
    if (!row) return [{ room, moves: [names[action]] }];
    const moves = names.filter((_, other) => row[other] === row[action]);
    return [{ room, moves, chances: Object.fromEntries(names.map((name, other) => [name, row[other]])) }];
  });
  return [{ situation: null, rooms }];
}

function noTableError(best: BestMoves, room: Room): InputError {
  const [first, ...others] = [...statesReached(best)].filter((state) => `${roomIn(best, state)}` === `${room}`);
  const opposed = others.find((state) => !(keptMask(best, state) & keptMask(best, first)));
  const cases = [first, ...(opposed === undefined ? others : [opposed])].map(
    (state) => `${keptMoves(best, state).join(" or ")} (${situationIn(best, state)})`,
  );
  return new InputError("no-table", {
    reason: `A table has one move for each room, but at ${formatRoom(room)} the optimal agent goes ${cases.join(", and ")}.`,
    fixes: [fix`leave out ${option("policyTable")}, and read the moves from the panels`],
  });
}

/** Gymnasium's action for each room: one that is best whenever the agent is there, and 0 where nobody walks. */
export function optimalTable(best: BestMoves, { size }: Layout): number[] {
  const masks = new Uint8Array(size[0] * size[1]);
  for (const state of statesReached(best)) {
    const room = roomIn(best, state);
    const index = tableIndex(room, size);
    masks[index] = (masks[index] || ALL_DIRECTIONS) & keptMask(best, state);
    if (masks[index] === 0) throw noTableError(best, room);
  }
  for (const state of walkingStates(best)) masks[tableIndex(roomIn(best, state), size)] ||= keptMask(best, state);
  return Array.from(masks, (mask) => (mask ? ACTION_DIRECTIONS.findIndex((direction) => mask & (1 << direction)) : 0));
}
