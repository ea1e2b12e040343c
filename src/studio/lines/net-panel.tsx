import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { drawLinesNet, PREDICATE_MEANINGS } from "../../api/lines-parts.js";
import { clamp } from "../../draw/svg.js";
import type { TokenMove } from "../../nets/generalized-net.js";
import { counted } from "../../text/numbers.js";
import { later, prefersStillness } from "../shell/browser.js";
import { Action } from "../shell/controls.js";
import { SaveSvg } from "../shell/download.js";
import type { Position } from "./jobs.js";
import { NetDiagram, roleOf, TRAVEL_MILLISECONDS } from "./net-diagram.js";

const STEP_MILLISECONDS = TRAVEL_MILLISECONDS + 120;

interface Playback {
  /** How many of the steps have been shown. */
  count: number;
  isPaused: boolean;
  togglePause(): void;
  /** Pauses too. */
  stepBy(change: number): void;
}

/** Another `run` begins at its first step and cuts the old one short, so the game never waits for the net. */
function usePlayback(run: string, length: number): Playback {
  const [shown, setShown] = useState({ run, count: 1 });
  const [isPaused, setPaused] = useState(false);
  const reached = shown.run === run ? Math.min(shown.count, length) : 1;
  const count = !isPaused && prefersStillness() ? length : reached;
  useEffect(() => {
    if (!isPaused && count < length) return later(STEP_MILLISECONDS, () => setShown({ run, count: count + 1 }));
  }, [run, count, length, isPaused]);
  const stepBy = (change: number): void => {
    setPaused(true);
    setShown({ run, count: clamp(count + change, 1, length) });
  };
  return { count, isPaused, stepBy, togglePause: () => (isPaused ? setPaused(false) : stepBy(0)) };
}

/** The legend's words for a negation lean on the line before them. Here each must stand alone, and suit a goal. */
const MEANINGS: Record<string, string> = {
  ...PREDICATE_MEANINGS,
  "W6,8": "the move is invalid: the player chooses again",
  "W7,11": "the move is invalid: the field stays as it was",
  "W9,14": "the moved ball completes no line",
  "W10,15": "there is no line, and new balls land",
  "W14,20": "the game is over: the player stops",
  "W15,21": "the game is over: the field is final",
};

function placesAfter({ steps, places }: Position, count: number): Position["places"] {
  const earlier = { ...places };
  for (const { moves } of steps.slice(count).reverse()) for (const { token, from } of moves) earlier[token] = from;
  return earlier;
}

function Predicates({ taken }: { taken: readonly TokenMove[] }): JSX.Element {
  // κ goes round l18 at every step, which is worth saying once.
  const held = new Map(
    taken.flatMap((move) => (move.predicate && move.predicate in MEANINGS ? [[move.predicate, move] as const] : [])),
  );
  return (
    <ul class="net-predicates" aria-label="Predicates that just held">
      {[...held].map(([name, { token, from, to }]) => (
        <li key={name} data-role={roleOf(token)}>
          <b>
            {name[0]}
            <sub>{name.slice(1)}</sub>
          </b>
          <span>{MEANINGS[name]}</span>
          <span class="muted">
            {token} {from} → {to}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function NetPanel({ position }: { position: Position }): JSX.Element {
  const { steps, record, scores } = position;
  const { count, isPaused, togglePause, stepBy } = usePlayback(`${record.seed} ${steps[0].time}`, steps.length);
  const shown = steps.slice(0, count);
  const latestChoice = shown.findLastIndex(({ moves }) => moves.some(({ to }) => to === "l6"));
  const taken = shown.slice(Math.max(0, latestChoice)).flatMap(({ moves }) => moves);
  const { time, moves } = steps[count - 1];
  const at = placesAfter(position, count);
  const players = scores.length;
  return (
    <section class="net-panel" aria-label="The generalized net">
      <NetDiagram players={players} at={at} taken={taken} moving={moves} />
      <div class="net-controls">
        <h2>The net</h2>
        <span class="muted" aria-live={isPaused ? "polite" : "off"}>
          Step {time}
        </span>
        <Action onClick={togglePause}>{isPaused ? "Resume" : "Pause"}</Action>
        <Action can={count < steps.length} onClick={() => stepBy(1)}>
          Step
        </Action>
        <Action can={count > 1} onClick={() => stepBy(-1)}>
          Step back
        </Action>
        <SaveSvg
          name="Lines net"
          detail={counted(players, "player")}
          drawing={() => drawLinesNet("svg", { players })}
        />
      </div>
      <ul class="net-places" aria-label="Tokens">
        {Object.entries(at).map(([token, place]) => (
          <li key={token} data-role={roleOf(token)}>
            <b>{token}</b> {roleOf(token)} <span class="muted">{place ? `in ${place}` : "outside"}</span>
          </li>
        ))}
      </ul>
      <h3 class="net-subheading">Predicates that just held</h3>
      <Predicates taken={taken} />
    </section>
  );
}
