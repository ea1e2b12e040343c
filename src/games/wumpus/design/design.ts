import type { ExploreOptions } from "../../../markov/explore.js";
import type { RunOptions } from "../../../markov/monitor.js";
import type { SolveOptions } from "../../../markov/solve/solver.js";
import { chooseSeed } from "../../../math/random.js";
import { compare } from "../../../math/rational.js";
import { fix, option } from "../../../text/advice.js";
import { InputError, LimitError } from "../../../text/errors.js";
import { grouped } from "../../../text/numbers.js";
import { hasScore, isVariant } from "../rules.js";
import { toScenario } from "../scenario.js";
import { type AgentOptions, setupOf } from "../setup.js";
import { analyze } from "../subject.js";
import type { Difficulty } from "../views.js";
import { type Brief, type BriefOptions, checkWhole, emptyRooms, furnished, toBriefs } from "./brief.js";
import { type Candidate, type Findings, search } from "./search.js";

export interface DesignOptions extends BriefOptions, AgentOptions, SolveOptions, ExploreOptions, RunOptions {
  /** How many distinct worlds to find. The default is 1, and for a `curve` 10. */
  count?: number;
  /** The most worlds to try, in a pack for each level. The default is 20,000, and less for large worlds and agents that remember rooms. Without it, a level that seems out of reach is given up sooner. */
  effort?: number;
  /** Drawn if not given. */
  seed?: number;
  /** A world with more states is skipped. The default is 100,000, or 16 for each room if that is more. */
  maxStates?: number;
}

export interface Design {
  seed: number;
  /** The worlds in the range, or the levels in order: `count` of them, or fewer if the effort ran out. */
  worlds: Difficulty[];
  /** If `worlds` is empty, the winnable world that came nearest to the range, if any kept to `minSteps`. */
  nearest: Difficulty | null;
  /** Of a pack: the levels that were not found, from 1, each with the world that came nearest. */
  missed: { level: number; range: string; nearest: Difficulty | null }[];
  tried: number;
  /** Of those tried, the worlds that were past the state limit. */
  skipped: number;
}

const USUAL_LEVELS = 10;
const FULL_EFFORT = 20_000;
const LEAST_EFFORT = 20;
const ROOMS_AT_FULL_EFFORT = 36;
/** Roughly how much more a small world costs if the agent remembers where it has been, plays best, has a heading, or follows a module. */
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

function allowsOneWorld({ fixed, fromScratch, pits, marks, pieces }: Brief): boolean {
  return (
    !fromScratch && (pieces === 0 || [pits, ...marks.map(([, count]) => count)].includes(emptyRooms(fixed).length))
  );
}

/** Where the levels' ranges overlap, two may be found out of order. Each then fits the other's range too. */
function putInOrder(briefs: readonly Brief[], findings: readonly Findings[]): void {
  const [first, last] = [briefs[0].range, briefs[briefs.length - 1].range];
  const direction = compare(last.low, first.low) > 0 || compare(last.high, first.high) > 0 ? 1 : -1;
  const levels = findings
    .flatMap(({ found }) => found)
    .sort((a, b) => direction * compare(a.chance.lower, b.chance.lower));
  for (const finding of findings) finding.found = levels.splice(0, finding.found.length);
}

/** Searches for distinct winnable worlds whose win probability is in a range, or follows a curve. */
export async function design(options: DesignOptions): Promise<Design> {
  const isPack = options.curve != null;
  const count = checkWhole("count", options.count ?? (isPack ? USUAL_LEVELS : 1), 1);
  const briefs = toBriefs(options, count);
  const [{ fixed, range }] = briefs;
  const sketch = options.from === undefined ? undefined : toScenario(options.from);
  const setup = setupOf({ ...sketch, marks: furnished(briefs[0], emptyRooms(fixed)).marks }, options);
  const { agent, rules } = setup;
  if (range.isScore && !hasScore(rules))
    throw new InputError("no-score", {
      reason: "Only the textbook's rules have a score.",
      fixes: [fix`pass ${option("rules", "textbook")}`],
    });
  const { method = "auto", maxSeconds, maxMemory, executor, signal, deadline, onProgress } = options;
  const isCheap =
    isVariant(rules) && (setup.policy || agent === "random" || agent === "blind" || agent === "no-backtrack");
  const rooms = fixed.size[0] * fixed.size[1];
  const seed = chooseSeed(options.seed);
  const effort = checkWhole("effort", options.effort ?? defaultEffort(rooms, !isCheap), 1);
  const maxStates = options.maxStates ?? Math.max(LEAST_STATE_LIMIT, STATES_PER_ROOM * rooms);
  const solving = { ...setup, method, maxStates, maxSeconds, maxMemory };
  const plan = {
    ...{
      seed,
      count: isPack ? 1 : count,
      shapes: new Set<string>(),
      mayGiveUp: isPack && options.effort === undefined,
    },
    options: method === "auto" && rooms > ROOMS_FOR_FRACTIONS ? { ...solving, method: "bounded" as const } : solving,
  };
  // Code can't be sent to a thread.
  const hasCode = typeof agent === "object" || ("module" in rules && typeof rules.module === "function");
  const running = { signal, deadline, onProgress, executor: hasCode ? undefined : executor };
  const findings: Findings[] = [];
  for (const [level, brief] of briefs.entries()) {
    const before = { ...briefs[level - 1], ...findings[level - 1] };
    const missed = before.pits === brief.pits && before.found.length === 0 ? before : undefined;
    findings.push(await search({ ...plan, brief, level, missed, effort: allowsOneWorld(brief) ? 1 : effort }, running));
  }
  const [tried, skipped] = (["tried", "skipped"] as const).map((key) =>
    findings.reduce((total, one) => total + one[key], 0),
  );
  if (skipped === tried) {
    const fault = `Every world tried has more than ${grouped(maxStates)} states.`;
    throw new LimitError("too-many-states", {
      reason: fault,
      fixes: [fix`raise ${option("maxStates")}`, "use a smaller world or a simpler agent"],
    });
  }
  if (isPack) putInOrder(briefs, findings);
  const result: Design = { seed, worlds: [], nearest: null, missed: [], tried, skipped };
  for (const [index, { found, nearest }] of findings.entries()) {
    const [level, { text }] = [index + 1, briefs[index].range];
    const analyzed = ({ layout }: Candidate, name: string): Promise<Difficulty> =>
      analyze(
        { ...layout, name, require: range.isScore ? `score=${text}` : text },
        { ...solving, ...running, executor },
      );
    for (const one of found)
      result.worlds.push(await analyzed(one, isPack ? `Level ${level}` : `Design ${result.worlds.length + 1}`));
    if (found.length > 0) continue;
    const consolation = nearest && (await analyzed(nearest, isPack ? `Nearest to level ${level}` : "Nearest"));
    if (isPack) result.missed.push({ level, range: text, nearest: consolation });
    else result.nearest = consolation;
  }
  return result;
}
