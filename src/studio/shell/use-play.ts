/** Any game that is played by hand. The page keeps only its moves, and a job tells where they lead. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../../draw/svg.js";
import type { InputOf, OutputOf } from "../worker/lane.js";
import type { Standing } from "../worker/protocol.js";
import { type JobState, useJob } from "../worker/use-job.js";
import { later, prefersStillness } from "./browser.js";

const STEP_MILLISECONDS = 450;
const FASTEST_STEP_MILLISECONDS = 50;
/** A longer way is played faster, and then several moves at a time. */
const ROUTE_MILLISECONDS = 5000;
/** Long enough to see what one's own move did. */
const REPLY_MILLISECONDS = 800;

export type PlayJob = "worldPosition" | "netPosition" | "linesPosition";
type MoveIn<Job extends PlayJob> = InputOf<Job>["moves"][number];

/** The moves after the first `step` have been taken back, and can be made again. */
export interface Run<Move> {
  readonly moves: readonly Move[];
  readonly step: number;
}

export const NO_RUN: Run<never> = { moves: [], step: 0 };

export interface Play<Job extends PlayJob> {
  job: JobState<Job>;
  /** For the moment after a move, it is the one before. */
  position?: OutputOf<Job>;
  /** How many of the run's moves were asked for, and can't be made. */
  unplayed: number;
  canRedo: boolean;
  playing?: "route" | "random";
  /** It is dropped if the position on show is out of date, unless it suits any. */
  make(move: MoveIn<Job>, suitsAny?: boolean): void;
  /** Takes moves back, or makes them again. */
  moveBy(steps: number): void;
  playRoute(moves: readonly MoveIn<Job>[]): void;
  playAtRandom(): void;
  pause(): void;
}

/** Memoize `game`; null plays nothing. A position that is out of date is not shown once `board` is another. */
export function usePlay<Job extends PlayJob>(
  name: Job,
  game: InputOf<Job>["game"] | null,
  run: Run<MoveIn<Job>>,
  setRun: (run: Run<MoveIn<Job>>) => void,
  board?: unknown,
): Play<Job> {
  const input = useMemo(() => game && { game, moves: run.moves.slice(0, run.step) }, [game, run]);
  const job = useJob(name, input as InputOf<Job> | null);
  const now = job.output as Standing<MoveIn<Job>> | undefined;
  const shownOn = useRef(board);
  if (now) shownOn.current = board;
  const [auto, setAuto] = useState<{ game: unknown; mode: Play<Job>["playing"] }>();
  const playing = auto?.game === game ? auto.mode : undefined;
  const setPlaying = (mode: typeof playing): void => setAuto(mode && { game, mode });
  const step = now?.played ?? run.step;
  const canRedo = step < run.moves.length && step === run.step && !now?.isOver;

  const append = (move: MoveIn<Job>): void => setRun({ moves: [...run.moves.slice(0, step), move], step: step + 1 });
  const goTo = (wanted: number): void => setRun({ ...run, step: clamp(wanted, 0, run.moves.length) });

  useLayoutEffect(() => {
    if (job.running) return;
    const { reply, drawn, isOver } = now ?? {};
    if (reply) return later(REPLY_MILLISECONDS, () => append(reply));
    if (playing === "random" && drawn && !isOver) return later(STEP_MILLISECONDS, () => append(drawn));
    if (playing !== "route" || !now || !canRedo) return setPlaying(undefined);
    const share = ROUTE_MILLISECONDS / run.moves.length;
    const pause = clamp(share, FASTEST_STEP_MILLISECONDS, STEP_MILLISECONDS);
    return later(pause, () => goTo(step + Math.ceil(pause / share)));
  }, [playing, now, job.running]);

  return {
    job,
    position: job.output ?? (shownOn.current === board ? job.stale : undefined),
    unplayed: run.step - step,
    canRedo,
    playing,
    make(move, suitsAny = false) {
      setPlaying(undefined);
      if (now ? !now.isOver : suitsAny) append(move);
    },
    moveBy(steps) {
      setPlaying(undefined);
      goTo(step + steps);
    },
    playRoute(moves) {
      const isStill = prefersStillness();
      setRun({ moves, step: isStill ? moves.length : 0 });
      setPlaying(isStill ? undefined : "route");
    },
    playAtRandom: () => setPlaying("random"),
    pause: () => setPlaying(undefined),
  };
}
