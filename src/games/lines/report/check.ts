import { colours } from "../../../report/sections.js";
import { counted } from "../../../text/numbers.js";
import { wrapped } from "../../../text/table.js";
import { type Cell, cellAt, copyOf, indexOf, type Move, moveBall, symbolOf } from "../board.js";
import { boardEnding, countMoves, type MoveVerdict, regionsOf } from "../moves.js";
import type { BoardFile } from "../read-board.js";
import type { MoveKind } from "../rules.js";
import { formatCell, refusalText } from "../wording.js";
import { boardDrawing, paintedBall, pathMark, rulesSummary } from "./board.js";

const WIDTH = 80;
const LABEL_WIDTH = 9;
export const OTHER_KIND: Record<MoveKind, MoveKind> = { diagonal: "orthogonal", orthogonal: "diagonal" };

function labelled(label: string, text: string): string[] {
  return wrapped(text, WIDTH - LABEL_WIDTH).map((line, index) => (index ? "" : label).padEnd(LABEL_WIDTH) + line);
}

/** `other` is the verdict under the other kind of move. */
export function verdictText(position: BoardFile, move: Move, verdict: MoveVerdict, other: MoveVerdict): string[] {
  const { board, symbols, rules } = position;
  const lines = verdict.valid
    ? validMoveText(position, move, verdict)
    : [
        `${colours.red.bold("Invalid")} (${verdict.reason}): ${refusalText(board, move, verdict.reason)}`,
        "",
        ...boardDrawing(board, { symbols }),
      ];
  if (other.valid !== verdict.valid) {
    const outcome = other.valid ? `valid, in ${counted(other.steps, "step")}` : "invalid: it needs a diagonal step";
    lines.push("", `With --moves ${OTHER_KIND[rules.moves]} the move would be ${outcome}.`);
  }
  return [...lines, "", colours.dim(rulesSummary(rules))];
}

function validMoveText(
  { board, symbols, rules: { goal } }: BoardFile,
  move: Move,
  verdict: MoveVerdict & { valid: true },
): string[] {
  const indexes = (cells: Cell[]): number[] => cells.map((cell) => indexOf(board, cell));
  const [from, to] = indexes([move.from, move.to]);
  const after = copyOf(board);
  moveBall(after, from, to);
  const ball = paintedBall(symbolOf(after.cells[to], symbols));
  const { steps, path, removed, points } = verdict;
  const journey = `from ${formatCell(move.from)} to ${formatCell(move.to)} in ${counted(steps, "step")}`;
  const clears = removed.length > 0;
  return [
    `${colours.green.bold("Valid")}: ${ball} moves ${journey}.`,
    "",
    ...boardDrawing(after, { symbols, path: indexes(path), removed: indexes(removed), added: [to] }),
    colours.dim(`${pathMark(board)} path   ${clears ? "[ ] removed" : "( ) the ball after its move"}`),
    "",
    ...labelled("Path", path.map(formatCell).join(" ")),
    ...labelled(
      "Removed",
      clears
        ? `${counted(removed.length, "ball")}: ${removed.map(formatCell).join(" ")}`
        : "nothing, so new balls follow",
    ),
    ...labelled(
      "Points",
      points >= (goal ?? Number.POSITIVE_INFINITY) ? `${points}, which reaches the goal` : String(points),
    ),
  ];
}

/** Every valid move, by areas of empty cells: an open board has thousands of moves, but few areas. */
export function movesText({ board, symbols, rules }: BoardFile): string[] {
  const [count, otherCount] = [rules.moves, OTHER_KIND[rules.moves]].map((kind) => countMoves(regionsOf(board, kind)));
  const ending = boardEnding(board, rules.moves);
  const cause = ending === "cleared" ? "the board has no ball" : "no ball can move";
  const headline = ending ? `Game over (${ending}): ${cause}.` : `${counted(count, "valid move")}.`;
  const listed = (cells: readonly number[]): string =>
    [...cells]
      .sort((a, b) => a - b)
      .map((cell) => formatCell(cellAt(board, cell)))
      .join(" ");
  const lines = [colours.bold(headline), "", ...boardDrawing(board, { symbols })];
  for (const { balls, cells } of regionsOf(board, rules.moves)) {
    if (balls.length > 0) lines.push("", ...labelled("Any of", listed(balls)), ...labelled("to", listed(cells)));
  }
  if (otherCount !== count) {
    lines.push("", `With --moves ${OTHER_KIND[rules.moves]}: ${counted(otherCount, "valid move")}.`);
  }
  return [...lines, "", colours.dim(rulesSummary(rules))];
}
