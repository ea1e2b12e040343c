/** Lines for the pipeline, with the JSON and the words of an analysis. */

import { aimOf, type BestPlay, type Play, type PlayOptions } from "../../../analysis/best-play.js";
import type { Game } from "../../../analysis/game.js";
import type { Answers } from "../../../analysis/questions/index.js";
import { playIn } from "../../../formats/policy-file.js";
import { only } from "../../../markov/outcome-set.js";
import type { SolvedBy } from "../../../markov/solve/methods.js";
import type { Quantity } from "../../../math/quantity.js";
import type { Portrayal } from "../../../report/portrayal.js";
import { call, fix, option } from "../../../text/advice.js";
import { InputError, type Notice } from "../../../text/errors.js";
import { shown } from "../../../text/safe.js";
import type { Subject } from "../../subject.js";
import { type Board, emptyBoard, highestColour } from "../board.js";
import type { Start } from "../read-board.js";
import { boardDrawing, rulesSummary } from "../report/board.js";
import type { LinesRules } from "../rules.js";
import {
  boardNamed,
  CLEARED,
  countStandings,
  endingsOf,
  LinesModel,
  namedMoves,
  playersNamed,
  REACHED,
  RIVALS,
  rewardsFor,
} from "./model.js";
import { BoardKeys, checkSize } from "./symmetry.js";

export interface LinesOdds extends Partial<BestPlay>, Answers {
  rules: LinesRules;
  method: SolvedBy;
  /** The reachable boards, after merging those that differ by a symmetry or a renaming of colours. With a goal, each counts once for each score. */
  boards: number;
  edges: number;
  /** The probabilities of the endings, and of none. */
  cleared: Quantity;
  blocked: Quantity;
  /** If the rules have a goal. */
  reached?: Quantity;
  /** With the `avoid` option. */
  avoided?: Quantity;
  endless: Quantity;
  /** The means, which are infinite if a game can be endless. */
  moves: Quantity;
  score: Quantity;
  /** With the `discount` option: the same two. */
  rewards?: Record<"moves" | "score", Quantity>;
  warnings: Notice[];
}

/** Of two rivals. Whoever has the higher score when the game ends has won, whether or not that is the goal. */
export interface LinesRaceOdds extends Omit<LinesOdds, "cleared" | "blocked" | "reached" | "rewards"> {
  players: 2;
  win_1: Quantity;
  win_2: Quantity;
  tie: Quantity;
  score_1: Quantity;
  score_2: Quantity;
  rewards?: Record<"moves" | "score" | "score_1" | "score_2", Quantity>;
}

/** Lines from the random opening, or from a board of the rules' size. The player has choices if `play` says how to make them. */
export function linesGame(
  rules: LinesRules,
  given: Board | undefined,
  { maximize, minimize, policy, seats }: PlayOptions = {},
  players = 1,
): Game {
  const hasChoices = (maximize ?? minimize ?? policy ?? seats) != null;
  const template = given ?? emptyBoard(rules.width, rules.height);
  let known: BoardKeys | undefined;
  return {
    name: `Lines ${rules.width}x${rules.height}`,
    outcomes: endingsOf(rules, players),
    rewards: rewardsFor(players),
    target: players > 1 ? only(0) : rules.goal ? REACHED : CLEARED,
    lengthGroups: [],
    hasChoices,
    // A game that never ends keeps removing balls, or the board would fill, so its score has no bound either.
    endlessCostsAll: true,
    createModel() {
      if (given && highestColour(given) > rules.colours) {
        const reason = `The board has more than ${rules.colours} colours.`;
        throw new InputError("bad-rules", { reason, fixes: [fix`raise ${option("colours")}`] });
      }
      const keys = new BoardKeys(template, rules);
      checkSize(keys, rules, !given, countStandings(rules, players));
      return new LinesModel(rules, keys, given, hasChoices, players);
    },
    choicesAt(state) {
      known ??= new BoardKeys(template, rules);
      const board = playersNamed(state) === players ? boardNamed(state, known, rules) : undefined;
      return board && namedMoves(board, rules).map(({ name }) => name);
    },
    tooLarge: (limit) => ({
      reason: `The game has more than ${limit} states.`,
      fixes: [fix`raise ${option("maxStates")}`, fix`use ${call("simulateLines")}`],
    }),
    layOut: (graph) => ({ caption: (state) => graph.describe(state).replaceAll("/", "\n") }),
  };
}

