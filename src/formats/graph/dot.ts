import { type Edge, edgesOf } from "../../analysis/edges.js";
import type { GraphView } from "../../analysis/graph.js";
import { bySeat, markNotes, markOf } from "../../draw/graph-parts.js";
import { printable, quoteDot } from "../../text/safe.js";
import { outcomeOf, probabilityText, rateText, stayText, type WriteOptions } from "./elements.js";

/** Each text stays on its own line, whatever it contains. */
function lines(...texts: string[]): string {
  return quoteDot(texts.map(printable).join("\n"));
}

function choiceAttributes(edge: Edge): string {
  if (edge.choice === undefined) return "";
  const { line, label, width = 1 } = markOf(edge);
  const seat = edge.seat === undefined ? "" : `, seat=${lines(edge.seat)}`;
  const best = edge.best === undefined ? "" : `, best=${edge.best}`;
  return `, choice=${lines(edge.choice)}${seat}${best}, color="${line}", fontcolor="${label}", penwidth=${width}`;
}

export function* writeDot(view: GraphView, options: WriteOptions): Generator<string> {
  const { chain } = view;
  const heading = options.bare ? "" : `  label=${lines(view.name, ...markNotes(view))};\n  labelloc=t;\n`;
  yield `digraph reachability {\n${heading}  node [shape=box, style=rounded];\n`;
  for (let state = 0; state < chain.states; state++) {
    const marking = view.marking(state);
    const outcome = outcomeOf(chain, state);
    const stay = stayText(view, state, options);
    const remark = stay === undefined ? outcome : `time ${stay}`;
    const label = lines(remark === undefined ? `${state}` : `${state}: ${remark}`, view.caption?.(state) ?? marking);
    const attributes = [`label=${label}`, `marking=${lines(marking)}`, `chance="${view.chances.decimal(state)}"`];
    if (outcome !== undefined) attributes.push(`outcome=${lines(outcome)}`, "peripheries=2");
    if (stay !== undefined) attributes.push(`time="${stay}"`);
    if (state === 0) attributes.push("penwidth=2");
    yield `  ${state} [${attributes.join(", ")}];\n`;
  }
  for (const edge of edgesOf(view)) {
    const probability = probabilityText(edge, options);
    const rate = rateText(edge, options);
    const data = `transition=${lines(edge.transition)}, probability="${probability}"${rate ? `, rate="${rate}"` : ""}${choiceAttributes(edge)}`;
    yield `  ${edge.source} -> ${edge.target} [label=${lines(bySeat(edge.seat, edge.choice ?? edge.transition), rate ? `rate ${rate}` : probability)}, ${data}];\n`;
  }
  yield "}\n";
}
