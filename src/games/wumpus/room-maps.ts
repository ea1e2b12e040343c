import { StateGraph } from "../../analysis/state-graph.js";
import { isSettled } from "../../markov/condensation.js";
import type { ExploreOptions } from "../../markov/explore.js";
import type { Monitor } from "../../markov/monitor.js";
import { hasOutcome } from "../../markov/outcome-set.js";
import { chancesFromEachState, visitsToEachState } from "../../markov/state-chances.js";
import { addWide, rescaled, wideToNumber, wideVector } from "../../math/wide.js";
import { markingAt } from "../../nets/net-model.js";
import type { WorldModel } from "./agents/agent-model.js";
import type { WorldGame } from "./game.js";
import { LOSE, WIN } from "./net.js";
import { roomIndex } from "./scenario.js";
import type { TextbookModel } from "./textbook/model.js";

/** A number for each room, at `(y - 1) * width + (x - 1)`, in floating point. NaN where the agent never is. */
export interface RoomMaps {
  /** The chance of winning from a room, averaged over the agent's visits to it. */
  win: Float64Array;
  /** The expected number of visits, the start and the last step included. Infinity where a game can stay for ever. */
  visits: Float64Array;
  /** The chance that the game is lost in a room. */
  losses: Float64Array;
}

export async function roomMaps(game: WorldGame, options: ExploreOptions, monitor: Monitor): Promise<RoomMaps> {
  const graph = await StateGraph.explore(game, options, monitor);
  const { world } = graph.model as WorldModel | TextbookModel;
  const [width, height] = game.layout.size;
  const { chain, condensation } = graph;
  const chances = await chancesFromEachState(condensation, WIN, {}, monitor);
  const visitsTo = await visitsToEachState(condensation, {}, monitor);
  const rooms = width * height;
  const [visits, winning] = [wideVector(rooms), wideVector(rooms)];
  const losses = new Float64Array(rooms).fill(Number.NaN);
  const endless = new Uint8Array(rooms);
  for (let state = 0; state < chain.states; state++) {
    const room = roomIndex(world.agentRoom(markingAt(graph, state)), width);
    const outcome = chain.outcome[state];
    addWide(visits, room, visitsTo.mantissa[state], visitsTo.scale[state]);
    addWide(winning, room, visitsTo.mantissa[state] * chances.value(state), visitsTo.scale[state]);
    losses[room] = (losses[room] || 0) + (hasOutcome(LOSE, outcome) ? wideToNumber(visitsTo, state) : 0);
    if (outcome < 0 && isSettled(condensation, state) && condensation.cyclic[condensation.componentOf[state]])
      endless[room] = 1;
  }
  const where = (value: (room: number) => number): Float64Array =>
    losses.map((loss, room) => (Number.isNaN(loss) ? loss : value(room)));
  return {
    win: where(
      (room) => rescaled(winning.mantissa[room] / visits.mantissa[room], winning.scale[room] - visits.scale[room]) || 0,
    ),
    visits: where((room) => (endless[room] ? Number.POSITIVE_INFINITY : wideToNumber(visits, room))),
    losses,
  };
}
