/** The game of Russell and Norvig as a coloured net, with a transition for each action. */

import { GOES_ON } from "../../../markov/model.js";
import { toNumber } from "../../../math/rational.js";
import type { Colour } from "../../../nets/colour.js";
import type { ColouredNet } from "../../../nets/coloured-net.js";
import { defineNet, instantiate } from "../../../nets/compile.js";
import type { NetDefinition, TransitionDefinition } from "../../../nets/definition.js";
import type { Distribution } from "../../../nets/distribution.js";
import { EMPTY } from "../../../nets/multisets.js";
import type { NetWithOutcomes } from "../../../nets/net-model.js";
import { TokenGame } from "../../../nets/token-game.js";
import { roomMeasures } from "../net.js";
import { isOnBoard, type Layout, type Room, roomIndex } from "../scenario.js";
import { BREEZE, initialStatuses, NOTHING, PIT, type Status, TREASURE, unpackStatus, WALL, WUMPUS } from "../status.js";
import { ACTIONS, type Action, type Senses } from "./senses.js";

export const TEXTBOOK_OUTCOMES = ["win", "pit", "eaten", "retreat"] as const;
type Ending = (typeof TEXTBOOK_OUTCOMES)[number];

/** Counterclockwise. */
const HEADINGS = ["east", "north", "west", "south"];
const STRIDES: Record<string, Room> = { east: [1, 0], north: [0, 1], west: [-1, 0], south: [0, -1] };
const POINTS = { action: -1, shot: -10, death: -1000, win: 1000 };

/** The arrow is held or lost, or else it lies in the room of the Wumpus that it killed. */
type Arrow = "held" | "lost" | Room;

interface Variables {
  room: Room;
  facing: string;
  arrow: Arrow;
  /** The rooms whose treasure the agent has taken, in order. */
  bag: Room[];
}

function isSame(room: Room, other: Arrow): boolean {
  return room[0] === other[0] && room[1] === other[1];
}

/** What never changes in a world. */
class Cave {
  readonly layout: Layout;
  private readonly statuses: Uint8Array;

  constructor(layout: Layout) {
    this.layout = layout;
    this.statuses = initialStatuses(layout);
  }

  at(room: Room): Status {
    return unpackStatus(this.statuses[roomIndex(room, this.layout.size[0])]);
  }

  /** Undefined at an edge or a wall. */
  ahead(room: Room, facing: string): Room | undefined {
    const { size } = this.layout;
    const next: Room = [room[0] + STRIDES[facing][0], room[1] + STRIDES[facing][1]];
    return isOnBoard(next, size) && this.statuses[roomIndex(next, size[0])] !== WALL ? next : undefined;
  }

  deathAhead({ room, facing, arrow }: Variables): Ending[] {
    const next = this.ahead(room, facing);
    if (!next) return [];
    const [, wumpus, pit] = this.at(next);
    if (wumpus === WUMPUS && !isSame(next, arrow)) return ["eaten"];
    return pit === PIT ? ["pit"] : [];
  }

  afterShot({ room, facing, arrow }: Variables): Arrow {
    if (arrow !== "held") return arrow;
    let next = this.ahead(room, facing);
    while (next && this.at(next)[1] !== WUMPUS) next = this.ahead(next, facing);
    return next ?? "lost";
  }

  glitters({ room, bag }: Pick<Variables, "room" | "bag">): boolean {
    return this.at(room)[3] === TREASURE && !bag.some((taken) => isSame(room, taken));
  }

  wayOut({ room, bag }: Variables): Ending[] {
    return isSame(room, this.layout.start) ? [bag.length > 0 ? "win" : "retreat"] : [];
  }
}

/** Takes the tokens of some places, and gives them back unless `give` has others. */
function action(
  places: (keyof Variables)[],
  give: Record<string, (variables: Variables) => Colour[]>,
  points: (variables: Variables) => number = () => 0,
): TransitionDefinition {
  const unchanged = places.map((place) => [place, (variables: Variables) => [variables[place]]]);
  return {
    player: true,
    bind: Object.fromEntries(places.map((place) => [place, place])),
    inhibit: ["ending"],
    give: { ...Object.fromEntries(unchanged), ...give },
    reward: { score: (variables) => POINTS.action + points(variables as unknown as Variables) },
  };
}

