import { edgesOf } from "../../analysis/edges.js";
import type { GraphView } from "../../analysis/graph.js";
import type { Chain } from "../../markov/chain.js";
import { escapeXml, printable } from "../../text/safe.js";
import { decimalText, edgeFields, type Field, nodeFields, type WriteOptions } from "./elements.js";

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Control characters are spelled out, since XML can't hold most of them and a terminal would obey the rest. */
function xmlText(text: string): string {
  return escapeXml(printable(text));
}

function values<Item>(
  fields: readonly Field<Item>[],
  item: Item,
  write: (name: string, text: string) => string,
): string {
  let markup = "";
  for (const [name, type, value] of fields) {
    const text = value(item);
    if (text !== undefined) markup += write(name, type === "string" ? xmlText(text) : text);
  }
  return markup;
}

const attvalue = (name: string, text: string): string => `<attvalue for="${name}" value="${text}"/>`;
const data = (name: string, text: string): string => `<data key="${name}">${text}</data>`;

/**
 * By edge, the kinds of a state's parallel edges, which GEXF wants to differ. They are numbers from 1, since the
 * bindings of a transition share its name.
 */
function parallelKinds({ rowStart, target }: Chain, state: number): Map<number, number> {
  const kinds = new Map<number, number>();
  const lastEdgeTo = new Map<number, number>();
  for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) {
    const previous = lastEdgeTo.get(target[edge]);
    lastEdgeTo.set(target[edge], edge);
    if (previous === undefined) continue;
    const kind = kinds.get(previous) ?? 1;
    kinds.set(previous, kind).set(edge, kind + 1);
  }
  return kinds;
}

/** GEXF 1.3, as Gephi reads it. */
export function* writeGexf(view: GraphView, options: WriteOptions): Generator<string> {
  const { chain } = view;
  yield `${XML_DECLARATION}<gexf xmlns="http://gexf.net/1.3" version="1.3">\n`;
  yield `<meta><creator>netodds</creator><description>${xmlText(view.name)}</description></meta>\n`;
  yield `<graph mode="static" defaultedgetype="directed">\n`;
  // Here an edge's weight is an attribute of its element.
  const [node, edge] = [nodeFields(view, options), edgeFields(view, options).filter(([name]) => name !== "weight")];
  for (const [owner, fields] of Object.entries({ node, edge })) {
    const declared = fields.map(([name, type]) => `  <attribute id="${name}" title="${name}" type="${type}"/>\n`);
    yield `<attributes class="${owner}">\n${declared.join("")}</attributes>\n`;
  }
  yield "<nodes>\n";
  for (let state = 0; state < chain.states; state++) {
    const label = xmlText(view.caption?.(state) ?? `${state}`);
    yield `  <node id="${state}" label="${label}"><attvalues>${values(node, state, attvalue)}</attvalues></node>\n`;
  }
  yield "</nodes>\n<edges>\n";
  let kinds = new Map<number, number>();
  for (const firing of edgesOf(view)) {
    const { id, source, target } = firing;
    if (id === chain.rowStart[source]) kinds = parallelKinds(chain, source);
    const ends = `id="e${id}" source="${source}" target="${target}"${kinds.has(id) ? ` kind="${kinds.get(id)}"` : ""}`;
    yield `  <edge ${ends} weight="${decimalText(firing)}"><attvalues>${values(edge, firing, attvalue)}</attvalues></edge>\n`;
  }
  yield "</edges>\n</graph>\n</gexf>\n";
}

export function* writeGraphml(view: GraphView, options: WriteOptions): Generator<string> {
  yield `${XML_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n`;
  const [node, edge] = [nodeFields(view, options), edgeFields(view, options)];
  for (const [owner, fields] of Object.entries({ graph: [["name", "string"]], node, edge })) {
    for (const [name, type] of fields)
      yield `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
  }
  yield `<graph edgedefault="directed">\n  ${data("name", xmlText(view.name))}\n`;
  for (let state = 0; state < view.chain.states; state++)
    yield `  <node id="${state}">${values(node, state, data)}</node>\n`;
  for (const firing of edgesOf(view)) {
    const { id, source, target } = firing;
    yield `  <edge id="e${id}" source="${source}" target="${target}">${values(edge, firing, data)}</edge>\n`;
  }
  yield "</graph>\n</graphml>\n";
}
