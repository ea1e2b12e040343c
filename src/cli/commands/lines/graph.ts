import type { Command } from "commander";
import { reportFailure } from "../../failure.js";
import { addGraphFlags, type GraphFlags } from "../../graph-flags.js";
import { addRulesFlags, type RulesFlags } from "./flags.js";
import { BOARD_ARGUMENT, readStart } from "./start.js";

export function addLinesGraphCommand(lines: Command): void {
  const command = lines
    .command("graph")
    .description("Write the graph of a small board's games, or draw the generalized net.")
    .argument(...BOARD_ARGUMENT);
  addRulesFlags(addGraphFlags(command, "cleared, reached, moves or score")).action(
    (source: string | undefined, flags: GraphFlags & RulesFlags) =>
      dumpGames(source, flags).catch((error) => reportFailure(error, { source })),
  );
}

async function dumpGames(source: string | undefined, flags: GraphFlags & RulesFlags): Promise<void> {
  const [{ linesGame }, { writeGraph }] = await Promise.all([
    import("../../../lines/odds/analyze.js"),
    import("../../graph-output.js"),
  ]);
  const { rules, board } = await readStart(source, flags);
  await writeGraph(flags, {
    game: linesGame(rules, board, flags),
    drawNet: async (format) => (await import("../../../lines/net-drawing.js")).drawLinesNet(format),
  });
}
