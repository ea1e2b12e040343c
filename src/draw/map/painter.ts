import { type Area, clamp, type Point } from "../svg.js";
import type { Direction, Room } from "./grid.js";
import { BITS, indexOf, marksAt, nearestRoom, roomAt, type Scene, type Theme, thingsAt } from "./scene.js";
import { SHAPES, type ShapeName } from "./shapes.js";

/** What a map can be drawn on: the studio's canvas, or the text of SVG. */
export interface Surface {
  fill(box: Area, colour: string, opacity?: number): void;
  icon(name: ShapeName, centre: Point, size: number, colour: string, opacity?: number): void;
  /** Centred on a point of its baseline. */
  label(text: string, at: Point, size: number, colour: string): void;
  line(points: Point[], width: number, colour: string, opacity: number): void;
}

export interface Palette {
  theme: Theme;
  /** By the names of the theme's custom properties. */
  colours: Record<string, string>;
}

export const COLOURS = ["card", "sunken", "line", "ink", "muted", "accent", "win", "pit", "wumpus", "treasure"];

/** Follows the theme of the page that holds a drawing. */
export const OF_PAGE: Palette = {
  theme: "light",
  colours: Object.fromEntries(COLOURS.map((name) => [name, `var(--${name})`])),
};

/** The least side of a room, in CSS pixels, at which each detail can be made out. */
export const SIDE_FOR = { lines: 4, moves: 8, icons: 11, percepts: 26, labels: 40 };
/** Where rooms are too small for lines of their own, one is drawn after so many. */
const ROOMS_TO_A_LINE = 10;
const RING = { side: 18, most: 24 };
/** A digit's width, as a share of its font's size. */
const DIGIT_WIDTH = 0.7;
const TOWARDS: Record<Direction, [across: number, down: number]> = {
  north: [0, -1],
  east: [1, 0],
  south: [0, 1],
  west: [-1, 0],
};

/** The part of a board that a surface shows, in CSS pixels. */
export interface View extends Area {
  roomWidth: number;
  roomHeight: number;
}

/** The first and the last room in sight: the bottom left and the top right. */
function roomsInSight({ plan: { size } }: Scene, view: View): [Room, Room] {
  const { x: left, y: top, width, height, roomWidth, roomHeight } = view;
  return [
    nearestRoom(size, [Math.floor(left / roomWidth) + 1, size[1] + 1 - Math.ceil((top + height) / roomHeight)]),
    nearestRoom(size, [Math.ceil((left + width) / roomWidth), size[1] - Math.floor(top / roomHeight)]),
  ];
}

const LEAST_GAP = 26;
const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

/** The numbers of rooms along each axis, as many as there is space for, and how far from the left or the top they go. */
export function axisTicks(scene: Scene, view: View): Record<"x" | "y", { number: number; at: number }[]> {
  const [first, last] = roomsInSight(scene, view);
  const ticks = (axis: 0 | 1, side: number, length: number, at: (number: number) => number) => {
    const gap = axis === 0 ? Math.max(LEAST_GAP, 9 * `${last[0]}`.length) : LEAST_GAP;
    const stride = STRIDES.find((rooms) => rooms * side >= gap) ?? last[axis];
    const [from, to] = [Math.ceil(first[axis] / stride), Math.floor(last[axis] / stride)];
    return Array.from({ length: to - from + 1 }, (_, index) => (from + index) * stride)
      .map((number) => ({ number, at: at(number) }))
      .filter((tick) => tick.at >= 0 && tick.at <= length);
  };
  const rows = scene.plan.size[1];
  return {
    x: ticks(0, view.roomWidth, view.width, (x) => (x - 0.5) * view.roomWidth - view.x),
    y: ticks(1, view.roomHeight, view.height, (y) => (rows - y + 0.5) * view.roomHeight - view.y),
  };
}

/** One of the user's own things: its sign in a ring. */
export function drawMark(surface: Surface, sign: string, { x, y }: Point, size: number, colour: string): void {
  const fontSize = size * (sign.length > 1 ? 0.44 : 0.6);
  surface.icon("ring", { x, y }, size, colour);
  surface.label(sign, { x, y: y + 0.35 * fontSize }, fontSize, colour);
}

class BoardPainter {
  private readonly side: number;
  private readonly colours: Palette["colours"];

  constructor(
    private readonly surface: Surface,
    private readonly scene: Scene,
    private readonly view: View,
    private readonly palette: Palette,
  ) {
    this.side = Math.min(view.roomWidth, view.roomHeight);
    this.colours = palette.colours;
  }

