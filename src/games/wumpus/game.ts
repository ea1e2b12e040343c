import { type Played, provenOptimum } from "../../analysis/best-play.js";
import type { ScoredGame } from "../../analysis/game.js";
import type { GamePlayable } from "../../analysis/game-model.js";
import type { StateGraph } from "../../analysis/state-graph.js";
import type { Absorption } from "../../markov/absorption.js";
import type { Group, Scoring } from "../../markov/estimates/observations.js";
import { ENDLESS, type OutcomeSet, overlap, union } from "../../markov/outcome-set.js";
import type { Enclosure } from "../../math/enclosure.js";
import type { NetModel } from "../../nets/net-model.js";
import { type Advice, call, fix, option } from "../../text/advice.js";
import type { Notice } from "../../text/errors.js";
import { abridged } from "../../text/suggest.js";
import { modelOf, PlayableWorld, type WorldModel } from "./agents/agent-model.js";
import { type AgentSpec, toAgentSpec } from "./agents/spec.js";
import { stepName } from "./agents/walker.js";
import { EATEN, FALL, LOSE, OUTCOMES, statusIn, WIN, WumpusNet } from "./net.js";
import { statePlacement } from "./placement.js";
import { PAPER, type Variant, type WorldRules } from "./rules.js";
import { formatRoom, type Layout, layoutOf, type Room, roomIndex } from "./scenario.js";
import type { PlayedWorld, Setup } from "./setup.js";

const ROOMS_NAMED = 3;

function whyUnwinnable({ treasure }: Layout, sunk: readonly Room[]): string {
  if (treasure.length === 0) return "This world can't be won: it has no treasure. Add one.";
  if (sunk.length === treasure.length) return "This world can't be won: the treasure is in a pit. Move it.";
  return "This agent never finds a way to the treasure. Open one.";
}

/** What a designer probably did not intend, given the outcomes that a game in this world can meet. */
export function worldWarnings(layout: Layout, possible: OutcomeSet): Notice[] {
  const [width] = layout.size;
  const indexOf = (room: Room): number => roomIndex(room, width);
  const treasure = new Set(layout.treasure.map(indexOf));
  const sunk = layout.pits.filter((pit) => treasure.has(indexOf(pit)));
  const warnings: Notice[] = [];
  if (!overlap(possible, WIN)) {
    warnings.push({ code: "unwinnable", message: whyUnwinnable(layout, sunk) });
  }
  if (overlap(possible, ENDLESS)) {
    const often = overlap(possible, union(WIN, LOSE)) ? "A game may never end" : "No game ever ends";
    warnings.push({ code: "endless", message: `${often}: the agent can be left walking with nothing to stop it.` });
  }
  if (sunk.length > 0) {
    const message = `The treasure at ${abridged(sunk, ROOMS_NAMED, formatRoom)} is in a pit, so the agent falls before it can take it.`;
    warnings.push({ code: "treasure-in-pit", message });
  }
  if (treasure.has(indexOf(layout.start))) {
    const message = "There is treasure in the start room. The agent wins it only by leaving and coming back.";
    warnings.push({ code: "treasure-at-start", message });
  }
  return warnings;
}

export const WINS: Group = { name: "win", outcomes: WIN, nouns: ["win", "wins"], check: "wins" };
export const LOSSES: Group = { name: "lose", outcomes: LOSE, nouns: ["loss", "losses"], check: "losses" };

export const WORLD_SCORING: Scoring = {
  target: WINS,
  rest: LOSSES,
  parts: [
    { name: "pit", outcomes: FALL, nouns: ["fall into a pit", "falls into a pit"], check: "pit" },
    { name: "eaten", outcomes: EATEN, nouns: ["death by the Wumpus", "deaths by the Wumpus"], check: "eaten" },
  ],
};

/** A world under any rules and agent. */
export interface WorldGame<Kind extends NetModel = NetModel> extends Played<ScoredGame<Kind, Room[]>> {
  readonly layout: Layout;
  readonly rules: WorldRules;
  readonly agent: Pick<AgentSpec, "name" | "givenWeights">;
}

