import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Cell, formatCell, indexOf, isBall, type Move } from "../../api/lines-parts.js";
import { svgDocument } from "../../draw/svg.js";
import { counted } from "../../text/numbers.js";
import { shortened } from "../../text/safe.js";
import { Action } from "../shell/controls.js";
import { SaveSvg } from "../shell/download.js";
import { paletteOf } from "../shell/palette.js";
import { Message } from "../shell/parts.js";
import { LinesBoard } from "./board.js";
import { ballName, ballSign, boardKey, paintBoard } from "./board-drawing.js";
import type { Position } from "./jobs.js";
import { computerOf } from "./record.js";
import { Scoreboard, seatLabels } from "./scoreboard.js";

/** What the player has done towards the next move. */
interface Intent {
  selected?: Cell;
  hint?: Move;
  words?: string;
}

interface Choosing extends Intent {
  pick(cell: Cell): void;
  cancel(): void;
  showHint(): void;
}

/** An intent lapses with its position. */
function useIntent(position: Position, onMove: (move: Move) => void): Choosing {
  const { board, ending, reply } = position;
  const [held, setHeld] = useState<{ position: Position; intent: Intent }>();
  const intent = held?.position === position ? held.intent : {};
  const { selected, hint } = intent;
  const intend = (next: Intent): void => setHeld({ position, intent: next });
  const cancel = (): void => intend({});
  const pick = (cell: Cell): void => {
    if (ending || reply) return;
    const content = board.cells[indexOf(board, cell)];
    // A hint may be followed from its ball, or by its target alone.
    const from = selected ?? (String(cell) === String(hint?.to) ? hint?.from : undefined);
    if (String(cell) === String(selected)) cancel();
    else if (isBall(content)) {
      const words = `The ${ballName(content)} at ${formatCell(cell)} is chosen. Now choose an empty cell.`;
      intend({ selected: cell, hint, words });
    } else if (from) {
      cancel();
      onMove({ from, to: cell });
    } else intend({ hint, words: `${formatCell(cell)} is empty. Choose a ball first.` });
  };
  const showHint = (): void => {
    if (!position.hint) return;
    const { from, to } = position.hint;
    intend({
      hint: position.hint,
      words: `Hint: the greedy player would move ${formatCell(from)} to ${formatCell(to)}.`,
    });
  };
  return { ...intent, pick, cancel, showHint };
}

const INSTRUCTION = "Choose a ball, and then an empty cell to move it to.";
const FILE_CELL = 44;
const NEXT_BALLS_LISTED = 12;

/** A file has in its legend what the page shows beside the board. */
function boardSvg(position: Position): string {
  const { record, scores, preview, ending, moveCount } = position;
  const { preset, moves, lineLength, goal } = record.rules;
  const standing = seatLabels(record).map((label, seat) => `${label}: ${scores[seat]}`);
  const next = shortened(preview.map(ballSign).join(" "), 2 * NEXT_BALLS_LISTED);
  const key = boardKey(position).map((entry) => entry.join(" "));
  const notes = [
    `Rules: ${preset}, ${moves} moves, lines of ${lineLength}${goal ? `, goal ${goal}` : ""}. Seed ${record.seed}.`,
    `${standing.join(". ")}. ${ending ? "Game over" : `Next balls: ${next}`}.`,
    `Key: ${key.join("; ")}.`,
  ];
  const figure = paintBoard(position, FILE_CELL, paletteOf("light"));
  return svgDocument(`Lines after ${counted(moveCount, "move")}`, notes, figure);
}

interface Props {
  position: Position;
  problem?: string;
  onMove(move: Move): void;
  /** Buttons that stand by the status. */
  children: ComponentChildren;
}

function statusOf({ record, report, scores, mover, ending }: Position): string {
  if (ending || scores.length === 1) return report || INSTRUCTION;
  const turn = computerOf(record) ? ["Your turn.", "The computer's turn."][mover] : `Player ${mover + 1}'s turn.`;
  return report ? `${report} ${turn}` : `${turn} ${INSTRUCTION}`;
}

export function GamePanel({ position, problem, onMove, children }: Props): JSX.Element {
  const { ending, refused, record } = position;
  const { selected, hint, words, pick, cancel, showHint } = useIntent(position, onMove);
  const tone = ending ? "over" : refused && !words ? "refused" : "plain";
  return (
    <section class="lines-game" aria-label="The game">
      <div class="lines-bar">
        <Scoreboard position={position} />
        <Action can={Boolean(position.hint)} onClick={showHint}>
          Hint
        </Action>
      </div>
      <div class="lines-field">
        <LinesBoard position={position} selected={selected} hint={hint} onPick={pick} onCancel={cancel} />
        <div class="muted lines-key">
          {boardKey(position).map(([mark, meaning]) => (
            <span key={mark}>
              <b>{mark}</b> {meaning}
            </span>
          ))}
          <SaveSvg
            name="Lines board"
            detail={`seed ${record.seed} move ${position.played}`}
            drawing={() => boardSvg(position)}
          />
        </div>
      </div>
      <div class="lines-messages">
        <Message of={problem} isFault />
        <p class="notice lines-status" role="status" aria-live="polite" data-tone={tone}>
          {words ?? statusOf(position)}
        </p>
        {children}
      </div>
    </section>
  );
}
