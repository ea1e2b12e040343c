/** The search for worlds that meet a brief, by many short climbs. */

import { type Executor, inOrder, type Task } from "../../../markov/executor.js";
import type { ExploreOptions } from "../../../markov/explore.js";
import { Monitor, type RunOptions } from "../../../markov/monitor.js";
import type { SolveOptions } from "../../../markov/solve/solver.js";
import type { Enclosure } from "../../../math/enclosure.js";
import { isInfinite } from "../../../math/quantity.js";
import { Random } from "../../../math/random.js";
import { enclosureOf, type Range } from "../../../math/range.js";
import { compare, type Rational, subtract, toNumber, ZERO } from "../../../math/rational.js";
import { LimitError } from "../../../text/errors.js";
import { winChance } from "../prepare.js";
import { type Layout, ROOM_LISTS, type Room } from "../scenario.js";
import { type AgentOptions, isUnderModule } from "../setup.js";
import { type Brief, emptyRooms, furnished } from "./brief.js";

export interface ClimbInput {
  brief: Brief;
  seed: number;
  /** Which of the seed's climbs this is. */
  index: number;
  tries: number;
  options: AgentOptions & Omit<SolveOptions & ExploreOptions, "executor">;
}

/** A winnable world, and how far it is from the brief. */
export interface Candidate {
  layout: Layout;
  chance: Enclosure;
  /** By how many steps its shortest win is too short. */
  stepsShort: number;
  /** How far its win probability may lie outside the range. */
  gap: Rational;
}

export interface Climb {
  best: Candidate | null;
  tried: number;
  /** Of those tried, the worlds that were past the state limit. */
  skipped: number;
}

function meetsBrief({ stepsShort, gap }: Candidate): boolean {
  return stepsShort === 0 && gap.numerator === 0n;
}

/** Negative if `a` is nearer to the brief than `b`. */
function compareCandidates(a: Candidate, b: Candidate): number {
  return a.stepsShort - b.stepsShort || compare(a.gap, b.gap);
}

function gapTo({ low, high }: Range, { lower, upper }: Enclosure): Rational {
  if (compare(lower, low) < 0) return subtract(low, lower);
  return compare(upper, high) > 0 ? subtract(upper, high) : ZERO;
}

async function assess(
  layout: Layout,
  { brief, options }: ClimbInput,
  monitor: Monitor,
): Promise<Candidate | "unwinnable" | "skipped"> {
  try {
    const { chance, shortestWin, score } = await winChance(layout, options, monitor);
    if (brief.range.isScore && score && !isInfinite(score))
      return {
        layout,
        chance,
        stepsShort: Math.max(0, brief.minSteps - (shortestWin ?? 0)),
        gap: gapTo(brief.range, enclosureOf(score)),
      };
    if (shortestWin === null || brief.range.isScore) return "unwinnable";
    return { layout, chance, stepsShort: Math.max(0, brief.minSteps - shortestWin), gap: gapTo(brief.range, chance) };
  } catch (error) {
    // Running out of memory is not skipped, or the result would depend on the machine.
    if (error instanceof LimitError && error.code === "too-many-states") return "skipped";
    throw error;
  }
}

function swap(rooms: Room[], a: number, b: number): void {
  [rooms[a], rooms[b]] = [rooms[b], rooms[a]];
}

/** Scatters the pieces, then moves one at a time, and keeps each move that doesn't lead away from the brief. */
export const CLIMB: Task<ClimbInput, Climb> = {
  name: "design-climb",
  async run(input, monitor) {
    const { brief, seed, index, tries } = input;
    const random = new Random(seed, index);
    const rooms = emptyRooms(brief.fixed);
    const climb: Climb = { best: null, tried: 0, skipped: 0 };
    const improves = async (): Promise<boolean> => {
      const found = await assess(furnished(brief, rooms), input, monitor);
      climb.tried++;
      if (found === "skipped") climb.skipped++;
      if (typeof found === "string" || (climb.best && compareCandidates(found, climb.best) > 0)) return false;
      climb.best = found;
      return true;
    };
    while (climb.tried < tries && !climb.best) {
      for (let piece = 0; piece < brief.pieces; piece++) swap(rooms, piece, piece + random.below(rooms.length - piece));
      await improves();
    }
    while (climb.tried < tries && climb.best && !meetsBrief(climb.best)) {
      const piece = random.below(brief.pieces);
      const destination = (piece + 1 + random.below(rooms.length - 1)) % rooms.length;
      swap(rooms, piece, destination);
      if (!(await improves())) swap(rooms, piece, destination);
    }
    return climb;
  },
};

function imageKey(layout: Layout, mirrorX: boolean, mirrorY: boolean, transpose: boolean): string {
  const [width, height] = layout.size;
  const indexOf = ([x, y]: Room): number => {
    const [column, row] = [mirrorX ? width - x : x - 1, mirrorY ? height - y : y - 1];
    return transpose ? column * height + row : row * width + column;
  };
  const lists = [[layout.start], ...ROOM_LISTS.map((key) => layout[key]), ...Object.values(layout.marks ?? {})];
  const size = transpose ? [height, width] : [width, height];
  return [size, ...lists.map((rooms) => rooms.map(indexOf).sort((a, b) => a - b))].join(";");
}

/**
 * The same text for a world, its mirror images and its rotations, even where weights would tell them apart.
 * A module's rules may have a wind or a slope, so there each is a world of its own.
 */
