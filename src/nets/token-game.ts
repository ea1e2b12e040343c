import { copyOf, integers } from "../markov/arrays.js";
import { makeRoom, type Targets } from "../markov/targets.js";
import type { ColouredNet, Inscriptions, TransitionList } from "./coloured-net.js";

/** Past this, as past an 8x8 world, listing every place would make a dump grow with the square of the net. */
const MOST_PLACES_IN_FULL = 64;

/** The description of a marking that has no place to show. */
export const UNCHANGED = "initial";

/** Whether the markings of a net with so many places are described by their changes alone. */
export function showsChanges(places: number): boolean {
  return places > MOST_PLACES_IN_FULL;
}

/**
 * A marking of a net, which firings change. Unless it is dense, work is in proportion to the places that have changed,
 * never to the size of the net. As words, a marking is the pairs of a changed place and its content, ascending.
 */
export class TokenGame {
  readonly net: ColouredNet;
  /** For each place, the number of its multiset. */
  readonly marking: Int32Array;
  /**
   * The first `changedCount` are every place that differs from the initial marking, and after a firing perhaps some
   * that no longer do. There is room for one more, which may be written and not counted.
   */
  readonly changed: Int32Array;
  changedCount = 0;
  /** Where `encode` and `encodeAfter` write. */
  readonly words: Int32Array;
  private readonly inscriptions: Inscriptions;
  /** For each place, 1 if it is in `changed`. */
  private readonly isListed: Uint8Array;
  /** Whether `changed` is exact and ascending, in a game that is not dense. */
  private isOrdered = true;
  /** Set before its first use by a code that writes to `marking`. Then `changed` holds only just after `orderChanged`. */
  isDense = false;

  constructor(net: ColouredNet) {
    const places = net.initial.length;
    this.net = net;
    this.inscriptions = net.inscriptions;
    this.marking = copyOf(net.initial);
    this.changed = integers(places + 1);
    this.isListed = new Uint8Array(places);
    this.words = integers(2 * places);
  }

  reset(): void {
    if (this.isDense) this.listChanged();
    const { changed, changedCount, marking, isListed } = this;
    const { initial } = this.net;
    for (let index = 0; index < changedCount; index++) {
      const place = changed[index];
      marking[place] = initial[place];
      isListed[place] = 0;
    }
    this.changedCount = 0;
    this.isOrdered = true;
  }

  /** Takes on the marking in the first `length` words, which a game with the same inscriptions has written. */
  load(words: Int32Array, length: number): void {
    this.reset();
    const { changed, marking, isListed } = this;
    for (let index = 0; index < length; index += 2) {
      const place = words[index];
      changed[index >> 1] = place;
      isListed[place] = 1;
      marking[place] = words[index + 1];
    }
    this.changedCount = length >> 1;
  }

  /** Exactly the places that differ from the initial marking, ascending. */
  changedPlaces(): number[] {
    this.orderChanged();
    return Array.from(this.changed.subarray(0, this.changedCount));
  }

  /** What a transition can do now; DISABLED if nothing. */
  recordOf(transition: number): number {
    return this.inscriptions.recordFor(this.net, transition, this.marking);
  }

  /** Each place goes on the list, but counts only if it is new there: in a random game a test would be mispredicted. */
  fire(transition: number, record: number, branch: number): void {
    const { marking, isListed, changed, inscriptions } = this;
    const { arcStart, arcPlace } = this.net;
    const first = arcStart[transition];
    const ports = arcStart[transition + 1] - first;
    const { records } = inscriptions;
    const contents = inscriptions.contentsOf(record, branch, ports);
    let count = this.changedCount;
    for (let port = 0; port < ports; port++) {
      const place = arcPlace[first + port];
      changed[count] = place;
      count += 1 - isListed[place];
      isListed[place] = 1;
      marking[place] = records[contents + port];
    }
    this.changedCount = count;
    this.isOrdered = false;
  }

