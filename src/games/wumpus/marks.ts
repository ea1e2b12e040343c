/** Further things in rooms, which only rules of the user's give a meaning, and their symbols on a map. */

import { isMapping } from "../../text/document.js";
import { quoted, shown } from "../../text/safe.js";
import { FieldError } from "./fields.js";
import type { Marks, Room } from "./layout.js";

/** For a symbol, in upper case, the name of its mark. */
export type MarkLegend = Record<string, string>;

const FREE_SYMBOLS = [..."BCDEFHIJKLMNOQRSTUVXYZ0123456789$@!?%&=~"];
const BUILT_IN_NAME = /^(pits?|walls?|wumpus|treasure|start)$/i;

function checkName(name: unknown, path: string[]): void {
  if (typeof name !== "string" || name.trim() === "")
    throw new FieldError("bad-marks", `A mark is named ${shown(name)}. Give it a word, such as key.`, path);
  if (!BUILT_IN_NAME.test(name)) return;
  const message = `${quoted(name)} is built in, and a mark of that name would not be one. Use its own key or symbol, or another name.`;
  throw new FieldError("bad-marks", message, path);
}

function entriesIn(value: unknown, key: string, example: string): [string, unknown][] {
  if (value == null || isMapping(value)) return Object.entries(value ?? {});
  throw new FieldError("bad-marks", `"${key}" is ${shown(value)}. Write it like ${example}.`, [key]);
}

export function toLegend(value: unknown): MarkLegend {
  const legend: MarkLegend = {};
  for (const [written, name] of entriesIn(value, "legend", "{K: key, D: door}")) {
    const symbol = written.replace(/[a-z]/, (letter) => letter.toUpperCase());
    const fault = (text: string): FieldError =>
      new FieldError("bad-legend", `In the legend, ${quoted(written)} ${text}`, ["legend", written]);
    if (/^[-AWGP#._]$/.test(symbol))
      throw fault("is taken: A, W, G, P, #, ., - and _ are built in. Choose another symbol.");
    if (!FREE_SYMBOLS.includes(symbol))
      throw fault("is no symbol. Use one letter from A to Z, a digit, or one of $@!?%&=~, as in {K: key}.");
    if (symbol in legend) throw fault("is there twice, since a map's letters may be of either case. Choose another.");
    checkName(name, ["legend", written]);
    legend[symbol] = name as string;
  }
  return legend;
}

/** `read` checks the rooms of one. */
export function toMarks(value: unknown, read: (rooms: unknown, name: string) => Room[]): Marks {
  const entries = entriesIn(value, "marks", "{key: [[1, 3]], door: [[2, 2]]}");
  if (entries.length > FREE_SYMBOLS.length) {
    const message = `There are ${entries.length} kinds of mark, and a map has symbols for ${FREE_SYMBOLS.length}. Use fewer.`;
    throw new FieldError("bad-marks", message, ["marks"]);
  }
  for (const [name] of entries) checkName(name, ["marks", name]);
  return Object.fromEntries(
    entries.map(([name, rooms]) => [name, read(rooms, name)] as const).filter(([, rooms]) => rooms.length > 0),
  );
}

/** A symbol for each mark: the legend's, or else the first free letter of its name, or any. */
export function symbolsOf({ marks = {}, legend = {} }: { marks?: Marks; legend?: MarkLegend }): Map<string, string> {
  const given = Object.entries(legend).filter(([, name]) => Object.hasOwn(marks, name));
  const symbols = new Map(given.map(([symbol, name]) => [name, symbol]));
  const isFree = (symbol: string): boolean => FREE_SYMBOLS.includes(symbol) && ![...symbols.values()].includes(symbol);
  for (const name of Object.keys(marks).filter((mark) => !symbols.has(mark))) {
    const free = [...name.toUpperCase(), ...FREE_SYMBOLS].filter(isFree);
    // The legend's other symbols are for marks that are yet to be placed.
    symbols.set(name, free.find((symbol) => !(symbol in legend)) ?? free[0]);
  }
  return symbols;
}
