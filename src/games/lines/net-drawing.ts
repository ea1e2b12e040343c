/** The picture of the generalized net. Positions are in pixels, with y growing downwards. */

import type { DrawnArc, DrawnNode, NetPage } from "../../draw/diagram.js";
import { netDot } from "../../draw/net-dot.js";
import { netSvg } from "../../draw/net-painter.js";
import { BLUE, GREEN, type Paint, type Point } from "../../draw/svg.js";
import { type Arc, arcsOf, type TokenMove } from "../../nets/generalized-net.js";
import { linesNetShape, type NetExtensions, WAITING_PLACE } from "./net.js";

export type NetToken = "π" | "φ" | "κ" | "α" | "β";

export interface PlaceLayout extends Point {
  /** The only token that ever comes here. */
  readonly token: NetToken;
  /** The corners of its line to a transition on its left. All other lines are straight. */
  readonly loop: readonly Point[];
  /** Where that token comes from, if it enters the net here. */
  readonly entry?: Point;
}

type Corner = readonly [x: number, y: number];

const place = (token: NetToken, x: number, y: number) => ({ token, x, y });

// The player keeps to the upper half and the field to the lower, so that their loops nest and no two lines cross.
const PLACES = {
  l1: place("π", 16, 168),
  l2: place("π", 88, 168),
  l3: place("φ", 88, 212),
  l4: place("π", 160, 168),
  l5: place("φ", 160, 212),
  l6: place("π", 244, 136),
  l7: place("φ", 244, 244),
  l8: place("π", 352, 92),
  l9: place("π", 352, 136),
  l10: place("φ", 352, 244),
  l11: place("φ", 352, 288),
  l12: place("κ", 352, 356),
  l13: place("π", 464, 92),
  l14: place("π", 464, 136),
  l15: place("φ", 464, 244),
  l16: place("κ", 464, 292),
  l17: place("φ", 464, 340),
  l18: place("κ", 464, 388),
  l19: place("π", 584, 136),
  l20: place("π", 584, 172),
  l21: place("φ", 584, 208),
  l22: place("φ", 584, 244),
};

// biome-ignore format: a loop reads best on one line
const LOOPS: Readonly<Record<string, readonly Corner[]>> = {
  l8: [[352, 36], [176, 36], [176, 88]],
  l13: [[464, 20], [160, 20], [160, 110]],
  l19: [[584, 4], [144, 4], [144, 132]],
  l11: [[352, 322], [176, 322], [176, 292]],
  l17: [[496, 340], [496, 436], [160, 436], [160, 270]],
  l22: [[584, 452], [144, 452], [144, 248]],
  l18: [[464, 420], [366, 420], [366, 388]],
  l25: [[284, 600], [176, 600], [176, 568]],
};

const WAITING_PLACES = { l23: place("π", 244, 30) };
/** The player's other loops rise to go round that of the waiting place. */
// biome-ignore format: a loop reads best on one line
const WAITING_LOOPS: Readonly<Record<string, readonly Corner[]>> = {
  l23: [[244, -24], [188, -24], [188, 30]],
  l8: [[352, -40], [176, -40], [176, 88]],
  l13: [[464, -56], [160, -56], [160, 110]],
  l19: [[584, -72], [144, -72], [144, 132]],
};

// α and β share no place with the others, and have a row of their own below them.
const LEARNING_PLACES = {
  l24: place("α", 160, 520),
  l25: place("α", 284, 568),
  l26: place("α", 284, 520),
  l27: place("β", 364, 568),
  l28: place("α", 480, 520),
  l29: place("β", 480, 568),
};

const ENTRIES: Readonly<Record<string, Corner>> = {
  l1: [16, 128],
  l3: [48, 212],
  l12: [312, 356],
  l23: [290, 30],
  l24: [120, 520],
  l27: [324, 568],
};

