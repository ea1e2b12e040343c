/** The job that reads a user's files, as the command does. */

import { USUAL_KIND } from "../../api/kinds.js";
import { type Host, type Input, loadFile, type Unreadable } from "../../api/load.js";
import type { BuiltInAgent } from "../../api/names.js";
import { mainOf, type PageWorld, pageWorld, refuseModule } from "../../api/page.js";
import { FORMAT_NAMES, type Scenario } from "../../api/world-parts.js";
import { checkFileSize, decodeText } from "../../text/decode.js";
import { InputError, NetoddsError, type Notice } from "../../text/errors.js";
import { extensionOf, isModuleName } from "../../text/file-names.js";
import { quoted } from "../../text/safe.js";
import type { NetText } from "../net/setup.js";
import { failureOf, inPageTerms } from "../vocabulary.js";

export type OpenedWorld = PageWorld | { fault: Notice };

/** With a fault, `formats` are those that the file could be tried as. */
export type OpenedFile =
  { format?: string; worlds: OpenedWorld[] } | { net: NetText } | { fault: Notice; formats?: readonly string[] };

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

function openedWorld(input: Input | Unreadable): OpenedWorld {
  try {
    if ("error" in input) throw input.error;
    const scenario = input.data as Scenario;
    const [agent, ...others] = (scenario.agent?.split(",") ?? []) as BuiltInAgent[];
    const usersOwn = scenario.policy ?? [agent].find(isModuleName);
    if (usersOwn) {
      const cause = `This world is for ${quoted(usersOwn)}, which the page can't play.`;
      throw new InputError("not-in-studio", `${cause} Use the command, or take that line out of the file.`);
    }
    const warnings = input.warnings.map(inPageTerms);
    const message = `The file names several agents, and ${agent} plays. The others are under Agent.`;
    if (others.length > 0) warnings.push({ code: "several-agents", message });
    return { ...pageWorld(scenario, { agent }), warnings };
  } catch (error) {
    return { fault: failureOf(error) };
  }
}

function suggestsFormat(error: unknown): boolean {
  const parts = error instanceof NetoddsError ? error.fixes.flat() : [];
  return parts.some((part) => typeof part === "object" && "option" in part && part.option === "format");
}

export async function openFiles({ files, format }: { files: readonly File[]; format?: string }): Promise<OpenedFile> {
  const main = mainOf(files);
  const { name } = main;
  try {
    refuseModule(name);
    const beside = new Map<string, string>();
    for (const file of files)
      if (file !== main && extensionOf(file.name) === "sml") beside.set(file.name, decodeText(await bytesOf(file)));
    const host: Host = { read: () => bytesOf(main), readBeside: (_, used) => beside.get(used) };
    const inputs = await loadFile(name, { format }, host);
    const first = inputs.find((input) => "kind" in input);
    if (first && first.kind !== USUAL_KIND) return { net: { name, text: first.data as string, beside: [...beside] } };
    return { format: first?.origin.format, worlds: inputs.map(openedWorld) };
  } catch (error) {
    return { fault: failureOf(error), formats: format || suggestsFormat(error) ? FORMAT_NAMES : [] };
  }
}
