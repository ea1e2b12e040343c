import {
  atMostOne,
  difference,
  type Enclosure,
  exactly,
  isExact,
  midpoint,
  product,
  quotient,
  relativeWidth,
  sum,
} from "../math/enclosure.js";
import { infiniteQuantity, type Quantity, toQuantity } from "../math/quantity.js";
import { ONE, rational, squareRoot, ZERO } from "../math/rational.js";
import {
  type Condensation,
  fewestSteps,
  isPossible,
  isSettled,
  longestGame,
  possibleOutcomes,
} from "./condensation.js";
import type { Monitor } from "./monitor.js";
import {
  ANY_ENDING,
  ENDLESS,
  intersection,
  NO_OUTCOME,
  type OutcomeSet,
  only,
  outcomesIn,
  overlap,
  union,
  without,
} from "./outcome-set.js";
import type { Combination, Reward } from "./rewards.js";
import type { SolvedBy } from "./solve/methods.js";
import { type SolveOptions, Solver } from "./solve/solver.js";
import { type Measure, type System, transientSystem, weightsInto, weightsIntoParts } from "./solve/system.js";

/** The length of the games that end in a certain way. */
export interface StepStatistics {
  /** Null if no game ends. */
  min: number | null;
  /** Null if there is no longest game. */
  max: number | null;
  mean: Quantity;
  /** Null if a game can be endless, or if bounds on the variance cancel. */
  sd: number | null;
}

export interface AbsorptionRequest {
  /** Disjoint sets of outcomes. Lengths can be asked for any union of them. */
  readonly groups?: readonly OutcomeSet[];
  readonly deviations?: boolean;
  /** Rewards whose mean totals are wanted. None may be earned in a closed class. */
  readonly rewards?: readonly Reward[];
  /** Sets of dead states whose own probabilities are wanted. */
  readonly endings?: readonly (readonly number[])[];
  /** The outcome of the games that don't count. Chances and lengths are then among the others. */
  readonly excluded?: number;
}

interface OutcomeMeasure extends Measure {
  readonly outcomes: OutcomeSet;
}

/** Past these relative widths of a variance, its root is computed exactly after all, or not given. */
const EXACT_VARIANCE_WIDTH = 1e-10;
const USEFUL_VARIANCE_WIDTH = 1e-4;
const CANCELLATION = 100;
const ALL_GAMES = union(ANY_ENDING, ENDLESS);

function weightsIntoEndings(system: System, endings: readonly (readonly number[])[]): Combination[] {
  const endingOf = new Map(endings.flatMap((states, ending) => states.map((state) => [state, ending])));
  return weightsIntoParts(system, endings.length, (state) => endingOf.get(state) ?? -1);
}

/** The gains and the costs of each reward, the endings, and then the outcomes moment by moment. */
function measuresFor(condensation: Condensation, system: System, request: AbsorptionRequest): OutcomeMeasure[] {
  const { rewards = [], endings = [], groups = [] } = request;
  const possible = possibleOutcomes(condensation);
  const measures: OutcomeMeasure[] = [];
  const add = (outcomes: OutcomeSet, { states, coefficients }: Combination, moment: number): void => {
    measures.push({ states, coefficients, outcomes, moment, boundsSuffice: moment === 2 });
  };
  for (const { gains, costs } of rewards) for (const weights of [gains, costs]) add(NO_OUTCOME, weights, 0);
  if (endings.length > 0) for (const weights of weightsIntoEndings(system, endings)) add(NO_OUTCOME, weights, 0);
  const singles = outcomesIn(possible, condensation.chain.outcomes.length).map(only);
  if (overlap(possible, ENDLESS)) singles.push(ENDLESS);
  for (const [index, weights] of weightsInto(system, singles).entries()) add(singles[index], weights, 0);
  const met = groups.map((group) => intersection(group, possible)).filter((group) => group !== NO_OUTCOME);
  const intoGroups = weightsInto(system, met);
  for (let moment = 1; moment <= (request.deviations ? 2 : 1); moment++) {
    for (const [index, weights] of intoGroups.entries()) add(met[index], weights, moment);
  }
  return measures;
}

function netTotal(values: readonly Enclosure[], reward: number): Enclosure {
  return difference(values[2 * reward], values[2 * reward + 1]);
}

/** How a chain's games end, and how long they take. */
export class Absorption {
  method: SolvedBy = "exact";
  readonly condensation: Condensation;
  private readonly measures: readonly OutcomeMeasure[];
  /** For each moment and each outcome, the index of the measure that counts it. */
  private readonly measureOf: (number | undefined)[][] = [[], [], []];
  private readonly rewardCount: number;
  private values: Enclosure[] = [];
  private counted = ALL_GAMES;

  private constructor(condensation: Condensation, measures: readonly OutcomeMeasure[], rewardCount: number) {
    this.rewardCount = rewardCount;
    this.measures = measures;
    this.condensation = condensation;
    for (const [index, { moment, outcomes }] of measures.entries()) {
      for (const slot of this.slotsOf(outcomes)) this.measureOf[moment][slot] = index;
    }
  }

