/** One component of a contest, copied in the order of its sweeps, so that a sweep reads memory from start to end. */

import type { Scratch } from "../arrays.js";
import { type Contest, errorShare, type Side, TINY } from "./contest.js";
import { type SparseEquations, Substitution } from "./substitution.js";

/** A bound that has to move goes this many margins further, so that its last digits needn't creep into place. */
const OVERSHOOT = 2;
const NEARLY_ALL = 1e-9;
/** Policies that are still changing after so many solves may be going in a circle. */
const MOST_SOLVES = 30;
/** Cheaper than a solve, and they spare one or two. */
const SWEEPS_PER_SOLVE = 2;

/** The bundler writes an enum into the code, where a constant would be a variable that each sweep loads. */
enum Term {
  Worth,
  Size,
  Error,
  Exit,
  Total,
  Count,
}

export class Loop {
  /** The states, as a depth-first search leaves them, so that one sweep goes once round most loops. */
  readonly order: Int32Array;
  /** For each of those, its bound on the side in hand, its best choice by that, and 1 if it maximizes or else -1. */
  readonly values: Float64Array;
  private readonly picks: Int32Array;
  private readonly signs: Int32Array;
  /** Those of the best choices. */
  private readonly margins: Float64Array;
  private readonly scratch: Scratch;
  private equations?: SparseEquations;
  private substitution?: Substitution;
  private readonly contest: Contest;
  private readonly choiceStart: Int32Array;
  /** For each choice: its number in the process, and its edges within the loop. */
  private readonly origin: Int32Array;
  private readonly edgeStart: Int32Array;
  private readonly next: Int32Array;
  private readonly chance: Float64Array;
  /** For each choice: what it earns by itself and by leaving, the size of that, the share of error, the chance to leave, and its weight. */
  private readonly terms: Float64Array;
  /** For each choice: the one value of all that it leaves to, NaN if they differ, or Infinity if it never leaves. */
  private readonly sole: Float64Array;
  /** For each choice, its edges out of the loop. */
  private readonly exitStart: Int32Array;
  private readonly exitTo: Int32Array;
  private readonly exitWeight: Float64Array;

  /** `position` is room to work in, which is 0 for every state before and after. */
  constructor(contest: Contest, members: Int32Array, position: Int32Array, scratch: Scratch) {
    const { integers, doubles } = scratch;
    const { choiceStart, rows } = contest.graph;
    const { rowStart } = rows;
    let [choices, edges] = [0, 0];
    for (const state of members) {
      choices += choiceStart[state + 1] - choiceStart[state];
      edges += rowStart[choiceStart[state + 1]] - rowStart[choiceStart[state]];
    }
    this.contest = contest;
    this.scratch = scratch;
    this.order = successorsFirst(contest, members, position, scratch);
    [this.values, this.picks] = [doubles(members.length), integers(members.length)];
    [this.choiceStart, this.origin, this.edgeStart] = [members.length + 1, choices, choices + 1].map(integers);
    [this.next, this.chance] = [integers(edges), doubles(edges)];
    [this.terms, this.sole] = [doubles(Term.Count * choices), doubles(choices)];
    [this.exitStart, this.exitTo, this.exitWeight] = [integers(choices + 1), integers(edges), doubles(edges)];
    this.margins = doubles(members.length);
    this.signs = integers(members.length);
    this.copyChoices(position);
    for (let index = 0; index < members.length; index++) position[members[index]] = 0;
  }

