/** Zoom and pan. A picture is the one child of an element that scrolls, so that wheels, swipes and scrollbars work as anywhere. */

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, type Point } from "../../draw/svg.js";
import { useListeners } from "./browser.js";
import { Action } from "./controls.js";

const STEP = 2;
export const ZOOM_KEYS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP, "0": 0 };
const WHEEL_PER_DOUBLING = 200;
/** A press that moves further is no click. */
const DRAG_PIXELS = 5;

export interface Zoom {
  scroller: RefObject<HTMLDivElement | null>;
  /** 1 shows all. The caller makes its picture so many times as large. */
  scale: number;
  canZoomIn: boolean;
  /** What lies at `anchor`, a point of the window, stays there. By default that is the scroller's middle. */
  zoomBy(factor: number, anchor?: Point): void;
}

export function middleOf(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Two fingers, or the wheel with Ctrl, which is also how a touchpad tells of a pinch. */
function usePinch({ scroller, zoomBy }: Zoom): void {
  const spread = useRef(0);
  const onTouch = (event: TouchEvent): void => {
    const [a, b] = event.touches;
    const before = spread.current;
    spread.current = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    if (!spread.current || !before || event.type !== "touchmove") return;
    if (event.cancelable) event.preventDefault();
    zoomBy(spread.current / before, { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 });
  };
  const wheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / WHEEL_PER_DOUBLING), { x: event.clientX, y: event.clientY });
  };
  useListeners({ wheel, touchstart: onTouch, touchmove: onTouch }, scroller);
}

/** A mouse or a pen drags the picture, unless that stops the press from bubbling. A finger scrolls it anyway. */
function useDrag({ scroller }: Zoom): void {
  const press = useRef<(Point & { travel: number }) | null>(null);
  const pointerdown = ({ x, y, button, pointerType, target }: PointerEvent): void => {
    const isOnScrollbar = target === scroller.current;
    if (button <= 1 && pointerType !== "touch" && !isOnScrollbar) press.current = { x, y, travel: 0 };
  };
  const pointermove = ({ x, y, buttons, pointerId }: PointerEvent): void => {
    if (buttons === 0) press.current = null;
    const before = press.current;
    if (!before) return;
    press.current = { x, y, travel: before.travel + Math.hypot(x - before.x, y - before.y) };
    // From then on the click is the whole picture's, and not that of what was under the pointer.
    if (press.current.travel > DRAG_PIXELS) scroller.current?.firstElementChild?.setPointerCapture(pointerId);
    scroller.current?.scrollBy(before.x - x, before.y - y);
  };
  const pointerup = (): void => {
    press.current = null;
  };
  useListeners({ pointerdown, pointermove, pointerup }, scroller);
}

/** It goes back to showing all when `picture` changes. */
export function useZoom(mostScale: number, picture: string): Zoom {
  const scroller = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(1);
  const scale = clamp(wanted, 1, mostScale);
  /** The point of the window, and the share of the picture's width and height, that a zoom is to keep together. */
  const pinned = useRef<{ anchor: Point; share: Point } | null>(null);
  const bounds = (): DOMRect => scroller.current?.firstElementChild?.getBoundingClientRect() ?? new DOMRect();

  useLayoutEffect(() => setWanted(1), [picture]);
  useLayoutEffect(() => {
    if (!pinned.current) return;
    const [{ anchor, share }, { left, top, width, height }] = [pinned.current, bounds()];
    pinned.current = null;
    scroller.current?.scrollBy(left + share.x * width - anchor.x, top + share.y * height - anchor.y);
  }, [scale]);

  const zoom: Zoom = {
    scroller,
    scale,
    canZoomIn: scale < mostScale,
    zoomBy(factor, anchor = middleOf(scroller.current as Element)) {
      const { left, top, width, height } = bounds();
      pinned.current = { anchor, share: { x: (anchor.x - left) / width, y: (anchor.y - top) / height } };
      setWanted((before) => clamp(before * factor, 1, mostScale));
    },
  };
  usePinch(zoom);
  useDrag(zoom);
  return zoom;
}

export function ZoomButtons({ scale, canZoomIn, zoomBy }: Zoom): JSX.Element {
  return (
    <>
      <Action aria-label="Zoom out" can={scale > 1} onClick={() => zoomBy(1 / STEP)}>
        −
      </Action>
      <Action aria-label="Zoom in" title="Or pinch, or Ctrl and the wheel" can={canZoomIn} onClick={() => zoomBy(STEP)}>
        +
      </Action>
      <Action can={scale > 1} onClick={() => zoomBy(0)}>
        Fit
      </Action>
    </>
  );
}
