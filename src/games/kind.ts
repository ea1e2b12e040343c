/** A kind of game that is kept in files. `api/kinds.ts` lists them. */

import type { Setting } from "../formats/parameters.js";
import type { Quantity } from "../math/quantity.js";
import type { Summary } from "../report/comparison.js";
import type { Report } from "../report/sections.js";
import type { ShownSimulation } from "../report/simulation.js";
import type { CsvRecord } from "../text/csv.js";
import type { NetoddsError, Notice } from "../text/errors.js";
import type { Origin, Subject } from "./subject.js";

/** What only the command can do: reach files, and run the user's code. */
export interface Host {
  read(source: string): Promise<string | Uint8Array>;
  /** For a .cpn's `use`: the text of the file with this bare name, if there is one beside the source. */
  readBeside(source: string, name: string): string | undefined;
  /** What the module's default export gives for these parameters. */
  run?(source: string, parameters: Setting): Promise<unknown>;
}

/** What tells a game from the others of one command, for messages. */
export interface Place extends Pick<Origin, "source" | "parameters"> {
  /** Only if its file has several. */
  readonly world?: number;
  /** Only if agents are compared. */
  readonly agent?: string;
  /** Only if players of Lines are. */
  readonly player?: string;
}

/** One game of a file, not yet built. It is plain data, so another thread can build it too. */
export interface Input<Data = unknown> {
  readonly kind: string;
  readonly origin: Origin;
  readonly place: Place;
  readonly data: Data;
  /** About the file. */
  readonly warnings: readonly Notice[];
  /** Its own options, which go before the command's. */
  readonly options?: object;
  /** Whether it should have all the memory and threads to itself. */
  readonly isLarge?: boolean;
}

/** In place of a game that can't be read, where the file's others can. */
export interface Unreadable {
  readonly place: Place;
  readonly error: NetoddsError;
}

export interface GameFile {
  readonly source: string;
  /** Whether it must hold a game of the usual kind, as one that was merely found in a folder must. */
  readonly mustBeUsual: boolean;
  content(): Promise<string | Uint8Array>;
  /** A kind that passes the file on can say why. */
  readonly warnings: Notice[];
}

/** What became of one game's simulation. It is filled in as far as it got. */
export interface Attempt<Data = unknown> {
  readonly place: Place;
  readonly input?: Input<Data>;
  /** Who plays, even if that fails. */
  agent?: string;
  /** The scores that the player's is set beside, if it is graded. */
  baselines?: Record<"expert" | "optimal", Quantity | null>;
  shown?: ShownSimulation;
  estimates?: object;
  warnings?: Notice[];
  error?: Notice;
}

/** What became of a batch, beyond its results. */
export interface BatchCounts {
  readonly failed: number;
  /** Such as "2 of 5 worlds missed the required 0.2..0.4." */
  readonly verdict?: string;
}

/** `Value` is what the library's functions take for such a game. Its options are the library's, and are not yet checked. */
export interface Kind<Data = unknown, Value = unknown, Options = object> {
  /** The games in a file. Undefined if they are of another kind. */
  read(file: GameFile, options: Options, host: Host): Promise<(Input<Data> | Unreadable)[] | undefined>;
  /** The same game for each of several players, if the options or the file name several. */
  variants?(input: Input<Data>, options: Options): Input<Data>[];
  /** Adds to `warnings` what building it brings to light. */
  build(input: Input<Data>, host: Host, warnings: Notice[]): Value | Promise<Value>;
  subjectOf(value: Value, options: Options): Promise<Subject>;
  /** What its option `policy` takes, as plain data. */
  readPolicy(content: Uint8Array, source: string): Promise<unknown>;
  /** If all its results have the same columns, which lets CSV be written as it comes. */
  readonly columns?: CsvRecord;
  /** Puts a simulation's record of CSV in the columns that it documents. */
  simulationColumns?(record: CsvRecord, attempt: Attempt<Data>, options: Options): CsvRecord;
  /** On several games, in the order in which they were given. */
  compare(rows: readonly Summary[], counts: BatchCounts): Report;
}
