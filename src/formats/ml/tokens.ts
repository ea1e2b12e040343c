/** Splits Standard ML into its words, steps through them, and reads its types. */

import { quoted } from "../../text/safe.js";
import { mlFault, type TypeSyntax, tupleLabels } from "./syntax.js";
import { Char, ESCAPE_LETTERS, ESCAPED, Real, type Value } from "./values.js";

export interface Token {
  /** A keyword and a bracket are "mark". */
  readonly kind: "name" | "mark" | "constant" | "typeVariable" | "end";
  readonly text: string;
  readonly line: number;
  readonly value?: Value;
}

const KEYWORDS = new Set(
  (
    "abstype and andalso as case datatype do else end exception fn fun functor handle if in infix infixr let local nonfix of op open " +
    "orelse raise rec sig signature struct structure then type val while with withtype : :> | => -> # _"
  ).split(" "),
);

const SYMBOLS = "[-!%&$#+/:<=>?@\\\\~`^|*]+";
const WORD = new RegExp(
  [
    "(?<real>~?\\d+(?:\\.\\d+(?:[eE]~?\\d+)?|[eE]~?\\d+))",
    "(?<integer>~?(?:0x[\\da-fA-F]+|\\d+))",
    '(?<quoted>#?")',
    "(?<typeVariable>'[\\w']*)",
    "(?<mark>[()[\\]{},;_]|\\.\\.\\.?)",
    `(?:[A-Za-z][\\w']*\\.(?!\\.))*(?:[A-Za-z][\\w']*|${SYMBOLS})`,
  ].join("|"),
  "y",
);
const STRING_PART = /[^"\\\n]+|\\(?:([abtnvfr"\\])|(\d{3})|u([\da-fA-F]{4})|\^([@-_])|\s+\\)/y;

/** CPN Tools runs on SML/NJ with 31-bit integers. */
export const MAX_INT: number = 2 ** 30 - 1;

/** One that is too large for an int can only be meant as an IntInf.int. */
function integerOf(text: string): Value {
  const size = BigInt(text.replace("~", ""));
  const value = text.startsWith("~") ? -size : size;
  return value > MAX_INT || value < -MAX_INT - 1 ? value : Number(value);
}

class Lexer {
  private readonly text: string;
  private offset = 0;
  private line: number;

  constructor(text: string, line: number) {
    this.text = text;
    this.line = line;
  }

  run(): Token[] {
    const tokens: Token[] = [];
    for (this.skipBlanks(); this.offset < this.text.length; this.skipBlanks()) {
      WORD.lastIndex = this.offset;
      const match = WORD.exec(this.text);
      if (!match) throw mlFault(`${quoted(this.text[this.offset])} means nothing in ML. Remove it.`, this.line);
      const [text] = match;
      const { real, integer, quoted: opening, typeVariable, mark } = match.groups as Record<string, string | undefined>;
      this.offset += text.length;
      const { line } = this;
      if (real) tokens.push({ kind: "constant", text, line, value: new Real(Number(text.replaceAll("~", "-"))) });
      else if (integer) tokens.push({ kind: "constant", text, line, value: integerOf(text) });
      else if (opening) tokens.push({ kind: "constant", text, line, value: this.quotation(opening) });
      else if (typeVariable) tokens.push({ kind: "typeVariable", text, line });
      else tokens.push({ kind: mark || KEYWORDS.has(text) ? "mark" : "name", text, line });
    }
    return [...tokens, { kind: "end", text: "", line: this.line }];
  }

  /** Comments nest. */
  private skipBlanks(): void {
    const { text } = this;
    let [depth, opened] = [0, this.line];
    for (; this.offset < text.length; this.offset++) {
      const character = text[this.offset];
      if (character === "\n") this.line++;
      else if (character === "(" && text[this.offset + 1] === "*") {
        if (depth++ === 0) opened = this.line;
        this.offset++;
      } else if (depth > 0 && character === "*" && text[this.offset + 1] === ")") {
        depth--;
        this.offset++;
      } else if (depth === 0 && !/\s/.test(character)) return;
    }
    if (depth > 0) throw mlFault('A comment is not closed. End it with "*)".', opened);
  }

