import { counted, grouped } from "../text/numbers.js";
import { sideBySide } from "../text/table.js";
import { type Bins, stepBins, valuesPerBar } from "./bins.js";
import { colours, type Series } from "./sections.js";

const HEIGHT = 4;
const BLOCKS = " ▁▂▃▄▅▆▇█";
const EIGHTHS = BLOCKS.length - 1;
const GAP = 4;

/** When games end, as charts in pairs. Each has its own scale, since some endings can be very rare. */
export function histogramLines(all: readonly Series[], width: number): string[] {
  const lastStep = Math.max(...all.map(({ chances }) => chances.length)) - 1;
  if (lastStep < 1) return [];
  const columns = Math.floor((width - GAP) / 2);
  const stepsPerBar = valuesPerBar(lastStep, columns);
  const barCount = Math.ceil(lastStep / stepsPerBar);
  const series = all
    .map(({ title, colour, chances }) => ({
      title,
      paint: colours[colour],
      bars: stepBins(chances, stepsPerBar, barCount),
    }))
    .filter(({ bars }) => bars.some((chance) => chance > 0));
  const barWidth = Math.min(3, Math.floor(columns / barCount));
  const unit = stepsPerBar === 1 ? "" : colours.dim(`, ${counted(stepsPerBar, "step")} a bar`);
  const charts = series.map(({ title, paint, bars }) => [
    colours.bold(`${title} by step`) + unit,
    ...drawBars(bars, barWidth).map((row) => paint(row)),
    colours.dim(drawAxis(barCount, barWidth, stepsPerBar)),
  ]);
  return charts.flatMap((_, index) =>
    index % 2 ? [] : [...(index ? [""] : []), ...sideBySide(charts.slice(index, index + 2), GAP)],
  );
}

function drawBars(bars: number[], barWidth: number): string[] {
  const tallest = Math.max(...bars);
  const heights = bars.map((chance) =>
    chance > 0 ? Math.max(1, Math.round((chance / tallest) * HEIGHT * EIGHTHS)) : 0,
  );
  return Array.from({ length: HEIGHT }, (_, row) => {
    const below = (HEIGHT - 1 - row) * EIGHTHS;
    return heights.map((height) => BLOCKS[Math.max(0, Math.min(EIGHTHS, height - below))].repeat(barWidth)).join("");
  });
}

/** Step 1, and the last step of every fifth bar where there is room, ending under that bar. */
function drawAxis(barCount: number, barWidth: number, stepsPerBar: number): string {
  const interval = barCount <= 5 ? 1 : 5;
  let axis = "1";
  for (let bar = interval; bar <= barCount; bar += interval) {
    const label = grouped(bar * stepsPerBar);
    const from = bar * barWidth - label.length;
    if (from > axis.length + 1 && label !== "1") axis = axis.padEnd(from) + label;
  }
  return axis;
}

function valueText(value: number): string {
  return Number.isInteger(value) ? grouped(value) : String(Number(value.toPrecision(4)));
}

/** A distribution. Each label of the axis begins under the bar whose least value it is. */
export function binLines({ first, width, chances }: Bins, columns: number): string[] {
  const barWidth = Math.min(3, Math.floor(columns / chances.length));
  const labels = chances.map((_, bin) => valueText(first + bin * width));
  const room = Math.ceil((Math.max(...labels.map((label) => label.length)) + 2) / barWidth);
  const interval = [1, 2, 5, 10, 20].find((bars) => bars >= room) ?? room;
  const offset = Math.round(first / width);
  let axis = "";
  for (const [bin, label] of labels.entries())
    if ((bin + offset) % interval === 0 && bin * barWidth + label.length <= columns)
      axis = axis.padEnd(bin * barWidth) + label;
  return [...drawBars([...chances], barWidth).map((row) => colours.cyan(row)), colours.dim(axis)];
}
