import type { CompiledNet } from "../../../nets/compile.js";

export interface ShortNames {
  /** Each will do in a condition. */
  places: string[];
  transitions: string[];
}

/** From the shortest to the name itself. */
function formsOf(name: string): string[] {
  const [, page, own] = /^([^']*')(.+) \d+$/.exec(name) ?? [];
  return own === undefined ? [name] : [own, page + own, name];
}

/** CPN Tools' "Top'Send 1" as "Send" or "Top'Send", where that leaves no doubt. Other tools' names stay. */
export function shortNames({ placeNames, placeNumbers, transitionNames, tokensAreText }: CompiledNet): ShortNames {
  if (!tokensAreText) return { places: [...placeNames], transitions: [...transitionNames] };
  const uses = new Map<string, number>();
  for (const form of transitionNames.flatMap(formsOf)) uses.set(form, (uses.get(form) ?? 0) + 1);
  return {
    places: placeNames.map((name, place) => formsOf(name).find((form) => placeNumbers.get(form) === place) ?? name),
    transitions: transitionNames.map((name) => formsOf(name).find((form) => uses.get(form) === 1) ?? name),
  };
}
