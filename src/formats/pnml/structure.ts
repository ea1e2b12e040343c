/** The places, transitions and arcs of all pages, with references followed. */

import { tallied } from "../../text/collections.js";
import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { DistinctNames } from "../collections.js";
import type { PlainArc } from "../plain/transition.js";
import {
  attributeOf,
  checkParts,
  descendantsOf,
  labelOf,
  malformed,
  partOf,
  partsOf,
  tagOf,
  unsupported,
  wopedData,
} from "./elements.js";
import { checkVocabulary } from "./vocabulary.js";

const NET_TYPES = /^$|p\/t|pt-?net|pt-hlpng|coremodel|symmetric|highlevel|tina|stochastic|gspn|epnml/i;

export interface PnmlDocument {
  readonly net: XmlElement;
  /** The root, and any module. */
  readonly wrappers: readonly XmlElement[];
  /** TAPAAL's switches, such as isStochastic. It saves colours and delays even where they are off. */
  readonly features?: Readonly<Record<string, string>>;
}

export function documentOf(root: XmlElement): PnmlDocument {
  if (tagOf(root) !== "pnml") malformed(root, "is not PNML", "It must open with <pnml>.");
  const wrappers = [root, ...partsOf(root, "module")];
  wrappers.forEach(checkVocabulary);
  const [net, second] = wrappers
    .flatMap((wrapper) => partsOf(wrapper, "net"))
    .filter(({ attributes }) => attributes.active !== "false");
  if (!net) malformed(root, "has no active <net>");
  if (second?.attributes.active) unsupported(root, "several components", "Merge them in TAPAAL.");
  if (second) malformed(second, "is the second in the file", "Give each net a file of its own.");
  const { type = "" } = net.attributes;
  if (!NET_TYPES.test(type)) unsupported(net, `the type ${quoted(type)}`, "Save it as a P/T or symmetric net.");
  return { net, wrappers, features: partOf(root, "feature")?.attributes };
}

export interface NetNode {
  readonly element: XmlElement;
  readonly isPlace: boolean;
  name: string;
  readonly arcs: Arc[];
}

export interface Arc {
  readonly element: XmlElement;
  readonly place: NetNode;
  readonly transition: NetNode;
  readonly kind: PlainArc["kind"];
}

export interface Page {
  readonly name: string;
  /** The id of the transition that it replaces, if it is a subprocess. */
  readonly replaces?: string;
  /** By id. A reference, or a place that a subprocess repeats, stands for a node elsewhere. */
  readonly nodes: Map<string, XmlElement>;
  readonly arcs: XmlElement[];
}

const NODES = ["place", "transition", "referencePlace", "referenceTransition"];

/** TAPAAL's timed and transport arcs are ordinary where the age of a token has no say. */
const ORDINARY_ARCS = ["normal", "timed", "transport"];
const SPECIAL_ARCS = new Map<string, Arc["kind"]>([
  ["inhibitor", "inhibitor"],
  ["inhibition", "inhibitor"],
  ["tapninhibitor", "inhibitor"],
  ["test", "test"],
  ["read", "test"],
  ["reset", "reset"],
]);

function kindOf(arc: XmlElement, leavesPlace: boolean): Arc["kind"] {
  const types = [labelOf(arc, "type"), labelOf(arc, "arctype"), arc.attributes.type];
  const type = types.find((given) => given && !ORDINARY_ARCS.includes(given.toLowerCase()));
  if (!type) return leavesPlace ? "input" : "output";
  const kind = SPECIAL_ARCS.get(type.toLowerCase()) ?? unsupported(arc, `the type ${quoted(type)}`);
  return leavesPlace ? kind : malformed(arc, `is of the type ${quoted(type)}, but leaves a transition`, "Reverse it.");
}

/** WoPeD's types of operator that it saves as a transition for each branch, all with the one name. */
const XOR_OPERATOR = /^10[45689]$/;

function labelIn(element: XmlElement): string | undefined {
  const label = (labelOf(element, "name") ?? (element.attributes.name || undefined))?.replace(/\s+/g, " ");
  const [operator] = wopedData(element, "operator");
  const [, branch] = /_op_(\d+)$/.exec(element.attributes.id) ?? [];
  return label && branch && XOR_OPERATOR.test(operator?.attributes.type ?? "") ? `${label} (${branch})` : label;
}

/** A node goes by its name, or by its id if it has none or shares it. */
function nameAll(nodes: readonly NetNode[]): void {
  const labels = nodes.map(({ element }) => labelIn(element));
  const uses = tallied(labels);
  const names = new DistinctNames();
  const hasOwn = (index: number): boolean => labels[index] !== undefined && uses.get(labels[index]) === 1;
  for (const [index, node] of nodes.entries()) if (hasOwn(index)) node.name = names.claim(labels[index] as string);
  for (const [index, node] of nodes.entries()) if (!hasOwn(index)) node.name = names.claim(node.element.attributes.id);
}

export class Structure {
  readonly places: NetNode[];
  readonly transitions: NetNode[];
  readonly pages: Page[] = [];
  readonly document: PnmlDocument;
  /** The net, its wrappers and its pages, which hold the declarations. */
  readonly containers: XmlElement[];
  readonly arcs = new Map<XmlElement, Arc>();
  private readonly nodes = new Map<string, NetNode>();
  private readonly references = new Map<string, XmlElement>();
  /** The ids of WoPeD's transitions that a page replaces. */
  private readonly subprocesses = new Set<string>();
  /** The arcs from a place to a subprocess, by the subprocess's id. */
  private readonly entrances = new Map<string, Arc[]>();
  private readonly constants = new Map<string, string>();

