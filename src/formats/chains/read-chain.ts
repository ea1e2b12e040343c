/** From a chain's files, packed or not, to what they hold. */

import { InputError, LimitError } from "../../text/errors.js";
import { counted } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import { suggestion } from "../../text/suggest.js";
import type { ChainFile } from "./chain-file.js";
import { isDrn, readDrn } from "./drn.js";
import { type Companions, readExplicit } from "./explicit.js";
import { type ChainText, LineReader, MAX_CHAIN_BYTES } from "./line-reader.js";
import type { RewardText } from "./reward-files.js";

/** Text, or bytes, which may be gzipped. */
export type Content = string | Uint8Array;

export interface ExplicitFiles {
  tra: Content;
  lab?: Content;
  /** State rewards: a file for each reward model. */
  srew?: Content | readonly Content[];
  /** Transition rewards, which join the state rewards with the same name, or else in the same place. */
  trew?: Content | readonly Content[];
}

const FILE_KEYS = ["tra", "lab", "srew", "trew"];

function isContent(value: unknown): value is Content {
  return typeof value === "string" || value instanceof Uint8Array;
}

function chainText(content: unknown, source: string): ChainText {
  if (isContent(content)) return { content, source };
  throw new InputError("bad-option", `The chain's ${source} is neither text nor bytes. Give the file's content.`);
}

/** The texts of a chain, given the content of one file, or of PRISM's or Storm's explicit files. */
export function chainTexts(chain: Content | ExplicitFiles): [main: ChainText, companions: Companions] {
  if (isContent(chain)) return [{ content: chain }, {}];
  const tra = chainText(chain?.tra, "tra");
  // A .sta file changes no answer.
  const unknown = Object.keys(chain).find((key) => key !== "sta" && !FILE_KEYS.includes(key));
  if (unknown !== undefined)
    throw new InputError("unknown-file", `A chain has no file ${quoted(unknown)}. ${suggestion(unknown, FILE_KEYS)}`);
  const lab = chain.lab === undefined ? undefined : chainText(chain.lab, "lab");
  const rewards = (["srew", "trew"] as const).flatMap((kind) => {
    const given = chain[kind];
    if (Array.isArray(given))
      return given.map((content, index) => ({ ...chainText(content, `${kind}[${index}]`), kind }));
    return given === undefined ? [] : [{ ...chainText(given, kind), kind }];
  });
  return [tra, { lab, rewards }];
}

/** Small, since each piece may swell a thousandfold before its size can be checked. */
const PIECE_BYTES = 2 ** 14;

const TAR_MARK = { offset: 257, text: "ustar" };

/** Reads a chain or an MDP, in whichever format it is. */
export async function readChain(
  main: ChainText,
  { lab, rewards = [] }: Companions = {},
  rates = false,
): Promise<ChainFile> {
  const lines = new LineReader(await unpacked(main));
  const first = lines.next();
  if (isDrn(first)) {
    if (!lab && rewards.length === 0) return readDrn(first, lines, rates);
    const message = "A .drn file holds its own labels and rewards. Give it without .lab, .srew and .trew files.";
    throw lines.error("bad-option", message);
  }
  if (first !== null) lines.putBack();
  const texts: RewardText[] = [];
  for (const text of rewards) texts.push(await unpacked(text));
  return readExplicit(lines, { lab: lab && (await unpacked(lab)), rewards: texts }, rates);
}

/** The file as it is, or what it holds if it is gzipped, a tar archive, or both, as Storm packs it. */
export async function unpacked<Text extends ChainText>(text: Text, maxBytes: number = MAX_CHAIN_BYTES): Promise<Text> {
  const { content, source } = text;
  if (typeof content === "string") return text;
  const bytes = content[0] === 0x1f && content[1] === 0x8b ? await gunzipped(content, maxBytes, source) : content;
  const mark = bytes.subarray(TAR_MARK.offset, TAR_MARK.offset + TAR_MARK.text.length);
  // Text may have those letters there too, but none of the zeros that pad a name.
  const isTar = String.fromCharCode(...mark) === TAR_MARK.text && bytes.subarray(0, TAR_MARK.offset).includes(0);
  return { ...text, content: isTar ? await onlyFileIn(bytes, source) : bytes };
}

async function onlyFileIn(archive: Uint8Array, source?: string): Promise<Uint8Array> {
  const { unpackTar } = await import("modern-tar");
  const entries = await unpackTar(archive, { strict: true }).catch(() => {
    throw new InputError("bad-archive", "The archive is damaged or cut short. Copy or pack it again.", { source });
  });
  const files = entries.flatMap(({ data }) => (data ? [data] : []));
  if (files.length === 1) return files[0];
  const message = `The archive holds ${counted(files.length, "file")}, not one. Unpack it, and name the chain's file.`;
  throw new InputError("bad-archive", message, { source });
}

async function gunzipped(content: Uint8Array, maxBytes: number, source?: string): Promise<Uint8Array> {
  const damaged = (): never => {
    throw new InputError("bad-gzip", "The gzipped file is damaged or cut short. Copy or pack it again.", { source });
  };
  const reader = inPieces(content).pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for (;;) {
    const { done, value } = await reader.read().catch(damaged);
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    length += value.length;
    if (length > maxBytes) {
      await reader.cancel().catch(damaged);
      const message = `Unpacked, the file is past the limit of ${maxBytes / 2 ** 20} MiB. Check that it is the right file.`;
      throw new LimitError("file-too-large", message, { source });
    }
    chunks.push(value);
  }
}

function inPieces(bytes: Uint8Array): ReadableStream<BufferSource> {
  let offset = 0;
  return new ReadableStream({
    pull(controller): void {
      controller.enqueue(new Uint8Array(bytes.subarray(offset, offset + PIECE_BYTES)));
      offset += PIECE_BYTES;
      if (offset >= bytes.length) controller.close();
    },
  });
}