  static async solve(
    condensation: Condensation,
    request: AbsorptionRequest,
    options: SolveOptions,
    monitor: Monitor,
  ): Promise<Absorption> {
    const { rewards = [] } = request;
    const isDoomed = (state: number): boolean => isSettled(condensation, state);
    const doomedEarn = rewards.some(({ gains, costs }) => gains.states.some(isDoomed) || costs.states.some(isDoomed));
    const system = transientSystem(condensation, doomedEarn);
    const absorption = new Absorption(condensation, measuresFor(condensation, system, request), rewards.length);
    if (request.excluded !== undefined) absorption.counted = without(absorption.counted, only(request.excluded));
    const solver = new Solver(system, options, monitor);
    const { method, values } = await solver.evaluate(absorption.measures, (found) =>
      rewards.map((_, reward) => netTotal(found, reward)),
    );
    absorption.method = method;
    absorption.values = values;
    if (method === "exact" && !values.every(isExact) && absorption.someVarianceCancels()) {
      absorption.values = await solver.evaluateExactly(absorption.measures);
    }
    return absorption;
  }

  /** The chance of the games that count. */
  get among(): Enclosure {
    return this.chanceOf(this.counted);
  }

  probability(outcomes: OutcomeSet): Enclosure {
    if (!isPossible(this.condensation, without(this.counted, outcomes))) return exactly(ONE);
    return this.asShare(this.chanceOf(intersection(outcomes, this.counted)));
  }

  /** A chance among all games, as one among those that count. */
  asShare(chance: Enclosure): Enclosure {
    const isOfAll = this.counted === ALL_GAMES || chance.upper.numerator === 0n;
    return atMostOne(isOfAll ? chance : quotient(chance, this.among));
  }

  /** The mean total of the request's reward with this index. */
  reward(index: number): Enclosure {
    return netTotal(this.values, index);
  }

  /** The probability of the request's ending with this index. */
  ending(index: number): Enclosure {
    const isOnlyEnd = this.condensation.closed.indexOf(1) === this.condensation.closed.lastIndexOf(1);
    return isOnlyEnd ? exactly(ONE) : atMostOne(this.values[2 * this.rewardCount + index]);
  }

  /** The mean length given one of the outcomes, which must be possible. */
  meanLength(outcomes: OutcomeSet): Enclosure {
    return quotient(this.total(outcomes, 1), this.chanceOf(outcomes));
  }

  /** The shortest and longest game that meets one of the outcomes; null if none does. */
  extremes(outcomes: OutcomeSet): { min: number; max: number | null } | null {
    const min = fewestSteps(this.condensation.chain, outcomes);
    return min === null ? null : { min, max: longestGame(this.condensation, outcomes) };
  }

  /** The lengths of the games that meet one of the outcomes; null if none does. */
  lengths(outcomes: OutcomeSet): StepStatistics | null {
    const extremes = this.extremes(outcomes);
    if (!extremes) return null;
    const { min, max } = extremes;
    if (min === max) return { min, max, mean: toQuantity(exactly(rational(min))), sd: 0 };
    return { min, max, mean: toQuantity(this.meanLength(outcomes)), sd: this.deviation(outcomes) };
  }

  /** The lengths of all games, the endless ones too. The request's groups must cover every outcome. */
  allLengths(): StepStatistics {
    const endings = without(this.counted, ENDLESS);
    if (!isPossible(this.condensation, ENDLESS)) return this.lengths(endings) as StepStatistics;
    return { min: this.extremes(endings)?.min ?? null, max: null, mean: infiniteQuantity(), sd: null };
  }

  /** Among all games, also those that don't count. */
  chanceOf(outcomes: OutcomeSet): Enclosure {
    const possible = possibleOutcomes(this.condensation);
    if (!overlap(possible, outcomes)) return exactly(ZERO);
    return without(possible, outcomes) === NO_OUTCOME ? exactly(ONE) : atMostOne(this.total(outcomes, 0));
  }

  private total(outcomes: OutcomeSet, moment: number): Enclosure {
    const measures = new Set(this.slotsOf(outcomes).map((slot) => this.measureOf[moment][slot]));
    return sum([...measures].filter((index) => index !== undefined).map((index) => this.values[index]));
  }

  /** The indices of the outcomes, with one past the last for ENDLESS. */
  private slotsOf(outcomes: OutcomeSet): number[] {
    const count = this.condensation.chain.outcomes.length;
    const slots = outcomesIn(outcomes, count);
    if (overlap(outcomes, ENDLESS)) slots.push(count);
    return slots;
  }

  /** Moment 1 is E[T; outcomes], and moment 2 is E[T(T + 1)/2; outcomes]. */
  private variance(outcomes: OutcomeSet): Enclosure {
    const mean = this.meanLength(outcomes);
    const triangular = quotient(this.total(outcomes, 2), this.chanceOf(outcomes));
    return difference(product(exactly(rational(2)), triangular), product(mean, sum([mean, exactly(ONE)])));
  }

  private deviation(outcomes: OutcomeSet): number | null {
    if (this.measureOf[2].length === 0) return null;
    const variance = this.variance(outcomes);
    const sd = relativeWidth(variance) < USEFUL_VARIANCE_WIDTH ? squareRoot(midpoint(variance)) : Number.NaN;
    return Number.isFinite(sd) ? sd : null;
  }

  private someVarianceCancels(): boolean {
    return this.measures.some(({ moment, outcomes }) => moment === 2 && this.varianceCancels(outcomes));
  }

  private varianceCancels(outcomes: OutcomeSet): boolean {
    // Bounds can also be wide because the chain is badly conditioned, which does not harm the value between them.
    const tolerated = Math.max(EXACT_VARIANCE_WIDTH, CANCELLATION * relativeWidth(this.total(outcomes, 2)));
    if (relativeWidth(this.variance(outcomes)) < Math.min(tolerated, USEFUL_VARIANCE_WIDTH)) return false;
    const extremes = this.extremes(outcomes);
    return extremes?.min !== extremes?.max;
  }
}
