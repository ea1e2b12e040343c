import { type AnyGame, type DumpOptions, dumpGraph } from "../../api/any-game.js";
import type { GraphFormat } from "../../api/names.js";
import { LimitError } from "../../text/errors.js";
import { loadNet } from "../net/jobs/describe.js";
import type { NetSetup } from "../net/setup.js";
import type { JobContext } from "../worker/protocol.js";
import type { Subject } from "../wumpus/player.js";

const MAX_GRAPH_CHARACTERS = 500e6;

async function gameIn(of: Subject | NetSetup, name: string): Promise<[AnyGame, DumpOptions]> {
  if ("file" in of) return [(await loadNet(of)).net, { outcomes: of.outcomes, target: of.target }];
  const { scenario, ...player } = of;
  return [{ ...scenario, name }, player];
}

export async function graphFile(
  { of, name, format, bare }: { of: Subject | NetSetup; name: string; format: GraphFormat; bare: boolean },
  context: JobContext,
): Promise<Blob> {
  const [game, options] = await gameIn(of, name);
  const chunks: string[] = [];
  let characters = 0;
  for await (const chunk of dumpGraph(game, { ...options, ...context, format, bare })) {
    chunks.push(chunk);
    characters += chunk.length;
    if (characters > MAX_GRAPH_CHARACTERS)
      throw new LimitError(
        "graph-too-large",
        'This graph is too large for a page. Run "netodds graph" on a saved file.',
      );
  }
  return new Blob(chunks);
}
