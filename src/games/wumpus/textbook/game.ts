/** A world under the textbook's rules, as a game. */

import { reshaped } from "../../../analysis/analyze.js";
import { pickIn, type Solution, solveGame } from "../../../analysis/best-play.js";
import type { GamePlayable } from "../../../analysis/game-model.js";
import type { Glossary } from "../../../formats/results/columns.js";
import type { Group, Scoring } from "../../../markov/estimates/observations.js";
import type { Monitor } from "../../../markov/monitor.js";
import { type OutcomeSet, only, union } from "../../../markov/outcome-set.js";
import { NO_CHOICE } from "../../../markov/process.js";
import { parseRational, type Rational, toNumber } from "../../../math/rational.js";
import { defineNet } from "../../../nets/compile.js";
import { fix, option } from "../../../text/advice.js";
import { InputError, type Notice } from "../../../text/errors.js";
import { grouped } from "../../../text/numbers.js";
import { agentName, unknownAgent } from "../agents/spec.js";
import { isUserAgent } from "../agents/user-agent.js";
import {
  type Firing,
  LOSSES,
  roomsAlong,
  tooLarge,
  usualStepLimit,
  WINS,
  type WorldGame,
  worldWarnings,
} from "../game.js";
import { LOSE, WIN } from "../net.js";
import { readResults, WORLD_GLOSSARY } from "../results.js";
import type { MoveOptions, Rulebook } from "../rulebook.js";
import { formatRoom, type Layout, layoutOf } from "../scenario.js";
import type { PlayedWorld, Setup } from "../setup.js";
import { type CreatePlayer, PlayableTextbook, TextbookModel } from "./model.js";
import { TEXTBOOK_OUTCOMES, TextbookNet, textbookDefinition } from "./net.js";
import { ANY_ACTION, expertsGame, forgetful, scripted, type TextbookAgent, usersPlayer } from "./players.js";
import { ACTIONS } from "./senses.js";

const RETREATS: Group = {
  name: "retreat",
  outcomes: only(TEXTBOOK_OUTCOMES.indexOf("retreat")),
  nouns: ["retreat", "retreats"],
  check: "retreats",
};

const TEXTBOOK_SCORING: Scoring = {
  target: WINS,
  rest: {
    name: "not won",
    outcomes: union(LOSE, RETREATS.outcomes),
    nouns: ["game that was not won", "games that were not won"],
    check: "not won",
  },
  parts: [LOSSES, RETREATS],
};

/** A loss is a death, so a retreat is counted apart. */
const TEXTBOOK_GLOSSARY: Glossary = {
  scoring: TEXTBOOK_SCORING,
  headings: { win: WORLD_GLOSSARY.headings.win, lose: WORLD_GLOSSARY.headings.lose, retreat: "retreats retreated" },
  cells: {
    win: WORLD_GLOSSARY.cells.win,
    lose: `${Object.values(WORLD_GLOSSARY.cells).slice(1).join(" ")} pit eaten`,
    retreat: "retreats retreated",
  },
};

/** Undefined for any other agent. */
function expertsPitChance({ agent, pitChance = "1/5" }: Partial<Setup>): number | undefined {
  return agent === "expert" ? toNumber(parseRational(pitChance) as Rational) : undefined;
}

function traced(playable: PlayableTextbook): GamePlayable {
  const { seat } = playable;
  let to = seat.world.agentRoom(seat.game);
  const latest = (): Firing => {
    const from = to;
    to = seat.world.agentRoom(seat.game);

    return { transition: ACTIONS[playable.acted], from, to, place: "room", token: [...to], percepts: seat.percepts() };
  };
  return Object.assign(playable, { latest });
}

/** An agent that leaves without the treasure may be right to, and one at the start can simply be grabbed. */
function warningsOf(layout: Layout, possible: OutcomeSet): Notice[] {
  const canBeTaken = layout.treasure.some((room) => !layout.pits.some((pit) => `${pit}` === `${room}`));
  return worldWarnings(layout, canBeTaken ? union(possible, WIN) : possible).filter(
    ({ code }) => code !== "treasure-at-start",
  );
}

