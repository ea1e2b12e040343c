/** One step of a stationary iteration. */
export interface Preconditioner {
  /** Writes the step's result from 0. */
  apply(residual: Float64Array, step: Float64Array, scratch: Float64Array): void;
  /** Replaces an error by what the step leaves of it. */
  reduce(error: Float64Array, scratch: Float64Array): void;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < a.length; row++) sum += a[row] * b[row];
  return sum;
}

export function addMultiple(to: Float64Array, factor: number, vector: Float64Array): void {
  for (let row = 0; row < to.length; row++) to[row] += factor * vector[row];
}

/** Takes a multiple of one vector out, and returns the product of what is left with the next: one pass for two. */
function removeAndDot(from: Float64Array, factor: number, vector: Float64Array, next: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < from.length; row++) {
    from[row] -= factor * vector[row];
    sum += from[row] * next[row];
  }
  return sum;
}

function divideAndDot(vector: Float64Array, divisors: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < vector.length; row++) {
    vector[row] /= divisors[row];
    sum += vector[row] * other[row];
  }
  return sum;
}

/** Gives a vector the length 1, and writes it in the unknowns' own units too. */
function normalize(vector: Float64Array, length: number, sizes: Float64Array, into: Float64Array): void {
  const factor = 1 / length;
  for (let row = 0; row < vector.length; row++) {
    vector[row] *= factor;
    into[row] = vector[row] * sizes[row];
  }
}

/** The small least-squares problem of GMRES, kept triangular by Givens rotations. */
class Mixture {
  private readonly columns: number[][] = [];
  private readonly rotations: [cosine: number, sine: number][] = [];
  private readonly goal: number[] = [1];

  /** The share of the error that the best mixture leaves. */
  get left(): number {
    return Math.abs(this.goal[this.columns.length]);
  }

  add(column: number[]): void {
    const last = this.columns.length;
    for (const [row, [cosine, sine]] of this.rotations.entries()) {
      const [upper, lower] = [column[row], column[row + 1]];
      column[row] = cosine * upper + sine * lower;
      column[row + 1] = cosine * lower - sine * upper;
    }
    // Math.hypot may round differently from one engine to the next.
    const length = Math.sqrt(column[last] * column[last] + column[last + 1] * column[last + 1]);
    const [cosine, sine] = [column[last] / length, column[last + 1] / length];
    column[last] = length;
    this.rotations.push([cosine, sine]);
    this.goal.push(-sine * this.goal[last]);
    this.goal[last] *= cosine;
    this.columns.push(column);
  }

  amounts(): number[] {
    const amounts = this.goal.slice(0, -1);
    for (let step = amounts.length - 1; step >= 0; step--) {
      amounts[step] /= this.columns[step][step];
      for (let earlier = 0; earlier < step; earlier++) amounts[earlier] -= amounts[step] * this.columns[step][earlier];
    }
    return amounts;
  }
}

/**
 * GMRES, preconditioned on the left, in units of the unknowns' sizes. So it minimizes an estimate of the relative
 * error, in which small unknowns count as much as large ones.
 */
export class Gmres {
  private readonly basis: Float64Array[];
  private readonly scratch: Float64Array;

  constructor(size: number, maxSteps: number) {
    this.basis = Array.from({ length: maxSteps + 1 }, () => new Float64Array(size));
    this.scratch = new Float64Array(size);
  }

  /** Writes the correction for a residual, and returns the share of the error that it is thought to leave. */
  run(
    cycle: Preconditioner,
    sizes: Float64Array,
    residual: Float64Array,
    reduction: number,
    correction: Float64Array,
  ): number {
    const { basis, scratch } = this;
    cycle.apply(residual, basis[0], scratch);
    const error = Math.sqrt(divideAndDot(basis[0], sizes, basis[0]));
    const mixture = new Mixture();
    for (let step = 1, length = error; step < basis.length && mixture.left > reduction; step++) {
      const next = basis[step];
      normalize(basis[step - 1], length, sizes, next);
      cycle.reduce(next, scratch);
      const column = [divideAndDot(next, sizes, basis[0])];
      for (let earlier = 0; earlier < step; earlier++)
        column.push(removeAndDot(next, column[earlier], basis[earlier], basis[earlier + 1]));
      length = Math.sqrt(column[step]);
      column[step] = length;
      // The preconditioned matrix is the identity less the cycle's reduction, and spans the same space.
      mixture.add(column.map((entry, row) => (row === step - 1 ? 1 : 0) - entry));
    }
    correction.fill(0);
    for (const [step, amount] of mixture.amounts().entries())
      if (Number.isFinite(amount * error)) addMultiple(correction, amount * error, basis[step]);
    for (let row = 0; row < sizes.length; row++) correction[row] *= sizes[row];
    return mixture.left;
  }
}
