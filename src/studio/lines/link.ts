/** A game as text for the address, and back. */

import type { Move } from "../../api/lines-parts.js";
import type { LinesSettings } from "../../api/names.js";
import { InputError } from "../../text/errors.js";
import { COUNTS, type GameRecord, newRecord, PARTNERS, type Partner } from "./record.js";

/** The digit is the version of the format. */
export const LINK_KEYS = ["lines2", "lines1"] as const;

/** Each coordinate of a move is one digit. */
const RADIX = 36;
const HEAD = new RegExp(
  String.raw`^([a-z]+)-([a-z]+)-(\d+(?:-\d+){5})(?:-(\d+(?:\.\d+)?)-(\d+)-(${Object.keys(PARTNERS).join("|")})(-team)?)?_(\d+)_`,
);

export function linkKeyOf({ rules, partner }: GameRecord): (typeof LINK_KEYS)[number] {
  return rules.jokers || rules.goal || partner !== "nobody" ? "lines2" : "lines1";
}

/** Such as `paper-diagonal-9-9-5-3-5-7_42_7275`, whose one move is from 7,2 to 7,5. */
export function toLink(record: GameRecord): string {
  const { rules, partner, team, seed, moves } = record;
  const settings: (string | number)[] = [rules.preset, rules.moves, ...COUNTS.map((key) => rules[key])];
  if (linkKeyOf(record) === "lines2") settings.push(rules.jokers?.replace("/", ".") ?? 0, rules.goal ?? 0, partner);
  if (team) settings.push("team");
  const digits = moves.flatMap(({ from, to }) => [...from, ...to]).map((coordinate) => coordinate.toString(RADIX));
  return `${settings.join("-")}_${seed}_${digits.join("")}`;
}

interface Reading {
  record: GameRecord;
  /** Whether the moves stop short of the text's end. */
  isDamaged: boolean;
}

/** The moves up to the first that is not four digits on the board. */
function leadingMoves(digits: string, { rules }: GameRecord): Move[] {
  const moves: Move[] = [];
  for (const [four] of digits.matchAll(/[0-9a-z]{4}/gy)) {
    const [fromX, fromY, toX, toY] = Array.from(four, (digit) => Number.parseInt(digit, RADIX));
    const isOnBoard = (x: number, y: number): boolean => x >= 1 && x <= rules.width && y >= 1 && y <= rules.height;
    if (!isOnBoard(fromX, fromY) || !isOnBoard(toX, toY)) break;
    moves.push({ from: [fromX, fromY], to: [toX, toY] });
  }
  return moves;
}

/** Reads up to the first damage. Throws if that is in the settings. */
export function fromLink(text: string): Reading {
  // Mail programs take the last underscore of an unplayed game for punctuation.
  const match = HEAD.exec(`${text}_`);
  if (!match) throw new InputError("bad-link", "Its settings are cut short or damaged.");
  const [head, preset, kind, counts, jokers, goal, partner = "nobody", team, seed] = match;
  const settings = {
    ...Object.fromEntries(counts.split("-").map((count, at) => [COUNTS[at], Number(count)])),
    ...{ preset, moves: kind, jokers: jokers?.replace(".", "/"), goal: Number(goal) || undefined },
  } as LinesSettings;
  const opening = newRecord(settings, { partner: partner as Partner, team: team !== undefined }, Number(seed));
  const moves = leadingMoves(text.slice(head.length), opening);
  return { record: { ...opening, moves }, isDamaged: head.length + 4 * moves.length !== text.length };
}
