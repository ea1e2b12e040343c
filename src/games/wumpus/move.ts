/** The one rule of the paper's net: what a move from a room into its neighbour does. */

import { divide, formatFraction, ONE, parseRational, type Rational, rational, subtract } from "../../math/rational.js";
import { narrowed, toIntegers, type Weight } from "../../math/weights.js";
import type { Colour } from "../../nets/colour.js";
import type { TransitionDefinition, Variables } from "../../nets/definition.js";
import { DIRECTIONS } from "./agents/names.js";
import type { Variant } from "./rules.js";
import {
  ABSENT,
  ARMED,
  arrowsOf,
  HOME,
  isCarrying,
  NOTHING,
  PIT,
  STENCH,
  STOPPED,
  type Status,
  TREASURE,
  UNARMED,
  WUMPUS,
  withAgent,
} from "./status.js";

type RoomType = "wumpus" | "pit" | "treasure" | "plain";
const OUTCOME_IN: Record<RoomType, number> = { treasure: 0, pit: 1, wumpus: 2, plain: -1 };

/** The paper's typeRoom. Where treasure is to be brought counts as treasure. */
function typeRoom([, wumpus, pit, treasure]: Status): RoomType {
  if (wumpus === WUMPUS) return "wumpus";
  if (pit === PIT) return "pit";
  return treasure === NOTHING ? "plain" : "treasure";
}

/** The index of the outcome of a game that stops in this room. */
export function outcomeIn(status: Status): number {
  return OUTCOME_IN[typeRoom(status)];
}

export function isWalking([agent]: Status): boolean {
  return agent === ARMED || agent === UNARMED;
}

function shoots(source: Status, destination: Status): boolean {
  return arrowsOf(source) > 0 && typeRoom(destination) === "wumpus";
}

/** The paper's Decision: the token that the room `destination` gets when the room `source` is across the transition. */
export function decision(
  source: Status,
  destination: Status,
  returns: boolean,
  misses: boolean,
  keepsArrows = false,
): Status {
  const [, sourceWumpus] = source;
  const [, wumpus, pit, treasure] = destination;
  if (!isWalking(source)) return [ABSENT, wumpus, pit, treasure];
  const arrows = arrowsOf(source);
  if (shoots(source, destination) && !misses)
    return withAgent([ABSENT, NOTHING, pit, treasure], arrows - 1, isCarrying(source));
  const type = typeRoom(destination);
  // The room keeps its treasure, so that markings don't differ by which of several was taken.
  const carries = isCarrying(source) || (treasure & TREASURE) !== 0;
  const stops = type === "treasure" && returns ? carries && (treasure & HOME) !== 0 : type !== "plain";
  const left = sourceWumpus === STENCH || shoots(source, destination) ? Math.max(0, arrows - 1) : arrows;
  if (!stops) return withAgent(destination, left, carries);
  return keepsArrows ? [STOPPED, wumpus, pit, treasure, left] : [STOPPED, wumpus, pit, treasure];
}

/** With its keys in a table. An ordinary object would cost the engine a new hidden class for each pair of rooms. */
function arcs<Value>(first: string, x: Value, second: string, y: Value): Record<string, Value> {
  const pair: Record<string, Value> = Object.create(null);
  pair[first] = x;
  pair[second] = y;
  return pair;
}

/** Every transition joins two rooms, whose tokens are x and y, in the same way. It serves the built-in net and `worldNet`. */
export function moveBetween(
  { miss, return: returns }: Variant,
  keepsArrows = false,
): (first: string, second: string) => TransitionDefinition {
  const hit = formatFraction(subtract(ONE, parseRational(miss) as Rational));
  const shot = [
    [false, hit],
    [true, miss],
  ];
  const misses = ({ x, y }: Variables) => (shoots(x, y) || shoots(y, x) ? shot : [[false, 1]]);
  const chance = miss !== "0" && { draw: { misses } };
  const guard = ({ x, y }: Variables): boolean => isWalking(x) || isWalking(y);
  const into =
    (source: string, destination: string) =>
    (variables: Variables): Colour[] => [
      decision(variables[source], variables[destination], returns, chance && variables.misses, keepsArrows) as Colour,
    ];
  const [toFirst, toSecond] = [into("y", "x"), into("x", "y")];
  return (first, second) => ({
    bind: arcs(first, "x", second, "y"),
    guard,
    ...chance,
    give: arcs(first, toFirst, second, toSecond),
  });
}

/** A direction that a move may take. */
export interface Course {
  readonly direction: number;
  readonly weight: Weight;
}

/** For each direction that is meant, those that the move may take. Their weights have the same total for all four. */
export function coursesUnder({ slip }: Variant): Course[][] {
  const sideways = parseRational(slip) as Rational;
  const [straight, aside] = toIntegers([subtract(ONE, sideways), divide(sideways, rational(2))]).map(narrowed);
  const isVertical = (direction: number): boolean =>
    DIRECTIONS[direction] === "north" || DIRECTIONS[direction] === "south";
  return DIRECTIONS.map((_, meant) =>
    DIRECTIONS.map((_name, direction) => ({
      direction,
      weight: direction === meant ? straight : isVertical(direction) === isVertical(meant) ? 0 : aside,
    })).filter(({ weight }) => weight > 0),
  );
}
