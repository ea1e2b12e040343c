/** What happens in the long run? Averages per step, or per unit of time, over an endless run from the start. */

import { exactWeight, rowTotal } from "../../markov/chain.js";
import type { EdgeDetails } from "../../markov/explore.js";
import { GOES_ON } from "../../markov/model.js";
import { longRunShares, sharesOfSteps } from "../../markov/occupation.js";
import { type Arithmetic, calculate } from "../../markov/solve/arithmetic.js";
import { stayIn } from "../../markov/stays.js";
import { BoundedMasses, type Masses } from "../../math/masses.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { multiplyAmounts } from "../../math/rational.js";
import { SignedSum } from "../../math/signed-sum.js";
import { expressionAt } from "../conditions.js";
import type { Census } from "../expression.js";
import type { Game } from "../game.js";
import { type Figure, figure, listOf, type Question } from "../question.js";
import type { StateGraph } from "../state-graph.js";
import { excludedOutcome } from "../watch.js";
import { longRunSampler, NO_CENSUS, named, warmUpOf } from "./long-run-sampler.js";

export interface Asked {
  /** Also gives the averages per step, or per unit of time, over an endless run. A dead marking stays for ever, and fires nothing. */
  longRun?: boolean;
  /** Expressions, whose averages join those of the long run. */
  average?: string | readonly string[];
}

export interface LongRun {
  /** Present if the averages are over time, and not over steps. */
  per?: "time";
  /** By place. A world counts only the agent's token, and a chain file its labels. */
  tokens: Record<string, Quantity>;
  /** For each place that holds from 2 to 200 kinds of token in the long run, the tokens of each kind. Not in a simulation. */
  colours?: Record<string, Record<string, Quantity>>;
  /** By transition. */
  firings: Record<string, Quantity>;
  rewards: Record<string, Quantity>;
  /** With the `average` option, by expression. */
  averages?: Record<string, Quantity>;
}

export interface Answer {
  /** With the `longRun` or the `average` option. */
  longRun: LongRun;
}

type Create = Arithmetic["masses"];

const MOST_COLOURS = 200;

/** Adds up the share of each content of each place, and only then looks at the tokens, since there are few contents. */
class TokenTally {
  private readonly census: Census;
  private readonly create: Create;
  /** For each place, the entry in `shares` of each of its contents. */
  private readonly entries: Map<number, number>[] = [];
  private readonly shares: Masses;
  private size = 0;

  constructor(census: Census, create: Create) {
    this.census = census;
    this.create = create;
    this.shares = create(0);
  }

  /** Of the position that the model is looking at. */
  add(from: Masses, at: number): void {
    this.census.take((place, content) => {
      this.entries[place] ??= new Map();
      let entry = this.entries[place].get(content);
      if (entry === undefined) {
        entry = this.size++;
        this.entries[place].set(content, entry);
        this.shares.reserve(this.size);
      }
      this.shares.add(entry, from, at);
    });
  }

  result(): Pick<LongRun, "tokens" | "colours"> {
    const { census } = this;
    const [places, colours] = [census.places(), [] as [string, LongRun["tokens"]][]];
    const tokens = named(places, (place) => {
      const [sums, kinds] = [this.create(1), new Map<string, number>()];
      for (const [content, entry] of this.entries[place] ?? []) {
        for (const [token, count] of census.tokensIn(content)) {
          if (!kinds.has(token)) kinds.set(token, kinds.size + 1);
          sums.reserve(kinds.size + 1);
          for (const sum of [0, kinds.get(token) as number]) sums.addMultiple(sum, this.shares, entry, count);
        }
      }
      if (kinds.size > 1 && kinds.size <= MOST_COLOURS)
        colours.push([places[place], named([...kinds.keys()], (kind) => toQuantity(sums.enclosure(kind + 1)))]);
      return toQuantity(sums.enclosure(0));
    });
    return { tokens, colours: Object.fromEntries(colours) };
  }
}

