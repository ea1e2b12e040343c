/** Best play as arrows on a board. */

import { analyzeGame } from "../../../analysis/analyze.js";
import type { SolvingOptions } from "../../../analysis/solve.js";
import { GOES_ON } from "../../../markov/model.js";
import { percentage } from "../../../math/display.js";
import { Random } from "../../../math/random.js";
import { LimitError } from "../../../text/errors.js";
import { DIRECTIONS, type Direction } from "../agents/names.js";
import type { Firing, WorldGame } from "../game.js";
import { type BestMoves, optimalPanels } from "../moves.js";
import { prepareGame } from "../prepare.js";
import { MAX_STUDIO_ROOMS, roomIndex, type Scenario } from "../scenario.js";
import type { AgentOptions } from "../setup.js";
import { directionBetween, stageOf } from "./position.js";

export interface BestPlay {
  /** What it gets, in a sentence. */
  result: string;
  /** The moves in each state of arrows and treasure, the one at the start first: by room, a mask over `DIRECTIONS`. */
  situations: { situation: string; masks: ReadonlyMap<number, number> }[];
}

const bitOf = (direction: Direction): number => 1 << DIRECTIONS.indexOf(direction);

function policyOf({ best, layout }: WorldGame): BestPlay["situations"] {
  const panels = optimalPanels(best as BestMoves, layout, MAX_STUDIO_ROOMS);
  if (!panels)
    throw new LimitError("too-many-moves", "The best moves are too many to draw. Try fewer arrows or Wumpuses.");
  return panels.map(({ situation, rooms }) => ({
    situation: situation ?? "",
    masks: new Map(
      rooms.map(({ room, moves }) => [
        roomIndex(room, layout.size[0]),
        moves.reduce((mask, move) => mask | bitOf(move), 0),
      ]),
    ),
  }));
}

/** The textbook's best play is one game, so only the rooms on its way have arrows. */
function routeOf(game: WorldGame): BestPlay["situations"] {
  const playable = game.createPlayable({ traceSeed: 0 });
  const stages = [{ situation: stageOf(false), masks: new Map<number, number>() }];
  playable.restart(0, 0);
  for (const random = new Random(0); playable.step(random) === GOES_ON; ) {
    const { transition, from, to } = (playable.latest as () => Firing)();
    if (transition === "grab") stages.push({ situation: stageOf(true), masks: new Map() });
    const direction = directionBetween(from, to);
    const [{ masks }, index] = [stages[stages.length - 1], roomIndex(from, game.layout.size[0])];
    if (direction) masks.set(index, (masks.get(index) ?? 0) | bitOf(direction));
  }
  return stages;
}

export async function bestArrows(
  scenario: Scenario,
  options: Pick<AgentOptions, "rules"> & SolvingOptions,
): Promise<BestPlay> {
  const game = await prepareGame(scenario, { ...options, agent: "optimal", weights: null });
  const {
    probability,
    rewards: { score },
  } = await analyzeGame(game, { ...options, deviations: false });
  if (score) {
    const way = probability.win.exact === "0" ? "by climbing out at once" : "along these arrows";
    return { result: `The best game scores ${score.decimal}, ${way}.`, situations: routeOf(game) };
  }
  const result = `Best play wins ${percentage(probability.win)}. Arrows in one room are equally good.`;
  return { result, situations: policyOf(game) };
}
