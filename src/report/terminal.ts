/** Shows a report as lines of 80 columns. */

import type { Figure } from "../analysis/question.js";
import { provenValue } from "../math/display.js";
import { shortened } from "../text/safe.js";
import { type Alignment, table, visibleWidth, wrapped } from "../text/table.js";
import { binLines, histogramLines } from "./histogram.js";
import {
  type Colour,
  colours,
  FACT_WIDTH,
  type FigureRow,
  figureText,
  preciseText,
  type Report,
  type Section,
  WIDTH,
} from "./sections.js";

const INDENT = "  ";
const SCREEN_WIDTH = WIDTH + INDENT.length;
/** The columns that an outcome's label, percentage and meter share, so that its fraction always has room. */
const OUTCOME_WIDTH = 39;
const LEAST_FRACTION_WIDTH = 30;
const SHARE_WIDTH = 20;
const FACT_LABEL_WIDTH = 16;

/** A bar of characters, filled to a share of its width. */
function meter(share: number, width: number, colour: Colour): string {
  const filled = Math.round(share * width);
  return colours[colour]("█".repeat(filled)) + colours.dim("·".repeat(width - filled));
}

/** Adds a column of fractions or bounds in the room that is left. The first of `titles` is for fractions. */
function withProven(lines: string[], quantities: readonly Figure["value"][], titles?: readonly string[]): string[] {
  const room = Math.max(LEAST_FRACTION_WIDTH, WIDTH - Math.max(...lines.map(visibleWidth)) - 2);
  const cells = quantities.map((quantity) => (quantity ? provenValue(quantity, room) : ""));
  if (!cells.some(Boolean)) return lines;
  if (titles) cells.unshift(colours.dim(titles[Number(quantities.some((quantity) => quantity?.exact === null))]));
  return table(lines.map((line, row) => [line, cells[row]]));
}

function preciseLines(title: string | undefined, figures: readonly FigureRow[]): string[] {
  const lines = table(figures.map((figure) => [figure.label, colours.bold(preciseText(figure))]));
  const fractions = figures.map(({ value }) => (value?.exact === value?.decimal ? null : value));
  return [...(title ? [colours.bold(title)] : []), ...withProven(lines, fractions)];
}

function figureLines(title: string, figures: readonly FigureRow[]): string[] {
  const areChances = figures.every(({ kind }) => kind === "chance");
  const texts = figures.map(figureText);
  const heads = [title, areChances ? "chance" : "mean"];
  const widths = [figures.map(({ label }) => label), texts].map((cells, column) =>
    Math.max(...[heads[column], ...cells].map(visibleWidth)),
  );
  const width = areChances ? Math.max(0, OUTCOME_WIDTH - widths[0] - widths[1]) : 0;
  const meterOf = ({ value, colour = "cyan" }: FigureRow): string => meter(Number(value?.decimal), width, colour);
  const rows = figures.map((figure, row) => [figure.label, colours.bold(texts[row]), width > 0 ? meterOf(figure) : ""]);
  return withProven(
    table([[colours.bold(title), colours.dim(heads[1]), ""], ...rows], ["left", "right"]),
    figures.map(({ value }) => value),
    ["exactly", "proven bounds"],
  );
}

function tableLines({ title, header, rows, align, proven, shares }: Extract<Section, { rows: unknown }>): string[] {
  const heads = header?.map((text) => text && colours.dim(text));
  const titled = heads && title !== undefined ? [colours.bold(title), ...heads] : heads;
  const alignments = align ?? (titled ?? rows[0]).map((_, column): Alignment => (column > 0 ? "right" : "left"));
  const lines = table([...(titled ? [titled] : []), ...rows] as string[][], alignments);
  if (shares)
    return table(lines.map((line, row) => [line, row > 0 ? meter(shares[row - 1], SHARE_WIDTH, "cyan") : ""]));
  if (proven) return withProven(lines, proven, ["exact mean", "bounds on the mean"]);
  return title && !header ? [colours.bold(title), ...lines] : lines;
}

function bodyLines(section: Section): string[] {
  const { title } = section;
  if ("figures" in section) {
    if (section.figures.length === 0) return [];
    return section.precise ? preciseLines(title, section.figures) : figureLines(title ?? "", section.figures);
  }
  if ("facts" in section) {
    const rows = section.facts.flatMap(([label, value]) =>
      wrapped(value, FACT_WIDTH).map((line, index) => [(index ? "" : label).padEnd(FACT_LABEL_WIDTH), line]),
    );
    return bodyLines({ title, rows, align: [] });
  }
  if ("rows" in section) return section.rows.length > 0 ? tableLines(section) : [];
  if ("charts" in section) return [];
  if ("histograms" in section) return histogramLines(section.histograms, WIDTH);
  const lines =
    "bins" in section
      ? binLines(section.bins, WIDTH)
      : "picture" in section
        ? section.picture
        : section.paragraphs.flatMap((text) => wrapped(text, WIDTH));
  return title && lines.length > 0 ? [colours.bold(title), ...lines] : [...lines];
}

export function reportLines({ title, details = "", description = "", sections }: Report): string[] {
  const heading = [colours.bold(shortened(title, 2 * SCREEN_WIDTH)), ...(details ? [colours.dim(details)] : [])];
  return [
    ...(visibleWidth(heading.join("  ")) <= SCREEN_WIDTH ? [heading.join("  ")] : heading),
    ...wrapped(shortened(description, 3 * SCREEN_WIDTH), SCREEN_WIDTH),
    ...sections.flatMap((section) => {
      const lines = section ? bodyLines(section) : [];
      if (lines.length === 0) return [];
      const note = wrapped(section?.note ?? "", WIDTH).map((line) => colours.dim(line));
      return ["", ...[...lines, ...note].map((line) => line && INDENT + line)];
    }),
  ];
}
