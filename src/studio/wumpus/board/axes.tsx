import type { JSX } from "preact";
import { roomsInSight, type View } from "./painter.js";
import type { Scene } from "./scene.js";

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
    x: ticks(0, view.roomWidth, view.width, (x) => (x - 0.5) * view.roomWidth - view.left),
    y: ticks(1, view.roomHeight, view.height, (y) => (rows - y + 0.5) * view.roomHeight - view.top),
  };
}

export function Axes({ scene, view }: { scene: Scene; view: View }): JSX.Element {
  const { x, y } = axisTicks(scene, view);
  return (
    <div class="world-axes" aria-hidden="true">
      {x.map(({ number, at }) => (
        <span key={`x${number}`} class="along-x" style={{ left: `${at}px` }}>
          {number}
        </span>
      ))}
      {y.map(({ number, at }) => (
        <span key={`y${number}`} class="along-y" style={{ top: `${at}px` }}>
          {number}
        </span>
      ))}
    </div>
  );
}
