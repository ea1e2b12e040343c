/** Reads place/transition nets and symmetric nets in PNML. */

import { defineNet } from "../../nets/compile.js";
import type { TransitionDefinition } from "../../nets/definition.js";
import { lineAt } from "../../text/decode.js";
import { NetoddsError, type Notice } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { parseXml, type XmlElement } from "../../text/xml.js";
import type { NetFile } from "../net-file.js";
import { Chances } from "./chances.js";
import { checkParts, labelOf, locate, malformed, partsOf, tagOf, unsupported } from "./elements.js";
import { diagramOf, drawnPages } from "./pages.js";
import { PlainNet } from "./plain-net.js";
import { Structure } from "./structure.js";
import { SymmetricNet } from "./symmetric-net.js";

const NET_TYPES = /^$|p\/t|pt-?net|pt-hlpng|coremodel|symmetric|highlevel|tina|stochastic|gspn/i;

const RATES_AS_WEIGHTS =
  "The rates of timed transitions are read as weights, and immediate transitions go first. That gives the odds of each ending, but steps count firings, not time.";

function onlyNet(root: XmlElement): XmlElement {
  if (tagOf(root) !== "pnml") malformed(root, "is not PNML", "It must open with <pnml>.");
  checkParts(root, ["net", "name", "toolspecific"]);
  const [net, second] = partsOf(root, "net");
  if (!net) malformed(root, "has no <net>");
  if (second) malformed(second, "is the second in the file", "Give each net a file of its own.");
  const { type = "" } = net.attributes;
  return NET_TYPES.test(type)
    ? net
    : unsupported(net, `the type ${quoted(type)}`, "Save it as a P/T or symmetric net.");
}

/** The labels decide, since tools are careless with the type. */
function hasColours({ places, transitions, arcs }: Structure): boolean {
  const has = (element: XmlElement, tag: string): boolean => partsOf(element, tag).length > 0;
  return (
    places.some(({ element }) => has(element, "type") || has(element, "hlinitialMarking")) ||
    transitions.some(({ element }) => has(element, "condition")) ||
    [...arcs.keys()].some((element) => has(element, "hlinscription"))
  );
}

function netIn(text: string, source?: string): NetFile {
  const element = onlyNet(parseXml(text));
  const structure = new Structure(element);
  if (structure.places.length === 0) malformed(element, "has no places");
  const chances = new Chances(structure);
  const tokens = hasColours(structure) ? new SymmetricNet(structure) : new PlainNet(structure.places);
  const transitions: Record<string, TransitionDefinition> = {};
  const notes = new Map<XmlElement, string[]>();
  for (const transition of structure.transitions) {
    const chance = chances.of(transition);
    transitions[transition.name] = { ...tokens.transition(transition), ...chance };
    notes.set(
      transition.element,
      Object.entries(chance).map(([key, value]) => `${key} ${typeof value === "function" ? 0 : value}`),
    );
  }
  const warnings: Notice[] = [];
  if (chances.timed)
    warnings.push({ code: "rates-as-weights", message: RATES_AS_WEIGHTS, line: lineAt(text, chances.timed.start) });
  const name = labelOf(element, "name") ?? source?.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");
  const net = defineNet({ name, places: tokens.places, transitions });
  const pages = drawnPages(structure, notes);
  return { net, warnings, pages, diagram: () => diagramOf(structure, notes, net.compiled, pages) };
}

export function readPnml(text: string, { source }: { source?: string } = {}): NetFile {
  try {
    return netIn(text, source);
  } catch (error) {
    if (error instanceof NetoddsError) {
      locate(error, text);
      error.source ??= source;
    }
    throw error;
  }
}
