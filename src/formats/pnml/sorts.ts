/** The colour sets of a symmetric net. A declaration is read only when it is used. */

import { combinations } from "../../text/collections.js";
import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { type ColourSet, integers, namedValues, products } from "../colour-sets.js";
import {
  attributeOf,
  checkLimit,
  checkParts,
  descendantsOf,
  integerIn,
  malformed,
  partsOf,
  tagOf,
  unsupported,
} from "./elements.js";

const MAX_SORT_SIZE = 100_000;
const MAX_SORT_PARTS = 100;

/** A value that is both a colour and one of ML. */
export type Token = null | boolean | number | string | readonly Token[];

export interface Sort extends ColourSet {
  /** Equal for sorts with the same values. */
  readonly key: string;
  /** How many simple sorts it is made of. */
  readonly width: number;
}

const simple = (key: string, set: ColourSet): Sort => ({ ...set, key, width: 1 });

export const DOT: Sort = simple("dot", namedValues(["()"], [null]));
export const BOOL: Sort = simple("bool", namedValues(["false", "true"], [false, true]));
/** For multiplicities. No place or variable has it. */
export const NUMBER: Sort = simple("number", integers(false));

/** A product of one sort is that sort, as GreatSPN writes every token as a tuple. */
export function productOf(components: readonly Sort[], element: XmlElement): Sort {
  if (components.length <= 1) return components[0] ?? DOT;
  const width = components.reduce((sum, sort) => sum + sort.width, 0);
  checkLimit(element, width, MAX_SORT_PARTS, "parts of a product");
  // Here the first part changes fastest. The order is that of the bindings, which seeds and links rely on.
  const values = () => combinations(components.map((sort) => sort.values()).reverse()).map((parts) => parts.reverse());
  return { ...products(components), key: `(${components.map(({ key }) => key)})`, width, values };
}

const DECLARED = ["namedsort", "variabledecl", "feconstant", "partition", "partitionelement", "namedoperator"];

export class Sorts {
  private readonly declarations = new Map<string, XmlElement[]>();
  private readonly known = new Map<XmlElement, Sort>();
  private readonly lists = new Map<string, Token[]>();
  private readonly open = new Set<XmlElement>();

  constructor(containers: readonly XmlElement[]) {
    for (const part of containers.flatMap((container) => partsOf(container, "declaration")).flatMap(descendantsOf)) {
      if (!DECLARED.includes(tagOf(part))) continue;
      const { id } = part.attributes;
      this.declarations.set(id, [...(this.declarations.get(id) ?? []).slice(0, DECLARED.length), part]);
    }
  }

  declaresConstant(id: string): boolean {
    return this.declarations.get(id)?.some((part) => !["namedsort", "variabledecl"].includes(tagOf(part))) ?? false;
  }

  /** What an attribute of `user` names. Some tools give a sort and a variable the same id. */
  declared(user: XmlElement, attribute: string, tags: readonly string[]): XmlElement {
    const id = attributeOf(user, attribute);
    const [found, other] = (this.declarations.get(id) ?? []).filter((part) => tags.includes(tagOf(part)));
    if (other) malformed(other, "shares its id", "Give it one of its own.");
    return found ?? malformed(user, `uses ${quoted(id)}, which is not declared as a ${tags[0]}`);
  }

  /** The sort that is the only child of `holder`. */
  within(holder: XmlElement): Sort {
    const [sort, other] = partsOf(holder);
    return sort && !other ? this.of(sort) : malformed(holder, "needs exactly one sort");
  }

  of(element: XmlElement): Sort {
    let sort = this.known.get(element);
    if (sort) return sort;
    if (this.open.has(element)) malformed(element, "is defined by itself");
    checkLimit(element, this.open.add(element).size, MAX_SORT_PARTS, "sorts inside each other");
    sort = this.read(element);
    this.open.delete(element);
    this.known.set(element, sort);
    return sort;
  }

  valuesOf(sort: Sort, user: XmlElement): Token[] {
    checkLimit(user, sort.size(), MAX_SORT_SIZE, "values of a sort that must be listed");
    const values = this.lists.get(sort.key) ?? (sort.values() as Token[]);
    this.lists.set(sort.key, values);
    return values;
  }

  private read(element: XmlElement): Sort {
    switch (tagOf(element)) {
      case "dot":
        return DOT;
      case "bool":
        return BOOL;
      case "usersort":
        return this.of(this.declared(element, "declaration", ["namedsort", "partition"]));
      case "namedsort":
        return this.within(element);
      case "productsort":
        return productOf(
          partsOf(element).map((part) => this.of(part)),
          element,
        );
      case "finiteintrange": {
        const [start, end] = ["start", "end"].map((name) =>
          integerIn(element, attributeOf(element, name), `its ${name}`, -Infinity),
        );
        return end < start
          ? malformed(element, "has an empty range")
          : simple(`${start}..${end}`, integers(false, [start, end]));
      }
      case "finiteenumeration":
      case "cyclicenumeration":
        checkParts(element, ["feconstant"]);
        return constants(element, partsOf(element));
      case "partition":
        return constants(element, partsOf(element, "partitionelement"));
      default:
        return unsupported(element, `the sort ${quoted(tagOf(element))}`, "Use the finite sorts of symmetric nets.");
    }
  }
}

/** A constant's value is its name, as a number if it looks like one. Ids serve where names repeat. */
function constants(sort: XmlElement, members: readonly XmlElement[]): Sort {
  const ids = members.map((member) => attributeOf(member, "id"));
  const names = members.map(({ attributes }) => attributes.name || attributes.id);
  const words = [names, ids].find((list) => new Set(list).size === list.length);
  if (!words || words.length === 0) malformed(sort, "needs one or more constants, each with an id of its own");
  const values = words.map((word) => (/^(0|-?[1-9]\d{0,14})$/.test(word) ? Number(word) : word));
  return simple(`@${sort.start}`, namedValues(words, values));
}
