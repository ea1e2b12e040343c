import type { Command } from "commander";
import { lazyAction } from "../failure.js";
import { addChoiceFlags, addJobFlags, another } from "../flags.js";
import { addAnalysisFlags } from "./analyze.js";

export function addSolveCommand(program: Command): void {
  const command = program
    .command("solve")
    .description("Solve a Markov chain (DTMC or CTMC), an MDP or a turn-based game from PRISM or Storm.")
    .argument("<file>", "a .tra, .pexp or .drn file, gzipped or not, or - for standard input")
    .option(
      "--target <states>",
      "a label, a condition on labels, or numbers such as 3,5 (default: done, or the only label, or all absorbing states)",
    )
    .option("--start <state>", "the state to start from (default: the one labelled init)")
    .option("--reward <name>", "the reward model to total, by name or by number from 1 (default: the first)")
    .option("--rates", "the numbers of a .tra file are the rates of a CTMC")
    .option("--lab <file>", "labels (default: the .lab file beside the chain)")
    .option(
      "--srew <file>",
      "state rewards; may be repeated (with no --srew or --trew: those beside the chain)",
      another,
    )
    .option(
      "--trew <file>",
      "transition rewards; may be repeated (with no --srew or --trew: those beside the chain)",
      another,
    );
  addJobFlags(addChoiceFlags(addAnalysisFlags(command), "probability, steps or reward", { saves: true })).action(
    lazyAction(() => import("../chains.js"), "solve"),
  );
}
