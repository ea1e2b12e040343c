import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatRoom, type Position, type Risk } from "../../../../api/world-parts.js";
import { heatLayer, sequentialScale } from "../../../../draw/map/heat-scale.js";
import { shortPercent } from "../../../../draw/map/labels.js";
import type { HeatLayer, Scene } from "../../../../draw/map/scene.js";
import { indexOf } from "../../../../draw/map/scene.js";
import { clamp } from "../../../../draw/svg.js";
import { counted, roughPercent } from "../../../../text/numbers.js";
import { Sections } from "../../../shell/sections.js";
import { BoardCanvas } from "../../board/board-canvas.js";
import type { Size } from "../../draft.js";

const MAX_ROWS = 12;

function deathChance({ pit, wumpus }: Risk): number {
  return 1 - (1 - pit) * (1 - wumpus);
}

function cellsOf(risk: Risk): string[] {
  return [formatRoom(risk.room), ...[risk.pit, risk.wumpus, deathChance(risk)].map((chance) => roughPercent(chance))];
}

export function Risks({ risks }: { risks: Risk[] }): JSX.Element {
  const rows = risks.toSorted((a, b) => deathChance(b) - deathChance(a));
  return (
    <>
      <h3>
        The expert's risks <span>in the rooms that it could try next</span>
      </h3>
      <Sections
        of={[{ title: "Room", header: ["pit", "Wumpus", "either"], rows: rows.slice(0, MAX_ROWS).map(cellsOf) }]}
      />
      <p class="muted">
        {rows.length > MAX_ROWS && `The risk is no higher in ${counted(rows.length - MAX_ROWS, "more room")}. `}
        These are its own estimates, from its percepts and its guess at the board's size. The small map shows the last
        column.
      </p>
    </>
  );
}

const PIXELS = 240;
const ROOMS = { least: 3, most: 6 };

function riskLayer(risks: Risk[], size: Size): HeatLayer {
  const values = new Float64Array(size[0] * size[1]).fill(Number.NaN);
  for (const risk of risks) values[indexOf(size, risk.room)] = deathChance(risk);
  return heatLayer("Risk", values, sequentialScale(Float64Array.of(1), shortPercent));
}

/** The rooms around the agent, beside the buttons, since the board itself may be out of sight. */
export function CloseUp({ scene, position: { layer, risks } }: { scene: Scene; position: Position }): JSX.Element {
  const { size } = scene.plan;
  const [columns, rows] = size.map((rooms) => Math.min(rooms, ROOMS.most));
  const side = PIXELS / Math.max(columns, rows, ROOMS.least);
  const skipped = (before: number, shown: number, all: number): number =>
    clamp(before - Math.floor(shown / 2), 0, all - shown);
  const view = {
    x: side * skipped(layer.agent[0] - 1, columns, size[0]),
    y: side * skipped(size[1] - layer.agent[1], rows, size[1]),
    width: side * columns,
    height: side * rows,
    roomWidth: side,
    roomHeight: side,
  };
  const shown = useMemo(() => ({ ...scene, heat: risks && riskLayer(risks, size) }), [scene, risks]);
  return (
    <div class="close-up" role="img" aria-label="The rooms around the agent">
      <BoardCanvas scene={shown} view={view} />
    </div>
  );
}
