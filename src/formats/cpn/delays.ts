/** How CPN Tools writes time on arcs and transitions. */

import { NetoddsError } from "../../text/errors.js";
import type { Program } from "../ml/program.js";
import { type Expression, infixNode } from "../ml/syntax.js";
import type { Inscription } from "./file.js";

const DELAY = /@\+\+?/;

/** With blanks for its comments and strings. */
export function codeOf(text: string): string {
  return text.replace(/\(\*.*?\*\)|"(?:\\.|[^"\\\n])*"/gs, (skipped) => skipped.replace(/[^\n]/g, " "));
}

/** A transition's, which may leave out the "@+". */
export function delayIn({ text, line }: Inscription, program: Program): Expression {
  const [opening = ""] = /^\s*@\+\+?/.exec(codeOf(text)) ?? [];
  return program.expression(opening.replace(/[^\n]/g, " ") + text.slice(opening.length), line);
}

/** All before the first "@+" is one multiset, even the whole of an "if". An arc with only a delay moves `blank`. */
export function arcIn(
  { text, line }: Inscription,
  blank: string,
  program: Program,
): { tokens: Expression; delay?: Expression } {
  const code = codeOf(text);
  const mark = DELAY.exec(code);
  const whole = (): { tokens: Expression } => ({ tokens: program.expression(text, line) });
  if (!mark) return whole();
  const [before, rest] = [text.slice(0, mark.index), text.slice(mark.index + mark[0].length)];
  const restLine = line + before.split("\n").length - 1;
  let tokens: Expression;
  try {
    tokens = program.expression(code.slice(0, mark.index).trim() ? before : blank, line);
  } catch (error) {
    // The "@+" is inside some part of it.
    if (error instanceof NetoddsError) return whole();
    throw error;
  }
  const [delay, ...others] = codeOf(rest).split("+++");
  if (others.length === 0) return { tokens, delay: program.expression(rest, restLine) };
  const applied = (name: string, left: Expression, right: Expression): Expression =>
    infixNode({ callee: { kind: "name", name, line }, left, right });
  const [first, later] = [rest.slice(0, delay.length), rest.slice(delay.length + "+++".length)].map((part) =>
    program.expression(part, restLine),
  );
  return { tokens: applied("+++", applied("@+", tokens, first), later) };
}
