/** The files of PRISM and Storm. */

import { rateOf, type Share } from "../../analysis/edges.js";
import { severalSeats, type UnsolvedView } from "../../analysis/graph.js";
import { type Chain, countDead, exactWeight, rowTotal } from "../../markov/chain.js";
import { GOES_ON } from "../../markov/model.js";
import { hasOutcome, overlap, setOf } from "../../markov/outcome-set.js";
import type { Combination } from "../../markov/rewards.js";
import { type Amount, subtract, toRational } from "../../math/rational.js";
import { addWeights, narrowed, type Weight } from "../../math/weights.js";
import { printable, quoted } from "../../text/safe.js";
import { DistinctNames } from "../collections.js";
import { probabilityText, stayText, type WriteOptions } from "./elements.js";

/** PRISM refuses an action that is one of its keywords. The last word is Storm's for an action without a name. */
const RESERVED_ACTIONS = `A C E F G I P R S U W X Pmax Pmin Rmax Rmin Pminmin Pminmax Pmaxmin Pmaxmax Rminmin Rminmax
  Rmaxmin Rmaxmax bool clock const ctmc ctmdp double dtmc endinit endinvariant endmodule endobservables endrewards
  endsystem false filter formula func global init int invariant label lts max maxmax maxmin mdp min minmax minmin
  module nondeterministic observable observables of pomdp popta prob probabilistic pta rate rewards stochastic system
  true __NOLABEL__`;

const identifierOf = (text: string): string => text.replace(/\W/gu, "_").replace(/^(?=\d|$)/, "_");

/** `first`, and then an identifier for each text, all different. */
function distinctIdentifiers(first: string, texts: readonly string[]): string[] {
  const names = new DistinctNames([first]);
  return [first, ...texts.map((text) => names.claim(identifierOf(text)))];
}

/** A choice keeps its action in every state, and no other choice gets it. "bet: stake = -2" is bet_stake_minus2. */
function actionNamer(): (choice: string) => string {
  const names = new DistinctNames(RESERVED_ACTIONS.split(/\s+/));
  const actions = new Map<string, string>();
  return (choice) => {
    let action = actions.get(choice);
    if (action === undefined) {
      action = names.claim(identifierOf((choice.replace(/(?<!\w)-(?=\d)/g, "minus").match(/\w+/g) ?? []).join("_")));
      actions.set(choice, action);
    }
    return action;
  };
}

interface MatrixEntry extends Share {
  readonly target: number;
}

/** A state's one distribution in a chain, or one of its several in an MDP. */
interface MatrixRow {
  readonly entries: readonly MatrixEntry[];
  /** Its number among the rows of the chain or the process. A self-loop that was added has none. */
  readonly row?: number;
}

/** Each target once, ascending. */
function mergedRow(rows: Chain, row: number): MatrixRow {
  const weights = new Map<number, Weight>();
  for (let edge = rows.rowStart[row]; edge < rows.rowStart[row + 1]; edge++) {
    const target = rows.target[edge];
    weights.set(target, addWeights(weights.get(target) ?? 0, exactWeight(rows, edge)));
  }
  const total = rowTotal(rows, row);
  const entries = Array.from(weights, ([target, weight]) => ({ target, weight, total }));
  return { entries: entries.sort((a, b) => a.target - b.target), row };
}

/** A state's rows as model checkers want them: one for each choice, and a self-loop if the state is dead. */
function matrixRows({ chain, choices }: UnsolvedView, state: number): MatrixRow[] {
  if (chain.outcome[state] !== GOES_ON) return [{ entries: [{ target: state, weight: 1, total: 1 }] }];
  if (!choices) return [mergedRow(chain, state)];
  const { choiceStart, rows } = choices.process;
  const first = choiceStart[state];
  return Array.from({ length: choiceStart[state + 1] - first }, (_, index) => mergedRow(rows, first + index));
}

/** Only if every step ends an exponential wait. Any other game with time is written with that as a reward. */
function isCtmc({ chain, choices, time }: UnsolvedView): boolean {
  if (!time?.hasRates || choices) return false;
  return chain.outcome.every((outcome, state) => outcome !== GOES_ON || time.stay(state).numerator > 0n);
}

