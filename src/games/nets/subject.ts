/** A user's net, with its JSON and its words. */

import type { Result } from "../../analysis/analyze.js";
import type { PlayOptions } from "../../analysis/best-play.js";
import type { Step } from "../../analysis/game-model.js";
import type { Sampled } from "../../analysis/simulate.js";
import { NetReplayer } from "../../formats/cpn/replay.js";
import { parameterText, type Setting, typedParameter } from "../../formats/parameters.js";
import { playIn } from "../../formats/policy-file.js";
import { pagesOf } from "../../formats/read-net.js";
import type { Glossary } from "../../formats/results/columns.js";
import { parseResults, type Results, type ResultsFile } from "../../formats/results/index.js";
import type { Group } from "../../markov/estimates/observations.js";
import { DEADLOCK, defineNet, PetriNet } from "../../nets/compile.js";
import type { NetDefinition } from "../../nets/definition.js";
import { MOST_STEPS_BOUND, type NetGame, type NetOptions, netGame, outcomesOf } from "../../nets/game.js";
import { type Binding, formatBinding } from "../../nets/rule.js";
import { showsChanges } from "../../nets/token-game.js";
import type { NetFiring } from "../../nets/traced-net.js";
import type { Portrayal } from "../../report/portrayal.js";
import { type Cell, cellTable, colours, labelOf, type Section, sourceLabel } from "../../report/sections.js";
import { changedTokens, heldTokens } from "../../report/space.js";
import { InputError } from "../../text/errors.js";
import { counted, grouped } from "../../text/numbers.js";
import { printable, shortened } from "../../text/safe.js";
import type { Found, Origin, Subject } from "../subject.js";
import { WORLD_GLOSSARY } from "../wumpus/results.js";

export interface NetOdds<Outcome extends string = string> extends Omit<Result<Outcome>, "shortest"> {
  /** The transitions of one shortest way to the target; null if there is none. */
  shortest: string[] | null;
  /** The same way, with the variables and draws of each firing. Null also past 1,000 steps. */
  shortestWay: Step[] | null;
}

/** It has a time if the net does. */
type TimedFiring = NetFiring & { time?: number };

export type NetSimulation<Outcome extends string = string> = Sampled<Outcome, TimedFiring>;

const USUAL_TARGET = "win";
const STEPS_SHOWN = 12;
const MAX_CELL_LENGTH = 60;

/** A net as a game whose target is "win", if it has that outcome and no other is asked for. */
export function ownGame(net: PetriNet, options: NetOptions): NetGame {
  const target = options.target ?? outcomesOf(net, options).find((name) => name === USUAL_TARGET);
  return netGame(net, { outcomes: options.outcomes, target });
}

/** The words for wins and losses mean the target and all else, unless the net's own names would make that misleading. */
export function netGlossary({ scoring }: NetGame): Glossary {
  const { target, rest, parts } = scoring;
  const { headings, cells } = WORLD_GLOSSARY;
  const means = (side: string, { name }: Group): boolean =>
    `${side} ${headings[side]} ${cells[side]}`.split(" ").includes(name.toLowerCase());
  const isReversed = means("lose", target) || parts.some((part) => means("win", part));
  const words = (own: Glossary["cells"]): Glossary["cells"] =>
    isReversed ? {} : { [target.name]: `win ${own.win}`, [rest.name]: `lose ${own.lose}` };
  return { scoring, headings: words(headings), cells: words(cells), incidental: [DEADLOCK] };
}

function readResults(files: readonly ResultsFile[], game: NetGame, isCpn: boolean): Results {
  return parseResults(files, netGlossary(game), (source) => {
    const message =
      "A simulation report can be replayed only on a world or a .cpn. For another net, give a table, a log or a replication report.";
    if (!isCpn) throw new InputError("unknown-results", message, { source });
    return new NetReplayer(game.createNet());
  });
}

