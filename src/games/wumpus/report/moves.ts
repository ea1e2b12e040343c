/** What an agent does: arrows on the map, the actions of its one game, and where a table goes wrong. */

import { colours, remarks, type Section, WIDTH } from "../../../report/sections.js";
import { counted, grouped } from "../../../text/numbers.js";
import { sideBySide, table, visibleWidth, wrapped } from "../../../text/table.js";
import type { Direction } from "../agents/names.js";
import { tableIndex } from "../formats/action-table.js";
import type { MovePanel } from "../moves.js";
import { formatRoom, type Layout } from "../scenario.js";
import { totalLoss } from "../table-losses.js";
import type { Difficulty } from "../views.js";
import { featuresOf, roomCells } from "./map.js";

export const ARROWS: Record<Direction, string> = { west: "←", south: "↓", east: "→", north: "↑" };
const ANY_MOVE = "+";
const PANEL_GAP = 4;
const LEAST_TITLE_WIDTH = 22;
const MAX_PANELS = 24;
const MAX_ROOMS_NAMED = 5;
/** Of a long game, this many runs of actions are shown at each end. */
const RUNS_AT_AN_END = 20;

function drawPanel({ rooms }: MovePanel, layout: Layout): string[] {
  const [width, height] = layout.size;
  const arrows = rooms.map(
    ({ room, moves }) => [room, moves.length === 4 ? ANY_MOVE : moves.map((move) => ARROWS[move]).join("")] as const,
  );
  const cells = roomCells(layout, featuresOf(layout, []).slice(1), arrows);
  const rows = cells.map((row, index) => [colours.dim(height - index), ...row.map((cell) => cell || colours.dim("."))]);
  const drawn = (label: (x: number) => string): string[] => {
    const axis = Array.from({ length: width }, (_, column) => colours.dim(label(column + 1)));
    return table([...rows, ["", ...axis]], new Array(width + 1).fill("right"), 1);
  };
  const roomy = drawn((x) => String(x).padStart(2));
  return visibleWidth(roomy[0]) <= WIDTH ? roomy : drawn((x) => String(x % 10));
}

function widthOf(block: readonly string[]): number {
  return Math.max(...block.map(visibleWidth));
}

/** As many across as fit, with their grids level. */
export function arranged(grids: string[][], titles: string[]): string[] {
  const width = Math.max(LEAST_TITLE_WIDTH, ...grids.map(widthOf));
  const across = Math.floor((WIDTH + PANEL_GAP) / (width + PANEL_GAP));
  const lines: string[] = [];
  for (let first = 0; first < grids.length; first += across) {
    const heads = titles.slice(first, first + across).map((title) => wrapped(title, width));
    const height = Math.max(...heads.map((head) => head.length));
    const blocks = heads.map((head, index) => [
      ...Array.from({ length: height }, (_, line) => (head[line] ?? "").padEnd(width)),
      ...grids[first + index],
    ]);
    lines.push("", ...sideBySide(blocks, PANEL_GAP));
  }
  return lines;
}

export function movesSection({ moves, scenario, best }: Difficulty): Section | undefined {
  if (moves === undefined) return undefined;
  const isTable = best !== undefined;
  const grids = moves?.slice(0, MAX_PANELS).map((panel) => drawPanel(panel, scenario));
  if (!moves || !grids || grids.some((grid) => widthOf(grid) > WIDTH)) {
    const way = moves ? " --json lists them." : isTable ? "" : " --save-policy writes them as a table.";
    return remarks(`The moves are too many to draw.${way}`);
  }
  const has = (test: (count: number) => boolean): boolean =>
    moves.some(({ rooms }) => rooms.some((room) => test(room.moves.length)));
  const notes = [
    moves[0]?.rooms.some(({ chances }) => chances) && "The table picks by chance, and these are its likeliest moves.",
    has((count) => count > 1) && `Arrows in one room are equally ${isTable ? "likely" : "good"}.`,
    moves.length > MAX_PANELS && `--json has ${counted(moves.length - MAX_PANELS, "more panel")}.`,
  ];
  const titles = moves.map(({ situation }) => situation ?? "");
  const panels = moves.length === 1 ? grids[0] : arranged(grids, titles.slice(0, MAX_PANELS));
  return {
    title: isTable ? "The table's moves" : "Best moves",
    picture: has((count) => count === 4) ? [...panels, colours.dim(`${ANY_MOVE} stands for all four arrows.`)] : panels,
    maps: moves
      .slice(0, MAX_PANELS)
      .map(({ rooms }, panel) => ({ ...scenario, caption: titles[panel], arrows: rooms })),
    note: notes.filter(Boolean).join(" "),
  };
}

export function actionsSection({ actions }: Difficulty): Section | undefined {
  if (!actions) return undefined;
  const runs: [action: string, times: number][] = [];
  for (const action of actions) {
    const last = runs.at(-1);
    if (last?.[0] === action) last[1]++;
    else runs.push([action, 1]);
  }
  const words = runs.map(([action, times]) => (times > 1 ? `${action}×${grouped(times)}` : action));
  if (words.length > 3 * RUNS_AT_AN_END) words.splice(RUNS_AT_AN_END, words.length - 2 * RUNS_AT_AN_END, "…");
  return { paragraphs: [`${colours.bold("Its game")}, in ${counted(actions.length, "action")}:`, words.join(", ")] };
}

function points(loss: number): string {
  return loss >= 0.001 ? (100 * loss).toFixed(2) : (100 * loss).toExponential(1);
}

export function lossesSection({ best, probability, scenario }: Difficulty): Section | undefined {
  if (!best?.losses) return undefined;
  const { rooms, elsewhere } = best.losses;
  if (rooms.length === 0) {
    const isProven = best.win.exact !== null && best.win.exact === probability.win.exact;
    return {
      paragraphs: [
        isProven ? "No policy wins more often than this table." : "No room shows a loss, in floating point.",
      ],
    };
  }
  const named = (move: Direction): string => `${ARROWS[move]} ${move}`;
  const rows = rooms
    .slice(0, MAX_ROOMS_NAMED)
    .map(({ room, move, bestMoves, loss, endless }) => [
      formatRoom(room),
      String(tableIndex(room, scenario.size)),
      named(move),
      named(bestMoves[0]),
      colours.bold(points(loss)),
      endless === 0 ? "" : `${endless < loss ? `${points(endless)} ` : ""}in an endless loop`,
    ]);
  const rest = totalLoss(rooms.slice(MAX_ROOMS_NAMED)) + elsewhere;
  if (rest > 0) rows.push(["Others", "", "", "", points(rest)]);
  if (rows.length > 1) rows.push(["In all", "", "", "", points(totalLoss(rooms) + elsewhere)]);
  return {
    title: "Where the table loses",
    header: ["state", "its move", "a best move", "points"],
    rows,
    align: ["left", "right", "left", "left", "right"],
    note: "In percentage points of wins, in floating point.",
  };
}
