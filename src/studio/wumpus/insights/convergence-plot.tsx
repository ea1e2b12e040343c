import { scaleLinear, scaleLog } from "d3-scale";
import type { JSX } from "preact";
import { estimate, percentage } from "../../../math/display.js";
import type { Quantity } from "../../../math/quantity.js";
import { shortNumber, tickPercent } from "./labels.js";
import { MARGIN, Plot } from "./plot.js";
import type { Checkpoint } from "./sampling.js";

const HEIGHT = 276;
export const CONVERGENCE_HEIGHT: number = HEIGHT + 24;
/** Where each entry of the key begins, and how wide it is in all. */
const KEY = { sample: 0, band: 94, exact: 174, width: 290 };
/** The axis spans this many standard deviations of one game to either side, which frames the band from 50 runs on. */
const SPAN_DEVIATIONS = 0.5;
/** If fewer games of the whole run go the other way, there is only the band to see, and it needs a wide axis. */
const RARE = { games: 30, span: 0.25 };

interface Props {
  checkpoints: Checkpoint[];
  plannedRuns: number;
  win: Quantity;
  width: number;
}

function Key({ win, width }: Pick<Props, "win" | "width">): JSX.Element {
  const label = (left: number, text: string): JSX.Element => (
    <text x={left + 22} dy="0.35em">
      {text}
    </text>
  );
  return (
    <g transform={`translate(${Math.max(0, (width - KEY.width) / 2)} ${HEIGHT + 12})`}>
      <line class="sample-line" x1={KEY.sample} x2={KEY.sample + 17} />
      {label(KEY.sample, "Simulated")}
      <rect class="sample-band" x={KEY.band} y={-6} width={17} height={12} />
      {label(KEY.band, "Interval")}
      <line class="exact-line" x1={KEY.exact} x2={KEY.exact + 17} />
      {label(KEY.exact, `${win.exact === null ? "Proven" : "Exact"}, ${percentage(win)}`)}
    </g>
  );
}

export function ConvergencePlot({ checkpoints, plannedRuns, win, width }: Props): JSX.Element {
  const exact = Number(estimate(win));
  const last = checkpoints[checkpoints.length - 1];
  const variance = exact * (1 - exact);
  const span = variance * plannedRuns < RARE.games ? RARE.span : SPAN_DEVIATIONS * Math.sqrt(variance);
  // Games that are cut off can keep the sample below the true chance.
  const bottom = Math.max(0, Math.min(exact - span, last.wins / last.runs));
  const [right, floor] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = scaleLog([1, plannedRuns], [MARGIN.left, right]);
  const y = scaleLinear([bottom, Math.min(1, exact + span)], [floor, MARGIN.top]).nice(5);
  const points = (share: (checkpoint: Checkpoint) => number): string[] =>
    checkpoints.map((checkpoint) => `${x(checkpoint.runs).toFixed(1)},${y(share(checkpoint)).toFixed(1)}`);
  const band = [...points(({ interval }) => interval[0]), ...points(({ interval }) => interval[1]).reverse()];
  const decades = Array.from({ length: Math.round(Math.log10(plannedRuns)) + 1 }, (_, power) => 10 ** power);
  return (
    <>
      <Plot
        width={width}
        height={HEIGHT}
        x={{ scale: x, ticks: decades, format: shortNumber, title: "Games played (log scale)" }}
        y={{ scale: y, ticks: y.ticks(5), format: tickPercent, title: "Share of games won" }}
        description={`The share of simulated games won as more are played, against the computed ${percentage(win)}.`}
      >
        <clipPath id="convergence-area">
          <rect x={MARGIN.left} y={MARGIN.top - 1} width={right - MARGIN.left} height={floor - MARGIN.top + 2} />
        </clipPath>
        <g clip-path="url(#convergence-area)">
          <polygon class="sample-band" points={band.join(" ")} />
          <polyline class="sample-line" points={points(({ wins, runs }) => wins / runs).join(" ")} />
          <line class="exact-line" x1={MARGIN.left} x2={right} y1={y(exact)} y2={y(exact)} />
        </g>
      </Plot>
      <Key win={win} width={width} />
    </>
  );
}
