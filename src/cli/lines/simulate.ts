import { questionsIn } from "../../analysis/questions/index.js";
import {
  comparePlayers,
  linesSimulationReport,
  type PlayerChoice,
  playManyGames,
  type SamplingOfGames,
  warningsByPlayer,
} from "../../api/lines-play.js";
import { csvText } from "../../text/csv.js";
import { InputError } from "../../text/errors.js";
import { EXIT_CHECK_FAILED } from "../failure.js";
import type { JobFlags } from "../flags.js";
import { playOf } from "../game-options.js";
import { recipeFor, simulationJob } from "../playing.js";
import { printJson, printReport, printWarning } from "../terminal.js";
import { inCommandTerms } from "../vocabulary.js";
import { namesIn, type PlayersFlags, readPlayer } from "./players.js";
import { type RulesFlags, readStart } from "./start.js";

interface SimulateFlags extends RulesFlags, PlayersFlags, JobFlags {
  policy?: string;
  runs?: number;
  maxMoves?: number;
  seed?: number;
  alpha?: number;
  runsCsv?: string;
  json?: boolean;
}

async function readPlayers(list?: string): Promise<PlayerChoice[] | undefined> {
  return list === undefined ? undefined : Promise.all(namesIn(list).map((name) => readPlayer(name)));
}

export async function simulateGames(source: string | undefined, flags: SimulateFlags): Promise<void> {
  const { runs, maxMoves, seed, alpha, team, runsCsv } = flags;
  if (flags.json && runsCsv === "-")
    throw new InputError("usage", "--json and --runs-csv - would share standard output. Give the rows a file.");
  const start = await readStart(source, flags);
  const { rules, board } = start;
  const [alone = [], players] = [await readPlayers(flags.player), await readPlayers(flags.players)];
  const [{ policy }, questions] = [await playOf(flags), questionsIn(flags)];
  const compares = alone.length > 1 && !policy && !team;
  const all = await simulationJob(flags, async (job, log) => {
    const options: SamplingOfGames = {
      ...{ ...job, ...questions, runs, maxMoves, seed, alpha },
      onGames: log && ((batch, game, player) => log(batch, game, { player: csvText(player) })),
      recipeFor: (seats) => recipeFor({ seats }, questions),
    };
    if (compares) return comparePlayers(alone, rules, board, options);
    return [await playManyGames(rules, board, { ...options, player: alone[0], players, team, policy })];
  });
  const results = all.map(({ view }) => view);
  if (results.some(({ consistent }) => consistent === false)) process.exitCode = EXIT_CHECK_FAILED;
  if (flags.json) for (const result of results) printJson(result);
  else if (runsCsv !== "-") printReport(linesSimulationReport(all, start));
  for (const warning of compares ? warningsByPlayer(results, inCommandTerms) : results[0].warnings)
    printWarning(warning, source);
}
