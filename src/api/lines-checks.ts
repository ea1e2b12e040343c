/** Verdicts on a move, a board and a log of Lines, each as JSON and as text. */

import { highestColour, type Move } from "../games/lines/board.js";
import { closingRecord } from "../games/lines/log.js";
import { boardEnding, judgeMove, listMoves } from "../games/lines/moves.js";
import type { NetStep } from "../games/lines/net-game.js";
import type { BoardFile } from "../games/lines/read-board.js";
import { readLog } from "../games/lines/read-log.js";
import { type Replay, replayLog } from "../games/lines/replay.js";
import { positionLines, rulesSummary, traceLines } from "../games/lines/report/board.js";
import { movesText, OTHER_KIND, verdictText } from "../games/lines/report/check.js";
import type { LinesRules, LinesSettings } from "../games/lines/rules.js";
import { outcomeLine } from "../games/lines/wording.js";
import { chanceText } from "../math/chance.js";
import { InputError } from "../text/errors.js";
import { counted } from "../text/numbers.js";

export { type BoardFile, boardFile } from "../games/lines/read-board.js";

export interface Verdict {
  valid: boolean;
  json(): object;
  text(): string[];
}

/** It also tells what the other kind of step would make of the move. */
export function moveVerdict(file: BoardFile, move: Move): Verdict {
  const { board, rules } = file;
  const moves = OTHER_KIND[rules.moves];
  const [verdict, other] = [judgeMove(board, move, rules), judgeMove(board, move, { ...rules, moves })];
  return {
    valid: verdict.valid,
    json: () => ({ ...move, ...verdict, otherRule: { moves, valid: other.valid }, rules }),
    text: () => verdictText(file, move, verdict, other),
  };
}

export function boardVerdict(file: BoardFile): Verdict {
  const { board, rules } = file;
  const ending = boardEnding(board, rules.moves);
  return {
    valid: true,
    json: () => ({ moves: listMoves(board, rules.moves), gameOver: ending !== null, ending, rules }),
    text: () => movesText(file),
  };
}

function checkSettings(settings: LinesSettings, rules: LinesRules): void {
  for (const [key, value] of Object.entries(settings)) {
    const logged = rules[key as keyof LinesRules] ?? "0";
    if (value === undefined || (key === "jokers" ? chanceText(value) : value) === logged) continue;
    throw new InputError("bad-rules", `The log has ${key} ${logged}, not ${value}. Leave the flag out.`);
  }
}

/** Any settings must agree with the log's. `onTrace` gets the tokens of the net at every step. */
export function logVerdict(
  content: Uint8Array,
  settings: LinesSettings,
  onTrace?: (lines: string[]) => void,
): Verdict & Pick<Replay, "fault"> {
  const log = readLog(content);
  const { rules, symbols = "" } = log.opening.record;
  checkSettings(settings, rules);
  const { valid, score, moves, fault, game } = replayLog(
    log,
    onTrace && ((steps: NetStep[]) => onTrace(traceLines(steps))),
  );
  const [scores, ending] = valid ? [closingRecord(game).scores, log.closing.record.ending] : [];
  return {
    valid,
    fault,
    json: () => ({ rules, valid, score, scores, moves, ending, fault }),
    text() {
      if (fault)
        return [`Invalid at line ${fault.line}, after ${counted(moves, "sound move")} with a score of ${score}.`];
      const highest = Math.max(rules.colours, log.board ? highestColour(log.board) : 0);
      const position = positionLines(game, symbols.length >= highest ? symbols : undefined);
      return [`Valid. ${outcomeLine(game)}`, ...position, "", rulesSummary(rules)];
    },
  };
}
