import { isDeepStrictEqual } from "node:util";
import { analysis, checkReference, outputOf } from "../analyses.js";
import type { Bench, Suite } from "../bench.js";
import type { Measurement } from "../measure.js";
import { FLINT } from "../peers.js";

function checkFlint(bench: Bench, ours: Measurement, flint?: Measurement): void {
  if (flint)
    bench.check(`${ours.label}: FLINT's fraction`, outputOf(flint).win === outputOf(ours).probability.win.exact);
}

export const EXACT: Suite = {
  name: "exact",
  rows: [
    {
      name: "textbook",
      about: "lattice-6, by the exact and the textbook method, and by FLINT",
      rounds: 3,
      run(bench) {
        const [ours, textbook, flint] = bench.race(
          analysis(bench, "lattice", 6, "exact"),
          analysis(bench, "lattice", 6, "textbook"),
          bench.peer(FLINT, "lattice", 6),
        );
        const fractions = ({ probability, steps }) => [probability, steps.all.mean, steps.win.mean, steps.lose.mean];
        const same = isDeepStrictEqual(fractions(outputOf(ours)), fractions(outputOf(textbook)));
        bench.judge(`${ours.label}: times faster than the textbook method`, textbook.seconds / ours.seconds);
        bench.check(`${ours.label}: the textbook method's fractions`, same);
        checkFlint(bench, ours, flint);
      },
    },
    ...["lattice", "open"].map((family) => ({
      name: `${family}-32`,
      about: "every fraction, against FLINT's dense solve for the win alone",
      rounds: 1,
      run(bench) {
        const [ours, flint] = bench.race(analysis(bench, family, 32, "exact"), bench.peer(FLINT, family, 32));
        bench.judge(`${ours.label}: times faster than FLINT`, flint && flint.seconds / ours.seconds, {
          atLeast: [49, 100],
        });
        checkFlint(bench, ours, flint);
        checkReference(bench, ours);
      },
    })),
    {
      name: "large-fractions",
      about: "lattice-64 and lattice-128, for their reference values",
      rounds: 1,
      run(bench) {
        const worlds = [64, 128].map((size) => analysis(bench, "lattice", size, "exact"));
        for (const ours of bench.race(...worlds)) checkReference(bench, ours);
      },
    },
  ],
};
