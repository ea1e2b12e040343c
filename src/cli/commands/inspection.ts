import { type Command, Option } from "commander";
import { GRAPH_FORMATS } from "../../api/names.js";
import { lazyAction } from "../failure.js";
import { addChoiceFlags, addJobFlags, NET_AIMS } from "../flags.js";
import { addNetFlags } from "../net-flags.js";
import { addWorldFlags } from "../world-flags.js";

/** `aims` says what a player can aim at. */
export function addGraphFlags(command: Command, aims: string): Command {
  command
    .addOption(
      new Option("--format <name>", "by default the extension of -o decides, or else dot").choices(GRAPH_FORMATS),
    )
    .option("-o, --output <file>", "write this file; x.tra also writes x.lab, x.sta and x.srew")
    .option("--decimal", "write probabilities as decimals, not fractions")
    .option("--net", "draw the net with its tokens instead, as dot or svg")
    .option("--bare", "leave the title and the legend out of a picture");
  return addJobFlags(addChoiceFlags(command, aims), ["maxStates", "maxSeconds", "jobs", "timings"]);
}

export function addGraphCommand(program: Command): void {
  const command = program
    .command("graph")
    .description("Write the reachability graph of a world or a net, as a picture or for another tool.")
    .argument("<file>", "the world or the net, or - for standard input");
  addNetFlags(addGraphFlags(addWorldFlags(command), NET_AIMS)).action(
    lazyAction(() => import("../inspection.js"), "writeGraphOfFile"),
  );
}

export function addSpaceCommand(program: Command): void {
  const command = program
    .command("space")
    .description("Report on the state space of a world or a net, as CPN Tools does.")
    .argument("<file>", "the world or the net, or - for standard input")
    .option("--json", "print the report as one line of JSON, with nothing abridged");
  addJobFlags(addNetFlags(addWorldFlags(command), { sweeps: true }), [
    "maxStates",
    "maxSeconds",
    "jobs",
    "timings",
  ]).action(lazyAction(() => import("../inspection.js"), "reportSpaces"));
}
