/** Compiles expressions into closures. No text of a net ever becomes JavaScript. */

import { quoted } from "../../text/safe.js";
import { integer } from "./arithmetic.js";
import { shapeOfType } from "./inference.js";
import { type Frame, type Matcher, matcherOf } from "./patterns.js";
import { globalConstructor, Locals, type Meaning, type Names, type Scope, type Trait, unknownName } from "./scope.js";
import {
  type Clause,
  type Declaration,
  type Expression,
  type Infix,
  infixNode,
  infixOf,
  mlFault,
  type NodeOf,
  postfix,
  tupleLabels,
} from "./syntax.js";
import {
  type Closure,
  call,
  Fields,
  fieldOf,
  listOf,
  mistyped,
  Raised,
  raise,
  Tagged,
  tailCall,
  type Value,
} from "./values.js";

export type Code = (frame: Frame) => Value;

/** A name in a function: a slot of the frame at some depth, or a local constructor. */
interface Local {
  readonly name: string;
  readonly depth: number;
  readonly slot: number;
  readonly global?: Meaning;
}

/** Operands and operators. A longer chain runs in a loop, since its closures would nest too deeply. */
const LONGEST_NESTED_CHAIN = 32;

function reader(slot: number, levelsUp: number): Code {
  if (levelsUp === 0) return (frame) => frame[slot];
  const outer = reader(slot, levelsUp - 1);
  return (frame) => outer(frame[0] as Frame);
}

export function truth(value: Value): boolean {
  return typeof value === "boolean" ? value : mistyped("true or false", value);
}

function firstThatHolds(branches: readonly (readonly Code[])[], otherwise: Code): Code {
  return (frame) => {
    for (const branch of branches) if (truth(branch[0](frame))) return branch[1](frame);
    return otherwise(frame);
  };
}

export class Compiler {
  /** Of all that was compiled. */
  readonly traits = new Set<Trait>();
  private readonly scope: Scope;
  /** For an inscription: gives the slot of one of the net's variables in the outermost frame. */
  private readonly variableSlot?: (name: string, variable: Meaning) => number;
  private readonly locals = new Locals<Local>();
  private depth = 0;
  /** For each frame that is open, how many slots it has. */
  private readonly slots = [1];

  constructor(scope: Scope, variableSlot?: Compiler["variableSlot"]) {
    this.scope = scope;
    this.variableSlot = variableSlot;
  }

  /** Of the outermost frame, whatever is being compiled. */
  newOuterSlot(): number {
    return this.slots[0]++;
  }

  code(expression: Expression, isTail = false): Code {
    switch (expression.kind) {
      case "constant":
        return () => expression.value;
      case "name":
        return this.nameCode(expression.name, expression.line);
      case "apply":
        return this.application(expression, isTail);
      case "sequence": {
        const steps = expression.items.map((item, at, { length }) => this.code(item, isTail && at === length - 1));
        return (frame) => steps.reduce<Value>((_, step) => step(frame), null);
      }
      case "tuple":
      case "list":
      case "record":
        return this.compound(expression);
      case "select": {
        const select = (record: Value): Value => fieldOf(record, expression.label);
        return () => select;
      }
      case "fn":
        return this.closure(expression.clauses);
      case "case": {
        const [subject, match] = [
          this.code(expression.subject),
          this.match(expression.clauses, isTail, () => raise("Match")),
        ];
        return (frame) => match(subject(frame), frame);
      }
      case "handle":
        return this.handler(expression);
      case "if": {
        const branches = expression.branches.map(({ test, body }) => [this.code(test), this.code(body, isTail)]);
        return firstThatHolds(branches, this.code(expression.otherwise, isTail));
      }
      case "andalso":
      case "orelse": {
        const tests = expression.items.map((item, at, { length }) => this.code(item, isTail && at === length - 1));
        const [last, deciding] = [tests.pop() as Code, expression.kind === "orelse"];
        return (frame) => {
          for (const test of tests) if (truth(test(frame)) === deciding) return deciding;
          return last(frame);
        };
      }
      case "let":
        return this.nested(() => {
          const [declare, body] = [this.declarations(expression.declarations), this.code(expression.body, isTail)];
          return (frame) => {
            declare(frame);
            return body(frame);
          };
        });
      case "raise": {
        const inner = this.code(expression.inner);
        return (frame) => {
          const exception = inner(frame);
          throw exception instanceof Tagged ? new Raised(exception) : mistyped("an exception", exception);
        };
      }
      case "typed": {
        if (!/^IntInf\.|^LargeInt\./.test(expression.type.name)) return this.code(expression.inner, isTail);
        const inner = this.code(expression.inner);
        return (frame) => BigInt(integer(inner(frame)));
      }
      default:
        throw mlFault('"_" and "as" belong in patterns. Write a value here.');
    }
  }

