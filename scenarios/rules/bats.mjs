// The paper's game with the bats of Hunt the Wumpus, which drop the agent in any room that has no bats.
import { placeOf, worldNet } from "netodds";

export default (world) => {
  const paper = worldNet(world);
  const roosts = (world.marks.bats ?? []).map((room) => placeOf(world, room));
  const landings = Object.keys(paper.places).filter((room) => !roosts.includes(room));
  const moves = Object.values(paper.transitions);
  for (const move of moves) move.player = true;

  // Being dropped into a room is like walking into it, so a flight uses the arcs of any move.
  const [leave, enter] = Object.values(moves[0].give);
  const isWalking = ({ x: [agent] }) => agent === 1 || agent === 2;
  for (const roost of roosts) {
    for (const room of landings) {
      paper.transitions[`fly${roost}_${room}`] = {
        priority: 1,
        bind: { [roost]: "x", [room]: "y" },
        guard: isWalking,
        give: { [roost]: leave, [room]: enter },
        reward: { flights: 1 },
      };
    }
  }
  return paper;
};
