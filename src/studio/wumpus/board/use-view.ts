/** The part of the board that is in sight, and the size of its rooms. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { View } from "../../../draw/map/painter.js";
import { clamp } from "../../../draw/svg.js";
import { useListeners } from "../../shell/browser.js";
import { useZoom, type Zoom } from "../../shell/zoom.js";
import type { Size } from "../draft.js";

/** A board is as tall as suits the window, unless its rooms would then be smaller than `ROOM.wanted`. */
const HEIGHT = { least: 300, most: 720, aroundIt: 390, ofLargeBoard: 900 };
const ROOM = { wanted: 32, largest: 96 };
/** Rooms are square, until a long corridor would become too thin to see. */
const THINNEST_BOARD = 32;

/** Unlike `innerHeight`, it doesn't change as a phone's address bar slides away. */
function useWindowHeight(): number {
  const [height, setHeight] = useState(() => document.documentElement.clientHeight);
  useListeners({ resize: () => setHeight(document.documentElement.clientHeight) });
  return height;
}

function fittedSide([columns, rows]: Size, width: number, windowHeight: number): number {
  const height = clamp(windowHeight - HEIGHT.aroundIt, HEIGHT.least, HEIGHT.most);
  return Math.min(width / columns, Math.max(height / rows, Math.min(ROOM.wanted, HEIGHT.ofLargeBoard / rows)));
}

export function useView(size: Size, availableWidth: number): { view: View; zoom: Zoom; onScroll(): void } {
  const [columns, rows] = size;
  const fitted = fittedSide(size, availableWidth, useWindowHeight());
  const zoom = useZoom(ROOM.largest / fitted, String(size));
  const { scroller, scale } = zoom;
  const [[x, y], setScroll] = useState([0, 0]);
  const onScroll = (): void => setScroll([scroller.current?.scrollLeft ?? 0, scroller.current?.scrollTop ?? 0]);
  useLayoutEffect(onScroll, [scale]);
  const [roomWidth, roomHeight] = size.map((rooms) => Math.max(fitted * scale, THINNEST_BOARD / rooms));
  const width = Math.min(availableWidth, columns * roomWidth);
  const height = Math.min(rows * roomHeight, Math.max(rows * fitted, HEIGHT.least));
  return { view: { x, y, width, height, roomWidth, roomHeight }, zoom, onScroll };
}
