/** The questions that a page asks: as the library's options, and one by one, as its form and its links hold them. */

import type { Questions } from "../analysis/questions/index.js";
import type { AdvisedNotice } from "../text/errors.js";

/** Those that change the game come first, since the others may speak of what they add. */
const TAKES = {
  avoid: "texts",
  given: "text",
  distributions: "texts",
  ever: "texts",
  within: "count",
  by: "text",
  longRun: "nothing",
  average: "texts",
} as const;

export type QuestionName = keyof typeof TAKES;
export type PageQuestions = Pick<Questions, QuestionName>;
export type Asked = readonly [name: QuestionName, text: string];

export interface Refused {
  asked: Asked;
  fault: AdvisedNotice;
}

/** Whatever else the options have is left out. */
export function askedOneByOne(questions: PageQuestions): Asked[] {
  return (Object.keys(TAKES) as QuestionName[]).flatMap((name) =>
    [questions[name] ?? []].flat().flatMap((value): Asked[] => {
      return value === false ? [] : [[name, value === true ? "" : `${value}`]];
    }),
  );
}

/** Of a question that is asked only once, the last counts. */
export function questionsOf(list: readonly Asked[]): PageQuestions {
  const questions: Record<string, unknown> = {};
  for (const [name, text] of list) {
    const texts = [...new Set(list.flatMap((other) => (other[0] === name ? other[1] : [])))];
    questions[name] = { texts, text, count: Number(text), nothing: true }[TAKES[name]];
  }
  return questions;
}

export function isAsked(value: unknown): value is Asked {
  if (!Array.isArray(value) || !Object.hasOwn(TAKES, value[0]) || typeof value[1] !== "string") return false;
  return TAKES[value[0] as QuestionName] !== "count" || /^\d{1,15}$/.test(value[1]);
}
