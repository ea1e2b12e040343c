import { pathToFileURL } from "node:url";
import { toCpn } from "../../../src/games/wumpus/formats/write-cpn.js";
import { toScenario } from "../../../src/games/wumpus/scenario.js";
import { colour, cpn, kind, variables } from "../../support/cpn.js";
import { philosophers } from "../../support/greatspn.js";
import { benchmarkWorld } from "../../support/worlds.js";
import { analysis, outputOf } from "../analyses.js";
import type { Suite } from "../bench.js";

const NODE = { label: "node -e 0", command: [process.execPath, "-e", "0"] };

const queue = (service: number, job: string): string => `export default {
  places: { next: [0], jobs: [], till: [0] },
  transitions: {
    arrive: { rate: 1, bind: { next: "n" }, give: { next: ({ n }) => [${job}], jobs: ({ n }) => [n] } },
    serve: { delay: ${1 / service}, bind: { jobs: "job" }, take: { till: [0] }, give: { till: [0] } },
  },
};`;

const TIMED_NETS = {
  "steady.mjs": queue(2, "n + 1"),
  "equal-jobs.mjs": queue(0.5, "n"),
  "numbered-jobs.mjs": queue(0.5, "n + 1"),
  "stamped-jobs.cpn": cpn(
    [colour("TINT", "<timed/><int/>"), colour("JOB", kind("product", "INT", "INT")), variables("JOB", "job")],
    {
      Shop: {
        places: { Next: ["TINT", "1`0"], Jobs: ["JOB"], Till: ["TINT", "1`0"], Done: ["JOB"] },
        transitions: {
          Come: {
            time: "@+poisson 1.0",
            in: { Next: "n" },
            out: { Next: "n + 1", Jobs: "(n, IntInf.toInt (time ()))" },
          },
          Serve: { time: "@+2", in: { Jobs: "job", Till: "0" }, out: { Till: "0", Done: "job" } },
        },
      },
    },
  ),
};

export const NETS: Suite = {
  name: "nets",
  rows: [
    {
      name: "world-as-net",
      about: "lattice-128 as a module that uses worldNet, against the same world built in",
      rounds: 7,
      run(bench) {
        const library = pathToFileURL("dist/lib/index.js");
        const module = `import { worldNet } from "${library}"; export default worldNet(${JSON.stringify(benchmarkWorld("lattice", 128))});`;
        const [net, world] = bench.race(
          bench.netodds("as a module", ["analyze", bench.file("lattice.mjs", module), "--json", "--timings"]),
          analysis(bench, "lattice", 128, "auto"),
        );
        bench.judge("world-as-net: times the built-in time", net.seconds / world.seconds, { atMost: [2] });
        const [found, expected] = [net, world].map((result) => outputOf(result).probability.win.value);
        bench.check("world-as-net: the same chance of a win", Math.abs(found / expected - 1) < 1e-12);
      },
    },
    {
      name: "risk-30",
      about: "a Risk battle of 30 against 30, exactly, against an empty run of Node",
      rounds: 11,
      run(bench) {
        const args = ["analyze", "scenarios/nets/risk.mjs", "--set", "attackers=30", "--set", "defenders=30", "--json"];
        const [ours, node] = bench.race(bench.netodds("Risk", args), NODE);
        bench.judge("risk-30: runs of node -e 0", ours.seconds / node.seconds, { atMost: [20] });
        bench.check("risk-30: a fraction", outputOf(ours).method === "exact");
      },
    },
    {
      name: "world-as-cpn",
      about: "lattice-32 as a .cpn that is run as written, against the same world built in",
      rounds: 5,
      run(bench) {
        const file = bench.file("lattice.cpn", toCpn(toScenario(benchmarkWorld("lattice", 32))));
        const [net, world] = bench.race(
          bench.netodds("as a .cpn", [
            "analyze",
            file,
            "--input-format",
            "net",
            "--outcome",
            "won=R1024 has (3,0,0,2)",
            "--json",
            "--timings",
          ]),
          analysis(bench, "lattice", 32, "auto"),
        );
        bench.judge("world-as-cpn: times the built-in time", net.seconds / world.seconds, { atMost: [5] });
        bench.check(
          "world-as-cpn: the same chance of a win",
          Math.abs(outputOf(net).probability.won.value / outputOf(world).probability.win.value - 1) < 1e-12,
        );
      },
    },
    {
      name: "philosophers-16",
      about: "the mean time until 16 dining philosophers are deadlocked, proven, from a GreatSPN project",
      rounds: 1,
      run(bench) {
        const file = bench.file("philosophers.PNPRO", philosophers(16));
        const [ours] = bench.race(
          bench.netodds("philosophers", ["analyze", file, "--max-states", "2000000", "--json"]),
        );
        const { states, time } = outputOf(ours);
        const { value, lower, upper } = time.all.mean;
        bench.judge("philosophers-16: GB", ours.peakBytes / 1e9 || undefined, { atMost: [4] });
        bench.check("philosophers-16: 1,331,714 markings", states === 1_331_714);
        bench.check(
          "philosophers-16: 10.78297345, proven to 9 digits",
          Math.abs(value / 10.78297345 - 1) < 1e-8 && upper - lower < 1e-9 * value,
        );
      },
    },
    {
      name: "simulated-time",
      about: "timed nets that are simulated ten times as long: one that stays small, and three that grow",
      rounds: 3,
      run(bench) {
        for (const [name, text] of Object.entries(TIMED_NETS)) {
          const file = bench.file(name, text);
          const until = (time: number): string[] =>
            `simulate ${file} --until ${time} --runs 2 --seed 1 --max-states 1 --jobs 1 --json`.split(" ");
          const [long, short] = bench.race(
            bench.netodds(`${name} until 500,000`, until(500_000)),
            bench.netodds(`${name} until 50,000`, until(50_000)),
          );
          bench.judge(`simulated-time: ${name}, times as long`, long.seconds / short.seconds, { atMost: [12] });
        }
      },
    },
    {
      name: "best-pig",
      about: "the fewest turns in Pig to 100, proven, against an empty run of Node",
      rounds: 7,
      run(bench) {
        const args = ["analyze", "scenarios/nets/pig-choices.mjs", "--minimize", "turns", "--json", "--timings"];
        const [ours, node] = bench.race(bench.netodds("Pig", args), NODE);
        bench.judge("best-pig: runs of node -e 0", ours.seconds / node.seconds, { atMost: [100] });
        bench.check(
          "best-pig: 12.5452323520 turns",
          outputOf(ours).objective.value.value.toFixed(10) === "12.5452323520",
        );
      },
    },
  ],
};
