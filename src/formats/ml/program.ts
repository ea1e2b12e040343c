/** Declarations at the top level, and the library that they start from. */

import { Compiler, constructorsOf } from "./compiler.js";
import { generatorMaker } from "./draws.js";
import { inInstance, withoutChance } from "./evaluation.js";
import { Inference, shapeOfType } from "./inference.js";
import { type Fixities, Parser } from "./parser.js";
import { type Frame, namesIn } from "./patterns.js";
import { PRELUDE } from "./prelude.js";
import { primitives } from "./primitives.js";
import { globalValue, type Meaning, type Names, once, Scope, typeKey } from "./scope.js";
import type { Declaration, Expression } from "./syntax.js";
import { timeLibrary } from "./time.js";
import { UNIT, type Value } from "./values.js";

/** For what is evaluated once: a draw in it could not be followed in all its ways, and all instances share it. */
function evaluatedOnce<Result>(evaluate: () => Result): () => Result {
  return once(() => withoutChance(() => inInstance(undefined, evaluate)));
}

function lazyNames(declaration: Declaration & { kind: "val" | "fun" }, scope: Scope): Names {
  const names =
    declaration.kind === "fun"
      ? declaration.bindings.map(({ name }) => name)
      : declaration.bindings.flatMap(({ pattern }) =>
          namesIn(pattern, (name) => scope.find(name)?.kind === "constant"),
        );
  const compiled = once(() => {
    const compiler = new Compiler(scope);
    const declare = compiler.declarations([declaration]);
    const frame = evaluatedOnce(() => {
      const values: Frame = [null];
      declare(values);
      return values;
    });
    return { compiler, frame };
  });
  const inferred = once(() => new Inference(scope).declared(declaration));
  const globalOf = (name: string): Meaning => ({
    kind: "value",
    link: once(() => {
      const { compiler, frame } = compiled();
      const read = compiler.nameCode(name);
      return { value: once(() => read(frame())), traits: compiler.traits };
    }),
    shape: () => inferred()(name),
  });
  return new Map(names.map((name) => [name, globalOf(name)]));
}

function namesOfAll(declarations: readonly Declaration[], outer: Scope): Names {
  let scope = new Scope(new Map(), outer);
  return new Map(
    declarations.flatMap((declaration) => {
      const names = declaredNames(declaration, scope);
      scope = scope.followedBy(names);
      return [...names];
    }),
  );
}

export function declaredNames(declaration: Declaration, scope: Scope): Names {
  switch (declaration.kind) {
    case "constructors":
      return constructorsOf(declaration, scope);
    case "local":
      return namesOfAll(declaration.shown, new Scope(namesOfAll(declaration.hidden, scope), scope));
    case "structure":
      return new Map(
        [...namesOfAll(declaration.body, scope)].map(([name, global]) => [`${declaration.name}.${name}`, global]),
      );
    case "open":
      return scope.opened(declaration.name);
    case "type":
      return new Map([
        [typeKey(declaration.name), globalValue(UNIT, "value", () => shapeOfType(declaration.type, scope))],
      ]);
    default:
      return lazyNames(declaration, scope);
  }
}

/** Reads a text that is all declarations. */
export function scopeAfter(parser: Parser, outer: Scope): Scope {
  const declarations = parser.declarations();
  parser.expect("");
  return new Scope(namesOfAll(declarations, outer), outer);
}

const library = once(() => {
  const fixities: Fixities = new Map();
  return { scope: scopeAfter(new Parser(PRELUDE, -PRELUDE.length, fixities), new Scope(primitives())), fixities };
});

/** The declarations so far. */
export class Program {
  scope: Scope;
  readonly fixities: Fixities = new Map(library().fixities);

  constructor(hasRealTime = false) {
    this.scope = new Scope(new Map([["Random.rand", generatorMaker()], ...timeLibrary(hasRealTime)]), library().scope);
  }

  parser(text: string, line: number): Parser {
    return new Parser(text, line, this.fixities);
  }

  /** The whole text must be one. */
  expression(text: string, line: number): Expression {
    const parser = this.parser(text, line);
    const expression = parser.expression();
    parser.accept(";");
    parser.expect("");
    return expression;
  }

  add(names: Names, gap?: string): void {
    this.scope = this.scope.followedBy(names, gap);
  }

  /** The value of an expression with no variables, as a function that computes it when it is first needed. */
  lazily(expression: () => Expression): () => Value {
    const { scope } = this;
    return evaluatedOnce(() => new Compiler(scope).code(expression())([null]));
  }
}
