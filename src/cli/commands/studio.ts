import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { printable } from "../../text/safe.js";
import { checkExtension } from "../extensions.js";
import { reportFailure } from "../failure.js";
import { addNetFlags, type NetFlags } from "../net-flags.js";
import { type StudioWorldFlags, worldOpening } from "../studio-world.js";
import { printLines, printWarning } from "../terminal.js";
import { addWorldFlags } from "../worlds.js";

interface StudioFlags extends StudioWorldFlags, NetFlags {
  output?: string;
}

export function addStudioCommand(program: Command): void {
  const command = program
    .command("studio")
    .description("Open a page on which to paint a world and watch its odds, fire a net, or play Lines.")
    .argument("[file]", "the world, or the .cpn or PNML net, to begin with (default: the classic world)")
    .option("-o, --output <file>", "write the page, one HTML file that needs no network, without opening it");
  addNetFlags(addWorldFlags(command)).action((source: string | undefined, flags: StudioFlags) =>
    writeStudio(source, flags).catch((error) => reportFailure(error, { source })),
  );
}

async function writeStudio(source: string | undefined, flags: StudioFlags): Promise<void> {
  checkExtension(flags.output ?? "-", "a web page", ["html", "htm"]);
  const [{ openInBrowser, studioPage }, { writeOutputs }] = await Promise.all([
    import("../studio-page.js"),
    import("../output.js"),
  ]);
  const net = await (await import("../studio-net.js")).netOpening(source, flags);
  const opening = await worldOpening(net ? undefined : source, flags);
  const path = flags.output ?? join(mkdtempSync(join(tmpdir(), "netodds-")), "studio.html");
  await writeOutputs([path], ([output]) => output.write(studioPage({ ...opening, net })));
  for (const warning of opening.warnings) printWarning(warning, source);
  if (flags.output !== undefined) return;
  const opened = await openInBrowser(path);
  printLines([
    opened ? `Opened ${printable(path)}` : `No browser could be started. Open this file in one: ${printable(path)}`,
  ]);
}
