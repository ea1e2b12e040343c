import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { wholeNumberFrom } from "../../src/cli/flags.js";
import { counted, roughBytes } from "../../src/text/numbers.js";
import { table } from "../../src/text/table.js";
import { Bench, type Row, type Suite, type Verdict } from "./bench.js";
import { measuresMemory } from "./measure.js";
import { findPeers, type Peer } from "./peers.js";
import { AGENTS } from "./suites/agents.js";
import { BATCH } from "./suites/batch.js";
import { BEST_PLAY } from "./suites/best-play.js";
import { BOARD_GAMES } from "./suites/board-games.js";
import { BOUNDED } from "./suites/bounded.js";
import { CEILING } from "./suites/ceiling.js";
import { CHAINS } from "./suites/chains.js";
import { DESIGN } from "./suites/design.js";
import { EXACT } from "./suites/exact.js";
import { LINES } from "./suites/lines.js";
import { NETS } from "./suites/nets.js";
import { QUESTIONS } from "./suites/questions.js";
import { SIMULATION } from "./suites/simulation.js";
import { SPACES } from "./suites/spaces.js";
import { STARTUP } from "./suites/startup.js";
import { STUDIO } from "./suites/studio.js";

const SUITES: Suite[] = [
  STARTUP,
  EXACT,
  BOUNDED,
  CHAINS,
  SIMULATION,
  BATCH,
  NETS,
  SPACES,
  QUESTIONS,
  BEST_PLAY,
  BOARD_GAMES,
  LINES,
  AGENTS,
  DESIGN,
  CEILING,
  STUDIO,
];

async function runRow(row: Row, rounds: number, peers: Set<Peer>): Promise<Verdict[]> {
  console.log(`\n${row.name}: ${row.about} (${counted(rounds, "round")})`);
  const scratch = mkdtempSync(join(tmpdir(), "netodds-bench-"));
  const bench = new Bench(rounds, peers, scratch, flags.beside);
  try {
    await row.run(bench);
  } catch (error) {
    // The other rows may have taken minutes, so they are still reported.
    console.log(`  ${error.message}`);
    bench.check(`${row.name} ran to its end`, false);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return bench.verdicts;
}

const catalogue = SUITES.flatMap((suite) => suite.rows.map((row) => [`  ${suite.name}`, row.name, row.about]));
const program = new Command("npm run bench --")
  .argument("[names...]", "the suites or rows to run (default: all)")
  .option("--rounds <count>", "run each command this often, and take the median", wholeNumberFrom(1))
  .option("--no-peers", "measure netodds alone")
  .option("--beside <checkout>", "run each command in an earlier build too, and allow it a tenth more time")
  .addHelpText("after", `\nSuites and their rows:\n${table(catalogue).join("\n")}`)
  .showHelpAfterError()
  .parse();
const names = program.args;
const flags = program.opts();
const known = SUITES.flatMap((suite) => [suite.name, ...suite.rows.map((row) => row.name)]);
for (const name of names)
  if (!known.includes(name)) program.error(`There is no suite or row "${name}".`, { exitCode: 2 });
const rows = SUITES.flatMap((suite) =>
  suite.rows.filter((row) => names.length === 0 || names.includes(suite.name) || names.includes(row.name)),
);

const machine = [cpus()[0]?.model, counted(availableParallelism(), "core"), roughBytes(totalmem())];
console.log(`Node ${process.versions.node} on ${process.platform}: ${machine.join(", ")}`);
if (!measuresMemory) console.log("Peak memory is skipped: it needs /usr/bin/time (on Debian, the package `time`).");
const peers = flags.peers ? findPeers() : new Set<Peer>();
const verdicts: Verdict[] = [];
for (const row of rows) verdicts.push(...(await runRow(row, flags.rounds ?? row.rounds, peers)));
const summary = [["", "measured", "must", "aim", ""], ...verdicts.map(({ cells }) => cells)];
console.log(`\n${table(summary, ["left", "right", "right", "right"]).join("\n")}`);
process.exitCode = verdicts.some(({ failed }) => failed) ? 1 : 0;
