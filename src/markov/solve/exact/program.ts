import { grown, identity, integers, sortedBy } from "../../arrays.js";
import type { Workspace } from "../workspace.js";

export const SLOT_BYTES = 16;
/** A shorter program is run too few times to repay the ordering of its rows. */
const MIN_SCHEDULED_ROWS = 512;

/** A straight-line program for the `runProgram` kernel: each row sets one slot from a sum over slots. */
export class Program {
  private rows: Int32Array;
  private offsets: Int32Array;
  private coefficients: Int32Array;
  private rowCount = 0;
  private termCount = 0;
  private rowBegin = 0;
  private target = 0;
  private readonly slotCount: number;
  private readonly maxTerms: number;

  /** A longer row than `maxTerms` is split, which is only right for programs that keep the remainder. */
  constructor(slotCount: number, expectedTerms: number, maxTerms: number) {
    this.rows = integers(2 * slotCount);
    this.slotCount = slotCount;
    this.offsets = integers(expectedTerms);
    this.coefficients = integers(expectedTerms);
    this.maxTerms = maxTerms;
  }

  beginRow(target: number): void {
    if (2 * this.rowCount === this.rows.length) this.rows = grown(this.rows, this.rows.length + 2);
    this.target = target;
    this.rowBegin = this.termCount;
    this.rows[2 * this.rowCount++] = target * SLOT_BYTES;
  }

  addTerm(slot: number, coefficient: number): void {
    if (coefficient === 0) return;
    if (this.termCount - this.rowBegin === this.maxTerms) {
      this.beginRow(this.target);
      this.addTerm(this.target, 1);
    }
    if (this.termCount === this.offsets.length) {
      this.offsets = grown(this.offsets, this.termCount + 1);
      this.coefficients = grown(this.coefficients, this.termCount + 1);
    }
    this.offsets[this.termCount] = slot * SLOT_BYTES;
    this.coefficients[this.termCount++] = coefficient;
    this.rows[2 * this.rowCount - 1]++;
  }

  /** Copies the program into a workspace, and returns a function that runs it on the slots at an address. */
  load(workspace: Workspace, prime: number, keep: "remainder" | "quotient"): (slots: number) => void {
    const { rowCount, termCount } = this;
    const [rowsAddress, termsAddress] = [workspace.reserve(8 * rowCount), workspace.reserve(8 * termCount)];
    const rows = workspace.integers(rowsAddress, 2 * rowCount);
    const terms = workspace.integers(termsAddress, 2 * termCount);
    const termStart = integers(rowCount + 1);
    for (let row = 0; row < rowCount; row++) termStart[row + 1] = termStart[row] + this.rows[2 * row + 1];
    const order = rowCount < MIN_SCHEDULED_ROWS ? identity(rowCount) : this.schedule(termStart);
    for (let turn = 0, written = 0; turn < rowCount; turn++) {
      const row = order[turn];
      rows[2 * turn] = this.rows[2 * row];
      rows[2 * turn + 1] = this.rows[2 * row + 1];
      for (let term = termStart[row]; term < termStart[row + 1]; term++) {
        terms[written++] = this.offsets[term];
        terms[written++] = this.coefficients[term];
      }
    }
    const { runProgram } = workspace.kernels;
    return (slots) => runProgram(rowsAddress, rowCount, termsAddress, slots, prime, keep === "quotient");
  }

  /**
   * Orders the rows in waves, in which none depends on another, and by length within a wave. The processor
   * can then overlap rows and predict their loops.
   */
  private schedule(termStart: Int32Array): Int32Array {
    const { rows, rowCount, offsets } = this;
    const writtenIn = integers(this.slotCount);
    const usedIn = integers(this.slotCount);
    const waves = integers(rowCount);
    const lengths = integers(rowCount);
    for (let row = 0; row < rowCount; row++) {
      const target = rows[2 * row] / SLOT_BYTES;
      let wave = usedIn[target] + 1;
      for (let term = termStart[row]; term < termStart[row + 1]; term++) {
        wave = Math.max(wave, writtenIn[offsets[term] / SLOT_BYTES] + 1);
      }
      for (let term = termStart[row]; term < termStart[row + 1]; term++) {
        usedIn[offsets[term] / SLOT_BYTES] = Math.max(usedIn[offsets[term] / SLOT_BYTES], wave);
      }
      writtenIn[target] = wave;
      usedIn[target] = wave;
      waves[row] = wave;
      lengths[row] = rows[2 * row + 1];
    }
    return sortedBy(waves, sortedBy(lengths, identity(rowCount)));
  }
}
