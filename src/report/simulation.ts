/** The report on simulations, which share their seed, runs and alpha. */

import type { Figure, FigureTable } from "../analysis/question.js";
import { figuresOf, tablesOf } from "../analysis/questions/index.js";
import type { Estimate } from "../analysis/sampler.js";
import type { SampledSteps } from "../analysis/scoreboard.js";
import type { Sampled } from "../analysis/simulate.js";
import { countedRuns, shareIn } from "../analysis/simulate.js";
import { estimateTexts, meanText, percentage, shareText, stepCount } from "../math/display.js";
import { confidenceLevel, counted, grouped } from "../text/numbers.js";
import { printable } from "../text/safe.js";
import { histogramOf, leadingFigures, quantileTables } from "./answers.js";
import { distinguishing } from "./comparison.js";
import { wordsFor } from "./figures.js";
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

export interface ShownSimulation {
  readonly sampled: Sampled;
  readonly portrayal: Portrayal;
  /** The outcomes to show, which no other one includes. */
  readonly outcomes: readonly string[];
  /** The game's own, which follow the tables. */
  readonly sections?: readonly Section[];
}

type Named = ShownSimulation & { readonly label: string };

const WHY_UNCHECKED: Record<NonNullable<Sampled["whyUnchecked"]>, string> = {
  "too-large": "too large to solve",
  "needs-simulation": "there is no exact analysis to compare with",
  breakpoints: "breakpoints stop the runs, and an exact analysis has none",
  unvaried: "a figure was the same in every run, but is not its exact value",
};

function estimateCells({ mean, interval }: Estimate, format: (value: number) => string = stepCount): string[] {
  const [middle, ...ends] = interval ? estimateTexts(mean, interval, format) : [format(mean)];
  return [colours.bold(middle), ends.join(" to ") || NOTHING];
}

function titled(titles: readonly string[], texts: readonly string[]): Cell[] {
  return titles.map((title, index) => [title, texts[index]]);
}

function chanceCells(sampled: Sampled, outcome: string): Cell[] {
  const { counts, exact } = sampled;
  const estimate = estimateCells(shareIn(sampled, outcome), shareText);
  const truth = exact?.probability[outcome];
  return [
    ["runs", grouped(counts[outcome])],
    ...titled(["share", "interval"], estimate),
    ...(truth ? [["exact", percentage(truth)] as const] : []),
  ];
}

function rewardCells({ rewards, exact, stopped }: Sampled, name: string): Cell[] {
  // The exact total is that of a whole game.
  const isComparable = exact && !stopped?.runs.until;
  return [
    ...titled(["mean", "interval"], estimateCells(rewards[name])),
    ...(isComparable ? [["exact", meanText(exact.rewards[name])] as const] : []),
  ];
}

function stepCells({ steps, exact }: Sampled, name: string): Cell[] {
  const { min, max, ...estimate } = steps[name] as SampledSteps;
  const cells = titled(["min", "max", "mean", "interval"], [grouped(min), grouped(max), ...estimateCells(estimate)]);
  return [...cells, ...(exact ? [["exact", meanText(exact.steps[name]?.mean)] as const] : [])];
}

function labelledTable(title: string, rows: readonly (readonly [label: string, cells: Cell[]])[]): Section {
  const { header, ...table } = cellTable(rows.map(([label, cells]) => [["", label, "left"], ...cells]));
  return { ...table, title, header: header.slice(1) };
}

/** A table of a game's own, in the style of the others. */
export function estimateTable(
  title: string,
  kind: "share" | "mean",
  rows: readonly (readonly [label: string, estimate: Estimate])[],
): Section {
  const format = kind === "share" ? shareText : stepCount;
  return labelledTable(
    title,
    rows.map(([label, estimate]) => [label, titled([kind, "interval"], estimateCells(estimate, format))]),
  );
}

