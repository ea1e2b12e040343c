/** What a mouse, a pen or a finger does on the board. A finger paints only by a tap, so a swipe or a pinch never edits. */

import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Room } from "../../../api/world-parts.js";
import { nearestRoom } from "../../../draw/map/scene.js";
import { clamp, type Point } from "../../../draw/svg.js";
import { useListeners } from "../../shell/browser.js";
import { pathBetween, type Size } from "../draft.js";

/** A finger that strays further is not tapping. */
const TAP_PIXELS = 10;

/** Paints the rooms that one press goes on to cover. */
export type Stroke = (path: Room[]) => void;

interface Press {
  pointer: number;
  /** Where the view was. If the page shifts under a pointer, that is no drag. */
  box: DOMRect;
  at: Point;
  room: Room;
  isOutside?: boolean;
  kind: "tap" | Stroke;
}

interface Actions {
  /** Absent while the board is only looked at. */
  beginStroke?(room: Room): Stroke;
  select(room: Room): void;
  hover(room: Room | null): void;
}

type Handlers = Record<`onPointer${"Down" | "Move" | "Up" | "Cancel"}`, (event: PointerEvent) => void> & {
  onPointerLeave(): void;
};

export function usePointer(
  size: Size,
  scroller: RefObject<HTMLElement | null>,
  { beginStroke, select, hover }: Actions,
): Handlers {
  const press = useRef<Press | null>(null);
  const hovering = useRef<PointerEvent | null>(null);
  const view = (): HTMLElement => scroller.current as HTMLElement;
  /** The nearest room that is in sight. */
  const roomUnder = (
    { clientX, clientY }: PointerEvent,
    box = view().getBoundingClientRect(),
  ): Pick<Press, "room" | "isOutside"> => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight, firstElementChild } = view();
    const { width, height } = (firstElementChild as Element).getBoundingClientRect();
    const x = clamp(clamp(clientX, 0, innerWidth), box.left + 1, box.left + clientWidth - 1);
    const y = clamp(clamp(clientY, 0, innerHeight), box.top + 1, box.top + clientHeight - 1);
    const column = Math.floor(((x - box.left + scrollLeft) / width) * size[0]);
    const row = Math.floor(((y - box.top + scrollTop) / height) * size[1]);
    return {
      room: nearestRoom(size, [column + 1, size[1] - row]),
      isOutside: Math.hypot(x - clientX, y - clientY) > 2,
    };
  };

  const readHovered = (): void => {
    if (!hovering.current) return;
    const { room, isOutside } = roomUnder(hovering.current);
    hover(isOutside ? null : room);
  };
  // A scroll or a zoom brings another room under a pointer that has not moved.
  useEffect(readHovered);
  useListeners({ scroll: readHovered }, undefined, true);

  const drag = (event: PointerEvent, now: Press): void => {
    if (now.kind === "tap") {
      if (Math.hypot(event.x - now.at.x, event.y - now.at.y) > TAP_PIXELS) press.current = null;
    } else {
      const { room, isOutside } = roomUnder(event, now.box);
      if (String(room) !== String(now.room) && !(isOutside && now.isOutside)) {
        now.kind(pathBetween(now.room, room));
        select(room);
      }
      Object.assign(now, { room, isOutside });
    }
  };

  return {
    onPointerDown(event) {
      press.current = hovering.current = null;
      if (!event.isPrimary || event.button > 0) return;
      const box = view().getBoundingClientRect();
      const { room } = roomUnder(event, box);
      const begun = { pointer: event.pointerId, box, room, at: event };
      if (event.pointerType === "touch") {
        press.current = { ...begun, kind: "tap" };
        return;
      }
      select(room);
      const stroke = beginStroke?.(room);
      if (!stroke) return;
      // Or the drag would move the board too.
      event.stopPropagation();
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      press.current = { ...begun, kind: stroke };
      stroke([room]);
    },
    onPointerMove(event) {
      if (press.current?.pointer === event.pointerId) drag(event, press.current);
      else if (event.pointerType !== "touch") hovering.current = event;
      readHovered();
    },
    onPointerUp(event) {
      const ended = press.current;
      press.current = null;
      if (event.pointerType !== "touch") hovering.current = event;
      if (ended?.kind !== "tap" || ended.pointer !== event.pointerId) return;
      beginStroke?.(ended.room)([ended.room]);
      select(ended.room);
    },
    onPointerCancel() {
      press.current = null;
    },
    onPointerLeave() {
      hovering.current = null;
      hover(null);
    },
  };
}
