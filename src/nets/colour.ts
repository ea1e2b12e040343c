/** What a token's value may be. */

import type { Rational } from "../math/rational.js";
import { InputError } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";

/** A token's value. Two colours are the same if they have the same JSON, whatever the order of their keys. */
export type Colour = null | boolean | number | string | readonly Colour[] | { readonly [field: string]: Colour };

/** What makes a colour that of a token which is not ready: the colour that it will have, and the time until then. */
export interface Stamp {
  readonly plain: number;
  readonly wait: Rational;
}

/** The prototype of the variables that a net's functions get, which may themselves be made a token. */
export const VARIABLES: object = new Proxy(
  {},
  {
    // A misspelt variable would be undefined, and quietly make a guard false.
    get(inherited, name) {
      if (typeof name !== "string" || name in inherited || name === "toJSON") return Reflect.get(inherited, name);
      const fix =
        'Add it to "bind" or "choose". A drawn variable is seen only by "give", "reward", "delay" and later draws.';
      throw new InputError("bad-net", `It uses the variable ${quoted(name)}, which nothing binds. ${fix}`);
    },
  },
);

export function isRecord(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === VARIABLES;
}

export function refuseColour(value: unknown): never {
  throw new InputError(
    "bad-colour",
    `${shown(value)} can't be a token. Use finite numbers, strings, booleans, null, and arrays or plain objects of them.`,
  );
}

/** Equal for equal colours, and for no others. */
export function colourKey(colour: Colour): string {
  if (typeof colour === "string") return JSON.stringify(colour);
  if (colour === null || typeof colour === "boolean" || Number.isFinite(colour)) return `${colour}`;
  if (Array.isArray(colour)) {
    let key = "[";
    for (let index = 0; index < colour.length; index++) key += `${colourKey(colour[index])},`;
    return `${key}]`;
  }
  if (typeof colour !== "object" || !isRecord(colour)) refuseColour(colour);
  const fields = Object.entries(colour).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([name, value]) => `${JSON.stringify(name)}:${colourKey(value)}`).join(",")}}`;
}
