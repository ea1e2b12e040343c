/** The value of a game against an opponent, with a strategy for each side that secures it. */

import { type Enclosure, exactly, relativeWidth } from "../../math/enclosure.js";
import {
  type Amount,
  compare,
  fromNumber,
  negated,
  type Rational,
  rational,
  signed,
  toRational,
} from "../../math/rational.js";
import { LimitError } from "../../text/errors.js";
import { integers } from "../arrays.js";
import { ChainBuilder, exactWeight, rowTotal } from "../chain.js";
import { GOES_ON } from "../model.js";
import type { Monitor } from "../monitor.js";
import { NO_CHOICE, type Process } from "../process.js";
import { checkMethod, type SolveOptions, WIDE } from "../solve/solver.js";
import { excessOf } from "./check.js";
import type { Contest } from "./contest.js";
import {
  deadStates,
  earningsInDoubles,
  earningsOf,
  frame,
  type Goal,
  type Objective,
  type Optimum,
  totalGoal,
} from "./objective.js";
import { prove } from "./optimize.js";
import type { Proof } from "./prove.js";
import { type Mask, maskOf, Reachability } from "./reachability.js";
import { ValueIteration } from "./value-iteration.js";

/** A larger game gets the bounds of the iteration, where those can be had, unless fractions are asked for. */
const MOST_STATES_TO_IMPROVE = 30_000;
/** Values that are not exact have some 30 digits, so a gain of less than this many bits of them may be rounding. */
const BITS_TRUSTED = 70n;
/** Far more than any game has needed. It only keeps rounding from making the search circle. */
const MAX_ROUNDS = 500;

interface Duel extends Omit<Contest, "earnings"> {
  readonly earnings?: readonly Amount[];
  readonly graph: Process;
  readonly objective: Objective;
}

/** The same states with only some of their choices. `origins` has the number that each had. */
function restricted(
  { states, choiceStart, rows, outcome }: Process,
  keeps: (state: number, choice: number) => boolean,
): { process: Process; origins: number[] } {
  const [builder, starts, origins] = [new ChainBuilder(), integers(states + 1), [] as number[]];
  for (let state = 0; state < states; state++) {
    for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
      if (!keeps(state, choice)) continue;
      for (let edge = rows.rowStart[choice]; edge < rows.rowStart[choice + 1]; edge++)
        builder.addEdgeTo(rows.target[edge], exactWeight(rows, edge));
      builder.endRow(GOES_ON);
      origins.push(choice);
    }
    starts[state + 1] = builder.states;
  }
  return { process: { states, choiceStart: starts, rows: builder.finish(rows.outcomes, []), outcome }, origins };
}

/** The best reply to the choices of one side, with a proven bound. `sign` is 1 if it is the maximizer who replies. */
async function bestReply(
  duel: Duel,
  policy: Int32Array,
  sign: 1 | -1,
  options: SolveOptions,
  monitor: Monitor,
): Promise<{ proof: Proof; values: bigint[] }> {
  const { graph, maximizes, objective, earnings } = duel;
  const { process, origins } = restricted(
    graph,
    (state, choice) => maximizes[state] === Number(sign > 0) || choice === policy[state],
  );
  const reach = new Reachability(process);
  const goal = earnings
    ? { ...totalGoal(process, reach, "steps", sign), earnings: origins.map((choice) => signed(earnings[choice], sign)) }
    : (frame(process, reach, { ...objective, sign }) as Goal);
  // No loop gains for ever: nothing is earned, or the game surely ends.
  const proof = (await prove(goal, options, monitor)) as Proof;
  const { numeratorOf, denominator } = proof.values;
  const values = Array.from(
    goal.open,
    (isOpen, state) => BigInt(sign) * (isOpen ? numeratorOf(state) : BigInt(goal.settled[state]) * denominator),
  );
  return { proof, values };
}

/**
 * Gives each state of the minimizer its best choice by these values, and each of the maximizer a better one if it has
 * any. It switches on strict gains only, since a tie may be a loop that never gets there. `tied` gets the choices that keep the value.
 */
function improve(
  { graph, maximizes, earnings }: Duel,
  policy: Int32Array,
  values: bigint[],
  proof: Proof,
  tied: Mask,
): boolean {
  const { states, choiceStart, rows } = graph;
  let hasGained = false;
  for (let state = 0; state < states; state++) {
    const own = values[state];
    let best: Rational | undefined = maximizes[state]
      ? rational(proof.isExact ? 0 : (own < 0n ? -own : own) >> BITS_TRUSTED)
      : undefined;
    for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
      const earned = earnings?.[choice] ?? 0;
      const excess = excessOf(rows, choice, earned, own, values, proof.values.denominator);
      const gain = rational(excess, BigInt(rowTotal(rows, choice)) * toRational(earned).denominator);
      tied[choice] = Number(excess === 0n);
      if (best && compare(gain, best) !== (maximizes[state] ? 1 : -1)) continue;
      best = gain;
      hasGained ||= maximizes[state] === 1 && choice !== policy[state];
      policy[state] = choice;
    }
  }
  return hasGained;
}

