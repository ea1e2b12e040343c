import { type Command, Option } from "commander";
import { MOVE_KINDS, PRESETS } from "../../api/names.js";
import { lazyAction } from "../failure.js";
import {
  addChoiceFlags,
  addJobFlags,
  addQuestionFlags,
  coordinatesOf,
  parseSeed,
  parseShare,
  parseSize,
  wholeNumberFrom,
} from "../flags.js";
import { addAnalysisFlags } from "./analyze.js";
import { addGraphFlags } from "./inspection.js";

function addRulesFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--rules <preset>", "the preset that the other settings change (default: paper)").choices(PRESETS),
    )
    .option("--size <WxH>", "the board (default: 9x9)", parseSize)
    .option("--colours <count>", "the number of colours (default: 7)", wholeNumberFrom(1))
    .option("--line-length <count>", "the balls in a line that is removed (default: 5)", wholeNumberFrom(2))
    .option("--spawn <count>", "the new balls after a move that removes nothing (default: 3)", wholeNumberFrom(1))
    .option("--initial <count>", "the opening balls (default: 5; classic: 3)", wholeNumberFrom(0))
    .addOption(
      new Option("--moves <kind>", "how a ball steps (default: diagonal; classic: orthogonal)").choices(MOVE_KINDS),
    )
    .option("--jokers <chance>", "the chance that a new ball is a joker, such as 1/10 (default: 0)")
    .option("--goal <score>", "end the game once a player has this score", wholeNumberFrom(1));
}

function addPlayersFlags(command: Command, example: string): Command {
  return command
    .addOption(new Option("--players <list>", `several players who take turns, such as ${example}`).conflicts("player"))
    .option("--team", "let them play together: the sum of their scores counts");
}

const BOARD_ARGUMENT = ["[board]", "a board file to start from, in place of the random opening"] as const;

/** Any whole numbers will do: a cell off the board makes an invalid move, not a mistake in the command. */
function addCheckCommand(lines: Command): void {
  const command = lines
    .command("check")
    .description("Validate a move on a board, or list all valid moves.")
    .argument("<board>", "the board file, or - for standard input")
    .option("--from <X,Y>", "the ball to move, counted from 1,1 at the bottom left", coordinatesOf("cell"))
    .option("--to <X,Y>", "the cell to move it to", coordinatesOf("cell"))
    .option("--json", "print the result as one line of JSON");
  addRulesFlags(command).action(lazyAction(() => import("../lines/check.js"), "check"));
}

const PLAY_EXAMPLES = `
Examples:
  netodds lines play --rules classic --log game.jsonl
  netodds lines play --player greedy --seed 7 --max-moves 3 --trace
  netodds lines play --players human,greedy --jokers 1/10 --goal 50`;

function addPlayCommand(lines: Command): void {
  const command = lines
    .command("play")
    .description("Play a game on the generalized net, or watch a computer player.")
    .argument("[board]", "a board to begin from (default: a random opening)")
    .option("--player <name>", "let the computer play: random, greedy, learned, a file from lines train, or a module")
    .option(
      "--max-moves <count>",
      "stop after so many valid moves (default without a person: 10000)",
      wholeNumberFrom(0),
    )
    .option("--seed <number>", "repeat a game (default: a seed is drawn and reported)", parseSeed)
    .option("--trace", "show the tokens of the net at every step")
    .option("--log <file>", "record the game for lines replay; - is standard output")
    .option("--json", "print the result as one line of JSON")
    .addHelpText("after", PLAY_EXAMPLES);
  addRulesFlags(addPlayersFlags(command, "human,greedy")).action(
    lazyAction(() => import("../lines/play.js"), "playGame"),
  );
}

function addReplayCommand(lines: Command): void {
  const command = lines
    .command("replay")
    .description("Check a recorded game move by move. The log gives the rules; any flags must agree with them.")
    .argument("<log>", "a log of lines play, or - for standard input")
    .option("--trace", "show the tokens of the net at every step")
    .option("--json", "print the verdict as one line of JSON");
  addRulesFlags(command).action(lazyAction(() => import("../lines/check.js"), "replay"));
}

