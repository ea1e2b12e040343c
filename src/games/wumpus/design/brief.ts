import { readShare } from "../../../math/chance.js";
import { parseRange, parseScoreRange, type Range } from "../../../math/range.js";
import { compare } from "../../../math/rational.js";
import { fix, option } from "../../../text/advice.js";
import { InputError } from "../../../text/errors.js";
import { counted, grouped } from "../../../text/numbers.js";
import { shown } from "../../../text/safe.js";
import { toMarks } from "../marks.js";
import {
  type Layout,
  layoutOf,
  ROOM_LISTS,
  type Room,
  roomAtIndex,
  roomIndex,
  type ScenarioInput,
  toScenario,
} from "../scenario.js";
import { rangesAlong } from "./slope.js";

export interface BriefOptions {
  /** The range of the win probability, such as "0.2..0.4", "1/5..2/5" or "20%..40%". */
  win?: string;
  /** Instead of `win`, under the textbook's rules: the range of the mean score, such as "900..950". */
  score?: string;
  /** Instead of either, for a pack: the chance of winning its first level and its last, such as "80%..20%". */
  curve?: string;
  /** How far a level's chance may be from the curve. The default is "2%", or less if neighbours' ranges would meet. */
  tolerance?: number | string;
  /** Starts at (1,1) on an empty board, and places one Wumpus, one treasure and the pits. */
  size?: ScenarioInput["size"];
  /** Instead of `size`: keeps all that this sketch has, and adds the pits and marks. */
  from?: ScenarioInput;
  /** How many pits to place. Along a curve it may be a pair, for the first level and the last. */
  pits: number | readonly number[];
  /** How many of each mark to place, for rules of your own, as in `{ key: 1, door: 2 }`. */
  marks?: Readonly<Record<string, number>>;
  /** The fewest steps that a win may take. */
  minSteps?: number;
}

/** What is asked for, checked. */
export interface Brief {
  /** What every candidate has. */
  fixed: Layout;
  /** Whether a Wumpus and a treasure are placed too, as well as the pits. */
  fromScratch: boolean;
  pits: number;
  marks: [name: string, count: number][];
  /** How many things are placed, each in an empty room. */
  pieces: number;
  range: Range;
  minSteps: number;
}

const MOST_LEVELS = 1000;

export function checkWhole(name: string, value: unknown, least: number): number {
  if (Number.isSafeInteger(value) && Number(value) >= least) return Number(value);
  throw new InputError("bad-option", `"${name}" is ${shown(value)}. Give a whole number from ${least}.`);
}

export function emptyRooms(layout: Layout): Room[] {
  const [width, height] = layout.size;
  const taken = new Uint8Array(width * height);
  for (const rooms of [[layout.start], ...ROOM_LISTS.map((key) => layout[key]), ...Object.values(layout.marks ?? {})]) {
    for (const room of rooms) taken[roomIndex(room, width)] = 1;
  }
  const empty: Room[] = [];
  for (let index = 0; index < taken.length; index++) {
    if (!taken[index]) empty.push(roomAtIndex(index, width));
  }
  return empty;
}

/** The world in which the pieces stand in the first of `rooms`. */
export function furnished({ fixed, fromScratch, pits, marks }: Brief, rooms: readonly Room[]): Layout {
  let used = 0;
  const take = (count: number): Room[] => {
    used += count;
    return rooms.slice(used - count, used).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  };
  const layout = { ...fixed, ...(fromScratch && { wumpus: take(1), treasure: take(1) }) };
  layout.pits = [...fixed.pits, ...take(pits)];
  const own = new Map(Object.entries(fixed.marks ?? {}));
  for (const [name, count] of marks) own.set(name, [...(own.get(name) ?? []), ...take(count)]);
  return own.size > 0 ? { ...layout, marks: Object.fromEntries(own) } : layout;
}

