/** The parts of a report that a distribution and a ranking need, for exact figures and for estimates. */

import type { Figure, FigureTable } from "../analysis/question.js";
import { grouped } from "../text/numbers.js";
import { printable } from "../text/safe.js";
import { binsOf, sizeOf } from "./bins.js";
import { colours, figureText, type Section, WIDTH } from "./sections.js";

const MOST_RANKED = 12;
const QUANTILES_PER_ROW = 8;

/** Those worth a line: the largest, if the table is ranked. */
export function leadingFigures(table: FigureTable): FigureTable {
  if (!table.isRanked) return { ...table, figures: table.figures.filter(({ isRedundant }) => !isRedundant) };
  const ranked = table.figures
    .filter(({ value }) => sizeOf(value) !== 0)
    .sort((a, b) => sizeOf(b.value) - sizeOf(a.value));
  const figures = ranked.slice(0, MOST_RANKED);
  const others = table.figures.length - figures.length;
  const note =
    ranked.length > MOST_RANKED
      ? `The largest of ${grouped(table.figures.length)}. --json and --csv give them all.`
      : others > 0
        ? "The others are 0."
        : undefined;
  return { ...table, figures, note };
}

export function histogramOf({ title, bars = [] }: FigureTable): Section | undefined {
  if (bars.length === 0) return undefined;
  const bins = binsOf(bars, WIDTH);
  const unit = bins.width === bins.gap ? "" : colours.dim(`, in bars ${Number(bins.width.toPrecision(6))} wide`);
  return { title: `Distribution of ${printable(title)}${unit}`, bins };
}

/** A row for each list of a distribution's figures. */
export function quantileTables(rows: readonly (readonly [label: string, figures: readonly Figure[]])[]): Section[] {
  const quantiles = rows.map(([label, figures]) => ({ label, all: figures.filter(({ kind }) => kind !== "chance") }));
  const labels = quantiles[0].all.map(({ label }) => label);
  return Array.from({ length: Math.ceil(labels.length / QUANTILES_PER_ROW) }, (_, part) => {
    const header = labels.slice(part * QUANTILES_PER_ROW, (part + 1) * QUANTILES_PER_ROW);
    const cellsOf = (all: Figure[]): string[] =>
      header.map((title) =>
        colours.bold(figureText(all.find(({ label }) => label === title) ?? { kind: "mean", value: null })),
      );
    return {
      title: "Quantiles",
      header,
      wraps: true,
      rows: quantiles.map(({ label, all }) => [label, ...cellsOf(all)]),
    };
  });
}
