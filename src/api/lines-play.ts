/** Playing, checking, simulating and learning Lines, with the reports on each. */

import { cellAt, type Move } from "../games/lines/board.js";
import { type Field, randomDealer } from "../games/lines/field.js";
import { LinesOnNet } from "../games/lines/net-game.js";
import type { Start } from "../games/lines/read-board.js";
import { firstStandings } from "../games/lines/standings.js";
import { Random } from "../math/random.js";

export { comparing } from "../games/lines/compare.js";
export type { Ball } from "../games/lines/field.js";
export { greedyMove } from "../games/lines/greedy.js";
export { trainLines } from "../games/lines/learning/train.js";
export { readTrained, type TrainedLinesPlayer, trainedText } from "../games/lines/learning/trained.js";
export { closingRecord, moveRecord, openingRecord } from "../games/lines/log.js";
export { validateMove } from "../games/lines/moves.js";
export type { LinesOnNet, NetStep } from "../games/lines/net-game.js";
export { linesSubject } from "../games/lines/odds/subject.js";
export { entrantOf, PLAYER_NAMES, type Player, type PlayerChoice, type PlayerName } from "../games/lines/players.js";
export type { Start } from "../games/lines/read-board.js";
export { positionLines, rulesSummary, traceLines } from "../games/lines/report/board.js";
export { seatsOf } from "../games/lines/simulate.js";
export { InvalidMove, type LinesPlayer } from "../games/lines/user-player.js";

/** A game on the net. A seed deals the same balls in the terminal and on the page. */
export function seededGame({ rules, board }: Start, seed: number, players: number, team?: boolean): LinesOnNet {
  return new LinesOnNet(rules, randomDealer(new Random(seed, 0), rules), board, firstStandings(players, team));
}

/** The move that a player has chosen by the numbers of its cells. */
export function moveOn({ board }: Field, [from, to]: [number, number]): Move {
  return { from: cellAt(board, from), to: cellAt(board, to) };
}
