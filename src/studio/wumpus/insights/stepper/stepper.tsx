import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Direction } from "../../../../api/names.js";
import type { Position } from "../../../../api/world-parts.js";
import type { Scene } from "../../../../draw/map/scene.js";
import { counted } from "../../../../text/numbers.js";
import { Action } from "../../../shell/controls.js";
import { JobStatus } from "../job-status.js";
import { CloseUp, Risks } from "./close-up.js";
import { Marking } from "./marking.js";
import type { Play } from "./use-play.js";

const ARROWS: Record<Direction, string> = { north: "↑", east: "→", south: "↓", west: "←" };
const ENDINGS: Record<NonNullable<Position["outcome"]>, string> = {
  win: "Won: the agent has the treasure",
  pit: "Lost: the agent fell into a pit",
  eaten: "Lost: the agent was eaten by a Wumpus",
  retreat: "Retreated: the agent climbed out with nothing",
};
const FIRINGS_SHOWN = 8;

function statusOf({ standing, event, outcome, score }: Position, steps: number): string {
  const now = outcome
    ? `${ENDINGS[outcome]}, after ${counted(steps, "step")}.`
    : `Step ${steps}: the agent is ${standing}.`;
  return [now, event, score !== undefined && `Score: ${score}.`].filter(Boolean).join(" ");
}

function Controls({ play, position }: { play: Play; position: Position }): JSX.Element {
  const { choices, outcome } = position;
  return (
    <div>
      <div class="row">
        <Action class="primary" can={!outcome} onClick={() => play.step()}>
          Step
        </Action>
        <Action can={play.stepsTaken > 0} onClick={play.back}>
          Back
        </Action>
        <Action can={play.stepsTaken > 0} onClick={play.restart}>
          Restart
        </Action>
        <Action onClick={play.stop}>Stop</Action>
      </div>
      <p class={`stepper-status ${outcome ? `ended-${outcome}` : ""}`} role="status" tabIndex={-1}>
        {statusOf(position, play.stepsTaken)}
      </p>
      <h3>
        Choices <span>of this agent, with their chances</span>
      </h3>
      <div class="firing-choices">
        {choices.map(({ choice, name, direction, probability }) => (
          <button key={choice} type="button" onClick={() => play.step(choice)}>
            <b>{name}</b>{" "}
            {direction && (
              <span>
                <span aria-hidden="true">{ARROWS[direction]}</span> {direction}{" "}
              </span>
            )}
            <span>{probability}</span>
          </button>
        ))}
        {outcome && <p class="muted">None: the game is over.</p>}
      </div>
    </div>
  );
}

export function Stepper({ play, scene }: { play: Play; scene: Scene }): JSX.Element {
  const { subject, position, job } = play;
  const card = useRef<HTMLElement>(null);
  /** The card's button that was last pressed, until the focus goes elsewhere. */
  const pressed = useRef<Element | null>(null);
  const isPlaying = position !== undefined;

  useLayoutEffect(() => {
    if (isPlaying) card.current?.scrollIntoView({ block: "start" });
  }, [isPlaying]);
  // A step can remove the button that took it. The focus then goes where a second Enter can't take back the step.
  useLayoutEffect(() => {
    if (!pressed.current || pressed.current.isConnected) return;
    const wasChoice = pressed.current.querySelector("b") !== null;
    pressed.current = null;
    if (document.activeElement !== document.body) return;
    const target = (wasChoice && card.current?.querySelector("[role=status]")) || card.current?.querySelector("button");
    (target as HTMLElement | null)?.focus({ preventScroll: true });
  });

  return (
    <section
      class="card stepper"
      aria-label="Step through a game"
      ref={card}
      onClickCapture={({ target }) => {
        pressed.current = (target as Element).closest("button");
      }}
    >
      <h2>Step through a game</h2>
      {position && subject ? (
        <div key="game">
          <div class="stepper-play">
            <CloseUp scene={scene} position={position} />
            <Controls play={play} position={position} />
          </div>
          {position.risks && <Risks risks={position.risks} />}
          <p class="firings muted">
            Transitions fired: {position.fired.length > FIRINGS_SHOWN && "… "}
            {position.fired.slice(-FIRINGS_SHOWN).join(", ") || "none yet"}
          </p>
          <Marking position={position} subject={subject} />
        </div>
      ) : (
        <div key="invitation">
          <p class="muted">Take the agent's steps one at a time, and watch the board and the net's marking change.</p>
          <button type="button" disabled={!subject} onClick={play.start}>
            Start a game
          </button>
          {(job.running || job.failure) && <JobStatus job={job} />}
        </div>
      )}
    </section>
  );
}
