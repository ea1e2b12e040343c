/** How long does it take? Every game with time is asked this. */

import { ANY_ENDING, hasOutcome } from "../../markov/outcome-set.js";
import { Sample } from "../../markov/simulation/sample.js";
import type { Quantity } from "../../math/quantity.js";
import { byName } from "../game.js";
import type { Figure, Question } from "../question.js";
import type { Times } from "../solve.js";

export const TIME: Question<object, { time: Times }> = {
  options: {},

  sampler({ timing, lengthGroups }) {
    if (!timing) return undefined;
    const groups = [...lengthGroups, { name: "all", outcomes: ANY_ENDING }].map((group) => ({
      ...group,
      times: new Sample(),
    }));
    let isWhole = true;
    return {
      slots: 0,
      add({ isFinished, outcome, time }) {
        isWhole &&= isFinished;
        for (const { outcomes, times } of groups) if (isFinished && hasOutcome(outcomes, outcome)) times.add(time);
      },
      // As with steps, an estimate is not wrapped in a mean of its own.
      estimates: (estimator) => ({
        time: byName(groups, ({ times }) => (times.count > 0 ? estimator.mean(times, isWhole) : null)) as never,
      }),
    };
  },

  tables({ time }, labelOf) {
    if (!time) return [];
    // An estimate is shown whole.
    const meanOf = (own: Times[string]): Quantity | null =>
      own && (typeof own.mean === "number" ? (own as unknown as Quantity) : own.mean);
    const { all, ...groups } = time;
    const ways = Object.values(groups).filter(Boolean).length;
    const mayBeEndless = all?.mean.exact === "Infinity";
    const figures = Object.entries(groups).map(
      ([name, own]): Figure => ({
        column: `mean_time_${name}`,
        label: labelOf(name),
        title: `mean time of ${name}`,
        kind: "mean",
        value: meanOf(own),
        isRedundant: !own || (ways === 1 && !mayBeEndless),
      }),
    );
    const label = typeof all?.mean === "number" ? "Games that end" : "All games";
    const isRedundant = !all || (ways === 0 && mayBeEndless);
    const whole: Figure = {
      column: "mean_time",
      label,
      title: "mean time",
      kind: "mean",
      value: meanOf(all),
      isRedundant,
    };
    return [{ title: "Mean time", figures: [whole, ...figures], isLedByFirst: true }];
  },
};
