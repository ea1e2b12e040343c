import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { grouped } from "../../src/text/numbers.js";
import { table, wrapped } from "../../src/text/table.js";
import { alternate, type Contestant, type Measurement } from "./measure.js";
import { type Peer, peerContestant } from "./peers.js";

/** One comparison, which can be run on its own by its name. */
export interface Row {
  name: string;
  about: string;
  /** Unless --rounds says otherwise. */
  rounds: number;
  run(bench: Bench): void | Promise<void>;
}

export interface Suite {
  name: string;
  rows: Row[];
}

/** The first figure must be reached; the second is the aim. */
export type Target = { atLeast: [must: number, aim?: number] } | { atMost: [must: number, aim?: number] };

export interface Verdict {
  /** What was judged, its measured value, the value it must reach, the aim, and the outcome. */
  cells: string[];
  failed: boolean;
}

const COMMAND = "dist/bin/netodds.js";
/** An earlier build exits so if it lacks a flag, or can't read an input. */
const REFUSALS = [2, 3];

const figure = (value: number): string =>
  value !== 0 && Math.abs(value) < 1e-3 ? value.toExponential(1) : String(Number(value.toPrecision(3)));

/** What a row works with: it races commands, and judges their figures and results. */
export class Bench {
  readonly verdicts: Verdict[] = [];

  constructor(
    private readonly rounds: number,
    private readonly peers: Set<Peer>,
    private readonly scratch: string,
    /** A built checkout, which runs each of our commands too. */
    private readonly earlier?: string,
  ) {}

  /** Writes an input, and returns its path. */
  file(name: string, contents: string): string {
    const path = join(this.scratch, name);
    writeFileSync(path, contents);
    return path;
  }

  /** Writes a folder of inputs, named by their positions, and returns its path. */
  folder(name: string, files: readonly string[]): string {
    mkdirSync(join(this.scratch, name));
    for (const [index, contents] of files.entries()) this.file(join(name, `world_${index}.txt`), contents);
    return join(this.scratch, name);
  }

  netodds(label: string, args: string[]): Contestant {
    return { label, command: [process.execPath, COMMAND, ...args] };
  }

  /** Undefined if the peer is not installed. */
  peer(peer: Peer, family: string, size: number): Contestant | undefined {
    return this.peers.has(peer) ? peerContestant(peer, family, size) : undefined;
  }

  /** Measures and prints the contestants. The results are in their order, with undefined for an absent one. */
  race(...contestants: (Contestant | undefined)[]): (Measurement | undefined)[] {
    const present = contestants.filter((contestant) => contestant !== undefined);
    const ours = this.earlier ? present.filter(({ command }) => command[1] === COMMAND) : [];
    const twins = ours.map(({ label, command, statuses = [0] }) => ({
      label: `${label}, earlier`,
      command: command.with(1, join(this.earlier, COMMAND)),
      statuses: [...statuses, ...REFUSALS],
    }));
    const results = alternate([...present, ...twins], this.rounds, this.scratch);
    for (const [index, contestant] of ours.entries()) {
      const [now, then] = [results[present.indexOf(contestant)], results[present.length + index]];
      const ratio = now.status === then.status ? now.seconds / then.seconds : undefined;
      this.judge(`${now.label}: times the earlier build's time`, ratio, { atMost: [1.1] });
    }
    const rows = results.map(({ label, seconds, fastest, slowest, peakBytes }) => [
      label,
      `${seconds.toFixed(3)} s`,
      peakBytes ? `${grouped(peakBytes / 1e6)} MB` : "",
      this.rounds > 1 ? `(${fastest.toFixed(3)} to ${slowest.toFixed(3)} s)` : "",
    ]);
    for (const [index, line] of table(rows, ["left", "right", "right"]).entries()) {
      console.log([`  ${line}`, ...phaseLines(results[index].stderr)].join("\n"));
    }
    return contestants.map((contestant) => contestant && results[present.indexOf(contestant)]);
  }

  /** Records a figure, against its target if it has one. Undefined or NaN means that it could not be measured. */
  judge(what: string, value: number | undefined, target?: Target): void {
    const [must, aim] = target ? Object.values(target)[0] : [];
    const isFloor = target !== undefined && "atLeast" in target;
    const limits = [must, aim].map((limit) => (limit === undefined ? "" : `${isFloor ? "≥" : "≤"} ${figure(limit)}`));
    if (value === undefined || Number.isNaN(value)) {
      this.verdicts.push({ cells: [what, "", ...limits, "skipped"], failed: false });
      return;
    }
    const reaches = (limit?: number): boolean => limit !== undefined && (isFloor ? value >= limit : value <= limit);
    const outcome = !target ? "" : reaches(aim) ? "aim met" : reaches(must) ? "met" : "MISSED";
    this.verdicts.push({ cells: [what, figure(value), ...limits, outcome], failed: outcome === "MISSED" });
  }

  /** Records whether a result is right. */
  check(what: string, holds: boolean): void {
    this.verdicts.push({ cells: [what, "", "", "", holds ? "right" : "WRONG"], failed: !holds });
  }
}

/** The phases of a command that ran with --timings. */
function phaseLines(stderr: string): string[] {
  const line = stderr.split("\n").find((text) => text.startsWith('{"timings"'));
  if (!line) return [];
  const { phases, threads } = JSON.parse(line).timings;
  return Object.entries({ phases, "on threads": threads }).flatMap(([title, seconds]) => {
    const parts = Object.entries<number>(seconds).map(([phase, time]) => `${phase} ${time.toFixed(2)}`);
    return parts.length > 0 ? wrapped(`${title}: ${parts.join(", ")}`, 100).map((text) => `      ${text}`) : [];
  });
}
