import { escapeXml, printable, shortened } from "../text/safe.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** From its top left corner. */
export type Area = Point & Size;

/** Markup that fills a box with its corner at the origin. */
export interface Figure extends Size {
  readonly markup: string;
}

/** Styles are attributes, and nothing has an id, so that a drawing can sit inside any page. */
export type Attributes = Readonly<Record<string, string | number | undefined>>;

export const INK = "#1f2933";
export const MUTED = "#52606d";
export const FAINT = "#d9dee4";

export interface Paint {
  readonly fill: string;
  readonly stroke: string;
}

export const PLAIN: Paint = { fill: "#ffffff", stroke: MUTED };
export const GREEN: Paint = { fill: "#bfe8c8", stroke: "#1b7a3a" };
export const RED: Paint = { fill: "#f9c9c5", stroke: "#b3261e" };
export const OLIVE: Paint = { fill: "#d9d98c", stroke: "#6b6b00" };
export const BLUE: Paint = { fill: "#e3eefc", stroke: "#1a5fb4" };
export const GREY: Paint = { fill: "#e0e4e9", stroke: INK };

/** Keeps text readable where a line runs behind it. */
export const HALO: Attributes = { stroke: "#ffffff", "stroke-width": 3, "paint-order": "stroke" };

/** The room for a figure in a column of 3.4 by 9.5 inches, such that text of size 10 prints at 7 points. */
export const COLUMN: Size = { width: 334, height: 960 };
export const LINE_HEIGHT = 12;
const MARGIN = 8;
const MAX_TITLE_LENGTH = 160;
/** A wide figure is printed smaller, so its title and legend grow. */
const MAX_LEGEND_GROWTH = 1.6;

const rounded = (value: number): number => Math.round(value * 10) / 10;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** For lists that are too long to spread into `Math.max`. */
export function largest(values: readonly number[], least = 0): number {
  return values.reduce((most, value) => Math.max(most, value), least);
}

/** `content` is markup. */
export function element(name: string, attributes: Attributes, content = ""): string {
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${typeof value === "number" ? rounded(value) : escapeXml(value)}"`;
  }
  return content ? `<${tag}>${content}</${name}>` : `<${tag}/>`;
}

/** A group with a tooltip. */
export function titled(className: string, tooltip: string, content: string, attributes: Attributes = {}): string {
  return `${element("g", { class: className, ...attributes }, element("title", {}, escapeXml(tooltip)) + content)}\n`;
}

export function moved({ x, y }: Point, content: string): string {
  return element("g", { transform: `translate(${rounded(x)} ${rounded(y)})` }, content);
}

/** One line of text, with its middle at `y`. Not every viewer knows `dominant-baseline`. */
export function text({ x, y }: Point, words: string, size: number, attributes: Attributes = {}): string {
  return element("text", { x, y: y + 0.35 * size, "font-size": size, ...attributes }, escapeXml(printable(words)));
}

export function centredText(at: Point, words: string, size: number, attributes: Attributes = {}): string {
  return text(at, words, size, { "text-anchor": "middle", ...attributes });
}

/** Exact for a monospaced font, and generous for others. */
export function textWidth(words: string, size: number): number {
  return 0.61 * size * printable(words).length;
}

