import type { Measures } from "../../../analysis/expression.js";
import type { GameModel } from "../../../analysis/game-model.js";
import { GOES_ON, type StepSink } from "../../../markov/model.js";
import { type OutcomeSet, only } from "../../../markov/outcome-set.js";
import { divide, ONE, parseRational, type Rational, rational, subtract, ZERO } from "../../../math/rational.js";
import {
  addWeights,
  divideWeights,
  multiplyWeights,
  narrowed,
  toIntegers,
  type Weight,
} from "../../../math/weights.js";
import {
  type Board,
  COLOUR_SYMBOLS,
  cellAt,
  EMPTY,
  emptyCells,
  isBall,
  JOKER,
  moveBall,
  OBSTACLE,
  rowsOf,
  specialContent,
} from "../board.js";
import { followMove, type Landing } from "../match.js";
import { regionsOf } from "../moves.js";
import type { LinesRules } from "../rules.js";
import { endingOf, firstStandings, leadersOf, moverOf, type Standings } from "../standings.js";
import type { BoardKeys } from "./symmetry.js";

class Landings {
  private readonly kinds: { content: number; weight: Weight }[];

  constructor({ colours, jokers }: LinesRules) {
    const ofJoker = jokers ? (parseRational(jokers) as Rational) : ZERO;
    const [colour, joker] = toIntegers([divide(subtract(ONE, ofJoker), rational(colours)), ofJoker]).map(narrowed);
    this.kinds = [
      ...Array.from({ length: colours }, (_, index) => ({ content: index + 1, weight: colour })),
      { content: JOKER, weight: joker },
    ].filter(({ weight }) => weight > 0);
  }

  /** The weight of all the ways in which some balls, or as many as fit, can land on so many empty cells. */
  total(empty: number, balls: number): Weight {
    const ofBall = this.kinds.map(({ weight }) => weight).reduce(addWeights);
    let total: Weight = 1;
    for (let landed = 0; landed < Math.min(balls, empty); landed++)
      total = divideWeights(multiplyWeights(multiplyWeights(total, ofBall), empty - landed), landed + 1);
    return total;
  }

  /** Puts the balls on the board in every way, and calls `visit` with their cells. It must leave the board as it is. */
  forEach(board: Board, balls: number, visit: (landed: readonly number[], weight: Weight) => void): void {
    const empty = emptyCells(board);
    const count = Math.min(balls, empty.length);
    const landed: number[] = [];
    const landFrom = (first: number, weight: Weight): void => {
      if (landed.length === count) {
        visit(landed, weight);
        return;
      }
      for (let index = first; index <= empty.length - count + landed.length; index++) {
        landed.push(empty[index]);
        for (const kind of this.kinds) {
          board.cells[empty[index]] = kind.content;
          landFrom(index + 1, multiplyWeights(weight, kind.weight));
        }
        board.cells[empty[index]] = EMPTY;
        landed.pop();
      }
    };
    landFrom(0, 1);
  }
}

export const ENDINGS = ["cleared", "blocked", "reached"] as const;

export const CLEARED: OutcomeSet = only(0);
export const REACHED: OutcomeSet = only(2);

/** The seats of two rivals, and how their race can end. */
export const RIVALS = ["1", "2"] as const;
const RACE_ENDINGS = ["win_1", "win_2", "tie"];

export function endingsOf({ goal }: LinesRules, players: number): readonly string[] {
  if (players > 1) return RACE_ENDINGS;
  return goal === undefined ? ENDINGS.slice(0, -1) : ENDINGS;
}

export const REWARDS = ["moves", "score"] as const;
export const MOVES = 0;
export const SCORE = 1;

/** With several players, each one's score follows those of the game. */
export function rewardsFor(players: number): string[] {
  return [...REWARDS, ...Array.from({ length: players > 1 ? players : 0 }, (_, seat) => `score_${seat + 1}`)];
}

/** How many standings the states tell apart: each player's score up to any goal, and whose turn it is. */
export function countStandings({ goal = 0 }: LinesRules, players: number): number {
  return players * (goal + 1) ** players;
}

const STEP_NAMES = ["move", "open"];
const WORD = 2 ** 30;

/** Every valid move, in the order of the model's choices, named as it is typed: "3,4 5,6". */
export function namedMoves(board: Board, { moves }: LinesRules): { name: string; from: number; to: number }[] {
  return regionsOf(board, moves).flatMap(({ balls, cells }) =>
    balls.flatMap((from) => cells.map((to) => ({ name: `${cellAt(board, from)} ${cellAt(board, to)}`, from, to }))),
  );
}