  /** Afterwards their names can be compiled. */
  declarations(declarations: readonly Declaration[]): (frame: Frame) => void {
    const steps = declarations.map((declaration) => this.declaration(declaration));
    return (frame) => {
      for (const step of steps) step(frame);
    };
  }

  private declaration(declaration: Declaration): (frame: Frame) => void {
    if (declaration.kind === "val") {
      const values = declaration.bindings.map(({ value }) => this.code(value));
      const matchers = declaration.bindings.map(({ pattern }) => this.pattern(pattern));
      return (frame) => matchers.every((matches, index) => matches(values[index](frame), frame)) || raise("Bind");
    }
    if (declaration.kind === "fun") {
      const slots = declaration.bindings.map(({ name }) => this.bind(name));
      const values = declaration.bindings.map(({ value }) => this.code(value));
      return (frame) => {
        for (let index = 0; index < slots.length; index++) frame[slots[index]] = values[index](frame);
      };
    }
    if (declaration.kind === "local") {
      const first = this.locals.length;
      const hidden = this.declarations(declaration.hidden);
      const end = this.locals.length;
      const shown = this.declarations(declaration.shown);
      this.locals.remove(first, end);
      return (frame) => [hidden(frame), shown(frame)];
    }
    if (declaration.kind === "structure")
      throw mlFault("A structure can't be declared inside an expression. Move it out.");
    const names =
      declaration.kind === "open"
        ? this.scope.opened(declaration.name)
        : declaration.kind === "constructors"
          ? constructorsOf(declaration, this.scope)
          : [];
    for (const [name, global] of names) this.locals.push({ name, depth: 0, slot: 0, global });
    return () => undefined;
  }

  private nested<Result>(compile: () => Result): Result {
    const { length } = this.locals;
    const result = compile();
    this.locals.remove(length);
    return result;
  }

  private bind(name: string): number {
    const slot = this.slots[this.depth]++;
    this.locals.push({ name, depth: this.depth, slot });
    return slot;
  }

  private globalOf(name: string, seesVariables: boolean): Meaning | undefined {
    const local = this.locals.find(name);
    return local ? local.global : this.scope.find(name, seesVariables);
  }

  private pattern(pattern: Expression): Matcher {
    return matcherOf(pattern, {
      constructorOf: (name) => this.globalOf(name, false),
      bind: (name) => {
        const slot = this.bind(name);
        return (value, frame) => {
          frame[slot] = value;
          return true;
        };
      },
      other(part) {
        if (part.kind === "wildcard") return () => true;
        const callee = part.kind === "apply" && part.callee.kind === "name" ? part.callee : undefined;
        throw callee?.name === "ref"
          ? unknownName("ref", callee.line)
          : mlFault(
              `A pattern uses ${callee ? quoted(callee.name) : "an expression"}, which is no constructor. Correct it.`,
              callee?.line,
            );
      },
    });
  }

  nameCode(name: string, line?: number): Code {
    const local = this.locals.find(name);
    if (local && !local.global) return reader(local.slot, this.depth - local.depth);
    const global = this.globalOf(name, this.variableSlot !== undefined);
    if (!global) throw unknownName(name, line, this.scope.gap);
    if (global.kind === "variable" && this.variableSlot) return reader(this.variableSlot(name, global), this.depth);
    const { value, traits = [] } = global.link();
    for (const trait of traits) this.traits.add(trait);
    return value;
  }

  /** With (a ++ b) ++ c as a ++ (b ++ c), which copies each list once. */
  private regrouped(expression: Expression): Infix | undefined {
    const isAppend = ({ callee }: Infix): boolean => this.globalOf(callee.name, true)?.isAppend === true;
    let whole = infixOf(expression);
    while (whole && isAppend(whole)) {
      const first = infixOf(whole.left);
      if (!first || !isAppend(first)) break;
      whole = { ...first, right: infixNode({ ...whole, left: first.right }) };
    }
    return whole;
  }