function fixedPart({ size, from }: BriefOptions): Layout {
  if (size !== undefined && from === undefined) return layoutOf(toScenario({ size }));
  if (size !== undefined || from === undefined) {
    const fault = from === undefined ? "There is nothing to start from." : "A sketch has its own size.";
    throw new InputError("bad-option", {
      reason: fault,
      fixes: [fix`give either ${option("size")} or a sketch with ${option("from")}`],
    });
  }
  const sketch = layoutOf(toScenario(from));
  if (sketch.treasure.length > 0) return sketch;
  throw new InputError(
    "no-treasure",
    "The sketch has no treasure, so it can't be won. Add one: only pits and marks are placed.",
  );
}

function rangesOf({ win, score, curve, tolerance }: BriefOptions, count: number): Range[] {
  if ([win, score, curve].filter((aim) => aim != null).length > 1)
    throw new InputError("bad-option", {
      reason: "A design has one aim.",
      fixes: [fix`give one of ${option("win")}, ${option("score")} and ${option("curve")}`],
    });
  if (curve != null) {
    if (count >= 2 && count <= MOST_LEVELS) return rangesAlong(curve, count, tolerance).map(parseRange);
    throw new InputError("bad-option", {
      reason: `A pack has from 2 to ${grouped(MOST_LEVELS)} levels.`,
      fixes: [fix`give such as ${option("count", 10)}`],
    });
  }
  if (tolerance != null) refuseWithoutCurve("A tolerance is");
  if (score != null) return [parseScoreRange(String(score))];
  if (typeof win !== "string")
    throw new InputError("bad-range", `"win" is ${shown(win)}. Give a range as text, such as "0.2..0.4".`);
  const [first, last] = win.split("..").map((end) => readShare(end.trim()));
  if (first && last && compare(first, last) > 0)
    throw new InputError("bad-range", {
      reason: "The range is empty.",
      fixes: ["put its lower end first", fix`make a pack with ${option("curve", win)}`],
    });
  const range = parseRange(win);
  if (range.high.numerator > 0n) return [range];
  throw new InputError("bad-range", "Only winnable worlds are designed. Give a range that reaches above 0.");
}

function refuseWithoutCurve(subject: string): never {
  throw new InputError("bad-option", {
    reason: `${subject} for a pack.`,
    fixes: [fix`aim with ${option("curve", "80%..20%")}`],
  });
}

function checkSpace({ fixed, fromScratch, pits, pieces }: Brief): void {
  const space = emptyRooms(fixed).length;
  if (pieces <= space) return;
  const marks = pieces - pits - (fromScratch ? 2 : 0);
  const things = `${fromScratch ? "a Wumpus, a treasure and " : ""}${counted(pits, "pit")}${marks > 0 ? `, with ${counted(marks, "mark")}` : ""}`;
  const fault = `There is no room for ${things}: the world has ${counted(space, "empty room")}.`;
  const most = space - (pieces - pits);
  const fewer = most < 0 ? [] : [fix`give ${option("pits", most)} at most`];
  throw new InputError("too-many-pits", { reason: fault, fixes: [...fewer, "use a larger world"] });
}

/** One for each of the `count` levels of a curve, or else one for all the worlds. */
export function toBriefs(options: BriefOptions, count: number): Brief[] {
  const ranges = rangesOf(options, count);
  const fixed = fixedPart(options);
  const fromScratch = options.from === undefined;
  const isPair = Array.isArray(options.pits) && options.pits.length === 2;
  if (isPair && options.curve == null) refuseWithoutCurve("A first and a last number of pits are");
  const [first, last = first] = (isPair ? [options.pits].flat() : [options.pits]).map((pits) =>
    checkWhole("pits", pits, 0),
  );
  // Checks their names.
  toMarks(options.marks, () => []);
  const marks = Object.entries(options.marks ?? {}).filter(([name, count]) => checkWhole(name, count, 0) > 0);
  const others = marks.reduce((total, [, count]) => total + count, fromScratch ? 2 : 0);
  const minSteps = checkWhole("minSteps", options.minSteps ?? 0, 0);
  const briefs = ranges.map((range, level) => {
    const pits = first + Math.round(((last - first) * level) / Math.max(1, ranges.length - 1));
    return { fixed, fromScratch, pits, marks, pieces: pits + others, range, minSteps };
  });
  checkSpace(briefs[last > first ? briefs.length - 1 : 0]);
  return briefs;
}