export function endingIndex(ending: (typeof ENDINGS)[number] | undefined | null): number {
  return ending ? ENDINGS.indexOf(ending) : GOES_ON;
}

export function boardMeasures(board: () => Board): Measures {
  const balls = (): number => board().cells.reduce((count, content) => count + Number(isBall(content)), 0);
  return { measure: (name) => (name === "balls" ? balls : undefined), names: () => ["balls"] };
}

/** A state in words: its rows, the scores if there is a goal, and whose turn it is if there are rivals. */
export function positionName(board: Board, standings: Standings, { goal }: LinesRules): string {
  const turn = standings.scores.length > 1 ? `/seat ${RIVALS[moverOf(standings)]}` : "";
  return rowsOf(board).join("/") + (goal === undefined ? "" : `/score ${standings.scores.join(":")}`) + turn;
}

/** How many players a state's description is of. */
export function playersNamed(description: string): number {
  return description.includes("/seat ") ? RIVALS.length : 1;
}

/** The board that a state's description shows. Of boards that are alike, only one is ever shown. */
export function boardNamed(description: string, keys: BoardKeys, rules: LinesRules): Board | undefined {
  const [rows, score = "0", seat = "1"] = description.split(/\/(?:score|seat) /);
  const standings = { scores: score.split(":").map(Number), team: false, moves: Number(seat) - 1 };
  const symbols = rows.split("/").reverse().join("");
  const cells = Uint8Array.from(symbols, (symbol) => specialContent(symbol) ?? COLOUR_SYMBOLS.indexOf(symbol) + 1);
  const empty = keys.boardOf(0);
  if (cells.length !== empty.cells.length || cells.some((colour) => colour > keys.colours && colour < JOKER))
    return undefined;
  if (cells.some((content, cell) => (content === OBSTACLE) !== (empty.cells[cell] === OBSTACLE))) return undefined;
  const board = keys.boardOf(keys.keyOf({ ...empty, cells }));
  return positionName(board, standings, rules) === description ? board : undefined;
}

/**
 * Lines. A step is a move with all that follows from it, and a state is a board's key, with the standings.
 * No player sees the preview, so that is no part of it. The state without words comes before the opening.
 */
export class LinesModel implements GameModel {
  readonly outcomes: readonly string[];
  readonly initial: Int32Array;
  readonly rewards: readonly string[];
  readonly seatIn?: GameModel["seatIn"];
  readonly measures = boardMeasures(() => this.position[0]);
  private position!: [board: Board, standings: Standings];
  private readonly rules: LinesRules;
  private readonly keys: BoardKeys;
  private readonly landings: Landings;
  private readonly players: number;
  private readonly standingsCount: number;
  private readonly highestScore: number;
  private readonly choosing: boolean;
  private readonly words = new Int32Array(2);

  /** Without `choosing`, all moves are one choice, and those that meet are one edge. */
  constructor(rules: LinesRules, keys: BoardKeys, given: Board | undefined, choosing: boolean, players: number) {
    this.choosing = choosing;
    this.rules = rules;
    this.keys = keys;
    this.players = players;
    this.outcomes = endingsOf(rules, players);
    this.rewards = rewardsFor(players);
    this.landings = new Landings(rules);
    this.standingsCount = countStandings(rules, players);
    this.highestScore = rules.goal ?? 0;
    this.initial = given ? this.encode(keys.keyOf(given) * this.standingsCount).slice() : new Int32Array(0);
    if (players > 1) this.seatIn = (state, length) => (length > 0 ? RIVALS[moverOf(this.decode(state)[1])] : undefined);
  }

  look(state: Int32Array, length: number): boolean {
    if (length > 0) this.position = this.decode(state);
    return length > 0;
  }

  ending(): number {
    return this.outcomeOf(...this.position);
  }

  stepName(label: number): string {
    return STEP_NAMES[label];
  }

  /** One of the boards that the state stands for. */
  describe(state: Int32Array): string {
    return state.length === 0 ? "opening" : positionName(...this.decode(state), this.rules);
  }

  choiceNames(state: Int32Array): string[] {
    if (state.length === 0 || !this.choosing) return [];
    const [board, standings] = this.decode(state);
    return endingOf(board, this.rules, standings) ? [] : namedMoves(board, this.rules).map(({ name }) => name);
  }

