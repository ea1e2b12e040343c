/** The weights, priorities and delays that tools add to PNML, each with its own meaning. */

import {
  add,
  compare,
  divide,
  formatFraction,
  multiply,
  ONE,
  parseRational,
  type Rational,
  toNumber,
} from "../../math/rational.js";
import type { TransitionDefinition } from "../../nets/definition.js";
import type { Notice } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { lineOf, type XmlElement } from "../../text/xml.js";
import { type Formula, readAmount } from "../plain/formula.js";
import { withAmount } from "../plain/transition.js";
import {
  integerIn,
  malformed,
  partsOf,
  settingOf,
  tagOf,
  toolData,
  unsupported,
  weightIn,
  wopedData,
} from "./elements.js";
import type { PlainNet } from "./plain-net.js";
import type { Arc, NetNode, Structure } from "./structure.js";
import { PROM } from "./vocabulary.js";

/** For PM4Py and TAPAAL, a weight of 0 waits until nothing heavier is enabled. */
const LAST_RESORT = -1;
/** In a net that is run without its time, a timed transition still waits for all immediate ones. */
const TIMED = -2;
const EXPONENTIAL = "exponential";
const PROM_PROPERTIES = [
  ...["tool", "version", "timeUnit", "executionPolicy", "invisible", "trainingData"],
  ...["priority", "weight", "distributionType", "distributionParameters"],
];

interface Chance {
  readonly weight: Rational;
  /** PIPE's, in place of the weight. */
  readonly formula?: string;
  readonly priority: number;
  /** The distribution of its delay, if it races. An exponential's rate is the weight. */
  readonly delay?: string;
}

function propertiesIn(data: XmlElement | undefined): Map<string, string> {
  const properties = new Map(Object.entries(data?.attributes ?? {}).filter(([name]) => !name.startsWith("xmlns")));
  for (const part of partsOf(data)) properties.set(part.attributes.key ?? tagOf(part), part.text.trim());
  const unknown = [...properties.keys()].find((key) => !PROM_PROPERTIES.includes(key));
  if (data && unknown !== undefined) unsupported(data, `${quoted(unknown)} from the tool "${PROM}"`);
  return properties;
}

const byWeightAlone = (weight: Rational): Chance =>
  weight.numerator === 0n ? { weight: ONE, priority: LAST_RESORT } : { weight, priority: 0 };

function promChance(data: XmlElement, isPreselected: boolean): Chance {
  const properties = propertiesIn(data);
  const delay = (properties.get("distributionType") ?? "immediate").toLowerCase();
  const weight = weightIn(data, properties.get("weight") ?? "1", "weight");
  if (delay === "immediate")
    return { weight, priority: integerIn(data, properties.get("priority") ?? "0", "its priority") };
  if (isPreselected) return { weight, priority: TIMED };
  if (delay !== EXPONENTIAL) return { weight: ONE, priority: TIMED, delay };
  const mean = weightIn(data, properties.get("distributionParameters") ?? "", "mean delay");
  if (mean.numerator === 0n) malformed(data, "has a mean delay of 0", "Make it immediate.");
  return { weight: divide(ONE, mean), priority: TIMED, delay };
}

function isSet(element: XmlElement, name: string): boolean {
  const text = settingOf(element, name) ?? "false";
  if (!/^(true|false)$/i.test(text)) malformed(element, `has ${quoted(text)} as "${name}"`, "Give true or false.");
  return text.toLowerCase() === "true";
}

function hasPipeChance(element: XmlElement): boolean {
  const hasRate = settingOf(element, "rate") !== undefined && !("distribution" in element.attributes);
  return hasRate || isSet(element, "timed") || Number(settingOf(element, "priority") ?? 0) !== 0;
}

function pipeChance(element: XmlElement, structure: Structure): Chance {
  const parameter = toolData(element, "PIPE")[0]?.attributes.rateDefinition;
  const rate = structure.resolved(parameter ?? settingOf(element, "rate") ?? "1");
  const amount = parseRational(rate.trim())
    ? { weight: weightIn(element, rate, "rate") }
    : { weight: ONE, formula: rate };
  if (isSet(element, "timed")) return { ...amount, priority: TIMED, delay: EXPONENTIAL };
  return { ...amount, priority: integerIn(element, settingOf(element, "priority") ?? "0", "its priority") };
}

function tapaalChance(element: XmlElement, structure: Structure, hasDelays: boolean): Chance {
  const { attributes } = element;
  const number = (name: string): Rational => weightIn(element, structure.resolved(attributes[name] ?? "1"), name);
  const { distribution: delay = "constant" } = attributes;
  if (hasDelays && !isSet(element, "urgent") && (delay !== "constant" || number("value").numerator > 0n))
    return { weight: delay === EXPONENTIAL ? number("rate") : ONE, priority: TIMED, delay };
  return /^inf/i.test(attributes.weight ?? "") ? { weight: ONE, priority: 1 } : byWeightAlone(number("weight"));
}

