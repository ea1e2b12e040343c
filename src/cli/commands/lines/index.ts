import type { Command } from "commander";
import { addLinesAnalyzeCommand } from "./analyze.js";
import { addCheckCommand } from "./check.js";
import { addLinesGraphCommand } from "./graph.js";
import { addPlayCommand } from "./play.js";
import { addReplayCommand } from "./replay.js";
import { addLinesSimulateCommand } from "./simulate.js";
import { addTrainCommand } from "./train.js";

/** In the order of the help. */
const COMMANDS: ((lines: Command) => void)[] = [
  addCheckCommand,
  addPlayCommand,
  addReplayCommand,
  addLinesSimulateCommand,
  addTrainCommand,
  addLinesAnalyzeCommand,
  addLinesGraphCommand,
];

export function addLinesCommands(program: Command): void {
  const lines = program
    .command("lines")
    .description("The game Lines: check moves, play, simulate, train a player, and compute its odds.");
  for (const addCommand of COMMANDS) addCommand(lines);
}
