import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Room } from "../../../api/world-parts.js";
import { SIDE_FOR } from "../../../draw/map/painter.js";
import { LABELS, nearestRoom, type Scene } from "../../../draw/map/scene.js";
import { useWidth } from "../../shell/browser.js";
import { ARROW_KEYS } from "../../shell/controls.js";
import { ZOOM_KEYS, ZoomButtons } from "../../shell/zoom.js";
import { holds, painted, type Tool } from "../draft.js";
import type { History } from "../use-history.js";
import { BoardCanvas } from "./board-canvas.js";
import { Icon } from "./icons.js";
import { describeRoom } from "./rooms.js";
import { type Stroke, usePointer } from "./use-pointer.js";
import { useView } from "./use-view.js";

const LEAP = 8;

interface Props {
  scene: Scene;
  tool: Tool | "look";
  edit: History["edit"];
  /** Go beside the buttons for zooming. */
  children: ComponentChildren;
}

function helpFor(tool: Props["tool"], hidesArrows: boolean): string {
  if (hidesArrows) return "Zoom in to see the arrows.";
  if (tool === "look") return "Click or tap a room to read it. Drag to pan; pinch or Ctrl-scroll to zoom.";
  return "Click, drag or tap to paint, and again to remove. Arrow keys move; Space paints.";
}

export function Board({ scene, tool, edit, children }: Props): JSX.Element {
  const { plan } = scene;
  const [columns, rows] = plan.size;
  const [space, availableWidth] = useWidth();
  const { view, zoom, onScroll } = useView(plan.size, availableWidth);
  const [lastCursor, setCursor] = useState<Room>(plan.start);
  const [hovered, setHovered] = useState<Room | null>(null);
  const cursor = nearestRoom(plan.size, lastCursor);
  const shown = nearestRoom(plan.size, hovered ?? cursor);

  const cursorBox = useRef<HTMLDivElement>(null);
  const [keyedTo, setKeyedTo] = useState<Room>();
  useLayoutEffect(() => {
    if (keyedTo) cursorBox.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [keyedTo]);

  const select = (room: Room): void => {
    setCursor(room);
    setHovered(null);
  };
  /** If a stroke begins on what its tool paints, it removes that instead. */
  const strokeFrom = (room: Room, using: Tool): Stroke => {
    const removing = holds(plan, room, using);
    const stroke: Stroke = (path) =>
      edit((draft) => {
        const rooms = path.map((each) => nearestRoom(draft.plan.size, each));
        return { plan: painted(draft.plan, rooms, using, removing) };
      }, stroke);
    return stroke;
  };
  const beginStroke = tool === "look" ? undefined : (room: Room): Stroke => strokeFrom(room, tool);
  const pointer = usePointer(plan.size, zoom.scroller, {
    beginStroke,
    select,
    hover: (room) => setHovered((before) => (String(before) === String(room) ? before : room)),
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const distance = event.shiftKey ? LEAP : 1;
    const [across, up] = ARROW_KEYS[key] ?? [0, 0];
    const room = nearestRoom(plan.size, [cursor[0] + across * distance, cursor[1] + up * distance]);
    if (key in ZOOM_KEYS) {
      const { left, bottom } = ((event.currentTarget as Element).firstElementChild as Element).getBoundingClientRect();
      zoom.zoomBy(ZOOM_KEYS[key], {
        x: left + (room[0] - 0.5) * view.roomWidth,
        y: bottom - (room[1] - 0.5) * view.roomHeight,
      });
    } else if (key === " " || key === "Enter") beginStroke?.(room)([room]);
    else if (key === "Delete" || key === "Backspace") {
      if (tool !== "look") strokeFrom(room, "erase")([room]);
    } else if (!(key in ARROW_KEYS)) return;
    event.preventDefault();
    pointer.onPointerLeave();
    select(room);
    setKeyedTo(room);
  };

  const hidesArrows = scene.moves !== undefined && Math.min(view.roomWidth, view.roomHeight) < SIDE_FOR.moves;
  return (
    <>
      <div class="world-space" ref={space} style={{ "--digits": `${rows}`.length }}>
        <div class="world-frame" style={{ width: `${view.width}px`, height: `${view.height}px` }}>
          <BoardCanvas scene={scene} view={view} />
          <div
            ref={zoom.scroller}
            class={zoom.scale > 1 ? "world-scroller zoomed" : "world-scroller"}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the role makes screen readers pass on the arrow keys.
            tabIndex={0}
            role="application"
            aria-label="World"
            aria-describedby="world-help"
            onScroll={onScroll}
            onKeyDown={onKeyDown}
          >
            <div
              class={tool === "look" ? "world-rooms looking" : "world-rooms"}
              style={{ width: `${columns * view.roomWidth}px`, height: `${rows * view.roomHeight}px` }}
              {...pointer}
            >
              <div
                ref={cursorBox}
                class={hovered ? "world-cursor hovering" : "world-cursor"}
                style={{ "--x": shown[0], "--y": shown[1], "--columns": columns, "--rows": rows }}
              />
            </div>
          </div>
        </div>
      </div>
      <p class="world-caption" aria-live="polite" data-testid="room">
        {describeRoom(scene, shown)}
      </p>
      <div class="world-under">
        <span class="world-legend muted">
          {(["breeze", "stench"] as const).map((percept) => (
            <span key={percept}>
              <Icon name={percept} /> {LABELS[percept]}
            </span>
          ))}
        </span>
        <div class="world-view-buttons">
          <ZoomButtons {...zoom} />
          {children}
        </div>
      </div>
      <p id="world-help" class="muted">
        {helpFor(tool, hidesArrows)}
      </p>
    </>
  );
}
