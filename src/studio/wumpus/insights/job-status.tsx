import type { JSX } from "preact";
import type { Difficulty } from "../../../api/world-parts.js";
import type { Progress } from "../../../markov/monitor.js";
import type { Notice } from "../../../text/errors.js";
import { Message, Working } from "../../shell/parts.js";
import type { Subject } from "../player.js";

/** A world and its own odds. */
export interface Solved {
  subject: Subject;
  difficulty: Difficulty;
}

/** What maps and charts are made from, once it is there. */
export interface Basis {
  solved: Solved | null;
  /** The world is not valid or was refused, so there is nothing to wait for. */
  hasNoOdds: boolean;
}

interface Props {
  job: { running: boolean; progress?: Progress; failure?: Notice };
  /** What the job waits for, if anything. */
  basis?: Basis;
}

export function isAwaited(job: { output?: unknown; failure?: Notice }, { hasNoOdds }: Basis): boolean {
  return !job.output && !job.failure && !hasNoOdds;
}

/** Stands in for a result that isn't there. */
export function JobStatus({ job: { running, progress, failure }, basis }: Props): JSX.Element {
  if (failure) return <Message of={failure} isFault />;
  if (basis?.hasNoOdds) return <p class="job-status muted">Nothing to show, since there are no odds.</p>;
  if (!running) return <p class="job-status muted">Waiting for the odds of this world.</p>;
  return (
    <p class="job-status muted">
      <Working progress={progress} />
    </p>
  );
}
