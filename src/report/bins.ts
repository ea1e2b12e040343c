/** Groups the values of a distribution into the bars of a histogram. */

import type { Figure, FigureTable } from "../analysis/question.js";

export interface Bins {
  /** The least value of the first bar. */
  readonly first: number;
  readonly width: number;
  /** The distance between neighbouring values, of which the width is a multiple, since any other draws false ripples. */
  readonly gap: number;
  readonly chances: readonly number[];
}

/** Far tails would squeeze the rest into a few bars. */
const TAIL = 0.002;

/** A quantity or an estimate, as the nearest double. */
export function sizeOf(value: Figure["value"] | { mean: number }): number {
  return value === null ? Number.NaN : "mean" in value ? value.mean : Number(value.decimal);
}

/** Games often end only on even steps or only on odd ones, so it is 1 or even. */
export function valuesPerBar(span: number, mostBars: number): number {
  for (let scale = 1; ; scale *= 10) {
    const factor = [1, 2, 4, 6, 8].find((candidate) => candidate * scale * mostBars >= span);
    if (factor) return factor * scale;
  }
}

export function binsOf(bars: NonNullable<FigureTable["bars"]>, most: number): Bins {
  const sizes = bars.map(({ value }) => sizeOf(value));
  const tail = TAIL * sizes.reduce((sum, size) => sum + size, 0);
  let [low, high] = [0, bars.length - 1];
  if (bars.length > most / 2) {
    for (let left = tail - sizes[low]; left > 0; left -= sizes[low]) low++;
    for (let left = tail - sizes[high]; left > 0; left -= sizes[high]) high--;
  }
  const shown = bars.slice(low, high + 1).map(({ at }) => at);
  const [least, last] = [shown[0], shown[shown.length - 1]];
  const gap = Number(
    shown
      .slice(1)
      .reduce((smallest, at, index) => Math.min(smallest, at - shown[index]), last - least || 1)
      .toPrecision(12),
  );
  const width = gap * valuesPerBar((last - least) / gap, most - 2);
  // Bars begin at round numbers, if those are among the possible values.
  const first = Number.isInteger(Number((least / gap).toFixed(6)))
    ? width * Math.floor((least + gap / 2) / width)
    : least;
  const binOf = (at: number): number => Math.floor((at - first + gap / 2) / width);
  const chances = new Array<number>(binOf(last) + 1).fill(0);
  for (const [index, at] of shown.entries()) chances[binOf(at)] += sizes[low + index];
  return { first, width, gap, chances };
}

/** No game ends at step 0, so the first bar starts at step 1. */
export function stepBins(chances: readonly number[], stepsPerBar: number, barCount: number): number[] {
  const bars = new Array<number>(barCount).fill(0);
  for (let step = 1; step < chances.length; step++) bars[Math.floor((step - 1) / stepsPerBar)] += chances[step];
  return bars;
}
