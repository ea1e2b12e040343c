/** When simulated runs are stopped: after so many steps, at a time, or at the game's own breakpoints. */

import { GOES_ON } from "../markov/model.js";
import { toNumber } from "../math/rational.js";
import { type Fix, fix, option } from "../text/advice.js";
import { InputError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { listed } from "../text/suggest.js";
import type { PlayableGame } from "./game.js";
import { type GamePlayable, playableLike } from "./game-model.js";
import { NO_STEP_LIMIT, type RunLimits } from "./sampler.js";
import { timeGiven } from "./timing.js";

export interface LimitOptions {
  /** Longer games are counted as unfinished. With `until`, or if the game has breakpoints, there is no limit by default. */
  maxSteps?: number;
  /** For a game with time: each run is stopped at this time. It implies `longRun`. */
  until?: number | string;
  /** The long run and the monitors leave out the time up to this. */
  warmUp?: number | string;
}

const MOST_STEPS_AT_ONCE = 1_000_000;
/** The transitions of so many last steps are named. */
const STEPS_NAMED = 1000;

function refuse(reason: string, ...fixes: Fix[]): never {
  throw new InputError("bad-option", { reason, fixes });
}

export function runLimitsOf(game: PlayableGame, options: LimitOptions, wantsLongRun: boolean): RunLimits {
  const [until, warmUp] = (["until", "warmUp"] as const).map((name) => {
    const given = options[name];
    return given === undefined
      ? given
      : toNumber(timeGiven(game, name, given, fix`limit the steps with ${option("maxSteps")}`));
  });
  const hasBreakpoints = Boolean(game.breakpoints?.length);
  const lengthen = fix`say how long each run lasts, as in ${option("until", 10 * (warmUp || 1000))}`;
  if (until === undefined && wantsLongRun && game.timing) refuse("The long run is over time in this game.", lengthen);
  if (until === undefined && wantsLongRun && hasBreakpoints)
    refuse("The game's breakpoints cut its runs short, so they don't show the long run.", "remove the breakpoints");
  if (until === undefined && warmUp !== undefined && !game.collectors?.length)
    refuse("A warm-up is left out of the long run, which was not asked for.", lengthen);
  if (until !== undefined && !(until > (warmUp ?? 0) && Number.isFinite(until)))
    refuse(
      `A run until ${until} leaves no time to average over${warmUp ? `, after a warm-up of ${warmUp}` : ""}.`,
      lengthen,
    );
  const maxSteps = options.maxSteps ?? (until !== undefined || hasBreakpoints ? NO_STEP_LIMIT : game.maxSteps);
  return { maxSteps, until, warmUp };
}

/** Sets the clock. A run with no limit on steps is watched, since it would never stop if its time did. */
export function limited(playable: GamePlayable, { maxSteps, until, warmUp }: RunLimits): GamePlayable {
  const { clock } = playable;
  if (!clock) return playable;
  Object.assign(clock, { until: until ?? Number.POSITIVE_INFINITY, warmUp: warmUp ?? 0 });
  if (maxSteps < NO_STEP_LIMIT) return playable;
  const labels = new Set<number>();
  let steps = 0;
  function failure(time: number): InputError {
    const names = [...labels].flatMap((label) => playable.measures.census?.transitions().at(label) ?? []);
    return new InputError("timeless-loop", {
      reason: `Time stands still at ${time}: ${grouped(steps)} steps in a row took none, the last by ${listed(names)}.`,
      fixes: ["give one of those a rate or a delay", fix`if the loop does end, set ${option("maxSteps")}`],
    });
  }
  return playableLike(playable, {
    step(random) {
      const before = clock.now;
      const outcome = playable.step(random);
      steps = outcome === GOES_ON && clock.now === before ? steps + 1 : 0;
      if (steps === MOST_STEPS_AT_ONCE - STEPS_NAMED) labels.clear();
      if (steps > MOST_STEPS_AT_ONCE - STEPS_NAMED) labels.add(playable.latestLabel?.() ?? 0);
      if (steps === MOST_STEPS_AT_ONCE) throw failure(before);
      return outcome;
    },
  });
}
