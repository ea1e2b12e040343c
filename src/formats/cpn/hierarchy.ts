/** Flattens a net's pages: each instance of a page gets its own transitions, and ports, sockets and fusion sets become one place. */

import { type InputError, LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import { childNamed, childrenNamed, type XmlElement } from "../../text/xml.js";
import type { PageInstance } from "../net-file.js";
import { type CpnFile, labelOf, netFault } from "./file.js";

export interface NetNode {
  /** As CPN Tools calls the instance: Page'Name 1. */
  readonly name: string;
  readonly page: string;
  /** Of its page, from 1. */
  readonly instance: number;
  readonly element: XmlElement;
}

export interface FlatArc {
  readonly element: XmlElement;
  /** An index into the places. */
  readonly place: number;
}

export interface FlatNet {
  readonly places: NetNode[];
  readonly transitions: (NetNode & { readonly arcs: FlatArc[] })[];
  /** Every name of a place that leaves no doubt: also those of ports, and without the instance or the page. */
  readonly placeNumbers: Map<string, number>;
  readonly pageInstances: PageInstance[];
  /** By the ids of an instance and of an element: the node there, with its index among the places or transitions. */
  readonly nodesById: ReadonlyMap<string, NetNode & { readonly index: number }>;
}

const MAX_NODES = 1_000_000;

export function pageName(page: XmlElement): string {
  return childNamed(page, "pageattr")?.attributes.name ?? "";
}

export function identifier(text: string): string {
  return text.trim().replace(/\s+/g, "_");
}

/** Such as: On the page "Top", the transition "Send". */
export function describeNode({ page, element }: NetNode): string {
  return `On the page ${quoted(page)}, the ${element.name === "place" ? "place" : "transition"} ${quoted(labelOf(element).replace(/\s+/g, " "))}`;
}

export function endOf(arc: XmlElement, end: "placeend" | "transend"): string {
  return childNamed(arc, end)?.attributes.idref ?? "";
}

class Flattener implements FlatNet {
  readonly places: NetNode[] = [];
  readonly transitions: FlatNet["transitions"] = [];
  readonly placeNumbers = new Map<string, number>();
  readonly pageInstances: PageInstance[] = [];
  readonly nodesById = new Map<string, NetNode & { readonly index: number }>();
  private readonly pageNumbers: Map<XmlElement, number>;
  private readonly pages: Map<string, XmlElement>;
  private readonly instances = new Map<XmlElement, number>();
  private readonly open = new Set<XmlElement>();
  private readonly fusionOf = new Map<string, { place?: number }>();
  private readonly taken = new Set<string>();
  private readonly aliases = new Map<string, Set<number>>();
  private nodes = 0;

  constructor(file: CpnFile, leftOut: readonly XmlElement[]) {
    this.pages = new Map(childrenNamed(file.net, "page").map((page) => [page.attributes.id, page]));
    this.pageNumbers = new Map(childrenNamed(file.net, "page").map((page, index) => [page, index]));
    for (const set of childrenNamed(file.net, "fusion")) {
      const fusion = {};
      for (const member of childrenNamed(set, "fusion_elm")) this.fusionOf.set(member.attributes.idref, fusion);
    }
    const subpages = new Set(
      [...this.pages.values()].flatMap((page) =>
        childrenNamed(page, "trans").map((transition) => childNamed(transition, "subst")?.attributes.subpage),
      ),
    );
    const listed = childrenNamed(file.net, "instances").flatMap((list) => childrenNamed(list, "instance"));
    for (const [id, page] of this.pages)
      if (!subpages.has(id) && !leftOut.includes(page))
        this.add(
          page,
          new Map(),
          listed.find(({ attributes }) => attributes.page === id),
        );
    const lost = [...this.pages.values()].find((page) => !this.instances.has(page));
    if (lost && leftOut.length === 0) throw this.circular(lost);
    for (const [alias, places] of this.aliases)
      if (places.size === 1 && !this.placeNumbers.has(alias)) this.placeNumbers.set(alias, [...places][0]);
  }

  private circular(page: XmlElement): InputError {
    return netFault(
      `The page ${quoted(pageName(page))} is a subpage of itself. Remove a substitution transition.`,
      page,
    );
  }

  private node(element: XmlElement, page: XmlElement): NetNode {
    if (++this.nodes > MAX_NODES)
      throw new LimitError(
        "net-too-large",
        `The instances of the pages have over ${grouped(MAX_NODES)} nodes. Use fewer.`,
      );
    const stem = `${identifier(pageName(page))}'${identifier(labelOf(element))}`;
    let name = `${stem} ${this.instances.get(page)}`;
    for (let copy = 2; this.taken.has(element.name + name); copy++)
      name = `${stem}#${copy} ${this.instances.get(page)}`;
    this.taken.add(element.name + name);
    return { name, page: pageName(page), instance: this.instances.get(page) as number, element };
  }

  private addPlace(element: XmlElement, page: XmlElement, socket?: number, listed?: XmlElement): number {
    const node = this.node(element, page);
    const fusion = this.fusionOf.get(element.attributes.id);
    if (socket !== undefined && fusion)
      throw netFault(`${describeNode(node)} is both a port and in a fusion set. Make it one of them.`, element);
    const place = socket ?? fusion?.place ?? this.places.push(node) - 1;
    if (fusion) fusion.place = place;
    this.placeNumbers.set(node.name, place);
    this.nodesById.set(`${listed?.attributes.id} ${element.attributes.id}`, { ...node, index: place });
    const label = labelOf(element);
    for (const alias of [node.name.replace(/ \d+$/, ""), identifier(label), label.replace(/\s+/g, " ")])
      this.aliases.set(alias, (this.aliases.get(alias) ?? new Set<number>()).add(place));
    return place;
  }

  /** `sockets` gives a place for the ids of ports. The file's list of instances says in which order they are numbered. */
  private add(page: XmlElement, sockets: ReadonlyMap<string, number>, listed?: XmlElement): void {
    if (this.open.has(page)) throw this.circular(page);
    if (Number(childNamed(page, "mult")?.attributes.insts) > 1)
      throw netFault(
        `The page ${quoted(pageName(page))} has a multiplicity. Use substitution transitions instead.`,
        page,
      );
    this.open.add(page);
    this.instances.set(page, (this.instances.get(page) ?? 0) + 1);
    const places = new Map(
      childrenNamed(page, "place").map((place) => [
        place.attributes.id,
        this.addPlace(place, page, sockets.get(place.attributes.id), listed),
      ]),
    );
    const transitions = childrenNamed(page, "trans");
    const arcs = new Map(transitions.map(({ attributes }): [string, FlatArc[]] => [attributes.id, []]));
    for (const element of childrenNamed(page, "arc")) {
      const [place, own] = [places.get(endOf(element, "placeend")), arcs.get(endOf(element, "transend"))];
      if (place === undefined || !own)
        throw netFault(
          "This arc does not join a place and a transition of its page. Save the net again in CPN Tools.",
          element,
        );
      own.push({ element, place });
    }
    const substitutions = transitions.filter((transition) => childNamed(transition, "subst"));
    const roles: PageInstance["transitions"][number][] = [];
    for (const [index, transition] of transitions.entries()) {
      const node = this.node(transition, page);
      if (childNamed(transition, "subst")) continue;
      this.nodesById.set(`${listed?.attributes.id} ${transition.attributes.id}`, {
        ...node,
        index: this.transitions.length,
      });
      roles[index] = { transition: this.transitions.length };
      this.transitions.push({ ...node, arcs: arcs.get(transition.attributes.id) as FlatArc[] });
    }
    this.pageInstances.push({
      name: `${pageName(page)} ${this.instances.get(page)}`,
      page: this.pageNumbers.get(page) as number,
      places: childrenNamed(page, "place").map(({ attributes }) => places.get(attributes.id) as number),
      transitions: roles,
    });
    const inner = listed ? childrenNamed(listed, "instance") : [];
    const rank = (transition: XmlElement): number =>
      inner.findIndex(({ attributes }) => attributes.trans === transition.attributes.id);
    for (const transition of substitutions.sort((a, b) => rank(a) - rank(b))) {
      roles[transitions.indexOf(transition)] = { subpage: this.pageInstances.length };
      this.addSubpage(transition, places, inner[rank(transition)]);
    }
    this.open.delete(page);
  }

  private addSubpage(transition: XmlElement, places: ReadonlyMap<string, number>, listed?: XmlElement): void {
    const { subpage, portsock = "" } = (childNamed(transition, "subst") as XmlElement).attributes;
    const page = this.pages.get(subpage);
    if (!page)
      throw netFault(
        `The subpage of ${quoted(labelOf(transition))} is missing. Save the net again in CPN Tools.`,
        transition,
      );
    const sockets = new Map<string, number>();
    for (const [, first, second] of portsock.matchAll(/\(\s*([^,()\s]+)\s*,\s*([^,()\s]+)\s*\)/g)) {
      const [port, socket] = places.has(second) ? [first, places.get(second)] : [second, places.get(first)];
      if (socket === undefined || (sockets.get(port) ?? socket) !== socket)
        throw netFault(
          `A port of ${quoted(labelOf(transition))} has no socket on this page, or has two. Assign it again.`,
          transition,
        );
      sockets.set(port, socket);
    }
    this.add(page, sockets, listed);
  }
}

export function flatten(file: CpnFile, leftOut: readonly XmlElement[] = []): FlatNet {
  return new Flattener(file, leftOut);
}
