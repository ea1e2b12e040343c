import { type Command, InvalidArgumentError, Option } from "commander";
import {
  DEFAULT_AGENT_SECONDS,
  DEFAULT_CHECKED_STATES,
  DEFAULT_ENDLESS_RUNS,
  DEFAULT_PROGRAM_RUNS,
  DEFAULT_RUNS,
  DEFAULT_SIMULATION_ALPHA,
} from "../../markov/limits.js";
import { grouped } from "../../text/numbers.js";
import { lazyAction } from "../failure.js";
import {
  addChoiceFlags,
  addJobFlags,
  addQuestionFlags,
  NET_AIMS,
  parseSeed,
  parseShare,
  wholeNumberFrom,
} from "../flags.js";
import { addNetFlags } from "../net-flags.js";
import type { SimulateFlags } from "../simulation.js";
import { asCheck } from "../standard-output.js";
import { addWorldFlags } from "../world-flags.js";

const EXAMPLES = `
Examples:
  netodds simulate cave.yaml --runs 1e6
  netodds simulate levels/*.yaml --runs 30 --seed 7
  netodds simulate cave.yaml --runs 1 --trace
  netodds simulate cave.yaml --runs-csv runs.csv
  netodds simulate queue.cpn --until 100000 --warm-up 1000
  netodds simulate course/ --rules textbook --agent me.mjs
  netodds simulate course/ --rules textbook --agent-command "python3 me.py" --csv > grades.csv`;

const MAX_AGENT_SECONDS = 86_400;

function parseSeconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= MAX_AGENT_SECONDS) return value;
  throw new InvalidArgumentError(`Give seconds above 0 and up to ${grouped(MAX_AGENT_SECONDS)}, such as 0.5 or 30.`);
}

function parseCommand(text: string): string {
  if (text.trim() !== "") return text.trim();
  throw new InvalidArgumentError('Give the command that starts the program, such as "python3 me.py".');
}

/** Why these flags can't go together, if they can't. */
function clashIn(flags: SimulateFlags): string | undefined {
  if (flags.runsCsv === "-" && (flags.json || flags.trace || flags.csv))
    return "--runs-csv - leaves no room for --json, --csv or --trace on standard output. Name a file.";
  if (flags.agentCommand === undefined && flags.agentTimeout !== undefined)
    return "--agent-timeout is for a program. Add --agent-command, or leave it out.";
  return undefined;
}

export function addSimulateCommand(program: Command): void {
  const command = program
    .command("simulate")
    .description("Play worlds or nets at random, and check the results against the exact values.")
    .argument(
      "<path...>",
      "world files, folders of them, nets (modules, .cpn, PNML or .PNPRO), or - for standard input",
    )
    .option(
      "--runs <count>",
      `play this many games of each (default: ${grouped(DEFAULT_RUNS)}; with --until or --long-run: ${DEFAULT_ENDLESS_RUNS}; a program: ${DEFAULT_PROGRAM_RUNS}; grading by the textbook's rules: 1)`,
      wholeNumberFrom(1),
    )
    .option("--seed <number>", "repeat a simulation (default: a seed is drawn and reported)", parseSeed)
    .option(
      "--max-steps <count>",
      "count a longer game as unfinished (default: 10,000, more in large worlds, and none with --until)",
      wholeNumberFrom(1),
    )
    .option("--until <time>", "in a net with time, stop each run then, and give the averages of the long run")
    .option("--warm-up <time>", "leave the time up to this out of the averages and the monitors")
    .option("--alpha <rate>", "the chance of a false alarm, over all results", parseShare, DEFAULT_SIMULATION_ALPHA)
    .option("--trace", "also show the first game, step by step")
    .option("--runs-csv <file>", "write each run's outcome and steps; - prints them in place of the report")
    .option("--json", "print a line of JSON for each result")
    .addOption(new Option("--csv", "print a row for each result, for a spreadsheet").conflicts(["json", "trace"]))
    .addOption(
      new Option(
        "--agent-command <command>",
        "a program plays: it reads a line of JSON for each percept, and prints a word",
      )
        .argParser(parseCommand)
        .conflicts(["agent", "policy", "weights"]),
    )
    .option(
      "--agent-timeout <seconds>",
      `how long it may take over an answer (default: ${DEFAULT_AGENT_SECONDS})`,
      parseSeconds,
    )
    .addOption(
      new Option("--max-states <count>", "past this many states, simulate without exact values")
        .argParser(wholeNumberFrom(1))
        .default(DEFAULT_CHECKED_STATES, grouped(DEFAULT_CHECKED_STATES)),
    );
  addWorldFlags(addQuestionFlags(command, { isSimulation: true }), { allowsAll: true });
  addJobFlags(addChoiceFlags(addNetFlags(command, { sweeps: true }), NET_AIMS), ["maxSeconds", "jobs", "timings"])
    .addHelpText("after", EXAMPLES)
    .action((sources: string[], flags: SimulateFlags) => {
      const clash = clashIn(flags);
      if (clash) command.error(`error: ${clash}`);
      return asCheck(() => lazyAction(() => import("../simulation.js"), "simulatePaths")(sources, flags));
    });
}
