import { integers } from "./arrays.js";
import type { Chain } from "./chain.js";
import { type Components, findComponents } from "./components.js";
import { GOES_ON } from "./model.js";
import {
  ENDLESS,
  intersection,
  membership,
  NO_OUTCOME,
  type OutcomeSet,
  outcomesIn,
  overlap,
  setOf,
  union,
} from "./outcome-set.js";

/** The graph of a chain's components, and what it settles before any arithmetic. */
export interface Condensation extends Components {
  readonly chain: Chain;
  /** For each component, 1 if a game in it can still come to a dead state. */
  readonly canEnd: Uint8Array;
  /** For each component, 1 if a game can stay in it for another step. */
  readonly cyclic: Uint8Array;
  /** For each component, 1 if no edge leaves it: a dead state, or a closed class. */
  readonly closed: Uint8Array;
  /** For each state, 1 if some edge leaves its component. In a large one few do. */
  readonly leaves: Uint8Array;
  /** Found when they are first asked for. */
  endings?: Endings;
}

export function condense(chain: Chain): Condensation {
  const { count, componentOf, members, memberStart } = findComponents(chain);
  const { rowStart, target, outcome } = chain;
  const canEnd = new Uint8Array(count);
  const cyclic = new Uint8Array(count);
  const closed = new Uint8Array(count).fill(1);
  const leaves = new Uint8Array(chain.states);
  for (let component = count - 1; component >= 0; component--) {
    // No edge leaves the last, which is often nearly all of the chain.
    if (component === count - 1 && memberStart[count] - memberStart[component] > 1) {
      cyclic[component] = 1;
      continue;
    }
    for (let member = memberStart[component]; member < memberStart[component + 1]; member++) {
      const state = members[member];
      if (outcome[state] !== GOES_ON) canEnd[component] = 1;
      for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) {
        const next = componentOf[target[edge]];
        if (next === component) cyclic[component] = 1;
        else {
          canEnd[component] |= canEnd[next];
          closed[component] = 0;
          leaves[state] = 1;
        }
      }
    }
  }
  return { count, componentOf, members, memberStart, chain, canEnd, cyclic, closed, leaves, endings: undefined };
}

/** Whether a game that enters this state is over, or can never be. The other states are transient. */
export function isSettled({ chain, canEnd, componentOf }: Condensation, state: number): boolean {
  return chain.outcome[state] !== GOES_ON || canEnd[componentOf[state]] === 0;
}

/** For each component, 1 if a game in it can still meet one of the outcomes. */
export function canMeet(condensation: Condensation, outcomes: OutcomeSet): Uint8Array {
  const { chain, canEnd, componentOf } = condensation;
  const isWanted = membership(outcomes, chain.outcomes.length);
  const mayBeEndless = overlap(outcomes, ENDLESS);
  return canReach(
    condensation,
    (state) => isWanted(chain.outcome[state]) || (mayBeEndless && !canEnd[componentOf[state]]),
  );
}

/** For each component, 1 if a game in it can still come to a wanted state. */
export function canReach(condensation: Condensation, isWanted: (state: number) => boolean): Uint8Array {
  const { chain, count, componentOf, members, memberStart } = condensation;
  const { rowStart, target } = chain;
  const can = new Uint8Array(count);
  for (let member = memberStart[count] - 1; member >= 0; member--) {
    const state = members[member];
    const component = componentOf[state];
    if (isWanted(state)) can[component] = 1;
    for (let edge = rowStart[state]; edge < rowStart[state + 1] && can[component] === 0; edge++) {
      can[component] = can[componentOf[target[edge]]];
    }
  }
  return can;
}

export function membersOf({ members, memberStart }: Components, component: number): Int32Array {
  return members.subarray(memberStart[component], memberStart[component + 1]);
}

/** What the graph says of the games from the start. */
interface Endings {
  readonly possible: OutcomeSet;
  /** For each possible outcome, its longest game, or NO_LONGEST. */
  readonly longest: ReadonlyMap<number, number>;
}