/** A dead state of a CTMC loops at the rate 1. */
function entryText(view: UnsolvedView, state: number, entry: Share, asRate: boolean, options: WriteOptions): string {
  const wait = asRate && view.chain.outcome[state] === GOES_ON && view.time?.stay(state);
  return probabilityText(wait ? rateOf(entry, wait) : entry, options);
}

/** What a state earns so that the total is the game's length: in time if it has that, and otherwise in steps. */
function lengthText(view: UnsolvedView, state: number, hasRates: boolean, options: WriteOptions): string {
  if (view.chain.outcome[state] !== GOES_ON) return "0";
  return hasRates ? "1" : (stayText(view, state, options) ?? "1");
}

function countRows({ chain, choices }: UnsolvedView): number {
  return choices ? choices.process.rows.states + countDead(chain) : chain.states;
}

/** "init" and then the view's labels. */
function labelNames({ labels }: UnsolvedView): string[] {
  return distinctIdentifiers(
    "init",
    labels.map(({ name }) => name),
  );
}

/** The labels that hold in a state, as indices into `labelNames`. */
function labelsOf({ chain, labels }: UnsolvedView, state: number): number[] {
  const indices = state === 0 ? [0] : [];
  if (chain.outcome[state] === GOES_ON) return indices;
  for (const [index, { outcomes }] of labels.entries())
    if (hasOutcome(outcomes, chain.outcome[state])) indices.push(index + 1);
  return indices;
}

/**
 * The .tra file. That of an MDP also numbers each state's choices, and names those of the player. That of a
 * game is PRISM-games' SMG, in which every state has an owner: seat 0, where nobody chooses.
 */
export function* writeTransitions(view: UnsolvedView, options: WriteOptions): Generator<string> {
  const { chain, choices } = view;
  let count = 0;
  for (let state = 0; state < chain.states; state++) {
    for (const { entries } of matrixRows(view, state)) count += entries.length;
  }
  const [seats, hasRates] = [severalSeats(view), isCtmc(view)];
  if (hasRates) yield "# Transitions (CTMC)\n";
  if (seats)
    yield `# Transitions (SMG)\n# Seats: ${seats.names.map((name, seat) => `${seat}=${quoted(name)}`).join(" ")}\n`;
  yield `${chain.states}${seats ? `:${seats.names.length}` : ""} ${choices ? `${countRows(view)} ` : ""}${count}\n`;
  const actionOf = actionNamer();
  for (let state = 0; state < chain.states; state++) {
    const names = choices?.names(state);
    const rows = matrixRows(view, state);
    const owner = seats ? `:${Math.max(0, seats.seatAt[state])}` : "";
    for (let index = 0; index < rows.length; index++) {
      const from = choices ? `${state}${owner} ${index}` : state;
      const action = names?.length ? ` ${actionOf(names[index])}` : "";
      for (const entry of rows[index].entries)
        yield `${from} ${entry.target} ${entryText(view, state, entry, hasRates, options)}${action}\n`;
    }
  }
}

/** The .lab file. */
export function* writeLabels(view: UnsolvedView): Generator<string> {
  const declarations = labelNames(view).map((name, index) => `${index}="${name}"`);
  yield `${declarations.join(" ")}\n`;
  for (let state = 0; state < view.chain.states; state++) {
    const labels = labelsOf(view, state);
    if (labels.length > 0) yield `${state}: ${labels.join(" ")}\n`;
  }
}

/**
 * The .sta file. The outcome is a variable, counted from 1, since PRISM ignores imported labels under -exact.
 * The state's number comes first, since PRISM expects distinct tuples in ascending order.
 */
export function* writeStates({ chain }: UnsolvedView): Generator<string> {
  yield "(s,outcome)\n";
  for (let state = 0; state < chain.states; state++) yield `${state}:(${state},${chain.outcome[state] + 1})\n`;
}

/** The .srew file, whose expected total is the mean length. */
export function* writeLengthRewards(view: UnsolvedView, options: WriteOptions): Generator<string> {
  const [{ states }, hasRates] = [view.chain, isCtmc(view)];
  let count = 0;
  for (let state = 0; state < states; state++) if (lengthText(view, state, hasRates, options) !== "0") count++;
  yield `${view.time ? '# Reward structure "time"\n# State rewards\n' : ""}${states} ${count}\n`;
  for (let state = 0; state < states; state++) {
    const length = lengthText(view, state, hasRates, options);
    if (length !== "0") yield `${state} ${length}\n`;
  }
}

