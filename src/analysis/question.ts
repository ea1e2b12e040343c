/** What a question is. Each has a file in `questions/`, and knows no game. */

import type { Monitor } from "../markov/monitor.js";
import type { Quantity } from "../math/quantity.js";
import type { Game, PlayableGame } from "./game.js";
import type { GamePlayable } from "./game-model.js";
import type { Estimated, RunLimits, Sampler } from "./sampler.js";
import type { Odds, Solved, SolvingOptions } from "./solve.js";

/** An option of the library, and its flag in the command. */
export interface QuestionOption {
  /** "numbers" are given as numbers or as text, such as "1/3" or "99.9%". A "file" is true in the library. */
  readonly takes: "count" | "number" | "numbers" | "expression" | "expressions" | "names" | "file" | "nothing";
  /** Such as "--ever <condition>", with its help. Left out if the command has none. */
  readonly flag?: readonly [usage: string, help: string];
}

/** One number of a result, with its names in every kind of output. */
export interface Figure {
  /** In CSV, and in requirements. */
  readonly column: string;
  /** In its own table. */
  readonly label: string;
  /** Among other tables' figures. */
  readonly title: string;
  /** A "value" is one that the game can have, such as a quantile. */
  readonly kind: "chance" | "mean" | "value";
  /** Null if there is none. */
  readonly value: Quantity | null;
  /** The outcome that it is about, for its colour. */
  readonly outcome?: string;
  /** Whether it says nothing that the others don't, and is there only so that CSV always has its column. */
  readonly isRedundant?: boolean;
}

export interface FigureTable {
  readonly title: string;
  readonly figures: readonly Figure[];
  readonly note?: string;
  /** Whether the other figures can't be read without it. */
  readonly goesFirst?: boolean;
  /** Whether there may be so many figures that only the largest are worth showing. */
  readonly isRanked?: boolean;
  /** Whether the first is enough where games are compared. */
  readonly isLedByFirst?: boolean;
  /** For a distribution: the chance of each value, in rising order. */
  readonly bars?: readonly (Figure & { readonly at: number })[];
}

/** It is asked if one of its options is given, or if it has none. `Answer` joins the result, and is shown in `tables`. */
export interface Question<Asked = object, Answer = object> {
  readonly options: { readonly [Name in keyof Asked]-?: QuestionOption };
  /** Whether `simulate` takes it too. */
  readonly isSimulated?: boolean;
  /** Whether `answer` looks at the solved game's `graph`. */
  readonly needsGraph?: boolean;
  /** Gives the game other rules before anybody plays it, or refuses what is asked. */
  reshape?<Plain extends Game>(game: Plain, asked: Asked): Plain;
  /** Refuses at once what only a simulation could answer. */
  checkSolvable?(game: Game, asked: Asked & SolvingOptions): void;
  answer?(solved: Solved, asked: Asked & SolvingOptions, monitor: Monitor): Promise<Answer>;
  /** Estimates the answer from runs, if the game has any. */
  sampler?(
    game: PlayableGame,
    playable: GamePlayable,
    asked: Asked & RunLimits,
  ): Sampler<Estimated<Answer>> | undefined;
  /** What the estimates should come near, if that is not the answer. What is unknown is undefined. */
  expected?(solved: Solved, asked: Asked & RunLimits): Partial<Answer>;
  /** `labelOf` gives the game's words for an outcome. A simulation shows its estimates in the same tables. */
  tables?(result: Pick<Odds, "objective"> & Partial<Answer>, labelOf: (outcome: string) => string): FigureTable[];
}

/** A figure with one name for all. */
export function figure(name: string, kind: Figure["kind"], value: Figure["value"], label: string = name): Figure {
  return { column: name, title: name, label, kind, value };
}

/** The chance of each outcome by a deadline. `word` joins the two in its names. */
export function deadlineFigures(
  chances: Record<string, Quantity>,
  word: string,
  deadline: string,
  labelOf: (outcome: string) => string,
): Figure[] {
  return Object.entries(chances).map(([outcome, value]) => ({
    ...figure(`${outcome}_${word}`, "chance", value, labelOf(outcome)),
    title: `${outcome} ${word} ${deadline}`,
    outcome,
  }));
}

/** An option that takes one text or several, as a list without repeats. */
export function listOf<Item>(given: Item | readonly Item[] | undefined): Item[] {
  return [...new Set([given ?? []].flat() as Item[])];
}
