import type { JSX } from "preact";
import { stepCharts } from "../../../report/charts.js";
import { useJob } from "../../worker/use-job.js";
import { ChartCard } from "./chart.js";
import { type Basis, JobStatus } from "./job-status.js";

/** The report's histograms, which take longer than the rest of it. */
export function LengthsCard({ basis }: { basis: Basis }): JSX.Element {
  const { solved } = basis;
  const job = useJob("gameLengths", solved?.subject ?? null);
  const lengths = solved?.difficulty.steps.all;
  const absence =
    solved?.difficulty.probability.endless.exact === "1"
      ? "No game here ever ends."
      : lengths && lengths.min === lengths.max
        ? "All games that end here are equally long."
        : "Games here are too long to follow step by step for a chart.";
  const standIn = job.output ? <p class="job-status muted">{absence}</p> : <JobStatus job={job} basis={basis} />;
  return (
    <ChartCard title="Game length" charts={stepCharts(job.output ?? [])} standIn={standIn}>
      <p class="chart-note muted">
        Of the games with each ending, the share that takes each number of steps. It is computed, not sampled, and
        covers at least 99% of them. An ending that never happens, or is too rare to draw, has no chart.
      </p>
    </ChartCard>
  );
}
