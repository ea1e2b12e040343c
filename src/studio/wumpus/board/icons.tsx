import type { JSX } from "preact";
import { ICON_SIDE, pathOf, ROUND_STROKES, SHAPES, type ShapeName } from "../../../draw/map/shapes.js";

export function Icon({ name }: { name: ShapeName }): JSX.Element {
  const style = { color: `var(--${SHAPES[name].colour})` };
  return (
    <svg class="world-icon" viewBox={`0 0 ${ICON_SIDE} ${ICON_SIDE}`} style={style} aria-hidden="true">
      <path {...pathOf(name)} {...ROUND_STROKES} />
    </svg>
  );
}
