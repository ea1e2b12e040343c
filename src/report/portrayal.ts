/** What a game adds to the reports: its own words and pictures. All of it is optional, and all its text printable. */

import type { Cell, Section } from "./sections.js";

export interface OutcomeWords {
  /** As a row of chances: "Fall in a pit". */
  readonly label?: string;
  /** As a row of lengths: "Games won". */
  readonly games?: string;
  /** As a histogram: "Wins". */
  readonly plural?: string;
}

/** `View` is the game's own JSON of an analysis. */
export interface Portrayal<View = never> {
  /** What one such game is called. */
  readonly noun?: string;
  /** After its name. */
  readonly details?: string;
  readonly description?: string;
  /** Its parameters or rules, for reports that have no room for `details`. */
  readonly setting?: string;
  /** Who plays, as in "random agent". */
  readonly player?: string;
  /** Whether that goes without saying. */
  readonly isUsualPlayer?: boolean;
  /** A sentence on what its players can't see, if that is no hidden place. */
  readonly unseen?: string;
  /** What a state and an edge are called. */
  readonly graphNouns?: readonly [state: string, edge: string];
  /** By the name of an outcome or a reward. One that has words here is shown even if it never happens. */
  readonly words?: Readonly<Record<string, OutcomeWords>>;
  /** Whether its users want every proven digit. */
  readonly isPrecise?: boolean;
  /** What tells it from other games in a table, before and after the figures. */
  readonly identity?: readonly Cell[];
  readonly origin?: readonly Cell[];
  /** For the end of any report on it. */
  readonly note?: string;
  /** The text of a dead state, from its description. */
  ending?(marking: string): string;
  /** What goes before the odds, such as its picture. */
  opening?(view: View): Section[];
  /** They go after the odds, and after the lengths of games. */
  sections?(view: View): { after?: (Section | undefined)[]; last?: (Section | undefined)[] };
  /** The steps of a traced game. */
  trace?(firings: readonly never[], outcome: string): Section;
}
