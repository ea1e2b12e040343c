/** The one reader of a drawn grid. It tells the rows from the words around them; in doubt a line is a row. */

import { tallied } from "./collections.js";
import { atLine, type Line, linesOf, skippedTitle } from "./decode.js";
import { splitRow } from "./delimited.js";
import { InputError, type Notice } from "./errors.js";
import { counted } from "./numbers.js";
import { quoted } from "./safe.js";

export interface GridRow {
  cells: string[];
  line?: number;
}

/** A rectangle of cells, whatever they mean. */
export interface Grid {
  width: number;
  height: number;
  /** Top first. */
  rows: GridRow[];
}

/** What is particular to one game's drawings. */
export interface GridKind {
  /** What a cell is called. */
  noun: string;
  /** What one cell may hold. */
  cell: RegExp;
  /** Whether text that reads like words is cells all the same. */
  spellsCells(text: string): boolean;
  /** Throws if the size is past the game's limit. */
  checkSize(width: number, height: number): void;
  /** May rewrite or refuse the rows before they are split. */
  prepare?(rows: Line[], declared?: DeclaredSize): void;
  /** Whether blank rows and columns around cells that all have a mark are a spreadsheet's, and no part of the grid. */
  hasPadding?: boolean;
}

export interface DeclaredSize {
  width: number;
  height: number;
  line: Line;
}

type Splitter = (row: string) => string[];

interface DrawnLine extends Line {
  role: "blank" | "comment" | "title" | "size" | "row";
}