  constructor(document: PnmlDocument) {
    this.document = document;
    this.containers = [...document.wrappers];
    this.addPage(document.net, "");
    for (const container of this.containers) {
      for (const { attributes } of [...partsOf(container, "definition"), ...partsOf(container, "constant")])
        this.constants.set(attributes.id ?? attributes.name, attributes.expression ?? attributes.value ?? "");
    }
    const nodes = [...this.nodes.values()];
    this.places = nodes.filter(({ isPlace }) => isPlace);
    this.transitions = nodes.filter(
      ({ isPlace, element }) => !isPlace && !this.subprocesses.has(element.attributes.id),
    );
    nameAll(this.places);
    nameAll(this.transitions);
    for (const [id, reference] of this.references) {
      if (this.nodeOf(id, reference).isPlace !== (tagOf(reference) === "referencePlace"))
        malformed(reference, "refers to the other kind of node");
    }
    for (const { arcs } of this.pages) for (const arc of arcs) this.addArc(arc);
  }

  /** The value of PIPE's rate parameter or TAPAAL's constant with this name, or else the text itself. */
  resolved(text: string): string {
    return this.constants.get(text) ?? text;
  }

  /** The arcs from the same place to the subprocesses around this arc. */
  entrancesTo({ element, kind, place }: Arc): Arc[] {
    const page = element.parent?.parent as XmlElement;
    const outer = kind === "input" ? this.entrances.get(page.attributes.id) : undefined;
    return outer?.filter((arc) => arc.place === place).flatMap((arc) => [arc, ...this.entrancesTo(arc)]) ?? [];
  }

  nodeOf(id: string, user: XmlElement): NetNode {
    const passed = new Set<string>();
    let current = id;
    while (!this.nodes.has(current)) {
      const reference = this.references.get(current);
      if (!reference) malformed(user, `refers to ${quoted(current)}, which is no place or transition`);
      if (passed.has(current)) malformed(reference, "refers to itself in a circle");
      passed.add(current);
      current = attributeOf(reference, "ref");
    }
    const node = this.nodes.get(current) as NetNode;
    for (const alias of passed) this.nodes.set(alias, node);
    return node;
  }

  private addPage(container: XmlElement, name: string, replaces?: string): void {
    checkVocabulary(container);
    const page: Page = { name, replaces, nodes: new Map(), arcs: partsOf(container, "arc") };
    this.pages.push(page);
    this.containers.push(container);
    for (const part of partsOf(container))
      if (NODES.includes(tagOf(part))) this.addNode(part, page, replaces !== undefined);
    for (const inner of partsOf(container, "page")) {
      const { id = "" } = inner.attributes;
      const subnet = partOf(inner, "net");
      if (subnet) this.openSubprocess(inner, subnet);
      this.addPage(subnet ?? inner, labelOf(inner, "name") ?? id, subnet && id);
    }
  }

  private openSubprocess(page: XmlElement, subnet: XmlElement): void {
    checkParts(page, ["name", "graphics", "toolspecific", "net"]);
    const id = attributeOf(page, "id");
    const owner = this.nodes.get(id);
    if (!owner || !descendantsOf(owner.element).some((part) => tagOf(part) === "subprocess"))
      malformed(page, "holds a net, but belongs to no subprocess");
    // One that has yet to be drawn is an ordinary transition.
    if (partsOf(subnet, "transition").length > 0) this.subprocesses.add(id);
  }

  private addNode(element: XmlElement, page: Page, isSubprocess: boolean): void {
    const id = attributeOf(element, "id");
    const tag = tagOf(element);
    const isPlace = tag === "place";
    checkVocabulary(element);
    const isBorder = isSubprocess && isPlace && this.nodes.get(id)?.isPlace && !page.nodes.has(id);
    page.nodes.set(id, element);
    if (isBorder) return;
    if (this.nodes.has(id) || this.references.has(id)) malformed(element, "shares its id", "Give it one of its own.");
    if (tag.startsWith("reference")) this.references.set(id, element);
    else this.nodes.set(id, { element, isPlace, name: labelOf(element, "name") ?? id, arcs: [] });
  }

  private addArc(element: XmlElement): void {
    checkVocabulary(element);
    const [source, target] = ["source", "target"].map((end) => this.nodeOf(attributeOf(element, end), element));
    if (source.isPlace && target.isPlace) malformed(element, "joins two places");
    if (!source.isPlace && !target.isPlace) unsupported(element, "a transition at both ends (an order of priority)");
    const [place, transition] = source.isPlace ? [source, target] : [target, source];
    const arc = { element, place, transition, kind: kindOf(element, source.isPlace) };
    this.arcs.set(element, arc);
    const { id } = transition.element.attributes;
    if (this.subprocesses.has(id)) {
      if (arc.kind === "input") this.entrances.set(id, [...(this.entrances.get(id) ?? []), arc]);
      return;
    }
    place.arcs.push(arc);
    transition.arcs.push(arc);
  }
}
