/** Zoom and pan. The board lies in an element that scrolls, so that wheels, swipes and scrollbars work as anywhere. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../draft.js";
import type { View } from "./painter.js";
import type { Point } from "./surface.js";

/** A board is as tall as suits the window, unless its rooms would then be smaller than `ROOM.wanted`. */
const HEIGHT = { least: 300, most: 720, aroundIt: 390, ofLargeBoard: 900 };
const ROOM = { wanted: 32, largest: 96 };
/** Rooms are square, until a long corridor would become too thin to see. */
const THINNEST_BOARD = 32;
const WHEEL_PER_DOUBLING = 200;

export interface Camera {
  scroller: RefObject<HTMLDivElement | null>;
  view: View;
  isZoomed: boolean;
  canZoomIn: boolean;
  /** What lies at `anchor`, a point of the view, stays there. By default that is its middle. */
  zoomBy(factor: number, anchor?: Point): void;
  onScroll(): void;
}

/** Unlike `innerHeight`, it doesn't change as a phone's address bar slides away. */
function useWindowHeight(): number {
  const [height, setHeight] = useState(document.documentElement.clientHeight);
  useLayoutEffect(() => {
    const measure = (): void => setHeight(document.documentElement.clientHeight);
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return height;
}

function fittedSide([columns, rows]: Size, width: number, windowHeight: number): number {
  const height = Math.min(HEIGHT.most, Math.max(HEIGHT.least, windowHeight - HEIGHT.aroundIt));
  return Math.min(width / columns, Math.max(height / rows, Math.min(ROOM.wanted, HEIGHT.ofLargeBoard / rows)));
}

/** Two fingers, or the wheel with Ctrl, which is also how a touchpad tells of a pinch. */
function useZoomGestures({ scroller, zoomBy }: Camera): void {
  const zoom = useRef(zoomBy);
  zoom.current = zoomBy;
  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const zoomAt = (factor: number, x: number, y: number): void => {
      const { left, top } = element.getBoundingClientRect();
      zoom.current(factor, [x - left, y - top]);
    };
    let spread = 0;
    const onTouch = (event: TouchEvent): void => {
      const [a, b] = event.targetTouches;
      const before = spread;
      spread = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
      if (!spread || !before || event.type !== "touchmove") return;
      if (event.cancelable) event.preventDefault();
      zoomAt(spread / before, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    };
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomAt(2 ** (-event.deltaY / WHEEL_PER_DOUBLING), event.clientX, event.clientY);
    };
    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    element.addEventListener("wheel", onWheel, options);
    for (const type of ["touchstart", "touchmove"] as const) element.addEventListener(type, onTouch, options);
    return () => listening.abort();
  }, []);
}

export function useCamera(size: Size, availableWidth: number): Camera {
  const [columns, rows] = size;
  const scroller = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);
  const [[left, top], setScroll] = useState<Point>([0, 0]);
  /** The point of the view, and the share of the board's width and height, that a zoom is to keep together. */
  const pinned = useRef<{ anchor: Point; share: Point } | null>(null);

  const fitted = fittedSide(size, availableWidth, useWindowHeight());
  const mostZoom = Math.max(1, ROOM.largest / fitted);
  const side = fitted * Math.min(zoom, mostZoom);
  const [roomWidth, roomHeight] = size.map((rooms) => Math.max(side, THINNEST_BOARD / rooms));
  const width = Math.min(availableWidth, columns * roomWidth);
  const height = Math.min(rows * roomHeight, Math.max(rows * fitted, HEIGHT.least));

  const onScroll = (): void => setScroll([scroller.current?.scrollLeft ?? 0, scroller.current?.scrollTop ?? 0]);
  useLayoutEffect(() => setZoom(1), [columns, rows]);
  useLayoutEffect(() => {
    if (!pinned.current) return;
    const { anchor, share } = pinned.current;
    pinned.current = null;
    scroller.current?.scrollTo(share[0] * columns * roomWidth - anchor[0], share[1] * rows * roomHeight - anchor[1]);
    onScroll();
  }, [side]);

  const isZoomed = side > fitted;
  const camera: Camera = {
    scroller,
    view: { left: isZoomed ? left : 0, top: isZoomed ? top : 0, width, height, roomWidth, roomHeight },
    isZoomed,
    canZoomIn: zoom < mostZoom,
    onScroll,
    zoomBy(factor, anchor = [width / 2, height / 2]) {
      const share: Point = [(left + anchor[0]) / (columns * roomWidth), (top + anchor[1]) / (rows * roomHeight)];
      pinned.current = { anchor, share };
      setZoom((before) => Math.max(1, Math.min(mostZoom, before * factor)));
    },
  };
  useZoomGestures(camera);
  return camera;
}
