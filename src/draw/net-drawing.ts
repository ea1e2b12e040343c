/** A picture of a user's net, from the pages of its file or else from its definition. */

import type { Colour } from "../nets/colour.js";
import type { PetriNet } from "../nets/compile.js";
import type { TransitionDefinition } from "../nets/definition.js";
import { Multisets } from "../nets/multisets.js";
import { formatColour } from "../nets/token-text.js";
import { LimitError } from "../text/errors.js";
import { counted } from "../text/numbers.js";
import { type DrawnArc, hasPositions, type NetPage } from "./diagram.js";
import { netDot } from "./net-dot.js";
import { netSvg } from "./net-painter.js";
import { BLUE, GREEN, GREY, PLAIN } from "./svg.js";

/** Places and transitions together. */
const MAX_SVG_NODES = 400;
export const PAGE_LEGEND =
  "Ellipse: a place. Box: a transition. An arc with a circle inhibits, and a dashed one resets.";
const DEFINITION_LEGEND = [
  "Ellipse: a place, with its first tokens. Box: a transition.",
  "The player's are blue. An arc with a circle inhibits.",
];

/** A constant in the notation of markings, and a function as the source of its result. */
function inscription(value: unknown, formatConstant: (value: never) => string = String): string {
  if (typeof value !== "function") return formatConstant(value as never);
  const source = String(value).replace(/\s+/g, " ");
  const result = /^(?:\([^()]*\)|\w+) ?=> ?(?!\{)(\S.*)$/.exec(source)?.[1];
  return result ?? `${/^(|take|give|guard|weight|rate|delay)$/.test(value.name) ? "f" : value.name}(…)`;
}

function tokensText(tokens: readonly Colour[]): string {
  const multisets = new Multisets();
  return tokens.length === 0 ? "" : multisets.textOf(multisets.internTokens(tokens), true);
}

function transitionLines(transition: TransitionDefinition): string[] {
  const { guard, choose = {}, draw = {}, reward = {}, weight, priority, rate, servers, delay } = transition;
  const values = (list: readonly Colour[]): string => list.map((value) => formatColour(value)).join(", ");
  const urn = (pairs: readonly Colour[][]): string => values(pairs.map(([value]) => value));
  return [
    ...Object.entries(choose).map(([variable, list]) => `choose ${variable}: ${inscription(list, values)}`),
    ...(guard ? [`if ${inscription(guard)}`] : []),
    ...Object.entries(draw).map(([variable, pairs]) => `draw ${variable}: ${inscription(pairs, urn)}`),
    ...Object.entries(reward).map(([what, amount]) => `earn ${what}: ${inscription(amount)}`),
    ...Object.entries({ weight, rate, servers, delay }).flatMap(([key, value]) =>
      value === undefined ? [] : `${key} ${inscription(value)}`,
    ),
    ...(priority ? [`priority ${priority}`] : []),
  ];
}

function pageOf({ definition }: PetriNet): NetPage {
  const [places, transitions] = [Object.entries(definition.places), Object.entries(definition.transitions)];
  const numbers = new Map(places.map(([name], place) => [name, place]));
  const arcs = transitions.flatMap(([, { bind = {}, count = {}, take = {}, give = {}, inhibit = [] }], transition) => {
    const arc = (place: string, kind: DrawnArc["kind"], words = ""): DrawnArc => ({
      place: numbers.get(place) as number,
      transition,
      kind,
      inscription: words,
    });
    return [
      ...Object.entries(bind).map(([place, variables]) => arc(place, "input", [variables].flat().join(", "))),
      ...Object.entries(count).map(([place, variable]) => arc(place, "double", `count ${variable}`)),
      ...Object.entries(take).map(([place, tokens]) => arc(place, "input", inscription(tokens, tokensText))),
      ...inhibit.map((place) => arc(place, "inhibitor")),
      ...Object.entries(give).map(([place, tokens]) => arc(place, "output", inscription(tokens, tokensText))),
    ];
  });
  const unplaced = { x: 0, y: 0 };
  return {
    name: "",
    places: places.map(([name, held]) => {
      const isMarked = held.length > 0;
      const details = [tokensText(held)];
      return { ...unplaced, name, details, isMarked, paint: isMarked ? GREEN : PLAIN };
    }),
    transitions: transitions.map(([name, transition]) => ({
      ...unplaced,
      name,
      details: transitionLines(transition),
      paint: transition.player ? BLUE : GREY,
    })),
    arcs,
  };
}

/** `pages` are those of the net's file, if it has one. */
export function drawOwnNet(net: PetriNet, format: "dot" | "svg", pages?: readonly NetPage[], isBare?: boolean): string {
  const draw = format === "svg" ? netSvg : netDot;
  const { placeNames, transitionNames } = net.compiled;
  if (format === "svg" && !pages?.some(hasPositions) && placeNames.length + transitionNames.length > MAX_SVG_NODES) {
    const size = `${counted(placeNames.length, "place")} and ${counted(transitionNames.length, "transition")}`;
    const limit = `The net has ${size}, and SVG is limited to ${MAX_SVG_NODES} together.`;
    throw new LimitError(
      "drawing-too-large",
      `${limit} Write it as DOT, which has no limit, and lay that out with Graphviz.`,
    );
  }
  return draw(
    { name: net.name, legend: pages ? [PAGE_LEGEND] : DEFINITION_LEGEND, pages: pages ?? [pageOf(net)] },
    isBare,
  );
}
