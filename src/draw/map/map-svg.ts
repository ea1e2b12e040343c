/** A map with its legend as SVG: a file for a paper, or part of a page. */

import { escapeXml, printable, shortened } from "../../text/safe.js";
import {
  type Area,
  type Attributes,
  clamp,
  coordinates,
  element,
  type Figure,
  moved,
  type Point,
  svgDocument,
} from "../svg.js";
import type { GridMap } from "./grid.js";
import { divergingScale, heatLayer, sequentialScale } from "./heat-scale.js";
import { shortPercent } from "./labels.js";
import { axisTicks, drawBoard, drawMark, OF_PAGE, type Palette, SIDE_FOR, type Surface, type View } from "./painter.js";
import { BITS, floorOf, type HeatKey, indexOf, LABELS, type Scene, THINGS, type Theme } from "./scene.js";
import { ICON_SIDE, pathOf, ROUND_STROKES, SHAPES, type ShapeName } from "./shapes.js";

/** In pixels: the longer side of a map, unless its rooms would be larger than `room`, and the least width of its legend. */
const SIZES = {
  file: { usual: 640, room: 105, legend: 420 },
  page: { usual: 400, room: 72, legend: 310 },
  small: { usual: 150, room: 38, legend: 0 },
};
const WIDEST = 4096;
const LEGEND = { line: 24, letter: 7.8, longestName: 32 };
const AXIS_WIDTH = 24;
const FONT_SIZE = 12;

const MIDDLE = { "text-anchor": "middle" };

const faded = (opacity: number): Attributes => ({ opacity: opacity < 1 ? String(opacity) : undefined });

class SvgSurface implements Surface {
  readonly elements: string[] = [];

  add(name: string, attributes: Attributes, content?: string): void {
    this.elements.push(element(name, attributes, content));
  }

  fill({ x, y, width, height }: Area, fill: string, opacity = 1): void {
    this.add("rect", { x, y, width, height, fill, ...faded(opacity), "shape-rendering": "crispEdges" });
  }

  icon(name: ShapeName, { x, y }: Point, size: number, color: string, opacity = 1): void {
    const corner = coordinates([{ x: x - size / 2, y: y - size / 2 }]);
    const transform = `translate(${corner}) scale(${(size / ICON_SIDE).toFixed(3)})`;
    this.add("use", { "xlink:href": `#map-${name}`, transform, color, ...faded(opacity) });
  }

  label(text: string, at: Point, size: number, fill: string): void {
    this.text(text, at, { ...MIDDLE, "font-size": size, "font-weight": "bold", fill });
  }

  line(way: Point[], width: number, stroke: string, opacity: number): void {
    this.add("polyline", { points: coordinates(way), fill: "none", stroke, "stroke-width": width, ...faded(opacity) });
  }

  text(text: string, { x, y }: Point, attributes: Attributes = {}): void {
    this.add("text", { x, y, ...attributes }, escapeXml(text));
  }
}

/** The numbers of the rooms, below and to the left of a view whose corner is at the origin. */
export function axesMarkup(scene: Scene, view: View): string {
  const svg = new SvgSurface();
  const { x, y } = axisTicks(scene, view);
  for (const { number, at } of x) svg.text(`${number}`, { x: at, y: view.height + 16 }, MIDDLE);
  for (const { number, at } of y) svg.text(`${number}`, { x: -6, y: at + 4 }, { "text-anchor": "end" });
  return svg.elements.join("\n");
}

/** Without its title. The labels at its ends stick out. */
export function paintHeatKey({ spacing, ramps, ticks, infinite }: HeatKey, width: number, theme: Theme): Figure {
  const svg = new SvgSurface();
  const ramp = { x: 0, y: 0, width: width - (infinite ? 60 : 0), height: 12 };
  const tick = (label: string, x: number): void => {
    svg.add("rect", { x: x - 0.5, y: ramp.height, width: 1, height: 4, opacity: "0.6" });
    svg.text(label, { x, y: 28 }, MIDDLE);
  };
  if (ticks.length > 0) {
    const stops = ramps[theme].map((colour, index, { length }) =>
      element("stop", { offset: (index / (length - 1)).toFixed(2), "stop-color": colour }),
    );
    const id = `ramp-${ramps[theme][0].slice(1)}`;
    svg.add("linearGradient", { id }, stops.join(""));
    svg.fill(ramp, `url(#${id})`);
    for (const { label, position } of ticks) tick(label, position * ramp.width);
  }
  if (infinite) {
    const left = ticks.length > 0 ? width - 24 : 0;
    svg.fill({ ...ramp, x: left, width: 24 }, infinite);
    tick("∞", left + 12);
  }
  if (spacing) svg.text(spacing, { x: ramp.width / 2, y: 44 }, { ...MIDDLE, "font-style": "italic" });
  return { width, height: spacing ? 52 : 38, markup: svg.elements.join("") };
}

