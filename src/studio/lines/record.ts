import type { Move } from "../../api/lines-parts.js";
import type { PlayerName } from "../../api/lines-play.js";
import { type LinesRules, type LinesSettings, MAX_SIDE, toRules } from "../../api/names.js";
import { chooseSeed } from "../../math/random.js";
import { InputError } from "../../text/errors.js";
import { shown } from "../../text/safe.js";

/** Who plays besides the user, who begins. */
export type Partner = "nobody" | "friend" | PlayerName;

export const PARTNERS: Record<Partner, string> = {
  nobody: "nobody",
  friend: "a friend",
  random: "random computer",
  greedy: "greedy computer",
  learned: "learned computer",
};

interface Seating {
  partner: Partner;
  team: boolean;
}

/** All that it takes to play a game again. */
export interface GameRecord extends Seating {
  rules: LinesRules;
  seed: number;
  /** With the refused ones, which go through the net too, and the computer's, which may play otherwise one day. */
  moves: readonly Move[];
}

/** Beyond this a cell is too small to touch. */
export const PAGE_MAX_SIDE = 20;

const ALONE: Seating = { partner: "nobody", team: false };

export const playerCount = ({ partner }: Seating): number => (partner === "nobody" ? 1 : 2);

export function computerOf({ partner }: Seating): PlayerName | undefined {
  return partner === "nobody" || partner === "friend" ? undefined : partner;
}

function checkSide(name: string, side: number | undefined): void {
  if (side === undefined || (Number.isInteger(side) && side >= 1 && side <= PAGE_MAX_SIDE)) return;
  const further = side > PAGE_MAX_SIDE && side <= MAX_SIDE ? " For a larger board, use netodds lines play." : "";
  const message = `The ${name} is ${shown(side)}. Give a whole number from 1 to ${PAGE_MAX_SIDE}.${further}`;
  throw new InputError("bad-rules", message);
}

export function newRecord(settings: LinesSettings = {}, { partner, team }: Seating = ALONE, seed?: number): GameRecord {
  checkSide("width", settings.width);
  checkSide("height", settings.height);
  return { rules: toRules(settings), partner, team: team && partner !== "nobody", seed: chooseSeed(seed), moves: [] };
}

/** Links have the counts in this order. */
export const COUNT_LABELS = {
  width: "Width",
  height: "Height",
  initial: "Opening balls",
  spawn: "New balls",
  lineLength: "Line length",
  colours: "Colours",
};
type Count = keyof typeof COUNT_LABELS;
export const COUNTS = Object.keys(COUNT_LABELS) as Count[];

/** The settings as they are typed, which need not be numbers yet. */
export type Draft = Seating & Pick<LinesRules, "preset" | "moves"> & Record<Count | "jokers" | "goal", string | number>;

export function draftOf({ rules, partner, team }: GameRecord): Draft {
  return { jokers: "", goal: "", ...rules, partner, team };
}

/** What is no number stays text, for the message that refuses it. */
function numberOf(typed: string | number): string | number {
  return String(typed).trim() === "" || Number.isNaN(Number(typed)) ? typed : Number(typed);
}

/** Refuses settings under which the game would be over before its first move. */
export function recordOf({ partner, team, jokers, goal, ...draft }: Draft): GameRecord {
  const settings = {
    ...draft,
    ...Object.fromEntries(COUNTS.map((key) => [key, numberOf(draft[key])])),
    jokers: String(jokers).trim() || undefined,
    goal: String(goal).trim() === "" ? undefined : numberOf(goal),
  } as LinesRules & LinesSettings;
  const record = newRecord({ ...settings, initial: 1 }, { partner, team });
  const { width, height, initial } = settings;
  const most = width * height - 1;
  if (most === 0) throw new InputError("bad-rules", "A board of one cell allows no move. Make it wider or higher.");
  if (!Number.isInteger(initial) || initial < 1 || initial > most) {
    const fix = `A move takes a ball and an empty cell, so give a whole number from 1 to ${most}.`;
    throw new InputError("bad-rules", `The number of opening balls is ${shown(initial)}. ${fix}`);
  }
  return { ...record, rules: { ...record.rules, initial } };
}
