/** The nodes, edges and legend of a reachability graph, in any layout. */

import { type Edge as Firing, firingsFrom } from "../analysis/edges.js";
import { type GraphView, severalSeats, type UnsolvedView } from "../analysis/graph.js";
import { countDead } from "../markov/chain.js";
import { GOES_ON } from "../markov/model.js";
import { divide, formatFraction, type Rational, rational, toNumber } from "../math/rational.js";
import { addWeights } from "../math/weights.js";
import { counted, grouped, roughPercent } from "../text/numbers.js";
import { shortened } from "../text/safe.js";
import { bindingsText, captionsOf, shortForms } from "./graph-words.js";
import {
  BLUE,
  blockOf,
  box,
  centredText,
  GREEN,
  GREY,
  LINE_HEIGHT,
  MUTED,
  OLIVE,
  type Paint,
  PLAIN,
  type Point,
  RED,
  type Size,
  text,
  textWidth,
  titled,
  widthOfLines,
} from "./svg.js";

interface EdgeMark {
  readonly line: string;
  readonly label: string;
  readonly width?: number;
  readonly fontWeight?: "bold";
}

const UNMARKED: EdgeMark = { line: MUTED, label: MUTED };
const BEST: EdgeMark = { line: GREEN.stroke, label: GREEN.stroke, width: 2.5, fontWeight: "bold" };
const PASSED_OVER: EdgeMark = { line: "#c3cad2", label: "#7b8794" };
const MAX_AIM_LENGTH = 24;

/** A choice that is the only one stays plain, or the real decisions would be lost among such. */
export function markOf({ best, hasRivals }: Pick<Firing, "best" | "hasRivals">): EdgeMark {
  return !hasRivals || best === undefined ? UNMARKED : best ? BEST : PASSED_OVER;
}

export function bySeat(seat: string | undefined, choice: string): string {
  return seat === undefined ? choice : `[${seat}] ${choice}`;
}

/** The legend's lines about the marks, if there are any. */
export function markNotes(view: UnsolvedView): string[] {
  const { best, choices } = view;
  if (!best)
    return choices ? ["An arrow's probability is within its choice. Chances are those of choosing at random."] : [];
  const aim = `${best.direction}imize “${shortened(best.name, MAX_AIM_LENGTH)}”`;
  const against = severalSeats(view) ? ", or an opponent's best reply" : "";
  return [
    `Thick green arrow: a best choice to ${aim}${against}. Pale arrow: another choice. Plain arrow: there is no other.`,
    "An arrow's probability is within its choice. Chances are those of a player who follows the green arrows.",
  ];
}

/** Bindings of one transition that lead to the same node in one choice are one edge here: two dice would otherwise give 36 arrows. */
function bundlesFrom(view: UnsolvedView, source: number): (Firing & { steps: number[] })[] {
  const bundles = new Map<string, Firing & { steps: number[] }>();
  for (const [step, firing] of firingsFrom(view, source).entries()) {
    const key = JSON.stringify([firing.target, firing.transition, firing.choice]);
    const { weight, steps } = bundles.get(key) ?? { weight: 0, steps: [] as number[] };
    steps.push(step);
    bundles.set(key, { ...firing, weight: addWeights(weight, firing.weight), steps });
  }
  return [...bundles.values()];
}

/** Stops at the limit, since naming the firings of a large graph is slow. */
export function drawsMoreEdgesThan(limit: number, view: UnsolvedView): boolean {
  const { states, target } = view.chain;
  if (target.length <= limit) return false;
  let drawn = 0;
  for (let state = 0; state < states && drawn <= limit; state++) drawn += bundlesFrom(view, state).length;
  return drawn > limit;
}

export interface Edge {
  readonly source: number;
  readonly target: number;
  /** Lines for the choice or else the transition, the binding, and the probability, which the tooltip has exactly. */
  readonly label: readonly string[];
  readonly tooltip: string;
  readonly mark: EdgeMark;
}

const LABEL_LINE_LENGTH = 16;
/** Each takes a search, so those of a larger bundle are only counted. */
const MOST_STEPS_BOUND = 36;
const MAX_FRACTION_LENGTH = 7;

function shortFraction(value: Rational): string {
  const fraction = formatFraction(value);
  return fraction.length <= MAX_FRACTION_LENGTH ? fraction : `≈${toNumber(value).toPrecision(2)}`;
}

function edgesFrom(view: GraphView, source: number, short: (name: string) => string): Edge[] {
  const stay = view.time && !view.time.hasRates ? view.time.stay(source) : undefined;
  return bundlesFrom(view, source).map(
    ({ target, transition, choice, seat, best, hasRivals, weight, total, steps, wait }) => {
      const name = choice === undefined ? short(transition) : bySeat(seat, choice);
      const count = steps.length;
      const chance = rational(weight, total);
      const bindings = count > 1 ? ` (${grouped(count)} bindings)` : "";
      const bound =
        count > MOST_STEPS_BOUND
          ? `×${grouped(count)}`
          : bindingsText(steps.flatMap((step) => view.bindings?.(source, step) ?? []));
      const fraction = formatFraction(chance);
      const timed = (show: (value: Rational) => string): string =>
        wait ? `rate ${show(divide(chance, wait))}` : stay?.numerator ? `after ${show(stay)}` : "";
      const facts = [wait ? "" : shortFraction(chance), timed(shortFraction)].filter(Boolean);
      const timing = timed(formatFraction);
      return {
        source,
        target,
        label: [name, bound, facts.join(" · ")].flatMap((part) => blockOf(part, LABEL_LINE_LENGTH)),
        tooltip: `#${source} → #${target}: ${bySeat(seat, choice ?? transition)}${bindings}, probability ${fraction}${timing && `, ${timing}`}${best && hasRivals ? ", best choice" : ""}`,
        mark: markOf({ best, hasRivals }),
      };
    },
  );
}

