import type { Diagram, DrawnArc, DrawnNode } from "../../draw/diagram.js";
import { netDot } from "../../draw/net-dot.js";
import { netSvg } from "../../draw/net-painter.js";
import { BLUE, GREEN, MUTED, OLIVE, type Paint, RED, type Size, textWidth } from "../../draw/svg.js";
import { LimitError } from "../../text/errors.js";
import { counted, grouped } from "../../text/numbers.js";
import { wrapped } from "../../text/table.js";
import { isWalking } from "./move.js";
import { statusIn, type WumpusNet } from "./net.js";
import type { Variant } from "./rules.js";
import { formatStatus, PIT, TREASURE, WUMPUS } from "./status.js";

const MAX_DRAWN_ROOMS = { svg: 32 * 32, dot: 256 * 256 } as const;

/** Sizes are in points. */
const CELL: Size = { width: 220, height: 160 };
const PLACE: Size = { width: 100, height: 64 };
const CONTENTS_WIDTH = 13;
const TRANSITION_PAINT: Paint = { fill: "#f0f2f5", stroke: MUTED };

function drawnPlace(world: WumpusNet, place: number): DrawnNode {
  const status = statusIn(world.net.initial[place]);
  const [, wumpus, pit, treasure] = status;
  const things: [isHere: boolean, word: string, paint: Paint][] = [
    [wumpus === WUMPUS, "Wumpus", OLIVE],
    [pit === PIT, "pit", RED],
    [(treasure & TREASURE) !== 0, "treasure", GREEN],
    [isWalking(status), "agent", BLUE],
  ];
  const here = things.filter(([isHere]) => isHere);
  const [x, y] = world.roomOf(place);
  const [name, token] = [world.net.placeName(place), `1\`${formatStatus(status)}`];
  return {
    name,
    details: [token, ...wrapped(here.map(([, word]) => word).join(", "), CONTENTS_WIDTH)],
    tooltip: `${name}: ${token}`,
    paint: here[0]?.[2],
    size: PLACE,
    x: x * CELL.width,
    y: -y * CELL.height,
  };
}

function variantNotes({ arrows, miss, slip, return: returns }: Variant): string[] {
  return [
    (arrows > 1 || returns) && "Two more fields count the agent's further arrows and its treasure, if it has any.",
    returns && "Treasure: 1 is added at the start, where treasure must be brought.",
    miss !== "0" && `A transition that shoots draws a miss with the chance ${miss}.`,
    slip !== "0" &&
      `With the chance ${slip}, a transition to one side fires in place of the one that the agent picked.`,
  ].filter((note) => note !== false);
}

function diagramOf(world: WumpusNet, title: string): Diagram {
  const { initial, ruleOf, arcStart, arcPlace } = world.net;
  const places = Array.from(initial, (_, place) => drawnPlace(world, place));
  const ends = Array.from(ruleOf, (_, transition) => [0, 1].map((arc) => arcPlace[arcStart[transition] + arc]));
  const transitions = ends.map((joined, transition): DrawnNode => {
    const [a, b] = joined.map((place) => places[place]);
    const name = world.net.transitionName(transition);
    return {
      name,
      tooltip: `${name}: x from ${a.name}, y from ${b.name}`,
      paint: TRANSITION_PAINT,
      size: { width: Math.max(44, textWidth(name, 11) + 6), height: 22 },
      x: (a.x + b.x) / 2,
      y: (a.y + b.y) / 2,
    };
  });
  const arcs = ends.flatMap((joined, transition) =>
    joined.map((place): DrawnArc => ({ place, transition, kind: "double" })),
  );
  const legend = [
    `Coloured Petri net: ${counted(places.length, "place")}, ${counted(transitions.length, "transition")}. A token is (agent, wumpus, pit, treasure).`,
    "Agent: 1 no arrow, 2 with the arrow, 3 stopped. Wumpus: 1 stench, 2 here. Pit: 1 breeze, 2 here. Treasure: 2 here.",
    "Arcs: Ti_j takes x from Ri and y from Rj, then gives Decision(y, x) to Ri and Decision(x, y) to Rj.",
    "Guard of every transition: [#1(x) = 2 orelse #1(x) = 1 orelse #1(y) = 2 orelse #1(y) = 1]",
    ...variantNotes(world.rules),
  ];
  return { name: title, legend, pages: [{ name: "", places, transitions, arcs }] };
}

/** A world's Petri net with its initial tokens, each place where its room is. */
export async function drawWumpusNet(
  world: WumpusNet,
  name: string,
  format: "dot" | "svg",
  isBare?: boolean,
): Promise<string> {
  const rooms = world.placeOf.length;
  if (rooms > MAX_DRAWN_ROOMS[format]) {
    const fitsDot = rooms <= MAX_DRAWN_ROOMS.dot;
    throw new LimitError(
      "drawing-too-large",
      `The world has ${grouped(rooms)} rooms, and its net is drawn only up to ${grouped(MAX_DRAWN_ROOMS.svg)} as SVG ` +
        `and ${grouped(MAX_DRAWN_ROOMS.dot)} as DOT. ${fitsDot ? "Write it as DOT." : "Draw a smaller world."}`,
    );
  }
  return (format === "svg" ? netSvg : netDot)(diagramOf(world, name), isBare);
}
