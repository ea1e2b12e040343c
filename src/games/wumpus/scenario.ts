import { CHANCE_FORM, chanceText } from "../../math/chance.js";
import { requirementTexts } from "../../math/range.js";
import { InputError, LimitError } from "../../text/errors.js";
import { isModuleName } from "../../text/file-names.js";
import { grouped } from "../../text/numbers.js";
import { quoted, shown } from "../../text/safe.js";
import { BUILT_IN_AGENTS, toWeights, weightTexts } from "./agents/names.js";
import { checkKeys, FieldError } from "./fields.js";
import type { Layout, Room } from "./layout.js";
import { type MarkLegend, toLegend, toMarks } from "./marks.js";
import { type RulePreset, type RuleSettings, toRuleSettings } from "./rules.js";

export type { Layout, Room };

/** A world that has been checked. */
export interface Scenario extends Layout {
  name: string;
  description?: string;
  legend?: MarkLegend;
  rules?: RuleSettings;
  /** A name, or several with commas between. That of a module runs nothing. */
  agent?: string;
  /** In place of an agent, the file of the table that it was saved for. It is not opened. */
  policy?: string;
  /** As fractions. */
  weights?: Record<string, string>;
  /** What "expert" assumes, as a fraction. */
  pitChance?: string;
  /** Its own ranges, each as "LOW..HIGH" or "NAME=LOW..HIGH". */
  require?: string[];
}

/** Not a tuple, so that an object built before the call needs no `as const`. Its length is checked on use. */
type Pair = readonly number[];

/** A world as its author writes it. A list of one room may be written as that room. */
export interface ScenarioInput {
  name?: string;
  description?: string;
  /** `[width, height]`, or one number for a square. */
  size: number | Pair;
  /** `[1, 1]` by default. */
  start?: Pair;
  wumpus?: Pair | readonly Pair[];
  treasure?: Pair | readonly Pair[];
  pits?: Pair | readonly Pair[];
  walls?: Pair | readonly Pair[];
  /** Further things in rooms, by name, for rules of your own. */
  marks?: Readonly<Record<string, Pair | readonly Pair[]>>;
  /** The marks' symbols on a map, as in `{ K: "key" }`. */
  legend?: Readonly<MarkLegend>;
  /** How it is played, unless an option says otherwise. The name of a module runs nothing. */
  rules?: RulePreset | `${string}.${string}` | RuleSettings;
  agent?: string | readonly string[];
  weights?: Readonly<Record<string, number | string>> | null;
  policy?: string;
  pitChance?: number | string;
  /** Such as "20%..40%" for the chance of winning, or "steps=..30". */
  require?: string | readonly string[];
}

/** The largest world, in rooms, whatever its shape. */
export const MAX_ROOMS: number = 2048 * 2048;

/** The largest that the studio draws, and keeps in a link. */
export const MAX_STUDIO_ROOMS: number = 256 * 256;

export const ROOM_LISTS = ["wumpus", "treasure", "pits", "walls"] as const;
export type RoomList = (typeof ROOM_LISTS)[number];

export const SCENARIO_KEYS: readonly string[] = [
  "name",
  "description",
  "size",
  "start",
  ...ROOM_LISTS,
  "marks",
  "legend",
  "rules",
  "agent",
  "policy",
  "weights",
  "pitChance",
  "require",
];

const NOUNS: Record<RoomList, string> = { wumpus: "Wumpus", treasure: "treasure", pits: "pit", walls: "wall" };
const FLAGS: Record<RoomList, number> = { wumpus: 1, treasure: 2, pits: 4, walls: 8 };
const MARKED = 16;

const REMOVE_QUOTES = "Write its numbers without quotes.";

/** Row by row from the bottom left, from 0. It is the number of the room's place, less one. */
export function roomIndex(room: Room, width: number): number {
  return (room[1] - 1) * width + room[0] - 1;
}

export function roomAtIndex(index: number, width: number): Room {
  return [(index % width) + 1, Math.floor(index / width) + 1];
}

export function isOnBoard([x, y]: Room, [width, height]: Layout["size"]): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 1 && x <= width && y >= 1 && y <= height;
}

export function formatRoom([x, y]: Room): string {
  return `(${x},${y})`;
}

