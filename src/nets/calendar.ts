/** The time of a run, and what is due later. */

/** A sum of delays, with what rounding it has lost. Sums that are equal as fractions then stay as good as equal. */
export interface Instant {
  readonly time: number;
  readonly tail: number;
}

/** Each delay is rounded once, and so is their sum. */
const SAME_INSTANT = 1 + 1e-15;

export function isSameInstant(a: number, b: number): boolean {
  return a <= b * SAME_INSTANT && b <= a * SAME_INSTANT;
}

/** The decimal that a sum of doubles stands for. */
export function meantTime(time: number): number {
  return Number.isInteger(time) ? time : Number(time.toPrecision(15));
}

export class Calendar<Event> {
  now: Instant = { time: 0, tail: 0 };
  /** A binary heap, with the soonest first. */
  private readonly entries: (Instant & { readonly event: Event })[] = [];

  /** Infinity if nothing is due. */
  get nextTime(): number {
    return this.entries[0]?.time ?? Number.POSITIVE_INFINITY;
  }

  after(wait: number): Instant {
    const { time, tail } = this.now;
    const sum = time + wait;
    const virtual = sum - time;
    const lost = time - (sum - virtual) + (wait - virtual) + tail;
    return { time: sum + lost, tail: lost - (sum + lost - sum) };
  }

  hasCome(time: number): boolean {
    return time <= this.now.time * SAME_INSTANT;
  }

  add({ time, tail }: Instant, event: Event): void {
    const { entries } = this;
    let slot = entries.length;
    for (; slot > 0 && entries[(slot - 1) >> 1].time > time; slot = (slot - 1) >> 1)
      entries[slot] = entries[(slot - 1) >> 1];
    entries[slot] = { time, tail, event };
  }

  /** Goes to the next instant at which something is due, and gives all that is. */
  advance(): Event[] {
    const due: Event[] = [];
    this.now = this.entries[0];
    while (this.hasCome(this.nextTime)) due.push(this.takeSoonest());
    return due;
  }

  private takeSoonest(): Event {
    const { entries } = this;
    const [{ event }, last] = [entries[0], entries.pop() as (typeof entries)[number]];
    let slot = 0;
    for (let child = 1; child < entries.length; slot = child, child = 2 * slot + 1) {
      if (child + 1 < entries.length && entries[child + 1].time < entries[child].time) child++;
      if (entries[child].time >= last.time) break;
      entries[slot] = entries[child];
    }
    if (entries.length > 0) entries[slot] = last;
    return event;
  }
}
