import type { MultiDirectedGraph } from "graphology";
import { type Edge, edgesOf } from "../../analysis/edges.js";
import type { GraphView, UnsolvedView } from "../../analysis/graph.js";
import { LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { printableJson } from "../../text/safe.js";
import { decimalText, outcomeOf, probabilityText, rateText, stayText, type WriteOptions } from "./elements.js";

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

function stateAttributes(view: GraphView, state: number, options: WriteOptions): StateAttributes {
  const outcome = outcomeOf(view.chain, state);
  const chance = Number(view.chances.decimal(state));
  const time = stayText(view, state, options);
  return { marking: view.marking(state), ...(outcome !== undefined && { outcome }), chance, ...(time && { time }) };
}

function firingAttributes(edge: Edge, options: WriteOptions): FiringAttributes {
  const probability = probabilityText(edge, options);
  const { transition, choice, seat, best } = edge;
  const rate = rateText(edge, options);
  const attributes = { transition, probability, weight: Number(decimalText(edge)), ...(rate && { rate }) };
  return choice === undefined ? attributes : { ...attributes, choice, ...(seat !== undefined && { seat }), best };
}

/** What graphology's `Graph.from` reads, with a node or an edge on each line. */
export function* writeJson(view: GraphView, options: WriteOptions): Generator<string> {
  yield `{"options":{"type":"directed","multi":true,"allowSelfLoops":true},\n`;
  yield `"attributes":${printableJson({ name: view.name })},\n"nodes":[`;
  for (let state = 0; state < view.chain.states; state++) {
    yield `${state === 0 ? "" : ","}\n{"key":"${state}","attributes":${printableJson(stateAttributes(view, state, options))}}`;
  }
  yield `\n],\n"edges":[`;
  for (const edge of edgesOf(view)) {
    const ends = `"key":"e${edge.id}","source":"${edge.source}","target":"${edge.target}"`;
    yield `${edge.id === 0 ? "" : ","}\n{${ends},"attributes":${printableJson(firingAttributes(edge, options))}}`;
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
  graph.setAttribute("name", view.name);
  for (let state = 0; state < view.chain.states; state++) graph.addNode(state, stateAttributes(view, state, options));
  for (const edge of edgesOf(view)) {
    graph.addEdgeWithKey(`e${edge.id}`, edge.source, edge.target, firingAttributes(edge, options));
  }
  return graph;
}
