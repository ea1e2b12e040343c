/** Fixes as data, so that the library, the command and the page can each name their own controls. */

import { capitalized } from "./numbers.js";

/** An option or a function, by its name in the library. `again` means with what was just asked, and these options too. */
export type Control =
  | { readonly option: string; readonly value?: string | number }
  | { readonly call: string; readonly again?: { readonly until?: number } };

/** One thing to try, in lower case and with no full stop: words, and the controls that they mention. */
export type Fix = string | readonly (string | Control)[];

export interface Advice {
  /** What is wrong, in whole sentences. */
  readonly reason: string;
  /** Alternatives, the best first. */
  readonly fixes: readonly Fix[];
}

/** What some surface calls a control. Undefined if it has none, which leaves that fix out. */
export type Vocabulary = (control: Control) => string | undefined;

export function option(name: string, value?: string | number): Control {
  return { option: name, value };
}

export function call(name: string): Control {
  return { call: name };
}

/** A tag for templates that mention controls. */
export function fix(words: TemplateStringsArray, ...parts: (string | number | Control)[]): Fix {
  const mentions = parts.map((part) => (typeof part === "number" ? String(part) : part));
  return words.flatMap((word, index) => [word, mentions[index] ?? ""]).filter((part) => part !== "");
}

const LIBRARY_VOCABULARY: Vocabulary = (control) => {
  if ("call" in control) {
    const added = Object.entries(control.again ?? {}).map(([name, value]) => ` and { ${name}: ${value} }`);
    return `${control.call}()${added.join("")}`;
  }
  return control.value === undefined
    ? `"${control.option}"`
    : `{ ${control.option}: ${JSON.stringify(control.value)} }`;
};

/** Undefined if the fix needs a control that the surface lacks. */
export function wordFix(remedy: Fix, vocabulary: Vocabulary): string | undefined {
  const parts = [remedy].flat().map((part) => (typeof part === "string" ? part : vocabulary(part)));
  return parts.includes(undefined) ? undefined : parts.join("");
}

export function wordAdvice({ reason, fixes }: Advice, vocabulary: Vocabulary = LIBRARY_VOCABULARY): string {
  const offered = fixes.flatMap((remedy) => wordFix(remedy, vocabulary) ?? []);
  if (offered.length === 0) return reason;
  const sentence = offered.length === 1 ? offered[0] : `${offered.slice(0, -1).join(", ")}, or ${offered.at(-1)}`;
  return `${reason} ${capitalized(sentence)}.`;
}
