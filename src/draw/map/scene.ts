/** What the painter of maps draws. */

import { clamp } from "../svg.js";
import type { Direction, GridMap, Room } from "./grid.js";

type Size = GridMap["size"];

/** The studio's links hold these numbers, so they can never change. */
export const BITS = { wumpus: 1, treasure: 2, pits: 4, walls: 8 };

/** A kind of the user's own things, which is drawn as its sign. */
export interface Mark {
  name: string;
  sign: string;
  /** 1 for each room that has it. */
  rooms: Uint8Array;
}

export interface Floor {
  size: Size;
  start: Room;
  /** The `BITS` of each room. */
  rooms: Uint8Array;
  marks: readonly Mark[];
}

export type Theme = "light" | "dark";

/** What the colours of a heat map mean. A position runs from 0 to 1 along the ramp. */
export interface HeatKey {
  title: string;
  /** Unless the scale is linear. */
  spacing?: string;
  ramps: Record<Theme, readonly string[]>;
  /** None if no room has a finite number. */
  ticks: { position: number; label: string }[];
  /** The colour of the rooms whose number is infinite, if there are any. */
  infinite?: string;
}

/** Numbers for the board to show. A room's index is `(y - 1) * width + (x - 1)`. */
export interface HeatLayer {
  key: HeatKey;
  /** An opaque colour for a room's floor, with the ink that reads on it. */
  colourAt(room: number, theme: Theme): { fill: string; ink: string } | undefined;
  /** A few characters, drawn where there is space. */
  labelAt(room: number): string | undefined;
  /** Told on hover and to screen readers. */
  wordsAt(room: number): string | undefined;
}

export interface MoveLayer {
  title: string;
  at(room: number): readonly Direction[];
}

/** All that the board shows. */
export interface Scene {
  plan: Floor;
  perceptsAt?(room: number): Percept[];
  path?: readonly Room[];
  heat?: HeatLayer;
  moves?: MoveLayer;
  /** A game under way. `emptied` is where the treasure has been taken. */
  game?: { agent: Room; armed: boolean; facing?: Direction } & Record<"killed" | "emptied" | "trail", readonly Room[]>;
}

export const THINGS = ["walls", "pits", "wumpus", "treasure"] as const;
type Thing = (typeof THINGS)[number] | "start";
export type Percept = "breeze" | "stench";

export const LABELS: Record<Thing | Percept | "erase" | "look", string> = {
  pits: "Pit",
  wumpus: "Wumpus",
  treasure: "Treasure",
  walls: "Wall",
  start: "Start",
  erase: "Erase",
  look: "Look",
  breeze: "Breeze",
  stench: "Stench",
};

export function thingsAt({ plan }: Scene, index: number): Thing[] {
  return THINGS.filter((thing) => plan.rooms[index] & BITS[thing]);
}

export function marksAt({ plan }: Scene, index: number): Mark[] {
  return plan.marks.filter(({ rooms }) => rooms[index]);
}

export function indexOf([width]: Size, [x, y]: Room): number {
  return (y - 1) * width + x - 1;
}

export function roomAt([width]: Size, index: number): Room {
  return [(index % width) + 1, Math.floor(index / width) + 1];
}

export function nearestRoom([width, height]: Size, [x, y]: Room): Room {
  return [clamp(x, 1, width), clamp(y, 1, height)];
}

/** `signs` has those of the map's marks, by name. */
export function floorOf(map: GridMap, signs: ReadonlyMap<string, string>): Floor {
  const { size, start } = map;
  const rooms = new Uint8Array(size[0] * size[1]);
  for (const thing of THINGS) for (const room of map[thing]) rooms[indexOf(size, room)] |= BITS[thing];
  const marks = Object.entries(map.marks ?? {}).map(([name, marked]) => {
    const mark = { name, sign: signs.get(name) as string, rooms: new Uint8Array(rooms.length) };
    for (const room of marked) mark.rooms[indexOf(size, room)] = 1;
    return mark;
  });
  return { size, start, rooms, marks };
}
