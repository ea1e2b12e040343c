/** The places, transitions and arcs of all pages, with references followed. */

import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import {
  attributeOf,
  checkParts,
  descendantsOf,
  labelOf,
  malformed,
  Names,
  partOf,
  partsOf,
  tagOf,
  unsupported,
} from "./elements.js";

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
  readonly kind: "input" | "output" | "test" | "inhibitor" | "reset";
}

export interface Page {
  readonly name: string;
  /** The id of the transition that it replaces, if it is a subprocess. */
  readonly replaces?: string;
  /** By id. A reference, or a place that a subprocess repeats, stands for a node elsewhere. */
  readonly nodes: Map<string, XmlElement>;
  readonly arcs: XmlElement[];
}

const COMMON = ["name", "graphics", "toolspecific", "label"];
const NODES = ["place", "transition", "referencePlace", "referenceTransition"];
const NOTES = ["finalmarkings", "variables", "labels", "note", "token", "tokenclass", "stategroup", "definition"];
const KNOWN_PARTS: Record<string, readonly string[]> = {
  page: [...COMMON, ...NODES, ...NOTES, "arc", "page", "declaration"],
  place: [...COMMON, "initialMarking", "hlinitialMarking", "type", "capacity", "finalMarking"],
  transition: [
    ...COMMON,
    ...["condition", "orientation", "rate", "timed", "infiniteServer", "priority", "delay"],
    ...["readVariable", "writeVariable"],
  ],
  arc: [...COMMON, "inscription", "hlinscription", "type", "arctype", "arcpath", "tagged"],
};

const SPECIAL_ARCS = new Map<string, Arc["kind"]>([
  ["inhibitor", "inhibitor"],
  ["inhibition", "inhibitor"],
  ["test", "test"],
  ["read", "test"],
  ["reset", "reset"],
]);

function kindOf(arc: XmlElement, leavesPlace: boolean): Arc["kind"] {
  const types = [labelOf(arc, "type"), labelOf(arc, "arctype"), arc.attributes.type];
  const type = types.find((given) => given && given.toLowerCase() !== "normal");
  if (labelOf(arc, "tagged") === "true") unsupported(arc, "a tag");
  if (!type) return leavesPlace ? "input" : "output";
  const kind = SPECIAL_ARCS.get(type.toLowerCase()) ?? unsupported(arc, `the type ${quoted(type)}`);
  return leavesPlace ? kind : malformed(arc, `is of the type ${quoted(type)}, but leaves a transition`, "Reverse it.");
}

/** A node goes by its name, or by its id if it has none or shares it. */
function nameAll(nodes: readonly NetNode[]): void {
  const labels = nodes.map(({ element }) => labelOf(element, "name")?.replace(/\s+/g, " "));
  const uses = new Map<string | undefined, number>();
  for (const label of labels) uses.set(label, (uses.get(label) ?? 0) + 1);
  const names = new Names();
  const hasOwn = (index: number): boolean => labels[index] !== undefined && uses.get(labels[index]) === 1;
  for (const [index, node] of nodes.entries()) if (hasOwn(index)) node.name = names.claim(labels[index] as string);
  for (const [index, node] of nodes.entries()) if (!hasOwn(index)) node.name = names.claim(node.element.attributes.id);
}

export class Structure {
  readonly places: NetNode[];
  readonly transitions: NetNode[];
  readonly pages: Page[] = [];
  /** The net and its pages, which hold the declarations. */
  readonly containers: XmlElement[] = [];
  readonly arcs = new Map<XmlElement, Arc>();
  private readonly nodes = new Map<string, NetNode>();
  private readonly references = new Map<string, XmlElement>();
  /** The ids of WoPeD's transitions that a page replaces. */
  private readonly subprocesses = new Set<string>();

  constructor(net: XmlElement) {
    this.addPage(net, "");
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
    checkParts(container, KNOWN_PARTS.page);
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
    checkParts(page, [...COMMON, "net"]);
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
    checkParts(element, KNOWN_PARTS[tag] ?? COMMON);
    const isBorder = isSubprocess && isPlace && this.nodes.get(id)?.isPlace && !page.nodes.has(id);
    page.nodes.set(id, element);
    if (isBorder) return;
    if (this.nodes.has(id) || this.references.has(id)) malformed(element, "shares its id", "Give it one of its own.");
    if (tag.startsWith("reference")) this.references.set(id, element);
    else this.nodes.set(id, { element, isPlace, name: labelOf(element, "name") ?? id, arcs: [] });
  }

  private addArc(element: XmlElement): void {
    checkParts(element, KNOWN_PARTS.arc);
    const [source, target] = ["source", "target"].map((end) => this.nodeOf(attributeOf(element, end), element));
    if (source.isPlace && target.isPlace) malformed(element, "joins two places");
    if (!source.isPlace && !target.isPlace) unsupported(element, "a transition at both ends (an order of priority)");
    const [place, transition] = source.isPlace ? [source, target] : [target, source];
    const arc = { element, place, transition, kind: kindOf(element, source.isPlace) };
    this.arcs.set(element, arc);
    if (this.subprocesses.has(transition.element.attributes.id)) return;
    place.arcs.push(arc);
    transition.arcs.push(arc);
  }
}
