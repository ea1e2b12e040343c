/** From a job's numbers to a map: its colours, its meaning, and the rooms worth naming. */

import { formatRoom } from "../../../api/world-parts.js";
import type { RoomMaps } from "../../../api/world-studies.js";
import { divergingScale, heatLayer, sequentialScale } from "../../../draw/map/heat-scale.js";
import { shortNumber, shortPercent, signedPercent } from "../../../draw/map/labels.js";
import type { HeatLayer } from "../../../draw/map/scene.js";
import { BITS, roomAt } from "../../../draw/map/scene.js";
import type { Plan } from "../draft.js";
import type { PitEffects } from "../jobs.js";

const ROOMS_NAMED = 3;

export interface HeatMap {
  layer: HeatLayer;
  meaning: string;
  /** Such as "Deadliest" and "(3,1) 41%, (3,3) 10%". */
  extremes: [title: string, rooms: string][];
}

const ROOM_MAPS = {
  win: {
    title: "Chance of winning from each room",
    meaning:
      "The chance of winning from each room, averaged over all visits to it. Later visits to the start count too, so its number can differ from the odds. The agent never gets to a blank room.",
    highest: "Best empty rooms",
    lowest: "Worst empty rooms",
  },
  visits: {
    title: "Expected visits in a game",
    meaning: "The expected number of visits to each room in one game. A step that stays in a room is another visit.",
    highest: "Most visited",
    lowest: "Least visited",
  },
  losses: {
    title: "Chance that a game is lost in each room",
    meaning: "The chance that a game is lost in each room.",
    highest: "Deadliest",
    lowest: "Least deadly",
  },
};

/** The rooms with the highest values and those with the lowest, each the most extreme first. No room is in both. */
function endsOf(values: Float64Array, isCounted: (room: number) => boolean): [number[], number[]] {
  const rooms = [...values.keys()].filter((room) => !Number.isNaN(values[room]) && isCounted(room));
  rooms.sort((a, b) => values[b] - values[a] || a - b);
  const highest = rooms.splice(0, Math.min(ROOMS_NAMED, Math.ceil(rooms.length / 2)));
  return [highest, rooms.slice(-ROOMS_NAMED).reverse()];
}

function listed(lists: Record<string, number[]>, words: (room: number) => string): HeatMap["extremes"] {
  return Object.entries(lists).flatMap(([title, rooms]) =>
    rooms.length > 0 ? [[title, rooms.map(words).join("; ")]] : [],
  );
}

export function roomMap(name: keyof RoomMaps, maps: RoomMaps, plan: Plan): HeatMap {
  const { title, meaning, highest, lowest } = ROOM_MAPS[name];
  // Most rooms are harmless, and a zero on each would hide the ones that aren't.
  const values = name === "losses" ? maps.losses.map((chance) => chance || Number.NaN) : maps[name];
  const layer = heatLayer(title, values, sequentialScale(values, name === "visits" ? shortNumber : shortPercent));
  const [high, low] = endsOf(values, (room) => name !== "win" || plan.rooms[room] === 0);
  const words = (room: number): string => `${formatRoom(roomAt(plan.size, room))} ${layer.labelAt(room)}`;
  const areAlike = low.length > 0 && values[high[0]] === values[low[0]];
  const note = layer.key.infinite ? " ∞ is where a game can go on for ever." : "";
  if (high.length === 0 && name === "losses") return { layer, meaning: "No game is lost in this world.", extremes: [] };
  return {
    layer,
    meaning: meaning + note,
    extremes: areAlike ? [] : listed({ [highest]: high, [lowest]: low }, words),
  };
}

export function whatIfMap({ isRelative, values, chances }: PitEffects, plan: Plan): HeatMap {
  const ranked = (sign: number): number[] =>
    [...values.keys()]
      .filter((room) => sign * values[room] > 0)
      .sort((a, b) => sign * (values[b] - values[a]) || a - b)
      .slice(0, ROOMS_NAMED);
  const words = (room: number): string => {
    const change = plan.rooms[room] & BITS.pits ? "no pit" : "a pit";
    return `${chances[room]} with ${change} at ${formatRoom(roomAt(plan.size, room))}`;
  };
  const extremes = listed({ Easiest: ranked(1), Hardest: ranked(-1) }, words);
  if (isRelative) {
    const layer = heatLayer(
      "Change in the chance of winning, with a pit added or removed",
      values,
      divergingScale(values),
    );
    const wordsAt = (room: number): string => chances[room] && `${signedPercent(values[room])}, to ${chances[room]}`;
    const meaning =
      "Add a pit to a room, or take its pit away: the change in the chance of winning, as a share of what it is now.";
    return { layer: { ...layer, wordsAt }, meaning, extremes };
  }
  const layer = heatLayer(
    "Chance of winning, with a pit added or removed",
    values,
    sequentialScale(values, shortPercent),
  );
  const labelAt = (room: number): string | undefined => layer.labelAt(room) && chances[room];
  const meaning =
    extremes.length > 0
      ? "No game is won now, so this is the chance itself with a room's pit added or taken away. In blank rooms it stays 0."
      : "No game is won now, and no one pit, added or taken away, changes that.";
  return { layer: { ...layer, labelAt, wordsAt: (room) => chances[room] }, meaning, extremes };
}
