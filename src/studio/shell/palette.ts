import { COLOURS, type Palette } from "../../draw/map/painter.js";
import type { Theme } from "../../draw/map/scene.js";
import { useMedia } from "./browser.js";

const palettes: Partial<Record<Theme, Palette>> = {};

/** Neither a canvas nor a saved file knows custom properties or `light-dark()`, so the browser resolves them on an element. */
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

export const useTheme = (): Theme => (useMedia("(prefers-color-scheme: dark)") ? "dark" : "light");
