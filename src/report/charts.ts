/** Distributions as charts, for plots and for HTML. */

import type { Chart } from "../draw/chart.js";
import { shareText } from "../math/display.js";
import { grouped } from "../text/numbers.js";
import { type Bins, stepBins, valuesPerBar } from "./bins.js";
import type { Series } from "./sections.js";

const MOST_STEP_BARS = 48;

const valueText = (value: number): string => `${Number(value.toPrecision(9))}`;

/** The last bar's tooltip ends at `last`, if the values do. */
export function barsOf({ first, width, gap, chances }: Bins, last = Number.POSITIVE_INFINITY): Chart["bars"] {
  const points = chances.map((y, bin) => {
    const low = first + bin * width;
    const ends = new Set([low, Math.min(last, low + width - gap)].map(valueText));
    return { x: low + (width - gap) / 2, y, tooltip: `${[...ends].join(" to ")}: ${shareText(y)}` };
  });
  return { width, points };
}

/** Of the games with each ending, the share that takes each number of steps. */
export function stepCharts(all: readonly Series[]): Chart[] {
  return all.flatMap(({ title, colour, chances, total }) => {
    const last = chances.length - 1;
    if (!chances.some((chance, step) => step > 0 && chance > 0)) return [];
    const width = valuesPerBar(last, MOST_STEP_BARS);
    const shares = stepBins(chances, width, Math.ceil(last / width)).map((chance) => Math.min(1, chance / total));
    return {
      title: `${title} by step`,
      className: colour,
      x: { title: width === 1 ? "steps" : `steps, ${grouped(width)} to a bar` },
      y: { title: "share of them", isPercentage: true },
      bars: barsOf({ first: 1, width, gap: 1, chances: shares }, last),
    };
  });
}
