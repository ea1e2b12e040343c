/** All that takes the whole state space. The odds come last, since solving may take long, or be refused. */

import type { DeadMarking } from "../../../analysis/dead-markings.js";
import type { StateGraph } from "../../../analysis/state-graph.js";
import { type NetOdds, netSubject } from "../../../api/net-parts.js";
import { type Reported, reportOn } from "../../../api/page-report.js";
import { Monitor } from "../../../markov/monitor.js";
import { exploreSpace, type SpaceReport } from "../../../nets/space-report.js";
import { Routes } from "../../../nets/stepper.js";
import type { Firing } from "../../../nets/ways.js";
import type { Notice } from "../../../text/errors.js";
import { failureOf, inPageTerms, JobError } from "../../vocabulary.js";
import type { JobContext } from "../../worker/protocol.js";
import { MAX_FIRINGS, type NetSetup } from "../setup.js";
import { loadNet } from "./describe.js";
import { type GraphPicture, graphPicture } from "./graph.js";

export interface Ending extends Pick<DeadMarking, "node" | "marking"> {
  outcome?: string;
  /** Left out if it is longer than a run may be. */
  route?: Firing[];
}

type ShownOdds = Reported<NetOdds>;

/** One part can be refused while the others are given. */
type Part<Value> = { value: Value; fault?: undefined } | { value?: undefined; fault: Notice };

export interface Answers {
  /** Left out if only the game with something to avoid could be explored. */
  space?: SpaceReport;
  /** The dead markings that are nearest to the start. */
  nearest: Ending[];
  graph: Part<GraphPicture>;
  odds?: Part<ShownOdds>;
  /** If no outcome is named. */
  likeliest?: Ending[];
}

const STATES_PER_REPORT = 4096;

function part<Value>(work: Promise<Value>): Promise<Part<Value>> {
  return work.then(
    (value) => ({ value }),
    (error) => ({ fault: failureOf(error) }),
  );
}

/** The odds name their endings only by their markings. */
async function nodesOf(markings: string[], dead: number[], graph: StateGraph, monitor: Monitor): Promise<number[]> {
  const nodes = markings.map(() => -1);
  for (let index = 0; index < dead.length && nodes.includes(-1); index++) {
    if (index % STATES_PER_REPORT === 0) await monitor.report("finding the likeliest endings", index, dead.length);
    const place = markings.indexOf(graph.describe(dead[index]));
    if (place >= 0) nodes[place] = dead[index];
  }
  return nodes;
}

export async function netAnswers(
  { setup, maxStates }: { setup: NetSetup; maxStates: number },
  context: JobContext,
  emit: (found: Answers) => void,
): Promise<Answers> {
  const options = { ...context, maxStates };
  const monitor = new Monitor(options);
  const { outcomes, target, questions = {} } = setup;
  const subject = await netSubject((await loadNet(setup)).net, { outcomes, target });
  const worded = (odds: ShownOdds): ShownOdds => ({ ...odds, warnings: odds.warnings.map(inPageTerms) });
  const solve = (): Promise<Part<ShownOdds>> =>
    part(reportOn(subject, { ...options, ...questions, distribution: true }).then(worded));
  const explored = await part(exploreSpace(subject.game, options));
  if (explored.fault) {
    if (!questions.avoid) throw new JobError(explored.fault);
    return { nearest: [], graph: { fault: explored.fault }, odds: await solve() };
  }
  const { report: space, graph } = explored.value;
  const routes = new Routes(graph);
  const routed = (ending: Omit<Ending, "route">): Ending => ({ ...ending, route: routes.to(ending.node, MAX_FIRINGS) });
  const nearest = space.firstDeadMarkings.map(routed);
  const found = { space, nearest, graph: await part(graphPicture(setup, graph, routes, context)) };
  emit(found);
  const odds = await solve();
  const endings = odds.value?.endings;
  // With delays an ending is several markings, so no one node has its chance. Avoiding makes another graph.
  if (!endings || questions.avoid || subject.game.timing === "delays") return { ...found, odds };
  const markings = endings.map(({ marking }) => marking);
  const nodes = await nodesOf(markings, space.deadMarkings, graph, monitor);
  return { ...found, odds, likeliest: markings.map((marking, index) => routed({ marking, node: nodes[index] })) };
}
