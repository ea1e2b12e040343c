import { LINES_JOBS } from "../lines/jobs.js";
import { NET_JOBS } from "../net/jobs/index.js";
import { INSIGHT_JOBS } from "../wumpus/insights/jobs.js";
import { WORLD_JOBS } from "../wumpus/jobs.js";

/** Everything that the page can ask of a worker. Inputs and outputs must survive a structured clone. */
export const JOBS = { ...WORLD_JOBS, ...INSIGHT_JOBS, ...LINES_JOBS, ...NET_JOBS };
export type Jobs = typeof JOBS;
