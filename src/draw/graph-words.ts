/** Markings and bindings, in lines short enough for a picture of a graph. */

import type { UnsolvedView } from "../analysis/graph.js";
import { tallied } from "../text/collections.js";
import { grouped } from "../text/numbers.js";
import { blockOf } from "./svg.js";

const MARKING_LINE_LENGTH = 24;
/** With more marked places than this, nodes may show only what has changed. */
const FEW_PLACES = 4;
const MOST_BINDINGS_LISTED = 2;

export interface Captions {
  /** For each state. */
  readonly lines: readonly string[][];
  /** What they show, for the legend. */
  readonly note: string;
}

/** CPN Tools' "Top'Send 1" as "Send", as "Top'Send", and as it is. */
export function formsOf(name: string): string[] {
  const [, page, own] = /^([^']*')(.+) \d+$/.exec(name) ?? [];
  return own === undefined ? [name] : [own, page + own, name];
}

/** The shortest form of a name that none of the others has. */
export function shortForms(names: Iterable<string>): (name: string) => string {
  const uses = tallied([...new Set(names)].flatMap(formsOf));
  return (name) => formsOf(name).find((form) => uses.get(form) === 1) ?? name;
}

export function captionsOf({ chain, caption, places, marking }: UnsolvedView): Captions {
  const states = Array.from({ length: chain.states }, (_, state) => state);
  if (caption) return { lines: states.map((state) => caption(state).split("\n")), note: "" };
  const wrap = (line: string): string[] => blockOf(line, MARKING_LINE_LENGTH);
  if (!places) return { lines: states.map((state) => marking(state).split("; ").flatMap(wrap)), note: "" };
  const whole = states.map((state) => new Map(Object.entries(places(state))));
  const [first] = whole;
  const changes = whole.map((held) => {
    const differing = [...new Set([...first.keys(), ...held.keys()])].filter(
      (place) => held.get(place) !== first.get(place),
    );
    return held === first ? held : new Map(differing.map((place) => [place, held.get(place) ?? "empty"]));
  });
  const entries = (markings: typeof whole): number => markings.reduce((sum, { size }) => sum + size, 0);
  const showsChanges = whole.some(({ size }) => size > FEW_PLACES) && entries(changes) < entries(whole);
  const short = shortForms(whole.flatMap((held) => [...held.keys()]));
  return {
    lines: (showsChanges ? changes : whole).map((held) =>
      [...held].flatMap(([place, tokens]) => wrap(`${short(place)}: ${tokens.replace(/^(\d+)`\(\)$/, "$1")}`)),
    ),
    note: showsChanges
      ? "Node #0 lists the places that hold tokens, and each other node those that differ from #0."
      : "A node lists the places that hold tokens.",
  };
}

/** Each binding is a list of terms such as "n=1". Of many, it gives the number and the terms that they share. */
export function bindingsText(bindings: readonly (readonly string[])[]): string {
  const distinct = [...new Set(bindings.map((terms) => `{${terms.join(", ")}}`))];
  if (distinct.length <= MOST_BINDINGS_LISTED) return distinct.filter((binding) => binding !== "{}").join(" or ");
  const shared = bindings[0].filter((term) => bindings.every((terms) => terms.includes(term)));
  return `${shared.length > 0 ? `{${shared.join(", ")}} ` : ""}×${grouped(distinct.length)}`;
}
