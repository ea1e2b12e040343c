/** What is each state worth? The odds from every state, and the best choice there. */

import { type Chain, ChainBuilder, exactWeight, rowTotal } from "../../markov/chain.js";
import { type Condensation, canMeet, condense } from "../../markov/condensation.js";
import { earningsOf, type Total } from "../../markov/decision/objective.js";
import { discountedChain } from "../../markov/discount.js";
import type { Monitor } from "../../markov/monitor.js";
import { ANY_ENDING, ENDLESS, type OutcomeSet, union, without } from "../../markov/outcome-set.js";
import { ownersOf, type Process } from "../../markov/process.js";
import { type Combination, type Reward, RewardBuilder } from "../../markov/rewards.js";
import { type Arithmetic, calculate } from "../../markov/solve/arithmetic.js";
import type { SolveOptions } from "../../markov/solve/solver.js";
import { transientSystem, weightsInto } from "../../markov/solve/system.js";
import { timeAsReward } from "../../markov/stays.js";
import { atMostOne, difference, type Enclosure, exactly, product, sum } from "../../math/enclosure.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { type Amount, divide, formatFraction, ONE, rational, toRational } from "../../math/rational.js";
import { fix, option } from "../../text/advice.js";
import { type CsvRecord, CsvTable, csvLabel, csvText } from "../../text/csv.js";
import { InputError } from "../../text/errors.js";
import { noPolicyError, type Solution, takes } from "../best-play.js";
import type { Game } from "../game.js";
import type { Question } from "../question.js";
import type { StateGraph } from "../state-graph.js";
import { meanQuantity, type Unbounded, unboundedFrom } from "../totals.js";

export interface Asked {
  /** Also gives the odds from every state. */
  eachState?: boolean;
}

export interface StateOdds {
  /** As in a policy. */
  state: string;
  /** The game's own measures there, such as x and y in a world, as whole numbers or fractions. */
  measures: Record<string, string>;
  /** Under best play: what it picks there, or picks among. */
  choices: string[];
  /** Of the target. */
  probability: Quantity;
  /** The means from there on. Lines has no steps, and a reward that keeps both growing and falling no mean. */
  steps?: Quantity;
  time?: Quantity;
  rewards: Record<string, Quantity | null>;
}

/** The start comes first. A row is put in words only when it is asked for, since there may be millions. */
export interface StateTable extends Iterable<StateOdds> {
  /** The lines of a CSV file, each with its end. */
  csvLines(): Iterable<string>;
}

export interface Answer {
  /** With the `eachState` option. */
  eachState: StateTable;
}

/** The chain of best play from all states, also from those that it never comes to. */
function chainOfBestPlay(best: Solution): Chain {
  const { process } = best;
  const { rows, choiceStart, outcome } = process;
  const [builder, owners] = [new ChainBuilder(), ownersOf(process)];
  for (let state = 0; state < process.states; state++) {
    for (let choice = choiceStart[state]; choice < choiceStart[state + 1]; choice++) {
      for (let edge = rows.rowStart[choice]; takes(best, state, choice) && edge < rows.rowStart[choice + 1]; edge++)
        builder.addEdgeTo(rows.target[edge], exactWeight(rows, edge));
    }
    builder.endRow(outcome[state]);
  }
  const taken = ({ states, coefficients }: Combination): Combination => {
    const byState = new RewardBuilder();
    for (const [index, choice] of states.entries())
      if (takes(best, owners[choice], choice)) byState.add(owners[choice], coefficients[index], 1);
    return byState.gains;
  };
  return builder.finish(
    rows.outcomes,
    rows.rewards.map(({ gains, costs }) => ({ gains: taken(gains), costs: taken(costs) })),
    process.stays,
  );
}

