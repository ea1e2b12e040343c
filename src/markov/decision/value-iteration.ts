/**
 * Bounds on the value of a game of one or two sides, in doubles, component by component from the end. Each step is rounded
 * outward by more than its error, so a sweep that moves no bound is the proof. docs/method.md has the argument.
 */

import { integers, Scratch } from "../arrays.js";
import { type Components, findComponents } from "../components.js";
import { membersOf } from "../condensation.js";
import type { Monitor } from "../monitor.js";
import { type ChoiceGraph, NO_CHOICE } from "../process.js";
import { type Contest, errorShare, TINY } from "./contest.js";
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
  /** If they were asked for: the choices that are as good as the best, as far as rounding shows. */
  readonly tied?: Mask;
  hasTies = false;
  private readonly components: Components;
  /** Room for each `Loop` in turn to work in. */
  private room?: { position: Int32Array; scratch: Scratch };
  /** For the choices of the state in hand. */
  private secured = new Float64Array(16);

  constructor(contest: Contest, findsTies = false) {
    const { graph, target } = contest;
    this.contest = contest;
    this.upper = target ? Float64Array.from(target) : new Float64Array(graph.states);
    this.lower = this.upper.slice();
    this.policy = integers(graph.states).fill(NO_CHOICE);
    this.components = componentsOf(graph);
    if (findsTies) this.tied = new Uint8Array(graph.rows.states);
  }

  /** Whether the bounds are proven. */
  async run(monitor: Monitor, isGuess = false): Promise<boolean> {
    const { components, upper, lower } = this;
    const { members, memberStart } = components;
    const { bigWeight, weight } = this.contest.graph.rows;
    let isProven = !isGuess && !(bigWeight && weight.some((size) => size > LARGEST_WEIGHT));
    for (
      let component = components.count - 1, reported = members.length + STATES_PER_REPORT;
      component >= 0;
      component--
    ) {
      const first = memberStart[component];
      if (reported - first >= STATES_PER_REPORT) {
        reported = first;
        await monitor.report("iterating", members.length - first, members.length);
      }
      const state = members[first];
      if (memberStart[component + 1] === first + 1 && !this.loopsAt(state)) {
        if (!this.isDead(state)) this.look(state, false);
        continue;
      }
      if (!this.solveLoop(membersOf(components, component), isGuess)) isProven = false;
      if (!isProven && !isGuess && this.contest.surelyEnds) return false;
    }
    return isProven && upper.every((bound, state) => Number.isFinite(bound - lower[state]));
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
    this.room ??= { position: integers(contest.graph.states), scratch: new Scratch() };
    this.room.scratch.beginRound();
    const loop = new Loop(contest, members, this.room.position, this.room.scratch);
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
    if (this.tied) for (const state of loop.order) this.look(state, true);
    return isProven;
  }

  /**
   * Weighs a state's choices by both sides' bounds, rounded outward, and notes the ties with the policy's. If the state is on no
   * loop, that gives it its own bounds and policy.
   */
  private look(state: number, isOnLoop: boolean): void {
    const { upper, lower, tied } = this;
    const { graph, maximizes, earnings, surelyEnds, allowed, target: isTarget } = this.contest;
    const { rowStart, target, weight } = graph.rows;
    const first = graph.choiceStart[state];
    const count = graph.choiceStart[state + 1] - first;
    if (count > this.secured.length) this.secured = new Float64Array(2 * count);
    const { secured } = this;
    const sign = maximizes[state] ? 1 : -1;
    // Both are times the sign: the best that the state's own side may hope for, and the best that it is sure of.
    let hoped = Number.NEGATIVE_INFINITY;
    let best = 0;
    let bestMargin = 0;
    secured[0] = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < count; index++) {
      const choice = first + index;
      if (allowed && !allowed[choice]) continue;
      const earned = earnings ? earnings[choice] : 0;
      const begin = rowStart[choice];
      let high = earned;
      let low = earned;
      let size = Math.abs(earned);
      let total = 0;
      let areAlike = earned === 0;
      let areHighsAlike = areAlike;
      for (let edge = begin, end = rowStart[choice + 1]; edge < end; edge++) {
        const next = target[edge];
        high += weight[edge] * upper[next];
        low += weight[edge] * lower[next];
        size += weight[edge] * Math.max(upper[next], -lower[next]);
        total += weight[edge];
        areHighsAlike &&= upper[next] === upper[target[begin]];
        areAlike &&= lower[next] === lower[target[begin]];
      }
      const margin = (size / total) * errorShare(graph.rows, choice) + TINY;
      const isLowPlain = areAlike && (surelyEnds === true || lower[target[begin]] === 0);
      high = areHighsAlike ? upper[target[begin]] : high / total + margin;
      low = isLowPlain ? lower[target[begin]] : low / total - margin;
      hoped = Math.max(hoped, sign > 0 ? high : -low);
      secured[index] = sign > 0 ? low : -high;
      if (index > 0 && secured[index] <= secured[best]) continue;
      best = index;
      bestMargin = (sign > 0 ? isLowPlain : areHighsAlike) ? 0 : margin;
    }
    for (let index = 0; tied && index < count; index++) {
      if (secured[index] < secured[best] - bestMargin) continue;
      tied[first + index] = 1;
      if (index !== best) this.hasTies = true;
    }
    if (isOnLoop) return;
    this.policy[state] = first + best;
    upper[state] = sign > 0 ? hoped : -secured[best];
    lower[state] = sign > 0 ? secured[best] : -hoped;
    if (isTarget && upper[state] > 1) upper[state] = 1;
    if (isTarget && lower[state] < 0) lower[state] = 0;
  }
}