  draw(): void {
    this.surface.fill({ ...this.view, x: 0, y: 0 }, this.colours.card);
    this.eachRoom((box, index) => this.floor(box, index));
    this.grid();
    this.trail();
    if (this.shows("icons")) this.eachRoom((box, index) => this.contents(box, index));
    else this.rings();
    if (this.scene.moves && this.shows("moves")) this.eachRoom((box, index) => this.moves(box, index));
  }

  private shows(detail: keyof typeof SIDE_FOR): boolean {
    return this.side >= SIDE_FOR[detail];
  }

  private eachRoom(visit: (box: Area, index: number) => void): void {
    const [first, last] = roomsInSight(this.scene, this.view);
    const { size } = this.scene.plan;
    for (let y = first[1]; y <= last[1]; y++)
      for (let x = first[0]; x <= last[0]; x++) visit(this.boxOf([x, y]), indexOf(size, [x, y]));
  }

  private boxOf([x, y]: Room): Area {
    const { x: left, y: top, roomWidth: width, roomHeight: height } = this.view;
    return { x: (x - 1) * width - left, y: (this.scene.plan.size[1] - y) * height - top, width, height };
  }

  private heatAt(index: number): { fill: string; ink: string } | undefined {
    return this.scene.heat?.colourAt(index, this.palette.theme);
  }

  private inkAt(index: number): string | undefined {
    return this.scene.plan.rooms[index] & BITS.walls ? this.colours.card : this.heatAt(index)?.ink;
  }

  private icon(name: ShapeName, centre: Point, size: number, ink?: string, opacity?: number): void {
    this.surface.icon(name, centre, size, ink ?? this.colours[SHAPES[name].colour], opacity);
  }

  private floor(box: Area, index: number): void {
    const { scene, colours, surface } = this;
    const heat = this.heatAt(index);
    const thing = scene.plan.rooms[index] === 0 ? undefined : thingsAt(scene, index)[0];
    if (heat) surface.fill(box, heat.fill);
    else if (thing) {
      // Under a heat map, a strong colour would be read as a number.
      const isSolid = thing === "walls" || (!this.shows("icons") && !scene.heat);
      surface.fill(box, colours[SHAPES[thing].colour], isSolid ? 1 : 0.13);
    } else if (!scene.heat && !this.shows("icons") && marksAt(scene, index).length > 0) {
      surface.fill(box, colours.muted, 0.5);
    } else if (!scene.heat && !this.shows("percepts")) {
      for (const percept of scene.perceptsAt?.(index) ?? []) surface.fill(box, colours[SHAPES[percept].colour], 0.16);
    }
    if (thing !== "pits" || !scene.heat || this.shows("icons") || !this.shows("lines")) return;
    const [{ x, y }, dot] = [centreOf(box), this.side / 4];
    surface.fill({ x: x - dot / 2, y: y - dot / 2, width: dot, height: dot }, heat?.ink ?? colours.pit);
  }

  private grid(): void {
    const { surface, view, scene } = this;
    const [first, last] = roomsInSight(scene, view);
    const stride = (side: number): number => (side >= SIDE_FOR.lines ? 1 : ROOMS_TO_A_LINE * Math.ceil(1 / side));
    const opacity = scene.heat && !this.shows("icons") ? 0.4 : 1;
    const rule = (box: Area): void => surface.fill(box, this.colours.line, opacity);
    for (let x = first[0]; x < last[0]; x++) {
      if (x % stride(view.roomWidth) === 0) rule({ ...view, x: this.boxOf([x + 1, 1]).x, y: 0, width: 1 });
    }
    for (let y = first[1]; y < last[1]; y++) {
      if (y % stride(view.roomHeight) === 0) rule({ ...view, x: 0, y: this.boxOf([1, y]).y, height: 1 });
    }
  }

