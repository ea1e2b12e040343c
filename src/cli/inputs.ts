/** From the paths of a command line to the games in them. */

import { USUAL_KIND } from "../api/kinds.js";
import {
  type Input,
  type LoadOptions,
  loadFile,
  mayBeUnusual,
  type Opened,
  open,
  type Place,
  variantsOf,
} from "../api/load.js";
import { InputError, NetoddsError } from "../text/errors.js";
import { extensionOf } from "../text/file-names.js";
import { grouped } from "../text/numbers.js";
import { WORLDLESS_EXTENSIONS } from "./extensions.js";
import { isFolder, listFiles } from "./folders.js";
import { type GameFlags, optionsOf, readingOf } from "./game-options.js";
import { HOST } from "./host.js";
import { type PackedError, packError, unpackError } from "./messages.js";
import { isPlainlyNoWorld } from "./other-files.js";
import { inCommandTerms } from "./vocabulary.js";

/** A file that has yet to be read, and holds the usual kind of game. It has a `folder` if it was found there, and not named. */
export interface Unread {
  unread: string;
  folder?: string;
}

/** A file of a folder that was never meant as a game. */
export interface Skipped {
  skipped: string;
  folder: string;
}

export interface Failure {
  place: Place;
  /** An Error is a bug, or an allocation that failed. */
  fault: PackedError | Error;
}

/** All are plain data, for other threads. */
export type Item = Unread | Input | Failure | Skipped;

export function failureOf(thrown: unknown, place: Place): Failure {
  return { place, fault: thrown instanceof NetoddsError ? packError(thrown) : (thrown as Error) };
}

export function errorOf({ fault }: Failure): Error {
  return fault instanceof Error ? fault : unpackError(fault);
}

async function loaded(source: string, reading: LoadOptions, mustBeUsual: boolean): Promise<(Input | Failure)[]> {
  try {
    const inputs = await loadFile(source, reading, HOST, mustBeUsual);
    return inputs.map((input) =>
      "error" in input
        ? failureOf(input.error, input.place)
        : { ...input, warnings: input.warnings.map(inCommandTerms) },
    );
  } catch (error) {
    return [failureOf(error, { source })];
  }
}

export async function read({ unread, folder }: Unread, reading: LoadOptions): Promise<Exclude<Item, Unread>[]> {
  // Such a file is not read at all: it may be huge, and a chain's numbers can look like a world's.
  if (folder !== undefined && WORLDLESS_EXTENSIONS.has(extensionOf(unread))) return [{ skipped: unread, folder }];
  const items = await loaded(unread, reading, true);
  const error = items.length === 1 && "fault" in items[0] ? errorOf(items[0]) : undefined;
  const isOther = folder !== undefined && error instanceof NetoddsError && (await isPlainlyNoWorld(unread, error));
  return isOther ? [{ skipped: unread, folder }] : items;
}

/** Reads only the files whose kind is in doubt. A module runs only if it is named here, and never if it is found in a folder. */
export async function listItems(sources: readonly string[], flags: GameFlags): Promise<Item[]> {
  const reading = readingOf(flags);
  const items: Item[][] = [];
  for (const source of sources) {
    if (isFolder(source)) {
      const found = listFiles(source);
      items.push(
        found.map((file) => (typeof file === "string" ? { unread: file, folder: source } : failureOf(file, file))),
      );
    } else
      items.push(
        sources.length === 1 || mayBeUnusual(source, reading)
          ? await loaded(source, reading, false)
          : [{ unread: source }],
      );
  }
  return items.flat();
}

export function kindsOf(items: readonly Item[]): Set<string> {
  return new Set(items.flatMap((item) => ("kind" in item ? item.kind : "unread" in item ? USUAL_KIND : [])));
}

/** Each game once for each of its players. */
export async function withVariants(items: readonly Item[], options: object): Promise<Item[]> {
  const all: Item[] = [];
  for (const item of items) all.push(...("kind" in item ? await variantsOf(item, options) : [item]));
  return all;
}

/** For commands that need all their games before they begin, such as those whose verdicts share --alpha. */
export async function readAll(items: readonly Item[], flags: GameFlags): Promise<Exclude<Item, Unread>[]> {
  const all: Exclude<Item, Unread>[][] = [];
  for (const item of items) all.push("unread" in item ? await read(item, readingOf(flags)) : [item]);
  return all.flat();
}

/** The games of one file, all of which can be read. */
export async function inputsIn(source: string, flags: GameFlags): Promise<Input[]> {
  const items = await loaded(source, readingOf(flags), false);
  if (items.length > 1 && items[0].place.world !== undefined) {
    const count = grouped(items.length);
    const message = `This file has ${count} worlds. Choose one with --world N, from 1 to ${count}; "netodds analyze" lists them.`;
    throw new InputError("several-worlds", message, { source });
  }
  return items.map((item) => {
    if ("fault" in item) throw Object.assign(errorOf(item), { source });
    return item;
  });
}

/** What opens a game as the flags say, given the options of its job. */
export async function opener(input: Input, flags: GameFlags): Promise<(job: object) => Promise<Opened>> {
  const options = await optionsOf(flags, new Set([input.kind]));
  return (job) => open(input, { ...job, ...options }, HOST);
}

export async function oneInput(source: string, flags: GameFlags): Promise<Input> {
  const [input, other] = await inputsIn(source, flags);
  if (other) throw new InputError("usage", "This command takes one net at a time. Give each --set one value.");
  return input;
}
