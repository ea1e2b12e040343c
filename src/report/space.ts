/** The report on a state space, after that of CPN Tools. */

import { percentage, provenValue } from "../math/display.js";
import type { SpaceReport } from "../nets/space-report.js";
import { UNCHANGED } from "../nets/token-game.js";
import { counted, grouped } from "../text/numbers.js";
import { printable, shortened } from "../text/safe.js";
import { abridged } from "../text/suggest.js";
import { distinguishing } from "./comparison.js";
import type { Portrayal } from "./portrayal.js";
import { type Cell, cellTable, FACT_WIDTH, type Fact, type Report, remarks, type Section, WIDTH } from "./sections.js";

const ITEMS_SHOWN = 24;
const PLACES_SHOWN = 64;
const CHANCE_WIDTH = 44;

function withCount(items: readonly (number | string)[]): string {
  return items.length === 0
    ? "none"
    : `${grouped(items.length)}: ${abridged(items, ITEMS_SHOWN, (item) => printable(`${item}`))}`;
}

function sequenceText(sequence: readonly string[], separator = " "): string {
  return sequence.length === 0
    ? "0 steps"
    : `${counted(sequence.length, "step")}: ${abridged(sequence, ITEMS_SHOWN, printable, separator)}`;
}

export function statisticsSection({ nodes, arcs, sccNodes, sccArcs }: SpaceReport): Section {
  const facts: Fact[] = [
    ["State space", `${counted(nodes, "node")}, ${counted(arcs, "arc")}`],
    ["Component graph", `${counted(sccNodes, "node")}, ${counted(sccArcs, "arc")}`],
  ];
  return { title: "Statistics", facts };
}

export function livenessSection(report: SpaceReport, noun: string): Section {
  const facts: Fact[] = [
    [`Home ${noun}s`, withCount(report.homeMarkings)],
    [`Dead ${noun}s`, withCount(report.deadMarkings)],
    ["Dead transitions", withCount(report.deadTransitions)],
    ["Live transitions", withCount(report.liveTransitions)],
  ];
  return { title: "Home and liveness", facts };
}

export function shortestSection({ shortestFirings }: SpaceReport, noun: string, separator?: string): Section {
  const facts = Object.entries(shortestFirings).map(
    ([outcome, sequence]): Fact => [printable(outcome), sequence ? sequenceText(sequence, separator) : "can't happen"],
  );
  return { title: noun === "marking" ? "Shortest firing sequences" : "Shortest games", facts };
}

const compact = (tokens: string): string => shortened(tokens.replaceAll(" ++ ", "++"), FACT_WIDTH);

export function boundsSection({ bounds }: SpaceReport, placesShown = PLACES_SHOWN, multiset = compact): Section {
  const places = Object.entries(bounds);
  const rows = places
    .slice(0, placesShown)
    .map(([place, { lower, upper, lowerMultiset, upperMultiset }]) => [
      printable(place),
      lower === upper ? `${upper}` : `${lower} to ${upper}`,
      multiset(printable(lowerMultiset)),
      multiset(printable(upperMultiset)),
    ]);
  const rest = places.length - placesShown;
  const note = rest > 0 ? `and ${counted(rest, "more place")}; --json lists all.` : undefined;
  return { title: "Bounds", header: ["tokens", "lower", "upper"], rows, align: [], note };
}

/** The places of a marking that hold something, cut to a few lines. */
export function heldTokens(marking: string): string {
  const held = marking.split("; ").filter((place) => !place.endsWith(": empty"));
  return shortened(printable(held.join("; ") || "no tokens"), 3 * WIDTH);
}

/** A large net's marking is given by its changes, and among those an empty place tells something. */
export function changedTokens(marking: string): string {
  return `Changed: ${shortened(printable(marking === UNCHANGED ? "nothing" : marking), 3 * WIDTH)}`;
}

/** Cutting a long marking short could hide all that tells it from the others. */
export function markingFact(marking: string, { initialMarking, showsChanges }: SpaceReport): Fact {
  const held = heldTokens(marking);
  if (!showsChanges && held.length <= 3 * FACT_WIDTH) return ["Marking", held];
  const initial = new Set(initialMarking.split("; "));
  const changed = marking.split("; ").filter((place) => !initial.has(place));
  return ["Changed places", shortened(printable(changed.join("; ") || "none"), 8 * FACT_WIDTH)];
}

export function deadSections(report: SpaceReport, noun: string): Section[] {
  const { firstDeadMarkings, deadMarkings } = report;
  const sections = firstDeadMarkings.map(({ node, outcome, marking, firings, probability }) => {
    const facts: Fact[] = [["Reached in", sequenceText(firings)], markingFact(marking, report)];
    if (probability)
      facts.unshift(["Probability", `${percentage(probability)} (${provenValue(probability, CHANCE_WIDTH)})`]);
    return { title: `Dead ${noun} ${node}: ${printable(outcome)}`, facts };
  });
  const notes = remarks(
    firstDeadMarkings.length < deadMarkings.length &&
      `These are the ${firstDeadMarkings.length} nearest of ${counted(deadMarkings.length, `dead ${noun}`)}.`,
    firstDeadMarkings[0]?.probability === null &&
      "Their probabilities are left out, as too much work for this report. netodds analyze gives those of the outcomes, or of a net's likeliest dead markings.",
  );
  return [...sections, notes];
}

export function spaceReport(name: string, report: SpaceReport, portrayal: Portrayal): Report {
  const { graphNouns: [state] = ["state"], player, isUsualPlayer, note } = portrayal;
  return {
    title: printable(name),
    details: `state-space report${player && !isUsualPlayer ? `, for the ${player}` : ""}`,
    sections: [
      statisticsSection(report),
      boundsSection(report),
      livenessSection(report, state),
      shortestSection(report, state),
      ...deadSections(report, state),
      remarks(`Fairness is left out. Each ${state} has its number from 0, as in netodds graph.`, note),
    ],
  };
}

/** For a sweep. */
export function spacesReport(name: string, spaces: readonly (readonly [SpaceReport, Portrayal])[]): Report {
  const identities = distinguishing(spaces.map(([, portrayal]) => portrayal));
  const rows = spaces.map(([{ nodes, arcs, sccNodes, deadMarkings, homeMarkings, deadTransitions }], index) => {
    const counts = {
      ...{ nodes, arcs, components: sccNodes },
      "dead markings": deadMarkings.length,
      "home markings": homeMarkings.length,
      "dead transitions": deadTransitions.length,
    };
    return [...identities[index], ...Object.entries(counts).map(([title, count]): Cell => [title, grouped(count)])];
  });
  return { title: printable(name), details: "state spaces", sections: [cellTable(rows)] };
}
