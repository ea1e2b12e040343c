/** What expressions can ask of a marking. */

import type { Census, Measure, Measures, PlaceMeasures } from "../analysis/expression.js";
import { Scanner } from "../analysis/scanner.js";
import { type Amount, addAmounts, lowestTerms, multiplyAmounts } from "../math/rational.js";
import { readRational } from "../math/weights.js";
import { isMapping } from "../text/document.js";
import { InputError } from "../text/errors.js";
import { printable, quoted, shortened } from "../text/safe.js";
import { type Colour, colourKey } from "./colour.js";
import { EMPTY } from "./multisets.js";
import type { TokenGame } from "./token-game.js";
import { readToken, readTokenText } from "./token-syntax.js";
import { formatColour } from "./token-text.js";

/** A record's field by its name, and a tuple's by its position from 1. */
function fieldOf(token: Colour | undefined, field: string): Colour | undefined {
  if (Array.isArray(token)) return token[Number(field) - 1];
  return isMapping(token) && Object.hasOwn(token, field) ? (token[field] as Colour) : undefined;
}

function placeMeasures({ net, marking }: TokenGame, place: number): PlaceMeasures {
  const { multisets } = net.inscriptions;
  const tokenOf = (colour: number): Colour =>
    multisets.areText ? readToken(new Scanner(String(multisets.colourAt(colour)))) : multisets.colourAt(colour);

  /** Over the place's tokens. Most places have few contents, each of which is then looked at once. */
  function sumOf(term: (colour: number) => Amount): Measure {
    const known: Amount[] = [];
    const termOf = ([colour, count]: [number, number]): Amount => multiplyAmounts(term(colour), count);
    return () => {
      const content = marking[place];
      if (content < 0) return multisets.piles[~content].sum(term);
      known[content] ??= Array.from(multisets.get(content), termOf).reduce(addAmounts, 0);
      return known[content];
    };
  }

  function refuseValue(colour: number, path: readonly string[]): never {
    const name = net.placeName(place);
    const token = multisets.colourAt(colour);
    const text = printable(shortened(multisets.areText ? String(token) : formatColour(token), 60));
    const fault = path.length > 0 ? `whose field ${quoted(path.join("."))} is no number` : "which is no number";
    const fix =
      "Name a field that is one: a record's by its name, or a tuple's by its position from 1, as in value(P.1).";
    throw new InputError("bad-condition", `The place ${quoted(name)} holds ${text}, ${fault}. ${fix}`);
  }

  function numberIn(colour: number, path: readonly string[]): Amount {
    const field = path.reduce<Colour | undefined>(fieldOf, tokenOf(colour));
    const value = typeof field === "number" || typeof field === "boolean" ? Number(field) : refuseValue(colour, path);
    return Number.isSafeInteger(value) ? value : lowestTerms(readRational(value) ?? refuseValue(colour, path));
  }

  const count = sumOf(() => 1);
  return {
    count,
    value: (path) => sumOf((colour) => numberIn(colour, path)),
    has(scanner) {
      const key = multisets.areText ? readTokenText(scanner) : colourKey(readToken(scanner));
      const copies = sumOf((colour) => Number(multisets.keyOf(colour) === key));
      return () => Number(copies() !== 0);
    },
    holdsOneNumber: () => count() === 1 && typeof tokenOf(multisets.coloursIn(marking[place])[0]) === "number",
  };
}

/** What a net lets expressions name. */
export interface MeasuredNet {
  /** If places have other names than `placeName` gives. */
  readonly placeNumbers?: ReadonlyMap<string, number>;
  readonly measures?: Readonly<Record<string, (game: TokenGame) => Amount>>;
  /** In place of a count of all tokens. */
  censusOf?(game: TokenGame): Census;
}

export function tokenCensus({ net, marking }: TokenGame): Census {
  const { multisets } = net.inscriptions;
  const textOf = (colour: Colour): string => (multisets.areText ? String(colour) : formatColour(colour));
  return {
    places: () => Array.from(marking, (_, place) => net.placeName(place)),
    transitions: () => Array.from(net.ruleOf, (_, transition) => net.transitionName(transition)),
    take(visit) {
      for (let place = 0; place < marking.length; place++) {
        // A pile changes, so it is known only by its size.
        const content = marking[place] < 0 ? -multisets.piles[~marking[place]].size : marking[place];
        if (content !== EMPTY) visit(place, content);
      }
    },
    tokensIn: (content) =>
      content < 0
        ? [["", -content]]
        : Array.from(multisets.get(content), ([colour, count]) => [textOf(multisets.colourAt(colour)), count]),
  };
}

export function netMeasures(game: TokenGame, measured: MeasuredNet): Measures {
  const { measures = {} } = measured;
  let { placeNumbers } = measured;
  // A large world has millions of places, which are named only if an expression may mean one.
  const numbered = (): ReadonlyMap<string, number> =>
    (placeNumbers ??= new Map(Array.from(game.marking.keys(), (place) => [game.net.placeName(place), place])));
  const isOwn = (name: string): boolean => Object.hasOwn(measures, name);
  return {
    place(name) {
      const place = isOwn(name) ? placeNumbers?.get(name) : numbered().get(name);
      return place === undefined ? undefined : placeMeasures(game, place);
    },
    measure: (name) => (isOwn(name) ? () => measures[name](game) : undefined),
    names: () => [...Object.keys(measures), ...numbered().keys()],
    own: Object.keys(measures),
    census: measured.censusOf?.(game) ?? tokenCensus(game),
  };
}
