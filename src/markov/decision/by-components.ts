/** Best play in a large process that ends however it is played, as most board games do. A state on no loop costs one look. */

import { relativeWidth } from "../../math/enclosure.js";
import { fromNumber } from "../../math/rational.js";
import { setWide, UNIT_ROUNDOFF, wideToNumber, wideVector } from "../../math/wide.js";
import { integers } from "../arrays.js";
import { ChainBuilder, exactWeight, rowTotal } from "../chain.js";
import { condense } from "../condensation.js";
import { GOES_ON } from "../model.js";
import type { Monitor } from "../monitor.js";
import { chainUnder, NO_CHOICE, type Process } from "../process.js";
import { hasNoBounds } from "../solve/bounded/sweep.js";
import { EveryStateSolver } from "../solve/exact/every-state.js";
import { AUTO_SECONDS, type SolveOptions } from "../solve/solver.js";
import { transientSystem } from "../solve/system.js";
import type { Side } from "./contest.js";
import { deadStates, earningsInDoubles, type Objective, type Optimum } from "./objective.js";
import type { Nodes } from "./quotient.js";
import { Reachability } from "./reachability.js";
import { PolicySearch } from "./search.js";
import { componentsOf, ValueIteration } from "./value-iteration.js";

/** A smaller process gets the narrower bounds of the general method in no time. */
const FEWEST_STATES = 10_000;
/** For a larger one, checking every choice in fractions takes several times as long as all else. */
const MOST_STATES_FOR_FRACTIONS = 50_000;
const NARROW = 1e-9;
/** The check's own margin, and as much again for the error of the solve. */
const BONUS_ROUNDINGS = 16;

function hasLoops({ states, choiceStart, rows }: Process, components: number): boolean {
  if (components < states) return true;
  for (let state = 0; state < states; state++) {
    for (let edge = rows.rowStart[choiceStart[state]]; edge < rows.rowStart[choiceStart[state + 1]]; edge++)
      if (rows.target[edge] === state) return true;
  }
  return false;
}

/** One component on its own. `origin` has each choice's number in the process. */
function nodesOf({ choiceStart, rows }: Process, members: Int32Array): Nodes & { origin: number[] } {
  const [builder, starts, origin] = [new ChainBuilder(), integers(members.length + 2), [] as number[]];
  const nodes = new Map(Array.from(members, (state, node) => [state, node]));
  for (const [node, state] of members.entries()) {
    for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
      for (let edge = rows.rowStart[choice]; edge < rows.rowStart[choice + 1]; edge++)
        builder.addEdgeTo(nodes.get(rows.target[edge]) ?? members.length, exactWeight(rows, edge));
      builder.endRow(GOES_ON);
      origin.push(choice);
    }
    starts.fill(builder.states, node + 1, node + 3);
  }
  return {
    states: members.length + 1,
    exit: members.length,
    choiceStart: starts,
    rows: builder.finish(["exit"], []),
    origin,
  };
}