/** The questions' estimates, beside any exact values. `of` tells one game from others. */
function estimateSections(
  sampled: Sampled,
  of: string,
  isWanted: (table: FigureTable) => boolean,
): (Section | undefined)[] {
  const truths = figuresOf(sampled.exact ?? {});
  const row = ({ column, label, kind, value }: Figure): [string, Cell[]] => {
    const [estimate, truth] = [value as unknown as Estimate | null, truths.get(column)];
    const cells = estimate ? estimateCells(estimate, kind === "chance" ? shareText : stepCount) : [NOTHING, NOTHING];
    return [
      labelOf(label),
      [
        ...titled([kind === "chance" ? "share" : "mean", "interval"], cells),
        ...(truth ? [["exact", figureText(truth)] as const] : []),
      ],
    ];
  };
  return tablesOf(sampled)
    .filter(isWanted)
    .flatMap((table) => {
      const { title, figures, note } = leadingFigures({ ...table, title: table.title + of });
      if (figures.length === 0) return [remarks(note)];
      if (!table.bars) return [{ ...labelledTable(printable(title), figures.map(row)), note }];
      const exact = figures.flatMap(({ column }) => truths.get(column) ?? []);
      return [
        histogramOf({ ...table, title }),
        ...quantileTables([
          [table.bars.length > 0 ? "of the runs" : `of ${labelOf(title)}`, figures.slice(1)],
          ...(exact.length > 0 ? [["exact", exact.slice(1)] as const] : []),
        ]),
        labelledTable("Games that end", [row({ ...figures[0], label: table.title })]),
      ];
    });
}

function tablesOfOne({ sampled, portrayal, outcomes }: ShownSimulation): Section[] {
  const { counts, steps, rewards, stopped } = sampled;
  const label = (name: string): string => wordsFor(portrayal, name).label ?? labelOf(name);
  const areAllStopped = stopped && counts.unfinished === countedRuns(sampled);
  const endings = areAllStopped ? [] : [...outcomes, ...(counts.unfinished > 0 ? ["unfinished"] : [])];
  const lastStep = stopped ? "the stop" : `step ${grouped(sampled.maxSteps)}`;
  const lengths = Object.keys(steps).filter((name) => steps[name]);
  return [
    labelledTable(
      "Outcome",
      endings.map((name) => [label(name), chanceCells(sampled, name)]),
    ),
    labelledTable(
      `Reward${sampled.discount ? `, discounted by ${sampled.discount}` : ""}${counts.unfinished > 0 ? `, up to ${lastStep}` : ""}`,
      Object.keys(rewards).map((name) => [label(name), rewardCells(sampled, name)]),
    ),
    labelledTable(
      "Steps",
      lengths.map((name) => [wordsFor(portrayal, name).games ?? label(name), stepCells(sampled, name)]),
    ),
  ];
}

/** A table for the target, for each reward and for the steps of each outcome, with a row for each game that has it. */
function tablesOfSeveral(all: readonly Named[]): Section[] {
  const tables = (title: string, namesOf: (sampled: Sampled) => string[], cellsOf: typeof stepCells): Section[] =>
    [...new Set(all.flatMap(({ sampled }) => namesOf(sampled)))].map((name) =>
      labelledTable(
        `${title} ${labelOf(name)}`,
        all
          .filter(({ sampled }) => namesOf(sampled).includes(name))
          .map(({ label, sampled }) => [label, cellsOf(sampled, name)]),
      ),
    );
  const withUnfinished = (sampled: Sampled, name: string): Cell[] => [
    ...chanceCells(sampled, name),
    ...(sampled.counts.unfinished > 0 ? [["unfinished", grouped(sampled.counts.unfinished)] as const] : []),
  ];
  return [
    ...tables("Chance of", ({ target }) => [target], withUnfinished),
    ...tables("Mean", ({ rewards }) => Object.keys(rewards), rewardCells),
    ...tables("Steps to", ({ steps }) => Object.keys(steps).filter((name) => steps[name]), stepCells),
  ];
}

