/** Tests a simulation against the exact values. */

import { judge } from "../markov/estimates/judge.js";
import type { Check } from "../markov/estimates/observations.js";
import { DEFAULT_CHECKED_STATES } from "../markov/limits.js";
import { isRefusal, type Monitor } from "../markov/monitor.js";
import type { Quantity } from "../math/quantity.js";
import type { Interval } from "../math/statistics.js";
import { type Fix, fix, option } from "../text/advice.js";
import { advisedWarning, type LimitError, type Notice } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { type AnalysisOptions, answered } from "./analyze.js";
import { namedOutcomes, type PlayableGame, type ScoredGame } from "./game.js";
import { listOf } from "./question.js";
import { type Answers, askedIn, type Estimates, figuresOf } from "./questions/index.js";
import type { Estimate, RunLimits } from "./sampler.js";
import type { Scoreboard } from "./scoreboard.js";
import { type Odds, type Solved, solve } from "./solve.js";
import { referenceOf } from "./verify.js";

export interface Comparison<Outcome extends string = string> {
  /** Null, as is `consistent`, without the `check` option, or if the game can't be solved. */
  exact: (Pick<Odds<Outcome>, "method" | "probability" | "steps" | "rewards"> & Answers) | null;
  consistent: boolean | null;
  /** Why there is no verdict, although the `check` option asked for one. */
  whyUnchecked?: "too-large" | "needs-simulation" | "breakpoints" | "unvaried";
  checks: Check[];
  warnings: Notice[];
}

type Pair = readonly [name: string, estimate: Estimate, truth: Quantity | null | undefined];

interface Test {
  readonly name: string;
  readonly estimate: Estimate;
  readonly truth: Quantity;
  readonly fits: boolean;
}

function shortRunsWarning({ until }: RunLimits, { limitOption = "maxSteps" }: PlayableGame): Notice {
  return advisedWarning("short-runs", {
    reason: "The runs are too short to forget their start, so their averages are not yet those of the long run.",
    fixes: [until ? fix`raise ${option("until")} and ${option("warmUp")}` : fix`raise ${option(limitOption)}`],
  });
}

export function unchecked(why?: Comparison["whyUnchecked"], ...warnings: Notice[]): Comparison {
  return { exact: null, consistent: null, ...(why && { whyUnchecked: why }), checks: [], warnings };
}

function unvariedWarning({ name, estimate, truth }: Test): Notice {
  return advisedWarning("unvaried", {
    reason: `${quoted(name)} was ${estimate.mean} in every run, but its exact mean is ${truth.decimal}. Only a rare value that no run met could explain that.`,
    fixes: [fix`raise ${option("runs")}`],
  });
}

function unsolvedWarning({ code, reason, fixes }: LimitError): Notice {
  const isAboutOptions = (remedy: Fix): boolean =>
    [remedy].flat().some((part) => typeof part === "object" && "option" in part);
  const advice = {
    reason: `The game was simulated, but ${code === "unbounded-net" ? "can't be solved" : "is too large to solve"}. ${reason}`,
    fixes: fixes.filter(isAboutOptions),
  };
  return advisedWarning("not-solved", advice);
}

function allows([low, high]: Interval, { lower, upper }: Quantity): boolean {
  return low <= Number(upper) && Number(lower) <= high;
}

function pairsOf(estimates: Estimates, answers: Answers): Pair[] {
  const truths = figuresOf(answers);
  return Array.from(figuresOf(estimates), ([name, { value }]) => [
    name,
    value as unknown as Estimate,
    truths.get(name)?.value,
  ]);
}

/** Of the figures that can be tested, which share `alpha`. */
function testsOf(pairs: readonly Pair[], { estimator }: Scoreboard, alpha: number): Test[] {
  const tests = pairs.flatMap(([name, estimate, truth]) => {
    const intervalAt = estimator.testOf(estimate);
    return intervalAt && truth ? [{ name, estimate, truth, intervalAt }] : [];
  });
  return tests.map(({ intervalAt, ...test }) => ({
    ...test,
    fits: allows(intervalAt(alpha / tests.length), test.truth),
  }));
}

