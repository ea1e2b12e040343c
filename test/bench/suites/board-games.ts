import { existsSync } from "node:fs";
import { join } from "node:path";
import { outputOf } from "../analyses.js";
import type { Row, Suite } from "../bench.js";

const { NETODDS_BENCH_MDPS: EXPORTS, NETODDS_BENCH_RELEASE: RELEASE, NETODDS_BENCH_PRISM: PRISM } = process.env;

function againstHand(
  name: string,
  args: string,
  hand: string,
  digits: string,
  gigabytes: number,
  times: [number, number],
): Row {
  return {
    name,
    about: "best play, proven, against a program that was written for the one game",
    rounds: 3,
    run(bench) {
      const [ours, byHand] = bench.race(
        bench.netodds(name, `analyze test/bench/games/${name}.mjs ${args} --json --timings`.split(" ")),
        { label: "by hand", command: [process.execPath, "test/bench/peers/by-hand.cjs", ...hand.split(" ")] },
      );
      const { lower, upper } = outputOf(ours).objective.value;
      bench.judge(`${name}: times the time by hand`, ours.seconds / byHand.seconds, { atMost: times });
      bench.judge(`${name}: GB`, ours.peakBytes / 1e9 || undefined, { atMost: [gigabytes] });
      bench.check(`${name}: ${digits}…`, lower.startsWith(digits) && upper.startsWith(digits));
      bench.check(`${name}: as by hand`, Math.abs(outputOf(byHand).value / lower - 1) < 1e-11);
    },
  };
}

/** `published` is the result in the QComp benchmark set. */
function exportedMdp(name: string, target: string, constants: string, published: number, times: number): Row {
  return {
    name,
    about: "the greatest reward in an MDP that PRISM has exported, against the last release and PRISM's sparse engine",
    rounds: 3,
    run(bench) {
      const [file, model] = ["tra", "nm"].map((extension) => join(EXPORTS ?? "", `${name}.${extension}`));
      const args = ["solve", file, "--target", target, "--maximize", "reward", "--json"];
      const question = ["-pf", `Rmax=? [ F "${target}" ]`, "-sparse", ...(constants ? ["-const", constants] : [])];
      const [ours, released, prism] =
        EXPORTS && existsSync(file)
          ? bench.race(
              bench.netodds(name, [...args, "--timings"]),
              RELEASE && {
                label: "the release",
                command: [process.execPath, join(RELEASE, "dist/bin/netodds.js"), ...args],
              },
              PRISM && existsSync(model) ? { label: "PRISM", command: [PRISM, model, ...question] } : undefined,
            )
          : [];
      bench.judge(`${name}: times the release's speed`, released?.seconds / ours?.seconds, { atLeast: [times] });
      bench.judge(`${name}: times PRISM's speed`, prism?.seconds / ours?.seconds, { atLeast: [0, 10] });
      if (ours)
        bench.check(`${name}: ${published}`, Math.abs(outputOf(ours).objective.value.value / published - 1) < 1e-9);
    },
  };
}

export const BOARD_GAMES: Suite = {
  name: "board-games",
  rows: [
    againstHand("pig-duel", "--maximize a --as A", "pig 100", "0.530592725273", 1, [30, 10]),
    againstHand("yahtzee", "--maximize score --max-states 10000000", "yahtzee 6", "71.9515297337", 2.5, [100, 30]),
    exportedMdp("wlan", "done", "COL=0", 3883.4978474255736, 3),
    exportedMdp("firewire", "done", "delay=36,deadline=200", 365, 3),
    exportedMdp("csma", "all_delivered", "", 89.26394168264682, 2),
    exportedMdp("consensus", "finished", "K=4", 1083, 2),
  ],
};
