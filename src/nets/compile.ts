import { divide, lowestTerms, type Rational, rational } from "../math/rational.js";
import { narrowed, positiveRational, readRational, toIntegers } from "../math/weights.js";
import { InputError } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import { type ColouredNet, Inscriptions } from "./coloured-net.js";
import {
  checkKeys,
  checkObject,
  checkTransitionKeys,
  compileRule,
  refuse,
  refuseName,
  tokenList,
} from "./compile-rule.js";
import type { NetDefinition, TransitionDefinition } from "./definition.js";
import type { NetMonitors } from "./monitors.js";
import { Multisets, type Wait } from "./multisets.js";
import type { Moment } from "./plan.js";
import { Spotcheck } from "./purity.js";
import { functionFailure, type Rule } from "./rule.js";

/** Checks a user's net, and puts it in the form that the explorer and the simulator take. */

export const DEADLOCK = "deadlock";
/** Results use these keys beside the outcomes' names. */
const RESERVED_OUTCOMES = ["endless", "all", "unfinished"];
const NET_KEYS = ["name", "places", "transitions", "outcomes", "stops", "measures", "hidden"];
const PLACE_KEYS = ["bind", "count", "take", "give"] as const;
const NAME_KEYS = ["choose", "draw", "reward"] as const;

/** All of a net that no job changes. */
export interface CompiledNet extends Pick<ColouredNet, "ruleOf" | "arcStart" | "arcPlace"> {
  /** It lacks transitions if those are in another language. */
  readonly definition: Omit<NetDefinition, "transitions">;
  readonly placeNames: readonly string[];
  readonly placeNumbers: ReadonlyMap<string, number>;
  readonly transitionNames: readonly string[];
  readonly rules: readonly Rule[];
  /** Those that the definition names. */
  readonly outcomes: readonly string[];
  readonly rewards: readonly string[];
  /** Whether each token is its text in another tool's notation. */
  readonly tokensAreText?: boolean;
  /** For some places, how long each initial token is not ready. */
  readonly initialWaits?: ReadonlyMap<number, readonly Wait[]>;
  /** Whether those that it draws may not be ready. */
  readonly hasStamps?: boolean;
  /** Why it has no exact odds, as a sentence. */
  readonly needsSimulation?: { readonly cause: string; readonly line?: number };
  /** Whether it draws reals, so that exploring it may yet turn out to have no exact odds. */
  readonly drawsReals?: boolean;
  /** Further initial tokens, which each run draws anew. */
  drawStart?(moment: Moment, multisets: Multisets): { place: number; colour: number; wait: Wait }[];
  readonly monitors?: NetMonitors;
}

/** A node of a trie over the parts of transitions, which finds those that differ only in their places. */
class Shape {
  rule?: number;
  /** Most nodes have one child, which needs no map. */
  private first?: { part: unknown; shape: Shape };
  private next?: Map<unknown, Shape>;

  /** Functions are the same only if they are one object, since two with the same text may capture different values. */
  with(part: unknown): Shape {
    if (Array.isArray(part))
      return part.reduce((shape: Shape, item) => shape.with(item), this.with(Array).with(part.length));
    this.first ??= { part, shape: new Shape() };
    if (this.first.part === part) return this.first.shape;
    this.next ??= new Map();
    let shape = this.next.get(part);
    if (!shape) {
      shape = new Shape();
      this.next.set(part, shape);
    }
    return shape;
  }
}

class TransitionCompiler {
  readonly rules: Rule[] = [];
  /** For each rule, its weight or its rate. */
  readonly weights: Rational[] = [];
  readonly rewards: string[] = [];
  readonly arcPlace: number[] = [];
  private readonly placeNumbers: ReadonlyMap<string, number>;
  private readonly hidden: readonly string[];
  private readonly shapes = new Shape();
  private name = "";
  private ports: string[] = [];
  private readonly owner = (): string => `The transition ${quoted(this.name)}`;

  constructor(placeNumbers: ReadonlyMap<string, number>, hidden: readonly string[]) {
    this.hidden = hidden;
    this.placeNumbers = placeNumbers;
  }

  /** Adds a transition's places, and returns the index of its rule. */
  add(name: string, transition: TransitionDefinition): number {
    [this.name, this.ports] = [name, []];
    checkTransitionKeys(transition, this.owner);
    const shape = this.shapeOf(transition);
    if (shape.rule === undefined) {
      const { weight = 1, rate } = transition;
      // A sweep may switch a transition off by its rate.
      const given = readRational(rate)?.numerator === 0n ? { ...transition, rate: () => 0 } : transition;
      const size = given.rate ?? weight;
      const what = `The ${rate === undefined ? "weight" : "rate"} of ${quoted(name)}`;
      this.weights.push(positiveRational(typeof size === "function" ? 1 : size, what));
      shape.rule =
        this.rules.push(compileRule(name, given, this.ports, (reward) => this.rewardIndex(reward), this.hidden)) - 1;
    }
    return shape.rule;
  }