/** If the target's label holds in no state, the names of all such labels. Otherwise none. */
function spareLabels(view: UnsolvedView): string[] {
  const { chain, labels, target } = view;
  if (chain.outcome.includes(chain.outcomes.indexOf(target))) return [];
  const met = setOf(chain.outcome.filter((outcome) => outcome !== GOES_ON));
  return labelNames(view).filter((_, index) => index > 0 && !overlap(labels[index - 1].outcomes, met));
}

/** Looks up the coefficients of rows, which must be asked for in ascending order, and without gaps. */
function coefficientReader({ states, coefficients }: Combination): (row: number) => Amount {
  let next = 0;
  return (row) => (states[next] === row ? coefficients[next++] : 0);
}

/** For each reward, what one row after another earns on average, as text. */
function earningReaders(rows: Chain, options: WriteOptions): ((row: number) => string)[] {
  return rows.rewards.map(({ gains, costs }) => {
    const [gainOf, costOf] = [coefficientReader(gains), coefficientReader(costs)];
    return (row) => {
      const { numerator, denominator } = subtract(toRational(gainOf(row)), toRational(costOf(row)));
      if (numerator === 0n) return "0";
      const weight = narrowed(numerator < 0n ? -numerator : numerator);
      const total = narrowed(denominator * BigInt(rowTotal(rows, row)));
      return `${numerator < 0n ? "-" : ""}${probabilityText({ weight, total }, options)}`;
    };
  });
}

/**
 * Storm's explicit format. It has no @value_type line, which older versions of Storm refuse.
 * The length is a reward of states, and an MDP's own rewards are those of its actions.
 */
export function* writeDrn(view: UnsolvedView, options: WriteOptions): Generator<string> {
  const { chain, choices } = view;
  const names = labelNames(view);
  // Storm knows only the labels that some state carries, so a target that is never met gets a state that nothing reaches.
  const spare = spareLabels(view);
  const added = spare.length > 0 ? 1 : 0;
  const rewards = distinctIdentifiers(view.time ? "time" : "steps", choices?.rewards ?? []);
  const hasRates = isCtmc(view);
  const exitRate = (state: number): string =>
    hasRates ? ` !${entryText(view, state, { weight: 1, total: 1 }, true, options)}` : "";
  yield `// Exported by netodds: ${printable(view.name)}\n@type: ${choices ? "MDP" : hasRates ? "CTMC" : "DTMC"}\n`;
  // Storm skips comments. This one tells our own reader of the labels that no state carries.
  yield `// Labels: ${names.join(" ")}\n@parameters\n\n@reward_models\n${rewards.join(" ")}\n`;
  yield `@nr_states\n${chain.states + added}\n@nr_choices\n${countRows(view) + added}\n@model\n`;
  const earnings = choices ? earningReaders(choices.process.rows, options) : [];
  const zeros = ",0".repeat(earnings.length);
  const unnamed = choices ? "__NOLABEL__" : "0";
  const actionOf = actionNamer();
  for (let state = 0; state < chain.states; state++) {
    const length = lengthText(view, state, hasRates, options);
    const labels = labelsOf(view, state).map((label) => ` ${names[label]}`);
    let text = `state ${state}${exitRate(state)} [${length}${zeros}]${labels.join("")}\n`;
    const choiceNames = choices?.names(state);
    const rows = matrixRows(view, state);
    for (let index = 0; index < rows.length; index++) {
      const { entries, row } = rows[index];
      const earned = zeros && row !== undefined ? ` [0,${earnings.map((earningOf) => earningOf(row)).join(",")}]` : "";
      text += `\taction ${choiceNames?.length ? actionOf(choiceNames[index]) : unnamed}${earned}\n`;
      for (const entry of entries)
        text += `\t\t${entry.target} : ${entryText(view, state, entry, hasRates, options)}\n`;
    }
    yield text;
  }
  if (added)
    yield `state ${chain.states}${exitRate(chain.states)} [0${zeros}] ${spare.join(" ")}\n\taction ${unnamed}\n\t\t${chain.states} : 1\n`;
}
