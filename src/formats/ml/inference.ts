/** Infers the shape of an expression, by the method of Hindley and Milner. */

import { Locals, type Scope, typeKey } from "./scope.js";
import {
  functionShape,
  GENERIC,
  instanceOf,
  listShape,
  PLAIN_SHAPE,
  recordShape,
  resolved,
  type Shape,
  unify,
  variablesIn,
} from "./shapes.js";
import { type Clause, type Declaration, type Expression, postfix, type TypeSyntax } from "./syntax.js";

/** Its variables are generic. */
export function shapeOfType(type: TypeSyntax, scope: Scope, variables = new Map<string, Shape>()): Shape {
  const { name, labels } = type;
  const parts = type.parts.map((part) => shapeOfType(part, scope, variables));
  if (name === "->" || name === "{}") return { name, parts, labels };
  if ((name === "list" || name === "ms") && parts.length === 1) return listShape(parts[0]);
  if (!name.startsWith("'"))
    return parts.length > 0 ? { name, parts } : (scope.find(typeKey(name))?.shape?.() ?? PLAIN_SHAPE);
  if (!variables.has(name)) variables.set(name, {});
  return variables.get(name) as Shape;
}

export class Inference {
  private readonly scope: Scope;
  private readonly seesVariables: boolean;
  private readonly locals = new Locals<{ name: string; shape: Shape }>();
  /** Fields of records whose shape may become known only later. */
  private readonly selections: { record: Shape; label: string; field: Shape }[] = [];
  private level = 0;

  constructor(scope: Scope, seesVariables = false) {
    this.scope = scope;
    this.seesVariables = seesVariables;
  }

  whole(expression: Expression): Shape {
    const shape = this.shape(expression);
    this.settleSelections();
    return shape;
  }

  /** The shape of each of a declaration's names. */
  declared(declaration: Declaration): (name: string) => Shape {
    this.declare(declaration);
    return (name) => this.locals.find(name)?.shape ?? {};
  }

  private fresh(): Shape {
    return { level: this.level };
  }

  private settleSelections(): void {
    for (let pending = -1; pending !== this.selections.length; ) {
      pending = this.selections.length;
      for (const selection of this.selections.splice(0)) {
        if (resolved(selection.record).parts)
          unify(selection.record, recordShape([selection.field], [selection.label]));
        else this.selections.push(selection);
      }
    }
  }

  private alike(shapes: readonly Shape[]): Shape {
    const common = this.fresh();
    for (const shape of shapes) unify(common, shape);
    return common;
  }

  private shape(expression: Expression, isPattern = false): Shape {
    const inner = (part: Expression): Shape => this.shape(part, isPattern);
    switch (expression.kind) {
      case "constant":
        return PLAIN_SHAPE;
      case "name":
        return isPattern && this.scope.find(expression.name)?.kind !== "constant"
          ? this.bound(expression.name)
          : this.named(expression.name);
      case "as":
        return this.alike([this.bound(expression.name), inner(expression.inner)]);
      case "apply":
        return this.application(expression, inner);
      case "tuple":
        return recordShape(expression.items.map(inner));
      case "record":
        return this.record(expression.labels, expression.items.map(inner), expression.isOpen);
      case "select": {
        const field = this.fresh();
        return functionShape(this.record([expression.label], [field], true), field);
      }
      case "list":
        return listShape(this.alike(expression.items.map(inner)));
      case "sequence":
        return expression.items.map(inner)[expression.items.length - 1];
      case "fn":
        return this.clauses(expression.clauses);
      case "case":
      case "handle": {
        const [subject, result] = [inner(expression.subject), this.fresh()];
        unify(
          this.clauses(expression.clauses),
          expression.kind === "case"
            ? functionShape(subject, result)
            : functionShape(PLAIN_SHAPE, this.alike([subject, result])),
        );
        return result;
      }
      case "if":
        for (const { test } of expression.branches) inner(test);
        return this.alike([...expression.branches.map(({ body }) => inner(body)), inner(expression.otherwise)]);
      case "andalso":
      case "orelse":
        expression.items.forEach(inner);
        return PLAIN_SHAPE;
      case "let": {
        const { length } = this.locals;
        for (const declaration of expression.declarations) this.declare(declaration);
        const body = inner(expression.body);
        this.locals.remove(length);
        return body;
      }
      case "typed":
        return this.alike([instanceOf(shapeOfType(expression.type, this.scope), this.level), inner(expression.inner)]);
      default:
        return this.fresh();
    }
  }

  private application(expression: Expression, inner: (part: Expression) => Shape): Shape {
    const applied = (callee: Expression, argument: Shape): Shape => {
      const result = this.fresh();
      unify(this.shape(callee), functionShape(argument, result));
      return result;
    };
    const shapes: Shape[] = [];
    for (const part of postfix(expression)) {
      if ("left" in part) shapes.push(applied(part.callee, recordShape(shapes.splice(-2))));
      else shapes.push(part.kind === "apply" ? applied(part.callee, inner(part.argument)) : inner(part));
    }
    return shapes[0];
  }

  private record(labels: readonly string[], fields: readonly Shape[], isOpen: boolean): Shape {
    if (!isOpen) return recordShape(fields, labels);
    const record = this.fresh();
    for (const [index, label] of labels.entries()) this.selections.push({ record, label, field: fields[index] });
    return record;
  }

  private bound(name: string): Shape {
    const shape = this.fresh();
    this.locals.push({ name, shape });
    return shape;
  }

  private named(name: string): Shape {
    const shape = this.locals.find(name)?.shape ?? this.scope.find(name, this.seesVariables)?.shape?.();
    return instanceOf(shape ?? {}, this.level);
  }

  private clauses(clauses: readonly Clause[]): Shape {
    const { length } = this.locals;
    return this.alike(
      clauses.map(({ patterns, body }) => {
        const shape = patterns
          .map((pattern) => this.shape(pattern, true))
          .reduceRight((result, argument) => functionShape(argument, result), this.shape(body));
        this.locals.remove(length);
        return shape;
      }),
    );
  }

  private declare(declaration: Declaration): void {
    const first = this.locals.length;
    this.level++;
    if (declaration.kind === "local")
      for (const part of [...declaration.hidden, ...declaration.shown]) this.declare(part);
    if (declaration.kind === "val") {
      const values = declaration.bindings.map(({ value }) => this.shape(value));
      for (const [index, { pattern }] of declaration.bindings.entries())
        unify(this.shape(pattern, true), values[index]);
    }
    if (declaration.kind === "fun") {
      const shapes = declaration.bindings.map(({ name }) => this.bound(name));
      for (const [index, { value }] of declaration.bindings.entries()) unify(shapes[index], this.shape(value));
    }
    this.level--;
    this.settleSelections();
    // A field that is still unknown must stay the same variable for all who use it.
    const waiting = this.selections.flatMap(({ record, field }) => [...variablesIn(record), ...variablesIn(field)]);
    for (const variable of this.locals.from(first).flatMap(({ shape }) => variablesIn(shape))) {
      if (this.level === 0 || !waiting.includes(variable))
        variable.level = (variable.level ?? GENERIC) > this.level ? GENERIC : variable.level;
    }
  }
}
