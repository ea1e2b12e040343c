/** A net's names, tokens and ways to fire, in words. */

import { formsOf, shortForms } from "../../../draw/graph-words.js";
import type { HeldTokens } from "../../../draw/page-marks.js";
import { formatFraction, type Rational } from "../../../math/rational.js";
import type { CompiledNet } from "../../../nets/compile.js";
import type { Multiset, Multisets } from "../../../nets/multisets.js";
import type { TokenGame } from "../../../nets/token-game.js";
import { formatMultiset } from "../../../nets/token-text.js";
import { placesOf, type Way } from "../../../nets/ways.js";
import { shortened } from "../../../text/safe.js";

interface ShortNames {
  /** Each will do in a condition. */
  places: string[];
  transitions: string[];
}

/** Only those of CPN Tools have shorter forms. */
export function shortNames({ placeNames, placeNumbers, transitionNames, tokensAreText }: CompiledNet): ShortNames {
  if (!tokensAreText) return { places: [...placeNames], transitions: [...transitionNames] };
  return {
    places: placeNames.map((name, place) => formsOf(name).find((form) => placeNumbers.get(form) === place) ?? name),
    transitions: transitionNames.map(shortForms(transitionNames)),
  };
}

/** Of tokens, or of a binding. */
const MAX_TEXT_LENGTH = 2000;

/** By place. Given the time, a token that is not ready has a stamp in place of its wait. */
export function heldTokens({ net, marking }: TokenGame, now?: Rational): HeldTokens[] {
  const { multisets } = net.inscriptions;
  return Array.from(marking, (content) => {
    const count = [...multisets.get(content).values()].reduce((sum, more) => sum + more, 0);
    const text = now ? formatMultiset(multisets.get(content), multisets, false, now) : multisets.textOf(content);
    return { count, text: count === 0 || text === `${count}\`()` ? "" : shortened(text, MAX_TEXT_LENGTH) };
  });
}

export interface ListedWay {
  binding: string;
  /** Empty if the bindings tell the ways apart. A draw on an arc has no variable, and shows only in the tokens. */
  effect: string;
  chance: string;
}

const WAYS_LISTED = 500;

function surplus(multiset: Multiset, other: Multiset): Multiset {
  const differences = Array.from(multiset, ([colour, count]) => [colour, count - (other.get(colour) ?? 0)] as const);
  return new Map(differences.filter(([, count]) => count > 0));
}

/** Such as "loses 1`2 and gains 1`3". Empty if the contents are the same. */
function changeText(multisets: Multisets, before: number, after: number): string {
  const [had, has] = [multisets.get(before), multisets.get(after)];
  const part = (verb: string, tokens: Multiset): string[] =>
    tokens.size > 0 ? [`${verb} ${formatMultiset(tokens, multisets)}`] : [];
  return [...part("loses", surplus(had, has)), ...part("gains", surplus(has, had))].join(" and ");
}

export function listedWays(
  { net, marking }: TokenGame,
  transition: number,
  ways: readonly Way[],
  placeNames: readonly string[],
): ListedWay[] {
  const { multisets } = net.inscriptions;
  const hasDraws = ways.some(({ binding }, index) => binding === ways[index + 1]?.binding);
  const places = placesOf(net, transition);
  const differs = (port: number): boolean => ways.some(({ contents }) => contents[port] !== ways[0].contents[port]);
  const ports = hasDraws ? [...places.keys()].filter(differs) : [];
  const changeAt = (port: number, { contents }: Way): string =>
    `${placeNames[places[port]]} ${changeText(multisets, marking[places[port]], contents[port]) || "stays as it is"}`;
  return ways.slice(0, WAYS_LISTED).map((way) => ({
    binding: shortened(way.binding, MAX_TEXT_LENGTH),
    effect: shortened(ports.map((port) => changeAt(port, way)).join("; "), MAX_TEXT_LENGTH),
    chance: formatFraction(way.chance),
  }));
}
