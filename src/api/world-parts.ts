/** A world's rooms, players and files, for a front end that draws or edits it. */

export { toWeights, weightTexts } from "../games/wumpus/agents/names.js";
export type { Agent } from "../games/wumpus/agents/user-agent.js";
export { type Contestant, type Conversation, Forfeit } from "../games/wumpus/contestant.js";
export { FORMAT_NAMES, readWorlds } from "../games/wumpus/formats/index.js";
export { toYaml } from "../games/wumpus/formats/write.js";
export { symbolsOf } from "../games/wumpus/marks.js";
export {
  formatRoom,
  type Layout,
  MAX_STUDIO_ROOMS,
  ROOM_LISTS,
  type Room,
  type RoomList,
  type Scenario,
  toPitChance,
  toScenario,
} from "../games/wumpus/scenario.js";
export type { PagePlayer } from "../games/wumpus/setup.js";
export { BREEZE, initialStatuses, STENCH, unpackStatus, WALL } from "../games/wumpus/status.js";
export type { Position, Risk, Step } from "../games/wumpus/stepping/position.js";
export type { Difficulty } from "../games/wumpus/views.js";
