/** Who chooses where. */

import { grown, integers } from "../markov/arrays.js";
import { ONLY_SEAT } from "./game-model.js";

/** The seats that ever choose, in the order in which they first do, and for each state the index of its own or else -1. */
export interface Seating {
  readonly names: readonly string[];
  readonly seatAt?: Int32Array;
}

/** That of a game which names no seats. */
export const ALONE: Seating = { names: [ONLY_SEAT] };

/** Notes the seats during exploring, when the model has each state at hand. */
export class SeatingBuilder {
  private readonly names: string[] = [];
  /** Indices plus one. */
  private seats = integers(64);

  note(state: number, seat: string | undefined): void {
    if (seat === undefined) return;
    if (state >= this.seats.length) this.seats = grown(this.seats, state + 1);
    this.seats[state] = this.names.indexOf(seat) + 1 || this.names.push(seat);
  }

  finish(states: number): Seating {
    const seatAt = integers(states);
    for (let state = 0; state < states; state++) seatAt[state] = (this.seats[state] ?? 0) - 1;
    return { names: this.names, seatAt };
  }
}
