import { outputOf } from "../analyses.js";
import type { Row, Suite } from "../bench.js";

const EXPECTED = { cleared: 0.0520495034, moves: 45.6717994, score: 27.6975824 };

const ANALYSIS: Row = {
  name: "lines-4x3",
  about: "half a million boards, for their known values",
  rounds: 1,
  run(bench) {
    const args = "lines analyze --size 4x3 --colours 2 --line-length 3 --spawn 1 --initial 2 --json --timings";
    const [ours] = bench.race(bench.netodds("Lines 4x3", args.split(" ")));
    const odds = outputOf(ours);
    for (const [key, value] of Object.entries(EXPECTED)) {
      bench.check(
        `Lines 4x3: ${key}`,
        [odds[key].lower, odds[key].upper].every((bound) => Number(Number(bound).toPrecision(9)) === value),
      );
    }
  },
};

const PLAYERS: Row = {
  name: "lines-players",
  about: "both players on 9x9 under the paper's rules, on one thread",
  rounds: 1,
  run(bench) {
    for (const [player, runs] of [
      ["random", "30000"],
      ["greedy", "50"],
    ]) {
      const args = ["lines", "simulate", "--player", player, "--runs", runs, "--seed", "1", "--jobs", "1", "--json"];
      const [ours] = bench.race(bench.netodds(player, args));
      const { moves, score } = outputOf(ours);
      bench.judge(`${player} player: moves per second`, (moves.mean * Number(runs)) / ours.seconds);
      bench.judge(`${player} player: mean score`, score.mean, player === "greedy" ? { atLeast: [70] } : undefined);
    }
  },
};

export const LINES: Suite = { name: "lines", rows: [ANALYSIS, PLAYERS] };
