/** The report on several games' odds: a sweep, a ranking, or one game by several players. */

import type { Figure, FigureTable } from "../analysis/question.js";
import type { Verdict } from "../analysis/requirements.js";
import { type Enclosure, midpoint } from "../math/enclosure.js";
import { isInfinite, type Quantity } from "../math/quantity.js";
import { enclosureOf } from "../math/range.js";
import { compare, rational } from "../math/rational.js";
import { capitalized, counted, grouped } from "../text/numbers.js";
import { printable } from "../text/safe.js";
import { sizeOf } from "./bins.js";
import {
  answerTables,
  chanceFigures,
  isWorthShowing,
  optimumFigures,
  rewardFigures,
  type Shown,
  stepFigures,
} from "./figures.js";
import { introduction } from "./odds.js";
import type { Portrayal } from "./portrayal.js";
import {
  type Cell,
  cellTable,
  colours,
  figureText,
  labelOf,
  NOTHING,
  type Report,
  remarks,
  type Section,
} from "./sections.js";

/** The little that is kept of a result, to set it beside others. It is plain data, so a thread can make it. */
export interface Summary extends Pick<Portrayal, "identity" | "origin" | "player" | "setting" | "note"> {
  readonly name: string;
  readonly isBounded: boolean;
  readonly discount?: string;
  /** Of the target. */
  readonly chance: Quantity;
  /** What it is ranked by, if that is not the chance. */
  readonly score?: Quantity;
  /** In steps. Null if the target can't be reached. */
  readonly shortest: number | null;
  readonly figures: readonly Cell[];
  /** The ranges that the game itself asks for. */
  readonly required?: readonly Verdict[];
  /** Its tables that are too long for a row. */
  readonly ranked: readonly Ranking[];
  /** If all the results are about one game: its heading and picture, and the figures in full. */
  readonly inFull?: { readonly introduction: Report; readonly column: readonly Cell[] };
}

interface Ranking {
  readonly title: string;
  readonly figures: readonly { readonly label: string; readonly text: string; readonly size: number }[];
}

const MOST_RANKED_COLUMNS = 6;
const LOWEST_SCORE = rational(-(10n ** 300n));

function textOf(figure: Figure): string {
  return figure.value ? figureText(figure) : NOTHING;
}

/** Those that a row has room for. */
function briefFigures({ figures, bars, isRanked, isLedByFirst }: FigureTable): readonly Figure[] {
  if (isLedByFirst) return figures.slice(0, 1).filter(({ isRedundant }) => !isRedundant);
  return isRanked ? [] : bars ? figures.filter(({ kind }) => kind === "value") : figures;
}

export function rankingsOf(tables: readonly FigureTable[]): Ranking[] {
  return tables
    .filter(({ isRanked }) => isRanked)
    .map(({ title, figures }) => ({
      title,
      figures: figures.map((one) => ({ label: one.label, text: textOf(one), size: sizeOf(one.value) })),
    }));
}

/** For each title, the labels of the figures that are largest in some result. */
export function leadingLabels(rankings: readonly Ranking[], count: number): Map<string, string[]> {
  const peaks = new Map<string, Map<string, number>>();
  for (const { title, figures } of rankings) {
    const own = peaks.get(title) ?? new Map<string, number>();
    for (const { label, size } of figures) if (size > (own.get(label) ?? 0)) own.set(label, size);
    peaks.set(title, own);
  }
  const leading = (own: Map<string, number>): string[] =>
    [...own]
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .map(([label]) => label);
  return new Map(Array.from(peaks, ([title, own]) => [title, leading(own)]));
}

function cellOf({ result }: Shown, figure: Figure, title = figure.title): Cell {
  return [labelOf(title), figure.column === result.target ? colours.bold(textOf(figure)) : textOf(figure)];
}

/** Of those that are worth showing. */
function cellsOf(shown: Shown, figures: readonly Figure[], titledBy: "title" | "label" = "title"): Cell[] {
  const cells: Cell[] = [];
  for (const figure of figures) if (isWorthShowing(shown, figure)) cells.push(cellOf(shown, figure, figure[titledBy]));
  return cells;
}

function shortestOf({ result: { steps, target } }: Shown): number | null {
  return steps[target]?.min ?? null;
}

function shortestCell(shown: Shown): Cell {
  const shortest = shortestOf(shown);
  return [`shortest ${shown.result.target}`, shortest === null ? NOTHING : grouped(shortest)];
}

function rowOf(shown: Shown, answers: readonly Figure[]): Cell[] {
  const { game, portrayal, result } = shown;
  const isMain = ({ outcome }: Figure): boolean => game.mainOutcomes?.some(({ name }) => name === outcome) ?? true;
  return optimumFigures(result)
    .map(({ title, value }): Cell => [labelOf(title), colours.bold(value?.decimal)])
    .concat(
      cellsOf(shown, chanceFigures(shown).filter(isMain).concat(answers, rewardFigures(shown))),
      [game.mainOutcomes ? shortestCell(shown) : [`${portrayal.graphNouns?.[0] ?? "state"}s`, grouped(result.states)]],
      cellsOf(shown, stepFigures(shown).slice(0, 1)),
    );
}

function columnOf(shown: Shown, answers: readonly Figure[]): Cell[] {
  return [
    ...cellsOf(shown, chanceFigures(shown), "label"),
    ...cellsOf(shown, [...answers, ...rewardFigures(shown)]),
    shortestCell(shown),
    ...cellsOf(shown, stepFigures(shown)),
    ["states", grouped(shown.result.states)],
    ["method", shown.result.method],
  ];
}

