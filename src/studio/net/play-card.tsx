import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, grouped } from "../../text/numbers.js";
import { printable } from "../../text/safe.js";
import { Action } from "../shell/controls.js";
import { Folded, Message } from "../shell/parts.js";
import { Sections } from "../shell/sections.js";
import { EnabledList } from "./enabled-list.js";
import type { NetDescription } from "./jobs/describe.js";
import type { Position } from "./jobs/position.js";
import { MAX_FIRINGS } from "./setup.js";
import type { Play } from "./use-play.js";

interface Props {
  description: NetDescription;
  play: Play;
  chosen?: number;
  onPick(transition: number): void;
}

function statusOf({ fired, enabled, outcome, fault }: Position): string {
  const steps = fired === 0 ? "At the start" : `After ${counted(fired, "firing")}`;
  if (fault) return `${steps}, the net fails.`;
  if (outcome !== undefined) return `${steps}, the game is over: ${outcome}.`;
  if (fired >= MAX_FIRINGS) return `${steps}, which is as far as the studio goes.`;
  return `${steps}, ${counted(enabled.length, "transition is", "transitions are")} enabled.`;
}

function Record({ position, description }: { position: Position; description: NetDescription }): JSX.Element {
  const { tokens, latest, fired } = position;
  const held = (): string[][] =>
    tokens.flatMap(({ count, text }, place) =>
      count > 0 ? [[description.placeNames[place], text || grouped(count)].map(printable)] : [],
    );
  return (
    <>
      <Folded title="Marking">
        {() => <Sections of={[{ title: "Place", header: ["tokens"], rows: held(), align: [] }]} />}
      </Folded>
      <Folded title={fired > latest.length ? `The last ${latest.length} firings` : "Firings so far"}>
        {() => (
          <ol class="anynet-firings" start={fired - latest.length + 1}>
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
  const { position, isCurrent, playing, unfired } = play;
  const status = useRef<HTMLParagraphElement>(null);
  const list = useRef<HTMLDivElement>(null);
  // A firing takes away the button that has the focus. From the status line, Tab leads to the new ones.
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) status.current?.focus({ preventScroll: true });
  });
  const hasFired = (position?.fired ?? 0) > 0;
  const goesOn = position?.drawn !== undefined && position.fired < MAX_FIRINGS;
  const fault = play.failure ?? position?.fault;
  return (
    <section
      class="card anynet-play"
      aria-label="Fire"
      data-testid="play"
      data-step={isCurrent ? position?.fired : undefined}
    >
      <div class="anynet-actions">
        <div class="anynet-moves">
          <Action can={goesOn} onClick={() => position?.drawn && play.fire(position.drawn)}>
            Fire at random
          </Action>
          <Action can={goesOn || playing !== undefined} onClick={playing ? play.pause : play.playAtRandom}>
            {playing ? "Pause" : "Play"}
          </Action>
        </div>
        <div class="anynet-moves">
          <Action can={hasFired} onClick={() => play.moveBy(-1)}>
            Undo
          </Action>
          <Action can={play.canRedo} onClick={() => play.moveBy(1)}>
            Redo
          </Action>
          <Action can={hasFired || fault !== undefined} onClick={() => play.moveBy(-Infinity)}>
            Restart
          </Action>
        </div>
      </div>
      <p ref={status} class="anynet-status" role="status" aria-live={playing ? "off" : "polite"} tabindex={-1}>
        {position?.time && <b class="anynet-clock">Time {position.time}. </b>}
        {position && statusOf(position)}
      </p>
      {unfired > 0 && !fault && (
        <p class="notice">The run has {counted(unfired, "more firing")}, which can't follow from here.</p>
      )}
      <Message of={fault} isFault />
      <div ref={list} class="anynet-choices">
        {position && (
          <EnabledList
            enabled={position.enabled}
            names={description.transitionNames}
            chosen={chosen}
            onPick={onPick}
            onFire={play.fire}
          />
        )}
      </div>
      {position && <Record position={position} description={description} />}
    </section>
  );
}
