import {
  type Board,
  type Ending,
  leadersOf,
  type Move,
  moveLine,
  moverOf,
  outcomeLine,
} from "../../api/lines-parts.js";
import {
  type Ball,
  entrantOf,
  type LinesOnNet,
  moveOn,
  type NetStep,
  type PlayerName,
  seededGame,
  validateMove,
} from "../../api/lines-play.js";
import { Random } from "../../math/random.js";
import type { Standing } from "../worker/protocol.js";
import { toLink } from "./link.js";
import { computerOf, type GameRecord, playerCount } from "./record.js";

interface Table {
  /** The moves that have been played. */
  record: GameRecord;
  game: LinesOnNet;
  /** The net's steps since a person last moved, or else for the opening. */
  steps: readonly NetStep[];
  latest?: { move: Move; before: Uint8Array };
}

/** Kept between jobs, so that a move costs the same however long the game is. */
let kept: Table | undefined;

function isComputersTurn({ record, game }: Table): boolean {
  return computerOf(record) !== undefined && moverOf(game.standings) === 1;
}

/** The page sends the net only moves from a ball to an empty cell. */
function couldBeMade({ field }: LinesOnNet, move: Move): boolean {
  const verdict = validateMove(field.board, move, field.rules.moves);
  return verdict.valid || verdict.reason === "no-path";
}

function openingOf(record: GameRecord): Table {
  const game = seededGame(record, record.seed, playerCount(record), record.team);
  return { record: { ...record, moves: [] }, game, steps: game.advance() };
}

/** A doubtful record is played only up to the first move that the page can't have made. */
function tableAt(record: GameRecord, isDoubtful = false): Table {
  if (!kept || !toLink(record).startsWith(toLink(kept.record))) kept = openingOf(record);
  const { game } = kept;
  let played = kept.record.moves.length;
  for (const move of record.moves.slice(played)) {
    if (game.ending || (isDoubtful && !couldBeMade(game, move))) break;
    const stepsBefore = isComputersTurn(kept) ? kept.steps : [];
    kept.latest = { move, before: game.field.board.cells.slice() };
    kept.steps = [...stepsBefore, ...game.play(move)];
    played++;
  }
  kept.record = { ...record, moves: record.moves.slice(0, played) };
  return kept;
}

/** A game after its latest move, with what that move did. */
export interface Position extends Standing<Move> {
  record: GameRecord;
  board: Board;
  preview: readonly number[];
  /** Of all players together, and of each. */
  score: number;
  scores: readonly number[];
  /** Whose turn it is, and who has the highest score, from 0. */
  mover: number;
  leaders: readonly number[];
  moveCount: number;
  ending: Ending | null;
  /** On a person's turn, what the greedy player would do. */
  hint?: Move;
  /** The latest move and the end of the game, in words. */
  report: string;
  refused?: Move;
  path: readonly number[];
  added: readonly number[];
  removed: readonly Ball[];
  /** The net's steps since a person last moved, or else for the opening, and where they left the tokens. */
  steps: readonly NetStep[];
  places: LinesOnNet["places"];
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

/** Each turn has a random stream of its own, so a reload can't change a move that is yet to be recorded. */
function choiceOf(name: PlayerName, { game, record }: Table): Move {
  const chosen = entrantOf(name, record.rules).player(game, new Random(record.seed, 1 + game.moveCount));
  return moveOn(game.field, chosen);
}

function nextMoveOf(table: Table): Pick<Position, "hint" | "reply"> {
  if (table.game.ending) return {};
  const computer = computerOf(table.record);
  return computer && isComputersTurn(table)
    ? { reply: choiceOf(computer, table) }
    : { hint: choiceOf("greedy", table) };
}

function reportOf({ game, latest, record }: Table): string {
  const computer = computerOf(record);
  const names = computer && ["you", computer];
  return [latest && moveLine(game, latest.move, names), game.ending && outcomeLine(game, names)]
    .filter(Boolean)
    .join(" ");
}

export interface LinesGame extends Omit<GameRecord, "moves"> {
  /** Whether it is a damaged link's, and may end in moves that were never made. */
  isDoubtful?: boolean;
}

export function linesPosition(asked: { game: LinesGame; moves: readonly Move[] }): Position {
  const { isDoubtful, ...settings } = asked.game;
  const table = tableAt({ ...settings, moves: asked.moves }, isDoubtful);
  const { record, game, steps } = table;
  const { field, score, standings, moveCount, ending, places } = game;
  const { scores } = standings;
  return {
    ...{ record, board: field.board, preview: field.preview, moveCount, ending, steps, places },
    ...{ score, scores, mover: moverOf(standings), leaders: leadersOf(scores), report: reportOf(table) },
    played: record.moves.length,
    isOver: ending !== null,
    ...nextMoveOf(table),
    ...marksOf(table),
  };
}
