/** A chain, an MDP or a turn-based game from a model checker, with its JSON and its words. */

import { type AnalysisOptions, analyzeGame, type Result, reshaped } from "../../analysis/analyze.js";
import { type Aim, aimOf, type BestPlay, type Play, type PlayOptions } from "../../analysis/best-play.js";
import type { Game } from "../../analysis/game.js";
import type { Answers } from "../../analysis/questions/index.js";
import type { LongRun } from "../../analysis/questions/long-run.js";
import { limitsOf } from "../../analysis/solve.js";
import type { ChainFile } from "../../formats/chains/chain-file.js";
import type { Companions } from "../../formats/chains/explicit.js";
import type { ChainText } from "../../formats/chains/line-reader.js";
import { readChain } from "../../formats/chains/read-chain.js";
import { chooseRewards } from "../../formats/chains/reward-models.js";
import { playIn } from "../../formats/policy-file.js";
import { Monitor } from "../../markov/monitor.js";
import type { SolvedBy } from "../../markov/solve/methods.js";
import type { Quantity } from "../../math/quantity.js";
import type { Portrayal } from "../../report/portrayal.js";
import { type Section, sourceLabel, WIDTH } from "../../report/sections.js";
import { fix, option } from "../../text/advice.js";
import { InputError, type Notice } from "../../text/errors.js";
import { counted } from "../../text/numbers.js";
import { printable, quoted, shortened, shown } from "../../text/safe.js";
import { listed, suggestion } from "../../text/suggest.js";
import type { Subject } from "../subject.js";
import { chainGame } from "./game.js";
import { chooseStart, chooseTarget, type StateChoice } from "./target.js";

export interface SolveChainOptions extends AnalysisOptions, PlayOptions {
  /**
   * A label, a condition on labels, or the numbers of the states to reach. By default `done`, or else the chain's only label of its own, or
   * else any absorbing state.
   */
  target?: StateChoice;
  /** A state's number, or a label that one state has. By default the state labelled `init`. */
  start?: string | number;
  /** The name of a reward model, or its number from 1. By default the first. */
  reward?: string | number;
  /** The numbers of a .tra file without a type are the rates of a CTMC. */
  rates?: boolean;
}

/**
 * The figures of an MDP are those of one policy. If none is asked for, it is one with the greatest probability. The seats
 * of a game then choose at random.
 */
export interface ChainOdds extends Partial<BestPlay>, Omit<Answers, "time"> {
  format: "prism" | "storm" | "drn";
  /** The counts of the file, reachable or not. */
  states: number;
  transitions: number;
  labels: string[];
  /** Of a turn-based game: the numbers of the seats that own a state. */
  seats?: string[];
  /** If a game's seats had neither an aim nor a policy. */
  choosesAtRandom?: true;
  initial: number;
  /** A label, or numbers such as "3,5". Null for all absorbing states. */
  target: string | null;
  targetStates: number;
  method: SolvedBy;
  probability: Quantity;
  /** With the `avoid` option: the chance that its condition holds first. */
  avoided?: Quantity;
  /** The least and the greatest probability, for an MDP without an objective or a policy. */
  range?: { min: Quantity; max: Quantity };
  /** Infinite unless the target is certain. */
  steps: Quantity;
  /** Of a CTMC: the mean time to the target, which is infinite unless that is certain. */
  time?: Quantity;
  /** Null if the target can't be reached. */
  stepsGivenTarget: Quantity | null;
  /** Earned before the target, if the file has rewards. Unless the target is certain it is infinite, or left out if a reward is negative. */
  reward?: Quantity;
  rewardName?: string;
  /** With the `discount` option: the reward, or if the file has none the return. */
  rewards?: Result["rewards"];
  /** If the target is all absorbing states: the ten likeliest. `marking` is the number as text, as a net's is. */
  endings?: { state: number; marking: string; probability: Quantity }[];
  warnings: Notice[];
}

