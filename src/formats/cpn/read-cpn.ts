/** Reads a net from CPN Tools, and compiles it into the net that modules give. */

import { type CompiledNet, PetriNet } from "../../nets/compile.js";
import type { Rule } from "../../nets/rule.js";
import { stemOf } from "../../text/file-names.js";
import { childNamed, lineOf, type XmlElement } from "../../text/xml.js";
import { integer } from "../ml/arithmetic.js";
import { inInstance, renewBudget } from "../ml/evaluation.js";
import { refusal, type Trait } from "../ml/scope.js";
import type { NetFile, ReadNetOptions } from "../net-file.js";
import { Declarations } from "./declarations.js";
import { CpnFile, type Inscription, inscriptionOf, labelOf, located, within } from "./file.js";
import { describeNode, type FlatNet, flatten, type NetNode } from "./hierarchy.js";
import { InitialMarking } from "./initial-marking.js";
import { readMonitors } from "./monitors.js";
import { kindOf, pagesOf } from "./pages.js";
import { PlaceTokens } from "./place-tokens.js";
import { type CpnPlan, Planner, type TransitionText } from "./transition.js";

const USUAL_PRIORITY = 1000;

function setNameOf(place: XmlElement): string {
  return labelOf(childNamed(place, "type")) || "UNIT";
}

class NetCompiler {
  readonly rules: Rule[] = [];
  readonly arcPlace: number[] = [];
  readonly places: PlaceTokens[];
  readonly areTimed: boolean[];
  readonly initialWaits = new Map<number, readonly number[]>();
  readonly drawn = new Map<number, InitialMarking>();
  /** For each trait of some transition, the first that has it. */
  readonly traits = new Map<Trait, NetNode>();
  /** Whether every binding is as likely as any other of its transition, and as any other at all. */
  private readonly isFair: boolean;
  private readonly isGloballyFair: boolean;
  private readonly declarations: Declarations;
  private readonly flat: FlatNet;
  private readonly tokens = new Map<string, PlaceTokens>();
  /** Transitions that differ only in their places share a rule, and so do the initial markings of the same text. */
  private readonly ruleNumbers = new Map<string, number>();
  private readonly markings = new Map<string, InitialMarking>();

  constructor(file: CpnFile, declarations: Declarations, flat: FlatNet) {
    this.declarations = declarations;
    this.flat = flat;
    this.isGloballyFair = file.isSet("global_fairness");
    this.isFair = this.isGloballyFair || file.isSet("fair_be");
    this.places = flat.places.map((place) => this.about(place, () => this.tokensOf(place)));
    this.areTimed = flat.places.map(({ element }) => declarations.named(setNameOf(element)).isTimed === true);
  }

  /** Those that each run draws anew are left out. */
  initialTokens(index: number): string[] {
    const [place, tokens, isTimed] = [this.flat.places[index], this.places[index], this.areTimed[index]];
    const marking = this.tokenInscription(place.element, "initmark", index);
    if (!marking) return [];
    const key = `${tokens.name} ${isTimed} ${marking.text}`;
    const subject = (): string => `${describeNode(place)}, in its initial marking`;
    const start =
      this.markings.get(key) ?? new InitialMarking(marking, tokens, isTimed, this.declarations.program, subject);
    this.markings.set(key, start);
    if (start.isDrawn) this.drawn.set(index, start);
    if (start.waits.some((wait) => wait > 0)) this.initialWaits.set(index, start.waits);
    return start.texts;
  }

  /** Adds a transition's places, and returns the index of its rule. */
  add(transition: FlatNet["transitions"][number]): number {
    const { element } = transition;
    const places = [...new Set(transition.arcs.map(({ place }) => place))];
    this.arcPlace.push(...places);
    const text: TransitionText = {
      ports: places.map((place) => this.places[place]),
      areTimed: places.map((place) => this.areTimed[place]),
      arcs: transition.arcs.map((arc) => ({
        port: places.indexOf(arc.place),
        kind: kindOf(arc.element),
        inscription: this.tokenInscription(arc.element, "annot", arc.place),
      })),
      guard: inscriptionOf(element, "cond"),
      code: inscriptionOf(element, "code"),
      delay: inscriptionOf(element, "time"),
      instance: transition.instance,
      isFair: this.isFair,
      describe: (name) => describeNode(this.flat.transitions.find((other) => other.name === name) ?? transition),
    };
    const [priority, channel] = ["priority", "channel"].map((name) => inscriptionOf(element, name));
    if (channel) throw located(refusal("Its channel", "an extension"), describeNode(transition), channel.line);
    const arcKeys = text.arcs.map(({ port, kind, inscription }) => [port, kind, inscription?.text]);
    const key = JSON.stringify([
      text.ports.map(({ name }) => name),
      text.areTimed,
      text.delay?.text,
      arcKeys,
      text.guard?.text,
      text.code?.text,
      priority?.text,
    ]);
    const ownKey = `${key} ${transition.instance}`;
    const known = this.ruleNumbers.get(key) ?? this.ruleNumbers.get(ownKey);
    if (known !== undefined) return known;
    const plan = this.planOf(transition, text);
    for (const trait of plan.traits) if (!this.traits.has(trait)) this.traits.set(trait, transition);
    this.ruleNumbers.set(plan.traits.has("readsInstance") ? ownKey : key, this.rules.length);
    return this.rules.push(this.ruleOf(transition, text, plan, priority)) - 1;
  }

