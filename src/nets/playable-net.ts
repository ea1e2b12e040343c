import type { Measures } from "../analysis/expression.js";
import type { Chooser, GamePlayable } from "../analysis/game.js";
import { GOES_ON } from "../markov/model.js";
import { WordTable } from "../markov/word-table.js";
import { Random } from "../math/random.js";
import { type Amount, formatFraction, toNumber, toRational } from "../math/rational.js";
import { toIntegers, totalWeight } from "../math/weights.js";
import { DISABLED } from "./coloured-net.js";
import { amountsKey, type Branch } from "./distribution.js";
import { Enabling, type TransitionList, weightsPerPart } from "./enabling.js";
import { type Colour, EMPTY } from "./multisets.js";
import { describeMarking, endingOf, type NetWithOutcomes } from "./net-model.js";
import { netMeasures } from "./place-measures.js";
import { TokenGame } from "./token-game.js";
import { choicesIn, drawsOf, isPlayersTurn, type NetChoice, placesOf, seatAt } from "./ways.js";

/** One step of a net's game. */
export interface NetFiring {
  transition: string;
  /** The values of its variables, the drawn ones too. */
  binding: Record<string, Colour>;
  /** The places that changed, with their new tokens. */
  changes: Record<string, string>;
  /** What it earned, as fractions. */
  earned: Record<string, string>;
}

/**
 * The token game under random firing. It shares only the firing rule with the explorer, so that it can check the chain
 * and the solvers. The way in which it uses random numbers decides what a seed gives, and so must not change.
 */
export class PlayableNet implements GamePlayable {
  readonly measures: Measures;
  readonly earned: Float64Array;
  /** Against a step of the built-in net, which needs no list of enabled transitions. */
  readonly stepCost = 4;
  protected readonly game: TokenGame;
  private readonly definition: NetWithOutcomes;
  private readonly enabling: Enabling;
  private readonly chooser?: Chooser;
  /** The markings in which the chooser was asked, and its answers. */
  private readonly asked = new WordTable();
  private readonly answers: (NetChoice | null)[] = [];
  private fired = 0;
  private readonly isWeighted: boolean;
  private readonly namesSeats: boolean;
  /** The places that hold tokens at first, if any transition around a lone such place may simply be tried. */
  private readonly occupied?: { count: number; sum: number };

  constructor(definition: NetWithOutcomes, chooser?: Chooser) {
    this.chooser = chooser;
    const { initial, inscriptions } = definition.net;
    const { rules } = inscriptions;
    inscriptions.multisets.fixOrder();
    this.definition = definition;
    this.earned = new Float64Array(definition.rewards?.length ?? 0);
    this.game = new TokenGame(definition.net);
    this.enabling = new Enabling(this.game);
    this.measures = netMeasures(this.game, definition);
    this.namesSeats = rules.some(({ namesSeat }) => namesSeat);
    this.isWeighted = rules.some(
      ({ weight = 1, hasBindingWeights, weighsEachBinding }) => weight !== 1 || hasBindingWeights || weighsEachBinding,
    );
    if (this.isWeighted || rules.some(({ bindsTokens, priority, isPlayers }) => !bindsTokens || priority || isPlayers))
      return;
    const places = [...initial.keys()].filter((place) => initial[place] !== EMPTY);
    this.occupied = { count: places.length, sum: places.reduce((sum, place) => sum + place, 0) };
  }

  latestLabel(): number {
    return this.fired;
  }

  restart(): void {
    this.game.reset();
    this.earned.fill(0);
  }

  ending(): number {
    return endingOf(this.definition, this.game, this.enabling);
  }

  step(random: Random): number {
    const { game, definition } = this;
    const stop = definition.stopOf?.(game) ?? GOES_ON;
    if (stop !== GOES_ON || this.tryLocally(random)) return stop;
    const competing = this.enabling.competing();
    if (competing.count === 0) return definition.outcomeOf(game);
    const seat = this.namesSeats ? seatAt(game, competing) : undefined;
    const hasChoice =
      this.chooser &&
      isPlayersTurn(game.net, competing) &&
      (competing.count > 1 || game.net.inscriptions.bindingCount(competing.records[0]) > 1);
    const answer = hasChoice && this.answerIn(competing, seat);
    if (answer) {
      this.fireChoice(answer, random);
      return GOES_ON;
    }
    const index = this.isWeighted ? this.pickByWeight(competing, random) : random.below(competing.count);
    this.fireAtRandom(competing.transitions[index], competing.records[index], random);
    return GOES_ON;
  }

  protected fire(transition: number, record: number, branch: number, amounts: readonly Amount[]): void {
    const { inscriptions, ruleOf } = this.game.net;
    const { earnings = [] } = inscriptions.rules[ruleOf[transition]];
    for (let index = 0; index < earnings.length; index++) {
      const amount = amounts[index];
      this.earned[earnings[index].reward] += typeof amount === "object" ? toNumber(amount) : Number(amount);
    }
    this.fired = transition;
    this.game.fire(transition, record, branch);
  }

