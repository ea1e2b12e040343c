export interface Shape {
  /** An SVG path in a square of `ICON_SIDE`, filled by the even-odd rule unless `outline`. */
  path: string;
  /** A custom property of the theme. */
  colour: string;
  outline?: boolean;
}

export const ICON_SIDE = 24;
export const OUTLINE_WIDTH = 2;

const circle = (x: number, y: number, radius: number): string => ellipse(x, y, radius, radius);

function ellipse(x: number, y: number, across: number, up: number): string {
  return `M${x - across} ${y}a${across} ${up} 0 1 0 ${2 * across} 0a${across} ${up} 0 1 0 ${-2 * across} 0z`;
}

/** Maps and the studio's buttons draw the same shapes. */
export const SHAPES = {
  pits: { colour: "pit", path: ellipse(12, 12, 11, 8) + ellipse(12, 12, 9.4, 6.4) + ellipse(12, 13.2, 7.8, 4.6) },
  wumpus: {
    colour: "wumpus",
    path: `M3 22V11L2.5 2l5.5 3.5q4-1.6 8 0L21.5 2 21 11v11l-3-2-3 2-3-2-3 2-3-2z${circle(8.5, 10.5, 1.8)}${circle(15.5, 10.5, 1.8)}M7 14.5h10l-2 3.2-1.5-1.8h-3L9 17.7z`,
  },
  treasure: {
    colour: "treasure",
    path: "M6.5 3.5h11L22.5 9h-21zM1.8 10.2h5.4l3.6 10zM8.5 10.2h7L12 21.5zM16.8 10.2h5.4l-9 10z",
  },
  walls: {
    colour: "muted",
    path: "M2 4h9v4H2zM13 4h9v4h-9zM2 10h4v4H2zM8 10h8v4H8zM18 10h4v4h-4zM2 16h9v4H2zM13 16h9v4h-9z",
  },
  start: { colour: "accent", path: `${circle(12, 6.5, 4.5)}M3.5 22v-2q0-7.5 8.5-7.5t8.5 7.5v2z` },
  erase: { colour: "muted", outline: true, path: "M9 20l-6-6L14 3l8 8-9 9zM8 9l8 8M13 20h8" },
  breeze: { colour: "accent", outline: true, path: "M2 6q5-4 10 0t10 0M2 12q5-4 10 0t10 0M2 18q5-4 10 0t10 0" },
  stench: { colour: "wumpus", path: circle(7, 17, 5) + circle(17, 11, 4) + circle(9, 5, 3) },
  arrow: { colour: "accent", outline: true, path: "M4 20L20 4M12 4h8v8M3 16h5v5" },
  look: { colour: "muted", outline: true, path: `M2 12q10-13 20 0q-10 13-20 0z${circle(12, 12, 2.5)}` },
  north: { colour: "ink", path: "M12 1l10 12h-6v10H8V13H2z" },
  south: { colour: "ink", path: "M12 23l10-12h-6V1H8v10H2z" },
  east: { colour: "ink", path: "M23 12L11 2v6H1v8h10v6z" },
  west: { colour: "ink", path: "M1 12L13 2v6h10v8H13v6z" },
  ring: { colour: "ink", path: circle(12, 12, 12) + circle(12, 12, 10) },
  killed: { colour: "ink", outline: true, path: "M3 3l18 18M21 3L3 21" },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

export const ROUND_STROKES = { "stroke-linecap": "round", "stroke-linejoin": "round" } as const;

/** The attributes of a shape's SVG path, in the present colour. */
export function pathOf(name: ShapeName): Record<string, string | number> {
  const { path: d, outline }: Shape = SHAPES[name];
  return outline
    ? { d, fill: "none", stroke: "currentColor", "stroke-width": OUTLINE_WIDTH }
    : { d, fill: "currentColor", "fill-rule": "evenodd" };
}
