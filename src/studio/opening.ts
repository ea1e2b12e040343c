import type { WorldOpening } from "./wumpus/opening.js";

/** What the command writes into the page. */
export type Opening = WorldOpening;
