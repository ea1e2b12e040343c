/** Reads the declaration of a colour set. Its ranges are evaluated only if the set is used. */

import { quoted } from "../../text/safe.js";
import { elementsIn, type XmlElement } from "../../text/xml.js";
import {
  type ColourSet,
  integers,
  lists,
  namedValues,
  products,
  reals,
  strings,
  subsets,
  unions,
} from "../colour-sets.js";
import { truth } from "../ml/compiler.js";
import { withoutChance } from "../ml/evaluation.js";
import { globalConstructor, globalValue, type Meaning, type Names, once, refusal } from "../ml/scope.js";
import { PLAIN_SHAPE } from "../ml/shapes.js";
import { mlFault } from "../ml/syntax.js";
import { call, equal, itemsOf, show, Tagged, UNIT, type Value } from "../ml/values.js";
import type { Members } from "./colour-functions.js";

/** A declaration, whether the file has it as XML or as text. It is nested as the XML is. An "id" has a text, and an "ml" a value. */
export interface Form {
  readonly name: string;
  readonly parts: readonly Form[];
  readonly text?: string;
  readonly value?: () => Value;
}

export function formOf(element: XmlElement, evaluated: (ml: XmlElement) => () => Value): Form {
  const { name } = element;
  if (name === "id") return { name, parts: [], text: element.text.trim() };
  if (name === "ml") return { name, parts: [], value: evaluated(element) };
  return { name, parts: elementsIn(element).map((part) => formOf(part, evaluated)) };
}

export function partNamed(form: Form, name: string): Form | undefined {
  return form.parts.find((part) => part.name === name);
}

function partsNamed(form: Form, name: string): Form[] {
  return form.parts.filter((part) => part.name === name);
}

export function idsIn(form: Form | undefined): string[] {
  return form?.parts.flatMap(({ text }) => text ?? []) ?? [];
}

function valuesIn(form: Form): (() => Value)[] {
  return form.parts.flatMap(({ value }) => value ?? []);
}

export type SetOf = () => ColourSet;

export interface ColourDeclaration {
  readonly setOf: SetOf;
  /** The constructors and constants that it brings. */
  readonly names: Names;
  readonly members?: Members;
}

/** A colour set as it is declared at this point. */
type Named = (name: string) => ColourDeclaration;

function constants(names: readonly string[], values: Value[], areDeclared = true): ColourDeclaration {
  const declared = areDeclared
    ? names.map((name, index): [string, Meaning] => [name, globalValue(values[index], "constant", () => PLAIN_SHAPE)])
    : [];
  return { setOf: once(() => namedValues(names, values)), names: new Map(declared) };
}

function union(kinds: [name: string, setOf?: SetOf][]): ColourDeclaration {
  return {
    setOf: once(() => unions(new Map(kinds.map(([name, setOf]) => [name, setOf?.()])))),
    names: new Map(kinds.map(([name, setOf]) => [name, globalConstructor(name, setOf && (() => setOf().shape))])),
    members: { kinds: kinds.map(([name]) => name) },
  };
}

function subset(form: Form, named: Named): ColourDeclaration {
  const { setOf, members } = named(idsIn(form)[0]);
  const [by, listing] = [partNamed(form, "by"), partNamed(form, "with")];
  const given = valuesIn(by ?? listing ?? form);
  const make = (): ColourSet => {
    if (given.length !== 1) throw mlFault("A subset has neither a function nor a list. Declare it again.");
    if (by) return subsets(setOf(), (value) => truth(withoutChance(() => call(given[0](), value))));
    const listed = [...new Map(itemsOf(given[0]()).map((value) => [show(value), value])).values()];
    return subsets(setOf(), (value) => listed.some((other) => equal(value, other)), listed);
  };
  return { setOf: once(make), names: new Map(), members };
}

/** `form` is the part that says what kind of set it is. */
export function colourDeclaration(form: Form, named: Named, hasRealTime: boolean): ColourDeclaration {
  const restriction = partNamed(form, "with");
  const rangeIn = (holder: Form | undefined): (() => Value[] | undefined) => {
    const ends = holder && valuesIn(holder);
    return () => {
      if (ends && ends.length !== 2) throw mlFault("A colour set's range lacks an end. Declare it again.");
      return ends?.map((end) => end());
    };
  };
  const range = rangeIn(restriction);
  const plain = (make: () => ColourSet, members?: Members): ColourDeclaration => ({
    setOf: once(make),
    names: new Map(),
    members,
  });
  const partsIn = (names: string[]): (() => ColourSet[]) => {
    const parts = names.map(named);
    return () => parts.map(({ setOf }) => setOf());
  };
  switch (form.name) {
    case "unit":
      return constants(restriction ? idsIn(restriction).slice(0, 1) : ["()"], [UNIT], restriction !== undefined);
    case "bool":
      return constants(
        restriction ? idsIn(restriction).slice(0, 2) : ["false", "true"],
        [false, true],
        restriction !== undefined,
      );
    case "enum":
      return constants(
        idsIn(form),
        idsIn(form).map((name) => new Tagged(name)),
      );
    case "int":
    case "intinf":
      return plain(() => integers(form.name === "intinf", range()));
    case "real":
      return plain(() => reals(range()));
    case "string": {
      const lengths = rangeIn(restriction && partNamed(restriction, "and"));
      return plain(() => strings(range(), lengths()));
    }
    case "index": {
      const ends = rangeIn(form);
      return union([[idsIn(form)[0] ?? "", once(() => integers(false, ends()))]]);
    }
    case "list": {
      const { setOf } = named(idsIn(form)[0]);
      return plain(() => lists(setOf(), range()));
    }
    case "product": {
      const parts = partsIn(idsIn(form));
      return plain(() => products(parts()), { parts: idsIn(form).length });
    }
    case "record": {
      const fields = partsNamed(form, "recordfield").map(idsIn);
      const [labels, parts] = [fields.map(([label]) => label), partsIn(fields.map(([, set]) => set))];
      return plain(() => products(parts(), labels), { labels });
    }
    case "union":
      return union(
        partsNamed(form, "unionfield").map((field) => {
          const [type] = idsIn(partNamed(field, "type"));
          return [idsIn(field)[0] ?? "", type === undefined ? undefined : named(type).setOf];
        }),
      );
    case "subset":
      return subset(form, named);
    case "time":
      return plain(() => (hasRealTime ? reals() : integers(true)));
    case "alias":
      return { ...named(idsIn(form)[0]), names: new Map() };
    default:
      return plain(() => {
        throw refusal(`A colour set of the kind ${quoted(form.name)}`, "something");
      });
  }
}
