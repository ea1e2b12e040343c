/** How is it spread? The chance of each length of game, each total of a reward, or each value at the end. */

import type { Total } from "../../markov/decision/objective.js";
import { incrementsOf } from "../../markov/distribution/increments.js";
import { spreadOfTotal } from "../../markov/distribution/levels.js";
import { Law, type Spread } from "../../markov/distribution/spread.js";
import type { EdgeDetails } from "../../markov/explore.js";
import { MOST_VALUES_IN_FULL } from "../../markov/limits.js";
import { GOES_ON } from "../../markov/model.js";
import type { Monitor } from "../../markov/monitor.js";
import { settlingChances } from "../../markov/occupation.js";
import { ANY_ENDING, only, without } from "../../markov/outcome-set.js";
import { Sample } from "../../markov/simulation/sample.js";
import { type Arithmetic, calculate, tryFractions } from "../../markov/solve/arithmetic.js";
import { RESCUE_SECONDS, type SolveOptions } from "../../markov/solve/solver.js";
import { expand, formatDecimal } from "../../math/decimal.js";
import { difference, exactly, quotient } from "../../math/enclosure.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { parseShare } from "../../math/range.js";
import {
  compare,
  formatFraction,
  parseRational,
  type Rational,
  rational,
  timesPowerOfTen,
  toNumber,
  toRational,
} from "../../math/rational.js";
import { SignedSum } from "../../math/signed-sum.js";
import { readRational } from "../../math/weights.js";
import { call, fix, option } from "../../text/advice.js";
import { InputError, LimitError } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { checkExpressions, expressionAt } from "../conditions.js";
import { countedTotals, type Game } from "../game.js";
import { type FigureTable, figure, listOf, type Question } from "../question.js";
import type { Estimated, Estimator } from "../sampler.js";
import type { Solved } from "../solve.js";
import type { StateGraph } from "../state-graph.js";
import { excludedOutcome } from "../watch.js";

export interface Asked {
  /** Each is "steps", "time", a reward, or an expression about the position in which the game ends. */
  distributions?: string | readonly string[];
  /** Such as [0.1, "99.9%"]. By default 5, 25, 50, 75, 90, 95 and 99%. */
  quantiles?: readonly (number | string)[];
}

export interface Distribution {
  /** By value, as a whole number or a fraction. */
  chances: Record<string, Quantity>;
  /** The chance of all other values, and of endless games. */
  rest: Quantity;
  /** Null if there is none. */
  mean: Quantity | null;
  /** By percentage, or by a fraction such as "1/3": the least value whose cumulative chance reaches that, or null if none does. */
  quantiles: Record<string, number | null>;
}

export interface Answer {
  /** With the `distributions` option. */
  distributions: Record<string, Distribution>;
}

const USUAL_QUANTILES = ["5%", "25%", "50%", "75%", "90%", "95%", "99%"];
const LARGEST_REST = 1e-6;
/** Where any value may get more of what is left, that is the width of their bounds. */
const MIXED_TOLERANCE = 1e-15;
/** Past so many different simulated times, further ones are rounded, so that memory doesn't grow with the runs. */
const MOST_TIMES = 100_000;
const ROUGH_DIGITS = 5;

/** As a percentage, or as a fraction where rounding would give it the name of another share. */
function nameOf(share: Rational): string {
  const percent = timesPowerOfTen(share, 2);
  const digits = formatDecimal(expand(percent), 15);
  return compare(parseRational(digits) as Rational, percent) === 0 ? `${digits}%` : formatFraction(share);
}

/** By their names, in rising order. */
function quantilesOf({ quantiles = USUAL_QUANTILES }: Asked): Map<string, Rational> {
  const shares = quantiles.map((given) => parseShare(given, "A quantile", "90%")).sort(compare);
  return new Map(shares.map((share) => [nameOf(share), share]));
}

/** Undefined for an expression. */
function totalNamed(game: Game, name: string): Total | undefined {
  const reward = game.rewards.includes(name) ? game.rewards.indexOf(name) : undefined;
  return countedTotals(game).find((total) => total === name) ?? reward;
}

