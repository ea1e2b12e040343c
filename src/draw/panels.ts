/** A reachability graph whose states have positions, on a panel for each situation. */

import type { GraphView } from "../analysis/graph.js";
import type { Chain } from "../markov/chain.js";
import { discoverers } from "../markov/condensation.js";
import { type Edge, type GraphParts, graphParts } from "./graph-parts.js";
import {
  arrow,
  BLUE,
  box,
  COLUMN,
  centredText,
  element,
  FAINT,
  type Figure,
  inRows,
  LINE_HEIGHT,
  moved,
  type Point,
  type Size,
  text,
  textBlock,
  textWidth,
  titled,
  widthOfLines,
} from "./svg.js";

/** Part of a drawing, with at most one state in each cell of its grid. */
export interface Panel {
  letter: string;
  title: string;
  /** By the key of their cell. */
  readonly states: Map<string, number>;
}

export interface PanelLayout {
  readonly panels: readonly Panel[];
  /** For each state. */
  readonly panelOf: readonly Panel[];
  readonly cellOf: readonly Point[];
}

/** A to Z, then AA. */
function letterOf(index: number): string {
  return (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/**
 * States that share a cell and a title go on further sheets of that panel, since within one cell their edges would
 * cover each other. A state joins the one that led to it where it can, so that most edges stay on their sheet.
 */
function layOutPanels(chain: Chain, position: NonNullable<GraphView["position"]>): PanelLayout {
  const predecessor = discoverers(chain, chain.states - 1);
  const sheetsByTitle = new Map<string, Panel[]>();
  const panelOf: Panel[] = [];
  const cellOf: Point[] = [];
  for (let state = 0; state < chain.states; state++) {
    const { panel: title, x, y } = position(state);
    const key = `${x},${y}`;
    const sheets = sheetsByTitle.get(title) ?? [];
    sheetsByTitle.set(title, sheets);
    const free = sheets.filter((sheet) => !sheet.states.has(key));
    let panel = free.find((sheet) => sheet === panelOf[predecessor[state]]) ?? free[0];
    if (!panel) {
      panel = { letter: "", title, states: new Map() };
      sheets.push(panel);
    }
    panel.states.set(key, state);
    panelOf.push(panel);
    cellOf.push({ x, y });
  }
  const panels: Panel[] = [];
  for (const sheets of sheetsByTitle.values()) {
    for (const [index, sheet] of sheets.entries()) {
      sheet.letter = letterOf(panels.length);
      if (sheets.length > 1) sheet.title += ` (${index + 1} of ${sheets.length})`;
      panels.push(sheet);
    }
  }
  return { panels, panelOf, cellOf };
}

/** The room that edges have between two nodes. */
const GAP: Size = { width: 44, height: 38 };
/** Edges keep to the right of the line between two cells, so that each direction has a lane of its own. */
const LANE: Point = { x: 7, y: 4 };
const TAG: Size = { width: 22, height: 12 };
const LABEL_SIZE = 10;
const TITLE_HEIGHT = 16;
const TITLE_SIZE = 12;
const PANEL_GAP = 8;

const TAG_NOTE = "Dashed arrow: a step into another panel. Its tag gives that panel's letter and the node's number.";

/** Draws states in their cells. Edges between panels end in tags, as lines across the page could not be followed. */
class PanelPainter {
  private readonly layout: PanelLayout;
  private readonly nodes: GraphParts["nodes"];
  private readonly edges: GraphParts["edges"];
  private readonly cell: Size;

  constructor({ nodes, edges }: GraphParts, layout: PanelLayout) {
    this.layout = layout;
    this.nodes = nodes;
    this.edges = edges;
    const labels = edges.flat().map(({ label }) => label);
    const widestLabel = widthOfLines(labels.flat(), LABEL_SIZE);
    const tallestLabel = LINE_HEIGHT * Math.max(2, ...labels.map(({ length }) => length));
    this.cell = {
      // A cell holds the labels on both sides of its upright lanes.
      width: Math.max(
        ...this.nodes.map(({ width }) => width + Math.max(GAP.width, widestLabel + 6)),
        2 * (LANE.x + widestLabel + 8),
      ),
      height: Math.max(...this.nodes.map(({ height }) => height)) + GAP.height + 2 * (tallestLabel - 2 * LINE_HEIGHT),
    };
  }

  draw(panel: Panel): Figure {
    const { cell, layout } = this;
    const states = [...panel.states.values()];
    const edges = states.map((state) => this.edges[state]);
    const tagged = edges.flat().filter((edge) => this.directionOf(edge));
    const cells = [...states, ...tagged.map(({ target }) => target)].map((state) => layout.cellOf[state]);
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.max(...ys)];
    const centreOf = ({ x, y }: Point): Point => ({
      x: (x - left + 0.5) * cell.width,
      y: (top - y + 0.5) * cell.height + TITLE_HEIGHT,
    });
    const title = `${panel.letter}: ${panel.title}`;
    const width = Math.max((Math.max(...xs) - left + 1) * cell.width, textWidth(title, TITLE_SIZE));
    const height = (top - Math.min(...ys) + 1) * cell.height + TITLE_HEIGHT;
    const parts = [
      element("rect", { width, height, rx: 8, fill: "#f6f8fa", stroke: FAINT }),
      text({ x: 8, y: 12 }, title, TITLE_SIZE, { "font-weight": "bold" }),
      ...states.map((state, index) => {
        const node = this.nodes[state].draw({ x: 0, y: 0 });
        return moved(centreOf(layout.cellOf[state]), this.drawEdges(edges[index]) + node);
      }),
    ];
    return { width, height, markup: element("g", { class: "panel" }, parts.join("\n")) };
  }

  /** On the page, where y is downward; undefined unless the edge leads to one of the four neighbouring cells. */
  private directionOf({ source, target }: Edge): Point | undefined {
    const [from, to] = [this.layout.cellOf[source], this.layout.cellOf[target]];
    const [x, y] = [to.x - from.x, from.y - to.y];
    return Math.abs(x) + Math.abs(y) === 1 ? { x, y } : undefined;
  }

  private tagOf(state: number): string {
    return `${this.layout.panelOf[state].letter} ${state}`;
  }

  /** The edges of a node at the origin. */
  private drawEdges(edges: readonly Edge[]): string {
    const takenLanes = new Set<string>();
    let listed = 0;
    const drawEdge = (edge: Edge): string => {
      const direction = this.directionOf(edge);
      const lane = JSON.stringify(direction);
      if (!direction || takenLanes.has(lane)) return this.listEdge(edge, listed++);
      takenLanes.add(lane);
      return this.drawInLane(edge, direction);
    };
    return edges.map((edge) => titled("edge", edge.tooltip, drawEdge(edge))).join("");
  }

  private drawInLane(edge: Edge, direction: Point): string {
    const halfOf = ({ width, height }: Size): number => (direction.x ? width : height) / 2;
    const at = (along: number, beside = 0): Point => ({
      x: direction.x * along - direction.y * (LANE.x + beside),
      y: direction.y * along + direction.x * (LANE.y + beside),
    });
    const start = halfOf(this.nodes[edge.source]);
    const end = 2 * halfOf(this.cell) - halfOf(this.nodes[edge.target]) - 1;
    const staysHere = this.layout.panelOf[edge.source] === this.layout.panelOf[edge.target];
    const { mark } = edge;
    const style = { fill: staysHere ? mark.label : BLUE.stroke };
    const stroke = { "stroke-width": mark.width };
    const across = direction.x ? LINE_HEIGHT * edge.label.length : widthOfLines(edge.label, LABEL_SIZE);
    const clear = staysHere ? 3 : direction.x ? 6 : 14;
    const label = textBlock(at(halfOf(this.cell), across / 2 + clear), edge.label, LABEL_SIZE, style);
    if (staysHere) return arrow(at(start), at(end), mark.line, stroke) + label;
    // The tag stops short of the node that this panel may have in the target's cell.
    const name = this.tagOf(edge.target);
    const tag = { ...TAG, width: Math.max(TAG.width, widthOfLines([name], 9) + 5) };
    const centre = end - 2 - halfOf(tag);
    return (
      arrow(at(start), at(centre - halfOf(tag)), BLUE.stroke, { ...stroke, "stroke-dasharray": "4 3" }) +
      box(at(centre), tag, { ...BLUE, rx: tag.height / 2 }) +
      centredText(at(centre), name, 9, { ...style, "font-weight": "bold" }) +
      label
    );
  }

  /** A loop, or another edge with no lane, is a line of text above the node's left corner. */
  private listEdge(edge: Edge, line: number): string {
    const { source, target } = edge;
    const at = { x: -LANE.x - 6, y: -this.nodes[source].height / 2 - 8 - 10 * line };
    const words = `${source === target ? "↻" : `→ ${this.tagOf(target)}`} ${edge.label.join(" · ")}`;
    return text(at, words, 9, { fill: edge.mark.label, "font-weight": edge.mark.fontWeight, "text-anchor": "end" });
  }
}

/** Rows of figures on a page that is shaped like a column. */
function arranged(figures: readonly Figure[]): Figure {
  const area = figures.reduce((sum, { width, height }) => sum + width * height, 0);
  const widest = Math.max(COLUMN.width, Math.sqrt((area * COLUMN.width) / COLUMN.height));
  return inRows(figures, widest, PANEL_GAP);
}

export function panelledGraph(
  view: GraphView,
  position: NonNullable<GraphView["position"]>,
): Figure & { notes: string[] } {
  const [layout, parts] = [layOutPanels(view.chain, position), graphParts(view)];
  const painter = new PanelPainter(parts, layout);
  const notes = layout.panels.length > 1 ? [...parts.notes, TAG_NOTE] : parts.notes;
  return { ...arranged(layout.panels.map((panel) => painter.draw(panel))), notes };
}
