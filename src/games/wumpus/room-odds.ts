/** The chance from each room, and the best moves there, in a net whose measures x and y say where its agent is. */

import { analyzeGame, type Result } from "../../analysis/analyze.js";
import type { Play } from "../../analysis/best-play.js";
import type { StateOdds } from "../../analysis/questions/each-state.js";
import { isRefusal } from "../../markov/monitor.js";
import { groupedBy } from "../../text/collections.js";
import { DIRECTIONS, type Direction } from "./agents/names.js";
import type { WorldGame } from "./game.js";
import type { MoveOptions } from "./rulebook.js";
import { isOnBoard, type Room, roomAtIndex, roomIndex } from "./scenario.js";

export interface RoomOdds {
  room: Room;
  /** The least and the greatest chance of the target, among the markings with the agent there, in floating point. */
  least: number;
  most: number;
  /** Under best play: each move that it makes in one of those markings. */
  moves: Direction[];
}

export interface RoomPanel {
  /** The values of the net's other measures, such as "key = 1". Null if the panel is of all markings. */
  situation: string | null;
  /** Row by row from the bottom left. Only those in which a game can be going on. */
  rooms: RoomOdds[];
}

/** The game is solved once more for this, so it is left out where that would be felt, or nobody could read it. */
const MAX_STATES = 100_000;
const MAX_ROOMS = 32 * 32;
const MAX_PANELS = 8;

const OFFSETS: Record<string, Direction> = { "0,1": "north", "0,-1": "south", "1,0": "east", "-1,0": "west" };

/** A choice is a move if it is named after a direction, binds `to` to one or to a room, or is one of the paper's transitions. */
function directionOf(choice: string, here: Room, width: number): Direction | undefined {
  const named = DIRECTIONS.find((direction) => new RegExp(`^${direction}\\b|\\bto = "${direction}"`).test(choice));
  const bound = /\bto = \((\d+),(\d+)\)/.exec(choice)?.slice(1).map(Number);
  const joined = /^T(\d+)_(\d+)\b/.exec(choice)?.slice(1) ?? [];
  const rooms = bound ? [bound] : joined.map((place) => roomAtIndex(Number(place) - 1, width));
  return named ?? rooms.map(([x, y]) => OFFSETS[`${x - here[0]},${y - here[1]}`]).find(Boolean);
}

const roomOf = ({ measures }: StateOdds): Room => [Number(measures.x), Number(measures.y)];

function situationOf({ measures: { x, y, ...others } }: StateOdds): string {
  return Object.entries(others)
    .map((pair) => pair.join(" = "))
    .join(", ");
}

function oddsIn(states: readonly StateOdds[], width: number, hasMoves: boolean): RoomOdds {
  const room = roomOf(states[0]);
  const chances = states.map(({ probability }) => Number(probability.decimal)).sort((a, b) => a - b);
  const made = new Set(states.flatMap(({ choices }) => choices.map((choice) => directionOf(choice, room, width))));
  const moves = DIRECTIONS.filter((direction) => hasMoves && made.has(direction));
  return { room, least: chances[0], most: chances[chances.length - 1], moves };
}

/** Null past a limit, or where a marking has no chance of its own: with hidden places, `given`, or an infinite optimum. */
export async function roomPanels(
  game: WorldGame,
  play: Play,
  { states, policy, assumed }: Result,
  { given, avoid, discount, maxMemory, signal, deadline }: MoveOptions,
): Promise<RoomPanel[] | null> {
  const { size } = game.layout;
  if (states > MAX_STATES || size[0] * size[1] > MAX_ROOMS || game.hidden || given !== undefined || policy === null)
    return null;
  const limits = { maxStates: MAX_STATES, maxMemory, signal, deadline };
  const asked = { ...play, ...limits, avoid, discount, eachState: true, deviations: false };
  const solved = await analyzeGame(game, asked).catch((error) => {
    if (!isRefusal(error)) throw error;
  });
  if (!solved) return null;
  const live = [...(solved.eachState ?? [])].filter((row) => row.steps?.exact !== "0" && isOnBoard(roomOf(row), size));
  const situations = groupedBy(live, situationOf);
  // An opponent's moves are not the agent's.
  const hasMoves = !assumed?.opposing.length;
  return Array.from(situations.size > MAX_PANELS ? [["", live] as const] : situations, ([situation, rows]) => ({
    situation: situation || null,
    rooms: [...groupedBy(rows, (row) => roomIndex(roomOf(row), size[0]))]
      .sort(([a], [b]) => a - b)
      .map(([, inRoom]) => oddsIn(inRoom, size[0], hasMoves)),
  }));
}