  private copyChoices(position: Int32Array): void {
    const { order, next, chance, exitTo, exitWeight, terms } = this;
    const { graph, allowed, maximizes } = this.contest;
    const { rowStart, target, weight } = graph.rows;
    for (let index = 0, own = 0, within = 0, exits = 0; index < order.length; index++) {
      for (let choice = graph.choiceStart[order[index]]; choice < graph.choiceStart[order[index] + 1]; choice++) {
        if (allowed && !allowed[choice]) continue;
        let total = 0;
        let leaving = 0;
        for (let edge = rowStart[choice]; edge < rowStart[choice + 1]; edge++) total += weight[edge];
        for (let edge = rowStart[choice]; edge < rowStart[choice + 1]; edge++) {
          if (position[target[edge]] > 0) {
            next[within] = position[target[edge]] - 1;
            chance[within++] = weight[edge] / total;
            continue;
          }
          exitTo[exits] = target[edge];
          exitWeight[exits++] = weight[edge];
          leaving += weight[edge];
        }
        terms[Term.Count * own + Term.Error] = errorShare(graph.rows, choice);
        terms[Term.Count * own + Term.Exit] = leaving / total;
        terms[Term.Count * own + Term.Total] = total;
        this.origin[own++] = choice;
        this.edgeStart[own] = within;
        this.exitStart[own] = exits;
      }
      this.choiceStart[index + 1] = own;
      this.signs[index] = maximizes[order[index]] ? 1 : -1;
    }
  }

  /** Takes in one side's bounds: those of later states for good, and its own to start from. */
  load(bounds: Float64Array): void {
    const { order, origin, terms, sole, exitStart, exitTo, exitWeight } = this;
    const { earnings } = this.contest;
    for (let index = 0; index < order.length; index++) this.values[index] = bounds[order[index]];
    for (let own = 0; own < this.choiceStart[order.length]; own++) {
      let sum = earnings ? earnings[origin[own]] : 0;
      let size = Math.abs(sum);
      let only = sum === 0 ? Number.POSITIVE_INFINITY : Number.NaN;
      for (let exit = exitStart[own]; exit < exitStart[own + 1]; exit++) {
        const bound = bounds[exitTo[exit]];
        sum += exitWeight[exit] * bound;
        size += exitWeight[exit] * Math.abs(bound);
        only = only === Number.POSITIVE_INFINITY || only === bound ? bound : Number.NaN;
      }
      terms[Term.Count * own + Term.Worth] = sum / terms[Term.Count * own + Term.Total];
      terms[Term.Count * own + Term.Size] = size / terms[Term.Count * own + Term.Total];
      sole[own] = only;
    }
  }

  /**
   * Comes near the bounds from any start, until a sweep changes less than `tolerance` of the values. In between it solves the
   * best choices so far, while that is cheap. False if it takes over `mostSweeps`.
   */
  approach(side: Side, mostSweeps: number, tolerance: number): boolean {
    for (let sweeps = 1, solves = 0; sweeps <= mostSweeps; sweeps++) {
      if (this.sweep(side, true) <= tolerance) return true;
      if (sweeps % SWEEPS_PER_SOLVE === 0 && solves++ < MOST_SOLVES && !this.solvePicks(side)) solves = MOST_SOLVES;
    }
    return false;
  }

  /** The proof: sweeps until no bound has to move outward. False if that takes over `mostSweeps`. */
  settle(side: Side, mostSweeps: number): boolean {
    for (let sweeps = 1, solves = 0; sweeps <= mostSweeps; sweeps++) {
      if (this.sweep(side, false) === 0) return true;
      // The choices are the best already, so the first solve needn't wait.
      if ((sweeps - 1) % SWEEPS_PER_SOLVE === 0 && solves++ < MOST_SOLVES && !this.solvePicks(side))
        solves = MOST_SOLVES;
    }
    return false;
  }

  /** What the latest sweep's choices earn, with more than their margins at each step. One without a margin keeps its value. */
  private solvePicks(side: Side): boolean {
    const { values, picks, margins, terms, edgeStart, next, chance } = this;
    const { length } = values;
    const { integers, doubles } = this.scratch;
    this.equations ??= {
      next,
      chance,
      firstEdge: integers(length),
      endEdge: integers(length),
      constant: doubles(length),
      exit: doubles(length),
    };
    this.substitution ??= new Substitution(this.equations, this.scratch);
    const { firstEdge, endEdge, constant, exit } = this.equations;
    for (let index = 0; index < length; index++) {
      const own = picks[index];
      const isFixed = margins[index] === 0;
      firstEdge[index] = edgeStart[own];
      endEdge[index] = edgeStart[isFixed ? own : own + 1];
      constant[index] = isFixed
        ? values[index]
        : terms[Term.Count * own + Term.Worth] + side * (1 + OVERSHOOT) * margins[index];
      exit[index] = isFixed ? 1 : terms[Term.Count * own + Term.Exit];
    }
    if (!this.substitution.solve(values)) return false;
    for (let index = 0; this.contest.target && index < length; index++)
      values[index] = Math.min(1, Math.max(0, values[index]));
    return true;
  }

