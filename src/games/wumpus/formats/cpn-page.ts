/** The board that a page of a CPN Tools file lays out. */

import { labelOf, netFault } from "../../../formats/cpn/file.js";
import type { FlatNet } from "../../../formats/cpn/hierarchy.js";
import { kindOf, positionOf } from "../../../formats/cpn/pages.js";
import { tallied } from "../../../text/collections.js";
import type { InputError } from "../../../text/errors.js";
import { quoted } from "../../../text/safe.js";
import { abridged } from "../../../text/suggest.js";
import { childNamed, childrenNamed, lineOf, type XmlElement } from "../../../text/xml.js";
import { checkRoomCount, type Layout, type Room, roomAtIndex, roomIndex } from "../scenario.js";
import type { ReadContext } from "./format.js";

export const PAPERS_NET =
  "Only the paper's Wumpus net can be read: a place per room, named R1, R2, …, and a transition per pair of neighbours.";
const WALLS_NAMED = 5;

/** A transition, with the numbers of its two rooms. */
interface Passage {
  element: XmlElement;
  low: number;
  high: number;
}

export function boardCaption([width, height]: Layout["size"]): string {
  return `Board: ${width}x${height}`;
}

/** NaN for any other place. */
function roomNumber(place: XmlElement): number {
  return Number(/^R[\s_]*(\d+)$/i.exec(labelOf(place))?.[1]);
}

export function roomsOn(page: XmlElement): XmlElement[] {
  return childrenNamed(page, "place").filter((place) => !Number.isNaN(roomNumber(place)));
}

export class RoomPage {
  /** By their numbers. */
  readonly rooms = new Map<number, XmlElement>();
  private readonly passages: Passage[];

  constructor(
    private readonly page: XmlElement,
    flat: FlatNet,
  ) {
    for (const place of roomsOn(page)) {
      const number = roomNumber(place);
      if (number === 0) throw netFault("There is no room R0. Number the places from R1.", place, "unknown-place");
      if (this.rooms.has(number))
        throw netFault(`Two places are named R${number}. Rename one.`, place, "token-conflict");
      // Such a place is also somewhere else, with arcs and a marking that this page doesn't show.
      if (childNamed(place, "port") || childNamed(place, "fusioninfo"))
        throw this.foreign(`R${number} is a port or fusion place`, place);
      this.rooms.set(number, place);
    }
    const numbers = flat.places.map(({ element }) => (element.parent === page ? roomNumber(element) : Number.NaN));
    this.passages = flat.transitions.flatMap(({ element, arcs }) => {
      const toRooms = arcs.filter(({ place }) => numbers[place] > 0);
      if (toRooms.length === 0) return [];
      const ends = (wanted: string): number[] =>
        toRooms
          .filter((arc) => [wanted, "double"].includes(kindOf(arc.element)))
          .map(({ place }) => numbers[place])
          .sort((a, b) => a - b);
      const [taken, given] = [ends("input"), ends("output")];
      const [low, high] = taken;
      const isPlain = toRooms.every((arc) => !["inhibitor", "reset"].includes(kindOf(arc.element)));
      if (isPlain && element.parent === page && taken.length === 2 && low < high && `${taken}` === `${given}`)
        return { element, low, high };
      throw this.foreign(
        `The transition ${quoted(labelOf(element))} does not just take from and give to two rooms of its page`,
        element,
      );
    });
    if (this.passages.length === 0) throw this.foreign("No transition joins two rooms", roomsOn(page)[0]);
  }

  /** The board whose neighbours are exactly the pairs of rooms that the transitions join. */
  board(warn: ReadContext["warn"]): Pick<Layout, "size" | "walls"> {
    const last = [...this.rooms.keys()].reduce((a, b) => Math.max(a, b));
    const rowLength = this.commonestStride();
    // Walls can hide the size from the arcs. A caption that the net has outgrown says nothing.
    const stated = childrenNamed(this.page, "Aux")
      .map((caption) => /^Board: ([1-9]\d*)x([1-9]\d*)$/.exec(labelOf(caption))?.slice(1).map(Number))
      .findLast((size) => size && size[0] * size[1] >= last && size[0] === (rowLength ?? size[0]));
    const width = stated?.[0] ?? rowLength ?? (this.isDrawnUpright() ? 1 : last);
    const height = stated?.[1] ?? Math.ceil(last / width);
    checkRoomCount(width, height);
    this.checkPassages(width);
    if (rowLength === undefined && !stated) {
      const message =
        `The arcs fit both a row and a column, so this is read as it is drawn: ${width}x${height}. ` +
        "If that is wrong, correct the output of netodds convert.";
      warn({ code: "row-or-column", message, line: lineOf(roomsOn(this.page)[0]) });
    }
    const walls: Room[] = [];
    for (let index = 0; index < width * height; index++) {
      if (!this.rooms.has(index + 1)) walls.push(roomAtIndex(index, width));
    }
    if (walls.length > 0) {
      const names = abridged(walls, WALLS_NAMED, (wall) => `R${roomIndex(wall, width) + 1}`);
      warn({ code: "missing-places", message: `Rooms with no place are read as walls: ${names}.` });
    }
    return { size: [width, height], walls };
  }

  private foreign(cause: string, element: XmlElement): InputError {
    return netFault(`${cause}. ${PAPERS_NET}`, element, "not-wumpus-net");
  }

  /** A step north adds the width to a room's number. Going by the majority lets a stray transition get the blame. */
  private commonestStride(): number | undefined {
    const counts = tallied(this.passages.map(({ low, high }) => high - low).filter((stride) => stride > 1));
    return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).at(0)?.[0];
  }

  private isDrawnUpright(): boolean {
    let lead = 0;
    for (const { low, high } of this.passages) {
      const [from, to] = [low, high].map((number) => positionOf(this.rooms.get(number) as XmlElement));
      lead += Math.abs(to.y - from.y) - Math.abs(to.x - from.x);
    }
    return lead > 0;
  }

  private checkPassages(width: number): void {
    const { rooms } = this;
    const unjoined = new Map<string, XmlElement>();
    for (const [number, place] of rooms) {
      for (const neighbour of number % width === 0 ? [number + width] : [number + 1, number + width])
        if (rooms.has(neighbour)) unjoined.set(`R${number} and R${neighbour}`, place);
    }
    for (const { element, low, high } of this.passages) {
      if (unjoined.delete(`R${low} and R${high}`)) continue;
      const cause = `The transition ${quoted(labelOf(element))} joins R${low} and R${high}, which are already joined, or no neighbours on a board of width ${width}.`;
      throw netFault(`${cause} Keep one transition for each pair of neighbours.`, element, "bad-transition");
    }
    for (const [pair, place] of unjoined) {
      const cause = `${pair} are neighbours on a board of width ${width}, but no transition joins them.`;
      throw netFault(`${cause} Add one; a wall is a whole room.`, place, "missing-transition");
    }
  }
}
