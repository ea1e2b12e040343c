/** A net of the user's as a game. */

import { refuseLoneNumbers } from "../analysis/conditions.js";
import { type Chooser, eachOutcome, type ScoredGame } from "../analysis/game.js";
import type { GameModel, ModelGrowth, Step } from "../analysis/game-model.js";
import { ModelPlayable } from "../analysis/model-playable.js";
import { AT_RANDOM, deciding } from "../analysis/policy.js";
import type { Group } from "../markov/estimates/observations.js";
import {
  ANY_ENDING,
  ENDLESS,
  hasOutcome,
  type NamedOutcomes,
  type OutcomeSet,
  overlap,
  without,
} from "../markov/outcome-set.js";
import { call, fix, option } from "../text/advice.js";
import { isMapping } from "../text/document.js";
import { InputError, type Notice } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import { listed, suggestion } from "../text/suggest.js";
import { checkResultNames, DEADLOCK, type PetriNet, timingOf } from "./compile.js";
import { NetModel, type NetWithOutcomes } from "./net-model.js";
import { withOutcomes } from "./outcomes.js";
import { markingCodeFor } from "./packed-markings.js";
import { PlayableNet } from "./playable-net.js";
import { simulationNeeded } from "./rule.js";
import { TracedNet } from "./traced-net.js";
import { trendOf } from "./trend.js";
import { PumpSearch } from "./unbounded.js";

export interface NetOptions {
  /**
   * Conditions such as `{ rich: "purse has 5" }`, each of which ends the game with that outcome as soon as it holds.
   * The first that holds counts. As a list of pairs, they may name an outcome twice.
   */
  outcomes?: Readonly<Record<string, string>> | readonly (readonly [name: string, condition: string])[];
  /** The outcome that the player is after. */
  target?: string;
}

export interface NetGame extends ScoredGame<NetModel, Step[]> {
  createNet(): NetWithOutcomes;
}

/** Lower than for games that are known to be finite, so that an unbounded net is stopped within seconds. */
const DEFAULT_MAX_STATES = 1_000_000;
const DEFAULT_MAX_STEPS = 10_000;
/** Loading a module and starting its net take about as long as so many firings. */
const SETUP_COST = 200_000;
const ENDINGS_LISTED = 10;
/** A longer way is given without its bindings, which may grow with each step. */
export const MOST_STEPS_BOUND = 1000;

function conditionsOf({ outcomes = [] }: NetOptions): (readonly [name: string, condition: string])[] {
  const pairs: unknown[] = isMapping(outcomes) ? Object.entries(outcomes) : [outcomes].flat();
  if (
    pairs.every(
      (pair): pair is [string, string] =>
        Array.isArray(pair) && pair.length === 2 && pair.every((part) => typeof part === "string"),
    )
  )
    return pairs;
  throw new InputError(
    "bad-option",
    `"outcomes" is ${shown(outcomes)}. Give conditions as text, such as { rich: "purse>=5" }.`,
  );
}

/** Those of the conditions come first, as they are tested first. */
export function outcomesOf(net: PetriNet, options: NetOptions): string[] {
  return [...new Set([...conditionsOf(options).map(([name]) => name), ...net.outcomes])];
}

function netWarnings(outcomes: readonly string[], possible: OutcomeSet): Notice[] {
  const never = outcomes.filter((name, index) => name !== DEADLOCK && !hasOutcome(possible, index));
  const warnings: Notice[] = [];
  if (never.length > 0) warnings.push({ code: "impossible-outcome", message: `No game ends in ${listed(never)}.` });
  if (outcomes.length > 1 && outcomes.at(-1) === DEADLOCK && hasOutcome(possible, outcomes.length - 1)) {
    warnings.push({
      code: "deadlock",
      message: `A game can stop in a marking that no outcome fits. That counts as "${DEADLOCK}".`,
    });
  }
  if (overlap(possible, ENDLESS)) {
    warnings.push({ code: "endless", message: possible === ENDLESS ? "No game ever ends." : "A game may never end." });
  }
  return warnings;
}

