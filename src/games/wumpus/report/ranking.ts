/** The report on several worlds, or on one with several agents. The summary is last, where a long table leaves the reader. */

import { meanText, percentage, shareText, stepCount } from "../../../math/display.js";
import type { Quantity } from "../../../math/quantity.js";
import { hardestFirst, methodRemark, type Summary, sideBySide, summaryTable } from "../../../report/comparison.js";
import { curveSections } from "../../../report/curve.js";
import { colours, type Report, remarks, type Section } from "../../../report/sections.js";
import { counted, grouped } from "../../../text/numbers.js";
import type { BatchCounts } from "../../kind.js";

const QUARTILES = Object.entries({ "Lower quartile": 0.25, Median: 0.5, "Upper quartile": 0.75 });

const nameOf = ({ identity = [] }: Summary): string => identity[0][1];
const agentOf = ({ identity = [] }: Summary): string => identity[1][1];
const settingOf = ({ identity = [] }: Summary): string =>
  identity
    .slice(3)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
const fileOf = ({ origin = [] }: Summary): string => origin[1][1];
const isNeverWon = ({ chance }: Summary): boolean => chance.exact === "0";
/** Only of such an agent does it follow that a world which it never wins can't be won. */
const triesEveryPath = (row: Summary): boolean => ["random", "blind"].includes(agentOf(row));

/** A row for each agent, in the order in which they were asked for. */
function byAgent(ranked: readonly Summary[], agents: readonly string[]): Section {
  const hasScores = ranked.every(({ score }) => score);
  const rows = agents.map((agent) => {
    const own = ranked.filter((row) => agentOf(row) === agent);
    const ranks = [0, Math.ceil(own.length / 2) - 1, own.length - 1].map((rank) => own[rank]);
    const mean = (figureOf: (row: Summary) => Quantity | undefined): number =>
      own.reduce((total, row) => total + Number(figureOf(row)?.decimal), 0) / own.length;
    const figures = hasScores
      ? [
          colours.bold(stepCount(mean(({ score }) => score))),
          ...ranks.map(({ score }) => meanText(score)),
          shareText(mean(({ chance }) => chance)),
        ]
      : [grouped(own.filter(isNeverWon).length), ...ranks.map(({ chance }) => percentage(chance))];
    return [agent, grouped(own.length), ...figures];
  });
  return hasScores
    ? { title: "Score", header: ["worlds", "mean", "lowest", "median", "highest", "won"], rows }
    : { title: "Chance of winning", header: ["worlds", "never won", "hardest", "median", "easiest"], rows };
}

/** Quartiles are by nearest rank, so each is some world's own chance. */
function spread(ranked: readonly Summary[]): Section {
  const named = (label: string, row: Summary): string[] => [label, percentage(row.chance), fileOf(row)];
  const hardestWon = isNeverWon(ranked[0]) && ranked.find((row) => !isNeverWon(row));
  const rows = [
    named("Hardest", ranked[0]),
    ...QUARTILES.map(([label, share]) => [label, percentage(ranked[Math.ceil(share * ranked.length) - 1].chance)]),
    named("Easiest", ranked[ranked.length - 1]),
    ...(hardestWon ? [named(triesEveryPath(ranked[0]) ? "Hardest winnable" : "Hardest ever won", hardestWon)] : []),
  ];
  return { title: "Chance of winning", rows: ranked.length > 1 ? rows : [], align: ["left", "right"] };
}

export function rankingReport(rows: readonly Summary[], { failed, verdict }: BatchCounts): Report {
  const [first] = rows;
  const agents = [...new Set(rows.map(agentOf))];
  const settings = new Set(rows.map(({ player = "" }) => player.replace(/^.*? agent/, "")));
  const how = settings.size > 1 ? ", by each world's own settings" : [...settings][0];
  if (first.inFull) {
    const { introduction } = first.inFull;
    const note = `${counted(rows.length, "agent")}${how}. --agent NAME gives the full report of one.`;
    const table = sideBySide(rows.map((row) => [agentOf(row), row]));
    return {
      ...introduction,
      sections: [...introduction.sections, table, { paragraphs: verdict ? [verdict] : [] }, remarks(note, first.note)],
    };
  }
  const ranked = hardestFirst(rows);
  const noun = agents.length > 1 || rows.some(settingOf) ? "result" : "world";
  const neverWon = `${grouped(ranked.filter(isNeverWon).length)} of ${counted(rows.length, noun)}`;
  const paragraphs = [
    agents.length === 1 &&
      colours.bold(
        triesEveryPath(first) ? `${neverWon} can't be won.` : `The ${agents[0]} agent never wins ${neverWon}.`,
      ),
    verdict,
    failed > 0 && colours.red(`${grouped(failed)} more failed; see the errors.`),
  ];
  return {
    title: counted(noun === "result" ? new Set(rows.map(fileOf)).size : rows.length, "world"),
    details: `for ${agents.length > 1 ? "each agent" : `the ${agents[0]} agent`}${how}`,
    sections: [
      { ...summaryTable(ranked, true), note: "Ranked hardest first." },
      ...curveSections(
        rows.map((row) => ({
          chance: row.chance,
          score: row.score,
          required: row.required,
          name: nameOf(row),
          agent: agentOf(row),
          source: fileOf(row),
          setting: settingOf(row),
        })),
      ),
      { paragraphs: paragraphs.filter((text) => typeof text === "string") },
      agents.length > 1 || rows.every(({ score }) => score) ? byAgent(ranked, agents) : spread(ranked),
      methodRemark(rows, noun),
    ],
  };
}
