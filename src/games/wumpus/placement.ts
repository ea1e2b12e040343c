import type { StateLayout } from "../../analysis/game.js";
import type { StateGraph } from "../../analysis/state-graph.js";
import { discoverers } from "../../markov/condensation.js";
import { markingAt } from "../../nets/net-model.js";
import type { TokenGame } from "../../nets/token-game.js";
import { counted } from "../../text/numbers.js";
import type { WorldModel } from "./agents/agent-model.js";
import { isWalking } from "./move.js";
import { statusIn, type WumpusNet } from "./net.js";
import { formatRoom } from "./scenario.js";
import { arrowsOf, isCarrying, WUMPUS } from "./status.js";

/** All that a marking holds besides the room of its walking agent, in words. */
export function situationOf(world: WumpusNet, game: TokenGame): string {
  const { net, layout, rules } = world;
  const agent = statusIn(game.marking[world.agentPlace(game)]);
  const killed = game
    .changedPlaces()
    .filter((place) => statusIn(net.initial[place])[1] === WUMPUS && statusIn(game.marking[place])[1] !== WUMPUS);
  const kills =
    killed.length > 0 && `Wumpus at ${killed.map((place) => formatRoom(world.roomOf(place))).join(", ")} killed`;
  const spent = `Arrow spent, ${layout.wumpus.length === 1 ? "Wumpus" : "every Wumpus"} alive`;
  const parts =
    rules.arrows === 1
      ? [kills || (arrowsOf(agent) > 0 ? "Arrow in hand" : spent)]
      : [counted(arrowsOf(agent), "arrow"), kills];
  return [...parts, isCarrying(agent) && "with treasure"].filter(Boolean).join(", ");
}

/** Where a drawing puts each state: in the agent's room, on a panel for the state of arrow and Wumpus. */
export function statePlacement(graph: StateGraph<WorldModel>): StateLayout {
  const { world } = graph.model;
  const { net } = world;
  let predecessors: Int32Array | undefined;

  function panelOf(state: number): string {
    const game = markingAt(graph, state);
    if (isWalking(statusIn(game.marking[world.agentPlace(game)]))) return situationOf(world, game);
    // A stopped agent doesn't show its arrow, so the ending goes beside the first state that leads to it.
    predecessors ??= discoverers(graph.chain, graph.chain.states - 1);
    return panelOf(predecessors[state]);
  }

  return {
    position(state) {
      const [x, y] = world.roomOf(world.agentPlace(markingAt(graph, state)));
      return { panel: panelOf(state), x, y };
    },
    caption(state) {
      const place = world.agentPlace(markingAt(graph, state));
      return `${net.placeName(place)} (${world.roomOf(place)})`;
    },
  };
}
