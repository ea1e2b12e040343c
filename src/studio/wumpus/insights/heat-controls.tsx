import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { paintHeatKey } from "../../../draw/map/map-svg.js";
import type { HeatKey, HeatLayer } from "../../../draw/map/scene.js";
import { useWidth } from "../../shell/browser.js";
import { Segmented } from "../../shell/controls.js";
import { useTheme } from "../../shell/palette.js";
import { useJob } from "../../worker/use-job.js";
import type { Plan } from "../draft.js";
import { type HeatMap, roomMap, whatIfMap } from "./heat-maps.js";
import { type Basis, isAwaited, JobStatus } from "./job-status.js";

const MAPS = { none: "None", win: "Chance to win", visits: "Visits", losses: "Where lost", whatIf: "What if" };
type MapName = keyof typeof MAPS;

function Legend({ name, of: key }: { name: string; of: HeatKey }): JSX.Element {
  const [frame, width] = useWidth();
  const { height, markup } = paintHeatKey(key, width, useTheme());
  const { ticks, infinite } = key;
  const range = [ticks.length > 0 && `from ${ticks[0].label} to ${ticks.at(-1)?.label}`, infinite && "∞"];
  const label = `Legend for ${name}: ${range.filter(Boolean).join(", and ")}`;
  return (
    <div ref={frame} class="heat-legend" hidden={!range.some(Boolean)}>
      {width > 0 && <svg role="img" aria-label={label} height={height} dangerouslySetInnerHTML={{ __html: markup }} />}
    </div>
  );
}

function Reading({ name, map: { layer, meaning, extremes } }: { name: string; map: HeatMap }): JSX.Element {
  return (
    <>
      <Legend name={name} of={layer.key} />
      <dl class="heat-extremes" data-testid="extremes">
        {extremes.map(([title, rooms]) => (
          <div key={title}>
            <dt>{title}:</dt> <dd>{rooms}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">{meaning}</p>
    </>
  );
}

export function useHeat(
  basis: Basis,
  plan: Plan,
): { heat?: HeatLayer; heatName: string; awaitsHeat: boolean; heatControls: JSX.Element } {
  const [chosen, choose] = useState<MapName>("none");
  const subject = basis.solved?.subject ?? null;
  const rooms = useJob("mapRooms", chosen === "none" || chosen === "whatIf" ? null : subject);
  const effects = useJob("togglePits", chosen === "whatIf" ? subject : null);
  const map = useMemo(() => {
    if (chosen === "whatIf") return effects.output && whatIfMap(effects.output, plan);
    return chosen === "none" ? undefined : rooms.output && roomMap(chosen, rooms.output, plan);
  }, [chosen, rooms.output, effects.output, plan]);
  const job = chosen === "whatIf" ? effects : rooms;
  const heatControls = (
    <div class="heat-controls">
      <Segmented
        label="Heat map"
        options={Object.keys(MAPS) as MapName[]}
        wordsOf={(name) => MAPS[name]}
        value={chosen}
        onPick={choose}
      />
      {chosen !== "none" && (
        <div class="heat-key">
          {map ? <Reading name={MAPS[chosen]} map={map} /> : <JobStatus job={job} basis={basis} />}
        </div>
      )}
    </div>
  );
  return {
    heat: map?.layer,
    heatName: map ? MAPS[chosen].toLowerCase() : "",
    awaitsHeat: chosen !== "none" && isAwaited(job, basis),
    heatControls,
  };
}
