/** A game with hidden places as the player knows it, and as it is then played. */

import { discoverers } from "../markov/condensation.js";
import type { EdgeDetails, ExploreOptions } from "../markov/explore.js";
import type { Monitor } from "../markov/monitor.js";
import type { Process } from "../markov/process.js";
import { toNumber } from "../math/rational.js";
import { fix, option } from "../text/advice.js";
import { tallied } from "../text/collections.js";
import { BeliefModel } from "./beliefs.js";
import { discounting } from "./discounting.js";
import type { Game } from "./game.js";
import { type Draw, type GameModel, modelLike } from "./game-model.js";
import { ModelPlayable } from "./model-playable.js";
import { deciding } from "./policy.js";
import { StateGraph } from "./state-graph.js";

const THEN = " → ";

export class InformedPlay {
  /** Of the beliefs, with their choices. Its model tells each from the others by what was seen. */
  readonly graph: StateGraph;
  private readonly beliefs: BeliefModel;
  private names?: string[];

  private constructor(beliefs: BeliefModel, graph: StateGraph) {
    this.beliefs = beliefs;
    this.graph = graph;
  }

  /** `markings` is the game's graph, with its choices. */
  static async of(game: Game, markings: StateGraph, options: ExploreOptions, monitor: Monitor): Promise<InformedPlay> {
    const beliefs = await BeliefModel.of(markings, monitor);
    const model = modelLike(beliefs, { identify: (belief) => play.nameOf(play.graph.numberOf(belief)) });
    const tooLarge: Game["tooLarge"] = (limit) => ({
      reason: `The player can have more than ${limit} beliefs about the hidden places. They may be infinitely many, as when each look tells a little more.`,
      fixes: ["limit the looks", fix`raise ${option("maxStates")}`],
    });
    const graph = await StateGraph.explore({ ...game, createModel: () => model, tooLarge }, options, monitor, {
      keepsChoices: true,
      keepsDetails: true,
    });
    const play: InformedPlay = new InformedPlay(beliefs, graph);
    return play;
  }

  /** The game in which `pick` chooses by the belief alone. A state is a marking and a belief, by their numbers. */
  playedBy<Plain extends Game>(game: Plain, pick: (belief: number) => number): Plain {
    const createModel = (): GameModel =>
      deciding(this.openModel(), ([marking, belief]) => this.indexIn(marking, belief, pick(belief)));
    return {
      ...game,
      hasChoices: false,
      hidden: undefined,
      layOut: undefined,
      setupCost: undefined,
      createModel,
      createPlayable() {
        const playable = new ModelPlayable(createModel());
        return game.discount ? discounting(game, playable, toNumber(game.discount)) : playable;
      },
    };
  }

  /** The true game, with the player's belief beside each marking, and the choices still open. */
  openModel(): GameModel {
    const { beliefs, graph } = this;
    const { model } = beliefs.graph;
    const own = (state: Int32Array): Int32Array => beliefs.graph.words(state[0]);
    const next = new Int32Array(2);
    return modelLike(model, {
      initial: new Int32Array(2),
      look: (state) => beliefs.graph.look(state[0]),
      describe: (state) => model.describe(own(state)),
      identify: (state) => `${beliefs.graph.identify(state[0])} (seen as ${this.nameOf(state[1])})`,
      choiceNames: (state) => beliefs.graph.choiceNames(state[0]),
      seatIn: model.seatIn && ((state) => beliefs.graph.seatIn(state[0])),
      observe: undefined,
      drawOf: model.drawOf && ((state, step, random) => model.drawOf?.(own(state), step, random) as Draw),
      placesIn: undefined,
      bindingTerms: (state, step) => model.bindingTerms?.(own(state), step) ?? [],
      bindingOf: (state, step) => model.bindingOf?.(own(state), step) ?? {},
      expand: (state, _, sink) => {
        const [marking, belief] = state;
        const [words, known, first] = [own(state), graph.words(belief), (graph.process as Process).choiceStart[belief]];
        let [index, row] = [0, first];
        return model.expand(words, words.length, {
          choice(label) {
            for (row = first; beliefs.indexIn(marking, known, row - first) !== index; ) row++;
            index++;
            sink.choice(label);
          },
          step: (after, length, weight, label) => {
            next[0] = beliefs.graph.numberOf(after.subarray(0, length));
            next[1] = this.beliefAfter(row, next[0]);
            sink.step(next, 2, weight, label);
          },
          earn: (reward, amount, weight) => sink.earn(reward, amount, weight),
        });
      },
    });
  }

  /** Among a marking's choices, the index of one of its belief's. */
  indexIn(marking: number, belief: number, choice: number): number {
    return this.beliefs.indexIn(marking, this.graph.words(belief), choice);
  }

  /** Where a choice of the beliefs' process leads, if the game comes to this marking. */
  beliefAfter(row: number, marking: number): number {
    const sight = this.beliefs.sightOf(marking);
    const { rowStart, target } = (this.graph.process as Process).rows;
    return target[(this.graph.details as EdgeDetails).labels.indexOf(sight, rowStart[row])];
  }

  private nameOf(belief: number): string {
    this.names ??= this.nameAll();
    return this.names[belief];
  }

  /** Each by its view, after as much of one shortest history as it takes to tell it from the beliefs that look alike. */
  private nameAll(): string[] {
    const { graph } = this;
    const { choiceStart, rows } = graph.process as Process;
    const parents = discoverers(graph.chain, graph.chain.states - 1);
    const names = Array.from(parents, (_, belief) => graph.describe(belief));
    const earliest = Array.from(parents.keys());
    for (let open = [...earliest]; open.length > 0; ) {
      const uses = tallied(open.map((belief) => names[belief]));
      open = open.filter((belief) => (uses.get(names[belief]) as number) > 1 && earliest[belief] !== 0);
      for (const belief of open) {
        const [child, parent] = [earliest[belief], parents[earliest[belief]]];
        const edge = rows.target.indexOf(child, rows.rowStart[choiceStart[parent]]);
        const choice = graph
          .choiceNames(parent)
          .find((_, index) => rows.rowStart[choiceStart[parent] + index + 1] > edge);
        names[belief] = [graph.describe(parent), ...(choice === undefined ? [] : [`[${choice}]`]), names[belief]].join(
          THEN,
        );
        earliest[belief] = parent;
      }
    }
    return names;
  }
}
