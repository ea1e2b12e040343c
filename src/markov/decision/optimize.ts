/** The best that a player can do in a decision process, with a policy that does it. */

import { divide, negated, toNumber } from "../../math/rational.js";
import { wideToRational } from "../../math/wide.js";
import { fix, option } from "../../text/advice.js";
import { LimitError } from "../../text/errors.js";
import { integers } from "../arrays.js";
import { DEFAULT_MAX_SECONDS } from "../limits.js";
import type { Monitor } from "../monitor.js";
import { ANY_ENDING, without } from "../outcome-set.js";
import { NO_CHOICE, type Process } from "../process.js";
import { hasNoBounds } from "../solve/bounded/sweep.js";
import type { EveryStateSolver } from "../solve/exact/every-state.js";
import { AUTO_SECONDS, checkMethod, exactRefusal, RESCUE_SECONDS, type SolveOptions, WIDE } from "../solve/solver.js";
import { optimizeByComponents } from "./by-components.js";
import { deadStates, frame, type Goal, hasFreeGain, type Objective, type Optimum, totalGoal } from "./objective.js";
import { type Proof, proveBound, proveExactly, solverUnder, type TiesWanted } from "./prove.js";
import { collapse, firstPolicy, type Quotient } from "./quotient.js";
import { type Mask, maskOf, Reachability } from "./reachability.js";
import { type Finding, PolicySearch } from "./search.js";

/** The share of its value that a policy may seem to fall short by, from rounding. */
const AS_GOOD = 2 ** -40;

/** Floating point's best, or the first policy if not even that can be evaluated. */
async function searchFor(
  quotient: Quotient,
  search: PolicySearch,
): Promise<{ policy: Int32Array; finding?: Finding; isUnbounded?: boolean }> {
  const policy = firstPolicy(quotient);
  const earnings = search.perStep((choice) => quotient.earnings[choice]);
  try {
    const finding = await search.improve(policy, earnings);
    return {
      policy: finding.policy,
      finding,
      isUnbounded: finding.circling && (await search.provesGain(finding.circling, earnings)),
    };
  } catch (error) {
    if (hasNoBounds(error)) return { policy };
    throw error;
  }
}

export async function prove(
  goal: Goal,
  options: SolveOptions,
  monitor: Monitor,
  wanted?: TiesWanted,
): Promise<Proof | "unbounded"> {
  const { method = "auto", maxSeconds = DEFAULT_MAX_SECONDS, maxMemory = Number.POSITIVE_INFINITY } = options;
  if (hasFreeGain(goal)) return "unbounded";
  await monitor.report("finding end components");
  const quotient = collapse(goal);
  if (quotient.exit === 0) return proveExactly(goal, quotient, firstPolicy(quotient), monitor);
  const search = new PolicySearch(quotient, options, monitor);
  const { policy, finding, isUnbounded } = await searchFor(quotient, search);
  if (isUnbounded) return "unbounded";
  let solver: EveryStateSolver | undefined;
  const costUpTo = (seconds: number): { seconds: number; bytes: number } => {
    solver ??= solverUnder(quotient, policy);
    return solver.cost(seconds);
  };
  const fitsIn = (allowed: number): boolean => {
    const { seconds, bytes } = costUpTo(Math.min(allowed, maxSeconds));
    return seconds <= Math.min(allowed, maxSeconds) && bytes <= maxMemory;
  };
  if (method === "bounded" || (method === "auto" && !fitsIn(AUTO_SECONDS))) {
    const proof =
      finding &&
      (await proveBound(goal, quotient, search, finding, maxMemory, monitor, wanted).catch(nullWithoutBounds));
    // Even for one who asked for bounds, a quick fraction is better than no answer.
    const canRescue = (): boolean => fitsIn(method === "auto" ? RESCUE_SECONDS : AUTO_SECONDS);
    if (proof && (proof.gap <= WIDE || !canRescue())) return proof;
    if (!canRescue()) {
      const reason =
        "No bounds on the optimum could be proven. That happens if the gains and costs of a loop cancel, " +
        "or if games last some 10^15 steps.";
      const fixes = fitsIn(maxSeconds) ? [fix`use ${option("method", "exact")}`] : ["use a smaller game"];
      throw new LimitError("no-bounds", { reason, fixes });
    }
  } else if (!fitsIn(maxSeconds)) {
    const { seconds, bytes } = costUpTo(maxSeconds);
    throw exactRefusal(seconds, bytes, options, fix`try ${option("method", "bounded")} for proven bounds`);
  }
  return proveExactly(goal, quotient, policy, monitor);
}

function nullWithoutBounds(error: unknown): null {
  if (hasNoBounds(error)) return null;
  throw error;
}

/**
 * Of the kept choices, a policy that surely ends wherever one can, and then in the fewest steps that floating point
 * finds. Elsewhere it heads for an ending if there is any. Taking just any kept choice could circle for ever.
 * `endsAlike` says that the kept choices all keep the chance of ending, so that hurrying there too costs nothing.
 */