const FORMAT_NAMES = { prism: "PRISM", storm: "Storm", drn: "Storm" };

const NO_TOTAL: Notice = {
  code: "undefined-reward",
  message:
    "No mean reward is given, since the target may be missed and some rewards are negative. " +
    "Add the states where a run ends otherwise to the target.",
};

/** The game calls the probability by the name of its one outcome. */
function playFor({ name, direction }: Aim, { rewards }: Game): Play {
  const known = ["probability", "steps", ...rewards];
  if (!known.includes(name)) {
    const fixes =
      name === "reward" ? [fix`give its rewards with ${option("srew")} or ${option("trew")}`, "aim at steps"] : [];
    const reason =
      name === "reward"
        ? "The model has no rewards."
        : `The player can't aim at ${shown(name)}. ${suggestion(String(name), known)}`;
    throw new InputError("unknown-objective", fixes.length > 0 ? { reason, fixes } : reason);
  }
  return { [direction === "max" ? "maximize" : "minimize"]: name === "probability" ? "target" : name };
}

function seatsOf({ owners }: ChainFile): string[] | undefined {
  return owners && [...new Set(Object.values(owners) as number[])].sort((a, b) => a - b).map(String);
}

function refuseSeats({ as, seats = {} }: PlayOptions): void {
  if (as === undefined && Object.keys(seats).length === 0) return;
  throw new InputError("bad-option", {
    reason: "The file has no seats. Only a turn-based game from PRISM-games has them.",
    fixes: [fix`leave out ${option(as === undefined ? "seats" : "as")}`],
  });
}

/** The place goes into the text, since a warning's own line would be taken for one of the chain's file. */
function withheldReward({ code, message, source, line }: InputError): Notice {
  const place = source && line ? `, because of line ${line} of ${printable(source)}` : "";
  return { code, message: `No mean reward is given${place}. ${message}` };
}

/** The game knows its one reward as `reward`, whatever the file calls it. */
function alsoNamed(longRun: LongRun, name: string): LongRun {
  return { ...longRun, rewards: { ...longRun.rewards, [name]: longRun.rewards.reward } };
}

function route({ initial, target, targetStates, labels, range }: ChainOdds, wasNamed: boolean): Section[] {
  const states = /^[\d,]+$/.test(target ?? "") && !labels.includes(target ?? "");
  const name =
    target === null
      ? "an absorbing state"
      : states
        ? `state ${shortened(target.replaceAll(",", " or "), WIDTH / 2)}`
        : quoted(target);
  const size = `${counted(targetStates, "state")}${wasNamed ? "" : ", the default target"}`;
  const least = range ? [{ label: "Least chance of target", kind: "chance" as const, value: range.min }] : [];
  return [{ paragraphs: [`From state ${initial} to ${name} (${size})`] }, { figures: least, precise: true }];
}

