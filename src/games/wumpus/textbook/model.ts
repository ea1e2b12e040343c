/** The textbook's net with an agent choosing among its actions, for the explorer and for the simulator. */

import type { Measures } from "../../../analysis/expression.js";
import type { GamePlayable } from "../../../analysis/game-model.js";
import { GOES_ON, type StepSink } from "../../../markov/model.js";
import type { Random } from "../../../math/random.js";
import { NetModel } from "../../../nets/net-model.js";
import { netMeasures } from "../../../nets/place-measures.js";
import { Seat, type TextbookNet } from "./net.js";
import { ANY_ACTION, type TextbookPlayer } from "./players.js";
import { ACTIONS } from "./senses.js";

export type CreatePlayer = (seat: Seat) => TextbookPlayer;

const ACTIONS_IN = Array.from({ length: ANY_ACTION + 1 }, (_, mask) =>
  [...ACTIONS.keys()].filter((action) => mask & (1 << action)),
);

/** A state is the marking, and then the agent's memory, which is dropped once the game is over. */
export class TextbookModel extends NetModel {
  override readonly initial: Int32Array;
  readonly world: TextbookNet;
  private readonly seat: Seat;
  private readonly player: TextbookPlayer;
  private readonly words: Int32Array;

  constructor(world: TextbookNet, createPlayer: CreatePlayer) {
    super(world);
    this.world = world;
    this.seat = new Seat(world, this.game);
    this.player = createPlayer(this.seat);
    this.player.begin();
    this.words = new Int32Array(this.game.words.length + 1);
    this.initial = this.words.slice(0, this.encode());
  }

  override load(state: Int32Array, length: number): void {
    this.game.load(state, length - 1);
    if (this.seat.outcome === GOES_ON) this.player.load(state[length - 1]);
  }

  override ending(): number {
    return this.seat.outcome;
  }

  override choiceNames(state: Int32Array): string[] {
    this.load(state, state.length);
    return this.seat.outcome === GOES_ON ? ACTIONS_IN[this.player.candidates()].map((action) => ACTIONS[action]) : [];
  }

  override expand(state: Int32Array, length: number, sink: StepSink): number {
    const { seat, player } = this;
    this.load(state, length);
    if (seat.outcome !== GOES_ON) return seat.outcome;
    for (const action of ACTIONS_IN[player.candidates()]) {
      this.load(state, length);
      const points = seat.act(action, player);
      sink.choice(action);
      sink.step(this.words, this.encode(), 1, action);
      sink.earn(0, points, 1);
    }
    return GOES_ON;
  }

  private encode(): number {
    const length = this.game.encode();
    for (let index = 0; index < length; index++) this.words[index] = this.game.words[index];
    this.words[length] = this.seat.outcome === GOES_ON ? this.player.save() : 0;
    return length + 1;
  }
}

export class PlayableTextbook implements GamePlayable {
  readonly measures: Measures;
  readonly earned = new Float64Array(1);
  readonly seat: Seat;
  /** The index of the latest action. */
  acted = 0;
  private readonly player: TextbookPlayer;

  constructor(world: TextbookNet, createPlayer: CreatePlayer) {
    this.seat = new Seat(world);
    this.player = createPlayer(this.seat);
    this.measures = netMeasures(this.seat.game, world);
  }

  ending(): number {
    return this.seat.outcome;
  }

  latestLabel(): number {
    return this.acted;
  }

  restart(): void {
    this.seat.restart();
    this.player.begin();
    this.earned[0] = 0;
  }

  /** The actions that the agent would pick among evenly, while the game goes on. */
  options(): readonly number[] {
    return ACTIONS_IN[this.player.candidates()];
  }

  step(random: Random): number {
    if (this.seat.outcome !== GOES_ON) return this.seat.outcome;
    const actions = this.options();
    this.act(actions[random.below(actions.length)]);
    return GOES_ON;
  }

  act(action: number): void {
    this.acted = action;
    this.earned[0] += this.seat.act(action, this.player);
  }
}
