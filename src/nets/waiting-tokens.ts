/** Time in a marking whose tokens carry how long they are not ready. Without the clock itself, markings repeat. */

import { compare, type Rational, subtract, ZERO } from "../math/rational.js";
import type { ColouredNet } from "./coloured-net.js";
import type { TokenGame } from "./token-game.js";

/** For some places, how long before it is ready a token may be taken from there, by each transition that may. */
export function leadsByPlace({ inscriptions, ruleOf, arcStart, arcPlace }: ColouredNet): Map<number, Rational[]> {
  const leads = new Map<number, Rational[]>();
  for (const [transition, rule] of ruleOf.entries()) {
    for (const [port, lead] of inscriptions.rules[rule].plan.leads ?? []) {
      const place = arcPlace[arcStart[transition] + port];
      leads.set(place, [...(leads.get(place) ?? []), lead]);
    }
  }
  return leads;
}

export class WaitingTokens {
  private readonly game: TokenGame;
  private readonly leads: ReadonlyMap<number, Rational[]>;
  /** By content: the waits of its tokens, and what it is after some times. */
  private readonly known: { waits: Rational[]; later: Map<string, number> }[] = [];

  constructor(game: TokenGame) {
    this.game = game;
    this.leads = leadsByPlace(game.net);
  }

  /** Goes on to the next moment at which some token can be taken that could not before. Undefined if there is none. */
  passTime(): Rational | undefined {
    const { game } = this;
    const places: number[] = [];
    let soonest: Rational | undefined;
    for (let place = 0; place < game.marking.length; place++) {
      const { waits } = this.about(game.marking[place]);
      if (waits.length === 0) continue;
      places.push(place);
      const early = this.leads.get(place)?.flatMap((lead) => waits.map((wait) => subtract(wait, lead))) ?? [];
      for (const time of [...waits, ...early])
        if (compare(time, ZERO) > 0 && !(soonest && compare(soonest, time) <= 0)) soonest = time;
    }
    if (soonest)
      game.put(
        places,
        places.map((place) => this.after(game.marking[place], soonest)),
      );
    return soonest;
  }

  private about(content: number): WaitingTokens["known"][number] {
    const { multisets } = this.game.net.inscriptions;
    this.known[content] ??= {
      waits: multisets.coloursIn(content).flatMap((colour) => multisets.stamps.get(colour)?.wait ?? []),
      later: new Map(),
    };
    return this.known[content];
  }

  private after(content: number, time: Rational): number {
    const { multisets } = this.game.net.inscriptions;
    const [{ later }, key] = [this.about(content), `${time.numerator}/${time.denominator}`];
    const aged = ([colour, count]: [number, number]): [number, number] => {
      const stamp = multisets.stamps.get(colour);
      return [stamp ? multisets.stamped(stamp.plain, subtract(stamp.wait, time)) : colour, count];
    };
    if (!later.has(key)) later.set(key, multisets.intern(Array.from(multisets.get(content), aged)));
    return later.get(key) as number;
  }
}