/** `isOneGame` says that only the player differs from the others. */
export function summaryOf(shown: Shown, score?: Quantity, isOneGame = false): Summary {
  const { name, method, discount, probability, target } = shown.result;
  const { identity, origin, player, setting, note } = shown.portrayal;
  const tables = answerTables(shown);
  const answers = tables.flatMap(briefFigures);
  return {
    name,
    identity,
    origin,
    player,
    setting,
    note,
    score,
    shortest: shortestOf(shown),
    isBounded: method === "bounded" || answers.some(({ value }) => value?.exact === null),
    discount,
    chance: probability[target],
    figures: rowOf(shown, answers),
    ranked: rankingsOf(tables),
    inFull: isOneGame ? { introduction: introduction(shown), column: columnOf(shown, answers) } : undefined,
  };
}

export function easeOf({ chance, score }: Pick<Summary, "chance" | "score">, byScore: boolean): Enclosure {
  if (!byScore) return enclosureOf(chance);
  // An endless game loses points for ever.
  return score && !isInfinite(score) ? enclosureOf(score) : { lower: LOWEST_SCORE, upper: LOWEST_SCORE };
}

/**
 * The least score first, if all have one, or else the least chance; then the longer shortest way, and then the given order.
 * Bounds count as their middle, which orders any two that don't overlap correctly.
 */
export function hardestFirst<Ranked extends Pick<Summary, "chance" | "shortest" | "score">>(
  rows: readonly Ranked[],
): Ranked[] {
  const byScore = rows.every(({ score }) => score);
  return rows
    .map((row) => ({ row, ease: midpoint(easeOf(row, byScore)) }))
    .sort((a, b) => compare(a.ease, b.ease) || (b.row.shortest ?? 0) - (a.row.shortest ?? 0))
    .map(({ row }) => row);
}

/** The cells of each row's identity, less those that are the same in all rows, unless that leaves none. */
export function distinguishing(rows: readonly Pick<Summary, "identity">[]): (readonly Cell[])[] {
  const [{ identity: first = [] }] = rows;
  const isShared = ([title, text]: Cell): boolean =>
    rows.every(({ identity }) => identity?.some((cell) => cell[0] === title && cell[1] === text));
  const shared = new Set(first.filter(isShared).map(([title]) => title));
  if (rows.every(({ identity = [] }) => identity.every(([title]) => shared.has(title)))) shared.delete(first[0]?.[0]);
  return rows.map(({ identity = [] }) => identity.filter(([title]) => !shared.has(title)));
}

/** Such as "20%..40% met, steps=..30 missed". */
export function verdictText(required: readonly Verdict[]): string {
  const texts = required.map(({ name, range, standing }) => {
    const word =
      standing === "inside" ? colours.green("met") : colours.red(standing === "undecided" ? "unproven" : "missed");
    return `${printable(name === "win" ? range : `${name}=${range}`)} ${word}`;
  });
  return texts.join(", ");
}

/** A row for each game. */
export function summaryTable(rows: readonly Summary[], isRanked: boolean): Section {
  const identities = distinguishing(rows);
  return cellTable(
    rows.map(({ figures, origin = [] }, index) => [
      ...(isRanked ? [["#", grouped(index + 1)] as const] : []),
      ...identities[index],
      ...figures,
      ...origin,
    ]),
  );
}

/** The long run's tables, with a row for each setting of one game. */
export function rankedTables(rows: readonly Summary[]): Section[] {
  const identities = distinguishing(rows);
  const leading = leadingLabels(
    rows.flatMap(({ ranked }) => ranked),
    MOST_RANKED_COLUMNS + 1,
  );
  return [...leading].flatMap(([title, labels]) => {
    const cells = rows.map(({ ranked }, row) => {
      const { figures = [] } = ranked.find((ranking) => ranking.title === title) ?? {};
      const cell = (label: string): Cell => [
        labelOf(label),
        figures.find((one) => one.label === label)?.text ?? NOTHING,
      ];
      return [...identities[row], ...labels.slice(0, MOST_RANKED_COLUMNS).map(cell)];
    });
    const note =
      labels.length > MOST_RANKED_COLUMNS ? "The largest are shown. --json and --csv give them all." : undefined;
    return labels.length > 0 ? [{ paragraphs: [colours.bold(printable(title))] }, { ...cellTable(cells), note }] : [];
  });
}

/** A column for each. */
export function sideBySide(columns: readonly (readonly [title: string, summary: Summary])[]): Section {
  const { header, rows } = cellTable(columns.map(([, { inFull }]) => inFull?.column ?? []));
  return {
    header: ["", ...columns.map(([title]) => colours.bold(title))],
    rows: header.map((title, figure) => [capitalized(title), ...rows.map((row) => row[figure])]),
  };
}

export function methodRemark(rows: readonly Summary[], noun: string): Section {
  const bounded = rows.filter(({ isBounded }) => isBounded).length;
  return remarks(
    bounded > 0
      ? `${grouped(bounded)} of ${counted(rows.length, noun)} got proven bounds, not fractions. --json gives them.`
      : "All are exact. --json gives the fractions.",
    ...new Set(rows.map(({ discount }) => discount && `Rewards are discounted by ${discount}.`)),
    ...new Set(rows.map(({ note }) => note)),
  );
}
