/** Lines as the simulator plays it. */

import type { Chooser } from "../../analysis/game.js";
import type { GamePlayable } from "../../analysis/game-model.js";
import { GOES_ON } from "../../markov/model.js";
import { Random } from "../../math/random.js";
import type { Notice } from "../../text/errors.js";
import { type Board, emptyBoard } from "./board.js";
import { Field, randomDealer } from "./field.js";
import { Match } from "./match.js";
import {
  boardMeasures,
  ENDINGS,
  endingIndex,
  MOVES,
  namedMoves,
  positionName,
  REWARDS,
  rewardsFor,
  SCORE,
} from "./odds/model.js";
import { BoardKeys } from "./odds/symmetry.js";
import { entrantOf, type Player, type PlayerChoice } from "./players.js";
import type { LinesRules } from "./rules.js";
import { firstStandings, moverOf, type Standings } from "./standings.js";
import { InvalidMove } from "./user-player.js";

/** A player's invalid move ends a simulated game. */
export const OUTCOMES: readonly string[] = [...ENDINGS, "invalid"];
export const INVALID: number = ENDINGS.length;

/** Who plays, and on what. It is plain data, unless a player is a function. */
export interface Seats {
  rules: LinesRules;
  /** In place of the random opening. */
  board?: Board;
  players: readonly PlayerChoice[];
  team: boolean;
}

/** A policy has one row for all boards that are alike, so the field is first turned into the one that it shows. */
function policyPlayer(choose: Chooser, rules: LinesRules, given?: Board): Player {
  const keys = new BoardKeys(given ?? emptyBoard(rules.width, rules.height), rules);
  return ({ field: { board }, standings }) => {
    board.cells.set(keys.boardOf(keys.keyOf(board)).cells);
    const moves = namedMoves(board, rules);
    const names = moves.map(({ name }) => name);
    const { from, to } = moves[moves.length > 1 ? (choose(positionName(board, standings, rules), names) ?? 0) : 0];
    return [from, to];
  };
}

/** Each game has a random stream for its balls and another for its players, so that all players get the same deal. */
export class PlayableLines implements GamePlayable {
  readonly measures = boardMeasures(() => this.match.field.board);
  readonly earned: Float64Array;
  readonly runsPerStream = 1;
  readonly stepCost: number;
  readonly names: readonly string[];
  /** About the players, before any game. */
  readonly warnings: readonly Notice[];
  /** What was wrong with the first invalid move. */
  firstFault?: { run: number; message: string };
  private readonly rules: LinesRules;
  private readonly board?: Board;
  private readonly players: readonly Player[];
  private readonly standings: Standings;
  private match!: Match;
  private random!: Random;
  private run = 0;

  /** `choose` overrides every player. */
  constructor({ rules, board, players, team }: Seats, choose?: Chooser) {
    this.rules = rules;
    this.standings = firstStandings(players.length, team);
    this.board = board;
    const entrants = players.map((choice) => entrantOf(choice, rules));
    this.names = entrants.map(({ name }) => name);
    this.warnings = entrants.flatMap(({ warning }) => warning ?? []);
    this.players = choose
      ? new Array(players.length).fill(policyPlayer(choose, rules, this.board))
      : entrants.map(({ player }) => player);
    this.stepCost = Math.max(...entrants.map(({ costPerCell }) => costPerCell)) * rules.width * rules.height;
    this.earned = new Float64Array(rewardsFor(players.length).length);
  }

  restart(seed: number, run: number): void {
    const { rules } = this;
    this.match = new Match(
      new Field(rules, randomDealer(new Random(seed, 2 * run), rules), this.board),
      this.standings,
    );
    this.random = new Random(seed, 2 * run + 1);
    this.run = run;
    this.earned.fill(0);
  }

  ending(): number {
    return endingIndex(this.match.ending);
  }

  step(): number {
    const { match, earned, players } = this;
    const { ending } = match;
    if (ending) return ENDINGS.indexOf(ending);
    const seat = moverOf(match.standings);
    try {
      const { points } = match.play(...players[seat](match, this.random));
      earned[SCORE] += points;
      if (players.length > 1) earned[REWARDS.length + seat] += points;
    } catch (error) {
      if (!(error instanceof InvalidMove)) throw error;
      this.firstFault ??= { run: this.run, message: error.message };
      return INVALID;
    }
    earned[MOVES]++;
    return GOES_ON;
  }
}
