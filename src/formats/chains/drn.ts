import { type Rational, toNumber } from "../../math/rational.js";
import { counted } from "../../text/numbers.js";
import { type ChainFile, checkCount, hasNoRates, type Matrix, notDtmc, readModelType } from "./chain-file.js";
import { Labelling } from "./labels.js";
import type { LineReader } from "./line-reader.js";
import { MatrixBuilder } from "./matrix-builder.js";

interface Count {
  value: number;
  line: number;
}

interface Header {
  type: ChainFile["type"];
  builder: MatrixBuilder;
  statesLine: number;
  choices?: Count;
  /** The names of the reward models, with their spaces. */
  rewardNames: string;
  placeholders: Map<string, string>;
  /** By state, as a CTMC declares them. */
  exitRates: Count[];
}

interface Earnings {
  byState: Rational[];
  byChoice: Rational[];
}

const TRANSITION = /^(\d+)\s*:\s*(.+)$/;
const STATE = /^state\s+(\d+)(?=$|[\s[])\s*(?:!([^\s[]+)\s*)?(?:\[([^\]]*)\])?([^[]*|.*".*)$/;
const ACTION = /^action\s([^[]*)(?:\[([^\]]*)\])?$/;
const LABEL = /"([^"]+)"|[^\s"]+/g;

/** An exit rate and its entries may each have been rounded to six digits. */
const EXIT_RATE_ERROR = 2e-5;

export function isDrn(first: string | null): boolean {
  return first !== null && /^(\/\/|@)/.test(first);
}

/** Reads Storm's direct encoding, given its first line. */
export function readDrn(first: string | null, lines: LineReader, rates: boolean): ChainFile {
  const labelling = new Labelling(lines);
  const header = readHeader(first, lines, labelling);
  const modelLine = lines.number;
  const { type, builder } = header;
  builder.hasRates = type === "ctmc";
  if (rates && !builder.hasRates) throw hasNoRates(lines);
  const earnings = readStates(header, lines, labelling);
  const { names, unplacedNames } = placeNames(header.rewardNames, earnings.length);
  const built = builder.finish("Correct them.");
  checkExitRates(header, built.matrix, lines);
  return {
    format: "drn",
    type,
    ...built,
    ...labelling.finish(modelLine),
    rewards: names.map((name, index) => ({ name, byTransition: [], ...(earnings[index] ?? noEarnings()) })),
    unplacedNames,
  };
}

function checkExitRates({ exitRates }: Header, matrix: Matrix, lines: LineReader): void {
  exitRates.forEach(({ value, line }, state) => {
    const sum = matrix.exitRates?.[state] as Rational;
    if (Math.abs(toNumber(sum) - value) <= EXIT_RATE_ERROR * value) return;
    const message = `The rates out of state ${state} add up to ${toNumber(sum)}, not to its exit rate ${value}. Correct one or the other.`;
    throw lines.error("bad-row-sum", message, line);
  });
}