  /** Gives the greatest change, as a share of the greatest value that changed. */
  private sweep(side: Side, mayRetreat: boolean): number {
    const { choiceStart, edgeStart, next, chance, terms, signs, values, picks, margins } = this;
    const [least, most] = this.contest.target ? [0, 1] : [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
    const [outward, overshoot] = mayRetreat ? [side * (1 + OVERSHOOT), 0] : [side, side * OVERSHOOT];
    let change = 0;
    let largest = 0;
    for (let index = 0, own = 0, edge = 0; index < values.length; index++) {
      let best = 0;
      let bestMargin = 0;
      const first = own;
      for (; own < choiceStart[index + 1]; own++) {
        let worth = terms[Term.Count * own + Term.Worth];
        let size = terms[Term.Count * own + Term.Size];
        for (; edge < edgeStart[own + 1]; edge++) {
          const term = chance[edge] * values[next[edge]];
          worth += term;
          size += Math.abs(term);
        }
        let margin = size * terms[Term.Count * own + Term.Error] + TINY;
        if ((size === 0 || worth > most - NEARLY_ALL) && this.leadsOnlyTo(own, size === 0 ? 0 : 1)) {
          worth = size === 0 ? 0 : 1;
          margin = 0;
        }
        worth += outward * margin;
        // Picking among ties by their rounding would tangle the policy, and make it slow to solve.
        if (own !== first && signs[index] * (worth - best) <= (mayRetreat ? margin : 0)) continue;
        best = worth;
        bestMargin = margin;
        picks[index] = own;
      }
      margins[index] = bestMargin;
      const held = values[index];
      if (!mayRetreat && side * (best - held) <= 0) continue;
      best += overshoot * bestMargin;
      best = Math.min(most, Math.max(least, best));
      values[index] = best;
      change = Math.max(change, Math.abs(best - held));
      largest = Math.max(largest, Math.abs(best), Math.abs(held));
    }
    return change === 0 ? 0 : change / largest;
  }

  /** Whether a choice is worth just this. In a game that need not end, a lower bound of 1 must still show a strict gain. */
  private leadsOnlyTo(own: number, value: 0 | 1): boolean {
    if (value === 1 && !this.contest.surelyEnds) return false;
    for (let edge = this.edgeStart[own]; edge < this.edgeStart[own + 1]; edge++)
      if (this.values[this.next[edge]] !== value) return false;
    return this.sole[own] === value || this.sole[own] === Number.POSITIVE_INFINITY;
  }

  /** As the process numbers it. */
  bestChoiceAt(index: number): number {
    return this.origin[this.picks[index]];
  }
}

/** Members have the `position` -1 until they are met, and in the end their place in that order, plus one. */
function successorsFirst(
  { graph }: Contest,
  members: Int32Array,
  position: Int32Array,
  { integers }: Scratch,
): Int32Array {
  const { choiceStart, rows } = graph;
  const { rowStart, target } = rows;
  const [order, path, edges] = [members.length, members.length, members.length].map(integers);
  for (let index = 1; index < members.length; index++) position[members[index]] = -1;
  [path[0], edges[0]] = [members[0], rowStart[choiceStart[members[0]]]];
  for (let count = 0, depth = 0; depth >= 0; ) {
    const state = path[depth];
    const edge = edges[depth]++;
    if (edge === rowStart[choiceStart[state + 1]]) {
      order[count++] = state;
      position[state] = count;
      depth--;
    } else if (position[target[edge]] < 0) {
      position[target[edge]] = 0;
      path[++depth] = target[edge];
      edges[depth] = rowStart[choiceStart[target[edge]]];
    }
  }
  return order;
}
