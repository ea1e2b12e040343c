import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Difficulty } from "../../../api/world-parts.js";
import type { Chart } from "../../../draw/chart.js";
import { tickPercent } from "../../../draw/map/labels.js";
import { clamp, type Point } from "../../../draw/svg.js";
import { DEFAULT_SIMULATION_ALPHA } from "../../../markov/limits.js";
import type { SimulationPlan } from "../../../markov/simulation/simulator.js";
import { estimate, percentage } from "../../../math/display.js";
import type { Quantity } from "../../../math/quantity.js";
import { chooseSeed } from "../../../math/random.js";
import { counted, grouped } from "../../../text/numbers.js";
import { useJob } from "../../worker/use-job.js";
import { ChartCard } from "./chart.js";
import { type Basis, JobStatus } from "./job-status.js";
import type { Checkpoint } from "./sampling.js";

/** The axis spans this many standard deviations of one game to either side, which frames the band from 50 runs on. */
const SPAN_DEVIATIONS = 0.5;
/** If fewer games of the whole run go the other way, there is only the band to see, and it needs a wide axis. */
const RARE = { games: 30, span: 0.25 };

function convergenceChart(checkpoints: Checkpoint[], plannedRuns: number, win: Quantity): Chart {
  const exact = Number(estimate(win));
  const last = checkpoints[checkpoints.length - 1];
  const variance = exact * (1 - exact);
  const span = variance * plannedRuns < RARE.games ? RARE.span : SPAN_DEVIATIONS * Math.sqrt(variance);
  // Games that are cut off can keep the sample below the true chance.
  const bottom = Math.max(0, Math.min(exact - span, last.wins / last.runs));
  const curve = (share: (checkpoint: Checkpoint) => number): Point[] =>
    checkpoints.map((checkpoint) => ({ x: checkpoint.runs, y: share(checkpoint) }));
  const outline = [...curve(({ interval }) => interval[0]), ...curve(({ interval }) => interval[1]).reverse()];
  const level = [1, plannedRuns].map((x) => ({ x, y: exact }));
  return {
    title: "Share of games won",
    description: `The share of simulated games won as more are played, against the computed ${percentage(win)}.`,
    x: { title: "games played (log scale)", range: [1, plannedRuns], isLog: true },
    y: { title: "", range: [bottom, Math.min(1, exact + span)], isPercentage: true },
    lines: [
      { name: "Simulated", points: curve(({ wins, runs }) => wins / runs), isPlain: true },
      { name: `${win.exact === null ? "Proven" : "Exact"}, ${percentage(win)}`, points: level, isPlain: true },
    ],
    band: { name: "Interval", outline },
  };
}

/** A few seconds of play. */
const STEP_BUDGET = 3e7;
const RUNS = { least: 100, most: 100_000 };
const CUT_OFF = { least: 1000, most: 1_000_000, timesMean: 30 };

/** The odds tell how long games are, and so how many can be afforded. Their number is a power of ten. */
function planFor({ steps, probability }: Difficulty, seed: number): SimulationPlan {
  const endings = (["win", "lose", "retreat"] as const).map((ending) => ({
    chance: probability[ending] ? Number(estimate(probability[ending])) : 0,
    mean: steps[ending] ? Number(estimate(steps[ending].mean)) : 0,
  }));
  const longestMean = Math.max(...endings.map(({ mean }) => mean));
  const cutOff = clamp(Math.ceil(CUT_OFF.timesMean * longestMean), CUT_OFF.least, CUT_OFF.most);
  // Cutting a game off early only saves time if it might never end.
  const maxSteps = probability.endless.exact === "0" ? CUT_OFF.most : cutOff;
  const stepsPerRun = endings.reduce(
    (sum, { chance, mean }) => sum + chance * Math.min(mean, maxSteps),
    Number(estimate(probability.endless)) * maxSteps,
  );
  return {
    seed,
    maxSteps,
    runs: clamp(10 ** Math.floor(Math.log10(STEP_BUDGET / stepsPerRun)), RUNS.least, RUNS.most),
  };
}

function summary({ runs, wins, unfinished, interval }: Checkpoint, { maxSteps }: SimulationPlan): string {
  // Rounding is outward, to a hundredth of a percent.
  const [low, high] = [Math.floor(1e4 * interval[0]) / 1e4, Math.ceil(1e4 * interval[1]) / 1e4].map(tickPercent);
  const confidence = tickPercent(1 - DEFAULT_SIMULATION_ALPHA);
  const score = `Won ${grouped(wins)} of ${counted(runs, "game")}: ${low} to ${high}, with ${confidence} confidence.`;
  if (unfinished === 0) return score;
  const cutOff = `${grouped(unfinished)} had not ended after ${counted(maxSteps, "step")}`;
  return `${score} ${cutOff}; they are not losses, and the interval is for a win within that many.`;
}

export function ConvergenceCard({ basis }: { basis: Basis }): JSX.Element {
  const { solved } = basis;
  const [seed, setSeed] = useState<number>(() => chooseSeed());
  const isScripted = solved?.difficulty.actions !== undefined;
  const input = useMemo(
    () => (solved && !isScripted ? { subject: solved.subject, plan: planFor(solved.difficulty, seed) } : null),
    [solved, seed],
  );
  const job = useJob("sampleGames", input);
  const checkpoints = job.failure ? undefined : (job.output ?? job.interim);
  const charts =
    solved && input && checkpoints
      ? [convergenceChart(checkpoints, input.plan.runs, solved.difficulty.probability.win)]
      : [];
  const standIn = isScripted ? (
    <p class="job-status muted">Nothing is left to chance: this agent always plays the same game here.</p>
  ) : (
    <JobStatus job={job} basis={basis} />
  );
  return (
    <ChartCard title="Monte Carlo" charts={charts} standIn={standIn} busy={job.running}>
      <p class="chart-note muted">{input && checkpoints && summary(checkpoints[checkpoints.length - 1], input.plan)}</p>
      <div class="rerun">
        <span class="muted">Seed {seed}</span>
        <button type="button" disabled={!input} onClick={() => setSeed(chooseSeed())}>
          Run again
        </button>
      </div>
    </ChartCard>
  );
}
