import { GOES_ON } from "../../../markov/model.js";
import type { Random } from "../../../math/random.js";
import type { Direction } from "../agents/names.js";
import { formatRoom, isOnBoard, type Layout, type Room } from "../scenario.js";
import { Expert } from "../textbook/expert/expert.js";
import type { PlayableTextbook } from "../textbook/model.js";
import { TEXTBOOK_OUTCOMES } from "../textbook/net.js";
import { ACTIONS } from "../textbook/senses.js";
import { type Position, type Risk, type SteppedGame, stageOf } from "./position.js";

const LEGEND = {
  arrow: "held, lost, or the room of the Wumpus that it killed",
  bag: "the rooms whose treasure it has taken",
  ending: "empty while the game goes on",
};

/** A game in the textbook's net. A choice is an action. */
export class TextbookSteps implements SteppedGame {
  private readonly trail: Room[];
  private readonly fired: string[] = [];
  /** It gets the same percepts as the one that wrote the game's script, to be asked for its risks. */
  private readonly expert?: Expert;
  private shot = "";

  constructor(
    private readonly playable: PlayableTextbook,
    private readonly layout: Layout,
    expertsPitChance?: number,
  ) {
    playable.restart();
    this.trail = [layout.start];
    if (expertsPitChance !== undefined) this.expert = new Expert(expertsPitChance);
    this.expert?.act(playable.seat.senses());
  }

  take(choice: number | undefined, random: Random): boolean {
    const { playable, options } = this;
    const { seat } = playable;
    if (!options.some((action) => action === (choice ?? action))) return false;
    const wasArmed = seat.world.belongings(seat.game).arrow === "held";
    const action = choice ?? options[random.below(options.length)];
    playable.act(action);
    if (seat.outcome === GOES_ON) this.expert?.act(seat.senses());
    this.fired.push(ACTIONS[action]);
    this.trail.push(seat.world.agentRoom(seat.game));
    const result = seat.heard.scream ? "It shot and killed the Wumpus." : "It shot, and missed.";
    this.shot = ACTIONS[action] !== "shoot" ? "" : wasArmed ? result : "It had no arrow to shoot.";
    return true;
  }

  position(): Position {
    const { playable, options, trail, fired } = this;
    const { seat } = playable;
    const { world, game } = seat;
    const { initial, placeName, inscriptions } = world.net;
    const [agent, facing] = [world.agentRoom(game), world.facing(game) as Direction];
    const { arrow, bag } = world.belongings(game);
    const [armed, goesOn] = [arrow === "held", seat.outcome === GOES_ON];

    const load = `with${armed ? "" : "out"} its arrow${bag.length > 0 ? ", carrying treasure" : ""}`;
    return {
      layer: { agent, armed, facing, killed: typeof arrow === "string" ? [] : [arrow], emptied: bag, trail },
      standing: `at ${formatRoom(agent)}, facing ${facing}, ${load}`,
      event: goesOn ? `${this.shot} It senses ${seat.percepts().join(", ") || "nothing"}.`.trim() : "",
      situation: stageOf(bag.length > 0),
      fired,
      choices: options.map((action) => ({
        choice: action,
        name: ACTIONS[action],
        probability: options.length === 1 ? "1" : `1/${options.length}`,
      })),
      outcome: goesOn ? undefined : TEXTBOOK_OUTCOMES[seat.outcome],
      places: [...initial.keys()].map((place) => ({
        name: placeName(place),
        token: inscriptions.multisets
          .tokensIn(game.marking[place])
          .map((token) => (typeof token === "string" ? token : JSON.stringify(token)))
          .join(),
        holdsAgent: false,
        changed: game.marking[place] !== initial[place],
      })),
      wholeMarking: true,
      legend: LEGEND,
      score: playable.earned[0],
      risks: goesOn ? this.risks() : undefined,
    };
  }

  private get options(): readonly number[] {
    return this.playable.seat.outcome === GOES_ON ? this.playable.options() : [];
  }

  /** The expert doesn't know where the board ends, so some of its spots are no rooms. */
  private risks(): Risk[] | undefined {
    const { start, size } = this.layout;
    return this.expert
      ?.risks()
      .map(({ x, y, pit, wumpus }) => ({ room: [start[0] + x, start[1] + y] as Room, pit, wumpus }))
      .filter(({ room }) => isOnBoard(room, size));
  }
}