/** From each state, the mean total of what the states earn until the game settles. */
async function totalFrom(
  condensation: Condensation,
  { states, coefficients }: Combination,
  arithmetic: Arithmetic,
): Promise<(state: number) => Enclosure> {
  const source = arithmetic.masses(condensation.chain.states);
  for (const [index, state] of states.entries()) source.set(state, coefficients[index]);
  const totals =
    states.length > 0 ? await arithmetic.solve(transientSystem(condensation, true), "backward", source) : source;
  // Fractions are priced as they are taken, which must not wait for the reader.
  if (arithmetic.isExact) {
    const values = Array.from({ length: condensation.chain.states }, (_, state) => totals.enclosure(state));
    return (state) => values[state];
  }
  return (state) => totals.enclosure(state);
}

async function chanceFrom(
  condensation: Condensation,
  wanted: OutcomeSet,
  arithmetic: Arithmetic,
): Promise<(state: number) => Enclosure> {
  const chance = await totalFrom(
    condensation,
    weightsInto(transientSystem(condensation, true), [wanted])[0],
    arithmetic,
  );
  const canMiss = canMeet(condensation, without(union(ANY_ENDING, ENDLESS), wanted));
  return (state) => (canMiss[condensation.componentOf[state]] ? atMostOne(chance(state)) : exactly(ONE));
}

type Mean = Enclosure | Unbounded;

async function meanFrom(
  condensation: Condensation,
  reward: Reward,
  endlessCostsAll: boolean,
  arithmetic: Arithmetic,
): Promise<(state: number) => Mean> {
  const unboundedAt = unboundedFrom(condensation, reward, endlessCostsAll);
  const gains = await totalFrom(condensation, reward.gains, arithmetic);
  const costs = await totalFrom(condensation, reward.costs, arithmetic);
  return (state) => {
    const unbounded = unboundedAt(state);
    return unbounded === undefined ? difference(gains(state), costs(state)) : unbounded;
  };
}

function asReward(chain: Chain, total: Total): Reward {
  if (total !== "steps") return total === "time" ? timeAsReward(chain) : chain.rewards[total];
  const reward = new RewardBuilder();
  for (let state = 0; state < chain.states; state++) reward.add(state, rowTotal(chain, state), 1);
  return reward;
}

function bestChoicesIn(best: Solution, state: number): string[] {
  const first = best.process.choiceStart[state];
  return best.decided[state]
    ? best.graph.choiceNames(state).filter((_, index) => takes(best, state, first + index))
    : [];
}

function* recordsOf(rows: Iterable<StateOdds>, target: string, hasChoices: boolean): Iterable<CsvRecord> {
  for (const { state, measures, choices, probability, steps, time, rewards } of rows) {
    const record: CsvRecord = { state: csvLabel(state) };
    for (const [name, value] of Object.entries(measures))
      record[`measure\t${name}`] = value.includes("/") ? csvLabel(value) : value;
    record[`chance\t${target}`] = probability.decimal;
    if (steps) record.mean_steps = steps.decimal;
    if (time) record.mean_time = time.decimal;
    for (const [name, mean] of Object.entries(rewards)) record[`reward\tmean_${name}`] = mean?.decimal;
    if (hasChoices) record.choice = csvText(choices.join(" or "));
    yield record;
  }
}

