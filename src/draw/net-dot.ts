/** Writes any diagram of a net as DOT. */

import { printable, quoteDot } from "../text/safe.js";
import { type Diagram, type DrawnArc, endsOf, hasPositions } from "./diagram.js";
import { stacked, TITLE_SIZE } from "./net-painter.js";
import { labelOf, NAME_SIZE, NOTE_SIZE, type PlacedNode, shapesOf } from "./page-layout.js";
import { coordinates, GREY, MUTED, PLAIN, type Point, textWidth } from "./svg.js";

const POINTS_PER_INCH = 72;
const ARC_STYLES: Partial<Record<DrawnArc["kind"], string>> = {
  double: ", dir=both",
  inhibitor: ", arrowhead=odot",
  reset: ", style=dashed",
};

/** An empty line in a label can crash Graphviz. */
const quote = (lines: readonly string[]): string => quoteDot(lines.filter(Boolean).join("\n"));
const inches = (points: number): string => (points / POINTS_PER_INCH).toFixed(2);

function lookOf({ isPlace, paint = isPlace ? PLAIN : GREY }: PlacedNode): string {
  return `node [shape=${isPlace ? "ellipse" : "box"}, fillcolor="${paint.fill}", color="${paint.stroke}"];`;
}

function wordsOf({ nameLines, details, notes }: PlacedNode): string {
  return `label=${quote([...nameLines, ...details])}${notes.length > 0 ? `, xlabel=${quote(notes)}` : ""}`;
}

/** Positions are pinned, and Graphviz draws the arcs straight. It lays out a net with bars, since DOT can't say where on one an arc ends. */
export function netDot({ name, legend, pages, glossary = [] }: Diagram, isBare?: boolean): string {
  const hasBars = pages.some(({ transitions }) => transitions.some(({ shape }) => shape === "bar"));
  const stack =
    !hasBars && pages.every(hasPositions) ? stacked(pages.map((page) => ({ ...page, arcs: [] }))) : undefined;
  const names = pages.flatMap(({ places, transitions }) => [...places, ...transitions].map((node) => node.name));
  const areNamesIds = new Set(names).size === names.length && names.every((id) => /^[\p{L}\d_]+$/u.test(id));
  const lines = pages.flatMap((page, index) => {
    const placed = stack?.pages[index];
    const nodes = placed?.nodes ?? shapesOf(page);
    const id = (node: number): string => (areNamesIds ? `"${nodes[node].name}"` : `n${index}_${node}`);
    const shift = placed?.shift ?? { x: 0, y: 0 };
    const pos = ({ x, y }: Point): string => `pos="${coordinates([{ x: x + shift.x, y: -y - shift.y }])}"`;
    const pin = (node: PlacedNode): string =>
      placed ? `, width=${inches(node.width)}, height=${inches(node.height)}, ${pos(node)}` : "";
    const statements = [
      ...nodes.flatMap((node, number) => [
        ...(number > 0 && lookOf(node) === lookOf(nodes[number - 1]) ? [] : [lookOf(node)]),
        `${id(number)} [${wordsOf(node)}${pin(node)}];`,
      ]),
      ...page.arcs.map((arc) => {
        const style = (ARC_STYLES[arc.kind] ?? "") + (arc.paint ? `, color="${arc.paint.stroke}"` : "");
        return `${endsOf(page, arc).map(id).join(" -> ")} [label=${quote(labelOf(arc))}${style}];`;
      }),
    ];
    if (!placed?.title) return statements;
    const { title, titleAt } = placed;
    const middle = pos({ ...titleAt, x: titleAt.x + textWidth(title, TITLE_SIZE) / 2 });
    return [
      `"page ${index}" [shape=plain, style="", fontsize=${TITLE_SIZE}, label=${quote([title])}, ${middle}];`,
      ...statements,
    ];
  });
  const layout = stack ? "layout=nop2" : hasBars ? "rankdir=LR" : "nodesep=0.6";
  const heading = quote(isBare ? [] : [printable(name), ...legend, ...glossary.map((entry) => entry.join(": ")), " "]);
  const head = [
    `graph [${layout}, labelloc=t, fontname=Helvetica, fontsize=12, pad=0.3, label=${heading}];`,
    `node [fontname=Helvetica, fontsize=${NAME_SIZE}, style=filled${stack ? ", fixedsize=shape" : ""}];`,
    `edge [fontname=Helvetica, fontsize=${NOTE_SIZE}, arrowsize=0.7, color="${MUTED}"];`,
  ];
  return `digraph net {\n${[...head, ...lines].map((line) => `  ${line}\n`).join("")}}\n`;
}
