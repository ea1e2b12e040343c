/** Paints a reachability graph: on panels if its states have positions, and otherwise in layers. */

import type { GraphView, UnsolvedView } from "../analysis/graph.js";
import { LimitError } from "../text/errors.js";
import { counted, grouped } from "../text/numbers.js";
import { drawsMoreEdgesThan, type Edge, graphParts } from "./graph-parts.js";
import { type Layout, layOutInLayers, portOf } from "./layered-layout.js";
import { panelledGraph } from "./panels.js";
import {
  arrowhead,
  box,
  clamp,
  coordinates,
  element,
  type Figure,
  LINE_HEIGHT,
  type Point,
  type Size,
  svgDocument,
  textBlock,
  titled,
  widthOfLines,
} from "./svg.js";

const LABEL_SIZE = 10;
const LOOP_WIDTH = 20;

export interface GraphFigure extends Figure {
  /** Where each state is drawn. Its markup is in a group with the state's number as `data-state`. */
  readonly boxes: readonly (Point & Size)[];
  /** Its legend. */
  readonly notes: string[];
}

/** Upright at both ends, and in between along the line through each point's neighbours. */
function curveThrough(points: readonly Point[]): string {
  const handle = (index: number, toward: number): Point => {
    const [before, { x, y }, after] = [points[index - 1], points[index], points[index + 1]];
    const rise = (points[toward].y - y) / 2;
    const slope =
      before && after && (after.y - y) * (y - before.y) > 0 ? (after.x - before.x) / (after.y - before.y) : 0;
    // It never swings out past the next point, where a node may be.
    const reach = (points[toward].x - x) / 2;
    return { x: x + clamp(slope * rise, Math.min(0, reach), Math.max(0, reach)), y: y + rise };
  };
  const curves = points
    .slice(1)
    .map((to, index) => `C${coordinates([handle(index, index + 1), handle(index + 1, index), to])}`);
  return `M${coordinates([points[0]])} ${curves.join(" ")}`;
}

function edgeMarkup(edge: Edge, { via, labelAt }: Layout["routes"][number], boxes: GraphFigure["boxes"]): string {
  const { source, target, mark, tooltip } = edge;
  const isLevel = boxes[source].y === boxes[target].y;
  const side = (Math.sign(boxes[target].x - boxes[source].x) || 1) * (LOOP_WIDTH / 2);
  const passed = isLevel
    ? [-side, side].map((shift) => ({ x: labelAt.x + shift, y: labelAt.y - labelSize(edge).height / 2 }))
    : via;
  const last = passed[passed.length - 1];
  const tip = portOf(boxes[target], last);
  const neck = { x: tip.x, y: tip.y + 7 * Math.sign(last.y - tip.y) };
  const d = curveThrough([portOf(boxes[source], passed[0]), ...passed, neck]);
  return titled(
    "edge",
    tooltip,
    element("path", { d, fill: "none", stroke: mark.line, "stroke-width": mark.width }) +
      arrowhead(neck, tip, mark.line),
  );
}

function labelSize({ label }: Edge): Size {
  return { width: widthOfLines(label, LABEL_SIZE), height: label.length * LINE_HEIGHT };
}

function labelMarkup(edge: Edge, at: Point): string {
  const words = textBlock(at, edge.label, LABEL_SIZE, { fill: edge.mark.label, "font-weight": edge.mark.fontWeight });
  return titled("label", edge.tooltip, box(at, labelSize(edge), { fill: "#ffffff" }) + words);
}

export function layeredGraph(view: GraphView): GraphFigure {
  const { nodes, edges: bySource, notes } = graphParts(view);
  const edges = bySource.flat();
  const links = edges.map((edge) => ({ ...edge, label: labelSize(edge) }));
  const { width, height, centres, routes } = layOutInLayers(nodes, links, [0]);
  const boxes = nodes.map((node, state) => ({ ...centres[state], width: node.width, height: node.height }));
  const markup = [
    ...edges.map((edge, index) => edgeMarkup(edge, routes[index], boxes)),
    ...edges.map((edge, index) => labelMarkup(edge, routes[index].labelAt)),
    ...nodes.map((node, state) => element("g", { "data-state": state }, node.draw(centres[state]))),
  ];
  return { width, height, boxes, notes, markup: markup.join("") };
}

/** About a 25x25 world, and 4 MB. */
const PANEL_LIMIT = { nodes: 2000, edges: 10_000 };
export const LAYERED_LIMIT = { nodes: 400, edges: 2000 };

/** Lets a graph that is too large be refused before it is solved. */
export function checkDrawable(view: UnsolvedView): void {
  const limit = view.position ? PANEL_LIMIT : LAYERED_LIMIT;
  const { states } = view.chain;
  if (states <= limit.nodes && !drawsMoreEdgesThan(limit.edges, view)) return;
  const edges = states <= limit.nodes ? ` and more than ${grouped(limit.edges)} edges to draw` : "";
  throw new LimitError(
    "drawing-too-large",
    `The graph has ${counted(states, "node")}${edges}, and SVG is limited to ${grouped(limit.nodes)} nodes and ` +
      `${grouped(limit.edges)} edges. Write it as DOT, which has no limit, and lay that out with Graphviz.`,
  );
}

export function drawGraph(view: GraphView, isBare?: boolean): string {
  checkDrawable(view);
  const figure = view.position ? panelledGraph(view, view.position) : layeredGraph(view);
  return svgDocument(view.name, figure.notes, figure, isBare);
}
