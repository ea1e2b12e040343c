/** Shows a report's sections as HTML with no script, for the styles of `report.css`. All text is escaped here. */

import type { Figure } from "../analysis/question.js";
import { type Chart, paintCharts } from "../draw/chart.js";
import type { GridMap } from "../draw/map/grid.js";
import { iconsFor, paintMaps } from "../draw/map/map-svg.js";
import { type Attributes, element } from "../draw/svg.js";
import { estimate, provenValue } from "../math/display.js";
import { escapeXml } from "../text/safe.js";
import { withoutColours } from "../text/table.js";
import { barsOf, stepCharts } from "./charts.js";
import { colours, type Fact, type FigureRow, figureText, preciseText, type Report, type Section } from "./sections.js";

const PROOF_CHARACTERS = { figure: 56, row: 34 };
const CHART_HEIGHT = 170;
const CURVE_HEIGHT = 260;
/** In all the maps of a section. Each room may take 300 bytes. */
const MOST_ROOMS = 40_000;
const MOST_LARGE_MAPS = 2;

const COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan"];
const WEIGHTS: Record<string, string> = { 1: "bold", 2: "dim", 22: "" };

/** In HTML, only a void element may close itself. */
export function tag(name: string, attributes: Attributes, ...content: string[]): string {
  return element(name, attributes, content.join("") || " ");
}

