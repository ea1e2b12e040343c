/** What do the game's own data collectors find? Every simulation of a game that has some is asked this. */

import { Sample } from "../../markov/simulation/sample.js";
import type { Quantity } from "../../math/quantity.js";
import { counted } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import { figure, type Question } from "../question.js";

export interface Answer {
  /**
   * By collector, the mean of what it found in each run. `emptyRuns` are those in which it saw nothing, and are left out.
   * Null if it never saw anything.
   */
  monitors: Record<string, (Quantity & { emptyRuns?: number }) | null>;
}

export const MONITORS: Question<object, Answer> = {
  options: {},

  sampler({ collectors = [] }, playable) {
    if (collectors.length === 0) return undefined;
    const samples = collectors.map(() => new Sample());
    let runs = 0;
    return {
      slots: samples.length,
      finish: (seen) => seen.set(playable.collected as Float64Array),
      add({ seen }) {
        runs++;
        for (const [slot, sample] of samples.entries()) if (!Number.isNaN(seen(slot))) sample.add(seen(slot));
      },
      estimates(estimator) {
        const found = samples.map((sample) =>
          sample.count === 0
            ? null
            : { ...estimator.mean(sample, false), ...(sample.count < runs && { emptyRuns: runs - sample.count }) },
        );
        return { monitors: Object.fromEntries(collectors.map((name, slot) => [name, found[slot]])) };
      },
    };
  },

  tables({ monitors }) {
    if (!monitors) return [];
    const all = Object.entries(monitors);
    const gaps = all.flatMap(([name, found]) => {
      if (!found) return `${quoted(name)} saw nothing in any run.`;
      return found.emptyRuns
        ? `The mean of ${quoted(name)} leaves out ${counted(found.emptyRuns, "run")} in which it saw nothing.`
        : [];
    });
    const figures = all.map(([name, value]) => figure(`monitor ${name}`, "mean", value, name));
    return [{ title: "Monitors", figures, note: gaps.join(" ") || undefined }];
  },
};
