/** The formats in which other tools keep nets. A reader is loaded at its first use. */

import type { NetPage } from "../draw/diagram.js";
import type { PetriNet } from "../nets/compile.js";
import { decodeText, inFile } from "../text/decode.js";
import { InputError, type Notice } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import type { NetFile, ReadNetOptions } from "./net-file.js";

export type { ReadNetOptions };

/** A format's name is also its extension. `root` is the name of its root element. */
const READERS = {
  cpn: {
    root: "workspaceElements",
    takesParameters: true,
    load: async () => (await import("./cpn/read-cpn.js")).readCpn,
  },
  pnml: { root: "pnml", takesParameters: false, load: async () => (await import("./pnml/read.js")).readPnml },
  pnpro: { root: "project", takesParameters: true, load: async () => (await import("./plain/greatspn.js")).readPnpro },
};

export type NetFormat = keyof typeof READERS;
export const NET_FORMATS = Object.keys(READERS) as NetFormat[];

export interface ImportedNet {
  net: PetriNet;
  format: NetFormat;
  warnings: Notice[];
}

const pagesOfNet = new WeakMap<PetriNet, readonly NetPage[]>();

/** How the file that a net was read from draws it. */
export function pagesOf(net: PetriNet): readonly NetPage[] | undefined {
  return pagesOfNet.get(net);
}

/** The start of the text is enough. */
export function netFormatOf(text: string): NetFormat | undefined {
  for (const [, root] of text.matchAll(/<!--.*?(?:-->|$)|<(?:[\w.-]+:)?(\w[\w.-]*)/gs)) {
    if (root) return NET_FORMATS.find((format) => READERS[format].root === root);
  }
  return undefined;
}

/** Reads a net from another tool's file. The content decides the format. */
export async function readNet(content: string | Uint8Array, options: ReadNetOptions = {}): Promise<ImportedNet> {
  const { net, format, warnings, pages } = await readNetFile(content, options);
  pagesOfNet.set(net, pages);
  return { net, format, warnings };
}

/** With all else that the reader knows. */
export async function readNetFile(
  content: string | Uint8Array,
  options: ReadNetOptions,
): Promise<NetFile & ImportedNet> {
  const [text, format] = inFile(options.source, () => recognized(content, options));
  const read = await READERS[format].load();
  return { ...inFile(options.source, () => read(text, options)), format };
}

function recognized(content: unknown, { parameters }: ReadNetOptions): [text: string, format: NetFormat] {
  if (typeof content !== "string" && !(content instanceof Uint8Array))
    throw new InputError("bad-option", `The content is ${shown(content)}. Give the text or the bytes of a file.`);
  const text = decodeText(content);
  const format = netFormatOf(text);
  if (!format) {
    const roots = NET_FORMATS.map((known) => `<${READERS[known].root}>`).join(" or ");
    throw new InputError("unknown-format", `This is not a net's file. Give XML that opens with ${roots}.`);
  }
  const [parameter] = Object.keys(parameters ?? {});
  if (parameter === undefined || READERS[format].takesParameters) return [text, format];
  const message = `A .${format} file has no parameters, so ${quoted(parameter)} can't be set. Edit the file instead.`;
  throw new InputError("unknown-parameter", message);
}
