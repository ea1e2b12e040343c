import { type Amount, signOf } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import { type Advice, fix, option } from "../text/advice.js";
import { InputError, LimitError } from "../text/errors.js";
import { grouped, roughBytes } from "../text/numbers.js";
import { grown, integers } from "./arrays.js";
import { type Chain, ChainBuilder } from "./chain.js";
import type { Executor } from "./executor.js";
import { type Growth, GrowthWatch, trailsOf } from "./growth.js";
import { DEFAULT_MAX_STATES } from "./limits.js";
import { GOES_ON, type Model, type StepSink } from "./model.js";
import type { Monitor } from "./monitor.js";
import { NumberTable } from "./number-table.js";
import { Numbering } from "./numbering.js";
import { ChoiceBuilder, type Process } from "./process.js";
import { type Earnings, RewardBuilder } from "./rewards.js";
import { StayBuilder } from "./stays.js";
import { addTarget, type Targets } from "./targets.js";
import { WordTable } from "./word-table.js";

export interface ExploreOptions {
  /** Past this many states the job fails with a LimitError. The default is 20 million. */
  maxStates?: number;
  /** Bytes that the job may use. One that would need more fails with a LimitError. No limit by default. */
  maxMemory?: number;
  /** @internal Where a large search has its states numbered. By default, on this thread. */
  executor?: Executor;
}

/** The words of each state, by its number. */
export type States = Pick<WordTable, "size" | "get" | "lengthOf" | "read" | "numberOf">;

/** Every reachable state of a model, and the chain over them. */
export interface StateSpace {
  readonly chain: Chain;
  readonly states: States;
  /** If the choices were kept. The chain is then that of random play, without its rewards. */
  readonly process?: Process;
  readonly details?: EdgeDetails;
}

/** What the chain leaves out of its edges. */
export interface EdgeDetails {
  /** The model's, by edge. */
  labels: Int32Array;
  /** In the order of the model's rewards. */
  readonly earnings: readonly Earnings[];
}

/** How to explore, as opposed to how far. */
export interface SearchSettings {
  readonly keepsChoices?: boolean;
  readonly keepsDetails?: boolean;
  /** Gets each state in which the game goes on, just after it is expanded. */
  visit?(state: number, words: Int32Array, length: number): void;
  /** For each label from 0 on, gets the last state that has such a step, if any does. */
  readonly lastStateWith?: Int32Array;
  /** What to say when there are more states than `limit`. */
  readonly tooLarge?: (limit: string) => Advice;
  readonly growth?: Growth;
  /** The default is where a search has taken longer than a thread takes to start. */
  readonly edgesBeforeThread?: number;
}

const STATES_PER_REPORT = 4096;
const STATES_ANTICIPATED = 32;
/** Fewer are expanded sooner than a message comes back. */
const FEWEST_STATES_BESIDE_THREAD = 512;
/** Tables double as they grow, and the graph analysis needs about as much again. */
const MEMORY_HEADROOM = 2;

class BreadthFirstSearch implements StepSink {
  readonly states: WordTable;
  readonly builder = new ChainBuilder();
  readonly numbering: Numbering;
  readonly rewards: RewardBuilder[];
  readonly choices?: ChoiceBuilder;
  readonly details?: EdgeDetails;
  readonly stays?: StayBuilder;
  readonly evenSteps: StepSink["evenSteps"];
  private readonly lastStateWith?: Int32Array;
  private readonly visit: SearchSettings["visit"];
  private current = integers(16);
  /** How many states were last expanded beside a thread, if their targets are still pending. */
  private pendingStates = 0;

  constructor(model: Model, { keepsChoices, keepsDetails, lastStateWith, visit }: SearchSettings) {
    this.visit = visit;
    this.evenSteps = keepsDetails ? undefined : this.addEvenSteps;
    const earnings = model.rewards.map(() => ({ states: [], edges: [], amounts: [], weights: [] }));
    this.details = keepsDetails ? { labels: integers(256), earnings } : undefined;
    this.states = model.numberedBelow ? new NumberTable(model.numberedBelow) : new WordTable();
    this.numbering = new Numbering(this.states, this.builder);
    this.lastStateWith = lastStateWith;
    this.stays = model.stay && new StayBuilder();
    this.choices = keepsChoices ? new ChoiceBuilder() : undefined;
    this.rewards = model.rewards.map(() => new RewardBuilder());
  }

  choice(): void {
    this.choices?.endChoice(this.builder.edges);
  }

  earn(reward: number, amount: Amount, weight: Weight): void {
    this.rewards[reward].add(this.choices?.current ?? this.builder.states, amount, weight);
    if (!this.details || signOf(amount) === 0) return;
    const { states, edges, amounts, weights } = this.details.earnings[reward];
    states.push(this.builder.states);
    edges.push(this.builder.edges - 1);
    amounts.push(amount);
    weights.push(weight);
  }

