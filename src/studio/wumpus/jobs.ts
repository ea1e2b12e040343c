import type { PageQuestions } from "../../api/page-questions.js";
import { type Reported, reportOn } from "../../api/page-report.js";
import type { Difficulty, Position, Scenario, Step } from "../../api/world-parts.js";
import {
  type BestPlay,
  bestArrows,
  type RoomMaps,
  type Rulebook,
  relativeChange,
  roomMaps,
  rulebookOf,
  whatIf,
  worldSubject,
} from "../../api/world-studies.js";
import { indexOf } from "../../draw/map/scene.js";
import { Monitor } from "../../markov/monitor.js";
import type { SimulationPlan } from "../../markov/simulation/simulator.js";
import { estimate, percentage } from "../../math/display.js";
import { chooseSeed, Random } from "../../math/random.js";
import type { Series } from "../../report/sections.js";
import { InputError } from "../../text/errors.js";
import type { JobContext, Standing } from "../worker/protocol.js";
import { type Checkpoint, sample } from "./insights/sampling.js";
import { presetOf, type Subject } from "./player.js";

async function odds(
  { scenario, require, ...player }: Subject & PageQuestions & Pick<Scenario, "require">,
  context: JobContext,
): Promise<Reported<Difficulty>> {
  // The textbook's actions come for free, and the arrows and the histograms have jobs of their own.
  const options = { ...player, ...context, omit: presetOf(player).hasScore ? [] : (["moves"] as const) };
  try {
    return await reportOn(await worldSubject({ ...scenario, require }, options), options);
  } catch (error) {
    if (!require || !(error instanceof InputError)) throw error;
    // A range may be of a figure that only other rules give, such as the score.
    const found = await odds({ scenario, ...player }, context);
    found.warnings.push({ code: "range-not-checked", message: `The level's range was not checked: ${error.message}` });
    return found;
  }
}

let latest: { key: string; rulebook: Rulebook } | undefined;

/** For a job. An agent that plays best has to solve its world first, so the worker keeps its latest rulebook. */
async function prepared(subject: Subject, context: JobContext): Promise<Rulebook> {
  const key = JSON.stringify(subject);
  if (latest?.key === key) return latest.rulebook;
  const { scenario, ...player } = subject;
  latest = undefined;
  latest = { key, rulebook: await rulebookOf(scenario, { ...player, ...context }) };
  return latest.rulebook;
}

/** By the rooms' indices. The start and the walls have NaN, and no chance. */
export interface PitEffects {
  /** Whether there is a chance of winning now. If not, `values` are the new chances, and else its relative changes. */
  isRelative: boolean;
  values: Float64Array;
  /** The new chances, as the command prints them. */
  chances: string[];
}

async function mapRooms(subject: Subject, context: JobContext): Promise<RoomMaps> {
  return roomMaps((await prepared(subject, context)).game, context, new Monitor(context));
}

async function togglePits({ scenario, ...player }: Subject, context: JobContext): Promise<PitEffects> {
  const { base, rooms } = await whatIf(scenario, { ...player, ...context });
  const isRelative = base.exact !== "0";
  const values = new Float64Array(scenario.size[0] * scenario.size[1]).fill(Number.NaN);
  const chances = new Array<string>(values.length).fill("");
  for (const { room, win } of rooms) {
    const index = indexOf(scenario.size, room);
    chances[index] = percentage(win);
    if (isRelative) values[index] = relativeChange(base, win);
    else if (win.exact !== "0") values[index] = Math.max(Number.MIN_VALUE, Number(estimate(win)));
  }
  return { isRelative, values, chances };
}

async function gameLengths({ scenario, ...player }: Subject, context: JobContext): Promise<readonly Series[]> {
  // A chart has no use for fractions, so the quickest method will do.
  const quickly = { distribution: true, deviations: false, method: "bounded", omit: ["moves"] } as const;
  const options = { ...player, ...context, ...quickly };
  const { sections } = await reportOn(await worldSubject(scenario, options), options);
  return sections.flatMap((section) => (section && "histograms" in section ? section.histograms : []));
}

async function sampleGames(
  { subject, plan }: { subject: Subject; plan: SimulationPlan },
  context: JobContext,
  emit: (checkpoints: Checkpoint[]) => void,
): Promise<Checkpoint[]> {
  return sample((await prepared(subject, context)).game.createPlayable(), plan, context, emit);
}

function bestPlay({ scenario, rules }: Subject, context: JobContext): Promise<BestPlay> {
  return bestArrows(scenario, { rules, ...context });
}

export type WorldPosition = Position & Standing<Step>;

/** An agent can't unlearn, so each request plays the game from its start. */
async function worldPosition(
  { game: { subject }, moves }: { game: { subject: Subject }; moves: readonly Step[] },
  context: JobContext,
): Promise<WorldPosition> {
  const game = await (await prepared(subject, context)).stepper();
  const refused = moves.findIndex(({ choice, seed }) => !game.take(choice, new Random(seed)));
  const [position, played] = [game.position(), refused < 0 ? moves.length : refused];
  return { ...position, played, isOver: Boolean(position.outcome), drawn: { seed: chooseSeed() } };
}

export const WORLD_JOBS = {
  odds,
  mapRooms,
  togglePits,
  gameLengths,
  sampleGames,
  bestPlay,
  worldPosition,
};
