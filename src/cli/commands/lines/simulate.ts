import type { Command } from "commander";
import { reportFailure } from "../../failure.js";
import { addJobFlags } from "../../job-flags.js";
import { parseSeed, parseShare, wholeNumberFrom } from "../../options.js";
import { addPlayersFlags, addRulesFlags } from "./flags.js";
import type { SimulateFlags } from "./simulate-games.js";
import { BOARD_ARGUMENT } from "./start.js";

export function addLinesSimulateCommand(lines: Command): void {
  const command = lines
    .command("simulate")
    .description("Estimate a player's moves, score and chance of clearing the board.")
    .argument(...BOARD_ARGUMENT)
    .option(
      "--player <name>",
      "random (the default), greedy, learned, a file from lines train, or a module; a list compares them on the same seeds",
    )
    .option("--policy <file>", "play by the moves that lines analyze has saved")
    .option("--runs <count>", "play this many games (default: 10,000 for random, else 100)", wholeNumberFrom(1))
    .option(
      "--max-moves <count>",
      "cut a game off after this many moves (default: 100,000; fewer with a trained player)",
      wholeNumberFrom(1),
    )
    .option("--seed <number>", "repeat a simulation (default: a seed is drawn and reported)", parseSeed)
    .option("--alpha <rate>", "the chance that an interval misses (default: 0.001)", parseShare)
    .option("--runs-csv <file>", "write a row for each game")
    .option("--json", "print each result as one line of JSON");
  addJobFlags(addRulesFlags(addPlayersFlags(command, "greedy,random")), ["jobs", "timings"]).action(
    async (source: string | undefined, flags: SimulateFlags) => {
      const { simulateGames } = await import("./simulate-games.js");
      await simulateGames(source, flags).catch((error) => reportFailure(error, { json: flags.json, source }));
    },
  );
}
