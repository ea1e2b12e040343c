import { agrees, analysis, checkReference, outputOf, widestBounds } from "../analyses.js";
import type { Bench, Row, Suite, Target } from "../bench.js";
import type { Measurement } from "../measure.js";
import { SUPERLU } from "../peers.js";

const FAMILIES = ["lattice", "open"];

/** Records the speed and the memory beside SuperLU's, and checks the result. */
function compare(bench: Bench, ours: Measurement, superlu?: Measurement, speed?: Target, memory?: Target): void {
  bench.judge(`${ours.label}: times faster than SuperLU`, superlu && superlu.seconds / ours.seconds, speed);
  bench.judge(`${ours.label}: share of SuperLU's memory`, superlu && ours.peakBytes / superlu.peakBytes, memory);
  bench.judge(`${ours.label}: relative width of the bounds`, widestBounds(outputOf(ours)), { atMost: [1e-9, 1e-12] });
  if (superlu) bench.check(`${ours.label}: SuperLU's values`, agrees(outputOf(ours), outputOf(superlu)));
  checkReference(bench, ours);
}

const SMALL: Row = {
  name: "small",
  about: "both families from 32 to 128, for their reference values",
  rounds: 1,
  run(bench) {
    const worlds = FAMILIES.flatMap((family) => [32, 64, 128].map((size) => analysis(bench, family, size, "bounded")));
    for (const ours of bench.race(...worlds)) checkReference(bench, ours);
  },
};

const mediumRow = (family: string): Row => ({
  name: `${family}-256`,
  about: "against SuperLU",
  rounds: 3,
  run(bench) {
    const [ours, superlu] = bench.race(analysis(bench, family, 256, "bounded"), bench.peer(SUPERLU, family, 256));
    compare(bench, ours, superlu);
  },
});

const largeRow = (family: string): Row => ({
  name: `${family}-1024`,
  about: `against SuperLU, and the growth from ${family}-512`,
  rounds: 3,
  run(bench) {
    const [smaller, ours, superlu] = bench.race(
      analysis(bench, family, 512, "bounded"),
      analysis(bench, family, 1024, "bounded"),
      bench.peer(SUPERLU, family, 1024),
    );
    compare(bench, ours, superlu, { atLeast: [3, 4] }, { atMost: [1, 0.5] });
    bench.judge(`${family} from 512 to 1024: growth of time`, ours.seconds / smaller.seconds, { atMost: [8] });
    bench.judge(`${family} from 512 to 1024: growth of memory`, ours.peakBytes / smaller.peakBytes, { atMost: [5] });
    checkReference(bench, smaller);
  },
});

export const BOUNDED: Suite = {
  name: "bounded",
  rows: [SMALL, ...FAMILIES.map(mediumRow), ...FAMILIES.map(largeRow)],
};