const NO_LONGEST = 2 ** 31 - 1;

function findEndings(condensation: Condensation): Endings {
  const { chain, count, cyclic, canEnd, leaves, members, memberStart, componentOf } = condensation;
  const { rowStart, target, outcome } = chain;
  const longestTo = integers(count).fill(-1);
  longestTo[componentOf[0]] = 0;
  const longest = new Map<number, number>();
  let endless = NO_OUTCOME;
  for (let member = 0; member < memberStart[count]; member++) {
    const state = members[member];
    const component = componentOf[state];
    const length = longestTo[component];
    if (length < 0) continue;
    if (!canEnd[component]) endless = ENDLESS;
    if (outcome[state] !== GOES_ON) longest.set(outcome[state], Math.max(length, longest.get(outcome[state]) ?? 0));
    if (!leaves[state]) continue;
    const onward = cyclic[component] || length === NO_LONGEST ? NO_LONGEST : length + 1;
    for (let edge = rowStart[state]; edge < rowStart[state + 1]; edge++) {
      const next = componentOf[target[edge]];
      if (longestTo[next] < onward) longestTo[next] = onward;
    }
  }
  return { possible: union(setOf(longest.keys()), endless), longest };
}

function endingsOf(condensation: Condensation): Endings {
  condensation.endings ??= findEndings(condensation);
  return condensation.endings;
}

/** The outcomes that a game can meet at all: those outside have probability exactly 0. */
export function possibleOutcomes(condensation: Condensation): OutcomeSet {
  return endingsOf(condensation).possible;
}

export function isPossible(condensation: Condensation, outcomes: OutcomeSet): boolean {
  return overlap(possibleOutcomes(condensation), outcomes);
}

/** For each state up to `last`, the one before it on a shortest way from the start. */
export function discoverers({ rowStart, target }: Chain, last: number): Int32Array {
  // Numbering is breadth first, so the first edge into a state is the one that discovered it.
  const parent = integers(last + 1);
  for (let state = 0, discovered = 1; discovered <= last; state++) {
    for (let edge = rowStart[state]; edge < rowStart[state + 1] && discovered <= last; edge++) {
      if (target[edge] === discovered) parent[discovered++] = state;
    }
  }
  return parent;
}

/** The first dead state with one of the outcomes, which is also the nearest. -1 if there is none. */
function firstEnding({ outcome, outcomes }: Chain, wanted: OutcomeSet): number {
  const isWanted = membership(wanted, outcomes.length);
  for (let state = 0; state < outcome.length; state++) if (isWanted(outcome[state])) return state;
  return -1;
}

/** The states of one shortest game that ends in one of the outcomes, from the start on; null if there is none. */
export function shortestGame(chain: Chain, outcomes: OutcomeSet): number[] | null {
  const last = firstEnding(chain, outcomes);
  if (last < 0) return null;
  const parent = discoverers(chain, last);
  const way = [last];
  for (let state = last; state !== 0; state = parent[state]) way.push(parent[state]);
  return way.reverse();
}

/** The steps of that game. */
export function fewestSteps(chain: Chain, outcomes: OutcomeSet): number | null {
  const { rowStart, target } = chain;
  const last = firstEnding(chain, outcomes);
  let steps = 0;
  for (let edge = 0, discovered = 1; discovered <= last; steps++)
    for (const end = rowStart[discovered]; edge < end; edge++) if (target[edge] === discovered) discovered++;
  return last < 0 ? null : steps;
}

/** The length of the longest game that ends in one of the outcomes; null if there is no longest. */
export function longestGame(condensation: Condensation, wanted: OutcomeSet): number | null {
  const { possible, longest } = endingsOf(condensation);
  if (overlap(intersection(possible, wanted), ENDLESS)) return null;
  const length = outcomesIn(wanted, condensation.chain.outcomes.length).reduce(
    (most, outcome) => Math.max(most, longest.get(outcome) ?? 0),
    0,
  );
  return length === NO_LONGEST ? null : length;
}
