import { type Layout, ROOM_LISTS, type Room, type RoomList, type Scenario, toScenario } from "../../api/world-parts.js";
import { BITS, type Floor, floorOf, indexOf, nearestRoom, roomAt } from "../../draw/map/scene.js";
import type { TypedPlayer } from "./player.js";

export type Size = Layout["size"];
export type Tool = RoomList | "start" | "erase";

/** A layout being painted, which need not be valid. An edit makes a new one. */
export interface Plan extends Floor {
  /** The plan before its size was changed, whose rooms come back if it grows again. Painting forgets it. */
  uncut?: Plan;
}

/** All that can be edited, undone, and kept in a link. */
export interface Draft extends TypedPlayer {
  name: string;
  description?: string;
  /** Of the file that was opened, to be saved again. */
  require?: string[];
  plan: Plan;
  /** Stands for the opening of a file that this draft goes back to. A link doesn't keep it. */
  opening?: symbol;
}

export function worldOf(scenario: Scenario): Pick<Draft, "name" | "description" | "require" | "plan"> {
  return { name: scenario.name, description: scenario.description, require: scenario.require, plan: floorOf(scenario) };
}

export function emptyPlan(size: Size): Plan {
  return { size, start: [1, 1], rooms: new Uint8Array(size[0] * size[1]) };
}

export function layoutOfPlan({ size, start, rooms }: Plan): Layout {
  const layout: Layout = { size, start, wumpus: [], treasure: [], pits: [], walls: [] };
  rooms.forEach((bits, index) => {
    if (bits !== 0) for (const key of ROOM_LISTS) if (bits & BITS[key]) layout[key].push(roomAt(size, index));
  });
  return layout;
}

export function scenarioOf(plan: Plan): Scenario {
  return toScenario(layoutOfPlan(plan));
}

export function holds({ size, rooms }: Plan, room: Room, tool: Tool): boolean {
  return tool !== "start" && tool !== "erase" && (rooms[indexOf(size, room)] & BITS[tool]) !== 0;
}

/** Gives the same plan if nothing changes, so that nothing is computed again and there is nothing to undo. */
export function painted(plan: Plan, path: readonly Room[], tool: Tool, removing: boolean): Plan {
  if (tool === "start") {
    const start = path[path.length - 1];
    return indexOf(plan.size, start) === indexOf(plan.size, plan.start)
      ? plan
      : { size: plan.size, start, rooms: plan.rooms };
  }
  const change = (bits: number): number => {
    if (tool === "erase") return 0;
    if (removing) return bits & ~BITS[tool];
    return tool === "walls" ? BITS.walls : (bits & ~BITS.walls) | BITS[tool];
  };
  const indices = path.map((room) => indexOf(plan.size, room));
  if (indices.every((index) => change(plan.rooms[index]) === plan.rooms[index])) return plan;
  const rooms = plan.rooms.slice();
  for (const index of indices) rooms[index] = change(rooms[index]);
  return { size: plan.size, start: plan.start, rooms };
}

/** The rooms on the way, `to` included, since a quick drag reports only some of them. */
export function pathBetween(from: Room, to: Room): Room[] {
  const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: number, step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps }, (_, step): Room => [along(0, step + 1), along(1, step + 1)]);
}

/** Every room that remains keeps its coordinates. */
export function resized(plan: Plan, size: Size): Plan {
  const { uncut = plan } = plan;
  const unchanged = [plan, uncut].find((known) => String(known.size) === String(size));
  if (unchanged) return unchanged;
  const [oldWidth, oldHeight] = uncut.size;
  const [width, height] = size;
  const rooms = new Uint8Array(width * height);
  for (let row = 0; row < Math.min(height, oldHeight); row++) {
    rooms.set(uncut.rooms.subarray(row * oldWidth, row * oldWidth + Math.min(width, oldWidth)), row * width);
  }
  return { size, start: nearestRoom(size, uncut.start), rooms, uncut };
}
