import type { StateGraph } from "../analysis/game.js";
import { discoverers } from "../markov/condensation.js";
import { markingAt, type NetModel } from "./net-model.js";
import { type Firing, placesOf, waysToFire } from "./ways.js";

/** Finds the firings by which a `Stepper` gets to the markings of a graph. */
export class Routes {
  private readonly graph: StateGraph<NetModel>;
  private readonly parent: Int32Array;
  private readonly firingInto = new Map<number, Firing>();

  constructor(graph: StateGraph<NetModel>) {
    this.graph = graph;
    this.parent = discoverers(graph.chain, graph.chain.states - 1);
  }

  /** The shortest way that the state-space report names. Undefined if it is longer than `maxSteps`. */
  to(end: number, maxSteps: number): Firing[] | undefined {
    const path: number[] = [];
    for (let state = end; state !== 0; state = this.parent[state]) if (path.push(state) > maxSteps) return undefined;
    return path.reverse().map((state) => this.firingInto.get(state) ?? this.findFiringInto(state));
  }

  private findFiringInto(state: number): Firing {
    const { graph } = this;
    const source = this.parent[state];
    const first = graph.chain.rowStart[source];
    const transition = graph.labels(source)[graph.chain.target.indexOf(state, first) - first];
    const { net, marking } = markingAt(graph, state);
    const wanted = `${placesOf(net, transition).map((place) => marking[place])}`;
    const ways = waysToFire(markingAt(graph, source), transition);
    const firing: Firing = [transition, ways.findIndex(({ contents }) => `${contents}` === wanted)];
    this.firingInto.set(state, firing);
    return firing;
  }
}
