/** What a data collector has observed in one run. */

import { mistyped, Real, type Value } from "../ml/values.js";

export class Statistics {
  count = 0;
  private isReal = false;
  private first = 0;
  private last = 0;
  private min = 0;
  private max = 0;
  /** Of the values, or if it is timed of each times how long it stood. */
  private sum = 0;
  private weight = 0;
  private lastTime = 0;
  private readonly isTimed: boolean;
  private readonly since: number;

  /** What comes up to the end of a warm-up, at the time `since`, doesn't count. */
  constructor(isTimed: boolean, since = 0) {
    this.isTimed = isTimed;
    this.since = since;
  }

  observe(observed: Value, time: number): void {
    if (!(observed instanceof Real || typeof observed === "number" || typeof observed === "bigint"))
      mistyped("a number", observed);
    if (!this.isTimed && this.since > 0 && time <= this.since) return;
    const value = observed instanceof Real ? observed.number : Number(observed);
    if (this.isTimed) this.standUntil(time);
    else [this.sum, this.weight] = [this.sum + value, this.weight + 1];
    if (this.count++ === 0) [this.first, this.min, this.max] = [value, value, value];
    [this.last, this.min, this.max] = [value, Math.min(this.min, value), Math.max(this.max, value)];
    this.isReal = observed instanceof Real;
  }

  /** NaN if nothing counts. */
  average(time: number): number {
    if (this.isTimed) this.standUntil(time);
    return this.sum / this.weight;
  }

  /** As CPN Tools' function of that name gives it. */
  figure(name: (typeof FIGURES)[number], time: number): Value {
    const average = this.average(time);
    if (name === "count") return this.count;
    if (name === "avrg") return new Real(Number.isNaN(average) ? 0 : average);
    return this.isReal || !Number.isInteger(this[name]) ? new Real(this[name]) : BigInt(this[name]);
  }

  private standUntil(time: number): void {
    const length = this.count > 0 ? Math.max(0, time - Math.max(this.lastTime, this.since)) : 0;
    [this.sum, this.weight, this.lastTime] = [this.sum + this.last * length, this.weight + length, time];
  }
}

export const FIGURES = ["count", "avrg", "sum", "min", "max", "first", "last"] as const;
