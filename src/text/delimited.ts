/** The one reader of delimited tables, as spreadsheets, programs and Markdown write them. */

import Papa from "papaparse";
import { unguarded } from "./csv.js";
import { linesOf } from "./decode.js";
import { InputError } from "./errors.js";

/** A space stands for columns that are lined up with any number of them. */
const DELIMITERS = [",", ";", "\t", "|", " "];
export const MAX_TITLE_LINES = 50;
const MAX_HEADER_LENGTH = 4096;

/** Nothing, a piece of a frame or of a code fence, or the line that tells Excel the separator. */
const NO_DATA = /^(|[-=:+─-╿]{3,}|```\w*|sep=.?)$/;

export interface Row {
  line: number;
  cells: string[];
}

export interface Table {
  /** From the header on, if there is one. */
  text: string;
  delimiter: string;
  header?: Row;
}

function cellsOf(fields: string[], delimiter: string): string[] {
  return (delimiter === " " ? fields.filter(Boolean) : fields).map((field) => {
    // The parser keeps quotes that come after a space.
    const inQuotes = field[0] === " " ? /^"(.*)"$/s.exec(field.trim())?.[1].replaceAll('""', '"') : undefined;
    return unguarded((inQuotes ?? field).trim()).trim();
  });
}

/** For a table without a header to go by. Commas come last, since they may be decimal commas. */
export function delimiterOf(row: string): string {
  return ["\t", ";", "|", ","].find((delimiter) => row.trim().includes(delimiter)) ?? " ";
}

/** The cells of the first row of `text`. */
export function splitRow(text: string, delimiter: string): string[] {
  return cellsOf(Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: 1 }).data[0] ?? [], delimiter);
}

/** Finds the header and the delimiter together: the reading with the most `knownColumns`. What is above it is a title. */
export function findTable(
  text: string,
  knownColumns: (cells: string[], delimiter: string) => number,
): Required<Table> | undefined {
  let best: Required<Table> | undefined;
  let most = 0;
  let offset = 0;
  for (const { number, text: line } of linesOf(text.slice(0, MAX_TITLE_LINES * MAX_HEADER_LENGTH))) {
    const head = text.slice(offset, offset + MAX_HEADER_LENGTH);
    // A better header further down would make a title of these rows.
    if (number > MAX_TITLE_LINES || (best && isRowOf(best, head))) break;
    for (const delimiter of DELIMITERS) {
      const cells = splitRow(head, delimiter);
      const known = knownColumns(cells, delimiter);
      if (known <= most) continue;
      most = known;
      best = { text: text.slice(offset), delimiter, header: { line: number, cells } };
    }
    offset += line.length + 1;
  }
  return best;
}

function isRowOf({ header, delimiter }: Required<Table>, text: string): boolean {
  const cells = splitRow(text, delimiter);
  return cells.length > 1 && cells.length === header.cells.length && cells.some((cell) => /^\d+$/.test(cell));
}

/** Visits the rows of data one by one, since there can be millions. A header may recur, where files were joined. */
export function forEachRow({ text, delimiter, header }: Table, visit: (row: Row) => void): void {
  let nextLine = header?.line || 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      const line = nextLine++;
      for (const field of data) if (field.includes("\n")) nextLine += field.split("\n").length - 1;
      if (errors.length > 0)
        throw new InputError("bad-csv", "A quoted cell is not closed properly. Check this line's quotes.", { line });
      const cells = cellsOf(data, delimiter);
      if (line === header?.line || cells.every((cell) => NO_DATA.test(cell))) return;
      if (cells.length < 2 || !cells.every((cell, index) => cell === header?.cells[index])) visit({ line, cells });
    },
  });
}

/** A cell that the header does not name is the sign of a row that was split in the wrong places. */
export function checkWidth({ cells, line }: Row, { header, delimiter }: Required<Table>): void {
  if (cells.length <= header.cells.length || !cells.slice(header.cells.length).some(Boolean)) return;
  const cause = `This row has ${cells.length} cells, but the header has ${header.cells.length}.`;
  const fix = delimiter === "," ? "If its cells have commas, put them in quotes." : "Name every column.";
  throw new InputError("ragged-row", `${cause} ${fix}`, { line });
}