/** Of the choices that keep the value, takes those that lead to an ending, where that can't cost the target. */
function headForTheEnd({ graph, maximizes, target }: Duel, policy: Int32Array, values: bigint[], tied: Mask): void {
  const reach = new Reachability(graph);
  const isBound = (state: number): boolean => target !== undefined && maximizes[state] === 1 && values[state] > 0n;
  const allowed = maskOf(tied.length, (choice) =>
    isBound(reach.owner[choice]) ? policy[reach.owner[choice]] === choice : tied[choice],
  );
  reach.attractor(deadStates(graph), allowed, policy);
}

/**
 * Where the outcome is certain either way, all the loser's choices are alike, and any would look like giving up. There the loser
 * makes the game last, and the winner ends it soon, if it can't be made to last for ever.
 */
async function resist(
  { graph, maximizes }: Duel,
  policy: Int32Array,
  values: bigint[],
  one: bigint,
  tied: Mask,
  monitor: Monitor,
): Promise<void> {
  const { process, origins } = restricted(
    graph,
    (state, choice) => tied[choice] === 1 && (values[state] === 0n || values[state] === one),
  );
  const delays = maximizes.map((isMaximizer, state) => Number((isMaximizer === 1) === (values[state] === 0n)));
  const lengths = new ValueIteration({
    graph: process,
    maximizes: delays,
    earnings: earningsInDoubles(process, "steps"),
  });
  for (const [state, choice] of (await lengths.run(monitor)) ? lengths.policy.entries() : [])
    if (choice !== NO_CHOICE) policy[state] = origins[choice];
}

/** Improves the maximizer's strategy against the best reply. Once nothing gains, exact values are their own proof. */
async function improvedValue(
  duel: Duel,
  policy: Int32Array,
  options: SolveOptions,
  monitor: Monitor,
): Promise<Enclosure> {
  const tied = new Uint8Array(duel.graph.rows.states);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    await monitor.report("improving the strategy", round);
    const { proof, values } = await bestReply(duel, policy, -1, options, monitor);
    if (improve(duel, policy, values, proof, tied)) continue;
    const lower = negated(proof.bound);
    if (proof.isExact) {
      headForTheEnd(duel, policy, values, tied);
      if (duel.target) await resist(duel, policy, values, proof.values.denominator, tied, monitor);
      return exactly(lower);
    }
    const { bound: upper } = (await bestReply(duel, policy, 1, options, monitor)).proof;
    return compare(lower, upper) === 0 ? exactly(lower) : { lower, upper };
  }
  throw new LimitError(
    "no-bounds",
    "No bounds on the value could be proven, since the strategies don't settle. Use a smaller game.",
  );
}

/** `opposes` has the states in which the other side chooses. Null for a total, if the game need not end. */
export async function optimizeAgainst(
  graph: Process,
  objective: Objective,
  opposes: Mask,
  options: SolveOptions,
  monitor: Monitor,
): Promise<Optimum | null> {
  checkMethod(options);
  const { sign } = objective;
  if ("total" in objective && new Reachability(graph).avoiding(deadStates(graph)).states.includes(1)) return null;
  const maximizes = maskOf(graph.states, (state) => (opposes[state] === 1) !== sign > 0);
  const [target, total] =
    "outcomes" in objective ? [deadStates(graph, objective.outcomes)] : [undefined, objective.total];
  const iteration = new ValueIteration({
    graph,
    maximizes,
    target,
    earnings: total === undefined ? total : earningsInDoubles(graph, total),
  });
  const bounds = (await iteration.run(monitor)) ? { lower: iteration.lower[0], upper: iteration.upper[0] } : undefined;
  const { policy } = iteration;
  const duel = (): Duel => ({
    graph,
    objective,
    maximizes,
    target,
    earnings: total === undefined ? total : earningsOf(graph, total, 1),
  });
  const { method = "auto" } = options;
  const quick = bounds && { lower: fromNumber(bounds.lower), upper: fromNumber(bounds.upper) };
  // Such a value is most likely 0 or 1 exactly, which the graph alone shows.
  const isCertain = target && bounds && (bounds.upper === 0 || bounds.upper === 1);
  const suffices = method === "bounded" || (method === "auto" && graph.states > MOST_STATES_TO_IMPROVE && !isCertain);
  const { lower, upper } =
    quick && suffices && relativeWidth(quick) <= WIDE ? quick : await improvedValue(duel(), policy, options, monitor);
  return {
    bound: sign > 0 ? upper : lower,
    secured: sign > 0 ? lower : upper,
    isExact: compare(lower, upper) === 0,
    policy,
    decided: new Uint8Array(graph.states).fill(1),
  };
}
