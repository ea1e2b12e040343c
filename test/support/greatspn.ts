/** Writes small projects of GreatSPN. */

import { escapeXml } from "../../src/text/safe.js";

type Attributes = Record<string, string | number>;

function element(tag: string, attributes: Attributes): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`);
  return `<${tag}${written.join("")}/>`;
}

export const node = (tag: string, name: string, more: Attributes = {}): string =>
  element(tag, { name, x: 1, y: 1, ...more });

/** The name of a place starts with a capital. */
export const arc = (tail: string, head: string, more: Attributes = {}): string =>
  element("arc", { tail, head, kind: /^[A-Z]/.test(tail) ? "INPUT" : "OUTPUT", ...more });

export const project = (nodes: string[], arcs: string[]): string =>
  `<project name="p" version="121"><gspn name="net"><nodes>\n${nodes.join("\n")}\n</nodes><edges>\n${arcs.join("\n")}\n</edges></gspn></project>`;

/** Each takes one fork, then the other, and then puts both back, all at the rate 1. */
export function philosophers(count: number): string {
  const [nodes, arcs]: string[][] = [[], []];
  for (let seat = 0; seat < count; seat++) {
    const [thinks, waits, eats, left] = ["Thinks", "Waits", "Eats", "Fork"].map((name) => name + seat);
    const right = `Fork${(seat + 1) % count}`;
    nodes.push(
      ...[thinks, left].map((name) => node("place", name, { marking: 1 })),
      node("place", waits),
      node("place", eats),
    );
    const moves = {
      begin: [[thinks, left], [waits]],
      eat: [[waits, right], [eats]],
      rest: [[eats], [thinks, left, right]],
    };
    for (const [move, [inputs, outputs]] of Object.entries(moves)) {
      nodes.push(node("transition", move + seat, { type: "EXP" }));
      arcs.push(...inputs.map((place) => arc(place, move + seat)), ...outputs.map((place) => arc(move + seat, place)));
    }
  }
  return project(nodes, arcs);
}