  /** Gives these places these contents. */
  put(places: readonly number[], contents: readonly number[]): void {
    for (const [port, place] of places.entries()) {
      if (!this.isListed[place]) this.changed[this.changedCount++] = place;
      this.isListed[place] = 1;
      this.marking[place] = contents[port];
    }
    this.isOrdered = false;
  }

  /** Writes the marking into `words`, and returns its length. */
  encode(): number {
    const { changed, words } = this;
    this.orderChanged();
    for (let index = 0; index < this.changedCount; index++) {
      words[2 * index] = changed[index];
      words[2 * index + 1] = this.marking[changed[index]];
    }
    return 2 * this.changedCount;
  }

  /** The same for the marking that a firing would give, without firing. */
  encodeAfter(transition: number, record: number, branch: number): number {
    this.orderChanged();
    return this.writeAfter(transition, record, branch, this.words, 0);
  }

  addSuccessors({ transitions, records, count }: TransitionList, targets: Targets): void {
    const { arcStart } = this.net;
    this.orderChanged();
    for (let index = 0; index < count; index++) {
      const transition = transitions[index];
      const branches = this.inscriptions.branchCount(records[index]);
      makeRoom(targets, branches, 2 * branches * (this.changedCount + arcStart[transition + 1] - arcStart[transition]));
      const { words, starts } = targets;
      for (let branch = 0; branch < branches; branch++, targets.count++)
        starts[targets.count + 1] = this.writeAfter(transition, records[index], branch, words, starts[targets.count]);
    }
  }

  /** Returns where the words end. */
  private writeAfter(transition: number, record: number, branch: number, words: Int32Array, start: number): number {
    const { arcStart, arcPlace, initial } = this.net;
    const { inscriptions, changed, marking } = this;
    const { records } = inscriptions;
    const first = arcStart[transition];
    const ports = arcStart[transition + 1] - first;
    const contents = inscriptions.contentsOf(record, branch, ports);
    let end = start;
    for (let index = 0, count = this.changedCount; index < count; index++) {
      const place = changed[index];
      let port = 0;
      while (port < ports && arcPlace[first + port] !== place) port++;
      if (port < ports) continue;
      words[end++] = place;
      words[end++] = marking[place];
    }
    for (let port = 0; port < ports; port++) {
      const place = arcPlace[first + port];
      const content = records[contents + port];
      if (content === initial[place]) continue;
      let slot = end;
      for (end += 2; slot > start && words[slot - 2] > place; slot -= 2) {
        words[slot] = words[slot - 2];
        words[slot + 1] = words[slot - 1];
      }
      words[slot] = place;
      words[slot + 1] = content;
    }
    return end;
  }

  /** Makes `changed` exact and ascending. */
  orderChanged(): void {
    if (this.isDense) this.listChanged();
    else if (!this.isOrdered) this.order();
  }

  private listChanged(): void {
    const { changed, marking, isListed } = this;
    const { initial } = this.net;
    let count = 0;
    for (let place = 0; place < marking.length; place++) {
      isListed[place] = -(marking[place] ^ initial[place]) >>> 31;
      changed[count] = place;
      count += isListed[place];
    }
    this.changedCount = count;
  }

  private order(): void {
    const { changed, changedCount, marking, isListed } = this;
    let kept = 0;
    for (let index = 0; index < changedCount; index++) {
      const place = changed[index];
      isListed[place] = marking[place] === this.net.initial[place] ? 0 : 1;
      if (!isListed[place]) continue;
      let slot = kept++;
      for (; slot > 0 && changed[slot - 1] > place; slot--) changed[slot] = changed[slot - 1];
      changed[slot] = place;
    }
    this.changedCount = kept;
    this.isOrdered = true;
  }
}

/** Such as "hand: 1`3 ++ 2`5; pile: empty". With no places, it is the initial marking. */
export function describePlaces({ net, marking }: TokenGame, places: Iterable<number>, unique = false): string {
  const { multisets } = net.inscriptions;
  return (
    Array.from(places, (place) => `${net.placeName(place)}: ${multisets.textOf(marking[place], unique)}`).join("; ") ||
    UNCHANGED
  );
}