export function linesPortrayal({ rules, board, symbols }: Start): Portrayal {
  return {
    noun: "board",
    unseen: "The board is seen, but not the next colours.",
    description: rulesSummary(rules),
    setting: rulesSummary(rules),
    graphNouns: ["board", "edge"],
    words: {
      cleared: { label: "Board cleared" },
      blocked: { label: "Blocked" },
      reached: { label: "Goal reached" },
      win_1: { label: "Seat 1 wins" },
      win_2: { label: "Seat 2 wins" },
      tie: { label: "Tie" },
      score_1: { label: "Mean score of seat 1" },
      score_2: { label: "Mean score of seat 2" },
      moves: { label: "Mean moves" },
      score: { label: "Mean score" },
    },
    opening: () => (board ? [{ picture: boardDrawing(board, { symbols }) }] : []),
  };
}

function checkPlayers(players: number, { goal }: LinesRules, { as, seats }: Play): void {
  if (players !== 1 && players !== RIVALS.length)
    throw new InputError("bad-option", {
      reason: `The odds are for one player or two rivals, not ${shown(players)}.`,
      fixes: [fix`give ${option("players", 2)}`, fix`use ${call("simulateLines")}`],
    });
  if (players > 1 && goal === undefined)
    throw new InputError("bad-rules", {
      reason: "Without a goal, the rivals' scores have no limit.",
      fixes: [fix`set one, as in ${option("goal", 6)}`, fix`use ${call("simulateLines")}`],
    });
  if (players === 1 && (as ?? seats) !== undefined)
    throw new InputError("bad-option", {
      reason: "A game of one player has no seats.",
      fixes: [fix`add ${option("players", 2)}`, fix`leave out ${option(as === undefined ? "seats" : "as")}`],
    });
}

/** A seat wants more of its own wins and points, and less of its rival's. Any other aim is the first free seat's. */
function usualSeat(play: Play): string | undefined {
  const aim = aimOf(play);
  if (!aim) return undefined;
  const own = RIVALS.findIndex((seat) => aim.name === `win_${seat}` || aim.name === `score_${seat}`);
  if (own >= 0) return RIVALS[aim.direction === "max" ? own : 1 - own];
  return RIVALS.find((seat) => !play.seats?.[seat]) ?? RIVALS[0];
}

export async function linesSubject(
  start: Start,
  { players = 1, ...options }: PlayOptions & { players?: number },
): Promise<Subject<LinesOdds | LinesRaceOdds>> {
  const { rules, board } = start;
  const play = await playIn(options);
  checkPlayers(players, rules, play);
  if (players > 1) play.as ??= usualSeat(play);
  const game = linesGame(rules, board, play, players);
  const hasPolicy = [play.policy, ...Object.values(play.seats ?? {})].some((way) => typeof way === "object");
  const how = aimOf(play) ? "played with an aim" : hasPolicy ? "played by a policy" : "played at random";
  const notes = [
    `Boards that are alike count once${board ? "" : ", and so does the state before the opening"}.`,
    players > 1 && !aimOf(play) && "--maximize win_1 lets both seats play best.",
  ];
  return {
    game,
    play,
    view({ name, target, deadStates, steps, shortest, method, states, edges, probability, rewards, ...rest }) {
      return {
        rules,
        ...(players > 1 && { players }),
        method,
        boards: states - (board ? 0 : 1),
        edges,
        ...probability,
        ...rewards,
        ...(rest.discount && { rewards }),
        ...rest,
      } as LinesOdds | LinesRaceOdds;
    },
    portray: () => ({
      ...linesPortrayal(start),
      details: players > 1 ? `two rivals, ${how}` : how,
      note: notes.filter(Boolean).join(" "),
    }),
  };
}
