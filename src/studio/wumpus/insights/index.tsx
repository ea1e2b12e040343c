import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Scene } from "../../../draw/map/scene.js";
import { later } from "../../shell/browser.js";
import type { JobState } from "../../worker/use-job.js";
import type { Subject } from "../player.js";
import { ConvergenceCard } from "./convergence-card.js";
import { useHeat } from "./heat-controls.js";
import type { Basis, Solved } from "./job-status.js";
import { LengthsCard } from "./lengths-card.js";
import { Stepper, useStepping } from "./stepper/stepper.js";
import { useBestMoves } from "./use-best-moves.js";

interface Insights {
  /** The world, with whatever is laid over it. */
  scene: Scene;
  overlay: { name: string; isComing: boolean };
  mapControls: JSX.Element;
  stepper: JSX.Element;
  charts: JSX.Element;
}

/** While someone paints, the processor belongs to the odds. */
const PAUSE_MILLISECONDS = 250;

/** The world with its odds, once they have stood for a moment. It is null from the first render after an edit. */
function useBasis(subject: Subject | null, { output: difficulty, failure }: JobState<"odds">): Basis {
  const latest = useMemo(() => (subject && difficulty ? { subject, difficulty } : null), [subject, difficulty]);
  const [settled, setSettled] = useState<Solved | null>(null);
  useEffect(() => later(PAUSE_MILLISECONDS, () => setSettled(latest)), [latest]);
  const [solved, hasNoOdds] = [settled === latest ? latest : null, !subject || failure !== undefined];
  return useMemo(() => ({ solved, hasNoOdds }), [solved, hasNoOdds]);
}

export function useInsights(world: Scene, subject: Subject | null, odds: JobState<"odds">): Insights {
  const basis = useBasis(subject, odds);
  const stepping = useStepping(subject);
  const { position } = stepping.play;
  const game = position?.layer;
  const { heat, heatName, awaitsHeat, heatControls } = useHeat(basis, world.plan);
  const { moves, awaitsMoves, moveControls } = useBestMoves(basis, subject?.agent === "optimal", position?.situation);
  const scene = useMemo(() => ({ ...world, heat, moves, game }), [world, heat, moves, game]);
  const charts = useMemo(
    () => (
      <div class="columns charts">
        <LengthsCard basis={basis} />
        <ConvergenceCard basis={basis} />
      </div>
    ),
    [basis],
  );
  const mapControls = (
    <>
      {heatControls}
      {moveControls}
    </>
  );
  const overlay = { name: `${heatName} ${moves ? "best moves" : ""}`, isComing: awaitsHeat || awaitsMoves };
  return { scene, overlay, mapControls, stepper: <Stepper {...stepping} scene={scene} />, charts };
}