/** From `top` down. It returns where it ends. */
function drawIconKey(
  svg: SvgSurface,
  scene: Scene,
  side: number,
  palette: Palette,
  top: number,
  width: number,
): number {
  const things = THINGS.filter((thing) => scene.plan.rooms.some((bits) => bits & BITS[thing]));
  const percepts = (["breeze", "stench"] as const).filter(
    (percept) =>
      scene.perceptsAt && side >= SIDE_FOR.percepts && things.includes(percept === "breeze" ? "pits" : "wumpus"),
  );
  let [x, y] = [0, top + LEGEND.line / 2];
  /** Gives the centre of its sample. */
  const entry = (label: string): Point => {
    const length = 36 + label.length * LEGEND.letter;
    if (x > 0 && x + length > width) [x, y] = [0, y + LEGEND.line];
    svg.text(label, { x: x + 21, y: y + 4 });
    x += length;
    return { x: x - length + 8, y };
  };
  const { colours } = palette;
  const icon = (shape: ShapeName, label: string): void =>
    svg.icon(shape, entry(label), 16, colours[SHAPES[shape].colour]);
  icon("start", scene.game ? "Agent" : LABELS.start);
  for (const name of [...things, ...percepts]) icon(name, LABELS[name]);
  for (const { name, sign } of scene.plan.marks)
    drawMark(svg, sign, entry(shortened(printable(name), LEGEND.longestName)), 18, colours.ink);
  if (scene.moves?.title) icon("east", scene.moves.title);
  if (scene.path) {
    const middle = entry("A shortest win");
    svg.fill({ x: middle.x - 8, y: middle.y - 2, width: 16, height: 4 }, colours.win, 0.45);
  }
  return y + LEGEND.line;
}

function paint(scene: Scene, palette: Palette, { usual, room, legend }: typeof SIZES.file): Figure {
  const [columns, rows] = scene.plan.size;
  const longest = Math.max(columns, rows);
  // A drawing can be magnified, so its rooms have their icons wherever that keeps it to a sane size.
  const least = clamp(Math.floor(WIDEST / longest), 1, SIDE_FOR.icons + 1);
  const side = clamp(Math.floor(usual / longest), least, room);
  const view = { x: 0, y: 0, width: columns * side, height: rows * side, roomWidth: side, roomHeight: side };
  const svg = new SvgSurface();
  const grouped = (): string => element("g", { "font-size": FONT_SIZE, ...ROUND_STROKES }, svg.elements.join("\n"));
  drawBoard(svg, scene, view, palette);
  svg.add("rect", { x: 0, y: 0, width: view.width, height: view.height, fill: "none", stroke: palette.colours.muted });
  if (legend === 0) return { width: view.width + 2, height: view.height + 2, markup: moved({ x: 1, y: 1 }, grouped()) };

  svg.elements.push(axesMarkup(scene, view));
  const legendWidth = clamp(view.width, legend, usual);
  let bottom = view.height + 28;
  if (scene.heat) {
    const key = paintHeatKey(scene.heat.key, legendWidth, palette.theme);
    svg.text(scene.heat.key.title, { x: 0, y: bottom + FONT_SIZE });
    svg.elements.push(moved({ x: 0, y: bottom + 20 }, key.markup));
    bottom += 20 + key.height;
  }
  bottom = drawIconKey(svg, scene, side, palette, bottom, legendWidth);
  const width = 2 * AXIS_WIDTH + Math.max(view.width, legendWidth);
  return { width, height: bottom, markup: moved({ x: AXIS_WIDTH, y: 1 }, grouped()) };
}

/** The icons that the maps in `markup` refer to. A document needs them once. */
export function iconsFor(markup: string): string {
  const used = (Object.keys(SHAPES) as ShapeName[]).filter((name) => markup.includes(`href="#map-${name}"`));
  return used.map((name) => element("path", { id: `map-${name}`, ...pathOf(name) })).join("");
}

export function mapFile(scene: Scene, title: string, palette: Palette): string {
  const figure = paint(scene, palette, SIZES.file);
  const content = element("defs", {}, iconsFor(figure.markup)) + figure.markup;
  const markup = element("g", { "xmlns:xlink": "http://www.w3.org/1999/xlink" }, content);
  return svgDocument(title, [], { ...figure, markup });
}

/** A mark's initial, with a number if an earlier mark has the same. */
function signsOf(names: readonly string[]): string[] {
  const initials = names.map((name) => [...name.toUpperCase()][0]);
  return initials.map((initial, index) => {
    const earlier = initials.slice(0, index).filter((other) => other === initial).length;
    return earlier > 0 ? `${initial}${earlier + 1}` : initial;
  });
}

function sceneOf(map: GridMap, allHeat: Float64Array): Scene {
  const { size, marks = {}, heat, arrows, path } = map;
  const names = Object.keys(marks);
  const given = new Map(Object.entries(map.legend ?? {}).map(([sign, name]) => [name, sign]));
  const signs = signsOf(names.map((name) => given.get(name) ?? printable(name)));
  const moves = new Map(arrows?.map(({ room, moves }) => [indexOf(size, room), moves]));
  const values = new Float64Array(heat ? size[0] * size[1] : 0).fill(Number.NaN);
  for (const [room, value] of heat?.rooms ?? []) values[indexOf(size, room)] = value;
  return {
    plan: floorOf(map, new Map(names.map((name, mark) => [name, signs[mark]]))),
    heat:
      heat &&
      heatLayer(heat.title, values, heat.isChange ? divergingScale(allHeat) : sequentialScale(allHeat, shortPercent)),
    moves: arrows && { title: "", at: (room) => moves.get(room) ?? [] },
    path: path?.length ? path : undefined,
  };
}

/**
 * For a page with the colours of `report/colours.css`, and with `iconsFor` them. They share one scale of heat. A small one has
 * no axes and no legend.
 */
export function paintMaps(maps: readonly GridMap[], size: "page" | "small"): Figure[] {
  const allHeat = Float64Array.from(maps.flatMap(({ heat }) => heat?.rooms.map(([, value]) => value) ?? []));
  return maps.map((map) => paint(sceneOf(map, allHeat), OF_PAGE, SIZES[size]));
}
