/** The one writer of CSV. */

import { mergedOrder } from "./collections.js";
import { printable } from "./safe.js";

/** What starts a formula, also in the full-width forms that East Asian spreadsheets accept. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

/**
 * Text as one CSV cell on one line. An apostrophe keeps a spreadsheet from running it as a formula.
 * Numbers need none of this. Write a fraction as two cells, since a spreadsheet reads 1/2 as a date.
 */
export function csvText(text: string): string {
  const line = printable(text);
  return quotedIfNeeded(FORMULA_START.test(line) || unguarded(line) !== line ? `'${line}` : line);
}

function quotedIfNeeded(cell: string): string {
  // In much of Europe a spreadsheet splits at semicolons.
  return /[",;]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

const MONTH =
  /(?<!\p{L})(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?!\p{L})/giu;
/** Digits with the marks of a date, a time or a number. */
const NUMERIC = /^(?=.*\d)(?:[\d\s\-/.,:%()$€£etz+]|[ap]m?)*$/i;
const PLAIN_INTEGER = /^(0|[1-9]\d{0,14})$/;

function looksNumeric(text: string): boolean {
  const rest = text.replace(MONTH, " ").trim();
  return /^[^\p{L}]/u.test(rest) && NUMERIC.test(rest) && !PLAIN_INTEGER.test(text);
}

/** As `csvText`, for a name that must also not turn into a date or another number, as 3-4, Mar1 and 007 would. */
export function csvLabel(text: string): string {
  const line = printable(text);
  return looksNumeric(line) ? quotedIfNeeded(`'${line}`) : csvText(line);
}

/** A cell without the apostrophe that `csvText` or `csvLabel` gave it. Any other apostrophe is the user's. */
export function unguarded(cell: string): string {
  if (cell[0] !== "'") return cell;
  const bare = cell.replace(/^'+/, "");
  return FORMULA_START.test(bare) || looksNumeric(bare) ? cell.slice(1) : cell;
}

/** A name as it comes back from a file: with plain spaces, and none around it. */
export function asRead(name: string): string {
  return printable(name)
    .replace(/[\u00a0\u202f]/g, " ")
    .trim();
}

/** Cells that are ready to be written, by column. A key may have a prefix up to a tab, which keeps users' names apart from ours. */
export type CsvRecord = Record<string, string | number | null | undefined>;

function titleOf(key: string): string {
  return key.slice(key.indexOf("\t") + 1);
}

function headerOf(keys: readonly string[]): string {
  return keys.map((key) => csvText(titleOf(key))).join(",");
}

function rowOf(record: CsvRecord, keys: readonly string[]): string {
  let row = `${record[keys[0]] ?? ""}`;
  for (let index = 1; index < keys.length; index++) row += `,${record[keys[index]] ?? ""}`;
  return row;
}

/** Writes records as they come, or all at once. The columns are those of the records that are there when it first writes. */
export class CsvTable {
  private keys?: string[];
  private readonly waiting: CsvRecord[] = [];

  static of(records: readonly CsvRecord[]): string[] {
    const table = new CsvTable();
    for (const record of records) table.add(record);
    return table.take();
  }

  /** The lines of a file, each with its end, for millions of records. By default the first one gives the columns. */
  static *lines(records: Iterable<CsvRecord>, columns?: readonly string[]): Generator<string> {
    if (columns) yield `${headerOf(columns)}\n`;
    for (const record of records) {
      if (!columns) {
        columns = Object.keys(record);
        yield `${headerOf(columns)}\n`;
      }
      yield `${rowOf(record, columns)}\n`;
    }
  }

  /** Returns the record's columns that the table lacks, and can no longer get. */
  add(record: CsvRecord): string[] {
    const { keys } = this;
    this.waiting.push(record);
    return keys ? Object.keys(record).flatMap((key) => (keys.includes(key) ? [] : titleOf(key))) : [];
  }

  /** The lines of what was added since the last call. */
  take(): string[] {
    const records = this.waiting.splice(0);
    if (records.length === 0) return [];
    const isFirst = !this.keys;
    this.keys ??= mergedOrder(records.map(Object.keys));
    const { keys } = this;
    const rows = records.map((record) => rowOf(record, keys));
    return isFirst ? [headerOf(keys), ...rows] : rows;
  }
}
