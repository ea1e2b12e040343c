/** Nets in files: modules, and other tools'. */

import type { PlayOptions } from "../../analysis/best-play.js";
import { combinationsOf, type SweepOptions } from "../../formats/parameters.js";
import { readPolicy } from "../../formats/policy-file.js";
import { netFormatOf, readNet } from "../../formats/read-net.js";
import { defineNet, definitionOf, type PetriNet } from "../../nets/compile.js";
import type { NetDefinition } from "../../nets/definition.js";
import type { NetOptions } from "../../nets/game.js";
import { hardestFirst, methodRemark, rankedTables, summaryTable } from "../../report/comparison.js";
import { decodeText } from "../../text/decode.js";
import { isMapping } from "../../text/document.js";
import { InputError } from "../../text/errors.js";
import { isModuleName, stemOf } from "../../text/file-names.js";
import { counted } from "../../text/numbers.js";
import { printable, shown } from "../../text/safe.js";
import type { Kind } from "../kind.js";
import { netSubject } from "./subject.js";

export function netFromModule(made: unknown, source: string): PetriNet {
  if (!isMapping(made)) {
    const fault =
      made === undefined ? "The module has no default export." : `The module gives ${shown(made)}, not a net.`;
    throw new InputError(
      "bad-module",
      `${fault} Write export default { places, transitions }, or a function that returns that.`,
    );
  }
  // The module's defineNet is another copy than ours, so its net is known by shape and not by class.
  const definition =
    "compiled" in made ? definitionOf(made as unknown as PetriNet) : (made as unknown as NetDefinition);
  return defineNet({ ...definition, name: definition.name ?? stemOf(source) });
}

/** Its data is the file's text, unless that is a module. */
export const NETS: Kind<string | undefined, PetriNet | NetDefinition, NetOptions & PlayOptions & SweepOptions> = {
  async read({ source, content, warnings }, options) {
    const data = isModuleName(source) ? undefined : decodeText(await content());
    const format = data === undefined ? "module" : netFormatOf(data);
    const all = combinationsOf(options);
    return all.map((parameters) => ({
      kind: "net",
      origin: { source, format, parameters },
      place: { source, parameters },
      data,
      warnings,
    }));
  },

  async build({ origin: { source = "", parameters = {} }, data }, host, warnings) {
    if (data === undefined) {
      if (!host.run) throw new InputError("bad-module", "A module is code, which only the command runs. Import it.");
      return netFromModule(await host.run(source, parameters), source);
    }
    const read = await readNet(data, { source, parameters, readBeside: (name) => host.readBeside(source, name) });
    warnings.push(...read.warnings);
    return read.net;
  },

  subjectOf: netSubject,

  readPolicy: async (content, source) => (await readPolicy(content, source)).toTable(),

  compare(rows) {
    const sources = new Set(rows.map(({ identity }) => identity?.[0][1]));
    const isSweep = sources.size === 1;
    return {
      title: isSweep ? printable(rows[0].name) : counted(rows.length, "net"),
      details: isSweep ? `${counted(rows.length, "setting")}, from ${[...sources]}` : "hardest first",
      sections: [
        summaryTable(isSweep ? rows : hardestFirst(rows), false),
        ...(isSweep ? rankedTables(rows) : []),
        methodRemark(rows, "net"),
      ],
    };
  },
};