async function tableOf(
  game: Game & { best?: Solution },
  graph: StateGraph,
  target: string,
  arithmetic: Arithmetic,
): Promise<StateTable> {
  const { best, endlessCostsAll = false } = game;
  const condensation = best ? condense(chainOfBestPlay(best)) : graph.condensation;
  const { chain } = condensation;
  const discount = graph.discountOf(game);
  const earning = discount ? condense(discountedChain(chain, discount)) : condensation;
  const chance = await chanceFrom(condensation, game.target, arithmetic);
  const steps =
    game.lengthGroups.length > 0 && (await meanFrom(condensation, asReward(chain, "steps"), true, arithmetic));
  const time = game.timing && (await meanFrom(condensation, asReward(chain, "time"), true, arithmetic));
  const means: Awaited<ReturnType<typeof meanFrom>>[] = [];
  for (const reward of earning.chain.rewards) means.push(await meanFrom(earning, reward, endlessCostsAll, arithmetic));
  const { measures } = graph.model;
  const own = (measures.own ?? measures.names()).map((name) => [name, measures.measure(name)] as const);

  function* rows(): Generator<StateOdds> {
    for (let state = 0; state < chain.states; state++) {
      const isInGame = graph.look(state);
      const values = own.map(([name, measure]) => [
        name,
        isInGame && measure ? formatFraction(toRational(measure())) : "",
      ]);
      yield {
        state: graph.identify(state),
        measures: Object.fromEntries(values),
        choices: best ? bestChoicesIn(best, state) : [],
        probability: toQuantity(chance(state)),
        ...(steps && { steps: meanQuantity(steps(state)) as Quantity }),
        ...(time && { time: meanQuantity(time(state)) as Quantity }),
        rewards: Object.fromEntries(game.rewards.map((name, index) => [name, meanQuantity(means[index](state))])),
      };
    }
  }
  return { [Symbol.iterator]: rows, csvLines: () => CsvTable.lines(recordsOf(rows(), target, best !== undefined)) };
}

/** For each choice of the process: the aim's chance or mean, if that choice is made and best play follows. */
export async function choiceWorths(
  game: Game,
  best: Solution,
  options: SolveOptions,
  monitor: Monitor,
): Promise<(choice: number) => Quantity | null> {
  const { graph, objective } = best;
  const process = graph.process as Process;
  const total = "total" in objective ? objective.total : undefined;
  const discount = typeof total === "number" ? graph.discountOf(game) : undefined;
  const chain = discount ? discountedChain(chainOfBestPlay(best), discount) : chainOfBestPlay(best);
  const meanAt = await calculate<(state: number) => Mean>(chain.states, options, monitor, (arithmetic) => {
    if ("outcomes" in objective) return chanceFrom(condense(chain), objective.outcomes, arithmetic);
    return meanFrom(condense(chain), asReward(chain, objective.total), objective.endlessIsInfinite, arithmetic);
  });
  const [{ rows }, earnings] = [process, total === undefined ? [] : earningsOf(process, total, 1)];
  return (choice) => {
    const [terms, infinite] = [[] as Enclosure[], new Set<Mean>()];
    const share = (amount: Amount): Enclosure => exactly(divide(toRational(amount), rational(rowTotal(rows, choice))));
    for (let edge = rows.rowStart[choice]; edge < rows.rowStart[choice + 1]; edge++) {
      const value = meanAt(rows.target[edge]);
      if (value === null || typeof value === "number") infinite.add(value);
      else terms.push(product(value, share(exactWeight(rows, edge))));
    }
    if (infinite.size > 0) return meanQuantity(infinite.size > 1 ? null : [...infinite][0]);
    return toQuantity(sum([share(earnings[choice] ?? 0), product(sum(terms), exactly(discount?.factor ?? ONE))]));
  };
}

export const EACH_STATE: Question<Asked, Answer> = {
  options: {
    eachState: {
      takes: "file",
      flag: ["--each-state <file>", "write the odds from every state, and its best choice, as CSV"],
    },
  },
  needsGraph: true,

  reshape(game) {
    if (game.given === undefined) return game;
    const reason = "A state doesn't tell whether a condition has held before it, so it has no odds among such games.";
    throw new InputError("bad-option", {
      reason,
      fixes: [fix`leave out ${option("given")}`, fix`leave out ${option("eachState")}`],
    });
  },

  async answer({ game, graph: played, odds }, options, monitor) {
    if (typeof game.best?.bound === "string") throw noPolicyError(game.best);
    const graph = game.best?.graph ?? (played as StateGraph);
    return {
      eachState: await calculate(graph.chain.states, options, monitor, (arithmetic) =>
        tableOf(game, graph, odds.target, arithmetic),
      ),
    };
  },
};
