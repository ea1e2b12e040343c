/** Reads a generalized stochastic net from a project of GreatSPN's editor. */

import type { DrawnNode } from "../../draw/diagram.js";
import type { Point } from "../../draw/svg.js";
import { defineNet } from "../../nets/compile.js";
import type { TransitionDefinition } from "../../nets/definition.js";
import { type Advice, fix, option } from "../../text/advice.js";
import { groupedBy } from "../../text/collections.js";
import { InputError, type Notice } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { childrenNamed, elementsIn, lineOf, parseXml, type XmlElement } from "../../text/xml.js";
import type { NetFile, ReadNetOptions } from "../net-file.js";
import { type ArcByIds, type NodeWithId, numbered, pageOf } from "../pages.js";
import { checkParameters, type Setting, typedParameter } from "../parameters.js";
import { constantTerm, readAmount, readCount, readFormula, type Scope, type Term } from "./formula.js";
import { MAX_TOKENS, type PlainArc, plainTokens, plainTransition, TokenBudget, withAmount } from "./transition.js";

const NEWEST_VERSION = 121;
const COMPOSED_PAGES = ["algebra", "algebra2", "multinet"];
const NODES = ["place", "transition", "constant", "template", "text-box"];
const MAX_CONSTANT_DEPTH = 50;
/** GreatSPN's unit is the radius of a place. */
const POINTS_PER_UNIT = 18;

const DEFAULTS: Record<string, string> = {
  ...{ marking: "0", mult: "1", multiplicity: "1", guard: "True" },
  ...{ delay: "1", nservers: "Infinite", weight: "1", priority: "1" },
};
const CAPTIONS: Record<string, Record<string, string>> = {
  EXP: { delay: "rate", nservers: "servers", guard: "if" },
  IMM: { weight: "weight", priority: "priority", guard: "if" },
};

const textOf = ({ attributes }: XmlElement, key: string): string => attributes[key]?.trim() || (DEFAULTS[key] ?? "");
const nameOf = (element: XmlElement): string => textOf(element, "name");

function fail(element: XmlElement, fault: string, remedy: string, code = "bad-pnpro"): never {
  const { name, tail = "", head = "" } = element.attributes;
  const which = element.name === "arc" ? `from ${quoted(tail)} to ${quoted(head)}` : quoted(name ?? "");
  const noun = element.name === "gspn" ? "net" : element.name;
  throw new InputError(code, `The ${noun} ${which} ${fault}. ${remedy}`, { line: lineOf(element) });
}

function unsupported(element: XmlElement, feature: string, remedy: string): never {
  return fail(element, `${feature}, which netodds can't run`, remedy, "unsupported-pnpro");
}

/** The nets of a project have nothing to do with each other, so one must be picked. */
function chosenPage(pages: readonly XmlElement[], wanted?: number | string): XmlElement {
  const names = pages.map(nameOf);
  const page =
    wanted === undefined && pages.length === 1
      ? pages[0]
      : (pages[names.indexOf(String(wanted))] ?? pages[Number(wanted) - 1]);
  if (page?.name === "gspn") return page;
  if (page) unsupported(page, "is composed of other pages", "In GreatSPN, make an editable net of it.");
  const advice: Advice = {
    reason: `The project has ${wanted === undefined ? "several nets" : `no net ${quoted(String(wanted))}, only`}: ${listed(names)}.`,
    fixes: [fix`pick one by its name or number, as in ${option("parameters", "page=1")}`],
  };
  throw new InputError("unknown-page", advice);
}

/** A page's constants, templates and places, as formulas see them. */
class Names {
  private readonly nodes = new Map<string, XmlElement>();
  /** Null while it is being computed. */
  private readonly values = new Map<string, Term | null>();
  private readonly given: Map<string, string>;
  private depth = 0;

  constructor(nodes: readonly XmlElement[], parameters: Setting) {
    for (const node of nodes) {
      if (["", "__proto__"].includes(nameOf(node)) || this.nodes.has(nameOf(node)))
        fail(node, "has no name of its own", "Rename it.");
      this.nodes.set(nameOf(node), node);
    }
    this.given = new Map(Object.entries(parameters).map(([name, value]) => [name, typedParameter(value)]));
    const known = nodes.filter(({ name }) => name === "constant" || name === "template").map(nameOf);
    checkParameters(parameters, known, "constant or template");
  }

  node(name: string): XmlElement | undefined {
    return this.nodes.get(name);
  }

  /** The arguments with which a formula is read. Only some may count tokens. */
  formula(element: XmlElement, key: string, mayCount = true, text = textOf(element, key)): [string, Scope] {
    const scope: Scope = {
      constant: (name) => this.constant(name),
      place: (name) => {
        if (!mayCount) scope.fail("depends on the marking", "Give a constant.");
        return this.node(name)?.name === "place" ? name : undefined;
      },
      fail: (fault, remedy) => fail(element, `has the ${key} ${quoted(text)}, which ${fault}`, remedy),
    };
    return [text, scope];
  }

