import { aimOf, type PlayOptions } from "../../analysis/best-play.js";
import { type GraphSource, optimized, severalSeats, solved } from "../../analysis/graph.js";
import type { Monitor } from "../../markov/monitor.js";
import { fix, option } from "../../text/advice.js";
import { InputError } from "../../text/errors.js";
import { printable } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { writeCsv } from "./csv.js";
import { writeDot } from "./dot.js";
import type { WriteOptions } from "./elements.js";
import type { GraphFormat } from "./formats.js";
import { writeJson } from "./graphology.js";
import { writeDrn, writeLabels, writeLengthRewards, writeStates, writeTransitions } from "./model-checking.js";
import { writeGexf, writeGraphml } from "./xml.js";

/** The text of a file, made as it is read. */
export type FileText = Iterable<string>;

const CHUNK_CHARACTERS = 2 ** 16;

const WRITERS: Record<GraphFormat, (source: GraphSource, options: WriteOptions) => Promise<FileText[]>> = {
  dot: async (source, options) => [writeDot(await solved(source), options)],
  svg: async (source, { bare }) => {
    const { checkDrawable, drawGraph } = await import("../../draw/graph-painter.js");
    checkDrawable(source);
    return [[drawGraph({ ...(await solved(source)), name: printable(source.name) }, bare)]];
  },
  json: async (source, options) => [writeJson(await solved(source), options)],
  gexf: async (source, options) => [writeGexf(await solved(source), options)],
  graphml: async (source, options) => [writeGraphml(await solved(source), options)],
  csv: async (source, options) => [writeCsv(source.hasAim ? await optimized(source) : source, options)],
  prism: async (source, options) => [
    writeTransitions(source, options),
    writeLabels(source),
    writeStates(source),
    writeLengthRewards(source, options),
  ],
  drn: async (source, options) => [writeDrn(source, options)],
};

/** A model checker would solve another game: one whose seats help each other, or whose player sees everything. */
function checkFormatHolds(source: GraphSource, format: GraphFormat): void {
  const [seats, hidden] = [severalSeats(source), source.choices?.hidden];
  if (seats && format === "drn")
    throw new InputError("usage", {
      reason: `The game has the seats ${listed(seats.names)}, and a .drn file can't say whose choice is whose.`,
      fixes: ["write it as prism", fix`fix how all seats but one play, with ${option("seats")}`],
    });
  if (hidden && (format === "drn" || format === "prism"))
    throw new InputError("usage", {
      reason: `The game hides ${listed(hidden)}, and the player of an MDP sees everything.`,
      fixes: [fix`add ${option("maximize")} or ${option("minimize")}, to get the MDP of what the player knows`],
    });
}

/** The files of a format: one, or PRISM's in the order of `PRISM_FILES`. */
export async function graphFiles(source: GraphSource, format: GraphFormat, options: WriteOptions): Promise<FileText[]> {
  checkFormatHolds(source, format);
  return WRITERS[format](source, options);
}

/** For a picture of the net itself, which would be the same however it is played. */
export function refusePlay(play: PlayOptions): void {
  const aim = aimOf(play);
  if (!aim && play.policy == null && !play.seats) return;
  const given = option(aim ? (aim.direction === "max" ? "maximize" : "minimize") : play.seats ? "seats" : "policy");
  throw new InputError("usage", {
    reason: "A picture of the net shows no choices.",
    fixes: [fix`leave out ${given}`, fix`leave out ${option("net")} to get the graph`],
  });
}

/** Joins lines into pieces that are worth an `await`. */
export async function* inChunks(text: FileText, monitor: Monitor): AsyncGenerator<string> {
  let chunk = "";
  for (const line of text) {
    chunk += line;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    await monitor.report("writing");
    yield chunk;
    chunk = "";
  }
  if (chunk !== "") yield chunk;
}
