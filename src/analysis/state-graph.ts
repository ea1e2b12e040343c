import { integers } from "../markov/arrays.js";
import type { Chain } from "../markov/chain.js";
import { type Condensation, condense } from "../markov/condensation.js";
import type { Discount } from "../markov/discount.js";
import {
  type EdgeDetails,
  type ExploreOptions,
  explore,
  type SearchSettings,
  type StateSpace,
  type States,
} from "../markov/explore.js";
import { NO_SINK, type StepSink } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import type { Process } from "../markov/process.js";
import type { Rational } from "../math/rational.js";
import type { Advice } from "../text/advice.js";
import { type GameModel, identify, type Step } from "./game-model.js";
import { ALONE, type Seating, SeatingBuilder } from "./seating.js";

/** What exploring needs of a game. */
export interface Explorable<Kind extends GameModel> {
  /** Where exploring stops, unless the caller says otherwise. */
  readonly maxStates?: number;
  /** A new one for each job, so that it can be freed before solving, and numbering owes nothing to earlier jobs. */
  createModel(): Kind;
  /** What to say when there are more states than `limit`. */
  tooLarge?(limit: string): Advice;
}

/** A game's whole state space, whose states and steps can be looked at again. */
export class StateGraph<Kind extends GameModel = GameModel> {
  readonly model: Kind;
  readonly chain: Chain;
  readonly condensation: Condensation;
  /** If it was explored with its choices. */
  readonly process?: Process;
  /** If it was explored with them. */
  readonly details?: EdgeDetails;
  readonly states: States;
  readonly seating: Seating;
  private looked = integers(0);

  private constructor(model: Kind, { chain, states, process, details }: StateSpace, seating: Seating) {
    this.seating = seating;
    this.details = details;
    this.process = process;
    this.model = model;
    this.chain = chain;
    this.condensation = condense(chain);
    this.states = states;
  }

  static async explore<Kind extends GameModel>(
    game: Explorable<Kind>,
    { maxStates, maxMemory, executor }: ExploreOptions,
    monitor: Monitor,
    settings: SearchSettings = {},
  ): Promise<StateGraph<Kind>> {
    const model = game.createModel();
    const { growth } = model;
    const known = Object.values(settings).some(Boolean) ? undefined : model.explored?.();
    const seats = model.seatIn && new SeatingBuilder();
    const visit: SearchSettings["visit"] = (state, words, length) =>
      seats?.note(state, model.latestSeat ? model.latestSeat() : model.seatIn?.(words, length));
    const space =
      known ??
      (await explore(model, { maxStates: maxStates ?? game.maxStates, maxMemory, executor }, monitor, {
        ...settings,
        visit: seats && visit,
        tooLarge: game.tooLarge,
        growth: growth && {
          proof: growth.proof && ((trails, effort) => growth.proof?.(trails, effort, [])),
          trend: (trails) => growth.trend(trails, model),
        },
      }));
    await monitor.report("finding components");
    return new StateGraph(model, space, seats?.finish(space.chain.states) ?? ALONE);
  }

  words(state: number): Int32Array {
    return this.states.get(state);
  }

  /** As `words`, without an object for each state. Returns the length. */
  read(state: number, into: Int32Array): number {
    return this.states.read(state, into);
  }

  /** Makes a state the model's position. False if it comes before the game's start. */
  look(state: number): boolean {
    const length = this.states.lengthOf(state);
    if (length > this.looked.length) this.looked = integers(2 * length);
    return this.model.look(this.looked, this.states.read(state, this.looked));
  }

  seatIn(state: number): string | undefined {
    const { names, seatAt } = this.seating;
    return seatAt && names[seatAt[state]];
  }

  /** The discount of a game that has one. */
  discountOf({ discount }: { readonly discount?: Rational }): Discount | undefined {
    return discount && { factor: discount, hasOpening: !this.look(0) };
  }

  /** The most words that a state has. */
  get longestState(): number {
    let longest = 0;
    for (let state = 0; state < this.states.size; state++) longest = Math.max(longest, this.states.lengthOf(state));
    return longest;
  }

  numberOf(words: Int32Array): number {
    return this.states.numberOf(words, words.length);
  }

  identify(state: number): string {
    return identify(this.model, this.words(state));
  }

  choiceNames(state: number): string[] {
    return this.model.choiceNames?.(this.words(state)) ?? [];
  }

  describe(state: number): string {
    return this.model.describe(this.words(state));
  }

  /** The label of each of a state's edges. The chain stores none, so the state is expanded again. */
  labels(state: number): number[] {
    const labels: number[] = [];
    const sink: StepSink = {
      ...NO_SINK,
      step: (_next, _length, _weight, label) => void labels.push(label),
    };
    this.model.expand(this.words(state), this.states.lengthOf(state), sink);
    return labels;
  }

  stepNames(state: number): string[] {
    return this.labels(state).map((label) => this.model.stepName(label));
  }

  /** The names of the steps that lead along a path of states. */
  stepsAlong(path: readonly number[]): string[] {
    return path.slice(1).map((next, step) => this.stepNames(path[step])[this.stepIndex(path[step], next)]);
  }

  /** The same steps, with all that it takes to replay them. */
  boundStepsAlong(path: readonly number[]): Step[] {
    return this.stepsAlong(path).map((transition, step) => ({
      transition,
      binding: this.model.bindingOf?.(this.words(path[step]), this.stepIndex(path[step], path[step + 1])) ?? {},
    }));
  }

  private stepIndex(from: number, to: number): number {
    const { rowStart, target } = this.chain;
    return target.indexOf(to, rowStart[from]) - rowStart[from];
  }
}
