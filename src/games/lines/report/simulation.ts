/** What Lines adds to the report on simulations: who won, and who plays better. */

import type { Portrayal } from "../../../report/portrayal.js";
import type { Section } from "../../../report/sections.js";
import { estimateTable } from "../../../report/simulation.js";
import { counted } from "../../../text/numbers.js";
import { printable } from "../../../text/safe.js";
import type { LinesSimulation } from "../estimates.js";
import { linesPortrayal } from "../odds/subject.js";
import type { Seats } from "../playable.js";
import { seatName } from "../wording.js";

export function playersPortrayal(seats: Seats, player: string): Portrayal {
  const name = printable(player);
  const alone = player === "policy" ? name : `${name} player`;
  const who = seats.players.length > 1 ? `${seats.team ? "team" : "rivals"} ${name}` : alone;
  return { ...linesPortrayal(seats), noun: "player", player: who, identity: [["player", name, "left"]] };
}

function winnersOf({ players = [], ties }: LinesSimulation): Section[] {
  if (!ties) return [];
  const names = players.map(({ player }) => player);
  const rows = players.flatMap(({ wins }, seat) => (wins ? [[seatName(seat, names), wins] as const] : []));
  return [estimateTable("Winner", "share", [...rows, ["nobody: a tie", ties]])];
}

function differenceOf(
  { player, difference, unfinished, maxMoves }: LinesSimulation,
  first: LinesSimulation,
): Section[] {
  if (!difference) return [];
  const { from, moves, score } = difference;
  const [name, other] = [printable(player), printable(from)];
  const [low, high] = score.interval ?? [0, 0];
  const span = unfinished + first.unfinished > 0 ? ` in the first ${counted(maxMoves, "move")}` : "";
  const verdict =
    low <= 0 && high >= 0
      ? `These games don't tell ${name} from ${other} by their scores. More --runs might.`
      : `${name} scores ${low > 0 ? "more" : "less"} than ${other}${span}.`;
  return [estimateTable(`${name} less ${other}`, "mean", Object.entries({ moves, score })), { paragraphs: [verdict] }];
}

/** `first` is what it is compared with. */
export function verdictSections(view: LinesSimulation, first = view): Section[] {
  return [...winnersOf(view), ...differenceOf(view, first)];
}
