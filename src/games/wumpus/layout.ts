/** `[x, y]`, counted from 1, with x to the right and y upward. */
export type Room = [x: number, y: number];

/** The rooms of each kind of mark. No list is empty. */
export type Marks = Record<string, Room[]>;

/** Where everything is in a world. */
export interface Layout {
  size: [width: number, height: number];
  start: Room;
  wumpus: Room[];
  treasure: Room[];
  pits: Room[];
  walls: Room[];
  /** Only if it has any. */
  marks?: Marks;
}