  /** For a place of the set named UNIT, CPN Tools takes a bare number as that many tokens. */
  private tokenInscription(owner: XmlElement, name: string, place: number): Inscription | undefined {
    const written = inscriptionOf(owner, name);
    const isCount =
      written && /^\s*\d+\s*$/.test(written.text) && setNameOf(this.flat.places[place].element) === "UNIT";
    return isCount ? { ...written, text: `${written.text}\`()` } : written;
  }

  private about<Result>(node: NetNode, work: () => Result): Result {
    return within(() => describeNode(node), lineOf(node.element), work);
  }

  private tokensOf({ element }: NetNode): PlaceTokens {
    const name = setNameOf(element);
    const declared = this.declarations.named(name);
    // Sets that are aliases are the same, and fused places may use either name.
    const same = [...this.tokens.values()].find(({ set }) => set === declared.setOf());
    if (!this.tokens.has(name)) this.tokens.set(name, same ?? new PlaceTokens(name, declared.setOf()));
    return this.tokens.get(name) as PlaceTokens;
  }

  private planOf(transition: NetNode, text: TransitionText): CpnPlan {
    const planner = new Planner(this.declarations.program);
    try {
      renewBudget();
      return inInstance(text.instance, () => planner.plan(text, lineOf(transition.element)));
    } catch (thrown) {
      throw located(thrown, `${describeNode(transition)}, in ${planner.origin.what}`, planner.origin.line);
    }
  }

  private ruleOf(transition: NetNode, text: TransitionText, plan: CpnPlan, priority?: Inscription): Rule {
    const { program } = this.declarations;
    const rank =
      priority &&
      this.about(transition, () =>
        Number(integer(program.lazily(() => program.expression(priority.text, priority.line))())),
      );
    return {
      ports: text.ports.length,
      draws: plan.traits.has("draws"),
      delays: plan.traits.has("delays") || plan.traits.has("stamps"),
      readsClock: plan.traits.has("readsClock"),
      // There the lower number goes first.
      priority: USUAL_PRIORITY - (rank ?? USUAL_PRIORITY),
      weighsEachBinding: this.isGloballyFair,
      plan,
    };
  }
}

const SIMULATED_TRAITS: [Trait, string][] = [
  ["samples", "draws from a distribution with endlessly many values"],
  ["readsClock", "reads the clock or the count of steps, so that no marking need ever recur"],
  ["stamps", 'gives a time stamp with "@", so that no marking need ever recur'],
];

function whyOnlySimulated({ traits, drawn }: NetCompiler, { places }: FlatNet): CompiledNet["needsSimulation"] {
  const [trait, does = "draws its initial marking"] = SIMULATED_TRAITS.find(([known]) => traits.has(known)) ?? [];
  const node = trait ? traits.get(trait) : places[[...drawn.keys()][0]];
  return node && { cause: `${describeNode(node)} ${does}.`, line: lineOf(node.element) };
}

export function readCpn(text: string, options: ReadNetOptions = {}): NetFile {
  const file = CpnFile.parse(text);
  const declarations = new Declarations(file, options);
  const flat = flatten(file);
  const net = compileCpn(file, declarations, flat, options.source && stemOf(options.source));
  return { net, warnings: [], constants: declarations.constants, pages: pagesOf(file), instances: flat.pageInstances };
}

export function compileCpn(file: CpnFile, declarations: Declarations, flat: FlatNet, name?: string): PetriNet {
  const compiler = new NetCompiler(file, declarations, flat);
  const places = Object.fromEntries(flat.places.map(({ name }, index) => [name, compiler.initialTokens(index)]));
  const arcStart = new Int32Array(flat.transitions.length + 1);
  const ruleOf = Int32Array.from(flat.transitions, (transition, index) => {
    const rule = compiler.add(transition);
    arcStart[index + 1] = compiler.arcPlace.length;
    return rule;
  });
  const { drawn } = compiler;
  return new PetriNet({
    definition: { name, places },
    placeNames: flat.places.map(({ name }) => name),
    placeNumbers: flat.placeNumbers,
    transitionNames: flat.transitions.map(({ name }) => name),
    rules: compiler.rules,
    ruleOf,
    arcStart,
    arcPlace: Int32Array.from(compiler.arcPlace),
    outcomes: [],
    rewards: [],
    tokensAreText: true,
    initialWaits: compiler.initialWaits,
    hasStamps: [...drawn.keys()].some((place) => compiler.areTimed[place]),
    needsSimulation: whyOnlySimulated(compiler, flat),
    drawsReals: compiler.traits.has("drawsReals"),
    drawStart: (moment, multisets) =>
      [...drawn].flatMap(([place, start]) => start.draw(moment, multisets).map((token) => ({ place, ...token }))),
    monitors: readMonitors(file, { declarations, flat, places: compiler.places, areTimed: compiler.areTimed }),
  });
}
