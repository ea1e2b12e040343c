/** What a board can be drawn on: the screen's canvas, or the text of an SVG file. */

import type { ShapeName } from "./icons.js";
import type { Theme } from "./scene.js";

export type Point = [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Surface {
  fill(box: Box, colour: string, opacity?: number): void;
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

const palettes: Partial<Record<Theme, Palette>> = {};
const COLOURS = ["card", "line", "ink", "muted", "accent", "pit", "wumpus", "treasure"];

/** Neither surface knows custom properties or `light-dark()`, so the browser resolves them on an element. */
function resolved(theme: Theme): Palette {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.hidden = true;
  probe.style.colorScheme = theme;
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return { theme, colours: Object.fromEntries(colours) };
}

export function paletteOf(theme: Theme): Palette {
  palettes[theme] ??= resolved(theme);
  return palettes[theme];
}
