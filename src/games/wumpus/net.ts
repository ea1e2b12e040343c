import type { Census } from "../../analysis/expression.js";
import { integers } from "../../markov/arrays.js";
import { type OutcomeSet, only, union } from "../../markov/outcome-set.js";
import type { Colour } from "../../nets/colour.js";
import { type ColouredNet, Inscriptions } from "../../nets/coloured-net.js";
import { compileRule } from "../../nets/compile-rule.js";
import { Multisets } from "../../nets/multisets.js";
import type { NetWithOutcomes } from "../../nets/net-model.js";
import { tokenCensus } from "../../nets/place-measures.js";
import { showsChanges, type TokenGame } from "../../nets/token-game.js";
import { type Course, coursesUnder, moveBetween, outcomeIn } from "./move.js";
import { PAPER, type Variant } from "./rules.js";
import { type Layout, type Room, roomAtIndex, roomIndex } from "./scenario.js";
import { ABSENT, arrowsOf, HOME, initialStatuses, type Status, unpackStatus, WALL, withAgent } from "./status.js";

export const OUTCOMES = ["win", "pit", "eaten"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const WIN: OutcomeSet = only(0);
export const FALL: OutcomeSet = only(1);
export const EATEN: OutcomeSet = only(2);
export const LOSE: OutcomeSet = union(FALL, EATEN);

/** What a variant of the rules makes of any world's net. */
interface Mechanics {
  readonly key: string;
  readonly inscriptions: Inscriptions;
  readonly courses: readonly (readonly Course[])[];
}

/** A scenario changes tokens only, so all worlds share these, and what they have worked out. */
const multisets = new Multisets();
let latest: Mechanics | undefined;

function mechanicsOf(rules: Variant, keepsArrows: boolean): Mechanics {
  const key = `${rules.miss} ${rules.slip} ${rules.return} ${keepsArrows}`;
  if (latest?.key !== key) {
    const rule = compileRule("move", moveBetween(rules, keepsArrows)("x", "y"), ["x", "y"], () => 0);
    latest = { key, inscriptions: new Inscriptions([rule], undefined, multisets), courses: coursesUnder(rules) };
  }
  return latest;
}

const contentOfPacked: number[] = [];
const statusOfContent: Status[] = [];

/** The token in a room, given the number of its place's multiset. */
export function statusIn(content: number): Status {
  statusOfContent[content] ??= multisets.tokensIn(content)[0] as unknown as Status;
  return statusOfContent[content];
}

export function roomMeasures(net: {
  agentRoom(game: TokenGame): Room;
}): Record<"x" | "y", (game: TokenGame) => number> {
  return { x: (game) => net.agentRoom(game)[0], y: (game) => net.agentRoom(game)[1] };
}

/** The paper's net for one world. A room's index is its place's name less one: `(y - 1) * width + (x - 1)`. */
export class WumpusNet implements NetWithOutcomes {
  readonly net: ColouredNet;
  readonly outcomes = OUTCOMES;
  readonly layout: Layout;
  /** For each place, the index of its room. */
  readonly roomIndexOf: Int32Array;
  /** For each room, its place; -1 for a wall. */
  readonly placeOf: Int32Array;

  /** The place of the start room. */
  readonly start: number;

  readonly rules: Variant;
  /** For each direction that an agent means, those that its move may take. */
  readonly courses: Mechanics["courses"];

  readonly measures = {
    ...roomMeasures(this),
    arrows: (game: TokenGame): number => arrowsOf(statusIn(game.marking[this.agentPlace(game)])),
  };

  /** The paper's token of a stopped agent has no arrows. With `keepsArrows`, a fifth field counts those that were left. */
  constructor(layout: Layout, rules: Variant = PAPER, keepsArrows = false) {
    const { inscriptions, courses } = mechanicsOf(rules, keepsArrows);
    this.rules = rules;
    this.courses = courses;
    const statuses = initialStatuses(layout);
    const places = statuses.length - layout.walls.length;
    const initial = integers(places);
    this.layout = layout;
    this.roomIndexOf = integers(places);
    this.placeOf = integers(statuses.length).fill(-1);
    for (let room = 0, place = 0; room < statuses.length; room++) {
      if (statuses[room] === WALL) continue;
      contentOfPacked[statuses[room]] ??= multisets.internTokens([unpackStatus(statuses[room]) as Colour]);
      initial[place] = contentOfPacked[statuses[room]];
      this.roomIndexOf[place] = room;
      this.placeOf[room] = place++;
    }
    this.start = this.placeOf[roomIndex(layout.start, layout.size[0])];
    const [agent, wumpus, pit, treasure] = statusIn(initial[this.start]);
    if (rules.arrows !== 1 || rules.return) {
      const home = withAgent([agent, wumpus, pit, rules.return ? treasure | HOME : treasure], rules.arrows, false);
      initial[this.start] = multisets.internTokens([home as Colour]);
    }
    const arcPlace = this.neighbourPairs();
    const transitions = arcPlace.length / 2;
    const arcStart = integers(transitions + 1);
    for (let transition = 0; transition <= transitions; transition++) arcStart[transition] = 2 * transition;
    const numberOf = (place: number): number => this.roomIndexOf[place] + 1;
    this.net = {
      inscriptions,
      initial,
      ruleOf: integers(transitions),
      arcStart,
      arcPlace,
      placeName: (place) => `R${numberOf(place)}`,
      transitionName: (transition) =>
        `T${numberOf(arcPlace[2 * transition])}_${numberOf(arcPlace[2 * transition + 1])}`,
    };
  }

  roomOf(place: number): Room {
    return roomAtIndex(this.roomIndexOf[place], this.layout.size[0]);
  }

  /** The place of the agent, walking or stopped. If it has left the start, its room is among the last to have changed. */
  agentPlace({ changed, changedCount, marking }: TokenGame): number {
    for (let index = changedCount - 1; index >= 0; index--) {
      if (statusIn(marking[changed[index]])[0] !== ABSENT) return changed[index];
    }
    return this.start;
  }

  /** Every place always holds one token, so only the agent's is counted. */
  censusOf(game: TokenGame): Census {
    const { places, transitions } = tokenCensus(game);
    return {
      places,
      transitions: () => [...transitions(), "bump"],
      take: (visit) => visit(this.agentPlace(game), 0),
      tokensIn: () => [["", 1]],
    };
  }

  agentRoom(game: TokenGame): Room {
    return this.roomOf(this.agentPlace(game));
  }

  outcomeOf(game: TokenGame): number {
    return outcomeIn(statusIn(game.marking[this.agentPlace(game)]));
  }

  shownPlaces(game: TokenGame): Iterable<number> {
    if (!showsChanges(game.marking.length)) return game.marking.keys();
    // The agent's place is unchanged whenever it is back at the start with its arrow.
    const places = game.changedPlaces();
    const agent = this.agentPlace(game);
    return places.includes(agent) ? places : [...places, agent].sort((a, b) => a - b);
  }

  private neighbourPairs(): Int32Array {
    const { roomIndexOf, placeOf } = this;
    const [width] = this.layout.size;
    const pairs = integers(4 * roomIndexOf.length);
    let length = 0;
    const join = (place: number, otherRoom: number): void => {
      if (otherRoom >= placeOf.length || placeOf[otherRoom] < 0) return;
      pairs[length++] = place;
      pairs[length++] = placeOf[otherRoom];
    };
    for (let place = 0; place < roomIndexOf.length; place++) {
      const room = roomIndexOf[place];
      if ((room + 1) % width !== 0) join(place, room + 1);
      join(place, room + width);
    }
    return pairs.subarray(0, length);
  }
}