  private contents(box: Area, index: number): void {
    const { scene, side } = this;
    const { plan, game, heat } = scene;
    const isHere = (room: Room): boolean => indexOf(plan.size, room) === index;
    const ink = this.inkAt(index);
    const label = this.shows("labels") ? heat?.labelAt(index) : undefined;
    const { x, y } = centreOf(box);

    const shapes: ShapeName[] = thingsAt(scene, index);
    if (isHere(game?.agent ?? plan.start)) shapes.push("start");
    const isCrowded = label || scene.moves?.at(index).length || game?.facing;
    const alone = side * (isCrowded ? 0.42 : heat || this.shows("percepts") ? 0.54 : 0.8);
    const signs = marksAt(scene, index).map(({ sign }) => sign);
    const count = shapes.length + signs.length;
    const size = Math.min(alone, (side * 0.86) / count);
    const centreAt = (position: number): Point => ({ x: x + (position - (count - 1) / 2) * size, y });
    for (const [position, sign] of signs.entries())
      drawMark(this.surface, sign, centreAt(shapes.length + position), size, ink ?? this.colours.ink);
    shapes.forEach((shape, position) => {
      const centre = centreAt(position);
      const isKilled = shape === "wumpus" && game?.killed.some(isHere);
      const isFaint = isKilled || shape === "walls" || (shape === "treasure" && game?.emptied.some(isHere));
      this.icon(shape, centre, size, ink, isFaint ? 0.35 : 1);
      if (isKilled) this.icon("killed", centre, size, ink);
    });
    if (game?.facing && isHere(game.agent)) this.pointer(game.facing, box, 0.34, 0.2, ink ?? this.colours.accent);

    if (!this.shows("percepts")) return;
    const small = clamp(side * 0.24, 11, 22);
    const inset = side * 0.05 + small / 2;
    const [left, right, bottom] = [box.x + inset, box.x + box.width - inset, box.y + box.height];
    for (const percept of scene.perceptsAt?.(index) ?? [])
      this.icon(percept, { x: percept === "breeze" ? left : right, y: box.y + inset }, small, ink);
    if (game?.armed && isHere(game.agent))
      this.icon("arrow", { x: right, y: bottom - inset - (label ? small : 0) }, small, ink);
    if (!label) return;
    const fontSize = Math.min(side * (scene.moves ? 0.2 : 0.24), 15, (side * 0.92) / (DIGIT_WIDTH * label.length));
    this.surface.label(label, { x, y: bottom - side * 0.07 }, fontSize, ink ?? this.colours.ink);
  }

  /** A small arrow, `reach` of a room's side away from its centre. */
  private pointer(direction: Direction, box: Area, reach: number, size: number, ink?: string): void {
    const [{ x, y }, [across, down], far] = [centreOf(box), TOWARDS[direction], reach * this.side];
    this.icon(direction, { x: x + across * far, y: y + down * far }, size * this.side, ink);
  }

  /** One arrow fills an empty room. Several share its middle, and beside an icon they go to its edges. */
  private moves(box: Area, index: number): void {
    const { plan, game, heat } = this.scene;
    const moves = this.scene.moves?.at(index) ?? [];
    const ink = this.inkAt(index);
    const hasIcon =
      plan.rooms[index] !== 0 ||
      marksAt(this.scene, index).length > 0 ||
      index === indexOf(plan.size, game?.agent ?? plan.start);
    const hasLabel = heat !== undefined && this.shows("labels");
    for (const move of moves) {
      if (hasIcon) this.pointer(move, box, hasLabel && move === "south" ? 0.2 : 0.34, 0.2, ink);
      else if (moves.length > 1) this.pointer(move, box, hasLabel ? 0.14 : 0.2, hasLabel ? 0.2 : 0.32, ink);
      else this.pointer(move, box, 0, hasLabel ? 0.36 : this.shows("percepts") ? 0.44 : 0.7, ink);
    }
  }

  private trail(): void {
    const { game, path = game?.trail } = this.scene;
    if (!path) return;
    const points = path.map((room) => centreOf(this.boxOf(room)));
    this.surface.line(points, Math.max(1.5, this.side * 0.06), game ? this.colours.accent : this.colours.win, 0.45);
  }

  /** Among thousands of tiny rooms, the few that matter most are ringed, which hides none of their neighbours. */
  private rings(): void {
    const { scene, colours } = this;
    const { size, start, rooms: floor } = scene.plan;
    const [wumpus, treasure]: Room[][] = [[], []];
    floor.forEach((bits, index) => {
      if (bits & BITS.wumpus) wumpus.push(roomAt(size, index));
      if (bits & BITS.treasure) treasure.push(roomAt(size, index));
    });
    const agent = scene.game?.agent ?? start;
    if (!scene.heat) this.surface.fill(this.boxOf(agent), colours.accent);
    for (const [name, rooms] of Object.entries({ wumpus, treasure, start: [agent] })) {
      if (rooms.length > RING.most) continue;
      const colour = colours[SHAPES[name as ShapeName].colour];
      for (const room of rooms) this.icon("ring", centreOf(this.boxOf(room)), RING.side + this.side, colour);
    }
  }
}

function centreOf({ x, y, width, height }: Area): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function drawBoard(surface: Surface, scene: Scene, view: View, palette: Palette): void {
  new BoardPainter(surface, scene, view, palette).draw();
}