  private quotation(opening: string): Value {
    let content = "";
    while (this.text[this.offset] !== '"') {
      STRING_PART.lastIndex = this.offset;
      const match = STRING_PART.exec(this.text);
      if (!match)
        throw mlFault(
          "A string is not closed on its line, or has an unknown escape. Check its quotes and backslashes.",
          this.line,
        );
      const [part, letter, decimal, hex, control] = match;
      this.offset += part.length;
      this.line += part.split("\n").length - 1;
      if (letter) content += ESCAPED[ESCAPE_LETTERS.indexOf(letter)];
      else if (decimal ?? hex ?? control)
        content += String.fromCharCode(
          control ? control.charCodeAt(0) - 64 : decimal ? Number(decimal) : Number.parseInt(hex, 16),
        );
      else if (part[0] !== "\\") content += part;
    }
    this.offset++;
    if (opening === '"') return content;
    if (content.length !== 1)
      throw mlFault("A character constant must hold one character. Remove the # for a string.", this.line);
    return new Char(content);
  }
}

export class TokenReader {
  private readonly tokens: readonly Token[];
  protected position = 0;

  /** `line` is that of the text's beginning in its file. */
  constructor(text: string, line: number) {
    this.tokens = new Lexer(text, line).run();
  }

  get atEnd(): boolean {
    return this.peek().kind === "end";
  }

  /** What `read` gives, and the names among the words that it read. */
  withNames<Result>(read: () => Result): [Result, string[]] {
    const start = this.position;
    const result = read();
    return [result, this.tokens.slice(start, this.position).flatMap(({ kind, text }) => (kind === "name" ? text : []))];
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  isAt(text: string): boolean {
    return this.peek().text === text;
  }

  accept(text: string): boolean {
    if (!this.isAt(text)) return false;
    this.position++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail(text === "" ? "nothing more" : `"${text}"`);
  }

  protected fail(expected: string): never {
    const { text, line } = this.peek();
    throw mlFault(
      `The ML needs ${expected} ${this.atEnd ? "at its end" : `in place of ${quoted(text)}`}. Correct it.`,
      line,
    );
  }

  protected name(): string {
    this.accept("op");
    if (this.peek().kind !== "name") this.fail("a name");
    return this.tokens[this.position++].text;
  }

  protected label(): string {
    return typeof this.peek().value === "number" ? this.tokens[this.position++].text : this.name();
  }

  protected separated<Item>(separator: string, read: () => Item): Item[] {
    const items = [read()];
    while (this.accept(separator)) items.push(read());
    return items;
  }

  /** Items with commas between, perhaps none, and then a closing bracket. */
  protected upTo<Item>(closing: string, read: () => Item): Item[] {
    const items = this.isAt(closing) ? [] : this.separated(",", read);
    this.expect(closing);
    return items;
  }

  protected type(): TypeSyntax {
    const parts = this.separated("*", () => this.appliedType());
    const left = parts.length === 1 ? parts[0] : { name: "{}", parts, labels: tupleLabels(parts.length) };
    return this.accept("->") ? { name: "->", parts: [left, this.type()] } : left;
  }

  protected skipTypeParameters(): void {
    if (this.peek().kind === "typeVariable") this.position++;
    else if (this.peek(1).kind === "typeVariable" && this.accept("(")) this.upTo(")", () => this.type());
  }

  private appliedType(): TypeSyntax {
    let parts: TypeSyntax[] = [];
    if (this.peek().kind === "typeVariable") parts = [{ name: this.tokens[this.position++].text, parts: [] }];
    else if (this.accept("(")) parts = this.upTo(")", () => this.type());
    else if (this.accept("{")) {
      const labels: string[] = [];
      const field = (): TypeSyntax => {
        labels.push(this.label());
        this.expect(":");
        return this.type();
      };
      parts = [{ name: "{}", parts: this.upTo("}", field), labels }];
    }
    while (this.peek().kind === "name" && /^[A-Za-z]/.test(this.peek().text)) parts = [{ name: this.name(), parts }];
    return parts.length === 1 ? parts[0] : this.fail("a type");
  }
}
