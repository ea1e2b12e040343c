/** Results as charts: the distributions of one, or the figures of a sweep. */

import type { Result } from "../analysis/analyze.js";
import { type Figure, type FigureTable, figure } from "../analysis/question.js";
import { type Answers, tablesOf } from "../analysis/questions/index.js";
import { type Chart, paintCharts } from "../draw/chart.js";
import { svgDocument } from "../draw/svg.js";
import { parameterText, type Setting } from "../formats/parameters.js";
import { meanText } from "../math/display.js";
import { parseRational, toNumber } from "../math/rational.js";
import { fix, option } from "../text/advice.js";
import { groupedBy } from "../text/collections.js";
import { InputError } from "../text/errors.js";
import { capitalized } from "../text/numbers.js";
import { binsOf, sizeOf } from "./bins.js";
import { barsOf } from "./charts.js";
import { leadingLabels, rankingsOf } from "./comparison.js";
import { curveChart, curvesOf, type LevelOdds, levelResult } from "./curve.js";

/** What a plot takes of a result. */
export type Plotted = Answers & { name?: string; agent?: string; parameters?: Setting };
export type Swept = Plotted & Pick<Result, "target" | "probability" | "steps" | "rewards">;

const MOST_BARS = 120;
const MOST_LINES = 12;
/** Of a ranked table: lines in its one chart, or charts of their own. */
const MOST_RANKED = { lines: 6, charts: 2 };

function distributionChart({ title, figures, bars = [] }: FigureTable): Chart {
  const bins = binsOf(bars, MOST_BARS);
  const { width, gap } = bins;
  const marks = groupedBy(
    figures.filter(({ kind, value }) => kind === "value" && value),
    ({ value }) => sizeOf(value),
  );
  return {
    title: `Distribution of ${title}, with mean ${meanText(figures[0].value)}`,
    x: { title },
    y: { title: width === gap ? "chance" : `chance, in bars ${Number(width.toPrecision(6))} wide`, isPercentage: true },
    bars: barsOf(bins),
    marks: Array.from(marks, ([x, those]) => ({
      x,
      label: `${those.map(({ label }) => label).join(", ")}: ${Number(x.toPrecision(6))}`,
    })),
  };
}

/** The figures that share a chart. Where each other setting takes a line, each figure takes a chart. */
function panelsOf(
  result: Swept,
  isAlone: boolean,
  leading: Map<string, string[]>,
): { title: string; figures: Figure[]; isKeyed?: boolean }[] {
  const { target, probability, steps, rewards } = result;
  const chances = Object.entries(probability).map(([name, value]) => figure(name, "chance", value));
  const means = Object.entries({ steps: steps.all.mean, ...rewards }).map(([name, value]) =>
    figure(`mean ${name}`, "mean", value),
  );
  const asked = tablesOf(result).flatMap(({ figures, bars, isRanked, isLedByFirst }) =>
    isRanked || bars
      ? []
      : figures.slice(0, isLedByFirst ? 1 : undefined).map((one) => ({ title: one.title, figures: [one] })),
  );
  const ranked = tablesOf(result).flatMap(({ title, figures, isRanked }) => {
    const shown = figures.filter(({ label }) => isRanked && leading.get(title)?.includes(label));
    return isAlone
      ? [{ title, figures: shown, isKeyed: true }]
      : shown.map((one) => ({ title: `${title}: ${one.label}`, figures: [one] }));
  });
  const spreads = tablesOf(result).flatMap(({ title, figures, bars }) => {
    const quantiles = bars ? figures.filter(({ kind }) => kind === "value") : [];
    return isAlone && bars
      ? [{ title: `quantiles of ${title}`, figures: quantiles }]
      : quantiles.map((one) => ({ title: one.title, figures: [one] }));
  });
  return [
    isAlone
      ? { title: "chance", figures: chances }
      : { title: `chance of ${target}`, figures: chances.filter(({ column }) => column === target) },
    ...means.map((one) => ({ title: one.title, figures: [one] })),
    ...asked,
    ...ranked,
    ...spreads,
  ];
}

function numberIn(value: number | string | undefined): number {
  const exact = typeof value === "string" ? parseRational(value) : null;
  return exact ? toNumber(exact) : typeof value === "number" ? value : Number.NaN;
}

