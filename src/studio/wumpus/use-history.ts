import { useLayoutEffect, useState } from "preact/hooks";
import type { Draft } from "./draft.js";

const KEPT_EDITS = 200;

export interface History {
  draft: Draft;
  /** Consecutive edits of the same `gesture`, such as one drag or the typing of a name, are undone together. */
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
  return { drafts: [...past, { ...draft, ...change }], position: past.length, gesture };
}

/** The draft, with undo and redo. Their shortcuts work while `active`. */
export function useHistory(first: Draft, active: boolean): History {
  const [{ drafts, position }, setTimeline] = useState<Timeline>({ drafts: [first], position: 0 });
  const travel = (steps: number): void =>
    setTimeline((now) =>
      now.drafts[now.position + steps] ? { drafts: now.drafts, position: now.position + steps } : now,
    );

  useLayoutEffect(() => {
    if (!active) return;
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      // Also in a field: it shows the draft, and its own undo would part the two.
      event.preventDefault();
      travel(key === "y" || event.shiftKey ? 1 : -1);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [active]);

  return {
    draft: drafts[position],
    edit: (change, gesture) => setTimeline((now) => edited(now, change(now.drafts[now.position]), gesture)),
    undo: position > 0 ? () => travel(-1) : undefined,
    redo: position < drafts.length - 1 ? () => travel(1) : undefined,
  };
}
