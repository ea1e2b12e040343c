import type { Random } from "../../../math/random.js";
import { formatFraction, lowestTerms, rational } from "../../../math/rational.js";
import { counted } from "../../../text/numbers.js";
import type { PlayableWorld } from "../agents/agent-model.js";
import { DIRECTIONS } from "../agents/names.js";
import { BUMP, stepName } from "../agents/walker.js";
import { OUTCOMES, statusIn } from "../net.js";
import { situationOf } from "../placement.js";
import type { Variant } from "../rules.js";
import { formatRoom, type Room } from "../scenario.js";
import { arrowsOf, formatStatus, isCarrying, type Status, WUMPUS } from "../status.js";
import { directionBetween, type Position, type SteppedGame } from "./position.js";

const MAX_PLACES_SHOWN = 36;

function legendOf(rules: Variant): Record<string, string> {
  const isLonger = rules.return || rules.arrows > 1;
  return {
    agent: "0 elsewhere, 1 here with no arrow, 2 here and armed, 3 here and the game is over",
    wumpus: "0 nothing, 1 stench, 2 Wumpus",
    pit: "0 nothing, 1 breeze, 2 pit",
    treasure: `0 nothing, 2 treasure${rules.return ? "; 1 more at the start, where it must be brought" : ""}`,
    ...(isLonger && { "5th, 6th": "the agent's spare arrows, and 1 if it carries treasure" }),
  };
}

/** A game in the paper's net. A choice is the direction that the agent means. */
export class PaperSteps implements SteppedGame {
  private readonly trail: Room[];
  private readonly killed: Room[] = [];
  private readonly emptied: Room[] = [];
  private readonly fired: string[] = [];
  private event = "";
  private situation: string;

  constructor(private readonly playable: PlayableWorld) {
    this.trail = [playable.world.layout.start];
    this.situation = situationOf(playable.world, playable.game);
  }

  take(choice: number | undefined, random: Random): boolean {
    const { playable } = this;
    const { world, walker, game } = playable;
    if (!playable.options().options.some(({ direction }) => direction === (choice ?? direction))) return false;
    const meant = choice ?? playable.pickDirection(random);
    const [from, before, hasWay] = [world.roomOf(walker.place), this.token, walker.transitionTowards(meant) !== BUMP];
    playable.move(meant, random);
    const to = world.roomOf(walker.place);
    const went = directionBetween(from, to);
    if (!went) {
      this.event = `It ${hasWay ? "slipped, and " : ""}bumped into an edge or a wall. No transition fired.`;
      return true;
    }
    this.trail.push(to);
    this.fired.push(stepName(world, playable.fired));
    if (walker.isWalking) this.situation = situationOf(world, game);
    const slip = went !== DIRECTIONS[meant] && `It meant to go ${DIRECTIONS[meant]}, and slipped ${went}.`;
    this.event = [slip, this.noteShot(before, to), this.noteTreasure(before, to)].filter(Boolean).join(" ");
    return true;
  }

  position(): Position {
    const { playable, token, trail, killed, emptied, fired, event, situation } = this;
    const { world, walker, game } = playable;
    const { initial, placeName } = world.net;
    const wholeMarking = initial.length <= MAX_PLACES_SHOWN;
    const shown = wholeMarking ? initial.keys() : new Set([walker.place, ...game.changedPlaces()]);
    const { options, total } = playable.options();
    const [agent, arrows] = [world.roomOf(walker.place), arrowsOf(token)];
    const weapons =
      world.rules.arrows === 1 ? `with${arrows ? "" : "out"} its arrow` : `with ${counted(arrows, "arrow")}`;
    return {
      layer: { agent, armed: arrows > 0, killed, emptied, trail },
      standing: `at ${formatRoom(agent)}, ${weapons}${isCarrying(token) ? ", carrying treasure" : ""}`,
      event,
      situation,
      fired,
      choices: options.map(({ direction, weight }) => ({
        choice: direction,
        name: stepName(world, walker.transitionTowards(direction)),
        direction: DIRECTIONS[direction],
        probability: formatFraction(lowestTerms(rational(weight, total))),
      })),
      outcome: walker.isWalking ? undefined : OUTCOMES[world.outcomeOf(game)],
      places: [...shown]
        .sort((a, b) => a - b)
        .map((place) => ({
          name: placeName(place),
          token: formatStatus(statusIn(game.marking[place])),
          holdsAgent: place === walker.place,
          changed: game.marking[place] !== initial[place],
        })),
      wholeMarking,
      tokenShape: "(agent, wumpus, pit, treasure)",
      legend: legendOf(world.rules),
    };
  }

  private get token(): Status {
    const { game, walker } = this.playable;
    return statusIn(game.marking[walker.place]);
  }

  /** What became of an arrow, as the tokens before and after a move tell it. */
  private noteShot(before: Status, room: Room): string | undefined {
    const { world, walker } = this.playable;
    const isLair = statusIn(world.net.initial[walker.place])[1] === WUMPUS;
    if (this.token[1] === WUMPUS)
      return arrowsOf(before) > 0 ? "It shot at the Wumpus, and missed." : "It had no arrow.";
    if (isLair && !this.killed.some((other) => `${other}` === `${room}`)) {
      this.killed.push(room);
      return "It shot and killed the Wumpus.";
    }
    const hasShot = walker.isWalking && arrowsOf(this.token) < arrowsOf(before);
    return hasShot ? "It shot on leaving the stench, and missed: no Wumpus is here." : undefined;
  }

  private noteTreasure(before: Status, room: Room): string | undefined {
    if (isCarrying(before) || !isCarrying(this.token)) return undefined;
    this.emptied.push(room);
    return "It picked up the treasure.";
  }
}
