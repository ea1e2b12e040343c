import { percentage } from "../../../math/display.js";
import { colours, type Report, remarks, type Section, WIDTH } from "../../../report/sections.js";
import { roughPercent } from "../../../text/numbers.js";
import { printable } from "../../../text/safe.js";
import { visibleWidth } from "../../../text/table.js";
import { type MarkLegend, symbolsOf } from "../marks.js";
import { formatRoom, type Layout } from "../scenario.js";
import { type RoomChange, relativeChange, type WhatIf } from "../what-if.js";
import { roomCells, withAxes } from "./map.js";
import { agentLabel, importNote } from "./portrayal.js";

const MOST_ROWS = 72;
const LISTED = 5;
const NOTABLE = 0.01;
const LARGE = 0.25;

interface Effect extends RoomChange {
  share: number;
}

function painted(text: string, share: number): string {
  if (Math.abs(share) < NOTABLE) return colours.dim(text);
  const paint = share > 0 ? colours.green : colours.red;
  return Math.abs(share) < LARGE ? paint(text) : paint.bold(text);
}

function signed(share: number): string {
  if (share === Number.POSITIVE_INFINITY) return "now winnable";
  return share >= 9 ? `${Number((1 + share).toPrecision(3))} times` : `${share > 0 ? "+" : ""}${roughPercent(share)}`;
}

/** One character for a room: the tenths of the chance that a new pit takes, or what removing one does. */
function shade({ share, change }: Effect): string {
  if (change === "remove-pit") return painted("P", share);
  if (share > -NOTABLE) return painted(share >= NOTABLE ? "+" : ".", share);
  return painted(`${Math.min(9, Math.floor(-10 * share))}`, share);
}

function grid(layout: Layout, effects: readonly Effect[], draw: (effect: Effect) => string, gap: string): string[] {
  const fixed = [
    { mark: "#", rooms: layout.walls },
    { mark: colours.cyan.bold("A"), rooms: [layout.start] },
  ];
  const texts = effects.map((effect) => [effect.room, draw(effect)] as const);
  return withAxes(roomCells(layout, fixed, texts), 1, gap);
}

/** Percentages where they fit, and else a character for each room. */
function map({ scenario }: WhatIf, effects: readonly Effect[], given?: MarkLegend): Section {
  const [width, height] = scenario.size;
  if (width > WIDTH - 4 || height > MOST_ROWS) return remarks("Too large to draw. --json gives every room.");
  const marks = new Map<string, string>([
    ...scenario.treasure.map((room) => [`${room}`, "G "] as const),
    ...scenario.wumpus.map((room) => [`${room}`, "W "] as const),
    ...scenario.pits.map((room) => [`${room}`, "P "] as const),
  ]);
  const symbols = [...symbolsOf({ ...scenario, legend: given })];
  for (const [name, symbol] of symbols)
    for (const room of scenario.marks?.[name] ?? []) marks.set(`${room}`, symbol + (marks.get(`${room}`) ?? " "));
  const key = symbols.map(([name, symbol]) => `, ${symbol} ${printable(name)}`).join("");
  const detailed = grid(
    scenario,
    effects,
    ({ room, win, share }) => (marks.get(`${room}`) ?? "") + painted(percentage(win), share),
    "  ",
  );
  const fits = visibleWidth(detailed[0]) <= WIDTH;
  const legend = fits
    ? `The chance of winning with a pit added in each room, or at P, removed. A is the start, W a Wumpus, G treasure${key}.`
    : "A digit is the tenths of the chance that a pit there would take away; a dot is under 1%, and + a gain. A is the start, P a pit.";
  const drawing = fits ? detailed : grid(scenario, effects, shade, 2 * width < WIDTH - 4 ? " " : "");
  return { picture: [...drawing, ""], note: legend };
}

function largest(title: string, effects: readonly Effect[]): Section {
  const rows = effects
    .toSorted((a, b) => Math.abs(b.share) - Math.abs(a.share) || 0)
    .slice(0, LISTED)
    .map(({ room, change, win, share }) => [
      `${change === "add-pit" ? "Add a pit at" : "Remove the pit at"} ${formatRoom(room)}`,
      colours.bold(percentage(win)),
      painted(signed(share), share),
    ]);
  return { title, header: ["chance", "relative"], rows };
}

/** `format` is that of the world's file. */
export function whatIfReport(result: WhatIf, format?: string, legend?: MarkLegend): Report {
  const effects = result.rooms.map((room) => ({ ...room, share: relativeChange(result.base, room.win) }));
  const [harder, easier] = [-1, 1].map((sign) => effects.filter(({ share }) => Math.sign(share) === sign));
  const method =
    result.method === "exact"
      ? "All values are exact; --json gives the fractions."
      : "Values are within proven bounds, which --json gives.";
  return {
    title: printable(result.name),
    details: `the ${agentLabel(result)} wins ${percentage(result.base)} as it is`,
    sections: [
      map(result, effects, legend),
      largest("Harder", harder),
      largest("Easier", easier),
      remarks(method, importNote(format, result.rules)),
    ],
  };
}
