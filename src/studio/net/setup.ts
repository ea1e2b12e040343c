import type { PageQuestions } from "../../api/page-questions.js";

export interface NetText {
  readonly name: string;
  readonly text: string;
  /** The .sml files that a .cpn may use. */
  readonly beside: readonly (readonly [name: string, text: string])[];
}

export type Outcome = readonly [name: string, condition: string];

/** A net and the question about it. It becomes another object exactly when the odds may change. */
export interface NetSetup {
  readonly file: NetText;
  readonly parameters: Readonly<Record<string, number | string>>;
  readonly outcomes: readonly Outcome[];
  readonly target?: string;
  readonly questions?: PageQuestions;
}

export const MAX_FIRINGS = 10_000;
/** By a tab, with the one that is open. */
export const NETS_KEPT = 8;

/** An unbounded net should be given up on in seconds, so the page goes as far as the command only when asked. */
export const MARKING_LIMITS = { first: 100_000, most: 1_000_000 };
