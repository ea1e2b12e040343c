/** A report as data, for any renderer. */

import { Chalk, type ChalkInstance } from "chalk";
import type { Figure } from "../analysis/question.js";
import type { Chart } from "../draw/chart.js";
import type { GridMap } from "../draw/map/grid.js";
import { meanText, percentage } from "../math/display.js";
import { mergedOrder } from "../text/collections.js";
import { printable, shortened } from "../text/safe.js";
import type { Alignment } from "../text/table.js";
import type { Bins } from "./bins.js";

/**
 * Marks emphasis within text, as the terminal's own codes for its sixteen colours, which follow the user's theme. A renderer
 * keeps, drops or translates them. Users' text has none, since it passes through `printable`.
 */
export const colours: ChalkInstance = new Chalk({ level: 1 });

export type Colour = "green" | "red" | "magenta" | "yellow" | "cyan" | "blue";

export interface FigureRow extends Pick<Figure, "label" | "kind" | "value"> {
  readonly colour?: Colour;
}

/** The chance of some kind of game at step 0, 1, 2 and so on. */
export interface Series {
  readonly title: string;
  readonly colour: Colour;
  readonly chances: readonly number[];
  /** At any step, also past the last of `chances`. */
  readonly total: number;
}

export type Fact = readonly [label: string, value: string];

type Body =
  /** Each with its fraction or its bounds. `precise` shows every proven digit. */
  | { readonly figures: readonly FigureRow[]; readonly precise?: boolean }
  /** With a `header`, the title heads the first column. Columns after that align right, unless `align` says otherwise. */
  | {
      readonly rows: readonly (readonly string[])[];
      readonly header?: readonly string[];
      readonly align?: readonly Alignment[];
      /** A further column, with the fraction or the bounds of each row's mean. */
      readonly proven?: readonly Figure["value"][];
      /** Whether a page may wrap each row, with its own headings, where it would be too wide. */
      readonly wraps?: boolean;
      /** For each row, from 0 to 1. Only a terminal shows them, as bars, in place of a chart. */
      readonly shares?: readonly number[];
    }
  | { readonly facts: readonly Fact[] }
  | { readonly paragraphs: readonly string[] }
  | { readonly histograms: readonly Series[] }
  | { readonly bins: Bins }
  /** In characters, for a font of fixed width. A page draws the `maps` in their place, also where the picture is empty. */
  | { readonly picture: readonly string[]; readonly maps?: readonly GridMap[] }
  /** Only a page shows these. */
  | { readonly charts: readonly Chart[] };

export type Section = Body & { readonly title?: string; readonly note?: string };

export interface Report {
  readonly title: string;
  readonly details?: string;
  readonly description?: string;
  /** Those that are missing or empty are passed over. */
  readonly sections: readonly (Section | undefined)[];
}

/** A cell of a row that compares games, under its column's title. */
export type Cell = readonly [title: string, text: string, alignment?: Alignment];

/** The columns of a section's picture or text. */
export const WIDTH = 78;
export const FACT_WIDTH = 58;
export const NOTHING = "-";
const LABEL_WIDTH = 24;

export function figureText({ kind, value }: Pick<Figure, "kind" | "value">): string {
  if (kind === "value") return value ? `${Number(Number(value.decimal).toPrecision(9))}` : "none";
  return kind === "chance" && value ? percentage(value) : meanText(value);
}

/** Every proven digit. */
export function preciseText({ value }: Pick<Figure, "value">): string {
  return value?.decimal.replace("Infinity", "infinite") ?? "undefined";
}

/** A user's name for something, in a table. */
export function labelOf(name: string): string {
  return shortened(printable(name), LABEL_WIDTH);
}

/** How a file argument is called in text. */
export function sourceLabel(source: string): string {
  return source === "-" ? "standard input" : printable(source);
}

export function remarks(...paragraphs: (string | false | undefined)[]): Section {
  return { paragraphs: paragraphs.flatMap((text) => (text ? colours.dim(text) : [])) };
}

/** A table of rows that need not all have the same columns. */
export function cellTable(cells: readonly (readonly Cell[])[]): {
  header: string[];
  align: Alignment[];
  rows: string[][];
} {
  // A user's outcome may have the title of another column.
  const keyed = cells.map((row) => {
    const own: string[] = [];
    for (let [key] of row) {
      while (own.includes(key)) key += "\n";
      own.push(key);
    }
    return own;
  });
  const keys = mergedOrder(keyed);
  const cellAt = (row: number, key: string): Cell | undefined => cells[row][keyed[row].indexOf(key)];
  const firsts = keys.map(
    (key) =>
      cellAt(
        keyed.findIndex((row) => row.includes(key)),
        key,
      ) as Cell,
  );
  return {
    header: firsts.map(([title]) => title),
    align: firsts.map(([, , alignment = "right"]) => alignment),
    rows: cells.map((_, row) => keys.map((key) => cellAt(row, key)?.[1] ?? NOTHING)),
  };
}
