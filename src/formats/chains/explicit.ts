/** The explicit files of PRISM and Storm: transitions, and the labels and rewards that go with them. */

import { quoted } from "../../text/safe.js";
import { type ChainFile, checkCount, hasNoRates, notDtmc, readModelType } from "./chain-file.js";
import { readEntries } from "./entries.js";
import { type Labels, readLabels } from "./labels.js";
import { type ChainText, headingOf, LineReader, nextData } from "./line-reader.js";
import { MatrixBuilder } from "./matrix-builder.js";
import { RewardReader, type RewardText, structureName } from "./reward-files.js";
import { pairRewards, type RewardPart } from "./reward-models.js";

/** The files that go with a .tra file. */
export interface Companions {
  lab?: ChainText;
  rewards?: readonly RewardText[];
}

interface Header extends Pick<ChainFile, "format" | "type"> {
  /** Storm's files have none. */
  counts?: { states: number; choices?: number; transitions: number };
  /** Whether the file leaves open if it is a DTMC or a CTMC. */
  isUntyped?: boolean;
  /** How many a turn-based game has. */
  seats?: number;
}

const OWNED_STATE = /^(\d+):(\d+)(\s.*)$/;
const GAME_COUNTS = /^(\d+):(\d+)\s+(\d+)\s+(\d+)$/;
const VALUATION = /^(\d+\s*:\s*)?\(.*\)$/;

export function readExplicit(lines: LineReader, companions: Companions, rates: boolean): ChainFile {
  const header = readHeader(lines);
  const { counts, seats, isUntyped, ...kind } = header;
  if (rates && isUntyped) kind.type = "ctmc";
  if (rates && kind.type !== "ctmc") throw hasNoRates(lines);
  const headerLine = lines.number;
  const builder = new MatrixBuilder(counts?.states, lines);
  builder.hasRates = kind.type === "ctmc";
  const owners = readTransitions(builder, lines, header);
  if (counts) checkCount(counts.transitions, builder.edges, "transitions", lines, headerLine);
  const { matrix, warnings } = builder.finish("Correct them, or give more digits.", isUntyped);
  if (counts?.choices !== undefined) checkCount(counts.choices, matrix.weights.length, "choices", lines, headerLine);

  const rewardReader = new RewardReader({ ...kind, matrix });
  const given = companions.lab && readLabels(new LineReader(companions.lab), matrix.states);
  const parts = (companions.rewards ?? []).map((text) => rewardReader.readFile(text));
  const labels = readSections(lines, matrix.states, given, rewardReader, parts);
  const game = seats === undefined ? {} : { owners };
  return { ...kind, ...game, matrix, warnings, labels: new Map(), ...labels, rewards: pairRewards(parts) };
}

/** Gives the seat of each state, if it is a game. */
function readTransitions(builder: MatrixBuilder, lines: LineReader, { type, counts, seats }: Header): number[] {
  const owners: number[] = [];
  const next = (): string | null => {
    if (seats === undefined) readPlainTransitions(builder, lines, type === "mdp");
    // Until the transitions are all there, a heading is only a comment.
    const line = nextData(lines, counts !== undefined && builder.edges >= counts.transitions);
    return line === null || seats === undefined ? line : takeOwner(line, seats, owners, builder, lines);
  };
  const form = { indices: type === "mdp" ? 3 : 2, what: "probability", next } as const;
  readEntries(lines, builder.states, form, (source, choice, target, value, action) =>
    builder.add(source, choice, target, value, type === "mdp" ? action : undefined),
  );
  return owners;
}

function readPlainTransitions(builder: MatrixBuilder, lines: LineReader, hasChoices: boolean): void {
  const [{ numbers }, { states }] = [lines, builder];
  while (lines.nextPlain(hasChoices ? 3 : 2, true)) {
    const source = states.known(numbers[0]);
    if (hasChoices) builder.add(source, numbers[1], states.known(numbers[2]), lines.value, lines.action);
    else builder.add(source, 0, states.known(numbers[1]), lines.value);
  }
}

