/** A net with its drawing, for a front end that shows it and fires it. */

export type { NetDiagram, NetFile, PageInstance } from "../formats/net-file.js";
export { readNetFile } from "../formats/read-net.js";
export { type NetOdds, netSubject, ownGame } from "../games/nets/subject.js";
