/**
 * A rough solver for chains that have few loops, as policies in board games do. A depth-first search writes each state, as it
 * leaves it, in terms of those that it has not left. It proves nothing.
 */

import { grown, type Scratch } from "../arrays.js";

/** Unknown i is `constant[i]` plus the unknowns of its edges, by their chances. With `exit[i]`, those add up to 1. */
export interface SparseEquations {
  readonly firstEdge: Int32Array;
  readonly endEdge: Int32Array;
  readonly next: Int32Array;
  readonly chance: Float64Array;
  readonly constant: Float64Array;
  readonly exit: Float64Array;
}

/** Past this, sweeps are the cheaper way. */
const WORK_PER_UNKNOWN = 2000;
const [UNSEEN, OPEN] = [-1, 0x7fffffff];

export class Substitution {
  private readonly equations: SparseEquations;
  /** For each unknown: how many were left before it. */
  private readonly rank: Int32Array;
  private readonly order: Int32Array;
  /** The open unknowns, each with the edge that it looks at next. */
  private readonly path: Int32Array;
  private readonly pathEdge: Int32Array;
  /** By rank, the terms of each unknown that was left. */
  private readonly rowStart: Int32Array;
  private columns: Int32Array;
  private factors: Float64Array;
  /** The row in the making: its factors by unknown, its open unknowns, and the ranks of the others, descending. */
  private readonly row: Float64Array;
  private readonly terms: Int32Array;
  private readonly known: Int32Array;
  private termCount = 0;
  private knownCount = 0;
  private workLeft = 0;

  constructor(equations: SparseEquations, { integers, doubles }: Scratch) {
    const { length } = equations.constant;
    this.equations = equations;
    [this.rank, this.order, this.terms, this.known] = [length, length, length, length].map(integers);
    [this.path, this.pathEdge, this.rowStart] = [length, length, length + 1].map(integers);
    this.row = doubles(length);
    [this.columns, this.factors] = [integers(4 * length), doubles(4 * length)];
  }

  /** Uses up `constant` and `exit`. False, with the values unchanged, if it takes too long or some loop has no exit. */
  solve(values: Float64Array): boolean {
    const { rank, order, rowStart, path, pathEdge } = this;
    const { firstEdge, endEdge, next, constant } = this.equations;
    this.workLeft = WORK_PER_UNKNOWN * rank.length;
    rank.fill(UNSEEN);
    for (let root = 0, left = 0; root < rank.length; root++) {
      if (rank[root] !== UNSEEN) continue;
      rank[root] = OPEN;
      path[0] = root;
      pathEdge[0] = firstEdge[root];
      for (let depth = 0; depth >= 0; ) {
        const end = endEdge[path[depth]];
        let edge = pathEdge[depth];
        while (edge < end && rank[next[edge]] !== UNSEEN) edge++;
        if (edge === end) {
          if (!this.eliminate(path[depth--], left++)) return false;
          continue;
        }
        pathEdge[depth++] = edge + 1;
        rank[next[edge]] = OPEN;
        path[depth] = next[edge];
        pathEdge[depth] = firstEdge[next[edge]];
      }
    }
    for (let index = rank.length - 1; index >= 0; index--) {
      let value = constant[order[index]];
      for (let entry = rowStart[index]; entry < rowStart[index + 1]; entry++)
        value += this.factors[entry] * values[this.columns[entry]];
      values[order[index]] = value;
    }
    return true;
  }

  private eliminate(unknown: number, ownRank: number): boolean {
    const { rank, order, rowStart, terms, known, row } = this;
    const { firstEdge, endEdge, next, chance, constant, exit } = this.equations;
    this.termCount = 0;
    for (let edge = firstEdge[unknown]; edge < endEdge[unknown]; edge++) this.add(next[edge], chance[edge]);
    // The earliest first, since it can only bring in later ones.
    while (this.knownCount > 0) {
      const earliest = known[--this.knownCount];
      const factor = row[order[earliest]];
      row[order[earliest]] = 0;
      constant[unknown] += factor * constant[order[earliest]];
      exit[unknown] += factor * exit[order[earliest]];
      for (let entry = rowStart[earliest]; entry < rowStart[earliest + 1]; entry++)
        this.add(this.columns[entry], factor * this.factors[entry]);
      this.workLeft -= 1 + this.termCount + this.knownCount;
    }
    const count = this.termCount;
    // As a sum of all that leaves, the pivot keeps all its digits.
    let pivot = exit[unknown];
    for (let term = 0; term < count; term++) if (terms[term] !== unknown) pivot += row[terms[term]];
    let end = rowStart[ownRank];
    if (end + count > this.columns.length)
      [this.columns, this.factors] = [grown(this.columns, end + count), grown(this.factors, end + count)];
    for (let term = 0; term < count; term++) {
      this.columns[end] = terms[term];
      this.factors[end] = row[terms[term]] / pivot;
      row[terms[term]] = 0;
      if (terms[term] !== unknown) end++;
    }
    constant[unknown] /= pivot;
    exit[unknown] /= pivot;
    rank[unknown] = ownRank;
    this.order[ownRank] = unknown;
    rowStart[ownRank + 1] = end;
    return pivot > 0 && this.workLeft > 0;
  }

  private add(unknown: number, factor: number): void {
    const { row, known } = this;
    const isNew = row[unknown] === 0 && factor > 0;
    row[unknown] += factor;
    if (!isNew) return;
    const rank = this.rank[unknown];
    if (rank === OPEN) this.terms[this.termCount++] = unknown;
    else {
      let slot = this.knownCount++;
      for (; slot > 0 && known[slot - 1] < rank; slot--) known[slot] = known[slot - 1];
      known[slot] = rank;
    }
  }
}
