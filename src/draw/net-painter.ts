/** Paints any diagram of a net as SVG, with its pages one below the other. */

import { escapeXml, printable, shortened } from "../text/safe.js";
import type { Diagram } from "./diagram.js";
import {
  NAME_SIZE,
  NOTE_GAP,
  NOTE_SIZE,
  type PlacedArc,
  type PlacedNode,
  type PlacedPage,
  placePage,
} from "./page-layout.js";
import {
  type Attributes,
  arrowhead,
  BLUE,
  box,
  centredText,
  coordinates,
  element,
  GREY,
  HALO,
  INK,
  LINE_HEIGHT,
  MUTED,
  moved,
  PLAIN,
  type Point,
  type Size,
  svgDocument,
  text,
  textBlock,
  textWidth,
  titled,
} from "./svg.js";

export const TITLE_SIZE = 15;
const TITLE_HEIGHT = 32;
const MAX_TITLE_LENGTH = 60;
const PAGE_GAP = 36;
const CORNER_RADIUS = 14;
const SYMBOL_SIZE = 15;
const GLOSSARY = { row: 20, column: 310, indent: 54, size: 13 };

interface StackedPage extends PlacedPage {
  /** Empty if it is the only page. */
  readonly title: string;
  readonly titleAt: Point;
  /** What takes a point of the page to its place in the stack. */
  readonly shift: Point;
}

export function stacked(pages: Diagram["pages"]): Size & { pages: StackedPage[] } {
  const hasTitles = pages.length > 1;
  let [width, height] = [0, 0];
  const placed = pages.map(placePage).map((page, index) => {
    const { area } = page;
    const title = hasTitles ? shortened(printable(pages[index].name || `Page ${index + 1}`), MAX_TITLE_LENGTH) : "";
    const top = height + (index > 0 ? PAGE_GAP : 0) + (hasTitles ? TITLE_HEIGHT : 0);
    [width, height] = [Math.max(width, area.width, textWidth(title, TITLE_SIZE)), top + area.height];
    const titleAt = { x: area.x, y: area.y + 8 - TITLE_HEIGHT };
    return { ...page, title, titleAt, shift: { x: -area.x, y: top - area.y } };
  });
  return { pages: placed, width, height };
}

function symbol({ x, y }: Point, name: string, attributes: Attributes = { "text-anchor": "middle" }): string {
  const font = { "font-family": "Times New Roman, Times, serif", "font-style": "italic" };
  const letter = element("tspan", font, escapeXml(name.slice(0, 1)));
  const index = element("tspan", { dy: 3, "font-size": NAME_SIZE }, escapeXml(name.slice(1)));
  return element("text", { x, y: y + 4, "font-size": SYMBOL_SIZE, ...attributes }, letter + index);
}

function nodeWords(node: PlacedNode): string {
  const { x, y, height, nameLines, details, notes } = node;
  const at = (lines: number, from = y): Point => ({ x, y: from + (lines * LINE_HEIGHT) / 2 });
  return (
    textBlock(at(-details.length), nameLines, NAME_SIZE, { "font-weight": details.length > 0 ? "bold" : undefined }) +
    textBlock(at(nameLines.length), details, NAME_SIZE) +
    textBlock(at(notes.length, y + height / 2 + NOTE_GAP), notes, NOTE_SIZE, { fill: BLUE.stroke, ...HALO })
  );
}

function nodeShape(node: PlacedNode, hasSymbols?: boolean): string {
  const { x, y, width, height, name, isPlace, shape, paint = isPlace ? PLAIN : GREY } = node;
  if (shape === "bar") {
    const top = y - height / 2;
    const triangle = arrowhead({ x, y: top - 1 }, { x, y: top + 2 }, INK, 12);
    return box(node, node, { fill: INK }) + triangle + symbol({ x, y: top - 21 }, name);
  }
  if (shape === "disc") {
    const disc = element("circle", { cx: x, cy: y, r: width / 2, fill: paint.stroke });
    return disc + centredText({ x, y: y - 1 }, name, 13, { fill: PLAIN.fill });
  }
  const outline = isPlace
    ? element("ellipse", { cx: x, cy: y, rx: width / 2, ry: height / 2, "stroke-width": 1.4, ...paint })
    : box(node, node, { ...paint });
  return outline + (hasSymbols ? symbol(node, name) : nodeWords(node));
}

/** It goes halfway at most. */
function stepToward(from: Point, to: Point, distance: number): Point {
  const share = Math.min(0.5, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function roundedLine(points: readonly Point[]): string {
  const corners = points.slice(1, -1).map((corner, index) => {
    const [start, end] = [points[index], points[index + 2]].map((next) => stepToward(corner, next, CORNER_RADIUS));
    return `L${coordinates([start])} Q${coordinates([corner, end])} `;
  });
  return `M${coordinates(points.slice(0, 1))} ${corners.join("")}L${coordinates(points.slice(-1))}`;
}

function arcMarkup({ kind, points, label, labelAt, paint, role, isBold }: PlacedArc, hasSymbols?: boolean): string {
  const { stroke } = paint ?? PLAIN;
  const [before, tip] = points.slice(-2);
  // The line ends inside the head, or it would blunt the point.
  const neck = stepToward(tip, before, 4);
  const d = roundedLine([...points.slice(0, -1), neck]);
  const parts = [
    element("path", { d, fill: "none", stroke, "stroke-dasharray": kind === "reset" ? "4 3" : undefined }),
    kind === "inhibitor"
      ? element("circle", { cx: neck.x, cy: neck.y, r: 4, ...PLAIN })
      : arrowhead(before, tip, stroke),
    kind === "double" ? arrowhead(points[1], points[0], stroke) : "",
    hasSymbols && label.length > 0 ? symbol(labelAt, label[0]) : textBlock(labelAt, label, NOTE_SIZE, HALO),
  ];
  const weight = isBold ? { "stroke-width": 3, "font-weight": "bold" } : { "stroke-width": 1.2 };
  return `${element("g", { class: `arc ${kind}`, "data-role": role, ...weight }, parts.join(""))}\n`;
}

export function pageMarkup({ nodes, arcs, hasSymbols }: PlacedPage): string {
  const nodeMarkup = (node: PlacedNode): string => {
    const kind = node.shape === "disc" ? "entry" : node.isPlace ? "place" : "transition";
    return titled(kind, node.tooltip ?? node.name, nodeShape(node, hasSymbols), { "data-role": node.role });
  };
  return [...arcs.map((arc) => arcMarkup(arc, hasSymbols)), ...nodes.map(nodeMarkup)].join("");
}

export function netSvg({ name, legend, pages: drawn, glossary = [] }: Diagram, isBare?: boolean): string {
  const { pages, width, height } = stacked(drawn);
  const parts = pages.map((page) => {
    const heading = page.title && text(page.titleAt, page.title, TITLE_SIZE, { "font-weight": "bold" });
    return moved(page.shift, heading + pageMarkup(page));
  });
  const rowY = (entry: number): number => height + PAGE_GAP + Math.floor(entry / 2) * GLOSSARY.row;
  const entries = glossary.map(([term, meaning], entry) => {
    const [x, y] = [(entry % 2) * GLOSSARY.column, rowY(entry)];
    return symbol({ x, y }, term, {}) + text({ x: x + GLOSSARY.indent, y }, meaning, GLOSSARY.size, { fill: MUTED });
  });
  const bottom = entries.length > 0 ? rowY(entries.length - 1) : height;
  return svgDocument(name, legend, { width, height: bottom, markup: [...parts, ...entries].join("\n") }, isBare);
}
