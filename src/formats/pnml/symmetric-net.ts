/** The markings, arcs and guards of a symmetric net. */

import type { Colour } from "../../nets/colour.js";
import { bindingArc } from "../../nets/compile-rule.js";
import type { ArcExpression, TransitionDefinition, Variables } from "../../nets/definition.js";
import { sameData } from "../../nets/purity.js";
import type { XmlElement } from "../../text/xml.js";
import { TokenBudget } from "../plain/transition.js";
import { labelOf, malformed, partOf, partsOf, unsupported } from "./elements.js";
import { Terms } from "./read-terms.js";
import { BOOL, DOT, type Sort, Sorts } from "./sorts.js";
import type { Arc, NetNode, Structure } from "./structure.js";
import { asBag, type Scalar, type Term, type Variable } from "./terms.js";

/** One term of the sum on an arc. */
interface Addend {
  readonly place: string;
  readonly term: Term;
}

const ONE_DOT: Scalar = { sort: DOT, variables: [], text: "()", value: () => null };

function addendsOf(term: Term): readonly Term[] {
  return "addends" in term && term.addends ? term.addends.flatMap(addendsOf) : [term];
}

/** Single tokens that have variables count as bound, whichever arc gives the variables their values. */
function isPicked({ term }: Addend): boolean {
  return term.variables.length > 0 && ("value" in term || term.isCopies === true);
}

/** The variables that a token which matches the term gives away, each with the way to it. */
function exposedBy(term: Scalar, path: readonly number[] = []): [Variable, readonly number[]][] {
  if (term.variable) return [[term.variable, path]];
  return term.components?.flatMap((part, index) => exposedBy(part, [...path, index])) ?? [];
}

/** Binds variables from tokens. A tuple's token gets the tuple's text as its name, and is then taken apart. */
class Binder {
  readonly bind: Record<string, string[]> = {};
  readonly choose: NonNullable<TransitionDefinition["choose"]> = {};
  readonly tests: ((variables: Variables) => boolean)[] = [];
  readonly bound = new Set<Variable>();

  /** Whether the addend binds something new, and so is dealt with. */
  accepts({ place, term }: Addend): boolean {
    if (!("value" in term)) return false;
    const fresh = exposedBy(term).filter(([variable]) => !this.bound.has(variable));
    if (fresh.length === 0) return false;
    for (const [variable] of fresh) this.bound.add(variable);
    const { text } = term;
    this.bind[place] = [...(Object.hasOwn(this.bind, place) ? this.bind[place] : []), text];
    if (term.variable) return true;
    for (const [{ name }, path] of fresh)
      this.choose[name] = (variables) => [path.reduce((part, index) => part[index], variables[text])];
    this.tests.push((variables) => sameData(term.value(variables), variables[text]));
    return true;
  }
}

/** A label's text is only a comment on its structure. */
function structureOf(parent: XmlElement, tag: string): XmlElement | undefined {
  const label = partOf(parent, tag);
  const structure = partOf(label, "structure");
  if (label && partsOf(structure).length === 0) {
    if (partOf(label, "text")?.text.trim()) unsupported(label, `<${tag}> as text alone`, "Save it with a <structure>.");
    return undefined;
  }
  return structure;
}

export class SymmetricNet {
  readonly places: Record<string, readonly Colour[]> = {};
  private readonly sorts: Sorts;
  private readonly terms: Terms;
  private readonly sortOf = new Map<NetNode, Sort>();
  private readonly budget = new TokenBudget();

  constructor({ containers, places }: Structure) {
    this.sorts = new Sorts(containers);
    this.terms = new Terms(this.sorts);
    for (const place of places) {
      const { element, name } = place;
      const type = structureOf(element, "type");
      this.sortOf.set(place, type ? this.sorts.within(type) : DOT);
      if ((labelOf(element, "capacity") ?? "0") !== "0") unsupported(element, "a capacity in a symmetric net");
      const marking = this.termOn(place, element, "hlinitialMarking");
      if (!marking && (labelOf(element, "initialMarking") ?? "0") !== "0")
        unsupported(element, "a plain marking in a symmetric net", "Give it an <hlinitialMarking>.");
      if (marking?.variables.length) malformed(element, "has a variable in its marking");
      this.places[name] = marking ? this.constantTokens(marking, element) : [];
    }
  }

