import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { LimitError } from "../../text/errors.js";
import { printable } from "../../text/safe.js";
import type { AgentFlags } from "../agent-flags.js";
import { checkExtension } from "../extensions.js";
import { reportFailure } from "../failure.js";
import { addNetFlags, type NetFlags } from "../net-flags.js";
import { printLines, printWarning } from "../terminal.js";
import { addWorldFlags, readOneWorld, type WorldFlags } from "../worlds.js";

interface StudioFlags extends WorldFlags, AgentFlags, NetFlags {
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
  const [
    { CLASSIC_WORLD, openInBrowser, studioPage },
    { writeOutputs },
    { MAX_STUDIO_ROOMS, toScenario },
    { playingOf },
    { pagePlayer },
  ] = await Promise.all([
    import("../studio-page.js"),
    import("../output.js"),
    import("../../wumpus/scenario.js"),
    import("../playing.js"),
    import("../../wumpus/page-player.js"),
  ]);
  const net = await (await import("../studio-net.js")).netOpening(source, flags);
  const { scenario, warnings } =
    source === undefined || net
      ? { scenario: toScenario({ ...CLASSIC_WORLD, start: flags.start }), warnings: [] }
      : await readOneWorld(source, flags);
  if (scenario.size[0] * scenario.size[1] > MAX_STUDIO_ROOMS) {
    throw new LimitError(
      "world-too-large",
      "The studio takes worlds of up to 256x256 rooms. Use netodds analyze for this one.",
    );
  }
  const { agent, weights } = pagePlayer(scenario, await playingOf(flags));
  const path = flags.output ?? join(mkdtempSync(join(tmpdir(), "netodds-")), "studio.html");
  await writeOutputs([path], ([output]) => output.write(studioPage({ scenario, agent, weights, warnings, net })));
  for (const warning of warnings) printWarning(warning, source);
  if (flags.output !== undefined) return;
  const opened = await openInBrowser(path);
  printLines([
    opened ? `Opened ${printable(path)}` : `No browser could be started. Open this file in one: ${printable(path)}`,
  ]);
}
