import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Direction } from "../../../../api/names.js";
import type { Position, Step } from "../../../../api/world-parts.js";
import type { Scene } from "../../../../draw/map/scene.js";
import { chooseSeed } from "../../../../math/random.js";
import { counted } from "../../../../text/numbers.js";
import { Action } from "../../../shell/controls.js";
import { PlayButtons, useKeptFocus } from "../../../shell/play-controls.js";
import { NO_RUN, type Play, type Run, usePlay } from "../../../shell/use-play.js";
import type { WorldPosition } from "../../jobs.js";
import type { Subject } from "../../player.js";
import { JobStatus } from "../job-status.js";
import { CloseUp, Risks } from "./close-up.js";
import { Marking } from "./marking.js";

const ARROWS: Record<Direction, string> = { north: "↑", east: "→", south: "↓", west: "←" };
const ENDINGS: Record<NonNullable<Position["outcome"]>, string> = {
  win: "Won: the agent has the treasure",
  pit: "Lost: the agent fell into a pit",
  eaten: "Lost: the agent was eaten by a Wumpus",
  retreat: "Retreated: the agent climbed out with nothing",
};
const FIRINGS_SHOWN = 8;

interface Stepping {
  subject: Subject | null;
  /** It has no position until a game has begun. */
  play: Play<"worldPosition">;
  start(): void;
  stop(): void;
}

/** An edit of the world ends the game. */
export function useStepping(subject: Subject | null): Stepping {
  const [begun, setBegun] = useState<{ subject: Subject } | null>(null);
  const [run, setRun] = useState<Run<Step>>(NO_RUN);
  const game = begun?.subject === subject ? begun : null;
  const play = usePlay("worldPosition", game, run, setRun, game);
  const start = (): void => {
    setBegun(subject && { subject });
    setRun(NO_RUN);
  };
  return { subject, play, start, stop: () => setBegun(null) };
}

function statusOf({ standing, event, outcome, score, played }: WorldPosition): string {
  const now = outcome
    ? `${ENDINGS[outcome]}, after ${counted(played, "step")}.`
    : `Step ${played}: the agent is ${standing}.`;
  return [now, event, score !== undefined && `Score: ${score}.`].filter(Boolean).join(" ");
}

function Controls({ play, position }: { play: Stepping["play"]; position: WorldPosition }): JSX.Element {
  const { choices, outcome } = position;
  const live = play.playing ? "off" : "polite";
  return (
    <div>
      <PlayButtons play={play} undo="Back" redo="Forward">
        <Action class="primary" can={!outcome} onClick={() => play.make({ seed: chooseSeed() }, true)}>
          Step
        </Action>
      </PlayButtons>
      <p class="notice stepper-status" data-outcome={outcome} role="status" aria-live={live} tabIndex={-1}>
        {statusOf(position)}
      </p>
      <h3>
        Choices <span>of this agent, with their chances</span>
      </h3>
      <div class="choices firing-choices">
        {choices.map(({ choice, name, direction, probability }) => (
          <button key={choice} type="button" onClick={() => play.make({ choice, seed: chooseSeed() })}>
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

export function Stepper({ subject, play, start, stop, scene }: Stepping & { scene: Scene }): JSX.Element {
  const { position, job } = play;
  const card = useKeptFocus();
  const isPlaying = position !== undefined;
  useLayoutEffect(() => {
    if (isPlaying) card.current?.scrollIntoView({ block: "start" });
  }, [isPlaying]);

  return (
    <section class="card stepper" aria-label="Step through a game" ref={card}>
      <header>
        <h2>Step through a game</h2>
        {isPlaying && (
          <Action class="stepper-stop" onClick={stop}>
            Stop
          </Action>
        )}
      </header>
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
          <button type="button" disabled={!subject} onClick={start}>
            Start a game
          </button>
          {(job.running || job.failure) && <JobStatus job={job} />}
        </div>
      )}
    </section>
  );
}