  count(element: XmlElement, key: string): number {
    return readCount(...this.formula(element, key, false), MAX_TOKENS, true).at({});
  }

  private constant(name: string): Term | undefined {
    const node = this.node(name);
    if (node?.name !== "constant" && node?.name !== "template") return undefined;
    const known = this.values.get(name);
    if (known) return known;
    if (known === null || ++this.depth > MAX_CONSTANT_DEPTH)
      fail(node, "is defined by itself, or through too many others", "Give it a number.");
    const given = this.given.get(name);
    if (node.name === "template" && given === undefined) {
      const example = option("parameters", `${name}=${textOf(node, "last-binding") || 1}`);
      const advice = {
        reason: `The template ${quoted(name)} has no value.`,
        fixes: [fix`give it one, as in ${example}`],
      };
      throw new InputError("missing-parameter", advice, { line: lineOf(node) });
    }
    this.values.set(name, null);
    const isWhole = (node.attributes.consttype ?? node.attributes.type) === "INTEGER";
    const [text, scope] = this.formula(node, "value", false, given);
    const value = readFormula(text, scope, isWhole && given === undefined).at({});
    if (isWhole && value.denominator !== 1n) scope.fail("is no integer", "Give a whole number.");
    this.values.set(name, constantTerm(value, isWhole));
    this.depth--;
    return this.constant(name);
  }
}

function checkNode(node: XmlElement): void {
  const { type } = node.attributes;
  if (node.name.startsWith("color-") || textOf(node, "domain"))
    unsupported(node, "needs colours", "Unfold the net in GreatSPN, or export it as PNML to run it without time.");
  if (!NODES.includes(node.name)) unsupported(node, "is an unknown kind of node", "Remove it.");
  if (node.name === "place" && type && type !== "DISCRETE") unsupported(node, "holds a fluid", "Make it discrete.");
  if (node.name !== "transition" || type === "EXP" || type === "IMM") return;
  const kind =
    type === "GEN" ? "a general delay" : type === "CONT" ? "a continuous flow" : `the type ${quoted(type ?? "")}`;
  unsupported(node, `has ${kind}`, "Make it exponential or immediate.");
}

interface Arc extends PlainArc {
  readonly kind: "input" | "output" | "inhibitor";
  readonly element: XmlElement;
  readonly transition: XmlElement;
  readonly inscription: string;
}

function readArc(element: XmlElement, names: Names, budget: TokenBudget): Arc {
  if (element.name !== "arc") unsupported(element, "is an unknown kind of edge", "Remove it.");
  const [tail, head] = ["tail", "head"].map((end) => names.node(textOf(element, end)));
  const [place, transition] = tail?.name === "place" ? [tail, head] : [head, tail];
  if (place?.name !== "place" || transition?.name !== "transition")
    return fail(element, "doesn't join a place and a transition", "Draw it again.");
  // Older versions have the second name of each. As in GreatSPN, the ends tell an input from an output.
  const type = textOf(element, "kind") || textOf(element, "type");
  const key = "mult" in element.attributes ? "mult" : "multiplicity";
  const inhibits = type === "INHIBITOR" && place === tail;
  if (!inhibits && !/^(INPUT|OUTPUT|INPUT_OR_OUTPUT)$/.test(type))
    fail(element, `can't be of the kind ${quoted(type)}`, "Draw it again.");
  const count = readCount(...names.formula(element, key), MAX_TOKENS, true);
  return {
    ...{ element, transition, place: nameOf(place), inscription: textOf(element, key) },
    kind: inhibits ? "inhibitor" : place === tail ? "input" : "output",
    tokens: count.places.length > 0 ? count : plainTokens(budget.spend(count.at({}), element)),
  };
}

function readTransition(node: XmlElement, arcs: readonly Arc[], names: Names): TransitionDefinition {
  const { places, at } = readFormula(...names.formula(node, "guard"));
  const isGuarded = textOf(node, "guard") !== DEFAULTS.guard;
  const plain = plainTransition(arcs, isGuarded ? { places, at: (counts) => at(counts).numerator !== 0n } : undefined);
  if (node.attributes.type === "IMM")
    return {
      ...withAmount(plain, "weight", readAmount(...names.formula(node, "weight"))),
      priority: names.count(node, "priority"),
    };
  const rate = readAmount(...names.formula(node, "delay"));
  const servers = textOf(node, "nservers") === "Infinite" ? Infinity : names.count(node, "nservers");
  if (servers === 0) fail(node, "has 0 servers", 'Give 1 or more, or "Infinite".');
  // GreatSPN's solvers take a rate that depends on the marking for the whole rate.
  const isSingle = rate.places.length > 0 || Object.keys(plain.take ?? {}).length === 0;
  return { ...withAmount(plain, "rate", rate), ...(!isSingle && { servers }) };
}

