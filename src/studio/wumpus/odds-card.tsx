import type { ComponentChildren, JSX } from "preact";
import { percentage } from "../../math/display.js";
import { Message, Warnings, Working } from "../shell/parts.js";
import { Sections } from "../shell/sections.js";
import type { JobState } from "../worker/use-job.js";

/** For narrow screens, where the card is out of sight while one paints. */
export function OddsGlance({ job: { output, running } }: { job: JobState<"odds"> }): JSX.Element {
  return (
    <p class="odds-glance" aria-hidden="true">
      <span class="muted">Chance of winning</span>
      <strong>{output ? percentage(output.probability.win) : running ? "Working…" : "–"}</strong>
    </p>
  );
}

/** `children` are the controls that say who plays. */
export function OddsCard({ job, children }: { job: JobState<"odds">; children: ComponentChildren }): JSX.Element {
  const { output, running, failure } = job;
  const difficulty = output ?? (running ? job.stale : undefined);
  const state = output ? "current" : difficulty ? "stale" : "none";
  return (
    <section class="card odds" data-testid="odds" data-state={state}>
      <header>
        <h2>Odds</h2>
        {running && <Working progress={job.progress} />}
      </header>
      {children}
      <div class={state === "stale" ? "odds-numbers stale" : "odds-numbers"} aria-busy={running}>
        {difficulty && <Sections of={difficulty.sections} />}
        <Warnings of={difficulty?.warnings ?? []} />
        {!difficulty && !failure && (
          <p class="odds-absent muted">{running ? "Working out the odds…" : "No odds until the error is mended."}</p>
        )}
        <Message of={failure} isFault />
      </div>
      <span class="visually-hidden" aria-live="polite">
        {output && `Chance of winning: ${percentage(output.probability.win)}`}
      </span>
    </section>
  );
}
