import { questionsIn } from "../../analysis/questions/index.js";
import { refusePlay } from "../../api/inspection.js";
import { drawLinesNet, firstStandings, type NetExtensions } from "../../api/lines-parts.js";
import { linesSubject } from "../../api/lines-play.js";
import type { Opened } from "../../api/load.js";
import { InputError } from "../../text/errors.js";
import { type AnalysisFlags, analyzeAlone } from "../analysis.js";
import type { ChoiceFlags } from "../flags.js";
import { playOf } from "../game-options.js";
import { type GraphFlags, writeGraph } from "../inspection.js";
import { type RulesFlags, readStart } from "./start.js";

type LinesGraphFlags = GraphFlags & RulesFlags & NetExtensions;

export async function dumpGames(source: string | undefined, flags: LinesGraphFlags): Promise<void> {
  if (!flags.net && flags.learning) throw new InputError("usage", "--learning is for a drawing of the net. Add --net.");
  if (flags.net) refusePlay(flags);
  const opened = await openLines(source, flags.net ? { ...flags, players: 1 } : flags);
  const extensions = { players: firstStandings(flags.players).scores.length, learning: flags.learning };
  const drawNet = async (format: "dot" | "svg", isBare?: boolean): Promise<string> =>
    drawLinesNet(format, extensions, isBare);
  await writeGraph(flags, async () => ({ ...opened, subject: { ...opened.subject, drawNet } }));
}

async function openLines(
  source: string | undefined,
  flags: RulesFlags & ChoiceFlags & { players?: number },
): Promise<Opened> {
  const start = await readStart(source, flags);
  return {
    subject: await linesSubject(start, { ...(await playOf(flags)), players: flags.players }),
    origin: {},
    warnings: [],
  };
}

export async function analyzeGames(source: string | undefined, flags: RulesFlags & AnalysisFlags): Promise<void> {
  const opened = await openLines(source, flags);
  await analyzeAlone({ source }, flags, questionsIn(flags), async () => opened);
}