function noEarnings(): Earnings {
  return { byState: [], byChoice: [] };
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** A reward model without a name shows in the header only by its space: PRISM's go between names, Storm's after each. */
function placeNames(header: string, count: number): { names: string[]; unplacedNames?: string[] } {
  const words = wordsOf(header);
  if (words.length >= count) return { names: words };
  const names = header.split(/\s/);
  if (names.length === count + 1 && names[count] === "") names.pop();
  if (names.length === count) return { names };
  return { names: new Array<string>(count).fill(""), unplacedNames: words };
}

function readHeader(first: string | null, lines: LineReader, labelling: Labelling): Header {
  const header: Partial<Header> = {};
  const nameLines: string[] = [];
  const placeholders = new Map<string, string>();
  let section = "";
  const readCount = (text: string): number => {
    if (!/^\d+$/.test(text)) throw lines.unexpected(text, `a whole number after @${section}`);
    return Number(text);
  };
  for (let line = first; line !== "@model"; line = lines.next()) {
    if (line === null) throw lines.unexpected(line, "@model, and then the states");
    if (line.startsWith("//")) {
      // The format can't declare a label that no state has, such as an outcome that never happens, so our dumps list theirs.
      for (const label of /^\/\/ Labels: (.*)/.exec(line)?.[1].match(/\w+/g) ?? []) labelling.declare(label);
      continue;
    }
    const heading =
      /^@(type|value_type|parameters|placeholders|reward_models|nr_states|nr_choices)\b\s*:?\s*(.*)$/.exec(line);
    if (heading) section = heading[1];
    const text = heading ? heading[2] : line;
    if (text === "") continue;
    switch (text.startsWith("@") ? "" : section) {
      case "type":
        if (header.type) throw lines.unexpected(line, "a heading such as @nr_states");
        header.type = readModelType(text, lines);
        break;
      case "value_type":
        if (/parametric|function/i.test(text)) throw notDtmc("parametric", lines.location());
        if (/interval/i.test(text)) throw notDtmc("interval DTMC", lines.location());
        break;
      case "parameters":
        throw notDtmc("parametric", lines.location());
      case "placeholders": {
        const parts = /^(\$[^\s:]+)\s*:\s*(.+)$/.exec(text);
        if (!parts) throw lines.unexpected(text, 'a placeholder, such as "$0 : 1/3"');
        placeholders.set(parts[1], parts[2]);
        break;
      }
      case "reward_models":
        nameLines.push(heading ? text : lines.untrimmed);
        break;
      case "nr_states":
        header.builder = new MatrixBuilder(readCount(text), lines);
        header.statesLine = lines.number;
        break;
      case "nr_choices":
        header.choices = { value: readCount(text), line: lines.number };
        break;
      default:
        throw lines.unexpected(line, "a heading such as @type, @nr_states or @model");
    }
  }
  const { builder, statesLine = 0, choices, type } = header;
  if (!type) throw lines.unexpected("@model", '"@type: DTMC" first');
  if (!builder) throw lines.unexpected("@model", "@nr_states and its count first");
  return { type, builder, statesLine, choices, rewardNames: nameLines.join(" "), placeholders, exitRates: [] };
}

function readStates(header: Header, lines: LineReader, labelling: Labelling): Earnings[] {
  const { builder, placeholders, choices } = header;
  const resolved = (text: string): string => (text.startsWith("$") ? (placeholders.get(text) ?? text) : text);
  const named = wordsOf(header.rewardNames).length;
  let earnings: Earnings[] = [];
  let [state, choice, row, rowLine, firstEdge, hasAction] = [-1, 0, -1, 0, 0, false];
  let actionName: string | undefined;

  const addRewards = (list: string | undefined, kind: keyof Earnings, at: number): void => {
    if (!list?.trim()) return;
    const texts = list.split(",");
    // Only the first list tells how many models there are, since some may have no name.
    if (earnings.length === 0 && texts.length >= named) earnings = texts.map(noEarnings);
    if (texts.length !== earnings.length)
      throw lines.unexpected(`[${list}]`, counted(earnings.length || named, "reward"));
    for (const [index, text] of texts.entries()) {
      const reward = builder.table.reward(resolved(text.trim()), lines);
      if (reward.numerator !== 0n) earnings[index][kind][at] = reward;
    }
  };
  const endRow = (): void => {
    if (state < 0 || builder.edges > firstEdge) return;
    const subject = choice > 0 ? `Choice ${choice} of state ${state}` : `State ${state}`;
    const message = `${subject} has no transition. Give it "${state} : 1", or check that the file is whole.`;
    throw lines.error("bad-row-sum", message, rowLine);
  };
  const beginRow = (index: number): void => {
    endRow();
    [choice, row, rowLine, firstEdge, actionName] = [index, row + 1, lines.number, builder.edges, undefined];
  };

  for (let line = lines.next(); line !== null; line = lines.next()) {
    const transition = TRANSITION.exec(line);
    if (transition && state >= 0) {
      builder.add(state, choice, builder.states.read(transition[1]), resolved(transition[2]), actionName);
      continue;
    }
    if (line.startsWith("//")) continue;
    const action = ACTION.exec(line);
    if (action && state >= 0) {
      if (hasAction && header.type !== "mdp") {
        const message = `State ${state} has a second action, as in an MDP, but the type is ${header.type.toUpperCase()}. Correct one or the other.`;
        throw lines.error("not-a-dtmc", message);
      }
      const isMdp = header.type === "mdp";
      if (hasAction || (isMdp && builder.edges > firstEdge)) beginRow(choice + 1);
      hasAction = true;
      // Where an action has no name, Storm writes its number or a stand-in.
      const name = action[1].trim();
      if (isMdp && name !== String(choice) && name !== "__NOLABEL__") actionName = name;
      addRewards(action[2], "byChoice", row);
      continue;
    }
    const parts = STATE.exec(line);
    if (!parts) throw lines.unexpected(line, 'a line such as "state 0 [1] init", "action 0" or "1 : 0.5"');
    beginRow(0);
    if (builder.states.read(parts[1]) !== ++state) throw lines.unexpected(line, `state ${state}`);
    hasAction = false;
    if (parts[2]) {
      if (!builder.hasRates) throw lines.unexpected(line, "no exit rate, since the type is not CTMC");
      const value = toNumber(builder.table.values[builder.table.probability(resolved(parts[2]), lines, "rate")]);
      header.exitRates[state] = { value, line: lines.number };
    }
    addRewards(parts[3], "byState", state);
    if (parts[4]) for (const [word, inQuotes] of parts[4].matchAll(LABEL)) labelling.add(inQuotes ?? word, state);
  }
  checkCount(builder.states.count, state + 1, "states", lines, header.statesLine);
  if (choices) checkCount(choices.value, row + 1, "choices", lines, choices.line);
  endRow();
  return earnings;
}
