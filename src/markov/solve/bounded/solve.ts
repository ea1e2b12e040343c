import { around, type Enclosure, exactly } from "../../../math/enclosure.js";
import { ZERO } from "../../../math/rational.js";
import { setNearest, setWide, sumInPairs, UNIT_ROUNDOFF, wideToRational, wideVector } from "../../../math/wide.js";
import type { Monitor } from "../../monitor.js";
import { type Measure, momentsOf, type System } from "../system.js";
import { type BoundedVectors, noBounds, type SweepOptions, sweep } from "./sweep.js";

/** Wider bounds than this would tell too little to be worth printing. */
const LARGEST_ERROR = 1e-3;

function enclose({ moment, states, coefficients }: Measure, { position }: System, solution: BoundedVectors): Enclosure {
  if (states.length === 0) return exactly(ZERO);
  const { mantissa, scale } = solution.moments[moment];
  const terms = wideVector(states.length);
  let error = 0;
  for (let index = 0; index < states.length; index++) {
    const row = position[states[index]];
    setNearest(terms, index, coefficients[index]);
    setWide(terms, index, terms.mantissa[index] * mantissa[row], terms.scale[index] + scale[row]);
    error = Math.max(error, solution.error[row]);
  }
  error += (2 + sumInPairs(terms, states.length)) * UNIT_ROUNDOFF;
  if (!(error <= LARGEST_ERROR && Number.isFinite(terms.mantissa[0])))
    throw noBounds("the chain is too badly conditioned");
  return around(wideToRational(terms.mantissa[0], terms.scale[0]), error);
}

/** The measures within proven bounds, from floating-point arithmetic. */
export async function solveWithBounds(
  system: System,
  measures: readonly Measure[],
  options: SweepOptions,
  monitor: Monitor,
): Promise<Enclosure[]> {
  const start = { states: [0], coefficients: [1] };
  const solution = await sweep(system, "forward", start, momentsOf(measures), options, monitor);
  return measures.map((measure) => enclose(measure, system, solution));
}
