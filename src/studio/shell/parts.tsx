/** Small pieces that several cards show. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../../markov/monitor.js";
import type { Notice } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { Action } from "./controls.js";

/** How far a job has come. */
export function Working({ progress }: { progress?: Progress }): JSX.Element {
  const { phase, done = 0, total } = progress ?? {};
  return (
    <span class="working muted">
      Working… {phase} {total ? <progress aria-label="Progress" value={done} max={total} /> : done > 0 && grouped(done)}
    </span>
  );
}

interface MessageProps {
  /** Without one, nothing is shown. */
  of?: Notice | string;
  /** The file that it is about. */
  source?: string;
  isFault?: boolean;
  /** Whether it answers what the user has just done, and so is brought into sight. */
  isReply?: boolean;
}

export function Message({ of, source, isFault, isReply }: MessageProps): JSX.Element | null {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (isReply) paragraph.current?.scrollIntoView({ block: "nearest" });
  }, [of]);
  if (!of) return null;
  const { message, line } = typeof of === "string" ? { message: of, line: undefined } : of;
  const place = [source, line && `${source ? "line" : "Line"} ${line}`].filter(Boolean).join(", ");
  return (
    <p ref={paragraph} class="notice" role={isFault ? "alert" : undefined}>
      {place ? `${place}: ${message}` : message}
    </p>
  );
}

export function Warnings({ of, source }: { of: readonly Notice[]; source?: string }): JSX.Element[] {
  return of.map((warning, index) => <Message key={index} of={warning} source={source} />);
}

interface DismissibleProps {
  class?: string;
  /** On its button. */
  word?: string;
  onDismiss(): void;
  children: ComponentChildren;
}

export function Dismissible({ word = "Dismiss", onDismiss, children, ...props }: DismissibleProps): JSX.Element {
  return (
    <div class={`dismissible ${props.class ?? ""}`}>
      <div>{children}</div>
      <Action onClick={onDismiss}>{word}</Action>
    </div>
  );
}

/** Its content is built only while it is open, since it may be long. */
export function Folded({ title, children }: { title: string; children: () => ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}
