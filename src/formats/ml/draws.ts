/** The library's functions that draw at random. */

import { narrowed, readRational } from "../../math/weights.js";
import { LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { integer, real } from "./arithmetic.js";
import { draw, mayDraw } from "./evaluation.js";
import { globalValue, type Meaning, type Names, refusal, type Trait, withTraits } from "./scope.js";
import { functionShape, PLAIN_SHAPE, type Shape } from "./shapes.js";
import { uniformBetween } from "./uniform.js";
import { type Closure, fieldOf, ofPair, Raised, Real, raise, show, Tagged, type Value } from "./values.js";

/** A real is read as the decimal that it prints as, so 0.1 is one tenth. */
function bernoulli(value: Value): number {
  const chance = readRational(real(value));
  if (!chance || real(value) < 0 || real(value) > 1) raise("Bernoulli");
  const { numerator, denominator } = chance;
  return numerator === 0n || numerator === denominator
    ? Number(real(value))
    : draw(2, [denominator - numerator, numerator].map(narrowed));
}

const MAX_TRIALS = 1000;

function binomial(trials: Value, value: Value): number {
  const [count, chance] = [Number(integer(trials)), readRational(real(value))];
  if (!chance || count < 1 || real(value) < 0 || real(value) > 1) raise("Binomial");
  if (count > MAX_TRIALS)
    throw new LimitError("too-many-bindings", `A binomial draw may have ${grouped(MAX_TRIALS)} trials. Use fewer.`);
  const [hit, miss] = [chance.numerator, chance.denominator - chance.numerator];
  if (hit === 0n || miss === 0n) return count * real(value);
  const weights = [miss ** BigInt(count)];
  for (let hits = 0; hits < count; hits++)
    weights.push((weights[hits] * BigInt(count - hits) * hit) / (BigInt(hits + 1) * miss));
  return draw(count + 1, weights.map(narrowed));
}

function discrete(low: Value, high: Value): number {
  const [least, most] = [Number(integer(low)), Number(integer(high))];
  return least > most ? raise("Discrete") : least + draw(most - least + 1);
}

function uniform(low: Value, high: Value): Value {
  return real(low) <= real(high) ? uniformBetween(low, high) : raise("Uniform");
}

export function drawing(value: Closure, shape?: () => Shape, ...traits: Trait[]): Meaning {
  return withTraits(globalValue(value, "value", shape), "draws", ...traits);
}

function randRange(range: Value): Closure {
  const [low, high] = [fieldOf(range, "1"), fieldOf(range, "2")];
  if (integer(low) > integer(high)) throw new Raised(new Tagged("Fail", "Random.randRange: hi < lo"));
  return () => discrete(low, high);
}

/** A generator's draws count as independent ones. They are not if it is made afresh for each, or has another's seed. */
export function generatorMaker(): Meaning {
  const seeds = new Set<string>();
  return globalValue((seed: Value) => {
    if (mayDraw() || seeds.has(show(seed)))
      throw refusal(
        'What "Random.rand" gives here',
        "a generator that repeats the numbers of an earlier one",
        "Make one generator, in a val, for all draws",
      );
    seeds.add(show(seed));
    return new Tagged("rand", seed);
  });
}

export const plain = (): Shape => functionShape({}, PLAIN_SHAPE);

export const DRAWS: Names = new Map([
  ["discrete", drawing(ofPair(discrete), plain)],
  ["bernoulli", drawing(bernoulli, plain)],
  ["binomial", drawing(ofPair(binomial), plain)],
  ["uniform", drawing(ofPair(uniform), plain, "drawsReals")],
  ["Random.randRange", drawing(randRange)],
  ["Random.randReal", drawing(() => uniformBetween(new Real(0), new Real(1)), plain, "drawsReals")],
]);
