import type { Measures } from "../analysis/expression.js";
import type { Chooser } from "../analysis/game.js";
import type { GamePlayable } from "../analysis/game-model.js";
import { type Clock, CUT_OFF, GOES_ON } from "../markov/model.js";
import { WordTable } from "../markov/word-table.js";
import type { Random } from "../math/random.js";
import { type Amount, toNumber } from "../math/rational.js";
import { addWeights, totalWeight } from "../math/weights.js";
import { DISABLED, type TransitionList } from "./coloured-net.js";
import type { Branch } from "./distribution.js";
import { Enabling, rateUnitOf, weightsPerPart } from "./enabling.js";
import { Growth, STEPS_PER_LOOK } from "./growth.js";
import { EMPTY } from "./multisets.js";
import { describeMarking, endingOf, type NetWithOutcomes } from "./net-model.js";
import { PiledRun } from "./piled-run.js";
import type { PiledFiring, PiledTransition } from "./piled-transition.js";
import { netMeasures } from "./place-measures.js";
import { TokenGame } from "./token-game.js";
import { choicesIn, isPlayersTurn, type NetChoice, seatAt } from "./ways.js";

/**
 * The token game under random firing. It shares only the firing rule with the explorer, so that it can check the chain
 * and the solvers. Where markings don't recur, the run goes on in piles. The way in which it uses random numbers decides what a seed gives, and so must not change.
 */
export class PlayableNet implements GamePlayable {
  readonly measures: Measures;
  readonly earned: Float64Array;
  readonly collected: Float64Array;
  readonly clock?: Clock;
  /** Against a step of the built-in net, which needs no list of enabled transitions. */
  readonly stepCost: number;
  protected readonly game: TokenGame;
  protected readonly isTraced: boolean = false;
  /** Made when a run first needs it. `piled` is set while one does. */
  private piledRun?: PiledRun;
  private piled?: PiledRun;
  /** Left out if a run must not go on in piles, which know no policy and no hidden place. */
  private readonly growth?: Growth;
  private run: [seed: number, run: number] = [0, 0];
  private steps = 0;
  private readonly definition: NetWithOutcomes;
  private readonly enabling: Enabling;
  private readonly chooser?: Chooser;
  /** The markings in which the chooser was asked, and its answers. */
  private readonly asked = new WordTable();
  private readonly answers: (NetChoice | null)[] = [];
  private fired = 0;
  private rateUnit?: number;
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
    this.collected = new Float64Array(definition.monitors?.collectors.length ?? 0);
    this.stepCost = definition.needsPiles ? 200 : 4;
    if (definition.timing) this.clock = { now: 0, until: Number.POSITIVE_INFINITY, warmUp: 0 };
    if (!chooser && !definition.seenPlaces) this.growth = new Growth(this.game);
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

  restart(seed: number, run: number): void {
    this.game.reset();
    this.earned.fill(0);
    this.piled?.multisets.endPiles();
    [this.piled, this.steps, this.run[0], this.run[1]] = [undefined, 0, seed, run];
    if (this.clock) this.clock.now = 0;
    if (this.definition.needsPiles) this.beginPiles();
  }

  finish(): void {
    if (this.piled) this.collected.set(this.piled.finish());
  }

  ending(): number {
    return this.piled ? this.piled.ending() : endingOf(this.definition, this.game, this.enabling);
  }

  step(random: Random): number {
    const { game, definition } = this;
    if (++this.steps % STEPS_PER_LOOK === 0 && !this.piled && this.growth?.hasBegun(this.steps)) this.beginPiles();
    if (this.piled) return this.stepInPiles(this.piled, random);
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
    if (this.clock && !this.awaitRace(this.clock, competing, random)) return CUT_OFF;
    const index = this.isWeighted ? this.pickByWeight(competing, random) : random.below(competing.count);
    this.fireAtRandom(competing.transitions[index], competing.records[index], random);
    return GOES_ON;
  }

  protected fire(transition: number, record: number, branch: number, amounts: readonly Amount[]): void {
    this.earn(transition, amounts);
    this.game.fire(transition, record, branch);
  }

  protected fireInPiles(piled: PiledRun, transition: PiledTransition, random: Random): PiledFiring {
    const firing = piled.fire(transition, random, this.isTraced);
    this.earn(transition.number, firing.amounts);
    return firing;
  }

  private beginPiles(): void {
    this.piledRun ??= new PiledRun(this.game, this.definition, this.clock);
    this.piled = this.piledRun;
    this.piled.begin(...this.run);
  }

  private stepInPiles(piled: PiledRun, random: Random): number {
    const next = piled.next(random);
    if (typeof next === "number") return next;
    this.fireInPiles(piled, next, random);
    return GOES_ON;
  }

  /** Moves the clock to the end of a race, if there is one. False if the run ends first. */
  private awaitRace(clock: Clock, competing: TransitionList, random: Random): boolean {
    const unit = rateUnitOf(this.game.net, competing);
    if (!unit) return true;
    const { weights, denominator } = weightsPerPart(this.game.net, competing, () => 1);
    this.rateUnit ??= toNumber(unit);
    const end =
      clock.now + (random.exponential() * Number(denominator)) / (Number(weights.reduce(addWeights)) * this.rateUnit);
    clock.now = Math.min(end, clock.until);
    return end <= clock.until;
  }

  private earn(transition: number, amounts: readonly Amount[]): void {
    const { inscriptions, ruleOf } = this.game.net;
    const { earnings = [] } = inscriptions.rules[ruleOf[transition]];
    for (let index = 0; index < earnings.length; index++) {
      const amount = amounts[index];
      this.earned[earnings[index].reward] += typeof amount === "object" ? toNumber(amount) : Number(amount);
    }
    this.fired = transition;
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
    // Either way is fair. The slower one is what seeds of nets without time rely on.
    return random.pick(items, this.clock ? totalWeight(items) : BigInt(totalWeight(items)));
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
