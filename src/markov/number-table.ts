import { WordTable } from "./word-table.js";

/** A `WordTable` that needs no hash for a single word below a limit. */
export class NumberTable extends WordTable {
  /** For each such word, its number plus one. */
  private readonly direct: Int32Array;
  private readonly single = new Int32Array(1);

  constructor(limit: number) {
    super();
    this.direct = new Int32Array(limit);
  }

  override get bytes(): number {
    return super.bytes + this.direct.byteLength;
  }

  override clear(): void {
    super.clear();
    this.direct.fill(0);
  }

  override intern(sequence: Int32Array, length: number): number {
    return this.internPart(sequence, 0, length);
  }

  override internAll(words: Int32Array, starts: Int32Array, count: number, numbers: Int32Array): void {
    const { direct } = this;
    // This loop has no branch that waits for memory, so its cache misses overlap.
    for (let index = 0; index < count; index++) {
      const start = starts[index];
      numbers[index] =
        starts[index + 1] === start + 1 && words[start] >>> 0 < direct.length ? direct[words[start]] - 1 : -1;
    }
    for (let index = 0; index < count; index++)
      if (numbers[index] < 0) numbers[index] = this.internPart(words, starts[index], starts[index + 1]);
  }

  override internPart(words: Int32Array, begin: number, end: number): number {
    const { direct } = this;
    if (end !== begin + 1 || words[begin] >>> 0 >= direct.length) return super.internPart(words, begin, end);
    this.single[0] = words[begin];
    direct[words[begin]] ||= this.add(this.single, 1) + 1;
    return direct[words[begin]] - 1;
  }
}