/** PM4Py writes under ProM's name, but only version 0.2, and nothing about the net as a whole. */
function miningToolOf({ document, transitions }: Structure): "ProM" | "PM4Py" | undefined {
  const data = transitions.flatMap(({ element }) => toolData(element, PROM)).map(propertiesIn);
  if (data.length === 0) return undefined;
  const isBare = document.wrappers.length === 1 && toolData(document.net, PROM).length === 0;
  return isBare && data.every((own) => own.get("version") === "0.2" && !own.has("trainingData")) ? "PM4Py" : "ProM";
}

/** Whether one token walks the net, so that only transitions with the same input place are ever enabled together. */
function isSequential({ transitions }: Structure, tokenCount: number): boolean {
  const count = ({ arcs }: NetNode, kind: string): number => arcs.filter((arc) => arc.kind === kind).length;
  const isSingle = ({ element }: Arc): boolean =>
    /^(Default,)?1$/.test(settingOf(element, "inscription", "weight") ?? "1");
  return (
    tokenCount === 1 &&
    transitions.every((node) => count(node, "input") === 1 && count(node, "output") <= 1 && node.arcs.every(isSingle))
  );
}

export class Chances {
  readonly miningTool?: "ProM" | "PM4Py";
  readonly warnings: Notice[] = [];
  /** The transitions whose delays race. */
  private readonly timed: NetNode[];
  /** Whether the delays are all exponential, and so are run as the file means them. */
  private readonly hasRates: boolean;
  private readonly plain?: PlainNet;
  private readonly chances = new Map<NetNode, Chance>();
  private readonly structure: Structure;
  private readonly isPreselected: boolean;
  private readonly hasTapaalDelays: boolean;

  /** `tokenCount` is that of the initial marking. `plain` is left out if the net has colours. */
  constructor(structure: Structure, tokenCount: number, plain?: PlainNet) {
    this.plain = plain;
    this.structure = structure;
    this.miningTool = miningToolOf(structure);
    const { net, features } = structure.document;
    if (this.miningTool === "ProM" && tokenCount === 0)
      malformed(net, "has no initial marking, so ProM would guess one", "Put a token on the first place.");
    this.hasTapaalDelays = features
      ? features.isStochastic === "true"
      : structure.transitions.some(({ element }) => "distribution" in element.attributes);
    this.isPreselected = /preselection/i.test(propertiesIn(toolData(net, PROM)[0]).get("executionPolicy") ?? "");
    for (const [node, branch] of branchWeights(structure)) {
      const chance = this.read(node.element);
      if (chance.formula && compare(branch, ONE) !== 0)
        malformed(node.element, "has its chance in the forms of two tools", "Keep one.");
      this.chances.set(node, { ...chance, weight: multiply(chance.weight, branch) });
    }
    this.timed = structure.transitions.filter((node) => this.chances.get(node)?.delay);
    this.checkRaces(tokenCount);
    const untimed = structure.transitions.find((node) => this.lacksRate(node));
    this.hasRates = !untimed;
    if (!untimed) return;
    const message = `The net is run without time, since the delay of ${quoted(untimed.name)} is not that of an exponential race among plain tokens. The odds of each ending don't depend on it.`;
    this.warnings.push({ code: "untimed", message, line: lineOf(untimed.element) });
  }

  /** Adds a transition's chance to its arcs. `notes` say it in a drawing. */
  apply(node: NetNode, arcs: TransitionDefinition): { transition: TransitionDefinition; notes: string[] } {
    const { element } = node;
    const { weight, formula, priority, delay } = this.chances.get(node) as Chance;
    const text = formula ?? formatFraction(weight);
    const amount: Formula<string> = formula
      ? readAmount(
          formula,
          this.plain?.scope(element, "the rate", formula) ??
            unsupported(element, `the rate ${quoted(formula)} in a coloured net`, "Give a constant."),
        )
      : { places: [], at: () => text };
    const hasServers = delay !== undefined && isSet(element, "infiniteServer");
    const takes = Object.values(arcs.take ?? {});
    if (hasServers && (!this.hasRates || takes.length === 0 || !takes.every(Array.isArray)))
      unsupported(
        element,
        "an infinite server with no input arc of a fixed weight, or in a net without time",
        "Make it a single server.",
      );
    if (delay && this.hasRates) {
      const transition = { ...withAmount(arcs, "rate", amount), ...(hasServers && { servers: Infinity }) };
      return { transition, notes: [`rate ${text}`, ...(hasServers ? ["servers Infinite"] : [])] };
    }
    const rank = priority === TIMED ? "timed" : `priority ${priority}`;
    return {
      transition: { ...withAmount(arcs, "weight", amount), ...(priority !== 0 && { priority }) },
      notes: [...(text === "1" ? [] : [`weight ${text}`]), ...(priority === 0 ? [] : [rank])],
    };
  }

