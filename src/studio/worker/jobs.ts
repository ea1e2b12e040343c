import { WORLD_JOBS } from "../wumpus/jobs.js";

type Job = (...given: never[]) => unknown;

/** A page starts several workers at once, and setting up all the code in each would hold up the first odds. */
function onDemand<Module extends Record<Name, Job>, Name extends string>(
  name: Name,
  load: () => Promise<Module>,
): Pick<Module, Name> {
  const job: Job = async (...given) => (await load())[name](...given);
  return { [name]: job } as Pick<Module, Name>;
}

/** Everything that the page can ask of a worker. Inputs and outputs must survive a structured clone. */
export const JOBS = {
  ...WORLD_JOBS,
  ...onDemand("openFiles", () => import("../shell/open-job.js")),
  ...onDemand("graphFile", () => import("../shell/graph-job.js")),
  ...onDemand("linesPosition", () => import("../lines/jobs.js")),
  ...onDemand("checkNet", () => import("../net/jobs/describe.js")),
  ...onDemand("describeNet", () => import("../net/jobs/describe.js")),
  ...onDemand("missingParameters", () => import("../net/jobs/describe.js")),
  ...onDemand("netPosition", () => import("../net/jobs/position.js")),
  ...onDemand("netAnswers", () => import("../net/jobs/answers.js")),
};

export type Jobs = typeof JOBS;
