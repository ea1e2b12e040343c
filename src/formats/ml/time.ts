/** CPN Tools' clock, and its tokens with time stamps. */

import { simulationNeeded } from "../../nets/rule.js";
import { integer, OPERATORS, real } from "./arithmetic.js";
import { plain } from "./draws.js";
import { currentMoment } from "./evaluation.js";
import { globalConstructor, globalValue, type Meaning, type Names, withTraits } from "./scope.js";
import { functionShape, listShape, PLAIN_SHAPE, recordShape, type Shape } from "./shapes.js";
import { type Closure, fieldOf, isList, itemsOf, listOf, ofPair, Real, Tagged, type Value } from "./values.js";

/** The stamp is `delay` after the present. Subtracting the clock again would round that. */
class Delayed extends Tagged {
  readonly delay: number;

  constructor(token: Value, stamp: Value, delay: number) {
    super("@", [token, stamp]);
    this.delay = delay;
  }
}

/** An integer or a real, as a length of time. */
export function timeIn(value: Value): number {
  return value instanceof Real ? value.number : Number(integer(value));
}

export function asTime(time: number, isReal: boolean): Value {
  return isReal || !Number.isInteger(time) ? new Real(time) : BigInt(time);
}

export function stampedAt(token: Value, stamp: Value): Value {
  return new Tagged("@", [token, stamp]);
}

/** A token without its stamp, and how long after the present that is. */
export function unstamped(item: Value): [token: Value, wait: number] {
  if (!(item instanceof Tagged && item.name === "@")) return [item, 0];
  const [token, stamp] = ["1", "2"].map((label) => fieldOf(item.argument as Value, label));
  return [token, item instanceof Delayed ? item.delay : timeIn(stamp) - (currentMoment()?.time ?? 0)];
}

/** A stamp is no part of a shape, since it doesn't change how deeply lists are nested. */
function stampingShape(wrap: (item: Shape) => Shape): Shape {
  const tokens = wrap({});
  return functionShape(recordShape([tokens, PLAIN_SHAPE]), tokens);
}

/** In a net with timed colour sets, `@` is no longer the joining of lists. */
export const STAMP: Meaning = withTraits(
  { ...globalConstructor("@", () => ({})), shape: () => stampingShape((item) => item) },
  "stamps",
);

function fromRun(name: string, read: "time" | "steps", convert: (number: number) => Value): Meaning {
  const value = (): Value => {
    const moment = currentMoment();
    if (!moment) throw simulationNeeded(`It calls "${name}" outside a run.`);
    return convert(moment[read]);
  };
  return withTraits(globalValue(value, "value", plain), "readsClock");
}

export function timeLibrary(isReal: boolean): Names {
  const time = fromRun("time", "time", (now) => asTime(now, isReal));
  const delay = ofPair((tokens, length) => {
    const stamp = asTime((currentMoment()?.time ?? 0) + timeIn(length), isReal);
    return listOf(
      (isList(tokens) ? itemsOf(tokens) : [tokens]).map((token) => new Delayed(token, stamp, timeIn(length))),
    );
  });
  const delaying = withTraits(
    globalValue(delay, "value", () => stampingShape(listShape)),
    "delays",
  );
  const modelTime: Record<string, Closure> = {
    fromInt: (value) => asTime(timeIn(value), isReal),
    toReal: (value) => new Real(timeIn(value)),
    toString: (value: Value) => (isReal ? `${real(value)}` : `${value}`),
    add: ofPair(OPERATORS["+"]),
    sub: ofPair(OPERATORS["-"]),
    mult: ofPair(OPERATORS["*"]),
    lt: ofPair(OPERATORS["<"]),
    leq: ofPair(OPERATORS["<="]),
  };
  return new Map([
    ["time", time],
    ["ModelTime.time", time],
    ["step", fromRun("step", "steps", BigInt)],
    ["@+", delaying],
    ["@++", delaying],
    ...Object.entries(modelTime).map(
      ([name, value]) => [`ModelTime.${name}`, globalValue(value, "value", plain)] as const,
    ),
  ]);
}
