/** The chance from each room under a module's rules, and the best moves. */

import type { GridMap } from "../../../draw/map/grid.js";
import { colours, labelOf, type Section, WIDTH } from "../../../report/sections.js";
import { printable } from "../../../text/safe.js";
import { visibleWidth } from "../../../text/table.js";
import type { RoomOdds, RoomPanel } from "../room-odds.js";
import type { Layout } from "../scenario.js";
import { featuresOf, roomCells, withAxes } from "./map.js";
import { ARROWS, arranged } from "./moves.js";

/** Only what is impossible or sure shows as 0 or 100. */
function perCent(chance: number): string {
  const rounded = Math.round(100 * chance);
  return rounded === 0 && chance > 0 ? "<1" : rounded === 100 && chance < 1 ? ">99" : `${rounded}`;
}

const isRange = ({ least, most }: RoomOdds): boolean => perCent(least) !== perCent(most);

function cellOf(odds: RoomOdds): string {
  const chance = isRange(odds) ? `${perCent(odds.least)}-${perCent(odds.most)}` : perCent(odds.most);
  return odds.moves.map((move) => ARROWS[move]).join("") + colours.bold(chance);
}

function drawPanel({ rooms }: RoomPanel, layout: Layout): string[] {
  const texts = rooms.map((odds) => [odds.room, cellOf(odds)] as const);
  return withAxes(roomCells(layout, featuresOf(layout, []).slice(1), texts), 2, "  ");
}

/** A map shades a room by one number, so a panel with ranges takes two. */
function mapsOf({ situation, rooms }: RoomPanel, layout: Layout, title: string): GridMap[] {
  const ends = rooms.some(isRange) ? (["least", "most"] as const) : (["most"] as const);
  return ends.map((end) => ({
    ...layout,
    caption: [situation && printable(situation), ends.length > 1 && `at ${end}`].filter(Boolean).join(", "),
    heat: { title, rooms: rooms.map((odds) => [odds.room, odds[end]]) },
    arrows: rooms.filter(({ moves }) => moves.length > 0),
  }));
}

export function roomOddsSection(panels: readonly RoomPanel[], layout: Layout, target: string): Section | undefined {
  if (panels.length === 0) return undefined;
  const title = `Chance of ${target === "win" ? "winning" : labelOf(target)}`;
  const rooms = panels.flatMap((panel) => panel.rooms);
  const grids = panels.map((panel) => drawPanel(panel, layout));
  const titles = panels.map(({ situation }) => printable(situation ?? ""));
  const fits = grids.every((grid) => visibleWidth(grid[0]) <= WIDTH);
  const notes = [
    rooms.some(isRange) && "Where several markings share a room, it has the least and the most of their chances.",
    rooms.some(({ moves }) => moves.length > 0) && "An arrow is a best move in one of the room's markings.",
  ];
  return {
    title: `${title} from each room, in per cent`,
    picture: !fits ? ["Too wide to draw. --json gives every room."] : titles[0] ? arranged(grids, titles) : grids[0],
    maps: panels.flatMap((panel) => mapsOf(panel, layout, title)),
    note: notes.filter(Boolean).join(" "),
  };
}
