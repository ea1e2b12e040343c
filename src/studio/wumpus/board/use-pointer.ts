/** What a mouse, a pen or a finger does on the board. A finger paints only by a tap, so a swipe or a pinch never edits. */

import { useRef } from "preact/hooks";
import type { Room } from "../../../api/world-parts.js";
import type { Point } from "../../../draw/map/painter.js";
import { nearestRoom } from "../../../draw/map/scene.js";
import { pathBetween, type Size } from "../draft.js";

/** A finger that strays further is not tapping. */
const TAP_PIXELS = 10;
const MIDDLE_BUTTON = 1;

/** Paints the rooms that one press goes on to cover. */
export type Stroke = (path: Room[]) => void;

interface Press {
  pointer: number;
  /** Where the board was. If the page shifts under a pointer, that is no drag. */
  box: DOMRect;
  at: Point;
  room: Room;
  kind: "tap" | "pan" | Stroke;
}

interface Actions {
  /** Absent while the board is only looked at. */
  beginStroke?(room: Room): Stroke;
  select(room: Room): void;
  hover(room: Room | null): void;
  pan(across: number, down: number): void;
}

type Handlers = Record<`onPointer${"Down" | "Move" | "Up" | "Cancel" | "Leave"}`, (event: PointerEvent) => void>;

export function usePointer(size: Size, { beginStroke, select, hover, pan }: Actions): Handlers {
  const press = useRef<Press | null>(null);
  const boardOf = (event: PointerEvent): HTMLElement => event.currentTarget as HTMLElement;
  const roomUnder = ({ clientX, clientY }: PointerEvent, box: DOMRect): Room => {
    const column = Math.floor(((clientX - box.left) / box.width) * size[0]);
    const row = Math.floor(((clientY - box.top) / box.height) * size[1]);
    return nearestRoom(size, [column + 1, size[1] - row]);
  };

  const drag = (event: PointerEvent, now: Press): void => {
    const [across, down] = [event.clientX - now.at[0], event.clientY - now.at[1]];
    if (now.kind === "tap") {
      if (Math.hypot(across, down) > TAP_PIXELS) press.current = null;
    } else if (now.kind === "pan") {
      pan(-across, -down);
      now.at = [event.clientX, event.clientY];
    } else {
      const room = roomUnder(event, now.box);
      if (String(room) === String(now.room)) return;
      now.kind(pathBetween(now.room, room));
      now.room = room;
      select(room);
    }
  };

  return {
    onPointerDown(event) {
      press.current = null;
      if (!event.isPrimary || event.button > MIDDLE_BUTTON) return;
      const box = boardOf(event).getBoundingClientRect();
      const room = roomUnder(event, box);
      const begun = { pointer: event.pointerId, box, room, at: [event.clientX, event.clientY] as Point };
      if (event.pointerType === "touch") {
        press.current = { ...begun, kind: "tap" };
        return;
      }
      boardOf(event).setPointerCapture(event.pointerId);
      const stroke = event.button === MIDDLE_BUTTON ? undefined : beginStroke?.(room);
      press.current = { ...begun, kind: stroke ?? "pan" };
      stroke?.([room]);
      select(room);
    },
    onPointerMove(event) {
      if (press.current?.pointer === event.pointerId) drag(event, press.current);
      else if (event.pointerType !== "touch") hover(roomUnder(event, boardOf(event).getBoundingClientRect()));
    },
    onPointerUp(event) {
      const ended = press.current;
      press.current = null;
      if (ended?.kind !== "tap" || ended.pointer !== event.pointerId) return;
      beginStroke?.(ended.room)([ended.room]);
      select(ended.room);
    },
    onPointerCancel() {
      press.current = null;
    },
    onPointerLeave: () => hover(null),
  };
}
