/** A student's score in each world, beside those of the expert and of best play. */

import { limitsOf } from "../../../analysis/solve.js";
import { isRefusal } from "../../../markov/monitor.js";
import { stepCount } from "../../../math/display.js";
import type { Quantity } from "../../../math/quantity.js";
import { colours, NOTHING, type Report, type Section } from "../../../report/sections.js";
import { groupedBy } from "../../../text/collections.js";
import { InputError, type Notice } from "../../../text/errors.js";
import { counted, grouped } from "../../../text/numbers.js";
import { printable, shortened } from "../../../text/safe.js";
import { FORFEIT_POINTS, gradeOf } from "../contestant.js";
import { shortName } from "../report/portrayal.js";
import { hasScore } from "../rules.js";
import type { Scenario } from "../scenario.js";
import { setupOf } from "../setup.js";
import { type AnalyzeOptions, analyze } from "../subject.js";
import type { Simulation } from "../views.js";

const BASELINES = ["expert", "optimal"] as const;
const TITLE_WIDTH = 20;

/** The exact scores that a student's is set beside. Null if the world is too large for one, or `given` never holds for it. */
export type Baselines = Record<(typeof BASELINES)[number], Quantity | null>;

/** What became of one agent in one world. */
export interface Graded {
  world: Scenario;
  agent: string;
  baselines: Baselines;
  simulation?: Simulation;
  /** In place of the simulation. */
  error?: Notice;
}

interface Column {
  title: string;
  /** For each world. */
  scores: (number | undefined)[];
}

/** Undefined under rules that have no score. They are of the same game as the student's, as the questions reshape it. */
export async function baselinesOf(world: Scenario, options: AnalyzeOptions): Promise<Baselines | undefined> {
  const { rules, pitChance, avoid, given, discount } = options;
  if (!hasScore(setupOf({ rules: world.rules }, { rules, pitChance }).rules)) return undefined;
  const scoreOf = async (agent: keyof Baselines): Promise<Quantity | null> => {
    try {
      const game = { rules, pitChance, avoid, given, discount };
      return (await analyze(world, { ...limitsOf(options), ...game, agent })).score ?? null;
    } catch (error) {
      if (isRefusal(error) || (error instanceof InputError && error.code === "impossible-condition")) return null;
      throw error;
    }
  };
  return { expert: await scoreOf("expert"), optimal: await scoreOf("optimal") };
}

function byWorld(attempts: readonly Graded[]): Graded[][] {
  return [...groupedBy(attempts, ({ world }) => world).values()];
}

function columnsOf(worlds: readonly Graded[][]): Column[] {
  // Two students' modules may have one name, so a column is a name at a place in the list.
  const agents = new Map<string, Column>();
  for (const [world, attempts] of worlds.entries()) {
    for (const [place, attempt] of attempts.entries()) {
      const { agent: title, simulation, baselines } = attempt;
      if (BASELINES.some((name) => name === title && Number(baselines[name]?.decimal) === simulation?.score?.mean))
        continue;
      const column = agents.get(`${place} ${title}`) ?? { title, scores: worlds.map(() => undefined) };
      column.scores[world] = gradeOf(attempt);
      agents.set(`${place} ${title}`, column);
    }
  }
  const scoresOf = (name: keyof Baselines): Column["scores"] =>
    worlds.map(([{ baselines }]) => (baselines[name] ? Number(baselines[name].decimal) : undefined));
  return [...agents.values(), ...BASELINES.map((title) => ({ title, scores: scoresOf(title) }))];
}

/** A mean over only some of the worlds could not be compared with the others. */
function meanText({ scores }: Column): string {
  if (scores.includes(undefined)) return NOTHING;
  const mean = (scores as number[]).reduce((sum, score) => sum + score, 0) / scores.length;
  return Number.isFinite(mean) && Math.abs(mean) >= 1 ? mean.toFixed(2) : stepCount(mean);
}

function scoreText(score: number | undefined): string {
  if (score === undefined) return NOTHING;
  return Number.isInteger(score) ? String(score) : stepCount(score);
}

function endingText({ simulation }: Graded): string {
  if (!simulation) return "error";
  const { counts, runs, exact } = simulation;
  // The exact score is about all games, not the one that was played.
  if (exact)
    return Object.entries(exact.probability)
      .flatMap(([name, chance]) => (name === "lose" || chance.exact === "0" ? [] : name))
      .join(" or ");
  const endings = Object.entries(counts).filter(([, count]) => count > 0);
  return endings.map(([name, count]) => (runs > 1 ? `${grouped(count)} ${name}` : name)).join(", ");
}

export function meanScores(attempts: readonly Graded[]): string {
  const worlds = byWorld(attempts);
  const means = columnsOf(worlds).map((column) => `${printable(column.title)} ${meanText(column)}`);
  return `Mean score in ${counted(worlds.length, "world")}: ${means.join(", ")}.`;
}

/** `traces` go before the table, and the `verdict` after it. */
export function gradesReport(
  attempts: readonly Graded[],
  traces: Report["sections"],
  verdict: Section | undefined,
): Report {
  const worlds = byWorld(attempts);
  const columns = columnsOf(worlds);
  const hasEndings = attempts.length === worlds.length;
  // A command is known by its files, not by their folders.
  const titles = columns.map(({ title }) => shortened(printable(title).replace(/\S*\//g, ""), TITLE_WIDTH));
  const rows = worlds.map(([attempt], world) => [
    shortName(attempt.world.name),
    ...columns.map(({ scores }) => scoreText(scores[world])),
    hasEndings ? endingText(attempt) : "",
  ]);
  const forfeitsIn = (attempt: Graded): number =>
    attempt.simulation ? (attempt.simulation.counts.forfeit ?? 0) : Number(gradeOf(attempt) !== undefined);
  const forfeits = attempts.reduce((count, attempt) => count + forfeitsIn(attempt), 0);
  const runs = attempts.find(({ simulation }) => simulation?.exact === null)?.simulation?.runs;
  const paragraphs = [
    ...(forfeits > 0
      ? [`${counted(forfeits, "game")} forfeited. A forfeit costs ${grouped(-FORFEIT_POINTS)} points, as a death does.`]
      : []),
    `${runs ? `Scores are from ${counted(runs, "game")} in each world, or exact where known` : "All scores are exact"}. The expert has only its percepts, and optimal sees the map.`,
  ];
  const table: Section = {
    header: ["world", ...titles, hasEndings ? "ending" : ""],
    rows: [...rows, ["Mean", ...columns.map(meanText)].map((cell) => colours.bold(cell))],
    align: ["left", ...columns.map(() => "right" as const)],
  };
  return {
    title: `Scores in ${counted(worlds.length, "world")} under the textbook's rules`,
    sections: [...traces, table, { paragraphs }, verdict],
  };
}
