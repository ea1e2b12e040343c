import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { axesMarkup } from "../../../draw/map/map-svg.js";
import { drawBoard, type Surface, type View } from "../../../draw/map/painter.js";
import type { Scene } from "../../../draw/map/scene.js";
import { ICON_SIDE, OUTLINE_WIDTH, SHAPES, type Shape, type ShapeName } from "../../../draw/map/shapes.js";
import { useMedia } from "../../shell/browser.js";
import { paletteOf, useTheme } from "../../shell/palette.js";

const paths: Partial<Record<ShapeName, Path2D>> = {};

/** Boxes are rounded to the screen's own pixels, so that edges stay sharp. */
function canvasSurface(context: CanvasRenderingContext2D, density: number): Surface {
  const pixel = (length: number): number => Math.round(length * density);
  const dip = (colour: string, opacity = 1): void => {
    context.fillStyle = context.strokeStyle = colour;
    context.globalAlpha = opacity;
  };
  context.lineCap = context.lineJoin = "round";
  context.textAlign = "center";
  return {
    fill({ x: left, y: top, width, height }, colour, opacity = 1) {
      context.fillStyle = colour;
      context.globalAlpha = opacity;
      const [x, y] = [pixel(left), pixel(top)];
      context.fillRect(x, y, pixel(left + width) - x || 1, pixel(top + height) - y || 1);
    },
    icon(name, { x, y }, size, colour, opacity) {
      const { path, outline }: Shape = SHAPES[name];
      const scale = (size * density) / ICON_SIDE;
      paths[name] ??= new Path2D(path);
      dip(colour, opacity);
      context.setTransform(scale, 0, 0, scale, (x - size / 2) * density, (y - size / 2) * density);
      context.lineWidth = OUTLINE_WIDTH;
      if (outline) context.stroke(paths[name]);
      else context.fill(paths[name], "evenodd");
      context.resetTransform();
    },
    label(text, { x, y }, size, colour) {
      dip(colour);
      context.font = `600 ${size * density}px system-ui, sans-serif`;
      context.fillText(text, x * density, y * density);
    },
    line(points, width, colour, opacity) {
      dip(colour, opacity);
      context.lineWidth = width * density;
      context.beginPath();
      for (const { x, y } of points) context.lineTo(x * density, y * density);
      context.stroke();
    },
  };
}

/** Stays drawn as the scene, the view, the theme and the screen's density change. */
export function BoardCanvas({ scene, view }: { scene: Scene; view: View }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useMedia(`(resolution: ${devicePixelRatio}dppx)`);
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || view.width === 0) return;
    context.canvas.width = Math.round(view.width * devicePixelRatio);
    context.canvas.height = Math.round(view.height * devicePixelRatio);
    drawBoard(canvasSurface(context, devicePixelRatio), scene, view, paletteOf(theme));
  }, [scene, theme, devicePixelRatio, ...Object.values(view)]);
  const axes = view.width > 0 ? axesMarkup(scene, view) : "";
  return (
    <>
      <canvas ref={canvas} class="world-canvas" style={{ width: `${view.width}px`, height: `${view.height}px` }} />
      <svg class="world-axes" aria-hidden="true" dangerouslySetInnerHTML={{ __html: axes }} />
    </>
  );
}
