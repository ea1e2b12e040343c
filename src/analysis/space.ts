/** What can happen at all? The properties of a state space. */

import { type Condensation, shortestGame } from "../markov/condensation.js";
import { GOES_ON } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import { only } from "../markov/outcome-set.js";
import { type DeadMarking, explainDeadMarkings } from "./dead-markings.js";
import type { StateGraph } from "./state-graph.js";

/** Nodes are numbered from 0, as in a dump. */
export interface SpaceProperties {
  nodes: number;
  arcs: number;
  sccNodes: number;
  /** The arcs that join two different components. */
  sccArcs: number;
  deadMarkings: number[];
  /** The markings that can be reached from every marking. */
  homeMarkings: number[];
  /** Those that never fire. */
  deadTransitions: string[];
  /** Those that can always fire again. */
  liveTransitions: string[];
  /** For each outcome, one shortest firing sequence; null if it can't happen. */
  shortestFirings: Record<string, string[] | null>;
  initialMarking: string;
  /** The first ten of `deadMarkings`, which are the nearest to the start. */
  firstDeadMarkings: DeadMarking[];
}

const STATES_PER_REPORT = 8192;

/** The arcs that join two components. */
function arcsBetween({ chain: { states, rowStart, target }, componentOf, closed }: Condensation): number {
  let arcs = 0;
  for (let state = 0; state < states; state++) {
    const component = componentOf[state];
    if (closed[component]) continue;
    for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) {
      if (componentOf[target[edge]] !== component) arcs++;
    }
  }
  return arcs;
}

/** The transitions that occur in every closed component. States are expanded again only until that is settled. */
async function liveTransitionsOf(graph: StateGraph, lastStateWith: Int32Array, monitor: Monitor): Promise<number[]> {
  const { count, closed, members, memberStart, componentOf } = graph.condensation;
  let live = Array.from(lastStateWith.keys()).filter((transition) => lastStateWith[transition] >= 0);
  for (let component = 0; component < count && live.length > 0; component++) {
    if (!closed[component]) continue;
    const missing = new Set(live.filter((transition) => componentOf[lastStateWith[transition]] !== component));
    for (let member = memberStart[component]; member < memberStart[component + 1] && missing.size > 0; member++) {
      if (member % STATES_PER_REPORT === 0) await monitor.report("listing firings", member, members.length);
      for (const transition of graph.labels(members[member])) missing.delete(transition);
    }
    live = live.filter((transition) => !missing.has(transition));
  }
  return live;
}

/** All of the closed component, if there is only one. */
function homeMarkingsOf({ closed, members, memberStart }: Condensation): number[] {
  const home = closed.indexOf(1);
  if (home !== closed.lastIndexOf(1)) return [];
  // An array made at its full length has holes, and takes twice as long to print.
  const markings: number[] = [];
  for (let member = memberStart[home]; member < memberStart[home + 1]; member++) markings.push(members[member]);
  return markings;
}

/** The model's labels from 0 on are its transitions, and `lastStateWith` is the explorer's, with -1 for one that never fires. */
export async function spaceOf(
  graph: StateGraph,
  lastStateWith: Int32Array,
  monitor: Monitor,
): Promise<SpaceProperties> {
  const { chain, condensation, model } = graph;
  await monitor.report("listing firings", 0, chain.states);
  const deadMarkings: number[] = [];
  for (let state = 0; state < chain.states; state++) if (chain.outcome[state] !== GOES_ON) deadMarkings.push(state);
  const dead = Array.from(lastStateWith.keys()).filter((transition) => lastStateWith[transition] < 0);
  const live = deadMarkings.length > 0 ? [] : await liveTransitionsOf(graph, lastStateWith, monitor);
  const nameOf = (transition: number): string => model.stepName(transition);
  const shortest = chain.outcomes.map((outcome, index) => {
    const path = shortestGame(chain, only(index));
    return [outcome, path && graph.stepsAlong(path)];
  });
  return {
    nodes: chain.states,
    arcs: chain.target.length,
    sccNodes: condensation.count,
    sccArcs: arcsBetween(condensation),
    deadMarkings,
    homeMarkings: homeMarkingsOf(condensation),
    deadTransitions: dead.map(nameOf),
    liveTransitions: live.map(nameOf),
    shortestFirings: Object.fromEntries(shortest),
    initialMarking: graph.describe(0),
    firstDeadMarkings: await explainDeadMarkings(graph, deadMarkings, monitor),
  };
}
