/** Reads a net's declarations. One that can't be run fails only where it is used. */

import { InputError, NetoddsError } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { childNamed, childrenNamed, elementsIn, lineOf, type XmlElement } from "../../text/xml.js";
import { Inference } from "../ml/inference.js";
import { reference } from "../ml/primitives.js";
import { declaredNames, Program, scopeAfter } from "../ml/program.js";
import { failing, globalValue, type Linked, type Meaning, type Names, once, refusal, Scope } from "../ml/scope.js";
import { referenceShape } from "../ml/shapes.js";
import type { Declaration, Expression } from "../ml/syntax.js";
import { STAMP } from "../ml/time.js";
import { Real, show, showNumber, showReal, UNIT, type Value } from "../ml/values.js";
import type { ReadNetOptions } from "../net-file.js";
import { checkParameters } from "../parameters.js";
import {
  type ColourDeclaration,
  colourDeclaration,
  type Form,
  formOf,
  idsIn,
  partNamed,
  type SetOf,
} from "./colour-declarations.js";
import { colourFunctions, wholeMultiset } from "./colour-functions.js";
import { DeclarationParser } from "./declaration-parser.js";
import { codeOf } from "./delays.js";
import { type CpnFile, functionsOf, type Inscription, located, mlIn, ownText } from "./file.js";

const ASSIGNERS = [":=", "inc", "dec"];