function shapeKey(layout: Layout, options: AgentOptions): string {
  const keys = Array.from({ length: isUnderModule(options) ? 1 : 8 }, (_, bits) =>
    imageKey(layout, (bits & 1) > 0, (bits & 2) > 0, bits >= 4),
  );
  return keys.sort()[0];
}

export interface SearchPlan extends Omit<ClimbInput, "index" | "tries"> {
  count: number;
  effort: number;
  /** Each level of a pack has its own random streams, so that more effort on one leaves the others as they were. */
  level: number;
  /** Those found so far, which the search adds to. */
  shapes: Set<string>;
  /** Whether to stop as soon as the range seems out of reach. */
  mayGiveUp: boolean;
  /** Of the level before, if that was missed with the same pieces. */
  missed?: Pick<Findings, "ends"> & Pick<Brief, "range">;
}

export interface Findings {
  found: Candidate[];
  /** The best world that missed only the range. */
  nearest: Candidate | null;
  /** Where the climbs ended. */
  ends: Candidate[];
  tried: number;
  skipped: number;
}

/** Whether its chance is too high or too low for a range that it misses; 0 if it still lacks steps. */
function sideOf({ stepsShort, chance }: Candidate, range: Range): number {
  return stepsShort > 0 ? 0 : compare(chance.lower, range.low);
}

const CLIMBS_TO_JUDGE = 25;
const GAP_IN_SPREADS = 3;

/** Whether all climbs stop on one side of the range, and the best quarter much nearer to each other than to it. This is no proof. */
function seemsOutOfReach(ends: readonly Candidate[], range: Range): boolean {
  if (ends.length < CLIMBS_TO_JUDGE) return false;
  const ranked = ends.toSorted(compareCandidates);
  const [best, quartile] = [ranked[0], ranked[Math.floor(ends.length / 4)]];
  if (best.stepsShort > 0) return best.stepsShort > GAP_IN_SPREADS * Math.max(1, quartile.stepsShort - best.stepsShort);
  const isOneSided = ends.every((end) => sideOf(end, range) * sideOf(best, range) >= 0);
  const spread = toNumber(subtract(quartile.gap, best.gap));
  return isOneSided && quartile.stepsShort === 0 && toNumber(best.gap) > GAP_IN_SPREADS * spread;
}

/** A climb that has not arrived by then is likely stuck, and a fresh start does better. */
const TRIES_PER_CLIMB = 80;

const STREAMS_PER_LEVEL = 2 ** 32;

/** A shorter search would be over before the threads were warm. The clock decides only where climbs run. */
const MILLISECONDS_BEFORE_THREADS = 1000;

/** Takes the climbs in their order, wherever they ran, so that threads don't change what is found. */
export async function search(
  { count, effort, level, shapes, mayGiveUp, missed, ...shared }: SearchPlan,
  { signal, deadline, onProgress, executor }: RunOptions & { executor?: Executor },
): Promise<Findings> {
  const [monitor, quiet] = [new Monitor({ signal, deadline, onProgress }), new Monitor({ signal, deadline })];
  const { range } = shared.brief;
  // Climbs that all went the same way for the level before would end in the same places for this one.
  const known = missed?.ends.every((end) => sideOf(end, missed.range) === sideOf(end, range)) ? missed.ends : [];
  const ends = known.map((end) => ({ ...end, gap: gapTo(range, end.chance) }));
  const findings: Findings = { found: [], nearest: null, ends, tried: 0, skipped: 0 };
  const started = Date.now();
  const pool = (): Executor | undefined => (Date.now() - started > MILLISECONDS_BEFORE_THREADS ? executor : undefined);
  const triesLeft = (): number => Math.min(TRIES_PER_CLIMB, effort - findings.tried);
  const climbHere = async (index: number): Promise<Climb> => CLIMB.run({ ...shared, index, tries: triesLeft() }, quiet);
  let [dealt, taken] = [level * STREAMS_PER_LEVEL, level * STREAMS_PER_LEVEL];

  const begin = (): Promise<Climb> => {
    const threads = pool();
    if (!threads) return climbHere(dealt++);
    const options = { ...shared.options, maxMemory: (shared.options.maxMemory ?? Infinity) / threads.threads };
    return threads.run(CLIMB, { ...shared, options, index: dealt++, tries: triesLeft() });
  };

  await monitor.report("trying worlds", 0, effort);
  for await (const climb of inOrder(begin, () => 2 * (pool()?.threads ?? 0) || 1)) {
    // A climb that was dealt ahead may have had more tries than the effort now leaves.
    const { best, tried, skipped } = climb.tried > triesLeft() ? await climbHere(taken) : climb;
    taken++;
    findings.tried += tried;
    findings.skipped += skipped;
    if (best && meetsBrief(best)) {
      const shape = shapeKey(best.layout, shared.options);
      if (!shapes.has(shape)) findings.found.push(best);
      shapes.add(shape);
    } else if (best?.stepsShort === 0 && (!findings.nearest || compareCandidates(best, findings.nearest) < 0)) {
      findings.nearest = best;
    }
    if (best && mayGiveUp) ends.push(best);
    if (findings.found.length === count || findings.tried >= effort) break;
    if (seemsOutOfReach(ends, range)) {
      findings.nearest = ends.toSorted(compareCandidates).find(({ stepsShort }) => stepsShort === 0) ?? null;
      break;
    }
    await monitor.report("trying worlds", findings.tried, effort);
  }
  return findings;
}
