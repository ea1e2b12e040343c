/** What the drawings of a world share: a grid, a lake and our own map. */

import type { Fix } from "../../../text/advice.js";
import type { Line } from "../../../text/decode.js";
import { InputError } from "../../../text/errors.js";
import { type DeclaredSize, drawnLines, type Grid, type GridKind } from "../../../text/grid.js";
import { quoted } from "../../../text/safe.js";
import { checkRoomCount, formatRoom, type Room, type RoomList } from "../scenario.js";
import { sizeAt, WorldDraft } from "./format.js";

/** A cell that is spelt out is a mistake in a row, not a title. */
const THINGS = /\b(wumpus|pit|hole|gold|treasure|agent|start|wall|empty|breeze|stench)\b/gi;
const SAMPLE_ROWS = 8;
const SAMPLE_LENGTH = 200;

/** One set of letters for all drawings keeps a row of one from being a title in another. */
export const WORLD_DRAWING: GridKind = {
  noun: "room",
  cell: /^([-._0#fh]?|[awgpbs][awgpbs ]*)$/i,
  spellsCells(text) {
    const rest = /[,;\t]|(^| )[-._0#awgpbs]( |$)/i.test(text) ? text.replace(THINGS, "") : text;
    const foreign = new Set(rest.toLowerCase().replace(/[awgpbsfh#._0\s,;"-]/g, ""));
    // One wrong letter is a slip, except in a word such as "Map".
    return foreign.size <= 1 && !/[1-9=]|[A-Z][a-z]{2}/.test(rest);
  },
  checkSize: checkRoomCount,
  prepare(rows, declared) {
    if (declared) sizeAt(declared.width, declared.height, declared.line.number);
    if (rows.length > 0) checkNoHeader(rows[0]);
    joinListedLetters(rows, declared);
    const texts = rows.map(({ text }) => text.trim());
    if (texts.some((text) => /[,;\t]/.test(text)) || !isSplitByDots(texts, declared)) return;
    const end = texts.every((text) => text.endsWith(".")) ? -1 : undefined;
    for (const [index, row] of rows.entries()) row.text = texts[index].slice(0, end).replaceAll(".", ";");
  },
};

/** No cell is a number, so a first row that begins with one, or sets one, is a header that we don't know. */
function checkNoHeader({ text, number }: Line): void {
  if (!/^[\s"([]*[1-9]|[=:] *\d/.test(text)) return;
  const cause = `The header line ${quoted(text.trim())} is neither the size nor a row.`;
  const fix = 'Keep at most one line above the rows, with the width and height, as in "5 3".';
  throw new InputError("bad-line", `${cause} ${fix}`, { line: number });
}

/** Makes W,G the cell WG, where it is in quotes or something other than commas splits the rows. */
function joinListedLetters(rows: Line[], declared?: DeclaredSize): void {
  const join = (text: string): string => text.replace(/(?<=[a-z]), ?(?=[a-z])/gi, "");
  for (const row of rows)
    row.text = row.text.replace(/"[a-z](?:, ?[a-z]){1,5}"/gi, (cell) => (cell === row.text.trim() ? cell : join(cell)));
  const joined = rows.map(({ text }) => join(text).trim());
  const has = (pattern: RegExp): boolean => joined.some((row) => pattern.test(row));
  if (!has(/,/) && (has(/[;\t]/) || (has(/[-._0#]/) && (has(/ /) || isSplitByDots(joined, declared)))))
    for (const row of rows) row.text = join(row.text);
}

/** A dot is also an empty room, so it splits only where a size line or a - cell shows that it does. */
function isSplitByDots(rows: string[], declared?: DeclaredSize): boolean {
  // In a row such as ". W -" no dot touches a cell.
  if (!rows.some((row) => /\S\.|\.\S/.test(row))) return false;
  if (!declared) return rows.some((row) => /(^|\.) ?- ?(\.|$)/.test(row));
  // The reading that gives more rows the declared width, so that a fault is reported on the row that has it.
  const finalDots = rows.every((row) => row.endsWith(".")) ? 1 : 0;
  const fitDots = rows.filter((row) => row.split(".", declared.width + 2).length - finalDots === declared.width);
  return fitDots.length > rows.filter((row) => row.length === declared.width).length;
}

/** The beginnings of the first rows that hold anything, for recognizing the kind of drawing. */
export function sampleOfRows(text: string): string {
  const rows: string[] = [];
  for (const line of drawnLines(text, WORLD_DRAWING)) {
    if (line.role !== "row" || !/[^\s,;"]/.test(line.text)) continue;
    if (rows.push(line.text.slice(0, SAMPLE_LENGTH)) === SAMPLE_ROWS) break;
  }
  return rows.join("\n");
}

/** The marks of one kind of drawing. */
export interface Legend {
  name: string;
  cell: RegExp;
  start: string;
  /** Symbols that are the user's, whatever they mean in other drawings. */
  own?: readonly string[];
  /** For a cell that is none. */
  fixes(cell: string): Fix[];
}

const LISTS: Partial<Record<string, RoomList>> = { W: "wumpus", G: "treasure", P: "pits", H: "pits", "#": "walls" };

/** What a drawing puts in its rooms. `onOther` gets the marks that put nothing there. */
export function draftOf(
  { height, rows }: Grid,
  legend: Legend,
  onOther?: (mark: string, room: Room, line?: number) => void,
): WorldDraft {
  const draft = new WorldDraft();
  const hasEmptyMarks = legend.cell.test(".");
  for (const [index, { cells, line }] of rows.entries()) {
    for (let x = 1; x <= cells.length; x++) {
      const cell = cells[x - 1];
      if (hasEmptyMarks && (cell === "." || cell === "-")) continue;
      const room: Room = [x, height - index];
      if (!legend.cell.test(cell) || (cell.length > 1 && /(\S).*\1/i.test(cell))) {
        const reason = `The ${legend.name} has ${quoted(cell)} at ${formatRoom(room)}.`;
        throw new InputError("bad-cell", { reason, fixes: legend.fixes(cell) }, { line });
      }
      for (const mark of cell.toUpperCase()) {
        const list = legend.own?.includes(mark) ? undefined : LISTS[mark];
        if (list) draft.add(list, room, line);
        else if (mark !== legend.start) onOther?.(mark, room, line);
        else if (draft.start) {
          const message = `The start is at both ${formatRoom(draft.start)} and ${formatRoom(room)}. Keep one ${mark}.`;
          throw new InputError("two-starts", message, { line });
        } else draft.start = room;
      }
    }
  }
  return draft;
}
