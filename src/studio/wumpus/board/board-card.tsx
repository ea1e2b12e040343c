import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { mapFile } from "../../../draw/map/map-svg.js";
import { LABELS, type Scene } from "../../../draw/map/scene.js";
import { Segmented } from "../../shell/controls.js";
import { SaveSvg } from "../../shell/download.js";
import type { Tool } from "../draft.js";
import type { History } from "../use-history.js";
import { Board } from "./board.js";
import { Icon } from "./icons.js";
import { paletteOf } from "./palette.js";
import { useSizeFields } from "./use-size-fields.js";

const TOOLS = ["look", "pits", "wumpus", "treasure", "walls", "start", "erase"] as const;

const toolFace = (name: Tool | "look"): ComponentChildren => [<Icon key="icon" name={name} />, LABELS[name]];

interface Props {
  scene: Scene;
  history: History;
  /** Why the world is not valid. */
  fault?: string;
  /** Goes right above the board, as `children` go under it. */
  glance: JSX.Element;
  children: ComponentChildren;
}

export function BoardCard({ scene, history, fault, glance, children }: Props): JSX.Element {
  const { draft, edit, undo, redo } = history;
  // A finger can't hover, so its tap reads a room until a tool is picked, and again once a map is.
  const [tool, setTool] = useState<Tool | "look">(() => (matchMedia("(pointer: coarse)").matches ? "look" : "pits"));
  const size = useSizeFields(history);
  const faults = [size.fault, fault].filter(Boolean);
  return (
    <section class="card world-editor" aria-label="Editor">
      <div class="row">
        {size.fields}
        <div class="world-history">
          <button type="button" title="Ctrl+Z" disabled={!undo} onClick={undo}>
            Undo
          </button>
          <button type="button" title="Ctrl+Shift+Z" disabled={!redo} onClick={redo}>
            Redo
          </button>
        </div>
      </div>
      <Segmented label="Tool" class="world-tools" options={TOOLS} wordsOf={toolFace} value={tool} onPick={setTool} />
      {glance}
      <Board scene={scene} tool={tool} edit={edit}>
        <SaveSvg name="map" drawing={() => mapFile(scene, draft.name || "Untitled", paletteOf("light"))} />
      </Board>
      {faults.length > 0 && (
        <p class="notice world-fault" role="alert">
          {faults.join(" ")}
        </p>
      )}
      <div onPointerUp={({ pointerType }) => pointerType === "touch" && setTool("look")}>{children}</div>
    </section>
  );
}
