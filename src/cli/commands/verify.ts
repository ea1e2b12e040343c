import { type Command, Option } from "commander";
import { lazyAction } from "../failure.js";
import { addChoiceFlags, addJobFlags, NET_AIMS, parseShare, wholeNumberFrom } from "../flags.js";
import { addNetFlags } from "../net-flags.js";
import { addWorldFlags } from "../world-flags.js";

const EXAMPLES = `
Examples:
  netodds verify cave.yaml --wins 3530 --runs 10000
  netodds verify cave.yaml --wins 2310 --runs 10000 --max-steps 5
  netodds verify cave.yaml --results table.csv --row 1
  netodds verify cave.yaml --results output/reps_1
  netodds verify levels/ --results table.csv`;

export function addVerifyCommand(program: Command): void {
  const command = program
    .command("verify")
    .description("Test somebody's simulation results against the true odds of a world or a net.")
    .argument(
      "<path>",
      "the world, a folder of worlds, a net as a module, .cpn, PNML or .PNPRO, or - for standard input",
    )
    .option("--wins <count>", "how many runs were won", wholeNumberFrom(0))
    .option("--runs <count>", "how many runs there were", wholeNumberFrom(1))
    .addOption(
      new Option("--results <path>", "a summary table, a log of runs, or a file or folder from CPN Tools").conflicts([
        "wins",
        "runs",
      ]),
    )
    .option("--row <name>", "test only this row of a table")
    .option("--max-steps <count>", "the step at which runs were stopped, if the results don't say", wholeNumberFrom(1))
    .option("--alpha <rate>", "the chance that honest results fail any check at all", parseShare, 0.01)
    .option("--precision <share>", "say how many runs give the win rate to within this", parseShare)
    .option("--json", "print one line of JSON for each row");
  addJobFlags(addChoiceFlags(addNetFlags(addWorldFlags(command)), NET_AIMS))
    .addHelpText("after", EXAMPLES)
    .action(lazyAction(() => import("../verify-folder.js"), "verifyPath"));
}
