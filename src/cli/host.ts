/** Gives the library what only the command has: files, and the user's modules. */

import { lstatSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Host } from "../api/load.js";
import { type Setting, withParameters } from "../api/names.js";
import { decodeText } from "../text/decode.js";
import { isMapping } from "../text/document.js";
import { InputError } from "../text/errors.js";
import { claimInput } from "./file-guard.js";
import { readInput } from "./input.js";
import { defaultExportOf, userFailure, withoutChanceOrHanging } from "./user-code.js";

function madeWith(make: (parameters: Setting) => unknown, source: string, parameters: Setting): Promise<unknown> {
  return withParameters(parameters, (watched) =>
    withoutChanceOrHanging(source, () => make(watched)).catch((thrown) => {
      throw userFailure("The module's function fails", thrown, source);
    }),
  );
}

/** A search runs the same rules on thousands of worlds. */
const loadedRules = new Map<string, Promise<unknown>>();

export async function rulesFrom(source: string): Promise<(world: object, parameters: Setting) => unknown> {
  if (!loadedRules.has(source)) loadedRules.set(source, defaultExportOf(source));
  const exported = await loadedRules.get(source);
  if (typeof exported === "function") return exported as () => unknown;
  const fix = "Write export default (world, parameters) => ({ places, transitions, outcomes }).";
  throw new InputError("bad-module", `The module's default export is no function of a world. ${fix}`, { source });
}

export async function runRules(source: string, parameters: Setting, world: object): Promise<unknown> {
  const make = await rulesFrom(source);
  return madeWith((watched) => make(world, watched), source, parameters);
}

export const HOST: Host = {
  read: readInput,

  /** A link could lead out of the folder, so only a plain file is read. */
  readBeside(source, name) {
    const path = join(dirname(source), name);
    if (source === "-" || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    claimInput(path, path);
    try {
      return decodeText(readFileSync(path));
    } catch {
      return undefined;
    }
  },

  async run(source, parameters) {
    const exported = await defaultExportOf(source);
    if (typeof exported === "function") return madeWith(exported as () => unknown, source, parameters);
    if (!isMapping(exported) || Object.keys(parameters).length === 0) return exported;
    const fix = "To give it some, export a function, such as export default ({ n = 2 }) => ({ places, transitions }).";
    throw new InputError("unknown-parameter", `The net takes no parameters. ${fix}`);
  },
};
