/** Every kind of game. Each is loaded at its first use. */

import { NET_FORMATS } from "../formats/read-net.js";
import type { Kind } from "../games/kind.js";

interface Registration {
  /** The names of the files that it may claim. Any other file holds the usual kind, and may be read on another thread. */
  readonly files?: RegExp;
  /** Those that some other kind lacks. */
  readonly options: string;
  load(): Promise<object>;
}

export const USUAL_KIND = "world";

/** A file goes to the first that claims it and then reads it. Worlds claim every file, so a new kind goes above them. */
export const KINDS: Record<string, Registration> = {
  // Its own commands make its inputs, from flags.
  lines: { options: "", load: async () => (await import("../games/lines/simulate.js")).LINES },
  world: {
    files: /^/,
    options: "rules arrows miss slip return agent agentCommand weights pitChance start world format",
    load: async () => (await import("../games/wumpus/kind.js")).WORLDS,
  },
  net: {
    files: new RegExp(`\\.([cm]?[jt]s|${NET_FORMATS.join("|")}|tapn|xml)$|^-$`, "i"),
    options: "parameters outcomes target maximize minimize as seats",
    load: async () => (await import("../games/nets/kind.js")).NETS,
  },
};

const loaded = new Map<string, Promise<Kind>>();

export function kindNamed(name: string): Promise<Kind> {
  const kind = loaded.get(name) ?? (KINDS[name].load() as Promise<unknown> as Promise<Kind>);
  loaded.set(name, kind);
  return kind;
}
