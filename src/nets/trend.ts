/** Finds the place that keeps growing, where nothing proves that it always will. */

import type { GameModel } from "../analysis/game-model.js";
import type { Trail } from "../markov/growth.js";
import { NO_SINK } from "../markov/model.js";
import { Random } from "../math/random.js";
import { NetoddsError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { quoted } from "../text/safe.js";
import type { Multisets } from "./multisets.js";
import type { TokenGame } from "./token-game.js";

type Way = Pick<Trail, "steps" | "stateAt">;

/** A size keeps growing if it sets a record in each of so many parts of the trails. */
const PARTS = 4;
/** So many markings at the end of each part are measured, since sizes go up and down within a round. */
const MARKINGS_PER_PART = 16;
const MOST_CHARACTERS_READ = 2e7;
const WALK = { count: 3, steps: 400, branches: 300_000, bytes: 5e7, leastGain: 8 };
const STRINGS = /"(?:\\.|[^"\\])*"/g;

/** In the order of `sizesOf`. Scores and turns rise for a while in any game, so numbers count only on long trails. */
const SIZES = [
  { what: "its tokens", fewestSteps: 8 },
  { what: "the elements of its longest token", fewestSteps: 8 },
  { what: "the characters in its strings", fewestSteps: 8 },
  { what: "its largest number", fewestSteps: 40 },
];

function sizesOf(content: number, multisets: Multisets): { sizes: number[]; characters: number } {
  let [tokens, elements, letters, largest, characters] = [0, 0, 0, 0, 0];
  for (const [colour, count] of multisets.get(content)) {
    const text = multisets.keyOf(colour);
    const bare = text.replace(STRINGS, "");
    tokens += count;
    elements = Math.max(elements, bare.match(/[,[](?![\])])/g)?.length ?? 0);
    letters = Math.max(letters, text.length - bare.length);
    for (const [digits] of bare.matchAll(/(?<![\w.])\d+/g)) largest = Math.max(largest, Number(digits));
    characters += text.length;
  }
  return { sizes: [tokens, elements, letters, largest], characters };
}

/** Games played at random, or none if one of them ends or costs too much. */
function walksOf(model: GameModel): Way[] {
  const mostBytes = (model.memory?.bytes ?? 0) + WALK.bytes;
  const [walks, random] = [[] as Way[], new Random(0, 0)];
  let branches = 0;
  while (walks.length < WALK.count) {
    const states = [model.initial];
    while (states.length <= WALK.steps) {
      const [state, next] = [states[states.length - 1], [] as Int32Array[]];
      model.expand(state, state.length, {
        ...NO_SINK,
        step: (words, length) => void next.push(words.slice(0, length)),
      });
      branches += next.length;
      if (next.length === 0 || branches > WALK.branches || (model.memory?.bytes ?? 0) > mostBytes) return [];
      states.push(next[random.below(next.length)]);
    }
    walks.push({ steps: WALK.steps, stateAt: (step) => states[step] });
  }
  return walks;
}

/** `model` puts `game` in the marking of a state that it looks at. */
export function trendOf(trails: Iterable<Trail>, model: GameModel, game: TokenGame): string | undefined {
  const seen = trendAlong(trails, model, game, () => true);
  if (seen) return seen;
  // Where markings branch widely, the search has not gone deep. By chance alone a size may rise, but not so much.
  try {
    return trendAlong(walksOf(model), model, game, (first, last) => last >= 2 * first + WALK.leastGain);
  } catch (error) {
    if (error instanceof NetoddsError) return undefined;
    throw error;
  }
}

function trendAlong(
  trails: Iterable<Way>,
  model: GameModel,
  game: TokenGame,
  isEnough: (first: number, last: number) => boolean,
): string | undefined {
  const { net, marking } = game;
  const known = new Map<number, number[]>();
  /** By place, size and part. */
  const records = new Map<number, number[][]>();
  let [steps, characters] = [0, 0];
  const measured = (content: number): number[] => {
    if (!known.has(content)) {
      const found = sizesOf(content, net.inscriptions.multisets);
      known.set(content, found.sizes);
      characters += found.characters;
    }
    return known.get(content) as number[];
  };
  const note = (place: number, part: number): void => {
    const own = records.get(place) ?? measured(net.initial[place]).map((size) => new Array(PARTS).fill(size));
    records.set(place, own);
    for (const [kind, size] of measured(marking[place]).entries()) own[kind][part] = Math.max(own[kind][part], size);
  };
  for (const trail of trails) {
    steps = Math.max(steps, trail.steps);
    for (let back = 0; back < Math.min(MARKINGS_PER_PART, trail.steps / PARTS); back++) {
      for (let part = 0; part < PARTS && (back === 0 || characters < MOST_CHARACTERS_READ); part++) {
        const state = trail.stateAt(Math.ceil((trail.steps * (part + 1)) / PARTS) - back);
        if (model.look(state, state.length)) for (const place of game.changedPlaces()) note(place, part);
      }
    }
    if (characters > MOST_CHARACTERS_READ || steps * PARTS > MOST_CHARACTERS_READ / 100) break;
  }
  for (const [kind, { what, fewestSteps }] of SIZES.entries()) {
    const [fastest] = Array.from(records, ([place, own]) => ({ place, sizes: own[kind] }))
      .filter(({ sizes }) => steps >= fewestSteps && sizes.every((size, part) => part === 0 || size > sizes[part - 1]))
      .filter(({ sizes }) => isEnough(sizes[0], sizes[PARTS - 1]))
      .sort((a, b) => b.sizes[PARTS - 1] - b.sizes[0] - (a.sizes[PARTS - 1] - a.sizes[0]));
    if (!fastest) continue;
    const [from, to] = [fastest.sizes[0], fastest.sizes[PARTS - 1]].map(grouped);
    const span = `between firings ${grouped(Math.ceil(steps / PARTS))} and ${grouped(steps)}`;
    return `The place ${quoted(net.placeName(fastest.place))} keeps growing, and may be unbounded: ${what} went from ${from} to ${to} ${span}.`;
  }
  return undefined;
}
