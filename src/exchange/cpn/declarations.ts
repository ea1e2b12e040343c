/** Reads a net's declarations. One that can't be run fails only where it is used. */

import { InputError, NetoddsError, type Notice } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { suggestion } from "../../text/suggest.js";
import { childrenNamed, type XmlElement } from "../../text/xml.js";
import { declaredNames, Program } from "../ml/program.js";
import { failing, globalValue, type Meaning } from "../ml/scope.js";
import type { Declaration, Expression } from "../ml/syntax.js";
import { refusal } from "../ml/unknown-names.js";
import { Real, show, showNumber, showReal, UNIT, type Value } from "../ml/values.js";
import { type ColourDeclaration, colourDeclaration, type SetOf } from "./colour-declarations.js";
import { type Form, formOf, idsIn, partNamed } from "./colour-form.js";
import { colourFunctions, wholeMultiset } from "./colour-functions.js";
import { DeclarationParser } from "./declaration-parser.js";
import { type CpnFile, elementsIn, type Inscription, located, ownText } from "./file.js";

export interface DeclarationOptions {
  /** Each replaces the `val` of that name: a number, or ML. */
  parameters?: Readonly<Record<string, number | string>>;
  /** The text of the file with this bare name beside the net, for `use`; undefined if there is none. */
  readBeside?(name: string): string | undefined;
}

/** One of the net's variables. */
export interface Variable extends Meaning {
  readonly setName: string;
  readonly setOf: SetOf;
}

const ML_FILE = /^(?:\.[/\\])?([^/\\:]+\.sml)$/i;
const NOT_A_FORM = ["id", "layout", "timed", "declare"];

/** The form that the value has in the file tells how to take a whole number, and text without quotes. */
function parameterText(value: number | string, original: Expression): string {
  const written = original.kind === "constant" ? original.value : undefined;
  if (typeof value === "number")
    return written instanceof Real || !Number.isInteger(value) ? showReal(value) : showNumber(value);
  return typeof written === "string" ? show(value) : value;
}

export class Declarations {
  readonly program = new Program();
  readonly warnings: Notice[] = [];
  /** Each `val` that the file gives a plain value, as a parameter would give the same. */
  readonly constants = new Map<string, string>();
  private readonly file: CpnFile;
  private readonly options: DeclarationOptions;
  private readonly sets = new Map<string, ColourDeclaration & { isTimed?: boolean }>();
  private readonly valueNames = new Set<string>();
  private readonly usedFiles = new Set<string>();

  constructor(file: CpnFile, options: DeclarationOptions) {
    this.file = file;
    this.options = options;
    for (const box of childrenNamed(file.net, "globbox")) this.readBlock(box);
    const unknown = Object.keys(options.parameters ?? {}).find((name) => !this.valueNames.has(name));
    if (unknown !== undefined)
      throw new InputError(
        "unknown-parameter",
        `The net has no val ${quoted(unknown)}. ${suggestion(unknown, [...this.valueNames])}`,
      );
  }

  named(name = ""): ColourDeclaration & { isTimed?: boolean } {
    const { gap = "Declare it." } = this.program.scope;
    const setOf = (): never => {
      throw new InputError("unknown-name", `The colour set ${quoted(name)} is not declared. ${gap}`);
    };
    return this.sets.get(name) ?? { setOf, names: new Map() };
  }

  private readBlock(block: XmlElement): void {
    const { program, file } = this;
    const evaluated = (ml: XmlElement): (() => Value) =>
      program.lazily(() => program.expression(ownText(ml), file.ml(ml).line));
    for (const element of elementsIn(block)) {
      const line = file.lineOf(element);
      if (element.name === "block") this.readBlock(element);
      else if (element.name === "ml" || element.name === "errordecl")
        this.readMl(file.ml(element), element.name === "errordecl");
      else if (element.name === "use")
        for (const ml of childrenNamed(element, "ml")) this.readMl({ text: `use ${ownText(ml)}`, line });
      else this.readForm(formOf(element, evaluated), line);
    }
  }

