/** A map of rooms as plain data, which a report carries. */

/** From (1,1) at the bottom left. */
export type Room = [x: number, y: number];
export type Direction = "north" | "south" | "east" | "west";

/** A world's layout is one as it stands. */
export interface GridMap {
  /** Tells it from the maps beside it. */
  readonly caption?: string;
  readonly size: [width: number, height: number];
  readonly start: Room;
  readonly walls: readonly Room[];
  readonly pits: readonly Room[];
  readonly wumpus: readonly Room[];
  readonly treasure: readonly Room[];
  /** Further things, by the user's names for them. */
  readonly marks?: Readonly<Record<string, readonly Room[]>>;
  /** For a sign, the name of its mark. Without it, marks go by their initials. */
  readonly legend?: Readonly<Record<string, string>>;
  /** A number for some rooms: a chance, or with `isChange` a relative change. */
  readonly heat?: {
    readonly title: string;
    readonly rooms: readonly (readonly [Room, number])[];
    readonly isChange?: boolean;
  };
  readonly arrows?: readonly { readonly room: Room; readonly moves: readonly Direction[] }[];
  /** A shortest win. */
  readonly path?: readonly Room[];
}
