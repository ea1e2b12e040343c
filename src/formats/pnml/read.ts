/** Reads place/transition nets and symmetric nets in PNML. */

import { defineNet } from "../../nets/compile.js";
import type { NetDefinition, TransitionDefinition } from "../../nets/definition.js";
import { stemOf } from "../../text/file-names.js";
import { parseXml, type XmlElement } from "../../text/xml.js";
import type { NetFile, ReadNetOptions } from "../net-file.js";
import { Chances } from "./chances.js";
import { attributeOf, checkParts, integerIn, labelOf, malformed, partsOf, textOf, unsupported } from "./elements.js";
import { diagramOf } from "./pages.js";
import { PlainNet } from "./plain-net.js";
import { documentOf, type NetNode, Structure } from "./structure.js";
import { SymmetricNet } from "./symmetric-net.js";

/** The places that hold tokens, and how many. */
type Counts = Map<NetNode, number>;

function countsOf(entries: readonly [place: NetNode, element: XmlElement, text: string][]): Counts {
  const counts: Counts = new Map();
  for (const [place, element, text] of entries) {
    if (!place.isPlace) malformed(element, "has a transition in its final marking");
    const count = integerIn(element, text, "a count in its final marking");
    if (count > 0) counts.set(place, (counts.get(place) ?? 0) + count);
  }
  return counts;
}

function finalMarkings(structure: Structure): Counts[] {
  const lists = structure.containers.flatMap((container) => partsOf(container, "finalmarkings"));
  for (const list of lists) checkParts(list, ["marking"]);
  const listed = lists
    .flatMap((list) => partsOf(list))
    .map((marking) => {
      checkParts(marking, ["place"]);
      const placeOf = (entry: XmlElement): NetNode => structure.nodeOf(attributeOf(entry, "idref"), entry);
      return countsOf(partsOf(marking).map((entry) => [placeOf(entry), entry, textOf(entry, ["idref"])]));
    });
  const onPlaces = countsOf(
    structure.places.map((place) => [place, place.element, labelOf(place.element, "finalMarking") ?? "0"]),
  );
  // A marking of zeros is how a file says that it has none.
  return [...listed, onPlaces].filter(({ size }) => size > 0);
}

/** ProM ends a run there. PM4Py only may, if something else can fire. */
function stopsOf(structure: Structure, isFromPm4py: boolean): NetDefinition["stops"] {
  const finals = finalMarkings(structure);
  if (finals.length === 0) return undefined;
  const mayLeave = ({ arcs }: NetNode): boolean =>
    finals.some((counts) => arcs.every(({ kind, place }) => kind !== "input" || counts.has(place)));
  const leaver = isFromPm4py && structure.transitions.find(mayLeave);
  if (leaver)
    unsupported(
      leaver.element,
      "a way out of the final marking",
      "Add a last transition, to a final place of its own.",
    );
  const tests = finals.map((counts) => {
    const marked = Array.from(counts, ([{ name }, count]) => ({ name, count }));
    const empty = structure.places.filter((place) => !counts.has(place));
    return { marked, empty };
  });
  return {
    final: (marking) =>
      tests.some(
        ({ marked, empty }) =>
          marked.every(({ name, count }) => marking[name].length === count) &&
          empty.every(({ name }) => marking[name].length === 0),
      ),
  };
}

/** The labels decide, since tools are careless with the type. */
function hasColours({ document, places, transitions, arcs }: Structure): boolean {
  if (document.features?.isColored === "false") return false;
  const has = (element: XmlElement, tag: string): boolean => partsOf(element, tag).length > 0;
  return (
    places.some(
      ({ element }) =>
        partsOf(element, "type").some((type) => type.text.trim() !== "channel") || has(element, "hlinitialMarking"),
    ) ||
    transitions.some(({ element }) => has(element, "condition")) ||
    [...arcs.keys()].some((element) => has(element, "hlinscription"))
  );
}

/** TAPAAL's attributes count plain tokens, and its chances are those of the unfolded net. */
function checkColoured({ document, places, transitions, arcs }: Structure): void {
  if (document.features?.isStochastic === "true")
    unsupported(document.net, "both colours and delays", "Unfold it in TAPAAL.");
  for (const element of [...transitions.map((node) => node.element), ...arcs.keys()]) {
    const { weight = "1", distribution } = element.attributes;
    if (Number(weight) !== 1 || (distribution && !document.features))
      unsupported(element, "a weight or a distribution in a coloured net", "Unfold the net in TAPAAL.");
  }
  for (const { element } of places) {
    const { initialMarking, capacity } = element.attributes;
    if (Number(capacity ?? 0) || (Number(initialMarking ?? 0) && partsOf(element, "hlinitialMarking").length === 0))
      unsupported(element, "a plain marking or capacity in a symmetric net", "Give it an <hlinitialMarking> alone.");
  }
}

export function readPnml(text: string, { source }: ReadNetOptions = {}): NetFile {
  const structure = new Structure(documentOf(parseXml(text)));
  const element = structure.document.net;
  if (structure.places.length === 0) malformed(element, "has no places");
  const isColoured = hasColours(structure);
  if (isColoured) checkColoured(structure);
  const tokens = isColoured ? new SymmetricNet(structure) : new PlainNet(structure);
  const tokenCount = structure.places.reduce((sum, { name }) => sum + tokens.places[name].length, 0);
  const chances = new Chances(structure, tokenCount, tokens instanceof PlainNet ? tokens : undefined);
  const transitions: Record<string, TransitionDefinition> = {};
  const notes = new Map<XmlElement, string[]>();
  for (const transition of structure.transitions) {
    const applied = chances.apply(transition, tokens.transition(transition));
    transitions[transition.name] = applied.transition;
    notes.set(transition.element, applied.notes);
  }
  const name = labelOf(element, "name") ?? (source && stemOf(source));
  const stops = stopsOf(structure, chances.miningTool === "PM4Py");
  const net = defineNet({ name, places: tokens.places, transitions, ...(stops && { stops }) });
  return { net, warnings: chances.warnings, ...diagramOf(structure, notes, net.compiled) };
}