async function spreadAtTheEnd(game: Game, graph: StateGraph, text: string, arithmetic: Arithmetic): Promise<Spread> {
  const { chain, condensation } = graph;
  const { evaluate } = expressionAt(game, graph.model, text);
  const settling = await settlingChances(condensation, arithmetic);
  const [chances, found] = [arithmetic.masses(0), new Map<string, { value: Rational; entry: number }>()];
  for (let state = 0; state < chain.states; state++) {
    if (chain.outcome[state] === GOES_ON || chain.outcome[state] === excludedOutcome(game)) continue;
    graph.look(state);
    const value = evaluate();
    const key = typeof value === "object" ? formatFraction(value) : String(value);
    const { entry } = found.get(key) ?? { entry: found.size };
    found.set(key, { value: toRational(value), entry });
    chances.reserve(found.size);
    chances.add(entry, settling, condensation.componentOf[state]);
  }
  const sorted = [...found.values()].sort((a, b) => compare(a.value, b.value));
  return {
    values: sorted.map(({ value }) => value),
    entries: sorted.map(({ entry }) => entry),
    chances,
    unlisted: "none",
  };
}

function meanOf({ values, entries, chances }: Spread, { absorption }: Solved, arithmetic: Arithmetic): Quantity {
  const sum = new SignedSum(arithmetic.masses);
  for (const [index, value] of values.entries()) sum.add(chances, entries[index], value);
  const [gains, costs] = sum.parts.map((part) => quotient(part, absorption.among));
  return toQuantity(difference(gains, costs));
}

/** The values to list: all, or all but tails that leave the rest small. `spare` is the chance that may be left out. */
function listedRange({ values, entries, chances, unlisted }: Spread, spare: number): [first: number, end: number] {
  let [first, end] = [0, values.length];
  if (unlisted === "none" && end <= MOST_VALUES_IN_FULL) return [first, end];
  for (let left = spare; first < end; ) {
    const [low, high] = [first, end - 1].map((index) => chances.estimate(entries[index]));
    const dropsLow = unlisted === "below" || (unlisted === "anywhere" && low < high);
    left -= dropsLow ? low : high;
    if (left <= 0) break;
    if (dropsLow) first++;
    else end--;
  }
  return [first, end];
}

