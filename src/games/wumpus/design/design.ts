import type { ExploreOptions } from "../../../markov/explore.js";
import type { RunOptions } from "../../../markov/monitor.js";
import type { SolveOptions } from "../../../markov/solve/solver.js";
import { chooseSeed } from "../../../math/random.js";
import { fix, option } from "../../../text/advice.js";
import { LimitError } from "../../../text/errors.js";
import { grouped } from "../../../text/numbers.js";
import { type Layout, toScenario } from "../scenario.js";
import { type AgentOptions, noScoreError, setupOf } from "../setup.js";
import { analyze } from "../subject.js";
import type { Difficulty } from "../views.js";
import { type Brief, type BriefOptions, checkWhole, emptyRooms, toBrief } from "./brief.js";
import { search } from "./search.js";

export interface DesignOptions extends BriefOptions, AgentOptions, SolveOptions, ExploreOptions, RunOptions {
  /** How many distinct worlds to find. The default is 1. */
  count?: number;
  /** The most worlds to try. The default is 20,000, and less for large worlds and agents that remember rooms. */
  effort?: number;
  /** Drawn if not given. */
  seed?: number;
  /** A world with more states is skipped. The default is 100,000, or 16 for each room if that is more. */
  maxStates?: number;
}

export interface Design {
  seed: number;
  /** The worlds in the range: `count` of them, or fewer if the effort ran out. */
  worlds: Difficulty[];
  /** If `worlds` is empty, the winnable world that came nearest to the range, if any kept to `minSteps`. */
  nearest: Difficulty | null;
  tried: number;
  /** Of those tried, the worlds that were past the state limit. */
  skipped: number;
}

const FULL_EFFORT = 20_000;
const LEAST_EFFORT = 20;
const ROOMS_AT_FULL_EFFORT = 36;
/** Roughly how much more a small world costs if the agent remembers where it has been, plays best, or has a heading. */
const COST_OF_MEMORY = 20;

const LEAST_STATE_LIMIT = 100_000;
const STATES_PER_ROOM = 16;

/** In larger worlds, bounds place a candidate as surely as fractions do, and much sooner. */
const ROOMS_FOR_FRACTIONS = 64;

function defaultEffort(rooms: number, isCostly: boolean): number {
  // Solving a grid takes about rooms^1.5. Unlike a power, a square root is rounded alike on every machine.
  const scale = Math.max(1, rooms / ROOMS_AT_FULL_EFFORT);
  const cost = scale * Math.sqrt(scale) * (isCostly ? COST_OF_MEMORY : 1);
  return Math.max(LEAST_EFFORT, Math.round(FULL_EFFORT / cost));
}

function allowsOneWorld({ fixed, fromScratch, pieces }: Brief): boolean {
  return !fromScratch && (pieces === 0 || pieces === emptyRooms(fixed).length);
}

/** Searches for distinct winnable worlds whose win probability is in a range. */
export async function design(options: DesignOptions): Promise<Design> {
  const brief = toBrief(options);
  const setup = setupOf(options.from === undefined ? {} : toScenario(options.from), options);
  const { agent } = setup;
  const isTextbook = setup.rules.preset === "textbook";
  if (brief.range.isScore && !isTextbook) throw noScoreError();
  const { method = "auto", maxSeconds, maxMemory, executor, signal, deadline, onProgress } = options;
  const isCostly = isTextbook || !(setup.policy || agent === "random" || agent === "blind" || agent === "no-backtrack");
  const rooms = brief.fixed.size[0] * brief.fixed.size[1];
  const seed = chooseSeed(options.seed);
  const count = checkWhole("count", options.count ?? 1, 1);
  const effort = checkWhole("effort", options.effort ?? defaultEffort(rooms, isCostly), 1);
  const maxStates = options.maxStates ?? Math.max(LEAST_STATE_LIMIT, STATES_PER_ROOM * rooms);
  const solving = { ...setup, method, maxStates, maxSeconds, maxMemory };
  const { layouts, nearest, tried, skipped } = await search(
    {
      brief,
      seed,
      count,
      effort: allowsOneWorld(brief) ? 1 : effort,
      options: method === "auto" && rooms > ROOMS_FOR_FRACTIONS ? { ...solving, method: "bounded" } : solving,
    },
    // A user's own agent is code, which can't be sent to a thread.
    { signal, deadline, onProgress, executor: typeof agent === "object" ? undefined : executor },
  );
  if (skipped === tried) {
    const fault = `Every world tried has more than ${grouped(maxStates)} states.`;
    throw new LimitError("too-many-states", {
      reason: fault,
      fixes: [fix`raise ${option("maxStates")}`, "use a smaller world or a simpler agent"],
    });
  }
  const analyzed = (layout: Layout, name: string): Promise<Difficulty> =>
    analyze({ ...layout, name }, { ...solving, executor, signal, deadline, onProgress });
  const worlds: Difficulty[] = [];
  for (const layout of layouts) worlds.push(await analyzed(layout, `Design ${worlds.length + 1}`));
  const consolation = worlds.length === 0 && nearest ? await analyzed(nearest.layout, "Nearest") : null;
  return { seed, worlds, nearest: consolation, tried, skipped };
}
