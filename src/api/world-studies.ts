/** What only a world can be asked, with the reports on it. Options are not checked, so they may name threads. */

export { design } from "../games/wumpus/design/design.js";
export { OUTCOMES } from "../games/wumpus/net.js";
export { rulebookOf } from "../games/wumpus/prepare.js";
export { ceilingReport } from "../games/wumpus/report/ceiling.js";
export { designedWorldReport, missMessage, searchSummary } from "../games/wumpus/report/design.js";
export { whatIfReport } from "../games/wumpus/report/what-if.js";
export { type RoomMaps, roomMaps } from "../games/wumpus/room-maps.js";
export type { Rulebook } from "../games/wumpus/rulebook.js";
export { type BestPlay, bestArrows } from "../games/wumpus/stepping/best-arrows.js";
export { worldSubject } from "../games/wumpus/subject.js";
export { ceiling } from "../games/wumpus/textbook/ceiling/ceiling.js";
export { relativeChange, whatIf } from "../games/wumpus/what-if.js";
