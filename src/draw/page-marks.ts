/** A marking, and the transitions that it enables, drawn over a page. */

import { grouped } from "../text/numbers.js";
import { fitted, NOTE_SIZE, type PlacedNode, type PlacedPage } from "./page-layout.js";
import {
  type Area,
  areaAround,
  box,
  centredText,
  element,
  GREEN,
  INK,
  LINE_HEIGHT,
  textBlock,
  textWidth,
  titled,
  widthOfLines,
  wrappedLines,
} from "./svg.js";

export const MARKS_LEGEND =
  "Green: the tokens in a place, with their number, and the transitions that can fire. Blue: as in the file.";

export interface HeldTokens {
  readonly count: number;
  /** Empty if the tokens are plain ones, of which the number says all. */
  readonly text: string;
}

const TOKEN_LINE_LENGTH = 26;
const MAX_TOKEN_LINES = 3;
const BADGE_SIZE = 17;
const GAP = 9;
const FRAME = 3;

/** A file shows all the tokens. On the screen they keep to the room that `markedArea` leaves them. */
function tokenBox({ x, y, height }: PlacedNode, tokens: string, isWhole: boolean): Area & { lines: string[] } {
  const lines = isWhole ? fitted([tokens], TOKEN_LINE_LENGTH) : wrappedLines(tokens, TOKEN_LINE_LENGTH);
  if (!isWhole && lines.length > MAX_TOKEN_LINES) lines.splice(MAX_TOKEN_LINES - 1, lines.length, "…");
  const size = { width: widthOfLines(lines, NOTE_SIZE) + 8, height: lines.length * LINE_HEIGHT + 2 };
  return { x, y: y - height / 2 - GAP - size.height / 2, ...size, lines };
}

export function tokensMarkup(place: PlacedNode, { count, text }: HeldTokens, isWhole = false): string {
  if (count === 0) return "";
  const number = grouped(count);
  const at = { x: place.x + 0.4 * place.width + 3, y: place.y - 0.36 * place.height };
  const size = { width: Math.max(BADGE_SIZE, textWidth(number, 11) + 8), height: BADGE_SIZE };
  const badge =
    box(at, size, { fill: GREEN.stroke, rx: BADGE_SIZE / 2 }) +
    centredText(at, number, 11, { fill: "#ffffff", "font-weight": "bold" });
  const frame = tokenBox(place, text, isWhole);
  const paint = { ...GREEN, rx: 4, "fill-opacity": "0.92", "stroke-width": 0.5 };
  const words = text && box(frame, frame, paint) + textBlock(frame, frame.lines, NOTE_SIZE);
  return titled("tokens", `${place.name}: ${text || number}`, words + badge);
}

/** `node` is its index in the page, which a click finds again as `data-node`. */
export function transitionMarkup(shape: PlacedNode, node: number, isEnabled: boolean, hasSubpage: boolean): string {
  if (!isEnabled && !hasSubpage) return "";
  const frame = hasSubpage ? { width: shape.width - 2 * FRAME, height: shape.height - 2 * FRAME } : shape;
  const paint = isEnabled ? { stroke: GREEN.stroke, "stroke-width": hasSubpage ? 2 : 3 } : { stroke: INK };
  const fill = { fill: "#2fbf5b", "fill-opacity": isEnabled ? "0.22" : "0" };
  const tooltip = `${shape.name}: ${hasSubpage ? "stands for another page" : "enabled"}`;
  const outline = box(shape, frame, { ...paint, ...fill, rx: 2 });
  return element("g", { "data-node": node }, titled(hasSubpage ? "substitution" : "enabled", tooltip, outline));
}

/** What the page covers with all of these tokens written out, by place; or else on the screen, in any marking. */
export function markedArea({ nodes, area }: PlacedPage, hasColours: boolean, held?: readonly HeldTokens[]): Area {
  const most = hasColours ? "x".repeat(TOKEN_LINE_LENGTH * MAX_TOKEN_LINES) : "";
  const tokens = nodes
    .filter(({ isPlace }) => isPlace)
    .map((place, node) => tokenBox(place, held?.[node].text ?? most, !!held));
  return areaAround([{ ...area, x: area.x + area.width / 2, y: area.y + area.height / 2 }, ...tokens]);
}
