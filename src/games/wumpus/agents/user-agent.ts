/** Calls an agent of the user's, under any rules, and holds it to its promises. */

import { type Colour, colourKey } from "../../../nets/colour.js";
import { Multisets } from "../../../nets/multisets.js";
import { Spotcheck, sameData, withoutChance } from "../../../nets/purity.js";
import { InputError } from "../../../text/errors.js";
import { quoted, shown } from "../../../text/safe.js";
import { formatRoom, type Room } from "../scenario.js";
import { ARMED, BREEZE, isCarrying, STENCH } from "../status.js";
import type { Mind } from "./mind.js";
import { DIRECTIONS, type Direction } from "./names.js";
import type { Surroundings } from "./surroundings.js";

/** Its functions must be pure, and its memory plain data: equal memories are one state. */
export interface AgentFunctions<Seen, Move, Memory extends Colour = Colour> {
  name: string;
  /** The memory at the start. */
  memory: Memory;
  /** The moves to pick among, at least one. */
  candidates(percept: Seen, memory: Memory): readonly Move[];
  /** The memory after a move, given what it led to. Left out, the memory never changes. */
  remember?(percept: Seen, memory: Memory, move: Move): Memory;
}

export function isUserAgent(agent: unknown): boolean {
  const { name, candidates } = (agent ?? {}) as Partial<AgentFunctions<unknown, unknown>>;
  return typeof agent === "object" && typeof candidates === "function" && typeof name === "string";
}

export class UserAgent<Seen, Move> {
  private readonly agent: AgentFunctions<Seen, Move>;
  private readonly moves: readonly Move[];
  private readonly perceive: () => Seen;
  /** Only for messages. */
  private readonly room: () => Room;
  private readonly memories = new Multisets();
  private readonly spotcheck = new Spotcheck();
  private memory: Colour;

  constructor(agent: AgentFunctions<Seen, Move>, moves: readonly Move[], perceive: () => Seen, room: () => Room) {
    this.agent = agent;
    this.moves = moves;
    this.perceive = perceive;
    this.room = room;
    this.memory = agent.memory;
  }

  begin(): void {
    this.memory = this.agent.memory;
  }

  /** As a mask over the moves. */
  candidates(): number {
    const { agent, moves } = this;
    return this.checked("candidates", (percept) => {
      const given = agent.candidates(percept, this.memory);
      if (Array.isArray(given) && given.length > 0 && given.every((move) => moves.includes(move))) {
        return given.reduce((mask, move) => mask | (1 << moves.indexOf(move)), 0);
      }
      const fault = `At ${formatRoom(this.room())}, the agent ${quoted(agent.name)} has the candidates ${shown(given)}.`;
      throw new InputError("bad-agent", `${fault} Return a list of one or more of ${moves.join(", ")}.`);
    });
  }

  remember(move: number): void {
    const { agent, memory } = this;
    if (agent.remember)
      this.memory = this.checked(
        "remember",
        (percept) => agent.remember?.(percept, memory, this.moves[move]) as Colour,
      );
  }

  /** Equal memories give the same number. */
  save(): number {
    return this.memories.colourNumber(this.memory ?? null);
  }

  load(saved: number): void {
    this.memory = this.memories.colourAt(saved);
  }

  /** Makes some calls again, to catch an agent that rolls its own dice or changes its memory in place. */
  private checked<Value>(method: string, call: (percept: Seen) => Value): Value {
    const repeats = this.spotcheck.repeatsFor(method);
    const before = repeats > 0 ? colourKey(this.memory ?? null) : undefined;
    const percept = this.perceive();
    const value = withoutChance(() => call(percept));
    const refuse = (fault: string): never => {
      throw new InputError(
        "impure-function",
        `At ${formatRoom(this.room())}, ${method}() of the agent ${quoted(this.agent.name)} ${fault}`,
      );
    };
    if (repeats > 0 && colourKey(this.memory ?? null) !== before) {
      refuse(
        "changes the memory that it was given, which other states share. Return a new one, such as [...memory, room].",
      );
    }
    for (let repeat = 0; repeat < repeats; repeat++) {
      if (sameData(value, call(this.perceive()))) continue;
      refuse(
        "gave two results for the same percept and memory. It must keep no state but its memory. " +
          "For chance, return several candidates: netodds picks among them, evenly or by the weights.",
      );
    }
    return value;
  }
}

/** What an agent knows of the room that it is in. */
export interface Percept {
  room: Room;
  /** The directions that lead to a room. */
  exits: Direction[];
  breeze: boolean;
  stench: boolean;
  hasArrow: boolean;
  /** Only if treasure has to be carried back. */
  hasTreasure?: boolean;
}

/** A policy of your own. A move that leads to no room costs a step and changes nothing. */
export type Agent<Memory extends Colour = Colour> = AgentFunctions<Percept, Direction, Memory>;

export class CustomMind implements Mind {
  readonly maxWords = 1;
  private readonly agent: UserAgent<Percept, Direction>;
  private place = 0;

  constructor(agent: Agent, surroundings: Surroundings) {
    this.agent = new UserAgent(
      agent,
      DIRECTIONS,
      () => perceptAt(surroundings, this.place),
      () => surroundings.world.roomOf(this.place),
    );
  }

  begin(): void {
    this.agent.begin();
  }

  candidates(place: number): number {
    this.place = place;
    return this.agent.candidates();
  }

  arrive(place: number, direction: number): void {
    this.place = place;
    this.agent.remember(direction);
  }

  save(words: Int32Array, offset: number): number {
    words[offset] = this.agent.save();
    return offset + 1;
  }

  load(words: Int32Array, offset: number): void {
    this.agent.load(words[offset]);
  }
}

export function perceptAt(surroundings: Surroundings, place: number): Percept {
  const token = surroundings.tokenAt(place);
  const [agent, wumpus, pit] = token;
  const exits = surroundings.exits(place);
  return {
    room: surroundings.world.roomOf(place),
    exits: DIRECTIONS.filter((_, direction) => exits & (1 << direction)),
    breeze: pit === BREEZE,
    stench: wumpus === STENCH,
    hasArrow: agent === ARMED,
    ...(surroundings.world.rules.return && { hasTreasure: isCarrying(token) }),
  };
}