/** Checks a world and fills in its defaults. Rooms keep their order, and repeats are dropped. */
export function toScenario(input: ScenarioInput): Scenario {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    const example = "{size: 4, treasure: [2, 3]}";
    throw new FieldError("bad-value", `A scenario must be an object such as ${example}, not ${shown(input)}.`, []);
  }
  checkKeys(input, SCENARIO_KEYS);
  const size = toSize(input.size);
  const start: Room = input.start == null ? [1, 1] : toRoom(input.start, size, "start");
  const occupants = new Uint8Array(size[0] * size[1]);
  // Walls come first, so that the other lists can be checked against them.
  const walls = toRooms(input.walls, "walls", size, occupants);
  const scenario: Scenario = {
    name: toText(input, "name") || "Untitled",
    size,
    start,
    wumpus: toRooms(input.wumpus, "wumpus", size, occupants),
    treasure: toRooms(input.treasure, "treasure", size, occupants),
    pits: toRooms(input.pits, "pits", size, occupants),
    walls,
  };
  checkStart(start, size, occupants);
  const marks = toMarks(input.marks, (rooms, name) => {
    const found = toRooms(rooms, ["marks", name], size, occupants);
    for (const room of found) occupants[roomIndex(room, size[0])] ^= MARKED;
    return found;
  });
  if (Object.keys(marks).length > 0) scenario.marks = marks;
  if (input.legend != null) scenario.legend = toLegend(input.legend);
  const description = toText(input, "description");
  if (description) scenario.description = description;
  if (input.rules != null) scenario.rules = toRuleSettings(input.rules);
  if (input.agent != null) scenario.agent = toAgentList(input.agent);
  const policy = toText(input, "policy");
  if (policy && scenario.agent)
    throw new FieldError("bad-agent", "A policy plays by itself. Keep the agent or the policy.", ["policy"]);
  if (policy) scenario.policy = policy;
  if (input.pitChance != null) scenario.pitChance = toPitChance(input.pitChance);
  const weights = input.weights == null ? null : inField("weights", () => weightTexts(toWeights(input.weights)));
  if (weights) scenario.weights = weights;
  if (input.require != null) scenario.require = inField("require", () => requirementTexts(input.require));
  return scenario;
}

export function toPitChance(value: unknown): string {
  const chance = chanceText(value);
  if (chance !== undefined) return chance;
  throw new FieldError("bad-option", `The chance of a pit is ${shown(value)}. ${CHANCE_FORM}`, ["pitChance"]);
}

function inField<Value>(key: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new FieldError(error.code, error.message, [key]) : error;
  }
}

/** Only names: a file must never be able to run code. */
function toAgentList(value: unknown): string {
  const names = typeof value === "string" ? value.split(",").map((name) => name.trim()) : [value].flat();
  const known: readonly string[] = BUILT_IN_AGENTS;
  const stranger = names.findIndex((name) => !known.includes(name as string) && !isModuleName(name));
  if (stranger < 0 && names.length > 0) return [...new Set(names)].join(",");
  throw new FieldError(
    "bad-agent",
    `There is no agent ${shown(names[stranger] ?? value)}. Use one of ${known.join(", ")}.`,
    ["agent"],
  );
}

export function layoutOf({ size, start, wumpus, treasure, pits, walls, marks }: Layout): Layout {
  return { size, start, wumpus, treasure, pits, walls, ...(marks && { marks }) };
}

export function toSize(value: unknown): Layout["size"] {
  if (value == null) {
    throw new FieldError("missing-size", 'The world has no size. Add "size: 4", or "size: [width, height]".', []);
  }
  const pair = typeof value === "number" ? [value, value] : value;
  if (!isWholePair(pair) || pair[0] < 1 || pair[1] < 1) {
    const fix = hasQuotedNumber(value) ? REMOVE_QUOTES : "Write a whole number from 1, or [width, height].";
    throw new FieldError("bad-value", `The size ${shown(value)} is not valid. ${fix}`, ["size"]);
  }
  checkRoomCount(pair[0], pair[1]);
  return [pair[0], pair[1]];
}

export function toWalls(value: unknown, size: Layout["size"]): Room[] {
  return toRooms(value, "walls", size, new Uint8Array(size[0] * size[1]));
}

