/** The report on one game's odds. */

import type { Result } from "../analysis/analyze.js";
import type { Figure, FigureTable } from "../analysis/question.js";
import type { Assumed } from "../analysis/seats.js";
import type { StepStatistics } from "../markov/absorption.js";
import type { SolvedBy } from "../markov/solve/methods.js";
import { estimate, meanText, percentage, stepCount } from "../math/display.js";
import { counted, grouped } from "../text/numbers.js";
import { printable, shortened } from "../text/safe.js";
import { listed } from "../text/suggest.js";
import { wrapped } from "../text/table.js";
import { histogramOf, leadingFigures, quantileTables } from "./answers.js";
import {
  answerTables,
  chanceFigures,
  isWorthShowing,
  optimumFigures,
  rewardFigures,
  type Shown,
  wordsFor,
} from "./figures.js";
import { type Colour, colours, labelOf, NOTHING, type Report, remarks, type Section, WIDTH } from "./sections.js";

const OTHER_COLOURS: readonly Colour[] = ["red", "magenta", "yellow", "cyan"];
const FIGURE_LABEL_WIDTH = 32;
const MOST_VALUES_LISTED = 12;
const STATE_WIDTH = 52;
const CHOICE_WIDTH = 60;

const OTHER_METHOD: Record<SolvedBy, string> = {
  exact: "--method bounded gives proven bounds, and is faster on large",
  bounded: "--method exact gives fractions, and is slower on large",
  textbook: "--method exact gives the same fractions, and takes larger",
};

function longRunOffer({ time }: Result): string {
  return `--long-run gives its tokens, firings and rewards per ${time ? "unit of time" : "step"}, and --average EXPR that of any expression. --discount gives what its rewards are worth at the start.`;
}

function colourOf({ target, probability }: Result, outcome: string): Colour {
  if (outcome === target || outcome === "endless") return outcome === target ? "green" : "blue";
  const others = Object.keys(probability).filter((name) => name !== target);
  return OTHER_COLOURS[others.indexOf(outcome) % OTHER_COLOURS.length];
}

function figureSection(
  shown: Shown,
  { title, figures, note }: FigureTable,
  precise = shown.portrayal.isPrecise,
): Section {
  const row = (figure: Figure): Figure & { colour?: Colour } => ({
    ...figure,
    label: shortened(printable(figure.label), FIGURE_LABEL_WIDTH),
    colour: figure.outcome === undefined ? undefined : colourOf(shown.result, figure.outcome),
  });
  return { title, note, precise, figures: figures.filter((figure) => isWorthShowing(shown, figure)).map(row) };
}

function answerSections(shown: Shown, table: FigureTable): (Section | undefined)[] {
  const { title, figures, bars } = table;
  if (!bars) return [figureSection(shown, leadingFigures(table))];
  const rest = figures[figures.length - 1];
  const inFull = {
    title: `Distribution of ${printable(title)}`,
    figures: rest.value?.exact === "0" ? bars : [...bars, rest],
  };
  const chances = bars.length <= MOST_VALUES_LISTED ? figureSection(shown, inFull) : histogramOf(table);
  return [chances, ...quantileTables([[`of ${labelOf(title)}`, figures]])];
}

export function assumptions({ pursuing, opposing, fixed, hidden }: Assumed, unseen = "Nothing is hidden."): string {
  const isAlone = pursuing.length + opposing.length + Object.keys(fixed).length <= 1;
  const seats = (names: readonly string[], verb: string): string =>
    `${names.map(printable).join(" and ")} ${verb}${names.length > 1 ? "" : "s"}`;
  const ways = Object.entries(fixed).map(
    ([seat, way]) => `${printable(seat)} plays ${way === "random" ? "at random" : "by its policy"}`,
  );
  const who = isAlone
    ? ["One player makes every choice"]
    : [
        `${seats(pursuing, "play")} for this`,
        ...(opposing.length > 0 ? [`${seats(opposing, "play")} best against it`] : []),
        ...ways,
      ];
  const sight =
    hidden.length > 0
      ? `${listed(hidden)} ${hidden.length > 1 ? "are" : "is"} hidden; all else is seen and remembered.`
      : unseen;
  return `${who.join("; ")}. ${sight}`;
}

function optimumSection(shown: Shown): Section {
  const figures = optimumFigures(shown.result);
  const { value } = figures[0] ?? {};
  const isOpposed = Boolean(shown.result.assumed?.opposing.length);
  const note = isOpposed
    ? "Proven: each side's strategy holds against any other. The figures below are those of the two."
    : value?.decimal.endsWith("Infinity")
      ? "There is no best policy. The figures below are only those of an example."
      : `${value?.exact === null ? "No policy does better than the bounds" : "Proven: no policy does better"}. The figures below are those of this one.`;
  const { assumed } = shown.result;
  return figureSection(
    shown,
    { title: "", figures, note: assumed ? `${assumptions(assumed, shown.portrayal.unseen)} ${note}` : note },
    true,
  );
}

function endingSection({ game, portrayal, result: { endings = [], deadStates } }: Shown): Section {
  const { ending = printable, graphNouns: [state] = ["state"], isPrecise } = portrayal;
  const areSettled = game.timing === "delays";
  const isSome = endings.length === game.endingsListed && endings.length < deadStates;
  const among = areSettled ? `dead ${state}s` : `of ${counted(deadStates, `dead ${state}`)}`;
  const which = isSome ? `The ${endings.length} likeliest ${among}` : `Dead ${state}s`;
  const title = areSettled ? `${which}, once all tokens are ready` : which;
  if (isPrecise) {
    const figures = endings.map(({ marking, probability }) => ({
      label: ending(marking),
      kind: "chance" as const,
      value: probability,
    }));
    return { title, figures, precise: true };
  }
  const rows = endings.flatMap(({ marking, probability }) =>
    wrapped(ending(marking), WIDTH - 12).map((line, index) => [
      index ? "" : colours.bold(percentage(probability)),
      line,
    ]),
  );
  return { title, rows, align: ["right", "left"], note: "--outcome NAME=CONDITION names the endings that matter." };
}

