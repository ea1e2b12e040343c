/** Turns what a file draws, where arcs name their ends, into a page. */

import type { DrawnArc, DrawnNode, NetPage } from "../draw/diagram.js";
import type { CompiledNet } from "../nets/compile.js";
import type { PageInstance } from "./net-file.js";

export type NodeWithId = readonly [id: string, node: DrawnNode];

/** Its bends lead from its source to its target. */
export interface ArcByIds extends Omit<DrawnArc, "place" | "transition"> {
  readonly source: string;
  readonly target: string;
}

export function pageOf(
  name: string,
  places: readonly NodeWithId[],
  transitions: readonly NodeWithId[],
  arcs: readonly ArcByIds[],
): NetPage {
  const [placeAt, transitionAt] = [places, transitions].map((nodes) => new Map(nodes.map(([id], at) => [id, at])));
  return {
    name,
    places: places.map(([, node]) => node),
    transitions: transitions.map(([, node]) => node),
    arcs: arcs.map(({ source, target, bends, ...look }) => {
      const [place, transition] = placeAt.has(source) ? [source, target] : [target, source];
      return {
        ...look,
        place: placeAt.get(place) as number,
        transition: transitionAt.get(transition) as number,
        bends: place === source ? bends : bends?.toReversed(),
      };
    }),
  };
}

/** Ties the nodes of a page to those of a net, by the names that they have there. */
export function numbered({
  placeNumbers,
  transitionNames,
}: CompiledNet): (
  places: string[],
  transitions: (string | { subpage: number })[],
) => Pick<PageInstance, "places" | "transitions"> {
  const numbers = new Map(transitionNames.map((name, transition) => [name, transition]));
  return (places, transitions) => ({
    places: places.map((name) => placeNumbers.get(name) as number),
    transitions: transitions.map((name) =>
      typeof name === "string" ? { transition: numbers.get(name) as number } : name,
    ),
  });
}
