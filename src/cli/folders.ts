import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../text/errors.js";
import { holdsStandardOutput, identityOf, statIfAny } from "./file-guard.js";

/** Hidden files, a spreadsheet's lock files, and what Windows and macOS hide in folders and archives. */
const HIDDEN = /^(\.|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)$)/i;
/** A report may be kept with its levels. */
const PAGES = /\.html?$/i;
const DIGITS_COMPARED = 20;

export function isFolder(source: string): boolean {
  return source !== "-" && statIfAny(source)?.isDirectory() === true;
}

/** world_2 before world_10. `Intl.Collator` is slow for thousands of names, and depends on the machine. */
function inNaturalOrder(entries: Dirent[]): Dirent[] {
  const keyOf = (name: string): string =>
    `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(DIGITS_COMPARED, "0"))}\0${name}`;
  const keyed = entries.map((entry) => ({ entry, key: keyOf(entry.name) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ entry }) => entry);
}

/** The files in and below a folder, and a fault for each folder that is closed. `entered` keeps links from leading in a circle. */
export function* filesUnder(
  folder: string,
  passedOver?: RegExp,
  entered = new Set<string | undefined>(),
): Generator<string | InputError> {
  const identity = identityOf(statIfAny(folder));
  if (entered.has(identity)) return;
  entered.add(identity);
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    yield new InputError("unreadable-file", "This folder can't be read. Check its permissions.", { source: folder });
    return;
  }
  for (const entry of inNaturalOrder(entries.filter(({ name }) => !HIDDEN.test(name) && !passedOver?.test(name)))) {
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? statIfAny(path) : entry;
    // A broken link is kept, to be reported. A pipe or a device is not, since reading it may never end.
    const isFile = target?.isFile() ?? true;
    if (target?.isDirectory()) yield* filesUnder(path, passedOver, entered);
    // "./-" is shortened to "-", which would mean standard input.
    else if (isFile && !holdsStandardOutput(path)) yield path === "-" ? "./-" : path;
  }
}

/** The same, or why there are none. */
export function listFiles(folder: string): (string | InputError)[] {
  const files = [...filesUnder(folder, PAGES)];
  const message = "This folder has no files, other than hidden ones. Name a folder of worlds.";
  return files.length > 0 ? files : [new InputError("empty-folder", message, { source: folder })];
}
