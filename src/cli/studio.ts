import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { USUAL_KIND } from "../api/kinds.js";
import { type Host, open } from "../api/load.js";
import { pageWorld, refuseModule } from "../api/page.js";
import { type Scenario, toScenario } from "../api/world-parts.js";
import { InputError, type Notice } from "../text/errors.js";
import { printable } from "../text/safe.js";
import { checkExtension } from "./extensions.js";
import { type GameFlags, optionsOf } from "./game-options.js";
import { HOST } from "./host.js";
import { oneInput } from "./inputs.js";
import { writeOutputs } from "./output.js";
import { printLines, printWarning } from "./terminal.js";

/** The bundle's chunks are all in one folder, beside the page's. */
const TEMPLATE = new URL("../studio/page.html", import.meta.url);

const CLASSIC_WORLD: Scenario = {
  name: "Classic",
  size: [4, 4],
  start: [1, 1],
  wumpus: [[1, 3]],
  treasure: [[2, 3]],
  pits: [
    [3, 1],
    [3, 3],
    [4, 4],
  ],
  walls: [],
};

/** What the page opens with: by default the classic world. A net is built here first, so that a fault is told at once. */
async function openingOf(
  source: string | undefined,
  flags: GameFlags,
): Promise<{ opening: object; warnings: readonly Notice[] }> {
  refuseModule(source);
  const input = source === undefined ? undefined : await oneInput(source, flags);
  const options = await optionsOf(flags, input && new Set([input.kind]));
  if (!input || input.kind === USUAL_KIND) {
    const { data = toScenario({ ...CLASSIC_WORLD, start: flags.start }), warnings = [] } = input ?? {};
    return { opening: pageWorld(data as Scenario, options, warnings), warnings };
  }
  if (flags.policy !== undefined)
    throw new InputError("usage", "A net in the studio follows no --policy. Leave it out.");
  const beside = new Map<string, string | undefined>();
  const readBeside: Host["readBeside"] = (net, name) => beside.set(name, HOST.readBeside(net, name)).get(name);
  const { origin, warnings } = await open(input, options, { ...HOST, readBeside });
  // Only the bare name, since the page may be mailed.
  const file = { name: source === "-" ? "net" : basename(source as string), text: input.data, beside: [...beside] };
  const net = { file, parameters: origin.parameters, outcomes: flags.outcome ?? [], target: flags.target };
  return { opening: { ...pageWorld(CLASSIC_WORLD, {}), net }, warnings };
}

/** The whole studio, with what it opens with. No `<` of the user's reaches the HTML parser. */
function studioPage(opening: object): string {
  const json = JSON.stringify(opening).replaceAll("<", "\\u003c");
  const element = `<script id="opening" type="application/json">${json}</script>`;
  return readFileSync(TEMPLATE, "utf8").replace("<!-- opening -->", () => element);
}

/** Resolves to whether a browser seems to have started. One that is still running after a moment has. */
function openInBrowser(path: string): Promise<boolean> {
  const opener = process.env.BROWSER || { darwin: "open", win32: "explorer" }[process.platform as string] || "xdg-open";
  const child = spawn(opener, [pathToFileURL(path).href], { detached: true, stdio: "ignore" });
  child.unref();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 1000, true);
    const settle = (started: boolean): void => {
      clearTimeout(timer);
      resolve(started);
    };
    child.on("error", () => settle(false));
    // Explorer reports a failure even when it has opened the file.
    child.on("exit", (status) => settle(status === 0 || opener === "explorer"));
  });
}

export async function writeStudio(source: string | undefined, flags: GameFlags & { output?: string }): Promise<void> {
  checkExtension(flags.output ?? "-", "a web page", ["html", "htm"]);
  const { opening, warnings } = await openingOf(source, flags);
  const path = flags.output ?? join(mkdtempSync(join(tmpdir(), "netodds-")), "studio.html");
  await writeOutputs([path], ([output]) => output.write(studioPage(opening)));
  for (const warning of warnings) printWarning(warning, source);
  if (flags.output !== undefined) return;
  const opened = await openInBrowser(path);
  printLines([
    opened ? `Opened ${printable(path)}` : `No browser could be started. Open this file in one: ${printable(path)}`,
  ]);
}
