import { eachOutcome, type Game } from "../../analysis/game.js";
import type { GameModel } from "../../analysis/game-model.js";
import { type ChainFile, choicesOf, type Matrix, type RewardModel } from "../../formats/chains/chain-file.js";
import { GOES_ON, type StepSink } from "../../markov/model.js";
import { only } from "../../markov/outcome-set.js";
import { type Amount, add, divide, multiply, ONE, type Rational } from "../../math/rational.js";
import { addWeights, commonMultiple, divideWeights, multiplyWeights, type Weight } from "../../math/weights.js";
import { chainMeasures, type Target } from "./target.js";

const OUTCOMES = ["target"];
const ENDINGS_LISTED = 10;

function plus(a: Rational | undefined, b: Rational | undefined): Rational | undefined {
  return a && b ? add(a, b) : (a ?? b);
}

/** Whole numbers are added up without BigInts. */
function amountOf(reward: Rational): Amount {
  const whole = Number(reward.numerator);
  return reward.denominator === 1n && Number.isSafeInteger(whole) ? whole : reward;
}

/** That a miss of the target is worth Infinity is a convention for rewards that only add up. */
function hasNegative({ byState, byChoice, byTransition }: RewardModel): boolean {
  const isNegative = (reward?: Rational): boolean => reward !== undefined && reward.numerator < 0n;
  // The states' array may be sparse and very long, and Object.values skips its holes.
  return Object.values(byState).some(isNegative) || byChoice.some(isNegative) || byTransition.some(isNegative);
}

/** An action is known by its name, or else by its number. If a state uses a name twice, all its actions show both. */
function actionNames(matrix: Matrix, state: number): string[] {
  const { first, end } = choicesOf(matrix, state);
  const names = Array.from({ length: end - first }, (_, index) => matrix.actions[first + index] || String(index));
  return new Set(names).size === names.length ? names : names.map((name, index) => `${name} #${index}`);
}

/** The game ends at the target and nowhere else. A state is one word: its number in the file. */
export function chainGame(file: ChainFile, initial: number, goal: Target, earnings?: RewardModel): Game {
  const { matrix, owners } = file;
  const position = { state: initial };
  const { sources, choiceStart, rowStart, target, weights, exitRates } = matrix;
  const next = new Int32Array(1);
  const rewards = earnings ? ["reward"] : [];

  /** Of the state that was last expanded. */
  let stay = ONE;

  const takeRow = (state: number, row: number, scale: Weight, sink: StepSink): void => {
    const here = earnings?.byState[state];
    const always = earnings && plus(here && exitRates ? multiply(here, stay) : here, earnings.byChoice[row]);
    const shares = weights[row];
    for (let index = 0, edge = rowStart[row]; index < shares.length; index++, edge++) {
      if (shares[index] === 0) continue;
      const weight = multiplyWeights(shares[index], scale);
      next[0] = target[edge];
      sink.step(next, 1, weight, 0);
      const earned = earnings && plus(always, earnings.byTransition[edge]);
      if (earned && earned.numerator !== 0n) sink.earn(0, amountOf(earned), weight);
    }
  };
  const takeChoices = (state: number, first: number, end: number, sink: StepSink): void => {
    let common: Weight = 1;
    for (let row = first; row < end; row++) common = commonMultiple(common, weights[row].reduce(addWeights, 0));
    for (let row = first; row < end; row++) {
      sink.choice(row - first);
      takeRow(state, row, divideWeights(common, weights[row].reduce(addWeights, 0)), sink);
    }
  };
  const model: GameModel = {
    outcomes: OUTCOMES,
    rewards,
    initial: Int32Array.of(initial),
    // A file may declare far more states than it uses.
    numberedBelow: Math.min(matrix.states, 2 * target.length),
    anticipate(words, begin, end) {
      // Reading the rows side by side lets their cache misses overlap. Storing the sum keeps the loop from being dropped.
      let touched = 0;
      for (let index = begin; index < end; index++) {
        const state = words[index];
        if (!(state >= 0 && state < sources.length)) continue;
        const row = choiceStart[state];
        touched += sources[state] + target[rowStart[row]] + weights[row].length;
      }
      next[0] = touched;
    },
    measures: chainMeasures(file, position),
    look(words) {
      position.state = words[0];
      return true;
    },
    ending: () => (goal.includes(position.state) ? 0 : GOES_ON),
    stepName: () => "step",
    describe: ([state]) => String(state),
    choiceNames: ([state]) => (goal.includes(state) ? [] : actionNames(matrix, state)),
    seatIn: owners && ((words) => owners[words[0]]?.toString()),
    stay: exitRates && (() => stay),
    expand(words, _, sink): number {
      const state = words[0];
      if (goal.includes(state)) return 0;
      const { first, end } = choicesOf(matrix, state);
      const isStuck = first === end || exitRates?.[first].numerator === 0n;
      if (exitRates) stay = isStuck ? ONE : divide(ONE, exitRates[first]);
      if (isStuck) {
        sink.step(words, 1, 1, 0);
        const earned = earnings?.byState[state];
        if (earned && earned.numerator !== 0n) sink.earn(0, earned, 1);
      } else if (first + 1 === end) takeRow(state, first, 1, sink);
      else takeChoices(state, first, end, sink);
      return GOES_ON;
    },
  };
  return {
    name: "",
    outcomes: OUTCOMES,
    rewards,
    target: only(0),
    lengthGroups: eachOutcome(OUTCOMES),
    timing: exitRates && "rates",
    hasChoices: weights.length > matrix.sources.length,
    endlessCostsAll: !earnings || !hasNegative(earnings),
    endingsListed: goal.label === null ? ENDINGS_LISTED : undefined,
    createModel: () => model,
    choicesAt: (state) =>
      /^(0|[1-9]\d*)$/.test(state) && Number(state) < matrix.states ? actionNames(matrix, Number(state)) : undefined,
  };
}