async function distributionOf(
  name: string,
  solved: Solved,
  asked: Asked & SolveOptions,
  monitor: Monitor,
): Promise<Distribution> {
  const { game, odds, absorption } = solved;
  const graph = solved.graph as StateGraph;
  const [total, excluded] = [totalNamed(game, name), excludedOutcome(game)];
  const [among, ends] = [absorption.among, absorption.probability(ANY_ENDING)];
  const endings = excluded === undefined ? ANY_ENDING : without(ANY_ENDING, only(excluded));
  const increments =
    total === undefined
      ? undefined
      : incrementsOf(
          graph.condensation,
          endings,
          typeof total === "number" ? (graph.details as EdgeDetails).earnings[total] : total,
        );
  if (increments?.isMixed && asked.method !== "auto" && asked.method !== "bounded" && asked.method !== undefined) {
    const reason = `Loops both raise and lower ${quoted(name)}, so its distribution has only bounds.`;
    throw new LimitError("no-fractions", { reason, fixes: [fix`leave out ${option("method")}`] });
  }

  /** Follows the games far enough for these quantiles, and until at most `rest` of them are left. */
  async function lawFor(shares: Rational[], rest: number, arithmetic: Arithmetic): Promise<[Law, Spread]> {
    const gaps = shares.map((share) =>
      increments && increments.unit.numerator < 0n ? toNumber(share) : toNumber(ends.lower) - toNumber(share),
    );
    const tolerance =
      toNumber(among.lower) * Math.min(rest, ...gaps.filter((gap) => gap > MIXED_TOLERANCE).map((gap) => gap / 2));
    const spread = await (increments
      ? spreadOfTotal(increments, Math.max(tolerance, Number.MIN_VALUE), arithmetic)
      : spreadAtTheEnd(game, graph, name, arithmetic));
    return [new Law(spread, among, ends, arithmetic), spread];
  }

  const shares = quantilesOf(asked);
  const options = increments?.isMixed ? { ...asked, method: "bounded" as const } : asked;
  const { found, ...distribution } = await calculate(
    odds.method === "bounded" ? Number.POSITIVE_INFINITY : graph.chain.states,
    options,
    monitor,
    async (arithmetic) => {
      const [law, spread] = await lawFor(
        [...shares.values()],
        increments?.isMixed ? MIXED_TOLERANCE : LARGEST_REST / 2,
        arithmetic,
      );
      const unfollowed = toNumber(law.unfollowed.upper);
      const [first, end] = listedRange(spread, toNumber(among.lower) * (0.999 * LARGEST_REST - unfollowed));
      const chances = law.values
        .slice(first, end)
        .map((value, index) => [formatFraction(value), toQuantity(law.chance(first + index))]);
      const meanAtTheEnd = (): Quantity | null =>
        odds.probability.endless.exact === "0" ? meanOf(spread, solved, arithmetic) : null;
      return {
        chances: Object.fromEntries(chances),
        rest: toQuantity(law.rest(first, end)),
        mean:
          total === undefined
            ? meanAtTheEnd()
            : typeof total === "number"
              ? odds.rewards[name]
              : (odds[total]?.all.mean ?? null),
        found: Array.from(shares.values(), (share) => law.quantile(share)),
      };
    },
  );

  const quantiles: Distribution["quantiles"] = {};
  for (const [index, [key, share]] of [...shares].entries()) {
    let quantile = found[index];
    // A cumulative chance can be the share exactly, which no bounds show.
    if (quantile === undefined && !increments?.isMixed)
      quantile = await tryFractions(RESCUE_SECONDS, asked, monitor, async (arithmetic) =>
        (await lawFor([share], 1, arithmetic))[0].quantile(share),
      );
    if (quantile !== undefined) quantiles[key] = quantile && toNumber(quantile);
  }
  const open = [...shares.keys()].filter((key) => !(key in quantiles));
  const message = `Of ${quoted(name)}, no quantile is given for ${listed(open)}, since bounds can't tell a cumulative chance from that. Ask for one that differs a little.`;
  if (open.length > 0) odds.warnings.push({ code: "undecided-quantile", message });
  return { ...distribution, quantiles };
}

/** A sum of doubles, as the number that it stands for. */
function keyOf(value: number): string {
  const meant = readRational(value) as Rational;
  return formatFraction(meant.denominator < 1e9 ? meant : (readRational(Number(value.toPrecision(12))) as Rational));
}

function estimated(
  tally: Map<number, number>,
  all: Sample,
  open: number,
  asked: Asked,
  estimator: Estimator,
  isListed: boolean,
): Estimated<Distribution> {
  const [sorted, counts] = [[...tally].sort(([a], [b]) => a - b), new Map<string, number>()];
  for (const [value, count] of isListed ? sorted : [])
    counts.set(keyOf(value), (counts.get(keyOf(value)) ?? 0) + count);
  const runs = all.count + open;
  const quantileAt = (share: Rational): number | null => {
    let cumulative = 0;
    for (const [value, count] of sorted) {
      cumulative += count;
      if (compare(rational(cumulative, runs), share) >= 0)
        return isListed ? toNumber(parseRational(keyOf(value)) as Rational) : Number(value.toPrecision(ROUGH_DIGITS));
    }
    return null;
  };
  return {
    chances: Object.fromEntries(Array.from(counts, ([key, count]) => [key, estimator.share(count, runs, open)])),
    rest: { mean: isListed ? open / runs : 1, interval: null },
    mean: all.count > 0 ? estimator.mean(all, open === 0) : null,
    quantiles: Object.fromEntries(Array.from(quantilesOf(asked), ([key, share]) => [key, quantileAt(share)])),
  };
}

