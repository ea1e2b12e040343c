/** A match in words. */

import type { ChoiceWorth, Match, MatchMove } from "../analysis/match.js";
import { type Binding, formatBinding } from "../nets/rule.js";
import { printable, quoted } from "../text/safe.js";
import { table } from "../text/table.js";
import { assumptions } from "./odds.js";
import { colours, WIDTH } from "./sections.js";

/** A place's only token, and a token that lists texts. */
const [LONE_TOKEN, TEXTS] = [/^1`(?!.*\+\+)/s, /^\("[^"\\]*"(,"[^"\\]*")*\)$/];

/** Texts of one length are the rows of a board. */
function tokenLines(tokens: string): string[] {
  const text = tokens.replace(LONE_TOKEN, "");
  const rows = TEXTS.test(text) ? text.split('"').filter((_, index) => index % 2 === 1) : [];
  const isBoard = rows.length > 0 && rows.every((row) => row.length === rows[0].length);
  return (isBoard ? rows : [text]).map(printable);
}

function pairs(values: Record<string, string>): string {
  return printable(Array.from(Object.entries(values), (pair) => pair.join(" ")).join(", "));
}

export function openingLines(name: string, { aim, assumed, you, seed }: Match): string[] {
  const verb = aim.direction === "max" ? "maximize" : "minimize";
  const hasSeats = assumed.pursuing.length + assumed.opposing.length + Object.keys(assumed.fixed).length > 1;
  return [
    `${colours.bold(printable(name))}. ${hasSeats ? `You are ${printable(you)}. ` : ""}Seed ${seed}.`,
    `The aim is to ${verb} ${quoted(aim.name)}. ${assumptions(assumed)}`,
  ];
}

export function positionLines({ position, earned }: Match): string[] {
  const rows = Object.entries(position).flatMap(([place, tokens]) =>
    tokenLines(tokens).map((row, index) => ["", colours.dim(index === 0 ? printable(place) : ""), row]),
  );
  return ["", ...table(rows), ...(pairs(earned) ? [`  Earned: ${pairs(earned)}`] : [])];
}

export function moveLine({ seat, name, drawn, earned }: MatchMove, you: string): string {
  if (name === undefined) return "Something happens out of sight.";
  const who = seat === undefined ? "Chance" : seat === you ? "You" : printable(seat);
  const [values, gains] = [formatBinding(drawn as Binding), pairs(earned)];
  return `${colours.bold(who)} → ${printable(name)}${values && ` (${printable(values)})`}${gains && `, which earns ${gains}`}`;
}

function numbered(choices: readonly string[]): string[] {
  const names = choices.map(printable);
  const width = names.reduce((widest, name) => Math.max(widest, name.length), 0);
  return names.map((name, index) => `  ${`${index + 1}`.padStart(`${names.length}`.length)}) ${name.padEnd(width)}`);
}

/** In as many columns as fit. */
export function choiceLines(choices: readonly string[]): string[] {
  const cells = numbered(choices);
  const columns = Math.max(1, Math.floor(WIDTH / cells[0].length));
  return cells.flatMap((_, index) => (index % columns === 0 ? cells.slice(index, index + columns).join("") : []));
}

export function worthLines({ aim, assumed, you }: Match, worths: readonly ChoiceWorth[]): string[] {
  const rows = numbered(worths.map(({ choice }) => choice)).map((label, index) => {
    const { worth, isPicked } = worths[index];
    return `${label}  ${worth?.decimal ?? "none"}${isPicked ? colours.green("  ← best play") : ""}`;
  });
  const wantsMore = (aim.direction === "max") === assumed.pursuing.includes(you);
  const wish = `You want it ${wantsMore ? "high" : "low"}.`;
  return [`What each choice is worth for ${quoted(aim.name)}, if best play follows. ${wish}`, ...rows];
}
