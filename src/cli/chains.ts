import { existsSync, readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { questionsIn } from "../analysis/questions/index.js";
import {
  type ChainText,
  type Companions,
  chainSubject,
  MAX_CHAIN_BYTES,
  type RewardKind,
  type RewardText,
} from "../api/chains.js";
import { InputError } from "../text/errors.js";
import { type AnalysisFlags, analyzeAlone } from "./analysis.js";
import { playOf } from "./game-options.js";
import { readInput } from "./input.js";

interface NamedFiles {
  lab?: string;
  srew?: readonly string[];
  trew?: readonly string[];
}

interface RewardFile {
  path: string;
  kind: RewardKind;
  tag?: string;
}

/** PRISM's, PRISM's of old, and Storm's. */
const EXTENSIONS: Record<RewardKind, string[]> = {
  srew: [".srew", ".rews", ".state.rew"],
  trew: [".trew", ".rewt", ".trans.rew"],
};
const KINDS = ["srew", "trew"] as const;

/** A chain's file, and those that the flags name or that lie beside a .tra file. */
export async function readChainFiles(
  source: string,
  named: NamedFiles,
): Promise<{ main: ChainText; companions: Companions }> {
  if (stemOf(source, [".lab", ".sta", ...EXTENSIONS.srew, ...EXTENSIONS.trew]) !== undefined) {
    throw new InputError("bad-chain", "This file has no transitions. Name the .tra file that it goes with.");
  }
  const read = async (path: string): Promise<ChainText> => ({
    content: await readInput(path, MAX_CHAIN_BYTES),
    source: path,
  });
  const main = await read(source);
  const stem = stemOf(source, [".tra"]);
  const isPacked = /\.gz$/i.test(source);
  const lab = named.lab ?? (stem === undefined ? undefined : existing(stem, [".lab"], isPacked));
  const rewards: RewardText[] = [];
  for (const { path, ...role } of rewardFiles(stem, named, isPacked)) rewards.push({ ...(await read(path)), ...role });
  return { main, companions: { lab: lab === undefined ? undefined : await read(lab), rewards } };
}

/** The path less its extension and any .gz, if the extension is one of these. */
function stemOf(path: string, extensions: readonly string[]): string | undefined {
  const plain = path.replace(/\.gz$/i, "");
  const extension = extensions.find((ending) => plain.toLowerCase().endsWith(ending));
  return extension && plain.slice(0, -extension.length);
}

/** Of a file that is there both packed and not, takes the one that is like the chain's own. */
function existing(stem: string, extensions: readonly string[], isPacked: boolean): string | undefined {
  return (isPacked ? [".gz", ".GZ", ""] : ["", ".gz", ".GZ"])
    .flatMap((packing) =>
      extensions.flatMap((ending) => [ending, ending.toUpperCase()].map((end) => stem + end + packing)),
    )
    .find((path) => existsSync(path));
}

/** Files that are named are the only ones that count, as with PRISM's switches for importing them. */
function rewardFiles(stem: string | undefined, named: NamedFiles, isPacked: boolean): RewardFile[] {
  const given = KINDS.flatMap((kind) => (named[kind] ?? []).map((path) => ({ path, kind })));
  return given.length > 0 || stem === undefined ? given : rewardsBeside(stem, isPacked);
}

/** For x.tra: x.srew, PRISM's x1.srew and x2.srew, and Storm's x.name.state.rew; and the same for transitions. */
function rewardsBeside(stem: string, isPacked: boolean): RewardFile[] {
  const names = namesBeside(`${stem}.tra`);
  const own = basename(`${stem}.tra`).slice(0, -".tra".length);
  const suffixes = (extensions: readonly string[]): string[] =>
    names
      .flatMap((name) => stemOf(name, extensions) ?? [])
      .flatMap((other) => (other.startsWith(own) ? other.slice(own.length) : []));
  // With x1.tra in the folder, x1.srew and x12.srew are that chain's.
  const otherChains = suffixes([".tra"]).filter(Boolean);
  const isOurs = (suffix: string): boolean =>
    !otherChains.some((other) => suffix.startsWith(other) && /^(\d*|\..+)$/.test(suffix.slice(other.length)));
  const found = [
    ...suffixes([...EXTENSIONS.srew, ...EXTENSIONS.trew]).filter((suffix) => /^\d+$/.test(suffix)),
    ...suffixes([".state.rew", ".trans.rew"]).filter((suffix) => suffix.startsWith(".")),
  ];
  const ordered = [...new Set(found)].filter(isOurs).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return ["", ...ordered].flatMap((suffix) =>
    KINDS.flatMap((kind) => {
      const path = existing(stem + suffix, EXTENSIONS[kind], isPacked);
      return path === undefined ? [] : { path, kind, tag: suffix.replace(/^\./, "") };
    }),
  );
}

function namesBeside(path: string): string[] {
  try {
    return readdirSync(dirname(path));
  } catch {
    // A folder may let its files be read, but not listed.
    return [];
  }
}

interface SolveFlags extends AnalysisFlags, NamedFiles {
  target?: string;
  start?: string;
  reward?: string;
  rates?: boolean;
}

export async function solve(source: string, flags: SolveFlags): Promise<void> {
  const { main, companions } = await readChainFiles(source, flags);
  const { target, start, reward, rates } = flags;
  const options = {
    ...(await playOf(flags)),
    ...questionsIn(flags),
    target,
    start,
    reward,
    rates,
    deviations: false,
    distribution: false,
  };
  await analyzeAlone({ source }, flags, options, async (job) => ({
    subject: await chainSubject(main, companions, job),
    origin: { source },
    warnings: [],
  }));
}