function gameOf(
  world: PlayedWorld,
  net: TextbookNet,
  name: string,
  createPlayer: CreatePlayer,
): WorldGame<TextbookModel> {
  const layout = layoutOf(world);
  return {
    name: world.name ?? "",
    layout,
    rules: { preset: "textbook" },
    agent: { name, givenWeights: null },
    outcomes: TEXTBOOK_OUTCOMES,
    rewards: net.rewards,
    target: WIN,
    unions: [LOSSES],
    lengthGroups: [WINS, LOSSES, RETREATS],
    mainOutcomes: [WINS],
    scoring: TEXTBOOK_SCORING,
    // Only one action in six is a move.
    maxSteps: 6 * usualStepLimit(layout),
    createModel: () => new TextbookModel(net, createPlayer),
    createPlayable: () => traced(new PlayableTextbook(net, createPlayer)),
    tooLarge,
    showPath: roomsAlong,
    warnings: (possible) => warningsOf(layout, possible),
  };
}

/** The actions of a best game. */
function actionsOf(solution: Solution): number[] {
  const {
    process: { rows },
    policy,
  } = solution;
  const actions: number[] = [];
  for (let state = 0; policy[state] !== NO_CHOICE; state = rows.target[rows.rowStart[policy[state]]])
    actions.push(pickIn(solution, state));
  return actions;
}

/** With the actions of an agent that plays only one game. */
async function textbookGame(
  world: PlayedWorld,
  setup: Partial<Setup>,
  options: MoveOptions,
  monitor: Monitor,
): Promise<WorldGame & { script?: number[] }> {
  const { agent = "random" } = setup;
  const pitChance = expertsPitChance(setup);
  const net = new TextbookNet(layoutOf(world));
  const playedAs = (createPlayer: CreatePlayer): WorldGame => gameOf(world, net, agentName(setup), createPlayer);
  if (isUserAgent(agent)) return playedAs((seat) => usersPlayer(agent as TextbookAgent, seat));
  if (pitChance !== undefined) {
    const actions = expertsGame(net, pitChance);
    return { ...playedAs(() => scripted(actions)), script: actions };
  }
  const atRandom = playedAs(() => forgetful(() => ANY_ACTION));
  if (agent === "random") return atRandom;
  if (agent !== "optimal") throw unknownAgent(agent);
  // Without chance, the fractions are small whole numbers.
  const solution = await solveGame(
    reshaped(atRandom, options),
    { name: "score", direction: "max" },
    { ...options, method: "exact" },
    monitor,
  );
  const actions = actionsOf(solution);
  return { ...playedAs(() => scripted(actions)), script: actions, best: solution };
}

export async function textbookRules(
  world: PlayedWorld,
  setup: Partial<Setup>,
  options: MoveOptions,
  monitor: Monitor,
): Promise<Rulebook> {
  if (options.policyTable) {
    const fixes = [fix`leave out ${option("policyTable")}`];
    throw new InputError("no-table", {
      reason: "A table of directions can't hold a game by the textbook's rules.",
      fixes,
    });
  }
  const game = await textbookGame(world, setup, options, monitor);
  const { layout, script, rules, name } = game;
  return {
    game,
    interview: {
      answers: ACTIONS,
      // Past 1,000 actions a win is worth less than nothing, but a large world may take that many to search.
      maxSteps: Math.max(1000, 20 * layout.size[0] * layout.size[1]),
      perceptIn: (playable) => (playable as PlayableTextbook).seat.senses(),
    },
    movesIn: async ({ steps }, { omit }) =>
      script && !omit?.includes("moves")
        ? { actions: script.slice(0, steps.all.max ?? undefined).map((action) => ACTIONS[action]) }
        : {},
    readResults: (files) => readResults(files, layout, rules, TEXTBOOK_GLOSSARY),
    drawNet: async (format, isBare) =>
      (await import("../../../draw/net-drawing.js")).drawOwnNet(
        defineNet(textbookDefinition(layout, name)),
        format,
        undefined,
        isBare,
      ),
    async stepper() {
      const { TextbookSteps } = await import("../stepping/textbook-steps.js");
      return new TextbookSteps(game.createPlayable() as PlayableTextbook, layout, expertsPitChance(setup));
    },
    traceTable: (firings) => ({
      header: ["step", "action", "room", "percepts"],
      rows: firings.map(({ transition, to, percepts = [] }, index) => [
        grouped(index + 1),
        transition,
        formatRoom(to),
        percepts.join(", "),
      ]),
      align: ["right"],
    }),
  };
}