export function withLabels(all: readonly ShownSimulation[]): Named[] {
  const identities = distinguishing(all.map(({ portrayal }) => portrayal));
  const text = ([title, value, alignment]: Cell): string => (alignment === "left" ? value : `${title}=${value}`);
  return all.map((shown, index) => ({
    ...shown,
    label:
      identities[index]
        .filter(([title]) => title !== "size")
        .map(text)
        .join(", ") || labelOf(shown.sampled.name),
  }));
}

export function verdictSection(all: readonly Named[]): Section & { paragraphs: string[] } {
  const those = (verdict: boolean): Named[] => all.filter(({ sampled }) => sampled.consistent === verdict);
  const [passed, failed] = [those(true), those(false)];
  const named = (some: Named[]): string =>
    some.length === all.length ? "" : ` (${some.map(({ label }) => label).join(", ")})`;
  const faultsOf = ({ label, sampled }: Named): string => {
    const faults = sampled.checks.filter((check) => !check.passed).map(({ message }) => printable(message));
    return `${colours.red.bold("Not consistent")} with the exact values (${label}). ${faults.join(" ")}`;
  };
  const paragraphs = [
    passed.length > 0 && `${colours.green.bold("Consistent")} with the exact values${named(passed)}.`,
    ...failed.map(faultsOf),
    failed.length > 0 &&
      `This happens by chance at a rate of at most ${failed[0].sampled.alpha}. If other seeds fail too, it is a bug in netodds: please report it.`,
    ...Object.entries(WHY_UNCHECKED).map(([why, reason]) => {
      const some = all.filter(({ sampled }) => sampled.whyUnchecked === why);
      return some.length > 0 && `${colours.yellow.bold("Not checked")}: ${reason}${named(some)}.`;
    }),
  ];
  return { paragraphs: paragraphs.filter((text) => text !== false) };
}

export function traceSections({ sampled: { trace, stopped }, portrayal, label }: Named): (Section | undefined)[] {
  if (!trace) return [];
  const { firings, outcome, steps } = trace;
  const ending = outcome === "unfinished" ? (stopped ? "is stopped" : "is unfinished") : `ends in ${labelOf(outcome)}`;
  const table = portrayal.trace?.(firings as never[], outcome);
  const note = steps > firings.length ? `… and ${counted(steps - firings.length, "more step")}.` : undefined;
  return [
    { paragraphs: [`${colours.bold("The first game")} of ${label} ${ending} after ${counted(steps, "step")}.`] },
    table && { ...table, note },
  ];
}

export function simulationReport(simulations: readonly ShownSimulation[]): Report {
  const all = withLabels(simulations);
  const [{ sampled, portrayal }] = all;
  const isAlone = all.length === 1;
  const players = new Set(all.map(({ portrayal: { player, isUsualPlayer } }) => (isUsualPlayer ? undefined : player)));
  const [player] = players;
  const who = players.size > 1 ? "" : player ? `, by the ${player}` : "";
  const estimates = (areFirst: boolean): (Section | undefined)[] =>
    all.flatMap(({ sampled: own, label }) =>
      estimateSections(own, isAlone ? "" : ` (${label})`, ({ goesFirst = false }) => goesFirst === areFirst),
    );
  const what = isAlone ? printable(sampled.name) : `each ${portrayal.noun ?? "game"}`;
  return {
    title: `${counted(sampled.runs, "run")} of ${what}${who}`,
    details: `seed ${sampled.seed}, intervals at ${confidenceLevel(sampled.alpha)} confidence`,
    description: all.every((each) => each.portrayal.setting === portrayal.setting) ? portrayal.setting : undefined,
    sections: [
      ...all.flatMap(traceSections),
      ...estimates(true),
      ...(isAlone ? tablesOfOne(all[0]) : tablesOfSeveral(all)),
      ...estimates(false),
      ...all.flatMap(({ sections = [] }) => sections),
      verdictSection(all),
      remarks(...new Set(all.map(({ portrayal: { note } }) => note))),
    ],
  };
}
