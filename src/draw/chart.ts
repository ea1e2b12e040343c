/** Charts with labelled axes, one above another, for print or a page. They read without colour too. Classes are for a page's theme. */

import { scaleLinear, scaleLog } from "d3-scale";
import { shortened } from "../text/safe.js";
import {
  type Area,
  type Attributes,
  centredText,
  clamp,
  coordinates,
  element,
  FAINT,
  type Figure,
  HALO,
  INK,
  inRows,
  largest,
  MUTED,
  moved,
  type Point,
  paragraphs,
  type Size,
  text,
  textWidth,
  titled,
} from "./svg.js";

export interface Chart {
  readonly title: string;
  /** Its text alternative, if the title is not enough. */
  readonly description?: string;
  readonly className?: string;
  readonly x: { readonly title: string; readonly range?: [number, number]; readonly isLog?: boolean };
  /** Whatever is outside the range is cut off. */
  readonly y: { readonly title: string; readonly range?: [number, number]; readonly isPercentage?: boolean };
  /** Each is centred on its point. */
  readonly bars?: { readonly points: readonly (Point & { readonly tooltip: string })[]; readonly width: number };
  readonly lines?: readonly { readonly name: string; readonly points: readonly Point[]; readonly isPlain?: boolean }[];
  /** Shaded, behind the lines. */
  readonly band?: { readonly name: string; readonly outline: readonly Point[] };
  /** Points of the lines that are singled out. */
  readonly rings?: { readonly name: string; readonly points: readonly Point[] };
  /** Upright rules. */
  readonly marks?: readonly { readonly x: number; readonly label: string }[];
}

const FOR_PRINT: Size = { width: 366, height: 236 };
const MARGIN = { left: 58, top: 44, right: 16, bottom: 52 };
const TICK_DISTANCE = { x: 60, y: 36 };
const BAND = { class: "band", fill: "#0072b2", "fill-opacity": 0.18 };
const RING = { class: "axis", r: 6, fill: "none", stroke: INK, "stroke-width": 1.5 };
const FONT = 12;
const LEGEND_ROW = 18;
const MARK_ROW = 14;
const MAX_NAME_LENGTH = 32;
const MOST_DOTS = 40;
/** Okabe and Ito's colours, from "Color Universal Design". */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES = [undefined, "7 3", "2 3", "9 3 2 3"];

type Scale = ReturnType<typeof scaleLinear<number>>;

function extentOf(values: readonly number[], margin = 0): [number, number] {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = largest(values, -Infinity);
  if (low > high) return [0, 1];
  return low === high && margin === 0 ? [low, high + 1] : [low - margin, high + margin];
}

function axes({ x: across, y: up }: Chart, area: Area, x: Scale, y: Scale, areWhole: boolean): string {
  const floor = area.y + area.height;
  const rule = (from: Point, to: string, isGrid = false): string =>
    element("path", {
      class: isGrid ? "grid" : "axis",
      d: `M${coordinates([from])}${to}`,
      stroke: isGrid ? FAINT : INK,
    });
  const [xCount, yCount] = [area.width / TICK_DISTANCE.x, Math.max(3, area.height / TICK_DISTANCE.y)];
  const isShort = across.isLog || (areWhole && x.domain()[1] >= 1e6);
  const xText = x.tickFormat(xCount, isShort ? "~s" : areWhole ? ",d" : undefined);
  const yText = y.tickFormat(yCount, up.isPercentage ? "%" : undefined);
  const xTicks = across.isLog
    ? x.ticks().filter((tick) => Number.isInteger(Math.log10(tick)))
    : x.ticks(xCount).filter((tick) => !areWhole || Number.isInteger(tick));
  return [
    ...y
      .ticks(yCount)
      .flatMap((tick) => [
        rule({ x: area.x, y: y(tick) }, `h${area.width}`, true),
        text({ x: area.x - 7, y: y(tick) }, yText(tick), FONT, { "text-anchor": "end" }),
      ]),
    ...xTicks.flatMap((tick) => [
      rule({ x: x(tick), y: floor }, "v5"),
      centredText({ x: x(tick), y: floor + 15 }, xText(tick), FONT),
    ]),
    rule({ x: area.x, y: floor }, `h${area.width}`),
    centredText({ x: area.x + area.width / 2, y: floor + 34 }, across.title, FONT),
    element(
      "g",
      { transform: `translate(6 ${area.y + area.height / 2}) rotate(-90)` },
      centredText({ x: 0, y: 0 }, shortened(up.title, MAX_NAME_LENGTH), FONT),
    ),
  ].join("\n");
}

/** A label that would run into the one before goes a row higher. `rise` is the room that such rows take. */
function rules({ marks = [] }: Chart, area: Area, x: Scale): { markup: string; rise: number } {
  const rowEnds: number[] = [];
  const parts = marks.map(({ x: at, label }) => {
    const half = textWidth(label, FONT - 1) / 2 + 3;
    const middle = clamp(x(at), half, area.x + area.width + MARGIN.right - half);
    const free = rowEnds.findIndex((end) => end < middle - half);
    const row = free < 0 ? rowEnds.length : free;
    rowEnds[row] = middle + half;
    const top = area.y - 12 - MARK_ROW * row;
    return [
      element("path", {
        class: "axis",
        d: `M${coordinates([{ x: x(at), y: top + 7 }])}V${area.y + area.height}`,
        stroke: MUTED,
        "stroke-dasharray": "3 3",
      }),
      centredText({ x: middle, y: top }, label, FONT - 1, HALO),
    ];
  });
  return {
    markup: [0, 1].flatMap((layer) => parts.map((part) => part[layer])).join("\n"),
    rise: MARK_ROW * Math.max(0, rowEnds.length - 1),
  };
}