function lengthSection({ portrayal, result: { steps, probability } }: Shown): Section {
  const possible = Object.entries(steps).filter((entry): entry is [string, StepStatistics] => entry[1] !== null);
  const isOneKind =
    possible.length === 2 && probability.endless.exact === "0" && !wordsFor(portrayal, possible[0][0]).games;
  const shown = isOneKind ? possible.slice(1) : possible;
  const rows = shown.map(([name, { min, max, mean, sd }]) => [
    name === "all" ? "All games" : (wordsFor(portrayal, name).games ?? labelOf(name)),
    min === null ? NOTHING : grouped(min),
    max === null ? "no limit" : grouped(max),
    colours.bold(meanText(mean)),
    sd === null ? NOTHING : stepCount(sd),
  ]);
  return { title: "Steps", header: ["min", "max", "mean", "sd"], rows, proven: shown.map(([, { mean }]) => mean) };
}

function histogramSection({ portrayal, result }: Shown): Section | undefined {
  const { distribution, steps } = result;
  if (
    distribution === undefined ||
    steps.all?.sd === 0 ||
    result.distributions ||
    result.probability.endless.exact === "1"
  )
    return undefined;
  if (distribution === null) return remarks("No histogram: these games are too long to follow step by step.");
  const histograms = Object.entries(distribution).map(
    ([name, chances], index) =>
      ({
        title: wordsFor(portrayal, name).plural ?? shortened(printable(name), 12),
        colour: name === result.target ? "green" : OTHER_COLOURS[Math.max(0, index - 1) % OTHER_COLOURS.length],
        chances,
        total: Number(estimate(result.probability[name])),
      }) as const,
  );
  return { histograms };
}

/** Cut short, long states would all read alike. So each keeps the parts that most of the others lack. */
function toldApart(states: readonly string[]): readonly string[] {
  if (states.every((state) => state.length <= 3 * STATE_WIDTH)) return states;
  const parts = states.map((state) => new Set(state.split("; ")));
  const isRare = (part: string): boolean => 2 * parts.filter((other) => other.has(part)).length <= states.length;
  return parts.map((own, index) => {
    const rare = [...own].filter(isRare);
    return rare.length > 0 && rare.length < own.size ? `${rare.join("; ")}; …` : states[index];
  });
}

function choiceSection({ firstChoices = [] }: Result): Section {
  const states = toldApart(firstChoices.map(({ state }) => state));
  const rows = firstChoices.flatMap(({ choice }, row) =>
    wrapped(shortened(printable(states[row]), 3 * STATE_WIDTH), STATE_WIDTH).map((line, index) =>
      index ? [`  ${line}`, ""] : [line, colours.bold(shortened(printable(choice), CHOICE_WIDTH))],
    ),
  );
  return { title: "First choices, by state", rows, align: [], note: "--save-policy FILE writes them all." };
}

function footer({ game, portrayal, result }: Shown): Section {
  const { graphNouns: [state, edge] = ["state", "edge"], player, noun = "game", note } = portrayal;
  const { states, edges, deadStates, method, firstChoices, choosesAtRandom } = result;
  const graph = `${counted(states, state)} (${grouped(deadStates)} dead), ${counted(edges, edge)}`;
  return remarks(
    `${firstChoices ? "Under this policy: " : ""}${graph}; ${player ? `${player}, ` : ""}${method} method.`,
    game.timing === "rates" && result.by && method === "bounded"
      ? "With rates, the chance by some time has only bounds."
      : `${OTHER_METHOD[method]} ${noun}s.`,
    choosesAtRandom && "The player chose at random. --maximize or --minimize finds the best choices.",
    note,
  );
}

/** The game's heading and picture. */
export function introduction({ portrayal, result, view }: Shown): Report {
  const { details, description } = portrayal;
  return { title: printable(result.name), details, description, sections: portrayal.opening?.(view) ?? [] };
}

export function oddsReport(shown: Shown): Report {
  const opening = introduction(shown);
  return { ...opening, sections: [...opening.sections, ...oddsSections(shown)] };
}

/** All that follows the introduction. */
export function oddsSections(shown: Shown): Report["sections"] {
  const { portrayal, result, view } = shown;
  const { after = [], last = [] } = portrayal.sections?.(view) ?? {};
  const answers = (isFirst: boolean): (Section | undefined)[] =>
    answerTables(shown).flatMap((table) =>
      (table.goesFirst ?? false) === isFirst ? answerSections(shown, table) : [],
    );
  const neverEnds = result.probability.endless.exact === "1" && !portrayal.words?.endless;
  const rewards = {
    title: result.discount ? `Reward, discounted by ${result.discount}` : "Reward",
    figures: rewardFigures(shown),
  };
  return [
    optimumSection(shown),
    ...answers(true),
    neverEnds
      ? { paragraphs: [colours.bold("The game never ends.")] }
      : figureSection(shown, { title: "Outcome", figures: chanceFigures(shown) }),
    endingSection(shown),
    neverEnds && !result.discount ? undefined : figureSection(shown, rewards),
    ...answers(false),
    ...after,
    neverEnds ? undefined : lengthSection(shown),
    histogramSection(shown),
    remarks(result.probability.endless.exact === "1" && !result.longRun && !result.discount && longRunOffer(result)),
    choiceSection(result),
    ...last,
    footer(shown),
  ];
}
