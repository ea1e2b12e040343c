import { scaleLinear, scaleLog, scaleSqrt } from "d3-scale";
import { signedPercent } from "./labels.js";
import type { HeatKey, HeatLayer } from "./scene.js";

/** How numbers become colours. A position runs from 0 to 1 along the ramp. */
interface HeatScale {
  ramps: HeatKey["ramps"];
  /** Said in the legend, unless the scale is linear. */
  spacing?: string;
  positionOf(value: number): number;
  format(value: number): string;
  ticks: number[];
}

/** Viridis, and orange to purple: both survive colour blindness. In either theme, more stands out more from the page. */
const VIRIDIS = ["#f4ee8a", "#a0da39", "#4ac16d", "#1fa187", "#277f8e", "#365c8d", "#46327e"];
const SEQUENTIAL = { light: VIRIDIS, dark: VIRIDIS.toReversed() };
const DIVERGING = {
  light: ["#b35806", "#f1a340", "#fee0b6", "#f7f7f7", "#d8daeb", "#998ec3", "#542788"],
  dark: ["#ffc46b", "#c97a1e", "#6b4520", "#2b3038", "#474273", "#8578c9", "#d5c8ff"],
};
/** In neither ramp. */
const INFINITE = { fill: "#c2186b", ink: "#ffffff" };

/** When the middle value is below this share of the largest, a linear scale would paint most rooms alike. */
const LOG_BELOW = 0.05;
const MAX_LOG_TICKS = 5;
const SMALLEST_POWER = -300;
const COLOUR_STEPS = 128;

export function sequentialScale(values: Float64Array, format: HeatScale["format"]): HeatScale {
  const positive = values.filter((value) => value > 0 && Number.isFinite(value)).sort();
  const largest = positive.at(-1) ?? 1;
  if (!(positive[(positive.length - 1) >> 1] < LOG_BELOW * largest)) {
    // Rounding error must not push a chance of 1 to the next round number.
    const scale = scaleLinear()
      .domain([0, Number(largest.toPrecision(9))])
      .nice(4)
      .clamp(true);
    return { ramps: SEQUENTIAL, positionOf: scale, format, ticks: scale.ticks(4) };
  }
  const top = Math.max(SMALLEST_POWER, Math.ceil(Math.log10(largest) - 1e-9));
  const bottom = Math.min(top - 1, Math.max(SMALLEST_POWER, Math.floor(Math.log10(positive[0]))));
  const stride = Math.ceil((top - bottom) / (MAX_LOG_TICKS - 1));
  const ticks: number[] = [];
  for (let power = top; power >= bottom; power -= stride) ticks.unshift(Number(`1e${power}`));
  const scale = scaleLog()
    .domain([10 ** bottom, 10 ** top])
    .clamp(true);
  return { ramps: SEQUENTIAL, spacing: "Log scale", positionOf: scale, format, ticks };
}

/** No change is in the middle. Each side reaches as far as its own largest change. */
export function divergingScale(changes: Float64Array): HeatScale {
  const finite = changes.filter(Number.isFinite).sort();
  const [loss, gain] = [Math.max(0, -(finite[0] ?? 0)), Math.max(0, finite.at(-1) ?? 0)];
  const [left, right] = [-(loss || Math.min(1, gain) || 1), gain || loss || 1];
  const scale = scaleSqrt().domain([left, 0, right]).range([0, 0.5, 1]).clamp(true);
  const ticks = [left, left / 4, 0, right / 4, right];
  return { ramps: DIVERGING, spacing: "Square-root scale", positionOf: scale, format: signedPercent, ticks };
}

/** Black or white, whichever has more contrast. */
function inkOn(fill: string): string {
  const [red, green, blue] = (fill.match(/\d+/g) ?? []).map((channel) => (Number(channel) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000000" : "#ffffff";
}

function coloursAlong(ramp: readonly string[]): { fill: string; ink: string }[] {
  const blend = scaleLinear(
    ramp.map((_, index) => (index * COLOUR_STEPS) / (ramp.length - 1)),
    ramp,
  );
  return Array.from({ length: COLOUR_STEPS + 1 }, (_, step) => ({ fill: blend(step), ink: inkOn(blend(step)) }));
}

/** A room whose value is NaN is left as it is. */
export function heatLayer(title: string, values: Float64Array, scale: HeatScale): HeatLayer {
  const { ramps, spacing, positionOf, format } = scale;
  const colours = { light: coloursAlong(ramps.light), dark: coloursAlong(ramps.dark) };
  const hasValue = (room: number): boolean => room < values.length && !Number.isNaN(values[room]);
  const labelAt = (room: number): string | undefined => (hasValue(room) ? format(values[room]) : undefined);
  const ticks = values.some(Number.isFinite) ? scale.ticks : [];
  return {
    key: {
      title,
      spacing,
      ramps,
      ticks: ticks.map((tick) => ({ position: positionOf(tick), label: format(tick) })),
      infinite: values.includes(Number.POSITIVE_INFINITY) ? INFINITE.fill : undefined,
    },
    colourAt(room, theme) {
      if (!hasValue(room)) return undefined;
      const value = values[room];
      return Number.isFinite(value) ? colours[theme][Math.round(COLOUR_STEPS * positionOf(value))] : INFINITE;
    },
    labelAt,
    wordsAt: labelAt,
  };
}
