import type { Notice } from "../text/errors.js";
import type { AgentName } from "../wumpus/agents/names.js";
import type { Scenario } from "../wumpus/scenario.js";
import type { NetSetup } from "./net/setup.js";

/** What the command writes into the page. A world in the URL's fragment takes its place. */
export interface Opening {
  scenario: Scenario;
  agent: AgentName;
  weights: Record<string, string> | null;
  /** About the file that the world came from. */
  warnings: Notice[];
  /** The page then opens with the view for any net. */
  net?: NetSetup;
}