/** A world under the paper's net. */
export interface PaperGame extends WorldGame<WorldModel> {
  readonly rules: Variant;
  readonly agent: AgentSpec;
}

/** One step of a game. */
export interface Firing {
  /** "bump" for a move into an edge or a wall. Under the textbook's rules, the action. */
  transition: string;
  from: Room;
  to: Room;
  /** The place that the agent entered, and its token afterwards: agent, wumpus, pit, treasure. */
  place: string;
  token: number[];
  /** Under the textbook's rules, which have no such token: what the agent senses afterwards. */
  percepts?: string[];
}

/** A random walk needs about the square of a distance to cover it. */
export function usualStepLimit({ size: [width, height] }: Layout): number {
  return Math.max(10_000, 50 * (width + height) ** 2);
}

export function tooLarge(limit: string): Advice {
  const fixes = [fix`raise ${option("maxStates")}`, fix`use ${call("simulate")}, which works at any size`];
  return { reason: `The game has more than ${limit} states.`, fixes };
}

/** The rooms along a path of states. */
export function roomsAlong(graph: StateGraph, states: readonly number[]): Room[] {
  const { model } = graph;
  const [x, y] = ["x", "y"].map((name) => model.measures.measure(name) as () => number);
  return states.map((state) => {
    const words = graph.words(state);
    model.look(words, words.length);
    return [x(), y()];
  });
}

/** The chance of a win, with the proof that none is higher if the agent plays for that. */
export function chanceOfWin({ best, target, scoring }: WorldGame, absorption: Absorption): Enclosure {
  const earned = absorption.probability(target);
  return best?.name === scoring.target.name ? provenOptimum(best, earned) : earned;
}

function traced(playable: PlayableWorld): GamePlayable {
  const { world, game } = playable;
  let here = world.agentPlace(game);
  const latest = (): Firing => {
    const from = world.roomOf(here);
    here = world.agentPlace(game);
    const token = [...statusIn(game.marking[here])] as number[];
    return {
      transition: stepName(world, playable.fired),
      from,
      to: world.roomOf(here),
      place: world.net.placeName(here),
      token,
    };
  };
  return Object.assign(playable, { latest });
}

/** A valid world under the paper's net. `prepareGame` takes any rules and agent. */
export function worldGame(
  world: PlayedWorld,
  setup: Partial<Setup> & { rules?: Variant },
  createMind?: AgentSpec["createMind"],
): PaperGame {
  const layout = layoutOf(world);
  const { rules = PAPER } = setup;
  const agent = toAgentSpec(setup, createMind);
  const [width, height] = layout.size;
  const createNet = (): WumpusNet => new WumpusNet(layout, rules, setup.keepsArrows);
  return {
    name: world.name ?? "",
    layout,
    rules,
    agent,
    outcomes: OUTCOMES,
    rewards: [],
    target: WIN,
    unions: [LOSSES],
    lengthGroups: [WINS, LOSSES],
    mainOutcomes: [WINS],
    scoring: WORLD_SCORING,
    maxSteps: usualStepLimit(layout),
    // A mind that is code, or a solution, can't go to a thread.
    setupCost: typeof setup.agent === "object" || createMind ? undefined : width * height,
    createModel: () => modelOf(createNet(), agent),
    createPlayable({ traceSeed } = {}) {
      const playable = new PlayableWorld(createNet(), agent);
      return traceSeed === undefined ? playable : traced(playable);
    },
    tooLarge,
    showPath: roomsAlong,
    layOut: statePlacement,
    warnings: (possible) => worldWarnings(layout, possible),
  };
}

/** What every result about a world begins with. */
export interface WorldHeader {
  name: string;
  scenario: Layout;
  rules: WorldRules;
  agent: string;
  weights: Record<string, string> | null;
}

export function worldHeader({ name, layout, rules, agent }: WorldGame): WorldHeader {
  return { name, scenario: layout, rules, agent: agent.name, weights: agent.givenWeights };
}