/** Notes the seat in a game's line, which starts with state:seat. What is left is a line of an MDP. */
function takeOwner(line: string, seats: number, owners: number[], builder: MatrixBuilder, lines: LineReader): string {
  const [, source, owner, rest] = OWNED_STATE.exec(line) ?? [];
  if (source === undefined) {
    if (/\[.*,.*\]$/.test(line)) throw notDtmc("CSG", lines.location());
    throw lines.unexpected(line, 'a source with its seat, a choice, a target and a probability, such as "0:1 0 2 0.5"');
  }
  const [state, seat] = [builder.states.read(source), Number(owner)];
  // PRISM-games counts from 0, but also reads seats that are counted from 1.
  if (seat > seats) {
    const message = `There is no seat ${quoted(owner)}, since the header counts ${seats}. Correct one of the two.`;
    throw lines.error("bad-chain", message);
  }
  owners[state] ??= seat;
  if (owners[state] === seat) return source + rest;
  throw lines.error(
    "bad-chain",
    `State ${state} belongs to both seat ${owners[state]} and seat ${seat}. Give it to one.`,
  );
}

function readHeader(lines: LineReader): Header {
  let stated: ChainFile["type"] | undefined;
  let isGame = false;
  let line = lines.next();
  for (; line?.startsWith("#"); line = lines.next()) {
    const type = /^#\s*Transitions \((\w+)\)/i.exec(line)?.[1];
    if (/^(smg|stpg)$/i.test(type ?? "")) isGame = true;
    else if (type) stated = readModelType(type, lines);
  }
  const game = stated === undefined && GAME_COUNTS.exec(line ?? "");
  if (game) {
    const [states, seats, choices, transitions] = game.slice(1).map(Number);
    return { format: "prism", type: "mdp", seats, counts: { states, choices, transitions } };
  }
  if (isGame) throw lines.unexpected(line, 'the counts of states, seats, choices and transitions, such as "5:2 9 11"');
  if (line !== null && /^(dtmc|mdp|ctmc|ma|pomdp)$/i.test(line)) {
    return { format: "storm", type: readModelType(line, lines) };
  }
  const counts = line !== null && /^\d+(\s+\d+){1,3}$/.test(line) ? line.split(/\s+/).map(Number) : [];
  const [states] = counts;
  if (counts.length === 2 && stated !== "mdp") {
    return { format: "prism", type: stated ?? "dtmc", isUntyped: !stated, counts: { states, transitions: counts[1] } };
  }
  // A first line such as "0 1 1" is a transition: the header is missing.
  if (counts.length === 3 && states > 0 && (stated ?? "mdp") === "mdp") {
    return { format: "prism", type: "mdp", counts: { states, choices: counts[1], transitions: counts[2] } };
  }
  if (counts.length === 4 && states > 0) throw notDtmc("POMDP", lines.location());
  throw lines.unexpected(
    line,
    stated === "mdp"
      ? 'the counts of states, choices and transitions, such as "4 5 7"'
      : 'the counts of states and transitions that start a PRISM .tra file, such as "13 20", or Storm\'s "dtmc" or @type',
  );
}

/** Reads what follows the transitions in an export to one file. Its rewards join `parts`. */
function readSections(
  lines: LineReader,
  states: number,
  given: Labels | undefined,
  rewardReader: RewardReader,
  parts: RewardPart[],
): Labels | undefined {
  let labels = given;
  let name: string | undefined;
  for (let line = lines.next(); line !== null; line = lines.next()) {
    if (!line.startsWith("#")) throw lines.unexpected(line, '"# State rewards" or "# Transition rewards"');
    const heading = headingOf(line);
    if (heading === "States") skipValuations(lines);
    else if (heading === "Reward structure") name = structureName(line);
    else if (heading === "Labels") {
      if (labels) throw lines.error("bad-chain", "The chain already has labels, here or in a .lab file. Keep one set.");
      labels = readLabels(lines, states, true);
    } else if (heading) {
      parts.push(rewardReader.readSection(heading === "State rewards" ? "srew" : "trew", name, lines));
      name = undefined;
    }
  }
  if (name !== undefined) throw lines.unexpected(null, "the rewards of this reward structure");
  return labels;
}

/** The values of the model's variables change no answer. */
function skipValuations(lines: LineReader): void {
  for (let line = nextData(lines, true); line !== null; line = nextData(lines, true)) {
    if (!VALUATION.test(line)) throw lines.unexpected(line, 'a state and its variables, such as "0:(1,true)"');
  }
}
