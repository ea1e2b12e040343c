/** Expressions about a game's positions, in which its outcomes have names too. */

import { NO_SINK, type StepSink } from "../markov/model.js";
import { hasOutcome } from "../markov/outcome-set.js";
import { WordTable } from "../markov/word-table.js";
import { InputError, LimitError } from "../text/errors.js";
import { printable, quoted } from "../text/safe.js";
import { type Expression, holds, type Measures, parseExpression } from "./expression.js";
import { type Game, namedOutcomes } from "./game.js";
import type { GameModel, Position } from "./game-model.js";

type Names = Pick<Game, "outcomes" | "unions">;

/** A place that is still one number after so many states is taken to stay one. The error offers count(), so none is stuck. */
const MOST_STATES = 1_000_000;

/** `others` are names that would do in place of the expression, for a suggestion. */
function withOutcomes(game: Names, position: Position, others: readonly string[] = []): Measures {
  const { measures } = position;
  const sets = new Map(namedOutcomes(game).map(({ name, outcomes }) => [name, outcomes]));
  return {
    ...measures,
    measure(name) {
      const set = sets.get(name);
      return measures.measure(name) ?? (set && (() => Number(hasOutcome(set, position.ending()))));
    },
    names: () => [...measures.names(), ...sets.keys(), ...others],
  };
}

export function expressionAt(game: Names, position: Position, text: string): Expression {
  return parseExpression(text, withOutcomes(game, position));
}

/** For a sampler: puts 1 in a slot once its condition has held. */
export function conditionWatcher(
  game: Names,
  position: Position,
  texts: readonly string[],
): (seen: Float64Array) => void {
  const tests = texts.map((text) => expressionAt(game, position, text).evaluate);
  return (seen) => {
    for (let slot = 0; slot < tests.length; slot++) if (seen[slot] === 0 && holds(tests[slot])) seen[slot] = 1;
  };
}

/** Tells whether a condition holds in a state, and leaves the model looking at that. */
export function stateTest(game: Names, model: GameModel, text: string): (state: Int32Array, length: number) => boolean {
  const { evaluate } = expressionAt(game, model, text);
  return (state, length) => model.look(state, length) && holds(evaluate);
}

/** Catches `purse >= 5` where `value(purse) >= 5` was meant. In most nets the first state settles it. */
export function refuseLoneNumbers(model: GameModel, expressions: readonly Expression[]): void {
  let suspects = expressions.flatMap(({ text, counted }) =>
    Array.from(counted, ([name, place]) => ({ text, name, place })),
  );
  const states = new WordTable();
  const sink: StepSink = { ...NO_SINK, step: (next, length) => void states.intern(next, length) };
  states.intern(model.initial, model.initial.length);
  for (let state = 0; suspects.length > 0 && state < Math.min(states.size, MOST_STATES); state++) {
    model.look(states.get(state), states.lengthOf(state));
    suspects = suspects.filter(({ place }) => place.holdsOneNumber());
    model.expand(states.get(state), states.lengthOf(state), sink);
  }
  if (suspects.length === 0) return;
  const [{ text, name }] = suspects;
  const place = /^\w+$/.test(name) ? name : printable(JSON.stringify(name));
  const cause = `In ${quoted(text)}, ${place} counts the tokens of a place that always holds just one, a number.`;
  throw new InputError("bad-condition", `${cause} Write value(${place}) for that number, or else count(${place}).`);
}

/** Finds their faults before any time is spent. A game that is too large for a model finds them once it is played. */
export function checkExpressions(game: Game, texts: readonly string[], others?: readonly string[]): void {
  if (texts.length === 0) return;
  try {
    const model = game.createModel();
    refuseLoneNumbers(
      model,
      texts.map((text) => parseExpression(text, withOutcomes(game, model, others))),
    );
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
  }
}