/** For text that has to sit tight. It allows for DejaVu Sans, the wide font that stands in where there is no Helvetica. */
export function widthOfLines(lines: readonly string[], size: number): number {
  const em = (letter: string): number =>
    /[ !'(),./:;I[\]`fijlrt|·-]/.test(letter)
      ? 0.36
      : /[#%+<=>@MW^mw~×\u2000-\u{10ffff}]/u.test(letter)
        ? 0.9
        : /\p{Lu}/u.test(letter)
          ? 0.7
          : 0.62;
  const ems = lines.map((line) => [...line].reduce((sum, letter) => sum + em(letter), 0));
  return size * largest(ems);
}

/** Lines of up to `length` characters, with nothing left out. They break at a space, a comma or `++` where they can. */
export function wrappedLines(words: string, length: number): string[] {
  const line = new RegExp(`\\S.{0,${length - 1}}(?:$|(?= )|(?<=,|\\+\\+))|\\S.{0,${length - 1}}`, "gu");
  return words.split("\n").flatMap((part) => printable(part.trim().replace(/\s+/g, " ")).match(line) ?? []);
}

/** A long text gets longer lines, so that it stays a block that is about `shape` characters wide for each line. */
export function blockOf(words: string, length: number, shape = 4): string[] {
  return wrappedLines(words, Math.max(length, Math.ceil(Math.sqrt(shape * words.length))));
}

/** Centred on the point. */
export function textBlock({ x, y }: Point, lines: readonly string[], size: number, paint: Attributes = {}): string {
  const first = y - ((lines.length - 1) * LINE_HEIGHT) / 2;
  return lines.map((line, index) => centredText({ x, y: first + index * LINE_HEIGHT }, line, size, paint)).join("");
}

/** Text that is wrapped to a width. */
export function paragraphs(texts: readonly string[], width: number, size: number, attributes: Attributes): Figure {
  const lines = texts.flatMap((words) => {
    let length = Math.ceil((2.2 * width) / size);
    while (length > 8 && widthOfLines(wrappedLines(words, length), size) > width) length = Math.floor(0.96 * length);
    return wrappedLines(words, length);
  });
  const markup = lines.map((line, row) => text({ x: 0, y: (row + 0.5) * 1.3 * size }, line, size)).join("\n");
  return { width, height: lines.length * 1.3 * size, markup: markup && element("g", attributes, markup) };
}

/** From left to right, in rows of up to `widest`. With no such room, each is below the one before. */
export function inRows(figures: readonly Figure[], widest = 0, gap = 0): Figure {
  let [x, y, width, height] = [0, 0, 0, 0];
  const parts = figures.map((figure) => {
    if (x > 0 && x + figure.width > widest) [x, y] = [0, height + gap];
    const part = moved({ x, y }, figure.markup);
    width = Math.max(width, x + figure.width);
    height = Math.max(height, y + figure.height);
    x += figure.width + gap;
    return part;
  });
  return { width, height, markup: parts.join("\n") };
}

export function box(centre: Point, { width, height }: Size, attributes: Attributes): string {
  return element("rect", { x: centre.x - width / 2, y: centre.y - height / 2, width, height, ...attributes });
}

export function coordinates(points: readonly Point[]): string {
  return points.map(({ x, y }) => `${rounded(x)},${rounded(y)}`).join(" ");
}

/** The least that holds these points, and the boxes that are centred on them. */
export function areaAround(parts: readonly (Point & Partial<Size>)[]): Area {
  if (parts.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of parts) {
    [left, right] = [Math.min(left, x - width / 2), Math.max(right, x + width / 2)];
    [top, bottom] = [Math.min(top, y - height / 2), Math.max(bottom, y + height / 2)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Its point is at `tip`. */
export function arrowhead(from: Point, tip: Point, fill: string, length = 8): string {
  const scale = length / (Math.hypot(tip.x - from.x, tip.y - from.y) || 1);
  const [dx, dy] = [(tip.x - from.x) * scale, (tip.y - from.y) * scale];
  const corner = (side: number): Point => ({ x: tip.x - dx + side * dy, y: tip.y - dy - side * dx });
  return element("polygon", { points: coordinates([tip, corner(0.42), corner(-0.42)]), fill });
}

export function arrow(from: Point, tip: Point, stroke: string, attributes: Attributes = {}): string {
  const line = element("path", { d: `M${coordinates([from, tip])}`, stroke, ...attributes });
  return line + arrowhead(from, tip, stroke);
}

/** A whole SVG file: a title, the notes that explain the figure, and the figure. A bare one has only the figure. */
export function svgDocument(title: string, notes: readonly string[], figure: Figure, isBare = false): string {
  const inner = Math.max(figure.width, COLUMN.width);
  const growth = Math.min(MAX_LEGEND_GROWTH, inner / COLUMN.width);
  const heading = [shortened(printable(title), MAX_TITLE_LENGTH)];
  const above = [
    paragraphs(heading, inner / 1.1, 13 * growth, { class: "heading", "font-weight": "bold" }),
    paragraphs(notes, inner, 10 * growth, { class: "legend", fill: MUTED }),
  ];
  let height = MARGIN;
  const parts = [...above.filter(({ markup }) => markup && !isBare), figure].map((part) => {
    const at = { x: MARGIN + (part === figure ? (inner - part.width) / 2 : 0), y: height };
    height += Math.ceil(part.height) + MARGIN;
    return moved(at, part.markup);
  });
  const width = Math.ceil(inner) + 2 * MARGIN;
  const content = [
    element("title", {}, escapeXml(title)),
    element("rect", { width, height, fill: "#ffffff" }),
    ...parts,
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Helvetica, Arial, sans-serif",
    fill: INK,
  };
  return `${element("svg", root, `\n${content.join("\n")}\n`)}\n`;
}
