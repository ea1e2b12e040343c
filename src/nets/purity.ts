/** Catches functions that give different results for the same arguments, whose odds would be exact and wrong. */

import { InputError } from "../text/errors.js";

/** Whether a call that is made now counts. Undefined while no user's code runs. */
let isForbidden: (() => boolean) | undefined;
/** Kept, since the user's code may catch it. */
let refusal: InputError | undefined;

function check(name: string): void {
  if (!isForbidden?.()) return;
  const fix = 'For chance, use "draw" or "weight" in a net, and several candidates in an agent.';
  refusal ??= new InputError("impure-function", `It calls ${name}, and so has no exact odds. ${fix}`);
  throw refusal;
}

/** Works as the original does outside users' code, so it does no harm if somebody keeps it. */
function trap<Source extends object>(source: Source, name: string): Source {
  return new Proxy(source, {
    apply(original, self, args) {
      check(name);
      return Reflect.apply(original as () => unknown, self, args);
    },
    construct(original, args, subclass) {
      if (args.length === 0) check(name);
      return Reflect.construct(original as new () => object, args, subclass);
    },
  });
}

const TRAPS = [
  trap(Math.random, "Math.random()"),
  trap(Date.now, "Date.now()"),
  trap(Date, "new Date()"),
  trap(performance.now, "performance.now()"),
] as const;

/** What the traps stand in for, while they are set. */
let originals: readonly [typeof Math.random, typeof Date.now, DateConstructor, typeof performance.now] | undefined;
let isRemovalDue = false;

function setTraps(): void {
  originals = [Math.random, Date.now, Date, performance.now];
  [Math.random, Date.now, globalThis.Date, performance.now] = TRAPS;
}

function removeTraps(): void {
  isRemovalDue = false;
  if (isForbidden || !originals) return;
  [Math.random, originals[2].now, globalThis.Date, performance.now] = originals;
  originals = undefined;
}

/** The traps stay until the work in hand next waits, since setting them for each search would take a tenth of its time. */
function allowChance(outer: typeof isForbidden): void {
  const sprung = refusal;
  isForbidden = outer;
  refusal = undefined;
  if (!isRemovalDue) void Promise.resolve().then(removeTraps);
  isRemovalDue = true;
  if (sprung) throw sprung;
}

/** Sets the traps. The function that it returns disarms them, and throws if one was sprung. */
export function forbidChance(counts: () => boolean): () => void {
  const outer = isForbidden;
  if (!originals) setTraps();
  isForbidden = counts;
  return () => allowChance(outer);
}

function always(): boolean {
  return true;
}

export function withoutChance<Value>(call: () => Value): Value {
  const outer = isForbidden;
  if (!originals) setTraps();
  isForbidden = always;
  try {
    return call();
  } finally {
    allowChance(outer);
  }
}

/** A function that picks one of two at random passes one such call once in 65,536 times. */
const THOROUGH_REPEATS = 16;
const THOROUGH_CALLS = 16;
const REPEATED_CALLS = 256;
/** A power of two. */
const LATER_INTERVAL = 32;
/** A net with thousands of functions gets fewer repeats for each. */
const THOROUGH_BUDGET = 50_000;

export interface Tally {
  calls: number;
}

function isSampled(call: number): boolean {
  return (call & (LATER_INTERVAL - 1)) === 0;
}

/** Counts a call if it is surely not to be repeated, as most are not. */
export function passesUnchecked(tally: Tally): boolean {
  if (tally.calls < REPEATED_CALLS || isSampled(tally.calls)) return false;
  tally.calls++;
  return true;
}

/** Says which calls to make again: all at first, and later a few. One serves one job. */
export class Spotcheck {
  private readonly tallies = new Map<unknown, Tally>();
  private spent = 0;

  tallyOf(subject: unknown): Tally {
    if (!this.tallies.has(subject)) this.tallies.set(subject, { calls: 0 });
    return this.tallies.get(subject) as Tally;
  }

  repeatsFor(subject: unknown): number {
    return this.repeatsAfter(this.tallyOf(subject));
  }

  /** Counts a call. */
  repeatsAfter(tally: Tally): number {
    const call = tally.calls++;
    if (call >= REPEATED_CALLS || this.spent > THOROUGH_BUDGET) return isSampled(call) ? 1 : 0;
    const repeats = call < THOROUGH_CALLS ? THOROUGH_REPEATS : 1;
    this.spent += repeats;
    return repeats;
  }

  /** The result of a call, unless a repeat of it gives another: then what `refuse` throws. */
  consistent<Value>(subject: unknown, call: () => Value, refuse: () => never): Value {
    const value = withoutChance(call);
    for (let repeats = this.repeatsFor(subject); repeats > 0; repeats--) if (!sameData(value, call())) refuse();
    return value;
  }
}

export function sameData(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null || a === b)
    return a === b || Object.is(a, b);
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((part, index) => sameData(part, b[index]));
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => sameData(Reflect.get(a, key), Reflect.get(b, key)))
  );
}

export function refuseImpureFunction(): never {
  throw new InputError(
    "impure-function",
    "Called twice with the same values, it gave two results. It must keep no state of its own. " +
      'For chance, use "draw", as in draw: { face: [[1, 1], [2, 1]] }, or "weight".',
  );
}
