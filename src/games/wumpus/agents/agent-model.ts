import type { Measures } from "../../../analysis/expression.js";
import type { GamePlayable } from "../../../analysis/game-model.js";
import { GOES_ON, type StepSink } from "../../../markov/model.js";
import type { Random } from "../../../math/random.js";
import { parseRational, type Rational } from "../../../math/rational.js";
import { divideWeights, multiplyWeights, narrowed, totalWeight, type Weight } from "../../../math/weights.js";
import type { Distribution } from "../../../nets/distribution.js";
import { NetModel } from "../../../nets/net-model.js";
import { netMeasures } from "../../../nets/place-measures.js";
import { TokenGame } from "../../../nets/token-game.js";
import { outcomeIn } from "../move.js";
import { statusIn, type WumpusNet } from "../net.js";
import { DIRECTIONS } from "./names.js";
import type { AgentSpec } from "./spec.js";
import { BUMP, stepName, Walker } from "./walker.js";

/** A world's net under its own random firing. */
export class WorldModel extends NetModel {
  readonly world: WumpusNet;

  constructor(world: WumpusNet) {
    super(world);
    this.world = world;
  }
}

/**
 * The net with an agent choosing among its firings. A state is the length of the marking, the marking, and the
 * agent's memory. A stopped agent's memory can't matter any more, so it is dropped, and such states merge.
 */
class AgentModel extends WorldModel {
  override readonly initial: Int32Array;
  private readonly spec: AgentSpec;
  private readonly walker: Walker;
  private readonly words: Int32Array;
  private readonly markingWords: Int32Array;
  /** What the weights of every move's branches add up to. */
  private readonly shotTotal: Weight;

  constructor(world: WumpusNet, spec: AgentSpec) {
    super(world);
    this.spec = spec;
    this.shotTotal = narrowed((parseRational(world.rules.miss) as Rational).denominator);
    this.walker = new Walker(world, this.game, spec);
    this.markingWords = new Int32Array(this.game.words.length);
    this.words = new Int32Array(1 + this.markingWords.length + this.walker.mind.maxWords);
    this.initial = this.words.slice(0, this.encode());
  }

  override load(state: Int32Array, length: number): void {
    for (let index = 0; index < state[0]; index++) this.markingWords[index] = state[1 + index];
    this.game.load(this.markingWords, state[0]);
    this.walker.relocate();
    if (this.walker.isWalking) this.walker.mind.load(state, 1 + state[0], length);
  }

  override ending(): number {
    return this.walker.isWalking ? GOES_ON : this.world.outcomeOf(this.game);
  }

  override choiceNames(state: Int32Array): string[] {
    this.load(state, state.length);
    const candidates = this.walker.isWalking ? this.walker.candidates() : 0;
    return DIRECTIONS.filter((_, direction) => candidates & (1 << direction));
  }

  override stepName(label: number): string {
    return stepName(this.world, label);
  }

  override expand(state: Int32Array, length: number, sink: StepSink): number {
    this.load(state, length);
    if (!this.walker.isWalking) return this.world.outcomeOf(this.game);
    const candidates = this.walker.candidates();
    const onlyOne = (candidates & (candidates - 1)) === 0;
    const { walker, shotTotal } = this;
    const weights = walker.mind.weights?.(walker.place) ?? this.spec.weights;
    for (let meant = 0, moved = false; meant < 4; meant++) {
      if (!(candidates & (1 << meant))) continue;
      sink.choice(meant);
      for (const { direction, weight } of this.world.courses[meant]) {
        const share = multiplyWeights(onlyOne ? 1 : weights[meant], weight);
        let distribution: Distribution | undefined;
        for (let branch = 0; branch < (distribution?.branches.length ?? 1); branch++, moved = true) {
          if (moved) this.load(state, length);
          if (this.world.rules.miss !== "0") distribution = walker.distributionTowards(direction);
          const part = distribution
            ? divideWeights(multiplyWeights(distribution.branches[branch].weight, shotTotal), distribution.total)
            : shotTotal;
          const label = walker.move(direction, branch, meant);
          sink.step(this.words, this.encode(), multiplyWeights(share, part), label);
        }
      }
    }
    return GOES_ON;
  }

  private encode(): number {
    const { game, words, walker } = this;
    words[0] = game.encode();
    for (let index = 0; index < words[0]; index++) words[1 + index] = game.words[index];
    return walker.isWalking ? walker.mind.save(words, 1 + words[0]) : 1 + words[0];
  }
}

/** A world under an agent, for the explorer. */
export function modelOf(world: WumpusNet, spec: AgentSpec): WorldModel {
  return spec.isPlain && world.rules.slip === "0" ? new WorldModel(world) : new AgentModel(world, spec);
}

/** The directions that an agent picks among, with their weights. */
interface Choice {
  options: readonly { direction: number; weight: Weight }[];
  total: Weight;
  isEven: boolean;
}

function choiceAmong(candidates: number, weights: readonly Weight[]): Choice {
  const options = weights
    .map((weight, direction) => ({ direction, weight }))
    .filter(({ direction }) => candidates & (1 << direction));
  const total = totalWeight(options);
  return { options, total, isEven: total === options.length };
}

/** A game in a world, for the simulator. Its marking and its latest firing can be looked at. */
export class PlayableWorld implements GamePlayable {
  readonly measures: Measures;
  readonly world: WumpusNet;
  readonly game: TokenGame;
  readonly walker: Walker;
  /** The transition of the latest step, or BUMP. */
  fired = BUMP;
  /** Whether a move always goes as it was meant. */
  private readonly isCertain: boolean;
  /** For each set of candidates; or for each place, if the agent has chances of its own. */
  private readonly choices: Choice[] = [];
  private readonly weights: readonly Weight[];

  constructor(world: WumpusNet, spec: AgentSpec) {
    this.world = world;
    this.isCertain = world.rules.slip === "0" && world.rules.miss === "0";
    this.game = new TokenGame(world.net);
    this.walker = new Walker(world, this.game, spec);
    this.weights = spec.weights;
    this.measures = netMeasures(this.game, world);
  }

  ending(): number {
    return this.walker.isWalking ? GOES_ON : outcomeIn(statusIn(this.game.marking[this.walker.place]));
  }

  latestLabel(): number {
    return this.fired;
  }

  restart(): void {
    this.walker.restart();
  }

  /** The directions that the agent would pick among, while it walks. */
  options(): Choice {
    const { walker, choices } = this;
    if (!walker.isWalking) return choiceAmong(0, this.weights);
    const { mind, place } = walker;
    const candidates = walker.candidates();
    const key = mind.weights ? place : candidates;
    choices[key] ??= choiceAmong(candidates, mind.weights?.(place) ?? this.weights);
    return choices[key];
  }

  pickDirection(random: Random): number {
    const { options, total, isEven } = this.options();
    return options[isEven ? random.below(options.length) : random.pick(options, total)].direction;
  }

  step(random: Random): number {
    if (!this.walker.isWalking) return this.ending();
    this.move(this.pickDirection(random), random);
    return GOES_ON;
  }

  /** Chance decides whether the move slips, and whether a shot misses. */
  move(meant: number, random: Random): void {
    this.fired = this.isCertain ? this.walker.move(meant) : this.moveByChance(meant, random);
  }

  private moveByChance(meant: number, random: Random): number {
    const courses = this.world.courses[meant];
    const { direction } = courses[random.pick(courses, totalWeight(courses))];
    const distribution = this.walker.distributionTowards(direction);
    return this.walker.move(
      direction,
      distribution ? random.pick(distribution.branches, distribution.total) : 0,
      meant,
    );
  }
}
