import { extname } from "node:path";
import { formatOfExtension } from "../api/names.js";
import { InputError } from "../text/errors.js";
import { extensionOf } from "../text/file-names.js";
import { quoted } from "../text/safe.js";

const setOf = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(" ").split(" "));

/** Formats in which no world is kept. */
export const WORLDLESS_EXTENSIONS: ReadonlySet<string> = setOf(
  "svg png jpg jpeg gif bmp webp ico tif tiff eps ps mp4",
  "pdf doc docx odt rtf xls xlsx ods ppt pptx tex html htm css",
  "zip gz tgz bz2 xz 7z tar jar class pyc exe dll so wasm npy npz pkl",
  "tra lab sta srew trew drn pexp pm prism jani",
  "dot gv gexf graphml gml mmd pnml pnpro jsonl ndjson",
  "mjs cjs js mts cts ts",
);

/** Formats that may hold a world. Any text may be in a .txt file, so that is not among them. */
const DATA_EXTENSIONS = setOf("yaml yml json csv tsv xml cpn toml py");

/** Refuses a name that promises another format than the one that will be written, whose extensions are `own`. */
export function checkExtension(path: string, format: string, own: readonly string[], otherFix = ""): void {
  const extension = extensionOf(path);
  if (own.includes(extension)) return;
  if (!WORLDLESS_EXTENSIONS.has(extension) && !DATA_EXTENSIONS.has(extension) && !formatOfExtension(extension)) return;
  const message = `This command writes ${format}, not ${quoted(extname(path))}. Give -o a name that ends in .${own[0]}.`;
  throw new InputError("usage", `${message} ${otherFix}`.trim(), { source: path });
}
