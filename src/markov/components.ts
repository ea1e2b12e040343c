import { accumulate, copyOf, identity, integers, sortedBy } from "./arrays.js";
import type { Chain } from "./chain.js";

export type Graph = Pick<Chain, "states" | "rowStart" | "target">;

/** Strongly connected components, numbered so that no edge leads to an earlier one. */
export interface Components {
  readonly count: number;
  readonly componentOf: Int32Array;
  /** The states of component c, ascending, are `members` from `memberStart[c]` up to `memberStart[c + 1]`. */
  readonly members: Int32Array;
  readonly memberStart: Int32Array;
}

/** Together they take about half as long as the search that they may save. */
const MOST_SWEEPS = 8;
/** The search of a smaller graph stays in the cache. */
const FEWEST_TO_CONTRACT = 2 ** 17;
const LEAST_STATES_PER_GROUP = 8;

/** Tarjan's search, with an explicit stack. Returns how many components it found, numbered sinks first. */
function search({ states, rowStart, target }: Graph, componentOf: Int32Array): number {
  const FINISHED = 0x7fffffff;
  // 0 for a state not yet seen, then the earliest visit that it is known to reach, then FINISHED.
  const earliest = integers(states);
  const pending = integers(states);
  const pathSlot = integers(states);
  const pathEdge = integers(states);
  let [count, depth, pendingCount, root] = [0, -1, 0, 0];
  for (;;) {
    if (depth < 0) {
      while (root < states && earliest[root] !== 0) root++;
      if (root === states) return count;
      [depth, pendingCount, pending[0], pathEdge[0], earliest[root]] = [0, 1, root, rowStart[root], 1];
    }
    const slot = pathSlot[depth];
    const state = pending[slot];
    const end = rowStart[state + 1];
    let edge = pathEdge[depth];
    let low = earliest[state];
    for (; edge < end && earliest[target[edge]] !== 0; edge++) low = Math.min(low, earliest[target[edge]]);
    earliest[state] = low;
    if (edge < end) {
      // The edge is looked at again on the way back, to take over what its target reached.
      pathEdge[depth++] = edge;
      pathSlot[depth] = pendingCount;
      pathEdge[depth] = rowStart[target[edge]];
      pending[pendingCount++] = target[edge];
      earliest[target[edge]] = pendingCount;
      continue;
    }
    if (low === slot + 1) {
      while (pendingCount > slot) {
        const member = pending[--pendingCount];
        earliest[member] = FINISHED;
        componentOf[member] = count;
      }
      count++;
    }
    depth--;
  }
}

/** Whether no edge leaves the state. */
function isSink({ rowStart, target }: Graph, state: number): boolean {
  for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) if (target[edge] !== state) return false;
  return true;
}

/** Whether every state but the sinks leads to state 0, as far as a few sweeps up and down can show. */
function allLeadToStart(graph: Graph): boolean {
  const { states, rowStart, target } = graph;
  if (!target.includes(0)) return false;
  const leads = new Uint8Array(states);
  leads[0] = 1;
  let known = 1;
  for (let state = 1; state < states; state++) if (isSink(graph, state)) known++;
  for (let sweep = 0, before = 0; sweep < MOST_SWEEPS && known > before && known < states; sweep++) {
    before = known;
    const direction = sweep % 2 === 0 ? 1 : -1;
    for (let state = direction > 0 ? 0 : states - 1; state >= 0 && state < states; state += direction) {
      if (leads[state]) continue;
      let edge = rowStart[state];
      const end = rowStart[state + 1];
      while (edge < end && !leads[target[edge]]) edge++;
      if (edge === end) continue;
      leads[state] = 1;
      known++;
    }
  }
  return known === states;
}

/** Whether each state but the first has an edge from an earlier one, as after a breadth-first search. */
function allFollowFromStart({ states, rowStart, target }: Graph): boolean {
  let reached = 1;
  for (let state = 0; state < reached && reached < states; state++) {
    for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) if (target[edge] === reached) reached++;
  }
  return reached === states;
}

/** Numbers each sink, and then all other states together. Returns the count. */
function numberSinks(graph: Graph, componentOf: Int32Array): number {
  let sinks = 0;
  for (let state = 1; state < graph.states; state++) componentOf[state] = isSink(graph, state) ? sinks++ : -1;
  for (let state = 0; state < graph.states; state++)
    if (state === 0 || componentOf[state] < 0) componentOf[state] = sinks;
  return sinks + 1;
}

/**
 * Groups states that are plainly in one component: each joins the group that first leads to it, if it also leads back there.
 * Returns the count, or 0 once they are too many to be of use.
 */
function groupReturning({ states, rowStart, target }: Graph, groupOf: Int32Array): number {
  let groups = 0;
  groupOf.fill(-1);
  for (let state = 0; state < states; state++) {
    const end = rowStart[state + 1];
    let edge = rowStart[state];
    while (edge < end && !(target[edge] < state && groupOf[target[edge]] === groupOf[state])) edge++;
    if (edge === end) groupOf[state] = groups++;
    if (groups * LEAST_STATES_PER_GROUP > states) return 0;
    for (edge = rowStart[state]; edge < end; edge++)
      if (groupOf[target[edge]] < 0) groupOf[target[edge]] = groupOf[state];
  }
  return groups;
}

function betweenGroups({ states, rowStart, target }: Graph, groupOf: Int32Array, groups: number): Graph {
  const [from, to, starts] = [[] as number[], [] as number[], integers(groups + 1)];
  for (let state = 0; state < states; state++) {
    for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) {
      if (groupOf[target[edge]] === groupOf[state]) continue;
      from.push(groupOf[state]);
      to.push(groupOf[target[edge]]);
      starts[groupOf[state] + 1]++;
    }
  }
  accumulate(starts);
  const order = sortedBy(Int32Array.from(from), identity(from.length));
  return { states: groups, rowStart: starts, target: order.map((edge) => to[edge]) };
}

/** As `search`, which jumps about. Most games let a step be undone, or return to their start, and that shows in the order of memory. */
function numberComponents(graph: Graph, componentOf: Int32Array, fewestToContract: number): number {
  const groups = graph.states >= fewestToContract ? groupReturning(graph, componentOf) : 0;
  if (groups === 0)
    return allLeadToStart(graph) && allFollowFromStart(graph)
      ? numberSinks(graph, componentOf)
      : search(graph, componentOf);
  const ofGroup = integers(groups);
  const count = search(betweenGroups(graph, componentOf, groups), ofGroup);
  for (let state = 0; state < graph.states; state++) componentOf[state] = ofGroup[componentOf[state]];
  return count;
}

export function findComponents(chain: Graph, fewestToContract: number = FEWEST_TO_CONTRACT): Components {
  const componentOf = integers(chain.states);
  const count = numberComponents(chain, componentOf, fewestToContract);
  const memberStart = integers(count + 1);
  for (let state = 0; state < chain.states; state++) {
    componentOf[state] = count - 1 - componentOf[state];
    memberStart[componentOf[state] + 1]++;
  }
  accumulate(memberStart);
  const members = integers(chain.states);
  const next = copyOf(memberStart);
  for (let state = 0; state < chain.states; state++) members[next[componentOf[state]]++] = state;
  return { count, componentOf, members, memberStart };
}
