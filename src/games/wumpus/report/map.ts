import { colours, labelOf, type Section, WIDTH } from "../../../report/sections.js";
import { counted, grouped } from "../../../text/numbers.js";
import { printable } from "../../../text/safe.js";
import { padded, sideBySide, table, visibleWidth, wrapped } from "../../../text/table.js";
import { type MarkLegend, symbolsOf } from "../marks.js";
import { formatRoom, type Layout, type Room } from "../scenario.js";

const MAX_ROWS = 16;
const LEGEND_GAP = 5;

interface Feature {
  mark: string;
  label: string;
  rooms: Room[];
}

export function mapSection(layout: Layout, path: Room[]): Section {
  return { picture: worldMap(layout, path, WIDTH), maps: [{ ...layout, path }] };
}

/** The world with its legend and a path through it, or a summary if it would not fit in `width` columns. */
export function worldMap(layout: Layout, path: Room[], width: number): string[] {
  const [columns, rows] = layout.size;
  if (rows > MAX_ROWS || columns * 2 > width) return summary(layout, width);
  const features = featuresOf(layout, path);
  const grid = withAxes(roomCells(layout, features), 2, " ");
  const legend = table(features.map(({ mark, label }) => [mark, colours.dim(label)]));
  const layouts = [sideBySide([grid, legend], LEGEND_GAP), [...grid, legend.join("   ")], [...grid, ...legend]];
  return layouts.find((lines) => lines.every((line) => visibleWidth(line) <= width)) ?? summary(layout, width);
}

/** Each room's share, in per cent. Nothing if it would not fit. */
export function shareMap(layout: Layout, shares: readonly (readonly [Room, number])[], width: number): string[] {
  if (layout.size[1] > MAX_ROWS) return [];
  const text = (share: number): string => (share < 0.0005 ? "<0.1" : (100 * share).toFixed(1));
  const texts = shares.map(([room, share]) => [room, colours.bold(text(share))] as const);
  const lines = withAxes(roomCells(layout, [{ mark: "#", rooms: layout.walls }], texts), 2, " ");
  return lines.every((line) => visibleWidth(line) <= width) ? lines : [];
}

/** Each has a mark of its own, so that colour only helps. The agent comes first. */
export function featuresOf(layout: Layout & { legend?: MarkLegend }, path: Room[]): Feature[] {
  const features: Feature[] = [
    { mark: colours.cyan.bold("A"), label: "agent", rooms: [layout.start] },
    { mark: colours.magenta.bold("W"), label: "Wumpus", rooms: layout.wumpus },
    { mark: colours.yellow.bold("G"), label: "treasure", rooms: layout.treasure },
    { mark: colours.red.bold("P"), label: "pit", rooms: layout.pits },
    { mark: "#", label: "wall", rooms: layout.walls },
    ...Array.from(symbolsOf(layout), ([name, symbol]) => ({
      mark: colours.blue.bold(symbol),
      label: labelOf(name),
      rooms: layout.marks?.[name] ?? [],
    })),
  ];
  const taken = new Set(features.flatMap(({ rooms }) => rooms.map(String)));
  const trail = new Map(path.filter((room) => !taken.has(String(room))).map((room) => [String(room), room]));
  features.push({ mark: colours.green.bold("*"), label: "shortest win", rooms: [...trail.values()] });
  return features.filter(({ rooms }) => rooms.length > 0);
}

/** Top row first. A room has the marks of all its features, unless `texts` has one for it. */
export function roomCells(
  { size: [columns, rows] }: Layout,
  features: readonly Omit<Feature, "label">[],
  texts: readonly (readonly [Room, string])[] = [],
): string[][] {
  const cells = Array.from({ length: rows }, () => new Array<string>(columns).fill(""));
  for (const { mark, rooms } of features) for (const [x, y] of rooms) cells[rows - y][x - 1] += mark;
  for (const [[x, y], text] of texts) cells[rows - y][x - 1] = text;
  return cells;
}

/** Rooms in columns of one width, top row first, with a dot for an empty one. Single characters leave no room for x. */
export function withAxes(cells: readonly string[][], leastWidth: number, gap: string): string[] {
  const cellWidth = Math.max(leastWidth, ...cells.flat().map(visibleWidth));
  const line = (label: string, row: string[]): string =>
    colours.dim(label.padStart(String(cells.length).length)) +
    (gap || " ") +
    row.map((cell) => padded(cell || colours.dim("."), cellWidth, "right")).join(gap);
  const rows = cells.map((row, index) => line(`${cells.length - index}`, row));
  const axis = cells[0].map((_, column) => colours.dim(column + 1));
  return cellWidth > 1 ? [...rows, line("", axis)] : rows;
}

function summary({ size, start, wumpus, treasure, pits, walls, marks = {} }: Layout, width: number): string[] {
  const describe = (rooms: Room[], singular: string, plural?: string): string =>
    rooms.length === 1
      ? `a ${singular} at ${formatRoom(rooms[0])}`
      : counted(rooms.length, singular, plural).replace(/^0/, "no");
  const contents = [describe(wumpus, "Wumpus", "Wumpuses"), describe(treasure, "treasure"), describe(pits, "pit")];
  if (walls.length > 0) contents.push(describe(walls, "wall"));
  for (const [name, rooms] of Object.entries(marks)) contents.push(describe(rooms, `${printable(name)} mark`));
  const rooms = grouped(size[0] * size[1]);
  return wrapped(
    `Too large to draw: ${rooms} rooms, with the start at ${formatRoom(start)}, ${contents.join(", ")}.`,
    width,
  );
}
