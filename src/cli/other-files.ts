/** Tells the other files of a folder from its damaged worlds. In doubt a file is a world, and its fault is reported. */
import { basename } from "node:path";
import { decodeText } from "../text/decode.js";
import { delimiterOf, splitRow } from "../text/delimited.js";
import type { NetoddsError } from "../text/errors.js";
import { extensionOf } from "../text/file-names.js";
import { readInput } from "./input.js";

const PROJECT_FILE = /^(readme|licen[cs]e|copying|changelog|authors|makefile|dockerfile|requirements)(\.\w+)?$/i;
const PROGRAM_OR_NOTES = /^(py|ipynb|java|c|h|cpp|hpp|cs|go|rs|r|m|pl|sml|sh|bat|toml|ini|cfg|lock|md|markdown|rst)$/;
const ALWAYS_WORLD = /^(yaml|yml)$/;
const OFTEN_WORLD = /^(txt|json|csv|tsv|cpn)$/;

const SAMPLE_LENGTH = 4096;
const LAYOUT_KEY = /\b(size|map|tokens|treasure|pits|wumpus|walls|holes|golds|desc)["']?[ \t]*:/i;
const OUR_RESULT = /^\{.*"(probability|consistent)":|^\{"format":"netodds-lines-log"/;
const RESULTS_COLUMN = /(^|[#\s])(runs?|wins?|won|outcome|result|steps?|games?|episodes?|score|counter|data)(\s|$)/i;
/** A world's JSON that has lost its layout may still have a name and a description. */
const MIN_FOREIGN_KEYS = 3;

function isResultsTable(lines: readonly string[]): boolean {
  const delimiter = delimiterOf(lines[0]);
  const columns = splitRow(lines[0], delimiter);
  return delimiter !== " " || lines[0].startsWith("#")
    ? columns.some((column) => RESULTS_COLUMN.test(column)) &&
        lines.some((line) => /\d[,;\t]|[,;\t]\d|^[\d. ]{7}/.test(line))
    : columns.length > 1 && columns.every((column) => RESULTS_COLUMN.test(column));
}

function isProse(lines: readonly string[]): boolean {
  const content = lines.filter((line) => !/^(#|\/\/)/.test(line));
  return content.filter((line) => /\p{Ll}{2},? \p{Ll}{2}/u.test(line)).length > content.length / 2;
}

function isOtherText(text: string): boolean {
  if (OUR_RESULT.test(text)) return true;
  if (LAYOUT_KEY.test(text)) return false;
  const sample = text.trimStart().slice(0, SAMPLE_LENGTH);
  if (/^[{[]/.test(sample)) return new Set(sample.match(/"[^"\n]+"(?=\s*:)/g)).size >= MIN_FOREIGN_KEYS;
  if (sample.startsWith("<")) return !sample.includes("workspaceElements");
  const lines = sample.split("\n").flatMap((line) => line.trim() || []);
  return lines.length > 0 && (isResultsTable(lines) || isProse(lines));
}

/** Whether a file that could not be read as a world, for this fault, was plainly never meant as one. */
export async function isPlainlyNoWorld(path: string, fault: NetoddsError): Promise<boolean> {
  if (fault.code === "no-such-world") return false;
  const extension = extensionOf(path);
  if (ALWAYS_WORLD.test(extension)) return false;
  if (PROJECT_FILE.test(basename(path))) return true;
  if (fault.code === "binary-file" || fault.code === "bad-encoding") return !OFTEN_WORLD.test(extension);
  const text = await readInput(path)
    .then(decodeText)
    .catch(() => "");
  // A page that opens with a code fence is read as a world.
  if (PROGRAM_OR_NOTES.test(extension)) return !text.trimStart().startsWith("```");
  return isOtherText(text);
}
