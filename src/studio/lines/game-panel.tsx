import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Cell, formatCell, indexOf, isBall, type Move } from "../../api/lines-parts.js";
import { Action } from "../shell/controls.js";
import { SaveSvg } from "../shell/download.js";
import { Message } from "../shell/parts.js";
import { ballName } from "./ball.js";
import { LinesBoard } from "./board.js";
import { boardSvg } from "./board-drawing.js";
import type { Position } from "./jobs.js";
import { computerOf } from "./record.js";
import { Scoreboard } from "./scoreboard.js";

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
const KEY = { "•┄": "A* path", "+": "new ball", "◌": "removed", "×": "refused" };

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
          {Object.entries({ ...KEY, ...(record.rules.jokers && { "★": "joker" }) }).map(([mark, meaning]) => (
            <span key={mark}>
              <b>{mark}</b> {meaning}
            </span>
          ))}
          <SaveSvg
            name="Lines board"
            detail={`seed ${position.record.seed} move ${position.record.moves.length}`}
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
