/** CPN Tools' distributions that have no exact odds, with its own parameters. Only a run can draw from them. */

import type { Random } from "../../math/random.js";
import { simulationNeeded } from "../../nets/rule.js";
import { integer, real } from "./arithmetic.js";
import { drawing, plain } from "./draws.js";
import { sampler, spend } from "./evaluation.js";
import type { Names } from "./scope.js";
import { fieldOf, Real, raise, type Value } from "./values.js";

/** By the method of Box and Muller. */
function normal(random: Random): number {
  return Math.sqrt(2 * random.exponential()) * Math.cos(2 * Math.PI * random.unit());
}

/** With the rate 1, by the method of Marsaglia and Tsang. */
function gamma(random: Random, shape: number): number {
  if (shape < 1) return gamma(random, shape + 1) * random.unit() ** (1 / shape);
  const mode = shape - 1 / 3;
  for (;;) {
    const deviation = normal(random);
    const cube = (1 + deviation / Math.sqrt(9 * mode)) ** 3;
    if (cube > 0 && -random.exponential() < deviation ** 2 / 2 + mode * (1 - cube + Math.log(cube))) return mode * cube;
  }
}

function poisson(random: Random, mean: number): number {
  spend(mean);
  let events = 0;
  for (let time = random.exponential(); time < mean; time += random.exponential()) events++;
  return events;
}

function beta(random: Random, a: number, b: number): number {
  const first = gamma(random, a);
  return first / (first + gamma(random, b));
}

/** How to read a parameter. NaN if it is out of range. */
type Parameter = (value: Value) => number;
const above0: Parameter = (value) => (real(value) > 0 ? real(value) : Number.NaN);
const from0: Parameter = (value) => (real(value) >= 0 ? real(value) : Number.NaN);
const from1: Parameter = (value) => (integer(value) >= 1 ? Number(value) : Number.NaN);

const DISTRIBUTIONS: Record<string, [Parameter[], (random: Random, ...parameters: number[]) => number]> = {
  exponential: [[above0], (random, rate) => random.exponential() / rate],
  erlang: [[from1, above0], (random, phases, rate) => gamma(random, phases) / rate],
  gamma: [[above0, above0], (random, rate, shape) => gamma(random, shape) / rate],
  beta: [[above0, above0], beta],
  normal: [[real, from0], (random, mean, variance) => mean + Math.sqrt(variance) * normal(random)],
  chisq: [[from1], (random, degrees) => 2 * gamma(random, degrees / 2)],
  // CPN Tools doesn't divide by the degrees under the root, as textbooks do.
  student: [[from1], (random, degrees) => normal(random) / Math.sqrt(2 * gamma(random, degrees / 2))],
  rayleigh: [[from0], (random, scale) => scale * Math.sqrt(2 * random.exponential())],
  weibull: [[above0, above0], (random, scale, shape) => scale * random.exponential() ** (1 / shape)],
  poisson: [[above0], poisson],
};

export const SAMPLED_DRAWS: Names = new Map(
  Object.entries(DISTRIBUTIONS).map(([name, [readers, sample]]) => {
    const value = (given: Value): Value => {
      const parameters = readers.map((read, index) =>
        read(readers.length > 1 ? fieldOf(given, `${index + 1}`) : given),
      );
      if (!parameters.every(Number.isFinite)) raise(name[0].toUpperCase() + name.slice(1));
      const random = sampler();
      if (!random) throw simulationNeeded(`It draws from the distribution "${name}".`);
      const drawn = sample(random, ...parameters);
      return name === "poisson" ? drawn : new Real(drawn);
    };
    return [name, drawing(value, plain, "samples")];
  }),
);