  transition({ element, arcs }: NetNode): TransitionDefinition {
    const addends = (kind: Arc["kind"]): Addend[] =>
      arcs
        .filter((arc) => arc.kind === kind)
        .flatMap((arc) => addendsOf(this.inscription(arc)).map((term) => ({ place: arc.place.name, term })));
    const inhibit = arcs.filter(({ kind }) => kind !== "input" && kind !== "output").map((arc) => this.inhibitor(arc));
    const [inputs, outputs] = [addends("input"), addends("output")];
    const binder = new Binder();
    const { bind, choose, tests, bound } = binder;
    // The terms that show the most variables go first, which leaves the fewest tokens to combine.
    const reach = ({ term }: Addend): number => ("value" in term ? exposedBy(term).length : 0);
    const taken = [...inputs].sort((a, b) => reach(b) - reach(a)).filter((addend) => !binder.accepts(addend));
    const condition = this.condition(element);
    if (condition) tests.push((variables) => condition.value(variables) === true);
    const used = [...inputs, ...outputs].flatMap(({ term }) => term.variables).concat(condition?.variables ?? []);
    for (const variable of used)
      if (!bound.has(variable)) choose[variable.name] = this.sorts.valuesOf(variable.sort, element);
    const take = this.expressions(
      taken.filter((addend) => !isPicked(addend)),
      element,
    );
    for (const [place, picked] of Object.entries(this.expressions(taken.filter(isPicked), element)))
      take[place] = bindingArc(picked, Object.hasOwn(take, place) ? take[place] : []);
    return {
      bind,
      choose,
      take,
      give: this.expressions(outputs, element),
      inhibit,
      ...(tests.length > 0 && { guard: (variables) => tests.every((test) => test(variables)) }),
    };
  }

  private condition(transition: XmlElement): Scalar | undefined {
    const structure = structureOf(transition, "condition");
    if (!structure) return undefined;
    const term = this.terms.within(structure);
    return "value" in term && term.sort === BOOL ? term : malformed(structure, "has a guard that is not true or false");
  }

  private inhibitor(arc: Arc): string {
    const term = arc.kind === "inhibitor" ? this.inscription(arc) : undefined;
    if (term?.sort === DOT && term.variables.length === 0 && asBag(term).tokens({}).length === 1) return arc.place.name;
    const fix = "There, only an inhibitor of one plain token is supported.";
    return unsupported(arc.element, `the type "${arc.kind}" in a symmetric net`, fix);
  }

  private inscription({ place, element }: Arc): Term {
    const term = this.termOn(place, element, "hlinscription");
    if (term) return term;
    const isPlain = this.sortOf.get(place) === DOT && (labelOf(element, "inscription") ?? "1") === "1";
    return isPlain ? ONE_DOT : malformed(element, "has no <hlinscription>", "Say which tokens it moves.");
  }

  private termOn(place: NetNode, element: XmlElement, tag: string): Term | undefined {
    const structure = structureOf(element, tag);
    if (!structure) return undefined;
    const term = this.terms.within(structure);
    return term.sort.key === this.sortOf.get(place)?.key
      ? term
      : malformed(structure, "has tokens of another sort than the place's");
  }

  private constantTokens(term: Term, owner: XmlElement): readonly Colour[] {
    const bag = asBag(term);
    this.budget.spend(bag.most, owner);
    return bag.tokens({});
  }

  private expressions(addends: readonly Addend[], owner: XmlElement): Record<string, ArcExpression> {
    return Object.fromEntries(
      [...new Set(addends.map(({ place }) => place))].map((place): [string, ArcExpression] => {
        const bags = addends.filter((addend) => addend.place === place).map(({ term }) => asBag(term));
        if (bags.every(({ variables }) => variables.length === 0))
          return [place, bags.flatMap((bag) => this.constantTokens(bag, owner))];
        return [
          place,
          bags.length === 1 ? bags[0].tokens : (variables) => bags.flatMap((bag) => bag.tokens(variables)),
        ];
      }),
    );
  }
}