  /**
   * If only one place holds tokens, tries one of its n transitions, which is quicker than listing them. With k enabled,
   * that try and then a fair pick give each the chance 1/n + (1 - k/n)/k = 1/k.
   */
  private tryLocally(random: Random): boolean {
    const place = this.onlyOccupiedPlace();
    if (place === undefined) return false;
    const { adjacent, adjacentStart } = this.enabling;
    const candidates = adjacentStart[place + 1] - adjacentStart[place];
    if (candidates === 0) return false;
    const transition = adjacent[adjacentStart[place] + random.below(candidates)];
    const record = this.game.recordOf(transition);
    if (record === DISABLED) return false;
    const { inscriptions } = this.game.net;
    if (inscriptions.branchCount(record) === 1 && !inscriptions.distributionOf(record))
      this.fire(transition, record, 0, []);
    else this.fireAtRandom(transition, record, random);
    return true;
  }

  private onlyOccupiedPlace(): number | undefined {
    if (!this.occupied) return undefined;
    const { game } = this;
    let { count, sum } = this.occupied;
    game.orderChanged();
    for (let index = 0; index < game.changedCount; index++) {
      const place = game.changed[index];
      const change = Number(game.marking[place] !== EMPTY) - Number(game.net.initial[place] !== EMPTY);
      count += change;
      sum += change * place;
    }
    return count === 1 ? sum : undefined;
  }

  private pickByWeight(competing: TransitionList, random: Random): number {
    const items = weightsPerPart(this.game.net, competing, () => 1).weights.map((weight) => ({ weight }));
    return random.pick(items, BigInt(totalWeight(items)));
  }

  /** Null if the chooser leaves it to chance. */
  private answerIn(competing: TransitionList, seat?: string): NetChoice | null {
    const { game, answers } = this;
    const marking = this.asked.intern(game.words, game.encode());
    if (answers[marking] === undefined) {
      const choices = choicesIn(game, competing);
      const index = this.chooser?.(
        describeMarking(game, this.definition, true),
        choices.map(({ name }) => name),
        seat,
      );
      answers[marking] = index === undefined ? null : choices[index];
    }
    return answers[marking];
  }

  private fireChoice({ transition, record, choice }: NetChoice, random: Random): void {
    const branches = this.game.net.inscriptions.distributionOf(record)?.branches;
    if (!branches) {
      this.fire(transition, record, choice, []);
      return;
    }
    const own = branches.filter((branch) => branch.choice === choice);
    const drawn = own[random.pick(own, totalWeight(own))];
    this.fireBranch(transition, record, branches.indexOf(drawn), drawn, random);
  }

  private fireAtRandom(transition: number, record: number, random: Random): void {
    const { inscriptions } = this.game.net;
    const distribution = inscriptions.distributionOf(record);
    if (!distribution) {
      this.fire(transition, record, random.below(inscriptions.branchCount(record)), []);
      return;
    }
    const branch = random.pick(distribution.branches, distribution.total);
    this.fireBranch(transition, record, branch, distribution.branches[branch], random);
  }

  private fireBranch(
    transition: number,
    record: number,
    branch: number,
    { payouts, weight }: Branch,
    random: Random,
  ): void {
    this.fire(transition, record, branch, payouts[payouts.length > 1 ? random.pick(payouts, weight) : 0].amounts);
  }
}

/** Plays as `PlayableNet` does, and says what each step was. */
export class TracedNet extends PlayableNet {
  private firing!: NetFiring;
  /** Draws that meet are one branch, so which of them it was is settled by a stream that no run uses. */
  private readonly tieBreaker: Random;

  constructor(definition: NetWithOutcomes, seed: number, chooser?: Chooser) {
    super(definition, chooser);
    this.tieBreaker = new Random(seed, -1);
  }

  latest(): NetFiring {
    return this.firing;
  }

  protected override fire(transition: number, record: number, branch: number, amounts: readonly Amount[]): void {
    const { net, marking } = this.game;
    const { inscriptions } = net;
    const places = placesOf(net, transition);
    const before = marking.slice();
    const earned = amountsKey(amounts);
    const draws = drawsOf(this.game, transition, record, branch).filter((draw) => amountsKey(draw.amounts) === earned);
    super.fire(transition, record, branch, amounts);
    const weights = toIntegers(draws.map(({ chance }) => chance));
    const drawn = this.tieBreaker.pick(
      weights.map((weight) => ({ weight })),
      weights.reduce((total, weight) => total + weight),
    );
    const { earnings = [] } = inscriptions.rules[net.ruleOf[transition]];
    const changed = places.filter((place) => marking[place] !== before[place]);
    this.firing = {
      transition: net.transitionName(transition),
      binding: draws[drawn].binding,
      changes: Object.fromEntries(
        changed.map((place) => [net.placeName(place), inscriptions.multisets.textOf(marking[place])]),
      ),
      earned: Object.fromEntries(earnings.map(({ name }, index) => [name, formatFraction(toRational(amounts[index]))])),
    };
  }
}
