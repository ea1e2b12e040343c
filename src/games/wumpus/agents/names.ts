/** The names of agents and directions, and how much an agent favours each direction. */

import { formatFraction, type Rational } from "../../../math/rational.js";
import { positiveRational } from "../../../math/weights.js";
import { isMapping } from "../../../text/document.js";
import { InputError } from "../../../text/errors.js";
import { quoted, shown } from "../../../text/safe.js";

/** The agents that walk by the paper's rules without seeing the map. "all" means these. */
export const AGENT_NAMES = ["random", "blind", "no-backtrack", "explorer", "reasoner"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export const BUILT_IN_AGENTS = [...AGENT_NAMES, "optimal", "expert"] as const;
export type BuiltInAgent = (typeof BUILT_IN_AGENTS)[number];

/** In the order of the transitions around a place. A set of directions is a bit mask over these. */
export const DIRECTIONS = ["south", "west", "east", "north"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export function toWeights(given: unknown): Map<string, Rational> {
  if (given != null && !isMapping(given)) {
    throw new InputError(
      "bad-weight",
      `The weights are ${shown(given)}. Give them by direction, such as {north: 2, east: "1/3"}.`,
    );
  }
  return new Map(
    Object.entries(given ?? {}).map(([direction, weight]) => {
      if (DIRECTIONS.includes(direction as Direction))
        return [direction, positiveRational(weight, `The weight of ${direction}`)];
      throw new InputError("bad-weight", `There is no direction ${quoted(direction)}. Use north, east, south or west.`);
    }),
  );
}

/** As fractions; null if there are none. */
export function weightTexts(weights: ReadonlyMap<string, Rational>): Record<string, string> | null {
  if (weights.size === 0) return null;
  return Object.fromEntries([...weights].map(([direction, weight]) => [direction, formatFraction(weight)]));
}
