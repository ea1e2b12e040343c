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

export interface EdgeMark {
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

/** A state as a box of text: its number, its caption, and its chance or its outcome. */
class NodeBox implements Size {
  readonly width: number;
  readonly height: number;
  private readonly heading: string;
  private readonly caption: readonly string[];
  private readonly captionWidth: number;
  /** Whether the caption is a board, whose columns must line up. */
  private readonly isGrid: boolean;
  private readonly verdict: string;
  private readonly tooltip: string;
  private readonly paint: Paint;
  private readonly isDead: boolean;

  constructor(view: GraphView, state: number, caption: readonly string[]) {
    const { outcome, outcomes } = view.chain;
    const marking = view.marking(state);
    this.caption = caption;
    this.isGrid = view.caption !== undefined && caption.length > 1;
    this.heading = state === 0 ? "#0 start" : `#${state}`;
    this.isDead = outcome[state] !== GOES_ON;
    if (this.isDead) {
      const name = outcomes[outcome[state]];
      this.verdict = shortened(name, MAX_OUTCOME_LENGTH);
      this.paint =
        name === "deadlock"
          ? GREY
          : name === view.target
            ? GREEN
            : (OTHER_PAINTS[outcomes.filter((other) => other !== view.target).indexOf(name)] ?? GREY);
      this.tooltip = `#${state}: ${marking}\nOutcome: ${name}`;
    } else {
      this.verdict = roughChance(view, state);
      this.paint = state === 0 ? BLUE : PLAIN;
      this.tooltip = `#${state}: ${marking}\nP(${view.target}) = ${view.chances.decimal(state)}`;
    }
    this.captionWidth = this.isGrid ? textWidth(caption[0], CAPTION_SIZE) : widthOfLines(caption, CAPTION_SIZE);
    const ends = widthOfLines([this.heading, this.verdict], VERDICT_SIZE);
    this.width = Math.max(this.captionWidth, 1.12 * ends) + 2 * PADDING;
    this.height = LINE_HEIGHT * (caption.length + 2) + PADDING;
  }

  draw(centre: Point): string {
    const { width, height, paint } = this;
    const line = (row: number): Point => ({
      x: centre.x,
      y: centre.y + (PADDING - height) / 2 + (row + 0.5) * LINE_HEIGHT,
    });
    const frame = this.isDead
      ? box(centre, this, { ...paint }) + box(centre, { width: width - 4, height: height - 4 }, { ...paint })
      : box(centre, this, { ...paint, rx: 8, "stroke-width": paint === BLUE ? 2 : undefined });
    const font = this.isGrid ? { "font-family": "Menlo, Consolas, monospace", "xml:space": "preserve" } : {};
    const left = centre.x - this.captionWidth / 2;
    const caption = this.caption.map((row, index) => text({ ...line(index + 1), x: left }, row, CAPTION_SIZE, font));
    const heading = centredText(line(0), this.heading, CAPTION_SIZE, { fill: MUTED });
    const verdict = centredText(line(caption.length + 1), this.verdict, VERDICT_SIZE, { "font-weight": "bold" });
    return titled("node", this.tooltip, frame + heading + caption.join("") + verdict);
  }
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
    nodes: lines.map((caption, state) => new NodeBox(view, state, caption)),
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
