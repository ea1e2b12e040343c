/** A net's files as a short word for an address, or else kept in the tab under such a word. */

import * as v from "valibot";
import { MAX_FILE_BYTES } from "../../text/decode.js";
import { fromBase64Url, toBase64Url } from "../shell/base64.js";
import { withStorage } from "../shell/fragment.js";
import { NETS_KEPT, type NetText } from "./setup.js";

/** Browsers take far longer addresses, but mail and chat programs cut them. */
const MAX_PACKED_LENGTH = 32_000;
const STORAGE_KEY = "netodds-net";
const KEPT_MARK = "*";

export const TEXT_PAIRS = v.array(v.strictTuple([v.string(), v.string()]));
const FILES = v.tuple([v.string(), v.string(), TEXT_PAIRS]);

export interface PackedNet {
  /** The files themselves, or a mark and their digest. */
  readonly word: string;
  readonly keptIn: "link" | "tab" | "nowhere";
}

const jsonOf = ({ name, text, beside }: NetText): string => JSON.stringify([name, text, beside]);

/** FNV-1a, and the length. It only tells a user's own files apart. */
function digestWord(json: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < json.length; index++) hash = Math.imul(hash ^ json.charCodeAt(index), 0x01000193);
  return `${KEPT_MARK}${(hash >>> 0).toString(36)}-${json.length.toString(36)}`;
}

async function inflated(code: string): Promise<string> {
  let bytes = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > 2 * MAX_FILE_BYTES) throw new RangeError("No file is so large.");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([fromBase64Url(code)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limited)).text();
}

export async function pack(file: NetText): Promise<{ word: string; code: string }> {
  const json = jsonOf(file);
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const code = toBase64Url(new Uint8Array(await new Response(stream).arrayBuffer()));
  return { word: code.length <= MAX_PACKED_LENGTH ? code : digestWord(json), code };
}

/** Each is "WORD.CODE", the latest first. */
const keptEntries = (): string[] => withStorage((storage) => storage.getItem(STORAGE_KEY))?.split(" ") ?? [];

function keptCode(word: string): string | undefined {
  const entry = keptEntries().find((other) => other.startsWith(`${word}.`));
  return entry?.slice(word.length + 1);
}

/** Files that are too large for an address go into the tab's storage, where the oldest make room. */
export function keep({ word, code }: { word: string; code: string }): PackedNet {
  if (word === code) return { word, keptIn: "link" };
  const entries = [...new Set([`${word}.${code}`, ...keptEntries()])].slice(0, NETS_KEPT);
  for (; entries.length > 0; entries.pop()) {
    withStorage((storage) => storage.setItem(STORAGE_KEY, entries.join(" ")));
    if (keptCode(word)) return { word, keptIn: "tab" };
  }
  return { word, keptIn: "nowhere" };
}

/** Undefined if the word stands for files that are neither in this tab nor the page's `own`. It throws if it is damaged. */
export async function unpack(word: string, own?: NetText): Promise<NetText | undefined> {
  const isKept = word.startsWith(KEPT_MARK);
  if (isKept && own && digestWord(jsonOf(own)) === word) return own;
  const code = isKept ? keptCode(word) : word;
  if (code === undefined) return undefined;
  const [name, text, beside] = v.parse(FILES, JSON.parse(await inflated(code)));
  return { name, text, beside };
}
