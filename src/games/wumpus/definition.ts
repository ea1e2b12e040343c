import type { Colour } from "../../nets/colour.js";
import type { NetDefinition, TransitionDefinition } from "../../nets/definition.js";
import { isMapping } from "../../text/document.js";
import { InputError, LimitError } from "../../text/errors.js";
import { moveBetween, outcomeIn } from "./move.js";
import { OUTCOMES, type Outcome, statusIn, WumpusNet } from "./net.js";
import { isVariant, rulesOf, usualAgent } from "./rules.js";
import { type Layout, type Room, roomIndex, type ScenarioInput, toScenario } from "./scenario.js";
import { ABSENT, NOTHING, STOPPED, type Status } from "./status.js";
import { textbookDefinition } from "./textbook/net.js";

/** A definition has objects for every room and door, where the built-in net has a few integers. */
const MAX_DEFINED_ROOMS = 512 * 512;

/** The name of a room's place in `worldNet`. */
export function placeOf({ size: [width] }: Pick<Layout, "size">, room: Room): string {
  return `R${roomIndex(room, width) + 1}`;
}

/**
 * The paper's net of a world, as a definition to build on. Room (x, y) is the place `R${(y - 1) * width + x}`, whose
 * token is [agent, wumpus, pit, treasure]. The transition `T1_2` binds `x` in R1 and `y` in R2. The outcomes look
 * at the rooms in which this world has treasure, pits and Wumpuses. The measures `x` and `y` are the agent's room.
 * Marks are left for the caller to give a meaning.
 */
export function worldNet(
  input: ScenarioInput,
): Required<Omit<NetDefinition<string, Outcome>, "stops" | "measures" | "hidden">> & Pick<NetDefinition, "measures"> {
  const scenario = toScenario(isMapping(input) ? { ...input, marks: undefined } : input);
  if (scenario.size[0] * scenario.size[1] > MAX_DEFINED_ROOMS) {
    throw new LimitError("world-too-large", "A world is given as a definition up to 512x512 rooms. Use a smaller one.");
  }
  const rules = rulesOf(scenario.rules);
  if (rules.preset === "module")
    throw new InputError("bad-rules", "This world is for a module's rules. Leave them out to get the paper's net.");
  if (
    (isVariant(rules) && rules.slip !== "0") ||
    (scenario.agent ?? scenario.policy ?? usualAgent(rules.preset)) !== "random" ||
    scenario.weights
  ) {
    throw new InputError(
      "bad-rules",
      "A definition has no directions, so it can't hold a slip, an agent or weights. Leave them out of the world.",
    );
  }
  if (!isVariant(rules)) return textbookDefinition(scenario, scenario.name) as ReturnType<typeof worldNet>;
  const world = new WumpusNet(scenario, rules);
  const { initial, arcPlace, placeName, transitionName } = world.net;
  const names = Array.from(initial.keys(), placeName);
  const places: Record<string, Colour[]> = {};
  const roomsEndingIn = OUTCOMES.map((): string[] => []);
  for (const [place, name] of names.entries()) {
    const status = statusIn(initial[place]);
    places[name] = [[...status] as Colour];
    // Once its Wumpus is killed, what else a room holds can stop the agent.
    const endings = new Set([outcomeIn(status), outcomeIn([ABSENT, NOTHING, status[2], status[3]])]);
    for (const ending of endings) roomsEndingIn[ending]?.push(name);
  }
  const move = moveBetween(rules);
  const transitions: Record<string, TransitionDefinition> = {};
  for (let arc = 0; arc < arcPlace.length; arc += 2) {
    transitions[transitionName(arc / 2)] = move(names[arcPlace[arc]], names[arcPlace[arc + 1]]);
  }
  const endsIn =
    (outcome: number) =>
    (marking: Record<string, Status[]>): boolean =>
      roomsEndingIn[outcome].some((room) =>
        marking[room].some((token) => token[0] === STOPPED && outcomeIn(token) === outcome),
      );
  const coordinate =
    (axis: number) =>
    (marking: Record<string, Status[]>): number => {
      const place = names.findIndex((name) => marking[name]?.some(([agent]) => agent !== ABSENT));
      return place < 0 ? 0 : world.roomOf(place)[axis];
    };
  const outcomes = { win: endsIn(0), pit: endsIn(1), eaten: endsIn(2) };
  return { name: scenario.name, places, transitions, outcomes, measures: { x: coordinate(0), y: coordinate(1) } };
}
