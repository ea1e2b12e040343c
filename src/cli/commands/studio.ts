import type { Command } from "commander";
import { lazyAction } from "../failure.js";
import { addNetFlags } from "../net-flags.js";
import { addWorldFlags } from "../world-flags.js";

export function addStudioCommand(program: Command): void {
  const command = program
    .command("studio")
    .description("Open a page on which to paint a world and watch its odds, fire a net, or play Lines.")
    .argument("[file]", "the world, or the .cpn, PNML or .PNPRO net, to begin with (default: the classic world)")
    .option("-o, --output <file>", "write the page, one HTML file that needs no network, without opening it");
  addNetFlags(addWorldFlags(command)).action(lazyAction(() => import("../studio.js"), "writeStudio"));
}
