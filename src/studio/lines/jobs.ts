import { type Board, cellAt, type Move } from "../../lines/board.js";
import { type Ball, randomDealer } from "../../lines/field.js";
import { greedyMove } from "../../lines/greedy.js";
import { LinesOnNet, type NetStep } from "../../lines/net-game.js";
import type { Ending } from "../../lines/standings.js";
import { moveLine, outcomeLine } from "../../lines/wording.js";
import { Random } from "../../math/random.js";
import { encodeRecord, type GameRecord } from "./record.js";

/** A game after its latest move, with what that move did. */
export interface Position {
  board: Board;
  preview: readonly number[];
  score: number;
  moveCount: number;
  ending: Ending | null;
  /** What the greedy player would do, unless the game is over. */
  hint?: Move;
  /** The latest move and the end of the game, in words. */
  report: string;
  refused?: Move;
  path: readonly number[];
  added: readonly number[];
  removed: readonly Ball[];
  /** The net's steps for the latest move, or else for the opening, and where they left the tokens. */
  steps: readonly NetStep[];
  places: LinesOnNet["places"];
}

interface Table {
  record: GameRecord;
  game: LinesOnNet;
  steps: readonly NetStep[];
  latest?: { move: Move; before: Uint8Array };
}

/** Kept between jobs, so that a move costs the same however long the game is. */
let kept: Table | undefined;

function tableAt(record: GameRecord): Table {
  if (!kept || !encodeRecord(record).startsWith(encodeRecord(kept.record))) {
    const game = new LinesOnNet(record.rules, randomDealer(new Random(record.seed, 0), record.rules));
    kept = { record: { ...record, moves: [] }, game, steps: game.advance() };
  }
  const { game } = kept;
  for (const move of record.moves.slice(kept.record.moves.length)) {
    // A quick hand can make a move before the page has heard that the game is over.
    if (game.ending) break;
    kept.latest = { move, before: game.field.board.cells.slice() };
    kept.steps = game.play(move);
  }
  kept.record = record;
  return kept;
}

function marksOf({ game: { verdict, turn }, latest }: Table): Pick<Position, "refused" | "path" | "added" | "removed"> {
  if (!latest || !verdict?.valid || !turn) return { refused: latest?.move, path: [], added: [], removed: [] };
  const { path } = verdict;
  const colourAt = (cell: number): number =>
    turn.added.find((ball) => ball.cell === cell)?.colour ?? latest.before[cell === path.at(-1) ? path[0] : cell];
  return {
    path,
    added: turn.added.map(({ cell }) => cell),
    removed: turn.removed.map((cell) => ({ cell, colour: colourAt(cell) })),
  };
}

function linesPosition(record: GameRecord): Position {
  const table = tableAt(record);
  const { game, steps, latest } = table;
  const { field, score, moveCount, ending, places } = game;
  const { board, preview } = field;
  const best = ending ? undefined : greedyMove(field);
  const hint = best && { from: cellAt(board, best[0]), to: cellAt(board, best[1]) };
  const report = [latest && moveLine(game, latest.move), ending && outcomeLine(game)].filter(Boolean).join(" ");
  return { board, preview, score, moveCount, ending, hint, report, steps, places, ...marksOf(table) };
}

export const LINES_JOBS = { linesPosition };
