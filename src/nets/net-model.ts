import type { Measures } from "../analysis/expression.js";
import type { Game } from "../analysis/game.js";
import type { Draw, GameModel } from "../analysis/game-model.js";
import type { StateGraph } from "../analysis/state-graph.js";
import { GOES_ON, type ModelMemory, type StepSink } from "../markov/model.js";
import { lcm } from "../math/euclid.js";
import type { Random } from "../math/random.js";
import { type Amount, divide, lowestTerms, rational } from "../math/rational.js";
import { addWeights, multiplyWeights, narrowed, totalWeight, type Weight } from "../math/weights.js";
import type { ColouredNet, TransitionList } from "./coloured-net.js";
import type { CompiledNet } from "./compile.js";
import type { Branch } from "./distribution.js";
import { Enabling, rateUnitOf, weightsPerPart } from "./enabling.js";
import { EMPTY } from "./multisets.js";
import type { MarkingCode } from "./packed-markings.js";
import { type MeasuredNet, netMeasures } from "./place-measures.js";
import type { Binding, Rule } from "./rule.js";
import { describePlaces, TokenGame } from "./token-game.js";
import { choicesIn, choiceTerms, drawsOf, isPlayersTurn, seatAt, termsOf } from "./ways.js";

/** What makes a net a game. */
export interface NetWithOutcomes extends MeasuredNet, Pick<CompiledNet, "monitors" | "drawStart"> {
  readonly net: ColouredNet;
  readonly outcomes: readonly string[];
  /** The index of a dead marking's outcome. */
  outcomeOf(game: TokenGame): number;
  /** The places worth showing of a marking. By default all. */
  shownPlaces?(game: TokenGame): Iterable<number>;
  /** The outcome that ends the game in this marking, although transitions may be enabled; or GOES_ON. */
  stopOf?(game: TokenGame): number;
  readonly rewards?: readonly string[];
  /** The places that a player sees, if some are hidden. */
  readonly seenPlaces?: readonly number[];
  readonly timing?: Game["timing"];
  /** Whether its runs keep their tokens in piles from the start. */
  readonly needsPiles?: boolean;
}

/** The outcome of a marking, or GOES_ON. Time passes if it must. */
export function endingOf(definition: NetWithOutcomes, game: TokenGame, enabling: Enabling): number {
  const stop = definition.stopOf?.(game) ?? GOES_ON;
  if (stop !== GOES_ON) return stop;
  enabling.wait();
  return enabling.competing().count === 0 ? definition.outcomeOf(game) : GOES_ON;
}

export function describeMarking(game: TokenGame, definition: NetWithOutcomes, unique = false): string {
  return describePlaces(game, definition.shownPlaces?.(game) ?? game.marking.keys(), unique);
}

/** A net under random firing: a step picks a competing transition, then a binding, and then draws. */
export class NetModel implements GameModel {
  readonly outcomes: readonly string[];
  readonly initial: Int32Array;
  readonly rewards: readonly string[];
  readonly game: TokenGame;
  readonly memory: ModelMemory;
  readonly measures: Measures;
  readonly seatIn?: GameModel["seatIn"];
  readonly stay?: () => Amount;
  private readonly definition: NetWithOutcomes;
  private readonly code: MarkingCode;
  /** Whether no rule has a weight or a player, and no record so far a distribution. */
  private isPlain: boolean;
  private readonly areBindingsEven: boolean;
  private enabling?: Enabling;
  private expandedSeat?: string;
  private latestStay: Amount = 0;
  /** Mean waits, by the denominator and the sum of a race's weights. */
  private readonly meanWaits = new Map<Weight, Map<Weight, Amount>>();

  constructor(definition: NetWithOutcomes, codeFor: (game: TokenGame) => MarkingCode = (game) => game) {
    this.definition = definition;
    this.outcomes = definition.outcomes;
    this.rewards = definition.rewards ?? [];
    this.game = new TokenGame(definition.net);
    this.memory = definition.net.inscriptions;
    this.measures = netMeasures(this.game, definition);
    this.code = codeFor(this.game);
    this.initial = this.code.words.slice(0, this.code.encode());
    if (definition.net.inscriptions.rules.some(({ namesSeat }) => namesSeat))
      this.seatIn = (state, length) => {
        const competing = this.competingIn(state, length);
        return competing && seatAt(this.game, competing);
      };
    if (definition.timing) this.stay = () => this.latestStay;
    this.areBindingsEven = definition.net.inscriptions.rules.every((rule) => rule.weighsEachBinding);
    this.isPlain = definition.net.inscriptions.rules.every(({ weight = 1, isPlayers }) => weight === 1 && !isPlayers);
  }

