/** Best play in a large process that ends however it is played, as most board games do. A state on no loop costs one look. */

import { relativeWidth } from "../../math/enclosure.js";
import { fromNumber } from "../../math/rational.js";
import { rowTotal } from "../chain.js";
import { condense } from "../condensation.js";
import type { Monitor } from "../monitor.js";
import { chainUnder, NO_CHOICE, type Process } from "../process.js";
import { EveryStateSolver } from "../solve/exact/every-state.js";
import { AUTO_SECONDS, type SolveOptions } from "../solve/solver.js";
import { transientSystem } from "../solve/system.js";
import { deadStates, earningsInDoubles, type Objective, type Optimum } from "./objective.js";
import { Reachability } from "./reachability.js";
import { componentsOf, ValueIteration } from "./value-iteration.js";

/** A smaller process gets the narrower bounds of the general method in no time. */
const FEWEST_STATES = 10_000;
/** For a larger one, checking every choice in fractions takes several times as long as all else. */
const MOST_STATES_FOR_FRACTIONS = 50_000;
const NARROW = 1e-9;

function hasLoops({ states, choiceStart, rows }: Process, components: number): boolean {
  if (components < states) return true;
  for (let state = 0; state < states; state++) {
    for (let edge = rows.rowStart[choiceStart[state]]; edge < rows.rowStart[choiceStart[state + 1]]; edge++)
      if (rows.target[edge] === state) return true;
  }
  return false;
}

/** Whether every step earns the same, so that games of equal worth are equally long. */
function countsSteps({ rows }: Process, earnings: Float64Array): boolean {
  const perStep = (choice: number): number => earnings[choice] / Number(rowTotal(rows, choice));
  return earnings[0] !== 0 && earnings.every((_, choice) => perStep(choice) === perStep(0));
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
  const earnings = "total" in objective ? earningsInDoubles(process, objective.total) : undefined;
  const target = "outcomes" in objective ? deadStates(process, objective.outcomes) : undefined;
  const iteration = new ValueIteration(
    { ...sides(sign > 0), earnings, target },
    !(earnings && countsSteps(process, earnings)),
  );
  if (!(await iteration.run(monitor))) return undefined;
  const [lower, upper] = [iteration.lower[0], iteration.upper[0]].map(fromNumber);
  const isExact = iteration.lower[0] === iteration.upper[0];
  if (
    relativeWidth({ lower, upper }) > NARROW ||
    (method === "auto" && !isExact && areFractionsQuick(process, iteration))
  )
    return undefined;
  // Of the best choices, those that end the game soonest.
  const allowed = iteration.hasTies ? iteration.tied : undefined;
  const quickest =
    allowed && new ValueIteration({ ...sides(false), allowed, earnings: earningsInDoubles(process, "steps") });
  await quickest?.run(monitor, true);
  const { policy } = quickest ?? iteration;
  const [bound, reached] = sign > 0 ? [upper, lower] : [lower, upper];
  return { bound, reached, isExact, policy, decided: new Uint8Array(process.states).fill(1) };
}
