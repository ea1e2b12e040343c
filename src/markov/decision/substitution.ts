/**
 * A rough solver for chains that have few loops, as policies in board games do. A depth-first search writes each state, as it
 * leaves it, in terms of those that it has not left. It proves nothing.
 */

import { grown, integers } from "../arrays.js";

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
  /** By rank, the terms of each unknown that was left. */
  private readonly rowStart: Int32Array;
  private columns = integers(64);
  private factors = new Float64Array(64);
  /** The row in the making: its unknowns, and their factors by unknown. */
  private readonly terms: Int32Array;
  private readonly row: Float64Array;
  private workLeft = 0;

  constructor(equations: SparseEquations) {
    const { length } = equations.constant;
    this.equations = equations;
    [this.rank, this.order, this.terms, this.rowStart] = [length, length, length, length + 1].map(integers);
    this.row = new Float64Array(length);
  }

  /** Uses up `constant` and `exit`. False, with the values unchanged, if it takes too long or some loop has no exit. */
  solve(values: Float64Array): boolean {
    const { rank, order, rowStart } = this;
    const { firstEdge, endEdge, next, constant } = this.equations;
    const path: number[] = [];
    const edges: number[] = [];
    this.workLeft = WORK_PER_UNKNOWN * rank.length;
    rank.fill(UNSEEN);
    for (let root = 0, left = 0; root < rank.length; root++) {
      for (let met = rank[root] === UNSEEN ? root : -1; met >= 0 || path.length > 0; ) {
        if (met >= 0) {
          rank[met] = OPEN;
          path.push(met);
          edges.push(firstEdge[met]);
        }
        const unknown = path[path.length - 1];
        const edge = edges[edges.length - 1]++;
        met = edge < endEdge[unknown] && rank[next[edge]] === UNSEEN ? next[edge] : -1;
        if (edge < endEdge[unknown]) continue;
        if (!this.eliminate(unknown, left++)) return false;
        path.pop();
        edges.pop();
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
    const { rank, rowStart, terms, row } = this;
    const { firstEdge, endEdge, next, chance, constant, exit } = this.equations;
    let count = 0;
    for (let edge = firstEdge[unknown]; edge < endEdge[unknown]; edge++)
      count = this.add(count, next[edge], chance[edge]);
    // The earliest first, since it can only bring in later ones.
    for (;;) {
      let earliest = 0;
      for (let term = 1; term < count; term++) if (rank[terms[term]] < rank[terms[earliest]]) earliest = term;
      if (count === 0 || rank[terms[earliest]] === OPEN) break;
      const known = terms[earliest];
      const factor = row[known];
      row[known] = 0;
      terms[earliest] = terms[--count];
      constant[unknown] += factor * constant[known];
      exit[unknown] += factor * exit[known];
      for (let entry = rowStart[rank[known]]; entry < rowStart[rank[known] + 1]; entry++)
        count = this.add(count, this.columns[entry], factor * this.factors[entry]);
      this.workLeft -= 1 + count;
    }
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

  private add(count: number, unknown: number, factor: number): number {
    const isNew = this.row[unknown] === 0 && factor > 0;
    if (isNew) this.terms[count] = unknown;
    this.row[unknown] += factor;
    return isNew ? count + 1 : count;
  }
}