/** Solves a slow component by improving policies. A bonus for each step puts each side's values beyond the reach of rounding. */
async function solveComponent(
  iteration: ValueIteration,
  members: Int32Array,
  sign: 1 | -1,
  options: SolveOptions,
  monitor: Monitor,
): Promise<void> {
  const { graph, earnings, target: isTarget } = iteration.contest;
  const { rowStart, target, weight } = graph.rows;
  const nodes = nodesOf(graph as Process, members);
  const search = new PolicySearch(nodes, options, monitor);
  let policy: Int32Array = nodes.choiceStart.slice(0, nodes.states).fill(NO_CHOICE, nodes.exit);
  let sizes = wideVector(nodes.states);
  for (const [side, hasBonus] of [
    [1, false],
    [1, true],
    [-1, true],
  ] as [Side, boolean][]) {
    const [values, steps] = [side > 0 ? iteration.upper : iteration.lower, wideVector(nodes.origin.length)];
    for (const [own, choice] of nodes.origin.entries()) {
      const [first, end] = [rowStart[choice], rowStart[choice + 1]];
      let earned = earnings?.[choice] ?? 0;
      let size = Math.abs(earned);
      for (let edge = first; edge < end; edge++) {
        const node = nodes.rows.target[nodes.rows.rowStart[own] + edge - first];
        if (node === nodes.exit) earned += weight[edge] * values[target[edge]];
        size += weight[edge] * (node === nodes.exit ? Math.abs(values[target[edge]]) : wideToNumber(sizes, node));
      }
      const bonus = hasBonus ? side * size * (end - first + BONUS_ROUNDINGS) * UNIT_ROUNDOFF : 0;
      setWide(steps, own, (sign * (earned + bonus)) / Number(rowTotal(graph.rows, choice)), 0);
    }
    const finding = await search.improve(policy, steps);
    [policy, sizes] = [finding.policy, finding.sizes];
    for (let node = 0; hasBonus && node < members.length; node++) {
      const value = sign * wideToNumber(finding.values, node);
      values[members[node]] = isTarget ? Math.min(1, Math.max(0, value)) : value;
    }
  }
}

/** The states whose bounds agree need no solving. */
function areFractionsQuick(process: Process, { policy, lower, upper }: ValueIteration): boolean {
  if (process.states > MOST_STATES_FOR_FRACTIONS) return false;
  const open = policy.map((choice, state) => (lower[state] === upper[state] ? NO_CHOICE : choice));
  const solver = new EveryStateSolver(transientSystem(condense(chainUnder(process, open, () => 0))), () => 1);
  return solver.cost(AUTO_SECONDS).seconds <= AUTO_SECONDS;
}

/** Undefined if the general method is needed: for fractions, for loops that a player can stay in, or for narrower bounds. */
export async function optimizeByComponents(
  whole: Process,
  objective: Objective,
  options: SolveOptions,
  monitor: Monitor,
  fewestStates: number = FEWEST_STATES,
): Promise<Optimum | undefined> {
  const [{ method = "auto" }, { sign }] = [options, objective];
  if (whole.states < fewestStates || (method !== "auto" && method !== "bounded")) return undefined;
  const process = { ...whole, components: componentsOf(whole) };
  if (
    hasLoops(process, process.components.count) &&
    new Reachability(process).avoiding(deadStates(process)).states.includes(1)
  )
    return undefined;
  const sides = (maximizes: boolean) => ({
    graph: process,
    maximizes: new Uint8Array(process.states).fill(Number(maximizes)),
    surelyEnds: true,
  });
  const iteration = new ValueIteration({
    ...sides(sign > 0),
    ...("outcomes" in objective
      ? { target: deadStates(process, objective.outcomes) }
      : { earnings: earningsInDoubles(process, objective.total) }),
  });
  const shortcut = (members: Int32Array): Promise<void> => solveComponent(iteration, members, sign, options, monitor);
  const isProven = await iteration.run(monitor, { shortcut }).catch((error) => {
    if (hasNoBounds(error)) return false;
    throw error;
  });
  if (!isProven) return undefined;
  const [lower, upper] = [iteration.lower[0], iteration.upper[0]].map(fromNumber);
  const isExact = iteration.lower[0] === iteration.upper[0];
  if (
    relativeWidth({ lower, upper }) > NARROW ||
    (method === "auto" && !isExact && areFractionsQuick(process, iteration))
  )
    return undefined;
  // Of the best choices, those that end the game soonest.
  const allowed = "total" in objective && objective.total === "steps" ? undefined : iteration.ties();
  const quickest =
    allowed && new ValueIteration({ ...sides(false), allowed, earnings: earningsInDoubles(process, "steps") });
  await quickest?.run(monitor, { isGuess: true });
  const { policy } = quickest ?? iteration;
  return { bound: sign > 0 ? upper : lower, isExact, policy, decided: new Uint8Array(process.states).fill(1) };
}
