/** Paints a board of Lines as SVG, for the page and for a file. */

import { type Cell, cellAt, isBall, JOKER, symbolOf } from "../../api/lines-parts.js";
import type { Palette } from "../../draw/map/painter.js";
import { box, centredText, coordinates, element, type Figure, type Point } from "../../draw/svg.js";
import type { Position } from "./jobs.js";

/** The room for the numbers, to the left and below. */
export const AXIS = 18;
/** As a share of a cell's side. */
const RADIUS = 0.37;
const DARK_INK = "#15191f";
const LIGHT_INK = "#ffffff";

/** In the order of the colours' letters. */
const NAMED = [
  { name: "red", fill: "#d3302f", ink: LIGHT_INK },
  { name: "green", fill: "#1b8547", ink: LIGHT_INK },
  { name: "blue", fill: "#2b66dd", ink: LIGHT_INK },
  { name: "yellow", fill: "#f5d033", ink: DARK_INK },
  { name: "magenta", fill: "#b832b0", ink: LIGHT_INK },
  { name: "cyan", fill: "#4fd2e3", ink: DARK_INK },
  { name: "orange", fill: "#f7932e", ink: DARK_INK },
];
/** Keeps any number of further hues well apart. */
const GOLDEN_ANGLE = 137.5;

export function ballName(colour: number): string {
  return colour === JOKER ? "joker" : `${NAMED[colour - 1]?.name ?? symbolOf(colour)} ball`;
}

export const ballSign = (colour: number): string => (colour === JOKER ? "★" : symbolOf(colour));

function ballPaint(colour: number): { fill: string; ink: string } {
  if (colour === JOKER) return { fill: "#59626f", ink: LIGHT_INK };
  return NAMED[colour - 1] ?? { fill: `hsl(${(colour * GOLDEN_ANGLE) % 360}, 55%, 74%)`, ink: DARK_INK };
}

/** Given the `colours` of the board, it is the outline that a removed ball leaves there. */
export function ballSvg(at: Point, radius: number, colour: number, colours?: Palette["colours"]): string {
  const { fill, ink } = ballPaint(colour);
  const paint = colours ? { fill: colours.card, stroke: fill, "stroke-width": 2, "stroke-dasharray": "5 3" } : { fill };
  const font = { fill: colours?.muted ?? ink, "font-weight": "bold" };
  const sign = centredText(at, ballSign(colour), Math.max(9, radius), font);
  return element("circle", { cx: at.x, cy: at.y, r: radius, ...paint }) + sign;
}

/** The marks that `paintBoard` may use in this game, with their meanings. */
export function boardKey({ record }: Position): [mark: string, meaning: string][] {
  const key = { "•┄": "A* path", "+": "new ball", "◌": "removed", "×": "refused" };
  return Object.entries(record.rules.jokers ? { ...key, "★": "joker" } : key);
}

/** With the marks of its latest move. `side` is that of a cell. */
export function paintBoard(position: Position, side: number, { colours }: Palette): Figure {
  const { board, path, added, removed, refused } = position;
  const centreAt = ([x, y]: Cell): Point => ({ x: AXIS + (x - 0.5) * side, y: (board.height - y + 0.5) * side });
  const centreOf = (index: number): Point => centreAt(cellAt(board, index));
  const bottom = board.height * side;

  const floor = (_: number, index: number): string =>
    box(centreOf(index), { width: side - 2, height: side - 2 }, { rx: 0.12 * side, fill: colours.sunken });
  const numbers = (count: number, at: (number: number) => Point): string[] =>
    Array.from({ length: count }, (_, index) =>
      centredText(at(index + 1), `${index + 1}`, 11, { fill: colours.muted }),
    );
  const way = (points: Point[]): string => {
    const dashes = { "stroke-width": 0.07 * side, "stroke-dasharray": `${0.1 * side} ${0.14 * side}` };
    const line = { points: coordinates(points), fill: "none", stroke: colours.accent, "stroke-linecap": "round" };
    const start = element("circle", { cx: points[0].x, cy: points[0].y, r: 0.11 * side, fill: colours.accent });
    return element("g", { class: "lines-path" }, element("polyline", { ...line, ...dashes }) + start);
  };
  const ball = (content: number, index: number): string => {
    if (!isBall(content)) return "";
    const { x, y } = centreOf(index);
    const markup = ballSvg({ x, y }, RADIUS * side, content);
    if (!added.includes(index)) return markup;
    const corner = { x: x + 0.32 * side, y: y - 0.32 * side };
    const badge = element("circle", { cx: corner.x, cy: corner.y, r: 0.14 * side, fill: colours.ink });
    const plus = centredText(corner, "+", 0.25 * side, { fill: colours.card, "font-weight": "bold" });
    return element("g", { class: "lines-landed" }, markup + badge + plus);
  };

  const parts = [
    ...Array.from(board.cells, floor),
    ...numbers(board.width, (x) => ({ x: centreAt([x, 1]).x, y: bottom + AXIS / 2 })),
    ...numbers(board.height, (y) => ({ x: AXIS / 2 - 1, y: centreAt([1, y]).y })),
    path.length > 0 ? way(path.map(centreOf)) : "",
    ...Array.from(board.cells, ball),
    ...removed.map(({ cell, colour }) => ballSvg(centreOf(cell), RADIUS * side, colour, colours)),
    refused ? centredText(centreAt(refused.to), "×", 0.7 * side, { fill: colours.pit }) : "",
  ];
  return { width: AXIS + board.width * side, height: bottom + AXIS, markup: parts.join("") };
}
