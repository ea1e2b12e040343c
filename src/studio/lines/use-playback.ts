import { useEffect, useState } from "preact/hooks";
import { prefersStillness, TRAVEL_MILLISECONDS } from "./net-diagram.js";

const STEP_MILLISECONDS = TRAVEL_MILLISECONDS + 120;

export interface Playback {
  /** How many of the steps have been shown. */
  count: number;
  isPaused: boolean;
  togglePause(): void;
  /** Pauses too. */
  stepBy(change: number): void;
}

/** Another `run` begins at its first step and cuts the old one short, so the game never waits for the net. */
export function usePlayback(run: string, length: number): Playback {
  const [shown, setShown] = useState({ run, count: 1 });
  const [isPaused, setPaused] = useState(false);
  const reached = shown.run === run ? Math.min(shown.count, length) : 1;
  const count = !isPaused && prefersStillness() ? length : reached;
  useEffect(() => {
    if (isPaused || count >= length) return;
    const timer = setTimeout(() => setShown({ run, count: count + 1 }), STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [run, count, length, isPaused]);
  const stepBy = (change: number): void => {
    setPaused(true);
    setShown({ run, count: Math.max(1, Math.min(length, count + change)) });
  };
  return { count, isPaused, stepBy, togglePause: () => (isPaused ? setPaused(false) : stepBy(0)) };
}
