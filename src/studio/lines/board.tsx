import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Cell, indexOf, isBall, type Move } from "../../api/lines-parts.js";
import { OF_PAGE } from "../../draw/map/painter.js";
import { useWidth } from "../shell/browser.js";
import { ARROW_KEYS } from "../shell/controls.js";
import { AXIS, ballName, paintBoard } from "./board-drawing.js";
import type { Position } from "./jobs.js";

interface Props {
  position: Position;
  selected?: Cell;
  hint?: Move;
  onPick(cell: Cell): void;
  onCancel(): void;
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

export function LinesBoard({ position, selected, hint, onPick, onCancel }: Props): JSX.Element {
  const { board, added, removed, refused, ending } = position;
  const [columns, rows] = [upTo(board.width), upTo(board.height).reverse()];
  const [frame, width] = useWidth();
  const picture = useMemo(
    () => paintBoard(position, Math.max(2, (width - AXIS) / board.width), OF_PAGE),
    [position, width],
  );
  const [focused, setFocused] = useState<Cell>([1, board.height]);
  const tabStop: Cell = [Math.min(focused[0], board.width), Math.min(focused[1], board.height)];

  const onKeyDown = (event: KeyboardEvent, [x, y]: Cell): void => {
    if (event.key === "Escape") onCancel();
    const arrow = ARROW_KEYS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    frame.current?.querySelector<HTMLElement>(`[data-cell="${x + arrow[0]},${y + arrow[1]}"]`)?.focus();
  };

  const button = (cell: Cell): JSX.Element => {
    const index = indexOf(board, cell);
    const is = (other?: Cell): boolean => String(other) === String(cell);
    const content = board.cells[index];
    const gone = removed.find((ball) => ball.cell === index);
    const hinted = is(hint?.from) || is(hint?.to);
    const words = [
      isBall(content) ? ballName(content) : "empty",
      gone ? `${ballName(gone.colour)} removed` : added.includes(index) && "new",
      is(refused?.to) && "refused",
      hinted && "hinted",
    ];
    return (
      <button
        key={index}
        type="button"
        class={hinted ? "lines-cell hinted" : "lines-cell"}
        data-cell={String(cell)}
        aria-label={`${cell}: ${words.filter(Boolean).join(", ")}`}
        aria-pressed={isBall(content) ? is(selected) : undefined}
        aria-disabled={ending !== null}
        tabIndex={is(tabStop) ? 0 : -1}
        onFocus={() => setFocused(cell)}
        onKeyDown={(event) => onKeyDown(event, cell)}
        onClick={() => onPick(cell)}
      />
    );
  };

  const style = { "--columns": `${board.width}`, "--rows": `${board.height}`, "--axis": `${AXIS}px` };
  return (
    <div ref={frame} class="lines-board" style={style}>
      <svg
        width="100%"
        height={picture.height}
        aria-hidden="true"
        dangerouslySetInnerHTML={{ __html: picture.markup }}
      />
      <fieldset class="lines-cells" aria-label="Board. Arrow keys move about it, and Enter chooses.">
        {rows.flatMap((y) => columns.map((x) => button([x, y])))}
      </fieldset>
    </div>
  );
}