  step(next: Int32Array, length: number, weight: Weight, label: number): void {
    if (this.lastStateWith && label >= 0) this.lastStateWith[label] = this.builder.states;
    const { details, builder } = this;
    if (details?.labels.length === builder.edges) details.labels = grown(details.labels, builder.edges + 1);
    if (details) details.labels[builder.edges] = label;
    addTarget(this.numbering.pending, next, length);
    builder.addEdge(weight);
    this.numbering.catchUpIfDue();
  }

  private addEvenSteps(addTargets: (targets: Targets) => void, labels: Int32Array, count: number): void {
    const { builder, lastStateWith } = this;
    const { pending } = this.numbering;
    const before = pending.count;
    if (lastStateWith) for (let index = 0; index < count; index++) lastStateWith[labels[index]] = builder.states;
    addTargets(pending);
    builder.addEvenEdges(pending.count - before);
    this.numbering.catchUpIfDue();
  }

  /** Leaves edges pending only while there are states to expand. */
  async advance(model: Model, maxStates: number, executor?: Executor): Promise<void> {
    const { states, builder, numbering } = this;
    const [first, waiting] = [builder.states, states.size - builder.states];
    if (executor && waiting >= FEWEST_STATES_BESIDE_THREAD) {
      // Half of the frontier is expanded while the other half's targets are numbered.
      const half = (waiting + this.pendingStates) >> 1;
      await numbering.beside(executor, () => this.expand(model, Math.min(STATES_PER_REPORT, half), maxStates));
      this.pendingStates = builder.states - first;
      if (builder.states < states.size) return;
    } else this.expand(model, STATES_PER_REPORT, maxStates);
    this.pendingStates = 0;
    numbering.catchUp();
  }

  private expand(model: Model, count: number, maxStates: number): void {
    const { states, builder, numbering } = this;
    const end = builder.states + count;
    let anticipated = 0;
    for (let state = builder.states; state < end && states.size <= maxStates && !numbering.isBehind; state++) {
      if (state === states.size) numbering.catchUp();
      if (state === states.size) return;
      if (state >= anticipated) {
        anticipated = Math.min(state + STATES_ANTICIPATED, states.size);
        model.anticipate?.(states.words, states.starts[state], states.starts[anticipated]);
      }
      if (states.lengthOf(state) > this.current.length) this.current = grown(this.current, states.lengthOf(state));
      const length = states.read(state, this.current);
      const outcome = model.expand(this.current, length, this);
      if (model.stay && outcome === GOES_ON) this.stays?.set(state, model.stay());
      if (outcome === GOES_ON) this.visit?.(state, this.current, length);
      builder.endRow(outcome);
      this.choices?.endState(builder.edges);
    }
  }
}

function plainlyTooLarge(limit: string): Advice {
  return {
    reason: `The game has more than ${limit} states.`,
    fixes: [fix`raise ${option("maxStates")}`, "use a smaller game"],
  };
}

/** Enumerates the whole state space, breadth first, or fails: there is no partial result. */
export async function explore(
  model: Model,
  options: ExploreOptions,
  monitor: Monitor,
  settings: SearchSettings = {},
): Promise<StateSpace> {
  const { keepsChoices, growth, edgesBeforeThread = 2 ** 20, tooLarge = plainlyTooLarge } = settings;
  const { maxStates = DEFAULT_MAX_STATES, maxMemory = Number.POSITIVE_INFINITY } = options;
  if (!(maxStates >= 1)) throw new InputError("bad-option", `maxStates is ${maxStates}. Give 1 or more.`);
  // A state that is its own number leaves a thread nothing to do.
  const executor = model.numberedBelow ? undefined : options.executor;
  const search = new BreadthFirstSearch(model, settings);
  const { states, builder } = search;
  const { memory } = model;
  const room = (): number => maxMemory / MEMORY_HEADROOM - states.bytes - builder.bytes - (memory?.bytes ?? 0);
  states.intern(model.initial, model.initial.length);
  const watch = growth && new GrowthWatch(growth, () => trailsOf(builder.rows(search.numbering.pending.count), states));
  try {
    while (builder.states < states.size) {
      await monitor.report("exploring", builder.states);
      if (memory) memory.limit = memory.bytes + room();
      await search.advance(model, maxStates, builder.edges >= edgesBeforeThread ? executor : undefined);
      if (states.size > maxStates) throw new LimitError("too-many-states", tooLarge(grouped(maxStates)));
      if (room() < 0) {
        throw new LimitError("out-of-memory", {
          reason: `The game has more than ${grouped(states.size)} states, and they will not fit in ${roughBytes(maxMemory)}.`,
          fixes: ["simulate it instead", "use a machine with more memory"],
        });
      }
      if (builder.states < states.size) watch?.check(states.size);
    }
  } catch (error) {
    if (memory) memory.limit = Number.POSITIVE_INFINITY;
    throw watch ? watch.explained(error, states.size) : error;
  }
  if (memory) memory.limit = Number.POSITIVE_INFINITY;
  const chain = builder.finish(model.outcomes, keepsChoices ? [] : search.rewards, search.stays?.finish(states.size));
  return { chain, states, process: search.choices?.finish(chain, search.rewards), details: search.details };
}