  private shapeOf(transition: TransitionDefinition): Shape {
    const { guard, weight, priority, player, inhibit, rate, servers, delay } = transition;
    let shape = this.shapes.with(guard).with(weight).with(priority).with(player);
    if ((rate ?? servers ?? delay) !== undefined) shape = shape.with([rate, servers, delay]);
    if (player && this.hidden.length > 0) {
      const read = [transition.count, transition.bind].flatMap((arcs) => Object.keys(arcs ?? {}));
      shape = shape.with(read.map((place) => this.hidden.includes(place)));
    }
    for (const key of PLACE_KEYS) {
      const arcs = transition[key];
      if (arcs === undefined) continue;
      checkObject(arcs, this.owner, "place");
      for (const place of Object.keys(arcs)) shape = shape.with(key).with(this.portOf(place)).with(arcs[place]);
    }
    for (const key of NAME_KEYS) {
      const parts = transition[key];
      if (parts === undefined) continue;
      checkObject(parts, this.owner, key === "reward" ? "reward" : "variable");
      for (const name of Object.keys(parts)) shape = shape.with(key).with(name).with(parts[name]);
    }
    if (inhibit === undefined) return shape;
    if (!Array.isArray(inhibit)) refuse(`${this.owner()} has ${shown(inhibit)} for "inhibit". Give a list of places.`);
    return shape.with(inhibit.map((place) => this.portOf(String(place))));
  }

  private portOf(place: string): number {
    const known = this.ports.indexOf(place);
    if (known >= 0) return known;
    this.arcPlace.push(
      this.placeNumbers.get(place) ?? refuseName(place, [...this.placeNumbers.keys()], this.owner(), "place"),
    );
    return this.ports.push(place) - 1;
  }

  private rewardIndex(reward: string): number {
    return this.rewards.includes(reward) ? this.rewards.indexOf(reward) : this.rewards.push(reward) - 1;
  }
}

/** `outcomes` must hold "deadlock". */
export function checkResultNames(outcomes: readonly string[], rewards: readonly string[]): void {
  for (const name of outcomes) {
    if (RESERVED_OUTCOMES.includes(name) || (name === "steps" && rewards.length > 0))
      refuse(`An outcome can't be called "${name}". Rename it.`);
  }
  for (const name of rewards) {
    if (name === "steps") refuse('A reward can\'t be called "steps", which are counted anyway. Rename it.');
    if (outcomes.includes(name)) refuse(`${quoted(name)} names both an outcome and a reward. Rename one.`);
  }
}

function compileNet(definition: NetDefinition): CompiledNet {
  const owner = (): string => "The net";
  checkKeys(definition, NET_KEYS, owner);
  const { name = "", places, transitions, outcomes = {}, stops = {}, measures = {}, hidden = [] } = definition;
  if (!places || !transitions) refuse('A net needs "places" and "transitions".');
  if (typeof name !== "string") refuse(`The net's name is ${shown(name)}. Give text.`);
  checkObject(places, owner, "place");
  for (const [kind, functions] of Object.entries({ outcome: outcomes, stop: stops, measure: measures })) {
    checkObject(functions, owner, kind);
    for (const [key, given] of Object.entries(functions)) {
      if (typeof given !== "function")
        refuse(`The ${kind} ${quoted(key)} is ${shown(given)}. Give a function of the marking.`);
    }
  }
  const [placeNames, transitionNames, outcomeNames] = [places, transitions, { ...stops, ...outcomes }].map(Object.keys);
  const placeNumbers = new Map<string, number>();
  for (const place of placeNames) placeNumbers.set(place, placeNumbers.size);
  if (!Array.isArray(hidden)) refuse(`The net has ${shown(hidden)} for "hidden". Give a list of places.`);
  for (const place of hidden) if (!placeNumbers.has(place)) refuseName(String(place), placeNames, '"hidden"', "place");
  const compiler = new TransitionCompiler(placeNumbers, hidden);
  const ruleOf = new Int32Array(transitionNames.length);
  const arcStart = new Int32Array(transitionNames.length + 1);
  for (let index = 0; index < transitionNames.length; index++) {
    ruleOf[index] = compiler.add(transitionNames[index], transitions[transitionNames[index]]);
    arcStart[index + 1] = compiler.arcPlace.length;
  }
  const { rewards } = compiler;
  checkResultNames([...new Set([...outcomeNames, DEADLOCK])], rewards);
  const weights = toIntegers(compiler.weights);
  const rules = compiler.rules.map((rule, index) => ({
    ...rule,
    weight: narrowed(weights[index]),
    rateUnit: rule.weighsEachBinding
      ? lowestTerms(divide(compiler.weights[index], rational(weights[index])))
      : undefined,
  }));
  if (hidden.length > 0 && rules.some(({ rateUnit, delays }) => rateUnit || delays))
    refuse(
      "The net has both hidden places and time, from which a player could tell what is hidden. Hide nothing, or count the time as a reward.",
    );
  const isMixed = rules.some(({ rateUnit }) => rateUnit) && rules.some(({ delays }) => delays);
  const arcPlace = Int32Array.from(compiler.arcPlace);
  return {
    definition,
    placeNames,
    placeNumbers,
    transitionNames,
    rules,
    ruleOf,
    arcStart,
    arcPlace,
    outcomes: outcomeNames,
    rewards,
    needsSimulation: isMixed ? { cause: "The net has both rates and delays." } : undefined,
  };
}

