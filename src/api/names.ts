/** The names and constants of games and formats. It is light, since every start of the command loads it. */

export { formatOfExtension, GRAPH_FORMATS, type GraphFormat, PRISM_FILES } from "../formats/graph/formats.js";
export {
  exactParameter,
  isSpan,
  parameterOf,
  parameterText,
  parseSpan,
  type Setting,
  valuesIn,
  withParameters,
} from "../formats/parameters.js";
export {
  type LinesRules,
  type LinesSettings,
  MAX_SIDE,
  MOVE_KINDS,
  type MoveKind,
  PRESETS,
  type Preset,
  toRules,
} from "../games/lines/rules.js";
export {
  AGENT_NAMES,
  type AgentName,
  BUILT_IN_AGENTS,
  type BuiltInAgent,
  DIRECTIONS,
  type Direction,
} from "../games/wumpus/agents/names.js";
export {
  MODULES,
  overridden,
  RULE_PRESETS,
  type RulePreset,
  type RuleSettings,
  rulesOf,
  toRuleSettings,
  usualAgent,
  type Variant,
  WORLD_PRESETS,
} from "../games/wumpus/rules.js";

/** In the order in which people name them. */
export const COMPASS = ["north", "east", "south", "west"] as const;
