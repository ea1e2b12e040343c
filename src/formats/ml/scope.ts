/** What the names of a program mean, and why one can't be used. */

import { InputError } from "../../text/errors.js";
import { firstAtLeast } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import { functionShape, PLAIN_SHAPE, type Shape } from "./shapes.js";
import { Tagged, type Value } from "./values.js";

/** A declaration that has been compiled, with all that it uses. */
export interface Linked {
  /** Evaluated at the first call. */
  value(): Value;
  readonly traits?: Iterable<Trait>;
}

/**
 * What some ML may do besides giving a value. A draw that "samples" has no exact odds, and one of "reals" only if it is
 * merely compared or rounded. What "stamps" gives times that count from the start.
 */
export type Trait = "draws" | "drawsReals" | "samples" | "readsInstance" | "readsClock" | "delays" | "stamps";

/** A name at the top level. Nothing is done for it until it is used, so an unused one can't fail. */
export interface Meaning {
  /** "constant" and "constructor" match in patterns, the latter with an argument. A "variable" is a net's. */
  readonly kind: "value" | "constant" | "constructor" | "variable";
  link(): Linked;
  /** Left out if nothing is known of it. Each call gives fresh type variables. */
  shape?(): Shape;
  /** For an operator: the same without the tuple. */
  readonly binary?: (left: Value, right: Value) => Value;
  /** Whether that joins two lists, which is quicker from the right. */
  readonly isAppend?: boolean;
}

export type Names = Map<string, Meaning>;

export function once<Result>(compute: () => Result): () => Result {
  let known: { result: Result } | undefined;
  return () => {
    known ??= { result: compute() };
    return known.result;
  };
}

export function globalValue(value: Value, kind: Meaning["kind"] = "value", shape?: () => Shape): Meaning {
  return { kind, link: () => ({ value: () => value }), shape };
}

export function withTraits(meaning: Meaning, ...traits: Trait[]): Meaning {
  return { ...meaning, link: () => ({ value: meaning.link().value, traits }) };
}

export function globalConstructor(name: string, argument?: () => Shape, origin?: object): Meaning {
  if (!argument) return globalValue(new Tagged(name, undefined, origin), "constant", () => PLAIN_SHAPE);
  return globalValue(
    (given: Value) => new Tagged(name, given, origin),
    "constructor",
    () => functionShape(argument(), PLAIN_SHAPE),
  );
}

/** A name that fails wherever it is used. */
export function failing(fault: () => Error): Meaning {
  return {
    kind: "value",
    link() {
      throw fault();
    },
  };
}

/** Types are kept beside values, under keys that no name can have. */
export function typeKey(name: string): string {
  return `${name} type`;
}

/** Declarations in a row. The scopes after each share it, so that finding a name doesn't pass through them all. */
interface Sequence {
  length: number;
  /** Each name's meanings in order, with the positions of their declarations. */
  readonly meanings: Map<string, { position: number; meaning: Meaning }[]>;
  /** The names that begin with each structure's. */
  readonly members: Map<string, string[]>;
}

export class Scope {
  private readonly sequence: Sequence;
  /** It sees the declarations up to this one. */
  private readonly position: number;
  private readonly outer?: Scope;
  /** Why a name may be missing: the first declaration that could not be read. */
  readonly gap?: string;

  constructor(
    names: Names,
    outer?: Scope,
    gap?: string,
    sequence: Sequence = { length: 0, meanings: new Map(), members: new Map() },
  ) {
    this.sequence = sequence;
    this.position = sequence.length++;
    this.outer = outer;
    this.gap = outer?.gap ?? gap;
    for (const [name, meaning] of names) {
      if (!sequence.meanings.has(name)) {
        const root = name.split(".")[0];
        if (root !== name) addTo(sequence.members, root, name);
      }
      addTo(sequence.meanings, name, { position: this.position, meaning });
    }
  }

  /** The scope after one more declaration. */
  followedBy(names: Names, gap?: string): Scope {
    const isLast = this.position === this.sequence.length - 1;
    return isLast ? new Scope(names, this.outer, this.gap ?? gap, this.sequence) : new Scope(names, this, gap);
  }

  /** Only an inscription sees the net's variables. */
  find(name: string, seesVariables = false): Meaning | undefined {
    const meanings = this.sequence.meanings.get(name) ?? [];
    let seen = firstAtLeast(this.position + 1, 0, meanings.length, (index) => meanings[index].position) - 1;
    while (seen >= 0 && !seesVariables && meanings[seen].meaning.kind === "variable") seen--;
    return seen >= 0 ? meanings[seen].meaning : this.outer?.find(name, seesVariables);
  }

  /** The members of a structure, under their short names. */
  opened(structure: string): Names {
    const names: Names = this.outer?.opened(structure) ?? new Map();
    for (const name of this.sequence.members.get(structure.split(".")[0]) ?? []) {
      const meaning = name.startsWith(`${structure}.`) && this.find(name);
      if (meaning) names.set(name.slice(structure.length + 1), meaning);
    }
    return names;
  }
}

function addTo<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** The names inside an expression, innermost last. */
export class Locals<Local extends { readonly name: string }> {
  private readonly all: Local[] = [];
  private readonly byName = new Map<string, Local[]>();

  get length(): number {
    return this.all.length;
  }

  push(local: Local): void {
    this.all.push(local);
    addTo(this.byName, local.name, local);
  }

  find(name: string): Local | undefined {
    return this.byName.get(name)?.at(-1);
  }

  from(first: number): Local[] {
    return this.all.slice(first);
  }

  /** Forgets those from `first` on, up to `end`. */
  remove(first: number, end: number = this.all.length): void {
    const removed = this.all.splice(first);
    for (const { name } of removed) this.byName.get(name)?.pop();
    for (const local of removed.slice(end - first)) this.push(local);
  }
}

/** No fix may change the net's odds, so some have none. */
const REFUSALS: [names: RegExp, feature: string, fix?: string][] = [
  [/^(ref|:=|inc|dec|(Array|Array2|Unsafe)\..*)$/, "references that change", "Keep that state in a place"],
  [/^(Time|Timer|Date)\..*$/, "the computer's clock", "Use time() for that of the net"],
  [
    /^(print|use|(open|accept|close)Connection|send|receive|(TextIO|BinIO|OS|Output|ConnManagementLayer|MSC|CPNChart)\..*|.*\.(input|output)(_ms|_col)?)$/,
    "input or output",
    "Remove what only writes, and put what is read in a val",
  ],
];

export function refusal(what: string, feature: string, fix?: string, line?: number): InputError {
  const advice = fix ?? "Simulate this net in CPN Tools";
  return new InputError("unsupported", `${what} is ${feature}, which netodds can't run. ${advice}.`, { line });
}

/** `gap` tells of a declaration that could not be read, and may have had the name. */
export function unknownName(name: string, line?: number, gap?: string): InputError {
  const [, feature, fix] = REFUSALS.find(([names]) => names.test(name)) ?? [];
  if (feature) return refusal(`What ${quoted(name)} needs`, feature, fix, line);
  return new InputError(
    "unknown-name",
    `${quoted(name)} is not declared, and not in the part of the library that netodds has. ${gap ?? "Declare it."}`,
    { line },
  );
}
