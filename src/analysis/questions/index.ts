/** Every question. The library's options, the command's flags, the result and its report all follow from this list. */

import type { Figure, FigureTable, Question, QuestionOption } from "../question.js";
import type { Estimate, Estimated } from "../sampler.js";
import { AVOID } from "./avoid.js";
import { BY } from "./by.js";
import { DISCOUNT } from "./discount.js";
import { DISTRIBUTIONS } from "./distributions.js";
import { EACH_STATE } from "./each-state.js";
import { EVER } from "./ever.js";
import { GIVEN } from "./given.js";
import { LENGTHS } from "./lengths.js";
import { LONG_RUN } from "./long-run.js";
import { MONITORS } from "./monitors.js";
import { STOPPED } from "./stopped.js";
import { TIME } from "./time.js";
import { WITHIN } from "./within.js";

/** Each reshapes the game that the ones before have left. */
const REGISTERED = [
  AVOID,
  DISCOUNT,
  GIVEN,
  WITHIN,
  BY,
  EVER,
  DISTRIBUTIONS,
  LONG_RUN,
  EACH_STATE,
  LENGTHS,
  MONITORS,
  TIME,
  STOPPED,
] as const;

type AllOf<Union> = (Union extends unknown ? (part: Union) => void : never) extends (whole: infer All) => void
  ? All
  : never;
type Parts<Each> = Each extends Question<infer Asked, infer Answer> ? { asked: Asked; answer: Answer } : never;

export type Questions = AllOf<Parts<(typeof REGISTERED)[number]>["asked"]>;
type Found = Partial<AllOf<Parts<(typeof REGISTERED)[number]>["answer"]>>;
export type Answers = Omit<Found, "monitors" | "stopped">;

export type Estimates = Estimated<Omit<Found, "within" | "eachState" | "distribution" | "time">> & {
  /** If the game has time: the mean of the runs that ended in each way, and of "all" that ended. Null if none did. */
  time?: Record<string, Estimate | null>;
};

export const QUESTIONS = REGISTERED as readonly unknown[] as readonly Question<Questions, Answers>[];

/** By name, the options of all questions, or of those that a simulation takes. */
export function questionOptions(isSimulation = false): [keyof Questions, QuestionOption][] {
  return QUESTIONS.filter(({ isSimulated }) => isSimulated || !isSimulation).flatMap(
    ({ options }) => Object.entries(options) as [keyof Questions, QuestionOption][],
  );
}

const OPTION_NAMES = QUESTIONS.map(({ options }) => Object.keys(options) as (keyof Questions)[]);
const EXPRESSION_OPTIONS = questionOptions().flatMap(([name, { takes }]) =>
  takes.startsWith("expression") ? name : [],
);

export function askedIn(options: Questions): readonly Question<Questions, Answers>[] {
  return QUESTIONS.filter(
    (_, index) =>
      OPTION_NAMES[index].length === 0 || OPTION_NAMES[index].some((name) => (options[name] ?? false) !== false),
  );
}

export function expressionsIn(options: Questions): string[] {
  return EXPRESSION_OPTIONS.filter((name) => options[name] !== undefined).flatMap(
    (name) => options[name] as string | string[],
  );
}

/** Leaves out whatever else the options have. */
export function questionsIn(options: object): Questions {
  return Object.fromEntries(
    questionOptions().flatMap(([name]) => (name in options ? [[name, Reflect.get(options, name)]] : [])),
  );
}

/** Those of a result, or of a simulation's estimates. `labelOf` gives the game's words for an outcome. */
export function tablesOf(answers: Answers | Estimates, labelOf: (outcome: string) => string = String): FigureTable[] {
  const all: FigureTable[] = [];
  for (const { tables } of QUESTIONS) if (tables) all.push(...tables(answers as Answers, labelOf));
  return all;
}

/** Every figure of the answers, by its column. */
export function figuresOf(answers: Answers | Estimates): Map<string, Figure> {
  const figures = tablesOf(answers).flatMap(({ figures: own, bars = [] }) => [...own, ...bars]);
  return new Map(figures.map((figure) => [figure.column, figure]));
}