  /** Puts the token game in a state's marking. */
  load(state: Int32Array, length: number): void {
    this.code.load(state, length);
  }

  look(state: Int32Array, length: number): boolean {
    this.load(state, length);
    return true;
  }

  ending(): number {
    this.enabling ??= new Enabling(this.game);
    return endingOf(this.definition, this.game, this.enabling);
  }

  latestSeat(): string | undefined {
    return this.expandedSeat;
  }

  stepName(label: number): string {
    return this.game.net.transitionName(label);
  }

  describe(state: Int32Array): string {
    this.load(state, state.length);
    return describeMarking(this.game, this.definition);
  }

  identify(state: Int32Array): string {
    this.load(state, state.length);
    return describeMarking(this.game, this.definition, true);
  }

  describeSettled(state: Int32Array, unique: boolean): string {
    this.competingIn(state, state.length);
    return describeMarking(this.game, this.definition, unique);
  }

  choiceNames(state: Int32Array): string[] {
    const competing = this.competingIn(state, state.length);
    return competing ? choicesIn(this.game, competing).map(({ name }) => name) : [];
  }

  observe(state: Int32Array): { view: string; choices: string[] } {
    const { game, definition } = this;
    const competing = this.competingIn(state, state.length);
    const transitions =
      competing && isPlayersTurn(game.net, competing) ? [...competing.transitions.subarray(0, competing.count)] : [];
    const named = (transition: number): string[] =>
      choiceTerms(game, transition).map(
        (terms) => game.net.transitionName(transition) + (terms.length > 0 ? `: ${terms.join(", ")}` : ""),
      );
    const held = (definition.seenPlaces ?? [...game.marking.keys()]).filter((place) => game.marking[place] !== EMPTY);
    return {
      view: held.length > 0 ? describePlaces(game, held, true) : "nothing",
      choices: transitions.flatMap(named),
    };
  }

  /** Leaves the game at the moment of their firing. Undefined if it is stopped there. */
  competingIn(state: Int32Array, length: number): TransitionList | undefined {
    this.load(state, length);
    if ((this.definition.stopOf?.(this.game) ?? GOES_ON) !== GOES_ON) return undefined;
    this.enabling ??= new Enabling(this.game);
    if (this.definition.timing === "delays") {
      this.latestStay = this.enabling.wait();
      if (this.latestStay.numerator > 0n) this.load(this.code.words, this.code.encode());
    }
    return this.enabling.competing();
  }

  placesIn(state: Int32Array): Record<string, string> {
    this.load(state, state.length);
    const { net, marking } = this.game;
    const held = [...marking.keys()].filter((place) => marking[place] !== EMPTY);
    return Object.fromEntries(
      held.map((place) => [net.placeName(place), net.inscriptions.multisets.textOf(marking[place], true)]),
    );
  }

  bindingOf(state: Int32Array, step: number): Binding {
    return this.drawsAt(state, step).draws[0].binding;
  }

  bindingTerms(state: Int32Array, step: number): string[][] {
    return this.drawsAt(state, step).draws.map(({ binding }) =>
      termsOf(binding, this.game.net.inscriptions.multisets, "="),
    );
  }

  drawOf(state: Int32Array, step: number, random: Random): Draw {
    const { rule, draws } = this.drawsAt(state, step);
    const common = draws.reduce((multiple, { chance }) => lcm(multiple, chance.denominator), 1n);
    const weights = draws.map(({ chance }) => ({ weight: narrowed((chance.numerator * common) / chance.denominator) }));
    const { binding, bound, amounts } = draws[random.pick(weights, totalWeight(weights))];
    return {
      binding,
      drawn: Object.fromEntries(Object.entries(binding).filter(([variable]) => !bound.includes(variable))),
      earned: (rule.earnings ?? []).map(({ reward }, index) => [this.rewards[reward], amounts[index]]),
    };
  }

  private drawsAt(state: Int32Array, step: number): { rule: Rule; draws: ReturnType<typeof drawsOf> } {
    const { game } = this;
    const { inscriptions } = game.net;
    const { transitions, records } = this.competingIn(state, state.length) as TransitionList;
    let [index, branch] = [0, step];
    for (; branch >= inscriptions.branchCount(records[index]); index++)
      branch -= inscriptions.branchCount(records[index]);
    const rule = inscriptions.rules[game.net.ruleOf[transitions[index]]];
    return { rule, draws: drawsOf(game, transitions[index], records[index], branch) };
  }

