/** A policy table in rows of text: CSV, columns between spaces, or a map of arrows, with or without header and index. */

import { delimiterOf, forEachRow, type Row, splitRow } from "../../../../text/delimited.js";
import { quoted } from "../../../../text/safe.js";
import {
  ACTION_COUNT,
  actionOfSign,
  badPolicy,
  type Entries,
  entriesOfLists,
  numberOf,
  splitSigns,
} from "./entries.js";

const INDEX_NAME = /^(|unnamed: 0|index|id|s|(state|room|cell|obs|observation|row)s?([ _]?(id|index|number))?)$/i;
/** A "#" starts a comment, as np.savetxt writes them, unless it starts a spreadsheet's error. */
const COMMENT = /^[ \t]*#(?!N\/A|[A-Z/0]+[!?])[ \t]*(.*)/gm;

/** Whether a name in a header stands for an action, and for which. */
function actionOfName(name: string): number | undefined {
  const actions = name.split(/[\s_()[\]:=]+/).flatMap((word) => actionOfSign(word) ?? []);
  const directions = actions.filter((action) => action >= 0);
  return directions.length === 1 ? directions[0] : undefined;
}

function rowsOf(written: string): Row[] {
  const isMap = !/\d/.test(written.replace(COMMENT, ""));
  const text = written.replaceAll("│", "|").replace(COMMENT, (line, rest: string) => {
    const words = rest.split(/[\s,;|]+/).filter(Boolean);
    // In a map it is also a wall. A comment that names the columns is a header, since their order matters.
    if (isMap) return words.flatMap(splitSigns).some((sign) => actionOfSign(sign) === undefined) ? "" : line;
    return new Set(words.flatMap((word) => actionOfName(word) ?? [])).size === ACTION_COUNT ? rest : "";
  });
  // A title may hold any mark, so the last row decides.
  const last = text.split("\n").findLast((line) => /[^-+|:\s,;"─-╿]/.test(line)) ?? "";
  const delimiter = delimiterOf(last);
  const hasPoints = /\d\.\d/.test(text);
  const rows: Row[] = [];
  forEachRow({ text: delimiter === " " ? text.replaceAll("\t", " ") : text, delimiter }, ({ line, cells }) => {
    if (!isMap && cells.some((cell) => /^(\.\.\.|…)$/.test(cell)))
      throw badPolicy('The table was shortened with "...". Save it with to_csv or np.savetxt.', line);
    const filled = cells.filter(Boolean);
    const isTitle = /^\p{L}.*:$/u.test(filled.join(" ")) || (filled.length === 1 && /\p{L}{3}/u.test(filled[0]));
    if (
      rows.length === 0 &&
      isTitle &&
      (/:$/.test(filled.join()) || splitRow(last, delimiter).filter(Boolean).length > 2)
    )
      return;
    // Commas within cells are decimal commas, unless points show that they group thousands.
    rows.push({ line, cells: hasPoints ? cells : cells.map((cell) => cell.replace(/(?<=^[-+−]?\d*),(?=\d)/, ".")) });
  });
  const isUsed: boolean[] = [];
  for (const { cells } of rows) for (const [column, cell] of cells.entries()) isUsed[column] ||= cell !== "";
  return rows.map(({ line, cells: padded }) => {
    const cells = padded.filter((_, column) => isUsed[column]);
    return { line, cells: isMap && (delimiter === " " || cells.length === 1) ? cells.flatMap(splitSigns) : cells };
  });
}

function countsFrom(first: number, cells: readonly (string | undefined)[]): boolean {
  return cells.every((cell, index) => cell === String(first + index));
}

function isName(cell: string): boolean {
  return numberOf(cell) === undefined && actionOfSign(cell) === undefined;
}

function isHeader([first, second]: readonly Row[]): boolean {
  if (!second) return false;
  // A printed DataFrame has nothing above its index.
  if (first.cells.length === second.cells.length - 1 && second.cells[0] === "0" && countsFrom(0, first.cells))
    return true;
  if (first.cells.every(isName) || (first.cells[0] === "" && countsFrom(0, first.cells.slice(1)))) return true;
  if (first.cells[0] !== "" && isName(first.cells[0]) && INDEX_NAME.test(first.cells[0])) return true;
  const isNumeric = (cell: string): boolean => numberOf(cell) !== undefined;
  return !first.cells.some(isNumeric) && second.cells.every(isNumeric);
}

/**
 * Every way to read the rows. pandas labels rows and columns 0, 1, 2 and so on, which can also be actions,
 * so that only the size of the world may tell labels from entries.
 */
export function tablesOfRows(text: string): Entries[] {
  const rows = rowsOf(text);
  if (isHeader(rows)) return [underHeader(rows[0], rows.slice(1))];
  const mayBeHeader = rows.length > 1 && countsFrom(0, rows[0].cells);
  if (!mayBeHeader) return withOrWithoutIndex(rows);
  const body = rows.slice(1);
  const hasDecimals = body.some(({ cells }) => cells.some((cell) => /\d\.|\.\d/.test(cell)));
  return hasDecimals ? [entriesOfRows(body)] : [...withOrWithoutIndex(rows), entriesOfRows(body)];
}

function withOrWithoutIndex(rows: readonly Row[]): Entries[] {
  const firsts = rows.map(({ cells }) => cells[0]);
  if (rows.length < 2 || rows[0].cells.length < 2 || !countsFrom(0, firsts)) return [entriesOfRows(rows)];
  const indexed = entriesOfRows(withoutIndex(rows));
  return rows.length > ACTION_COUNT ? [indexed] : [entriesOfRows(rows), indexed];
}

function underHeader(header: Row, body: readonly Row[]): Entries {
  const width = body[0].cells.length;
  const names = header.cells.length === width - 1 ? ["", ...header.cells] : header.cells;
  if (names.length !== width)
    throw badPolicy("This line is neither a row of the table nor a name for each column. Remove it.", header.line);
  const indexColumn = width > 1 ? names.findIndex((name) => INDEX_NAME.test(name)) : -1;
  const entries = entriesOfRows(indexColumn < 0 ? body : withoutIndex(body, indexColumn));
  const columns = names.filter((_, column) => column !== indexColumn);
  const numbers = columns.map((name) => /(\d+)\D?$/.exec(name)?.[1]);
  const actions = columns.map((name, index) => actionOfName(name) ?? Number(numbers[index]));
  const isPermutation = columns.length === ACTION_COUNT && [0, 1, 2, 3].every((action) => actions.includes(action));
  if (isPermutation && columns.every((name) => actionOfName(name) !== undefined))
    return { ...entries, columnActions: actions, byRoom: true };
  if (columns.length === 1 || countsFrom(0, numbers) || countsFrom(1, numbers)) return entries;
  if (isPermutation) return { ...entries, columnActions: actions, byRoom: true };
  throw badPolicy(
    `The columns ${quoted(columns.join(", "))} are not those of a policy. ` +
      "Keep one column of actions, or four of Q-values named left, down, right and up.",
    header.line,
  );
}

/** In the order of their index, which may count from 0 or from 1. */
function withoutIndex(rows: readonly Row[], column = 0): Row[] {
  const first = rows.some(({ cells }) => numberOf(cells[column]) === 0) ? 0 : 1;
  const ordered = new Array<Row>(rows.length);
  for (const { line, cells } of rows) {
    const position = Number(numberOf(cells[column])) - first;
    if (!Number.isInteger(position) || position < 0 || position >= rows.length || ordered[position]) {
      const range = `${first} to ${first + rows.length - 1}`;
      throw badPolicy(
        `The index ${quoted(cells[column] ?? "")} doesn't fit. Give each number from ${range} one row.`,
        line,
      );
    }
    ordered[position] = { line, cells: cells.filter((_, other) => other !== column) };
  }
  return ordered;
}

function entriesOfRows(rows: readonly Row[]): Entries {
  const lines = new Map<unknown, number>(rows.map(({ line, cells }) => [cells, line]));
  const lists = rows.map(({ cells }) => cells);
  return entriesOfLists(lists, (list, index) => lines.get(list) ?? rows[index].line);
}