/** Over the last parameter that takes several numbers. Undefined if the results are no such sweep. */
export function sweepCharts(results: readonly Swept[]): Chart[] | undefined {
  const valuesOf = (name: string): Set<number | string | undefined> =>
    new Set(results.map(({ parameters }) => parameters?.[name]));
  const varied = Object.keys(results[0]?.parameters ?? {}).filter((name) => valuesOf(name).size > 1);
  const across = varied.findLast((name) => [...valuesOf(name)].every((value) => Number.isFinite(numberIn(value))));
  const settingOf = ({ parameters = {} }: Swept): string =>
    parameterText(Object.fromEntries(varied.filter((name) => name !== across).map((name) => [name, parameters[name]])));
  const settings = new Set(results.map(settingOf));
  if (across === undefined || settings.size > MOST_LINES || settings.size * valuesOf(across).size < results.length)
    return undefined;
  const isAlone = settings.size === 1;
  const rankings = results.flatMap((result) => rankingsOf(tablesOf(result)));
  const leading = leadingLabels(rankings, isAlone ? MOST_RANKED.lines : MOST_RANKED.charts);
  const neverEnds = results.every(({ probability }) => probability.endless.exact === "1");
  const charts = new Map<string, { isPercentage: boolean; lines: Map<string, { x: number; y: number }[]> }>();
  for (const result of results) {
    for (const { title, figures, isKeyed } of panelsOf(result, isAlone, leading).slice(neverEnds ? 1 : 0)) {
      const chart = charts.get(title) ?? { isPercentage: figures[0]?.kind === "chance", lines: new Map() };
      charts.set(title, chart);
      for (const { label, value } of figures) {
        const name = isKeyed || figures.length > 1 ? label : settingOf(result);
        if (!Number.isFinite(sizeOf(value))) continue;
        if (!chart.lines.has(name)) chart.lines.set(name, []);
        chart.lines.get(name).push({ x: numberIn(result.parameters?.[across]), y: sizeOf(value) });
      }
    }
  }
  return [...charts].flatMap(([title, { isPercentage, lines }]) => {
    const drawn = Array.from(lines, ([name, points]) => ({ name, points: points.sort((a, b) => a.x - b.x) }));
    const shown = drawn.filter(({ points }) => title !== "chance" || points.some(({ y }) => y > 0));
    return shown.length > 0
      ? [
          {
            title: `${capitalized(title)}, by ${across}`,
            x: { title: across },
            y: { title, isPercentage },
            lines: shown,
          },
        ]
      : [];
  });
}

/** As the text of an SVG file: the distributions of one result, the figures of a sweep over its parameter, or a pack's curve. */
export function plotOf(results: Plotted | readonly Plotted[]): string {
  const all = [results].flat() as Plotted[];
  const [first] = all;
  const curves = all.every(({ agent }) => agent) ? curvesOf((all as LevelOdds[]).map(levelResult)) : [];
  if (curves.length > 0) return svgDocument("", [], paintCharts([curveChart(curves)]));
  const tables = all.length === 1 ? tablesOf(first).filter(({ bars }) => bars?.length) : [];
  if (all.length < 2 && tables.length === 0) {
    const fixes = [fix`add ${option("distributions", "steps")}`, "sweep a parameter"];
    throw new InputError("usage", {
      reason: "There is no distribution of games that end, and no sweep, to plot.",
      fixes,
    });
  }
  const charts = all.length === 1 ? tables.map(distributionChart) : sweepCharts(all as Swept[]);
  if (!charts) {
    const reason = `A plot of several results is of several worlds, or of one game over a parameter that takes numbers, with at most ${MOST_LINES} lines.`;
    throw new InputError("usage", { reason, fixes: ["give one game, or one such sweep"] });
  }
  const shared = Object.entries(first.parameters ?? {}).filter(([name, value]) =>
    all.every(({ parameters }) => parameters?.[name] === value),
  );
  const notes = [
    shared.length > 0 && `With ${parameterText(Object.fromEntries(shared))}.`,
    first.given && `Among the games in which ${first.given.condition} holds at some time.`,
    all.length === 1 && "Dashed lines mark the quantiles.",
  ];
  return svgDocument(
    first.name ?? "",
    notes.filter((note) => typeof note === "string"),
    paintCharts(charts),
  );
}