/** Also of a text that is no ML. */
function namesInText(text: string): string[] {
  return codeOf(text).match(/:=|[A-Za-z][\w']*/g) ?? [];
}

/** S.f may be any f. */
function unqualified(name: string): string {
  return name.replace(/^(?:[\w']+\.)+/, "");
}

class SideEffects {
  /** For each function, the names in each of its declarations. */
  private readonly bodies = new Map<string, (readonly string[])[]>();
  /** Whether `run` has all that its functions name. */
  private isClosed = true;
  private readonly run = new Set<string>();

  /** A function does nothing until something that is run names it. */
  addFunction(name: string, names: readonly string[]): void {
    const bodies = this.bodies.get(name) ?? [];
    bodies.push(names);
    this.bodies.set(name, bodies);
    this.isClosed = false;
  }

  /** For what is run as the net is loaded, or by a monitor. */
  addRun(names: readonly string[]): void {
    for (const name of names) this.run.add(unqualified(name));
    this.isClosed = false;
  }

  mayUse(name: string): boolean {
    if (!this.isClosed) {
      const read = new Set<readonly string[]>();
      // The loop also visits what it adds.
      for (const caller of this.run) {
        for (const body of this.bodies.get(caller) ?? []) {
          if (!read.has(body)) this.addRun(body);
          read.add(body);
        }
      }
      this.isClosed = true;
    }
    return this.run.has(name);
  }

  get mayAssign(): boolean {
    return ASSIGNERS.some((name) => this.mayUse(name));
  }
}

/** One of the net's variables. */
export interface Variable extends Meaning {
  readonly setOf: SetOf;
}

type ValueBindings = Extract<Declaration, { kind: "val" }>["bindings"];

const ML_FILE = /^(?:\.[/\\])?([^/\\:]+\.sml)$/i;
const STAMP_FIXITY = 9;
const MAX_USES = 100;
const NOT_A_FORM = ["id", "layout", "timed", "declare"];

/** The form that the value has in the file tells how to take a whole number, and text without quotes. */
function mlText(value: number | string, original: Expression): string {
  const written = original.kind === "constant" ? original.value : undefined;
  if (typeof value === "number")
    return written instanceof Real || !Number.isInteger(value) ? showReal(value) : showNumber(value);
  return typeof written === "string" ? show(value) : value;
}

/** What is not read may declare any name anew, so no odds are known without it. */
function unreadUse(what: string, line?: number): InputError {
  const fix = 'Put the file in the net\'s own folder and write use "NAME.sml", or copy its declarations into the net.';
  return new InputError(
    "unread-use",
    `The net uses ${what}, which can't be read, and may change any declaration. ${fix}`,
    { line },
  );
}

/** The names that a text which can't be parsed may be meant to declare. */
function namesMeantBy(text: string): string[] {
  const heads = text.matchAll(/\b(?:val|fun|and)\s+(?:rec\s+)?([\w']+|[([][^=]*)/g);
  const names = Array.from(heads, ([, head]) => namesInText(head)).flat();
  const structures = Array.from(text.matchAll(/\bstructure\s+([\w']+)/g), ([, name]) => name);
  return [...names, ...structures.flatMap((structure) => names.map((name) => `${structure}.${name}`))];
}

export class Declarations {
  readonly program: Program;
  readonly hasRealTime: boolean;
  /** Each `val` that the file gives a plain value, as a parameter would give the same. */
  readonly constants = new Map<string, string>();
  private readonly options: ReadNetOptions;
  private readonly sets = new Map<string, ColourDeclaration & { isTimed?: boolean }>();
  private readonly valueNames = new Set<string>();
  private readonly effects = new SideEffects();
  private uses = 0;

  constructor(file: CpnFile, options: ReadNetOptions) {
    this.options = options;
    this.hasRealTime = file.isSet("realtimestamp");
    this.program = new Program(this.hasRealTime);
    this.program.add(new Map([["ref", this.unlessAssigned("ref", this.program.scope.find("ref") as Meaning)]]));
    for (const box of childrenNamed(file.net, "globbox")) this.readBlock(box);
    if (this.effects.mayUse("use") && !this.program.scope.find("use"))
      throw unreadUse("a file from inside an expression");
    for (const { text } of file.monitors.flatMap(functionsOf)) this.effects.addRun(namesInText(text));
    checkParameters(options.parameters ?? {}, [...this.valueNames], "val");
  }

  named(name = ""): ColourDeclaration & { isTimed?: boolean } {
    const { gap = "Declare it." } = this.program.scope;
    const setOf = (): never => {
      throw new InputError("unknown-name", `The colour set ${quoted(name)} is not declared. ${gap}`);
    };
    return this.sets.get(name) ?? { setOf, names: new Map() };
  }

  /** The functions of a monitor, which see the net's declarations and `names`, and are seen by nothing else. */
  readApart({ text, line }: Inscription, names: Names): Scope {
    return scopeAfter(this.program.parser(text, line), new Scope(names, this.program.scope));
  }

  private readBlock(block: XmlElement): void {
    const { program } = this;
    const evaluated = (ml: XmlElement): (() => Value) =>
      program.lazily(() => program.expression(ownText(ml), mlIn(ml).line));
    for (const element of elementsIn(block)) {
      const line = lineOf(element);
      if (element.name === "block") this.readBlock(element);
      else if (element.name === "ml" || element.name === "errordecl")
        this.readMl(mlIn(element), element.name === "errordecl");
      else if (element.name === "globref") {
        const [name, value] = ["id", "ml"].map((part) => ownText(childNamed(element, part)));
        this.readMl({ text: `globref ${name} = ${value}`, line }, true);
      } else if (element.name === "use")
        for (const ml of childrenNamed(element, "ml")) this.readMl({ text: `use ${ownText(ml)}`, line });
      else this.readForm(formOf(element, evaluated), line);
    }
  }

  /** An inscription that assigns is refused, so a reference is a constant unless other code can reach and assign it. */
  private unlessAssigned(name: string, meaning: Meaning, line?: number): Meaning {
    const link = (): Linked => {
      if (!this.effects.mayAssign || !this.effects.mayUse(name)) return meaning.link();
      const feature = "one of the references that a declaration or a monitor may assign";
      throw refusal(
        `What ${quoted(name)} gives`,
        feature,
        "Declare it with its final value, or keep it in a place",
        line,
      );
    };
    return { ...meaning, link };
  }

  private readGlobref(parser: DeclarationParser, line: number): void {
    const [{ name, value }, [, ...names]] = parser.withNames(() => parser.globref());
    this.effects.addRun(names);
    const [{ value: first }] = this.withParameters([{ pattern: { kind: "name", name, line }, value }]);
    const { scope } = this.program;
    const content = this.program.lazily(() => first);
    const made = once(() => reference(content()));
    const shape = once(() => referenceShape(new Inference(scope).whole(first)));
    const meaning: Meaning = { kind: "value", link: () => ({ value: made }), shape };
    this.program.add(new Map([[name, this.unlessAssigned(name, meaning, line)]]));
  }

  private readForm(form: Form, line: number, isText = false): void {
    const refused = (id: string): Meaning =>
      failing(() => refusal(`The variable ${quoted(id)}`, "one for multisets", undefined, line));
    if (form.name === "color") this.readColourSet(form, isText);
    else if (form.name === "var" && partNamed(form, "ms"))
      this.program.add(new Map(idsIn(form).map((id) => [id, refused(id)])));
    else if (form.name === "var") this.readVariables(form);
  }

  private readColourSet(whole: Form, isText: boolean): void {
    const [name = ""] = idsIn(whole);
    const form = whole.parts.find((part) => !NOT_A_FORM.includes(part.name)) ?? whole;
    const declared = colourDeclaration(form, (other) => this.named(other), this.hasRealTime);
    // In Design/CPN, whose declarations are one text, a set that is made of a timed one is timed too.
    const inherits = (part: Form): boolean => this.sets.get(part.text ?? "")?.isTimed || part.parts.some(inherits);
    const isTimed = partNamed(whole, "timed") !== undefined || ((isText || form.name === "alias") && inherits(form));
    this.sets.set(name, { ...declared, isTimed });
    if (isTimed && this.program.fixities.get("@") !== STAMP_FIXITY) {
      this.program.fixities.set("@", STAMP_FIXITY);
      this.program.add(new Map([["@", STAMP]]));
    }
    const names = new Map([...declared.names, ...colourFunctions(name, declared.setOf, declared.members ?? {})]);
    if (idsIn(partNamed(whole, "declare")).includes("ms")) names.set(name, wholeMultiset(declared.setOf));
    this.program.add(names);
  }

  private readVariables(form: Form): void {
    const [setName = ""] = idsIn(partNamed(form, "type"));
    const { setOf } = this.named(setName);
    const variable: Variable = { ...globalValue(UNIT, "variable", () => setOf().shape), setOf };
    this.program.add(new Map(idsIn(form).map((name) => [name, variable])));
  }

  /** A text that `isMixed` may also declare colour sets and variables. */
  private readMl({ text, line }: Inscription, isMixed = false): void {
    const { program } = this;
    const declared = new Set<string>();
    try {
      const parser = new DeclarationParser(text, line, program);
      while (!parser.atEnd) {
        if (parser.accept(";")) continue;
        const start = parser.peek().line;
        const form = isMixed && parser.netDeclaration();
        if (form) this.readForm(form, start, true);
        else if (isMixed && parser.accept("globref")) this.readGlobref(parser, start);
        else if (!parser.isAtDeclaration) this.readCommand(parser, line);
        else for (const name of this.readDeclaration(parser)) declared.add(name);
      }
    } catch (thrown) {
      if (thrown instanceof NetoddsError && ["bad-parameter", "unread-use"].includes(thrown.code)) throw thrown;
      const error = located(thrown, "A declaration can't be read", line);
      if (!(error instanceof NetoddsError)) throw error;
      // What it would have declared must not be taken from an earlier declaration instead.
      const meant = namesMeantBy(text).filter((name) => !declared.has(name));
      this.effects.addRun(namesInText(text));
      program.add(
        new Map(meant.map((name) => [name, failing(() => error)])),
        `Perhaps the declaration at line ${error.line} has it, which can't be read.`,
      );
    }
  }

  /** Gives the names that it declares. */
  private readDeclaration(parser: DeclarationParser): string[] {
    const { program, effects } = this;
    const [declarations, mentioned] = parser.withNames(() => parser.declaration());
    return declarations.flatMap((written) => {
      const declaration =
        written.kind === "val" ? { ...written, bindings: this.withParameters(written.bindings) } : written;
      const names = declaredNames(declaration, program.scope);
      program.add(names);
      if (declaration.kind !== "fun") effects.addRun(mentioned);
      else for (const name of names.keys()) effects.addFunction(name, mentioned);
      return [...names.keys()];
    });
  }

  /** Of the expressions at the top level, only `use` is run. */
  private readCommand(parser: DeclarationParser, line: number): void {
    const [command, mentioned] = parser.withNames(() => parser.expression());
    if (command.kind !== "apply" || command.callee.kind !== "name" || command.callee.name !== "use") {
      this.effects.addRun(mentioned);
      return;
    }
    const path = command.argument.kind === "constant" ? command.argument.value : undefined;
    const at = line > 0 ? line : undefined;
    if (typeof path !== "string") throw unreadUse("a file with a computed name", at);
    if (++this.uses > MAX_USES)
      throw new InputError("unread-use", `The net uses files over ${MAX_USES} times. Look for one that uses itself.`);
    const name = ML_FILE.exec(path)?.[1];
    const text = name && this.options.readBeside?.(name);
    if (text === undefined) throw unreadUse(quoted(path), at);
    // Its lines are not the net's, so errors name the element that uses it.
    this.readMl({ text, line: -text.length });
  }

  private withParameters(bindings: ValueBindings): ValueBindings {
    const { parameters = {} } = this.options;
    return bindings.map(({ pattern, value }) => {
      const target = pattern.kind === "typed" ? pattern.inner : pattern;
      if (target.kind !== "name") return { pattern, value };
      this.valueNames.add(target.name);
      if (value.kind === "constant")
        this.constants.set(target.name, typeof value.value === "string" ? value.value : show(value.value));
      if (!Object.hasOwn(parameters, target.name)) return { pattern, value };
      try {
        return { pattern, value: this.program.expression(mlText(parameters[target.name], value), target.line) };
      } catch (error) {
        throw new InputError(
          "bad-parameter",
          `The value for ${quoted(target.name)} is no ML. ${(error as Error).message}`,
        );
      }
    });
  }
}
