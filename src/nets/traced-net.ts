/** Plays as `PlayableNet` does, and says what each step was. */

import type { Chooser } from "../analysis/game.js";
import { Random } from "../math/random.js";
import { type Amount, formatFraction, toRational } from "../math/rational.js";
import { toIntegers } from "../math/weights.js";
import type { Colour } from "./colour.js";
import { amountsKey } from "./distribution.js";
import type { NetWithOutcomes } from "./net-model.js";
import type { PiledRun } from "./piled-run.js";
import type { PiledFiring, PiledTransition } from "./piled-transition.js";
import type { Binding } from "./plan.js";
import { PlayableNet } from "./playable-net.js";
import { drawsOf, placesOf } from "./ways.js";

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

export class TracedNet extends PlayableNet {
  protected override readonly isTraced = true;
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
    const [before, earned] = [marking.slice(), amountsKey(amounts)];
    const draws = drawsOf(this.game, transition, record, branch).filter((draw) => amountsKey(draw.amounts) === earned);
    super.fire(transition, record, branch, amounts);
    const { binding } = draws[this.tieBreaker.pickAmong(toIntegers(draws.map(({ chance }) => chance)))];
    const changed = placesOf(net, transition).filter((place) => marking[place] !== before[place]);
    this.note(transition, binding, changed, amounts);
  }

  protected override fireInPiles(piled: PiledRun, transition: PiledTransition, random: Random): PiledFiring {
    const firing = super.fireInPiles(piled, transition, random);
    const changed = transition.places.filter((_, port) =>
      firing.moves.some((at, index) => index % 3 === 0 && at === port),
    );
    this.note(transition.number, firing.binding as Binding, changed, firing.amounts);
    return firing;
  }

  private note(transition: number, binding: Binding, changed: readonly number[], amounts: readonly Amount[]): void {
    const { net, marking } = this.game;
    const { rules, multisets } = net.inscriptions;
    const { earnings = [] } = rules[net.ruleOf[transition]];
    this.firing = {
      transition: net.transitionName(transition),
      binding,
      changes: Object.fromEntries(changed.map((place) => [net.placeName(place), multisets.textOf(marking[place])])),
      earned: Object.fromEntries(earnings.map(({ name }, index) => [name, formatFraction(toRational(amounts[index]))])),
    };
  }
}
