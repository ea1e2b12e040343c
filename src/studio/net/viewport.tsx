import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Area, coordinates, moved, type Point, svgDocument } from "../../draw/svg.js";
import { SaveSvg } from "../shell/download.js";
import { useBare } from "../shell/graph-download.js";
import { middleOf, useZoom, ZOOM_KEYS, ZoomButtons } from "../shell/zoom.js";

/** A small drawing is not blown up beyond this, and a large one can be zoomed until only a part of it shows. */
const LEAST_SHOWN = { width: 460, height: 260 };
const CLOSEST_WIDTH = 120;
/** In pixels for each unit of the drawing. One that would show smaller than `least` opens at `opening`, on its focus. */
const READABLE = { least: 0.7, opening: 0.9 };
const PADDING = 12;

interface Props {
  /** Of the drawing, and of its file. */
  title: string;
  label: string;
  legend: readonly string[];
  area: Area;
  /** Markup from draw/, which escapes all text. Another first layer is another drawing; the rest change with the marking. */
  layers: readonly string[];
  /** What a file has in place of those. */
  saved?(): Pick<Props, "area" | "layers">;
  /** One of these is kept in sight. */
  focus: readonly Point[];
  onPick(picked: Element): void;
  /** Further controls. */
  children?: ComponentChildren;
}

/** A drawing that can be zoomed, moved, clicked and saved. */
export function Viewport({ title, label, legend, area, layers, saved, focus, onPick, children }: Props): JSX.Element {
  const width = Math.max(LEAST_SHOWN.width, area.width + 2 * PADDING);
  const height = Math.max(LEAST_SHOWN.height, area.height + 2 * PADDING);
  const [left, top] = [area.x + (area.width - width) / 2, area.y + (area.height - height) / 2];
  const zoom = useZoom(Math.max(width, height) / CLOSEST_WIDTH, layers[0]);
  const { scroller, scale } = zoom;
  const [isBare, bareControl] = useBare();
  /** The scale that a drawing opens at, until it is reached. */
  const opening = useRef(1);

  const showFocus = (): void => {
    const frame = scroller.current as HTMLDivElement;
    const toWindow = frame.querySelector("svg")?.getScreenCTM();
    if (!toWindow) return;
    const middle = middleOf(frame);
    const offsets = focus.map((point) => {
      const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(toWindow);
      return { x: x - middle.x, y: y - middle.y };
    });
    const isInSight = ({ x, y }: Point): boolean =>
      Math.max(Math.abs(x) / frame.clientWidth, Math.abs(y) / frame.clientHeight) <= 0.4;
    if (offsets.length > 0 && !offsets.some(isInSight)) frame.scrollBy(offsets[0].x, offsets[0].y);
  };
  useLayoutEffect(() => {
    const { clientWidth, clientHeight } = scroller.current as HTMLDivElement;
    const whole = Math.min(clientWidth / width, clientHeight / height);
    opening.current = whole > 0 && whole < READABLE.least ? READABLE.opening / whole : 1;
    zoom.zoomBy(opening.current);
  }, [layers[0]]);
  useLayoutEffect(() => {
    if (scale !== opening.current) return;
    opening.current = 1;
    showFocus();
  }, [scale, layers[0]]);
  useLayoutEffect(showFocus, [coordinates(focus)]);
  const onKeyDown = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (key in ZOOM_KEYS && !(ctrlKey || metaKey || altKey)) zoom.zoomBy(ZOOM_KEYS[key]);
  };
  const file = (): string => {
    const { area: all, layers: drawn } = saved?.() ?? { area, layers };
    return svgDocument(title, legend, { ...all, markup: moved({ x: -all.x, y: -all.y }, drawn.join("")) }, isBare);
  };
  return (
    <>
      <div class="anynet-tools">
        {children}
        <div class="anynet-zoom">
          <ZoomButtons {...zoom} />
          <SaveSvg name={title} drawing={file} />
        </div>
      </div>
      <div
        ref={scroller}
        class="anynet-paper"
        data-zoomed={scale > 1}
        style={{ "--scale": scale, "--ratio": width / height }}
      >
        <svg
          role="img"
          aria-label={label}
          tabindex={0}
          viewBox={`${left} ${top} ${width} ${height}`}
          onKeyDown={onKeyDown}
          onClick={({ target }) => onPick(target as Element)}
        >
          {layers.map((markup, index) => (
            <g key={index} dangerouslySetInnerHTML={{ __html: markup }} />
          ))}
        </svg>
      </div>
      {bareControl}
    </>
  );
}