export function checkRoomCount(width: number, height: number): void {
  if (width * height <= MAX_ROOMS) return;
  throw new LimitError(
    "world-too-large",
    `A ${width}x${height} world is past the limit of ${grouped(MAX_ROOMS)} rooms (2048x2048). Use a smaller one.`,
  );
}

function isWholePair(value: unknown): value is [number, number] {
  return Array.isArray(value) && value.length === 2 && Number.isInteger(value[0]) && Number.isInteger(value[1]);
}

function hasQuotedNumber(value: unknown): boolean {
  return [value].flat().some((item) => typeof item === "string" && /^\d+$/.test(item));
}

function toText(input: ScenarioInput, key: "name" | "description" | "policy"): string {
  const value: unknown = input[key] ?? "";
  if (typeof value === "string") return value.trim();
  throw new FieldError("bad-value", `The ${key} must be text, not ${shown(value)}. Put it in quotes.`, [key]);
}

/** Where a list of rooms is in a scenario. */
type ListKey = RoomList | [marks: "marks", name: string];

function nounOf(key: "start" | ListKey): string {
  return key === "start" ? key : Array.isArray(key) ? `mark ${quoted(key[1])}` : NOUNS[key];
}

function toRoom(value: unknown, [width, height]: Layout["size"], key: "start" | ListKey, position?: number): Room {
  const wellFormed = isWholePair(value);
  if (wellFormed && value[0] >= 1 && value[0] <= width && value[1] >= 1 && value[1] <= height) {
    return [value[0], value[1]];
  }
  const path = [key, position ?? []].flat();
  const noun = nounOf(key);
  if (!wellFormed) {
    const fix = hasQuotedNumber(value) ? REMOVE_QUOTES : "Write two whole numbers in brackets, such as [2, 3].";
    throw new FieldError("bad-value", `The ${noun} ${shown(value)} is not a room. ${fix}`, path);
  }
  const fault = `The ${noun} at ${formatRoom(value)} is off the ${width}x${height} board.`;
  const fix = `Rooms are counted from 1: use x from 1 to ${width} and y from 1 to ${height}.`;
  throw new FieldError("off-board", `${fault} ${fix}`, path);
}

/** Reads one list, and flags its rooms in `occupants`. */
function toRooms(value: unknown, key: ListKey, size: Layout["size"], occupants: Uint8Array): Room[] {
  if (value == null) return [];
  if (!Array.isArray(value)) {
    const message = `${shown([key].flat().at(-1))} must be a list of rooms, not ${shown(value)}. Write it like [[3, 1], [4, 4]].`;
    throw new FieldError("bad-value", message, [key].flat());
  }
  const entries: unknown[] = typeof value[0] === "number" ? [value] : value;
  const flag = Array.isArray(key) ? MARKED : FLAGS[key];
  const rooms: Room[] = [];
  for (let position = 0; position < entries.length; position++) {
    const room = toRoom(entries[position], size, key, position);
    const index = roomIndex(room, size[0]);
    if (occupants[index] & flag) continue;
    if (occupants[index] & FLAGS.walls) {
      const message = `The ${nounOf(key)} at ${formatRoom(room)} is inside a wall. Move it, or remove the wall.`;
      throw new FieldError("inside-wall", message, [key, position].flat());
    }
    occupants[index] |= flag;
    rooms.push(room);
  }
  return rooms;
}

function checkStart(start: Room, [width, height]: Layout["size"], occupants: Uint8Array): void {
  const [x, y] = start;
  const index = roomIndex(start, width);
  for (const key of ["wumpus", "pits", "walls"] as const) {
    if (!(occupants[index] & FLAGS[key])) continue;
    const message = `The start ${formatRoom(start)} is on a ${NOUNS[key]}. Move the start or the ${NOUNS[key]}.`;
    throw new FieldError("start-on-hazard", message, [key]);
  }
  const isOpen = (offset: number): boolean => !(occupants[index + offset] & FLAGS.walls);
  if ((x > 1 && isOpen(-1)) || (x < width && isOpen(1)) || (y > 1 && isOpen(-width)) || (y < height && isOpen(width))) {
    return;
  }
  const [fix, key] = width * height === 1 ? ["Make the world larger.", "size"] : ["Remove a wall beside it.", "walls"];
  const message = `The start ${formatRoom(start)} has no neighbouring room, so the agent can't move. ${fix}`;
  throw new FieldError("start-enclosed", message, [key]);
}