/** The x of each transition's bar, which is as tall as its lines need. */
// biome-ignore format: a row of numbers
const BARS: Readonly<Record<string, number>> = {
  Z1: 52, Z2: 124, Z3: 204, Z4: 284, Z5: 284, Z6: 392, Z7: 392, Z8: 512, Z9: 204, Z10: 404,
};

export function placeLayouts({ players = 1, learning = false }: NetExtensions = {}): Record<string, PlaceLayout> {
  const places = { ...PLACES, ...(players > 1 && WAITING_PLACES), ...(learning && LEARNING_PLACES) };
  const loops = { ...LOOPS, ...(players > 1 && WAITING_LOOPS) };
  const at = ([x, y]: Corner): Point => ({ x, y });
  return Object.fromEntries(
    Object.entries(places).map(([name, spot]) => [
      name,
      { ...spot, loop: (loops[name] ?? []).map(at), entry: ENTRIES[name] && at(ENTRIES[name]) },
    ]),
  );
}

/** The line that a token follows to the centre of a place: from that of another and along a bar, or from outside. */
export function routeOf(
  { transition, from, to }: Omit<TokenMove, "token">,
  places: Record<string, PlaceLayout>,
): Point[] {
  const end = places[to];
  if (!transition || !from) return [end.entry ?? end, end];
  const approach = [places[from], ...places[from].loop];
  const x = BARS[transition];
  const points = [...approach, { x, y: approach[approach.length - 1].y }, { x, y: end.y }, end];
  // A segment of no length has no direction, which would trouble whoever animates it.
  return points.filter(({ x, y }, at) => at === 0 || x !== points[at - 1].x || y !== points[at - 1].y);
}

const TITLE = "The generalized net of Lines";
const NOTE = "A token crosses a bar by the line whose predicate holds. Each place has room for one token.";
const WAITING_NOTE = "Only l23 has more: the players who are not to move enter there, and wait for their turn.";

export const TOKENS: Readonly<Record<NetToken, { readonly role: string; readonly paint: Paint }>> = {
  π: { role: "player", paint: BLUE },
  φ: { role: "field", paint: GREEN },
  κ: { role: "score", paint: { fill: "#fdebc8", stroke: "#9a5b00" } },
  α: { role: "diary", paint: { fill: "#ece0f7", stroke: "#6b3fa0" } },
  β: { role: "learner", paint: { fill: "#fadfe3", stroke: "#a3283f" } },
};

/** Each predicate is followed by its negation, which the legend puts beside it. */
export const PREDICATE_MEANINGS: Readonly<Record<string, string>> = {
  "W6,9": "the chosen move is valid",
  "W6,8": "it is not: the player chooses again",
  "W7,10": "the move is valid, so it is made",
  "W7,11": "it is not: the field stays as it was",
  "W9,13": "the moved ball completes a line",
  "W9,14": "it completes none",
  "W10,17": "there is a line, and its balls go",
  "W10,15": "there is none, and new balls land",
  "W14,19": "the player still has a valid move",
  "W14,20": "no move is left: the player stops",
  "W15,22": "the field still allows a move",
  "W15,21": "it allows none: the field is final",
  "W18,18": "play goes on, and points add up",
  "W18,16": "the game is over: the score is final",
  "W25,25": "play goes on, and α takes notes",
  "W25,26": "the game is over or cut off",
  "W27,29": "α is in l26, so β learns from its notes",
  Wturn: "it is this player's turn, and φ is ready",
};
const UNLABELLED = "A line without one is always open, except that Z3 holds π and φ back once the game is over.";

export const PLACE_RADIUS = 14;
const BAR_OVERHANG = 14;

