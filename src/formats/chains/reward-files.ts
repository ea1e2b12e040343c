import { identity } from "../../markov/arrays.js";
import type { Rational } from "../../math/rational.js";
import type { InputError } from "../../text/errors.js";
import { counted, firstAtLeast } from "../../text/numbers.js";
import { type ChainFile, checkCount, choicesOf, type Matrix } from "./chain-file.js";
import { readEntries, type TakeEntry } from "./entries.js";
import { type ChainText, LineReader, nextData } from "./line-reader.js";
import { StateNumbers } from "./matrix-builder.js";
import type { RewardKind, RewardPart } from "./reward-models.js";
import { ValueTable } from "./values.js";

export interface RewardText extends ChainText {
  kind: RewardKind;
  /** What the file's name says of its model, such as PRISM's number. Files with the same tag belong together. */
  tag?: string;
}

type Chain = Pick<ChainFile, "format" | "type" | "matrix">;
type Rewards = Pick<RewardPart, "values" | "doubt">;

/** The name in a comment that announces a reward structure; empty if it has none. */
export function structureName(comment: string): string | undefined {
  return (
    /Reward structure:?\s*"(.*)"/i.exec(comment)?.[1] ?? (/^#\s*Reward structure$/i.test(comment) ? "" : undefined)
  );
}

/** Reads the state rewards and transition rewards of one chain. */
export class RewardReader {
  private readonly chain: Chain;
  private order?: Int32Array;

  constructor(chain: Chain) {
    this.chain = chain;
  }

  readFile(text: RewardText): RewardPart {
    const lines = new LineReader(text);
    let name: string | undefined;
    let line = lines.next();
    for (; line?.startsWith("#"); line = lines.next()) name = structureName(line) ?? name;
    // Storm's reward files may start with the type of the model, as its transitions do.
    if (line !== null && line.toLowerCase() !== this.chain.type) lines.putBack();
    return { kind: text.kind, name, tag: text.tag, ...this.read(text.kind, lines, false) };
  }

  readSection(kind: RewardKind, name: string | undefined, lines: LineReader): RewardPart {
    return { kind, name, ...this.read(kind, lines, true) };
  }

  private read(kind: RewardKind, lines: LineReader, inSection: boolean): Rewards {
    const { format, type, matrix } = this.chain;
    const hasChoices = kind === "trew" && type === "mdp";
    const declared = format === "prism" ? this.readCounts(nextData(lines, inSection), hasChoices, lines) : undefined;
    const headerLine = lines.number;
    const readRewards = (take: TakeReward): void => {
      const [table, states] = [new ValueTable(), new StateNumbers(matrix.states, lines)];
      const indices = kind === "srew" ? 1 : hasChoices ? 3 : 2;
      let found = 0;
      const add: TakeEntry = (source, choice, target, value) => {
        take(table.reward(value, lines), source, choice, target);
        found++;
      };
      const next = (): string | null => {
        const { numbers } = lines;
        while (lines.nextPlain(indices, false))
          add(states.known(numbers[0]), hasChoices ? numbers[1] : 0, states.known(numbers[indices - 1]), lines.value);
        return nextData(lines, inSection);
      };
      const rows = readEntries(lines, states, { indices, what: "reward", next }, add);
      checkRowPerChoice(rows, matrix, lines);
      if (declared !== undefined) checkCount(declared, found, "rewards", lines, headerLine);
    };
    return kind === "srew" ? this.byState(readRewards, lines) : this.byTransition(readRewards, hasChoices, lines);
  }

  /** Checks a header against the chain, and returns its count of rewards. */
  private readCounts(header: string | null, hasChoices: boolean, lines: LineReader): number {
    const { states, weights } = this.chain.matrix;
    const counts = (hasChoices ? /^(\d+)\s+(\d+)\s+(\d+)$/ : /^(\d+)\s+(\d+)$/).exec(header ?? "");
    if (!counts) {
      const nouns = hasChoices ? 'states, choices and rewards, such as "4 5 2"' : 'states and rewards, such as "13 7"';
      throw lines.unexpected(header, `the counts of ${nouns}`);
    }
    checkCount(Number(counts[1]), states, "states", lines, lines.number);
    if (hasChoices) checkCount(Number(counts[2]), weights.length, "choices", lines, lines.number);
    return Number(counts.at(-1));
  }

  private byState(readRewards: (take: TakeReward) => void, lines: LineReader): Rewards {
    const values: Rational[] = [];
    readRewards((reward, state) => {
      if (values[state]) throw lines.error("bad-chain", `State ${state} already has a reward. Keep one of the two.`);
      values[state] = reward;
    });
    return { values };
  }

  /** PRISM writes a transition once for each action that takes it, and their rewards in that order, less the zeros. */
  private byTransition(readRewards: (take: TakeReward) => void, hasChoices: boolean, lines: LineReader): Rewards {
    const { matrix } = this.chain;
    this.order ??= orderedByTarget(matrix);
    const { order } = this;
    const targetAt = (index: number): number => matrix.target[order[index]];
    // Filled out of order, an array that grows would become a hash table.
    const values = new Array<Rational>(matrix.target.length);
    const unfinished = new Map<number, { given: number; line: number; step: string }>();
    const step = (source: number, choice: number, target: number): string =>
      `from state ${source} to ${target}${hasChoices ? ` in choice ${choice}` : ""}`;
    readRewards((reward, source, choice, target) => {
      const { first, end } = choicesOf(matrix, source);
      // The loop that was added to such a state is never taken on the way to a target.
      if (first === end && source === target) return;
      const row = first + choice;
      const rowEnd = row < end ? matrix.rowStart[row + 1] : 0;
      const from = row < end ? firstAtLeast(target, matrix.rowStart[row], rowEnd, targetAt) : 0;
      if (from === rowEnd || targetAt(from) !== target) {
        const message = `There is no transition ${step(source, choice, target)}. Check that these are this chain's rewards.`;
        throw lines.error("bad-chain", message);
      }
      const given = unfinished.get(from)?.given ?? 0;
      if (values[order[from + given]]) {
        const message = `The transition ${step(source, choice, target)} already has a reward. Keep one of the two.`;
        throw lines.error("bad-chain", message);
      }
      values[order[from + given]] = reward;
      if (from + given + 1 < rowEnd && targetAt(from + given + 1) === target)
        unfinished.set(from, { given: given + 1, line: lines.number, step: step(source, choice, target) });
      else if (given > 0) unfinished.delete(from);
    });
    const [open] = unfinished.values();
    return { values, doubt: open && whichTransition(open.step, open.line, lines) };
  }
}

type TakeReward = (reward: Rational, source: number, choice: number, target: number) => void;

/** In the row form, only its place tells a row's choice. */
function checkRowPerChoice(rowsOfState: readonly number[], matrix: Matrix, lines: LineReader): void {
  rowsOfState.forEach((rows, state) => {
    const { first, end } = choicesOf(matrix, state);
    if (rows >= end - first) return;
    const cause = `State ${state} has ${end - first} choices, but ${counted(rows, "row")} of rewards.`;
    throw lines.error("bad-chain", `${cause} Give each choice a row, with only the state if it earns nothing.`);
  });
}

/** The transitions, with those of each row in the order of their targets. */
function orderedByTarget({ rowStart, target }: Matrix): Int32Array {
  const order = identity(target.length);
  const byTarget = (a: number, b: number): number => target[a] - target[b] || a - b;
  for (let row = 0; row + 1 < rowStart.length; row++) {
    let edge = rowStart[row] + 1;
    while (edge < rowStart[row + 1] && target[edge - 1] <= target[edge]) edge++;
    if (edge < rowStart[row + 1]) order.subarray(rowStart[row], rowStart[row + 1]).sort(byTarget);
  }
  return order;
}

function whichTransition(step: string, line: number, lines: LineReader): InputError {
  const cause = `There are more transitions ${step} than rewards for them, so it is unclear which of them earn.`;
  return lines.error("ambiguous-reward", `${cause} Give each a line, in the same order, with 0 for none.`, line);
}
