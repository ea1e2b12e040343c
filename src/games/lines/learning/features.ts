/** What a learned player sees of a board. No feature names a colour, a cell or a size, so any weights can play under any rules. */

import { type Board, cellAt, EMPTY, indexOf } from "../board.js";

/** Once round, so that a quarter turn moves each by two. */
// biome-ignore format: a ring reads best on one line
const RING = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/** A pattern has a bit for each empty cell of the ring. Its kind is the same when it is turned or mirrored. */
function kindsOfPatterns(): Uint8Array {
  const kinds = new Uint8Array(1 << RING.length);
  let count = 0;
  for (let pattern = 0; pattern < kinds.length; pattern++) {
    let least = pattern;
    for (let turn = 0; turn < RING.length; turn += 2) {
      for (const sense of [1, -1]) {
        let image = 0;
        for (let bit = 0; bit < RING.length; bit++) image |= ((pattern >> bit) & 1) << ((turn + sense * bit) & 7);
        least = Math.min(least, image);
      }
    }
    kinds[pattern] = least === pattern ? count++ : kinds[least];
  }
  return kinds;
}

const SURROUNDINGS = 51;

/** The pattern around each cell, kept up to date as balls come and go. */
export class Surroundings {
  private readonly kinds = kindsOfPatterns();
  /** For each cell, its ring; -1 is off the board. */
  private readonly rings: Int32Array;
  private readonly patterns: Uint8Array;

  constructor(board: Board) {
    const around = Array.from(board.cells, (_, cell) => {
      const [x, y] = cellAt(board, cell);
      return RING.map(([right, up]) => indexOf(board, [x + right, y + up]));
    });
    this.rings = Int32Array.from(around.flat());
    this.patterns = new Uint8Array(board.cells.length);
    for (const [cell, content] of board.cells.entries()) if (content === EMPTY) this.toggle(cell);
  }

  /** Call it when a cell is emptied or filled. */
  toggle(cell: number): void {
    for (let bit = 0; bit < RING.length; bit++) {
      const other = this.rings[cell * RING.length + bit];
      // Seen from there, this cell is on the opposite side.
      if (other >= 0) this.patterns[other] ^= 1 << (bit ^ 4);
    }
  }

  kindAt(cell: number): number {
    return this.kinds[this.patterns[cell]];
  }
}

/** Stretches that lack more balls than this count as a fraction of one that lacks so many. */
const MOST_LACKING = 4;
const FRACTION_PER_BALL = 1 / 4;
/** Of each direction: by the balls that it lacks and the strangers in their way, and last an empty one. */
const SHAPES = ((MOST_LACKING + 1) * (MOST_LACKING + 2)) / 2 + 1;

/** A stretch is near a line if it takes so many moves at most, one for each ball that it lacks and each stranger. */
export const NEAR = 3;
/** By the balls that it lacks, from 1 to 3, and whether there is a stranger. */
const NEAR_KINDS = 5;
/** A colour's distance from a line is told apart up to so many moves. */
export const FARTHEST = 5;
export const CROWDING_STEPS = 8;
export const RIM = 2;

/** The groups of features and their sizes, in the order of the weights. */
const SIZES = {
  /** The share of cells that hold a ball, spread over the two nearest steps. */
  crowding: CROWDING_STEPS + 1,
  straight: SHAPES,
  diagonal: SHAPES,
  /** Pairs of empty cells that are a step apart. */
  passages: 1,
  /** Empty cells by the pattern around them. */
  surroundings: SURROUNDINGS,
  /** Balls by their distance from the edge. */
  rim: RIM,
  regions: 1,
  /** Empty cells outside the largest region. */
  cutOff: 1,
  /** Balls that can't move, and balls that can't reach the largest region. */
  stuck: 2,
  /** Near stretches with a gap that no ball of their colour can reach. */
  unreachable: NEAR_KINDS,
  /** Those for which the board has too few balls. */
  unsupplied: NEAR_KINDS,
  /** Those whose colour is among the next balls. */
  expected: NEAR_KINDS,
  /** Those with a gap that only one ball can reach. */
  scarce: NEAR_KINDS,
  /** Those with a gap that has one way in at most, and so is easily shut. */
  narrow: NEAR_KINDS,
  /** Balls by the moves that the nearest line with them takes. */
  prospects: FARTHEST - 1,
  /** Empty cells by the moves that the nearest line through them takes. */
  gaps: FARTHEST - 1,
  /** Balls that are in the way of a near line, while a line of their own colour is near too, or is not. */
  inTheWay: 2,
  /** The root of each colour's promise, since its stretches compete for the same balls; and that times its share of the balls. */
  promise: 2,
  /** The same for the colours of the next balls. */
  nextPromise: 1,
  /** The colours that are 1, 2 and more moves from a line. */
  distances: FARTHEST - 1,
  /** That distance for the nearest colour. */
  nearest: FARTHEST - 1,
};

type Group = keyof typeof SIZES;

function startOfGroups(): Record<Group | "end", number> {
  let next = 0;
  const starts = Object.entries({ ...SIZES, end: 0 }).map(([group, size]) => {
    next += size;
    return [group, next - size];
  });
  return Object.fromEntries(starts);
}

/** Where each group begins. */
export const AT: Readonly<Record<Group | "end", number>> = startOfGroups();

/** The features before these change only around the two ends of a move, so all moves can be judged by them at a glance. */
export const GLANCE_FEATURES: number = AT.surroundings;
/** Each feature but the crowding comes a second time, multiplied by the crowding, since a full board calls for other play. */
export const FEATURES: number = 2 * AT.end - AT.straight;

export interface Weights {
  /** Of the first features alone. They pick the moves that are worth a proper look. */
  readonly glance: readonly number[];
  readonly value: readonly number[];
}

export const NO_WEIGHTS: Weights = { glance: new Array(GLANCE_FEATURES).fill(0), value: new Array(FEATURES).fill(0) };

/** For a colour in a stretch, at `own * (length + 1) + strangers`: its feature within the direction, and how much of it. */
export interface Shapes {
  readonly feature: Uint8Array;
  readonly amount: Float64Array;
}

export function shapesFor(length: number): Shapes {
  const side = length + 1;
  const shapes = { feature: new Uint8Array(side * side), amount: new Float64Array(side * side) };
  for (let own = length, amount = 1; own > 0; own--) {
    if (length - own > MOST_LACKING) amount *= FRACTION_PER_BALL;
    const lacking = Math.min(length - own, MOST_LACKING);
    for (let strangers = 0; own + strangers <= length; strangers++) {
      shapes.feature[own * side + strangers] = (lacking * (lacking + 1)) / 2 + Math.min(strangers, lacking);
      shapes.amount[own * side + strangers] = amount;
    }
  }
  shapes.feature[0] = SHAPES - 1;
  shapes.amount[0] = 1;
  return shapes;
}

export function weighted(features: ArrayLike<number>, weights: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < weights.length; index++) sum += weights[index] * features[index];
  return sum;
}
