/** What Lines adds to the report on simulations: who won, and who plays better. */

import type { Report, Section } from "../../../report/sections.js";
import { estimateTable, type ShownSimulation, simulationReport } from "../../../report/simulation.js";
import { counted } from "../../../text/numbers.js";
import { printable } from "../../../text/safe.js";
import type { Compared } from "../compare.js";
import { linesPortrayal } from "../odds/subject.js";
import type { Start } from "../read-board.js";
import { seatName } from "../wording.js";

function shownGames({ sampled, view: { player, players, team } }: Compared, start: Start): ShownSimulation {
  const name = printable(player);
  const alone = player === "policy" ? name : `${name} player`;
  const who = players ? `${team ? "team" : "rivals"} ${name}` : alone;
  return {
    sampled,
    portrayal: { ...linesPortrayal(start), noun: "player", player: who, identity: [["player", name, "left"]] },
    outcomes: Object.keys(sampled.intervals).filter(
      (outcome) => sampled.counts[outcome] > 0 || outcome === sampled.target,
    ),
  };
}

function winnersOf({ view: { players = [], ties } }: Compared): Section[] {
  if (!ties) return [];
  const names = players.map(({ player }) => player);
  const rows = players.flatMap(({ wins }, seat) => (wins ? [[seatName(seat, names), wins] as const] : []));
  return [estimateTable("Winner", "share", [...rows, ["nobody: a tie", ties]])];
}

function differenceOf({ view: { player, difference, unfinished, maxMoves } }: Compared, first: Compared): Section[] {
  if (!difference) return [];
  const { from, moves, score } = difference;
  const [name, other] = [printable(player), printable(from)];
  const [low, high] = score.interval ?? [0, 0];
  const span = unfinished + first.view.unfinished > 0 ? ` in the first ${counted(maxMoves, "move")}` : "";
  const verdict =
    low <= 0 && high >= 0
      ? `These games don't tell ${name} from ${other} by their scores. More --runs might.`
      : `${name} scores ${low > 0 ? "more" : "less"} than ${other}${span}.`;
  return [estimateTable(`${name} less ${other}`, "mean", Object.entries({ moves, score })), { paragraphs: [verdict] }];
}

/** The text of `netodds lines simulate`. */
export function linesSimulationReport(all: readonly Compared[], start: Start): Report {
  const report = simulationReport(all.map((each) => shownGames(each, start)));
  const own = all.flatMap((each) => [...winnersOf(each), ...differenceOf(each, all[0])]);
  return { ...report, description: linesPortrayal(start).setting, sections: [...report.sections, ...own] };
}
