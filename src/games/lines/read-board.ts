/** Boards and cells as users give them. */

import { decodeText, inFile } from "../../text/decode.js";
import { InputError, LimitError, type Notice } from "../../text/errors.js";
import { type Grid, type GridKind, type GridRow, gridOf, readGrid, splitterFor } from "../../text/grid.js";
import { parseJson } from "../../text/json.js";
import { counted } from "../../text/numbers.js";
import { quoted, shown } from "../../text/safe.js";
import { type Board, type Cell, COLOUR_SYMBOLS, emptyBoard, highestColour, indexOf, specialContent } from "./board.js";
import { type LinesRules, type LinesSettings, MAX_COLOURS, MAX_SIDE, toRules } from "./rules.js";

export interface ReadBoard {
  /** Its colours are numbered from 1, without gaps. */
  board: Board;
  /** Colour n's character is at n - 1. Those of the board come first, then unused ones for new colours. */
  symbols: string;
  warnings: Notice[];
}

const EMPTY_MARKS = new Set(["", ".", "0", "-", "_"]);

/** For a spreadsheet's blank rows and columns around the largest board. */
const MAX_PADDED_SIDE = 16 * MAX_SIDE;

const BOARD_DRAWING: GridKind = {
  noun: "cell",
  cell: /^[-._#*a-z\d]?$/i,
  // Any letter is a colour, so "RED" and "red" are rows. "Board" may be a title.
  spellsCells: (text) => /^[^\s,;]+\s*$/.test(text) && !/^"?[A-Z][a-z]{2}/.test(text),
  checkSize: (width, height) => checkSide(Math.max(width, height), MAX_PADDED_SIDE),
  hasPadding: true,
};

function checkSide(side: number, limit: number, line?: number): void {
  if (side <= limit) return;
  const message = `The board is past the limit of ${MAX_SIDE}x${MAX_SIDE} cells. Use a smaller one.`;
  throw new LimitError("board-too-large", message, { line });
}

/** Reads a board file's content, or rows of text, top first. `source` names the file in errors. */
export function readBoard(content: string | Uint8Array | readonly string[], source?: string): ReadBoard {
  return inFile(source, () => {
    const warnings: Notice[] = [];
    const isFile = typeof content === "string" || content instanceof Uint8Array;
    const { width, height, rows } = isFile ? gridInText(decodeText(content), warnings) : gridInList(content);
    checkSide(Math.max(width, height), MAX_SIDE, rows[0].line);
    const board = emptyBoard(width, height);
    const letters = coloursIn(rows);
    for (const [index, { cells }] of rows.entries()) {
      for (const [column, cell] of cells.entries())
        board.cells[indexOf(board, [column + 1, height - index])] = specialContent(cell) ?? letters.indexOf(cell) + 1;
    }
    const used = letters.join("");
    const unused = [...COLOUR_SYMBOLS].filter((symbol) => !used.toUpperCase().includes(symbol));
    return { board, symbols: used + unused.join(""), warnings };
  });
}

function gridInText(text: string, warnings: Notice[]): Grid {
  if (!/^\s*[[{]/.test(text)) return readGrid(text, BOARD_DRAWING, (notice) => warnings.push(notice));
  const { value, lineOf } = parseJson(text);
  return gridInList(value, (row) => lineOf([row]));
}

/** Each row is text, or a list of cells. */
function gridInList(list: unknown, lineOf?: (row: number) => number | undefined): Grid {
  if (!Array.isArray(list))
    throw new InputError("bad-board", `The board is ${shown(list)}. Give a list of its rows, such as ["R.G", "..R"].`);
  checkSide(list.length, MAX_SIDE);
  const texts = list.filter((row) => typeof row === "string");
  const split = splitterFor(texts, BOARD_DRAWING);
  const cellText = (cell: unknown): string =>
    typeof cell === "string" ? cell.trim() : cell === null ? "" : shown(cell);
  const rows = Array.from(list, (row: unknown, index): GridRow => {
    const line = lineOf?.(index);
    if (typeof row === "string") return { cells: split(row), line };
    if (Array.isArray(row)) return { cells: Array.from(row, cellText), line };
    const message = `Row ${index + 1} is ${shown(row)}. Write it as text, such as "R.G", or as a list of cells.`;
    throw new InputError("bad-board", message, { line });
  });
  return gridOf(rows, BOARD_DRAWING);
}

/** The characters of the colours, as they are written, in the order of COLOUR_SYMBOLS. */
function coloursIn(rows: readonly GridRow[]): string[] {
  const letters = new Map<string, string>();
  for (const [index, { cells, line }] of rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      if (EMPTY_MARKS.has(cell) || specialContent(cell)) continue;
      if (!/^[a-z1-9]$/i.test(cell)) {
        const cause = `The board has ${quoted(cell)} at (${column + 1},${rows.length - index}).`;
        const fix =
          "Use one letter or a digit from 1 to 9 for a ball, * for a joker, . for an empty cell and # for an obstacle.";
        throw new InputError("bad-cell", `${cause} ${fix}`, { line });
      }
      const first = letters.get(cell.toUpperCase()) ?? cell;
      letters.set(cell.toUpperCase(), first);
      if (first !== cell) {
        const cause = `The board has both ${quoted(first)} and ${quoted(cell)}, which may be one colour or two.`;
        throw new InputError("mixed-case", `${cause} Write one colour in one case, and two with two letters.`, {
          line,
        });
      }
      if (letters.size > MAX_COLOURS) {
        const message = `The board is past the limit of ${MAX_COLOURS} colours. Use fewer letters and digits.`;
        throw new LimitError("rules-too-large", message, { line });
      }
    }
  }
  return [...COLOUR_SYMBOLS].flatMap((symbol) => letters.get(symbol) ?? []);
}

/** The rules for a given board, which settles the size and the least number of colours. */
export function rulesForBoard(settings: LinesSettings, board: Board): LinesRules {
  const { width = board.width, height = board.height } = settings;
  const rules = toRules({ ...settings, width, height });
  if (width !== board.width || height !== board.height) {
    const cause = `The size is set to ${width}x${height}, but the board is ${board.width}x${board.height}.`;
    throw new InputError("size-mismatch", `${cause} Leave the size out: the board gives it.`);
  }
  const onBoard = highestColour(board);
  if (settings.colours !== undefined && settings.colours < onBoard) {
    const cause = `The rules have ${counted(settings.colours, "colour")}, but the board has ${onBoard}.`;
    throw new InputError("bad-rules", `${cause} Give at least ${onBoard}, or leave the number out.`);
  }
  return { ...rules, colours: Math.max(rules.colours, onBoard) };
}

export type BoardFile = ReadBoard & { rules: LinesRules };

/** A board, with the rules that the settings give it. */
export function boardFile(
  content: Parameters<typeof readBoard>[0],
  settings: LinesSettings,
  source?: string,
): BoardFile {
  const read = readBoard(content, source);
  return { ...read, rules: rulesForBoard(settings, read.board) };
}

export interface StartOptions {
  /** The rows of a board to start from, top first, in place of the random opening. */
  board?: string | readonly string[];
}

/** Where a game begins. Without a board, that is the random opening. */
export interface Start {
  rules: LinesRules;
  board?: Board;
  symbols?: string;
}

export function startFrom(settings: LinesSettings, options: StartOptions): Start {
  return options.board === undefined ? { rules: toRules(settings) } : boardFile(options.board, settings);
}

export function isCell(cell: unknown): cell is Cell {
  return Array.isArray(cell) && cell.length === 2 && cell.every(Number.isSafeInteger);
}

export function checkedCell(cell: unknown, name: string): Cell {
  // Unlike a log, a verdict can take any whole number: it is just outside the board.
  if (Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger)) return [cell[0], cell[1]];
  throw new InputError("bad-option", `"${name}" is ${shown(cell)}. Give [x, y], from [1, 1] at the bottom left.`);
}
