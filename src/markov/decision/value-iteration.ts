/**
 * Bounds on the value of a game of one or two sides, in doubles, component by component from the end. Each step is rounded
 * outward by more than its error, so a sweep that moves no bound is the proof. docs/method.md has the argument.
 */

import { integers } from "../arrays.js";
import { type Components, findComponents } from "../components.js";
import { membersOf } from "../condensation.js";
import type { Monitor } from "../monitor.js";
import { type ChoiceGraph, NO_CHOICE } from "../process.js";
import { type Contest, errorShare, type Side, TINY } from "./contest.js";
import { Loop } from "./loop.js";
import type { Mask } from "./reachability.js";

/** A loop that needs more is slow to mix, or lets a side stall, and is left to the general methods. */
const MOST_SWEEPS = 2000;
/** For one side those are quick, so it gives up sooner. */
const MOST_SWEEPS_ALONE = 300;
const SWEEPS_FOR_A_GUESS = 30;
/** Shares of the values by which a sweep may still change them. */
const [NEAR, ROUGH] = [2e-14, 1e-6];
/** A row of larger ones could add up to Infinity. */
const LARGEST_WEIGHT = 1e290;
const STATES_PER_REPORT = 65_536;

export function componentsOf({ states, choiceStart, rows, components }: ChoiceGraph): Components {
  if (components) return components;
  const rowStart = choiceStart.map((choice) => rows.rowStart[choice]);
  return findComponents({ states, rowStart, target: rows.target });
}

export class ValueIteration {
  readonly contest: Contest;
  readonly upper: Float64Array;
  readonly lower: Float64Array;
  /** Each side's choices secure its own bound. Without a proof they are only a good guess. */
  readonly policy: Int32Array;
  private readonly components: Components;
  /** For the states of loops, their places there. */
  private position?: Int32Array;
  /** The error that was allowed for in the latest choice. */
  private margin: number = TINY;

  constructor(contest: Contest) {
    const { graph, target } = contest;
    this.contest = contest;
    this.upper = target ? Float64Array.from(target) : new Float64Array(graph.states);
    this.lower = this.upper.slice();
    this.policy = integers(graph.states).fill(NO_CHOICE);
    this.components = componentsOf(graph);
  }

  /** Whether the bounds are proven. A guess has only the upper side's values. */
  async run(monitor: Monitor, isGuess = false): Promise<boolean> {
    const { components, upper, lower } = this;
    const { members, memberStart } = components;
    const { bigWeight, weight } = this.contest.graph.rows;
    let isProven = !isGuess && !(bigWeight && weight.some((size) => size > LARGEST_WEIGHT));
    for (let component = components.count - 1, reported = members.length; component >= 0; component--) {
      const first = memberStart[component];
      if (reported - first >= STATES_PER_REPORT) {
        reported = first;
        await monitor.report("iterating", members.length - first, members.length);
      }
      const state = members[first];
      if (memberStart[component + 1] === first + 1 && !this.loopsAt(state)) {
        if (this.isDead(state)) continue;
        upper[state] = this.boundOf(state, 1);
        if (!isGuess) lower[state] = this.boundOf(state, -1);
        continue;
      }
      if (!this.solveLoop(membersOf(components, component), isGuess)) isProven = false;
      if (!isProven && !isGuess && this.contest.surelyEnds) return false;
    }
    return isProven && upper.every((bound, state) => Number.isFinite(bound - lower[state]));
  }

  /** The choices that are as good as the policy's, as far as rounding shows. Undefined if there are no others. */
  ties(): Mask | undefined {
    const { graph, maximizes } = this.contest;
    const { choiceStart } = graph;
    const tied = new Uint8Array(graph.rows.states);
    let hasOthers = false;
    for (let state = 0; state < graph.states; state++) {
      const taken = this.policy[state];
      if (taken === NO_CHOICE) continue;
      tied[taken] = 1;
      if (choiceStart[state + 1] - choiceStart[state] === 1) continue;
      const side = maximizes[state] ? -1 : 1;
      const best = this.worthOf(taken, side);
      const { margin } = this;
      for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
        if (choice === taken || side * (this.worthOf(choice, side) - best) > margin) continue;
        tied[choice] = 1;
        hasOthers = true;
      }
    }
    return hasOthers ? tied : undefined;
  }

  private isDead(state: number): boolean {
    const { choiceStart } = this.contest.graph;
    return choiceStart[state] === choiceStart[state + 1];
  }

  private loopsAt(state: number): boolean {
    const { choiceStart, rows } = this.contest.graph;
    const { rowStart, target } = rows;
    for (let edge = rowStart[choiceStart[state]], end = rowStart[choiceStart[state + 1]]; edge < end; edge++)
      if (target[edge] === state) return true;
    return false;
  }

  /** Whether its bounds are proven. */
  private solveLoop(members: Int32Array, isGuess: boolean): boolean {
    const { contest, upper, lower, policy } = this;
    const mostSweeps = isGuess ? SWEEPS_FOR_A_GUESS : contest.surelyEnds ? MOST_SWEEPS_ALONE : MOST_SWEEPS;
    this.position ??= integers(contest.graph.states).fill(-1);
    const loop = new Loop(contest, members, this.components.componentOf, this.position);
    let isProven = !isGuess;
    for (const side of isGuess ? ([1] as const) : ([1, -1] as const)) {
      const bounds = side > 0 ? upper : lower;
      loop.load(bounds);
      // The lower bounds start from the upper ones, which are near.
      const isNear = side < 0 || loop.approach(side, mostSweeps, isGuess ? ROUGH : NEAR);
      isProven &&= isNear && loop.settle(side, mostSweeps);
      for (let index = 0; index < members.length; index++) {
        const state = loop.order[index];
        bounds[state] = lower[state] = loop.values[index];
        if (side > 0 || contest.maximizes[state]) policy[state] = loop.bestChoiceAt(index);
      }
    }
    return isProven;
  }

  /** What a choice earns by the present bounds of one side, rounded outward. */
  private worthOf(choice: number, side: Side): number {
    const { graph, earnings, surelyEnds } = this.contest;
    const { rowStart, target, weight } = graph.rows;
    const values = side > 0 ? this.upper : this.lower;
    const first = rowStart[choice];
    const firstValue = values[target[first]];
    let sum = earnings ? earnings[choice] : 0;
    let size = Math.abs(sum);
    let areAlike = sum === 0;
    let total = 0;
    for (let edge = first, end = rowStart[choice + 1]; edge < end; edge++) {
      const value = values[target[edge]];
      sum += weight[edge] * value;
      size += weight[edge] * Math.abs(value);
      total += weight[edge];
      if (value !== firstValue) areAlike = false;
    }
    const isPlain = areAlike && (surelyEnds === true || firstValue === 0);
    this.margin = isPlain ? 0 : (size / total) * errorShare(graph.rows, choice) + TINY;
    return isPlain ? firstValue : sum / total + side * this.margin;
  }

  private boundOf(state: number, side: Side): number {
    const { graph, maximizes, target, allowed } = this.contest;
    const sign = maximizes[state] ? 1 : -1;
    let best = 0;
    let taken = NO_CHOICE;
    for (let choice = graph.choiceStart[state], end = graph.choiceStart[state + 1]; choice < end; choice++) {
      if (allowed && !allowed[choice]) continue;
      const worth = this.worthOf(choice, side);
      if (taken !== NO_CHOICE && sign * (worth - best) <= 0) continue;
      best = worth;
      taken = choice;
    }
    if (sign !== side) this.policy[state] = taken;
    return target ? Math.min(1, Math.max(0, best)) : best;
  }
}
