import type { JSX } from "preact";
import { counted, grouped } from "../../text/numbers.js";
import { printable } from "../../text/safe.js";
import { Action } from "../shell/controls.js";
import { Folded, Message } from "../shell/parts.js";
import { PlayButtons, useKeptFocus } from "../shell/play-controls.js";
import { Sections } from "../shell/sections.js";
import type { Play } from "../shell/use-play.js";
import { EnabledList } from "./enabled-list.js";
import type { NetDescription } from "./jobs/describe.js";
import type { Position } from "./jobs/position.js";
import { MAX_FIRINGS } from "./setup.js";

interface Props {
  description: NetDescription;
  play: Play<"netPosition">;
  chosen?: number;
  onPick(transition: number): void;
}

function statusOf({ played, enabled, outcome, fault }: Position): string {
  const steps = played === 0 ? "At the start" : `After ${counted(played, "firing")}`;
  if (fault) return `${steps}, the net fails.`;
  if (outcome !== undefined) return `${steps}, the game is over: ${outcome}.`;
  if (played >= MAX_FIRINGS) return `${steps}, which is as far as the studio goes.`;
  return `${steps}, ${counted(enabled.length, "transition is", "transitions are")} enabled.`;
}

function Record({ position, description }: { position: Position; description: NetDescription }): JSX.Element {
  const { tokens, latest, played } = position;
  const held = (): string[][] =>
    tokens.flatMap(({ count, text }, place) =>
      count > 0 ? [[description.placeNames[place], text || grouped(count)].map(printable)] : [],
    );
  return (
    <>
      <Folded title="Marking">
        {() => <Sections of={[{ title: "Place", header: ["tokens"], rows: held(), align: [] }]} />}
      </Folded>
      <Folded title={played > latest.length ? `The last ${latest.length} firings` : "Firings so far"}>
        {() => (
          <ol class="anynet-firings" start={played - latest.length + 1}>
            {latest.map(({ transition, binding, time }, index) => (
              <li key={index}>
                {description.transitionNames[transition]} <code>{binding}</code>{" "}
                {time && <span class="muted">at time {time}</span>}
              </li>
            ))}
          </ol>
        )}
      </Folded>
    </>
  );
}

export function PlayCard({ description, play, chosen, onPick }: Props): JSX.Element {
  const { position, job, playing, unplayed } = play;
  const card = useKeptFocus();
  const fault = job.failure ?? position?.fault;
  return (
    <section ref={card} class="card anynet-play" aria-label="Fire" data-testid="play" data-step={job.output?.played}>
      <PlayButtons play={play} undo="Undo" redo="Redo">
        <Action can={position?.isOver === false} onClick={() => position?.drawn && play.make(position.drawn)}>
          Fire at random
        </Action>
      </PlayButtons>
      <p class="anynet-status" role="status" aria-live={playing ? "off" : "polite"} tabindex={-1}>
        {position?.time && <b class="anynet-clock">Time {position.time}. </b>}
        {position && statusOf(position)}
      </p>
      {unplayed > 0 && !fault && (
        <p class="notice">The run has {counted(unplayed, "more firing")}, which can't follow from here.</p>
      )}
      <Message of={fault} isFault />
      <div class="choices anynet-choices">
        {position && (
          <EnabledList
            enabled={position.enabled}
            names={description.transitionNames}
            chosen={chosen}
            onPick={onPick}
            onFire={play.make}
          />
        )}
      </div>
      {position && <Record position={position} description={description} />}
    </section>
  );
}