export function timingOf({ rules, initialWaits, hasStamps }: CompiledNet): "rates" | "delays" | undefined {
  if (initialWaits?.size || hasStamps || rules.some(({ delays }) => delays)) return "delays";
  return rules.some(({ rateUnit }) => rateUnit) ? "rates" : undefined;
}

/** A net with its initial tokens and an empty memory, so that numbering owes nothing to the jobs before. */
export function instantiate({
  definition,
  placeNames,
  transitionNames,
  rules,
  ruleOf,
  arcStart,
  arcPlace,
  tokensAreText,
  initialWaits,
}: CompiledNet): ColouredNet {
  const inscriptions = new Inscriptions(rules, new Spotcheck(), new Multisets(tokensAreText));
  const { multisets } = inscriptions;
  const initial = new Int32Array(placeNames.length);
  // A large net tends to give many places the same list.
  const contentOfList = new Map<unknown, number>();
  for (let place = 0; place < placeNames.length; place++) {
    const tokens = definition.places[placeNames[place]];
    const waits = initialWaits?.get(place);
    try {
      initial[place] = contentOfList.get(waits ?? tokens) ?? multisets.internTokens(tokenList(tokens), waits);
      contentOfList.set(waits ?? tokens, initial[place]);
    } catch (thrown) {
      throw functionFailure(`The place ${quoted(placeNames[place])} has a fault`, thrown);
    }
  }
  return {
    inscriptions,
    initial,
    ruleOf,
    arcStart,
    arcPlace,
    placeName: (place) => placeNames[place],
    transitionName: (transition) => transitionNames[transition],
  };
}

/** A checked net, from `defineNet`. */
export class PetriNet<Outcome extends string = string> {
  readonly name: string;
  readonly outcomes: readonly Outcome[];
  /** @internal */
  readonly compiled: CompiledNet;

  /** @internal */
  constructor(compiled: CompiledNet) {
    this.compiled = compiled;
    instantiate(this.compiled);
    this.outcomes = [...new Set([...this.compiled.outcomes, DEADLOCK])] as Outcome[];
    this.name = compiled.definition.name ?? "Untitled";
  }

  /** What it was made from, to build other nets on. For a net from CPN Tools, reading it is an error. */
  get definition(): NetDefinition {
    return definitionOf(this);
  }
}

/** Also takes a net from another copy of this library, such as the one that a user's module imports. */
export function definitionOf({ compiled: { definition, tokensAreText } }: Pick<PetriNet, "compiled">): NetDefinition {
  if (!tokensAreText) return definition as NetDefinition;
  const cause =
    "A net from CPN Tools has no definition to build on or to export from a module, since its transitions are in ML.";
  throw new InputError("no-definition", `${cause} Give the .cpn file itself, or the net that readNet gives.`);
}

/** Checks a coloured Petri net of your own, for `analyzeNet`, `simulateNet`, `verify`, `stateSpace` and `toGraph`. */
export function defineNet<Place extends string, Outcome extends string = never, Stop extends string = never>(
  definition: NetDefinition<Place, Outcome, Stop>,
): PetriNet<Outcome | Stop | "deadlock"> {
  return new PetriNet(compileNet(definition as NetDefinition));
}
