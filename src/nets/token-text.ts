/** Colours and multisets as text, in the notation of CPN Tools. */

import { add, formatFraction, lowestTerms, type Rational } from "../math/rational.js";
import type { Colour, Stamp } from "./colour.js";

/** What the numbers of colours stand for. */
interface Colours {
  readonly areText: boolean;
  readonly stamps: ReadonlyMap<number, Stamp>;
  colourAt(colour: number): Colour;
}

/**
 * A tuple in parentheses, a record in braces, a string in quotes. `unique` makes the text depend on the colour alone,
 * and differ for every other: it sorts and quotes fields, and tells [] from null.
 */
export function formatColour(colour: Colour, unique = false): string {
  if (colour === null) return "()";
  if (Array.isArray(colour))
    return unique && colour.length === 0 ? "[]" : `(${colour.map((part) => formatColour(part, unique)).join(",")})`;
  if (typeof colour !== "object") return JSON.stringify(colour);
  const fields = Object.entries(colour).map(
    ([field, value]) => `${unique && /\W/.test(field) ? JSON.stringify(field) : field}=${formatColour(value, unique)}`,
  );
  return `{${(unique ? fields.sort() : fields).join(",")}}`;
}

/**
 * "1`3 ++ 2`5@+4", or "empty"; if `now` is 6, "2`5@10". The order is that of the text, since colours' numbers depend on
 * what ran before.
 */
export function formatMultiset(
  multiset: ReadonlyMap<number, number>,
  colours: Colours,
  unique = false,
  now?: Rational,
): string {
  const { stamps, areText } = colours;
  const waitOf = (stamp?: Stamp): string =>
    !stamp ? "" : now ? `@${formatFraction(lowestTerms(add(now, stamp.wait)))}` : `@+${formatFraction(stamp.wait)}`;
  const terms = Array.from(multiset, ([colour, count]) => ({
    count,
    text:
      (areText ? `${colours.colourAt(colour)}` : formatColour(colours.colourAt(colour), unique)) +
      waitOf(stamps.get(colour)),
  }));
  terms.sort((a, b) => a.text.length - b.text.length || (a.text < b.text ? -1 : 1));
  return terms.map(({ count, text }) => `${count}\`${text}`).join(" ++ ") || "empty";
}
