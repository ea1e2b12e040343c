/** How were the runs stopped? Every simulation with a last time or with breakpoints is asked this. */

import { Sample } from "../../markov/simulation/sample.js";
import type { Quantity } from "../../math/quantity.js";
import { counted } from "../../text/numbers.js";
import { listed } from "../../text/suggest.js";
import { figure, type Question } from "../question.js";

export interface Stopped {
  until?: number;
  warmUp?: number;
  breakpoints?: readonly string[];
  /** The unfinished runs, by what stopped them. */
  runs: { until: number; breakpoint: number; maxSteps: number };
  /** When, on average, if the game has time and any run was stopped. */
  time: Quantity | null;
}

export const STOPPED: Question<object, { stopped: Stopped }> = {
  options: {},

  sampler({ timing, breakpoints = [] }, _playable, { until, warmUp, maxSteps }) {
    if (until === undefined && breakpoints.length === 0) return undefined;
    const [runs, times] = [{ until: 0, breakpoint: 0, maxSteps: 0 }, new Sample()];
    return {
      slots: 0,
      add({ isFinished, steps, time }) {
        if (isFinished) return;
        runs[time === until ? "until" : steps === maxSteps ? "maxSteps" : "breakpoint"]++;
        if (timing) times.add(time);
      },
      estimates: (estimator) => ({
        stopped: {
          ...(until !== undefined && { until }),
          ...(warmUp !== undefined && { warmUp }),
          ...(breakpoints.length > 0 && { breakpoints }),
          runs,
          time: times.count > 0 ? estimator.mean(times, false) : null,
        },
      }),
    };
  },

  tables({ stopped }) {
    if (!stopped) return [];
    const { until, warmUp, breakpoints = [], runs, time } = stopped;
    const ways = [
      [runs.until, `time ${until}`],
      [
        runs.breakpoint,
        `${breakpoints.length > 1 ? "one of the breakpoints" : "the breakpoint"} ${listed(breakpoints)}`,
      ],
      [runs.maxSteps, "the limit on steps"],
    ] as const;
    const sentences = [
      ...ways.flatMap(([count, where]) => (count > 0 ? `${counted(count, "run")} stopped at ${where}.` : [])),
      ...(warmUp ? [`Averages leave out the time up to ${warmUp}.`] : []),
    ];
    const when = {
      ...figure("stop_time", "mean", time, "time"),
      isRedundant: !time || runs.breakpoint + runs.maxSteps === 0,
    };
    return [{ title: "Stopped runs", figures: [when], note: sentences.join(" ") || undefined, goesFirst: true }];
  },
};