  private chain(parts: readonly (Expression | Infix)[]): Code {
    const steps = parts.map((part): ((values: Value[], frame: Frame) => Value) => {
      if (!("left" in part)) {
        const operand = this.code(part);
        return (_, frame) => operand(frame);
      }
      const [operator, binary] = [this.code(part.callee), this.globalOf(part.callee.name, true)?.binary];
      return (values, frame) => {
        const pair = values.splice(-2);
        return binary ? binary(pair[0], pair[1]) : call(operator(frame), pair);
      };
    });
    return (frame) => {
      const values: Value[] = [];
      for (const step of steps) values.push(step(values, frame));
      return values[0];
    };
  }

  private application(expression: NodeOf<"apply">, isTail: boolean): Code {
    const { callee, argument } = expression;
    const infix = infixOf(expression);
    if (infix) {
      // Only the operands go into a loop, so that a tail call stays one.
      const [left, right] = [infix.left, infix.right].map((operand) => {
        const parts = postfix(operand, (part) => this.regrouped(part));
        return parts.length > LONGEST_NESTED_CHAIN ? this.chain(parts) : this.code(operand);
      });
      const binary = this.globalOf(infix.callee.name, true)?.binary;
      if (binary) return (frame) => binary(left(frame), right(frame));
      const [operator, apply] = [this.code(callee), isTail ? tailCall : call];
      return (frame) => apply(operator(frame), [left(frame), right(frame)]);
    }
    const [target, given] = [this.code(callee), this.code(argument)];
    return isTail ? (frame) => tailCall(target(frame), given(frame)) : (frame) => call(target(frame), given(frame));
  }

  private compound(expression: NodeOf<"tuple" | "record">): Code {
    const parts = expression.items.map((item) => this.code(item));
    const values = (frame: Frame): Value[] => {
      const found = new Array<Value>(parts.length);
      for (let index = 0; index < parts.length; index++) found[index] = parts[index](frame);
      return found;
    };
    if (expression.kind !== "record") return expression.kind === "tuple" ? values : (frame) => listOf(values(frame));
    if (expression.isOpen) throw mlFault('"..." belongs in a pattern. Write all the fields.');
    // {2 = b, 1 = a} is a tuple, but is evaluated in the order written.
    const numbers = tupleLabels(parts.length);
    const isTuple = parts.length > 1 && numbers.every((label) => expression.labels.includes(label));
    const labels = isTuple ? numbers : expression.labels.toSorted();
    const order = labels.map((label) => expression.labels.indexOf(label));
    return (frame) => {
      const written = values(frame);
      const ordered = order.map((index) => written[index]);
      return isTuple ? ordered : new Fields(labels, ordered);
    };
  }

  /** Several patterns in a clause are matched as a tuple. */
  private match(
    clauses: readonly Clause[],
    isTail: boolean,
    otherwise: (value: Value) => Value,
  ): (value: Value, frame: Frame) => Value {
    const compiled = clauses.map(({ patterns, body }) =>
      this.nested(() => ({
        matches: this.pattern(patterns.length === 1 ? patterns[0] : { kind: "tuple", items: patterns }),
        body: this.code(body, isTail),
      })),
    );
    return (value, frame) => {
      for (const { matches, body } of compiled) if (matches(value, frame)) return body(frame);
      return otherwise(value);
    };
  }

  private closure(clauses: readonly Clause[]): Code {
    this.slots[++this.depth] = 1;
    const match = this.match(clauses, true, () => raise("Match"));
    const slots = this.slots[this.depth--];
    const arity = clauses[0].patterns.length;
    return (outer) => {
      const run = (argument: Value): Value => {
        const frame = new Array<Value>(slots);
        frame[0] = outer;
        return match(argument, frame);
      };
      const gather =
        (earlier: Value[]): Closure =>
        (argument) =>
          earlier.length + 1 === arity ? run([...earlier, argument]) : gather([...earlier, argument]);
      return arity === 1 ? run : gather([]);
    };
  }

  private handler({ subject, clauses }: NodeOf<"handle">): Code {
    const attempt = this.code(subject);
    const match = this.match(clauses, false, (exception) => {
      throw new Raised(exception as Tagged);
    });
    return (frame) => {
      try {
        return attempt(frame);
      } catch (thrown) {
        if (thrown instanceof Raised) return match(thrown.exception, frame);
        throw thrown;
      }
    };
  }
}

export function constructorsOf(declaration: Extract<Declaration, { kind: "constructors" }>, scope: Scope): Names {
  const origin = declaration.areUnique ? declaration : undefined;
  return new Map(
    declaration.constructors.map(({ name, argument }) => [
      name,
      globalConstructor(name, argument && (() => shapeOfType(argument, scope)), origin),
    ]),
  );
}