const SIZE_LINE = /^(?:size[ \t,;:]+)?"?(0*[1-9]\d*)"?(?:[ \t,;x×]+"?(0*[1-9]\d*)"?)?[ \t,;"]*$/i;
const EMPTY_MARK = /^[-._0]$/;
/** Enough of a line to tell words from cells. */
const SAMPLE_LENGTH = 200;
/** With its separator and padding. A row that is too long even at this rate is refused before it is split. */
const CHARACTERS_PER_CELL = 8;

function isWord(token = ""): boolean {
  return /^(?![-._]).*\p{L}{3}|^\p{L}{2}\d*$/u.test(token) && /[aeiouy]|[^\P{L}a-z]/iu.test(token);
}

/** "Level 2" and "my cave" are words; "R . GB" and "XXXX" are not. The words must outnumber the `marks`, or come first. */
export function isWords(line: string, kind: GridKind, marks: RegExp = /^[-._0#*a-z]$/i): boolean {
  const text = line.slice(0, SAMPLE_LENGTH);
  const tokens = text.split(/[\s,;"]+/).filter(Boolean);
  const lead = tokens.filter(isWord).length - tokens.filter((token) => marks.test(token)).length;
  return (lead > 0 || (lead === 0 && isWord(tokens[0]))) && !kind.spellsCells(text);
}

/** A # is also a wall or an obstacle. Single letters may be a comment's, as in a legend. */
function isComment(text: string, kind: GridKind): boolean {
  const rest = /^\s*"?#+(.*)/.exec(text)?.[1].slice(0, SAMPLE_LENGTH);
  if (rest === undefined) return false;
  if (rest[0] !== " ") return isWords(rest, kind);
  const isRule = /^ +[-_=]{3,}\s*$/.test(rest);
  return isRule || isWords(rest, kind, EMPTY_MARK) || (/^ +[^\s,;]{2}/.test(rest) && !kind.spellsCells(rest));
}

/** Each line without the comment at its end, and what it looks like. Once the width is known, it may yet prove a row. */
export function* drawnLines(text: string, kind: GridKind): Generator<DrawnLine> {
  let previous: DrawnLine["role"] | undefined;
  const roleOf = (line: string): DrawnLine["role"] => {
    if (!line.trim()) return "blank";
    if (line.trim() === "#" || isComment(line, kind)) return "comment";
    if ((!previous || previous === "title") && line.length < SAMPLE_LENGTH && SIZE_LINE.test(line.trim()))
      return "size";
    return !previous && isWords(line, kind) ? "title" : "row";
  };
  for (const { number, text: written } of linesOf(text)) {
    // Excel may name its separator in a line of its own, and Markdown brings its fences.
    if (/^(\s*\/\/|```|sep=.$)/i.test(written)) continue;
    let [line] = written.split("//", 1);
    const hash = line.lastIndexOf(" #");
    const [row, rest] = [line.slice(0, hash), line.slice(hash)];
    if (hash > 0 && row.trim() && (/^ #\p{Ll}{3}/u.test(rest) || isComment(rest, kind))) line = row;
    const role = roleOf(line);
    if (role !== "blank" && role !== "comment") previous = role;
    yield { number, text: line, role };
  }
}

/** Cells touch, or are split by semicolons, commas, tabs or spaces. */
export function splitterFor(rows: readonly string[], kind: GridKind): Splitter {
  const has = (pattern: RegExp): boolean => rows.some((row) => pattern.test(row));
  const delimiter = has(/;/) ? ";" : has(/,/) ? "," : has(/\t/) && isSplitByTabs(rows, kind) ? "\t" : undefined;
  if (delimiter) return (row) => splitRow(row, delimiter);
  return has(/\S\s+\S/) ? (row) => row.trim().split(/\s+/) : (row) => [...row.trim()];
}

/** Tabs may also indent or pad rows that are split in another way. */
function isSplitByTabs(rows: readonly string[], { cell }: GridKind): boolean {
  const pieces = rows.flatMap((row) => splitRow(row, "\t"));
  return rows.some((row) => row.trim().includes("\t"))
    ? pieces.every((piece) => !piece.includes(" ") || cell.test(piece))
    : pieces.every((piece) => !piece.includes(" ") && cell.test(piece));
}

export function readGrid(text: string, kind: GridKind, warn: (notice: Notice) => void): Grid {
  const lines = [...drawnLines(text, kind)];
  const sure = lines.filter(({ role }) => role === "row");
  let declared = declaredSize(lines.find(({ role }) => role === "size"));
  kind.prepare?.(sure, declared);
  for (const row of sure) atLine(row.number, () => kind.checkSize(Math.ceil(row.text.length / CHARACTERS_PER_CELL), 1));
  const texts = (sure.length > 0 ? sure : lines.filter(({ role }) => role === "size")).map((row) => row.text);
  const split = splitterFor(texts, kind);
  const width = split(texts[0] ?? "").length;
  const fits = (cells: string[]): boolean => cells.length === width && cells.every((cell) => kind.cell.test(cell));

  // Where digits are cells, "3 3" is a row if it can be, and "3x3" unless it is the size.
  const agrees = declared?.width === width && declared.height === sure.length;
  if (declared && fits(split(declared.line.text)) && !(agrees && /[x×]/i.test(declared.line.text)))
    declared = undefined;
  const isRow = ({ role, number, text: line }: DrawnLine, cells: string[]): boolean => {
    if (role === "row" || role === "size") return number !== declared?.line.number;
    if (role === "title" && fits(cells)) {
      const cause = `${quoted(line.trim())} may be a title or a row.`;
      throw new InputError("bad-board", `${cause} Put // before a title, or write a row in capitals.`, {
        line: number,
      });
    }
    if (role === "title") warn(skippedTitle({ number, text: line }));
    // Only tabs can draw a row unseen, except in a single column.
    if (role === "blank")
      return width > 1 ? fits(cells) : number > sure[0]?.number && number < sure[sure.length - 1].number;
    // Above the rows, a single letter is more likely part of a heading.
    const mark = number > sure[0]?.number ? /^[-._0#*A-Z]$/ : EMPTY_MARK;
    const hasMarks = cells.slice(1).some((cell) => mark.test(cell)) && !cells.includes(" ");
    return role === "comment" && (fits(cells) || (cells.length === width && hasMarks));
  };
  let rows: GridRow[] = [];
  for (const line of lines) {
    const cells = line.role === "blank" && !line.text.includes("\t") ? [""] : split(line.text);
    if (!isRow(line, cells)) continue;
    rows.push({ cells, line: line.number });
    atLine(line.number, () => kind.checkSize(cells.length, rows.length));
  }

  if (kind.hasPadding && (declared?.width !== width || declared.height !== rows.length)) rows = unpadded(rows, warn);
  if (!declared && lines.some(({ role }) => role === "title") && rows[0]?.cells.every((cell) => !cell)) {
    const message = `The empty row under the title may be a gap or a row. Remove it, or write - in a ${kind.noun} of it.`;
    throw new InputError("empty-first-row", message, { line: rows[0].line });
  }
  const grid = gridOf(rows, kind, declared);
  if (!kind.hasPadding && !declared) warnOfBlanks(grid, kind, warn);
  return grid;
}

/** Where a blank cell counts, a stray separator makes a grid larger. Among blank cells, an inner blank row is usual. */
function warnOfBlanks({ width, height, rows }: Grid, { noun }: GridKind, warn: (notice: Notice) => void): void {
  const blankRows = rows.filter(({ cells }) => !cells.some(Boolean));
  const hasMarks = blankRows.length > 0 && rows.some(({ cells }) => cells.some((cell) => EMPTY_MARK.test(cell)));
  const row = blankRows.find((blank) => hasMarks || blank === rows[0] || blank === rows.at(-1));
  const column = [width - 1, 0].find((x) => rows.every(({ cells }) => !cells[x]));
  if (!row && column === undefined) return;
  const cause = row ? "This row has only separators" : `Every row ${column ? "ends" : "begins"} with a separator`;
  const effect = `Blank cells are ${noun}s, which makes the grid ${width}x${height}.`;
  const fix = `Remove the extra separators, or if that size is meant, put the line ${width}x${height} above the rows.`;
  warn({ code: "blank-cells", message: `${cause}. ${effect} ${fix}`, line: (row ?? rows[0]).line });
}

function declaredSize(line: Line | undefined): DeclaredSize | undefined {
  const [, width, height = width] = SIZE_LINE.exec(line?.text.trim() ?? "") ?? [];
  return line && { width: Number(width), height: Number(height), line };
}

function unpadded(rows: GridRow[], warn: (notice: Notice) => void): GridRow[] {
  const used = rows.filter(({ cells }) => cells.some(Boolean));
  const left = Math.min(...used.map(({ cells }) => cells.findIndex(Boolean)));
  const filled = used.map(({ cells, line }) => ({ cells: cells.slice(left, cells.findLastIndex(Boolean) + 1), line }));
  const isRectangle = filled.every(({ cells }) => cells.length === filled[0].cells.length && cells.every(Boolean));
  const padded = rows.find(({ cells }) => !cells.every(Boolean));
  if (!padded || !isRectangle || !filled.some(({ cells }) => cells.some((cell) => EMPTY_MARK.test(cell)))) return rows;
  const message = "Blank rows and outer columns were left out. If they are part of the board, write . in their cells.";
  warn({ code: "blank-cells", message, line: padded.line });
  return filled;
}

/** Checks that the rows make a rectangle. Its width is that of most rows, so that an odd one is blamed even if it is first. */
export function gridOf(rows: GridRow[], kind: GridKind, declared?: DeclaredSize): Grid {
  const votes = tallied(rows.map(({ cells }) => cells.length));
  const [width] = [...votes].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0]);
  const height = rows.length;
  if (width === 0) throw new InputError("cut-short", "There are no rows. Draw a row on each line, top first.");
  const odd = rows.findIndex(({ cells }) => cells.length !== width);
  if (odd >= 0) {
    const usual = rows.findIndex(({ cells }) => cells.length === width);
    const cause = `Row ${odd + 1} from the top has ${counted(rows[odd].cells.length, kind.noun)}, but row ${usual + 1} has ${width}.`;
    const comment = rows[odd].cells[0] === "#" ? " If this is a comment, begin it with //." : "";
    throw new InputError(
      "ragged-map",
      `${cause} Make them equal, with - for an empty ${kind.noun}.${comment}`,
      rows[odd],
    );
  }
  atLine(rows[0].line, () => kind.checkSize(width, height));
  if (!declared || (declared.width === width && declared.height === height)) return { width, height, rows };
  const cause = `The size is ${declared.width}x${declared.height}, but the drawing is ${width} wide and ${height} high.`;
  throw new InputError("size-mismatch", `${cause} Correct the rows, or remove this line.`, {
    line: declared.line.number,
  });
}
