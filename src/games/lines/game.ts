/** Lines for programs: boards as text, cells as [x, y], and every argument checked. */

import { chooseSeed, Random } from "../../math/random.js";
import { InputError } from "../../text/errors.js";
import { type Cell, cellAt, indexOf, isBall, type Move, rowsOf } from "./board.js";
import { detectLine as detectLineAt } from "./detect.js";
import { Field, randomDealer } from "./field.js";
import { Match, type Situation } from "./match.js";
import {
  hasValidMoves as boardHasValidMoves,
  judgeMove,
  listMoves,
  type MoveVerdict,
  type Refusal,
  validateMove,
} from "./moves.js";
import { boardFile, checkedCell, type StartOptions, startFrom } from "./read-board.js";
import type { LinesRules, LinesSettings } from "./rules.js";
import { type Ending, firstStandings, moverOf, totalScore } from "./standings.js";

export interface LinesGameOptions extends StartOptions {
  /** Deals the same balls as `lines play --seed`. Drawn if left out. */
  seed?: number;
  /** How many take turns. 1 by default. */
  players?: number;
  /** Whether the sum of their scores counts for the goal. */
  team?: boolean;
}

/** What a move led to. `removed` and `points` include the lines of new balls, where the rules remove those. */
export type LinesTurn =
  | { valid: true; removed: Cell[]; added: { at: Cell; colour: number }[]; points: number }
  | { valid: false; reason: Refusal };

export class LinesGame {
  readonly rules: Readonly<LinesRules>;
  readonly seed: number;
  private readonly match: Match;
  private readonly random: Random;
  private readonly symbols?: string;

  /** @internal Goes on from a copy of the situation, with balls from `random`. */
  constructor({ field, standings }: Situation, seed: number, random: Random, symbols?: string) {
    this.rules = Object.freeze(field.rules);
    this.seed = seed;
    this.random = random;
    this.symbols = symbols;
    this.match = new Match(
      new Field(field.rules, randomDealer(random, field.rules), field.board, field.preview),
      standings,
    );
  }

  /** The rows as a board file has them, top first. */
  get board(): string[] {
    return rowsOf(this.match.field.board, this.symbols);
  }

  /** A copy, with [x, y] at `(y - 1) * width + x - 1`: 0 if empty, a colour from 1, 254 for a joker, 255 for an obstacle. */
  get cells(): Uint8Array {
    return this.match.field.board.cells.slice();
  }

  /** The colours of the next new balls, numbered as in `cells`. */
  get next(): number[] {
    return [...this.match.field.preview];
  }

  /** Of all players together. */
  get score(): number {
    return totalScore(this.match.standings);
  }

  get scores(): number[] {
    return [...this.match.standings.scores];
  }

  /** Whose turn it is, as an index into `scores`. */
  get turn(): number {
    return moverOf(this.match.standings);
  }

  /** The valid moves made so far. */
  get moveCount(): number {
    return this.match.standings.moves;
  }

  /** Null while the game goes on. */
  get ending(): Ending | null {
    return this.match.ending;
  }

  /** Every valid move, by source and then by target. None once the game is over. */
  moves(): Move[] {
    return this.ending ? [] : listMoves(this.match.field.board, this.rules.moves);
  }

  /** An invalid move changes nothing, and it is still that player's turn. */
  play(move: Move): LinesTurn {
    if (this.ending) throw new InputError("game-over", `The game is over (${this.ending}). Begin a new one.`);
    const { board } = this.match.field;
    const [from, to] = [checkedCell(move?.from, "from"), checkedCell(move?.to, "to")];
    const validity = validateMove(board, { from, to }, this.rules.moves);
    if (!validity.valid) return validity;
    const { removed, added, points } = this.match.play(indexOf(board, from), indexOf(board, to));
    return {
      valid: true,
      removed: removed.map((cell) => cellAt(board, cell)),
      added: added.map(({ cell, colour }) => ({ at: cellAt(board, cell), colour })),
      points,
    };
  }

  /** A game of its own from here on. It gets the same balls, or with a seed other ones after those in `next`. */
  copy(seed?: number): LinesGame {
    if (seed === undefined) return new LinesGame(this.match, this.seed, this.random.copy(), this.symbols);
    return new LinesGame(this.match, seed, new Random(chooseSeed(seed)), this.symbols);
  }
}

/** Begins a game, from the random opening or from a board. */
export function startLines(settings: LinesSettings = {}, options: LinesGameOptions = {}): LinesGame {
  const { rules, board, symbols } = startFrom(settings, options);
  const standings = firstStandings(options.players, options.team);
  const seed = chooseSeed(options.seed);
  const random = new Random(seed);
  return new LinesGame(
    { field: new Field(rules, randomDealer(random, rules), board), standings },
    seed,
    random,
    symbols,
  );
}

// The rules of Lines for users of the library: boards as text, cells as [x, y], and every argument checked.

/** Rows of text, top first, or the content of a board file. */
export type BoardInput = string | Uint8Array | readonly string[];

/** The paper's IsValidMove: the reason against a move, or its path, the balls that it removes and its points. */
export function checkMove(input: BoardInput, move: Move, settings: LinesSettings = {}): MoveVerdict {
  const { board, rules } = boardFile(input, settings);
  return judgeMove(board, { from: checkedCell(move?.from, "from"), to: checkedCell(move?.to, "to") }, rules);
}

/** A shortest path for a move, found by A*, with both ends; null if the move is invalid. */
export function findPath(input: BoardInput, move: Move, settings: LinesSettings = {}): Cell[] | null {
  const verdict = checkMove(input, move, settings);
  return verdict.valid ? verdict.path : null;
}

/** The paper's DetectLine: the cells of all lines through a cell; none if it holds no ball. */
export function detectLine(input: BoardInput, cell: Cell, settings: LinesSettings = {}): Cell[] {
  const { board, rules } = boardFile(input, settings);
  const index = indexOf(board, checkedCell(cell, "cell"));
  if (index < 0 || !isBall(board.cells[index])) return [];
  return detectLineAt(board, index, rules.lineLength).map((member) => cellAt(board, member));
}

/** The paper's HasValidMoves: false once the game is over. */
export function hasValidMoves(input: BoardInput, settings: LinesSettings = {}): boolean {
  const { board, rules } = boardFile(input, settings);
  return boardHasValidMoves(board, rules.moves);
}

/** By source and then by target, each from the bottom left. */
export function validMoves(input: BoardInput, settings: LinesSettings = {}): Move[] {
  const { board, rules } = boardFile(input, settings);
  return listMoves(board, rules.moves);
}