/** Three digits, but never 0% or 100% for a chance that is neither. */
function roughChance({ chances }: GraphView, state: number): string {
  const value = chances.value(state);
  if (value > 0.9995 && value < 1) return ">99.9%";
  if (value >= 1e-5) return roughPercent(value);
  const [digits, exponent = "0"] = chances.decimal(state).split("e");
  if (Number(digits) === 0) return "0%";
  const [mantissa, shift] = Number(digits).toExponential(1).split("e");
  return `${mantissa}e${Number(shift) + Number(exponent)}`;
}

/** For the outcomes besides the target, which is green. */
const OTHER_PAINTS = [RED, OLIVE];
const CAPTION_SIZE = 10;
const VERDICT_SIZE = 11;
const PADDING = 5;
const MAX_OUTCOME_LENGTH = 32;

interface NodeBox extends Size {
  draw(centre: Point): string;
}

function endingPaint({ chain, target }: GraphView, ending: string): Paint {
  if (ending === "deadlock") return GREY;
  if (ending === target) return GREEN;
  return OTHER_PAINTS[chain.outcomes.filter((other) => other !== target).indexOf(ending)] ?? GREY;
}

/** A state as a box of text: its number, its caption, and its chance or its outcome. */
function nodeBox(view: GraphView, state: number, caption: readonly string[]): NodeBox {
  const { outcome, outcomes } = view.chain;
  const isDead = outcome[state] !== GOES_ON;
  const ending = outcomes[outcome[state]];
  const heading = state === 0 ? "#0 start" : `#${state}`;
  const verdict = isDead ? shortened(ending, MAX_OUTCOME_LENGTH) : roughChance(view, state);
  const fate = isDead ? `Outcome: ${ending}` : `P(${view.target}) = ${view.chances.decimal(state)}`;
  const tooltip = `#${state}: ${view.marking(state)}\n${fate}`;
  const paint = isDead ? endingPaint(view, ending) : state === 0 ? BLUE : PLAIN;
  // The columns of a board must line up.
  const isGrid = view.caption !== undefined && caption.length > 1;
  const font = isGrid ? { "font-family": "Menlo, Consolas, monospace", "xml:space": "preserve" } : {};
  const captionWidth = isGrid ? textWidth(caption[0], CAPTION_SIZE) : widthOfLines(caption, CAPTION_SIZE);
  const width = Math.max(captionWidth, 1.12 * widthOfLines([heading, verdict], VERDICT_SIZE)) + 2 * PADDING;
  const height = LINE_HEIGHT * (caption.length + 2) + PADDING;

  const draw = (centre: Point): string => {
    const top = centre.y + (PADDING - height) / 2;
    const line = (row: number, x = centre.x): Point => ({ x, y: top + (row + 0.5) * LINE_HEIGHT });
    const frame = (inset: number, look = {}): string =>
      box(centre, { width: width - inset, height: height - inset }, { ...paint, ...look });
    const parts = [
      isDead ? frame(0) + frame(4) : frame(0, { rx: 8, "stroke-width": state === 0 ? 2 : undefined }),
      centredText(line(0), heading, CAPTION_SIZE, { fill: MUTED }),
      ...caption.map((row, index) => text(line(index + 1, centre.x - captionWidth / 2), row, CAPTION_SIZE, font)),
      centredText(line(caption.length + 1), verdict, VERDICT_SIZE, { "font-weight": "bold" }),
    ];
    return titled("node", tooltip, parts.join(""));
  };
  return { width, height, draw };
}

/** What any layout is made of. The edges are by their source. */
export interface GraphParts {
  readonly nodes: readonly NodeBox[];
  readonly edges: readonly Edge[][];
  readonly notes: string[];
}

export function graphParts(view: GraphView): GraphParts {
  const { lines, note } = captionsOf(view);
  const short = shortForms(lines.flatMap((_, state) => view.transitions(state)));
  const edges = lines.map((_, state) => edgesFrom(view, state, short));
  return {
    nodes: lines.map((caption, state) => nodeBox(view, state, caption)),
    edges,
    notes: graphNotes(view, note, edges.flat()),
  };
}

function graphNotes(view: GraphView, ofCaptions: string, edges: readonly Edge[]): string[] {
  const shows = (mark: string): boolean => edges.some(({ label }) => label.some((line) => line.includes(mark)));
  const { chain, target } = view;
  const sizes = `${counted(chain.states, "node")}, ${counted(chain.target.length, "edge")}`;
  const first = shortened(target, MAX_OUTCOME_LENGTH);
  return [
    `Reachability graph: ${sizes}, ${counted(countDead(chain), "dead marking")}. ${ofCaptions}`,
    `Rounded box: play goes on, with the chance of “${first}” from there. Double box: the game is over, with its outcome.`,
    `Arrow: a step, with its transition${shows("{") ? ", {binding}" : ""} and ${view.time?.hasRates ? "rate or " : ""}probability.${shows("×") ? " ×3: three bindings, after any values that they share." : ""}`,
    ...(view.time && !view.time.hasRates
      ? ["A token's @ stamp is its wait from that marking, and “after” is the time until the step."]
      : []),
    ...markNotes(view),
  ];
}