function lineStyle(index: number): Attributes {
  const [stroke, dashes] = [COLOURS[index % COLOURS.length], DASHES[index % DASHES.length]];
  return { class: `line-${index}`, fill: "none", stroke, "stroke-width": 2, "stroke-dasharray": dashes };
}

/** In as many rows as it takes. */
function legend({ lines = [], band, rings }: Chart, width: number): Figure {
  const entries = lines.map(({ name }, index) => [name, element("path", { d: "M0,0h22", ...lineStyle(index) })]);
  if (band) entries.push([band.name, element("rect", { y: -6, width: 22, height: 12, ...BAND })]);
  if (rings) entries.push([rings.name, element("circle", { cx: 11, ...RING })]);
  const figures = entries
    .filter(([name]) => name)
    .map(([name, sample]) => {
      const label = shortened(name, MAX_NAME_LENGTH);
      return {
        width: 34 + textWidth(label, FONT),
        height: LEGEND_ROW,
        markup: sample + text({ x: 27, y: 0 }, label, FONT),
      };
    });
  return inRows(figures, width);
}

function shapes({ bars, lines = [], band, rings }: Chart, x: Scale, y: Scale): string {
  const place = (points: readonly Point[]): Point[] => points.map((point) => ({ x: x(point.x), y: y(point.y) }));
  const span = bars ? x(bars.width) - x(0) : 0;
  const columns = (bars?.points ?? []).map((bar) => {
    const box = { x: x(bar.x) - 0.42 * span, y: y(bar.y), width: 0.84 * span, height: y(0) - y(bar.y) };
    return titled("bar", bar.tooltip, element("rect", box), { fill: COLOURS[0] });
  });
  const curves = lines.flatMap(({ points, isPlain }, index) => {
    const style = lineStyle(index);
    const dots = isPlain || points.length > MOST_DOTS ? [] : place(points);
    return [
      element("polyline", { points: coordinates(place(points)), ...style }),
      ...dots.map((dot) =>
        element("circle", { class: `dot-${index}`, cx: dot.x, cy: dot.y, r: 2.5, fill: style.stroke }),
      ),
    ];
  });
  const shade = band ? [element("polygon", { points: coordinates(place(band.outline)), ...BAND })] : [];
  const ringed = place(rings?.points ?? []).map((at) => element("circle", { cx: at.x, cy: at.y, ...RING }));
  return [...shade, ...columns, ...curves, ...ringed].join("\n");
}

function paint(chart: Chart, size: Size): Figure {
  const { bars, lines = [], marks = [] } = chart;
  const top = marks.length > 0 ? MARGIN.top : MARGIN.top - MARK_ROW;
  const [width, height] = [size.width - MARGIN.left - MARGIN.right, size.height - top - MARGIN.bottom];
  const area = { x: MARGIN.left, y: top, width, height };
  const points = [...(bars?.points ?? []), ...lines.flatMap((line) => line.points)];
  const places = [...points, ...marks].map((point) => point.x);
  const across = chart.x.range ?? extentOf(places, bars?.width);
  const x = (chart.x.isLog ? scaleLog() : scaleLinear()).domain(across).range([area.x, area.x + width]);
  const up = chart.y.range ?? extentOf([0, ...points.map((point) => point.y)]);
  const y = scaleLinear(up, [top + height, top]).nice(Math.max(3, height / TICK_DISTANCE.y));
  const areWhole = bars
    ? marks.every((mark) => Number.isInteger(mark.x)) && Number.isInteger(bars.width)
    : places.every(Number.isInteger);
  const drawn = shapes(chart, x, y);
  // An inner drawing clips, and needs no id.
  const frame = { ...area, y: top - 1, height: height + 2 };
  const cut = chart.y.range ? element("svg", { ...frame, viewBox: Object.values(frame).join(" ") }, drawn) : drawn;
  const marked = rules(chart, area, x);
  const key = legend(chart, size.width);
  const title = paragraphs([chart.title], size.width / 1.08, FONT + 1, { class: "title", "font-weight": "bold" });
  const rise = marked.rise + Math.max(0, title.height - LEGEND_ROW);
  const content =
    title.markup +
    moved({ x: 0, y: rise }, [axes(chart, area, x, y, areWhole), cut, marked.markup].join("\n")) +
    moved({ x: 0, y: rise + size.height - 8 + LEGEND_ROW / 2 }, key.markup);
  const label = { class: chart.className, role: "img", "aria-label": chart.description ?? chart.title };
  return { width: size.width, height: rise + size.height + key.height, markup: element("g", label, content) };
}

/** `size` is that of each, without its legend. */
export function paintCharts(charts: readonly Chart[], size = FOR_PRINT): Figure {
  return inRows(charts.map((chart) => paint(chart, size)));
}