/** The solvers get a rate that is neither a number nor a real constant as if it depended on the marking. */
function serverWarnings(
  nodes: readonly XmlElement[],
  transitions: Record<string, TransitionDefinition>,
  names: Names,
): Notice[] {
  const isPlain = (rate: string): boolean =>
    !Number.isNaN(Number(rate)) ||
    [names.node(rate)?.attributes].some((own) => (own?.consttype ?? own?.type) === "REAL");
  const node = nodes.find((one) => (transitions[nameOf(one)].servers ?? 1) > 1 && !isPlain(textOf(one, "delay")));
  if (!node) return [];
  const message = `${quoted(nameOf(node))} has several servers, as drawn. GreatSPN's solvers give it one, since its rate is a formula. To make the two agree, put the formula in a real constant, or give it one server.`;
  return [{ code: "formula-servers", message, line: lineOf(node) }];
}

/** A damaged coordinate is 0. */
function pointOf({ attributes: { x, y } }: XmlElement, right = 0, down = 0): Point {
  const scaled = (units: number): number => (Math.abs(units) < 1e7 ? units * POINTS_PER_UNIT : 0);
  return { x: scaled(Number(x) + right), y: scaled(Number(y) + down) };
}

/** The file gives a node's upper left corner. */
function drawnNode(node: XmlElement): DrawnNode {
  const [name, marking, { type }] = [nameOf(node), textOf(node, "marking"), node.attributes];
  if (node.name === "place")
    return { name, ...pointOf(node, 1, 1), isMarked: marking !== "0", notes: marking === "0" ? [] : [marking] };
  const notes = Object.entries(CAPTIONS[type]).flatMap(([key, word]) =>
    key === "delay" || textOf(node, key) !== DEFAULTS[key] ? `${word} ${textOf(node, key)}` : [],
  );
  return { name, ...pointOf(node, type === "IMM" ? 0.15 : 0.45, 1), notes };
}

function drawnArc({ element, kind, inscription }: Arc): ArcByIds {
  return {
    source: textOf(element, "tail"),
    target: textOf(element, "head"),
    kind,
    inscription: inscription === "1" ? "" : inscription,
    bends: childrenNamed(element, "point").map((point) => pointOf(point)),
  };
}

export function readPnpro(text: string, { parameters = {} }: ReadNetOptions = {}): NetFile {
  const project = parseXml(text);
  const pages = elementsIn(project).filter(({ name }) => name === "gspn" || COMPOSED_PAGES.includes(name));
  if (pages.length === 0) fail(project, "has no Petri net of GreatSPN", "Check that it is the right file.");
  if (Number(project.attributes.version) > NEWEST_VERSION)
    unsupported(project, `is in a format after version ${NEWEST_VERSION}`, "Save it with an older GreatSPN.");
  const { page: wanted, ...others } = parameters;
  const page = chosenPage(pages, pages.length > 1 ? wanted : undefined);
  const partsOf = (list: string): XmlElement[] => childrenNamed(page, list).flatMap(elementsIn);
  const nodes = partsOf("nodes").filter(({ name }) => name !== "text-box");
  nodes.forEach(checkNode);
  const names = new Names(nodes, pages.length > 1 ? others : parameters);
  const [places, transitions, constants] = NODES.map((kind) => nodes.filter(({ name }) => name === kind));
  const open = nameOf(project) === "storm-export" && transitions.find((node) => Number(textOf(node, "weight")) === 0);
  if (open) unsupported(open, "has the weight 0, by which Storm means an open choice", "Give it a weight.");
  if (places.length === 0) fail(page, "has no places", "Draw some.");

  const budget = new TokenBudget();
  const arcs = partsOf("edges").map((element) => readArc(element, names, budget));
  const arcsOf = groupedBy(arcs, ({ transition }) => transition);
  const definition = {
    name: nameOf(page),
    places: Object.fromEntries(
      places.map((node) => [nameOf(node), plainTokens(budget.spend(names.count(node, "marking"), node))]),
    ),
    transitions: Object.fromEntries(
      transitions.map((node) => [nameOf(node), readTransition(node, arcsOf.get(node) ?? [], names)]),
    ),
  };
  const net = defineNet(definition);
  const drawn = (node: XmlElement): NodeWithId => [nameOf(node), drawnNode(node)];
  return {
    net,
    warnings: serverWarnings(transitions, definition.transitions, names),
    constants: new Map(constants.map((node) => [nameOf(node), textOf(node, "value")])),
    pages: [pageOf("", places.map(drawn), transitions.map(drawn), arcs.map(drawnArc))],
    instances: [{ name: "", page: 0, ...numbered(net.compiled)(places.map(nameOf), transitions.map(nameOf)) }],
  };
}
