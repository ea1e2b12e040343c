/** Keeps a user's text mere text: in messages, on a terminal, and in XML and DOT. */

/** Control characters, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

const MAX_QUOTED_LENGTH = 40;
const MAX_STATE_LENGTH = 200;

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a user as one line that a terminal shows and does not obey. */
export function printable(text: string): string {
  // A batch asks this of a dozen short names for each game.
  if (/^[ -~]*$/.test(text)) return text;
  return text.replace(/[\t\r\n]+/g, " ").replace(UNSAFE, escapeCharacter);
}

/** One line of JSON that is as safe. `JSON.stringify` alone lets the 8-bit controls through. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, escapeCharacter);
}

export function shortened(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A user's word inside a message. */
export function quoted(text: string): string {
  return `"${printable(shortened(text, MAX_QUOTED_LENGTH))}"`;
}

/** A state inside a message. It takes more than a word's room to tell one from another. */
export function quotedState(text: string): string {
  return `"${printable(shortened(text, MAX_STATE_LENGTH))}"`;
}

/** Any value inside a message. It looks two levels deep at most, so a huge or circular value does no harm. */
export function shown(value: unknown, depth = 0): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) {
    if (depth >= 2) return "[…]";
    const items = value.slice(0, 4).map((item) => shown(item, depth + 1));
    return `[${items.join(", ")}${value.length > items.length ? ", …" : ""}]`;
  }
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "{…}" : String(value);
}

/** What XML 1.0 can't hold even as a reference: most controls, lone surrogates, U+FFFE and U+FFFF. And the controls that it can. */
const NOT_XML = /[^\t\n\r\u0020-\u007e\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text for an element or a quoted attribute. Line breaks become references, since attributes would drop them. */
export function escapeXml(text: string): string {
  return text.replace(NOT_XML, "").replace(/[&<>"'\t\n\r]/g, (mark) => ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`);
}

/** A DOT string that Graphviz shows as this text. It would otherwise expand escapes such as \N, and entities. */
export function quoteDot(text: string): string {
  const lines = text.split("\n").map((line) => printable(line).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;"));
  return `"${lines.join("\\n")}"`;
}
