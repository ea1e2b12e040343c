import type { MultiDirectedGraph } from "graphology";
import { edgesOf } from "../../analysis/edges.js";
import type { GraphView, UnsolvedView } from "../../analysis/graph.js";
import { LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { printableJson } from "../../text/safe.js";
import { edgeFields, type Field, nodeFields, type WriteOptions } from "./elements.js";

export type StateAttributes = {
  marking: string;
  /** Only where the game is over. */
  outcome?: string;
  /** Of the game's target from here. A player who has choices makes the best ones. */
  chance: number;
  /** If the game has time and goes on: how long it stays here, such as "1/3". With rates, that is a mean. */
  time?: string;
};

export type FiringAttributes = {
  transition: string;
  /** Such as "1/3". */
  probability: string;
  /** The probability as a number, under the name that graphology's algorithms look for. */
  weight: number;
  /** Only if it ends an exponential wait. */
  rate?: string;
  /** Only where a player chooses. The probability is then within this choice. */
  choice?: string;
  /** Whose choice it is, if the game has several seats. */
  seat?: string;
  /** Whether the best policy makes that choice. */
  best?: boolean;
};

export type ReachabilityGraph = MultiDirectedGraph<StateAttributes, FiringAttributes, { name: string }>;

/** Nodes and edges together. graphology keeps objects for each, and many more would exhaust the JavaScript heap. */
const MAX_ELEMENTS = 1_000_000;

function attributesOf<Attributes, Item>(fields: readonly Field<Item>[], item: Item): Attributes {
  const attributes: Record<string, unknown> = {};
  for (const [name, type, value] of fields) {
    const text = value(item);
    if (text !== undefined)
      attributes[name] = type === "string" ? text : type === "double" ? Number(text) : text === "true";
  }
  return attributes as Attributes;
}

/** What graphology's `Graph.from` reads, with a node or an edge on each line. */
export function* writeJson(view: GraphView, options: WriteOptions): Generator<string> {
  const [ofNodes, ofEdges] = [nodeFields(view, options), edgeFields(view, options)];
  yield `{"options":{"type":"directed","multi":true,"allowSelfLoops":true},\n`;
  yield `"attributes":${printableJson({ name: view.name })},\n"nodes":[`;
  for (let state = 0; state < view.chain.states; state++) {
    yield `${state === 0 ? "" : ","}\n{"key":"${state}","attributes":${printableJson(attributesOf(ofNodes, state))}}`;
  }
  yield `\n],\n"edges":[`;
  for (const edge of edgesOf(view)) {
    const ends = `"key":"e${edge.id}","source":"${edge.source}","target":"${edge.target}"`;
    yield `${edge.id === 0 ? "" : ","}\n{${ends},"attributes":${printableJson(attributesOf(ofEdges, edge))}}`;
  }
  yield "\n]}\n";
}

export function checkGraphologySize({ chain }: UnsolvedView): void {
  const elements = chain.states + chain.target.length;
  if (elements <= MAX_ELEMENTS) return;
  const cause = `The graph has ${grouped(elements)} nodes and edges, and toGraph holds at most ${grouped(MAX_ELEMENTS)}.`;
  throw new LimitError("graph-too-large", `${cause} Use dumpGraph, which streams.`);
}

export async function buildGraphology(view: GraphView, options: WriteOptions): Promise<ReachabilityGraph> {
  const graphology = await import("graphology");
  const graph: ReachabilityGraph = new graphology.MultiDirectedGraph();
  const [ofNodes, ofEdges] = [nodeFields(view, options), edgeFields(view, options)];
  graph.setAttribute("name", view.name);
  for (let state = 0; state < view.chain.states; state++) graph.addNode(state, attributesOf(ofNodes, state));
  for (const edge of edgesOf(view)) {
    graph.addEdgeWithKey(`e${edge.id}`, edge.source, edge.target, attributesOf(ofEdges, edge));
  }
  return graph;
}