function addLinesSimulateCommand(lines: Command): void {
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
    .option("--max-states <count>", "past this many states, simulate without exact values", wholeNumberFrom(1))
    .option("--runs-csv <file>", "write a row for each game")
    .option("--json", "print each result as one line of JSON");
  addPlayersFlags(addQuestionFlags(command, { isSimulation: true }), "greedy,random");
  addJobFlags(addRulesFlags(command), ["maxSeconds", "jobs", "timings"]).action(
    lazyAction(() => import("../lines/simulate.js"), "simulateGames"),
  );
}

const TRAIN_EXAMPLES = `
Examples:
  netodds lines train --rules classic --size 7x7 --colours 5 -o small.json
  netodds lines train -o small.json --resume --rounds 100
  netodds lines simulate --rules classic --size 7x7 --colours 5 --player greedy,small.json`;

function addTrainCommand(lines: Command): void {
  const command = lines
    .command("train")
    .description("Learn a player for the given rules, from games that it plays itself.")
    .argument(...BOARD_ARGUMENT)
    .requiredOption("-o, --output <file>", "save the player here after every round, for --player")
    .option("--rounds <count>", "stop once the player has had this many rounds (default: 60)", wholeNumberFrom(1))
    .option("--resume", "go on from the player in that file, with its rules and seed")
    .option("--seed <number>", "repeat a training (default: a seed is drawn and reported)", parseSeed)
    .option("--net", "play on the generalized net, on one thread; the player is the same")
    .option("--trace", "do so, and show the tokens at every step")
    .option("--json", "print the result as one line of JSON")
    .addHelpText("after", TRAIN_EXAMPLES);
  addJobFlags(addRulesFlags(command), ["maxSeconds", "jobs", "timings"]).action(
    lazyAction(() => import("../lines/train.js"), "trainPlayer"),
  );
}

const ANALYZE_EXAMPLES = `
Examples:
  netodds lines analyze --size 3x2 --colours 2 --line-length 3 --spawn 1 --initial 2
  netodds lines analyze board.txt --colours 2 --line-length 3
  netodds lines analyze board.txt --colours 2 --line-length 3 --maximize cleared
  netodds lines analyze board.txt --colours 2 --line-length 3 --players 2 --goal 6 --maximize win_1`;

const AIMS = "cleared, reached, moves or score; with rivals win_1, win_2, tie, score_1 or score_2";

function addLinesAnalyzeCommand(lines: Command): void {
  const command = lines
    .command("analyze")
    .description("Compute the odds of random or best play on a small board, exactly or within proven bounds.")
    .argument(...BOARD_ARGUMENT)
    .option("--players <count>", "2 for rivals who race to --goal, in the seats 1 and 2", wholeNumberFrom(1));
  addJobFlags(addChoiceFlags(addRulesFlags(addAnalysisFlags(command)), AIMS, { saves: true }))
    .addHelpText("after", ANALYZE_EXAMPLES)
    .action(lazyAction(() => import("../lines/odds.js"), "analyzeGames"));
}

function addLinesGraphCommand(lines: Command): void {
  const command = lines
    .command("graph")
    .description("Write the graph of a small board's games, or draw the generalized net.")
    .argument(...BOARD_ARGUMENT);
  addGraphFlags(command, AIMS)
    .option(
      "--players <count>",
      "2 for rivals who race to --goal; with --net, any number, and the place where they wait",
      wholeNumberFrom(1),
    )
    .option("--learning", "with --net: the net of lines train, with the tokens α and β");
  addRulesFlags(command).action(lazyAction(() => import("../lines/odds.js"), "dumpGames"));
}

export function addLinesCommands(program: Command): void {
  const lines = program
    .command("lines")
    .description("The game Lines: check moves, play, simulate, train a player, and compute its odds.");
  addCheckCommand(lines);
  addPlayCommand(lines);
  addReplayCommand(lines);
  addLinesSimulateCommand(lines);
  addTrainCommand(lines);
  addLinesAnalyzeCommand(lines);
  addLinesGraphCommand(lines);
}