/** The ways of the moves that were `taken` are bold. */
export function linesNetPage(extensions: NetExtensions, taken: readonly TokenMove[] = []): NetPage {
  const layouts = placeLayouts(extensions);
  const names = Object.keys(layouts);
  const ways = arcsOf(linesNetShape(extensions).transitions);
  const transitions: DrawnNode[] = [];
  const arcs: DrawnArc[] = [];
  const lookOf = (place: string) => TOKENS[layouts[place].token];
  /** To the transition that is added next. */
  const join = (place: string, arc: Omit<DrawnArc, "place" | "transition">): void => {
    arcs.push({ ...arc, ...lookOf(place), place: names.indexOf(place), transition: transitions.length });
  };
  const labelOf = ({ transition, from, to, predicate }: Arc): Partial<DrawnArc> => {
    // Wturn is asked only of those who wait, so it stands by their line.
    const { x, y } = layouts[from === WAITING_PLACE ? from : to];
    const labelAt =
      from === WAITING_PLACE
        ? { x: x + 22, y: y - 36 }
        : { x: (BARS[transition] + x - PLACE_RADIUS) / 2 - 1, y: y - 13 };
    return { inscription: predicate, labelAt };
  };

  for (const name of new Set(ways.map(({ transition }) => transition))) {
    const through = ways.filter(({ transition }) => transition === name);
    const moves = taken.filter(({ transition }) => transition === name);
    const [sources, targets] = (["from", "to"] as const).map((end) => [...new Set(through.map((way) => way[end]))]);
    for (const place of sources)
      join(place, { kind: "input", bends: layouts[place].loop, isBold: moves.some(({ from }) => from === place) });
    for (const place of targets) {
      const named = through.find(({ to, predicate }) => to === place && predicate in PREDICATE_MEANINGS);
      join(place, { kind: "output", isBold: moves.some(({ to }) => to === place), ...(named && labelOf(named)) });
    }
    const heights = [
      ...sources.map((place) => (layouts[place].loop.at(-1) ?? layouts[place]).y),
      ...targets.map((place) => layouts[place].y),
    ];
    const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
    const size = { width: 2.5, height: bottom - top + 2 * BAR_OVERHANG };
    const tooltip = `${name}: from ${sources.join(", ")} to ${targets.join(", ")}`;
    transitions.push({ name, tooltip, shape: "bar", size, x: BARS[name], y: (top + bottom) / 2 });
  }
  for (const [place, { token, entry }] of Object.entries(layouts)) {
    if (!entry) continue;
    join(place, { kind: "output", isBold: taken.some(({ from, to }) => !from && to === place) });
    const tooltip = `${token} enters at ${place}`;
    transitions.push({
      name: token,
      tooltip,
      shape: "disc",
      size: { width: 18, height: 18 },
      ...entry,
      ...lookOf(place),
    });
  }
  const places = Object.entries(layouts).map(([name, { token, x, y }]) => {
    const tooltip = `${name}: holds ${token}, the ${TOKENS[token].role}`;
    return { name, tooltip, x, y, size: { width: 2 * PLACE_RADIUS, height: 2 * PLACE_RADIUS }, ...lookOf(name) };
  });
  return { name: "", places, transitions, arcs, hasSymbols: true };
}

/** The generalized net of Lines, which is the same for every setting of the game. */
export function drawLinesNet(format: "dot" | "svg", extensions: NetExtensions = {}, isBare?: boolean): string {
  const page = linesNetPage(extensions);
  const tokens = Object.entries(TOKENS)
    .filter(([token]) => page.transitions.some(({ name }) => name === token))
    .map(([token, { role }]) => `${token}, the ${role}`);
  const waits = page.places.some(({ name }) => name === WAITING_PLACE);
  return (format === "svg" ? netSvg : netDot)(
    {
      name: TITLE,
      legend: [NOTE, ...(waits ? [WAITING_NOTE] : []), UNLABELLED, `Where tokens enter: ${tokens.join("; ")}.`],
      pages: [page],
      glossary: Object.entries(PREDICATE_MEANINGS).filter(([name]) =>
        page.arcs.some((arc) => arc.inscription === name),
      ),
    },
    isBare,
  );
}