/** `shares` has each state's share of the steps, or with time its visits per unit of that. */
function averagesOver(shares: Masses, game: Game, graph: StateGraph, asked: Asked, create: Create): LongRun {
  const { chain, model } = graph;
  const { labels, earnings } = graph.details as EdgeDetails;
  const { census = NO_CENSUS } = model.measures;
  const [texts, transitions] = [listOf(asked.average), census.transitions()];
  const averages = texts.map((text) => ({
    evaluate: expressionAt(game, model, text).evaluate,
    sum: new SignedSum(create),
  }));
  const [tally, firings, perWeight] = [
    new TokenTally(census, create),
    create(transitions.length),
    create(chain.states),
  ];
  const spent = create(1);
  for (let state = 0; state < chain.states; state++) {
    if (shares.isZero(state) || !graph.look(state)) continue;
    const stay = chain.outcome[state] === GOES_ON ? stayIn(chain, state) : 1;
    if (stay !== 0) {
      spent.set(0, 0);
      if (stay === 1) spent.add(0, shares, state);
      else spent.addMultiple(0, shares, state, stay);
      tally.add(spent, 0);
      for (const { evaluate, sum } of averages) sum.add(spent, 0, evaluate());
    }
    if (chain.outcome[state] !== GOES_ON) continue;
    perWeight.set(state, rowTotal(chain, state));
    perWeight.setQuotient(state, shares, state, perWeight, state);
    for (let edge = chain.rowStart[state]; edge < chain.rowStart[state + 1] && transitions.length > 0; edge++)
      firings.addMultiple(
        labels[edge] + (labels[edge] < 0 ? transitions.length : 0),
        perWeight,
        state,
        exactWeight(chain, edge),
      );
  }
  return {
    ...(game.timing && { per: "time" as const }),
    ...tally.result(),
    firings: named(transitions, (transition) => toQuantity(firings.enclosure(transition))),
    rewards: named(game.rewards, (reward) => {
      const [{ states, amounts, weights }, sum] = [earnings[reward], new SignedSum(create)];
      for (const [entry, state] of states.entries())
        sum.add(perWeight, state, multiplyAmounts(amounts[entry], weights[entry]));
      return toQuantity(sum.value);
    }),
    ...(texts.length > 0 && { averages: named(texts, (index) => toQuantity(averages[index].sum.value)) }),
  };
}

export const LONG_RUN: Question<Asked, Answer> = {
  options: {
    longRun: {
      takes: "nothing",
      flag: ["--long-run", "also give the tokens, firings and rewards of an endless run, per step or per unit of time"],
    },
    average: { takes: "expressions", flag: ["--average <expression>", "also give its average in the long run"] },
  },
  isSimulated: true,
  needsGraph: true,

  async answer(solved, asked, monitor) {
    const [game, graph] = [solved.game, solved.graph as StateGraph];
    const longRun = await calculate(graph.chain.states, asked, monitor, async (arithmetic) => {
      const shares = await longRunShares(graph.condensation, excludedOutcome(game), arithmetic);
      await monitor.report("averaging");
      return averagesOver(shares, game, graph, asked, arithmetic.masses);
    });
    // A game that is asked for its long run was meant to go on.
    solved.odds.warnings = solved.odds.warnings.filter(({ code }) => code !== "endless" && code !== "undefined-reward");
    return { longRun };
  },

  expected({ game, graph }, asked) {
    // What a stretch of time should give is not known, and it is not the long run.
    if (game.timing) return { longRun: undefined };
    const opening = graph?.look(0) ? 0 : 1;
    const shares =
      graph && !game.given && sharesOfSteps(graph.chain, opening + warmUpOf(asked.maxSteps), opening + asked.maxSteps);
    return {
      longRun: shares ? averagesOver(shares, game, graph, asked, (length) => new BoundedMasses(length)) : undefined,
    };
  },

  sampler: (game, playable, asked) => longRunSampler(game, playable, listOf(asked.average), asked),

  tables({ longRun }) {
    if (!longRun) return [];
    const { tokens, colours = {}, firings, rewards, averages = {} } = longRun;
    const [per, over] = longRun.per ? ["per unit of time", ", over time"] : ["per step", ""];
    const figures = (prefix: string, values: Record<string, Quantity>, label = (name: string) => name): Figure[] =>
      Object.entries(values).map(([name, value]) => figure(`${prefix} ${name}`, "mean", value, label(name)));
    return [
      {
        title: `In the long run${over}`,
        figures: [
          ...figures("average", averages),
          ...figures(`per ${longRun.per ?? "step"}`, rewards, (name) => `${name} ${per}`),
        ],
      },
      { title: `Tokens in the long run${over}`, figures: figures("tokens", tokens), isRanked: true },
      ...Object.entries(colours).map(([place, kinds]) => ({
        title: `Tokens on ${place}`,
        figures: figures(`${place} has`, kinds).map((one) =>
          tokens[place].decimal === "1" ? { ...one, kind: "chance" as const } : one,
        ),
        isRanked: true,
      })),
      { title: `Firings ${per}`, figures: figures("firings", firings), isRanked: true },
    ];
  },
};
