import { useLayoutEffect, useState } from "preact/hooks";
import type { Progress } from "../../markov/monitor.js";
import type { Notice } from "../../text/errors.js";
import type { JobError } from "../vocabulary.js";
import { type InputOf, type InterimOf, type JobName, Lane, type OutputOf } from "./lane.js";

export interface JobState<Name extends JobName> {
  /** The result for the present input, once there is one. */
  output?: OutputOf<Name>;
  /** The result for an earlier input. Whoever shows it must mark it as out of date. */
  stale?: OutputOf<Name>;
  interim?: InterimOf<Name>;
  progress?: Progress;
  failure?: Notice;
  running: boolean;
}

/** Each job has a worker of its own, so that none waits for another. */
const lanes = new Map<string, Lane>();

/** Runs a job whenever `input` becomes another object, so memoize it. Null runs nothing. A second `user` of a job names itself. */
export function useJob<Name extends JobName>(job: Name, input: InputOf<Name> | null, user = ""): JobState<Name> {
  const [state, setState] = useState<JobState<Name> & { input?: unknown }>({ running: false });
  // A plain effect would wait for the next frame before the job even starts.
  useLayoutEffect(() => {
    if (input === null) return;
    const update = (change: Partial<JobState<Name>>): void =>
      setState((before) => ({
        ...(before.input === input ? before : { stale: before.output ?? before.stale }),
        input,
        running: true,
        ...change,
      }));
    const lane = lanes.get(job + user) ?? new Lane();
    lanes.set(job + user, lane);
    lane
      .run(job, input, { onProgress: (progress) => update({ progress }), onInterim: (interim) => update({ interim }) })
      .then((output) => update({ output, stale: undefined, running: false }))
      .catch((error: JobError) => update({ failure: error.notice, stale: undefined, running: false }));
    return () => lane.cancel();
  }, [job, input]);
  // Decided while rendering, so that not even one frame shows an old result as the present one.
  return state.input === input ? state : { stale: state.output ?? state.stale, running: input !== null };
}
