import { grown, identity, sortedBy } from "../../markov/arrays.js";
import { WordTable } from "../../markov/word-table.js";
import { expand, formatDecimal } from "../../math/decimal.js";
import { bitLength, lcm } from "../../math/euclid.js";
import { compare, ONE, type Rational, rational, subtract, toNumber } from "../../math/rational.js";
import { narrowed, toIntegers, type Weight } from "../../math/weights.js";
import { gathered } from "../../math/wide.js";
import { fix, option } from "../../text/advice.js";
import { InputError, LimitError, type Notice } from "../../text/errors.js";
import { counted, grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import type { Matrix } from "./chain-file.js";
import type { LineReader } from "./line-reader.js";
import { allowedMiss, checkExcess, excessDigits, type PrintedValue, ValueTable } from "./values.js";

const MAX_STATES = 100_000_000;
const MAX_REMEMBERED_ROWS = 2 ** 16;
const COLUMNS = ["source", "choice", "target", "value", "line", "action"] as const;
const DIGITS_PER_BIT = Math.log10(2);

export function noSuchState(text: string, states: number): string {
  return `There is no state ${quoted(text)}. The chain has ${counted(states, "state")}, numbered from 0 to ${states - 1}.`;
}

/** Checks the numbers of states in one file. */
export class StateNumbers {
  private readonly declared?: number;
  private readonly lines: LineReader;
  private highest = -1;

  /** Without a count of states, the highest number that occurs is the last. */
  constructor(count: number | undefined, lines: LineReader) {
    this.declared = count;
    this.lines = lines;
    if (count !== undefined) this.checkCount();
  }

  get count(): number {
    return this.declared ?? this.highest + 1;
  }

  read(text: string): number {
    if (!/^\d+$/.test(text)) throw this.lines.unexpected(text, "the number of a state");
    return this.known(Number(text), text);
  }

  known(state: number, written?: string): number {
    if (state <= this.highest) return state;
    this.highest = state;
    if (this.declared === undefined) this.checkCount();
    else if (state >= this.declared)
      throw this.lines.error("unknown-state", noSuchState(written ?? `${state}`, this.declared));
    return state;
  }

  checkCount(): void {
    if (this.count === 0) throw this.lines.error("bad-chain", "The chain has no states. Give at least one.");
    if (this.count <= MAX_STATES) return;
    const message = `The chain has more than ${grouped(MAX_STATES)} states, which is the limit. Check the count.`;
    throw new LimitError("too-many-states", message, this.lines.location());
  }
}

interface Row {
  readonly weights: readonly Weight[];
  readonly sum: Rational;
  readonly fit: "exact" | "rounded" | "wrong";
  /** What its weights take from the file's budget of digits. */
  readonly excess: number;
}

/** Collects transitions in any order, and checks that each row is a distribution, unless it has rates. Only they take room. */
export class MatrixBuilder {
  edges = 0;
  readonly table = new ValueTable();
  hasRates = false;
  readonly states: StateNumbers;
  private readonly lines: LineReader;
  /** Rows by the indexes of their values, so that each kind is weighed once. */
  private kinds = new WordTable();
  private readonly rows: Row[] = [];
  private key = new Int32Array(256);
  /** The names of actions, numbered from 1. */
  private readonly actionNumbers = new Map<string, number>();
  private excess = 0;
  private source = new Int32Array(256);
  private choice = new Int32Array(256);
  private target = new Int32Array(256);
  private value = new Int32Array(256);
  private line = new Int32Array(256);
  private action = new Int32Array(256);

  constructor(states: number | undefined, lines: LineReader) {
    this.states = new StateNumbers(states, lines);
    this.lines = lines;
  }

  add(source: number, choice: number, target: number, probability: string, action?: string): void {
    const edge = this.edges++;
    if (edge === this.source.length) for (const column of COLUMNS) this[column] = grown(this[column], edge + 1);
    this.source[edge] = source;
    // A number that high leaves a gap, which is refused later.
    this.choice[edge] = Math.min(choice, 2 ** 30);
    this.target[edge] = target;
    this.value[edge] = this.table.probability(probability, this.lines, this.hasRates ? "rate" : "probability");
    this.line[edge] = this.lines.number;
    if (!action) return;
    const { actionNumbers } = this;
    this.action[edge] = actionNumbers.get(action) ?? actionNumbers.set(action, actionNumbers.size + 1).size;
  }

  /** Orders the transitions by source and choice, unless they are so already. Returns the count of rows. */
  private sortIntoRows(): number {
    const { edges, source, choice } = this;
    let rows = Math.min(edges, 1);
    for (let edge = 1; edge < edges; edge++) {
      const rise = source[edge] - source[edge - 1] || choice[edge] - choice[edge - 1];
      if (rise > 0) rows++;
      if (rise >= 0) continue;
      const order = sortedByLarge(source.subarray(0, edges), sortedByLarge(choice.subarray(0, edges), identity(edges)));
      for (const column of COLUMNS) this[column] = gathered(Int32Array, this[column], order);
      return this.sortIntoRows();
    }
    return rows;
  }

  /** `advice` ends the message about a row with the wrong sum. `mayBeRates` if nothing in the file rules that out. */
  finish(advice: string, mayBeRates = false): { matrix: Matrix; warnings: Notice[] } {
    this.states.checkCount();
    const rows = this.sortIntoRows();
    const { edges, source, choice, value } = this;
    const [sources, choiceStart, rowStart] = [rows, rows + 1, rows + 1].map((length) => new Int32Array(length));
    const weights = new Array<readonly Weight[]>(rows);
    const names = [undefined, ...this.actionNumbers.keys()];
    const actions = new Array<string | undefined>(names.length > 1 ? rows : 0);
    const exitRates: Rational[] = [];
    const rounded = { count: 0, edge: 0, sum: ONE };
    let sourceCount = 0;
    for (let index = 0, edge = 0, end = 0; index < rows; index++, edge = end) {
      while (end < edges && source[end] === source[edge] && choice[end] === choice[edge]) end++;
      if (edge === 0 || source[edge - 1] !== source[edge]) {
        sources[sourceCount] = source[edge];
        choiceStart[sourceCount++] = index;
      }
      const expected = index - choiceStart[sourceCount - 1];
      if (choice[edge] !== expected) {
        const message = `State ${source[edge]} has no choice ${expected}. Number its choices from 0, without gaps.`;
        throw this.lines.error("bad-chain", message, this.line[edge]);
      }
      const row = this.weigh(value, edge, end, this.line[edge]);
      if (row.fit === "wrong") {
        const message = `The probabilities out of ${this.rowName(edge)} add up to ${formatSum(row.sum)}, not 1. ${advice}`;
        const fixes = mayBeRates ? [fix`if they are the rates of a CTMC, add ${option("rates")}`] : [];
        throw new InputError("bad-row-sum", { reason: message, fixes }, this.lines.location(this.line[edge]));
      }
      if (row.fit === "rounded" && rounded.count++ === 0) Object.assign(rounded, { edge, sum: row.sum });
      if (names.length > 1) actions[index] = this.actionOf(edge, end, names);
      rowStart[index + 1] = end;
      weights[index] = row.weights;
      if (this.hasRates) exitRates.push(row.sum);
    }
    choiceStart[sourceCount] = rows;
    const matrix: Matrix = {
      states: this.states.count,
      sources: sources.subarray(0, sourceCount),
      choiceStart: choiceStart.subarray(0, sourceCount + 1),
      rowStart,
      target: this.target.subarray(0, edges),
      weights,
      actions,
      ...(this.hasRates && { exitRates }),
    };
    const warnings: Notice[] = [];
    if (rounded.count > 0) {
      const message =
        `Normalized ${counted(rounded.count, "row")} that missed 1 by rounding, starting with ` +
        `${this.rowName(rounded.edge)} (${formatSum(rounded.sum)}). Write fractions, such as 1/3, to avoid that.`;
      warnings.push({ code: "normalized", message, line: this.line[rounded.edge] });
    }
    if (sourceCount < matrix.states) warnings.push(addedLoops(matrix));
    return { matrix, warnings };
  }

  private rowName(edge: number): string {
    return `state ${this.source[edge]}${this.choice[edge] > 0 ? ` in choice ${this.choice[edge]}` : ""}`;
  }

  private actionOf(start: number, end: number, names: readonly (string | undefined)[]): string | undefined {
    let action: string | undefined;
    for (let edge = start; edge < end; edge++) {
      const named = names[this.action[edge]];
      if (action && named && named !== action) {
        const choice = `Choice ${this.choice[edge]} of state ${this.source[edge]}`;
        const message = `${choice} is called both ${quoted(action)} and ${quoted(named)}. Give each action its own choice.`;
        throw this.lines.error("bad-chain", message, this.line[edge]);
      }
      action ??= named;
    }
    return action;
  }

  private weigh(values: Int32Array, start: number, end: number, line: number): Row {
    if (this.rows.length === MAX_REMEMBERED_ROWS) [this.kinds, this.rows.length] = [new WordTable(), 0];
    if (end - start > this.key.length) this.key = grown(this.key, end - start);
    for (let edge = start; edge < end; edge++) this.key[edge - start] = values[edge];
    const kind = this.kinds.intern(this.key, end - start);
    this.rows[kind] ??= this.weighAnew(values.subarray(start, end), line);
    const row = this.rows[kind];
    this.checkExcess(row.excess, line);
    this.excess += row.excess;
    return row;
  }

  private weighAnew(values: Int32Array, line: number): Row {
    const printed = Array.from(values, (index) => this.table.values[index]);
    return weighRow(printed, this.hasRates, (excess) => this.checkExcess(excess, line));
  }

  private checkExcess(excess: number, line: number): void {
    if (excess > 0)
      checkExcess(
        this.excess + excess,
        "Over each row's common denominator, the probabilities",
        this.lines.location(line),
      );
  }
}

/** As `sortedBy`, at a cost that does not grow with the keys. */
function sortedByLarge(keys: Int32Array, items: Int32Array): Int32Array {
  let inOrder = 1;
  while (inOrder < items.length && keys[items[inOrder - 1]] <= keys[items[inOrder]]) inOrder++;
  if (inOrder >= items.length) return items;
  return sortedBy(
    keys.map((key) => key >>> 16),
    sortedBy(
      keys.map((key) => key & 0xffff),
      items,
    ),
  );
}

function addedLoops({ states, sources }: Matrix): Notice {
  let first = 0;
  while (sources[first] === first) first++;
  const count = counted(states - sources.length, "state");
  return {
    code: "deadlock",
    message: `Added a self-loop to ${count} with no transition, starting with state ${first}.`,
  };
}

/** `check` sees the cost grow with the common denominator, and may stop it. */
function weighRow(values: readonly PrintedValue[], areRates: boolean, check: (excess: number) => void): Row {
  let [scale, excess] = [1n, 0];
  for (const { denominator } of values) {
    if (scale % denominator === 0n) continue;
    scale = lcm(scale, denominator);
    excess = excessDigits(bitLength(scale) * DIGITS_PER_BIT, values.length);
    check(excess);
  }
  const total = values.reduce((partial, { numerator, denominator }) => partial + numerator * (scale / denominator), 0n);
  const sum = rational(total, scale);
  if (areRates)
    return {
      weights: total === 0n ? values.map(() => 0) : toIntegers(values).map(narrowed),
      sum,
      fit: "exact",
      excess,
    };
  if (total !== scale && (total === 0n || !isRounded(sum, values))) return { weights: [], sum, fit: "wrong", excess };
  return { weights: toIntegers(values).map(narrowed), sum, fit: total === scale ? "exact" : "rounded", excess };
}

function isRounded(sum: Rational, values: readonly PrintedValue[]): boolean {
  // Fractions may not miss at all, even by so little that it underflows.
  const allowed = allowedMiss(values);
  return allowed > 0 && Math.abs(toNumber(subtract(sum, ONE))) <= allowed;
}

/** A sum that would read as 1 is given by its distance from 1. */
function formatSum(sum: Rational): string {
  const decimal = formatDecimal(expand(sum), 15);
  if (decimal !== "1") return decimal;
  const [sign, miss] = compare(sum, ONE) > 0 ? ["+", subtract(sum, ONE)] : ["-", subtract(ONE, sum)];
  return `1 ${sign} ${formatDecimal(expand(miss), 3)}`;
}
