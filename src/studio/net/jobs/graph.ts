/** A net's reachability graph, as a picture and as a file. */

import type { StateGraph } from "../../../analysis/game.js";
import { graphOf, solved } from "../../../analysis/graph.js";
import { checkDrawingSize, graphNotes } from "../../../exchange/drawing/graph-parts.js";
import { type GraphFigure, LAYERED_GRAPH_LIMIT, layeredGraph } from "../../../exchange/drawing/layered-graph.js";
import { graphFiles, inChunks } from "../../../exchange/graph/dump.js";
import type { GraphFormat } from "../../../exchange/graph/formats.js";
import { Monitor } from "../../../markov/monitor.js";
import type { NetGame } from "../../../nets/game.js";
import type { NetModel } from "../../../nets/net-model.js";
import type { Routes } from "../../../nets/routes.js";
import type { Firing } from "../../../nets/ways.js";
import { LimitError } from "../../../text/errors.js";
import { counted, grouped } from "../../../text/numbers.js";
import type { JobContext } from "../../worker/protocol.js";
import { MARKING_LIMITS, MAX_FIRINGS, type NetSetup, TAB_LIMITS } from "../setup.js";
import { loadGame } from "./loaded.js";

export interface GraphPicture extends GraphFigure {
  notes: string[];
  /** The outcome whose chances it shows. */
  target: string;
  /** For each node. */
  identities: string[];
  routes: (Firing[] | undefined)[];
}

const MAX_GRAPH_CHARACTERS = 500e6;
const MAX_CAPTION_LINES = 5;
const MAX_CAPTION_LENGTH = 30;

/** The places that hold tokens, less the page and the instance if all have the same. None if some would be long. */
function captionsOf(graph: StateGraph<NetModel>): string[] {
  const { net } = graph.model.game;
  const names = Array.from(net.initial, (_, place) => net.placeName(place));
  const page = /^[^']*'(?=.* 1$)/.exec(names[0] ?? "")?.[0];
  const isOnePage = page !== undefined && names.every((name) => name.startsWith(page) && name.endsWith(" 1"));
  const captions = Array.from({ length: graph.chain.states }, (_, state) =>
    graph
      .describe(state)
      .split("; ")
      .filter((line) => !line.endsWith(": empty"))
      .map((line) => (isOnePage ? line.replace(page, "").replace(" 1: ", ": ") : line)),
  );
  const fits = (lines: string[]): boolean =>
    lines.length <= MAX_CAPTION_LINES && lines.every(({ length }) => length <= MAX_CAPTION_LENGTH);
  // A large net is described by the places that have changed, among which an empty one says something.
  const isWhole = graph.describe(0) !== "initial";
  return isWhole && captions.every(fits) ? captions.map((lines) => lines.join("\n")) : [];
}

export async function graphPicture(
  game: NetGame,
  graph: StateGraph<NetModel>,
  routes: Routes,
  monitor: Monitor,
): Promise<GraphPicture> {
  const { states, target } = graph.chain;
  const { nodes, edges } = LAYERED_GRAPH_LIMIT;
  const tooLarge = (): LimitError => {
    const size = `The graph has ${counted(states, "node")} and ${counted(target.length, "arc")}`;
    const limit = `the studio draws up to ${grouped(nodes)} nodes and ${grouped(edges)} arrows`;
    return new LimitError(
      "drawing-too-large",
      `${size}, and ${limit}. Download graph, under State space, writes it for another tool.`,
    );
  };
  if (states > nodes) throw tooLarge();
  const source = await graphOf(game, TAB_LIMITS, monitor);
  try {
    checkDrawingSize(source, LAYERED_GRAPH_LIMIT);
  } catch {
    throw tooLarge();
  }
  const captions = captionsOf(graph);
  const view = { ...(await solved(source)), caption: (state: number) => captions[state] ?? "" };
  const figure = layeredGraph(view);
  return {
    ...figure,
    notes: graphNotes(view),
    target: view.target,
    identities: figure.boxes.map((_, state) => graph.identify(state)),
    routes: figure.boxes.map((_, state) => routes.to(state, MAX_FIRINGS)),
  };
}

export async function netGraphFile(
  { setup, format }: { setup: NetSetup; format: GraphFormat },
  context: JobContext,
): Promise<Blob> {
  const monitor = new Monitor(context);
  const source = await graphOf(await loadGame(setup), { ...TAB_LIMITS, maxStates: MARKING_LIMITS.most }, monitor);
  const [text] = await graphFiles(source, format, {});
  const chunks: string[] = [];
  let characters = 0;
  for await (const chunk of inChunks(text, monitor)) {
    chunks.push(chunk);
    characters += chunk.length;
    if (characters > MAX_GRAPH_CHARACTERS)
      throw new LimitError("graph-too-large", 'This graph is too large for a page. Run "netodds graph" on the file.');
  }
  return new Blob(chunks);
}
