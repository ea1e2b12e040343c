/** Walks the lines of a model checker's file, and reads those that its kinds share. */

import type { Advice } from "../../text/advice.js";
import { checkFileSize, decodeText, inFile, MAX_FILE_BYTES } from "../../text/decode.js";
import { InputError, type InputLocation } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";

/** Far above the limit for other files: the chain of a 512x512 world already passes that. */
export const MAX_CHAIN_BYTES: number = 2 ** 30;

const PIECE_BYTES = MAX_FILE_BYTES / 4;
const NEWLINE = 10;
const SPACE = 32;
const ZERO = 48;
const NINE = 57;
const DELETE = 127;
const POINT = 46;
const SHORT_DIGITS = 9;
const REMEMBERED_WORDS = 1024;

export interface ChainText {
  content: string | Uint8Array;
  /** What errors call the file. */
  source?: string;
}

/** Walks a file's lines, and makes errors that point at them. */
export class LineReader {
  /** Of the latest line, from 1. */
  number = 0;
  /** The latest line, with the spaces around it. */
  untrimmed = "";
  /** The fields of the line that `nextPlain` took. */
  readonly numbers = new Int32Array(3);
  value = "";
  action?: string;
  readonly source?: string;
  /** By their hashes. */
  private readonly words = new Array<string>(REMEMBERED_WORDS).fill("");
  private wordEnd = 0;
  private readonly content: string | Uint8Array;
  private decoded = 0;
  private piece = "";
  private offset = 0;

  constructor({ content, source }: ChainText) {
    this.content = content;
    this.source = source;
    this.decodePiece();
  }

  /** The next line that is not blank, trimmed; null at the end. */
  next(): string | null {
    for (;;) {
      if (this.offset >= this.piece.length) {
        if (this.decoded === this.content.length) return null;
        this.decodePiece();
      }
      const newline = this.piece.indexOf("\n", this.offset);
      const end = newline < 0 ? this.piece.length : newline;
      this.untrimmed = this.piece.slice(this.offset, end);
      const line = this.untrimmed.trim();
      this.offset = end + 1;
      this.number++;
      if (line !== "") return line;
    }
  }

  /**
   * Takes the next line only if it is `count` short whole numbers, a value and perhaps an action, with one space between
   * them. Nearly all lines of a large file are, and this makes no strings of them.
   */
  nextPlain(count: number, mayHaveAction: boolean): boolean {
    const { piece, numbers } = this;
    let at = this.offset;
    if (at >= piece.length) return false;
    for (let field = 0; field < count; field++) {
      const begin = at;
      let number = 0;
      let code = piece.charCodeAt(at);
      for (; code >= ZERO && code <= NINE; code = piece.charCodeAt(++at)) number = (10 * number + code - ZERO) | 0;
      if (at === begin || at++ - begin > SHORT_DIGITS || code !== SPACE) return false;
      numbers[field] = number;
    }
    this.value = this.wordAt(at);
    this.action = undefined;
    if (this.value === "") return false;
    if (mayHaveAction && piece.charCodeAt(this.wordEnd) === SPACE) {
      const first = piece.charCodeAt(this.wordEnd + 1);
      if (first === POINT || (first >= ZERO && first <= NINE)) return false;
      this.action = this.wordAt(this.wordEnd + 1);
    }
    if (piece.charCodeAt(this.wordEnd) !== NEWLINE) return false;
    this.offset = this.wordEnd + 1;
    this.number++;
    return true;
  }

  /** The printable ASCII from `begin` on, up to `wordEnd`. A word that recurs is the same string, which is quick to look up. */
  private wordAt(begin: number): string {
    const { piece, words } = this;
    let end = begin;
    let hash = 0;
    for (let code = piece.charCodeAt(end); code > SPACE && code < DELETE; code = piece.charCodeAt(++end))
      hash = (31 * hash + code) & (REMEMBERED_WORDS - 1);
    this.wordEnd = end;
    const known = words[hash];
    let same = known.length === end - begin ? 0 : -1;
    while (same >= 0 && same < known.length)
      same = known.charCodeAt(same) === piece.charCodeAt(begin + same) ? same + 1 : -1;
    if (same < 0) words[hash] = piece.slice(begin, end);
    return words[hash];
  }

  /** Lets `next` give again the line that it just gave. */
  putBack(): void {
    this.offset -= this.untrimmed.length + 1;
    this.number--;
  }

  location(line: number = this.number): InputLocation {
    return { source: this.source, line: line || undefined };
  }

  error(code: string, message: string | Advice, line: number = this.number): InputError {
    return new InputError(code, message, this.location(line));
  }

  unexpected(text: string | null, expected: string): InputError {
    return this.error(
      "bad-chain",
      `Expected ${expected}, but ${text === null ? "the file ends" : `found ${quoted(text)}`}.`,
    );
  }

  /** A large file is decoded in pieces of whole lines, since a string can't hold it. */
  private decodePiece(): void {
    const { content, decoded } = this;
    inFile(this.source, () => {
      checkFileSize(content.length, MAX_CHAIN_BYTES);
      const from = decoded + PIECE_BYTES;
      const newline = typeof content === "string" ? content.indexOf("\n", from) : content.indexOf(NEWLINE, from);
      // Only the last piece could be blank, so it is kept long.
      const isLast = newline < 0 || content.length - decoded <= MAX_FILE_BYTES;
      this.decoded = isLast ? content.length : newline + 1;
      this.piece = decodeText(
        typeof content === "string" ? content.slice(decoded, this.decoded) : content.subarray(decoded, this.decoded),
      );
      this.offset = 0;
    });
  }
}

/** The comments that part the sections of PRISM's export to one file. */
const HEADING = /^#\s*(States|Labels|State rewards|Transition rewards|Reward structure(?=:?\s*".*"$|$))(?::?\s*".*")?$/;

export function headingOf(line: string): string | undefined {
  return HEADING.exec(line)?.[1];
}

/** The next line that is no comment. With `inSection`, a heading ends the data, and is left to be read. */
export function nextData(lines: LineReader, inSection = false): string | null {
  let line = lines.next();
  for (; line?.startsWith("#"); line = lines.next()) {
    if (inSection && headingOf(line)) {
      lines.putBack();
      return null;
    }
  }
  return line;
}
