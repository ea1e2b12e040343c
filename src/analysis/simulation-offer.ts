/** Where a game with time can't be solved, the way to simulate it. */

import { GOES_ON } from "../markov/model.js";
import { Random } from "../math/random.js";
import { toNumber } from "../math/rational.js";
import { readRational } from "../math/weights.js";
import type { Fix } from "../text/advice.js";
import { LimitError } from "../text/errors.js";
import type { Game, PlayableGame } from "./game.js";
import type { Questions } from "./questions/index.js";

const REFUSALS = ["needs-simulation", "too-many-states", "unbounded-net", "out-of-memory", "too-large"];
const TRIAL_RUNS = 3;
const TRIAL_STEPS = 10_000;

/** A round time that takes some thousands of steps, from a few runs. Undefined if those end, and that is enough. */
function untilFor(game: PlayableGame, { longRun, average, by = 0 }: Questions): number | undefined {
  const wantsLongRun = longRun || average !== undefined;
  if (!game.timing || (game.breakpoints?.length && !wantsLongRun)) return undefined;
  const playable = game.createPlayable();
  let [latest, doAllEnd] = [0, true];
  for (let run = 0; run < TRIAL_RUNS && doAllEnd; run++) {
    const random = new Random(0, run);
    playable.restart(0, run);
    let steps = 0;
    while (steps < TRIAL_STEPS && playable.step(random) === GOES_ON) steps++;
    latest = Math.max(latest, playable.clock?.now ?? 0);
    doAllEnd = steps < TRIAL_STEPS;
  }
  if (doAllEnd && !wantsLongRun) return undefined;
  const deadline = readRational(by);
  const digits = Math.ceil(Math.log10(Math.max(latest, deadline ? toNumber(deadline) : 0) || 1));
  return Number(`1e${digits + Number(doAllEnd)}`);
}

function mentionsSimulation(remedy: Fix): boolean {
  return [remedy]
    .flat()
    .some((part) => /simulate/.test(typeof part === "string" ? part : "call" in part ? part.call : ""));
}

/** The same error, with that offer as its last fix if it is such a refusal. */
export function offeringSimulation(
  error: unknown,
  game: Game & Partial<PlayableGame>,
  asked: Questions,
  hasAim: boolean,
): unknown {
  if (!(error instanceof LimitError && REFUSALS.includes(error.code) && game.createPlayable)) return error;
  if (!game.timing && error.code !== "needs-simulation") return error;
  const until = untilFor(game as PlayableGame, asked);
  const offer = [
    `simulate it${hasAim ? ", with choices made at random," : ""} with `,
    { call: "simulateNet", again: until === undefined ? {} : { until } },
  ];
  const fixes = [...error.fixes.filter((remedy) => !mentionsSimulation(remedy)), offer];
  return new LimitError(error.code, { reason: error.reason, fixes }, error);
}
