/** The rooms in which a table falls short of best play. */

import type { Monitor } from "../../markov/monitor.js";
import { regrets, type WeightedChoice } from "../../markov/regret.js";
import type { SweepOptions } from "../../markov/solve/bounded/sweep.js";
import { DIRECTIONS, type Direction } from "./agents/names.js";
import { tableWeights } from "./agents/table.js";
import { type ActionTable, tableIndex } from "./formats/action-table.js";
import { type BestMoves, keptMoves, roomIn } from "./moves.js";
import type { Layout, Room } from "./scenario.js";

export interface RoomLoss {
  room: Room;
  /** The table's. If it picks by chance, the likeliest that is not best. */
  move: Direction;
  /** If they depend on arrows or treasure, those where the table loses most. */
  bestMoves: Direction[];
  /** The chance of a win that is given up here, over all visits. */
  loss: number;
  /** The part of it that is lost because the move closes a loop that never ends. */
  endless: number;
}

/** In floating point. They add up to the best chance less the table's. */
export interface TableLosses {
  /** The largest first. */
  rooms: RoomLoss[];
  /** In all the rooms that are not listed. */
  elsewhere: number;
}

const MAX_LISTED = 20;

export async function tableLosses(
  best: BestMoves,
  table: ActionTable,
  { size }: Layout,
  options: SweepOptions,
  monitor: Monitor,
): Promise<TableLosses> {
  const { process, ties } = best;
  const weightsIn = tableWeights(table, size);
  const choicesIn = (state: number): WeightedChoice[] =>
    weightsIn(roomIn(best, state))
      .map((weight, direction) => ({ choice: process.choiceStart[state] + direction, weight }))
      .filter(({ weight }) => weight > 0);
  const found = await regrets(process, ties, choicesIn, options, monitor);
  const byRoom = new Map<number, RoomLoss>();
  for (const { state, choice, loss, isLoop } of found.sort((a, b) => b.loss - a.loss)) {
    const room = roomIn(best, state);
    const index = tableIndex(room, size);
    const move = DIRECTIONS[choice - process.choiceStart[state]];
    const sum = byRoom.get(index) ?? { room, move, bestMoves: keptMoves(best, state), loss: 0, endless: 0 };
    sum.loss += loss;
    if (isLoop) sum.endless += loss;
    byRoom.set(index, sum);
  }
  const rooms = [...byRoom.values()].sort((a, b) => b.loss - a.loss);
  return { rooms: rooms.slice(0, MAX_LISTED), elsewhere: totalLoss(rooms.slice(MAX_LISTED)) };
}

export function totalLoss(rooms: readonly RoomLoss[]): number {
  return rooms.reduce((sum, { loss }) => sum + loss, 0);
}