function checkFigures(tests: readonly Test[]): Check[] {
  if (tests.length === 0) return [];
  const miss = tests.find(({ fits }) => !fits);
  const message = miss
    ? `${quoted(miss.name)} came out as ${miss.estimate.mean}, which is too far from ${miss.truth.decimal}.`
    : `The estimates of ${tests.length} figures fit their exact values.`;
  return [{ name: "figures", passed: !miss, message }];
}

/** For each question what its estimates should come near: the answer, unless it knows better. */
function expectedOf(solved: Solved, answers: Answers, options: AnalysisOptions & RunLimits): Answers {
  const expected = { ...answers };
  for (const question of askedIn(options))
    if (question.expected) Object.assign(expected, question.expected(solved, options));
  return expected;
}

/** Call it after playing: once WebAssembly memory has grown, V8 reads all typed arrays a fifth more slowly. */
export async function compareWithExact(
  game: PlayableGame,
  scoreboard: Scoreboard,
  estimates: Estimates,
  options: AnalysisOptions & RunLimits & { alpha: number },
  monitor: Monitor,
): Promise<Comparison> {
  const solving = { ...options, maxStates: options.maxStates ?? DEFAULT_CHECKED_STATES };
  if (game.timing === "rates" && options.distributions)
    solving.distributions = listOf(options.distributions).filter((name) => name !== "time");
  try {
    const solved = await solve(game, solving, monitor);
    const result = await answered(solved, solving, monitor);
    const { method, probability, steps, rewards, warnings } = result;
    await monitor.report("checking");
    const pairs = pairsOf(estimates, expectedOf(solved, result, options));
    const isCutByTime = options.until !== undefined && scoreboard.unfinished > 0;
    // The game's own tests take an unfinished run to have reached the limit on steps.
    const hasOwnTests = game.scoring !== undefined && game.given === undefined && options.until === undefined;
    if (!hasOwnTests)
      for (const { name, outcomes } of namedOutcomes(game))
        pairs.push([name, scoreboard.share(outcomes), probability[name]]);
    if ((game.discount || !hasOwnTests) && !isCutByTime)
      for (const [name, mean] of Object.entries(scoreboard.rewards())) pairs.push([name, mean, rewards[name]]);
    const tests = testsOf(pairs, scoreboard, options.alpha / 2);
    const doubts = tests.filter(({ fits, estimate }) => !fits && scoreboard.estimator.isUnvaried(estimate));
    const figures = checkFigures(tests.filter((test) => !doubts.includes(test)));
    const alpha = options.alpha / (1 + figures.length);
    const own = hasOwnTests
      ? judge(scoreboard.observations((game as ScoredGame).scoring), referenceOf(solved, game as ScoredGame), alpha)
          .checks
      : [];
    const checks = [...own, ...figures];
    const isShort =
      figures[0]?.passed !== false &&
      testsOf(pairsOf(estimates, result), scoreboard, options.alpha / 2).some(({ fits }) => !fits);
    const passed = checks.every((check) => check.passed);
    const answers = Object.entries(result).filter(([name]) => name in estimates);
    return {
      exact: { method, probability, steps, rewards, ...Object.fromEntries(answers) },
      ...(passed && doubts.length > 0 ? { consistent: null, whyUnchecked: "unvaried" } : { consistent: passed }),
      checks,
      warnings: [
        ...warnings,
        ...doubts.slice(0, 1).map(unvariedWarning),
        ...(isShort && "longRun" in estimates ? [shortRunsWarning(options, game)] : []),
      ],
    };
  } catch (error) {
    if (isRefusal(error))
      return error.code === "needs-simulation" ? unchecked(error.code) : unchecked("too-large", unsolvedWarning(error));
    throw error;
  }
}
