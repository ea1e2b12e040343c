/** The tokens on a transition's places, while a search takes and gives them. */

import { multiplyWeights, type Weight } from "../math/weights.js";

/** Picks an index in proportion to the weights. */
export type Draw = (weights: readonly Weight[]) => number;

export abstract class Ports {
  /** For `undo`. */
  mark = 0;
  /** The first `mark` are triples of a port, a colour and a change of its count. */
  protected readonly moves: number[] = [];
  /** For each of those moves, whether it takes tokens that are bound. */
  private readonly isBound: boolean[] = [];
  /** False only if no port had any before the first move. */
  protected mayHaveEqualTokens = true;

  /** The colours that a port had ready before any move. */
  abstract coloursAt(port: number): readonly number[];
  /** How many tokens it had then, ready or not. */
  abstract sizeAt(port: number): number;
  /** Whether it had none ready. */
  abstract isEmpty(port: number): boolean;
  /** A token of the firing's output, which lasts at least until `intern`. */
  abstract give(port: number, colour: number): void;
  /** The content of each port, valid until the next call. */
  abstract intern(): readonly number[];
  /** Once all is taken: settles which of some equal tokens it was, if they are ready at different times. */
  settleEarly?(draw: Draw): void;
  protected abstract countOf(port: number, colour: number): number;
  /** False, with nothing changed, if there are too few. */
  protected abstract change(port: number, colour: number, gain: number): boolean;

  /** Gives tokens, or takes them if `change` is negative. False, with nothing changed, if there are too few. */
  move(port: number, colour: number, change: number): boolean {
    if (!this.change(port, colour, change)) return false;
    const { moves } = this;
    this.isBound[this.mark / 3] = false;
    moves[this.mark++] = port;
    moves[this.mark++] = colour;
    moves[this.mark++] = change;
    return true;
  }

  /** False as soon as one is missing. */
  takeEach(port: number, colours: readonly number[]): boolean {
    for (let index = 0; index < colours.length; index++) if (!this.move(port, colours[index], -1)) return false;
    return true;
  }

  /** Counts the tokens that were taken since `mark` as bound. */
  bindSince(mark: number): void {
    for (let move = mark; move < this.mark; move += 3) this.isBound[move / 3] = true;
  }

  /** The number of ordered ways to pick the bound tokens, if equal tokens are told apart. */
  waysToPick(): Weight {
    const { moves, isBound } = this;
    if (!this.mayHaveEqualTokens) return 1;
    let ways: Weight = 1;
    for (let move = 0; move < this.mark; move += 3) {
      if (!isBound[move / 3]) continue;
      let there = this.countOf(moves[move], moves[move + 1]);
      for (let other = 0; other < this.mark; other += 3)
        if (this.areAlike(move, other) && (other >= move || !isBound[other / 3])) there -= moves[other + 2];
      for (let taken = 0; taken < -moves[move + 2]; taken++) ways = multiplyWeights(ways, there - taken);
    }
    return ways;
  }

  /** How many times over what was taken is there. Infinity if nothing was. */
  enablingDegree(): number {
    const { moves } = this;
    let degree = Number.POSITIVE_INFINITY;
    for (let move = 0; move < this.mark; move += 3) {
      if (move > 0 && this.areAlike(move, move - 3)) continue;
      let taken = 0;
      for (let other = 0; other < this.mark; other += 3) if (this.areAlike(move, other)) taken -= moves[other + 2];
      degree = Math.min(degree, 1 + Math.floor(this.countOf(moves[move], moves[move + 1]) / taken));
    }
    return degree;
  }

  /** Takes all that is left and ready, before anything is given. */
  empty(port: number): void {
    for (const colour of this.coloursAt(port)) this.move(port, colour, -this.countOf(port, colour));
  }

  undo(mark: number): void {
    const { moves } = this;
    for (let end = this.mark; end > mark; end -= 3) this.change(moves[end - 3], moves[end - 2], -moves[end - 1]);
    this.mark = mark;
  }

  private areAlike(move: number, other: number): boolean {
    return this.moves[move] === this.moves[other] && this.moves[move + 1] === this.moves[other + 1];
  }
}
