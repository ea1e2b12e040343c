import { ONE } from "../../../math/rational.js";
import { toIntegers, type Weight } from "../../../math/weights.js";
import { InputError } from "../../../text/errors.js";
import { shown } from "../../../text/safe.js";
import type { Setup } from "../setup.js";
import { Explorer, Memoryless, type Mind, NoBacktrack } from "./mind.js";
import { AGENT_NAMES, type AgentName, BUILT_IN_AGENTS, DIRECTIONS, toWeights, weightTexts } from "./names.js";
import { Reasoner } from "./reasoner.js";
import { ALL_DIRECTIONS, type Surroundings } from "./surroundings.js";
import { tableMind } from "./table.js";
import { type Agent, CustomMind, isUserAgent } from "./user-agent.js";

/** How an agent chooses, checked. */
export interface AgentSpec {
  readonly name: string;
  /** The given weights, as fractions; null if there were none. */
  readonly givenWeights: Record<string, string> | null;
  /** For each direction, an integer. */
  readonly weights: readonly Weight[];
  /** Whether it picks by its room alone, whatever the pits. */
  readonly memoryless: boolean;
  /** Whether it is just the net's own random firing. */
  readonly isPlain: boolean;
  createMind(surroundings: Surroundings): Mind;
}

const MINDS: Record<AgentName, AgentSpec["createMind"]> = {
  random: (surroundings) => new Memoryless((place) => surroundings.exits(place)),
  blind: () => new Memoryless(() => ALL_DIRECTIONS),
  "no-backtrack": (surroundings) => new NoBacktrack(surroundings),
  explorer: (surroundings) => new Explorer(surroundings),
  reasoner: (surroundings) => new Reasoner(surroundings),
};

function mindOf({ agent = "random", policy }: Partial<Setup>): AgentSpec["createMind"] {
  if (policy) return (surroundings) => tableMind(policy, surroundings);
  if (AGENT_NAMES.includes(agent as AgentName)) return MINDS[agent as AgentName];
  if (isUserAgent(agent)) return (surroundings) => new CustomMind(agent as Agent, surroundings);
  throw unknownAgent(agent);
}

export function unknownAgent(agent: unknown): InputError {
  return new InputError("bad-agent", `There is no agent ${shown(agent)}. Use one of ${BUILT_IN_AGENTS.join(", ")}.`);
}

export function agentName({ agent = "random", policy }: Partial<Setup>): string {
  return policy ? "policy" : typeof agent === "string" ? agent : agent.name;
}

const EVEN_WEIGHTS = DIRECTIONS.map(() => 1);

function integerWeights(given: ReturnType<typeof toWeights>): AgentSpec["weights"] {
  const integers = toIntegers(DIRECTIONS.map((direction) => given.get(direction) ?? ONE));
  return integers.every((weight) => 4n * weight <= Number.MAX_SAFE_INTEGER) ? integers.map(Number) : integers;
}

/** "optimal" has no mind until its world is solved, so the caller gives that. */
export function toAgentSpec(setup: Partial<Setup>, createMind: AgentSpec["createMind"] = mindOf(setup)): AgentSpec {
  const { agent = "random", policy } = setup;
  const given = toWeights(setup.weights);
  const weights = given.size === 0 ? EVEN_WEIGHTS : integerWeights(given);
  return {
    name: agentName(setup),
    givenWeights: weightTexts(given),
    weights,
    memoryless: policy !== undefined || agent === "random" || agent === "blind",
    isPlain: !policy && agent === "random" && weights.every((weight) => weight === 1),
    createMind,
  };
}