function groupOf({ name, outcomes }: NamedOutcomes): Group {
  return { name, outcomes, nouns: [`${quoted(name)} game`, `${quoted(name)} games`], check: name };
}

function chosenBy(model: NetModel, choose: Chooser): GameModel {
  return deciding(model, (state) => {
    const choices = model.choiceNames(state);
    if (choices.length < 2) return 0;
    return choose(model.identify(state), choices, model.seatIn?.(state, state.length)) ?? AT_RANDOM;
  });
}

/** The target is the first outcome, unless the options name another. */
export function netGame(net: PetriNet, options: NetOptions = {}): NetGame {
  const outcomes = outcomesOf(net, options);
  const [{ rewards }, { hidden }] = [net.compiled, net.compiled.definition];
  checkResultNames(outcomes, rewards);
  const groups = eachOutcome(outcomes).map(groupOf);
  const { target: wanted = outcomes[0] } = options;
  const target = groups.find(({ name }) => name === wanted);
  if (!target)
    throw new InputError(
      "unknown-outcome",
      `The net has no outcome ${shown(wanted)}. ${suggestion(String(wanted), outcomes)}`,
    );
  const rest = groupOf({ name: `not ${target.name}`, outcomes: without(ANY_ENDING, target.outcomes) });
  const conditions = conditionsOf(options);
  const createNet = (): ReturnType<typeof withOutcomes> => withOutcomes(net.compiled, outcomes, conditions);
  const [timing, { needsSimulation, monitors }] = [timingOf(net.compiled), net.compiled];
  const hasChoices = net.compiled.rules.some(({ isPlayers }) => isPlayers);
  function createModel(): NetModel {
    if (needsSimulation) throw simulationNeeded(needsSimulation.cause, needsSimulation.line);
    const definition = createNet();
    const model = new NetModel(definition, markingCodeFor);
    const growth: ModelGrowth = {
      proof: (trails, effort, stops) => new PumpSearch(model, definition, stops).proof(trails, effort),
      trend: (trails, explored) => trendOf(trails, explored, model.game),
    };
    return Object.assign(model, { growth });
  }
  if (conditions.length > 0 && !needsSimulation) {
    const definition = createNet();
    const model = new NetModel(definition, markingCodeFor);
    refuseLoneNumbers(model, definition.conditionsIn(model.game));
  }
  return {
    name: net.name,
    outcomes,
    rewards,
    target: target.outcomes,
    lengthGroups: groups,
    defaultOutcome: DEADLOCK,
    scoring: { target, rest, parts: groups.filter((group) => group !== target) },
    endingsListed: outcomes.length === 1 ? ENDINGS_LISTED : undefined,
    maxStates: DEFAULT_MAX_STATES,
    maxSteps: DEFAULT_MAX_STEPS,
    createNet,
    timing,
    layOut: (graph) => ({
      places: (state) => graph.model.placesIn?.(graph.words(state)) ?? {},
      bindings: (state, step) => graph.model.bindingTerms?.(graph.words(state), step) ?? [],
    }),
    createModel,
    collectors: monitors?.collectors,
    breakpoints: monitors?.breakpoints,
    runWarnings: monitors?.warnings,
    setupCost: SETUP_COST,
    createPlayable({ choose, traceSeed } = {}) {
      // A policy knows a marking by its exact waits, which only the model has.
      if (choose && hasChoices && timing === "delays") return new ModelPlayable(chosenBy(createModel(), choose));
      return traceSeed === undefined
        ? new PlayableNet(createNet(), choose)
        : new TracedNet(createNet(), traceSeed, choose);
    },
    hasChoices,
    hidden: hidden?.length ? hidden : undefined,
    showPath: (graph, states) =>
      states.length - 1 <= MOST_STEPS_BOUND
        ? graph.boundStepsAlong(states)
        : graph.stepsAlong(states).map((transition) => ({ transition, binding: {} })),
    warnings: (possible) => netWarnings(outcomes, possible),
    tooLarge: (limit) => ({
      reason: `The net has more than ${limit} markings.`,
      fixes: [fix`raise ${option("maxStates")}`, fix`use ${call("simulateNet")}`],
    }),
  };
}
