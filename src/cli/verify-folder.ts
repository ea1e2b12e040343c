/** Tests each world of a folder against the results that bear its name, or all of them against one result. */

import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import type { Results } from "../api/inspection.js";
import type { Input, Opened } from "../api/load.js";
import { withDeadline } from "../markov/monitor.js";
import { InputError } from "../text/errors.js";
import { counted, grouped } from "../text/numbers.js";
import { quoted } from "../text/safe.js";
import { reportFailure } from "./failure.js";
import { isFolder } from "./folders.js";
import { optionsOf } from "./game-options.js";
import { errorOf, listItems, oneInput, readAll } from "./inputs.js";
import { asCheck } from "./standard-output.js";
import { SkipTally } from "./tallies.js";
import { printLines, printWarning } from "./terminal.js";
import { resultsFrom, type VerifyFlags, verifyInput } from "./verification.js";

type ReadWorld = Input<{ name: string }>;

const NAMES_SHOWN = 3;

/** Its own name; and its file's, with or without folder and extension, unless the file has other worlds. */
function namesOf({ data, origin: { source = "" }, place }: ReadWorld): Set<string> {
  const { base, name } = parse(source);
  return new Set([data.name, ...(place.world ? [] : [source, base, name])].map((each) => each.toLowerCase()));
}

/** Finds each world's results by name. */
class Pairing {
  /** The names of the results that no world has taken. */
  readonly unused = new Set<string>();
  private readonly flags: VerifyFlags;
  private readonly worldsNamed = new Map<string, number>();
  /** Read once for each kind of rules, whose outcomes name its columns. */
  private readonly tables = new Map<string, Results>();
  private readonly files?: string[];

  constructor(worlds: readonly ReadWorld[], flags: VerifyFlags) {
    this.flags = flags;
    for (const name of worlds.flatMap((read) => [...namesOf(read)]))
      this.worldsNamed.set(name, (this.worldsNamed.get(name) ?? 0) + 1);
    if (flags.results === undefined || flags.row !== undefined || !isFolder(flags.results)) return;
    this.files = readdirSync(flags.results).filter((name) => !name.startsWith("."));
    for (const file of this.files) this.unused.add(file);
  }

  async resultsFor(read: ReadWorld, opened: Opened): Promise<Results> {
    const { flags, files } = this;
    if (files) {
      const [file, other] = this.ownAmong(files, (name) => parse(name).name, read);
      if (other)
        throw new InputError("unknown-results", `Both ${quoted(file)} and ${quoted(other)} are its results. Keep one.`);
      this.unused.delete(file);
      return resultsFrom({ ...flags, results: join(flags.results ?? "", file) }, opened);
    }
    const table = await this.tableFor(opened);
    if (flags.results === undefined || flags.row !== undefined) return table;
    const rows = this.ownAmong(table.rows, ({ name = "" }) => name, read);
    for (const { name = "" } of rows) this.unused.delete(name);
    return { ...table, rows };
  }

  private async tableFor(opened: Opened): Promise<Results> {
    const outcomes = opened.subject.game.outcomes.join();
    const known = this.tables.get(outcomes);
    if (known) return known;
    const table = await resultsFrom(this.flags, opened).catch((error) => {
      throw new SharedFault(error);
    });
    if (this.tables.size === 0 && this.flags.row === undefined)
      for (const { name } of table.rows) if (name) this.unused.add(name);
    this.tables.set(outcomes, { ...table, warnings: [] });
    return table;
  }

  private ownAmong<Result>(results: readonly Result[], nameOf: (result: Result) => string, read: ReadWorld): Result[] {
    const names = namesOf(read);
    const own = results.filter((result) => names.has(nameOf(result).toLowerCase()));
    const shared = own.map(nameOf).find((name) => this.worldsNamed.get(name.toLowerCase()) !== 1);
    if (shared !== undefined)
      throw new InputError("unknown-row", `Several worlds are called ${quoted(shared)}. Give each a name of its own.`);
    if (own.length > 0) return own;
    const remedy = this.files
      ? "Name a file or folder there after it."
      : "Name a row after it, or test one row against every world with --row.";
    throw new InputError("unknown-row", `The results have nothing called ${quoted(read.data.name)}. ${remedy}`);
  }
}

/** A fault in the results that all worlds share, which is told once. */
class SharedFault {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

/** Rounded down to two digits, since the report shows it as a confidence level. */
function shareOf(alpha: number, worlds: number): number {
  const share = alpha / worlds;
  const scale = 10 ** (1 - Math.floor(Math.log10(share)));
  return worlds === 1 ? alpha : Math.floor(share * scale) / scale;
}

async function verifyEach(folder: string, flags: VerifyFlags): Promise<void> {
  const { json } = flags;
  const options = await optionsOf(flags);
  const listed = await listItems([folder], flags);
  const skips = new SkipTally(listed);
  const items = (await readAll(listed, flags)).flatMap((item) => ("skipped" in item ? (skips.add(item) ?? []) : item));
  const worlds = items.filter((item) => "kind" in item) as ReadWorld[];
  const pairing = new Pairing(worlds, flags);
  const verdicts: boolean[] = [];
  for (const item of items) if ("fault" in item) reportFailure(errorOf(item), { json, ...item.place });
  for (const read of worlds) {
    try {
      const shared = { ...flags, alpha: shareOf(flags.alpha, worlds.length) };
      verdicts.push(await verifyInput(read, shared, options, (opened) => pairing.resultsFor(read, opened)));
      if (!json) printLines([""]);
    } catch (error) {
      if (error instanceof SharedFault) throw error.error;
      reportFailure(error, { json, ...read.place });
    }
  }
  if (!json && verdicts.length > 0) {
    const untested =
      items.length > verdicts.length ? ` ${grouped(items.length - verdicts.length)} could not be tested.` : "";
    printLines([
      `Consistent in ${grouped(verdicts.filter(Boolean).length)} of ${counted(verdicts.length, "world")}.${untested}`,
    ]);
  }
  const unused = [...pairing.unused];
  if (unused.length > 0) {
    const names = unused.slice(0, NAMES_SHOWN).map(quoted).join(", ") + (unused.length > NAMES_SHOWN ? ", ..." : ".");
    printWarning(
      { code: "unused-results", message: `Not tested, for want of a world of that name: ${names}` },
      flags.results,
    );
  }
  skips.print();
}

export async function verifyPath(source: string, flags: VerifyFlags): Promise<void> {
  if (isFolder(source)) return asCheck(() => verifyEach(source, withDeadline(flags)));
  const input = await oneInput(source, flags);
  const options = await optionsOf(flags, new Set([input.kind]));
  await verifyInput(input, flags, options, (opened) => resultsFrom(flags, opened));
}
