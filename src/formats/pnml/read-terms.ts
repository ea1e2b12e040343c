/** Reads a symmetric net's terms from their elements. */

import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { DistinctNames } from "../collections.js";
import { attributeOf, integerIn, malformed, partOf, partsOf, tagOf, unsupported } from "./elements.js";
import { BOOL, DOT, NUMBER, type Sorts, type Token } from "./sorts.js";
import { Application, constant, OPERATORS, type Scalar, type Term, type Variable } from "./terms.js";

export class Terms {
  private readonly sorts: Sorts;
  private readonly variables = new Map<XmlElement, Variable>();
  private readonly names = new DistinctNames();

  constructor(sorts: Sorts) {
    this.sorts = sorts;
  }

  /** The term that is the only child of `holder`. */
  within(holder: XmlElement): Term {
    const [term, other] = partsOf(holder);
    return term && !other ? this.read(term) : malformed(holder, "needs exactly one term here");
  }

  private read(element: XmlElement): Term {
    const { sorts } = this;
    const tag = tagOf(element);
    const call = (): Application =>
      new Application(
        element,
        partsOf(element).map((part) => (tagOf(part) === "subterm" ? this.within(part) : this.read(part))),
      );
    switch (tag) {
      case "variable":
        return this.variable(sorts.declared(element, "refvariable", ["variabledecl"]));
      case "useroperator":
        // TAPAAL names the plain token as if it were declared.
        return element.attributes.declaration === "dot" && !sorts.declaresConstant("dot")
          ? constant(DOT, null)
          : this.member(element);
      case "dotconstant":
        return constant(DOT, null);
      case "booleanconstant": {
        const value = attributeOf(element, "value");
        if (!/^(true|false|0|1)$/.test(value)) malformed(element, `has ${quoted(value)} for true or false`);
        return constant(BOOL, value === "true" || value === "1");
      }
      case "numberconstant":
        return constant(NUMBER, integerIn(element, attributeOf(element, "value"), "a number"));
      case "finiteintrangeconstant": {
        const sort = sorts.within(element);
        const value = integerIn(element, attributeOf(element, "value"), "a number", -Infinity);
        return sort.text(value) ? constant(sort, value) : malformed(element, `has ${value} out of range`);
      }
      case "all":
      case "empty": {
        const sort = sorts.within(element);
        const values = tag === "all" ? sorts.valuesOf(sort, element) : [];
        return { sort, variables: [], text: tag, most: values.length, tokens: () => values };
      }
      case "partitionelementof":
        return this.classOf(call());
      default:
        return (OPERATORS.get(tag) ?? unsupported(element, `the operator ${quoted(tag)}`))(call());
    }
  }

  private variable(declaration: XmlElement): Scalar {
    const { name: label, id } = declaration.attributes;
    // Only letters and digits, so that no variable's name is the text of another term.
    const variable = this.variables.get(declaration) ?? {
      name: this.names.claim((label || id).replace(/[^\p{L}\d]/gu, "_").replace(/^(?=\d|true$|false$|$)/, "_")),
      sort: this.sorts.within(declaration),
    };
    this.variables.set(declaration, variable);
    const { name, sort } = variable;
    return { sort, variables: [variable], text: name, variable, value: (binding) => binding[name] };
  }

  private member(user: XmlElement): Scalar {
    const member = this.sorts.declared(user, "declaration", ["feconstant", "partitionelement", "namedoperator"]);
    if (tagOf(member) === "namedoperator")
      unsupported(user, `the named operator ${quoted(member.attributes.id)}`, "Write its term in its place.");
    const owner = member.parent as XmlElement;
    const sort = this.sorts.of(owner);
    const index = partsOf(owner, tagOf(member)).indexOf(member);
    return index < sort.size() && sort.key === `@${owner.start}`
      ? constant(sort, sort.values()[index] as Token)
      : malformed(member, "is outside an enumeration");
  }

  private classOf(call: Application): Scalar {
    const partition = this.sorts.declared(call.element, "refpartition", ["partition"]);
    const sort = this.sorts.of(partition);
    const whole = this.sorts.of(partOf(partition, "usersort") ?? malformed(partition, "names no sort"));
    const [term] = call.scalars(1, whole);
    const classes = new Map<Token, Token>();
    for (const [index, part] of partsOf(partition, "partitionelement").entries()) {
      for (const user of partsOf(part)) {
        const member = this.member(user);
        if (member.sort !== whole || classes.has(member.value({}))) malformed(part, "has a stray or repeated constant");
        classes.set(member.value({}), sort.values()[index] as Token);
      }
    }
    if (classes.size !== whole.size()) malformed(partition, "leaves out a constant of its sort");
    return call.scalar(sort, (binding) => classes.get(term.value(binding)) as Token);
  }
}
