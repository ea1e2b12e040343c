import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A whole command, to be timed from its start to its exit. */
export interface Contestant {
  label: string;
  command: string[];
  /** The exit statuses that count as success; only 0 by default. */
  statuses?: number[];
}

export interface Measurement {
  label: string;
  /** The median over the rounds. */
  seconds: number;
  fastest: number;
  slowest: number;
  /** The largest resident size of any round; NaN where it can't be measured. */
  peakBytes: number;
  /** Of the median round. */
  status: number;
  stdout: string;
  stderr: string;
}

const TIME = "/usr/bin/time";
const TIME_STYLE =
  process.platform === "darwin"
    ? { flags: ["-l"], peak: /(\d+)\s+maximum resident/, unit: 1 }
    : { flags: ["-f", "peak %M"], peak: /peak (\d+)/, unit: 1024 };

export const measuresMemory = spawnSync(TIME, [...TIME_STYLE.flags, "true"]).status === 0;

function runOnce({ label, command, statuses = [0] }: Contestant, scratch: string) {
  const usageFile = join(scratch, "usage.txt");
  const [program, ...args] = measuresMemory ? [TIME, ...TIME_STYLE.flags, "-o", usageFile, ...command] : command;
  const began = performance.now();
  const { status, error, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - began) / 1000;
  if (!statuses.includes(status)) throw new Error(`${label} failed: ${error?.message ?? stderr.trim()}`);
  const usage = measuresMemory ? readFileSync(usageFile, "utf8") : "";
  return { seconds, peakBytes: Number(TIME_STYLE.peak.exec(usage)?.[1]) * TIME_STYLE.unit, status, stdout, stderr };
}

/** Runs the contestants in turn, round after round, so that a busy spell of the machine slows them alike. */
export function alternate(contestants: Contestant[], rounds: number, scratch: string): Measurement[] {
  const results = Array.from({ length: rounds }, () => contestants.map((contestant) => runOnce(contestant, scratch)));
  return contestants.map(({ label }, index) => {
    const runs = results.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds);
    const median = runs[Math.floor(rounds / 2)];
    return {
      ...median,
      label,
      seconds: (median.seconds + runs[Math.ceil(rounds / 2) - 1].seconds) / 2,
      fastest: runs[0].seconds,
      slowest: runs[rounds - 1].seconds,
      peakBytes: Math.max(...runs.map((run) => run.peakBytes)),
    };
  });
}
