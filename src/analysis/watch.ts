/** Whether conditions have held so far, as one more word of the state. */

import type { ExploreOptions } from "../markov/explore.js";
import { GOES_ON, NO_SINK, type StepSink } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import type { Amount } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import { InputError } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { stateTest } from "./conditions.js";
import type { Game } from "./game.js";
import { type GameModel, identify, modelLike } from "./game-model.js";
import { StateGraph } from "./state-graph.js";
import { refuseTimelessLoop } from "./timing.js";

/** Adds a word to each step's state. */
class WordAdder implements StepSink {
  word = 0;
  sink: StepSink = NO_SINK;
  private words = new Int32Array(16);

  choice(label: number): void {
    this.sink.choice(label);
  }

  step(next: Int32Array, length: number, weight: Weight, label: number): void {
    if (length >= this.words.length) this.words = new Int32Array(2 * length);
    const { words } = this;
    for (let index = 0; index < length; index++) words[index] = next[index];
    words[length] = this.word;
    this.sink.step(words, length + 1, weight, label);
  }

  earn(reward: number, amount: Amount, weight: Weight): void {
    this.sink.earn(reward, amount, weight);
  }
}

/** Gives a state's outcome, or GOES_ON. `expand` gives the sink its steps, and returns the game's own outcome. */
type Verdict = (haveHeld: boolean, expand: () => number) => number;

/** The last word has a bit for each condition that held before the state. */
export function watching(
  game: Game,
  conditions: readonly string[],
  outcomes: readonly string[],
  verdict: Verdict,
): GameModel {
  const model = game.createModel();
  const tests = conditions.map((text) => stateTest(game, model, text));
  const adder = new WordAdder();
  const own = (state: Int32Array): Int32Array => state.subarray(0, -1);
  return modelLike(model, {
    outcomes,
    initial: Int32Array.of(...model.initial, 0),
    look: (state, length) => model.look(state, length - 1),
    seatIn: undefined,
    observe: undefined,
    describe: (state) => model.describe(own(state)),
    identify: (state) => identify(model, own(state)),
    choiceNames: (state) => model.choiceNames?.(own(state)) ?? [],
    bindingTerms: (state, step) => model.bindingTerms?.(own(state), step) ?? [],
    bindingOf: (state, step) => model.bindingOf?.(own(state), step) ?? {},
    expand(state, length, sink) {
      let held = state[length - 1];
      for (let bit = 0; bit < tests.length; bit++)
        if (!(held & (1 << bit)) && tests[bit](state, length - 1)) held |= 1 << bit;
      [adder.word, adder.sink] = [held, sink];
      return verdict(held === (1 << tests.length) - 1, () => model.expand(state, length - 1, adder));
    },
  });
}

/** The outcome of the games that don't count, which comes after the game's own. */
export function excludedOutcome({ given, outcomes }: Game): number | undefined {
  return given === undefined ? undefined : outcomes.length;
}

/** The graph of a game, in which those that miss its condition end in the excluded outcome. */
export async function exploreGiven(game: Game, options: ExploreOptions, monitor: Monitor): Promise<StateGraph> {
  const { given } = game;
  const graphOf = async (watched: Game): Promise<StateGraph> => {
    const graph = await StateGraph.explore(watched, options, monitor, {
      keepsDetails: game.keepsGraph,
    });
    refuseTimelessLoop(graph);
    return graph;
  };
  if (given === undefined) return graphOf(game);
  const excluded = game.outcomes.length;
  let canHold = false;
  const createModel = (): GameModel =>
    watching(game, [given], [...game.outcomes, "excluded"], (hasHeld, expand) => {
      const outcome = expand();
      canHold ||= hasHeld;
      return hasHeld || outcome === GOES_ON ? outcome : excluded;
    });
  const graph = await graphOf({ ...game, createModel });
  if (!canHold)
    throw new InputError(
      "impossible-condition",
      `${quoted(given)} never holds, so there are no such games. Give a condition that can hold.`,
    );

  // A game can also miss it by never ending, which only the whole graph shows.
  const { model, condensation } = graph;
  const { closed, cyclic, componentOf, members, memberStart } = condensation;
  const isLost = closed.map((isClosed, component) =>
    Number(isClosed && cyclic[component] && graph.words(members[memberStart[component]]).at(-1) === 0),
  );
  if (!isLost.includes(1)) return graph;
  const expand: GameModel["expand"] = (state, length, sink) =>
    isLost[componentOf[graph.numberOf(state.subarray(0, length))]] ? excluded : model.expand(state, length, sink);
  return graphOf({ ...game, createModel: () => modelLike(model, { expand }) });
}
