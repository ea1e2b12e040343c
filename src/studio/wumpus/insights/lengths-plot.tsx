import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { counted, grouped } from "../../../text/numbers.js";
import { shortNumber, shortPercent, tickPercent } from "./labels.js";
import { MARGIN, Plot } from "./plot.js";

const MAX_BARS = 48;

/** The games with one ending. */
export interface Series {
  ending: string;
  name: string;
  mean: string;
  /** Of these games, the share that takes 0, 1, 2… steps. */
  shares: number[];
}

/** Many worlds end only after an even, or an odd, number of steps. Bars of odd width would make that a ripple. */
function barWidth(lengths: number): number {
  return lengths <= MAX_BARS ? 1 : 2 * Math.ceil(lengths / MAX_BARS / 2);
}

/** The last bar ends where the shares do, so it may be narrower. */
function barsOf(shares: number[], perBar: number): { first: number; steps: number; share: number; words: string }[] {
  return Array.from({ length: Math.ceil(shares.length / perBar) }, (_, bar) => {
    const first = bar * perBar;
    const covered = shares.slice(first, first + perBar);
    const steps = covered.length;
    const words = steps === 1 ? counted(first, "step") : `${grouped(first)} to ${grouped(first + steps - 1)} steps`;
    return { first, steps, share: covered.reduce((sum, share) => sum + share), words };
  });
}

interface Props {
  series: Series;
  top: number;
  width: number;
  height: number;
}

export function LengthsPlot({ series: { ending, name, mean, shares }, top, width, height }: Props): JSX.Element {
  const perBar = barWidth(shares.length);
  const bars = barsOf(shares, perBar);
  const tallest = bars.reduce((best, bar) => (bar.share > best.share ? bar : best));
  const x = scaleLinear([-0.5, shares.length - 0.5], [MARGIN.left, width - MARGIN.right]);
  const y = scaleLinear([0, Math.min(1, tallest.share)], [height - MARGIN.bottom, MARGIN.top]).nice(3);
  const title = `${name}: ${mean} steps on average`;
  const { steps: inLast } = bars[bars.length - 1];
  const grouping = `, ${grouped(perBar)} to a bar${inLast < perBar ? ` and ${grouped(inLast)} in the last` : ""}`;
  const stepWidth = x(1) - x(0);
  return (
    <Plot
      top={top}
      width={width}
      height={height}
      x={{
        scale: x,
        ticks: x.ticks(width / 80).filter(Number.isInteger),
        format: shortNumber,
        title: `Steps${perBar === 1 ? "" : grouping}`,
      }}
      y={{ scale: y, ticks: y.ticks(3), format: tickPercent, title }}
      description={`${title}. Most often ${tallest.words}, in ${shortPercent(tallest.share)} of them.`}
    >
      {ending === "lose" && (
        <pattern id="loss-hatching" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect class="hatching" width="2" height="4" />
        </pattern>
      )}
      {bars.map(
        ({ first, steps, share, words }) =>
          share > 0 && (
            <rect
              key={first}
              class={`length-bar-${ending}`}
              x={x(first - 0.5) + 0.12 * steps * stepWidth}
              width={0.76 * steps * stepWidth}
              y={y(share)}
              height={y(0) - y(share)}
            >
              <title>{`${words}: ${shortPercent(share)} of ${name.toLowerCase()}`}</title>
            </rect>
          ),
      )}
    </Plot>
  );
}
