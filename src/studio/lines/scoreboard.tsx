import type { JSX } from "preact";
import { capitalized } from "../../text/numbers.js";
import { ballName, ballSvg } from "./board-drawing.js";
import type { Position } from "./jobs.js";
import { computerOf, type GameRecord } from "./record.js";

const MOST_PREVIEWED = 4;
const RADIUS = 10;

export function seatLabels(record: GameRecord): string[] {
  const computer = computerOf(record);
  if (computer) return ["You", capitalized(computer)];
  return record.partner === "friend" ? ["Player 1", "Player 2"] : ["Score"];
}

function resultOf({ record, scores, leaders, ending }: Position): string {
  if (scores.length === 1 || record.team) return ending === "reached" ? "Goal reached" : "Game over";
  if (leaders.length > 1) return "A tie";
  const winner = seatLabels(record)[leaders[0]];
  return winner === "You" ? "You win" : `${winner} wins`;
}

function NextBalls({ colours }: { colours: readonly number[] }): JSX.Element {
  const shown = colours.slice(0, MOST_PREVIEWED);
  const balls = shown.map((colour, at) => ballSvg({ x: (2.3 * at + 1) * RADIUS, y: RADIUS }, RADIUS, colour)).join("");
  const size = { width: 2.3 * RADIUS * shown.length, height: 2 * RADIUS };
  return (
    <span class="lines-next">
      <svg {...size} aria-hidden="true" dangerouslySetInnerHTML={{ __html: balls }} />
      <span class="visually-hidden">{shown.map(ballName).join(", ")}</span>
      {colours.length > shown.length && <span class="muted">+{colours.length - shown.length}</span>}
    </span>
  );
}

function Entry(props: { label: string; isToMove?: boolean; children: JSX.Element | string | number }): JSX.Element {
  return (
    <div aria-current={props.isToMove || undefined}>
      <dt>{props.label}</dt>
      <dd>{props.children}</dd>
    </div>
  );
}

export function Scoreboard({ position }: { position: Position }): JSX.Element {
  const { record, score, scores, mover, moveCount, preview, ending } = position;
  const isAlone = scores.length === 1;
  return (
    <dl>
      {seatLabels(record).map((label, seat) => (
        <Entry key={label} label={label} isToMove={!isAlone && !ending && seat === mover}>
          {scores[seat]}
        </Entry>
      ))}
      {record.team && <Entry label="Team">{score}</Entry>}
      {record.rules.goal && <Entry label="Goal">{record.rules.goal}</Entry>}
      {isAlone && <Entry label="Moves">{moveCount}</Entry>}
      <Entry label={ending ? "Result" : "Next balls"}>
        {ending ? resultOf(position) : <NextBalls colours={preview} />}
      </Entry>
    </dl>
  );
}