  private readForm(form: Form, line: number): void {
    const refuse = (what: string, feature: string, fix: string): void =>
      this.program.add(
        new Map(idsIn(form).map((id) => [id, failing(() => refusal(`${what} ${quoted(id)}`, feature, fix, line))])),
      );
    if (form.name === "color") this.readColourSet(form);
    else if (form.name === "globref") refuse("The globref", "one of ML's references", "Make it a val, or a place");
    else if (form.name === "var" && partNamed(form, "ms"))
      refuse("The variable", "one for multisets", "Give it a colour set of lists");
    else if (form.name === "var") this.readVariables(form);
  }

  private readColourSet(whole: Form): void {
    const [name = ""] = idsIn(whole);
    const form = whole.parts.find((part) => !NOT_A_FORM.includes(part.name)) ?? whole;
    const declared = colourDeclaration(form, (other) => this.named(other));
    this.sets.set(name, {
      ...declared,
      isTimed: partNamed(whole, "timed") !== undefined || (declared as { isTimed?: boolean }).isTimed,
    });
    const names = new Map([...declared.names, ...colourFunctions(name, declared.setOf, declared.members ?? {})]);
    if (idsIn(partNamed(whole, "declare")).includes("ms")) names.set(name, wholeMultiset(declared.setOf));
    this.program.add(names);
  }

  private readVariables(form: Form): void {
    const [setName = ""] = idsIn(partNamed(form, "type"));
    const { setOf } = this.named(setName);
    const variable: Variable = { ...globalValue(UNIT, "variable", () => setOf().shape), setName, setOf };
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
        if (form) {
          this.readForm(form, start);
          continue;
        }
        if (!parser.isAtDeclaration) {
          this.readCommand(parser.expression(), line);
          continue;
        }
        for (const declaration of parser.declaration()) {
          const names = declaredNames(this.withParameters(declaration), program.scope);
          for (const name of names.keys()) declared.add(name);
          program.add(names);
        }
      }
    } catch (thrown) {
      const error = located(thrown, "A declaration can't be read", line);
      if (!(error instanceof NetoddsError) || error.code === "bad-parameter") throw error;
      // What it would have declared must not be taken from an earlier declaration instead.
      const meant = Array.from(text.matchAll(/\b(?:val|fun|and)\s+(?:rec\s+)?([\w']+)/g), ([, name]) => name).filter(
        (name) => !declared.has(name),
      );
      program.add(
        new Map(meant.map((name) => [name, failing(() => error)])),
        `Perhaps the declaration at line ${error.line} has it, which can't be read.`,
      );
    }
  }

  /** Of the expressions at the top level, only `use` can change what the net does. */
  private readCommand(expression: Expression, line: number): void {
    if (expression.kind !== "apply" || expression.callee.kind !== "name" || expression.callee.name !== "use") return;
    const { argument } = expression;
    const name =
      argument.kind === "constant" && typeof argument.value === "string"
        ? ML_FILE.exec(argument.value)?.[1]
        : undefined;
    if (name !== undefined && this.usedFiles.has(name)) return;
    const text = name === undefined ? undefined : this.options.readBeside?.(name);
    if (name !== undefined && text !== undefined) {
      this.usedFiles.add(name);
      // Its lines are not the net's, so errors name the element that uses it.
      this.readMl({ text, line: -text.length });
      return;
    }
    const message = `The file that line ${line} uses was not read. Only a .sml file in the net's own folder can be, by its bare name.`;
    this.warnings.push({ code: "unread-use", message, line });
    this.program.add(new Map(), message);
  }

  private withParameters(declaration: Declaration): Declaration {
    if (declaration.kind !== "val") return declaration;
    const { parameters = {} } = this.options;
    const bindings = declaration.bindings.map(({ pattern, value }) => {
      const target = pattern.kind === "typed" ? pattern.inner : pattern;
      if (target.kind !== "name") return { pattern, value };
      this.valueNames.add(target.name);
      if (value.kind === "constant")
        this.constants.set(target.name, typeof value.value === "string" ? value.value : show(value.value));
      if (!Object.hasOwn(parameters, target.name)) return { pattern, value };
      try {
        return { pattern, value: this.program.expression(parameterText(parameters[target.name], value), target.line) };
      } catch (error) {
        throw new InputError(
          "bad-parameter",
          `The value for ${quoted(target.name)} is no ML. ${(error as Error).message}`,
        );
      }
    });
    return { kind: "val", bindings };
  }
}
