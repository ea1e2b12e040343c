import leven from "leven";
import { grouped } from "./numbers.js";
import { quoted } from "./safe.js";

/** The known word that `word` most likely misspells, if any is near enough. */
export function closestWord(word: string, known: readonly string[]): string | undefined {
  let closest: string | undefined;
  let least = Math.min(2, Math.ceil(word.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const distance = leven(word.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [closest, least] = [candidate, distance];
  }
  return closest;
}

const MAX_LISTED = 20;

/** The first few, and how many more there are. */
export function abridged<Item>(
  items: readonly Item[],
  most: number,
  show: (item: Item) => string,
  separator = ", ",
): string {
  const more = items.length > most ? ` and ${grouped(items.length - most)} more` : "";
  return items.slice(0, most).map(show).join(separator) + more;
}

/** Names for a message, in quotes. */
export function listed(names: readonly string[]): string {
  return abridged(names, MAX_LISTED, quoted);
}

/** A sentence that leads from an unknown word to the known ones. */
export function suggestion(word: string, known: readonly string[]): string {
  const meant = closestWord(word, known);
  if (meant !== undefined) return `Did you mean ${quoted(meant)}?`;
  return known.length > 0 ? `Use one of ${listed(known)}.` : "There are none.";
}
