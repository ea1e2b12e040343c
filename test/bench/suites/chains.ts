import { compare, parseRational } from "../../../src/math/rational.js";
import { cube, explicitFiles, queues, repair, tangle } from "../../support/shapes.js";
import { outputOf } from "../analyses.js";
import type { Bench, Row, Suite } from "../bench.js";
import type { Contestant, Measurement } from "../measure.js";
import { PYAMG } from "../peers.js";

const SHAPES = { cube, queues, tangle, repair };
/** The peer's answers are good to about this, relative. */
const TOLERANCE = 1e-6;

function solving(bench: Bench, family: string, size: number): Contestant {
  const { tra, lab } = explicitFiles(SHAPES[family](size));
  bench.file(`${family}-${size}.lab`, lab);
  return bench.netodds(`${family} ${size}`, ["solve", bench.file(`${family}-${size}.tra`, tra), "--json", "--timings"]);
}

function encloses({ lower, upper }, fraction: string): boolean {
  const exact = parseRational(fraction);
  return compare(parseRational(lower), exact) <= 0 && compare(parseRational(upper), exact) >= 0;
}

function judgeWidth(bench: Bench, ours: Measurement): void {
  const { probability, stepsGivenTarget } = outputOf(ours);
  const widths = [probability, stepsGivenTarget].map(({ lower, upper }) => 1 - Number(lower) / Number(upper));
  bench.judge(`${ours.label}: relative width of the bounds`, Math.max(...widths), { atMost: [1e-9] });
}

function compareWithPeer(bench: Bench, ours: Measurement, peer: Measurement | undefined, allowed?: number): void {
  judgeWidth(bench, ours);
  const target = allowed ? { atMost: [allowed, 1] } : undefined;
  bench.judge(`${ours.label}: times PyAMG's time`, peer && ours.seconds / peer.seconds, target);
  if (ours.label.startsWith("cube")) bench.check(`${ours.label}: 1/3`, encloses(outputOf(ours).probability, "1/3"));
  if (!peer) return;
  const misses = Object.entries<number>(outputOf(peer)).map(([name, value]) => outputOf(ours)[name].value / value - 1);
  bench.check(`${ours.label}: PyAMG's values`, Math.max(...misses.map(Math.abs)) <= TOLERANCE);
}

/** The larger size has about ten times the states. `allowed` is the most that each may take of the peer's time. */
const familyRow = (family: string, sizes: number[], allowed: (number | undefined)[]): Row => ({
  name: family,
  about: `${sizes.join(" and ")}, against PyAMG`,
  rounds: 1,
  run(bench) {
    const [small, large] = sizes.map((size, index) => {
      const [ours, peer] = bench.race(solving(bench, family, size), bench.peer(PYAMG, family, size));
      compareWithPeer(bench, ours, peer, allowed[index]);
      return ours;
    });
    bench.judge(`${large.label}: gigabytes`, large.peakBytes / 1e9, { atMost: [2] });
    bench.judge(`${family}: growth of time`, large.seconds / small.seconds, { atMost: [20] });
    bench.judge(`${family}: growth of memory`, large.peakBytes / small.peakBytes, { atMost: [12] });
  },
});

const REPAIR_STEPS = { 13: "729834456943989438359/462", 16: "141247049502174928703379244/3003" };

const REPAIR: Row = {
  name: "repair",
  about: "13 and 16 parts, whose games last 10^18 and 10^22 steps",
  rounds: 1,
  run(bench) {
    const [thirteen, sixteen, peer] = bench.race(
      solving(bench, "repair", 13),
      solving(bench, "repair", 16),
      bench.peer(PYAMG, "repair", 13),
    );
    for (const [ours, steps] of [
      [thirteen, REPAIR_STEPS[13]],
      [sixteen, REPAIR_STEPS[16]],
    ]) {
      judgeWidth(bench, ours);
      bench.check(`${ours.label}: the known mean`, encloses(outputOf(ours).steps, steps));
    }
    bench.judge(
      "repair 13: PyAMG's mean over the true one",
      peer && outputOf(peer).stepsGivenTarget / outputOf(thirteen).steps.value,
    );
  },
};

export const CHAINS: Suite = {
  name: "chains",
  rows: [
    familyRow("cube", [46, 100], [2, 2]),
    familyRow("queues", [46, 100], [2, 2]),
    familyRow("tangle", [100_000, 1_000_000], [undefined, 2]),
    REPAIR,
  ],
};
