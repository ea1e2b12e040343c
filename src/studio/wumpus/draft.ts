import type { PageQuestions } from "../../api/page-questions.js";
import {
  type Layout,
  MAX_STUDIO_ROOMS,
  ROOM_LISTS,
  type Room,
  type RoomList,
  type Scenario,
  symbolsOf,
  toScenario,
} from "../../api/world-parts.js";
import { BITS, type Floor, floorOf, indexOf, nearestRoom, roomAt } from "../../draw/map/scene.js";
import type { TypedPlayer } from "./player.js";

export type Size = Layout["size"];
/** A number is that of one of the plan's marks. */
export type Tool = RoomList | "start" | "erase" | number;

/** A layout being painted, which need not be valid. An edit makes a new one. */
export interface Plan extends Floor {
  /** If a change of size cut something off: the plan that still has it, for when this one grows again. */
  uncut?: Plan;
}

/** All that can be edited, undone, and kept in a link. */
export interface Draft extends TypedPlayer {
  name: string;
  description?: string;
  /** Of the file that was opened, to be checked and saved again. */
  require?: string[];
  plan: Plan;
  questions?: PageQuestions;
  /** Stands for the opening of a file that this draft goes back to. A link doesn't keep it. */
  opening?: symbol;
}

export function worldOf(scenario: Scenario): Pick<Draft, "name" | "description" | "require" | "plan"> {
  const { name, description, require, legend = {} } = scenario;
  // A mark that is only in the legend can still be painted.
  const marks = { ...Object.fromEntries(Object.values(legend).map((mark) => [mark, []])), ...scenario.marks };
  return { name, description, require, plan: floorOf({ ...scenario, marks }, symbolsOf({ marks, legend })) };
}

export function emptyPlan(size: Size, kinds: Plan["marks"]): Plan {
  const rooms = new Uint8Array(size[0] * size[1]);
  return { size, start: [1, 1], rooms, marks: kinds.map((mark) => ({ ...mark, rooms })) };
}

export function scenarioOf({ size, start, rooms, marks }: Plan): Scenario {
  const roomsWith = (layer: Uint8Array, bit: number): Room[] => {
    const found: Room[] = [];
    for (let index = 0; index < layer.length; index++) if (layer[index] & bit) found.push(roomAt(size, index));
    return found;
  };
  return toScenario({
    size,
    start,
    ...Object.fromEntries(ROOM_LISTS.map((key) => [key, roomsWith(rooms, BITS[key])])),
    marks: Object.fromEntries(marks.map((mark) => [mark.name, roomsWith(mark.rooms, 1)])),
    legend: marks.length > 0 ? Object.fromEntries(marks.map(({ sign, name }) => [sign, name])) : undefined,
  });
}

export function holds({ size, rooms, marks }: Plan, room: Room, tool: Tool): boolean {
  if (typeof tool === "number") return marks[tool].rooms[indexOf(size, room)] !== 0;
  return tool !== "start" && tool !== "erase" && (rooms[indexOf(size, room)] & BITS[tool]) !== 0;
}

const layersOf = ({ rooms, marks }: Floor): Uint8Array[] => [rooms, ...marks.map((mark) => mark.rooms)];

function withLayers({ size, start, marks }: Floor, [rooms, ...marked]: Uint8Array[]): Floor {
  return { size, start, rooms, marks: marks.map((mark, index) => ({ ...mark, rooms: marked[index] })) };
}

function paintedFloor(floor: Floor, path: readonly Room[], tool: Tool, removing: boolean): Floor {
  if (tool === "start") {
    const start = path[path.length - 1];
    return String(start) === String(floor.start) ? floor : { ...floor, start };
  }
  const [ownLayer, bit] = typeof tool === "number" ? [1 + tool, 1] : [0, tool === "erase" ? 0 : BITS[tool]];
  const change = (bits: number, layer: number): number => {
    const own = layer === ownLayer ? bit : 0;
    if (removing) return bits & ~own;
    return tool === "erase" || tool === "walls" ? own : (bits & ~BITS.walls) | own;
  };
  const indices = path.map((room) => indexOf(floor.size, room));
  const before = layersOf(floor);
  const after = before.map((rooms, layer) => {
    if (indices.every((index) => change(rooms[index], layer) === rooms[index])) return rooms;
    const changed = rooms.slice();
    for (const index of indices) changed[index] = change(rooms[index], layer);
    return changed;
  });
  return after.every((rooms, layer) => rooms === before[layer]) ? floor : withLayers(floor, after);
}

/** Gives the same plan if nothing changes, so that nothing is computed again and there is nothing to undo. */
export function painted(plan: Plan, path: readonly Room[], tool: Tool, removing: boolean): Plan {
  const floor = paintedFloor(plan, path, tool, removing);
  if (floor === plan || !plan.uncut) return floor;
  const both = plan.uncut.size.map((side, axis) => Math.max(side, plan.size[axis])) as Size;
  if (both[0] * both[1] > MAX_STUDIO_ROOMS) return { ...floor, uncut: undefined };
  return resized(paintedFloor(cropped(plan.uncut, both), path, tool, removing), plan.size);
}

/** The rooms on the way, `to` included, since a quick drag reports only some of them. */
export function pathBetween(from: Room, to: Room): Room[] {
  const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: number, step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps }, (_, step): Room => [along(0, step + 1), along(1, step + 1)]);
}

/** Every room that remains keeps its coordinates. */
function cropped(floor: Floor, size: Size): Floor {
  const [[oldWidth, oldHeight], [width, height]] = [floor.size, size];
  const layers = layersOf(floor).map((old) => {
    const rooms = new Uint8Array(width * height);
    for (let row = 0; row < Math.min(height, oldHeight); row++)
      rooms.set(old.subarray(row * oldWidth, row * oldWidth + Math.min(width, oldWidth)), row * width);
    return rooms;
  });
  return withLayers({ ...floor, size, start: nearestRoom(size, floor.start) }, layers);
}

export function resized(plan: Plan, size: Size): Plan {
  const { uncut = plan } = plan;
  const unchanged = [plan, uncut].find((known) => String(known.size) === String(size));
  if (unchanged) return unchanged;
  const floor = cropped(uncut, size);
  const filled = (of: Floor): number[] => layersOf(of).map((rooms) => rooms.filter(Boolean).length);
  const isWhole = String([floor.start, filled(floor)]) === String([uncut.start, filled(uncut)]);
  return isWhole ? floor : { ...floor, uncut };
}
