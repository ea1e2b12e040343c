/** Worlds in files. */

import { combinationsOf, type SweepOptions } from "../../formats/parameters.js";
import { netFormatOf } from "../../formats/read-net.js";
import { methodRemark, type Summary, summaryTable } from "../../report/comparison.js";
import type { Report } from "../../report/sections.js";
import { decodeText } from "../../text/decode.js";
import { InputError, NetoddsError } from "../../text/errors.js";
import { extensionOf, isModuleName } from "../../text/file-names.js";
import { counted, grouped } from "../../text/numbers.js";
import { printable } from "../../text/safe.js";
import type { BatchCounts, GameFile, Input, Kind, Unreadable } from "../kind.js";
import { agentName } from "./agents/spec.js";
import { toActionTable } from "./formats/action-table.js";
import { type ReadOptions, readEachWorld, type WorldEntries } from "./formats/index.js";
import { simulationColumns, WORLD_COLUMNS } from "./report/columns.js";
import { rankingReport } from "./report/ranking.js";
import type { Scenario } from "./scenario.js";
import type { AgentOptions } from "./setup.js";
import { type AnalyzeOptions, worldSubject } from "./subject.js";

export interface WorldFileOptions extends Pick<ReadOptions, "format" | "start"> {
  /** Only the world in this position of the file, from 1. */
  world?: number;
  /** In place of `agent`: several, to compare. */
  agents?: readonly NonNullable<AgentOptions["agent"]>[];
  /** Whether the rules are a module's, which takes the next two. Otherwise either makes a net of a .cpn. */
  hasModule?: boolean;
  parameters?: SweepOptions["parameters"];
  outcomes?: unknown;
}

const ROOM_NAME = />\s*R[\s_]*\d+\s*</i;
/** Such a file is no net either. */
const CANNOT_RUN = ["bad-xml", "bad-inscription", "unknown-name", "unread-use", "unsupported"];
/** Larger worlds go one at a time, so that each may have all the memory and threads, and shows its progress. */
const MAX_SHARED_ROOMS = 256 * 256;

/** A .cpn is a world if it is laid out as one and behaves as the paper's net. Otherwise this passes it on. */
function worldsOfCpn(
  file: GameFile,
  text: string,
  read: () => WorldEntries,
  hasStart: boolean,
): WorldEntries | undefined {
  if (!ROOM_NAME.test(text)) return undefined;
  try {
    const worlds = read();
    for (const entry of worlds.entries) if ("error" in entry && entry.error.code === "edited-net") throw entry.error;
    return worlds;
  } catch (error) {
    if (!(error instanceof NetoddsError) || CANNOT_RUN.includes(error.code)) throw error;
    // What fails only with another start is that start's fault.
    if (hasStart && error.code !== "edited-net" && error.code !== "not-wumpus-net") throw error;
    // The fix for a faulty layout would make another net of it.
    const cause =
      error.code === "edited-net" ? error.reason : "Its places are named as rooms, but it is no plain Wumpus world.";
    if (error.code !== "not-wumpus-net")
      file.warnings.push({ code: "edited-net", message: `${cause} It is run as written.`, line: error.line });
    return undefined;
  }
}

async function entriesOf(
  file: GameFile,
  options: WorldFileOptions,
  readBeside: ReadOptions["readBeside"],
): Promise<WorldEntries | undefined> {
  const { source, mustBeUsual } = file;
  const { format, start, parameters, outcomes } = options;
  if (!mustBeUsual && (format === "net" || isModuleName(source) || /^pn(ml|pro)$/.test(extensionOf(source))))
    return undefined;
  const content = await file.content();
  const read = (): WorldEntries =>
    readEachWorld(content, { source: source === "-" ? undefined : source, start, format, readBeside });
  if (mustBeUsual) return read();
  const text = decodeText(content);
  const netFormat = /^\s*</.test(text) ? netFormatOf(text) : undefined;
  if (!netFormat) return read();
  return netFormat === "cpn" && (options.hasModule || (parameters ?? outcomes) === undefined)
    ? worldsOfCpn(file, text, read, start !== undefined)
    : undefined;
}

/** The world once for each setting of a module's parameters. */
function swept(input: Input<Scenario> | Unreadable, options: WorldFileOptions): (Input<Scenario> | Unreadable)[] {
  if ("error" in input || !options.hasModule || !options.parameters) return [input];
  return combinationsOf(options).map((parameters) => ({
    ...input,
    origin: { ...input.origin, parameters },
    place: { ...input.place, parameters },
  }));
}

/** One world with several settings keeps their order. Undefined if the rows are anything else. */
function sweepReport(rows: readonly Summary[], { verdict }: BatchCounts): Report | undefined {
  const [{ name, origin = [], inFull }] = rows;
  if (inFull || rows.some((row) => !row.setting || `${row.origin}` !== `${origin}`)) return undefined;
  const table = summaryTable(
    rows.map((row) => ({ ...row, origin: [] })),
    false,
  );
  return {
    title: printable(name),
    details: `${counted(rows.length, "setting")}, from ${origin[1][1]}`,
    sections: [table, { paragraphs: verdict ? [verdict] : [] }, methodRemark(rows, "setting")],
  };
}

export const WORLDS: Kind<Scenario, Scenario, WorldFileOptions & AnalyzeOptions> = {
  async read(file, options, host) {
    const { source } = file;
    const { format, entries } = (await entriesOf(file, options, (name) => host.readBeside(source, name))) ?? {};
    if (!entries) return undefined;
    const inputs = entries.map((entry, index): Input<Scenario> | Unreadable => {
      const place = { source, world: entries.length > 1 ? index + 1 : undefined };
      if ("error" in entry) return { place, error: entry.error };
      const { scenario: data, warnings } = entry;
      const isLarge = data.size[0] * data.size[1] > MAX_SHARED_ROOMS;
      return { kind: "world", origin: { source, world: index + 1, format }, place, data, warnings, isLarge };
    });
    const { world } = options;
    if (world === undefined || world <= inputs.length)
      return (world === undefined ? inputs : [inputs[world - 1]]).flatMap((input) => swept(input, options));
    const fix = inputs.length > 1 ? `Give --world a number from 1 to ${grouped(inputs.length)}.` : "Leave out --world.";
    throw new InputError(
      "no-such-world",
      `There is no world ${grouped(world)}: this file has ${counted(inputs.length, "world")}. ${fix}`,
    );
  },

  variants(input, { agents, agent, policy, contestant }: WorldFileOptions & Parameters<typeof worldSubject>[1]) {
    const named = (agent ?? policy ?? contestant) ? undefined : input.data.agent?.split(",");
    const all = agents ?? (named as typeof agents) ?? [];
    if (all.length < 2) return [input];
    return all.map((each) => ({
      ...input,
      place: { ...input.place, agent: agentName({ agent: each }) },
      options: { agent: each },
    }));
  },

  build: ({ data }) => data,
  subjectOf: worldSubject,
  readPolicy: async (content, source) => toActionTable(content, source),
  columns: WORLD_COLUMNS,
  simulationColumns,
  compare: (rows, counts) => sweepReport(rows, counts) ?? rankingReport(rows, counts),
};
