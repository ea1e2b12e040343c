/** A net's reachability graph, as a picture and as a file. */

import { graphOf, solved } from "../../../analysis/graph.js";
import type { StateGraph } from "../../../analysis/state-graph.js";
import { checkDrawable, type GraphFigure, LAYERED_LIMIT, layeredGraph } from "../../../draw/graph-painter.js";
import { Monitor } from "../../../markov/monitor.js";
import type { NetModel } from "../../../nets/net-model.js";
import type { Routes } from "../../../nets/stepper.js";
import type { Firing } from "../../../nets/ways.js";
import { LimitError } from "../../../text/errors.js";
import { counted, grouped } from "../../../text/numbers.js";
import type { JobContext } from "../../worker/protocol.js";
import { MAX_FIRINGS, type NetSetup } from "../setup.js";
import { loadGame } from "./describe.js";

export interface GraphPicture extends GraphFigure {
  /** The outcome whose chances it shows. */
  target: string;
  /** For each node. */
  identities: string[];
  routes: (Firing[] | undefined)[];
}

export async function graphPicture(
  setup: NetSetup,
  graph: StateGraph<NetModel>,
  routes: Routes,
  context: JobContext,
): Promise<GraphPicture> {
  const { states, target } = graph.chain;
  const { nodes, edges } = LAYERED_LIMIT;
  const tooLarge = (): LimitError => {
    const size = `The graph has ${counted(states, "node")} and ${counted(target.length, "arc")}`;
    const limit = `the studio draws up to ${grouped(nodes)} nodes and ${grouped(edges)} arrows`;
    return new LimitError(
      "drawing-too-large",
      `${size}, and ${limit}. Download graph, under State space, writes it for another tool.`,
    );
  };
  if (states > nodes) throw tooLarge();
  const source = await graphOf(await loadGame(setup), context, new Monitor(context));
  try {
    checkDrawable(source);
  } catch {
    throw tooLarge();
  }
  const view = await solved(source);
  const figure = layeredGraph(view);
  return {
    ...figure,
    target: view.target,
    identities: figure.boxes.map((_, state) => graph.identify(state)),
    routes: figure.boxes.map((_, state) => routes.to(state, MAX_FIRINGS)),
  };
}
