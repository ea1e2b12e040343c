/** How a game is played and shown under the paper's rules or the textbook's. `prepare.ts` picks one. */

import type { AnalysisOptions, Result } from "../../analysis/analyze.js";
import type { GamePlayable } from "../../analysis/game-model.js";
import type { Results, ResultsFile } from "../../formats/results/index.js";
import type { Section } from "../../report/sections.js";
import type { AgainstBest } from "./against-best.js";
import type { Firing, WorldGame } from "./game.js";
import type { MovePanel } from "./moves.js";
import type { SteppedGame } from "./stepping/position.js";
import type { Action } from "./textbook/senses.js";

/** What a result shows of how the world was played. */
export interface Moves {
  /** Of "optimal" or a table. Null past 1,024 rooms, or 4,096 in all panels together. */
  moves?: MovePanel[] | null;
  /** Under the textbook's rules, the one game that "optimal" or "expert" plays. */
  actions?: Action[];
  /** For a table: what best play gets, and where the table falls short. Null if past a limit. */
  best?: AgainstBest | null;
  /** With the `policyTable` option. */
  policyTable?: number[];
}

export interface MoveOptions extends AnalysisOptions {
  /** Also gives the moves of "optimal" as a table for `policy`. An error if they depend on more than the room. */
  policyTable?: boolean;
  /** @internal What a batch has no use for. */
  omit?: readonly ("moves" | "best")[];
}

/** A world, its agent and its rules. */
export interface Rulebook {
  readonly game: WorldGame;
  /** What an agent that is another program may answer, how long it may play, and what it is told until the game is over. */
  readonly interview: {
    readonly answers: readonly string[];
    readonly maxSteps: number;
    perceptIn(playable: GamePlayable): object;
  };
  /** It may add to the result's warnings. */
  movesIn(result: Result, options: MoveOptions): Promise<Moves>;
  readResults(files: readonly ResultsFile[]): Results;
  drawNet(format: "dot" | "svg", isBare?: boolean): Promise<string>;
  /** A new game, to be played by hand. */
  stepper(): Promise<SteppedGame>;
  traceTable(firings: readonly Firing[]): Section;
}