export async function chainSubject(
  main: ChainText,
  companions: Companions,
  options: SolveChainOptions,
): Promise<Subject<ChainOdds>> {
  await new Monitor(options).report("reading");
  const file = await readChain(main, companions, options.rates);
  const initial = chooseStart(file, options.start);
  const chosen = chooseRewards(file, options.reward);
  // A label that happens to be the only one must not cut short a run that is meant to go on.
  const goesOn = Boolean(options.longRun || options.average || (options.discount !== undefined && chosen));
  const target = chooseTarget(file, options.target ?? (goesOn ? null : undefined), goesOn ? chosen : undefined);
  const seats = seatsOf(file);
  if (!seats) refuseSeats(options);
  const aim = aimOf(options);
  if (chosen?.doubt && (options.reward !== undefined || aim?.name === "reward")) throw chosen.doubt;
  const rewardModel = chosen?.doubt ? undefined : chosen;
  if (file.type === "ctmc" && rewardModel?.byState.some(Boolean) && [options.distributions].flat().includes("reward"))
    throw new InputError(
      "bad-option",
      "A reward per unit of time has a continuous total, so its values can't be listed. Ask for its mean.",
    );
  const game = {
    ...chainGame(file, initial, target, rewardModel),
    name: main.source === undefined ? "" : sourceLabel(main.source),
  };
  const { maximize, minimize, ...ways } = await playIn(options);
  // The least and the greatest chance would be those of seats that help each other.
  const showsRange = game.hasChoices && !aim && !ways.policy && !seats;
  const { format, matrix } = file;
  const labels = [...file.labels.keys()];

  async function view(result: Result): Promise<ChainOdds> {
    const { name, target: _, states, edges, deadStates, shortest, choosesAtRandom, ...rest } = result;
    const { method, probability, steps, time, rewards, endings, objective, warnings, ...answers } = rest;
    const solving = { ...limitsOf(options), avoid: options.avoid, method: options.method, executor: options.executor };
    const worst = showsRange
      ? await analyzeGame({ ...game, endingsListed: undefined }, { ...solving, minimize: "target" })
      : undefined;
    const lacksTotal = !game.endlessCostsAll && options.discount === undefined && steps.all.mean.exact === "Infinity";
    if (lacksTotal) result.rewards = {};
    return {
      ...{ format, states: matrix.states, transitions: matrix.target.length, labels, initial },
      ...(seats && { seats, ...(choosesAtRandom && { choosesAtRandom }) }),
      target: target.label,
      targetStates: target.size,
      method: worst?.method === "bounded" ? worst.method : method,
      probability: probability.target,
      ...(probability.avoided && { avoided: probability.avoided }),
      ...(objective && worst?.objective && { range: { min: worst.objective.value, max: objective.value } }),
      steps: steps.all.mean,
      ...(time && { time: time.all.mean }),
      stepsGivenTarget: steps.target?.mean ?? null,
      ...(rewardModel && !lacksTotal && { reward: rewards.reward as Quantity, rewardName: rewardModel.name }),
      ...(endings && { endings: endings.map((ending) => ({ state: Number(ending.marking), ...ending })) }),
      ...(objective && { objective: { ...objective, name: aim?.name ?? "probability" } }),
      ...(result.discount && { rewards }),
      ...answers,
      ...(answers.longRun && rewardModel?.name && { longRun: alsoNamed(answers.longRun, rewardModel.name) }),
      warnings: [
        ...file.warnings,
        ...warnings.filter(({ code }) => code !== NO_TOTAL.code),
        ...(lacksTotal ? [{ ...NO_TOTAL }] : []),
        ...(chosen?.doubt ? [withheldReward(chosen.doubt)] : []),
      ],
    };
  }

  const hints = [
    showsRange && "--maximize and --minimize take probability, steps or reward.",
    seats && `--as and --seat take the seats as the file numbers them: ${listed(seats)}.`,
    options.target === undefined && labels.length > 0 && `--target takes any of ${listed(labels)}.`,
  ];
  const portrayal: Portrayal<ChainOdds> = {
    noun: "chain",
    details: `${counted(matrix.states, "state")}, ${counted(matrix.target.length, "transition")} (${FORMAT_NAMES[format]} format)`,
    isPrecise: true,
    words: {
      target: { label: "Reach the target", games: "To the target" },
      avoided: { label: "Avoided" },
      endless: { label: "Never reach it" },
      reward: { label: `Mean reward${rewardModel?.name ? ` ${quoted(rewardModel.name)}` : ""}` },
    },
    ending: (state) => `State ${state}`,
    opening: (odds) => route(odds, options.target !== undefined),
    note: hints.filter(Boolean).join(" "),
  };
  const play = aim ? playFor(aim, reshaped(game, options)) : showsRange ? { maximize: "target" } : {};
  return { game, play: { ...ways, ...play }, view, portray: () => portrayal };
}