async function quickestOf(
  process: Process,
  reach: Reachability,
  kept: Mask,
  options: SolveOptions,
  monitor: Monitor,
  endsAlike = false,
): Promise<Int32Array> {
  const { states, choiceStart } = process;
  const { owner } = reach;
  const policy = integers(states).fill(NO_CHOICE);
  const sure = totalGoal(process, reach, "steps", -1, kept);
  const ending = reach.attractor(deadStates(process), sure.allowed, policy);
  const hopeful = reach.attractor(ending, kept, policy);
  const isRisky = (state: number): boolean => endsAlike && hopeful[state] > ending[state];
  const goal = {
    ...sure,
    open: maskOf(states, (state) => sure.open[state] || isRisky(state)),
    allowed: kept.map((isKept, choice) => (isRisky(owner[choice]) ? isKept : sure.allowed[choice])),
  };
  if (goal.allowed.some((isAllowed, choice) => isAllowed && policy[owner[choice]] !== choice)) {
    const quotient = collapse(goal);
    const quickest = (await searchFor(quotient, new PolicySearch(quotient, options, monitor))).policy;
    for (const choice of quickest)
      if (choice !== NO_CHOICE) policy[owner[quotient.origin[choice]]] = quotient.origin[choice];
  }
  for (let state = 0; state < states; state++) {
    if (policy[state] !== NO_CHOICE || choiceStart[state] === choiceStart[state + 1]) continue;
    policy[state] =
      choiceStart[state] + Math.max(0, kept.subarray(choiceStart[state], choiceStart[state + 1]).indexOf(1));
  }
  return policy;
}

/**
 * Bounds can't tell a tie from a near one, so they keep one choice in each state, and that may lead where no game ends.
 * Gives a policy of near ties that surely ends in its place, if floating point finds it as good.
 */
async function endingInstead(
  process: Process,
  goal: Goal,
  { kept, nearlyKept, bound }: Proof,
  options: SolveOptions,
  monitor: Monitor,
): Promise<Mask> {
  const { reach } = goal;
  const dead = deadStates(process);
  if (!nearlyKept || reach.surely(dead, kept).states[0]) return kept;
  const near = nearlyKept();
  const ending = reach.surely(dead, near).states;
  if (!ending[0]) return kept;
  const policy = await quickestOf(process, reach, near, options, monitor);
  const allowed = kept.map((isKept, choice) =>
    ending[reach.owner[choice]] ? Number(policy[reach.owner[choice]] === choice) : isKept,
  );
  const quotient = collapse({ ...goal, allowed });
  const { finding } = await searchFor(quotient, new PolicySearch(quotient, options, monitor));
  if (!finding) return kept;
  const start = quotient.nodeOf[0];
  const share = toNumber(divide(wideToRational(finding.values.mantissa[start], finding.values.scale[start]), bound));
  return Math.abs(share - 1) <= AS_GOOD ? allowed : kept;
}

/** Choices under which a game may never end, from the start. */
function endlessChoices(process: Process, reach: Reachability): Mask {
  const { states, choices } = reach.avoiding(deadStates(process));
  const toward = integers(process.states).fill(NO_CHOICE);
  const reaching = reach.attractor(states, reach.allChoices(), toward);
  return choices.map((stays, choice) =>
    Number(stays || toward[reach.owner[choice]] === choice || !reaching[reach.owner[choice]]),
  );
}

/** Null if the objective counts only policies that surely end, and there is none. */
export async function optimize(
  process: Process,
  objective: Objective,
  options: SolveOptions,
  monitor: Monitor,
): Promise<Optimum | null> {
  checkMethod(options);
  const quick = await optimizeByComponents(process, objective, options, monitor);
  if (quick) return quick;
  const reach = new Reachability(process);
  const goal = frame(process, reach, objective);
  if (goal === "no-policy") return null;
  const infinite = async (bound: "endless" | "unbounded", shown: Mask): Promise<Optimum> => ({
    bound,
    isExact: true,
    policy: await quickestOf(process, reach, shown, options, monitor),
    decided: new Uint8Array(process.states),
  });
  if (goal === "endless")
    return infinite(goal, objective.sign > 0 ? endlessChoices(process, reach) : reach.allChoices());
  const proof = await prove(goal, options, monitor);
  if (proof === "unbounded") return infinite(proof, reach.allChoices());
  const kept = await endingInstead(process, goal, proof, options, monitor);
  const endsAlike =
    "outcomes" in objective && !deadStates(process, without(ANY_ENDING, objective.outcomes)).includes(1);
  const policy = await quickestOf(process, reach, kept, options, monitor, endsAlike);
  return {
    bound: objective.sign > 0 ? proof.bound : negated(proof.bound),
    isExact: proof.isExact,
    policy,
    decided: maskOf(process.states, (state) => kept[policy[state]]),
  };
}
