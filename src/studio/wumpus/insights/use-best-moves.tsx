import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { DIRECTIONS } from "../../../api/names.js";
import type { MoveLayer } from "../../../draw/map/scene.js";
import { Select, Switch } from "../../shell/controls.js";
import { useJob } from "../../worker/use-job.js";
import { type Basis, isAwaited, JobStatus } from "./job-status.js";

/** The arrows are shown for the optimal agent unless they are turned off. In a game, they follow its situation. */
export function useBestMoves(
  basis: Basis,
  isOptimal: boolean,
  situationInGame?: string,
): { moves?: MoveLayer; awaitsMoves: boolean; moveControls: JSX.Element } {
  const [asked, ask] = useState<boolean>();
  const [picked, pick] = useState<string>();
  const isShown = asked ?? isOptimal;
  const job = useJob("bestPlay", isShown ? (basis.solved?.subject ?? null) : null);
  const { situations = [], result } = job.output ?? {};
  const shown =
    situations.find(({ situation }) => situation === (situationInGame ?? picked)) ??
    (situationInGame ? undefined : situations[0]);
  const moves = useMemo(
    () =>
      shown && {
        title: `Best moves (${shown.situation})`,
        at: (room: number) => DIRECTIONS.filter((_, bit) => (shown.masks.get(room) ?? 0) & (1 << bit)),
      },
    [shown],
  );
  const moveControls = (
    <div class="best-moves">
      <Switch label="Best moves" isOn={isShown} onSwitch={ask} />
      {shown && situations.length > 1 && (
        <Select
          label="Situation"
          options={situations.map(({ situation }) => situation)}
          value={shown.situation}
          disabled={situationInGame !== undefined}
          onPick={pick}
        />
      )}
      {isShown && !result && <JobStatus job={job} basis={basis} />}
      {result && <p class="muted">{shown ? result : "Best play never gets into the situation of this game."}</p>}
    </div>
  );
  return { moves, awaitsMoves: isShown && isAwaited(job, basis), moveControls };
}
