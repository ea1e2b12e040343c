/** Tells the other files of a folder from its damaged worlds. In doubt a file is a world, and its fault is reported. */
import { basename } from "node:path";
import { decodeText } from "../text/decode.js";
import type { NetoddsError } from "../text/errors.js";
import { extensionOf } from "../text/file-names.js";
import { readInput } from "./input.js";

const PROJECT_FILE = /^(readme|licen[cs]e|copying|changelog|authors|makefile|dockerfile|requirements)(\.\w+)?$/i;
const PROGRAM_OR_NOTES = /^(py|ipynb|java|c|h|cpp|hpp|cs|go|rs|r|m|pl|sml|sh|bat|toml|ini|cfg|lock|md|markdown|rst)$/;
const ALWAYS_WORLD = /^(yaml|yml|cpn)$/;
const OFTEN_WORLD = /^(txt|json|csv|tsv)$/;

const LAYOUT_KEY = /\b(size|map|tokens|treasure|pits|wumpus|walls|holes|golds|desc)["']?[ \t]*:/i;
const RESULTS_HEADER = /^.*([,;\t](runs|wins|outcome)\b|"(probability|consistent)":|"netodds-lines-log")/i;

function isProse(text: string): boolean {
  const lines = text.split("\n").filter((line) => !/^\s*(#|\/\/|$)/.test(line));
  return lines.filter((line) => /\p{Ll}{2},? \p{Ll}{2}/u.test(line)).length > lines.length / 2;
}

/** Whether a file that could not be read as a world, for this fault, was plainly never meant as one. */
export async function isPlainlyNoWorld(path: string, { code }: NetoddsError): Promise<boolean> {
  const extension = extensionOf(path);
  if (code === "no-such-world" || ALWAYS_WORLD.test(extension)) return false;
  if (PROJECT_FILE.test(basename(path))) return true;
  if (code === "binary-file" || code === "bad-encoding") return !OFTEN_WORLD.test(extension);
  const text = await readInput(path)
    .then(decodeText)
    .catch(() => "");
  // A page that opens with a code fence is read as a world.
  if (PROGRAM_OR_NOTES.test(extension)) return !text.trimStart().startsWith("```");
  if (RESULTS_HEADER.test(text)) return true;
  if (LAYOUT_KEY.test(text)) return false;
  if (extension === "json") return ["unknown-format", "unknown-key", "bad-value"].includes(code) && text.includes('":');
  if (extension === "xml") return !text.includes("workspaceElements");
  // Marks, numbers or a title alone may be what is left of a world.
  return (code === "unknown-format" && /\p{Ll}{3}.*\n+./u.test(text)) || isProse(text);
}