/** Translates the marks of `colours`. */
export function inline(marked: string): string {
  let [weight, colour] = ["", ""];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the marks are a terminal's codes.
  const runs = marked.split(/\x1b\[(\d+)m/).map((part, index) => {
    if (index % 2 === 0) {
      const classes = `${weight} ${colour}`.trim();
      return part && classes ? tag("span", { class: classes }, escapeXml(part)) : escapeXml(part);
    }
    if (part in WEIGHTS) weight = WEIGHTS[part];
    else if (/^[39]\d$/.test(part)) colour = COLOURS[Number(part[1])] ?? "";
    return "";
  });
  return runs.join("");
}

/** Nothing if the text `beside` it is the exact value. */
function proof(value: Figure["value"], beside: string, room: number): string {
  const proven = value ? provenValue(value, room) : "";
  const isSaid = Number(proven) === (beside.endsWith("%") ? Number.parseFloat(beside) / 100 : Number(beside));
  if (!proven || (isSaid && value?.exact !== null)) return "";
  return `${value?.exact === null ? "proven to be" : "exactly"} ${tag("code", {}, escapeXml(proven))}`;
}

function figureHtml(figure: FigureRow, isPrecise?: boolean): string {
  const { label, kind, value, colour = "cyan" } = figure;
  const shown = isPrecise ? preciseText(figure) : figureText(figure);
  const share = kind === "chance" && value && !isPrecise ? Number(estimate(value)) : undefined;
  const proven = proof(value, shown, PROOF_CHARACTERS.figure);
  return tag(
    "div",
    share === undefined ? {} : { class: `metered ${colour}`, style: `--share:${share.toFixed(4)}` },
    `${tag("dt", {}, inline(label))} ${tag("dd", {}, escapeXml(shown))} `,
    proven && tag("dd", { class: "proof" }, proven),
  );
}

/** A row whose first cell is empty goes on with the one above, which a terminal had no room for. */
function unwrapped(rows: readonly (readonly string[])[]): string[][] {
  const whole: string[][] = [];
  for (const row of rows) {
    const above = row[0] === "" && whole.pop();
    whole.push(above ? above.map((cell, column) => `${cell} ${row[column]}`.trim()) : [...row]);
  }
  return whole;
}

/** A terminal's meter needs a font of fixed width, so it is drawn anew. */
function cellHtml(text: string): string {
  const [, filled, empty] = /^(?=.{8})(█*)(·*)$/.exec(withoutColours(text)) ?? [];
  if (filled === undefined) return inline(text);
  return tag("div", { class: "meter", style: `--share:${(filled.length / (filled + empty).length).toFixed(2)}` });
}

function factsHtml(facts: readonly Fact[], layout: "facts" | "facts across"): string {
  const pairs = facts.map(([label, fact]) => tag("div", {}, tag("dt", {}, inline(label)), tag("dd", {}, inline(fact))));
  return pairs.length > 0 ? tag("dl", { class: layout }, ...pairs) : "";
}

function tableHtml({ title, header, rows, align, proven, wraps }: Extract<Section, { rows: unknown }>): string {
  if (wraps && header) {
    const across = (cells: string[]): string =>
      factsHtml(
        header.map((head, at) => [head, cells[at]]),
        "facts across",
      );
    return rows.map(([label, ...cells]) => tag("h3", {}, inline(`${title} ${label}`)) + across(cells)).join("");
  }
  const side = (column: number): string => (align ? (align[column] ?? "left") : column > 0 ? "right" : "left");
  const line = (cells: readonly string[], isHead = false): string => {
    const cell = (text: string, column: number): string => {
      const scope = isHead ? "col" : column === 0 ? "row" : undefined;
      return tag(scope ? "th" : "td", { scope, class: side(column) }, cellHtml(text));
    };
    return tag("tr", {}, ...cells.map(cell));
  };
  const body = (header ? rows : unwrapped(rows)).map((cells, row) => {
    const rounded = withoutColours(cells[(header?.indexOf("mean") ?? 0) + 1] ?? "");
    const mean = proof(proven?.[row] ?? null, rounded, PROOF_CHARACTERS.row);
    const below = mean && tag("tr", {}, tag("td", { class: "proof", colspan: cells.length }, `mean ${mean}`));
    return tag("tbody", {}, line(cells), below);
  });
  const head = header ? tag("thead", {}, line(title === undefined ? header : [title, ...header], true)) : "";
  return tag("table", { "aria-label": title && withoutColours(title) }, head, ...body);
}

/** As one drawing. It is made for its `width` in pixels, so that its text has the same size on a phone. */
export function chartsHtml(charts: readonly Chart[], width: number, each = CHART_HEIGHT): string {
  if (charts.length === 0) return "";
  const { height, markup } = paintCharts(charts, { width, height: each });
  const paper = element("rect", { class: "paper", width, height });
  return element("svg", { class: "plot", width, height, viewBox: `0 0 ${width} ${height}` }, paper + markup);
}

function mapsHtml(maps: readonly GridMap[]): string {
  const scale = maps.length > MOST_LARGE_MAPS && !maps[0].heat ? "small" : "page";
  const figures = paintMaps(maps, scale).map(({ width, height, markup }, index) => {
    const map = maps[index];
    const label = { role: "img", "aria-label": `A map of ${map.size.join(" by ")} rooms` };
    const drawing = element("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...label }, markup);
    const caption = map.caption ? tag("figcaption", {}, inline(map.caption)) : "";
    return tag("figure", {}, ...(scale === "small" ? [drawing, caption] : [caption, drawing]));
  });
  return tag("div", { class: `maps ${scale}` }, ...figures);
}

function bodyHtml(section: Section, widths: readonly number[]): string {
  const plots = (charts: readonly Chart[], height?: number): string =>
    widths.length === 1
      ? chartsHtml(charts, widths[0], height)
      : charts
          .map((chart) => tag("div", { class: "either" }, ...widths.map((width) => chartsHtml([chart], width, height))))
          .join("");
  const wrap = (name: string, attributes: Attributes, items: string[]): string =>
    items.length > 0 ? tag(name, attributes, ...items) : "";
  if ("figures" in section) {
    const figures = section.figures.map((figure) => figureHtml(figure, section.precise));
    return wrap("dl", { class: "figures" }, figures);
  }
  if ("facts" in section) return factsHtml(section.facts, "facts");
  if ("rows" in section) return section.rows.length > 0 ? tableHtml(section) : "";
  if ("paragraphs" in section) return section.paragraphs.map((text) => tag("p", {}, inline(text))).join("");
  const { maps = [] } = "picture" in section ? section : {};
  if (maps.length > 0 && maps.reduce((rooms, { size }) => rooms + size[0] * size[1], 0) <= MOST_ROOMS)
    return mapsHtml(maps);
  // The picture of so large a map is a summary in words.
  if ("picture" in section && maps.length === 1) return tag("p", {}, inline(section.picture.join(" ")));
  if ("picture" in section)
    return wrap(
      "pre",
      {},
      section.picture.map((text) => `${inline(text)}\n`),
    );
  if ("charts" in section) return plots(section.charts, CURVE_HEIGHT);
  if ("histograms" in section) return plots(stepCharts(section.histograms));
  const axes = { x: { title: "" }, y: { title: "chance", isPercentage: true } };
  const description = withoutColours(section.title ?? "");
  return plots([{ title: "", description, ...axes, bars: barsOf(section.bins) }]);
}

/** For an element of the class "report", so many pixels wide. With a narrow and a wide width, styles pick the charts. */
export function sectionsHtml(sections: Report["sections"], ...widths: number[]): string {
  const parts = sections.map((section) => {
    const body = section && bodyHtml(section, widths);
    if (!section || !body) return "";
    const { title, note } = section;
    const heading = title && !("header" in section && section.header) ? tag("h3", {}, inline(title)) : "";
    return tag("section", {}, heading, body, note ? tag("p", { class: "dim" }, inline(note)) : "");
  });
  const icons = iconsFor(parts.join(""));
  return parts.join("") + (icons && element("svg", { class: "icons" }, element("defs", {}, icons)));
}

const FLAG = /(^|\s)--[a-z]/;

/** Leaves out the sentences of its note and its dim remarks that offer one of the command's flags. */
export function withoutFlags(section: Section | undefined): Section | undefined {
  if (!section) return undefined;
  const kept = (text: string): string =>
    text
      .split(/(?<=\.) /)
      .filter((sentence) => !FLAG.test(sentence))
      .join(" ");
  if (!("paragraphs" in section)) return { ...section, note: kept(section.note ?? "") };
  const paragraphs = section.paragraphs.map((text) => {
    const plain = withoutColours(text);
    return text === colours.dim(plain) ? colours.dim(kept(plain)) : text;
  });
  return { ...section, paragraphs: paragraphs.filter(Boolean), note: kept(section.note ?? "") };
}
