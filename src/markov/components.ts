import { accumulate, copyOf, integers } from "./arrays.js";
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

export function findComponents(chain: Graph): Components {
  const componentOf = integers(chain.states);
  // Many games can return to their start until they end. Sweeps show that in the order of memory, where a search jumps about.
  const count =
    allLeadToStart(chain) && allFollowFromStart(chain) ? numberSinks(chain, componentOf) : search(chain, componentOf);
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
