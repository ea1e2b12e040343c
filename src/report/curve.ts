/** The difficulty of a pack's levels, in their own order. */

import type { Verdict } from "../analysis/requirements.js";
import type { Chart } from "../draw/chart.js";
import { parameterText, type Setting } from "../formats/parameters.js";
import { meanText, percentage } from "../math/display.js";
import { trendOf } from "../math/monotone.js";
import type { Quantity } from "../math/quantity.js";
import { counted, grouped } from "../text/numbers.js";
import { sizeOf } from "./bins.js";
import { easeOf, type Summary, verdictText } from "./comparison.js";
import { type Cell, cellTable, colours, type Section } from "./sections.js";

/** One agent's result in one level. */
export interface LevelResult extends Pick<Summary, "name" | "chance" | "score" | "required"> {
  readonly agent: string;
  /** What tells its level from others of the same name. */
  readonly source?: string;
  /** Of the rules' parameters, as text. */
  readonly setting?: string;
}

/** What a curve takes of a world's analysis. */
export interface LevelOdds extends Pick<LevelResult, "name" | "agent" | "source"> {
  readonly probability: Readonly<Record<string, Quantity>>;
  readonly target?: string;
  readonly score?: Quantity;
  readonly parameters?: Setting;
}

/** One agent's way through a pack. */
export interface Curve {
  agent: string;
  /** The mean score if every result has one, and else the chance of winning. */
  figure: "win" | "score";
  /** Whichever has fewer breaks; "harder" if neither has. */
  trend: "harder" | "easier";
  /** `level` counts from 1. Those that break the curve are the fewest without which none is proven to go against the trend. */
  points: { level: number; name: string; value: Quantity; breaks: boolean }[];
}

const MOST_LISTED = 100;
const MOST_NAMED = 10;
const BREAK = "✗";

export function levelResult({
  name,
  agent,
  source,
  probability,
  target = "win",
  score,
  parameters,
}: LevelOdds): LevelResult {
  return { name, agent, source, score, chance: probability[target], setting: parameterText(parameters) };
}

interface Numbered {
  readonly result: LevelResult;
  readonly agent: string;
  readonly level: number;
}

/** In a sweep, each setting counts as an agent. An agent's second result under one name is of a second level. */
function numbered(results: readonly LevelResult[]): Numbered[] {
  const [levels, visits] = [new Map<string, number>(), new Map<string, number>()];
  const [first] = results;
  const isSweep = results.some(
    ({ source, name, setting }) => source === first.source && name === first.name && setting !== first.setting,
  );
  return results.map((result) => {
    const place = JSON.stringify([result.source, result.name]);
    const agent = isSweep ? `${result.agent} (${result.setting})` : result.agent;
    const visit = (visits.get(place + agent) ?? 0) + 1;
    visits.set(place + agent, visit);
    const level = levels.get(place + visit) ?? levels.size + 1;
    levels.set(place + visit, level);
    return { result, agent, level };
  });
}

/** None for a single level. */
export function curvesOf(results: readonly LevelResult[]): Curve[] {
  const byScore = results.every(({ score }) => score);
  const all = numbered(results).sort((a, b) => a.level - b.level);
  if (all.every(({ level }) => level === 1)) return [];
  return Array.from(new Set(all.map(({ agent }) => agent)), (agent) => {
    const own = all.filter((one) => one.agent === agent);
    const { rises, breaks } = trendOf(own.map(({ result }) => easeOf(result, byScore)));
    const points = own.map(({ level, result: { name, chance, score = chance } }) => ({
      level,
      name,
      value: byScore ? score : chance,
      breaks: false,
    }));
    for (const index of breaks) points[index].breaks = true;
    return { agent, figure: byScore ? "score" : "win", trend: rises ? "easier" : "harder", points };
  });
}

export function curveChart(curves: readonly Curve[]): Chart {
  const isChance = curves[0].figure === "win";
  const placed = (points: Curve["points"]): { x: number; y: number }[] =>
    points.map(({ level, value }) => ({ x: level, y: sizeOf(value) })).filter(({ y }) => Number.isFinite(y));
  const broken = placed(curves.flatMap(({ points }) => points.filter(({ breaks }) => breaks)));
  return {
    title: "Difficulty curve",
    description: curves.map(trendText).join(" "),
    x: { title: "level" },
    y: { title: isChance ? "chance of winning" : "mean score", isPercentage: isChance },
    lines: curves.map(({ agent, points }) => ({ name: agent, points: placed(points) })),
    rings: broken.length > 0 ? { name: "breaks the curve", points: broken } : undefined,
  };
}

function trendText({ agent, trend, points }: Curve): string {
  const broken = points.flatMap(({ name, breaks }) => (breaks ? `"${name}"` : []));
  const subject = `For the ${agent} agent`;
  if (broken.length === 0)
    return `${subject}, no level is ${trend === "harder" ? "easier" : "harder"} than one before it.`;
  if (broken.length > MOST_NAMED) return `${subject}, ${counted(broken.length, "level")} break the curve.`;
  const named = broken.length === 1 ? `${broken[0]} breaks` : `${broken.join(", ")} break`;
  return `${subject}, ${named} the curve; the others get ${trend}.`;
}

function curveTable(curves: readonly Curve[], results: readonly LevelResult[]): Section {
  const rows: Cell[][] = [];
  for (const { agent, figure, points } of curves) {
    for (const { level, name, value, breaks } of points) {
      const text = figure === "win" ? percentage(value) : meanText(value);
      rows[level - 1] ??= [
        ["Curve", grouped(level)],
        ["level", name, "left"],
      ];
      rows[level - 1].push([agent, text], ["", breaks ? colours.red(BREAK) : "", "left"]);
    }
  }
  // A level has one cell, for the first agent that misses if any does.
  const verdicts = new Map<number, readonly Verdict[]>();
  for (const {
    level,
    result: { required = [] },
  } of numbered(results))
    if (required.length > 0 && !verdicts.get(level)?.some(({ standing }) => standing !== "inside"))
      verdicts.set(level, required);
  for (const [level, required] of verdicts) rows[level - 1].push(["required", verdictText(required), "left"]);
  const [{ figure, points }] = curves;
  const shares = figure === "win" && curves.length === 1 ? points.map(({ value }) => sizeOf(value)) : undefined;
  return { ...cellTable(rows), shares };
}

/** Names must be fit to print. */
export function curveSections(results: readonly LevelResult[]): Section[] {
  const curves = curvesOf(results);
  if (curves.every(({ points }) => points.length < 2)) return [];
  const isListed = curves.every(({ points }) => points[points.length - 1].level <= MOST_LISTED);
  return [
    { charts: [curveChart(curves)] },
    ...(isListed ? [curveTable(curves, results)] : []),
    { paragraphs: curves.map(trendText) },
  ];
}
