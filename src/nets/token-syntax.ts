/** Reads a token as markings print it, or as JSON. */

import type { Scanner } from "../analysis/scanner.js";
import type { Colour } from "./colour.js";

const NUMBER = /^[-~]?(\d+\.?\d*|\.\d+)(e[-+~]?\d+)?$/i;

const CONSTANTS = new Map<string, Colour>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** A bare word is text. */
export function readToken(scanner: Scanner): Colour {
  const items = <Item>(closing: string, read: (scanner: Scanner) => Item): Item[] =>
    scanner.accept(closing)
      ? []
      : scanner.closed(
          closing,
          scanner.separated(",", () => scanner.nested(() => read(scanner))),
        );
  if (scanner.accept("[")) return items("]", readToken);
  if (scanner.accept("{")) return Object.fromEntries(items("}", readField));
  if (scanner.accept("(")) {
    const tuple = items(")", readToken);
    return tuple.length > 0 ? tuple : null;
  }
  const { word = "" } = scanner;
  const text = scanner.name("a token");
  // ML's constructor with its argument, such as ph(1).
  if (scanner.word === "(") return { [text]: scanner.nested(() => readToken(scanner)) };
  if (NUMBER.test(word)) return Number(word.replaceAll("~", "-"));
  return CONSTANTS.has(word) ? (CONSTANTS.get(word) as Colour) : text;
}

function readField(scanner: Scanner): [string, Colour] {
  const name = scanner.name("a field");
  if (!scanner.accept("=") && !scanner.accept(":")) scanner.fail('"="');
  return [name, readToken(scanner)];
}

/** The words of a token in another tool's notation, which has no spaces outside its strings. */
export function readTokenText(scanner: Scanner): string {
  let [text, depth] = ["", 0];
  do {
    const word = scanner.word ?? scanner.fail("a token");
    depth += Number(/^[([{]$/.test(word)) - Number(/^[)\]}]$/.test(word));
    text += NUMBER.test(word) ? word.replace("-", "~") : word;
    scanner.skip();
  } while (depth > 0 || scanner.word === "(");
  return text;
}
