/** Tells when a run's markings have stopped recurring, so that remembering firings only costs. It looks at that run alone. */

import type { TokenGame } from "./token-game.js";

export const STEPS_PER_LOOK = 32;
/** A place that gains more different tokens is piling up. */
const MOST_COLOURS_GAINED = 64;
/** A short run is like the others, even if it never meets a marking twice. */
const STEPS_OF_LONG_RUN = 16_384;
const STEPS_PER_LONG_LOOK = 1024;
/** A place that is new at so many looks in a row holds a counter, or grows. */
const NEW_CONTENTS = 16;

export class Growth {
  private readonly game: TokenGame;
  /** By place: the contents at the looks since one was last seen again. */
  private readonly seen = new Map<number, Set<number>>();

  constructor(game: TokenGame) {
    this.game = game;
  }

  /** Is asked at every multiple of STEPS_PER_LOOK. */
  hasBegun(steps: number): boolean {
    const { game, seen } = this;
    const { initial, inscriptions } = game.net;
    const { table } = inscriptions.multisets;
    if (steps <= STEPS_OF_LONG_RUN && seen.size > 0) seen.clear();
    for (let index = 0; index < game.changedCount; index++) {
      const place = game.changed[index];
      const content = game.marking[place];
      // Two words hold 32 colours.
      const isLarge = 16 * table.lengthOf(content) > MOST_COLOURS_GAINED;
      if (isLarge && table.coloursOf(content).length > table.coloursOf(initial[place]).length + MOST_COLOURS_GAINED)
        return true;
    }
    if (steps <= STEPS_OF_LONG_RUN || steps % STEPS_PER_LONG_LOOK !== 0) return false;
    return game.marking.some((content, place) => {
      const earlier = seen.get(place);
      const contents = earlier && !earlier.has(content) ? earlier : new Set<number>();
      seen.set(place, contents.add(content));
      return contents.size > NEW_CONTENTS;
    });
  }
}
