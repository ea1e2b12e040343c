import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Action } from "./controls.js";
import type { Play, PlayJob } from "./use-play.js";

interface Props<Job extends PlayJob> {
  play: Play<Job>;
  undo: string;
  redo: string;
  /** The button for one move by chance. */
  children: ComponentChildren;
}

export function PlayButtons<Job extends PlayJob>({ play, undo, redo, children }: Props<Job>): JSX.Element {
  const { position, playing, job } = play;
  const { played = 0, isOver = true } = position ?? {};
  return (
    <div class="play-buttons">
      <div>
        {children}
        <Action can={!isOver || playing !== undefined} onClick={playing ? play.pause : play.playAtRandom}>
          {playing ? "Pause" : "Play"}
        </Action>
      </div>
      <div>
        <Action can={played > 0} onClick={() => play.moveBy(-1)}>
          {undo}
        </Action>
        <Action can={play.canRedo} onClick={() => play.moveBy(1)}>
          {redo}
        </Action>
        <Action can={played > 0 || job.failure !== undefined} onClick={() => play.moveBy(-Infinity)}>
          Restart
        </Action>
      </div>
    </div>
  );
}

/**
 * For a card whose buttons come and go. If the focus was on one of its `.choices`, it goes to the status line, where a second
 * Enter does nothing and Tab leads to the new ones. From any other, it goes to the first button below the header.
 */
export function useKeptFocus(): RefObject<HTMLElement | null> {
  const card = useRef<HTMLElement>(null);
  const focused = card.current?.contains(document.activeElement) ? document.activeElement : null;
  const heir = focused?.closest(".choices") ? "[role=status]" : "button:not(header *)";
  useLayoutEffect(() => {
    if (focused && !focused.isConnected) card.current?.querySelector<HTMLElement>(heir)?.focus({ preventScroll: true });
  });
  return card;
}
