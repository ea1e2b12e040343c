import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { mapFile } from "../../../draw/map/map-svg.js";
import { LABELS, type Scene } from "../../../draw/map/scene.js";
import { printable } from "../../../text/safe.js";
import { Segmented } from "../../shell/controls.js";
import { SaveSvg } from "../../shell/download.js";
import { paletteOf } from "../../shell/palette.js";
import type { Tool } from "../draft.js";
import type { History } from "../use-history.js";
import { Board } from "./board.js";
import { Icon } from "./icons.js";
import { useSizeFields } from "./use-size-fields.js";

const TOOLS = ["look", "pits", "wumpus", "treasure", "walls", "start", "erase"] as const;

interface Props {
  scene: Scene;
  /** What is laid over it, in a word or two, and whether that is still to come. */
  overlay: { name: string; isComing: boolean };
  history: History;
  /** Why the world is not valid. */
  fault?: string;
  /** Goes right above the board, as `children` go under it. */
  glance: JSX.Element;
  children: ComponentChildren;
}

export function BoardCard({ scene, overlay, history, fault, glance, children }: Props): JSX.Element {
  const { draft, edit, undo, redo } = history;
  // A finger can't hover, so its tap reads a room until a tool is picked, and again once a map is.
  const [picked, setTool] = useState<Tool | "look">(() => (matchMedia("(pointer: coarse)").matches ? "look" : "pits"));
  const { marks } = draft.plan;
  const tool = typeof picked === "number" && !marks[picked] ? "look" : picked;
  const toolFace = (name: Tool | "look"): ComponentChildren =>
    typeof name === "number"
      ? [
          <span key="icon" class="world-sign" aria-hidden="true">
            {marks[name].sign}
          </span>,
          printable(marks[name].name),
        ]
      : [<Icon key="icon" name={name} />, LABELS[name]];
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
      {marks.length > 0 && (
        <Segmented
          label="Mark"
          class="world-marks"
          options={[...marks.keys()]}
          wordsOf={toolFace}
          value={tool}
          onPick={setTool}
        />
      )}
      {glance}
      <Board scene={scene} tool={tool} edit={edit}>
        <SaveSvg
          name="map"
          detail={overlay.name}
          isComing={overlay.isComing}
          drawing={() => mapFile(scene, draft.name || "Untitled", paletteOf("light"))}
        />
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
