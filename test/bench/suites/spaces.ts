import { spawnSync } from "node:child_process";
import { philosophers } from "../../support/cpn.js";
import { outputOf } from "../analyses.js";
import type { Bench, Suite } from "../bench.js";
import type { Contestant, Measurement } from "../measure.js";

const NODE = { label: "node -e 0", command: [process.execPath, "-e", "0"] };
const PYTHON = process.env.NETODDS_BENCH_PYTHON || "python3";

/** The Kanban net of Ciardo and Tilgner: for each transition, the places that it takes a token from and gives one to. */
const CELLS = [1, 2, 3, 4];
export const PLACES = CELLS.flatMap((cell) => ["cards", "work", "faulty", "done"].map((kind) => `${kind}${cell}`));
export const MOVES = [
  ["enter", "cards1", "work1"],
  ["leave", "done4", "cards4"],
  ["fork", "done1 cards2 cards3", "cards1 work2 work3"],
  ["join", "done2 done3 cards4", "cards2 cards3 work4"],
  ...CELLS.flatMap((cell) => [
    [`reject${cell}`, `work${cell}`, `faulty${cell}`],
    [`redo${cell}`, `faulty${cell}`, `work${cell}`],
    [`accept${cell}`, `work${cell}`, `done${cell}`],
  ]),
].map(([name, take, give]) => ({ name, take: take.split(" "), give: give.split(" ") }));

/** Markings and firings, by the cards in each cell. */
const KANBAN_COUNTS = { 3: [58_400, 446_400], 4: [454_475, 3_979_850], 5: [2_546_432, 24_460_016] };

export const tokensIn = (place: string, cards: number): number => (place.startsWith("cards") ? cards : 0);

export function kanbanPnml(cards: number): string {
  const arc = (source: string, target: string): string =>
    `<arc id="${source}-${target}" source="${source}" target="${target}"/>`;
  return [
    '<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">',
    '<net id="kanban" type="http://www.pnml.org/version-2009/grammar/ptnet"><page id="page">',
    ...PLACES.map(
      (place) => `<place id="${place}"><initialMarking><text>${tokensIn(place, cards)}</text></initialMarking></place>`,
    ),
    ...MOVES.flatMap(({ name, take, give }) => [
      `<transition id="${name}"/>`,
      ...take.map((place) => arc(place, name)),
      ...give.map((place) => arc(name, place)),
    ]),
    "</page></net></pnml>",
  ].join("\n");
}

function kanbanModule(cards: number): string {
  const arcs = (places: string[]) => Object.fromEntries(places.map((place) => [place, [null]]));
  return `export default ${JSON.stringify({
    places: Object.fromEntries(PLACES.map((place) => [place, new Array(tokensIn(place, cards)).fill(null)])),
    transitions: Object.fromEntries(
      MOVES.map(({ name, take, give }) => [name, { take: arcs(take), give: arcs(give) }]),
    ),
  })};`;
}

/** Each takes the left fork, and then the right one. */
const philosophersModule = (seats: number): string => `
  const all = [...Array(${seats}).keys()];
  const right = (p) => (p + 1) % ${seats};
  export default {
    places: { thinking: all, forks: all, waiting: [], eating: [] },
    transitions: {
      left: { bind: { thinking: "p" }, take: { forks: ({ p }) => [p] }, give: { waiting: ({ p }) => [p] } },
      right: { bind: { waiting: "p" }, take: { forks: ({ p }) => [right(p)] }, give: { eating: ({ p }) => [p] } },
      finish: { bind: { eating: "p" }, give: { thinking: ({ p }) => [p], forks: ({ p }) => [p, right(p)] } },
    },
  };`;

function space(bench: Bench, name: string, text: string): Contestant {
  return bench.netodds(name, ["space", bench.file(name, text), "--max-states", "3000000", "--json", "--timings"]);
}

/** Undefined if it is not installed, or peers are not wanted. */
function spin(file: string): Contestant | undefined {
  if (process.argv.includes("--no-peers")) return undefined;
  const missing = ["spin", "gcc", PYTHON].find((program) => spawnSync(program, ["-V"]).error);
  if (!missing) return { label: "Spin, with compiling", command: [PYTHON, "test/bench/peers/spin_pnml.py", file] };
  console.log(`  Spin: skipped, as ${missing} is not installed`);
  return undefined;
}

function checkCounts(bench: Bench, measurement: Measurement, expected: number[]): void {
  const { nodes, arcs } = outputOf(measurement);
  bench.check(`${measurement.label}: its markings and firings`, nodes === expected[0] && arcs === expected[1]);
}

export const SPACES: Suite = {
  name: "spaces",
  rows: [
    {
      name: "kanban-5",
      about: "the whole report on 2.5 million markings, against Spin's search alone",
      rounds: 3,
      run(bench) {
        const [pnml, module, peer] = bench.race(
          space(bench, "kanban-5.pnml", kanbanPnml(5)),
          space(bench, "kanban-5.mjs", kanbanModule(5)),
          spin(bench.file("for-spin.pnml", kanbanPnml(5))),
        );
        const search = peer && outputOf(peer).seconds;
        bench.judge("kanban-5: seconds of Spin's search", search);
        for (const ours of [pnml, module]) {
          bench.judge(`${ours.label}: times Spin's search`, search && ours.seconds / search, { atMost: [1, 0.5] });
          checkCounts(bench, ours, KANBAN_COUNTS[5]);
        }
        if (peer) checkCounts(bench, peer, KANBAN_COUNTS[5]);
      },
    },
    {
      name: "kanban-growth",
      about: "from 3 cards to 4 and to 5, scaled to ten times the markings",
      rounds: 3,
      run(bench) {
        const sizes = [3, 4, 5];
        const runs = bench.race(...sizes.map((cards) => space(bench, `kanban-${cards}.pnml`, kanbanPnml(cards))));
        for (const [index, cards] of sizes.entries()) {
          checkCounts(bench, runs[index], KANBAN_COUNTS[cards]);
          if (index === 0) continue;
          const decades = Math.log10(KANBAN_COUNTS[cards][0] / KANBAN_COUNTS[cards - 1][0]);
          const growth = (key: "seconds" | "peakBytes"): number =>
            (runs[index][key] / runs[index - 1][key]) ** (1 / decades);
          const step = `kanban from ${cards - 1} to ${cards}`;
          bench.judge(`${step}: growth of time`, growth("seconds"), { atMost: [20] });
          bench.judge(`${step}: growth of memory`, growth("peakBytes"), { atMost: [12] });
        }
      },
    },
    {
      name: "philosophers",
      about: "13 dining philosophers as a module, and 24 as a .cpn, against an empty run of Node",
      rounds: 3,
      run(bench) {
        const [module, cpn, node] = bench.race(
          space(bench, "philosophers-13.mjs", philosophersModule(13)),
          space(bench, "philosophers-24.cpn", philosophers(24)),
          NODE,
        );
        for (const ours of [module, cpn]) bench.judge(`${ours.label}: runs of node -e 0`, ours.seconds / node.seconds);
        checkCounts(bench, module, [94_642, 795_353]);
        checkCounts(bench, cpn, [103_682, 1_375_536]);
      },
    },
  ],
};
