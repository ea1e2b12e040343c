/** The nodes, edges and legend of a reachability graph, in any layout. */

import { type Edge as Firing, firingsFrom } from "../analysis/edges.js";
import { type GraphView, severalSeats, type UnsolvedView } from "../analysis/graph.js";
import { countDead } from "../markov/chain.js";
import { GOES_ON } from "../markov/model.js";
import { divide, formatFraction, type Rational, rational, toNumber } from "../math/rational.js";
import { addWeights } from "../math/weights.js";
import { counted, grouped } from "../text/numbers.js";
import { shortened } from "../text/safe.js";
import {
  BLUE,
  box,
  centredText,
  GREEN,
  GREY,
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
function bundlesFrom(view: UnsolvedView, source: number): (Firing & { count: number })[] {
  const bundles = new Map<string, Firing & { count: number }>();
  for (const firing of firingsFrom(view, source)) {
    const key = JSON.stringify([firing.target, firing.transition, firing.choice]);
    const { weight, count } = bundles.get(key) ?? { weight: 0, count: 0 };
    bundles.set(key, { ...firing, weight: addWeights(weight, firing.weight), count: count + 1 });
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
  /** The choice or else the transition, and the probability, shortened. The tooltip has them in full. */
  readonly label: string;
  readonly tooltip: string;
  readonly mark: EdgeMark;
}

const MAX_TRANSITION_LENGTH = 20;
const MAX_CHOICE_LENGTH = 32;
const MAX_FRACTION_LENGTH = 7;

function shortFraction(value: Rational): string {
  const fraction = formatFraction(value);
  return fraction.length <= MAX_FRACTION_LENGTH ? fraction : `≈${toNumber(value).toPrecision(2)}`;
}

export function edgesFrom(view: GraphView, source: number): Edge[] {
  const stay = view.time && !view.time.hasRates ? view.time.stay(source) : undefined;
  return bundlesFrom(view, source).map(
    ({ target, transition, choice, seat, best, hasRivals, weight, total, count, wait }) => {
      const name =
        choice === undefined
          ? shortened(transition, MAX_TRANSITION_LENGTH)
          : shortened(bySeat(seat, choice), MAX_CHOICE_LENGTH);
      const chance = rational(weight, total);
      const bindings = count > 1 ? ` (${grouped(count)} bindings)` : "";
      const fraction = formatFraction(chance);
      const timed = (show: (value: Rational) => string): string =>
        wait ? `rate ${show(divide(chance, wait))}` : stay?.numerator ? `after ${show(stay)}` : "";
      const facts = [wait ? "" : shortFraction(chance), timed(shortFraction)].filter(Boolean);
      const timing = timed(formatFraction);
      return {
        source,
        target,
        label: [name, ...facts].join(" · "),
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
  if (value >= 1e-5) return `${Number((100 * value).toPrecision(3))}%`;
  const [digits, exponent = "0"] = chances.decimal(state).split("e");
  if (Number(digits) === 0) return "0%";
  const [mantissa, shift] = Number(digits).toExponential(1).split("e");
  return `${mantissa}e${Number(shift) + Number(exponent)}`;
}

/** For the outcomes besides the target, which is green. */
const OTHER_PAINTS = [RED, OLIVE];
const CAPTION_SIZE = 10;
const CAPTION_LINE = 12;
const MAX_CAPTION_LINES = 12;
const MAX_CAPTION_LENGTH = 44;
const VERDICT_SIZE = 14;
const MAX_OUTCOME_LENGTH = 16;

/** A state as a box of text: its number, its caption, and its chance or its outcome. */
export class NodeBox implements Size {
  readonly width: number;
  readonly height: number;
  private readonly heading: string;
  private readonly caption: string[];
  private readonly verdict: string;
  private readonly tooltip: string;
  private readonly paint: Paint;
  private readonly isDead: boolean;

  constructor(view: GraphView, state: number) {
    const { outcome, outcomes } = view.chain;
    const marking = view.marking(state);
    const lines = view.caption ? view.caption(state).split("\n") : marking.split(/; |\n/);
    if (lines.length > MAX_CAPTION_LINES) lines.splice(MAX_CAPTION_LINES - 1, lines.length, "…");
    this.caption = lines.map((line) => shortened(line, MAX_CAPTION_LENGTH));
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
    const widths = this.caption.map((line) => textWidth(line, CAPTION_SIZE));
    this.width = Math.max(64, textWidth(this.verdict, VERDICT_SIZE), ...widths) + 16;
    this.height = 42 + CAPTION_LINE * lines.length;
  }

  draw(centre: Point): string {
    const { width, height, paint } = this;
    const line = (offset: number): Point => ({ x: centre.x, y: centre.y - height / 2 + offset });
    const frame = this.isDead
      ? box(centre, this, { ...paint }) + box(centre, { width: width - 6, height: height - 6 }, { ...paint })
      : box(centre, this, { ...paint, rx: 12, "stroke-width": paint === BLUE ? 2.5 : undefined });
    // Spaces are kept, since a caption may be a board.
    const font = { "font-family": "Menlo, Consolas, monospace", "xml:space": "preserve" };
    const left = centre.x - Math.max(...this.caption.map((row) => textWidth(row, CAPTION_SIZE))) / 2;
    const caption = this.caption.map((row, index) =>
      text({ ...line(24 + CAPTION_LINE * index), x: left }, row, CAPTION_SIZE, font),
    );
    const heading = centredText(line(12), this.heading, 10, { fill: MUTED });
    const verdict = centredText(line(height - 14), this.verdict, VERDICT_SIZE, { "font-weight": "bold" });
    return titled("node", this.tooltip, frame + heading + caption.join("") + verdict);
  }
}

/** The legend that holds for any layout. */
export function graphNotes(view: GraphView): string[] {
  const { chain, target } = view;
  const sizes = `${counted(chain.states, "node")}, ${counted(chain.target.length, "edge")}`;
  const first = shortened(target, MAX_OUTCOME_LENGTH);
  return [
    `Reachability graph: ${sizes}, ${counted(countDead(chain), "dead marking")}. Point at a node for its marking.`,
    `Rounded box: play goes on, with the chance of “${first}” from there. Double box: the game is over, with its outcome.`,
    "Arrow: a step, with its transition and probability.",
    ...markNotes(view),
  ];
}
