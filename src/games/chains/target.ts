/** Where a question about a chain starts and ends. */

import { holds, type Measure, type Measures, parseExpression } from "../../analysis/expression.js";
import {
  type ChainFile,
  earnsIn,
  firstOutOfReach,
  indexOfState,
  isAbsorbing,
  type RewardModel,
} from "../../formats/chains/chain-file.js";
import { noSuchState } from "../../formats/chains/matrix-builder.js";
import { fix, option } from "../../text/advice.js";
import { InputError } from "../../text/errors.js";
import { counted } from "../../text/numbers.js";
import { quoted, shown } from "../../text/safe.js";
import { closestWord, listed } from "../../text/suggest.js";

/** A label, or the numbers of states: one, an array, or text such as "3,5". */
export type StateChoice = string | number | readonly number[];

export interface Target {
  /** A label, a condition, or numbers parted by commas. Null for all absorbing states. */
  readonly label: string | null;
  readonly size: number;
  includes(state: number): boolean;
}

/** Null asks for all absorbing states, except those in which a run must go on, since they keep earning some of `earnings`. */
export function chooseTarget(file: ChainFile, wanted?: StateChoice | null, earnings?: RewardModel): Target {
  const { matrix } = file;
  const choice = wanted === undefined ? defaultLabel(file.labels) : wanted;
  if (choice === null) {
    const includes = (state: number): boolean =>
      isAbsorbing(matrix, state) && !(earnings && earnsIn(matrix, earnings, state));
    const candidates = earnings
      ? new Set([...matrix.sources, ...Object.keys(earnings.byState).map(Number)])
      : matrix.sources;
    let size = matrix.states;
    for (const state of candidates) if (!includes(state)) size--;
    return { label: null, size, includes };
  }
  if (typeof choice === "string" && !file.labels.has(choice) && /[^\w\s,-]|\w\s+\w/.test(choice))
    return whereHolds(file, choice);
  const states = statesOf(file, choice, "target");
  const label = typeof choice === "string" && file.labels.has(choice) ? choice : states.join();
  return { label, size: states.length, includes: (state) => indexOfState(states, state) >= 0 };
}

/** Labels are conditions, and so is a list of states' numbers. */
export function chainMeasures(file: ChainFile, position: { state: number }): Measures {
  const labels = [...file.labels.keys()];
  let tests: Measure[] | undefined;
  const among = (choice: string): Measure => {
    const states = statesOf(file, choice, "condition");
    return () => Number(indexOfState(states, position.state) >= 0);
  };
  return {
    measure: (name) => (file.labels.has(name) ? among(name) : undefined),
    whole: (text) => (/^\s*\d+(\s*,\s*\d+)*\s*$/.test(text) ? among(text) : undefined),
    names: () => labels,
    census: {
      places: () => labels,
      transitions: () => [],
      take(visit) {
        tests ??= labels.map(among);
        for (const [label, test] of tests.entries()) if (holds(test)) visit(label, 0);
      },
      tokensIn: () => [["", 1]],
    },
  };
}

function whereHolds(file: ChainFile, condition: string): Target {
  const position = { state: 0 };
  const { evaluate } = parseExpression(condition, chainMeasures(file, position));
  const includes = (state: number): boolean => {
    position.state = state;
    return holds(evaluate);
  };
  // All states without a label are alike, and a file can declare very many.
  const labelled = new Set([...file.labels.values()].flat());
  const others = includes(-1) ? file.matrix.states - labelled.size : 0;
  return { label: condition, size: [...labelled].filter(includes).length + others, includes };
}

export function chooseStart(file: ChainFile, wanted?: string | number): number {
  if (wanted === undefined) {
    if (file.initial instanceof InputError) throw file.initial;
    return file.initial ?? unlabelledStart(file);
  }
  const states = statesOf(file, wanted, "start");
  if (states.length === 1) return states[0];
  const reason = `The start must be one state, but ${shown(wanted)} means ${counted(states.length, "state")}.`;
  throw new InputError("bad-option", { reason, fixes: [fix`give a number, as in ${option("start", states[0] ?? 0)}`] });
}

/** An export holds only what its initial state reaches, so a state that reaches less is not that one. */
function unlabelledStart({ matrix }: ChainFile): number {
  const other = firstOutOfReach(matrix, 0);
  if (other === undefined) return 0;
  throw new InputError("no-initial-state", {
    reason: `There are no labels, and state 0 may not be the start, since it never leads to state ${other}.`,
    fixes: [fix`name the initial state with ${option("start")}`, fix`give the .lab file with ${option("lab")}`],
  });
}

function defaultLabel(labels: ChainFile["labels"]): string | null {
  if (labels.has("done")) return "done";
  // PRISM and Storm add these two to every model.
  const own = [...labels.keys()].filter((label) => label !== "init" && label !== "deadlock");
  return own.length === 1 ? own[0] : null;
}

/** Ascending and distinct. A label that looks like a number is still a label. */
function statesOf(file: ChainFile, choice: StateChoice, role: string): Int32Array {
  const labelled = typeof choice === "string" ? file.labels.get(choice) : undefined;
  const sorted = Int32Array.from(labelled ?? stateNumbers(file, choice, role)).sort();
  return sorted.filter((state, index) => state !== sorted[index - 1]);
}

function stateNumbers(file: ChainFile, choice: StateChoice, role: string): number[] {
  const isText = typeof choice === "string";
  if (isText && !choice.split(",").every((part) => /^\d+$/.test(part.trim()))) throw unknownLabel(file, choice);
  const numbers = isText ? choice.split(",").map(Number) : [choice].flat();
  if (numbers.length === 0 || !numbers.every((state) => Number.isInteger(state) && state >= 0)) {
    throw new InputError("bad-option", `The ${role} is ${shown(choice)}. Give a label, or a state's number, from 0.`);
  }
  const unknown = numbers.find((state) => state >= file.matrix.states);
  if (unknown !== undefined) throw new InputError("unknown-state", noSuchState(String(unknown), file.matrix.states));
  return numbers;
}

function unknownLabel({ labels, format }: ChainFile, label: string): InputError {
  const names = [...labels.keys()];
  const reason = `There is no label ${quoted(label)}.`;
  if (names.length === 0) {
    const fixes = [
      ...(format === "drn" ? [] : [fix`give its .lab file with ${option("lab")}`]),
      "give a state's number",
    ];
    return new InputError("unknown-label", { reason: `${reason} The chain has no labels.`, fixes });
  }
  const closest = closestWord(label, names);
  const guess = closest ? `Did you mean ${quoted(closest)}? ` : "";
  return new InputError("unknown-label", `${reason} ${guess}The labels are ${listed(names)}.`);
}
