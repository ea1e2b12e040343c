import type { StateGraph } from "../analysis/state-graph.js";
import { discoverers } from "../markov/condensation.js";
import { GOES_ON } from "../markov/model.js";
import { add, lowestTerms, type Rational, rational, ZERO } from "../math/rational.js";
import { addWeights } from "../math/weights.js";
import { Enabling, weightsPerPart } from "./enabling.js";
import { describeMarking, endingOf, markingAt, type NetModel, type NetWithOutcomes } from "./net-model.js";
import { TokenGame } from "./token-game.js";
import { type Firing, placesOf, waysToFire } from "./ways.js";

export interface TakenStep {
  readonly firing: Firing;
  readonly binding: string;
  /** When it fired, in a net with delays. */
  readonly time: Rational;
  /** The marking in which it fired, as words. */
  readonly earlier: Int32Array;
  /** As a graph identifies that marking. */
  readonly identity?: string;
}

/** The token game, played by hand and taken back. Once one of the net's functions has failed, it is of no more use. */
export class Stepper {
  readonly game: TokenGame;
  readonly taken: TakenStep[] = [];
  /** That of the next firing, or else of the last. Tokens wait from then on. */
  time: Rational = ZERO;
  private readonly definition: NetWithOutcomes;
  private readonly enabling: Enabling;
  /** Of the marking before any time passed. */
  private identity?: string;

  constructor(definition: NetWithOutcomes) {
    this.definition = definition;
    this.game = new TokenGame(definition.net);
    this.enabling = new Enabling(this.game);
    this.wait();
  }

  /** Plays these from the start, as far as they can be fired. */
  goTo(firings: readonly Firing[]): void {
    const { taken } = this;
    const differing = taken.findIndex(({ firing }, step) => `${firing}` !== `${firings[step]}`);
    if (differing >= 0) {
      const [{ earlier, time, identity }] = taken.splice(differing);
      this.game.load(earlier, earlier.length);
      [this.time, this.identity] = [time, identity];
    }
    for (const firing of firings.slice(taken.length)) if (!this.fire(firing)) return;
  }

  /** The transitions that compete, each with its chance of being the next. None once the game is over. */
  enabled(): { transition: number; chance: Rational }[] {
    if (this.stop() !== GOES_ON) return [];
    const competing = this.enabling.competing();
    const { weights } = weightsPerPart(this.game.net, competing, () => 1);
    const total = weights.reduce(addWeights, 0);
    return weights.map((weight, index) => ({
      transition: competing.transitions[index],
      chance: lowestTerms(rational(weight, total)),
    }));
  }

  /** Undefined while the game goes on. */
  outcome(): string | undefined {
    return this.definition.outcomes[endingOf(this.definition, this.game, this.enabling)];
  }

  /** As a graph identifies the same marking. */
  identify(): string {
    return this.identity ?? describeMarking(this.game, this.definition, true);
  }

  private wait(): void {
    if (this.definition.timing !== "delays") return;
    this.identity = describeMarking(this.game, this.definition, true);
    const waited = this.stop() === GOES_ON ? this.enabling.wait() : ZERO;
    if (this.enabling.competing().count > 0) this.time = lowestTerms(add(this.time, waited));
  }

  private stop(): number {
    return this.definition.stopOf?.(this.game) ?? GOES_ON;
  }

  private fire(firing: Firing): boolean {
    const { game } = this;
    const [transition, index] = firing;
    const way = this.enabled().some((other) => other.transition === transition) && waysToFire(game, transition)[index];
    if (!way) return false;
    const { time, identity } = this;
    this.taken.push({ firing, binding: way.binding, time, identity, earlier: game.words.slice(0, game.encode()) });
    game.put(placesOf(game.net, transition), way.contents);
    this.wait();
    return true;
  }
}

/** Finds the firings by which a `Stepper` gets to the markings of a graph. */
export class Routes {
  private readonly graph: StateGraph<NetModel>;
  private readonly parent: Int32Array;
  private readonly firingInto = new Map<number, Firing>();

  constructor(graph: StateGraph<NetModel>) {
    this.graph = graph;
    this.parent = discoverers(graph.chain, graph.chain.states - 1);
  }

  /** The shortest way that the state-space report names. Undefined if it is longer than `maxSteps`. */
  to(end: number, maxSteps: number): Firing[] | undefined {
    const path: number[] = [];
    for (let state = end; state !== 0; state = this.parent[state]) if (path.push(state) > maxSteps) return undefined;
    return path.reverse().map((state) => this.firingInto.get(state) ?? this.findFiringInto(state));
  }

  private findFiringInto(state: number): Firing {
    const { graph } = this;
    const source = this.parent[state];
    const first = graph.chain.rowStart[source];
    const transition = graph.labels(source)[graph.chain.target.indexOf(state, first) - first];
    const { net, marking } = markingAt(graph, state);
    const wanted = `${placesOf(net, transition).map((place) => marking[place])}`;
    graph.model.competingIn(graph.words(source), graph.words(source).length);
    const ways = waysToFire(graph.model.game, transition);
    const firing: Firing = [transition, ways.findIndex(({ contents }) => `${contents}` === wanted)];
    this.firingInto.set(state, firing);
    return firing;
  }
}