function tableOf(name: string, { chances, rest, mean, quantiles }: Distribution): FigureTable {
  const asQuantity = (value: number | null): Quantity | null =>
    value === null ? null : toQuantity(exactly(readRational(value) as Rational));
  const bars = Object.entries(chances).map(([key, value]) => ({
    ...figure(`${name}=${key}`, "chance", value, key),
    at: toNumber(parseRational(key) as Rational),
  }));
  return {
    title: name,
    figures: [
      figure(`${name} mean`, "mean", mean, "mean"),
      ...Object.entries(quantiles).map(([key, value]) => figure(`${name} ${key}`, "value", asQuantity(value), key)),
      figure(`${name} rest`, "chance", rest, "rest"),
    ],
    bars: bars.sort((a, b) => a.at - b.at),
  };
}

export const DISTRIBUTIONS: Question<Asked, Answer> = {
  options: {
    distributions: {
      takes: "names",
      flag: [
        "--distribution <what>",
        "also give the distribution of steps, time, a reward, or an expression at the end",
      ],
    },
    quantiles: {
      takes: "numbers",
      flag: ["--quantiles <shares>", "its quantiles, such as 10%,99.9% (default: 5% to 99%)"],
    },
  },
  isSimulated: true,
  needsGraph: true,

  reshape(game, asked) {
    const names = listOf(asked.distributions);
    quantilesOf(asked);
    if (names.length === 0) {
      const fixes = [fix`add ${option("distributions", "steps")}, or that of a reward`];
      throw new InputError("bad-option", { reason: "Quantiles are those of a distribution.", fixes });
    }
    const discounted = game.discount && names.find((name) => typeof totalNamed(game, name) === "number");
    if (discounted) {
      const reason = `A discounted total has another value in nearly every game, so ${quoted(discounted)} has no distribution to list.`;
      throw new InputError("bad-option", { reason, fixes: [fix`leave out ${option("discount")}`] });
    }
    const totals = [...countedTotals(game), ...game.rewards];
    checkExpressions(
      game,
      names.filter((name) => !totals.includes(name)),
      totals,
    );
    return game;
  },

  checkSolvable({ timing }, { distributions }) {
    if (timing !== "rates" || !listOf(distributions).includes("time")) return;
    throw new InputError("bad-option", {
      reason: "With rates the time can have any value, so it has no distribution to list.",
      fixes: [
        fix`ask for the chance by some time, as in ${option("by", 10)}`,
        fix`estimate its quantiles with ${call("simulateNet")}`,
      ],
    });
  },

  async answer(solved, asked, monitor) {
    const distributions: [string, Distribution][] = [];
    for (const name of listOf(asked.distributions))
      distributions.push([name, await distributionOf(name, solved, asked, monitor)]);
    return { distributions: Object.fromEntries(distributions) };
  },

  sampler(game, playable, asked) {
    const parts = listOf(asked.distributions).map((name) => {
      const total = totalNamed(game, name);
      const evaluate = total === undefined ? expressionAt(game, playable, name).evaluate : undefined;
      return { name, total, evaluate, tally: new Map<number, number>(), all: new Sample() };
    });
    const watchesEndings = parts.some(({ evaluate }) => evaluate);
    let open = 0;
    return {
      slots: parts.length,
      watch(seen) {
        if (!watchesEndings || playable.ending() === GOES_ON) return;
        for (const [slot, { evaluate }] of parts.entries()) if (evaluate) seen[slot] = toNumber(toRational(evaluate()));
      },
      add(run) {
        if (!run.isFinished) open++;
        for (const [slot, { total, tally, all }] of run.isFinished ? parts.entries() : []) {
          const value = typeof total === "number" ? run.total(total) : total ? run[total] : run.seen(slot);
          const kept = total === "time" && tally.size >= MOST_TIMES ? Number(value.toPrecision(ROUGH_DIGITS)) : value;
          tally.set(kept, (tally.get(kept) ?? 0) + 1);
          all.add(value);
        }
      },
      estimates: (estimator) => ({
        distributions: Object.fromEntries(
          parts.map(({ name, total, tally, all }) => {
            const hardlyRepeats = total === "time" && tally.size > Math.min(all.count / 2, MOST_TIMES);
            return [name, estimated(tally, all, open, asked, estimator, !hardlyRepeats)];
          }),
        ),
      }),
    };
  },

  tables: ({ distributions = {} }) =>
    Object.entries(distributions).map(([name, distribution]) => tableOf(name, distribution)),
};