export function textbookDefinition(
  layout: Layout,
  name: string,
  cave = new Cave(layout),
): Required<Omit<NetDefinition, "stops" | "measures" | "hidden">> {
  const turn = (quarters: number): TransitionDefinition =>
    action(["facing"], { facing: ({ facing }) => [HEADINGS[(HEADINGS.indexOf(facing) + quarters) % 4]] });
  const transitions: Record<Action, TransitionDefinition> = {
    forward: action(
      ["room", "facing", "arrow"],
      {
        room: ({ room, facing }) => [cave.ahead(room, facing) ?? room],
        ending: (variables) => cave.deathAhead(variables),
      },
      (variables) => cave.deathAhead(variables).length * POINTS.death,
    ),
    left: turn(1),
    right: turn(3),
    grab: action(["room", "bag"], {
      bag: ({ room, bag }) => [
        cave.glitters({ room, bag }) ? [...bag, room].sort((a, b) => a[0] - b[0] || a[1] - b[1]) : bag,
      ],
    }),
    shoot: action(["room", "facing", "arrow"], { arrow: (variables) => [cave.afterShot(variables)] }, ({ arrow }) =>
      arrow === "held" ? POINTS.shot : 0,
    ),
    climb: action(["room", "bag"], { ending: (variables) => cave.wayOut(variables) }, (variables) =>
      cave.wayOut(variables)[0] === "win" ? POINTS.win : 0,
    ),
  };
  return {
    name,
    places: { room: [cave.layout.start], facing: ["east"], arrow: ["held"], bag: [[]], ending: [] },
    transitions,
    outcomes: Object.fromEntries(TEXTBOOK_OUTCOMES.map((outcome) => [outcome, ({ ending }) => ending[0] === outcome])),
  };
}

const [ROOM, FACING, ARROW, BAG, ENDING] = [0, 1, 2, 3, 4];

/** The net of one world. Its transitions are numbered as ACTIONS are. */
export class TextbookNet implements NetWithOutcomes {
  readonly net: ColouredNet;
  readonly outcomes = TEXTBOOK_OUTCOMES;
  readonly rewards = ["score"];
  readonly measures = {
    ...roomMeasures(this),
    arrows: (game: TokenGame): number => Number(this.token(game, ARROW) === "held"),
  };
  private readonly cave: Cave;

  constructor(layout: Layout) {
    this.cave = new Cave(layout);
    this.net = instantiate(defineNet(textbookDefinition(layout, "Textbook", this.cave)).compiled);
  }

  /** GOES_ON while the game does. */
  outcomeOf(game: TokenGame): number {
    return game.marking[ENDING] === EMPTY ? GOES_ON : TEXTBOOK_OUTCOMES.indexOf(this.token(game, ENDING) as Ending);
  }

  agentRoom(game: TokenGame): Room {
    return [...(this.token(game, ROOM) as Room)];
  }

  facing(game: TokenGame): string {
    return this.token(game, FACING) as string;
  }

  belongings(game: TokenGame): Pick<Variables, "arrow" | "bag"> {
    return { arrow: this.token(game, ARROW) as Arrow, bag: this.token(game, BAG) as Room[] };
  }

  /** What lasts as long as the agent stays in its room. */
  sensesIn(game: TokenGame): Pick<Senses, "stench" | "breeze" | "glitter"> {
    const room = this.agentRoom(game);
    const [, wumpus, pit] = this.cave.at(room);
    return {
      stench: wumpus !== NOTHING,
      breeze: pit === BREEZE,
      glitter: this.cave.glitters({ room, bag: this.token(game, BAG) as Room[] }),
    };
  }

  /** Fires an action, and tells what it earned and what could be heard of it. */
  act(game: TokenGame, index: number): { points: number; bump: boolean; scream: boolean } {
    const record = game.recordOf(index);
    const [room, arrow] = [game.marking[ROOM], game.marking[ARROW]];
    const [points] = (this.net.inscriptions.distributionOf(record) as Distribution).branches[0].payouts[0].amounts;
    game.fire(index, record, 0);
    return {
      points: typeof points === "object" ? toNumber(points) : Number(points),
      bump: ACTIONS[index] === "forward" && game.marking[ROOM] === room,
      scream: game.marking[ARROW] !== arrow && this.token(game, ARROW) !== "lost",
    };
  }

  private token({ marking }: TokenGame, place: number): Colour {
    return this.net.inscriptions.multisets.tokensIn(marking[place])[0];
  }
}

export class Seat {
  readonly world: TextbookNet;
  readonly game: TokenGame;
  /** Of the latest action. */
  heard = { bump: false, scream: false };

  constructor(world: TextbookNet, game: TokenGame = new TokenGame(world.net)) {
    this.world = world;
    this.game = game;
  }

  /** GOES_ON while the game does. */
  get outcome(): number {
    return this.world.outcomeOf(this.game);
  }

  restart(): void {
    this.game.reset();
    this.heard = { bump: false, scream: false };
  }

  senses(): Senses {
    return { ...this.world.sensesIn(this.game), ...this.heard };
  }

  /** The names of what it senses. None once the game is over. */
  percepts(): string[] {
    return Object.entries(this.senses()).flatMap(([name, isSensed]) =>
      isSensed && this.outcome === GOES_ON ? name : [],
    );
  }

  /** Takes the action with this index, and returns its points. The player is told, unless the game is over. */
  act(action: number, player?: { after(action: number): void }): number {
    const { points, bump, scream } = this.world.act(this.game, action);
    this.heard = { bump, scream };
    if (this.outcome === GOES_ON) player?.after(action);
    return points;
  }
}
