/** The markings and arcs of a place/transition net. */

import type { Colour } from "../../nets/colour.js";
import type { TransitionDefinition } from "../../nets/definition.js";
import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { readCount, type Scope } from "../plain/formula.js";
import { MAX_TOKENS, type PlainArc, plainTransition, TokenBudget } from "../plain/transition.js";
import { integerIn, malformed, settingOf, unsupported } from "./elements.js";
import type { Arc, NetNode, Structure } from "./structure.js";

const isFormula = (text: string): boolean => /#\(|cap\(/.test(text);
const capacityOf = ({ element }: NetNode): number =>
  integerIn(element, settingOf(element, "capacity") ?? "0", "its capacity");

/** A count, or PIPE's list of classes and counts, such as "Default,2,Red,1". */
function classesIn(text: string): [token: Colour, count: string][] {
  const words = /^[^\d\s-][^,(]*,/.test(text) ? text.split(/,(?![^()]*\))/) : ["Default", text];
  return words.flatMap((word, index) =>
    index % 2 === 1 ? [] : [[/^default$/i.test(word.trim()) ? null : word.trim(), words[index + 1] ?? ""]],
  );
}

export class PlainNet {
  readonly places: Record<string, readonly Colour[]> = {};
  private readonly structure: Structure;
  /** The places that may hold other tokens than plain ones. */
  private readonly classed = new Set<NetNode>();
  private readonly budget = new TokenBudget();

  constructor(structure: Structure) {
    this.structure = structure;
    for (const place of structure.places) {
      const { element, name, arcs } = place;
      const marking = settingOf(element, "initialMarking") ?? "0";
      this.places[name] = this.tokensIn(element, marking, "its marking");
      const classes = [marking, ...arcs.map((arc) => this.weightOf(arc))].flatMap(classesIn);
      if (classes.some(([token, count]) => token !== null && Number(count) !== 0)) this.classed.add(place);
      if (this.places[name].length > (capacityOf(place) || Infinity))
        unsupported(element, "more tokens than its capacity", "Raise the capacity.");
    }
  }

  transition({ arcs }: NetNode): TransitionDefinition {
    return plainTransition(arcs.flatMap((arc) => this.plainArcs(arc)));
  }

  /** For one of PIPE's formulas, which name places by their ids. */
  scope(element: XmlElement, what: string, text: string): Scope {
    const { places } = this.structure;
    return {
      place: (id, tokenClass) => {
        const place =
          places.find((node) => node.element.attributes.id === id) ?? places.find(({ name }) => name === id);
        if (place && tokenClass && (this.classed.has(place) || !/^default$/i.test(tokenClass)))
          unsupported(element, `a count of one class of token in ${what}`, "Give each class a place of its own.");
        return place?.name;
      },
      capacity: (name) => capacityOf(places.find((place) => place.name === name) as NetNode),
      fail: (fault, fix) => malformed(element, `has ${what} ${quoted(text)}, which ${fault}`, fix),
    };
  }

  private weightOf({ element }: Arc): string {
    return this.structure.resolved(settingOf(element, "inscription", "weight") ?? "1");
  }

  private plainArcs(arc: Arc): PlainArc[] {
    const { element, kind, place } = arc;
    const [weight, ends] = [this.weightOf(arc), { kind, place: place.name, capacity: capacityOf(place) }];
    if (this.classed.has(place) && (kind === "inhibitor" || kind === "reset" || isFormula(weight))) {
      const feature = isFormula(weight) ? "a formula" : `the type "${kind}"`;
      unsupported(element, `${feature} on a place with several classes of token`);
    }
    if (!isFormula(weight)) {
      const tokens = this.tokensIn(element, weight, "its weight");
      if (kind === "inhibitor" && tokens.length === 0)
        unsupported(element, "an inhibitor's weight of 0", "Give it 1 or more.");
      return [{ ...ends, tokens }];
    }
    const [, formula] = classesIn(weight).find(([, count]) => isFormula(count)) ?? ["", weight];
    const tokens = readCount(formula, this.scope(element, "the weight", formula), MAX_TOKENS, false);
    // In PIPE an input place needs a token, also where the formula gives 0.
    return kind === "input"
      ? [
          { ...ends, tokens },
          { ...ends, kind: "test", tokens: [null] },
        ]
      : [{ ...ends, tokens }];
  }

  private tokensIn(element: XmlElement, text: string, what: string): Colour[] {
    return classesIn(text).flatMap(([token, count]) =>
      new Array<Colour>(this.budget.spend(integerIn(element, count, what), element)).fill(token),
    );
  }
}
