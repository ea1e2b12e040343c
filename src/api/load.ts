/** The one way from a file to its games, for the library, the command and the page. */

import type { SweepOptions } from "../formats/parameters.js";
import type { Host, Input, Unreadable } from "../games/kind.js";
import type { Origin, Subject } from "../games/subject.js";
import { fix, option } from "../text/advice.js";
import { InputError, NetoddsError, type Notice } from "../text/errors.js";
import { KINDS, kindNamed, USUAL_KIND } from "./kinds.js";

export { MAX_POLICY_BYTES } from "../formats/policy-file.js";
export type { Host, Input, Place, Unreadable } from "../games/kind.js";

export interface LoadOptions extends SweepOptions {
  /** The name of a format of worlds, or "net" to run a file as written. By default the content decides. */
  format?: string;
  /** Replaces a world's start. */
  start?: readonly [x: number, y: number];
  /** Only the world in this position of the file, from 1. */
  world?: number;
  /** @internal Conditions that end a net's game, which make a net of a .cpn. */
  outcomes?: unknown;
  /** @internal Whether worlds are played by a module, and so take what nets take. */
  hasModule?: boolean;
}

/** A game that is built, and ready for questions. */
export interface Opened {
  readonly origin: Origin;
  readonly subject: Subject;
  /** About the file. */
  readonly warnings: Notice[];
}

/** Whether a file may hold another kind of game than the usual, which only reading it can tell. */
export function mayBeUnusual(source: string, { format }: LoadOptions): boolean {
  return Object.entries(KINDS).some(
    ([name, { files }]) => name !== USUAL_KIND && (name === format || files?.test(source)),
  );
}

/** The games in a file. In a file of several, one that can't be read doesn't stop the others. */
export async function loadFile(
  source: string,
  options: LoadOptions,
  host: Host,
  mustBeUsual = false,
): Promise<(Input | Unreadable)[]> {
  let content: Promise<string | Uint8Array> | undefined;
  const file = { source, mustBeUsual, warnings: [], content: () => (content ??= host.read(source)) };
  const claims = (name: string, { files } = KINDS[name]): boolean =>
    mustBeUsual ? name === USUAL_KIND : files !== undefined && (name === options.format || files.test(source));
  const last = Object.keys(KINDS).at(-1);
  try {
    for (const name of Object.keys(KINDS)) {
      const inputs = (claims(name) || name === last) && (await (await kindNamed(name)).read(file, options, host));
      if (inputs) return inputs;
    }
    throw new Error("The last kind of game passed a file on.");
  } catch (error) {
    if (error instanceof NetoddsError) error.source ??= source;
    throw error;
  }
}

/** The same game for each of several players, if the options or its file name several. */
export async function variantsOf(input: Input, options: object): Promise<Input[]> {
  return (await kindNamed(input.kind)).variants?.(input, options) ?? [input];
}

/** What the library's functions take for it. */
export async function build(input: Input, host: Host): Promise<{ game: unknown; warnings: Notice[] }> {
  const warnings = [...input.warnings];
  return { game: await (await kindNamed(input.kind)).build(input, host, warnings), warnings };
}

export async function open(input: Input, options: object, host: Host): Promise<Opened> {
  const { game, warnings } = await build(input, host);
  const { parameters } = input.origin;
  const subject = await (await kindNamed(input.kind)).subjectOf(game, { ...options, ...input.options, parameters });
  return { origin: input.origin, subject, warnings };
}

/** An option that applies to none of the games would be passed over, and an aim must apply to all. */
export function checkOptionsApply(kinds: ReadonlySet<string>, given: Readonly<Record<string, unknown>>): void {
  if (kinds.size === 0) return;
  const takes = (kind: string, name: string): boolean => KINDS[kind].options.split(" ").includes(name);
  const takersOf = (name: string): string[] =>
    Object.keys(KINDS).filter(
      (kind) => takes(kind, name) || (kind === USUAL_KIND && given.hasModule === true && takes("net", name)),
    );
  for (const name of Object.keys(given).filter((key) => given[key] !== undefined)) {
    const takers = takersOf(name);
    const others = [...kinds].filter((kind) => !takers.includes(kind));
    const isForAll = ["maximize", "minimize", "as", "seats", "agentCommand"].includes(name);
    if (takers.length === 0 || others.length < (isForAll ? 1 : kinds.size)) continue;
    const fixes = [
      fix`${option(name)} is for ${takers.join("s and ")}s, not for ${others.join("s or ")}s, so leave it out`,
    ];
    throw new InputError("usage", { reason: "An option does not apply.", fixes });
  }
  if (given.policy !== undefined && kinds.size > 1)
    throw new InputError("usage", "Each kind of game has its own kind of policy. Give only one kind of file.");
}