  /** Whether it takes time in a way that a rate doesn't describe. PM4Py, preselection and WoPeD pick first, and then wait. */
  private lacksRate(node: NetNode): boolean {
    const { delay, priority } = this.chances.get(node) as Chance;
    if (delay) return delay !== EXPONENTIAL || !this.plain;
    const mined = propertiesIn(toolData(node.element, PROM)[0]).get("distributionType") ?? "immediate";
    const times = wopedData(node.element, "time");
    return priority === TIMED || mined.toLowerCase() !== "immediate" || times.some(({ text }) => Number(text) > 0);
  }

  private read(element: XmlElement): Chance {
    const { structure, miningTool } = this;
    const [data, second] = toolData(element, PROM);
    const isTapaal = this.hasTapaalDelays || "weight" in element.attributes || "distribution" in element.attributes;
    if ([data, second, isTapaal, hasPipeChance(element)].filter(Boolean).length > 1)
      malformed(element, "has its chance in the forms of two tools", "Keep one.");
    if (miningTool === "PM4Py")
      return byWeightAlone(weightIn(element, propertiesIn(data).get("weight") ?? "1", "weight"));
    // Wherever such a transition is enabled, ProM drops the weights and delays of all.
    if (miningTool && !data)
      malformed(element, "is neither immediate nor timed, as others are", "Give it a weight and a distribution.");
    if (data) return promChance(data, this.isPreselected);
    return isTapaal ? tapaalChance(element, structure, this.hasTapaalDelays) : pipeChance(element, structure);
  }

  /** Rates give the odds of a race only among exponential delays. Any other must run alone. */
  private checkRaces(tokenCount: number): void {
    const others = this.timed.filter((node) => this.chances.get(node)?.delay !== EXPONENTIAL);
    const takesTurns = others.length > 0 && isSequential(this.structure, tokenCount);
    const takers = ({ arcs }: NetNode): NetNode[] =>
      arcs
        .flatMap(({ kind, place }) => (kind === "input" ? place.arcs : []))
        .flatMap(({ kind, transition }) => (kind === "input" ? [transition] : []));
    for (const node of others) {
      const rivals = takesTurns ? takers(node) : [...takers(node), ...this.timed];
      const rival = rivals.find((other) => other !== node && this.chances.get(other)?.delay);
      if (!rival) continue;
      const delay = quoted(this.chances.get(node)?.delay ?? "");
      const feature = `a delay with the distribution ${delay} that may race with ${quoted(rival.name)}`;
      unsupported(node.element, feature, "Make the delays exponential, or the transitions immediate.");
    }
  }
}

/** WoPeD saves binary fractions, such as 0.30000000000000004. */
const ROUNDING = 1e-9;

function probabilitiesOn({ element }: Arc): Rational[] {
  return wopedData(element, "probability").map((probability) => weightIn(probability, probability.text, "probability"));
}

/** The way into a subprocess is also the way to its first transitions. */
function probabilitiesOf({ arcs }: NetNode, structure: Structure): Rational[] {
  return arcs.flatMap((arc) => [arc, ...structure.entrancesTo(arc)]).flatMap(probabilitiesOn);
}

const isUnset = ({ numerator }: Rational): boolean => numerator === 0n;
const productOf = (factors: readonly Rational[]): Rational =>
  factors.filter((factor) => !isUnset(factor)).reduce(multiply, ONE);

/** A choice has no chances at all, or they add up to 1, as WoPeD demands before it simulates. */
function checkChoice(place: NetNode, branches: readonly Rational[][]): void {
  const weights = branches.map(productOf);
  if (weights.every(({ numerator, denominator }) => numerator === denominator)) {
    if (branches.filter((factors) => !factors.some(isUnset)).length !== 1) return;
    const fault = "has a branch of 100% beside one of 0%, which WoPeD reads as not set";
    malformed(place.element, fault, "Delete the branch that is never taken, or give each its probability.");
  }
  const sum = weights.reduce(add);
  if (Math.abs(toNumber(sum) - 1) <= ROUNDING) return;
  const fault = `has branches whose probabilities add up to ${formatFraction(sum)}, where one of 0 or none counts as 1`;
  malformed(place.element, fault, "Give each branch a probability, so that they add up to 1.");
}

/** WoPeD puts the chances of a choice on its arcs. For each transition, the product of the probabilities on its arcs. */
function branchWeights(structure: Structure): Map<NetNode, Rational> {
  const factors = new Map(structure.transitions.map((node) => [node, probabilitiesOf(node, structure)]));
  for (const place of structure.places) {
    const takers = new Set(place.arcs.filter(({ kind }) => kind === "input").map(({ transition }) => transition));
    const branches = Array.from(takers, (taker) => factors.get(taker) as Rational[]);
    if (branches.length > 1) checkChoice(place, branches);
  }
  return new Map(Array.from(factors, ([node, own]) => [node, productOf(own)]));
}
