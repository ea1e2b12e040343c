import { questionsIn } from "../../analysis/questions/index.js";
import { comparing, entrantOf, type PlayerChoice, seatsOf } from "../../api/lines-play.js";
import { InputError } from "../../text/errors.js";
import { playOf } from "../game-options.js";
import { type SimulateFlags, simulateAll } from "../simulation.js";
import { namesIn, type PlayersFlags, readPlayer } from "./players.js";
import { type RulesFlags, readStart } from "./start.js";

type LinesFlags = SimulateFlags & RulesFlags & PlayersFlags & { maxMoves?: number };

async function readPlayers(list?: string): Promise<PlayerChoice[] | undefined> {
  return list === undefined ? undefined : Promise.all(namesIn(list).map((name) => readPlayer(name)));
}

export async function simulateGames(source: string | undefined, flags: LinesFlags): Promise<void> {
  const { runs, maxMoves, team } = flags;
  if (flags.json && flags.runsCsv === "-")
    throw new InputError("usage", "--json and --runs-csv - would share standard output. Give the rows a file.");
  const start = await readStart(source, flags);
  const [alone = [], players] = [await readPlayers(flags.player), await readPlayers(flags.players)];
  const [{ policy }, playing] = [await playOf(flags), questionsIn(flags)];
  const given = { ...playing, runs, maxMoves, policy };
  const { tables, options } =
    alone.length > 1 && !policy && !team
      ? comparing(alone, start, given)
      : { tables: [seatsOf(start, { player: alone[0], players, team, policy })], options: given };
  const items = tables.map((data) => {
    const player = tables.length > 1 ? entrantOf(data.players[0], data.rules).name : undefined;
    return { kind: "lines", origin: {}, place: { source, player }, data, warnings: [] };
  });
  await simulateAll({ items, playing, options }, flags);
}
