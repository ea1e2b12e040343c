import type { NetSetup } from "./net/setup.js";
import type { WorldOpening } from "./wumpus/opening.js";

/** What the command writes into the page. */
export interface Opening extends WorldOpening {
  /** The page then opens with the view for any net. */
  net?: NetSetup;
}