  anticipate(words: Int32Array, begin: number, end: number): void {
    if (this.code === this.game) this.enabling?.anticipate(words, begin, end);
  }

  expand(state: Int32Array, length: number, sink: StepSink): number {
    const { game, definition, code } = this;
    const { inscriptions } = game.net;
    const competing = this.competingIn(state, length);
    if (!competing) return definition.stopOf?.(game) as number;
    const { transitions, records, count } = competing;
    if (count === 0) return definition.outcomeOf(game);
    // Two seats are a fault however the game is played.
    if (this.seatIn) this.expandedSeat = seatAt(game, competing);
    if (inscriptions.hasDistributions) this.isPlain = false;
    const factors = definition.timing === "rates" ? this.factorsOfRace(competing) : this.factorsOf(competing);
    if (this.isPlain && !factors && sink.evenSteps) {
      sink.evenSteps((targets) => code.addSuccessors(competing, targets), transitions, count);
      return GOES_ON;
    }
    for (let index = 0; index < count; index++) {
      const transition = transitions[index];
      const record = records[index];
      const factor = factors ? factors[index] : 1;
      if (this.isPlain) {
        for (let branch = 0, branches = inscriptions.branchCount(record); branch < branches; branch++) {
          sink.step(code.words, code.encodeAfter(transition, record, branch), factor, transition);
        }
      } else this.expandTransition(transition, record, factor, sink);
    }
    return GOES_ON;
  }

  private expandTransition(transition: number, record: number, factor: Weight, sink: StepSink): void {
    const { game, code } = this;
    const { inscriptions, ruleOf } = game.net;
    const rule = inscriptions.rules[ruleOf[transition]];
    const branches = inscriptions.distributionOf(record)?.branches;
    const { isPlayers, earnings } = rule;
    for (let branch = 0, count = inscriptions.branchCount(record); branch < count; branch++) {
      const odds = branches?.[branch];
      if (isPlayers && (!odds || branch === 0 || odds.choice !== branches[branch - 1].choice)) sink.choice(transition);
      const weight = odds ? multiplyWeights(odds.weight, factor) : factor;
      sink.step(code.words, code.encodeAfter(transition, record, branch), weight, transition);
      if (odds && earnings?.length) payOut(earnings, odds, factor, sink);
    }
  }

  /** What the weights of each transition's branches are multiplied by; undefined if they can stay as they are. */
  private factorsOf(competing: TransitionList): Weight[] | undefined {
    const { net } = this.game;
    const { inscriptions } = net;
    const { records, count } = competing;
    if (this.isPlain && (this.areBindingsEven || !inscriptions.hasBranches)) return undefined;
    let isEven = this.isPlain;
    for (let index = 1; isEven && index < count; index++) {
      isEven = inscriptions.branchCount(records[index]) === inscriptions.branchCount(records[0]);
    }
    if (isEven || count === 1) return undefined;
    return weightsPerPart(net, competing, this.partsOf).weights;
  }

  private readonly partsOf = (record: number): Weight => {
    const { inscriptions } = this.game.net;
    return inscriptions.distributionOf(record)?.total ?? inscriptions.branchCount(record);
  };

  /** The same in a net with rates, where they also give the stay. */
  private factorsOfRace(competing: TransitionList): Weight[] | undefined {
    const unit = rateUnitOf(this.game.net, competing);
    this.latestStay = 0;
    if (!unit) return this.factorsOf(competing);
    const { weights, denominator } = weightsPerPart(this.game.net, competing, this.partsOf);
    let sum: Weight = 0;
    for (let index = 0; index < competing.count; index++)
      sum = addWeights(sum, multiplyWeights(weights[index], this.partsOf(competing.records[index])));
    const waits = this.meanWaits.get(denominator) ?? new Map<Weight, Amount>();
    this.latestStay = waits.get(sum) ?? lowestTerms(divide(rational(denominator, sum), unit));
    this.meanWaits.set(denominator, waits.set(sum, this.latestStay));
    return weights;
  }
}

function payOut(earnings: NonNullable<Rule["earnings"]>, { payouts }: Branch, factor: Weight, sink: StepSink): void {
  for (let index = 0; index < earnings.length; index++) {
    for (const { amounts, weight } of payouts)
      sink.earn(earnings[index].reward, amounts[index], multiplyWeights(weight, factor));
  }
}

/** The model's one token game, in a state's marking until the graph is next asked anything. */
export function markingAt(graph: StateGraph<NetModel>, state: number): TokenGame {
  const words = graph.words(state);
  graph.model.load(words, words.length);
  return graph.model.game;
}
