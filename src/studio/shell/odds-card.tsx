import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../report/sections.js";
import type { Notice } from "../../text/errors.js";
import type { JobState } from "../worker/use-job.js";
import { Message, Warnings, Working } from "./parts.js";
import { Sections } from "./sections.js";

type Odds = Pick<Report, "sections"> & { warnings: readonly Notice[] };

interface Props {
  job: Pick<JobState<"odds">, "running" | "progress" | "failure"> & { output?: Odds; stale?: Odds };
  /** Goes above the report, as `children` go below it. */
  above?: JSX.Element;
  children: ComponentChildren;
}

/** The report of `analyze`. While the next is worked out, the last one stays, dimmed. */
export function OddsCard({ job: { output, stale, running, progress, failure }, above, children }: Props): JSX.Element {
  const odds = output ?? (running ? stale : undefined);
  const state = output ? "current" : odds ? "stale" : "none";
  return (
    <section class="card odds" aria-label="Odds" data-testid="odds" data-state={state}>
      <header>
        <h2>Odds</h2>
        {running && <Working progress={progress} />}
      </header>
      {above}
      <div class={state === "stale" ? "stale" : undefined} aria-busy={running}>
        {odds && <Sections of={odds.sections} />}
        <Warnings of={odds?.warnings ?? []} />
      </div>
      <Message of={failure} isFault />
      {children}
    </section>
  );
}