  expand(state: Int32Array, length: number, sink: StepSink): number {
    const { rules, keys, players, standingsCount } = this;
    const weights = new Map<number, Weight>();
    const scored = new Map<number, Map<number, Weight>>();
    const [board, standings] = length === 0 ? [keys.boardOf(0), firstStandings(players)] : this.decode(state);
    const outcome = length === 0 ? GOES_ON : this.outcomeOf(board, standings);
    if (outcome !== GOES_ON) return outcome;
    const unscored = length === 0 ? 0 : this.numberAfter(standings, 0);
    const record = (weight: Weight, points: number): void => {
      const next = keys.keyOf(board) * standingsCount + (points === 0 ? unscored : this.numberAfter(standings, points));
      weights.set(next, addWeights(weights.get(next) ?? 0, weight));
      if (points === 0) return;
      const byPoints = scored.get(next) ?? new Map<number, Weight>();
      scored.set(next, byPoints.set(points, addWeights(byPoints.get(points) ?? 0, weight)));
    };
    const endChoice = (): void => {
      for (const [next, weight] of weights) {
        sink.step(this.encode(next), 2, weight, length === 0 ? 1 : 0);
        if (length > 0) sink.earn(MOVES, 1, weight);
        scored.get(next)?.forEach((share, points) => {
          sink.earn(SCORE, points, share);
          if (players > 1) sink.earn(REWARDS.length + moverOf(standings), points, share);
        });
      }
      weights.clear();
      scored.clear();
    };
    const beginMove = (): void => {
      if (!this.choosing) return;
      endChoice();
      sink.choice(0);
    };
    if (length === 0) this.landings.forEach(board, rules.initial, (_, weight) => record(weight, 0));
    else this.forEachTurn(board, beginMove, record);
    endChoice();
    return GOES_ON;
  }

  /** Every move has the same total weight, since none changes the number of empty cells. */
  private forEachTurn(board: Board, beginMove: () => void, visit: (weight: Weight, points: number) => void): void {
    const { rules, landings } = this;
    const { cells } = board;
    const before = cells.slice();
    const beforeRemoval = cells.slice();
    const weightOfMove = landings.total(emptyCells(board).length, rules.spawn);
    let weight = weightOfMove;
    const landEveryWay: Landing = (goOn) => {
      beforeRemoval.set(cells);
      landings.forEach(board, rules.spawn, (landed, weightOfLanding) => {
        for (const cell of landed) beforeRemoval[cell] = cells[cell];
        weight = weightOfLanding;
        goOn(landed);
      });
    };
    const end = (removed: readonly number[], points: number): void => {
      visit(weight, points);
      for (const cell of removed) cells[cell] = beforeRemoval[cell];
    };
    for (const region of regionsOf(board, rules.moves)) {
      for (const from of region.balls) {
        for (const to of region.cells) {
          beginMove();
          moveBall(board, from, to);
          weight = weightOfMove;
          followMove(board, to, rules, landEveryWay, end);
          cells.set(before);
        }
      }
    }
  }

  private outcomeOf(board: Board, standings: Standings): number {
    const ending = endingOf(board, this.rules, standings);
    if (!ending || this.players === 1) return endingIndex(ending);
    const leaders = leadersOf(standings.scores);
    return leaders.length === 1 ? leaders[0] : RACE_ENDINGS.indexOf("tie");
  }

  /** The standings after a turn, as digits: who moves next, and then the scores. */
  private numberAfter(standings: Standings, points: number): number {
    const { players, highestScore } = this;
    const mover = moverOf(standings);
    let number = (mover + 1) % players;
    for (let seat = 0; seat < players; seat++)
      number =
        number * (highestScore + 1) + Math.min(standings.scores[seat] + (seat === mover ? points : 0), highestScore);
    return number;
  }

  private encode(number: number): Int32Array {
    this.words[0] = Math.floor(number / WORD);
    this.words[1] = number % WORD;
    return this.words;
  }

  private decode(state: Int32Array): [board: Board, standings: Standings] {
    const number = state[0] * WORD + state[1];
    let digits = number % this.standingsCount;
    const board = this.keys.boardOf((number - digits) / this.standingsCount);
    const scores: number[] = [];
    for (; scores.length < this.players; digits = Math.floor(digits / (this.highestScore + 1)))
      scores.unshift(digits % (this.highestScore + 1));
    return [board, { scores, team: false, moves: digits }];
  }
}
