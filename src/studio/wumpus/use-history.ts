import { useState } from "preact/hooks";
import { useListeners } from "../shell/browser.js";
import { shortcutLetter } from "../shell/controls.js";
import type { Draft } from "./draft.js";
import { toLink } from "./link.js";

const KEPT_EDITS = 200;

export interface History {
  draft: Draft;
  /** Consecutive edits of the same `gesture`, such as one drag, are undone together. A field's is text, and ends as it is left. */
  edit(change: (draft: Draft) => Partial<Draft>, gesture?: unknown): void;
  /** Absent when there is nothing to undo, or to redo. */
  undo?: () => void;
  redo?: () => void;
}

interface Timeline {
  drafts: Draft[];
  position: number;
  gesture?: unknown;
}

function edited(timeline: Timeline, change: Partial<Draft>, gesture: unknown): Timeline {
  const draft = timeline.drafts[timeline.position];
  if (Object.entries(change).every(([key, value]) => draft[key as keyof Draft] === value)) return timeline;
  const continues = gesture !== undefined && gesture === timeline.gesture;
  const past = timeline.drafts.slice(0, timeline.position + (continues ? 0 : 1)).slice(-KEPT_EDITS);
  const next = { ...draft, ...change };
  if (toLink(next) !== toLink(past[past.length - 1]))
    return { drafts: [...past, next], position: past.length, gesture };
  // What ends where it began is no step.
  if (continues) return { drafts: past.with(-1, next), position: past.length - 1 };
  return { drafts: timeline.drafts.with(timeline.position, next), position: timeline.position };
}

/** A link to a world that was cut down has the step before it too. */
function timelineFrom(first: Draft): Timeline {
  const { uncut } = first.plan;
  return uncut ? { drafts: [{ ...first, plan: uncut }, first], position: 1 } : { drafts: [first], position: 0 };
}

/** The draft, with undo and redo. Their shortcuts work while `active`. */
export function useHistory(first: Draft, active: boolean): History {
  const [{ drafts, position }, setTimeline] = useState(() => timelineFrom(first));
  const travel = (steps: number): void =>
    setTimeline((now) =>
      now.drafts[now.position + steps] ? { drafts: now.drafts, position: now.position + steps } : now,
    );

  useListeners({
    keydown(event) {
      const key = shortcutLetter(event);
      if (!active || (key !== "z" && key !== "y")) return;
      // A question that is being typed is not in the draft yet.
      if ((event.target as Element).matches(".questions input")) return;
      // Also in any other field: it shows the draft, and its own undo would part the two.
      event.preventDefault();
      travel(key === "y" || event.shiftKey ? 1 : -1);
    },
    focusout: () => setTimeline((now) => (typeof now.gesture === "string" ? { ...now, gesture: undefined } : now)),
  });

  return {
    draft: drafts[position],
    edit: (change, gesture) => setTimeline((now) => edited(now, change(now.drafts[now.position]), gesture)),
    undo: position > 0 ? () => travel(-1) : undefined,
    redo: position < drafts.length - 1 ? () => travel(1) : undefined,
  };
}