function shortestSection({ shortest, shortestWay, target }: NetOdds, areText: boolean): Section | undefined {
  if (!shortest?.length) return undefined;
  const steps = shortest.map((transition, step) => {
    const binding = shortestWay?.[step].binding ?? {};
    const values = formatBinding(binding as Binding, areText);
    return labelOf(transition) + (values && ` (${values})`);
  });
  const shown = steps.length <= STEPS_SHOWN ? steps : [...steps.slice(0, 4), "…", ...steps.slice(-4)];
  return {
    paragraphs: [
      `${colours.bold("A shortest way")} to ${labelOf(target)}, in ${counted(steps.length, "step")}: ${shown.join(" → ")}`,
    ],
  };
}

function foundSection({ parameter, lower, upper }: Found): Section {
  const [name, low, high] = [printable(parameter), ...[lower, upper].map((end) => colours.bold(typedParameter(end)))];
  const text =
    lower === upper
      ? `The goal is met exactly with ${name}=${low}.`
      : `The goal is crossed between ${name}=${low} and ${name}=${high}. These are the figures at the nearer end.`;
  return { paragraphs: [text] };
}

function traceTable(firings: readonly TimedFiring[], areText: boolean): Section {
  const cell = (title: string, text: string): Cell => [title, shortened(printable(text), MAX_CELL_LENGTH), "left"];
  const pairs = (values: object, between: string): string[] => Object.entries(values).map((pair) => pair.join(between));
  return cellTable(
    firings.map(({ transition, binding, changes, earned, time }, index) => [
      ["step", grouped(index + 1)],
      ...(time === undefined ? [] : [["time", `${Number(time.toPrecision(7))}`] as const]),
      cell("fires", labelOf(transition)),
      cell("with", formatBinding(binding, areText)),
      ...(Object.keys(changes).length > 0 ? [cell("leaves", pairs(changes, ": ").join("; "))] : []),
      ...(Object.keys(earned).length > 0 ? [cell("earns", pairs(earned, " ").join(", "))] : []),
    ]),
  );
}

export function settingCells(parameters: Setting): Cell[] {
  return Object.entries(parameters).map(([name, value]) => [labelOf(name), labelOf(typedParameter(value))]);
}

function portray({ source = "", parameters = {}, found }: Origin, { compiled }: PetriNet): Portrayal<NetOdds> {
  const areText = compiled.tokensAreText === true;
  const setting = parameterText(parameters);
  return {
    noun: "net",
    details: `${setting && `${setting}, `}from ${sourceLabel(source)}`,
    setting,
    graphNouns: ["marking", "edge"],
    identity: [["net", sourceLabel(source), "left"], ...settingCells(parameters)],
    ending: showsChanges(compiled.placeNames.length) ? changedTokens : heldTokens,
    opening: () => (found ? [foundSection(found)] : []),
    sections: (odds) => ({ last: [shortestSection(odds, areText)] }),
    trace: (firings) => traceTable(firings, areText),
  };
}

export function netOddsOf({ shortest, warnings, ...odds }: Result): NetOdds {
  const way = shortest as Step[] | null;
  const shortestWay = way && way.length <= MOST_STEPS_BOUND ? way : null;
  return { ...odds, shortest: way?.map(({ transition }) => transition) ?? null, shortestWay, warnings };
}

export async function netSubject(
  given: PetriNet | NetDefinition,
  options: NetOptions & PlayOptions,
): Promise<Subject<NetOdds, NetSimulation> & { game: NetGame }> {
  const net = given instanceof PetriNet ? given : defineNet(given);
  const game = ownGame(net, options);
  const areText = net.compiled.tokensAreText === true;
  return {
    game,
    play: await playIn(options),
    view: netOddsOf,
    portray: (origin) => portray(origin, net),
    readResults: (files) => readResults(files, game, areText),
    drawNet: async (format, isBare) =>
      (await import("../../draw/net-drawing.js")).drawOwnNet(net, format, pagesOf(net), isBare),
  };
}
